/* A transition happens only where none of higher priority has a successor. */
#include <string.h>

#include "engine/step/expander.h"

typedef struct {
    int level, rank; /* of the channel, and of the highest process that takes part */
    uint32_t first_move, move_count;
    int32_t channel;
    Zone *guarded;
} Candidate;

typedef struct {
    GArray *candidates, *moves;
} Candidates;

static bool collect(Expander *expander, const Zone *guarded, void *data)
{
    Candidates *all = data;
    const Program *program = expander->plan->program;
    Candidate candidate = {expander->channel < 0 ? 0 : program->channels[expander->channel].level,
                           INT_MIN,
                           all->moves->len,
                           expander->move_count,
                           expander->channel,
                           zone_clone(guarded)};
    for (uint32_t i = 0; i < expander->move_count; i++)
        candidate.rank =
            MAX(candidate.rank, program->network->processes[expander->moves[i]->process].priority);
    g_array_append_vals(all->moves, expander->moves, expander->move_count);
    g_array_append_val(all->candidates, candidate);
    return true;
}

static int highest_first(const void *a, const void *b)
{
    const Candidate *x = a, *y = b;
    return x->level != y->level ? y->level - x->level : y->rank - x->rank;
}

static bool fire_unblocked(Expander *expander, const Candidates *all, Candidate *candidate,
                           const Federation *blocked)
{
    g_auto(Federation) open = {g_steal_pointer(&candidate->guarded)};
    federation_subtract_all(&open, blocked);
    memcpy(expander->moves, &g_array_index(all->moves, const Action *, candidate->first_move),
           candidate->move_count * sizeof(Action *));
    expander->move_count = candidate->move_count;
    expander->channel = candidate->channel;
    for (const Zone *part = open.first; part; part = part->next)
        if (!fire_transition(expander, part, NULL))
            return false;
    return true;
}

bool fire_by_priority(Expander *expander, const Zone *zone)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Action *));
    Candidates all = {list, moves};
    bool goes_on = enumerate_transitions(expander, zone, collect, &all);
    g_array_sort(list, highest_first);
    Candidate *candidates = (Candidate *)list->data;
    g_auto(Federation) blocked = {0};
    g_auto(Federation) blocking = {0};
    for (uint32_t i = 0; i < list->len; i++) {
        if (i && highest_first(&candidates[i - 1], &candidates[i]))
            federation_absorb(&blocked, &blocking);
        bool lowest = !highest_first(&candidates[i], &candidates[list->len - 1]);
        expander->blocking = lowest ? NULL : &blocking;
        goes_on = goes_on && fire_unblocked(expander, &all, &candidates[i], &blocked);
        zone_free(candidates[i].guarded);
    }
    expander->blocking = NULL;
    return goes_on;
}
