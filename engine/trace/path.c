#include "engine/trace/path.h"

Path *path_new(TraceEnding ending)
{
    Path *path = g_new0(Path, 1);
    path->actions = g_ptr_array_sized_new(1);
    path->ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    path->ending = ending;
    return path;
}

void path_free(Path *path)
{
    if (!path)
        return;
    g_ptr_array_unref(path->actions);
    g_array_unref(path->ends);
    g_free(path);
}

void path_add(Path *path, Transition transition)
{
    for (uint32_t i = 0; i < transition.count; i++)
        g_ptr_array_add(path->actions, (void *)transition.actions[i]);
    g_array_append_val(path->ends, path->actions->len);
}

void path_join(Path *path, const Path *tail)
{
    path_add(path, (Transition){0});
    path->ending = tail->ending;
    path->cycle_start = path_length(path) + tail->cycle_start;
    for (uint32_t i = 0; i < path_length(tail); i++)
        path_add(path, path_at(tail, i));
    /* The delay before the tail cannot be repeated, so the step that it is part of is no part of
     * the cycle. */
    if (tail->ending == ENDING_CYCLE && !tail->cycle_start) {
        path_add(path, path_at(tail, 0));
        path->cycle_start++;
    }
}

Transition path_at(const Path *path, uint32_t index)
{
    uint32_t start = index ? g_array_index(path->ends, uint32_t, index - 1) : 0;
    return (Transition){(const Action *const *)path->actions->pdata + start,
                        g_array_index(path->ends, uint32_t, index) - start};
}
