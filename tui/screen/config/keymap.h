/* Which key runs which command line, and where: the command table's defaults, with the user's
 * keys.ini read over them. */
#pragma once

#include "tui/commands/commands.h"
#include "tui/screen/terminal/key.h"

typedef struct {
    Key key; /* K_NONE once it has been taken away */
    KeyScope scope;
    const Command *command;
    char *line;
    const char *hint; /* for the key bar, or NULL */
} Binding;

/* An array of Binding, which the caller frees; it borrows the commands. Each mistake in the file
 * at `path`, if there is one, adds a text to `problems`. */
GArray *keymap_load(const Commands *commands, const char *path, GPtrArray *problems);
/* The binding of the key in `scope`; else, except in a text, the one for anywhere; else NULL. */
const Binding *keymap_find(const GArray *keymap, KeyScope scope, Key key);
/* Whether pressing the binding's key in `scope` runs it. */
bool keymap_applies(const GArray *keymap, KeyScope scope, const Binding *binding);
/* The name of the first key that runs `line` in `scope`, or NULL. The caller frees it. */
char *keymap_key_for(const GArray *keymap, KeyScope scope, const char *line);
