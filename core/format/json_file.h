/* A JSON file that is only read, such as a trace. Its text is decoded as a model's is. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* The caller owns the value. An error's message names the file, and the line if there is one. */
json_t *json_file_read(const char *path, int most_mib, GError **error);
