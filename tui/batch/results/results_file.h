/* A file of records, one on each line. A run puts a line that names the format before its records
 * and another after them, so that one that was killed cannot pass for a short one. */
#pragma once

#include "tui/batch/results/record.h"

#define RESULTS_FORMAT "tazone-results"

void results_file_begin(FILE *stream);
void results_file_add(FILE *stream, const json_t *record);
void results_file_end(FILE *stream);

/* The records in a text of any number of runs, or of the lines of `verify --json`. What is wrong
 * with the text itself comes as problems, with `path` as their model. The caller frees the array.
 */
GPtrArray *results_file_read(const char *path, const char *text);
