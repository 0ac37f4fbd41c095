#include "engine/step/stepper.h"

#include <string.h>

Stepper *stepper_new(const Plan *plan, const ZoneKernels *kernels)
{
    Stepper *stepper = g_new0(Stepper, 1);
    stepper->plan = plan;
    machine_init(&stepper->machine, plan->program, plan->clock_count);
    zone_space_init(&stepper->space, kernels, plan->largest_dim);
    frame_init(&stepper->here, plan);
    frame_init(&stepper->there, plan);
    stepper->state = g_new0(Word, plan->state_words);
    stepper->next_state = g_new0(Word, plan->state_words);
    stepper->moves = g_new(const Action *, plan->process_count + 1);
    stepper->sources = g_new0(uint32_t, plan->largest_dim + ZONE_MOST_LANES);
    stepper->arrival = zone_new(&stepper->space, &stepper->there.map);
    for (uint32_t i = 0; i < plan->word_starts[plan->state_words]; i++) {
        Address cell = plan->packed_cells[i];
        packing_write(&plan->packings[cell], stepper->state, plan->program->initial[cell]);
    }
    return stepper;
}

void stepper_free(Stepper *stepper)
{
    if (!stepper)
        return;
    zone_free(stepper->arrival);
    zone_free(stepper->fault_zone);
    zone_space_clear(&stepper->space);
    machine_clear(&stepper->machine);
    frame_clear(&stepper->here);
    frame_clear(&stepper->there);
    g_free(stepper->state);
    g_free(stepper->next_state);
    g_free(stepper->moves);
    g_free(stepper->sources);
    g_free(stepper);
}

void stepper_load(Stepper *stepper, const Word *state)
{
    const Plan *plan = stepper->plan;
    for (uint32_t w = 0; w < plan->state_words; w++) {
        if (state[w] == stepper->state[w])
            continue;
        stepper->state[w] = state[w];
        for (uint32_t i = plan->word_starts[w]; i < plan->word_starts[w + 1]; i++) {
            Address cell = plan->packed_cells[i];
            stepper->machine.memory[cell] = packing_read(&plan->packings[cell], state);
        }
    }
    frame_compute(&stepper->here, plan, &stepper->machine);
}

void stepper_load_timing(Stepper *stepper)
{
    if (stepper->plan->program->has_urgent_channels)
        frame_note_urgent_channels(&stepper->here, stepper->plan, &stepper->machine);
}

Zone *stepper_zone(Stepper *stepper, const void *packed)
{
    Zone *zone = zone_new(&stepper->space, &stepper->here.map);
    zone_unpack(zone, packed);
    return zone;
}

bool blame_action(Stepper *stepper, const Action *action, const Zone *zone)
{
    Fault *fault = &stepper->machine.fault;
    zone_free(stepper->fault_zone);
    stepper->fault_zone = zone ? zone_clone(zone) : NULL;
    if (action && fault->kind != FAULT_UNSUPPORTED) {
        const Process *process = &stepper->plan->program->network->processes[action->process];
        fault_set(fault, fault->kind, fault->span, "%s, in %s: %s", fault->message, process->name,
                  action->edge->name);
    }
    return false;
}

static bool pack_next_state(Stepper *stepper)
{
    const Plan *plan = stepper->plan;
    Machine *machine = &stepper->machine;
    Word *next = stepper->next_state;
    for (uint32_t w = 0; w < plan->state_words; w++)
        next[w] = stepper->state[w];
    bool fits = true;
    for (uint32_t i = 0; i < machine->write_count; i++) {
        Address cell = machine->writes[i].cell;
        fits &= packing_write(&plan->packings[cell], next, machine->memory[cell]);
    }
    for (uint32_t w = 0; plan->always_live && w < plan->state_words; w++)
        next[w] &= stepper->there.live[w];
    if (G_UNLIKELY(!fits))
        fault_set(&machine->fault, FAULT_GAVE_UP, (Span){0},
                  "internal error: a variable left the range that was computed for it");
    return fits;
}

static bool arrive(Stepper *stepper, Zone *zone)
{
    Frame *there = &stepper->there;
    if (stepper->plan->program->has_urgent_channels &&
        !frame_note_urgent_channels(there, stepper->plan, &stepper->machine)) {
        if (frame_settle(there, zone, false))
            return blame_action(stepper, NULL, stepper->guarded);
        fault_clear(&stepper->machine.fault);
        return true;
    }
    if (!frame_settle(there, zone, !stepper->hold_time))
        return true;
    stepper->approximated |= there->has_stopped && there->can_delay;
    Successor successor = {stepper_transition(stepper), stepper->guarded, stepper->next_state,
                           there, zone};
    return stepper->visit(stepper->data, &successor);
}

bool stepper_arrive(Stepper *stepper, Zone *zone, int32_t monitor_state)
{
    const Plan *plan = stepper->plan;
    packing_write(&plan->packings[plan->program->monitor_cell], stepper->next_state, monitor_state);
    return arrive(stepper, zone);
}

static bool show_arrival(Stepper *stepper)
{
    const Monitor *monitor = stepper->plan->monitor;
    if (!pack_next_state(stepper))
        return false;
    if (monitor && monitor->observe)
        return monitor->observe(monitor, stepper, stepper->arrival);
    return arrive(stepper, stepper->arrival);
}

static bool check_fates(Stepper *stepper)
{
    Machine *machine = &stepper->machine;
    for (uint32_t i = 0; i < machine->changed_clock_count; i++) {
        Clock clock = machine->changed_clocks[i];
        if (G_UNLIKELY(machine->fates[clock].disturbed_at) && stepper->there.map.slots[clock]) {
            const Origin *origin = &machine->program->origins[machine->fates[clock].disturbed_at];
            fault_set(&machine->fault, FAULT_UNSUPPORTED, origin->span, "%s", origin->subject);
            return false;
        }
    }
    return true;
}

static bool visit_successor(Stepper *stepper)
{
    const Machine *machine = &stepper->machine;
    const ClockMap *map = &stepper->there.map;
    const uint32_t *old_slots = stepper->here.map.slots;
    for (uint32_t slot = 1; slot < map->dim; slot++)
        stepper->sources[slot] = old_slots[machine->fates[map->clocks[slot]].from];
    zone_reshape(stepper->arrival, map);
    zone_project(stepper->arrival, stepper->guarded, stepper->sources);
    for (uint32_t i = 0; i < machine->changed_clock_count; i++) {
        Clock clock = machine->changed_clocks[i];
        if (machine->fates[clock].offset && map->slots[clock])
            zone_shift(stepper->arrival, clock, machine->fates[clock].offset);
    }
    return show_arrival(stepper);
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

static bool report_enabled(Stepper *stepper)
{
    const Frame *there = &stepper->there;
    Zone *enabled = zone_clone(stepper->guarded);
    if (!restrict_to_preimage(&stepper->machine, enabled, there->ceilings, there->ceiling_count) ||
        !restrict_to_preimage(&stepper->machine, enabled, (const Constraint *)there->others->data,
                              there->others->len)) {
        zone_free(enabled);
        return true;
    }
    if (stepper->blocking)
        federation_add(stepper->blocking, zone_clone(enabled));
    if (stepper->on_enabled)
        return stepper->on_enabled(stepper->data, enabled);
    zone_free(enabled);
    return true;
}

static inline bool run_update(Stepper *stepper, Code update, const Action *action)
{
    return !update || machine_run(&stepper->machine, update) != RUN_FAULTED ||
           blame_action(stepper, action, stepper->guarded);
}

static bool run_updates(Stepper *stepper)
{
    const Program *program = stepper->plan->program;
    if (!stepper->move_count)
        return true;
    if (!run_update(stepper, program->before_update, NULL))
        return false;
    for (uint32_t i = 0; i < stepper->move_count; i++) {
        const Action *action = stepper->moves[i];
        if (!run_update(stepper, action->update, action))
            return false;
        machine_write(&stepper->machine, (Address)action->process, (int32_t)action->target);
    }
    return run_update(stepper, program->after_update, NULL);
}

static bool is_wanted(const Stepper *stepper)
{
    const Transition *only = stepper->only;
    return !only || (only->count == stepper->move_count &&
                     (!only->count ||
                      !memcmp(only->actions, stepper->moves, only->count * sizeof(Action *))));
}

static bool complete_transition(Stepper *stepper, bool wanted)
{
    if (!run_updates(stepper))
        return false;
    RunResult invariants = frame_compute(&stepper->there, stepper->plan, &stepper->machine);
    if (invariants == RUN_REJECTED)
        return true;
    if (invariants == RUN_FAULTED || !check_fates(stepper))
        return blame_action(stepper, stepper->move_count ? stepper->moves[0] : NULL,
                            stepper->guarded);
    if ((stepper->blocking || stepper->on_enabled) && !report_enabled(stepper))
        return false;
    return !stepper->visit || !wanted || visit_successor(stepper);
}

bool fire_transition(Stepper *stepper, const Zone *guarded, G_GNUC_UNUSED void *unused)
{
    bool wanted = is_wanted(stepper);
    if (!wanted && !stepper->blocking)
        return true;
    stepper->guarded = guarded;
    bool goes_on = complete_transition(stepper, wanted);
    machine_undo(&stepper->machine);
    if (goes_on || wanted)
        return goes_on;
    fault_clear(&stepper->machine.fault);
    return true;
}

static bool fire_all(Stepper *stepper, const Zone *zone)
{
    return stepper->plan->program->has_priorities
               ? fire_by_priority(stepper, zone)
               : enumerate_transitions(stepper, zone, fire_transition, NULL);
}

bool stepper_expand(Stepper *stepper, const Zone *zone, SuccessorVisitor *visit, void *data)
{
    stepper->visit = visit;
    stepper->on_enabled = NULL;
    stepper->data = data;
    if (!fire_all(stepper, zone))
        return false;
    stepper->move_count = 0;
    const Monitor *monitor = stepper->plan->monitor;
    return !monitor || !monitor->idles || fire_transition(stepper, zone, NULL);
}

bool stepper_enabled(Stepper *stepper, const Zone *zone, bool (*take)(void *data, Zone *enabled),
                     void *data)
{
    stepper->visit = NULL;
    stepper->on_enabled = take;
    stepper->data = data;
    return fire_all(stepper, zone);
}

static bool set_initial_zone(Stepper *stepper)
{
    const Program *program = stepper->plan->program;
    const ClockMap *map = &stepper->there.map;
    zone_reshape(stepper->arrival, map);
    zone_set_origin(stepper->arrival);
    for (uint32_t slot = 1; slot < map->dim; slot++)
        if (map->clocks[slot] < program->clock_count)
            zone_shift(stepper->arrival, map->clocks[slot],
                       program_clock_start(program, map->clocks[slot]));
    return frame_settle(&stepper->there, stepper->arrival, false);
}

bool stepper_start(Stepper *stepper, SuccessorVisitor *visit, void *data)
{
    stepper->visit = visit;
    stepper->data = data;
    stepper->guarded = NULL;
    stepper->move_count = 0;
    RunResult invariants = frame_compute(&stepper->there, stepper->plan, &stepper->machine);
    if (invariants == RUN_FAULTED)
        return false;
    if (invariants == RUN_PASSED && set_initial_zone(stepper))
        return show_arrival(stepper);
    fault_set(&stepper->machine.fault, FAULT_ERROR, (Span){0},
              "the initial state breaks an invariant");
    return false;
}
