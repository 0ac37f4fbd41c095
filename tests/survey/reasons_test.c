/* One small model for each kind of reason, with the whole of its wording. */
#include "tests/support/models.h"
#include "tests/support/test.h"
#include "tests/survey/outline.h"
#include "tests/survey/surveyed.h"

typedef struct {
    const char *name, *model, *element;
    Reach reach;
    const char *why;
} Expectation;

#define PROCESS(name, states, edges) " process " name "() { state " states "; trans " edges "; }"
#define ONE(declarations, states, edges)                                                           \
    declarations PROCESS("P", states "; init a", edges) " system P;"
#define TWO(declarations, edges, other_states, other_edges)                                        \
    declarations PROCESS("P", "a, b; init a", edges)                                               \
        PROCESS("Q", other_states, other_edges) " system P, Q;"
#define FAMILY(declarations, edges)                                                                \
    declarations " process P(const int[0,2] id) { state a, b; init a; trans " edges "; } system "  \
                 "P;"
#define CALL(guard, inner)                                                                         \
    "component Main|clock x; int n;\nlocation Start\nlocation End\ninstance oven|Oven\n"           \
    "edge Start|oven|" guard "\nedge oven|End\n" inner
#define OVEN(invariant, guard)                                                                     \
    "component Oven\nlocation Cold|" invariant "\nlocation Done\nedge Cold|Done|" guard "\n"

static const Expectation expectations[] = {
    {"no way in", ONE("", "a, b", "a -> a {}"), "P.b", REACH_NO, "no edge leads to it"},
    {"only a loop", ONE("", "a, b", "b -> b {}"), "P.b", REACH_NO,
     "no edge leads to it but its own loop"},
    {"an island", ONE("", "a, b, c", "b -> c {}, c -> b {}"), "P.b", REACH_NO,
     "it is entered only from c, which is unreachable; no chain of edges leads there from the "
     "initial location"},
    {"a chain ends in its first obstacle",
     ONE("bool on;", "a, b, c, d", "c -> d {}, b -> c {}, a -> b { guard on; }"), "P.d", REACH_NO,
     "it is entered only from c, which is unreachable; the first obstacle is a -> b: the guard "
     "needs on, but on is always false"},
    {"an edge from an unreachable source", ONE("", "a, b", "a -> b { guard false; }, b -> a {}"),
     "P: b -> a", REACH_NO,
     "its source b is unreachable; the first obstacle is a -> b: the guard needs false, which is "
     "always false"},
    {"edges with one obstacle share a sentence",
     ONE("int n;", "a, b, c", "a -> b {}, a -> c { guard n > 0; }, b -> c { guard n > 0; }"), "P.c",
     REACH_NO, "a -> c and b -> c: the guard needs n > 0, but n is always 0"},

    {"a clock stays too small", ONE("clock x;", "a { x <= 20 }, b", "a -> b { guard x >= 30; }"),
     "P.b", REACH_NO, "a -> b: the guard needs x >= 30, but x is at most 20 in a"},
    {"a clock is too large by then",
     ONE("clock x;", "a, b, c", "a -> b { guard x > 7; }, b -> c { guard x < 2; }"), "P: b -> c",
     REACH_NO, "the guard needs x < 2, but x is already above 7 in b"},
    {"another process bounds the clock",
     TWO("clock x; const int K = 9;", "a -> b { guard x > K; }", "s { x < 4 }; init s",
         "s -> s { assign x = 0; }"),
     "P: a -> b", REACH_NO, "the guard needs x > K (K is 9), but x is below 4 in a"},
    {"no time passes in an urgent location",
     "clock x;" PROCESS("P", "a, b; urgent a; init a", "a -> b { guard x > 0; }") " system P;",
     "P: a -> b", REACH_NO, "the guard needs x > 0, but x is at most 0 in a, which is urgent"},
    {"the range of a variable",
     ONE("int n;", "a, b", "a -> a { guard n < 3; assign n++; }, a -> b { guard n == 5; }"),
     "P: a -> b", REACH_NO, "the guard needs n == 5, but n only ever has the values 0 to 3"},
    {"the values in one location",
     ONE("int n;", "a, b, c",
         "a -> b { assign n = 1; }, a -> b { assign n = 4; }, b -> a { assign n = 2; }, b -> c { "
         "guard n == 2; }"),
     "P: b -> c", REACH_NO, "the guard needs n == 2, but n is only ever 1 or 4 in b"},
    {"two clauses that never hold together",
     ONE("int n, m;", "a, b",
         "a -> a { assign n = 1, m = 1; }, a -> b { guard n == 1 && m == 0; }"),
     "P: a -> b", REACH_NO, "the guard needs m == 0, but m is always 1 in a when n == 1"},
    {"a difference of clocks", ONE("clock x, y;", "a, b", "a -> b { guard x - y > 1; }"),
     "P: a -> b", REACH_NO, "the guard needs x - y > 1, which never holds in a"},

    {"a clock compared with itself", ONE("clock x;", "a, b", "a -> b { guard x - x > 1; }"),
     "P: a -> b", REACH_NO, "the guard needs x - x > 1, which never holds in a"},
    {"a function that reads much",
     ONE("int v[9], n = 2; bool full() { return v[n] > n; }", "a, b",
         "a -> a { select i : int[0,8]; assign v[i] = i % 2, n = i; }, a -> b { guard full(); }"),
     "P: a -> b", REACH_NO,
     "the guard needs full(), which never holds in a (n is only ever 0 to 8)"},
    {"a guard that cannot be computed is not blamed",
     ONE("chan go;", "a, b", "a -> b { guard random(1) < 0.5; sync go?; }"), "P: a -> b", REACH_NO,
     "no process has an edge that sends go"},

    {"a channel that nobody uses", ONE("chan go;", "a, b", "a -> b { sync go!; }"), "P: a -> b",
     REACH_NO, "no process has an edge that receives go"},
    {"a process cannot talk to itself",
     ONE("chan go;", "a, b", "a -> b { sync go!; }, a -> a { sync go?; }"), "P: a -> b", REACH_NO,
     "no other process receives go, and none synchronises with itself"},
    {"the partner is cut off",
     TWO("chan go;", "a -> b { sync go?; }", "s, t; init s", "t -> s { sync go!; }"), "P: a -> b",
     REACH_NO, "nobody is ever ready to send go: that happens only in Q.t, which is unreachable"},
    {"the partner's guard is never met",
     TWO("chan go; bool on;", "a -> b { sync go?; }", "s; init s",
         "s -> s { guard on; sync go!; }"),
     "P: a -> b", REACH_NO,
     "nobody is ever ready to send go: s -> s in Q would, but its guard on is always false"},
    {"a cascade goes back to its root",
     TWO("chan go; clock x;", "a -> b { sync go?; }", "s { x <= 1 }, t; init s",
         "s -> t { guard x > 1; }, t -> s { sync go!; }"),
     "P: a -> b", REACH_NO,
     "nobody is ready to send go at that moment: that happens only in Q.t, which is unreachable; "
     "that goes back to s -> t in Q: the guard needs x > 1, but x is at most 1 in s"},
    {"a circle of waiting has no root",
     TWO("chan go, on;", "a -> b { sync go?; }, b -> a { sync on!; }", "s, t; init s",
         "s -> t { sync on?; }, t -> s { sync go!; }"),
     "P: a -> b", REACH_NO,
     "nobody is ever ready to send go: that happens only in Q.t, which is unreachable"},
    {"an index that nobody uses",
     TWO("chan go[2];", "a -> b { sync go[0]?; }", "s; init s", "s -> s { sync go[1]!; }"),
     "P: a -> b", REACH_NO,
     "nobody is ever ready to send go[0]: no edge offers it with that index"},
    {"the partner comes too late",
     TWO("chan go; clock x;", "a -> b { guard x < 2; sync go!; }", "s, t; init s",
         "s -> t { guard x > 3; }, t -> s { sync go?; }"),
     "P: a -> b", REACH_NO,
     "nobody is ready to receive go at that moment: that happens only in Q.t"},
    {"the partner's guard fails",
     TWO("chan go; clock x;", "a -> b { guard x < 2; sync go!; }", "s, t; init s",
         "s -> t { guard x > 3; sync go?; }"),
     "P: a -> b", REACH_NO,
     "nobody is ready to receive go at that moment: s -> t in Q would, but its guard x > 3 is "
     "false then"},
    {"the partner has another index",
     TWO("chan go[2]; int[0,1] n;", "a -> b { sync go[n]!; }", "s; init s",
         "s -> s { sync go[1 - n]?; }, s -> s { assign n = 1; }"),
     "P: a -> b", REACH_NO,
     "nobody is ready to receive go[n] at that moment: s -> s #1 in Q offers go[1 - n]?, but with "
     "another index"},

    {"the target's invariant", ONE("clock x;", "a, b { x <= 2 }", "a -> b { guard x > 5; }"),
     "P: a -> b", REACH_NO, "the invariant x <= 2 of b would not hold afterwards"},
    {"the invariant of a receiver",
     TWO("broadcast chan go; int n;", "a -> b { sync go!; }", "s, t { n > 0 }; init s",
         "s -> t { sync go?; }"),
     "P: a -> b", REACH_NO, "the invariant n > 0 of Q.t would not hold afterwards"},
    {"a committed location",
     TWO("int n;", "a -> b { guard n == 0; }", "s, t; commit s; init s",
         "s -> t { assign n = 1; }"),
     "P: a -> b", REACH_NO, "the committed location Q.s always goes first"},
    {"a priority",
     PROCESS("P", "a, b; init a", "a -> b {}")
         PROCESS("Q", "s; init s", "s -> s {}") " system P < Q;",
     "P: a -> b", REACH_NO, "a transition of higher priority always wins, such as s -> s in Q"},

    {"no instance", FAMILY("int n;", "a -> b { guard n > 0; }"), "P.b", REACH_NO,
     "no instance reaches it; a -> b: the guard needs n > 0, but n is always 0"},
    {"only some instances", FAMILY("int[0,2] n;", "a -> b { guard n == id; }"), "P.b", REACH_YES,
     "only some instances reach it; not P(1) or P(2); in P(1): a -> b: the guard needs n == id (id "
     "is 1), but n is always 0; in P(2): a -> b: the guard needs n == id (id is 2), but n is "
     "always 0"},
    {"instances with one reason", FAMILY("", "a -> b { guard id == 1; }"), "P: a -> b", REACH_YES,
     "only some instances take it; not P(0) or P(2): the guard needs id == 1, which is always "
     "false"},
    {"every instance", FAMILY("", "a -> b {}"), "P.b", REACH_YES, NULL},

    {"an instance that is never started", CALL("n > 0", OVEN("", "")), "Oven.Cold", REACH_NO,
     "the instance is never started; the first obstacle is Start -> oven in Main: the guard needs "
     "n > 0, but n is always 0"},
    {"an instance that never finishes", CALL("", OVEN("", "n > 0")), "Main.End", REACH_NO,
     "it is entered only from the end of oven, which is unreachable; the first obstacle is a call: "
     "oven never finishes; that goes back to Cold -> Done in oven: the guard needs n > 0, but n is "
     "always 0"},
    {"a final location", CALL("", OVEN("", "n > 0")), "Oven.Done", REACH_NO,
     "Cold -> Done: the guard needs n > 0, but n is always 0"},
    {"an instance that cannot start", CALL("x > 3", OVEN("x <= 1", "")), "Main: oven -> End",
     REACH_NO,
     "no call returns from oven; the first obstacle is a call: oven cannot start: the invariant x "
     "<= 1 of oven.Cold would not hold afterwards"},

    {"a run-time error", ONE("int[0,1] n;", "a, b, c", "a -> b { assign n = 2; }, b -> c {}"),
     "P.c", REACH_UNKNOWN, "n cannot hold 2: its range is 0 to 1, in P: a -> b"},
    {"a random number may have any value",
     ONE("int n;", "a, b, c", "a -> b { assign n = fint(random(5)); }, b -> c { guard n == 3; }"),
     "P.c", REACH_UNKNOWN, NULL},
    {"a chain of branch points may lead anywhere",
     "process P() { state a, b; branchpoint m, n; init a; trans a -> m {}, m -> n {}, n -> b {}; } "
     "system P;",
     "P.b", REACH_UNKNOWN, NULL},
    {"a stopped clock",
     ONE("clock x, w;", "a { x <= 2 }, b { x <= 5 && w' == 0 }, c",
         "a -> b { guard x == 2; }, b -> c { guard w > 2; }"),
     "P.c", REACH_NO, "b -> c: the guard needs w > 2, but w is at most 2 in b"},
};

static void meets_expectation(void **state)
{
    const Expectation *expected = *state;
    g_autoptr(Document) document = document_from_text(expected->model);
    g_autoptr(Network) network = network_from_document(document);
    g_autoptr(Surveyed) surveyed = surveyed_new(
        document, network, (SurveyRequest){.edges = true, .instances = true}, (SearchSettings){0});
    ElementId element = element_named(document, expected->element)->id;
    const Finding *finding = surveyed_find(surveyed, element);
    assert_int_equal(finding->reach, expected->reach);
    if (expected->why)
        assert_string_equal(finding->why, expected->why);
    else
        assert_int_equal(finding->why == NULL, expected->reach == REACH_YES);

    g_autoptr(Answer) path =
        survey_path(document, network, element, NULL, &(SearchSettings){0}, NULL);
    assert_int_equal(path->trace != NULL, expected->reach == REACH_YES);
    if (expected->reach == REACH_NO)
        assert_string_equal(path->message, expected->why);
}

int main(void)
{
    struct CMUnitTest tests[G_N_ELEMENTS(expectations)];
    for (size_t i = 0; i < G_N_ELEMENTS(expectations); i++)
        tests[i] = (struct CMUnitTest){expectations[i].name, meets_expectation,
                                       .initial_state = (void *)&expectations[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
