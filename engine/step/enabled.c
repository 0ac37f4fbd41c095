/* Finds the transitions whose guards hold: single edges, handshakes and broadcasts. */
#include "engine/step/stepper.h"

typedef struct {
    Stepper *stepper;
    Taker *take;
    void *data;
    const Channel *channel;
} Enumeration;

/* A replay follows one transition, so a fault in another only rules that one out. */
static void note_fault(Stepper *stepper, const Action *action, const Zone *zone)
{
    if (zone && !stepper->only)
        blame_action(stepper, action, zone);
    else
        fault_clear(&stepper->machine.fault);
}

/* The part of the zone where the guard holds, as zone_restrict gives it; its tests have passed. An
 * error in the guard counts only if the guard's clock constraints can be met. */
static inline const Zone *admit(Stepper *stepper, const Action *action, const Zone *zone,
                                Zone *scratch)
{
    const Condition *guard = &action->guard;
    Machine *machine = &stepper->machine;
    if (!guard->code)
        return zone_restrict(zone, guard->constraints, guard->constraint_count, scratch);
    machine->constraints->len = 0;
    RunResult result = machine_run(machine, guard->code);
    if (result == RUN_REJECTED)
        return NULL;
    zone = zone_restrict(zone, guard->constraints, guard->constraint_count, scratch);
    if (zone)
        zone = zone_restrict(zone, (const Constraint *)machine->constraints->data,
                             machine->constraints->len, scratch);
    if (result == RUN_PASSED)
        return zone;
    note_fault(stepper, action, zone);
    return NULL;
}

static inline const Zone *admit_receiver(Stepper *stepper, const Action *action, const Zone *zone,
                                         Zone *scratch)
{
    if (!machine_passes_tests(&stepper->machine, &action->guard))
        return NULL;
    zone = admit(stepper, action, zone, scratch);
    if (!zone || !action->channel_code)
        return zone;
    int32_t channel = action_channel(action, &stepper->machine);
    if (channel < 0)
        note_fault(stepper, action, zone);
    return channel == stepper->channel ? zone : NULL;
}

static inline bool is_committed(const Stepper *stepper, uint32_t process)
{
    return stepper->plan->spots[process][stepper->machine.memory[process]].committed;
}

static bool shake_hands(const Enumeration *enumeration, const Zone *zone, Zone *scratch)
{
    Stepper *stepper = enumeration->stepper;
    uint32_t sender = stepper->moves[0]->process;
    bool needs_committed = stepper->here.committed && !is_committed(stepper, sender);
    for (uint32_t i = 0; i < enumeration->channel->listener_count; i++) {
        const Listener *listener = &enumeration->channel->listeners[i];
        if (listener->process == sender ||
            (needs_committed && !is_committed(stepper, listener->process)))
            continue;
        const Action *const *end, *const *receiver = listener_actions(
                                      listener,
                                      (uint32_t)stepper->machine.memory[listener->process], &end);
        for (; receiver < end; receiver++) {
            const Zone *guarded = admit_receiver(stepper, *receiver, zone, scratch);
            stepper->moves[1] = *receiver;
            stepper->move_count = 2;
            if (guarded ? !enumeration->take(stepper, guarded, enumeration->data)
                        : stepper->machine.fault.kind != FAULT_NONE)
                return false;
        }
    }
    return true;
}

static bool broadcast(const Enumeration *enumeration, const Zone *zone, uint32_t next,
                      uint32_t move_count);

/* The process joins by one of its edges, or stays where none of their guards holds. */
static bool join_or_stay(const Enumeration *enumeration, const Zone *zone, uint32_t next,
                         uint32_t move_count, const Action *const *receiver,
                         const Action *const *end)
{
    Stepper *stepper = enumeration->stepper;
    Zone *scratch = zone_new(zone->space, zone->map);
    g_auto(Federation) joining = {0};
    bool goes_on = true, always_joins = false;
    for (; goes_on && receiver < end; receiver++) {
        const Zone *guarded = admit_receiver(stepper, *receiver, zone, scratch);
        always_joins |= guarded == zone;
        if (guarded && !always_joins)
            federation_add(&joining, zone_clone(guarded));
        stepper->moves[move_count] = *receiver;
        goes_on = guarded ? broadcast(enumeration, guarded, next, move_count + 1)
                          : !stepper->machine.fault.kind;
    }
    zone_free(scratch);
    if (!goes_on || always_joins)
        return goes_on;
    if (!joining.first)
        return broadcast(enumeration, zone, next, move_count);
    g_auto(Federation) staying = federation_of(zone);
    federation_subtract_all(&staying, &joining);
    for (const Zone *part = staying.first; goes_on && part; part = part->next)
        goes_on = broadcast(enumeration, part, next, move_count);
    return goes_on;
}

static bool broadcast(const Enumeration *enumeration, const Zone *zone, uint32_t next,
                      uint32_t move_count)
{
    Stepper *stepper = enumeration->stepper;
    while (next < enumeration->channel->listener_count) {
        const Listener *listener = &enumeration->channel->listeners[next++];
        const Action *const *end, *const *first = listener_actions(
                                      listener,
                                      (uint32_t)stepper->machine.memory[listener->process], &end);
        if (first < end && listener->process != stepper->moves[0]->process)
            return join_or_stay(enumeration, zone, next, move_count, first, end);
    }
    bool allowed = !stepper->here.committed;
    for (uint32_t i = 0; !allowed && i < move_count; i++)
        allowed = is_committed(stepper, stepper->moves[i]->process);
    stepper->move_count = move_count;
    return !allowed || enumeration->take(stepper, zone, enumeration->data);
}

static inline bool start(Enumeration *enumeration, const Action *action, const Zone *zone,
                         Zone *const scratch[2])
{
    Stepper *stepper = enumeration->stepper;
    zone = admit(stepper, action, zone, scratch[0]);
    if (!zone)
        return !stepper->machine.fault.kind;
    stepper->moves[0] = action;
    stepper->move_count = 1;
    stepper->channel = -1;
    if (action->sync == SYNC_NONE)
        return enumeration->take(stepper, zone, enumeration->data);
    stepper->channel = action_channel(action, &stepper->machine);
    if (stepper->channel < 0) {
        note_fault(stepper, action, zone);
        return !stepper->machine.fault.kind;
    }
    enumeration->channel = &stepper->plan->program->channels[stepper->channel];
    return action->broadcast ? broadcast(enumeration, zone, 0, 1)
                             : shake_hands(enumeration, zone, scratch[1]);
}

/* The channels, and any between them, that a committed process may receive on. */
static Range heard_while_committed(const Stepper *stepper)
{
    Range heard = {INT32_MAX, INT32_MIN, 1};
    for (uint32_t p = 0; p < stepper->plan->process_count; p++) {
        const Place *place = &stepper->plan->program->places[p][stepper->machine.memory[p]];
        if (place->urgency == URGENCY_COMMITTED && !range_is_empty(place->heard))
            heard =
                (Range){MIN(heard.low, place->heard.low), MAX(heard.high, place->heard.high), 1};
    }
    return heard;
}

bool enumerate_transitions(Stepper *stepper, const Zone *zone, Taker *take, void *data)
{
    const Program *program = stepper->plan->program;
    Enumeration enumeration = {stepper, take, data, NULL};
    Zone *scratch[2] = {zone_new(zone->space, zone->map), zone_new(zone->space, zone->map)};
    bool committed = stepper->here.committed, goes_on = true;
    Range heard = committed ? heard_while_committed(stepper) : (Range){0};
    for (uint32_t p = 0; goes_on && p < stepper->plan->process_count; p++) {
        const Place *place = &program->places[p][stepper->machine.memory[p]];
        bool needs_committed = committed && place->urgency != URGENCY_COMMITTED;
        if (needs_committed && range_is_empty(heard))
            continue;
        for (uint32_t i = 0; goes_on && i < place->start_count; i++) {
            const Action *action = place->starts[i];
            if (needs_committed &&
                (action->sync == SYNC_NONE || action->channels.low > heard.high ||
                 action->channels.high < heard.low))
                continue;
            if (machine_passes_tests(&stepper->machine, &action->guard))
                goes_on = start(&enumeration, action, zone, scratch);
        }
    }
    zone_free(scratch[0]);
    zone_free(scratch[1]);
    return goes_on;
}
