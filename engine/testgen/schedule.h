/* A trace read as a schedule: who is busy with what, from when to when. */
#pragma once

#include "core/network/network.h"
#include "engine/trace/trace.h"

/* A stay of some length in a location that time matters to: it has an invariant, or it is left by
 * an edge whose guard reads a clock. Any other stay is waiting. */
typedef struct {
    uint32_t process;
    const Location *location;
    int64_t from, to;       /* in the trace's ticks */
    const TraceStep *start; /* that began it; NULL in an initial location */
} Activity;

/* Of Activity, by their start and then by process. They borrow from both arguments. */
GArray *schedule_of(const Network *network, const Trace *trace);
