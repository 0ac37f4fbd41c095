#include "tui/screen/terminal/crash.h"

#include <curses.h>
#include <glib.h>
#include <signal.h>
#include <termios.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

/* All that the handler needs is made beforehand. */
static struct {
    pid_t owner; /* jobs inherit the handler, but not the terminal */
    struct termios modes;
    char farewell[256];
    struct sigaction earlier[G_N_ELEMENTS(fatal_signals)];
} guard;

void crash_guard_stop(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++)
        sigaction(fatal_signals[i], &guard.earlier[i], NULL);
}

/* A real fault happens again on return, and then meets the earlier handler with its details. */
static void give_back(int number, siginfo_t *cause, G_GNUC_UNUSED void *context)
{
    crash_guard_stop();
    if (getpid() == guard.owner && tcsetattr(STDOUT_FILENO, TCSANOW, &guard.modes) == 0) {
        G_GNUC_UNUSED ssize_t sent = write(STDOUT_FILENO, guard.farewell, strlen(guard.farewell));
    }
    if (cause->si_code <= 0)
        raise(number);
}

void crash_guard_start(void)
{
    const char *leave_screen = tigetstr("rmcup");
    guard.owner = getpid();
    g_snprintf(guard.farewell, sizeof guard.farewell,
               "\033[?2004l\033[?1000l\033[m%s\ntazone has crashed. Open the model again to "
               "recover your unsaved edits.\n",
               leave_screen ? leave_screen : "");
    reset_shell_mode();
    tcgetattr(STDOUT_FILENO, &guard.modes);
    reset_prog_mode();
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++)
        sigaction(
            fatal_signals[i],
            &(struct sigaction){.sa_sigaction = give_back, .sa_flags = SA_SIGINFO | SA_ONSTACK},
            &guard.earlier[i]);
}
