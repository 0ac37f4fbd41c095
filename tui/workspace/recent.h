/* What is remembered between runs, under $XDG_STATE_HOME/tazone. */
#pragma once

#include <glib.h>

/* The path of a file or folder there; the caller frees it. */
char *state_path(const char *name);
/* The absolute path, with links followed if the file exists. The caller frees it. */
char *path_identity(const char *path);

/* Failing to write the list is not worth a word to the user. */
void recent_add(const char *path);
/* Absolute paths, the latest first. The caller frees the array, which owns them. */
GPtrArray *recent_paths(void);
