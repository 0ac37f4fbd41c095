/* Why edges cannot be taken in one state of a trace. */
#pragma once

#include "core/network/network.h"
#include "engine/trace/trace.h"

typedef struct {
    uint32_t process, edge_number; /* as in TraceMove */
    ElementId edge;
    char *why; /* "the guard needs n > 0, but n is 0 in Idle" */
} Disabled;

/* The drawn edges out of the state after the first `step_count` steps that cannot be taken, at once
 * or after any delay. The array is of Disabled, process by process, and frees their texts. It is
 * empty if the trace is not one of this network, which was made from `document`. */
GArray *explain_disabled(const Document *document, const Network *network, const Trace *trace,
                         uint32_t step_count);
