/* What the files of tui/report share. Each JSON value that is returned is new. The data is private
 * to the page that it is embedded in, and page/data.js says how it is laid out. */
#pragma once

#include "tui/report/report.h"

#include <jansson.h>

struct Report {
    json_t *data;
    GStrv overrides;
    json_t *texts;       /* the data's table of texts that recur */
    GHashTable *numbers; /* from such a text to its index */
};

/* Its index in the table. */
json_t *report_text(Report *report, const char *text);
/* Likewise for the name of a line of the source; NULL if the place is nowhere. */
json_t *report_place(Report *report, const Document *document, Span place);
json_t *report_rows(Report *report, const Document *document, const GPtrArray *rows);

/* model_data.c */
json_t *report_components(const Document *document);
json_t *report_source(const Document *document);

/* trace_data.c */
json_t *report_trace(Report *report, const Document *document, const ReportedRun *run);

/* graph_data.c: the state graph, or a text that says why there is none. */
json_t *report_graph(Report *report, const Document *document, const ReportedRun *run);
