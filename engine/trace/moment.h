/* Between a simulator's exact clock values and zones. */
#pragma once

#include "engine/trace/simulator.h"

/* The smallest box with whole bounds round the clocks' values, in the present state. */
Zone *moment_zone(Simulator *simulator, const int64_t *clocks);
/* The delays from now that lead into a zone of the present state. */
Window moment_window(const Simulator *simulator, const Zone *zone);
/* Sets `clocks` to the values after a delay. */
void moment_after(const Simulator *simulator, int64_t delay, int64_t *clocks);

bool moment_meets(const Simulator *simulator, const int64_t *clocks, const Constraint *constraints,
                  uint32_t count);
bool moment_is_in(const Simulator *simulator, const int64_t *clocks, const Zone *zone);
/* Of Constraint: the values that no guard can tell from the present ones, now or later, as far as
 * the clocks that matter go. The caller frees the array. */
GArray *moment_region(const Simulator *simulator);
