/* The full-screen front end. docs/keys.md describes what the user sees. */
#pragma once

#include "tui/commands/commands.h"

typedef struct {
    bool ascii, reader, mouse;
    const char *theme; /* a theme's name, or NULL for the user's choice */
    const char *keys;  /* the name or path of a key map, or NULL */
} ScreenOptions;

/* Runs until the user quits or the terminal goes away, and returns the exit status. The locale is
 * set and a model is open. It adds commands of its own, which must not be run afterwards. */
int screen_run(Commands *commands, const ScreenOptions *options);
