#include "core/format/annotation.h"

#include <string.h>

const Carrier query_carrier = {
    FIELD_COMMENT, FIELD_BIT(FIELD_PATTERN) | FIELD_BIT(FIELD_SETTINGS) | FIELD_BIT(FIELD_PERIODIC),
    ""};
const Carrier declarations_carrier = {
    FIELD_DECLARATIONS,
    FIELD_BIT(FIELD_EXCLUDED) | FIELD_BIT(FIELD_COMMENT) | FIELD_BIT(FIELD_COLOUR), "// "};

bool field_changed(const Element *before, const Element *after, Field field)
{
    return strcmp(before ? element_text(before, field) : "", element_text(after, field)) != 0;
}

bool fields_changed(const Element *before, const Element *after, FieldSet fields)
{
    for (Field field = 0; field < FIELD_COUNT; field++)
        if ((fields & FIELD_BIT(field)) && field_changed(before, after, field))
            return true;
    return false;
}

json_t *annotation_value(const Element *element, Field field)
{
    if (!element_flag(element, field))
        return NULL;
    return field_is_flag(field) ? json_true() : json_string(element_text(element, field));
}

char *annotation_line(const Element *element, FieldSet fields)
{
    json_auto_t *object = json_object();
    for (Field field = 0; field < FIELD_COUNT; field++)
        if ((fields & FIELD_BIT(field)) && element_flag(element, field))
            json_object_set_new(object, field_name(field), annotation_value(element, field));
    if (json_object_size(object) == 0)
        return NULL;
    g_autofree char *json = json_dumps(object, JSON_ESCAPE_SLASH);
    return g_strconcat(ANNOTATION_KEY " ", json, NULL);
}

bool annotation_read(Document *document, ElementId id, FieldSet fields, const char *line)
{
    if (!g_str_has_prefix(line, ANNOTATION_KEY " {"))
        return false;
    json_auto_t *object = json_loads(line + strlen(ANNOTATION_KEY), 0, NULL);

    Field field;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        if (!field_from_name(key, &field) || !(fields & FIELD_BIT(field)) ||
            !(field_is_flag(field) ? json_is_true(value) : json_is_string(value)))
            return false;
    }
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        field_from_name(key, &field);
        document_set(document, id, field, json_is_true(value) ? "yes" : json_string_value(value));
    }
    return object != NULL;
}

bool carrier_changed(const Carrier *carrier, const Element *before, const Element *after)
{
    return fields_changed(before, after, carrier->carried | FIELD_BIT(carrier->field));
}

char *carrier_text(const Carrier *carrier, const Element *element)
{
    const char *text = element_text(element, carrier->field);
    g_autofree char *line = annotation_line(element, carrier->carried);
    return line ? g_strconcat(text, *text ? "\n" : "", carrier->prefix, line, NULL)
                : g_strdup(text);
}

void carrier_unpack(const Carrier *carrier, Document *document, ElementId id)
{
    const char *whole = element_text(document_find(document, id), carrier->field);
    if (!carrier->carried || !strstr(whole, ANNOTATION_KEY))
        return;
    /* Any line will do, since people go on typing below it in other tools. */
    g_autofree char *marker = g_strconcat(carrier->prefix, ANNOTATION_KEY, NULL);
    g_auto(GStrv) lines = g_strsplit(whole, "\n", -1);
    for (unsigned count = g_strv_length(lines), i = count; i-- > 0;) {
        const char *line = lines[i] + strspn(lines[i], " \t");
        if (!g_str_has_prefix(line, marker) ||
            !annotation_read(document, id, carrier->carried, line + strlen(carrier->prefix)))
            continue;
        g_free(lines[i]);
        memmove(lines + i, lines + i + 1, (count - i) * sizeof *lines);
        g_autofree char *rest = g_strjoinv("\n", lines);
        document_set(document, id, carrier->field, rest);
        return;
    }
}
