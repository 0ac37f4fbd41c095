/* History and completion for the line mode, from libedit. It is told that the terminal is dumb, so
 * that it redraws with plain characters and never with an escape sequence. */
#pragma once

#include "tui/commands/commands.h"

typedef struct LineEditor LineEditor;

enum { INPUT_ENDED = -1, INPUT_INTERRUPTED = -2 };
/* Waits for a character, or returns one of those two. */
typedef int NextCharacter(void *data, bool line_is_empty);

/* On standard input and output, which are a terminal. */
LineEditor *line_editor_new(Commands *commands, NextCharacter *next, void *data);
void line_editor_free(LineEditor *editor);
/* The line starts with `typed`. NULL at the end of the input, "" if it was interrupted; the caller
 * frees it. */
char *line_editor_read(LineEditor *editor, const char *prompt, const char *typed);
/* Adds the line to the history, which is kept between runs. */
void line_editor_remember(LineEditor *editor, const char *line);
