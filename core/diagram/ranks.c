#include "core/diagram/ranks.h"

#include <stdlib.h>

enum { LEAST_TOLERANCE = 20, TOLERANCE_PERCENT = 45 };

typedef struct {
    int value, node;
    bool starts_rank;
} Entry;

/* The nodes in order along one axis, cut into ranks. */
typedef struct {
    Scene *scene;
    Axis axis;
    Entry *entries;
} Ranking;

static int compare_entries(const void *a, const void *b)
{
    const Entry *left = a, *right = b;
    return left->value != right->value ? left->value - right->value : left->node - right->node;
}

static int pixel_distance(Point a, Point b)
{
    return MAX(abs(a.x - b.x), abs(a.y - b.y));
}

/* Authors draw at different scales, so "nearly" is a share of the usual distance between nodes. */
static int find_tolerance(const Scene *scene)
{
    int count = scene->node_count;
    if (count < 2)
        return LEAST_TOLERANCE;
    g_autofree Entry *nearest = g_new(Entry, count);
    for (int i = 0; i < count; i++) {
        nearest[i] = (Entry){.value = G_MAXINT, .node = i};
        for (int k = 0; k < count; k++)
            if (k != i)
                nearest[i].value = MIN(nearest[i].value, pixel_distance(scene->nodes[i].origin,
                                                                        scene->nodes[k].origin));
    }
    qsort(nearest, count, sizeof *nearest, compare_entries);
    return MAX(LEAST_TOLERANCE, nearest[count / 2].value * TOLERANCE_PERCENT / 100);
}

static void number_ranks(const Ranking *ranking)
{
    int rank = -1;
    for (int i = 0; i < ranking->scene->node_count; i++) {
        rank += ranking->entries[i].starts_rank;
        ranking->scene->nodes[ranking->entries[i].node].rank[ranking->axis] = rank;
    }
    ranking->scene->rank_count[ranking->axis] = rank + 1;
}

static Ranking ranking_new(Scene *scene, Axis axis)
{
    Ranking ranking = {scene, axis, g_new(Entry, scene->node_count)};
    for (int i = 0; i < scene->node_count; i++)
        ranking.entries[i] = (Entry){point_on(scene->nodes[i].origin, axis), i, true};
    qsort(ranking.entries, scene->node_count, sizeof(Entry), compare_entries);
    number_ranks(&ranking);
    return ranking;
}

/* Two nodes may share a rank if the other axis tells them apart, and did so for the author. */
static bool may_share(const Ranking *ranking, int a, int b)
{
    const SceneNode *first = &ranking->scene->nodes[ranking->entries[a].node];
    const SceneNode *second = &ranking->scene->nodes[ranking->entries[b].node];
    Axis across = !ranking->axis;
    return first->rank[across] != second->rank[across] &&
           abs(point_on(first->origin, across) - point_on(second->origin, across)) >=
               ranking->entries[b].value - ranking->entries[a].value;
}

/* Joins the rank that starts at entry `cut` to the one before it, if they fit together. */
static void try_merge(const Ranking *ranking, int cut, int tolerance)
{
    Entry *entries = ranking->entries;
    int first = cut - 1, end = cut + 1;
    while (!entries[first].starts_rank)
        first--;
    while (end < ranking->scene->node_count && !entries[end].starts_rank)
        end++;
    if (entries[end - 1].value - entries[first].value > tolerance)
        return;
    for (int a = first; a < cut; a++)
        for (int b = cut; b < end; b++)
            if (!may_share(ranking, a, b))
                return;
    entries[cut].starts_rank = false;
    number_ranks(ranking);
}

void ranks_assign(Scene *scene)
{
    int count = scene->node_count;
    if (!count)
        return;
    int tolerance = find_tolerance(scene);
    Ranking rankings[] = {ranking_new(scene, AXIS_Y), ranking_new(scene, AXIS_X)};
    /* Every cut between neighbours on either axis, narrowest first. */
    g_autofree Entry *cuts = g_new(Entry, 2 * count);
    int cut_count = 0;
    for (int r = 0; r < 2; r++)
        for (int i = 1; i < count; i++)
            cuts[cut_count++] =
                (Entry){.value = rankings[r].entries[i].value - rankings[r].entries[i - 1].value,
                        .node = r * count + i};
    qsort(cuts, cut_count, sizeof *cuts, compare_entries);
    for (int i = 0; i < cut_count; i++)
        try_merge(&rankings[cuts[i].node / count], cuts[i].node % count, tolerance);
    g_free(rankings[0].entries);
    g_free(rankings[1].entries);
}
