/* What the canvas shows of pictures that are too large for it, and where the selection goes. */
#include "tests/screen/tmux.h"

static void open_text(Tmux *tmux, const char *xta)
{
    scratch_write(tmux->scratch, "m.xta", xta);
    tmux_start(tmux, "m.xta");
}

static void labels_that_are_left_out_are_spelt_for_the_selection(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "- -");
    tmux_expect(tmux, "names only");
    tmux_expect(tmux, "z enlarge");
    tmux_expect(tmux, "┃ -> Near  near[id]! /x = 0");
    tmux_press(tmux, "Down");
    tmux_expect(tmux, "┃ -> Crossing  [x >= 10] /x = 0");
    tmux_expect(tmux, "-> Held  hold[id]?");
    tmux_expect(tmux, "Far -> Near  near[id]! /x = 0");
}

static void a_long_label_is_wrapped_where_there_is_room(void **state)
{
    Tmux *tmux = *state;
    open_text(tmux, "int first_count, second_count, third_count;"
                    "process P() { state A; init A; trans A -> A { assign first_count = 1,"
                    " second_count = 2, third_count = first_count + 77; }; } system P;");
    tmux_expect_at_cursor(tmux, "A");
    tmux_press(tmux, "-");
    tmux_expect(tmux, "#1  -> A  /first_count = 1");
    tmux_expect(tmux, "77");
}

static void the_form_has_the_colours_of_the_set_command(void **state)
{
    Tmux *tmux = *state;
    open_text(tmux, "process P() { state A; init A; } system P;");
    tmux_expect_at_cursor(tmux, "A");
    tmux_type(tmux, ":set colour purple\r");
    tmux_expect(tmux, "colour of A is purple");
    tmux_press(tmux, "Enter Tab Tab Tab");
    tmux_expect_at_cursor(tmux, "[purple]");
    tmux_press(tmux, "Right Right Right");
    tmux_expect_at_cursor(tmux, "[grey]");
    tmux_press(tmux, "Right");
    tmux_expect_at_cursor(tmux, "[none] red");
}

static void the_edges_out_of_the_selection_stand_out(void **state)
{
    Tmux *tmux = *state;
    tmux->environment = "NO_COLOR=1";
    open_text(tmux, "process P() { state A, B; init A; trans A -> B {}; } system P;");
    tmux_expect_styled(tmux, "\\e\\[0;1m(\\e\\[[34]9m)*╟───►");
}

static void after_a_deletion_or_an_undo_a_neighbour_is_selected(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "Down Right D");
    tmux_expect(tmux, "[modified]");
    tmux_press(tmux, "u");
    tmux_expect_no(tmux, "[modified]");
    tmux_press(tmux, "!");
    tmux_expect(tmux, "U:Held");
}

static void enter_alone_starts_picking_a_target(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "e Enter");
    tmux_expect(tmux, "Enter take it");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, "Far -> Far");
    tmux_press(tmux, "f R");
    tmux_expect(tmux, "Name: letters, digits and _; it changes everywhere");
}

static void a_mistake_of_a_later_instance_is_marked(void **state)
{
    Tmux *tmux = *state;
    open_text(tmux, "process P(const int[0,2] id) {\nint a[2 - id];\nstate A; init A; } system P;");
    tmux_expect(tmux, "P  1 error");
    tmux_press(tmux, "7 Enter");
    tmux_expect_at_cursor(tmux, "2 - id");
}

/* An argument chooses the tests whose names match it. */
int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        tmux_test(labels_that_are_left_out_are_spelt_for_the_selection),
        tmux_test(a_long_label_is_wrapped_where_there_is_room),
        tmux_test(the_form_has_the_colours_of_the_set_command),
        tmux_test(the_edges_out_of_the_selection_stand_out),
        tmux_test(after_a_deletion_or_an_undo_a_neighbour_is_selected),
        tmux_test(enter_alone_starts_picking_a_target),
        tmux_test(a_mistake_of_a_later_instance_is_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
