/* How the IDE treats the terminal and the connection. */
#include "tests/screen/tmux.h"

#include <signal.h>

static char *quit_and_read_output(Tmux *tmux)
{
    tmux_type(tmux, ":quit!\r");
    assert_int_equal(tmux_exit_status(tmux), 0);
    return tmux_output(tmux);
}

/* Once the answer to this key is on the screen, all earlier keys have had their effect. */
static void catch_up(Tmux *tmux)
{
    tmux_press(tmux, "F9");
    tmux_expect(tmux, "F9 does nothing here");
}

static size_t bytes_sent(Tmux *tmux)
{
    g_autofree char *output = tmux_output(tmux);
    return strlen(output);
}

static void the_cursor_is_always_on_the_focus(void **state)
{
    static const char *const steps[][2] = {
        {"Down", "Near"},       {"1", "Train"},
        {"Down", "Gate"},       {"Tab", "Open"},
        {"Tab", "// queue[0]"}, {"Tab", "E<> Train(0)"},
        {"Enter Home", "E<>"},  {"Escape 7", "No errors"},
        {"Escape ?", "Left"},
    };
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        tmux_press(tmux, steps[i][0]);
        tmux_expect_at_cursor(tmux, steps[i][1]);
    }
}

static void idling_sends_nothing_and_a_move_little(void **state)
{
    enum { WATCHED_MICROSECONDS = 500000 };
    Tmux *tmux = *state;
    tmux->rows = 40;
    tmux_open_example(tmux, "train-gate.xml");
    catch_up(tmux);
    g_usleep(WATCHED_MICROSECONDS);
    size_t before = bytes_sent(tmux);
    g_usleep(2 * WATCHED_MICROSECONDS);
    assert_int_equal(bytes_sent(tmux), before);
    tmux_press(tmux, "Down");
    tmux_expect_at_cursor(tmux, "Near");
    g_usleep(WATCHED_MICROSECONDS);
    assert_in_range(bytes_sent(tmux) - before, 1, 1023);
}

static unsigned row_of(const char *screen, const char *text)
{
    assert_contains(screen, text);
    unsigned row = 0;
    for (const char *at = strstr(screen, text); at > screen; at--)
        row += *at == '\n';
    return row;
}

static void a_long_message_moves_no_panel(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    g_autofree char *before = tmux_screen(tmux);
    g_autofree char *words = g_strnfill(200, 'w');
    g_autofree char *keys = g_strconcat("M", words, "\r", NULL);
    tmux_type(tmux, keys);
    tmux_expect(tmux, "[modified]");
    g_autofree char *after = tmux_screen(tmux);
    assert_int_equal(row_of(after, "4 Queries"), row_of(before, "4 Queries"));
}

static void frames_stay_while_the_selection_moves(void **state)
{
    Tmux *tmux = *state;
    tmux->columns = 80;
    tmux->rows = 24;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_type(tmux, ":select Near -> Crossing\r:set guard x >= 30\r:select Far\r");
    tmux_expect(tmux, "1 location unreachable");
    tmux_press(tmux, "Right");
    tmux_expect(tmux, "at most 20 in Near");
    g_autofree char *wordy = tmux_screen(tmux);
    tmux_press(tmux, "Left");
    tmux_expect_no(tmux, "at most 20 in Near");
    g_autofree char *brief = tmux_screen(tmux);
    assert_int_equal(row_of(brief, "7 Messages"), row_of(wordy, "7 Messages"));
}

static void a_burst_of_keys_is_drawn_once(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_type(tmux, "?\033\033[B");
    tmux_expect_at_cursor(tmux, "Near");
    g_autofree char *output = quit_and_read_output(tmux);
    assert_lacks(output, "In the canvas panel");
}

static void assert_no_colour(Tmux *tmux, const char *environment)
{
    tmux->environment = environment;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "Down");
    tmux_expect_at_cursor(tmux, "Near");
    g_autofree char *output = quit_and_read_output(tmux);
    assert_false(g_regex_match_simple("\033\\[([0-9]*;)*[349][0-8][;m]", output, G_REGEX_RAW, 0));
}

static void no_color_sets_no_colour(void **state)
{
    assert_no_colour(*state, "NO_COLOR=1");
}

static void a_vt100_gets_no_colour(void **state)
{
    assert_no_colour(*state, "TERM=vt100");
}

static void the_c_locale_gets_ascii_and_keeps_other_text(void **state)
{
    Tmux *tmux = *state;
    tmux->environment = "LC_ALL=C";
    tmux_open_example(tmux, "train-gate.xml");
    tmux_type(tmux, "3\r// größe\r\x13");
    tmux_expect(tmux, "// gr??e");
    tmux_expect(tmux, "saved");
    tmux_press(tmux, "Escape Escape");
    g_autofree char *output = quit_and_read_output(tmux);
    assert_true(g_str_is_ascii(output));
    assert_lacks(output, "\016");
    g_autofree char *saved = read_text(scratch_path(tmux->scratch, "train-gate.xml"));
    assert_contains(saved, "// größe\n");
}

static void control_characters_from_a_file_are_shown(void **state)
{
    Tmux *tmux = *state;
    scratch_write(tmux->scratch, "m.xta",
                  "process P() { /* \033[31m! */ state A; init A; } system P;");
    tmux_start(tmux, "m.xta");
    tmux_expect(tmux, "^[[31m!");
}

static void key_variants_work_and_unknown_ones_type_nothing(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_type(tmux, "\rxy\b\x7f\033[1~A\033[99~B\033[4~C");
    tmux_expect(tmux, "Name       ABFarC");
    /* Esc and a letter together, as tmux sends them, do both. */
    tmux_type(tmux, "\0334");
    tmux_expect_at_cursor(tmux, "E<>");
    tmux_expect(tmux, "ABFarC");
}

static void control_keys_neither_freeze_nor_end_it(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "C-s C-c C-\\ Down");
    tmux_expect_at_cursor(tmux, "Near");
}

static void keys_work_during_a_check_and_can_stop_it(void **state)
{
    Tmux *tmux = *state;
    scratch_write(tmux->scratch, "vast.xta",
                  "process P() { int a, b, c; state Count; init Count; trans\n"
                  "Count -> Count { guard a < 30000; assign a++; },\n"
                  "Count -> Count { guard b < 30000; assign b++; },\n"
                  "Count -> Count { guard c < 30000; assign c++; }; } system P;");
    scratch_write(tmux->scratch, "vast.q",
                  "A[] P.a * P.a != 2 * P.b * P.b + P.c % 1 || P.a == 0\n");
    tmux_start(tmux, "vast.xta");
    tmux_expect_at_cursor(tmux, "Count");
    tmux_press(tmux, "r");
    tmux_expect(tmux, "running A[]");
    tmux_press(tmux, "1");
    tmux_expect_at_cursor(tmux, "P ");
    tmux_press(tmux, "C-c");
    tmux_expect_no(tmux, "running A[]");
    tmux_expect_no(tmux, "holds");
}

static void a_paste_is_text_and_one_undo_step(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_paste(tmux, "q\nd");
    tmux_expect(tmux, "pasted text was ignored");
    tmux_expect_no(tmux, "[modified]");
    tmux_press(tmux, "3 Enter");
    tmux_paste(tmux, "void f() {\nint a;\n}\n");
    tmux_expect(tmux, " 2 int a;");
    tmux_press(tmux, "C-u");
    tmux_expect_no(tmux, "[modified]");
}

static void help_and_the_key_bar_follow_the_key_map(void **state)
{
    Tmux *tmux = *state;
    scratch_write(tmux->scratch, "config/tazone/keys.ini",
                  "[canvas]\nadd-location = y\nnonsense = k\n");
    scratch_write(tmux->scratch, "config/tazone/theme.ini", "[roles]\nguard = greem\n");
    tmux->columns = 160;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_expect(tmux, "keys.ini:3: there is no command");
    tmux_expect(tmux, "theme.ini:2:");
    tmux_expect(tmux, "y add");
    tmux_type(tmux, "?add a location");
    tmux_expect_at_cursor(tmux, "y ");
    tmux_press(tmux, "Enter");
    tmux_expect(tmux, ":add-location");
}

static void no_key_fails_silently(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "Z");
    tmux_expect(tmux, "the canvas cannot be folded away");
    tmux_press(tmux, "1 Home d");
    tmux_expect(tmux, "move to a component first");
    tmux_type(tmux, ":inspect-key\r\033[Z");
    tmux_expect(tmux, "S-Tab runs \"panel previous\"");
}

static void resizing_loses_nothing(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_resize(tmux, 40, 12);
    tmux_expect(tmux, "? help  q quit");
    tmux_expect_no(tmux, "Globals");
    tmux_type(tmux, "aHalf");
    tmux_expect(tmux, "Half");
    tmux_resize(tmux, 1, 1);
    tmux_type(tmux, "way");
    tmux_resize(tmux, 80, 24);
    tmux_expect(tmux, ":add-location Halfway");
    tmux_expect(tmux, "Globals");
}

static void assert_modes_are_restored(Tmux *tmux)
{
    g_autofree char *before = read_text(scratch_path(tmux->scratch, "modes-before"));
    g_autofree char *after = read_text(scratch_path(tmux->scratch, "modes-after"));
    assert_string_equal(after, before);
}

static void suspending_and_leaving_restore_the_terminal(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "C-z");
    tmux_expect(tmux, "suspended");
    tmux_paste(tmux, "plain");
    tmux_expect(tmux, "\nplain");
    tmux_press(tmux, "Enter");
    tmux_expect_at_cursor(tmux, "Far");
    tmux_press(tmux, "q");
    assert_int_equal(tmux_exit_status(tmux), 0);
    assert_modes_are_restored(tmux);
}

static void type_half_a_name(Tmux *tmux)
{
    tmux_open_example(tmux, "train-gate.xml");
    tmux_type(tmux, "\rAway");
    tmux_expect(tmux, "FarAway");
}

static void assert_recovered(Tmux *tmux)
{
    tmux_restart(tmux, "train-gate.xml");
    tmux_expect_at_cursor(tmux, "r  recover them");
    tmux_press(tmux, "r");
    tmux_expect(tmux, "Name       FarAway");
    tmux_expect(tmux, "[modified]");
}

static void killing_it_loses_neither_edits_nor_panels(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_type(tmux, "\rAway\r4Z2\r");
    tmux_expect(tmux, "Name       FarAway");
    tmux_signal(tmux, SIGKILL);
    assert_int_equal(tmux_exit_status(tmux), 128 + SIGKILL);
    assert_recovered(tmux);
    tmux_press(tmux, "Escape");
    tmux_expect_at_cursor(tmux, "FarAway");
    tmux_expect_no(tmux, "E<>");
}

static void kill_and_recover(Tmux *tmux)
{
    tmux_signal(tmux, SIGKILL);
    tmux_exit_status(tmux);
    tmux_restart(tmux, "train-gate.xml");
    tmux_expect_at_cursor(tmux, "r  recover them");
    tmux_press(tmux, "r");
}

static void recovery_leaves_the_keys_in_no_empty_panel(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_type(tmux, "RAway\r:states\r");
    tmux_expect(tmux, "State graph");
    kill_and_recover(tmux);
    tmux_expect(tmux, "recovered 1 edit");
    tmux_expect_at_cursor(tmux, "Away");
}

static void killing_it_loses_no_typing_that_is_not_yet_an_edit(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_type(tmux, "QE<> Train(1).Ne");
    tmux_expect(tmux, "Train(1).Ne");
    kill_and_recover(tmux);
    tmux_expect(tmux, "add-query E<> Train(1).Ne");
    tmux_type(tmux, "ar\r");
    tmux_expect(tmux, "query 6: E<> Train(1).Near");
    tmux_type(tmux, "s2\rAway");
    tmux_expect(tmux, "FarAway");
    kill_and_recover(tmux);
    tmux_expect(tmux, "Name       FarAway");
    tmux_type(tmux, "s\rs:select Hel");
    tmux_expect(tmux, ":select Hel");
    tmux_press(tmux, "Escape");
    tmux_expect_at_cursor(tmux, "FarAways");
    tmux_signal(tmux, SIGKILL);
    tmux_exit_status(tmux);
    tmux_restart(tmux, "train-gate.xml");
    tmux_expect_at_cursor(tmux, "FarAways");
}

static void a_closed_terminal_loses_nothing(void **state)
{
    type_half_a_name(*state);
    tmux_hang_up(*state);
    assert_int_equal(tmux_exit_status(*state), 3);
    assert_recovered(*state);
}

static void a_signal_to_end_loses_nothing(void **state)
{
    type_half_a_name(*state);
    tmux_signal(*state, SIGTERM);
    assert_int_equal(tmux_exit_status(*state), 3);
    assert_modes_are_restored(*state);
    assert_recovered(*state);
}

static void a_crash_gives_the_terminal_back_and_loses_nothing(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_type(tmux, "\rAway\t");
    tmux_expect(tmux, "[modified]");
    tmux_signal(tmux, SIGABRT);
    assert_int_not_equal(tmux_exit_status(tmux), 0);
    assert_modes_are_restored(tmux);
    tmux_expect(tmux, "tazone has crashed");
    assert_recovered(tmux);
}

static void assert_refused(Tmux *tmux, const char *environment, const char *reason)
{
    tmux->environment = environment;
    tmux->expects_errors = true;
    tmux_start(tmux, "");
    assert_int_equal(tmux_exit_status(tmux), 2);
    g_autofree char *errors = read_text(scratch_path(tmux->scratch, "errors"));
    assert_contains(errors, reason);
    assert_contains(errors, "--plain");
    assert_modes_are_restored(tmux);
}

static void a_dumb_terminal_is_offered_the_line_mode(void **state)
{
    assert_refused(*state, "TERM=dumb", "cannot move the cursor");
}

static void an_unknown_terminal_is_offered_the_line_mode(void **state)
{
    assert_refused(*state, "TERM=no-such-terminal", "is unknown");
}

/* An argument chooses the tests whose names match it, as in "*paste*". */
int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        tmux_test(the_cursor_is_always_on_the_focus),
        tmux_test(idling_sends_nothing_and_a_move_little),
        tmux_test(a_long_message_moves_no_panel),
        tmux_test(frames_stay_while_the_selection_moves),
        tmux_test(a_burst_of_keys_is_drawn_once),
        tmux_test(no_color_sets_no_colour),
        tmux_test(a_vt100_gets_no_colour),
        tmux_test(the_c_locale_gets_ascii_and_keeps_other_text),
        tmux_test(control_characters_from_a_file_are_shown),
        tmux_test(key_variants_work_and_unknown_ones_type_nothing),
        tmux_test(control_keys_neither_freeze_nor_end_it),
        tmux_test(keys_work_during_a_check_and_can_stop_it),
        tmux_test(a_paste_is_text_and_one_undo_step),
        tmux_test(help_and_the_key_bar_follow_the_key_map),
        tmux_test(no_key_fails_silently),
        tmux_test(resizing_loses_nothing),
        tmux_test(suspending_and_leaving_restore_the_terminal),
        tmux_test(killing_it_loses_neither_edits_nor_panels),
        tmux_test(a_crash_gives_the_terminal_back_and_loses_nothing),
        tmux_test(killing_it_loses_no_typing_that_is_not_yet_an_edit),
        tmux_test(recovery_leaves_the_keys_in_no_empty_panel),
        tmux_test(a_closed_terminal_loses_nothing),
        tmux_test(a_signal_to_end_loses_nothing),
        tmux_test(a_dumb_terminal_is_offered_the_line_mode),
        tmux_test(an_unknown_terminal_is_offered_the_line_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
