#include "engine/step/predicate.h"

Glance formula_glance(const Formula *formula, Machine *machine)
{
    if (!formula->timed) {
        RunResult result = machine_check(machine, &formula->condition);
        if (G_LIKELY(result != RUN_FAULTED))
            return result == RUN_PASSED ? GLANCE_TRUE : GLANCE_FALSE;
        fault_clear(&machine->fault);
    }
    if (formula->kind != FORMULA_ALL && formula->kind != FORMULA_ANY)
        return GLANCE_DEPENDS;
    Glance decisive = formula->kind == FORMULA_ANY ? GLANCE_TRUE : GLANCE_FALSE;
    Glance result = formula->kind == FORMULA_ANY ? GLANCE_FALSE : GLANCE_TRUE;
    for (uint32_t i = 0; i < formula->part_count; i++) {
        Glance part = formula_glance(formula->parts[i], machine);
        if (part == decisive)
            return decisive;
        if (part == GLANCE_DEPENDS)
            result = GLANCE_DEPENDS;
    }
    return result;
}

typedef struct {
    const Frame *frame;
    Federation *stuck;
} Escapes;

static bool remove_escape(void *data, Zone *enabled)
{
    Escapes *escapes = data;
    frame_go_back(escapes->frame, enabled);
    federation_subtract(escapes->stuck, enabled);
    zone_free(enabled);
    return escapes->stuck->first;
}

/* Takes the zone, and adds its deadlocked part to `all`. */
static bool add_deadlocked(Expander *expander, Zone *zone, Federation *all)
{
    const Frame *here = &expander->here;
    g_auto(Federation) stuck = federation_of(zone);
    if (here->has_stopped && expander->plan->diagonals->len)
        fault_set(&expander->machine.fault, FAULT_UNSUPPORTED, (Span){0},
                  "deadlock with both stopwatches and differences of clocks");
    /* Going back is exact only on zones that do not relate stopped clocks to running ones. */
    if (here->has_stopped)
        zone_set_anything(zone);
    if (!expander->machine.fault.kind && frame_settle(here, zone, true))
        expander_enabled(expander, zone, remove_escape, &(Escapes){here, &stuck});
    zone_free(zone);
    federation_absorb(all, &stuck);
    return !expander->machine.fault.kind;
}

bool keep_deadlocked(Expander *expander, Federation *zones)
{
    const Frame *here = &expander->here;
    const Transition *only = g_steal_pointer(&expander->only);
    Federation stuck = {0};
    federation_restrict(zones, here->ceilings, here->ceiling_count);
    while (zones->first && add_deadlocked(expander, federation_take(zones), &stuck))
        continue;
    federation_clear(zones);
    *zones = stuck;
    expander->only = only;
    return !expander->machine.fault.kind;
}

static Federation copy_of(const Federation *zones)
{
    Federation copy = {0};
    for (const Zone *zone = zones->first; zone; zone = zone->next)
        federation_add(&copy, zone_clone(zone));
    return copy;
}

static bool cut_by_condition(const Condition *condition, Machine *machine, Federation *zones)
{
    machine->constraints->len = 0;
    RunResult result = machine_check(machine, condition);
    if (result == RUN_REJECTED)
        federation_clear(zones);
    if (result == RUN_PASSED && condition->constraint_count)
        federation_restrict(zones, condition->constraints, condition->constraint_count);
    if (result == RUN_PASSED && machine->constraints->len)
        federation_restrict(zones, (const Constraint *)machine->constraints->data,
                            machine->constraints->len);
    return result != RUN_FAULTED;
}

/* A part sees only what those before it left, so it is as lazy as || is on numbers. */
static bool cut_by_any(const Formula *formula, Expander *expander, Federation *zones)
{
    g_auto(Federation) open = *zones;
    *zones = (Federation){0};
    for (uint32_t i = 0; open.first && i < formula->part_count; i++) {
        g_auto(Federation) part = copy_of(&open);
        if (!formula_cut(formula->parts[i], expander, &part))
            return false;
        if (i + 1 < formula->part_count)
            federation_subtract_all(&open, &part);
        federation_absorb(zones, &part);
    }
    return true;
}

bool formula_cut(const Formula *formula, Expander *expander, Federation *zones)
{
    if (!zones->first)
        return true;
    switch (formula->kind) {
    case FORMULA_CONDITION:
        return cut_by_condition(&formula->condition, &expander->machine, zones);
    case FORMULA_ALL:
        for (uint32_t i = 0; i < formula->part_count; i++)
            if (!formula_cut(formula->parts[i], expander, zones))
                return false;
        return true;
    case FORMULA_ANY:
        return cut_by_any(formula, expander, zones);
    case FORMULA_DEADLOCK:
        return keep_deadlocked(expander, zones);
    default: {
        g_auto(Federation) stuck = copy_of(zones);
        bool fine = keep_deadlocked(expander, &stuck);
        federation_subtract_all(zones, &stuck);
        return fine;
    }
    }
}

/* Each line of time meets the convex zone in one stretch, so whatever breaks the predicate on that
 * line comes after it, and cuts off exactly its own future. */
bool stay_within(Predicate predicate, Expander *expander, const Zone *zone, Stay *stay)
{
    *stay = (Stay){federation_of(zone), {0}};
    frame_settle(&expander->here, stay->reached.first, true);
    g_auto(Federation) broken = {0};
    if (predicate.fails->timed && expander->here.can_delay)
        broken = copy_of(&stay->reached);
    if (!formula_cut(predicate.fails, expander, &broken))
        return false;
    if (broken.first && expander->here.has_stopped) {
        fault_set(&expander->machine.fault, FAULT_GAVE_UP, (Span){0},
                  "stopwatches are over-approximated, which cannot decide this liveness query");
        return false;
    }
    for (const Zone *part = broken.first; part; part = part->next) {
        Zone *after = zone_clone(part);
        zone_future(after);
        federation_subtract(&stay->reached, after);
        zone_free(after);
    }
    stay->lasting = copy_of(&stay->reached);
    for (Zone *part = broken.first; part; part = part->next) {
        zone_past(part);
        federation_subtract(&stay->lasting, part);
    }
    return true;
}
