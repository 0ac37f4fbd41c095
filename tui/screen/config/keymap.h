/* Which key runs which command line, and where: the command table's defaults, with a named
 * map and the user's keys.ini read over them. */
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

/* An array of Binding, which the caller frees; it borrows the commands. `name` is a built-in map,
 * one in the user's `folder` under keys/, a path, or NULL. The folder's keys.ini is read over it.
 * Each mistake adds a text to `problems`. */
GArray *keymap_load(const Commands *commands, const char *folder, const char *name,
                    GPtrArray *problems);
/* The texts are borrowed; the caller frees the array. */
GPtrArray *keymap_built_in_names(void);
/* Whether the key starts a pair in `scope`. */
bool keymap_is_prefix(const GArray *keymap, KeyScope scope, Key key);
/* The binding of the key in `scope`; else, except in a text, the one for anywhere; else NULL. */
const Binding *keymap_find(const GArray *keymap, KeyScope scope, Key key);
/* Whether pressing the binding's key in `scope` runs it. */
bool keymap_applies(const GArray *keymap, KeyScope scope, const Binding *binding);
/* The name of the first key that runs `line` in `scope`, or NULL. The caller frees it. */
char *keymap_key_for(const GArray *keymap, KeyScope scope, const char *line);
