#include "tui/views/run_log.h"

#include "core/model/diagnostic.h"
#include "tui/views/lanes.h"
#include "tui/workspace/search_options.h"
#include "tui/workspace/words.h"

#include <inttypes.h>
#include <string.h>

G_GNUC_PRINTF(3, 4) static Row *note(RunLog *log, Tone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    double seconds = (double)(g_get_monotonic_time() - log->started) / G_USEC_PER_SEC;
    return rows_add(log->rows, tone, "%7.2f s  %s", seconds, text);
}

RunLog *run_log_new(const char *settings)
{
    RunLog *log = g_new(RunLog, 1);
    *log = (RunLog){one_line(settings), rows_new(), g_get_monotonic_time()};
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%F %T %:z");
    note(log, TONE_PLAIN, "started on %s by tazone " PACKAGE_VERSION ", with %s", date,
         *log->settings ? log->settings : "the default settings");
    return log;
}

void run_log_free(RunLog *log)
{
    if (!log)
        return;
    g_free(log->settings);
    g_ptr_array_unref(log->rows);
    g_free(log);
}

void run_log_diagnostics(RunLog *log, const Document *document, const GPtrArray *diagnostics)
{
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        bool error = diagnostic->severity == SEVERITY_ERROR;
        bool placed = diagnostic->span.element != NO_ELEMENT;
        g_autofree char *place = placed ? words_place(document, diagnostic->span) : NULL;
        note(log, error ? TONE_BAD : TONE_WARNING, "%s: %s [%s]",
             severity_name(diagnostic->severity), diagnostic->message, place ? place : "formula")
            ->place = place_of(diagnostic->span.element);
    }
}

static char *size_text(uint64_t bytes)
{
    return g_strdup_printf("%.1f MiB", (double)bytes / (1 << 20));
}

static void note_figures(RunLog *log, const char *what, const Statistics *figures)
{
    g_autofree char *size = size_text(figures->bytes);
    note(log, TONE_PLAIN, "%s: %" PRIu64 " states stored, %" PRIu64 " visited, %s", what,
         figures->stored, figures->visited, size);
}

void run_log_progress(RunLog *log, const Statistics *so_far)
{
    static const double GROWTH = 1.5;
    if (so_far->seconds < log->progress_due)
        return;
    log->progress_due = so_far->seconds * GROWTH;
    note_figures(log, "searching", so_far);
}

void run_log_answer(RunLog *log, const Answer *answer)
{
    if (answer->status != STATUS_INVALID && answer->status != STATUS_UNSUPPORTED)
        note_figures(log, "the search ended", &answer->statistics);
    if (answer->trace) {
        g_autofree char *steps = words_count(answer->trace->steps->len, "step");
        note(log, TONE_PLAIN, "a trace of %s was replayed with exact delays", steps);
    }
    const char *detail = answer->message ? answer->message : answer->value;
    note(log, TONE_HEADING, "answer: %s%s%s", answer_status_name(answer->status),
         detail ? ": " : "", detail ? detail : "");
}

static void add_trace_figures(GPtrArray *rows, const Trace *trace)
{
    int64_t ticks = 0;
    for (unsigned position = 1; position <= trace->steps->len; position++)
        ticks += trace_step_to(trace, position)->delay;
    g_autofree char *time = trace_format_time(trace, ticks);
    rows_add(rows, TONE_PLAIN, "steps of the trace: %u", trace->steps->len);
    rows_add(rows, TONE_PLAIN, "model time of the trace: %s", time);
    rows_add(rows, TONE_PLAIN, "ending of the trace: %s", ending_words(trace));
    rows_add(rows, TONE_PLAIN, "processes: %u", trace->processes->len);
}

GPtrArray *run_statistics_rows(const Answer *answer)
{
    static const double MEASURABLE_SECONDS = 0.01;
    const Statistics *figures = &answer->statistics;
    GPtrArray *rows = rows_new();
    g_autofree char *size = size_text(figures->bytes);
    g_autoptr(GString) reductions = g_string_new(NULL);
    for (unsigned bit = 0; reduction_names()[bit]; bit++)
        if (figures->reductions >> bit & 1)
            g_string_append_printf(reductions, "%s%s", reductions->len ? ", " : "",
                                   reduction_names()[bit]);
    rows_add(rows, TONE_PLAIN, "status: %s", answer_status_name(answer->status));
    rows_add(rows, TONE_PLAIN, "states stored: %" PRIu64, figures->stored);
    rows_add(rows, TONE_PLAIN, "states visited: %" PRIu64, figures->visited);
    rows_add(rows, TONE_PLAIN, "discrete states: %" PRIu64, figures->discrete);
    rows_add(rows, TONE_PLAIN, "memory for states: %s", size);
    rows_add(rows, TONE_PLAIN, "seconds: %.3f", figures->seconds);
    if (figures->seconds >= MEASURABLE_SECONDS)
        rows_add(rows, TONE_PLAIN, "visited per second: %.0f",
                 (double)figures->visited / figures->seconds);
    rows_add(rows, TONE_PLAIN, "reductions: %s", reductions->len ? reductions->str : "none");
    if (answer->trace)
        add_trace_figures(rows, answer->trace);
    return rows;
}

GPtrArray *run_settings_rows(const RunLog *log)
{
    GPtrArray *rows = rows_new();
    g_auto(GStrv) words = g_strsplit(log->settings, " ", -1);
    for (const SearchOption *option = SEARCH_OPTIONS; option->name; option++) {
        const char *value = NULL;
        size_t length = strlen(option->name);
        for (char **word = words; *word; word++)
            if (g_str_has_prefix(*word, option->name) && (*word)[length] == '=')
                value = *word + length + 1;
        rows_add(rows, value ? TONE_PLAIN : TONE_QUIET, "%s: %s; %s", option->name,
                 value ? value : "not set", option->help);
    }
    return rows;
}
