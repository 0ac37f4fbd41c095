/* The vi and Emacs keys, pairs of keys, the mouse and the clipboard. */
#include "tests/screen/tmux.h"

#include <signal.h>

static void start(Tmux *tmux, const char *settings)
{
    scratch_write(tmux->scratch, "config/tazone/settings.ini", settings);
    tmux_open_example(tmux, "train-gate.xml");
    tmux_expect_at_cursor(tmux, "Far");
}

static void vi_keys_move_delete_and_leave(void **state)
{
    Tmux *tmux = *state;
    scratch_write(tmux->scratch, "config/tazone/keys.ini", "[canvas]\nadd-location = g,a\n");
    start(tmux, "[access]\nkeys = vi\n");
    tmux_press(tmux, "j");
    tmux_expect_at_cursor(tmux, "Near");
    tmux_press(tmux, "g");
    tmux_expect(tmux, "After g");
    tmux_expect(tmux, "add-location: add a location");
    tmux_press(tmux, "Escape");
    tmux_expect_at_cursor(tmux, "Near");
    tmux_press(tmux, "d x");
    tmux_expect(tmux, "d,x does nothing here");
    tmux_press(tmux, "d d");
    tmux_expect(tmux, "deleted Near");
    tmux_press(tmux, "Z Z");
    assert_int_equal(tmux_exit_status(tmux), 0);
    g_autofree char *saved = read_text(scratch_path(tmux->scratch, "train-gate.xml"));
    assert_lacks(saved, ">Near<");
}

static void emacs_keys_edit_save_and_leave(void **state)
{
    Tmux *tmux = *state;
    start(tmux, "[access]\nkeys = emacs\n");
    tmux_press(tmux, "C-n");
    tmux_expect_at_cursor(tmux, "Near");
    tmux_press(tmux, "Enter C-a C-d C-d Y e C-e s C-g");
    tmux_expect_at_cursor(tmux, "Years");
    tmux_press(tmux, "M-x");
    tmux_expect(tmux, "Commands");
    tmux_press(tmux, "C-g C-x C-s");
    tmux_expect(tmux, "saved");
    tmux_press(tmux, "C-x C-c");
    assert_int_equal(tmux_exit_status(tmux), 0);
}

static void click_on(Tmux *tmux, const char *text)
{
    tmux_expect(tmux, text);
    g_autofree char *screen = tmux_screen(tmux);
    const char *found = strstr(screen, text);
    int x = 1, y = 1;
    for (const char *at = screen; at < found; at = g_utf8_next_char(at)) {
        x = *at == '\n' ? 1 : x + 1;
        y += *at == '\n';
    }
    g_autofree char *report = g_strdup_printf("\033[<0;%d;%dM\033[<0;%d;%dm", x, y, x, y);
    tmux_type(tmux, report);
}

static void the_mouse_selects_opens_and_scrolls(void **state)
{
    Tmux *tmux = *state;
    start(tmux, "[access]\nmouse = yes\n");
    click_on(tmux, "Held");
    tmux_expect_at_cursor(tmux, "Held<");
    click_on(tmux, "Held");
    tmux_expect(tmux, "Edit location Held");
    click_on(tmux, "Gate");
    tmux_expect(tmux, "2 Gate");
    tmux_type(tmux, "\033[<64;3;3M");
    tmux_expect_at_cursor(tmux, "Train");
    tmux_press(tmux, "q");
    assert_int_equal(tmux_exit_status(tmux), 0);
    g_autofree char *output = tmux_output(tmux);
    assert_contains(output, "\033[?1000h");
    assert_contains(strstr(output, "\033[?1000h"), "\033[?1000l");
}

static void the_mouse_is_off_and_copies_reach_the_clipboard(void **state)
{
    Tmux *tmux = *state;
    start(tmux, "");
    tmux_press(tmux, "Enter C-a C-c");
    tmux_expect(tmux, "copied 3 characters");
    tmux_press(tmux, "Enter Down c Up . C-y");
    tmux_expect(tmux, "also for the terminal's clipboard");
    tmux_signal(tmux, SIGHUP);
    assert_int_equal(tmux_exit_status(tmux), 3);
    g_autofree char *output = tmux_output(tmux);
    assert_contains(output, "\033]52;c;RmFy\a");       /* Far */
    assert_contains(output, "\033]52;c;RmFyLCBsb2Nh"); /* Far, loca */
    assert_contains(output, "\033]52;c;TmVhciwgbG9j"); /* Near, loc */
    assert_lacks(output, "\033[?1000h");
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        tmux_test(vi_keys_move_delete_and_leave),
        tmux_test(emacs_keys_edit_save_and_leave),
        tmux_test(the_mouse_selects_opens_and_scrolls),
        tmux_test(the_mouse_is_off_and_copies_reach_the_clipboard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
