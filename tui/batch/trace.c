/* The sub-commands that turn answers into files: trace and report. */
#include "tui/batch/batch.h"

#include "tui/batch/verification.h"
#include "tui/report/report.h"
#include "tui/views/export.h"
#include "tui/workspace/arguments.h"
#include "tui/workspace/text_file.h"

typedef struct {
    const Options *options;
    Report *report;
    bool exported, failed;
} Output;

static bool deliver(const Options *options, const char *text)
{
    g_autoptr(GError) error = NULL;
    if (!options->output)
        fputs(text, stdout);
    else if (!export_write(options->output, text, &error))
        print_failure("tazone", "%s", error->message);
    return !error;
}

static const char *const *overrides_of(const Options *options)
{
    return (const char *const *)options->overrides->pdata;
}

static void export_outcome(const Outcome *outcome, void *data)
{
    Output *output = data;
    const Options *options = output->options;
    const Answer *answer = outcome->answer;
    TraceExport request = {options->format ? choice_index(TRACE_FORMATS, options->format)
                                           : EXPORT_CHART,
                           options->show, options->ascii, overrides_of(options), outcome->formula};
    if (!answer->trace && (request.format != EXPORT_DOT || answer->status == STATUS_INVALID)) {
        print_line(stderr, "%s: query %u is %s%s%s, and has no trace", outcome->model,
                   outcome->number, answer_status_name(answer->status), answer->message ? ": " : "",
                   answer->message ? answer->message : "");
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *text = trace_export(outcome->document, answer->trace, &request, &error);
    if (!text)
        print_failure(outcome->model, "%s", error->message);
    output->exported = true;
    output->failed = !text || !deliver(options, text);
}

static ExitStatus run_with_traces(Output *output, void (*take)(const Outcome *, void *),
                                  bool single)
{
    const GPtrArray *operands = output->options->operands;
    Verification verification = {.options = output->options,
                                 .query_file = operands->len > 1 ? operands->pdata[1] : NULL,
                                 .traces = true,
                                 .vacuity = !single,
                                 .single = single,
                                 .report = take,
                                 .data = output};
    return verification_run(&verification, operands->pdata[0]);
}

ExitStatus batch_trace(const Options *options)
{
    Output output = {options};
    ExitStatus status = run_with_traces(&output, export_outcome, true);
    return output.failed || (!output.exported && status != EXIT_UNDECIDED) ? EXIT_INVALID : status;
}

static void report_outcome(const Outcome *outcome, void *data)
{
    Output *output = data;
    g_autofree char *title = g_path_get_basename(outcome->model);
    if (!output->report)
        output->report = report_new(outcome->document, title, overrides_of(output->options));
    report_add(output->report, outcome->document,
               &(ReportedRun){outcome->number, outcome->formula, outcome->comment, outcome->answer,
                              outcome->log, outcome->warning});
}

ExitStatus batch_report(const Options *options)
{
    if (!options->output)
        return print_failure("tazone", "report needs -o FILE.html; see --help");
    Output output = {options};
    ExitStatus status = run_with_traces(&output, report_outcome, false);
    g_autoptr(Report) report = output.report;
    g_autofree char *html = report ? report_html(report) : NULL;
    return html && !deliver(options, html) ? EXIT_INVALID : status;
}
