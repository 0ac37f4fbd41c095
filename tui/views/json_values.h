/* What all our JSON has in common. A text that is given need not be valid UTF-8. */
#pragma once

#include <jansson.h>

/* A new value. */
json_t *json_text_or_null(const char *text);
/* Sets the key unless the text is NULL. */
void json_set_text(json_t *object, const char *key, const char *text);
/* Indented, in ASCII, and with a final line break. The caller frees it. */
char *json_as_file(const json_t *value);
