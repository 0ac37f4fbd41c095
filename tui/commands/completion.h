/* What both command lines, the screen's and the line mode's, do with the rows of commands_complete.
 */
#pragma once

#include <glib.h>

/* The start that all their replacements share, in whole characters; "" without any. The caller
 * frees it. */
char *completions_common_start(const GPtrArray *rows);
