/* What is known of a query's run, and the report of all runs. */
#include "tui/commands/private.h"

#include "tui/report/report.h"
#include "tui/workspace/charts.h"
#include "tui/workspace/results.h"

typedef enum { RUN_STATISTICS, RUN_LOG, RUN_SETTINGS } RunPage;

static Reply *show_page(const Call *call, RunPage page)
{
    static const char *const titles[] = {"Statistics", "Log", "Settings"};
    Reply *failure = NULL;
    const Element *query = find_query(call->model, call->arguments[0], &failure);
    if (!query)
        return failure;
    g_autofree char *name = name_in(call->model, query->id);
    QueryResult result = model_query_result(call->model, query->id);
    const RunLog *log = model_query_log(call->model, query->id);
    if (!result.answer || !log)
        return reply_failed("%s has no finished run", name);
    Reply *reply = reply_list("%s of the %srun of %s", titles[page],
                              result.state == QUERY_OUTDATED ? "outdated " : "", name);
    if (page != RUN_LOG)
        g_ptr_array_extend_and_steal(reply->rows, page == RUN_STATISTICS
                                                      ? run_statistics_rows(result.answer)
                                                      : run_settings_rows(log));
    for (unsigned i = 0; page == RUN_LOG && i < log->rows->len; i++) {
        const Row *row = log->rows->pdata[i];
        rows_add(reply->rows, row->tone, "%s", row->text)->place = row->place;
    }
    return reply;
}

static Reply *statistics(const Call *call)
{
    return show_page(call, RUN_STATISTICS);
}

static Reply *run_log(const Call *call)
{
    return show_page(call, RUN_LOG);
}

static Reply *run_settings(const Call *call)
{
    return show_page(call, RUN_SETTINGS);
}

static Reply *overwrite_report(const Call *call)
{
    const Model *model = call->model;
    g_autoptr(GPtrArray) queries =
        element_children(element_of(model, MODEL_ELEMENT), ELEMENT_QUERY);
    g_autoptr(Report) page = report_new(model_document(model), model_title(model), NULL);
    unsigned answered = 0, missing = 0;
    for (unsigned i = 0; i < queries->len; i++) {
        const Element *query = queries->pdata[i];
        QueryResult result = model_query_result(model, query->id);
        ReportedRun run = {i + 1, element_text(query, FIELD_FORMULA),
                           element_text(query, FIELD_COMMENT)};
        if (result.state == QUERY_ANSWERED) {
            run.answer = result.answer;
            run.warning = result.warning;
            run.log = model_query_log(model, query->id);
        }
        if (*run.formula)
            report_add(page, model_document(model), &run);
        answered += run.answer != NULL;
        missing += *run.formula && !run.answer;
    }
    if (!answered)
        return reply_failed("no query has a current answer; run them first");
    g_autofree char *html = report_html(page);
    Reply *reply = reply_writing(call->arguments[0], html);
    if (missing && reply->kind == REPLY_DONE)
        rows_add(reply->rows, TONE_WARNING,
                 "queries without a current answer, shown as not run: %u", missing);
    return reply;
}

static Reply *report(const Call *call)
{
    return reply_unless_taken(call, "report!", overwrite_report);
}

#define NUMBER                                                                                     \
    {                                                                                              \
        {                                                                                          \
            "N", ARGUMENT_NUMBER, .optional = true                                                 \
        }                                                                                          \
    }

static const Command COMMANDS[] = {
    {"statistics",
     "list the figures of the last run of query N, or of the current one",
     NUMBER,
     {{"#", KEYS_QUERIES | KEYS_TRACE | KEYS_CHART}},
     needs_query,
     .run = statistics},
    {"run-log",
     "list what happened in that run",
     NUMBER,
     {{"L", KEYS_QUERIES | KEYS_TRACE | KEYS_CHART}},
     needs_query,
     .run = run_log},
    {"run-settings",
     "list the settings that it had",
     NUMBER,
     {{"=", KEYS_QUERIES | KEYS_TRACE | KEYS_CHART}},
     needs_query,
     .run = run_settings},
    {"report",
     "write the queries' current answers and their traces as one HTML page",
     {{"PATH", ARGUMENT_PATH}},
     .disabled = needs_query,
     .run = report},
    {"report!",
     "write it even if the file exists",
     {{"PATH", ARGUMENT_PATH}},
     .disabled = needs_query,
     .run = overwrite_report},
};
DEFINE_GROUP(RUN_COMMANDS, "Runs and the report", COMMANDS);
