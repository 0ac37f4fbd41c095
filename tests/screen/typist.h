/* A screen on one model that can be given any keys, since the commands that reach beyond that model
 * are disabled. Functions that return a text say what went wrong, or give NULL. */
#pragma once

#include "tui/screen/state.h"

typedef struct {
    Screen screen;
    Workspace *workspace;
    Commands *commands;
    GArray *confined;
    uint64_t original;
} Typist;

/* Borrows the terminal. `manner` picks the glyphs, the key map and whether it is reader mode. */
Typist *typist_new(Terminal *terminal, const char *path, unsigned manner);
void typist_free(Typist *typist);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Typist, typist_free)

/* What an open text shows must be what the document holds. */
const char *typist_press(Typist *typist, Key key);
/* Undoing everything must bring the original back. */
const char *typist_undo(Typist *typist, unsigned most_steps);
