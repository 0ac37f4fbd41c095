/* Simulating, branching, saving and replaying, through the commands. */
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

static const char MODEL[] =
    "clock x; int[0,3] n;\n"
    "process P() { state A { x <= 5 }, B { x < 1 }, C; init A; trans\n"
    "    A -> B { select i : int[1,2]; guard x >= 2; assign n += i, x = 0; },\n"
    "    B -> A { guard x > 0; }, A -> C { guard n == 3; }; }\n"
    "system P;\n";

static void choices_have_windows_and_a_delay_must_fit(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_from_xta(MODEL);
    assert_string_equal(desk_do(desk, "simulate"), "0  t=0  start\n  1) P A -> B (i = 1); delay 2 "
                                                   "to 5\n  2) P A -> B (i = 2); delay 2 to 5\n");
    assert_contains(desk_do(desk, "why-not"), "P A -> C: the guard needs n == 3");
    assert_contains(desk_refuses(desk, "take 1 5.01"), "needs delay 2 to 5");
    assert_contains(desk_refuses(desk, "take 3"), "the last is 2");
    assert_contains(desk_refuses(desk, "take 1 2,5"), "such as 3 or 2.5");
    assert_contains(desk_refuses(desk, "delay 6"), "allows delay 0 to 5");
    assert_contains(desk_do(desk, "delay 0.25"),
                    "1  t=0.25  wait 0.25\n  1) P A -> B (i = 1); delay 1.75 to 4.75\n");
    assert_contains(desk_do(desk, "take 2"), "1  t=2  P A -> B\n");
    assert_contains(desk->said->str, "1) P B -> A; delay over 0 to under 1\n");
    assert_contains(desk_do(desk, "take 1"),
                    "2) P A -> B (i = 2); delay 1.75 to 4.75; error: n cannot hold 4");
    assert_contains(desk_do(desk, "take 2"), "end: error, n cannot hold 4");
}

static void going_back_and_choosing_again_branches(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_from_xta(MODEL);
    desk_do(desk, "add-query E<> n == 1\nrun\ntake 2\ntake 1\nprev\ntake 1 0.5");
    assert_string_equal(
        desk_do(desk, "branches"),
        "Branches\n1) query 1, 1 step\n2) simulation 2, 2 steps, from step 0 of query 1\n"
        "3) simulation 3, 2 steps, from step 1 of simulation 2, shown\n");
    assert_contains(desk_do(desk, "close-trace\nbranch 2\nlast"), "2  t=2.1  P B -> A");
    assert_contains(desk_refuses(desk, "branch 9"), "no branch 9");
}

static void random_runs_follow_their_seed_and_stop_at_a_condition(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("examples/train-gate.xml");
    g_autofree char *first = g_strdup(desk_do(desk, "random 40 7"));
    assert_contains(first, "40 random steps with seed 7\n40  t=");
    assert_string_equal(desk_do(desk, "simulate\nrandom 40 7"), first);
    assert_string_not_equal(strchr(desk_do(desk, "simulate\nrandom 40 8"), '\n'),
                            strchr(first, '\n'));
    assert_contains(desk_do(desk, "simulate\nrun-until Train(1).Near && Train(1).x == 7"),
                    "holds after");
    assert_contains(desk_do(desk, "values"), "Train(1).x = 7\n");
    assert_contains(desk_do(desk, "run-until Gate.length > 3"),
                    "has not come true after 10000 random steps");
}

static void far_into_a_long_run_the_choices_and_statements_are_right(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_from_xta("clock x; int n; meta int m; void count() { m = ++n; }\n"
                                         "process P() { state A { x <= 1 }; init A; trans\n"
                                         "A -> A { guard x == 1; assign count(), x = 0; }; }\n"
                                         "system P;");
    desk_do(desk, "delay 0.5\nrandom 3000\nsteps\nunfold-updates on");
    assert_contains(desk_do(desk, "step 2049"), "=> n = 2049, m = 2049\n  1) P A -> A; delay 1\n");
    assert_contains(desk_do(desk, "step 1024"), "=> n = 1024, m = 1024\n  1) P A -> A; delay 1\n");
}

static void a_replay_says_where_it_stops_fitting(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_from_xta(MODEL);
    desk_do(desk, "take 1\ntake 1 0.5\ntake 2 2\nopen P\nselect B\nset name Busy\nselect Busy -> "
                  "A\nset guard x > 0 && n > 1");
    assert_contains(desk_refuses(desk, "take 1"), "replay-trace");
    assert_contains(desk_do(desk, "replay-trace"),
                    "stops fitting at step 2 of 3: P Busy -> A is not enabled\nP Busy -> A: the "
                    "guard needs n > 1");
    assert_contains(desk_do(desk, "select Busy -> A\nset guard x == 0\nreplay-trace"),
                    "step 2 of 3: P Busy -> A needs delay 0, not 0.5");
    assert_contains(desk_do(desk, "replay-trace retime"),
                    "the whole trace fits: 3 steps\ndelays were changed, from step 2 on");
    assert_contains(
        desk_do(desk, "select A -> Busy\nset update n = i, x = 0\nreplay-trace"),
        "values first differ at step 3: it changed n = 3, x = 0, and now changes n = 2, x = 0");
    assert_contains(desk_do(desk, "select Busy -> A\ndelete\nreplay-trace"),
                    "P has no edge Busy -> A");
}

static void a_saved_trace_comes_back_whole(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_from_xta(
        "clock x; process P() { state A { x <= 2 }, B { x < 1 }, C, D; init C; urgent C; "
        "trans C -> A { },\n"
        "A -> B { guard x > 1; assign x = 0; }, B -> A { guard x > 0; }; }\nsystem P;");
    const char *path = scratch_path(desk->scratch, "lasso.json");
    g_autofree char *before =
        g_strdup(strchr(desk_do(desk, "add-query A<> P.D\nrun\nsteps"), '\n'));
    assert_contains(before, "the cycle begins with this step");
    assert_int_equal(desk_try(desk, "save-trace %s", path), REPLY_DONE);
    assert_int_equal(desk_try(desk, "save-trace %s", path), REPLY_QUESTION);
    desk_do(desk, "close-trace");
    assert_int_equal(desk_try(desk, "open-trace %s", path), REPLY_DONE);
    assert_string_equal(strchr(desk_do(desk, "steps"), '\n'), before);
    assert_contains(desk_do(desk, "last\nvalues"), ", in the cycle\n");
}

static const char *open_text(Desk *desk, const char *text, ReplyKind expected)
{
    assert_int_equal(desk_try(desk, "open-trace %s", scratch_write(desk->scratch, "t.json", text)),
                     expected);
    return desk->said->str;
}

static void files_of_version_1_open_and_others_are_refused_with_a_reason(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_from_xta(MODEL);
    assert_contains(open_text(desk,
                              "\xef\xbb\xbf{\"format\": \"tazone-trace\", \"version\": 1, "
                              "\"steps\": [\r\n{\"delay\": 2.1, \"moves\": "
                              "[{\"process\": \"P\", \"edge\": \"A -> B\", \"from\": \"A\", "
                              "\"to\": \"B\", \"select\": \"i = 2\"}]}]}",
                              REPLY_DONE),
                    "the whole trace fits: 1 step");
    assert_contains(desk_do(desk, "next\nvalues"), "x = 0  changed from 2.1");
    assert_contains(open_text(desk, "{\"format\": \"tazone-trace\", \"version\": 2}", REPLY_FAILED),
                    "needs a newer tazone");
    assert_contains(open_text(desk, "{\n\"steps\": [}", REPLY_FAILED), "t.json:2:11: ");
    assert_contains(open_text(desk, "[1]", REPLY_FAILED), "holds no trace");
    assert_contains(open_text(desk, "{\"steps\": [{\"delay\": -1, \"moves\": []}]}", REPLY_FAILED),
                    "step 1: its \"delay\"");
    assert_contains(open_text(desk, "{\"steps\": [{\"moves\": [{}]}]}", REPLY_FAILED),
                    "each move needs");
    assert_contains(open_text(desk,
                              "{\"steps\": [{\"delay\": 9000000000000000000, \"moves\": []}]}",
                              REPLY_DONE),
                    "too long");
    assert_contains(desk_refuses(desk, "open-trace missing.json"), "No such file");
}

static void a_script_simulates_a_project_and_opens_what_verify_printed(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *project = source_path("examples/kitchen");
    g_autoptr(Run) verify = run_tazone(NULL, "verify", project, "-q", "A[] not Main.Served",
                                       "--trace", "some", "--json", NULL);
    g_autofree char *script = g_strdup_printf("simulate\ntake 1\ntake 1\nopen-trace %s\nlast\n",
                                              scratch_write(scratch, "t.json", verify->out));
    g_autoptr(Run) run = run_tazone(script, "--plain", project, NULL);
    assert_int_equal(run->status, 0);
    assert_contains(run->out,
                    "1) Main starts the call to kitchen, and kitchen begins in Start; delay 0\n");
    assert_contains(run->out, "the whole trace fits: 20 steps");
    assert_contains(run->out, "why the property fails here");
}

static void a_broken_model_or_a_cancel_ends_the_wait(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("examples/train-gate.xml");
    reply_free(commands_run(desk->commands, "random 1000000"));
    assert_contains(desk_refuses(desk, "simulate"), "still busy");
    reply_free(commands_run(desk->commands, "cancel"));
    g_autoptr(Reply) reply = commands_take_finished(desk->commands);
    assert_int_equal(reply->kind, REPLY_FAILED);
    desk_do(desk, "declare-global int ;");
    assert_contains(desk_refuses(desk, "simulate"), "the model has an error");
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(choices_have_windows_and_a_delay_must_fit),
        cmocka_unit_test(going_back_and_choosing_again_branches),
        cmocka_unit_test(random_runs_follow_their_seed_and_stop_at_a_condition),
        cmocka_unit_test(far_into_a_long_run_the_choices_and_statements_are_right),
        cmocka_unit_test(a_replay_says_where_it_stops_fitting),
        cmocka_unit_test(a_saved_trace_comes_back_whole),
        cmocka_unit_test(files_of_version_1_open_and_others_are_refused_with_a_reason),
        cmocka_unit_test(a_script_simulates_a_project_and_opens_what_verify_printed),
        cmocka_unit_test(a_broken_model_or_a_cancel_ends_the_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
