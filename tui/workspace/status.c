/* Results put into words. */
#include "tui/workspace/results.h"

#include "tui/workspace/paths.h"
#include "tui/workspace/words.h"

#include <string.h>

static void add_diagnostic_row(GPtrArray *rows, const Document *document,
                               const Diagnostic *diagnostic)
{
    Span span = diagnostic->span;
    const Element *element = document_find(document, span.element);
    g_autofree char *name = words_place(document, span);
    g_autoptr(GString) place = g_string_new(name);
    const char *text =
        element && span.field != WHOLE_ELEMENT ? element_text(element, span.field) : "";
    if (strchr(text, '\n'))
        g_string_append_printf(place, ", line %u", text_line_at(text, span.start).number);
    span.start = MIN(span.start, strlen(text));
    span.end = MIN(span.end, strlen(text));
    if (span.field != WHOLE_ELEMENT && field_is_reference(span.field))
        span = place_of(span.element);
    bool error = diagnostic->severity == SEVERITY_ERROR;
    Row *row = rows_add(rows, error ? TONE_BAD : TONE_WARNING, "%s: %s [%s]",
                        severity_name(diagnostic->severity), diagnostic->message, place->str);
    row_add_identity(row, strlen(error ? "error: " : "warning: "),
                     element && element->kind == ELEMENT_INSTANCE ? element->parent : element);
    if (element)
        row->place = span;
}

/* Errors first; within each severity the checker's order, which goes by component. */
GPtrArray *model_diagnostic_rows(const Model *model)
{
    static const Severity order[] = {SEVERITY_ERROR, SEVERITY_WARNING};
    const GPtrArray *diagnostics = model_diagnostics(model);
    GPtrArray *rows = rows_new();
    for (size_t pass = 0; pass < G_N_ELEMENTS(order); pass++)
        for (unsigned i = 0; i < diagnostics->len; i++)
            if (((const Diagnostic *)diagnostics->pdata[i])->severity == order[pass])
                add_diagnostic_row(rows, model_document(model), diagnostics->pdata[i]);
    return rows;
}

static void add_count(GPtrArray *rows, Tone tone, unsigned count, const char *noun,
                      const char *state, const char *command)
{
    g_autofree char *words = noun ? words_count(count, noun) : g_strdup_printf("%u", count);
    if (count)
        rows_add(rows, tone, "%s %s", words, state)->command = g_strdup(command);
}

static void add_halts(GPtrArray *rows, Deadlocks deadlocks)
{
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (HaltKind kind = 0; kind < HALT_KIND_COUNT; kind++)
        if (deadlocks.found[kind])
            g_string_append_printf(kinds, "%s%s", kinds->len ? ", " : "", halt_kind_name(kind));
    bool bad = deadlocks.found[HALT_STUCK] || deadlocks.found[HALT_TIME_STOPS];
    if (kinds->len)
        rows_add(rows, bad ? TONE_BAD : TONE_PLAIN, "%s", kinds->str)->command =
            g_strdup("deadlock");
    if (deadlocks.unknown && !bad)
        rows_add(rows, TONE_WARNING, "deadlock unknown")->command = g_strdup("reach-longer");
}

GPtrArray *model_status_rows(const Model *model, bool brief)
{
    Tally tally = model_tally(model, NO_ELEMENT);
    GPtrArray *rows = rows_new();
    g_autofree char *errors = words_count(tally.errors, "error");
    g_autofree char *warnings = words_count(tally.warnings, "warning");
    if (brief && tally.warnings && !tally.errors)
        rows_add(rows, TONE_PLAIN, "%s", warnings);
    else
        rows_add(rows, tally.errors ? TONE_BAD : TONE_PLAIN, "%s%s%s", errors,
                 tally.warnings ? ", " : "", tally.warnings ? warnings : "");
    bool crowded = brief && (tally.forbidden || (tally.unreachable && tally.unknown));
    const char *noun = crowded ? NULL : "location";
    add_count(rows, TONE_BAD, tally.forbidden, crowded ? NULL : "forbidden location",
              crowded ? "forbidden" : "reachable", "forbidden-path");
    add_count(rows, TONE_BAD, tally.unreachable, noun, "unreachable", NULL);
    add_count(rows, TONE_WARNING, tally.unknown, noun, "unknown", "reach-longer");
    Deadlocks deadlocks = model_deadlocks(model);
    add_halts(rows, deadlocks);
    bool marks_done = model_survey_is_done(model, SURVEY_MARKS);
    if (tally.checking)
        rows_add(rows, TONE_PLAIN, "checking%s",
                 marks_done && deadlocks.running && !brief ? " deadlock" : "");
    /* On a narrow screen the end may be cut off. */
    if (brief && tally.errors == 0)
        g_ptr_array_add(rows, g_ptr_array_steal_index(rows, 0));
    return rows;
}

char *model_status(const Model *model)
{
    g_autoptr(GPtrArray) rows = model_status_rows(model, false);
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < rows->len; i++)
        g_string_append_printf(text, "%s%s", i ? " | " : "", ((const Row *)rows->pdata[i])->text);
    return g_string_free(text, FALSE);
}

static char *answer_detail(const Answer *answer, const char *warning)
{
    g_autofree char *effort = words_effort(&answer->statistics);
    if (answer->message)
        return g_strdup_printf("%s: %s", answer_word(answer), answer->message);
    return g_strdup_printf("%s (%s)%s%s", answer_word(answer), effort, warning ? "; warning: " : "",
                           warning ? warning : "");
}

static char *detail(const Model *model, ElementId query)
{
    QueryResult result = model_query_result(model, query);
    g_autofree char *effort = words_effort(&result.progress);
    switch (result.state) {
    case QUERY_WAITING:
        return g_strdup("waiting for other queries to end");
    case QUERY_RUNNING:
        return g_strdup_printf("running (%s, %u MB)", effort,
                               (unsigned)(result.progress.bytes >> 20));
    case QUERY_ANSWERED:
        return answer_detail(result.answer, result.warning);
    case QUERY_OUTDATED:
        return g_strdup_printf("outdated; before the last edits: %s", answer_word(result.answer));
    case QUERY_STORED:
        return g_strdup_printf(
            "not run; stored in the file: %s",
            element_text(document_find(model_document(model), query), FIELD_STORED_RESULT));
    default:
        return g_strdup("not run");
    }
}

char *model_query_detail(const Model *model, ElementId query)
{
    g_autofree char *text = detail(model, query);
    return one_line(text);
}

const char *answer_word(const Answer *answer)
{
    switch (answer->status) {
    case STATUS_SATISFIED:
        return "holds";
    case STATUS_NOT_SATISFIED:
        return "FAILS";
    case STATUS_VALUE:
        return answer->value;
    default:
        return answer_status_name(answer->status);
    }
}

Tone answer_tone(const Answer *answer)
{
    switch (answer->status) {
    case STATUS_SATISFIED:
    case STATUS_VALUE:
        return TONE_GOOD;
    case STATUS_UNKNOWN:
    case STATUS_UNSUPPORTED:
        return TONE_WARNING;
    default:
        return TONE_BAD;
    }
}
