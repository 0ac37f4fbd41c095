#include "engine/step/frame.h"

void frame_init(Frame *frame, const Plan *plan)
{
    size_t slots = plan->largest_dim + ZONE_MOST_LANES;
    *frame = (Frame){
        .map = {1, g_new0(Clock, slots), g_new0(uint32_t, plan->clock_count)},
        .limits = {g_new0(int32_t, slots), g_new0(int32_t, slots)},
        .others = g_array_new(FALSE, FALSE, sizeof(Constraint)),
        .stopped = g_array_new(FALSE, FALSE, sizeof(Clock)),

        .ceiling_capacity = 1,
    };
    for (uint32_t p = 0; p < plan->process_count; p++) {
        uint32_t most = 0;
        for (uint32_t l = 0; l < plan->program->network->processes[p].location_count; l++)
            most = MAX(most, plan->spots[p][l].ceiling_count);
        frame->ceiling_capacity += most + 1;
    }
    frame->ceilings = g_new(Constraint, frame->ceiling_capacity);
}

void frame_clear(Frame *frame)
{
    g_free(frame->map.clocks);
    g_free(frame->map.slots);
    g_free(frame->limits.lower);
    g_free(frame->limits.upper);
    g_free(frame->ceilings);
    g_array_unref(frame->others);
    g_array_unref(frame->stopped);
}

static inline uint32_t add_limits(const Frame *frame, uint32_t dim, const ClockLimit *limits,
                                  uint32_t count)
{
    int32_t *lower = frame->limits.lower, *upper = frame->limits.upper;
    for (uint32_t i = 0; i < count; i++) {
        ClockLimit limit = limits[i];
        uint32_t slot = frame->map.slots[limit.clock];
        if (slot) {
            lower[slot] = MAX(lower[slot], limit.lower);
            upper[slot] = MAX(upper[slot], limit.upper);
        } else {
            frame->map.slots[limit.clock] = dim;
            frame->map.clocks[dim] = limit.clock;
            lower[dim] = limit.lower;
            upper[dim++] = limit.upper;
        }
    }
    return dim;
}

static void add_invariants(Frame *frame, const Constraint *constraints, uint32_t count)
{
    if (frame->ceiling_count + count > frame->ceiling_capacity) {
        frame->ceiling_capacity = 2 * (frame->ceiling_count + count);
        frame->ceilings = g_renew(Constraint, frame->ceilings, frame->ceiling_capacity);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (constraints[i].left && !constraints[i].right)
            frame->ceilings[frame->ceiling_count++] = constraints[i];
        else
            g_array_append_val(frame->others, constraints[i]);
    }
}

static RunResult add_rates(Frame *frame, Machine *machine)
{
    for (uint32_t i = 0; i < machine->rates->len; i++) {
        const Rate *rate = &g_array_index(machine->rates, Rate, i);
        bool held = frame->map.slots[rate->clock];
        if (rate->rate == 0) {
            g_array_append_val(frame->stopped, rate->clock);
            frame->has_stopped |= held;
        } else if (rate->rate != 1 && held) {
            const Origin *origin = &machine->program->origins[rate->at];
            fault_set(&machine->fault, FAULT_UNSUPPORTED, origin->span, "%s", origin->subject);
            return RUN_FAULTED;
        }
    }
    return RUN_PASSED;
}

static RunResult add_intricate_invariants(Frame *frame, const Plan *plan, Machine *machine)
{
    machine->constraints->len = machine->rates->len = 0;
    for (uint32_t p = 0; p < plan->process_count; p++) {
        if (!(plan->spots[p][machine->memory[p]].traits & SPOT_INTRICATE))
            continue;
        const Condition *invariant = &plan->program->places[p][machine->memory[p]].invariant;
        RunResult result = machine_check(machine, invariant);
        if (result != RUN_PASSED)
            return result;
        add_invariants(frame, invariant->constraints, invariant->constraint_count);
    }
    add_invariants(frame, (const Constraint *)machine->constraints->data,
                   machine->constraints->len);
    return add_rates(frame, machine);
}

RunResult frame_compute(Frame *frame, const Plan *plan, Machine *machine)
{
    for (uint32_t slot = 1; slot < frame->map.dim; slot++)
        frame->map.slots[frame->map.clocks[slot]] = 0;
    uint32_t dim = 1;
    const uint32_t *timed = plan->timed_processes, *timed_end = timed + plan->timed_count;
    Spot *const *spots = plan->spots;
    Constraint *ceiling = frame->ceilings;
    const int32_t *locations = machine->memory;
    uint32_t *slots = frame->map.slots;
    Clock *clocks = frame->map.clocks;
    int32_t *lower = frame->limits.lower, *upper = frame->limits.upper;
    unsigned traits = 0;
    /* Whether a process's clock matters is too random to branch on: write it, then count it. */
    for (; timed < timed_end; timed++) {
        const Spot *spot = &spots[*timed][locations[*timed]];
        ClockLimit own = spot->own_limit;
        slots[own.clock] = dim;
        clocks[dim] = own.clock;
        lower[dim] = own.lower;
        upper[dim] = own.upper;
        dim += own.clock != 0;
        *ceiling = spot->first_ceiling;
        ceiling += spot->first_ceiling.left != 0;
        traits |= spot->traits;
        if (spot->traits & SPOT_HAS_MORE) {
            dim = add_limits(frame, dim, spot->limits, spot->limit_count);
            for (uint32_t i = 0; i < spot->ceiling_count; i++)
                *ceiling++ = spot->ceilings[i];
        }
    }
    slots[0] = 0;
    frame->map.dim = add_limits(frame, dim, (const ClockLimit *)plan->global_limits->data,
                                plan->global_limits->len);
    frame->ceiling_count = (uint32_t)(ceiling - frame->ceilings);
    frame->others->len = frame->stopped->len = 0;
    frame->has_stopped = false;
    frame->can_delay = !(traits & SPOT_STOPS_TIME);
    frame->committed = traits & SPOT_COMMITTED;
    frame->sends_urgently = traits & SPOT_SENDS_URGENTLY;

    return traits & SPOT_INTRICATE ? add_intricate_invariants(frame, plan, machine) : RUN_PASSED;
}

/* The channel that the action is ready to use, whatever the clocks; else -1. */
static int32_t ready_channel(const Action *action, Machine *machine)
{
    machine->constraints->len = 0;
    return machine_check(machine, &action->guard) == RUN_PASSED ? action_channel(action, machine)
                                                                : -1;
}

static bool has_receiver(const Action *sender, int32_t number, Machine *machine)
{
    const Channel *channel = &machine->program->channels[number];
    for (uint32_t i = 0; i < channel->listener_count; i++) {
        const Listener *listener = &channel->listeners[i];
        const Action *const *end, *const *receiver = listener_actions(
                                      listener, (uint32_t)machine->memory[listener->process], &end);
        for (; listener->process != sender->process && receiver < end; receiver++)
            if (ready_channel(*receiver, machine) == number || machine->fault.kind)
                return true;
    }
    return false;
}

bool frame_note_urgent_channels(Frame *frame, const Plan *plan, Machine *machine)
{
    for (uint32_t p = 0; frame->can_delay && p < plan->process_count; p++) {
        if (!(plan->spots[p][machine->memory[p]].traits & SPOT_SENDS_URGENTLY))
            continue;
        const Place *place = &plan->program->places[p][machine->memory[p]];
        for (uint32_t i = 0; frame->can_delay && i < place->start_count; i++) {
            const Action *sender = place->starts[i];
            int32_t channel = sender->urgent ? ready_channel(sender, machine) : -1;
            if (channel >= 0 && (sender->broadcast || has_receiver(sender, channel, machine)))
                frame->can_delay = false;
            if (machine->fault.kind)
                return false;
        }
    }
    return true;
}

bool frame_settle(const Frame *frame, Zone *zone, bool elapse)
{
    elapse &= frame->can_delay;
    /* Ordinary delay keeps lower bounds and differences true. */
    if (!zone_restrict(zone, (const Constraint *)frame->others->data, frame->others->len, zone) ||
        !zone_settle(zone, frame->ceilings, frame->ceiling_count, elapse && !frame->has_stopped))
        return false;
    if (!elapse || !frame->has_stopped)
        return true;
    zone_elapse_stopped(zone, (const Clock *)frame->stopped->data, frame->stopped->len);
    return frame_settle(frame, zone, false);
}

void frame_go_back(const Frame *frame, Zone *zone)
{
    if (frame->can_delay && frame->has_stopped)
        zone_past_stopped(zone, (const Clock *)frame->stopped->data, frame->stopped->len);
    else if (frame->can_delay)
        zone_past(zone);
}
