/* What the comparison with the region checker cannot reach: errors, limits, the extensions, large
 * constants, and code that only functions have. */
#include "engine/query/query.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

typedef struct {
    const char *name, *model, *formula;
    AnswerStatus status;
    const char *says; /* the value, or part of the message; or NULL */
    SearchSettings settings;
} Expectation;

#define ONE(declarations, states, edges)                                                           \
    declarations " process P() { state " states "; init a; trans " edges "; } system P;"
#define RUNS(declarations, update) ONE(declarations, "a, b", "a -> b { assign " update "; }")
#define COUNTER                                                                                    \
    ONE("int[0,2000] i, j; clock x;", "a { x <= 0 }",                                              \
        "a -> a { guard i < 2000; assign i++; },"                                                  \
        "a -> a { guard j < 2000; assign j++; }")
#define STOPWATCH                                                                                  \
    ONE("clock x, w;", "a { x <= 2 }, b { x <= 5 && w' == 0 }, c",                                 \
        "a -> b { guard x == 2; }, b -> c { guard x == 5; }")

static const Expectation expectations[] = {
    {"a bad store names the cell and the value", RUNS("struct { int[0,3] v[2]; } s;", "s.v[1] = 4"),
     "A[] true", STATUS_ERROR, "s.v[1] cannot hold 4: its range is 0 to 3, in P: a -> b"},
    {"a bad index names the array", RUNS("int v[2]; int i = 2;", "v[i] = 1"), "A[] true",
     STATUS_ERROR, "the index 2 is outside v, which goes from 0 to 1"},
    {"division by zero", ONE("int n; clock x;", "a { x <= 1 }, b", "a -> b { assign n = 7 / n; }"),
     "A<> P.b", STATUS_ERROR, "division by zero"},
    {"a false assertion", RUNS("int n; void f() { assert n > 0; }", "f()"), "sup: n", STATUS_ERROR,
     "assertion"},
    {"an error in the query", RUNS("int v[2]; int i;", "i = 2"), "A[] v[i] == 0", STATUS_ERROR,
     "the index 2"},
    {"an error in a term", RUNS("int n = 1;", "n = 0"), "sup: 4 / n", STATUS_ERROR, "by zero"},
    {"an error in an invariant",
     ONE("clock x; int n = 1;", "a, b { x <= 4 / n }", "a -> b { assign n = 0; }"), "A[] true",
     STATUS_ERROR, "by zero"},
    {"an error behind clocks that cannot be met is none",
     ONE("clock x; int n;", "a { x <= 1 }, b", "a -> b { guard x > 1 && 1 / n > 0; }"), "E<> P.b",
     STATUS_NOT_SATISFIED},
    {"a broken initial invariant", ONE("int n;", "a { n > 0 }", "a -> a {}"), "E<> true",
     STATUS_ERROR, "initial state"},
    {"an endless function is named", RUNS("int n; void spin() { while (n == 0) n = 0; }", "spin()"),
     "E<> P.b", STATUS_UNKNOWN, "the function spin"},

    {"a call inside its own arguments",
     RUNS("int n; int f(int p, int q) { int d = p - q; return d; }", "n = f(9, f(5, 2))"), "sup: n",
     STATUS_VALUE, "6"},
    {"the left operand is read before the right one writes it",
     RUNS("int n = 1, m; int bump() { n = 10; return 1; }", "m = n + bump()"), "sup: m",
     STATUS_VALUE, "2"},
    {"two record results do not share their cells",
     RUNS("typedef struct { int v; } R; bool same; R f(int v) { R r; r.v = v; return r; }",
          "same = f(1) == f(2)"),
     "E<> same", STATUS_NOT_SATISFIED},
    {"quantifiers too long to unroll",
     RUNS("int v[300]; int n; void fill() { for (i : int[0,299]) v[i] = i % 3; }",
          "fill(), n = (sum (i : int[0,299]) v[i]) + (forall (i : int[0,299]) v[i] < 3)"),
     "sup: n", STATUS_VALUE, "301"},
    {"a variable that is written on one branch only stays live",
     ONE("int[0,3] n = 2; bool k; void f() { if (k) n = 1; }", "a, b, c, d",
         "a -> b {}, b -> c { assign f(); }, c -> d { guard n == 2; }, a -> d { guard k; }"),
     "E<> P.d", STATUS_SATISFIED},
    {"a clock that is reset on one branch only is kept",
     ONE("clock x, y; bool k; void f() { if (k) x = 0; }", "a, b, c, d",
         "a -> b { guard y >= 5; }, b -> c { assign f(); }, c -> d { guard x < 5; }"),
     "E<> P.d", STATUS_NOT_SATISFIED},
    {"a copied clock keeps its value",
     ONE("clock x, y, z;", "a, b, c, d",
         "a -> b { guard z >= 7; }, b -> c { assign x = y; }, c -> d { guard x < 7; }"),
     "E<> P.d", STATUS_NOT_SATISFIED},

    {"sums that pass 16 bits",
     ONE("clock x, y;", "a { x <= 8000 }, b { x <= 8000 }, c",
         "a -> b { guard x == 8000; assign x = 0; }, b -> c { guard x == 8000 && y < 8001; }"),
     "E<> P.c", STATUS_NOT_SATISFIED},
    {"constants that need 64 bits",
     ONE("clock x, y;", "a { x <= 1000000000 }, b { x < 1000000000 }", "a -> b { assign x = 0; }"),
     "sup: y", STATUS_VALUE, "<2000000000"},
    {"bounds of a clock",
     ONE("clock x;", "a, b { x <= 3 }, c", "a -> b { guard x > 1; }, a -> c { guard x >= 9; }"),
     "bounds{!P.a}: x", STATUS_VALUE, "(1,3] [9,inf)"},
    {"bounds of an integer",
     ONE("int n;", "a, b", "a -> b { select i : int[1,2]; assign n = i * i; }"), "bounds: n",
     STATUS_VALUE, "[0,1] [4,4]"},

    {"the time limit", COUNTER, "A[] i + j >= 0", STATUS_UNKNOWN, "time limit", {.seconds = 1e-9}},
    {"the memory limit",
     COUNTER,
     "A[] i + j >= 0",
     STATUS_UNKNOWN,
     "memory limit of 1.0 MiB",
     {.bytes = 1 << 20}},
    {"the memory limit in a liveness search",
     COUNTER,
     "A<> i + j == 4000",
     STATUS_UNKNOWN,
     "memory limit",
     {.bytes = 1 << 20}},
    {"a goal at the depth limit", COUNTER, "E<> i == 5", STATUS_SATISFIED, NULL, {.depth = 5}},
    {"a goal past the depth limit",
     COUNTER,
     "E<> i == 6",
     STATUS_UNKNOWN,
     "depth limit",
     {.depth = 5}},
    {"bit-state hashing proves nothing absent",
     RUNS("int n;", "n = 1"),
     "E<> n == 2",
     STATUS_UNKNOWN,
     "bit-state",
     {.approximation = APPROXIMATE_BIT_STATE}},
    {"a hull that covers a gap is inconclusive",
     ONE("clock x, y;", "a, b { y <= 0 }",
         "a -> b { guard x == 1; assign y = 0; }, a -> b { guard x == 3; assign y = 0; }"),
     "E<> P.b && x > 1 && x < 3",
     STATUS_UNKNOWN,
     "convex-hull",
     {.approximation = APPROXIMATE_HULL}},
    {"threads find a deep goal",
     COUNTER,
     "E<> i == 300 && j == 300",
     STATUS_SATISFIED,
     NULL,
     {.threads = 4}},

    {"stopwatches prove safety", STOPWATCH, "A[] P.b imply w <= 2", STATUS_SATISFIED},
    {"a stopwatch run that replays is a witness", STOPWATCH, "E<> P.c && w == 2", STATUS_SATISFIED},
    {"stopwatches prove the absence of deadlock", STOPWATCH, "A[] P.c || !deadlock",
     STATUS_SATISFIED},
    {"a stopped clock never reaches its guard",
     ONE("clock w;", "a { w' == 0 }", "a -> a { guard w >= 1; }"), "E<> deadlock",
     STATUS_SATISFIED},
    {"what only the over-approximation reaches is unknown",
     ONE("clock x, y, w;", "a { x <= 2 }, b { w' == 0 }, c",
         "a -> b { assign y = 0; }, b -> c { guard y == 2 && w == 0 && x == 3; }"),
     "E<> P.c", STATUS_UNKNOWN, "stopwatches"},
    {"doubles that nothing reads are ignored",
     RUNS("double d; void f() { if (d > 0.5) d = random(3); }", "d = d + 0.5, f()"), "E<> P.b",
     STATUS_SATISFIED},
    {"a double in a guard is named", ONE("double d;", "a, b", "a -> b { guard d > 0.5; }"),
     "E<> P.b", STATUS_UNSUPPORTED, "floating-point"},
    {"a function that UPPAAL runs before a query is named",
     RUNS("int n; void __ON_BEGIN__() { n = 2; }", "n++"), "sup: n", STATUS_UNSUPPORTED,
     "__ON_BEGIN__"},
    {"such a function is ignored if it changes no variable",
     RUNS("int n; void __ON_BEGIN__() { int k; k = n; }", "n++"), "sup: n", STATUS_VALUE, "1"},
    {"an assignment yields its variable",
     RUNS("int n; int v[2];", "(n = 5) -= 3, ++(++v[1]) *= n, (v[1] += 1)++"), "sup{P.b}: n, v[1]",
     STATUS_VALUE, "2, 6"},
    {"locations have numbers", ONE("", "a, b, c, d", "a -> c {}, c -> d {}"), "bounds: P.location",
     STATUS_VALUE, "[0,0] [2,3]"},
    {"a cost clock that nothing reads is ignored",
     ONE("clock cost;", "a { cost' == 3 }, b", "a -> b {}"), "E<> P.b", STATUS_SATISFIED},
    {"a cost clock in the query is named", ONE("clock cost;", "a { cost' == 3 }, b", "a -> b {}"),
     "E<> cost > 2", STATUS_UNSUPPORTED, "rates"},
};

static Answer *ask(const char *model, const char *formula, SearchSettings settings)
{
    g_autoptr(Network) network = network_from_xta(model);
    g_autoptr(Property) property = property_from_text(network, formula);
    return query_run(network, property, &settings, NULL);
}

static void meets_expectation(void **state)
{
    const Expectation *expected = *state;
    g_autoptr(Answer) answer = ask(expected->model, expected->formula, expected->settings);
    assert_string_equal(answer_status_name(answer->status), answer_status_name(expected->status));
    if (expected->status == STATUS_VALUE)
        assert_string_equal(answer->value, expected->says);
    else if (expected->says)
        assert_contains(answer->message, expected->says);
    if (expected->status == STATUS_ERROR)
        assert_int_equal(answer->trace->ending, ENDING_ERROR);
}

static TraceEnding ending_of(const char *model)
{
    g_autoptr(Answer) answer = ask(model, "A<> false", (SearchSettings){.trace = TRACE_SOME});
    assert_int_equal(answer->status, STATUS_NOT_SATISFIED);
    return answer->trace->ending;
}

static void a_counterexample_says_how_it_ends(G_GNUC_UNUSED void **state)
{
    assert_int_equal(ending_of(ONE("clock x;", "a { x <= 1 }", "a -> a { assign x = 0; }")),
                     ENDING_CYCLE);
    assert_int_equal(ending_of(ONE("clock x;", "a { x <= 1 }", "a -> a {}")), ENDING_ZENO_CYCLE);
    assert_int_equal(ending_of(ONE("clock x;", "a { x <= 0 }", "a -> a { assign x = 0; }")),
                     ENDING_ZENO_CYCLE);
    assert_int_equal(ending_of(ONE("clock x;", "a { x <= 1 }", "a -> a { guard x > 1; }")),
                     ENDING_DEADLOCK);
    assert_int_equal(ending_of(ONE("clock x;", "a", "a -> a {}")), ENDING_ENDLESS_DELAY);
}

static void the_wait_for_a_premise_is_no_part_of_the_cycle(G_GNUC_UNUSED void **state)
{
    g_autoptr(Answer) answer = ask(ONE("clock x;", "a { x <= 2 }", "a -> a {}"),
                                   "x >= 2 --> x <= 0", (SearchSettings){.trace = TRACE_SOME});
    const GArray *steps = answer->trace->steps;
    assert_int_equal(answer->trace->cycle_start, steps->len - 1);
    assert_int_equal(g_array_index(steps, TraceStep, steps->len - 1).delay, 0);
}

static void delays_are_as_simple_as_strict_bounds_allow(G_GNUC_UNUSED void **state)
{
    g_autoptr(Answer) answer = ask(ONE("clock x;", "a, b", "a -> b { guard x > 2 && x < 3; }"),
                                   "E<> P.b", (SearchSettings){.trace = TRACE_SOME});
    g_autofree char *delay =
        trace_format_time(answer->trace, g_array_index(answer->trace->steps, TraceStep, 0).delay);
    assert_string_equal(delay, "2.5");
}

static void threads_visit_each_discrete_state(G_GNUC_UNUSED void **state)
{
    const char *model = ONE("int[0,299] i, j;", "a",
                            "a -> a { guard i < 299; assign i++; },"
                            "a -> a { guard j < 299; assign j++; }");
    g_autoptr(Answer) answer =
        ask(model, "A[] i + j >= 0", (SearchSettings){.threads = 4, .reductions_off = true});
    assert_int_equal(answer->status, STATUS_SATISFIED);
    assert_int_equal(answer->statistics.discrete, 300 * 300);
}

/* Most of these zones are covered after they were expanded, so the store has given them up. */
static void a_path_leads_through_zones_that_were_freed(G_GNUC_UNUSED void **state)
{
    const char *model =
        "int[0,9] n; clock t; process P(const int[0,3] me) { clock x; state a { x <= 3 }; init a;"
        "trans a -> a { guard x >= 2; assign x = 0, n = me == 0 && n < 9 ? n + 1 : n; }; }"
        "system P;";
    for (unsigned threads = 1; threads <= 4; threads += 3) {
        g_autoptr(Answer) answer =
            ask(model, "E<> n == 9 && t >= 27 && P(1).x == 3",
                (SearchSettings){.trace = TRACE_SOME, .threads = threads, .reductions_off = true});
        assert_int_equal(answer->status, STATUS_SATISFIED);
        assert_true(answer->trace->steps->len >= 4 * 8);
        assert_true(answer->statistics.visited > answer->statistics.stored);
    }
}

static void the_time_limit_holds_inside_one_expansion(G_GNUC_UNUSED void **state)
{
    const char *model = "broadcast chan c; process R(const int[0,39] me) { state a, b, d; init a;"
                        "trans a -> b { sync c?; }, a -> d { sync c?; }; }"
                        "process S() { state a; init a; trans a -> a { sync c!; }; } system R, S;";
    const char *formulas[] = {"A[] S.a", "S.a --> S.a"};
    SearchSettings settings = {.seconds = 0.01, .reductions_off = true};
    for (size_t i = 0; i < G_N_ELEMENTS(formulas); i++) {
        g_autoptr(Answer) answer = ask(model, formulas[i], settings);
        assert_contains(answer->message, "time limit");
    }
    settings.approximation = APPROXIMATE_BIT_STATE;
    g_autoptr(Answer) answer = ask(model, formulas[0], settings);
    assert_contains(answer->message, "time limit");
}

static void the_time_limit_is_noticed_after_one_costly_step(G_GNUC_UNUSED void **state)
{
    const char *model =
        ONE("int n; clock x; int f() { int s; for (i : int[1,500]) for (j : int[1,500]) "
            "s = (s + n) % 7; return s; }",
            "a { x <= 1 }", "a -> a { guard f() >= 0 && n < 999; assign n++, x = 0; }");
    const char *formulas[] = {"A[] n < 999", "A<> n == 999", "A[] n < 999"};
    for (size_t i = 0; i < G_N_ELEMENTS(formulas); i++) {
        g_autoptr(Answer) answer =
            ask(model, formulas[i],
                (SearchSettings){.seconds = 0.001,
                                 .approximation = i == 2 ? APPROXIMATE_BIT_STATE : 0});
        assert_contains(answer->message, "time limit");
        assert_in_range(answer->statistics.visited, 0, 8);
    }
}

int main(void)
{
    struct CMUnitTest table[G_N_ELEMENTS(expectations)];
    for (size_t i = 0; i < G_N_ELEMENTS(expectations); i++)
        table[i] = (struct CMUnitTest){.name = expectations[i].name,
                                       .test_func = meets_expectation,
                                       .initial_state = (void *)&expectations[i]};
    const struct CMUnitTest others[] = {
        cmocka_unit_test(a_counterexample_says_how_it_ends),
        cmocka_unit_test(the_wait_for_a_premise_is_no_part_of_the_cycle),
        cmocka_unit_test(delays_are_as_simple_as_strict_bounds_allow),
        cmocka_unit_test(threads_visit_each_discrete_state),
        cmocka_unit_test(a_path_leads_through_zones_that_were_freed),
        cmocka_unit_test(the_time_limit_holds_inside_one_expansion),
        cmocka_unit_test(the_time_limit_is_noticed_after_one_costly_step),
    };
    return cmocka_run_group_tests(table, NULL, NULL) + cmocka_run_group_tests(others, NULL, NULL);
}
