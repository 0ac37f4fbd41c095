/* Zones as a user would write them. */
#pragma once

#include "engine/trace/remark.h"
#include "engine/trace/simulator.h"

/* Adds a Remark for each clock, such as "2 <= x < 5", then one for each difference of clocks that
 * does not follow from the rest. Clocks that are not the model's are left out. */
void zone_words(const Program *program, const Zone *zone, GArray *remarks);

/* The same for all clock values that the trace's transitions up to `position` allow, with any
 * delays before and after them. Where a transition splits the zone, it is the piece that the trace
 * goes through. */
void zone_words_at(const Network *network, const Trace *trace, unsigned position, GArray *remarks);
