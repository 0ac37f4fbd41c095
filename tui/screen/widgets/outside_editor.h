/* Editing a text in the user's own editor. */
#pragma once

#include "tui/screen/terminal/terminal.h"

/* Runs $VISUAL, else $EDITOR, else vi, on a private copy of the text. Returns the new text, which
 * the caller frees; or NULL with an error. An editor that fails after writing, as at a hang-up,
 * gives both its text and an error. */
char *edit_outside(Terminal *terminal, const char *text, GError **error);
