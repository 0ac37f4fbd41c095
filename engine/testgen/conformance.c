#include "engine/testgen/conformance.h"

#include "engine/testgen/follower.h"

typedef struct {
    const Boundary *boundary;
    const Log *log;
    const Follower *follower;
    unsigned entry;
} Parting;

static char *event_words(const Boundary *boundary, int32_t channel, Direction direction)
{
    const Program *program = boundary->program;
    g_autofree char *name = program_cell_name(program, program->channels[channel].cell);
    return g_strconcat(name,
                       direction == DIRECTION_INPUT    ? "?"
                       : direction == DIRECTION_OUTPUT ? "!"
                                                       : "",
                       NULL);
}

/* A prospect's delay, on the log's own clock. */
static char *time_words(const Parting *parting, int64_t delay)
{
    return log_clock_words(&parting->log->clock,
                           log_earliest(parting->log, parting->entry) + delay);
}

/* "at 5, or from 7 to before 9". */
static char *times_words(const Parting *parting, const GArray *windows)
{
    enum { MOST_SHOWN = 4 };
    GString *words = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(windows->len, MOST_SHOWN); i++) {
        Window window = g_array_index(windows, Window, i);
        g_autofree char *from = time_words(parting, window.from);
        g_string_append_printf(words, "%s%s %s", i ? ", or " : "",
                               window.from == window.to ? "at"
                               : window.from_open       ? "after"
                                                        : "from",
                               from);
        if (window.to == WINDOW_ENDLESS) {
            g_string_append(words, window.from_open ? "" : " on");
        } else if (window.to != window.from) {
            g_autofree char *to = time_words(parting, window.to);
            g_string_append_printf(words, " until %s%s", window.to_open ? "before " : "", to);
        }
    }
    g_string_append(words, windows->len > MOST_SHOWN ? ", or later" : "");
    return g_string_free(words, FALSE);
}

static char *values_words(const Parting *parting)
{
    const GArray *readings = follower_other_readings(parting->follower);
    GString *words = g_string_new("the values differ; the model may have ");
    for (unsigned i = 0; i < readings->len; i++) {
        Reading reading = g_array_index(readings, Reading, i);
        const Program *program = parting->boundary->program;
        g_autofree char *name = program_cell_name(program, reading.cell);
        bool truth = program_cell_type(program, reading.cell)->kind == TYPE_BOOL;
        g_autofree char *value =
            trace_format_value(&(Trace){0}, truth ? VALUE_BOOL : VALUE_INT, reading.value);
        g_string_append_printf(words, "%s%s=%s", i ? " " : "", name, value);
    }
    return g_string_free(words, FALSE);
}

/* NULL if the model can be silent until the entry's time. */
static char *deadline_words(const Parting *parting)
{
    const GArray *prospects = follower_prospects(parting->follower, parting->entry);
    int64_t delay = log_window(parting->log, parting->entry).from;
    for (unsigned i = 0; i < prospects->len; i++) {
        const Prospect *silence = &g_array_index(prospects, Prospect, i);
        Window last = g_array_index(silence->windows, Window, silence->windows->len - 1);
        if (silence->channel >= 0 || last.to - last.to_open >= delay)
            continue;
        g_autofree char *time = time_words(parting, last.to);
        return g_strdup_printf(prospects->len > 1 ? "an event was due %s %s"
                                                  : "the model's time stops %s %s",
                               last.to_open ? "before" : "by", time);
    }
    return NULL;
}

static char *explain(const Parting *parting)
{
    const LogEntry *entry = log_entry(parting->log, parting->entry);
    if (entry->channel >= 0 && !boundary_shows(parting->boundary, entry->channel))
        return g_strdup("nothing on that channel is seen: it does not link the system under test "
                        "with the rest, or it is not among those that were named");
    if (follower_other_readings(parting->follower)->len)
        return values_words(parting);
    char *deadline = deadline_words(parting);
    if (deadline)
        return deadline;
    const GArray *windows = follower_windows(parting->follower, parting->entry);
    if (!windows)
        return g_strdup("it cannot come next at any time");
    g_autofree char *times = times_words(parting, windows);
    return g_strconcat("it can come only ", times, NULL);
}

static void describe_parting(Conformance *result, const Boundary *boundary, const Log *log,
                             Follower *follower)
{
    Parting parting = {boundary, log, follower, result->followed};
    const LogEntry *entry = log_entry(log, parting.entry);
    result->line = entry->line;
    result->time = log_clock_words(&log->clock, entry->time);
    if (entry->channel >= 0)
        result->event = event_words(boundary, entry->channel, entry->direction);
    g_autofree char *unknown = follower_look_ahead(follower, parting.entry);
    result->message = unknown ? g_strconcat("what it could do instead is unknown: ", unknown, NULL)
                              : explain(&parting);
    const GArray *prospects = follower_prospects(follower, parting.entry);
    for (unsigned i = 0; !unknown && i < prospects->len; i++) {
        const Prospect *prospect = &g_array_index(prospects, Prospect, i);
        if (prospect->channel < 0)
            continue;
        g_autofree char *event = event_words(boundary, prospect->channel, prospect->direction);
        g_autofree char *times = times_words(&parting, prospect->windows);
        g_ptr_array_add(result->possible, g_strjoin(" ", event, times, NULL));
    }
}

static AnswerStatus judge(Conformance *result, const Boundary *boundary, const Log *log,
                          const SearchSettings *settings)
{
    Run run;
    /* Depth first soon finds one way through a log that can be followed. */
    run_init(&run,
             &(SearchSettings){ORDER_DFS, .seconds = settings->seconds, .bytes = settings->bytes},
             NULL);
    result->entries = log->entries->len;
    g_autoptr(Follower) follower = follower_new(&run, boundary, log, &result->message);
    if (follower)
        result->trace = follower_follow(follower, &result->followed, &result->message);
    if (!result->trace)
        return STATUS_UNKNOWN;
    if (result->followed == result->entries)
        return STATUS_SATISFIED;
    run.settings.order = ORDER_AUTO;
    describe_parting(result, boundary, log, follower);
    return STATUS_NOT_SATISFIED;
}

Conformance *conformance_check(const Document *document, const Network *network, const char *names,
                               const LogTiming *timing, const char *text, size_t length,
                               const SearchSettings *settings)
{
    Conformance *result = g_new0(Conformance, 1);
    result->possible = g_ptr_array_new_with_free_func(g_free);
    if (network->unsupported) {
        result->status = STATUS_UNSUPPORTED;
        result->message = g_strconcat("not supported: ", network->unsupported, NULL);
        return result;
    }
    unsigned line = 0;
    g_autoptr(Program) program = program_new(network, NULL, &result->message);
    g_autoptr(Boundary) boundary =
        program ? boundary_new(document, program, names, &result->message) : NULL;
    g_autoptr(Log) log =
        boundary ? log_parse(boundary, timing, text, length, &line, &result->message) : NULL;
    result->line = log ? 0 : line;
    result->status = log       ? judge(result, boundary, log, settings)
                     : program ? STATUS_INVALID
                               : STATUS_UNKNOWN;
    return result;
}

void conformance_free(Conformance *conformance)
{
    if (!conformance)
        return;
    g_free(conformance->message);
    g_free(conformance->time);
    g_free(conformance->event);
    g_ptr_array_unref(conformance->possible);
    trace_free(conformance->trace);
    g_free(conformance);
}
