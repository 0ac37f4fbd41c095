#include "engine/trace/trace.h"

#include <inttypes.h>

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
