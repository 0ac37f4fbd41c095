/* The command line. Empty, it is the palette: it finds commands by name or by what they do. After a
 * key that needs an argument it asks for that, and is the picker of locations, files and models. */
#pragma once

#include "tui/screen/config/keymap.h"
#include "tui/screen/widgets/code.h"
#include "tui/screen/widgets/menu.h"

typedef struct {
    Commands *commands;
    const GArray *keymap;
    KeyScope scope;     /* whose keys the palette shows */
    GPtrArray *history; /* of earlier lines, oldest first; borrowed */
    unsigned recalled;  /* how far back in it the line is from; 0 is not at all */
    char *fixed;        /* the start of the line, which a key gave; "" for the palette */
    Editor *editor;     /* the rest */
    GPtrArray *candidates;
    size_t replaced; /* the byte of the line from which a candidate replaces it */
    bool chosen;     /* whether Enter takes the candidate at the view's cursor */
    ListView view;
    Menu *origin; /* the list whose row opened it, which Esc goes back to; owned, or NULL */
} Prompt;

/* `setup` gives the first four members. `suggestion` is selected, so that typing replaces it. */
Prompt *prompt_new(Prompt setup, const char *fixed, const char *suggestion);
/* Keeps what was typed in the history, whether or not it was run. */
void prompt_free(Prompt *prompt);

/* Call after each change of the editor's text. */
void prompt_update(Prompt *prompt);
/* Through the candidates; upwards from the palette's line, through the history. */
void prompt_move(Prompt *prompt, Motion motion);
/* Types as much as is certain. False if there is nothing to complete. */
bool prompt_complete(Prompt *prompt);
/* The line to run, which the caller frees; NULL if the prompt goes on, as after a folder. */
char *prompt_accept(Prompt *prompt);
/* The element that the chosen candidate stands for, or NO_ELEMENT. */
ElementId prompt_element(const Prompt *prompt);
/* What the command does and what it needs. The caller frees it. */
char *prompt_help(const Prompt *prompt);

void prompt_draw_line(const Prompt *prompt, Code *code, Pen *pen);
/* At the bottom of `room`. */
void prompt_draw_candidates(Prompt *prompt, Pen *room);
