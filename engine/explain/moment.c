#include "engine/explain/moment.h"

#include <string.h>

#include "engine/trace/narrator.h"

static const TraceStep *step_at(const Trace *trace, uint32_t index)
{
    return &g_array_index(trace->steps, TraceStep, index);
}

/* The edges out of the locations in which those steps end. */
static GArray *exits_after(const Network *network, const Trace *trace, uint32_t step_count)
{
    uint32_t *at = g_new(uint32_t, network->process_count);
    for (uint32_t p = 0; p < network->process_count; p++)
        at[p] = network->processes[p].initial;
    for (uint32_t s = 0; s < step_count; s++) {
        for (uint32_t i = 0; i < step_at(trace, s)->moves->len; i++) {
            const TraceMove *move = &g_array_index(step_at(trace, s)->moves, TraceMove, i);
            at[move->process] = network->processes[move->process].edges[move->edge_number].target;
        }
    }
    GArray *exits = g_array_new(FALSE, FALSE, sizeof(EdgeNumber));
    for (uint32_t p = 0; p < network->process_count; p++)
        for (uint32_t e = 0; e < network->processes[p].edge_count; e++)
            if (network->processes[p].edges[e].source == at[p])
                g_array_append_val(exits, ((EdgeNumber){p, e}));
    g_free(at);
    return exits;
}

static const Action *action_of(const Program *program, const TraceMove *move)
{
    const Edge *edge = &program->network->processes[move->process].edges[move->edge_number];
    for (uint32_t i = 0; i < program->action_count; i++) {
        const Action *action = &program->actions[i];
        g_autofree char *selected = action->edge == edge ? describe_selects(action) : NULL;
        if (action->edge == edge && !g_strcmp0(selected, move->selected))
            return action;
    }
    return NULL;
}

/* The trace leaves out the generated variables, so its updates are run again. */
static bool load_state(Expander *at, const Trace *trace, uint32_t step_count)
{
    const Plan *plan = at->plan;
    bool fine = true;
    for (uint32_t s = 0; fine && s < step_count; s++) {
        const GArray *moves = step_at(trace, s)->moves;
        const Action **actions = g_new(const Action *, moves->len);
        for (uint32_t i = 0; fine && i < moves->len; i++)
            fine = (actions[i] = action_of(plan->program, &g_array_index(moves, TraceMove, i)));
        fine = fine && (!moves->len || run_moves(&at->machine, (Transition){actions, moves->len}));
        g_free(actions);
    }
    g_autofree Word *state = g_memdup2(at->state, plan->state_words * sizeof(Word));
    for (uint32_t i = 0; i < plan->word_starts[plan->state_words]; i++) {
        Address cell = plan->packed_cells[i];
        packing_write(&plan->packings[cell], state, at->machine.memory[cell]);
    }
    machine_undo(&at->machine);
    if (fine) {
        expander_load(at, state);
        expander_load_timing(at);
    }
    return fine;
}

/* In ticks; -1 if the trace does not show that clock. */
static int64_t clock_value(const Trace *trace, uint32_t step_count, const Program *program,
                           Clock clock)
{
    g_autofree char *name = program_cell_name(program, program->clock_cells[clock]);
    uint32_t number = 0;
    while (number < trace->values->len &&
           strcmp(g_array_index(trace->values, TraceValue, number).name, name) != 0)
        number++;
    if (number == trace->values->len)
        return -1;
    int64_t value = g_array_index(trace->values, TraceValue, number).initial;
    for (uint32_t s = 0; s < step_count; s++) {
        const GArray *changes = step_at(trace, s)->changes;
        value += step_at(trace, s)->delay;
        for (uint32_t i = 0; i < changes->len; i++)
            if (g_array_index(changes, TraceChange, i).value == number)
                value = g_array_index(changes, TraceChange, i).to;
    }
    return value;
}

/* The smallest zone around the clock values, and all that delay leads to. */
static bool set_zone(Zone *zone, const Expander *at, const Trace *trace, uint32_t step_count)
{
    const ClockMap *map = &at->here.map;
    int64_t *ticks = g_new0(int64_t, map->dim);
    for (uint32_t slot = 1; slot < map->dim; slot++)
        ticks[slot] = clock_value(trace, step_count, at->plan->program, map->clocks[slot]);
    zone_set_anything(zone);
    bool fine = true;
    for (uint32_t i = 0; fine && i < map->dim; i++) {
        for (uint32_t j = 0; fine && j < map->dim; j++) {
            int64_t whole = (ticks[i] - ticks[j]) / trace->ticks_per_unit;
            int64_t rest = (ticks[i] - ticks[j]) % trace->ticks_per_unit;
            Bound bound = rest ? bound_below(whole + (rest > 0)) : bound_at_most(whole);
            fine = i == j || ticks[i] < 0 || ticks[j] < 0 ||
                   zone_constrain(zone, (Constraint){map->clocks[i], map->clocks[j], bound});
        }
    }
    g_free(ticks);
    return fine && frame_settle(&at->here, zone, true);
}

static bool fits_network(const Trace *trace, const Network *network)
{
    bool fits = trace->processes->len == network->process_count;
    for (uint32_t s = 0; s < trace->steps->len; s++) {
        for (uint32_t i = 0; fits && i < step_at(trace, s)->moves->len; i++) {
            const TraceMove *move = &g_array_index(step_at(trace, s)->moves, TraceMove, i);
            fits = move->edge_number < network->processes[move->process].edge_count;
        }
    }
    return fits;
}

Moment *moment_new(const Network *network, const Trace *trace, uint32_t step_count)
{
    if (step_count > trace->steps->len || !fits_network(trace, network))
        return NULL;
    g_autoptr(GArray) exits = exits_after(network, trace, step_count);
    Inquiry *inquiry = inquiry_new(network, exits, 0);
    if (!inquiry)
        return NULL;
    inquiry->exact = true;
    g_autoptr(Moment) moment = ARENA_NEW(inquiry->arena, Moment, 1);
    moment->inquiry = inquiry;
    moment->plan = plan_new(inquiry->program, &(PlanOptions){KEEP_BEHAVIOUR});
    Expander *at = moment->at =
        expander_new(moment->plan, zone_kernels(64, moment->plan->largest_limit));
    if (!load_state(at, trace, step_count))
        return NULL;
    moment->zone = zone_new(&at->space, &at->here.map);
    if (!set_zone(moment->zone, at, trace, step_count))
        return NULL;
    inquiry_observe(inquiry, at, moment->zone);
    return g_steal_pointer(&moment);
}

void moment_free(Moment *moment)
{
    if (!moment)
        return;
    zone_free(moment->zone);
    expander_free(moment->at);
    plan_free(moment->plan);
    inquiry_free(moment->inquiry);
}
