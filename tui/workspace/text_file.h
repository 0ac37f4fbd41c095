/* Files that are no part of a model: logs, templates, results and exports. Unlike a model's, they
 * may be pipes. The caller frees what is read. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Its bytes, up to a limit; "-" is the standard input. */
GString *read_whole_input(const char *path, GError **error);
/* The same as text, decoded as a model is. The message of an error is whole. */
char *read_decoded(const char *path, GError **error);
/* Never over a model or its queries, whose names are easily given by mistake. */
bool export_write(const char *path, const char *text, GError **error);
