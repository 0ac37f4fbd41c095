/* Finds the transitions whose guards hold: single edges, handshakes and broadcasts. */
#include "engine/step/expander.h"

typedef struct {
    Expander *expander;
    Taker *take;
    void *data;
    const Channel *channel;
} Enumeration;

/* A replay follows one transition, so a fault in another only rules that one out. */
static void note_fault(Expander *expander, const Action *action, const Zone *zone)
{
    if (zone && !expander->only && !shun_error(expander, zone))
        blame_action(expander, action, zone);
    else
        fault_clear(&expander->machine.fault);
}

/* The part of the zone where the guard holds, as zone_restrict gives it; its tests have passed. An
 * error in the guard counts only if the guard's clock constraints can be met. */
static inline const Zone *admit(Expander *expander, const Action *action, const Zone *zone,
                                Zone *scratch)
{
    const Condition *guard = &action->guard;
    Machine *machine = &expander->machine;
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
    note_fault(expander, action, zone);
    return NULL;
}

static inline const Zone *admit_receiver(Expander *expander, const Action *action, const Zone *zone,
                                         Zone *scratch)
{
    if (!machine_passes_tests(&expander->machine, &action->guard))
        return NULL;
    zone = admit(expander, action, zone, scratch);
    if (!zone || !action->channel_code)
        return zone;
    int32_t channel = action_channel(action, &expander->machine);
    if (channel < 0)
        note_fault(expander, action, zone);
    return channel == expander->channel ? zone : NULL;
}

static inline bool is_committed(const Expander *expander, uint32_t process)
{
    return expander->plan->spots[process][expander->machine.memory[process]].traits &
           SPOT_COMMITTED;
}

static bool shake_hands(const Enumeration *enumeration, const Zone *zone, Zone *scratch)
{
    Expander *expander = enumeration->expander;
    uint32_t sender = expander->moves[0]->process;
    bool needs_committed = expander->here.committed && !is_committed(expander, sender);
    for (uint32_t i = 0; i < enumeration->channel->listener_count; i++) {
        const Listener *listener = &enumeration->channel->listeners[i];
        if (listener->process == sender ||
            (needs_committed && !is_committed(expander, listener->process)))
            continue;
        const Action *const *end, *const *receiver = listener_actions(
                                      listener,
                                      (uint32_t)expander->machine.memory[listener->process], &end);
        for (; receiver < end; receiver++) {
            const Zone *guarded = admit_receiver(expander, *receiver, zone, scratch);
            expander->moves[1] = *receiver;
            expander->move_count = 2;
            if (guarded ? !enumeration->take(expander, guarded, enumeration->data)
                        : expander->machine.fault.kind != FAULT_NONE)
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
    Expander *expander = enumeration->expander;
    Zone *scratch = zone_new(zone->space, zone->map);
    g_auto(Federation) joining = {0};
    bool goes_on = true, always_joins = false;
    for (; goes_on && receiver < end; receiver++) {
        const Zone *guarded = admit_receiver(expander, *receiver, zone, scratch);
        always_joins |= guarded == zone;
        if (guarded && !always_joins)
            federation_add(&joining, zone_clone(guarded));
        expander->moves[move_count] = *receiver;
        goes_on = guarded ? broadcast(enumeration, guarded, next, move_count + 1)
                          : !expander->machine.fault.kind;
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
    Expander *expander = enumeration->expander;
    while (next < enumeration->channel->listener_count) {
        const Listener *listener = &enumeration->channel->listeners[next++];
        const Action *const *end, *const *first = listener_actions(
                                      listener,
                                      (uint32_t)expander->machine.memory[listener->process], &end);
        if (first < end && listener->process != expander->moves[0]->process)
            return join_or_stay(enumeration, zone, next, move_count, first, end);
    }
    bool allowed = !expander->here.committed;
    for (uint32_t i = 0; !allowed && i < move_count; i++)
        allowed = is_committed(expander, expander->moves[i]->process);
    expander->move_count = move_count;
    return !allowed || enumeration->take(expander, zone, enumeration->data);
}

static inline bool start(Enumeration *enumeration, const Action *action, const Zone *zone,
                         Zone *const scratch[2])
{
    Expander *expander = enumeration->expander;
    zone = admit(expander, action, zone, scratch[0]);
    if (!zone)
        return !expander->machine.fault.kind;
    expander->moves[0] = action;
    expander->move_count = 1;
    expander->channel = -1;
    if (action->sync == SYNC_NONE)
        return enumeration->take(expander, zone, enumeration->data);
    expander->channel = action_channel(action, &expander->machine);
    if (expander->channel < 0) {
        note_fault(expander, action, zone);
        return !expander->machine.fault.kind;
    }
    enumeration->channel = &expander->plan->program->channels[expander->channel];
    return action->broadcast ? broadcast(enumeration, zone, 0, 1)
                             : shake_hands(enumeration, zone, scratch[1]);
}

/* The channels, and any between them, that a committed process may receive on. */
static Range heard_while_committed(const Expander *expander)
{
    Range heard = {INT32_MAX, INT32_MIN, 1};
    for (uint32_t p = 0; p < expander->plan->process_count; p++) {
        const Place *place = &expander->plan->program->places[p][expander->machine.memory[p]];
        if (place->urgency == URGENCY_COMMITTED && !range_is_empty(place->heard))
            heard =
                (Range){MIN(heard.low, place->heard.low), MAX(heard.high, place->heard.high), 1};
    }
    return heard;
}

bool enumerate_transitions(Expander *expander, const Zone *zone, Taker *take, void *data)
{
    const Program *program = expander->plan->program;
    Enumeration enumeration = {expander, take, data, NULL};
    Zone *scratch[2] = {zone_new(zone->space, zone->map), zone_new(zone->space, zone->map)};
    bool committed = expander->here.committed, goes_on = true;
    Range heard = committed ? heard_while_committed(expander) : (Range){0};
    for (uint32_t p = 0; goes_on && p < expander->plan->process_count; p++) {
        const Place *place = &program->places[p][expander->machine.memory[p]];
        bool needs_committed = committed && place->urgency != URGENCY_COMMITTED;
        if (needs_committed && range_is_empty(heard))
            continue;
        for (uint32_t i = 0; goes_on && i < place->start_count; i++) {
            const Action *action = place->starts[i];
            if (needs_committed &&
                (action->sync == SYNC_NONE || action->channels.low > heard.high ||
                 action->channels.high < heard.low))
                continue;
            if (machine_passes_tests(&expander->machine, &action->guard))
                goes_on = start(&enumeration, action, zone, scratch);
        }
    }
    zone_free(scratch[0]);
    zone_free(scratch[1]);
    return goes_on;
}
