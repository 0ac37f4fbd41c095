/* What one run of a query was asked, what happened in it and what it cost, in words. Arrays of Row
 * that are returned are the caller's to free. */
#pragma once

#include "engine/query/query.h"
#include "tui/workspace/row.h"

typedef struct {
    char *settings;  /* as for search_options_apply */
    GPtrArray *rows; /* of Row, each with the seconds since the start */
    int64_t started;
    double progress_due; /* lines about progress come ever more rarely */
} RunLog;

RunLog *run_log_new(const char *settings);
void run_log_free(RunLog *log);

/* For a JobListener's calls. Only errors and warnings of `diagnostics` are noted. */
void run_log_diagnostics(RunLog *log, const Document *document, const GPtrArray *diagnostics);
void run_log_progress(RunLog *log, const Statistics *so_far);
void run_log_answer(RunLog *log, const Answer *answer);

/* Each row is a name, a colon and the rest. */
GPtrArray *run_statistics_rows(const Answer *answer);
GPtrArray *run_settings_rows(const RunLog *log);
