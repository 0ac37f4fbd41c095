#include "tests/screen/tmux.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { PATIENCE_SECONDS = 60, POLL_MICROSECONDS = 15000 };

/* The shell ignores SIGHUP, so that it outlives the terminal and can record the status. */
static const char script[] =
    "trap '' HUP\n"
    "set -m\n"
    "stty -g >modes-before\n"
    "(\n"
    "    env HOME=\"$PWD\" XDG_CONFIG_HOME=\"$PWD/config\" XDG_STATE_HOME=\"$PWD/state\" \\\n"
    "        LC_ALL=C.UTF-8 TERM=screen-256color NO_COLOR= VISUAL= %s \\\n"
    "        sh -c 'echo $$ >pid; exec \"$TAZONE\" \"$@\"' sh %s 2>errors\n"
    "    echo $? >status.new; stty -g >modes-after; mv status.new status\n"
    ")\n"
    "while [ ! -f status ]; do echo suspended; read -r line || exit; fg >/dev/null; done\n"
    "read -r line\n";

/* NULL if tmux failed. */
static char *try_tmux(Tmux *tmux, const char *const *arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *common[] = {
        "tmux", "-u", "-f", "/dev/null", "-S", scratch_path(tmux->scratch, "socket"), NULL};
    for (const char *const *word = common; *word; word++)
        g_strv_builder_add(builder, *word);
    for (; *arguments; arguments++)
        g_strv_builder_add(builder, *arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *out = NULL;
    int status = 0;
    bool ran =
        g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, NULL, &status, NULL);
    return ran && status == 0 ? g_steal_pointer(&out) : NULL;
}

static char *ask_tmux(Tmux *tmux, const char *const *arguments)
{
    char *out = try_tmux(tmux, arguments);
    if (!out)
        fail_test("tmux %s failed", *arguments);
    return out;
}

#define ASK(tmux, ...) ask_tmux(tmux, (const char *[]){__VA_ARGS__, NULL})

int tmux_setup(void **state)
{
    Tmux *tmux = g_new(Tmux, 1);
    *tmux = (Tmux){.scratch = scratch_new(), .columns = 80, .rows = 24, .environment = ""};
    *state = tmux;
    return 0;
}

static bool wait_a_little(gint64 since)
{
    gint64 seconds = number_from_environment("TAZONE_PATIENCE", PATIENCE_SECONDS);
    g_usleep(POLL_MICROSECONDS);
    return g_get_monotonic_time() - since < seconds * G_USEC_PER_SEC;
}

static bool wait_for_exit(Tmux *tmux)
{
    const char *path = scratch_path(tmux->scratch, "status");
    for (gint64 since = g_get_monotonic_time(); !g_file_test(path, G_FILE_TEST_EXISTS);)
        if (!wait_a_little(since))
            return false;
    return true;
}

static int read_number(Tmux *tmux, const char *name)
{
    g_autofree char *text = read_text(scratch_path(tmux->scratch, name));
    return (int)strtol(text, NULL, 10);
}

void tmux_signal(Tmux *tmux, int signal_number)
{
    int pid = read_number(tmux, "pid");
    assert_true(pid > 1);
    assert_int_equal(kill(pid, signal_number), 0);
}

void tmux_hang_up(Tmux *tmux)
{
    if (tmux->started)
        g_free(try_tmux(tmux, (const char *[]){"kill-server", NULL}));
    tmux->started = false;
}

int tmux_teardown(void **state)
{
    Tmux *tmux = *state;
    bool clean = true;
    tmux_hang_up(tmux);
    if (g_file_test(scratch_path(tmux->scratch, "pid"), G_FILE_TEST_EXISTS)) {
        clean = wait_for_exit(tmux);
        if (!clean)
            tmux_signal(tmux, SIGKILL);
        g_autofree char *errors = read_text(scratch_path(tmux->scratch, "errors"));
        int status = clean ? read_number(tmux, "status") : -1;
        clean = clean && status < 128 && (tmux->expects_errors || !*errors);
        if (!clean)
            fprintf(stderr, "the program ended with status %d\n%s\n", status, errors);
    }
    scratch_free(tmux->scratch);
    g_free(tmux);
    return clean ? 0 : -1;
}

void tmux_start(Tmux *tmux, const char *arguments)
{
    if (!g_getenv("TAZONE"))
        fail_test("TAZONE does not name the program");
    g_autofree char *text = g_strdup_printf(script, tmux->environment, arguments);
    const char *path = scratch_write(tmux->scratch, "start.sh", text);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *columns = g_strdup_printf("%d", tmux->columns);
    g_autofree char *rows = g_strdup_printf("%d", tmux->rows);
    g_autofree char *output = g_shell_quote(scratch_write(tmux->scratch, "output", ""));
    g_autofree char *record = g_strconcat("cat >>", output, NULL);
    tmux->started = true;
    g_free(ASK(tmux, "new-session", "-d", "-x", columns, "-y", rows, "-c", folder, "sh", path, ";",
               "pipe-pane", record));
}

void tmux_restart(Tmux *tmux, const char *arguments)
{
    tmux_hang_up(tmux);
    /* The old server may still be dying on its socket. */
    remove(scratch_path(tmux->scratch, "socket"));
    remove(scratch_path(tmux->scratch, "status"));
    tmux_start(tmux, arguments);
}

void tmux_open_example(Tmux *tmux, const char *name)
{
    g_autofree char *relative = g_strconcat("examples/", name, NULL);
    scratch_copy(tmux->scratch, relative);
    tmux_start(tmux, name);
    tmux_expect(tmux, "0 errors");
    tmux_expect_no(tmux, "checking");
}

void tmux_press(Tmux *tmux, const char *keys)
{
    g_autofree char *line = g_strconcat("send-keys -- ", keys, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_free(ask_tmux(tmux, (const char *const *)words));
}

/* Through a file, because tmux reads a final ";" in an argument as the end of its command. */
static void send_text(Tmux *tmux, const char *text, const char *flags)
{
    const char *path = scratch_path(tmux->scratch, "buffer");
    assert_true(g_file_set_contents(path, text, -1, NULL));
    g_free(ASK(tmux, "load-buffer", path, ";", "paste-buffer", flags));
}

void tmux_type(Tmux *tmux, const char *bytes)
{
    send_text(tmux, bytes, "-r");
}

void tmux_paste(Tmux *tmux, const char *text)
{
    send_text(tmux, text, "-p");
}

void tmux_resize(Tmux *tmux, int columns, int rows)
{
    g_autofree char *x = g_strdup_printf("%d", columns), *y = g_strdup_printf("%d", rows);
    g_free(ASK(tmux, "resize-window", "-x", x, "-y", y));
}

char *tmux_screen(Tmux *tmux)
{
    return ASK(tmux, "capture-pane", "-p");
}

char *tmux_output(Tmux *tmux)
{
    return read_text(scratch_path(tmux->scratch, "output"));
}

static bool cursor_is_on(const char *screen, long x, long y, const char *text)
{
    g_auto(GStrv) rows = g_strsplit(screen, "\n", -1);
    const char *at = y < g_strv_length(rows) ? rows[y] : "";
    for (; x > 0 && *at; at = g_utf8_next_char(at))
        x -= g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
    return g_str_has_prefix(at, text);
}

static bool is_met(Expectation kind, const char *text, const char *screen, long x, long y)
{
    if (kind == CURSOR_IS_ON)
        return cursor_is_on(screen, x, y, text);
    if (kind == STYLED_SCREEN_MATCHES)
        return g_regex_match_simple(text, screen, 0, 0);
    return (strstr(screen, text) != NULL) == (kind == SCREEN_SHOWS);
}

void tmux_await(Tmux *tmux, Expectation kind, const char *text, const char *file, int line)
{
    static const char *const complaints[] = {"never showed", "kept showing",
                                             "never had its cursor on", "never matched"};
    for (gint64 since = g_get_monotonic_time();;) {
        g_autofree char *seen = ASK(tmux, "display", "-p", "#{cursor_x} #{cursor_y}", ";",
                                    "capture-pane", kind == STYLED_SCREEN_MATCHES ? "-pe" : "-p");
        char *screen;
        long x = strtol(seen, &screen, 10), y = strtol(screen, &screen, 10);
        if (is_met(kind, text, screen + 1, x, y))
            return;
        bool ended = g_file_test(scratch_path(tmux->scratch, "status"), G_FILE_TEST_EXISTS);
        if (ended || !wait_a_little(since)) {
            /* cmocka cuts long messages short. */
            fputs(screen, stderr);
            fail_test_at(file, line, "the screen %s \"%s\"; the cursor is at %ld,%ld",
                         complaints[kind], text, x, y);
        }
    }
}

int tmux_exit_status(Tmux *tmux)
{
    if (!wait_for_exit(tmux))
        fail_test("the program did not end");
    return read_number(tmux, "status");
}
