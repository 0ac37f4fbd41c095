/* A model's text and its file's name stay text on a terminal and on the way to $EDITOR. */
#include "tests/screen/tmux.h"
#include "tests/support/program.h"

#include <string.h>

/* In JSON and in C: set the window's title, ring, clear the screen by the 8-bit code, go back. */
#define CONTROLS "\\u001b]0;mark\\u0007\\u009b2J\\b"
#define FOLDER "p\033]0;mark\a\xc2\x9b"

static const char *write_project(Scratch *scratch, const char *in_names)
{
    g_autoptr(GString) text = g_string_new(
        "{\"name\": \"P@\", \"main\": true, \"description\": \"~\",\n"
        "\"declarations\": \"clock x; int n; /* ~ */ void f() { n /* ~ */ ++; } @\",\n"
        "\"initial_location\": {\"id\": \"A\", \"nickname\": \"Here@\", \"invariant\": "
        "\"x /* ~ */ < 3\", \"tazone/1\": {\"comment\": \"~\"}},\n"
        "\"final_location\": {\"id\": \"Z@\"}, \"locations\": [{\"id\": \"B\"}],\n"
        "\"edges\": [{\"source_location\": \"A\", \"target_location\": \"B\", "
        "\"guard\": \"x /* ~ */ > 1\", \"update\": \"f(/* ~ */)\"},\n"
        "{\"source_location\": \"A\", \"target_location\": \"Z@\", \"guard\": \"x /* ~ */ > "
        "9\"}]}");
    g_string_replace(text, "~", CONTROLS, 0);
    g_string_replace(text, "@", in_names, 0);
    scratch_write(scratch, FOLDER "/P.json", text->str);
    scratch_write(scratch, FOLDER "/Queries.json",
                  "[{\"query\": \"E<> /* " CONTROLS " */ P.B\", \"comment\": \"" CONTROLS "\"},"
                  " {\"query\": \"E<> " CONTROLS "\"},"
                  " {\"query\": \"E<> true\", \"tazone/1\": {\"settings\": \"" CONTROLS "\"}}]");
    return scratch_path(scratch, FOLDER);
}

static void assert_no_controls(const char *command, const char *text)
{
    assert_true(g_utf8_validate(text, -1, NULL));
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        if (g_unichar_iscntrl(g_utf8_get_char(at)) && !strchr("\n\r\t", *at))
            fail_test("%s wrote U+%04X after: %s", command, g_utf8_get_char(at),
                      g_strndup(MAX(text, at - 70), MIN(at - text, 70)));
}

static void no_command_prints_a_control_character(void **state G_GNUC_UNUSED)
{
    static const char *const commands[] = {"verify --trace=some",
                                           "verify --json --trace=some",
                                           "verifyta -t0",
                                           "reach",
                                           "check",
                                           "check --json",
                                           "draw --declarations",
                                           "draw --declarations --format=svg",
                                           "draw --declarations --format=dot",
                                           "draw --declarations --format=tikz",
                                           "trace --only=1",
                                           "trace --only=1 --format=json",
                                           "trace --only=1 --format=csv",
                                           "trace --only=1 --format=vcd",
                                           "trace --only=1 --format=dot",
                                           "trace --only=1 --format=timeline-svg",
                                           "trace --only=1 --format=chart-tikz",
                                           "schedule --goal=P.B",
                                           "tests --sut=P",
                                           "tests --sut=P --json",
                                           "--plain",
                                           "--plain --speech"};
    static const char dialogue[] = "describe\ndeclarations\nqueries\nmessages\nreach\nselect B\n"
                                   "describe\nrun 1\nlast\nunfold-updates\nvalues\nsearch mark\n"
                                   "models\nrecent\ndelete\nsave\n";
    const char *const in_names[] = {"", CONTROLS};
    for (size_t names = 0; names < G_N_ELEMENTS(in_names); names++)
        for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
            g_autoptr(Scratch) scratch = scratch_new();
            g_autofree char *line =
                g_strconcat(commands[i], " ", write_project(scratch, in_names[names]), NULL);
            g_auto(GStrv) arguments = g_strsplit(line, " ", -1);
            g_autoptr(Run) run = run_tazone_with(dialogue, (const char *const *)arguments, NULL);
            assert_lacks(run->err, "see --help");
            if (g_str_has_prefix(commands[i], "draw") || (!names && i == 0))
                assert_contains(run->out, "mark");
            assert_no_controls(commands[i], run->out);
            assert_no_controls(commands[i], run->err);
        }
}

static void the_screen_shows_them_and_sends_none(void **state)
{
    Tmux *tmux = *state;
    write_project(tmux->scratch, "");
    tmux->columns = 160;
    tmux_start(tmux, "p?]0*");
    tmux_expect(tmux, "^[]0;mark^G");
    tmux_press(tmux, "4 r");
    tmux_expect(tmux, "step ");
    tmux_press(tmux, "7 1 3");
    tmux_expect(tmux, "clock x; int n;");
    g_autofree char *sent = tmux_output(tmux);
    assert_lacks(sent, "\033]0;mark");
    assert_lacks(sent, "mark\a");
    assert_lacks(sent, "\xc2\x9b");
}

#define COMMANDS "$(touch ran) `touch ran` '; touch ran; ' \"; touch ran; \""

static void the_editor_gets_a_file_and_no_command(void **state)
{
    Tmux *tmux = *state;
    scratch_write(tmux->scratch, "m" COMMANDS ".xml",
                  "<nta><template><name>" COMMANDS "</name><declaration>// before " COMMANDS
                  "</declaration><location id='a'/><init ref='a'/></template></nta>");
    scratch_write(tmux->scratch, "temporary" COMMANDS "/.keep", "");
    scratch_write(tmux->scratch, "edit",
                  "echo $# > count; cp \"$1\" given; echo '// after' > \"$1\"");
    tmux->environment = "EDITOR='sh edit' TMPDIR=\"$(echo \"$PWD\"/temporary*)\"";
    tmux_start(tmux, "m*.xml");
    tmux_expect(tmux, "touch ran");
    tmux_press(tmux, "E");
    tmux_expect(tmux, "// after");
    g_autofree char *count = read_text(scratch_path(tmux->scratch, "count"));
    g_autofree char *given = read_text(scratch_path(tmux->scratch, "given"));
    assert_string_equal(count, "1\n");
    assert_string_equal(given, "// before " COMMANDS "\n");
    assert_false(g_file_test(scratch_path(tmux->scratch, "ran"), G_FILE_TEST_EXISTS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_command_prints_a_control_character),
        tmux_test(the_screen_shows_them_and_sends_none),
        tmux_test(the_editor_gets_a_file_and_no_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
