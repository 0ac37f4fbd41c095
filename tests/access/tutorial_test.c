/* The tutorial, completed in each mode by doing what it says and nothing else. */
#include "tests/screen/tmux.h"
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tui/commands/guide.h"

#include <string.h>

enum { MOST_ACTIONS = 70, MOST_LOOKS = 3000 };
static const char COMPLETE[] = "The tutorial is complete";

static char *first_match(const char *pattern, const char *text, int group)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, group) : NULL;
}

/* The step with its instruction; and where one key is pressed again and again, its effect. */
static char *lesson_on(const char *screen)
{
    return first_match(strstr(screen, "Press n.") ? "Tutorial.*" : "Tutorial.*?Press [^\n]*",
                       screen, 0);
}

/* Waits for a whole frame whose lesson is not `before`. */
static char *next_screen(Tmux *tmux, const char *before)
{
    g_autofree char *earlier = NULL;
    for (int look = 0; look < MOST_LOOKS; look++, g_usleep(10000)) {
        g_autofree char *screen = tmux_screen(tmux), *lesson = lesson_on(screen);
        if (g_strcmp0(screen, earlier) == 0 &&
            (strstr(screen, COMPLETE) || (lesson && g_strcmp0(lesson, before) != 0)))
            return g_steal_pointer(&screen);
        g_free(earlier);
        earlier = g_steal_pointer(&screen);
    }
    fail_test("the tutorial is stuck:\n%s", earlier);
}

static void follow_on_screen(Tmux *tmux, const char *arguments)
{
    tmux_start(tmux, arguments);
    tmux_expect_at_cursor(tmux, "tutorial");
    tmux_press(tmux, "Enter");
    g_autofree char *lesson = NULL;
    for (int action = 0; action < MOST_ACTIONS; action++) {
        g_autofree char *screen = next_screen(tmux, lesson);
        if (strstr(screen, COMPLETE))
            return;
        g_free(lesson);
        lesson = lesson_on(screen);
        g_autofree char *key = first_match("Press (Esc|Enter|Backspace|.)", lesson, 1);
        g_autofree char *text = first_match("Press ., type `(.*?)`", lesson, 1);
        const char *bytes = g_str_equal(key, "Esc")         ? "\033"
                            : g_str_equal(key, "Enter")     ? "\r"
                            : g_str_equal(key, "Backspace") ? "\b"
                                                            : key;
        g_autofree char *keys = g_strconcat(bytes, text, "\r", NULL);
        tmux_type(tmux, keys);
    }
    fail_test("the tutorial does not end: %s", lesson);
}

static void it_is_completed_on_the_full_screen(void **state)
{
    follow_on_screen(*state, "");
}

static void it_is_completed_in_reader_mode(void **state)
{
    follow_on_screen(*state, "--reader --speech");
}

/* A dry run finds the lines, which the real program must then ask for one by one. */
static void it_is_completed_line_by_line(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    g_autoptr(GString) input = g_string_new("tutorial\n");
    desk_do(desk, "tutorial");
    for (int action = 0; action < MOST_ACTIONS; action++) {
        g_auto(Lesson) lesson = tutorial_follow(desk->commands);
        if (!lesson.line)
            break;
        g_string_append_printf(input, "%s\n", lesson.line);
        desk_do(desk, lesson.line);
    }
    g_autoptr(Run) run = run_tazone(input->str, "--plain", NULL);
    assert_string_equal(run->err, "");
    assert_contains(run->out, "Type: `add-fork left right`");
    assert_contains(run->out, "Bright is unreachable");
    assert_contains(run->out, "query 1: FAILS");
    assert_contains(run->out, "query 1: holds");
    assert_contains(run->out, COMPLETE);
}

static void assert_next(Desk *desk, const char *line)
{
    g_auto(Lesson) lesson = tutorial_follow(desk->commands);
    assert_non_null(lesson.line);
    assert_string_equal(lesson.line, line);
}

static void a_wrong_or_undone_step_is_asked_for_again(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do(desk, "tutorial\nselect Start\nset name Of");
    desk_do(desk, "tutorial skip");
    assert_next(desk, "connect On");
    desk_do(desk, "add-location On\nadd-edge Off On\ndeclare clock  x");
    assert_next(desk, "declare clock x;");
    desk_do(desk, "undo\ndeclare clock  x ;\nset update x := 01");
    assert_next(desk, "set update x = 0");
    desk_do(desk, "set update x:=0");
    assert_next(desk, "select On");
    desk_do(desk, "select On\ndelete");
    assert_next(desk, "connect On");
    desk_do(desk, "new");
    assert_next(desk, "switch tutorial-lamp.xml");
    desk_do(desk, "switch tutorial-lamp.xml\nclose!");
    assert_contains(desk_refuses(desk, "tutorial skip"), "not running");
}

static void skipping_every_step_completes_it(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do(desk, "tutorial");
    int skips = 0;
    while (skips < MOST_ACTIONS && desk_try(desk, "tutorial skip") != REPLY_FAILED)
        skips++;
    assert_contains(desk_do(desk, "log"), COMPLETE);
}

static void a_fork_and_join_project_is_built_corrected_and_verified(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_path(scratch, "relay");
    g_autoptr(Run) run =
        run_tazone("declare-global int[0,2] done;\n"
                   "add-instance Runner a\nadd-instance Runner b\n"
                   "add-fork a b\nadd-join a b\nadd-edge Start F0\nadd-edge J1 End\n"
                   "set guard done == 2\n"
                   "open Runner\ndeclare clock x\nadd-location Running\n"
                   "set invariant x <= 3\nadd-edge Start Running\nset update x = 0\n"
                   "add-edge Running End\nset guard x >= 4\nset update done++\n"
                   "messages\nreplace-line declarations 1 clock x;\n"
                   "add-query E<> Main.End\nrun\nreach\n"
                   "select Runner: Running -> End\nset guard x >= 2\nrun\nsave\n",
                   "--plain", path, NULL);
    assert_string_equal(run->err, "");
    assert_contains(run->out, "error:");
    assert_contains(run->out, "Runner.End is unreachable");
    assert_contains(run->out, "query 1: FAILS");
    assert_contains(strstr(run->out, "query 1: FAILS"), "query 1: holds");
    g_autoptr(Run) verified = run_tazone(NULL, "verify", path, NULL);
    assert_int_equal(verified->status, 0);
}

/* Its `text` blocks are commands, and its plain blocks what they say. */
static void the_manuals_tutorial_gives_what_it_quotes(G_GNUC_UNUSED void **state)
{
    g_autofree char *page = read_text(source_path("docs/tutorial.md"));
    g_auto(GStrv) pieces = g_strsplit(page, "```", -1);
    g_autoptr(GString) commands = g_string_new(NULL);
    for (char **piece = pieces; piece[0] && piece[1]; piece += 2)
        if (g_str_has_prefix(piece[1], "text\n"))
            g_string_append(commands, piece[1] + strlen("text\n"));
    g_autoptr(Scratch) scratch = scratch_new();
    const char *model = scratch_path(scratch, "my-lamp.xml");
    g_autoptr(Run) built = run_tazone(commands->str, "--plain", model, NULL);
    assert_int_equal(built->status, 0);
    for (char **piece = pieces; piece[0] && piece[1]; piece += 2)
        if (piece[1][0] == '\n')
            assert_contains(built->out, piece[1]);
    g_autoptr(Run) verified = run_tazone(NULL, "verify", model, "--trace", "shortest", NULL);
    assert_int_equal(verified->status, 1);
    assert_contains(verified->out, "t=10  Main On -> Bright");
}

int main(int argc, char **argv)
{
    g_autoptr(Scratch) home = desk_isolate();
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        tmux_test(it_is_completed_on_the_full_screen),
        tmux_test(it_is_completed_in_reader_mode),
        cmocka_unit_test(it_is_completed_line_by_line),
        cmocka_unit_test(a_wrong_or_undone_step_is_asked_for_again),
        cmocka_unit_test(skipping_every_step_completes_it),
        cmocka_unit_test(the_manuals_tutorial_gives_what_it_quotes),
        cmocka_unit_test(a_fork_and_join_project_is_built_corrected_and_verified),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
