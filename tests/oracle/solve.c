#include "tests/oracle/solve.h"

#include <string.h>

static const RegionLink *link_at(const RegionGraph *graph, guint i)
{
    return &g_array_index(graph->links, RegionLink, i);
}

static bool is_empty(const RegionGraph *graph, const bool *set)
{
    return !memchr(set, true, graph->count);
}

/* Returns whether that removed anything. */
static bool intersect(const RegionGraph *graph, bool *set, const bool *other)
{
    bool changed = false;
    for (int i = 0; i < graph->count; i++) {
        changed |= set[i] && !other[i];
        set[i] &= other[i];
    }
    return changed;
}

bool *regions_where(const RegionGraph *graph, const Term *predicate, bool wanted)
{
    bool *set = regions_none(graph);
    for (int i = 0; i < graph->count; i++) {
        Region *region = &graph->regions[i];
        Evaluation evaluation = {graph->net, &region->moment, .deadlocked = region->deadlocked};
        set[i] = (term_value(&evaluation, predicate) != 0) == wanted;
        g_assert(!evaluation.failed);
    }
    return set;
}

static bool is_existential(const Question *question)
{
    return question->kind == ASK_POSSIBLY || question->kind == ASK_POTENTIALLY_ALWAYS;
}

bool *regions_sought(const RegionGraph *graph, const Question *question)
{
    const Term *term = question->kind == ASK_LEADS_TO ? question->conclusion : question->predicate;
    return regions_where(graph, term, is_existential(question));
}

/* A maximal path goes on for ever, which an endless delay does as a loop, or ends where neither an
 * action nor a delay leads out of the region. */
void regions_keep_lasting(const RegionGraph *graph, bool *set)
{
    g_autofree bool *goes_on = regions_none(graph);
    do {
        for (int i = 0; i < graph->count; i++)
            goes_on[i] = !graph->regions[i].acts && graph->regions[i].later == NO_REGION;
        for (guint i = 0; i < graph->links->len; i++)
            goes_on[link_at(graph, i)->from] |= set[link_at(graph, i)->to];
    } while (intersect(graph, set, goes_on));
}

/* Widens `goal` to all that can reach it without leaving `within`. */
static void spread_back(const RegionGraph *graph, bool *goal, const bool *within)
{
    intersect(graph, goal, within);
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = graph->links->len; i-- > 0;) {
            const RegionLink *link = link_at(graph, i);
            if (goal[link->to] && within[link->from] && !goal[link->from])
                changed = goal[link->from] = true;
        }
    }
}

bool regions_can_linger(const RegionGraph *graph, const bool *set, const bool *goal)
{
    g_autofree bool *left = g_memdup2(goal, graph->count + 1);
    spread_back(graph, left, set);
    g_autofree bool *before_beat = regions_none(graph);
    do {
        memset(before_beat, false, graph->count);
        for (guint i = 0; i < graph->links->len; i++) {
            const RegionLink *link = link_at(graph, i);
            before_beat[link->from] |= link->beat && left[link->to];
        }
        spread_back(graph, before_beat, left);
    } while (intersect(graph, left, before_beat));
    return !is_empty(graph, left);
}

bool solve_has_witness(const RegionGraph *graph, const Question *question)
{
    g_autofree bool *sought = regions_sought(graph, question);
    if (question->kind == ASK_POSSIBLY || question->kind == ASK_INVARIANTLY)
        return !is_empty(graph, sought);
    regions_keep_lasting(graph, sought);
    if (question->kind != ASK_LEADS_TO)
        return sought[0];
    g_autofree bool *premise = regions_where(graph, question->predicate, true);
    intersect(graph, sought, premise);
    return !is_empty(graph, sought);
}

bool solve_holds(const RegionGraph *graph, const Question *question)
{
    return solve_has_witness(graph, question) == is_existential(question);
}

/* The fewest actions, or else beats, on a path to each region. */
static int *distances(const RegionGraph *graph, bool in_actions)
{
    int *distance = g_new0(int, graph->count + 1);
    for (int i = 1; i < graph->count; i++)
        distance[i] = UNREACHED;
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = 0; i < graph->links->len; i++) {
            const RegionLink *link = link_at(graph, i);
            int length = in_actions ? link->action : link->beat;
            if (distance[link->from] < distance[link->to] - length) {
                distance[link->to] = distance[link->from] + length;
                changed = true;
            }
        }
    }
    return distance;
}

int solve_fewest_transitions(const RegionGraph *graph, const Question *question)
{
    g_autofree bool *sought = regions_sought(graph, question);
    int *actions = distances(graph, true);
    int fewest = UNREACHED;
    for (int i = 0; i < graph->count; i++)
        if (sought[i])
            fewest = MIN(fewest, actions[i]);
    g_free(actions);
    return fewest;
}

int solve_least_time(const RegionGraph *graph, const Question *question)
{
    g_assert(graph->metronome);
    g_autofree bool *sought = regions_sought(graph, question);
    int *beats = distances(graph, false);
    int least = UNREACHED;
    for (int i = 0; i < graph->count; i++) {
        int since_beat = regions_grade(graph, &graph->regions[i].moment, graph->clock_count - 1);
        if (sought[i])
            least = MIN(least, 2 * beats[i] + since_beat);
    }
    g_free(beats);
    return least;
}

bool solve_place_reached(const RegionGraph *graph, int automaton, int place)
{
    const Net *net = graph->net;
    for (int i = 0; i < graph->count; i++)
        for (int actor = 0; actor < net->actor_count; actor++)
            if (net->actors[actor].automaton == automaton &&
                graph->regions[i].moment.discrete.places[actor] == place)
                return true;
    return place == 0;
}

unsigned solve_discrete_count(const RegionGraph *graph)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (int i = 0; i < graph->count; i++)
        g_hash_table_add(seen,
                         g_bytes_new_static(&graph->regions[i].moment.discrete, sizeof(Discrete)));
    return g_hash_table_size(seen);
}
