#include "engine/search/descent.h"

#include <string.h>

typedef struct {
    size_t first_child, next_child, first_action;
} Level;

static Level *level_at(const Descent *descent, size_t level)
{
    return (Level *)descent->levels.items + level;
}

void descent_clear(Descent *descent)
{
    pile_clear(&descent->children, descent->budget);
    pile_clear(&descent->actions, descent->budget);
    pile_clear(&descent->levels, descent->budget);
}

bool descent_open_level(Descent *descent)
{
    Level *level = pile_extend(&descent->levels, descent->budget, 1, sizeof *level);
    if (level)
        *level = (Level){descent->children.count, descent->children.count, descent->actions.count};
    return level;
}

bool descent_add_child(Descent *descent, uint64_t handle, Transition transition)
{
    size_t first_action = descent->actions.count;
    void *actions =
        pile_extend(&descent->actions, descent->budget, transition.count, sizeof(Action *));
    Child *child =
        actions ? pile_extend(&descent->children, descent->budget, 1, sizeof *child) : NULL;
    if (!child)
        return false;
    if (transition.count)
        memcpy(actions, transition.actions, transition.count * sizeof(Action *));
    *child = (Child){handle, first_action, transition.count};
    return true;
}

const Child *descent_next_child(Descent *descent)
{
    Level *level = level_at(descent, descent->levels.count - 1);
    if (level->next_child == descent->children.count)
        return NULL;
    return (const Child *)descent->children.items + level->next_child++;
}

void descent_close_level(Descent *descent)
{
    const Level *level = level_at(descent, --descent->levels.count);
    descent->children.count = level->first_child;
    descent->actions.count = level->first_action;
}

const Child *descent_child_at(const Descent *descent, size_t level)
{
    return (const Child *)descent->children.items + level_at(descent, level)->next_child - 1;
}

Path *descent_path(const Descent *descent, size_t depth, TraceEnding ending)
{
    Path *path = path_new(ending);
    for (size_t level = 1; level < depth; level++) {
        const Child *child = descent_child_at(descent, level);
        path_add(path, (Transition){(const Action **)descent->actions.items + child->first_action,
                                    child->action_count});
    }
    return path;
}
