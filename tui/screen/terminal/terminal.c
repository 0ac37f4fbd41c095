#include "tui/screen/terminal/terminal.h"

#include "tui/screen/terminal/crash.h"

#include <curses.h>
#include <errno.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

enum {
    DEFAULT_ESCAPE_MILLISECONDS = 50,
    /* A paste whose end mark never comes must not swallow every later key. */
    PASTE_MILLISECONDS = 2000,
    LONGEST_CLIPBOARD_TEXT = 70000,
};

static const char paste_end[] = "\033[201~";
static const int caught_signals[] = {SIGHUP, SIGTERM, SIGINT, SIGQUIT, SIGWINCH, SIGTSTP, SIGCONT};

struct Terminal {
    SCREEN *screen;
    GString *input; /* bytes read but not yet decoded */
    gint64 last_input_time;
    int escape_milliseconds;
    bool pasting, hung_up, mouse;
    int pointer_x, pointer_y;
    struct sigaction earlier_actions[G_N_ELEMENTS(caught_signals)];
};

/* A handler can reach nothing else. */
static volatile sig_atomic_t arrived[NSIG];

static void note_signal(int number)
{
    arrived[number] = true;
}

static bool take_signal(int number)
{
    bool has_arrived = arrived[number];
    if (has_arrived)
        arrived[number] = false;
    return has_arrived;
}

static void catch_signal(int number, struct sigaction *earlier)
{
    sigaction(number, &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART},
              earlier);
}

static void send_text(const char *text)
{
    dprintf(STDOUT_FILENO, "%s", text);
}

static void adopt_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, true);
}

static void report_mouse(bool on)
{
    send_text(on ? "\033[?1000h\033[?1006h" : "\033[?1006l\033[?1000l");
}

static void take_over(const Terminal *terminal)
{
    send_text("\033[?2004h");
    if (terminal->mouse)
        report_mouse(true);
    reset_prog_mode();
    adopt_size();
}

static void let_go(const Terminal *terminal)
{
    send_text("\033[?2004l");
    if (terminal->mouse)
        report_mouse(false);
    endwin();
}

/* Asked before newterm, which accepts a dumb terminal and leaks when it refuses one. */
static const char *fault_of_type(void)
{
    int found = 0;
    if (setupterm(NULL, STDOUT_FILENO, &found) != OK)
        return "is unknown";
    bool moves = tigetstr("cup") != NULL;
    del_curterm(cur_term);
    return moves ? NULL : "cannot move the cursor";
}

static SCREEN *start_curses(char **reason)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        *reason = g_strdup("the input or the output is not a terminal");
        return NULL;
    }
    const char *fault = fault_of_type(), *name = g_getenv("TERM");
    SCREEN *screen = fault ? NULL : newterm(NULL, stdout, stdin);
    g_autofree char *shown = g_strescape(name ? name : "", NULL);
    if (!screen)
        *reason = g_strdup_printf("the terminal type \"%s\" %s", shown,
                                  fault ? fault : "cannot be set up");
    return screen;
}

Terminal *terminal_open(char **reason)
{
    Terminal *terminal = g_new0(Terminal, 1);
    terminal->input = g_string_new(NULL);
    /* First, because curses installs handlers of its own for signals that have none. */
    for (size_t i = 0; i < G_N_ELEMENTS(caught_signals); i++)
        catch_signal(caught_signals[i], &terminal->earlier_actions[i]);
    terminal->screen = start_curses(reason);
    if (!terminal->screen) {
        terminal_close(terminal);
        return NULL;
    }
    terminal->escape_milliseconds =
        g_getenv("ESCDELAY") ? get_escdelay() : DEFAULT_ESCAPE_MILLISECONDS;
    crash_guard_start();
    raw();
    noecho();
    nonl();
    typeahead(-1);
    idlok(stdscr, true);
    def_prog_mode();
    take_over(terminal);
    return terminal;
}

void terminal_close(Terminal *terminal)
{
    if (terminal->screen) {
        crash_guard_stop();
        let_go(terminal);
        delscreen(terminal->screen);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(caught_signals); i++)
        sigaction(caught_signals[i], &terminal->earlier_actions[i], NULL);
    g_string_free(terminal->input, true);
    g_free(terminal);
}

/* How much longer the rest of a half-arrived key or paste is waited for. */
static int patience_left(const Terminal *terminal)
{
    gint64 waited = (g_get_monotonic_time() - terminal->last_input_time) / 1000;
    int patience = terminal->pasting ? PASTE_MILLISECONDS : terminal->escape_milliseconds;
    return MAX(patience - waited, 0);
}

static void read_input(Terminal *terminal)
{
    char bytes[4096];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count > 0) {
        g_string_append_len(terminal->input, bytes, count);
        terminal->last_input_time = g_get_monotonic_time();
    } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
        terminal->hung_up = true;
    }
}

/* Signals are held back between looking at their flags and waiting, so that none is missed. */
static void poll_unless_signalled(struct pollfd *watched, size_t count, int milliseconds)
{
    sigset_t held, usual;
    sigemptyset(&held);
    for (size_t i = 0; i < G_N_ELEMENTS(caught_signals); i++)
        sigaddset(&held, caught_signals[i]);
    sigprocmask(SIG_BLOCK, &held, &usual);
    for (size_t i = 0; i < G_N_ELEMENTS(caught_signals); i++)
        if (arrived[caught_signals[i]])
            milliseconds = 0;
    struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    ppoll(watched, count, milliseconds < 0 ? NULL : &limit, &usual);
    sigprocmask(SIG_SETMASK, &usual, NULL);
}

bool terminal_wait(Terminal *terminal, const struct pollfd *others, size_t count, int milliseconds)
{
    if (terminal->input->len > 0 || terminal->pasting) {
        int patience = patience_left(terminal);
        milliseconds = milliseconds < 0 ? patience : MIN(milliseconds, patience);
    }
    g_autofree struct pollfd *watched = g_new(struct pollfd, count + 1);
    watched[0] = (struct pollfd){.fd = STDIN_FILENO, .events = POLLIN};
    for (size_t i = 0; i < count; i++)
        watched[i + 1] = others[i];
    poll_unless_signalled(watched, count + 1, milliseconds);
    if (watched[0].revents)
        read_input(terminal);

    bool suspended = take_signal(SIGTSTP);
    if (suspended)
        terminal_suspend(terminal);
    bool continued = take_signal(SIGCONT), resized = take_signal(SIGWINCH);
    if (continued || resized)
        take_over(terminal);
    return suspended || continued || resized;
}

static Key finish_paste(Terminal *terminal, bool final, char **pasted)
{
    GString *input = terminal->input;
    const char *end = memmem(input->str, input->len, paste_end, strlen(paste_end));
    if (!end && !final)
        return K_NONE;
    size_t length = end ? (size_t)(end - input->str) : input->len;
    *pasted = g_utf8_make_valid(input->str, length);
    g_string_erase(input, 0, end ? length + strlen(paste_end) : length);
    terminal->pasting = false;
    return K_PASTE;
}

static void note_pointer(Terminal *terminal, size_t length)
{
    char *at = memchr(terminal->input->str, ';', length);
    terminal->pointer_x = at ? (int)strtol(at + 1, &at, 10) - 1 : -1;
    terminal->pointer_y = at && *at == ';' ? (int)strtol(at + 1, NULL, 10) - 1 : -1;
}

void terminal_pointer(const Terminal *terminal, int *x, int *y)
{
    *x = terminal->pointer_x;
    *y = terminal->pointer_y;
}

void terminal_use_mouse(Terminal *terminal, bool on)
{
    if (on != terminal->mouse)
        report_mouse(on);
    terminal->mouse = on;
}

bool terminal_uses_mouse(const Terminal *terminal)
{
    return terminal->mouse;
}

Key terminal_next_key(Terminal *terminal, char **pasted)
{
    for (;;) {
        bool final = patience_left(terminal) == 0 || terminal_is_gone(terminal);
        if (terminal->pasting)
            return finish_paste(terminal, final, pasted);
        Key key;
        size_t taken = key_decode(terminal->input->str, terminal->input->len, final, &key);
        if (taken == 0)
            return K_NONE;
        if (key == K_CLICK)
            note_pointer(terminal, taken);
        g_string_erase(terminal->input, 0, taken);
        if (key == K_PASTE)
            terminal->pasting = true;
        else if (key != K_NONE)
            return key;
    }
}

bool terminal_is_gone(const Terminal *terminal)
{
    return terminal->hung_up || arrived[SIGHUP] || arrived[SIGTERM] || arrived[SIGINT] ||
           arrived[SIGQUIT];
}

void terminal_repaint(Terminal *terminal G_GNUC_UNUSED)
{
    adopt_size();
}

void terminal_suspend(Terminal *terminal)
{
    let_go(terminal);
    signal(SIGTSTP, SIG_DFL);
    kill(0, SIGTSTP);
    catch_signal(SIGTSTP, NULL);
    take_over(terminal);
}

bool terminal_lend(Terminal *terminal, char **argv, GError **error)
{
    let_go(terminal);
    /* Ctrl-Z in the other program must stop us too, or the shell would never come back. */
    signal(SIGTSTP, SIG_DFL);
    int status = 0;
    bool ran = g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN,
                            NULL, NULL, NULL, NULL, &status, error);
    catch_signal(SIGTSTP, NULL);
    /* These were typed at the other program. */
    take_signal(SIGINT);
    take_signal(SIGQUIT);
    take_over(terminal);
    return ran && g_spawn_check_wait_status(status, error);
}

bool terminal_copy(Terminal *terminal G_GNUC_UNUSED, const char *text)
{
    /* Terminals that know no OSC, such as the vt100 and the Linux console, would print it. */
    bool understood = tigetstr("smcup") != NULL;
    if (!understood || strlen(text) > LONGEST_CLIPBOARD_TEXT)
        return false;
    g_autofree char *encoded = g_base64_encode((const guchar *)text, strlen(text));
    g_autofree char *sequence = g_strconcat("\033]52;c;", encoded, "\a", NULL);
    send_text(sequence);
    return true;
}
