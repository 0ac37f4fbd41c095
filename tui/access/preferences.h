/* How the user wants to work: the [access] section of settings.ini, which docs/accessibility.md
 * describes. A server cannot tell that a screen reader is listening, so all of it is opt-in. */
#pragma once

#include "tui/workspace/workspace.h"

#define MODE_CHOICES "screen|reader|plain"
typedef enum { MODE_SCREEN, MODE_READER, MODE_PLAIN } Mode;

typedef struct {
    Mode mode;
    bool speech, mouse, line_editing;
    char *keys; /* the name or path of a key map, or NULL */
} Preferences;

/* $TAZONE_MODE wins over the file. Each mistake goes to the workspace's log. */
Preferences preferences_load(Workspace *workspace);
void preferences_clear(Preferences *preferences);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Preferences, preferences_clear)
