#include "tests/oracle/regions.h"

#include <string.h>

/* All that tells two regions apart. */
typedef struct {
    Discrete discrete;
    int16_t grades[MAX_CLOCKS + 1];
    int8_t fraction_ranks[MAX_CLOCKS + 1];
    int8_t differences[MAX_CLOCKS][MAX_CLOCKS];
} Key;

static int grade(int64_t ticks, int64_t unit, int ceiling)
{
    if (ticks < 0)
        return -grade(-ticks, unit, ceiling);
    return (int)MIN(2 * (ticks / unit) + (ticks % unit != 0), 2 * ceiling + 1);
}

int regions_grade(const RegionGraph *graph, const Moment *moment, int clock)
{
    return grade(moment->clocks[clock], moment->unit, graph->ceilings[clock]);
}

static bool is_exact(const RegionGraph *graph, const Moment *moment, int clock)
{
    return moment->clocks[clock] <= graph->ceilings[clock] * moment->unit;
}

/* Orders the clocks as their fractions are ordered; 0 for a whole number. */
static int fraction_rank(const RegionGraph *graph, const Moment *moment, int clock, bool among_all)
{
    int64_t fraction = moment->clocks[clock] % moment->unit;
    int rank = fraction != 0;
    for (int other = 0; other < graph->clock_count; other++) {
        int64_t smaller = moment->clocks[other] % moment->unit;
        rank += smaller != 0 && smaller < fraction && (among_all || is_exact(graph, moment, other));
    }
    return rank;
}

static Key key_of(const RegionGraph *graph, const Moment *moment)
{
    const Net *net = graph->net;
    Key key;
    memset(&key, 0, sizeof key);
    key.discrete = moment->discrete;
    for (int i = 0; i < graph->clock_count; i++) {
        key.grades[i] = (int16_t)regions_grade(graph, moment, i);
        if (is_exact(graph, moment, i))
            key.fraction_ranks[i] = (int8_t)fraction_rank(graph, moment, i, false);
    }
    for (int i = 0; net->differences && i < net->cell_counts[SORT_CLOCK]; i++)
        for (int j = 0; j < i; j++)
            key.differences[i][j] = (int8_t)grade(moment->clocks[i] - moment->clocks[j],
                                                  moment->unit, net->largest_bound);
    return key;
}

bool *regions_none(const RegionGraph *graph)
{
    return g_new0(bool, graph->count + 1);
}

int regions_find(const RegionGraph *graph, const Moment *moment)
{
    Key key = key_of(graph, moment);
    g_autoptr(GBytes) bytes = g_bytes_new_static(&key, sizeof key);
    const int *number = g_hash_table_lookup(graph->numbers, bytes);
    return number ? *number : NO_REGION;
}

static int find_or_add(RegionGraph *graph, const Moment *moment)
{
    int number = regions_find(graph, moment);
    if (number != NO_REGION)
        return number;
    number = graph->count++;
    if ((number & (number - 1)) == 0)
        graph->regions = g_renew(Region, graph->regions, 2 * number + 1);
    graph->regions[number] = (Region){.moment = *moment, .later = NO_REGION};
    Key key = key_of(graph, moment);
    g_hash_table_insert(graph->numbers, g_bytes_new(&key, sizeof key),
                        g_memdup2(&number, sizeof number));
    return number;
}

/* Lets time pass until a clock reaches a whole number, or has just left one. The fractions first
 * move, in the same order, to even ticks, so that one tick is a short enough delay. */
static Moment nudged(const RegionGraph *graph, const Moment *moment)
{
    Moment later = {.discrete = moment->discrete, .unit = 2 * (graph->clock_count + 1)};
    int64_t delay = later.unit;
    for (int i = 0; i < graph->clock_count; i++) {
        int fraction = 2 * fraction_rank(graph, moment, i, true);
        later.clocks[i] = moment->clocks[i] / moment->unit * later.unit + fraction;
        delay = MIN(delay, fraction == 0 ? 1 : later.unit - fraction);
    }
    for (int i = 0; i < graph->clock_count; i++)
        later.clocks[i] += delay;
    return later;
}

static bool any_exact(const RegionGraph *graph, const Moment *moment)
{
    for (int i = 0; i < graph->clock_count; i++)
        if (is_exact(graph, moment, i))
            return true;
    return false;
}

static void link_delay(RegionGraph *graph, int from)
{
    Moment moment = graph->regions[from].moment;
    if (!moment_may_delay(graph->net, &moment))
        return;
    while (any_exact(graph, &moment) && regions_find(graph, &moment) == from)
        moment = nudged(graph, &moment);
    if (!moment_meets_invariants(graph->net, &moment))
        return;
    RegionLink link = {.from = from};
    if (graph->metronome && moment.clocks[graph->clock_count - 1] == moment.unit) {
        moment.clocks[graph->clock_count - 1] = 0;
        link.beat = true;
    }
    link.to = find_or_add(graph, &moment);
    graph->regions[from].later = link.to;
    g_array_append_val(graph->links, link);
}

static void link_actions(RegionGraph *graph, int from)
{
    g_autoptr(GArray) firings = moment_firings(graph->net, &graph->regions[from].moment);
    graph->regions[from].acts = firings->len > 0;
    for (guint i = 0; i < firings->len; i++) {
        const Firing *firing = &g_array_index(firings, Firing, i);
        if (firing->illegal) {
            graph->errs = graph->regions[from].errs = true;
            continue;
        }
        for (const Part *part = firing->parts; part < firing->parts + firing->part_count; part++)
            graph->arc_taken[graph->net->actors[part->actor].automaton][part->arc] = true;
        RegionLink link = {from, find_or_add(graph, &firing->target), .action = true};
        g_array_append_val(graph->links, link);
    }
}

static void mark_deadlocks(RegionGraph *graph)
{
    Region *regions = graph->regions;
    for (int i = 0; i < graph->count; i++)
        regions[i].deadlocked = !regions[i].acts;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = graph->count - 1; i >= 0; i--) {
            int later = regions[i].later;
            if (regions[i].deadlocked && later != NO_REGION && !regions[later].deadlocked) {
                regions[i].deadlocked = false;
                changed = true;
            }
        }
    }
}

static void set_ceilings(RegionGraph *graph, Refinement refinement)
{
    const Net *net = graph->net;
    /* After y = v, the test x - y < c is one of x against c + v. */
    int ceiling = net->differences ? net->largest_bound + net->largest_setting
                                   : MAX(net->largest_bound, net->largest_setting);
    graph->clock_count = net->cell_counts[SORT_CLOCK];
    for (int i = 0; i < graph->clock_count; i++)
        graph->ceilings[i] = i == refinement.clock ? MAX(ceiling, refinement.ceiling) : ceiling;
    if (refinement.metronome)
        graph->ceilings[graph->clock_count++] = 1;
}

RegionGraph *regions_new(const Net *net, Refinement refinement, int limit)
{
    RegionGraph *graph = g_new0(RegionGraph, 1);
    graph->net = net;
    graph->metronome = refinement.metronome;
    graph->links = g_array_new(FALSE, FALSE, sizeof(RegionLink));
    graph->numbers =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    set_ceilings(graph, refinement);

    Moment initial = moment_initial(net, 1);
    if (moment_meets_invariants(net, &initial))
        find_or_add(graph, &initial);
    else
        graph->errs = true;
    for (int i = 0; i < graph->count; i++) {
        if (graph->count > limit) {
            regions_free(graph);
            return NULL;
        }
        link_delay(graph, i);
        link_actions(graph, i);
    }
    mark_deadlocks(graph);
    return graph;
}

void regions_free(RegionGraph *graph)
{
    g_hash_table_unref(graph->numbers);
    g_array_unref(graph->links);
    g_free(graph->regions);
    g_free(graph);
}
