/* Fills in a user's template from JSON. docs/test-generation.md describes the language, which is a
 * part of Mustache's, with filters instead of escaping for HTML. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* `text` has a NUL after `length` bytes. The caller frees the result. It is NULL after a mistake,
 * which the error gives as NAME:LINE: ... */
char *template_fill(const char *name, const char *text, size_t length, json_t *data,
                    GError **error);
/* For our own wording, which has no mistakes: every value is written as by the filter `text`. */
char *template_words(const char *text, json_t *data);
