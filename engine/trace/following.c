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

static Transition transition_of(const Program *program, const TraceStep *step,
                                const Action **actions)
{
    uint32_t count = 0;
    for (; program->action_count && count < step->moves->len; count++) {
        Sought sought = {program->network, step_move(step, count)};
        actions[count] = bsearch(&sought, program->actions, program->action_count, sizeof(Action),
                                 compare_with_action);
        if (!actions[count])
            break;
    }
    return (Transition){actions, count};
}

Transition simulator_transition_of(const Simulator *simulator, const TraceStep *step,
                                   const Action **actions)
{
    return transition_of(simulator->program, step, actions);
}

bool simulator_follow_step(Simulator *simulator, const Trace *trace, unsigned position)
{
    const TraceStep *step = trace_step_to(trace, position);
    const Action **actions = g_new(const Action *, step->moves->len + 1);
    Transition transition = simulator_transition_of(simulator, step, actions);
    bool taken =
        transition.count == step->moves->len &&
        simulator_take(simulator, transition,
                       simulator_ticks(simulator, (Duration){step->delay, trace->ticks_per_unit}));
    g_free(actions);
    return taken;
}

Path *path_of_trace(const Program *program, const Trace *trace, unsigned position)
{
    Path *path = path_new(ENDING_GOAL);
    const Action **actions = g_new(const Action *, trace->processes->len + 1);
    for (unsigned at = 1; at <= position; at++)
        if (trace_step_to(trace, at)->moves->len)
            path_add(path, transition_of(program, trace_step_to(trace, at), actions));
    g_free(actions);
    return path;
}

enum { MILESTONE_INTERVAL = 1024 };

/* The cells of the state come first, in the same places whatever else is compiled. */
static uint32_t state_cell_count(const Program *program)
{
    uint32_t count = program->cell_count;
    while (count > 0 && program->cells[count - 1].kind > CELL_META)
        count--;
    return count;
}

/* A milestone is the clocks, with the time in the place of clock 0, then the cells of the state. */
void simulator_lay_milestone(const Simulator *simulator, unsigned position, GArray *milestones)
{
    if (position == 0 || position % MILESTONE_INTERVAL)
        return;
    g_array_append_vals(milestones, &simulator->time, 1);
    g_array_append_vals(milestones, simulator->clocks + 1, simulator->program->clock_count - 1);
    for (uint32_t cell = 0, count = state_cell_count(simulator->program); cell < count; cell++)
        g_array_append_vals(milestones, &(int64_t){simulator->expander->machine.memory[cell]}, 1);
}

static void go_to_milestone(Simulator *simulator, const int64_t *milestone)
{
    const Plan *plan = simulator->plan;
    uint32_t clock_count = simulator->program->clock_count;
    g_autofree Word *state =
        g_memdup2(simulator->expander->state, plan->state_words * sizeof(Word));
    simulator->time = milestone[0];
    memcpy(simulator->clocks + 1, milestone + 1, (clock_count - 1) * sizeof *milestone);
    for (uint32_t i = 0; i < plan->word_starts[plan->state_words]; i++) {
        Address cell = plan->packed_cells[i];
        packing_write(&plan->packings[cell], state, (int32_t)milestone[clock_count + cell]);
    }
    expander_load(simulator->expander, state);
    expander_load_timing(simulator->expander);
}

bool simulator_skip_to(Simulator *simulator, const Trace *trace, const GArray *milestones,
                       unsigned position)
{
    size_t width = simulator->program->clock_count + state_cell_count(simulator->program);
    unsigned passed = milestones ? MIN(position / MILESTONE_INTERVAL, milestones->len / width) : 0;
    simulator_ticks(simulator, (Duration){0, trace->ticks_per_unit});
    if (passed)
        go_to_milestone(simulator, &g_array_index(milestones, int64_t, (passed - 1) * width));
    for (unsigned at = passed * MILESTONE_INTERVAL + 1; at <= position; at++)
        if (!simulator_follow_step(simulator, trace, at))
            return false;
    return true;
}

bool simulator_follow(Simulator *simulator, const Trace *trace, unsigned position)
{
    return simulator_skip_to(simulator, trace, NULL, position);
}
