/* The stack of a depth-first search: for each state on it, the children that were found there and
 * the transitions that lead to them. {budget} is an empty one. */
#pragma once

#include "engine/store/budget.h"
#include "engine/trace/path.h"

typedef struct {
    uint64_t handle; /* the search's own way to find the child */
    size_t first_action;
    uint32_t action_count;
} Child;

typedef struct {
    Budget *budget;
    Pile children, actions, levels;
} Descent;

void descent_clear(Descent *descent);

/* Both are false if the memory has run out. The first level holds the states to start from. */
bool descent_open_level(Descent *descent);
bool descent_add_child(Descent *descent, uint64_t handle, Transition transition);
/* The next child of the deepest level, or NULL if it has no more. */
const Child *descent_next_child(Descent *descent);
void descent_close_level(Descent *descent);

static inline size_t descent_depth(const Descent *descent)
{
    return descent->levels.count;
}

/* The child that was last taken on a level. */
const Child *descent_child_at(const Descent *descent, size_t level);
/* The transitions to the child that was last taken on level `depth` - 1. */
Path *descent_path(const Descent *descent, size_t depth, TraceEnding ending);
