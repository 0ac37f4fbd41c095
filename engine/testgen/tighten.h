/* A fastest run is early only as a whole: its order of steps may keep a process waiting for
 * nothing. */
#pragma once

#include "engine/query/query.h"

/* Takes a run to the goal, a PROPERTY_POSSIBLY. Returns one of the same transitions that takes no
 * longer, with each moved before those of other processes where that lets things happen sooner. */
Trace *schedule_tighten(const Network *network, const Property *goal, Trace *trace);
