/* Searches under a monitor whose states are stages, which a run passes one after the other. */
#pragma once

#include "engine/search/explore.h"

/* For Monitor.observe: the stage that the transition leaves. */
static inline int32_t stage_left(const Expander *expander)
{
    return expander->machine.memory[expander->plan->program->monitor_cell];
}

/* For Monitor.observe, at most once for each transition. */
bool stage_enter(Expander *expander, Zone *zone, int32_t stage);

/* Looks for a run to that stage, in which no transition is illegal. The exploration needs no plan
 * and no goal. */
SearchResult search_stage(Run *run, const Program *program, const PlanOptions *options,
                          Exploration exploration, int32_t stage);
