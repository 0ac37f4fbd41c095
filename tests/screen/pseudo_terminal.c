#include "tests/screen/pseudo_terminal.h"

#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

static void *discard_output(void *descriptor)
{
    char bytes[1 << 16];
    while (read(GPOINTER_TO_INT(descriptor), bytes, sizeof bytes) > 0)
        continue;
    return NULL;
}

PseudoTerminal pseudo_terminal_open(int columns, int rows)
{
    setlocale(LC_ALL, "C.UTF-8");
    g_setenv("TERM", "xterm-256color", true);
    g_setenv("XDG_CONFIG_HOME", "/dev/null", true);
    g_setenv("XDG_STATE_HOME", "/dev/null", true);
    fflush(stdout);
    PseudoTerminal pseudo = {.outside = posix_openpt(O_RDWR | O_NOCTTY),
                             .real_input = dup(STDIN_FILENO),
                             .real_output = dup(STDOUT_FILENO)};
    if (pseudo.outside < 0 || grantpt(pseudo.outside) != 0 || unlockpt(pseudo.outside) != 0)
        g_error("cannot open a pseudo-terminal");
    int inside = ioctl(pseudo.outside, TIOCGPTPEER, O_RDWR | O_NOCTTY);
    dup2(inside, STDIN_FILENO);
    dup2(inside, STDOUT_FILENO);
    close(inside);
    pseudo.reader = g_thread_new("reader", discard_output, GINT_TO_POINTER(pseudo.outside));
    g_autofree char *reason = NULL;
    pseudo.terminal = terminal_open(&reason);
    if (!pseudo.terminal)
        g_error("%s", reason);
    pseudo_terminal_resize(&pseudo, columns, rows);
    return pseudo;
}

void pseudo_terminal_resize(PseudoTerminal *pseudo, int columns, int rows)
{
    ioctl(pseudo->outside, TIOCSWINSZ, &(struct winsize){.ws_col = columns, .ws_row = rows});
    terminal_repaint(pseudo->terminal);
}

void pseudo_terminal_close(PseudoTerminal *pseudo)
{
    terminal_close(pseudo->terminal);
    dup2(pseudo->real_input, STDIN_FILENO);
    dup2(pseudo->real_output, STDOUT_FILENO);
    g_thread_join(pseudo->reader);
    close(pseudo->real_input);
    close(pseudo->real_output);
    close(pseudo->outside);
}
