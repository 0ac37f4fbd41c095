/* Suites that are worked out by hand, from the command line and from the IDE. */
#include "tests/shell/desk.h"
#include "tests/support/models.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include "engine/compile/program.h"

/* The short way to End is slow, and the quick one is long. */
static const char TWO_WAYS[] =
    "chan slow, quick; broadcast chan done;"
    "process S() { clock x; state A, B, End { x <= 3 }, Over, Lost; init A; trans"
    "  A -> End { guard x >= 9; sync slow?; assign x = 0; }, A -> B { sync quick?; },"
    "  B -> End { guard x >= 2; sync quick?; assign x = 0; },"
    "  End -> Over { guard x > 1; sync done!; }, End -> Lost { guard x > 3; }; }"
    "process E() { state A; init A; trans A -> A { sync slow!; }, A -> A { sync quick!; }; }"
    "system S, E;";

/* `options` have blanks between them. */
static Run *tests_of(const char *model, const char *options, int status)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *line = g_strconcat("tests MODEL ", options, NULL);
    g_auto(GStrv) arguments = g_strsplit(line, " ", -1);
    g_free(arguments[1]);
    arguments[1] = g_strdup(scratch_write(scratch, "model.xta", model));
    Run *run = run_tazone_with(NULL, (const char *const *)arguments, NULL);
    if (run->status != status)
        fail_test("status %d:\n%s%s", run->status, run->out, run->err);
    return run;
}

static void a_goal_is_reached_in_the_fewest_steps_or_the_least_time(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) shortest = tests_of(TWO_WAYS, "--sut S --goal S.End", 0);
    assert_contains(shortest->out, "1 input, 0 outputs, time 9\n  at 9  give   slow\n"
                                   "  then no output for 1\n");
    g_autoptr(Run) fastest = tests_of(TWO_WAYS, "--sut S --goal S.End --fastest", 0);
    assert_contains(fastest->out, "2 inputs, 0 outputs, time 2\n");
    g_autoptr(Run) never = tests_of(TWO_WAYS, "--sut S --goal S.Lost", 1);
    assert_contains(never->out, "no run reaches the goal");
}

static void what_cannot_be_covered_is_listed_with_its_reason(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) edges = tests_of(TWO_WAYS, "--sut S", 1);
    assert_contains(edges->out, "2 tests, shortest, for S: 4 of 5 edges covered");
    assert_contains(edges->out, "expect done (delay over 1 to 3)");
    assert_contains(edges->out, "unreachable: S: End -> Lost: the guard needs x > 3");
    g_autoptr(Run) locations = tests_of(TWO_WAYS, "--sut S --cover locations", 1);
    assert_contains(locations->out, "1 test, shortest, for S: 4 of 5 locations covered");
    g_autoptr(Run) family = tests_of("process P(const int[0,1] id) { state A, B; init A; trans"
                                     "  A -> B { guard id == 1; }; } system P;",
                                     "--sut P", 1);
    assert_contains(family->out, "P(0): A -> B: only other instances of its component get there");
}

static void an_output_may_be_as_late_as_all_unseen_steps_allow(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = tests_of(
        "broadcast chan done; process S() { clock x; int[0,20] n; state A { x <= 5 }, B; init A;"
        "  trans A -> A { guard n < 20; assign n++, x = 0; },"
        "  A -> B { guard n == 20; sync done!; }; } system S;",
        "--sut S", 0);
    assert_contains(run->out, "expect done (delay 0 to 105)");
}

static void an_output_that_may_come_before_an_input_is_named(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = tests_of(
        "chan go; broadcast chan early, late; process S() { clock x; state A, B, C; init A; trans"
        "  A -> B { guard x >= 5; sync go?; }, A -> C { guard x >= 5; sync early!; },"
        "  A -> C { guard x > 5; sync late!; }; }"
        "process E() { state A; init A; trans A -> A { sync go!; }; } system S, E;",
        "--sut S --goal S.B", 0);
    assert_contains(run->out, "at 5  give   go; inconclusive after early\n");
}

/* All orders of 40 switches lie between the start and the target. */
static void a_target_too_deep_for_a_shortest_run_is_covered_all_the_same(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = tests_of(
        "chan flip[40]; process S() { bool on[40]; int[0,40] n; state A, Full; init A; trans"
        "  A -> A { select i : int[0,39]; guard !on[i]; sync flip[i]?; assign on[i] = true, n++; },"
        "  A -> Full { guard n == 40; }; }"
        "process E() { state A; init A; trans A -> A { select i : int[0,39]; sync flip[i]!; }; }"
        "system S, E;",
        "--sut S --cover locations --fastest", 0);
    assert_contains(run->out, "2 of 2 locations covered\ntest 1: 40 inputs");
}

static void an_edge_that_is_never_tried_uses_no_channel_by_index(G_GNUC_UNUSED void **state)
{
    g_autoptr(Network) network = network_from_xta(
        "chan c[2]; int[0,1] i; process S() { state A, B; init A; trans A -> A { assign i = 1; },"
        "  B -> A { sync c[i]?; }; } system S;");
    g_autofree char *reason = NULL;
    g_autoptr(Program) program = program_new(network, NULL, &reason);
    assert_int_equal(program->action_count, 2);
    assert_int_equal(program->actions[1].sync, SYNC_RECEIVE);
    assert_true(range_is_empty(program->actions[1].channels));
}

static void a_limit_keeps_the_tests_that_were_found(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = tests_of(ENDLESS_MODEL, "--sut P --cover locations --time-limit 1", 3);
    assert_contains(run->out, "unknown: P: Odd: the time limit of 1 s was reached");
}

static void wrong_requests_are_refused(G_GNUC_UNUSED void **state)
{
    static const char *const CASES[][2] = {
        {"--fastest", "needs --sut"},
        {"--sut T", "there is no process or channel \"T\"; the processes are S, E"},
        {"--sut slow", "name at least one process"},
        {"--sut S --goal S.Nowhere", "in the goal \"S.Nowhere\""},
        {"--sut S --goal true --cover edges", "either --cover or --goal"},
        {"--sut S --template missing.template", "cannot read missing.template"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Run) run = tests_of(TWO_WAYS, CASES[i][0], 2);
        assert_contains(run->err, CASES[i][1]);
    }
}

static void a_component_of_a_project_is_tested_with_its_subcomponents(G_GNUC_UNUSED void **state)
{
    const char *path = source_path("examples/vending-machine");
    g_autoptr(Run) all = run_tazone(NULL, "tests", path, "--sut", "Machine", NULL);
    assert_contains(all->out, "for Machine, payment, brewing, customer: 19 of 19 edges covered");
    assert_contains(all->out, "no test has an input or an output");
    g_autoptr(Run) some = run_tazone(NULL, "tests", path, "--sut", "Payment,Brewing", NULL);
    assert_int_equal(some->status, 0);
    assert_contains(some->out, "give   coin");
}

static void shared_variables_are_inputs_and_outputs_with_windows(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = tests_of(
        "chan ask; int[0,9] want, shown, lamp;"
        "process S() { clock x; state A, B { x <= 7 }, C { x <= 20 }, D; init A; trans"
        "  A -> B { guard want > 0; sync ask?; assign shown = want, x = 0; },"
        "  B -> C { guard x >= 2; assign lamp = 1; }, C -> D { guard x >= 12; assign lamp = 0; }; }"
        "process E() { state A, B, C; init A; trans A -> B { assign want = 4; },"
        "  B -> C { guard shown + lamp == 0; sync ask!; }; } system S, E;",
        "--sut S --goal S.C", 0);
    assert_contains(run->out, "  at 0  give   want=4\n"
                              "  at 0  give   ask\n"
                              "  at 0  expect shown=4 (delay 0)\n"
                              "  at 2  expect lamp=1 (delay 2 to 7)\n"
                              "  then no output for 10\n");
}

static void the_ide_lists_loads_and_writes_tests(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("examples/coffee.xml");
    assert_contains(desk_refuses(desk, "test 1"), "there are no tests");
    assert_contains(desk_do(desk, "generate-tests Machine fastest locations"),
                    "fastest, for Machine: 7 of 7 locations covered");
    assert_contains(desk_do(desk, "generate-tests Machine, Customer locations"),
                    "8 of 8 locations");
    assert_contains(desk_do(desk, "generate-tests Machine"), "11 of 11 edges covered");
    assert_contains(desk_refuses(desk, "generate-tests Mashine"), "Mashine");
    assert_contains(desk_refuses(desk, "generate-tests Machine edgs"), "edgs");
    assert_contains(desk_do(desk, "tests"), "11 of 11 edges covered");
    assert_contains(desk_do(desk, "test 1"), "expect strong (delay 8 to 12)");
    assert_contains(desk_do(desk, "next"), "coin");
    g_autoptr(Reply) listed = commands_run(desk->commands, "test 1");
    assert_contains(desk_do(desk, ((const Row *)listed->rows->pdata[1])->command),
                    "Paying -> Idle");
    assert_contains(desk_refuses(desk, "test 9"), "there is no test 9");
    assert_contains(desk_refuses(desk, "export-tests csv tests.csv"), "json, text or a template");
    const char *path = scratch_path(desk->scratch, "tests.json");
    assert_int_equal(desk_try(desk, "export-tests json %s", path), REPLY_DONE);
    assert_int_equal(desk_try(desk, "export-tests text %s", path), REPLY_QUESTION);
    g_autofree char *json = read_text(path);
    assert_contains(json, "\"format\": \"tazone-tests\",\n \"version\": 1");
    assert_contains(desk_do(desk, "select Weak\nset invariant x <= 6\ntests"), "outdated");
    assert_lacks(desk_do(desk, "undo\ntests"), "outdated");
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_is_reached_in_the_fewest_steps_or_the_least_time),
        cmocka_unit_test(what_cannot_be_covered_is_listed_with_its_reason),
        cmocka_unit_test(an_output_may_be_as_late_as_all_unseen_steps_allow),
        cmocka_unit_test(an_output_that_may_come_before_an_input_is_named),
        cmocka_unit_test(a_target_too_deep_for_a_shortest_run_is_covered_all_the_same),
        cmocka_unit_test(an_edge_that_is_never_tried_uses_no_channel_by_index),
        cmocka_unit_test(a_limit_keeps_the_tests_that_were_found),
        cmocka_unit_test(wrong_requests_are_refused),
        cmocka_unit_test(a_component_of_a_project_is_tested_with_its_subcomponents),
        cmocka_unit_test(shared_variables_are_inputs_and_outputs_with_windows),
        cmocka_unit_test(the_ide_lists_loads_and_writes_tests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
