/* Drives the real program, $TAZONE, in a private tmux server with its own XDG folders. Every
 * expectation polls until it is met; one that never is fails the test and prints the screen,
 * after a minute or $TAZONE_PATIENCE seconds.
 *
 *   static void a_story(void **state) { Tmux *tmux = *state; tmux_start(tmux, "m.xml"); ... }
 *   tmux_test(a_story) */
#pragma once

#include "tests/support/files.h"
#include "tests/support/test.h"

typedef struct {
    /* The program's working folder. Its settings are in config/tazone. */
    Scratch *scratch;
    /* Change these before tmux_start. */
    int columns, rows;       /* 80 and 24 */
    const char *environment; /* more NAME=VALUE words, quoted for the shell */
    bool expects_errors;     /* else anything on standard error fails the test */
    bool started;
} Tmux;

int tmux_setup(void **state);
int tmux_teardown(void **state);
#define tmux_test(test) cmocka_unit_test_setup_teardown(test, tmux_setup, tmux_teardown)

/* `arguments` are quoted for the shell. */
void tmux_start(Tmux *tmux, const char *arguments);
/* The same in a new terminal, once the program has ended. */
void tmux_restart(Tmux *tmux, const char *arguments);
/* Copies examples/NAME here, opens it, and waits for the first check to end. */
void tmux_open_example(Tmux *tmux, const char *name);

/* tmux's names of keys, separated by blanks: "a Enter C-s Down". */
void tmux_press(Tmux *tmux, const char *keys);
/* Sends the bytes as they are. */
void tmux_type(Tmux *tmux, const char *bytes);
/* As a terminal pastes: between marks, if the program has asked for them. */
void tmux_paste(Tmux *tmux, const char *text);
void tmux_resize(Tmux *tmux, int columns, int rows);
void tmux_signal(Tmux *tmux, int signal_number);
/* Closes the terminal; the program gets no signal. */
void tmux_hang_up(Tmux *tmux);

/* Callers free these. The screen as text; all the bytes that the program has sent so far. */
char *tmux_screen(Tmux *tmux);
char *tmux_output(Tmux *tmux);

#define tmux_expect(tmux, text) tmux_await(tmux, SCREEN_SHOWS, text, __FILE__, __LINE__)
#define tmux_expect_no(tmux, text) tmux_await(tmux, SCREEN_LACKS, text, __FILE__, __LINE__)
/* The text starts at the terminal's cursor. */
#define tmux_expect_at_cursor(tmux, text) tmux_await(tmux, CURSOR_IS_ON, text, __FILE__, __LINE__)
/* A regular expression matches the screen, with the escape sequences of its attributes. */
#define tmux_expect_styled(tmux, pattern)                                                          \
    tmux_await(tmux, STYLED_SCREEN_MATCHES, pattern, __FILE__, __LINE__)
typedef enum { SCREEN_SHOWS, SCREEN_LACKS, CURSOR_IS_ON, STYLED_SCREEN_MATCHES } Expectation;
void tmux_await(Tmux *tmux, Expectation kind, const char *text, const char *file, int line);

/* Waits for the program to end, and returns its status. By then the files modes-before and
 * modes-after hold the terminal's modes, and errors its standard error. While the program is
 * suspended the screen says "suspended", and Enter continues it. */
int tmux_exit_status(Tmux *tmux);
