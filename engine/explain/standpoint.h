/* The state at some point of a trace, with an inquiry into every edge out of it. */
#pragma once

#include "engine/explain/inquiry.h"
#include "engine/trace/simulator.h"

typedef struct {
    Inquiry *inquiry;     /* exact, and it has seen the zone */
    Simulator *simulator; /* of the inquiry's network */
    Zone *zone;           /* the clock values, to within a region, and all that delay leads to */
} Standpoint;

/* After the first `step_count` steps. NULL if the trace is not one of this network. */
Standpoint *standpoint_new(const Network *network, const Trace *trace, uint32_t step_count);
void standpoint_free(Standpoint *standpoint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Standpoint, standpoint_free)
