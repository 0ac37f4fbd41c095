#include "engine/trace/trace.h"

#include <inttypes.h>
#include <string.h>

static GArray *owning_array(size_t item_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, TRUE, item_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void clear_process(void *item)
{
    g_free(((TraceProcess *)item)->name);
}

static void clear_value(void *item)
{
    g_free(((TraceValue *)item)->name);
}

static void clear_move(void *item)
{
    g_free(((TraceMove *)item)->selected);
}

static void clear_step(void *item)
{
    TraceStep *step = item;
    g_free(step->channel);
    g_array_unref(step->moves);
    g_array_unref(step->changes);
}

Trace *trace_new(void)
{
    Trace *trace = g_new0(Trace, 1);
    trace->processes = owning_array(sizeof(TraceProcess), clear_process);
    trace->values = owning_array(sizeof(TraceValue), clear_value);
    trace->steps = owning_array(sizeof(TraceStep), clear_step);
    trace->ticks_per_unit = 1;
    return trace;
}

void trace_free(Trace *trace)
{
    if (!trace)
        return;
    g_array_unref(trace->processes);
    g_array_unref(trace->values);
    g_array_unref(trace->steps);
    g_free(trace);
}

TraceStep *trace_add_step(Trace *trace, int64_t delay)
{
    TraceStep step = {.delay = delay,
                      .moves = owning_array(sizeof(TraceMove), clear_move),
                      .changes = owning_array(sizeof(TraceChange), NULL)};
    g_array_append_val(trace->steps, step);
    return &g_array_index(trace->steps, TraceStep, trace->steps->len - 1);
}

int64_t trace_duration(const Trace *trace)
{
    int64_t ticks = 0;
    for (uint32_t i = 0; i < trace->steps->len; i++)
        ticks += g_array_index(trace->steps, TraceStep, i).delay;
    return ticks;
}

char *trace_format_time(const Trace *trace, int64_t ticks)
{
    /* The engine picks divisors of powers of ten, so the digits end. */
    enum { MOST_DIGITS = 18 };
    int64_t unit = trace->ticks_per_unit, rest = ticks % unit;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" PRId64 "%s", ticks / unit, rest ? "." : "");
    for (int digits = 0; rest && digits < MOST_DIGITS; digits++) {
        g_string_append_c(text, (char)('0' + rest * 10 / unit));
        rest = rest * 10 % unit;
    }
    return g_string_free(text, FALSE);
}

char *trace_format_value(const Trace *trace, ValueKind kind, int64_t value)
{
    if (kind == VALUE_CLOCK)
        return trace_format_time(trace, value);
    return kind == VALUE_BOOL ? g_strdup(value ? "true" : "false")
                              : g_strdup_printf("%" PRId64, value);
}

bool duration_parse(const char *text, Duration *duration)
{
    enum { MOST_DIGITS = 9 };
    size_t whole = strspn(text, "0123456789");
    const char *fraction = text + whole + (text[whole] == '.');
    size_t places = strspn(fraction, "0123456789");
    if (fraction[places] || whole + places == 0 || whole > MOST_DIGITS || places > MOST_DIGITS)
        return false;
    *duration = (Duration){g_ascii_strtoll(text, NULL, 10), 1};
    for (size_t i = 0; i < places; i++)
        *duration =
            (Duration){duration->ticks * 10 + fraction[i] - '0', duration->ticks_per_unit * 10};
    for (int factor = 2; factor <= 5; factor += 3)
        while (duration->ticks_per_unit % factor == 0 && duration->ticks % factor == 0)
            *duration = (Duration){duration->ticks / factor, duration->ticks_per_unit / factor};
    return true;
}
