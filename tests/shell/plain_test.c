/* The line mode of the real program, on a pipe and on a terminal. */
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <pty.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void a_model_is_built_checked_and_stepped_through_a_pipe(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_path(scratch, "new.xml");
    g_autoptr(Run) run = run_tazone("# a comment, and Windows line ends\r\n"
                                    "declare clock x;\r\n"
                                    "add-location Late\nselect Start\nset invariant x <= 2\n"
                                    "add-edge Start Late\nset guard x > 5\nreach\n"
                                    "select Start -> Late\nset guard x == 2\n"
                                    "add-query E<> Main.Late\nrun 1\n\nlast\nvalues\nsave",
                                    "--plain", path, NULL);
    assert_string_equal(run->err, "");
    assert_int_equal(run->status, 0);
    assert_contains(run->out, "1 location unreachable\nMain.Late is unreachable");
    assert_contains(run->out, "query 1: holds");
    assert_contains(run->out, "1  t=2  Main Start -> Late\n");
    assert_contains(run->out, "Main.x = 2\n");
    assert_true(g_str_has_prefix(run->out, "added line 1"));
    g_autoptr(Run) verified = run_tazone(NULL, "verify", path, NULL);
    assert_int_equal(verified->status, 0);
}

static void a_pipe_goes_on_after_a_failure_and_never_saves_unasked(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_copy(scratch, "examples/train-gate.xml");
    g_autofree char *before = read_text(path);
    g_autoptr(Run) failing =
        run_tazone("selct Far\nadd-location New\nquit\n", "--plain", path, NULL);
    assert_int_equal(failing->status, 2);
    assert_contains(failing->err, "no command \"selct\"");
    assert_contains(failing->err, "to discard them: quit!");
    assert_contains(failing->out, "added location New");
    g_autoptr(Run) quitting = run_tazone("add-location New\nquit!\nsave\n", "--plain", path, NULL);
    assert_int_equal(quitting->status, 0);
    g_autofree char *after = read_text(path);
    assert_string_equal(after, before);
}

static void control_characters_from_a_file_stay_text(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_write(scratch, "\x1b[2J.xta",
                                     "int n; // \x1b[2J \xc2\x9b\nprocess P() { state A; init A; "
                                     "trans A -> A { guard n /*\x1b[2J*/ > 0; }; }\n"
                                     "system P;\n");
    g_autoptr(Run) run =
        run_tazone("lines globals\ndescribe\nsearch 2J\ndraw\nmodels\nstatus\nrecent\n", "--plain",
                   path, NULL);
    assert_int_equal(run->status, 0);
    assert_contains(run->out, "// ^[[2J <U+009B>");
    assert_lacks(run->out, "\x1b");
    assert_lacks(run->out, "\xc2\x9b");
}

typedef struct {
    pid_t child;
    int descriptor;
} Terminal;

static Terminal start_on_terminal(const char *path)
{
    Terminal terminal;
    terminal.child = forkpty(&terminal.descriptor, NULL, NULL, NULL);
    if (terminal.child == 0) {
        const char *program = g_getenv("TAZONE");
        g_setenv("LC_ALL", "C", true);
        execl(program ? program : "tazone", "tazone", "--plain", path, NULL);
        _exit(127);
    }
    return terminal;
}

/* Types the keys, and reads until the wanted text has appeared. */
static void exchange(const Terminal *terminal, const char *keys, const char *wanted)
{
    g_autoptr(GString) seen = g_string_new(NULL);
    assert_int_equal(write(terminal->descriptor, keys, strlen(keys)), strlen(keys));
    while (!strstr(seen->str, wanted)) {
        struct pollfd ready = {.fd = terminal->descriptor, .events = POLLIN};
        char byte;
        if (poll(&ready, 1, 60000) != 1 || read(terminal->descriptor, &byte, 1) != 1)
            fail_test("\"%s\" did not appear in: %s", wanted, seen->str);
        g_string_append_c(seen, byte);
    }
    assert_lacks(seen->str, "\x1b");
}

static int exit_status(const Terminal *terminal)
{
    int status;
    for (int waits = 0; waitpid(terminal->child, &status, WNOHANG) == 0; waits++) {
        if (waits == 6000)
            kill(terminal->child, SIGKILL);
        g_usleep(10000);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void
a_terminal_hears_of_new_marks_and_is_asked_before_losing_work(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_copy(scratch, "examples/train-gate.xml");
    Terminal terminal = start_on_terminal(path);
    exchange(&terminal, "", "\n> ");
    exchange(&terminal, "select Near -> Crossing\nset guard x >= y\nmessages\n", "'y'");
    /* Ctrl-D counts only at a prompt: while a command runs, the terminal itself takes it. */
    exchange(&terminal, "set guard x >= 30\n", "1 location unreachable | time stops\r\n> ");
    exchange(&terminal, "\x04", "cancel\r\n? ");
    exchange(&terminal, "c\n", "cancelled");
    exchange(&terminal, "quit\n", "\n? ");
    exchange(&terminal, "s\n", "s");
    assert_int_equal(exit_status(&terminal), 0);
    close(terminal.descriptor);
    g_autofree char *saved = read_text(path);
    assert_contains(saved, "x &gt;= 30");
}

static void control_c_cancels_a_query_and_a_hang_up_rescues_the_edits(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = scratch_write(scratch, "endless.xta", ENDLESS_MODEL);
    g_autofree char *keys = g_strdup_printf("add-query %s\nrun\n", ENDLESS_QUERY);
    Terminal terminal = start_on_terminal(path);
    exchange(&terminal, keys, "Ctrl-C cancels");
    exchange(&terminal, "\x03", "query 1: unknown: cancelled");
    close(terminal.descriptor);
    assert_int_equal(exit_status(&terminal), 2);
    terminal = start_on_terminal(path);
    exchange(&terminal, "", "leave them for later\r\n? ");
    exchange(&terminal, "r\n", "recovered 1 edit");
    exchange(&terminal, "queries\nquit!\n", "(a + b + c)");
    assert_int_equal(exit_status(&terminal), 0);
    close(terminal.descriptor);
}

static void a_terminal_has_history_completion_and_numbered_choices(G_GNUC_UNUSED void **state)
{
    Terminal terminal = start_on_terminal(NULL);
    exchange(&terminal, "", ". examples\r\n");
    exchange(&terminal, "example\n", "1. bridge.xml");
    exchange(&terminal, "1\n", "opened your own copy of bridge.xml");
    exchange(&terminal, "example train-gate\n", "copy of train-gate.xml");
    exchange(&terminal, "selec\tCro\t\n", "Crossing, location");
    exchange(&terminal, "add-\t", "add-location");
    exchange(&terminal, "\x03", "\n> ");
    exchange(&terminal, "\033[A\033[D\033[H\n", "Crossing, location");
    exchange(&terminal, "set comment größe\n", "is größe");
    exchange(&terminal, "add-location Island\n", "Train.Island is unreachable");
    exchange(&terminal, "add-edge Far Island\n", "Train.Island is reachable now");
    exchange(&terminal, "quit!\n", "quit!");
    assert_int_equal(exit_status(&terminal), 0);
    close(terminal.descriptor);
}

static void a_hang_up_between_two_prompts_ends_it(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    Terminal terminal = start_on_terminal(scratch_write(scratch, "endless.xta", ENDLESS_MODEL));
    exchange(&terminal, "", "\n> ");
    exchange(&terminal, "declare int n;\n", "added line");
    close(terminal.descriptor);
    assert_int_equal(exit_status(&terminal), 2);
}

static void line_editing_can_be_switched_off(G_GNUC_UNUSED void **state)
{
    Terminal terminal = start_on_terminal("--no-line-editing");
    exchange(&terminal, "", "\n> ");
    exchange(&terminal, "selec\tStart\n", "no command \"selec\"");
    exchange(&terminal, "add-location Kept\n", "\n> ");
    exchange(&terminal, "\x04", "s: save them under a name");
    exchange(&terminal, "d\n", "d");
    assert_int_equal(exit_status(&terminal), 0);
    close(terminal.descriptor);
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_built_checked_and_stepped_through_a_pipe),
        cmocka_unit_test(a_pipe_goes_on_after_a_failure_and_never_saves_unasked),
        cmocka_unit_test(control_characters_from_a_file_stay_text),
        cmocka_unit_test(a_terminal_hears_of_new_marks_and_is_asked_before_losing_work),
        cmocka_unit_test(control_c_cancels_a_query_and_a_hang_up_rescues_the_edits),
        cmocka_unit_test(a_terminal_has_history_completion_and_numbered_choices),
        cmocka_unit_test(a_hang_up_between_two_prompts_ends_it),
        cmocka_unit_test(line_editing_can_be_switched_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
