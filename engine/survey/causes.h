/* Finds the obstacles of dead edges, and for each unreachable location the first on the way. */
#pragma once

#include "engine/search/run.h"
#include "engine/survey/tally.h"

/* Looks for the obstacles that are needed and still missing, in `model`: the tally's network, or an
 * abstraction of it that has kept the processes `kept` (NULL is all). With 0 as `most_states` it
 * searches nothing. `horizon` is as for inquiry_new. */
void find_obstacles(Tally *tally, const Network *model, const bool *kept, int32_t horizon, Run *run,
                    uint64_t most_states);
bool lacks_obstacles(const Tally *tally, uint32_t process);

/* Sets Part.cause of every unreachable location. */
void trace_causes(Tally *tally);
/* If the dead edge waits for another process that never gets there, what that goes back to in the
 * end. It has no edge otherwise, or if they wait for each other in a circle. */
Cause root_cause(const Tally *tally, Cause cause);

static inline const Part *cause_part(const Tally *tally, Cause cause)
{
    return &tally
                ->edges[cause.process][cause.edge - tally->network->processes[cause.process].edges];
}
