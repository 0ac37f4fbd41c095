/* Looks for a maximal run on which a predicate always holds: one that goes round a cycle, waits
 * for ever, or gets stuck. The plan must be made with KEEP_BEHAVIOUR. */
#pragma once

#include "engine/search/run.h"

/* From the initial state. */
SearchResult search_always(Run *run, const Plan *plan, Predicate always);
/* From every reachable state where `premise` holds. The path has a transition of no actions at
 * the moment when it does. */
SearchResult search_always_after(Run *run, const Plan *plan, const Formula *premise,
                                 Predicate always);
