/* The oracle itself, on nets whose answers can be worked out on paper. */

#include "tests/oracle/generate.h"
#include "tests/oracle/measure.h"
#include "tests/oracle/replay.h"
#include "tests/oracle/shrink.h"
#include "tests/oracle/solve.h"
#include "tests/support/test.h"

enum { LIMIT = 100000 };
/* The symbols that every net here starts with. */
enum { X, Y, V, C };

static Net *net_with(int automata, int places, Symbol channel)
{
    Net *net = net_new(1, 2);
    net->largest_bound = 5;
    net_add_symbol(net, (Symbol){.sort = SORT_CLOCK, .owner = GLOBAL});
    net_add_symbol(net, (Symbol){.sort = SORT_CLOCK, .owner = GLOBAL});
    net_add_symbol(net, (Symbol){.owner = GLOBAL, .high = 4});
    channel.sort = SORT_CHANNEL;
    channel.owner = GLOBAL;
    net_add_symbol(net, channel);
    for (int i = 0; i < automata; i++)
        net_add_automaton(net, false, places);
    return net;
}

/* These build terms of the net called `net`. */
#define N(value) net_number(net, value)
#define USE(symbol) net_term(net, TERM_SYMBOL, symbol, NULL, NULL, NULL)
#define OP(a, kind, b) net_join(net, TERM_##kind, a, b)
#define NOT(a) net_term(net, TERM_NOT, 0, a, NULL, NULL)
#define CLOCK(clock, kind, bound)                                                                  \
    net_term(net, TERM_CLOCK_TEST, TERM_##kind, USE(clock), NULL, N(bound))
#define GAP(kind, bound) net_term(net, TERM_CLOCK_TEST, TERM_##kind, USE(X), USE(Y), N(bound))
#define SET(symbol, value) OP(USE(symbol), ASSIGN, N(value))
#define COUNT net_term(net, TERM_INCREMENT, 0, USE(V), NULL, NULL)
#define AT(automaton, place) net_term(net, TERM_AT, automaton, N(place), NULL, NULL)
#define DEADLOCK net_term(net, TERM_DEADLOCK, 0, NULL, NULL, NULL)
#define ARC(automaton, source, ...)                                                                \
    net_add_arc(net, automaton, (Arc){.from = source, .to = __VA_ARGS__})
#define PLACE(automaton, place) net->automata[automaton].places[place]

static bool holds_for(const Net *net, Question question)
{
    g_autoptr(RegionGraph) graph = regions_new(net, (Refinement){0}, LIMIT);
    return solve_holds(graph, &question);
}
#define HOLDS(ask, ...) holds_for(net, (Question){.kind = ASK_##ask, .predicate = __VA_ARGS__})

static const char *measured(const Net *net, QuestionKind kind, Term *predicate, Term *term)
{
    g_autoptr(RegionGraph) graph = regions_new(net, (Refinement){0}, LIMIT);
    g_autofree char *text =
        measure_all(graph, &(Question){kind, predicate, NULL, {term}, 1}, 0, LIMIT).text;
    return g_intern_string(text);
}

/* Two clocks that may each be reset at any time have 28 regions for ceilings 2 and 1. */
static void counts_the_textbook_regions(void **state G_GNUC_UNUSED)
{
    g_autoptr(Net) net = net_with(1, 1, (Symbol){0});
    net->largest_bound = 1;
    ARC(0, 0, 0, .update = SET(X, 0));
    ARC(0, 0, 0, .update = SET(Y, 0));
    g_autoptr(RegionGraph) graph = regions_new(net, (Refinement){.clock = X, .ceiling = 2}, LIMIT);
    assert_int_equal(graph->count, 28);
}

static bool fischer_excludes(TermKind wait)
{
    g_autoptr(Net) net = net_with(0, 0, (Symbol){0});
    net->largest_bound = 2;
    net_add_automaton(net, true, 4);
    int own = net_add_symbol(net, (Symbol){.sort = SORT_CLOCK, .owner = 0});
    Term *id = net_term(net, TERM_ID, 0, NULL, NULL, NULL);
    Term *waited = net_term(net, TERM_CLOCK_TEST, (int)wait, USE(own), NULL, N(2));
    PLACE(0, 1).invariant = CLOCK(own, AT_MOST, 2);
    ARC(0, 0, 1, .guard = OP(USE(V), EQUAL, N(0)), .update = SET(own, 0));
    ARC(0, 1, 2, .update = OP(OP(USE(V), ASSIGN, id), SEQUENCE, SET(own, 0)));
    ARC(0, 2, 3, .guard = OP(waited, AND, OP(USE(V), EQUAL, id)));
    ARC(0, 3, 0, .update = SET(V, 0));
    Term *inside =
        net_term(net, TERM_AT, 0, N(3), net_term(net, TERM_QUANTIFIED, 0, NULL, NULL, NULL), NULL);
    return HOLDS(INVARIANTLY, OP(net_term(net, TERM_SUM, 0, inside, NULL, NULL), AT_MOST, N(1)));
}

static void fischer_needs_a_strict_wait(void **state G_GNUC_UNUSED)
{
    assert_true(fischer_excludes(TERM_GREATER));
    assert_false(fischer_excludes(TERM_AT_LEAST));
}

static void differences_outlast_the_ceiling(void **state G_GNUC_UNUSED)
{
    g_autoptr(Net) net = net_with(1, 3, (Symbol){0});
    net->differences = true;
    net->largest_setting = 2;
    ARC(0, 0, 1, .guard = CLOCK(X, EQUAL, 3), .update = SET(Y, 0));
    ARC(0, 1, 2, .guard = CLOCK(Y, EQUAL, 4), .update = SET(Y, 2));
    assert_true(HOLDS(INVARIANTLY, OP(AT(0, 1), IMPLY, GAP(EQUAL, 3))));
    assert_true(HOLDS(INVARIANTLY, OP(AT(0, 2), IMPLY, GAP(EQUAL, 5))));
    assert_true(HOLDS(POSSIBLY, AT(0, 2)));
}

static void deadlock_holds_before_time_stops(void **state G_GNUC_UNUSED)
{
    g_autoptr(Net) net = net_with(1, 2, (Symbol){0});
    PLACE(0, 0).invariant = CLOCK(X, AT_MOST, 5);
    ARC(0, 0, 1, .guard = OP(CLOCK(X, AT_LEAST, 2), AND, CLOCK(X, AT_MOST, 3)));
    assert_string_equal(measured(net, ASK_BOUNDS, OP(AT(0, 0), AND, DEADLOCK), USE(X)), "(3,5]");
    assert_true(HOLDS(POTENTIALLY_ALWAYS, AT(0, 0)));
    assert_false(HOLDS(POTENTIALLY_ALWAYS, OP(AT(0, 0), AND, CLOCK(X, LESS, 5))));
    PLACE(0, 0).invariant = CLOCK(X, LESS, 5);
    assert_true(HOLDS(POTENTIALLY_ALWAYS, OP(AT(0, 0), AND, CLOCK(X, LESS, 5))));
    PLACE(0, 0).invariant = CLOCK(X, LESS, 3);
    assert_true(HOLDS(EVENTUALLY, AT(0, 1)));
}

static void a_delay_jumps_no_gap(void **state G_GNUC_UNUSED)
{
    g_autoptr(Net) net = net_with(1, 1, (Symbol){0});
    assert_false(HOLDS(POTENTIALLY_ALWAYS, CLOCK(X, UNEQUAL, 2)));
    assert_true(HOLDS(POTENTIALLY_ALWAYS, OP(CLOCK(X, LESS, 2), OR, CLOCK(Y, AT_LEAST, 2))));
    assert_true(HOLDS(LEADS_TO, CLOCK(X, AT_MOST, 2), .conclusion = CLOCK(X, EQUAL, 2)));
    assert_false(HOLDS(LEADS_TO, CLOCK(X, LESS, 3), .conclusion = CLOCK(X, EQUAL, 2)));
    ARC(0, 0, 0);
    assert_true(HOLDS(POTENTIALLY_ALWAYS, CLOCK(X, EQUAL, 0)));
}

static void a_receiver_joins_exactly_when_it_can(void **state G_GNUC_UNUSED)
{
    g_autoptr(Net) net = net_with(2, 2, (Symbol){.broadcast = true});
    PLACE(0, 1).kind = PLACE_URGENT;
    ARC(0, 0, 1, .channel = USE(C), .sends = true, .update = SET(V, 1));
    ARC(1, 0, 1, .channel = USE(C), .guard = OP(CLOCK(X, AT_LEAST, 2), AND, CLOCK(X, LESS, 4)),
        .update = COUNT);
    assert_string_equal(measured(net, ASK_BOUNDS, OP(AT(0, 1), AND, AT(1, 0)), USE(X)),
                        "[0,2) [4,inf)");
    assert_string_equal(measured(net, ASK_INF, AT(1, 1), USE(V)), "2");
    PLACE(1, 1).invariant = CLOCK(X, LESS, 3);
    assert_string_equal(measured(net, ASK_BOUNDS, AT(0, 1), USE(X)), "[0,3) [4,inf)");
}

static void urgency_needs_a_partner(void **state G_GNUC_UNUSED)
{
    g_autoptr(Net) net = net_with(2, 2, (Symbol){.urgent = true});
    ARC(0, 0, 1, .channel = USE(C), .sends = true);
    ARC(0, 0, 1, .channel = USE(C));
    assert_string_equal(measured(net, ASK_SUP, AT(0, 0), USE(X)), "unbounded");
    ARC(1, 0, 1, .channel = USE(C));
    assert_string_equal(measured(net, ASK_SUP, AT(0, 0), USE(X)), "<=0");
}

static void only_a_real_transition_blocks(void **state G_GNUC_UNUSED)
{
    g_autoptr(Net) net = net_with(2, 2, (Symbol){0});
    net->automata[1].priority = 1;
    PLACE(0, 1).kind = PLACE_URGENT;
    PLACE(1, 1).invariant = CLOCK(X, AT_MOST, 3);
    ARC(0, 0, 1);
    ARC(1, 0, 1, .guard = CLOCK(X, GREATER, 1));
    Term *low_first = OP(AT(0, 1), AND, AT(1, 0));
    assert_string_equal(measured(net, ASK_BOUNDS, low_first, USE(X)), "[0,1] (3,inf)");
    PLACE(0, 0).kind = PLACE_COMMITTED;
    net->automata[1].arcs[0].guard = NULL;
    assert_true(HOLDS(POSSIBLY, low_first));
    assert_false(HOLDS(POSSIBLY, OP(AT(0, 0), AND, AT(1, 1))));
}

/* Four rounds of 2 to 3 units, then more than 2 until the urgent end. */
static Net *four_rounds(void)
{
    Net *net = net_with(1, 2, (Symbol){0});
    net->largest_bound = 3;
    PLACE(0, 0).invariant = CLOCK(X, AT_MOST, 3);
    PLACE(0, 1).kind = PLACE_URGENT;
    ARC(0, 0, 0, .guard = OP(CLOCK(X, AT_LEAST, 2), AND, OP(USE(V), LESS, N(4))),
        .update = OP(SET(X, 0), SEQUENCE, COUNT));
    ARC(0, 0, 1, .guard = OP(CLOCK(X, GREATER, 2), AND, OP(USE(V), EQUAL, N(4))));
    return net;
}

static void extremes_pass_every_constant(void **state G_GNUC_UNUSED)
{
    g_autoptr(Net) net = four_rounds();
    assert_string_equal(measured(net, ASK_SUP, NULL, USE(Y)), "<=15");
    assert_string_equal(measured(net, ASK_INF, AT(0, 1), USE(Y)), ">10");
    assert_string_equal(measured(net, ASK_SUP, CLOCK(X, GREATER, 3), USE(Y)), "none");
    assert_string_equal(measured(net, ASK_BOUNDS, OP(USE(V), UNEQUAL, N(3)), USE(V)),
                        "[0,2] [4,4]");
    ARC(0, 0, 0);
    assert_string_equal(measured(net, ASK_SUP, NULL, USE(Y)), "<=15");
    ARC(0, 0, 0, .update = SET(X, 0));
    assert_string_equal(measured(net, ASK_SUP, NULL, USE(Y)), "unbounded");
}

static void finds_least_length_and_time(void **state G_GNUC_UNUSED)
{
    g_autoptr(Net) net = four_rounds();
    g_autoptr(RegionGraph) timed = regions_new(net, (Refinement){.metronome = true}, LIMIT);
    Question end = {.predicate = AT(0, 1)};
    assert_int_equal(solve_fewest_transitions(timed, &end), 5);
    assert_int_equal(solve_least_time(timed, &end), 2 * 10 + 1);
    assert_int_equal(solve_least_time(timed, &(Question){.predicate = OP(USE(V), EQUAL, N(2))}),
                     2 * 4);
    assert_int_equal(solve_discrete_count(timed), 6);
    assert_false(timed->errs);
    ARC(0, 1, 1, .update = COUNT);
    g_autoptr(RegionGraph) overflowing = regions_new(net, (Refinement){0}, LIMIT);
    assert_true(overflowing->errs);
}

/* The complaint about a trace that waits some half units and takes the first arc. */
static const char *complaint_about(const Net *net, Term *goal, int64_t halves, int64_t shown)
{
    static const TraceValue values[] = {
        {.name = "x0", .kind = VALUE_CLOCK}, {.name = "x1", .kind = VALUE_CLOCK}, {.name = "v2"}};
    g_autoptr(Trace) trace = trace_new();
    trace->ticks_per_unit = 2;
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        TraceValue value = values[i];
        value.name = g_strdup(value.name);
        g_array_append_val(trace->values, value);
    }
    TraceStep *step = trace_add_step(trace, halves);
    g_array_append_vals(step->moves, &(TraceMove){0}, 1);
    g_array_append_vals(step->changes, (TraceChange[]){{X, 0}, {V, shown}}, 2);
    g_autoptr(RegionGraph) graph = regions_new(net, (Refinement){0}, LIMIT);
    g_autofree char *complaint = replay_complaint(graph, &(Question){.predicate = goal}, trace);
    return g_intern_string(complaint);
}

static void replay_refuses_wrong_traces(void **state G_GNUC_UNUSED)
{
    g_autoptr(Net) net = four_rounds();
    Term *goal = OP(USE(V), EQUAL, N(1));
    assert_null(complaint_about(net, goal, 5, 1));
    assert_contains(complaint_about(net, goal, 3, 1), "no such transition");
    assert_contains(complaint_about(net, goal, 7, 1), "breaks an invariant");
    assert_contains(complaint_about(net, goal, 5, 2), "a value is missing or wrong");
    assert_contains(complaint_about(net, NOT(goal), 5, 1), "does not end in the goal");
    PLACE(0, 0).kind = PLACE_URGENT;
    assert_contains(complaint_about(net, goal, 5, 1), "time may not pass");
}

static bool still_holds(const Net *net, const Question *question, void *data G_GNUC_UNUSED)
{
    return holds_for(net, *question);
}

static void shrinking_keeps_only_what_matters(void **state G_GNUC_UNUSED)
{
    g_autoptr(Net) net = four_rounds();
    shrink_case(net, &(Question){.predicate = OP(USE(V), EQUAL, N(2))}, still_holds, NULL);
    assert_int_equal(net->automata[0].arc_count, 1);
    assert_null(net->automata[0].arcs[0].guard);
    assert_int_equal(net->automata[0].arcs[0].update->kind, TERM_INCREMENT);
}

/* If regions merged what they should not, telling more of them apart would change some verdict. */
static void finer_regions_change_no_verdict(void **state G_GNUC_UNUSED)
{
    int verdicts[2] = {0};
    for (guint32 seed = 0; seed < 150; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Net) net = generate_net(random);
        g_autoptr(RegionGraph) fine = regions_new(net, (Refinement){seed % 2, 0, 9}, 10000);
        if (!fine)
            continue;
        g_autoptr(RegionGraph) coarse = regions_new(net, (Refinement){0}, 10000);
        assert_memory_equal(coarse->arc_taken, fine->arc_taken, sizeof fine->arc_taken);
        for (QuestionKind kind = ASK_POSSIBLY; kind <= ASK_LEADS_TO; kind++) {
            Question question = generate_question(net, random, kind);
            bool holds = solve_holds(coarse, &question);
            assert_int_equal(solve_holds(fine, &question), holds);
            verdicts[holds]++;
        }
    }
    assert_true(verdicts[false] > 150 && verdicts[true] > 150);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_the_textbook_regions),
        cmocka_unit_test(fischer_needs_a_strict_wait),
        cmocka_unit_test(differences_outlast_the_ceiling),
        cmocka_unit_test(deadlock_holds_before_time_stops),
        cmocka_unit_test(a_delay_jumps_no_gap),
        cmocka_unit_test(a_receiver_joins_exactly_when_it_can),
        cmocka_unit_test(urgency_needs_a_partner),
        cmocka_unit_test(only_a_real_transition_blocks),
        cmocka_unit_test(extremes_pass_every_constant),
        cmocka_unit_test(finds_least_length_and_time),
        cmocka_unit_test(replay_refuses_wrong_traces),
        cmocka_unit_test(shrinking_keeps_only_what_matters),
        cmocka_unit_test(finer_regions_change_no_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
