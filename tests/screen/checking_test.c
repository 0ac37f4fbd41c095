/* The top line names what an edit has broken, and the key that leads there. */
#include "tests/screen/tmux.h"

static void enter(Tmux *tmux, const char *line)
{
    tmux_type(tmux, line);
    tmux_press(tmux, "Enter");
}

static void a_deadlock_and_a_forbidden_location_each_have_a_key(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    enter(tmux, ":select Near -> Crossing");
    enter(tmux, ":set guard x >= 30");
    tmux_expect(tmux, "time stops (k)");
    tmux_press(tmux, "k");
    tmux_expect(tmux, "a deadlock in which not even time can pass");
    tmux_expect(tmux, "Near -> Crossing: the guard needs x >= 30");
    tmux_press(tmux, "Escape");
    tmux_expect_no(tmux, "a deadlock in which not even time can pass");
    enter(tmux, ":select Train.Held");
    enter(tmux, ":set forbidden yes");
    tmux_expect(tmux, "forbidden Train.Held is reachable in");
    tmux_expect(tmux, "1 forbidden (Y) | 1 unreachable | time stops (k)");
    tmux_press(tmux, "Y");
    tmux_expect(tmux, "trace loaded: path to Train.Held");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tmux_test(a_deadlock_and_a_forbidden_location_each_have_a_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
