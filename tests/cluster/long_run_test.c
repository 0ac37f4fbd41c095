/* Progress, Ctrl-C and --watch, in a shell on a terminal. */
#include "tests/cluster/lab.h"

#define BASH "bash --norc --noprofile"

static void ctrl_c_prints_what_is_known_and_leaves_the_loop(void **state)
{
    Tmux *lab = *state;
    lab_start_shell(lab, BASH);
    lab_enter(lab, "for i in 1 2; do tazone verify endless.xta good.xta task.q --csv $i.csv; done");
    tmux_expect_styled(lab, "\nendless.xta \\(1 of 2\\), query 2: \\d+ states, \\d+ MiB, \\d+ s");
    tmux_press(lab, "C-c");
    tmux_expect(lab, "2 models: 0 passed, 2 undecided");
    lab_enter(lab, "echo status $? after round $i");
    tmux_expect(lab, "status 130 after round 1");
    tmux_expect(lab, "endless.xta: query 1: satisfied");
    tmux_expect_styled(lab, "\nendless.xta: query 2: unknown: E<> P.C  \\([1-9]\\d+ states, .*\n"
                            "  the run was interrupted");
    tmux_expect_no(lab, "MiB");
    tmux_expect_no(lab, "good.xta: query");
    g_autofree char *csv = lab_read(lab, "1.csv");
    assert_contains(csv, "\"endless.xta\",undecided,1,T,\"satisfied\",\"unknown\",\"unknown\","
                         "\"query 2: the run was interrupted\"\r\n\"good.xta\",undecided,0,T,");
}

static void reach_keeps_its_findings_and_progress_fits_a_narrow_terminal(void **state)
{
    Tmux *lab = *state;
    lab->columns = 24;
    lab_start_shell(lab, BASH);
    lab_enter(lab, "tazone reach endless.xta >found");
    tmux_expect_styled(lab, "\n\\.\\.\\..* MiB, \\d+ s *\n");
    tmux_press(lab, "C-c");
    lab_enter(lab, "echo status $?");
    tmux_expect(lab, "status 130");
    tmux_expect_no(lab, "MiB");
    assert_file(lab, "found",
                "P.A: reachable\nP.B: reachable\nP.C: unknown: the run was interrupted\n");
}

static void there_is_no_progress_where_it_would_disturb(void **state)
{
    Tmux *lab = *state;
    /* Without job control all of these but the last are in the foreground. */
    scratch_write(lab->scratch, "quiet.sh",
                  "v='tazone verify endless.xta task.q --only 2 --model-time-limit 1.5'\n"
                  "$v | cat & $v 2>log & $v --no-progress & TAZONE_MODE=reader $v &\n"
                  "TERM=dumb $v & set -m; $v & wait; echo over\n");
    lab_start_shell(lab, BASH);
    lab_enter(lab, "bash quiet.sh; echo all $((1 + 1))");
    tmux_expect(lab, "all 2");
    g_autofree char *output = tmux_output(lab);
    assert_contains(output, "the model's time limit was reached");
    assert_lacks(output, "endless.xta, query");
    assert_file(lab, "log", "");
}

static void a_scheduler_ends_a_run_with_whole_results(void **state)
{
    Tmux *lab = *state;
    g_autoptr(Run) run =
        lab_run(lab, 3,
                "tazone verify endless.xta good.xta task.q --results part >/dev/null &\n"
                "until grep -qs satisfied part; do sleep 0.05; done; kill $!\n"
                "wait $! 2>/dev/null; echo status $?; tazone merge part");
    assert_contains(run->out, "status 143\nendless.xta: query 1: satisfied");
    assert_contains(run->out, "good.xta: query 3: unknown");
    assert_string_equal(run->err, "");
}

static void watching_follows_the_model_its_queries_and_the_wanted_verdicts(void **state)
{
    Tmux *lab = *state;
    lab->rows = 60;
    scratch_write(lab->scratch, "m.q", "E<> P.C\n");
    scratch_write(lab->scratch, "wanted", "1 fails\n");
    lab_start_shell(lab, BASH);
    lab_enter(lab, "tazone verify m.xta --watch --expect wanted --junit t.xml");
    tmux_expect(lab, "Watching for changes");
    run_free(lab_run(lab, 0, "cp endless.xta new; mv new m.xta"));
    tmux_expect(lab, "m.xta, query 1");
    run_free(lab_run(lab, 0, "cat good.xta >m.xta"));
    tmux_expect(lab, "  a file has changed");
    tmux_expect(lab, "query 1: not satisfied, as wanted");
    scratch_write(lab->scratch, "m.q", "E<> P.B\n");
    tmux_expect(lab, "query 1: satisfied, but not satisfied is wanted");
    scratch_write(lab->scratch, "wanted", "1 holds\n");
    tmux_expect(lab, "wanted changed at");
    tmux_expect_styled(lab, "query 1: satisfied, as wanted.*\n1 query: 1 passed\nWatching");
    tmux_press(lab, "C-c");
    lab_enter(lab, "echo status $?");
    tmux_expect(lab, "status 130");
    assert_xpath(lab, "t.xml", "concat(/*/@tests, /*/@failures, /*/@errors)", "100");
}

static void watching_follows_the_files_of_a_project(void **state)
{
    Tmux *lab = *state;
    run_free(lab_run(lab, 0, "tazone convert good.xta project"));
    lab_start_shell(lab, BASH);
    lab_enter(lab, "tazone check project --watch");
    tmux_expect(lab, "Watching for changes");
    run_free(lab_run(lab, 0, "sed -i 's/x > 9/y > 9/' project/P.json"));
    tmux_expect(lab, "'y' is not declared");
    tmux_press(lab, "C-c");
    lab_enter(lab, "echo status $?");
    tmux_expect(lab, "status 130");
}

static void ctrl_c_keeps_the_tests_that_were_found(void **state)
{
    Tmux *lab = *state;
    lab_start_shell(lab, BASH);
    lab_enter(lab, "tazone tests endless.xta --sut P >found");
    tmux_expect(lab, "working, ");
    tmux_press(lab, "C-c");
    lab_enter(lab, "echo status $?");
    tmux_expect(lab, "status 130");
    g_autofree char *found = lab_read(lab, "found");
    assert_contains(found, "the run was interrupted");
    assert_contains(found, "test 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        lab_test(ctrl_c_prints_what_is_known_and_leaves_the_loop),
        lab_test(reach_keeps_its_findings_and_progress_fits_a_narrow_terminal),
        lab_test(there_is_no_progress_where_it_would_disturb),
        lab_test(a_scheduler_ends_a_run_with_whole_results),
        lab_test(watching_follows_the_model_its_queries_and_the_wanted_verdicts),
        lab_test(watching_follows_the_files_of_a_project),
        lab_test(ctrl_c_keeps_the_tests_that_were_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
