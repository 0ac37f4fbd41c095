#include "tui/views/json_values.h"

#include <glib.h>

json_t *json_text_or_null(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

void json_set_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_text_or_null(text));
}

char *json_as_file(const json_t *value)
{
    g_autofree char *json =
        json_dumps(value, JSON_ENSURE_ASCII | JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    return g_strconcat(json, "\n", NULL);
}
