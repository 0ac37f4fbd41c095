/* Tries each suspect edge in one state, stage by stage. */
#include "engine/explain/inquiry.h"

enum { MOST_CULPRITS = 8 };

typedef struct {
    const Inquiry *inquiry;
    Expander *at;
    Suspect *suspect;
    const Action *action;
    bool offered; /* commitment allows some transition with the action */
    Zone *viable; /* where such a transition meets all its invariants, or NULL */
} Trial;

bool gather_constraints(Machine *machine, const Condition *condition)
{
    machine->constraints->len = machine->rates->len = 0;
    bool passed = machine_check(machine, condition) != RUN_REJECTED;
    fault_clear(&machine->fault);
    g_array_append_vals(machine->constraints, condition->constraints, condition->constraint_count);
    return passed;
}

/* A clock that the zone leaves out may have any value. */
static bool constrain(Zone *zone, Constraint constraint)
{
    const uint32_t *slots = zone->map->slots;
    if (constraint.left == constraint.right)
        return constraint.bound >= AT_MOST_ZERO;
    return (constraint.left && !slots[constraint.left]) ||
           (constraint.right && !slots[constraint.right]) || zone_constrain(zone, constraint);
}

/* The part of the zone where the guard of the action, which may be NULL, holds; or NULL. */
static Zone *guarded_part(Machine *machine, const Action *action, const Zone *zone)
{
    if (!action || !gather_constraints(machine, &action->guard)) {
        machine->constraints->len = 0;
        return NULL;
    }
    Zone *part = zone_clone(zone);
    for (uint32_t i = 0; part && i < machine->constraints->len; i++)
        if (!constrain(part, g_array_index(machine->constraints, Constraint, i)))
            g_clear_pointer(&part, zone_free);
    return part;
}

/* Past its limits, a zone of a search may stand for others that the search has dropped. */
static void note_clock_bounds(const Trial *trial, Facts *facts, const Zone *zone, Clock clock)
{
    uint32_t slot = zone->map->slots[clock];
    const Limits *limits = &trial->at->here.limits;
    Bound ceiling = slot ? zone_bound(zone, clock, 0) : BOUND_NONE;
    Bound floor = slot ? zone_bound(zone, 0, clock) : AT_MOST_ZERO;
    if (slot && !trial->inquiry->exact) {
        if (ceiling > bound_at_most(limits->lower[slot]))
            ceiling = BOUND_NONE;
        floor = MAX(floor, MIN(bound_below(-(int64_t)limits->upper[slot]), AT_MOST_ZERO));
    }
    if (!facts->clock)
        facts->ceiling = facts->floor = facts->wanted_ceiling = facts->wanted_floor = INT64_MIN;
    facts->intricate |= facts->clock && facts->clock != clock;
    facts->clock = clock;
    facts->ceiling = MAX(facts->ceiling, ceiling);
    facts->floor = MAX(facts->floor, floor);
}

static void note_failure(const Trial *trial, const Clause *clause, Facts *facts, const Zone *zone)
{
    const Machine *machine = &trial->at->machine;
    for (uint32_t i = 0; i < clause->cell_count; i++)
        if (g_hash_table_size(facts->values[i]) <= MOST_VALUES_KEPT)
            g_hash_table_add(facts->values[i], GINT_TO_POINTER(machine->memory[clause->cells[i]]));
    facts->intricate |= !machine->constraints->len;
    for (uint32_t i = 0; i < machine->constraints->len; i++) {
        Constraint wanted = g_array_index(machine->constraints, Constraint, i);
        facts->intricate |= !wanted.left == !wanted.right;
        note_clock_bounds(trial, facts, zone, wanted.left ? wanted.left : wanted.right);
        Bound *loosest = wanted.left ? &facts->wanted_ceiling : &facts->wanted_floor;
        *loosest = MAX(*loosest, wanted.bound);
    }
}

static Zone *try_clause(const Trial *trial, const Clause *clause, Facts *facts, uint32_t choice,
                        const Zone *zone)
{
    Zone *part = guarded_part(&trial->at->machine, clause->tests[choice], zone);
    facts->held |= part != NULL;
    if (!facts->held)
        note_failure(trial, clause, facts, zone);
    return part;
}

static void try_clauses(const Trial *trial, uint32_t choice, const Zone *zone)
{
    Zone *rest = zone_clone(zone);
    for (uint32_t i = 0; i < trial->suspect->clause_count; i++) {
        Clause *clause = &trial->suspect->clauses[i];
        if (!clause->alone.held)
            zone_free(try_clause(trial, clause, &clause->alone, choice, zone));
        Zone *before = rest;
        rest = before ? try_clause(trial, clause, &clause->in_turn, choice, before) : NULL;
        zone_free(before);
    }
    zone_free(rest);
}

/* Returns whether the suspect has never got further. */
static bool reach_stage(Suspect *suspect, Stage stage)
{
    if (stage > suspect->stage) {
        suspect->stage = stage;
        g_array_set_size(suspect->culprits, 0);
    }
    return stage == suspect->stage;
}

static void blame(const Trial *trial, Stage stage, uint32_t process)
{
    GArray *culprits = trial->suspect->culprits;
    Culprit culprit = {process, (uint32_t)trial->at->machine.memory[process]};
    if (!reach_stage(trial->suspect, stage) || culprits->len == MOST_CULPRITS)
        return;
    for (uint32_t i = 0; i < culprits->len; i++) {
        Culprit known = g_array_index(culprits, Culprit, i);
        if (known.process == culprit.process && known.location == culprit.location)
            return;
    }
    g_array_append_val(culprits, culprit);
}

static int32_t channel_or_none(const Action *action, Machine *machine)
{
    int32_t channel = action_channel(action, machine);
    fault_clear(&machine->fault);
    return channel;
}

static void note_near_miss(Suspect *suspect, const Action *partner, Nearness nearness)
{
    if (nearness > suspect->nearness) {
        suspect->nearness = nearness;
        suspect->nearest = partner;
    }
}

static bool has_partner(const Trial *trial, const Zone *guarded)
{
    Machine *machine = &trial->at->machine;
    if (!edge_needs_partner(trial->action->edge))
        return true;
    int32_t channel = channel_or_none(trial->action, machine);
    for (uint32_t i = 0; channel >= 0 && i < trial->suspect->partners->len; i++) {
        const Action *partner = trial->suspect->partners->pdata[i];
        if ((uint32_t)machine->memory[partner->process] != partner->source)
            continue;
        int32_t offered = channel_or_none(partner, machine);
        Zone *both = guarded_part(machine, partner, guarded);
        bool willing = both;
        zone_free(both);
        if (willing && offered == channel)
            return true;
        bool other_index = willing || (offered >= 0 && offered != channel);
        note_near_miss(trial->suspect, partner, other_index ? NEAR_BUT_INDEX : NEAR_BUT_GUARD);
    }
    return false;
}

/* Cuts the zone, which is from before the updates that the machine has run. */
static bool meets_invariant(Machine *machine, uint32_t process, Zone *zone)
{
    const Place *place = &machine->program->places[process][machine->memory[process]];
    bool holds = gather_constraints(machine, &place->invariant);
    for (uint32_t i = 0; holds && i < machine->constraints->len; i++) {
        Constraint after = g_array_index(machine->constraints, Constraint, i);
        ClockFate left = machine->fates[after.left], right = machine->fates[after.right];
        holds = constrain(zone, (Constraint){left.from, right.from,
                                             after.bound + 2 * (right.offset - left.offset)});
    }
    return holds;
}

static bool meets_invariants(const Trial *trial, Zone *zone)
{
    uint32_t count = trial->at->plan->process_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t process = (trial->action->process + i) % count;
        if (!meets_invariant(&trial->at->machine, process, zone)) {
            blame(trial, STAGE_INVARIANT, process);
            return false;
        }
    }
    return true;
}

/* With no look at guards or invariants. False after an error, which is cleared. */
static bool run_moves(Machine *machine, Transition transition)
{
    const Program *program = machine->program;
    bool fine = machine_run(machine, program->before_update) != RUN_FAULTED;
    for (uint32_t i = 0; fine && i < transition.count; i++) {
        const Action *action = transition.actions[i];
        fine = machine_run(machine, action->update) != RUN_FAULTED;
        machine_write(machine, (Address)action->process, (int32_t)action->target);
    }
    fine = fine && machine_run(machine, program->after_update) != RUN_FAULTED;
    fault_clear(&machine->fault);
    return fine;
}

static bool takes_part(const Trial *trial)
{
    for (uint32_t i = 0; i < trial->at->move_count; i++)
        if (trial->at->moves[i] == trial->action)
            return true;
    return false;
}

static bool try_transition(Expander *at, const Zone *guarded, void *data)
{
    Trial *trial = data;
    if (!takes_part(trial))
        return true;
    trial->offered = true;
    Zone *zone = zone_clone(guarded);
    if (!run_moves(&at->machine, expander_transition(at)))
        reach_stage(trial->suspect, STAGE_NOTHING);
    else if (meets_invariants(trial, zone))
        trial->viable = g_steal_pointer(&zone);
    zone_free(zone);
    machine_undo(&at->machine);
    return !trial->viable;
}

static bool note_winner(void *data, Zone *enabled)
{
    Trial *trial = data;
    zone_free(enabled);
    trial->suspect->winner = trial->at->moves[0];
    return false;
}

static bool is_another(void *trial, Zone *enabled)
{
    zone_free(enabled);
    return !takes_part(trial);
}

static void try_transitions(Trial *trial, const Zone *guarded)
{
    Expander *at = trial->at;
    const Program *program = trial->inquiry->program;
    enumerate_transitions(at, guarded, try_transition, trial);
    if (at->machine.fault.kind || (!trial->offered && !at->here.committed))
        reach_stage(trial->suspect, STAGE_NOTHING);
    fault_clear(&at->machine.fault);
    for (uint32_t p = 0; !trial->offered && p < at->plan->process_count; p++)
        if (program->places[p][at->machine.memory[p]].urgency == URGENCY_COMMITTED)
            blame(trial, STAGE_COMMITTED, p);
    if (!trial->viable)
        return;
    bool outranked = program->has_priorities && expander_enabled(at, guarded, is_another, trial);
    reach_stage(trial->suspect, outranked ? STAGE_PRIORITY : STAGE_NOTHING);
    if (outranked && !trial->suspect->winner)
        expander_enabled(at, trial->viable, note_winner, trial);
    fault_clear(&at->machine.fault);
    zone_free(trial->viable);
}

static void try_choice(Trial trial, uint32_t choice, const Zone *zone)
{
    if (reach_stage(trial.suspect, STAGE_GUARD))
        try_clauses(&trial, choice, zone);
    Zone *guarded = guarded_part(&trial.at->machine, trial.action, zone);
    if (!guarded)
        return;
    reach_stage(trial.suspect, STAGE_PARTNER);
    if (has_partner(&trial, guarded))
        try_transitions(&trial, guarded);
    zone_free(guarded);
}

void inquiry_observe(Inquiry *inquiry, Expander *at, const Zone *zone)
{
    for (uint32_t s = 0; s < inquiry->suspect_count; s++) {
        Suspect *suspect = &inquiry->suspects[s];
        if ((uint32_t)at->machine.memory[suspect->number.process] != suspect->edge->source)
            continue;
        for (uint32_t c = 0; suspect->stage < STAGE_NOTHING && c < suspect->choice_count; c++)
            try_choice((Trial){inquiry, at, suspect, suspect->actions[c]}, c, zone);
    }
}
