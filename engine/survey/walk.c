/* Follows single runs with zones, storing nothing but the path. */
#include <string.h>

#include "engine/survey/surveyor.h"

enum { SHORTEST_WALK = 64, WALK_DOUBLINGS = 9, NEGLECT = 32 };

typedef struct {
    Surveyor *surveyor;
    Scorer *score;
    void *data;
    Expander *expander;
    Path *path;
    Transition seen; /* the one being visited */
    int64_t useful;  /* the length of the path when it last answered something, or -1 */

    /* The best successor so far. */
    double best;
    GPtrArray *actions;
    Word *state;
    void *zone;
} Walk;

static Path *make_walked_path(void *data)
{
    const Walk *walk = data;
    Path *path = path_new(ENDING_GOAL);
    for (uint32_t i = 0; i < path_length(walk->path); i++)
        path_add(path, path_at(walk->path, i));
    path_add(path, walk->seen);
    return path;
}

/* False if the walk has left the real runs. */
static bool credit_transition(Walk *walk, Transition transition)
{
    walk->seen = transition;
    for (uint32_t i = 0; i < transition.count; i++) {
        const Action *action = transition.actions[i];
        bool wanted = tally_wants_action(walk->surveyor->tally, action);
        bool inflated = walk->expander->approximated;
        if (inflated && !wanted)
            continue;
        if (credit_action(walk->surveyor, action, inflated, make_walked_path, walk))
            walk->useful = path_length(walk->path);
        else if (wanted)
            return false;
    }
    return true;
}

static bool consider(void *data, const Successor *successor)
{
    Walk *walk = data;
    const Plan *plan = walk->expander->plan;
    Transition transition = successor->transition;
    if (walk->expander->space.overflowed || !credit_transition(walk, transition))
        return false;
    double score =
        transition.count ? walk->score(walk->data, path_length(walk->path), transition) : 1;
    if (score <= walk->best)
        return true;
    walk->best = score;
    g_ptr_array_set_size(walk->actions, 0);
    for (uint32_t i = 0; i < transition.count; i++)
        g_ptr_array_add(walk->actions, (void *)transition.actions[i]);
    memcpy(walk->state, successor->state, plan->state_words * sizeof(Word));
    if (!plan->diagonals->len)
        zone_extrapolate(successor->zone, &successor->frame->limits);
    zone_pack(successor->zone, walk->zone);
    return true;
}

/* Goes to the best successor, and looks at those that it has in turn. */
static bool take_step(Walk *walk)
{
    Expander *expander = walk->expander;
    if (walk->actions->len)
        path_add(walk->path,
                 (Transition){(const Action **)walk->actions->pdata, walk->actions->len});
    expander_load(expander, walk->state);
    Zone *zone = expander_zone(expander, walk->zone);
    walk->best = 0;
    bool fine = expander_successors(expander, zone, consider, walk);
    zone_free(zone);
    /* Beside what has no symbolic meaning there may be ways on that have one. */
    if (!fine && expander->machine.fault.kind == FAULT_UNSUPPORTED) {
        fault_clear(&expander->machine.fault);
        fine = true;
    }
    return fine && walk->best > 0;
}

static bool may_go_on(const Surveyor *surveyor, Pacer *pacer)
{
    return pacer_is_due(pacer) ? !surveyor_is_done(surveyor)
                               : surveyor->tally->open && !surveyor->error;
}

void walk(Surveyor *surveyor, uint32_t most_steps, Scorer *score, void *data)
{
    const Plan *plan = surveyor->plan;
    g_autoptr(Expander) expander =
        expander_new(plan, zone_kernels(MAX(surveyor->run.width, 32), plan->largest_limit));
    g_autoptr(Path) path = path_new(ENDING_ERROR);
    g_autoptr(GPtrArray) actions = g_ptr_array_new();
    g_autofree Word *state = g_new(Word, plan->state_words);
    g_autofree void *zone = g_malloc0(expander->space.zone_bytes);
    Walk own = {surveyor,           score, data, expander, path, .useful = -1,
                .actions = actions, state, zone};
    Pacer pacer = {0};
    bool going = expander_start(expander, consider, &own) && own.best > 0;
    for (uint32_t step = 0; going && step <= most_steps && may_go_on(surveyor, &pacer); step++)
        going = take_step(&own);
    if (expander->machine.fault.kind == FAULT_ERROR && !expander->space.overflowed)
        credit_fault(surveyor, path);
    if (own.useful >= 0)
        hand_out_witness(surveyor, path, (uint32_t)own.useful);
}

/* Each walk neglects its own random share of the edges or processes, so that over many walks
 * counters are driven far in one direction and processes get to run alone. */
typedef struct {
    const Surveyor *surveyor;
    uint32_t salt, neglected; /* of 4 */
    bool by_process;
} Taste;

static bool is_neglected(const Taste *taste, const Action *action)
{
    const Process *process = &taste->surveyor->program->network->processes[action->process];
    uint32_t key = taste->by_process
                       ? action->process
                       : (uint32_t)(action->edge - process->edges) * 977U + process->component;
    uint32_t mixed = (key ^ taste->salt) * 2654435761U;
    mixed = (mixed ^ mixed >> 15) * 2246822519U;
    return mixed >> 30 < taste->neglected;
}

static double score_at_random(void *data, G_GNUC_UNUSED uint32_t step, Transition transition)
{
    const Taste *taste = data;
    /* The largest of such scores falls to each about in proportion to its weight. */
    double draw = g_rand_int(taste->surveyor->random) + 1.0;
    return (is_neglected(taste, transition.actions[0]) ? 1.0 : NEGLECT) / draw;
}

void walk_at_random(Surveyor *surveyor, uint32_t turn)
{
    /* Each length gets about the same number of steps in all. */
    uint32_t doublings = MIN((uint32_t)g_bit_nth_lsf(turn + 1, -1), WALK_DOUBLINGS);
    GRand *random = surveyor->random;
    Taste taste = {surveyor, g_rand_int(random), (uint32_t)g_rand_int_range(random, 0, 4),
                   g_rand_boolean(random)};
    walk(surveyor, SHORTEST_WALK << doublings, score_at_random, &taste);
}
