/* A trace as a file, in any of the formats. `tazone trace` and export-trace share this. */
#pragma once

#include "engine/trace/trace.h"

#define TRACE_FORMATS                                                                              \
    "json|csv|vcd|dot|chart|chart-list|chart-svg|chart-tikz|timeline|timeline-list|timeline-svg|"  \
    "timeline-tikz"
typedef enum {
    EXPORT_JSON,
    EXPORT_CSV,
    EXPORT_VCD,
    EXPORT_DOT,
    EXPORT_CHART,
    EXPORT_CHART_LIST,
    EXPORT_CHART_SVG,
    EXPORT_CHART_TIKZ,
    EXPORT_TIMELINE,
    EXPORT_TIMELINE_LIST,
    EXPORT_TIMELINE_SVG,
    EXPORT_TIMELINE_TIKZ,
} TraceFormat;

enum { TIMELINE_TEXT_WIDTH = 79 };

typedef struct {
    TraceFormat format;
    const char *names; /* what to show, as for cells_named, or to merge states by; or NULL */
    bool ascii;
    const char *const *overrides; /* this and the next: as for state_graph_new */
    const char *formula;
} TraceExport;

/* The caller frees the text. Only EXPORT_DOT can do without a trace. */
char *trace_export(const Document *document, const Trace *trace, const TraceExport *request,
                   GError **error);
