/* What is said of deadlocks, of edges that are disabled in a trace, and of vacuous queries. */
#include "core/model/diagnostic.h"
#include "engine/explain/disabled.h"
#include "engine/explain/halt.h"
#include "engine/explain/vacuity.h"
#include "engine/survey/survey.h"
#include "tests/support/models.h"
#include "tests/support/test.h"
#include "tests/survey/outline.h"

static void note_halt(const Halt *halt, const Trace *trace, void *text)
{
    assert_int_equal(trace->ending, ENDING_DEADLOCK);
    g_string_append_printf(text, "%s\n", halt_kind_name(halt->kind));
    for (guint i = 0; i < halt->blocks->len; i++)
        g_string_append_printf(text, "%s\n", g_array_index(halt->blocks, Block, i).text);
}

static void assert_halts(const char *model, const char *expected)
{
    g_autoptr(Document) document = document_from_text(model);
    g_autoptr(Network) network = network_from_document(document);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *doubt =
        halt_search(document, network, &(SearchSettings){0}, NULL, note_halt, text);
    if (doubt)
        g_string_append_printf(text, "unknown: %s\n", doubt);
    assert_string_equal(text->str, expected);
}

static void a_model_that_runs_for_ever_has_no_halt(G_GNUC_UNUSED void **state)
{
    assert_halts("process P() { state a; init a; trans a -> a {}; } system P;", "");
}

static void each_kind_is_reported_once(G_GNUC_UNUSED void **state)
{
    assert_halts("clock x; int n; process P() { state a, b, c, d, e { x <= 3 }, f; init a; trans"
                 " a -> b {}, a -> c {}, a -> d {}, d -> a { guard n > 0; }, a -> f {},"
                 " f -> e { assign x = 0; }, e -> a { guard x > 5; }; } system P;",
                 "finished\nP: has ended in b\n"
                 "stuck\nP: d -> a: the guard needs n > 0, but n is 0 in d\n"
                 "time stops\nP: e -> a: the guard needs x > 5, but x is at most 3 in e\n"
                 "P: time cannot pass beyond x <= 3 in e\n");
}

static void processes_that_wait_for_each_other(G_GNUC_UNUSED void **state)
{
    assert_halts("chan ask, tell; process P() { state a, b; init a; trans a -> b { sync ask!; },"
                 " b -> a { sync tell?; }, a -> b {}; } process Q() { state s, t; init s; trans"
                 " s -> t { sync ask?; }, t -> s { sync tell!; }; } system P, Q;",
                 "stuck\nP: b -> a: nobody is ready to send tell: that happens only in Q.t\n"
                 "Q: s -> t: nobody is ready to send ask: that happens only in P.a\n");
}

static void only_the_invariant_that_runs_out_is_blamed(G_GNUC_UNUSED void **state)
{
    assert_halts(
        "clock x; process P() { state a { x <= 9 }; init a; } process Q() { state s { x <= 2 };"
        " init s; trans s -> s { guard x > 2; }; } system P, Q;",
        "time stops\nP: has ended in a\n"
        "Q: s -> s: the guard needs x > 2, but x is at most 2 in s\n"
        "Q: time cannot pass beyond x <= 2 in s\n");
}

static void an_urgent_channel_can_stop_time(G_GNUC_UNUSED void **state)
{
    assert_halts(
        "urgent broadcast chan go; int n; process P() { state a, b { n > 0 }; init a; trans"
        " a -> b { sync go!; }; } system P;",
        "time stops\nP: a -> b: the invariant n > 0 of b would not hold afterwards\n"
        "P: time cannot pass, because the channel of a -> b is urgent\n");
}

#define CALL(guard)                                                                                \
    "component Main|int n;\nlocation Start\nlocation End\ninstance oven|Oven\nedge Start|oven\n"   \
    "edge oven|End\ncomponent Oven\nlocation Cold\nlocation Done\nedge Cold|Done|" guard "\n"

static void a_project_halts_in_its_own_words(G_GNUC_UNUSED void **state)
{
    assert_halts(CALL(""), "finished\nMain: has ended in End\n");
    assert_halts(CALL("n > 0"), "stuck\nMain: waits for oven to finish\n"
                                "oven: Cold -> Done: the guard needs n > 0, but n is 0 in Cold\n");
}

static void an_error_leaves_the_halts_unknown(G_GNUC_UNUSED void **state)
{
    assert_halts(
        "int[0,1] n; process P() { state a; init a; trans a -> a { assign n++; }; } system P;",
        "unknown: n cannot hold 2: its range is 0 to 1, in P: a -> a\n");
}

static void disabled_edges_are_explained_at_any_step(G_GNUC_UNUSED void **state)
{
    g_autoptr(Document) document = document_from_text(
        "clock x; int n; process P() { state a, b, c; init a; trans a -> b { guard x > 4; assign n "
        "= 1; },"
        " a -> c { guard n == 1; }, b -> a { guard x < 3; }, b -> c { guard x > 9; }; } system P;");
    g_autoptr(Network) network = network_from_document(document);
    g_autoptr(Answer) path = survey_path(document, network, element_named(document, "P.b")->id,
                                         NULL, &(SearchSettings){0}, NULL);
    const char *expected[][2] = {{"P: a -> c", "the guard needs n == 1, but n is 0 in a"},
                                 {"P: b -> a", "the guard needs x < 3, but x is already "}};
    for (uint32_t step = 0; step < G_N_ELEMENTS(expected); step++) {
        g_autoptr(GArray) disabled = explain_disabled(document, network, path->trace, step);
        assert_int_equal(disabled->len, 1);
        assert_int_equal(g_array_index(disabled, Disabled, 0).edge,
                         element_named(document, expected[step][0])->id);
        assert_contains(g_array_index(disabled, Disabled, 0).why, expected[step][1]);
    }
    g_autoptr(GArray) beyond = explain_disabled(document, network, path->trace, 7);
    assert_int_equal(beyond->len, 0);
}

static void vacuous_queries_get_a_warning(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"P(0).c --> P(0).a", "the query holds only because its premise 'P(0).c' is never true"},
        {"A[] n > 1 imply P(1).b",
         "the query holds only because its premise 'n > 1' is never true"},
        {"A[] forall (i : T) P(i).c imply n == 7",
         "the query holds only because its premise 'P(i).c' is never true"},
        {"A[] (P(0).b imply n == 1) && (P(0).c imply n == 2)",
         "a part of the query holds only because its premise 'P(0).c' is never true"},
        {"A[] forall (i : T) P(i).b imply n == 1", NULL},
        {"P(0).b --> n == 1", NULL},
        {"A[] not P(0).c", NULL},
    };
    g_autoptr(Network) network = network_from_xta(
        "typedef int[0,1] T; int n; process P(const T id) { state a, b, c; init a; trans"
        " a -> b { assign n = 1; }; } system P;");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Property) property = property_from_text(network, cases[i][0]);
        g_autoptr(GPtrArray) warnings = diagnostics_new();
        warn_if_vacuous(network, property, cases[i][0], &(SearchSettings){0}, NULL, warnings);
        assert_int_equal(warnings->len, cases[i][1] != NULL);
        if (cases[i][1])
            assert_string_equal(((Diagnostic *)warnings->pdata[0])->message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_that_runs_for_ever_has_no_halt),
        cmocka_unit_test(each_kind_is_reported_once),
        cmocka_unit_test(processes_that_wait_for_each_other),
        cmocka_unit_test(only_the_invariant_that_runs_out_is_blamed),
        cmocka_unit_test(an_urgent_channel_can_stop_time),
        cmocka_unit_test(a_project_halts_in_its_own_words),
        cmocka_unit_test(an_error_leaves_the_halts_unknown),
        cmocka_unit_test(disabled_edges_are_explained_at_any_step),
        cmocka_unit_test(vacuous_queries_get_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
