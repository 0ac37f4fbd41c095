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

static void the_answer_to_why_is_whole_on_a_small_screen(void **state)
{
    Tmux *tmux = *state;
    tmux->columns = 80;
    tmux->rows = 24;
    tmux_open_example(tmux, "train-gate.xml");
    enter(tmux, ":select Near -> Crossing");
    enter(tmux, ":set guard x >= 30");
    enter(tmux, ":select Gate: Closed -> Open");
    tmux_expect(tmux, "never taken: nobody");
    tmux_press(tmux, "w");
    tmux_expect(tmux, "Gate: Closed -> Open is unreachable");
    tmux_expect(tmux, "20 in Near");
}

static void a_failed_query_stays_among_the_results_of_many(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    enter(tmux, ":set-query formula E<> false");
    enter(tmux, ":run");
    tmux_expect(tmux, "ran 5 queries");
    tmux_expect(tmux, "query 1: FAILS");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        tmux_test(a_deadlock_and_a_forbidden_location_each_have_a_key),
        tmux_test(the_answer_to_why_is_whole_on_a_small_screen),
        tmux_test(a_failed_query_stays_among_the_results_of_many),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
