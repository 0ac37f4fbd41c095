/* The terminal's life: starting and leaving curses, keys in, signals, and lending it out. */
#pragma once

#include "tui/screen/terminal/key.h"

#include <poll.h>

typedef struct Terminal Terminal;

/* NULL, with the reason in words, if standard input and output cannot show a full screen. */
Terminal *terminal_open(char **reason);
/* Puts every mode back as it was. */
void terminal_close(Terminal *terminal);

/* Blocks until there is input, a signal, something on one of `others`, or the time is up.
 * A negative time is no limit. Returns whether the picture must be drawn again for a new size. */
bool terminal_wait(Terminal *terminal, const struct pollfd *others, size_t count, int milliseconds);
/* The next key that has arrived, or K_NONE. With K_PASTE the caller gets the text, and frees it. */
Key terminal_next_key(Terminal *terminal, char **pasted);
/* The terminal has hung up, or a signal has asked the program to end. */
bool terminal_is_gone(const Terminal *terminal);

/* Sends the whole picture again with the next frame. */
void terminal_repaint(Terminal *terminal);
/* Stops the program as Ctrl-Z does in a shell, and returns when it continues. */
void terminal_suspend(Terminal *terminal);
/* Gives the terminal to a program until it ends. False, with an error, unless it succeeds. */
bool terminal_lend(Terminal *terminal, char **argv, GError **error);
/* Offers text to the clipboard of the user's own machine (OSC 52). False if the text is too long
 * for that, or the terminal is of a kind that has none. */
bool terminal_copy(Terminal *terminal, const char *text);
/* Asks the terminal to report the mouse, or to leave it to its own selecting. */
void terminal_use_mouse(Terminal *terminal, bool on);
bool terminal_uses_mouse(const Terminal *terminal);
/* The cell of the last K_CLICK. */
void terminal_pointer(const Terminal *terminal, int *x, int *y);
