/* The file of wanted verdicts, which docs/ci.md describes. */
#pragma once

#include "tui/batch/results/record.h"

typedef struct WantedVerdicts WantedVerdicts;

/* NULL after saying why on standard error. */
WantedVerdicts *wanted_read(const char *path);
void wanted_free(WantedVerdicts *wanted);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WantedVerdicts, wanted_free)

/* Writes into the record what is wanted of its query, if anything is. If that is known to be wanted
 * of another formula, returns a problem for the caller to free; else NULL. */
json_t *wanted_apply(const WantedVerdicts *wanted, json_t *record);
/* The lowest number of a query that a verdict is wanted of and that a scoreboard's row lacks, or 0.
 */
unsigned wanted_missing(const WantedVerdicts *wanted, const GPtrArray *row);
