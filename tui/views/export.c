#include "tui/views/export.h"

#include "tui/views/atlas.h"
#include "tui/views/figures.h"
#include "tui/views/tables.h"

#include <errno.h>

static char *export_dot(const Document *document, const Trace *trace, const TraceExport *request,
                        GError **error)
{
    /* Graphviz takes minutes over more states, and few can read them. A merge is much smaller. */
    enum { STATES_BESIDE_PATH = 200, STATES_TO_MERGE = 100000, SECONDS = 30 };
    g_autoptr(Atlas) atlas =
        atlas_new(document, request->overrides, request->formula, trace, error);
    if (!atlas || (request->names && !atlas_define(atlas, STATES_MERGED, request->names, error)))
        return NULL;
    atlas_explore(atlas, (AtlasNode){0}, request->names ? STATES_TO_MERGE : STATES_BESIDE_PATH,
                  SECONDS);
    return atlas_dot(atlas, request->names ? STATES_MERGED : STATES_ALL);
}

static char *export_chart(const Chart *chart, const TraceExport *request)
{
    switch (request->format) {
    case EXPORT_CHART:
        return rows_into_text(
            chart_rows(chart, (Excerpt){0, chart->positions->len}, request->ascii));
    case EXPORT_CHART_LIST:
        return rows_into_text(chart_list_rows(chart));
    default:
        return chart_figure(
            chart, (TraceFigure){request->format == EXPORT_CHART_SVG ? FIGURE_SVG : FIGURE_TIKZ});
    }
}

static char *export_timeline(const Timeline *timeline, const TraceExport *request)
{
    switch (request->format) {
    case EXPORT_TIMELINE:
        return rows_into_text(timeline_rows(timeline, (Excerpt){0, timeline->positions->len},
                                            request->ascii, TIMELINE_TEXT_WIDTH));
    case EXPORT_TIMELINE_LIST:
        return rows_into_text(timeline_list_rows(timeline));
    default:
        return timeline_figure(
            timeline,
            (TraceFigure){request->format == EXPORT_TIMELINE_SVG ? FIGURE_SVG : FIGURE_TIKZ});
    }
}

char *trace_export(const Document *document, const Trace *trace, const TraceExport *request,
                   GError **error)
{
    if (request->format == EXPORT_JSON)
        return json_file_of_trace(document, trace, NULL, request->formula);
    if (request->format == EXPORT_DOT)
        return export_dot(document, trace, request, error);
    if (request->format >= EXPORT_TIMELINE) {
        g_autoptr(Timeline) timeline = timeline_new(document, trace, request->names, error);
        return timeline ? export_timeline(timeline, request) : NULL;
    }
    if (request->format >= EXPORT_CHART) {
        g_autoptr(Chart) chart = chart_new(document, trace, request->names, error);
        return chart ? export_chart(chart, request) : NULL;
    }
    g_autoptr(Lanes) lanes = lanes_new(document, trace, request->names, LANES_ALL, error);
    return !lanes                          ? NULL
           : request->format == EXPORT_CSV ? csv_of_trace(lanes)
                                           : vcd_of_trace(lanes);
}
