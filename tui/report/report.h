/* The results of a model's queries as one HTML file that needs nothing else. The page's script and
 * style are in tui/report/page; everything from the model reaches them as JSON. */
#pragma once

#include "tui/views/run_log.h"

typedef struct {
    unsigned number;
    const char *formula, *comment;
    const Answer *answer; /* NULL if it was not run */
    const RunLog *log;    /* this and the next may be NULL */
    const char *warning;  /* about the query, such as that it holds only vacuously */
} ReportedRun;

typedef struct Report Report;

/* `overrides` is as for network_new. Nothing is borrowed. */
Report *report_new(const Document *document, const char *title, const char *const *overrides);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* The document is the one that the report was started with. */
void report_add(Report *report, const Document *document, const ReportedRun *run);
/* The caller frees the text. */
char *report_html(const Report *report);
