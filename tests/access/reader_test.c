/* Reader mode, and what every mode shows without colour. */
#include "tests/screen/tmux.h"

static void start_reader(Tmux *tmux, const char *arguments)
{
    scratch_copy(tmux->scratch, "examples/train-gate.xml");
    tmux_start(tmux, arguments);
    tmux_expect_at_cursor(tmux, "Far, location, initial");
    tmux_expect(tmux, "0 errors");
}

static void a_model_is_built_verified_and_stepped_through_without_the_canvas(void **state)
{
    Tmux *tmux = *state;
    tmux->columns = 40;
    tmux->environment = "TAZONE_MODE=reader";
    tmux_start(tmux, "new.xml");
    tmux_expect_at_cursor(tmux, "Start, location");
    tmux_type(tmux, "aLit\r");
    tmux_expect(tmux, "Main.Lit is unreachable");
    tmux_expect_at_cursor(tmux, "Lit, location, unreachable");
    tmux_type(tmux, "\033[AeLit\r");
    tmux_expect(tmux, "Main.Lit is reachable now");
    tmux_expect_at_cursor(tmux, "Start -> Lit");
    tmux_press(tmux, "Right");
    tmux_expect_at_cursor(tmux, "Lit, location");
    tmux_type(tmux, "QE<> Main.Lit\rr");
    tmux_expect_at_cursor(tmux, "holds");
    tmux_type(tmux, "2n");
    tmux_expect_at_cursor(tmux, "now: Lit");
    tmux_type(tmux, ":log\r");
    tmux_expect(tmux, "added location Lit");
    g_autofree char *output = tmux_output(tmux);
    assert_true(g_str_is_ascii(output));
    assert_lacks(output, "---");
    assert_lacks(output, "===");
}

static void a_move_rewrites_two_rows_and_the_status(void **state)
{
    enum { STATUS_TOP = 20 };
    Tmux *tmux = *state;
    start_reader(tmux, "--reader train-gate.xml");
    g_autofree char *before = tmux_screen(tmux);
    tmux_press(tmux, "Down");
    tmux_expect_at_cursor(tmux, "Far -> Near");
    g_autofree char *after = tmux_screen(tmux);
    g_auto(GStrv) old = g_strsplit(before, "\n", -1);
    g_auto(GStrv) new = g_strsplit(after, "\n", -1);
    int changed = 0;
    for (int row = 0; row < STATUS_TOP; row++)
        changed += !g_str_equal(old[row], new[row]);
    assert_int_equal(changed, 2);
}

static void no_row_mixes_two_things(void **state)
{
    static const char *const steps[][2] = {{"1", "Train"},
                                           {"4", "possibly Train(0)"},
                                           {"?", "a "},
                                           {"Escape Enter Home", "E<>"},
                                           {"Escape 3", "clock x"},
                                           {"2", "Far, location"}};
    Tmux *tmux = *state;
    start_reader(tmux, "--reader --speech train-gate.xml");
    tmux_expect(tmux, "Far to Near; sends near[id]");
    tmux_expect(tmux, "guard x at least 10");
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        tmux_press(tmux, steps[i][0]);
        tmux_expect(tmux, steps[i][1]);
        if (i + 1 < G_N_ELEMENTS(steps))
            tmux_expect_no(tmux, "Held, location");
    }
    tmux_type(tmux, ":reader off\r");
    tmux_expect_at_cursor(tmux, "Far<");
}

static void charts_are_lists(void **state)
{
    Tmux *tmux = *state;
    start_reader(tmux, "--reader train-gate.xml");
    tmux_type(tmux, ":run 1\r");
    tmux_expect(tmux, "holds");
    static const char *const charts[][2] = {
        {":chart\r", "Sequence chart"}, {":timeline\r", "Timeline"}, {":states\r", "State graph"}};
    for (size_t i = 0; i < G_N_ELEMENTS(charts); i++) {
        tmux_type(tmux, charts[i][0]);
        tmux_expect(tmux, charts[i][1]);
        tmux_expect(tmux, "Train(0)");
        g_autofree char *screen = tmux_screen(tmux);
        assert_false(g_regex_match_simple("[^ -~\n]|--|\\|", strchr(screen, '\n'), 0, 0));
    }
}

/* tmux_expect sees the screen with all its attributes stripped. */
static void focus_verdict_and_active_location_need_no_colour(void **state)
{
    Tmux *tmux = *state;
    tmux->environment = "LC_ALL=C";
    tmux_open_example(tmux, "train-gate.xml");
    tmux_expect(tmux, "= 2 Train");
    tmux_expect(tmux, ">Far<");
    tmux_type(tmux, ":run 1\r");
    tmux_expect(tmux, "holds");
    tmux_type(tmux, ":select Train.Held\r");
    tmux_expect(tmux, "@Far");
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        tmux_test(a_model_is_built_verified_and_stepped_through_without_the_canvas),
        tmux_test(a_move_rewrites_two_rows_and_the_status),
        tmux_test(no_row_mixes_two_things),
        tmux_test(charts_are_lists),
        tmux_test(focus_verdict_and_active_location_need_no_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
