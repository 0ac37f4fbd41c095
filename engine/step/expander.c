#include "engine/step/expander.h"

#include <string.h>

Expander *expander_new(const Plan *plan, const ZoneKernels *kernels)
{
    Expander *expander = g_new0(Expander, 1);
    expander->plan = plan;
    machine_init(&expander->machine, plan->program, plan->clock_count);
    zone_space_init(&expander->space, kernels, plan->largest_dim);
    frame_init(&expander->here, plan);
    frame_init(&expander->there, plan);
    expander->state = g_new0(Word, plan->state_words);
    expander->next_state = g_new0(Word, plan->state_words);
    expander->live = g_new(Word, plan->state_words);
    expander->moves = g_new(const Action *, plan->process_count + 1);
    expander->sources = g_new0(uint32_t, plan->largest_dim + ZONE_MOST_LANES);
    expander->arrival = zone_new(&expander->space, &expander->there.map);
    for (uint32_t i = 0; i < plan->word_starts[plan->state_words]; i++) {
        Address cell = plan->packed_cells[i];
        packing_write(&plan->packings[cell], expander->state, plan->program->initial[cell]);
    }
    return expander;
}

void expander_free(Expander *expander)
{
    if (!expander)
        return;
    zone_free(expander->arrival);
    zone_free(expander->fault_zone);
    zone_space_clear(&expander->space);
    machine_clear(&expander->machine);
    frame_clear(&expander->here);
    frame_clear(&expander->there);
    g_free(expander->state);
    g_free(expander->next_state);
    g_free(expander->live);
    g_free(expander->moves);
    g_free(expander->sources);
    g_free(expander);
}

void expander_load(Expander *expander, const Word *state)
{
    const Plan *plan = expander->plan;
    for (uint32_t w = 0; w < plan->state_words; w++) {
        if (state[w] == expander->state[w])
            continue;
        expander->state[w] = state[w];
        for (uint32_t i = plan->word_starts[w]; i < plan->word_starts[w + 1]; i++) {
            Address cell = plan->packed_cells[i];
            expander->machine.memory[cell] = packing_read(&plan->packings[cell], state);
        }
    }
    frame_compute(&expander->here, plan, &expander->machine);
}

void expander_load_timing(Expander *expander)
{
    if (expander->here.sends_urgently)
        frame_note_urgent_channels(&expander->here, expander->plan, &expander->machine);
}

Zone *expander_zone(Expander *expander, const void *packed)
{
    Zone *zone = zone_new(&expander->space, &expander->here.map);
    zone_unpack(zone, packed);
    return zone;
}

bool blame_action(Expander *expander, const Action *action, const Zone *zone)
{
    Fault *fault = &expander->machine.fault;
    zone_free(expander->fault_zone);
    expander->fault_zone = zone ? zone_clone(zone) : NULL;
    if (action && fault->kind != FAULT_UNSUPPORTED) {
        const Process *process = &expander->plan->program->network->processes[action->process];
        fault_set(fault, fault->kind, fault->span, "%s, in %s: %s", fault->message, process->name,
                  action->edge->name);
    }
    return false;
}

bool shun_error(Expander *expander, const Zone *zone)
{
    if (!expander->plan->shuns_errors || expander->machine.fault.kind != FAULT_ERROR)
        return false;
    fault_clear(&expander->machine.fault);
    if (expander->on_enabled)
        expander->on_enabled(expander->data, zone_clone(zone));
    return true;
}

void expander_forget(Expander *expander, Word *state)
{
    const Plan *plan = expander->plan;
    Word *live = expander->live;
    for (uint32_t w = 0; w < plan->state_words; w++)
        live[w] = plan->always_live[w];
    for (uint32_t p = 0; p < plan->process_count; p++) {
        const Spot *spot = &plan->spots[p][expander->machine.memory[p]];
        for (uint32_t i = 0; i < spot->live_count; i++)
            live[spot->live[i].word] |= spot->live[i].bits;
    }
    for (uint32_t w = 0; w < plan->state_words; w++)
        state[w] &= live[w];
}

static bool pack_next_state(Expander *expander)
{
    const Plan *plan = expander->plan;
    Machine *machine = &expander->machine;
    Word *next = expander->next_state;
    for (uint32_t w = 0; w < plan->state_words; w++)
        next[w] = expander->state[w];
    bool fits = true;
    for (uint32_t i = 0; i < machine->write_count; i++) {
        Address cell = machine->writes[i].cell;
        fits &= packing_write(&plan->packings[cell], next, machine->memory[cell]);
    }
    if (plan->always_live)
        expander_forget(expander, next);
    if (expander->foresee)
        expander->foresee(expander->data, next);
    if (G_UNLIKELY(!fits))
        fault_set(&machine->fault, FAULT_GAVE_UP, (Span){0},
                  "internal error: a variable left the range that was computed for it");
    return fits;
}

static bool arrive(Expander *expander, Zone *zone)
{
    Frame *there = &expander->there;
    if (there->sends_urgently &&
        !frame_note_urgent_channels(there, expander->plan, &expander->machine)) {
        if (frame_settle(there, zone, false))
            return blame_action(expander, NULL, expander->guarded);
        fault_clear(&expander->machine.fault);
        return true;
    }
    if (!frame_settle(there, zone, !expander->hold_time))
        return true;
    expander->approximated |= there->has_stopped && there->can_delay;
    Successor successor = {expander_transition(expander), expander->guarded, expander->next_state,
                           there, zone};
    return expander->visit(expander->data, &successor);
}

bool expander_arrive(Expander *expander, Zone *zone, int32_t monitor_state)
{
    const Plan *plan = expander->plan;
    packing_write(&plan->packings[plan->program->monitor_cell], expander->next_state,
                  monitor_state);
    return arrive(expander, zone);
}

static bool show_arrival(Expander *expander)
{
    const Monitor *monitor = expander->plan->monitor;

    if (monitor && monitor->observe)
        return monitor->observe(monitor, expander, expander->arrival);
    return arrive(expander, expander->arrival);
}

static bool check_fates(Expander *expander)
{
    Machine *machine = &expander->machine;
    for (uint32_t i = 0; i < machine->changed_clock_count; i++) {
        Clock clock = machine->changed_clocks[i];
        if (G_UNLIKELY(machine->fates[clock].disturbed_at) && expander->there.map.slots[clock]) {
            const Origin *origin = &machine->program->origins[machine->fates[clock].disturbed_at];
            fault_set(&machine->fault, FAULT_UNSUPPORTED, origin->span, "%s", origin->subject);
            return false;
        }
    }
    return true;
}

static bool visit_successor(Expander *expander)
{
    const Machine *machine = &expander->machine;
    const ClockMap *map = &expander->there.map;
    const uint32_t *old_slots = expander->here.map.slots;
    for (uint32_t slot = 1; slot < map->dim; slot++)
        expander->sources[slot] = old_slots[machine->fates[map->clocks[slot]].from];

    zone_reshape(expander->arrival, map);
    zone_project(expander->arrival, expander->guarded, expander->sources);
    for (uint32_t i = 0; i < machine->changed_clock_count; i++) {
        Clock clock = machine->changed_clocks[i];
        if (machine->fates[clock].offset && map->slots[clock])
            zone_shift(expander->arrival, clock, machine->fates[clock].offset);
    }
    return show_arrival(expander);
}

/* Cuts the zone to the values that meet the constraints once the clocks have been reset. */
static bool restrict_to_preimage(const Machine *machine, Zone *zone, const Constraint *constraints,
                                 uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        ClockFate left = machine->fates[constraints[i].left];
        ClockFate right = machine->fates[constraints[i].right];
        Bound bound = constraints[i].bound + 2 * (right.offset - left.offset);
        if (!zone_constrain(zone, (Constraint){left.from, right.from, bound}))
            return false;
    }
    return true;
}

static bool report_enabled(Expander *expander)
{
    const Frame *there = &expander->there;
    Zone *enabled = zone_clone(expander->guarded);
    if (!restrict_to_preimage(&expander->machine, enabled, there->ceilings, there->ceiling_count) ||
        !restrict_to_preimage(&expander->machine, enabled, (const Constraint *)there->others->data,
                              there->others->len)) {
        zone_free(enabled);
        return true;
    }
    if (expander->blocking)
        federation_add(expander->blocking, zone_clone(enabled));
    if (expander->on_enabled)
        return expander->on_enabled(expander->data, enabled);
    zone_free(enabled);
    return true;
}

static inline bool run_update(Expander *expander, Code update, const Action *action)
{
    return !update || machine_run(&expander->machine, update) != RUN_FAULTED ||
           blame_action(expander, action, expander->guarded);
}

static bool run_updates(Expander *expander)
{
    const Program *program = expander->plan->program;
    if (!expander->move_count)
        return true;
    if (!run_update(expander, program->before_update, NULL))
        return false;
    for (uint32_t i = 0; i < expander->move_count; i++) {
        const Action *action = expander->moves[i];
        if (!run_update(expander, action->update, action))
            return false;
        machine_write(&expander->machine, (Address)action->process, (int32_t)action->target);
    }
    return run_update(expander, program->after_update, NULL);
}

static bool is_wanted(const Expander *expander)
{
    const Transition *only = expander->only;
    return !only || (only->count == expander->move_count &&
                     (!only->count ||
                      !memcmp(only->actions, expander->moves, only->count * sizeof(Action *))));
}

static bool complete_transition(Expander *expander, bool wanted)
{
    if (!run_updates(expander) || (expander->visit && wanted && !pack_next_state(expander)))
        return false;
    RunResult invariants = frame_compute(&expander->there, expander->plan, &expander->machine);
    if (invariants == RUN_REJECTED)
        return true;
    if (invariants == RUN_FAULTED || !check_fates(expander))
        return blame_action(expander, expander->move_count ? expander->moves[0] : NULL,
                            expander->guarded);
    if ((expander->blocking || expander->on_enabled) && !report_enabled(expander))
        return false;
    return !expander->visit || !wanted || visit_successor(expander);
}

bool fire_transition(Expander *expander, const Zone *guarded, G_GNUC_UNUSED void *unused)
{
    bool wanted = is_wanted(expander);
    if (!wanted && !expander->blocking)
        return true;
    expander->guarded = guarded;
    bool goes_on = complete_transition(expander, wanted);
    machine_undo(&expander->machine);
    if (goes_on || wanted)
        return goes_on || shun_error(expander, guarded);
    fault_clear(&expander->machine.fault);
    return true;
}

static bool fire_all(Expander *expander, const Zone *zone)
{
    return expander->plan->program->has_priorities
               ? fire_by_priority(expander, zone)
               : enumerate_transitions(expander, zone, fire_transition, NULL);
}

bool expander_successors(Expander *expander, const Zone *zone, SuccessorVisitor *visit, void *data)
{
    expander->visit = visit;
    expander->on_enabled = NULL;
    expander->data = data;
    if (!fire_all(expander, zone))
        return false;
    expander->move_count = 0;
    const Monitor *monitor = expander->plan->monitor;
    return !monitor || !monitor->idles || fire_transition(expander, zone, NULL);
}

bool expander_enabled(Expander *expander, const Zone *zone, bool (*take)(void *data, Zone *enabled),
                      void *data)
{
    expander->visit = NULL;
    expander->on_enabled = take;
    expander->data = data;
    return fire_all(expander, zone);
}

static bool set_initial_zone(Expander *expander)
{
    const Program *program = expander->plan->program;
    const ClockMap *map = &expander->there.map;
    zone_reshape(expander->arrival, map);
    const GArray *start = expander->plan->start_zone;
    if (start) {
        zone_set_anything(expander->arrival);
        return zone_restrict(expander->arrival, (const Constraint *)start->data, start->len,
                             expander->arrival) &&
               frame_settle(&expander->there, expander->arrival, false);
    }
    zone_set_origin(expander->arrival);
    for (uint32_t slot = 1; slot < map->dim; slot++)
        if (map->clocks[slot] < program->clock_count)
            zone_shift(expander->arrival, map->clocks[slot],
                       program_clock_start(program, map->clocks[slot]));
    return frame_settle(&expander->there, expander->arrival, false);
}

bool expander_start(Expander *expander, SuccessorVisitor *visit, void *data)
{
    expander->visit = visit;
    expander->data = data;
    expander->guarded = NULL;
    expander->move_count = 0;
    RunResult invariants = frame_compute(&expander->there, expander->plan, &expander->machine);
    if (invariants == RUN_FAULTED)
        return false;
    if (invariants == RUN_PASSED && set_initial_zone(expander))
        return pack_next_state(expander) && show_arrival(expander);
    fault_set(&expander->machine.fault, FAULT_ERROR, (Span){0},
              "the initial state breaks an invariant");
    return false;
}
