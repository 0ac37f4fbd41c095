/* The parts of the manual page and of the completion scripts that no table gives. */
#pragma once

#include <glib.h>

/* A file of tui/manual/skeletons. The caller frees it. */
GString *skeleton_new(const char *name);
/* Puts the text in place of the line that is `marker`. */
void skeleton_fill(GString *skeleton, const char *marker, const GString *text);
