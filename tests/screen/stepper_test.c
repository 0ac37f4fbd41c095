/* The stepper, the simulator and the views that follow them, on the real screen. */
#include "tests/screen/tmux.h"

static void command(Tmux *tmux, const char *line)
{
    tmux_press(tmux, ":");
    tmux_type(tmux, line);
    tmux_press(tmux, "Enter");
}

static void start(Tmux *tmux, const char *example, int columns, int rows)
{
    g_autofree char *path = g_shell_quote(source_path(example));
    g_autofree char *arguments = g_strconcat("--ascii ", path, NULL);
    tmux->columns = columns;
    tmux->rows = rows;
    tmux_start(tmux, arguments);
    tmux_expect(tmux, "0 errors");
}

static void a_flat_trace_is_followed_by_the_canvas_and_the_declarations(void **state)
{
    Tmux *tmux = *state;
    start(tmux, "examples/train-gate.xml", 150, 50);
    command(tmux, "run 1");
    tmux_expect(tmux, "step 0 of 2");
    tmux_press(tmux, "5 Down");
    tmux_expect_at_cursor(tmux, "1  t=0  Train(0) Far -> Near");
    tmux_expect(tmux, "as Train(0)");
    tmux_expect(tmux, "@Near");
    tmux_expect(tmux, "*Crossing");
    tmux_expect(tmux, "Train(0) in Near  changed from Far");
    tmux_press(tmux, "d");
    tmux_expect(tmux, "line 7: length++;  => Gate.length = 1");
    tmux_expect(tmux, "Declarations: Gate");
    tmux_expect(tmux, "7@    length++;");
    tmux_press(tmux, "End");
    tmux_expect(tmux, "true: Train(0).Crossing");
    tmux_expect_no(tmux, "7@");

    tmux_press(tmux, "2 Left j");
    tmux_expect(tmux, "Train.Far: 1 step");
    tmux_press(tmux, "Escape");
    tmux_expect_no(tmux, ": 1 step");
    command(tmux, "steps-of length");
    tmux_expect(tmux, "Writing length: 1 step");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "step 1 of 2");
    tmux_press(tmux, "5 \\ Enter");
    tmux_expect(tmux, "2 Train(0) in Near");
    tmux_expect(tmux, "2 Gate in Closed");
    tmux_expect(tmux, "@Closed");
}

static void the_simulator_fits_a_small_screen(void **state)
{
    Tmux *tmux = *state;
    start(tmux, "examples/train-gate.xml", 80, 24);
    tmux_press(tmux, "$");
    tmux_expect_at_cursor(tmux, "0  t=0  start");
    tmux_expect(tmux, "1) Train(0) Far -> Near");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "What can happen after step 0");
    tmux_press(tmux, "Down Enter");
    tmux_expect_at_cursor(tmux, "1  t=0  Train(1) Far -> Near");
    tmux_press(tmux, "t");
    tmux_type(tmux, "2 12.5");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "@Crossing");
    tmux_expect_at_cursor(tmux, "2  t=12.5");
    tmux_press(tmux, "Up R");
    tmux_expect(tmux, "simulation 2, step 2 of 2");
    tmux_press(tmux, "y");
    tmux_expect(tmux, "At this step");
    tmux_press(tmux, "Escape");
    tmux_expect_no(tmux, "At this step");
    tmux_press(tmux, "6 End Enter");
    tmux_expect(tmux, "- Gate.queue");
    tmux_press(tmux, "Down Enter");
    tmux_expect(tmux, "Changes of Gate.queue[0]");
}

static void a_project_is_followed_into_its_instances(void **state)
{
    Tmux *tmux = *state;
    start(tmux, "examples/kitchen", 130, 40);
    command(tmux, "add-query A[] not Main.Served");
    command(tmux, "run 7");
    tmux_expect(tmux, "step 0 of 20");
    tmux_press(tmux, "5 Down Down");
    tmux_expect(tmux, "Main starts the call to kitchen");
    tmux_press(tmux, "Right");
    tmux_expect(tmux, "Main > kitchen");
    command(tmux, "find sauce Start");
    tmux_expect(tmux, "Main > kitchen > sauce");
    tmux_expect(tmux, "@Simmering");
    tmux_press(tmux, "Left");
    tmux_expect(tmux, "kitchen returns from the call at F0");
    tmux_expect_no(tmux, "> sauce");
    tmux_press(tmux, "!");
    tmux_expect(tmux, "step 1 is the point of no return");
    tmux_press(tmux, "$");
    tmux_expect(tmux, "step 0 of 0");
    command(tmux, "run-until kitchen.oven.Hot");
    tmux_expect(tmux, "Main > kitchen > oven");
    tmux_expect(tmux, "@Hot");
}

static void keys_typed_ahead_wait_for_the_simulator(void **state)
{
    Tmux *tmux = *state;
    start(tmux, "examples/fischer.xml", 80, 24);
    tmux_type(tmux, "$5RRRRRRRRRRpp");
    tmux_expect(tmux, "step 8 of 10");
}

static void a_small_screen_keeps_choices_and_changes_in_view(void **state)
{
    Tmux *tmux = *state;
    start(tmux, "examples/fischer.xml", 80, 24);
    command(tmux,
            "set-query formula A[] not (Process(2).Inside && Process(1).Idle && Process(3).Idle)");
    command(tmux, "run 1");
    tmux_expect(tmux, "step 0 of");
    tmux_type(tmux, "5");
    command(tmux, "take 1");
    tmux_expect(tmux, "condition here: true: not");
    tmux_expect(tmux, "2) Process(2) Idle");
    tmux_expect(tmux, "* Process(1) in Writing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tmux_test(a_flat_trace_is_followed_by_the_canvas_and_the_declarations),
        tmux_test(the_simulator_fits_a_small_screen),
        tmux_test(a_project_is_followed_into_its_instances),
        tmux_test(keys_typed_ahead_wait_for_the_simulator),
        tmux_test(a_small_screen_keeps_choices_and_changes_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
