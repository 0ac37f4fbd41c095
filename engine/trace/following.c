/* Takes a simulator along a trace of the same network. */
#include "engine/trace/simulator.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Network *network;
    const TraceMove *move;
} Sought;

/* Actions are ordered by process, by edge, and then by the values of the selects. */
static int compare_with_action(const void *key, const void *item)
{
    const Sought *sought = key;
    const Action *action = item;
    int64_t order = (int64_t)sought->move->process - action->process;
    if (!order)
        order = (int64_t)sought->move->edge_number -
                (action->edge - sought->network->processes[action->process].edges);
    const char *text = sought->move->selected;
    for (uint32_t i = 0; !order && text && i < action->edge->select_count; i++)
        if ((text = strchr(text, '=')))
            order = g_ascii_strtoll(++text, NULL, 10) - action->selected[i];
    return (order > 0) - (order < 0);
}

Transition simulator_transition_of(const Simulator *simulator, const TraceStep *step,
                                   const Action **actions)
{
    const Program *program = simulator->program;
    uint32_t count = 0;
    for (; program->action_count && count < step->moves->len; count++) {
        Sought sought = {program->network, &g_array_index(step->moves, TraceMove, count)};
        actions[count] = bsearch(&sought, program->actions, program->action_count, sizeof(Action),
                                 compare_with_action);
        if (!actions[count])
            break;
    }
    return (Transition){actions, count};
}

bool simulator_follow_step(Simulator *simulator, const Trace *trace, unsigned position)
{
    const TraceStep *step = trace_step_to(trace, position);
    g_autofree const Action **actions = g_new(const Action *, step->moves->len + 1);
    Transition transition = simulator_transition_of(simulator, step, actions);
    return transition.count == step->moves->len &&
           simulator_take(
               simulator, transition,
               simulator_ticks(simulator, (Duration){step->delay, trace->ticks_per_unit}));
}

bool simulator_follow(Simulator *simulator, const Trace *trace, unsigned position)
{
    simulator_ticks(simulator, (Duration){0, trace->ticks_per_unit});
    for (unsigned at = 1; at <= position; at++)
        if (!simulator_follow_step(simulator, trace, at))
            return false;
    return true;
}

Path *simulator_path_of(const Simulator *simulator, const Trace *trace, unsigned position)
{
    Path *path = path_new(ENDING_GOAL);
    g_autofree const Action **actions = g_new(const Action *, trace->processes->len + 1);
    for (unsigned at = 1; at <= position; at++)
        if (trace_step_to(trace, at)->moves->len)
            path_add(path, simulator_transition_of(simulator, trace_step_to(trace, at), actions));
    return path;
}
