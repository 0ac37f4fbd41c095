/* The state at some point of a trace, with an inquiry into every edge out of it. */
#pragma once

#include "engine/explain/inquiry.h"
#include "engine/trace/trace.h"

typedef struct {
    Inquiry *inquiry; /* exact, and it has seen the zone */
    Plan *plan;
    Expander *at; /* has the state loaded, with its timing */
    Zone *zone;   /* the clock values, to within a region, and all that delay leads to */
} Moment;

/* After the first `step_count` steps. NULL if the trace is not one of this network. */
Moment *moment_new(const Network *network, const Trace *trace, uint32_t step_count);
void moment_free(Moment *moment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Moment, moment_free)
