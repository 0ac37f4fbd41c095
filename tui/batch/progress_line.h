/* The line on standard error that says how a long run is going, rewritten in place. */
#pragma once

#include <stdbool.h>

/* Starts the clock. Until this is called, and in a pipe or the background, nothing is drawn. */
void progress_line_allow(void);
/* Whether to draw now: after the first second, and then once a second. */
bool progress_line_is_due(void);
/* If the text is too wide for the terminal, its start is left out. */
void progress_line_draw(const char *text);
/* Makes way for other output. */
void progress_line_erase(void);
