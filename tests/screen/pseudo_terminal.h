/* A terminal for running the screen inside this process. What is drawn on it is thrown away. */
#pragma once

#include "tui/screen/terminal/terminal.h"

typedef struct {
    Terminal *terminal;
    int outside, real_input, real_output;
    GThread *reader;
} PseudoTerminal;

/* Takes over standard input and output, and keeps the user's own settings and state out of reach.
 * Ends the process if it cannot. */
PseudoTerminal pseudo_terminal_open(int columns, int rows);
void pseudo_terminal_resize(PseudoTerminal *pseudo, int columns, int rows);
void pseudo_terminal_close(PseudoTerminal *pseudo);
