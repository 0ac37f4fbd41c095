/* Walks the product's traces through the oracle's own rules, with their exact delays. */
#pragma once

#include "engine/trace/trace.h"
#include "tests/oracle/regions.h"

/* Appends, as int, the region at each position and every region passed. Returns why the trace is no
 * run with the right values, or NULL. */
const char *replay_regions(const RegionGraph *graph, const Trace *trace, GArray *arrivals,
                           GArray *passed);

/* Both return NULL if all is well, or else a complaint that the caller frees. */

/* The trace must be a run, show the right values, and end as it says and as the question needs. */
char *replay_complaint(const RegionGraph *graph, const Question *question, const Trace *trace);
/* The trace, of an E<> or A[] question, must be as short or as fast as any. */
char *replay_length_complaint(const RegionGraph *graph, const Question *question,
                              const Trace *trace);
char *replay_time_complaint(const RegionGraph *timed, const Question *question, const Trace *trace);
