/* The loaded trace as a sequence chart, a timeline or a file. */
#include "tui/commands/private.h"

#include "tui/views/export.h"
#include "tui/workspace/arguments.h"
#include "tui/workspace/charts.h"
#include "tui/workspace/stepper.h"

/* As NAMES, it takes an earlier choice back. */
#define USUAL_LANES "*"

enum { MOST_PRINTED = 500 };

static Reply *list_of(const Call *call, const char *what, GPtrArray *rows)
{
    g_autofree char *title = model_trace_title(call->model);
    Reply *reply = reply_list("%s of %s", what, title);
    g_ptr_array_extend_and_steal(reply->rows, rows);
    return reply;
}

static Reply *show(const Call *call, ChartKind kind)
{
    const char *names = call->arguments[0];
    GError *error = NULL;
    if ((names && !model_choose_lanes(call->model, kind,
                                      g_str_equal(names, USUAL_LANES) ? NULL : names, &error)) ||
        !model_show_chart(call->model, kind, &error))
        return reply_error(error);
    const ShownChart *shown = model_chart(call->model);
    bool ascii = workspace_settings(call->workspace)->ascii;
    const GArray *positions =
        kind == CHART_SEQUENCE ? shown->sequence->positions : shown->timeline->positions;
    Excerpt part =
        excerpt_around(positions, stepper_position(model_stepper(call->model)), MOST_PRINTED);
    Reply *reply = kind == CHART_SEQUENCE
                       ? list_of(call, "Sequence chart", chart_rows(shown->sequence, part, ascii))
                       : list_of(call, "Timeline",
                                 timeline_rows(shown->timeline, part, ascii, TIMELINE_TEXT_WIDTH));
    if (positions->len > MOST_PRINTED)
        rows_add(reply->rows, TONE_QUIET,
                 "that is the part around the current step; export-trace writes it all");
    reply->shown_in_panels = true;
    return reply;
}

static Reply *chart(const Call *call)
{
    return show(call, CHART_SEQUENCE);
}

static Reply *timeline(const Call *call)
{
    return show(call, CHART_TIMELINE);
}

static const char *names_for(const Call *call, ChartKind kind)
{
    const char *names = call->arguments[0];
    return !names                            ? model_chosen_lanes(call->model, kind)
           : g_str_equal(names, USUAL_LANES) ? NULL
                                             : names;
}

static Reply *chart_list(const Call *call)
{
    const Stepper *stepper = model_stepper(call->model);
    GError *error = NULL;
    g_autoptr(Chart) made = chart_new(stepper_document(stepper), stepper_trace(stepper),
                                      names_for(call, CHART_SEQUENCE), &error);
    return made ? list_of(call, "Sequence chart", chart_list_rows(made)) : reply_error(error);
}

static Reply *timeline_list(const Call *call)
{
    const Stepper *stepper = model_stepper(call->model);
    GError *error = NULL;
    g_autoptr(Timeline) made = timeline_new(stepper_document(stepper), stepper_trace(stepper),
                                            names_for(call, CHART_TIMELINE), &error);
    return made ? list_of(call, "Timeline", timeline_list_rows(made)) : reply_error(error);
}

static const char *needs_lanes(const Call *call)
{
    ChartKind kind = model_chart(call->model)->kind;
    return kind == CHART_SEQUENCE || kind == CHART_TIMELINE
               ? NULL
               : "neither the sequence chart nor the timeline is shown";
}

static Reply *chart_only(const Call *call)
{
    return show(call, model_chart(call->model)->kind);
}

static char *suggest_lanes(const Call *call)
{
    return g_strdup(model_chosen_lanes(call->model, model_chart(call->model)->kind));
}

static const char *needs_chart(const Call *call)
{
    return model_chart(call->model)->kind == CHART_NONE ? "no chart is shown" : NULL;
}

static Reply *close_chart(const Call *call)
{
    model_show_chart(call->model, CHART_NONE, NULL);
    return reply_done("closed the chart");
}

static Reply *overwrite_trace(const Call *call)
{
    const Stepper *stepper = model_stepper(call->model);
    TraceExport request = {choice_index(TRACE_FORMATS, call->arguments[0]),
                           .ascii = workspace_settings(call->workspace)->ascii,
                           .formula = model_trace_formula(call->model)};
    if (request.format >= EXPORT_CHART)
        request.names = model_chosen_lanes(
            call->model, request.format >= EXPORT_TIMELINE ? CHART_TIMELINE : CHART_SEQUENCE);
    GError *error = NULL;
    g_autofree char *text =
        trace_export(stepper_document(stepper), stepper_trace(stepper), &request, &error);
    return text ? reply_writing(call->arguments[1], text) : reply_error(error);
}

static Reply *export_trace(const Call *call)
{
    return reply_unless_taken(call, "export-trace!", overwrite_trace);
}

#define NAMES                                                                                      \
    {                                                                                              \
        {                                                                                          \
            "NAMES", ARGUMENT_TEXT, .optional = true                                               \
        }                                                                                          \
    }

static const Command COMMANDS[] = {
    {"chart",
     "show the trace as a sequence chart: of these processes, or with * of all that move",
     NAMES,
     {{"C", KEYS_TRACE | KEYS_CHART, .hint = "charts"}},
     needs_trace,
     .run = chart},
    {"chart-list", "list the sequence chart as sentences", NAMES, .disabled = needs_trace,
     .run = chart_list},
    {"timeline",
     "show processes and values against time: these, or with * all that change",
     NAMES,
     {{"T", KEYS_TRACE | KEYS_CHART, .hint = "charts"}},
     needs_trace,
     .run = timeline},
    {"timeline-list", "list the timeline as sentences", NAMES, .disabled = needs_trace,
     .run = timeline_list},
    {"chart-only",
     "keep only these in the sequence chart or the timeline that is shown",
     {{"NAMES", ARGUMENT_TEXT}},
     {{"f", KEYS_CHART, .hint = "choose"}},
     needs_lanes,
     chart_only,
     suggest_lanes},
    {"close-chart", "close the sequence chart, the timeline or the state graph",
     .keys = {{"x", KEYS_CHART}}, .disabled = needs_chart, .run = close_chart},
    {"export-trace",
     "write the trace as data, as a chart or as a timeline",
     {{"FORMAT", ARGUMENT_CHOICE, .choices = TRACE_FORMATS}, {"PATH", ARGUMENT_PATH}},
     {{"e", KEYS_CHART}},
     needs_trace,
     .run = export_trace},
    {"export-trace!",
     "write it even if the file exists",
     {{"FORMAT", ARGUMENT_CHOICE, .choices = TRACE_FORMATS}, {"PATH", ARGUMENT_PATH}},
     .disabled = needs_trace,
     .run = overwrite_trace},
};
DEFINE_GROUP(CHART_COMMANDS, "Charts of a trace", COMMANDS);
