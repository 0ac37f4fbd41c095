#include "engine/reduce/arranger.h"

#include <string.h>

/* What a member is sorted by. It depends on nothing that a swap changes. */
typedef struct {
    uint64_t discrete;
    int64_t ahead, behind; /* how far its clocks may be from the others */
    uint32_t member;
} Profile;

struct Arranger {
    const Symmetry *symmetry;
    const Plan *plan;
    Expander *loader;
    Profile *profiles;
    uint32_t *to;   /* of the last arrangement */
    uint32_t *real; /* by place, who stands there in the run that is being unwound */
    Clock *old_clocks;
    uint32_t *sources;
    Word *state;
    const Action **actions;
    Successor arranged;
};

Arranger *arranger_new(const Symmetry *symmetry, const Plan *plan, const ZoneKernels *kernels)
{
    if (!symmetry || plan->diagonals->len)
        return NULL;
    uint32_t count = symmetry->group.member_count;
    Arranger *arranger = g_new(Arranger, 1);
    *arranger = (Arranger){symmetry,
                           plan,
                           expander_new(plan, kernels),
                           g_new(Profile, count),
                           g_new(uint32_t, count),
                           g_new(uint32_t, count),
                           g_new(Clock, plan->clock_count),
                           g_new0(uint32_t, plan->largest_dim + ZONE_MOST_LANES),
                           g_new(Word, plan->state_words),
                           g_new(const Action *, plan->process_count)};
    for (uint32_t m = 0; m < count; m++)
        arranger->real[m] = arranger->to[m] = m;
    for (Clock clock = 0; clock < plan->clock_count; clock++)
        arranger->old_clocks[clock] = clock;
    return arranger;
}

void arranger_free(Arranger *arranger)
{
    if (!arranger)
        return;
    expander_free(arranger->loader);
    void *arrays[] = {arranger->profiles, arranger->to,    arranger->real,   arranger->old_clocks,
                      arranger->sources,  arranger->state, arranger->actions};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_free(arrays[i]);
    g_free(arranger);
}

static uint64_t scramble(uint32_t kind, uint32_t role, uint32_t value)
{
    uint64_t bits =
        (((uint64_t)kind << 32 | value) + role * 0x632be59bd9b4e019U) * 0x9e3779b97f4a7c15U;
    return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9U;
}

static void profile_variables(Arranger *arranger, const Word *state)
{
    enum { NAMED = MOST_OWNERS, ANOTHER = INT32_MIN, ITSELF };
    const GArray *sites = arranger->symmetry->variables;
    for (const Site *site = (const Site *)sites->data;
         site < (const Site *)sites->data + sites->len; site++) {
        int32_t value = packing_read(&arranger->plan->packings[site->cell], state);
        int named = naming_member(site->naming, value);
        if (named >= 0)
            arranger->profiles[named].discrete += scramble(site->kind, NAMED, 0);
        for (uint32_t i = 0; i < site->owner_count; i++) {
            int32_t seen = named < 0 ? value : named == (int)site->owners[i] ? ITSELF : ANOTHER;
            arranger->profiles[site->owners[i]].discrete += scramble(site->kind, i, (uint32_t)seen);
        }
    }
}

static void profile_clocks(Arranger *arranger, const Zone *zone)
{
    const Bound far = (Bound)1 << 40;
    const GArray *sites = arranger->symmetry->clocks;
    for (uint32_t i = 0; i < sites->len; i++) {
        const Site *site = &g_array_index(sites, Site, i);
        uint32_t slot = zone->map->slots[arranger->plan->program->initial[site->cell]];
        Profile *profile = &arranger->profiles[site->owners[0]];
        for (uint32_t other = 0; slot && other < zone->dim; other++) {
            profile->ahead += MIN(zone_get(zone, slot, other), far);
            profile->behind += MIN(zone_get(zone, other, slot), far);
        }
    }
}

static bool comes_before(const Profile *a, const Profile *b)
{
    if (a->discrete != b->discrete)
        return a->discrete < b->discrete;
    return a->ahead != b->ahead ? a->ahead < b->ahead : a->behind > b->behind;
}

/* Returns whether anyone moves. The parent was sorted, so few do. */
static bool sort_members(Arranger *arranger, const Successor *successor)
{
    uint32_t count = arranger->symmetry->group.member_count;
    Profile *profiles = arranger->profiles;
    for (uint32_t m = 0; m < count; m++)
        profiles[m] = (Profile){.member = m};
    profile_variables(arranger, successor->state);
    profile_clocks(arranger, successor->zone);
    bool moved = false;
    for (uint32_t m = 1; m < count; m++) {
        Profile profile = profiles[m];
        uint32_t place = m;
        for (; place && comes_before(&profile, &profiles[place - 1]); place--)
            profiles[place] = profiles[place - 1];
        profiles[place] = profile;
        moved |= place != m;
    }
    for (uint32_t place = 0; place < count; place++)
        arranger->to[profiles[place].member] = place;
    return moved;
}

/* The arranged state is reachable too, so its live values fit; dead ones may be cut short. */
static void move_variables(Arranger *arranger, const Word *state)
{
    const Plan *plan = arranger->plan;
    const GArray *sites = arranger->symmetry->variables;
    memcpy(arranger->state, state, plan->state_words * sizeof(Word));
    for (const Site *site = (const Site *)sites->data;
         site < (const Site *)sites->data + sites->len; site++)
        packing_write(&plan->packings[site_target(site, arranger->to)], arranger->state,
                      naming_rename(site->naming, packing_read(&plan->packings[site->cell], state),
                                    arranger->to));
    expander_load(arranger->loader, arranger->state);
    if (plan->always_live)
        expander_forget(arranger->loader, arranger->state);
}

static void move_clocks(Arranger *arranger, Zone *zone)
{
    const int32_t *numbers = arranger->plan->program->initial;
    const GArray *sites = arranger->symmetry->clocks;
    const ClockMap *map = &arranger->loader->here.map;
    for (uint32_t i = 0; i < sites->len; i++) {
        const Site *site = &g_array_index(sites, Site, i);
        arranger->old_clocks[numbers[site_target(site, arranger->to)]] = (Clock)numbers[site->cell];
    }
    for (uint32_t slot = 1; slot < map->dim; slot++)
        arranger->sources[slot] = zone->map->slots[arranger->old_clocks[map->clocks[slot]]];
    Zone *old = zone_clone(zone);
    zone_reshape(zone, map);
    zone_project(zone, old, arranger->sources);
    zone_free(old);
}

const Successor *arrange(Arranger *arranger, const Successor *successor)
{
    if (!arranger)
        return successor;
    /* What extrapolation is about to forget should not decide the order. */
    zone_extrapolate(successor->zone, &successor->frame->limits);
    if (!sort_members(arranger, successor))
        return successor;
    move_variables(arranger, successor->state);
    move_clocks(arranger, successor->zone);
    arranger->arranged = *successor;
    arranger->arranged.state = arranger->state;
    arranger->arranged.frame = &arranger->loader->here;
    return &arranger->arranged;
}

static int by_process(const void *a, const void *b)
{
    return (int)(*(const Action *const *)a)->process - (int)(*(const Action *const *)b)->process;
}

Transition arranger_unwind(Arranger *arranger, Transition transition)
{
    if (!arranger)
        return transition;
    for (uint32_t i = 0; i < transition.count; i++) {
        const Action *real =
            symmetry_move_action(arranger->symmetry, transition.actions[i], arranger->real);
        arranger->actions[i] = real ? real : transition.actions[i];
    }
    if (transition.count)
        qsort(arranger->actions + 1, transition.count - 1, sizeof(Action *), by_process);
    uint32_t count = arranger->symmetry->group.member_count;
    g_autofree uint32_t *before = g_memdup2(arranger->real, count * sizeof *before);
    for (uint32_t m = 0; m < count; m++)
        arranger->real[arranger->to[m]] = before[m];
    return (Transition){arranger->actions, transition.count};
}
