/* The simulator, saved runs and the point of no return against the oracle, on seeded random nets.
 * ORACLE_SEED and ORACLE_COUNT are as for agreement_test. */

/* The oracle has types of these names too. */
#define Term CompiledTerm
#define Place CompiledPlace
#include "engine/explain/escape.h"
#include "engine/query/query.h"
#include "engine/trace/script.h"
#include "engine/trace/walk.h"
#undef Term
#undef Place

#include "tests/oracle/compare.h"
#include "tests/oracle/generate.h"
#include "tests/oracle/print.h"
#include "tests/oracle/replay.h"
#include "tests/oracle/solve.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

#include <stdlib.h>

enum { MOST_REGIONS = 4000, STEPS = 12 };

typedef struct {
    int seed;
    GRand *random;
    Net *net;
    const Comparison *both;
} Case;

static void expect(const Case *trial, bool fine, const char *complaint, const char *formula)
{
    g_autofree char *text = fine ? NULL : net_text(trial->net);
    if (!fine)
        fail_test("ORACLE_SEED=%d: %s\n%s%s", trial->seed, complaint, text, formula);
}

/* `check` returns whether the net gave it anything to compare. */
static void for_many_nets(bool (*check)(const Case *trial))
{
    int first = number_from_environment("ORACLE_SEED", 1),
        count = number_from_environment("ORACLE_COUNT", 150), compared = 0;
    for (int seed = first; seed < first + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Net) net = generate_net(random);
        g_autoptr(Comparison) both = comparison_new(net, MOST_REGIONS);
        compared += both && both->graph->count && check(&(Case){seed, random, net, both});
    }
    print_message("%d of %d nets compared\n", compared, count);
    assert_true(compared >= count / 10);
}

static Simulator *simulator_of(const Case *trial, const Property *property)
{
    g_autofree char *reason = NULL;
    Simulator *simulator =
        simulator_new(trial->both->network, &(SimulatorOptions){property}, &reason);
    expect(trial, simulator, reason, "");
    return simulator;
}

static GArray *numbers_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(int));
}

static GArray *regions_along(const Case *trial, const Trace *trace, GArray *passed)
{
    GArray *arrivals = numbers_new();
    const char *fault = replay_regions(trial->both->graph, trace, arrivals, passed);
    expect(trial, !fault, fault, "");
    return arrivals;
}

static unsigned count_transitions(const RegionGraph *graph, int region)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (int before = NO_REGION; region != NO_REGION && region != before;
         region = graph->regions[region].later) {
        g_autoptr(GArray) firings = moment_firings(graph->net, &graph->regions[region].moment);
        for (guint i = 0; i < firings->len; i++) {
            const Firing *firing = &g_array_index(firings, Firing, i);
            g_hash_table_add(seen, g_bytes_new(firing->parts, firing->part_count * sizeof(Part)));
        }
        before = region;
    }
    return g_hash_table_size(seen);
}

static bool check_walk(const Case *trial)
{
    const RegionGraph *graph = trial->both->graph;
    g_autoptr(Simulator) walker = simulator_of(trial, NULL), follower = simulator_of(trial, NULL),
                         player = simulator_of(trial, NULL);
    simulator_walk(walker, trial->seed, STEPS, NULL);
    g_autoptr(Trace) trace = simulator_finish(walker);
    g_autoptr(GArray) passed = numbers_new(), arrivals = regions_along(trial, trace, passed);
    const Region *last = &graph->regions[g_array_index(arrivals, int, trace->steps->len)];
    expect(trial,
           trace->ending == ENDING_ERROR
               ? last->errs
               : graph->errs || last->deadlocked == (trace->ending == ENDING_DEADLOCK),
           "the ending is wrong", "");
    for (unsigned position = 0; position < trace->steps->len; position++) {
        g_autoptr(GPtrArray) choices = simulator_choices(follower);
        expect(trial,
               graph->errs ||
                   choices->len == count_transitions(graph, g_array_index(arrivals, int, position)),
               "the number of choices is wrong", "");
        expect(trial, simulator_follow_step(follower, trace, position + 1),
               "it cannot follow its own run", "");
    }
    g_autoptr(Script) script = script_of_trace(trace, trial->both->document, trial->both->document);
    g_auto(Playback) playback = script_play(script, player, false);
    g_autoptr(Trace) again = script_finish(script, player, &playback);
    expect(trial, !playback.misfit && !playback.first_different && again->ending == trace->ending,
           "its script plays differently", "");
    return trace->steps->len > 0;
}

static void a_simulation_is_a_run_and_offers_every_transition(G_GNUC_UNUSED void **state)
{
    for_many_nets(check_walk);
}

/* The regions from which a maximal run keeps out of `bad`. */
static bool *regions_avoiding(const RegionGraph *graph, const bool *bad)
{
    bool *safe = regions_none(graph);
    for (int region = 0; region < graph->count; region++)
        safe[region] = !bad[region];
    regions_keep_lasting(graph, safe);
    return safe;
}

static void check_escape_from(const Case *trial, const Trace *trace, const char *formula,
                              const bool *bad)
{
    g_autofree bool *safe = regions_avoiding(trial->both->graph, bad);
    g_autoptr(GArray) passed = numbers_new(), arrivals = regions_along(trial, trace, passed);
    int last_safe = -1;
    for (guint at = 0, position = 0; at < passed->len && !bad[g_array_index(passed, int, at)]; at++)
        for (; position < arrivals->len &&
               g_array_index(arrivals, int, position) == g_array_index(passed, int, at);
             position++)
            last_safe = safe[g_array_index(arrivals, int, position)] ? (int)position : last_safe;
    g_auto(Escape) escape =
        escape_find(trial->both->network, trace, formula, NULL, &(SearchSettings){0});
    expect(trial, escape.outcome && !escape.doubt, escape.doubt, formula);
    expect(trial, (escape.instead ? (int)MAX(escape.position, escape.idle_until) : -1) == last_safe,
           "the point of no return is wrong", formula);
    g_array_set_size(passed, 0);
    g_autoptr(GArray) unused = escape.instead ? regions_along(trial, escape.instead, passed) : NULL;
    for (guint at = 0; at < passed->len; at++)
        expect(trial, safe[g_array_index(passed, int, at)], "the way out is none", formula);
}

static bool check_escape(const Case *trial)
{
    Question question = generate_question(trial->net, trial->random, ASK_POSSIBLY);
    g_autofree char *formula = question_text(trial->net, &question);
    if (trial->both->graph->errs)
        return false;
    g_autoptr(Property) property = property_from_text(trial->both->network, formula);
    g_autoptr(Answer) answer =
        query_run(trial->both->network, property, &(SearchSettings){.trace = TRACE_SOME}, NULL);
    g_autofree bool *bad = regions_sought(trial->both->graph, &question);
    if (answer->trace)
        check_escape_from(trial, answer->trace, formula, bad);
    g_autoptr(Simulator) simulator = simulator_of(trial, property);
    WalkEnd end =
        simulator_walk(simulator, trial->seed, STEPS, simulator->program->predicate.holds);
    g_autoptr(Trace) trace = simulator_finish(simulator);
    g_autoptr(GArray) passed = numbers_new(), arrivals = regions_along(trial, trace, passed);
    expect(trial, bad[g_array_index(arrivals, int, trace->steps->len)] == (end == WALK_ARRIVED),
           "the walk misjudges its goal", formula);
    if (end == WALK_ARRIVED)
        check_escape_from(trial, trace, formula, bad);
    return answer->trace && answer->trace->steps->len;
}

static void the_point_of_no_return_is_the_last_state_with_a_way_out(G_GNUC_UNUSED void **state)
{
    for_many_nets(check_escape);
}

/* The regions from which some run leaves the set. */
static bool *regions_leaving(const RegionGraph *graph, const bool *set)
{
    bool *leaving = regions_none(graph);
    for (int region = 0; region < graph->count; region++)
        leaving[region] = !set[region];
    for (bool grew = true; grew;) {
        grew = false;
        for (guint i = graph->links->len; i-- > 0;) {
            RegionLink link = g_array_index(graph->links, RegionLink, i);
            grew |= leaving[link.to] && !leaving[link.from];
            leaving[link.from] |= leaving[link.to];
        }
    }
    return leaving;
}

static bool check_progress(const Case *trial)
{
    Question question =
        generate_question(trial->net, trial->random, ASK_POTENTIALLY_ALWAYS + trial->seed % 3);
    g_autofree char *formula = question_text(trial->net, &question);
    g_autoptr(Property) property = property_from_text(trial->both->network, formula);
    g_autoptr(Answer) answer =
        query_run(trial->both->network, property, &(SearchSettings){.trace = TRACE_SOME}, NULL);
    if (trial->both->graph->errs || !answer->trace)
        return false;
    g_autofree bool *stuck = regions_sought(trial->both->graph, &question);
    g_autofree bool *hopeful = regions_leaving(trial->both->graph, stuck);
    g_autoptr(GArray) passed = numbers_new(),
                      arrivals = regions_along(trial, answer->trace, passed);
    int last = (int)arrivals->len - 1;
    while (last >= 0 && !hopeful[g_array_index(arrivals, int, last)])
        last--;
    g_auto(Escape) escape =
        escape_find(trial->both->network, answer->trace, formula, NULL, &(SearchSettings){0});
    expect(trial, escape.outcome && !escape.doubt, escape.doubt, formula);
    expect(trial, (escape.instead ? (int)escape.position : -1) == last,
           "the point of no return is wrong", formula);
    return true;
}

static void
a_run_without_progress_has_one_where_progress_ceases_to_be_possible(G_GNUC_UNUSED void **state)
{
    for_many_nets(check_progress);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_simulation_is_a_run_and_offers_every_transition),
        cmocka_unit_test(the_point_of_no_return_is_the_last_state_with_a_way_out),
        cmocka_unit_test(a_run_without_progress_has_one_where_progress_ceases_to_be_possible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
