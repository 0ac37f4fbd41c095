/* Trace inclusion and bisimilarity, each with the evidence against it. */
#include "core/fsm/checks.h"

#include "core/fsm/private.h"

/* Of the states in all the sets that a comparison of traces may build. */
enum { MOST_MEMBERS = 5000000, MOST_SETS = 200000 };

typedef struct {
    uint32_t before;
    Action action;
} Arrival;

static GArray *trace_to(const GArray *arrivals, uint32_t at, Action last)
{
    GArray *trace = g_array_new(FALSE, FALSE, sizeof(Action));
    g_array_append_val(trace, last);
    for (; at != 0; at = g_array_index(arrivals, Arrival, at).before)
        g_array_prepend_val(trace, g_array_index(arrivals, Arrival, at).action);
    return trace;
}

/* Follows both machines at once, as one set of states in which those of `a` come first. */
GArray *fsm_extra_trace(const Fsm *a, const Fsm *b, GError **error)
{
    uint32_t first_of_b = a->states->len;
    g_autoptr(Fsm) both = fsm_side_by_side(a, b);
    g_autoptr(GArray) start = set_around(both, 0);
    g_autoptr(GArray) start_of_b = set_around(both, first_of_b);
    g_array_append_vals(start, start_of_b->data, start_of_b->len);
    g_auto(Numbering) sets = numbering_new();
    g_autoptr(GArray) arrivals = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Arrival)), 1);
    numbering_add(&sets, (uint32_t *)start->data, start->len);
    size_t members = 0;
    for (uint32_t at = 0; at < sets.rows->len; at++) {
        g_autoptr(GArray) set = numbering_row(&sets, at);
        g_autoptr(GArray) actions = set_actions(both, set);
        for (guint i = 0; i < actions->len; i++) {
            Arrival arrival = {at, g_array_index(actions, Action, i)};
            g_autoptr(GArray) next = set_after(both, set, arrival.action);
            members += next->len;
            if (g_array_index(next, uint32_t, next->len - 1) < first_of_b)
                return trace_to(arrivals, at, arrival.action);
            if (g_array_index(next, uint32_t, 0) < first_of_b &&
                numbering_add(&sets, (uint32_t *)next->data, next->len) == arrivals->len)
                g_array_append_val(arrivals, arrival);
        }
        if (members > MOST_MEMBERS || arrivals->len > MOST_SETS)
            return fsm_refuse(error,
                              "their traces are too many to compare: past the limit of %d "
                              "sets of states, or %d states in them",
                              MOST_SETS, MOST_MEMBERS);
    }
    return g_array_new(FALSE, FALSE, sizeof(Action));
}

/* For how many more moves the best answer holds out; 0 if there is none. Sets *to. */
static uint32_t best_answer(const Fsm *both, const Partition *partition, const Transition *move,
                            uint32_t defender, uint32_t *to)
{
    uint32_t longest = 0;
    *to = defender;
    FSM_EACH_OUT (answer, both, defender) {
        if (answer->action.text != move->action.text)
            continue;
        uint32_t distance = partition_distance(partition, move->to, answer->to);
        if (distance > longest) {
            longest = distance;
            *to = answer->to;
        }
    }
    return longest;
}

/* A move after which every answer is told apart sooner than the states `at` are. */
static Round winning_move(const Fsm *both, const Partition *partition, const uint32_t at[2])
{
    uint32_t distance = partition_distance(partition, at[0], at[1]);
    for (int mover = 0; mover < 2; mover++)
        FSM_EACH_OUT (move, both, at[mover]) {
            Round round = {mover, move->action, {at[0], at[1]}};
            round.to[mover] = move->to;
            if (best_answer(both, partition, move, at[!mover], &round.to[!mover]) < distance)
                return round;
        }
    g_assert_not_reached();
}

GArray *fsm_distinguishing_play(const Fsm *a, const Fsm *b, bool weak, GError **error)
{
    g_autoptr(Fsm) weak_a = weak ? fsm_saturate(a, error) : NULL;
    g_autoptr(Fsm) weak_b = weak_a ? fsm_saturate(b, error) : NULL;
    if (weak && !weak_b)
        return NULL;
    g_autoptr(Fsm) both = weak ? fsm_side_by_side(weak_a, weak_b) : fsm_side_by_side(a, b);
    g_auto(Partition) partition = partition_new(both);
    GArray *play = g_array_new(FALSE, FALSE, sizeof(Round));
    uint32_t at[] = {0, a->states->len}, distance = partition_distance(&partition, at[0], at[1]);
    for (; distance != UINT32_MAX && distance > 0; distance--) {
        Round round = winning_move(both, &partition, at);
        at[0] = round.to[0];
        at[1] = round.to[1];
        round.from[1] -= a->states->len;
        round.to[1] -= a->states->len;
        g_array_append_val(play, round);
    }
    return play;
}
