/* Work on a project in the IDE, by keys alone. */
#include "tests/screen/tmux.h"
#include "tests/support/program.h"

/* Presses the key, and answers its prompt. */
static void answer(Tmux *tmux, const char *key, const char *text)
{
    tmux_press(tmux, key);
    tmux_type(tmux, text);
    tmux_press(tmux, "Enter");
}

static void build_a_fork_and_find_a_deadlock_inside(void **state)
{
    Tmux *tmux = *state;
    tmux->columns = 120;
    tmux->rows = 40;
    tmux_start(tmux, "shop");
    tmux_expect_at_cursor(tmux, "Start");
    answer(tmux, "@", "Saw");
    tmux_expect(tmux, "[Sa] saw: Saw");
    answer(tmux, "@", "Drill");
    tmux_expect(tmux, "[Dr] drill: Drill");
    tmux_press(tmux, "* (");
    tmux_expect(tmux, "fork F0");
    tmux_press(tmux, "* )");
    tmux_expect(tmux, "join J1");
    answer(tmux, "e", "End");
    answer(tmux, ":", "add-edge Start F0");

    answer(tmux, ":", "select saw");
    tmux_expect(tmux, "Enter open");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "[Sa] Saw in Main > saw");
    answer(tmux, "e", "End");
    tmux_press(tmux, "BSpace");
    tmux_expect_at_cursor(tmux, "saw");

    tmux_press(tmux, "1 Down Down Enter");
    tmux_expect(tmux, "[Dr] Drill in Main > drill");
    answer(tmux, ":", "declare clock x;");
    answer(tmux, "e", "Jammed");
    answer(tmux, "U", "x = 0");
    answer(tmux, "e", "End");
    answer(tmux, "G", "x <= 5");
    tmux_press(tmux, "BSpace");
    tmux_expect(tmux, "2 [Ma] Main");
    tmux_expect(tmux, "0 errors");

    answer(tmux, "Q", "A[] deadlock imply Main.End");
    tmux_press(tmux, "r");
    tmux_expect(tmux, "FAILS A[] deadlock imply Main.End");
    tmux_press(tmux, ">");
    tmux_expect(tmux, "deadlock");
    answer(tmux, ":", "enter Main.drill");
    tmux_expect(tmux, "●Jammed");

    tmux_press(tmux, "C-s");
    tmux_expect(tmux, "saved");
    g_autoptr(Run) run = run_tazone(NULL, "verify", scratch_path(tmux->scratch, "shop"), "-q",
                                    "A[] deadlock imply Main.End || drill.Jammed && saw.End", NULL);
    assert_int_equal(run->status, 0);
}

static void a_flat_model_grows_into_a_project(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "lamp.xml");
    answer(tmux, "@", "Bulb");
    tmux_expect(tmux, "Only a project has instances");
    tmux_press(tmux, "t");
    tmux_expect(tmux, "[Bu] bulb");
    tmux_expect_no(tmux, "Globals");
    tmux_press(tmux, "C-s");
    tmux_expect(tmux, "save it as the folder");
    tmux_press(tmux, "s");
    tmux_expect(tmux, "saved");
    assert_true(g_file_test(scratch_path(tmux->scratch, "lamp/Bulb.json"), G_FILE_TEST_EXISTS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tmux_test(build_a_fork_and_find_a_deadlock_inside),
        tmux_test(a_flat_model_grows_into_a_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
