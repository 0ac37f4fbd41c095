/* Editing a text in the user's own editor. */
#pragma once

#include "tui/screen/terminal/terminal.h"

/* Runs $VISUAL, else $EDITOR, else vi, on a private copy of the text. Returns the new text, which
 * the caller frees; or NULL with an error, which names the copy if that holds changes. */
char *edit_outside(Terminal *terminal, const char *text, GError **error);
