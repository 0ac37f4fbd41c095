/* Finds the obstacles of dead edges, and puts them together into the `why` of each element. */
#pragma once

#include "engine/search/run.h"
#include "engine/survey/tally.h"

/* Looks for the obstacles that are needed and still missing, in `model`: the tally's network, or an
 * abstraction of it that has kept the processes `kept` (NULL is all). With 0 as `most_states` it
 * searches nothing. `horizon` is as for inquiry_new. */
void find_obstacles(Tally *tally, const Network *model, const bool *kept, int32_t horizon, Run *run,
                    uint64_t most_states);
bool lacks_obstacles(const Tally *tally, uint32_t process);

/* Reports what is unreachable, for all instances or only for some, as well as it can say why. */
void report_reasons(Tally *tally);
