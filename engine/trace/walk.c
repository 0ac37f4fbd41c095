#include "engine/trace/walk.h"

static int64_t draw_between(GRand *random, int64_t low, int64_t high)
{
    uint64_t bits = (uint64_t)g_rand_int(random) << 32;
    return low + (int64_t)((bits | g_rand_int(random)) % ((uint64_t)(high - low) + 1));
}

/* Whole delays are easier to read, so it takes one wherever the window has any. An endless window
 * is cut a little beyond the model's largest constant. */
static int64_t draw_delay(Simulator *simulator, GRand *random, GArray *windows)
{
    int64_t unit = simulator->trace->ticks_per_unit;
    Window window = g_array_index(windows, Window, draw_between(random, 0, windows->len - 1));
    int64_t first = window.from + window.from_open;
    int64_t last = window.to == WINDOW_ENDLESS ? first + (simulator->plan->largest_limit + 1) * unit
                                               : window.to - window.to_open;
    if (first > last)
        return simulator_nearest(simulator, windows, first);
    int64_t first_whole = (first + unit - 1) / unit, last_whole = last / unit;
    return first_whole <= last_whole ? draw_between(random, first_whole, last_whole) * unit
                                     : draw_between(random, first, last);
}

/* Waits for the goal, if that comes within `longest` ticks. */
static bool wait_for_goal(Simulator *simulator, const Formula *goal, int64_t longest)
{
    g_autoptr(GArray) windows = goal ? simulator_when(simulator, goal, &simulator->fault) : NULL;
    if (!windows || !windows->len)
        return false;
    Window first = g_array_index(windows, Window, 0);
    window_end_at(&first, longest, false);
    g_array_set_size(windows, 0);
    windows_add(windows, first);
    return simulator_take(simulator, (Transition){0}, simulator_nearest(simulator, windows, 0));
}

WalkEnd simulator_walk(Simulator *simulator, uint32_t seed, unsigned steps, const Formula *goal)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (unsigned made = 0; !simulator->fault.kind; made++) {
        g_autoptr(GPtrArray) choices = simulator_choices(simulator);
        const Choice *choice =
            choices->len ? choices->pdata[draw_between(random, 0, choices->len - 1)] : NULL;
        int64_t delay = !choice        ? WINDOW_ENDLESS
                        : made < steps ? draw_delay(simulator, random, choice->windows)
                                       : 0;
        if (wait_for_goal(simulator, goal, MAX(delay, 0)))
            return WALK_ARRIVED;
        if (choice && made == steps && !simulator->fault.kind)
            return WALK_DONE;
        if (!choice || !simulator_choose(simulator, choice, delay))
            break;
    }
    return simulator->fault.kind ? WALK_FAULTED : WALK_STUCK;
}
