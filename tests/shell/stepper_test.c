/* Reading a trace through the commands: folding, values, searches, reasons and the way round. */
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

/* The trace: 1 Noise chatters, 2 and 3 Worker fills the log, 4 it walks into the trap, 5 it fails.
 */
static const char MODEL[] = "typedef struct { int id; bool seen[2]; } entry_t;\n"
                            "entry_t log[2]; int n, noise; clock x, y;\n"
                            "int twice(int v) { return 2 * v; }\n"
                            "void note(int id) {\n"
                            "    int k; for (k = 0; k < 2; k++)\n"
                            "        log[n].seen[k] = k == n;\n"
                            "    log[n++].id = twice(id);\n"
                            "}\n"
                            "process Noise() { state Quiet, Loud; commit Quiet; init Quiet; trans "
                            "Quiet -> Loud { assign noise = 0; }; }\n"
                            "process Worker() { state A, B { x <= 9 }, C { x <= 4 }, Trap { x <= 4 "
                            "}, Bad, Fine; init A; trans\n"
                            "    A -> B { guard x >= 2; assign note(3), x = 0; },\n"
                            "    B -> C { guard x > 1; assign note(4), x = 0; },\n"
                            "    C -> Trap { }, C -> Fine { guard x >= 3; }, Trap -> Bad { }; }\n"
                            "system Noise, Worker;\n";

static Desk *desk_with(const char *model, const char *formula)
{
    Desk *desk = desk_from_xta(model);
    desk_do_format(desk, "add-query %s", formula);
    assert_contains(desk_do(desk, "run"), "trace loaded");
    return desk;
}

#define FORMULA "A[] not (Worker.Bad && (n == 2 || x > 50))"

static void an_update_unfolds_into_the_statements_that_ran(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(MODEL, FORMULA);
    assert_lacks(desk_do(desk, "step 2"), "line ");
    const char *said = desk_do(desk, "unfold-updates");
    assert_contains(said, "     update note(3), x = 0\n       call note(3)  => id = 3\n");
    assert_contains(said, "line 6: log[n].seen[k] = k == n;  => log[0].seen[0] = true\n");
    assert_contains(said, "line 5: k++  => k = 2\n");
    assert_contains(said,
                    "           call twice(id)  => v = 3\n             line 3: return 2 * v;\n");
    assert_contains(said, "log[0].id = 6");
    assert_contains(desk_do(desk, "next"), "log[1].id = 8");
    assert_lacks(desk_do(desk, "unfold-updates off"), "line ");
}

static void the_last_step_says_why_part_by_part(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(MODEL, FORMULA);
    assert_contains(desk_do(desk, "last"), "     why the property fails here:\n"
                                           "      false: not (Worker.Bad && (n == 2 || x > 50))\n"
                                           "       true: Worker.Bad && (n == 2 || x > 50)\n"
                                           "        true: Worker.Bad\n"
                                           "        true: n == 2 || x > 50\n"
                                           "         true: n == 2  (n = 2)\n"
                                           "         false: x > 50  (x = 0)\n");
    desk_do(desk, "add-query A[] forall (i : int[0,1]) log[i].id < 7\nrun 2");
    assert_contains(desk_do(desk, "last"),
                    "for i = 1\n        false: log[i].id < 7  (log[i].id = 8)\n");
    desk_do(desk, "add-query Worker.C --> Worker.Fine\nrun 3");
    assert_contains(desk_do(desk, "last"), "its premise holds at step 3");
    assert_contains(desk->said->str, "false: Worker.Fine  (Worker is in Bad)");
}

static void steps_fold_away_and_come_back(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(MODEL, FORMULA);
    assert_string_equal(desk_do(desk, "show-steps relevant"), "4 of 5 steps are shown\n");
    assert_contains(desk_do(desk, "next"), "(1 step folded away)\n2  t=2  Worker A -> B");
    assert_contains(desk_do(desk, "step 1"), "Noise Quiet -> Loud");
    assert_string_equal(desk_do(desk, "last\nshow-steps nontrivial"), "3 of 5 steps are shown\n");
    assert_contains(desk_do(desk, "prev"), "3  t=4  Worker B -> C");
    assert_string_equal(desk_do(desk, "first\nshow-steps all\nonly-steps Noise"),
                        "2 of 5 steps are shown\n");
    assert_contains(desk_do(desk, "steps"), "(3 steps folded away)\n5  t=4");
    assert_contains(desk_refuses(desk, "only-steps Nobody"), "no process or component Nobody");
    assert_string_equal(desk_do(desk, "only-steps"), "5 of 5 steps are shown\n");
}

static void lists_of_names_are_read_alike(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with("process P(const int[0,1] a, const int[0,1] b) {\n"
                                     "    state A, B; init A; trans A -> B { }; }\n"
                                     "system P;\n",
                                     "A[] not (P(0,1).B && P(1,0).B)");
    assert_contains(desk_do(desk, "chart-list P(0, 1),\tP(1,0)"), "P(0,1)");
    assert_contains(desk_do(desk, "side-by-side P(0, 1),\tP(1,0)"), "P(0,1) in A; P(1,0) in A");
    assert_contains(desk_refuses(desk, "only-steps P(0, 2)"), "no process or component P(0,2)");
}

static void values_fold_and_are_watched(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(MODEL, FORMULA);
    assert_contains(desk_do(desk, "step 2\nvalues"),
                    "+ log = {{id: 6, seen: {true, false}}, {id: 0, seen: {false, false}}}\n");
    assert_string_equal(desk_do(desk, "fold-value log[1]"),
                        "  - log[1]\n    log[1].id = 0\n    + log[1].seen = {false, false}\n");
    assert_contains(desk_refuses(desk, "fold-value n"), "no array or record");
    assert_contains(desk_do(desk, "values [0].SEEN[1]"), "\nlog[0].seen[1] = false\n");
    assert_string_equal(desk_do(desk, "watch twice(n) + 1"),
                        "watch twice(n) + 1: 3  changed from 1\n");
    assert_string_equal(desk_do(desk, "watch y - x"), "watch y - x: 2\n");
    assert_contains(desk_do(desk, "watch log[n].id > 0 && x < 1\nnext\nvalues"),
                    "watch log[n].id > 0 && x < 1: undefined");
    assert_contains(desk_refuses(desk, "watch n = 3"), "query");
    assert_contains(desk_do(desk, "run\nvalues"), "watch twice(n) + 1: 1\n");
    assert_lacks(desk_do(desk, "unwatch\nvalues"), "watch");
    assert_contains(desk_do(desk, "step 3\nclocks zone\nvalues"),
                    "zone: 0 <= x <= 4\nzone: y > 3\nzone: x - y < -3\n");
}

static void searches_find_their_steps(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(MODEL, FORMULA);
    assert_contains(desk_do(desk, "find NOTE("), "2  t=2");
    assert_contains(desk_do(desk, "find-next"), "3  t=4");
    assert_contains(desk_do(desk, "find-back"), "2  t=2");
    assert_contains(desk_do(desk, "find t=4"), "3  t=4");
    assert_contains(desk_do(desk, "first\nfind-name n"), "2  t=2");
    assert_contains(desk_refuses(desk, "find-name Tra"), "no step");
    assert_contains(desk_do(desk, "first\nfind-change log[1]"), "3  t=4");
    assert_contains(desk_refuses(desk, "find-change noise"), "never changes");
    assert_contains(desk_do(desk, "last-write noise"), "1  t=0");
    assert_contains(desk_do(desk, "last-write n"), "no earlier step writes n\n");
    assert_contains(desk_do(desk, "last-write noise"), "writes noise; this one does");
    assert_contains(desk_do(desk, "find-when log[1].id == 8"), "3  t=4");
    assert_contains(desk_do(desk, "find-when y == 3"),
                    "it comes true in the delay after this step\n2  t=2");
    assert_contains(desk_refuses(desk, "find-when y > 4"), "holds nowhere");
    assert_contains(desk_refuses(desk, "find-when nobody"), "not declared");
    assert_string_equal(desk_do(desk, "value-history n"),
                        "Changes of n\n0  t=0  n = 0  start\n2  t=2  n = 1  Worker A -> B\n3  t=4  "
                        "n = 2  Worker B -> C\n");
    assert_string_equal(desk_do(desk, "open Worker\nselect Trap\nsteps-of"),
                        "Worker.Trap: 1 step\n4  t=4  Worker C -> Trap\n");
    assert_contains(desk_do(desk, "steps-of note"), "Naming note: 2 steps");
    assert_contains(desk_do(desk, "steps-of Fine"), "not on this trace");
}

static void the_point_of_no_return_shows_the_way_round(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(MODEL, FORMULA);
    assert_string_equal(desk_do(desk, "last\nlast-choice"),
                        "The last choice was after step 3\n  1) Worker C -> Trap; delay 0 to 4\n  "
                        "2) Worker C -> Fine; delay 3 to 4\n");
    assert_contains(
        desk_do(desk, "no-return"),
        "step 4 is the point of no return: before it, the failure can still be avoided\n"
        "instead: wait 3, then Worker C -> Fine; branch 2 shows that run");
    assert_contains(desk_do(desk, "branch 2"), "4  t=7  Worker C -> Fine");
    assert_contains(desk_do(desk, "branch 1\nno-return Noise.Loud"), "certain from the start");
    assert_contains(desk_refuses(desk, "no-return n == 7"), "does not come to");
}

/* As early as possible, step 1 would come at x == 0, which is the very thing to avoid. */
static void the_way_round_keeps_the_delays_before_it(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with("clock x; process P() { state A, B; init A; trans A -> B { }, "
                                     "B -> B { assign x = 0; }; }\nsystem P;",
                                     "A[] not (P.B && x == 0)");
    assert_contains(desk_do(desk, "take 1 7\ntake 1 2\nno-return"),
                    "step 2 is the point of no return: before it, the failure can still be "
                    "avoided\ninstead: wait for as long");
    assert_contains(desk_do(desk, "branch 3"), "1  t=7  P A -> B");
}

static void a_delay_can_be_what_dooms_a_run(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with("clock x; int[0,1] n; void more() { n++; }\n"
                                     "process P() { state A { x <= 5 }, B, C, D; urgent B, C; init "
                                     "A; trans A -> B { assign n = 1; },\n"
                                     "B -> C { guard x < 3; }, C -> C { assign more(); }, B -> D { "
                                     "guard x >= 3; }; }\nsystem P;",
                                     "A[] n < 2");
    assert_contains(desk_do(desk, "last"), "n cannot hold 2");
    assert_contains(desk->said->str, "call more()\n         line 1: n++;");
    assert_contains(desk_do(desk, "no-return"),
                    "step 1 is the point of no return: before it, the error can still be "
                    "avoided\ninstead: wait 3, then P A -> B");
}

static void the_name_at_the_cursor_means_its_own_variable(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(
        "int n;\nprocess P() { int n; state A, B; init A; trans A -> B { assign n = 1; }; }\n"
        "process Q() { state A, B; init A; trans A -> B { assign n = 2; }; }\nsystem P, Q;",
        "E<> P.B && Q.B");
    const char *text = desk_text(desk, "P", FIELD_DECLARATIONS);
    uint32_t at = strstr(text, "n;") - text;
    model_set_caret(desk_model(desk), (Span){desk_element(desk, "P"), FIELD_DECLARATIONS, at, at});
    assert_contains(desk_do(desk, "steps-of"), "P A -> B");
    assert_lacks(desk->said->str, "Q A -> B");
    assert_contains(desk_do(desk, "steps-of n"), "Q A -> B");
}

static void a_script_steps_through_calls(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = run_tazone(
        "add-query A[] not Main.Served\nrun 7\nstep 2\nvalues\nstep-into\nstep-into\nstep-out\n"
        "step 2\nstep-over\nside-by-side Main kitchen\n",
        "--plain", source_path("examples/kitchen"), NULL);
    assert_int_equal(run->status, 0);
    assert_contains(
        run->out, "[Ma] Main starts the call to kitchen\n     and [Ki] kitchen begins in Start\n");
    assert_contains(
        run->out,
        "kitchen in Start  changed from idle\nMain in the call to kitchen\nkitchen.oven idle\n");
    assert_contains(run->out, "3  t=0    [Ki] kitchen Start -> F0\n5  t=0      [");
    assert_contains(run->out, "[Ki] kitchen returns from the call at F0\n");
    assert_contains(
        run->out,
        "[Ma] Main returns from the call to kitchen\n     and [Ki] kitchen is idle again\n"
        "     now Main in the call to kitchen; kitchen idle\n");
}

static void a_way_round_that_moves_is_preferred_to_waiting(G_GNUC_UNUSED void **state)
{
    static const char model[] = "process P() { state A, B, Bad, Fine; init A; trans A -> B { }, "
                                "B -> Bad { }, A -> Fine { }, Fine -> A { }; }\nsystem P;";
    g_autoptr(Desk) desk = desk_with(model, "A[] not P.Bad");
    assert_contains(desk_do(desk, "no-return"),
                    "step 1 is the point of no return: after it, only waiting for ever avoids the "
                    "failure\ninstead: at once, P A -> Fine");
    assert_contains(desk_do(desk, "no-return P.B"),
                    "step 1 is the point of no return: before it, P.B can still be avoided\n"
                    "instead: at once, P A -> Fine");
}

static void what_is_in_the_way_of_progress_is_relevant(G_GNUC_UNUSED void **state)
{
#define NOISE "process Noise() { state A, B; commit A; init A; trans A -> B { }; }\n"
    static const char *const cases[][3] = {
        {"bool open = true; " NOISE "process Q() { state A, Shut; commit A; init A; trans A -> "
         "Shut { assign open = false; }; }\n"
         "process P() { state A, B, Done; urgent A; init A; trans A -> B { }, "
         "B -> Done { guard open; }, B -> B { }; }\nsystem Noise, Q, P;",
         "Q A -> Shut", "Noise A"},
        {"clock x; " NOISE
         "process Q() { state A, B, Spin { x <= 1 }; commit A, B; init A; trans A -> B { }, "
         "B -> Spin { }, Spin -> Spin { }; }\n"
         "process P() { state A, B { x <= 5 }, Done; urgent A; init A; trans A -> B { }, "
         "B -> Done { guard x > 3; }; }\nsystem Noise, Q, P;",
         "Q B -> Spin", "Noise A"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Desk) desk = desk_with(cases[i][0], "A<> P.Done");
        assert_contains(desk_do(desk, "show-steps relevant\nsteps"), cases[i][1]);
        assert_lacks(desk->said->str, cases[i][2]);
    }
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_update_unfolds_into_the_statements_that_ran),
        cmocka_unit_test(the_last_step_says_why_part_by_part),
        cmocka_unit_test(steps_fold_away_and_come_back),
        cmocka_unit_test(lists_of_names_are_read_alike),
        cmocka_unit_test(values_fold_and_are_watched),
        cmocka_unit_test(searches_find_their_steps),
        cmocka_unit_test(the_point_of_no_return_shows_the_way_round),
        cmocka_unit_test(the_way_round_keeps_the_delays_before_it),
        cmocka_unit_test(a_delay_can_be_what_dooms_a_run),
        cmocka_unit_test(the_name_at_the_cursor_means_its_own_variable),
        cmocka_unit_test(a_script_steps_through_calls),
        cmocka_unit_test(a_way_round_that_moves_is_preferred_to_waiting),
        cmocka_unit_test(what_is_in_the_way_of_progress_is_relevant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
