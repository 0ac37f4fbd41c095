/* A trace for other programs. docs/report.md describes each format. Callers free what is returned.
 */
#pragma once

#include "tui/views/lanes.h"

#include <jansson.h>

/* Ticks as a number of units. */
json_t *json_of_time(const Trace *trace, int64_t ticks);
json_t *json_of_trace(const Document *document, const Trace *trace);
#define TRACE_FILE_FORMAT "tazone-trace"
enum { TRACE_FILE_VERSION = 1 };
/* The same as a saved trace, which can be loaded again. The last two may be NULL. */
char *json_file_of_trace(const Document *document, const Trace *trace, const char *model,
                         const char *formula);
/* A row for each position, and a column for each lane. */
char *csv_of_trace(const Lanes *lanes);
/* A value change dump, for waveform viewers. */
char *vcd_of_trace(const Lanes *lanes);
