#include "tui/views/template_filters.h"

#include "tui/views/csv_cell.h"
#include "tui/workspace/row.h"

char *filter_text(const json_t *value)
{
    if (json_is_string(value))
        return printable(json_string_value(value));
    if (json_is_integer(value))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (!json_is_real(value))
        return g_strdup(json_is_true(value) ? "true" : json_is_false(value) ? "false" : "");
    /* A double holds 15 digits; a time has at most 9 after the point, and never an exponent. */
    double number = json_real_value(value);
    int places = 15 - snprintf(NULL, 0, "%.0f", number);
    char *text = g_strdup_printf("%.*f", CLAMP(places, 1, 9), number);
    for (char *last = text + strlen(text) - 1; *last == '0' && last[-1] != '.'; last--)
        *last = '\0';
    return text;
}

char *filter_none(const json_t *value)
{
    static const char NAME[] = "^[A-Za-z_]\\w*+(\\.\\w++|\\[-?\\d++]|\\(-?\\d++(, ?-?\\d++)*\\))*$";
    return !json_is_string(value) || g_regex_match_simple(NAME, json_string_value(value),
                                                          G_REGEX_DOLLAR_ENDONLY | G_REGEX_RAW, 0)
               ? filter_text(value)
               : NULL;
}

static char *as_csv(const json_t *value)
{
    g_autofree char *text = filter_text(value);
    return json_is_string(value) ? csv_text_cell(text) : g_steal_pointer(&text);
}

static char *as_identifier(const json_t *value)
{
    g_autofree char *text = filter_text(value);
    GString *name = g_string_new(NULL);
    bool gap = false;
    for (const char *at = text; *at; at++) {
        bool kept = g_ascii_isalnum(*at) || *at == '_';
        if (kept)
            g_string_append_printf(name, "%s%c", gap && name->len ? "_" : "", *at);
        gap = !kept;
    }
    if (!name->len || g_ascii_isdigit(*name->str))
        g_string_prepend_c(name, '_');
    return g_string_free(name, FALSE);
}

static char *as_json(const json_t *value)
{
    if (json_is_real(value))
        return filter_text(value);
    return json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
}

static char *as_python(const json_t *value)
{
    if (json_is_number(value))
        return filter_text(value);
    if (!json_is_string(value))
        return g_strdup(json_is_null(value) ? "None" : json_is_true(value) ? "True" : "False");
    GString *literal = g_string_new("\"");
    for (const char *at = json_string_value(value); *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '"' || character == '\\')
            g_string_append_printf(literal, "\\%c", *at);
        else if (g_ascii_isprint(*at))
            g_string_append_c(literal, *at);
        else
            g_string_append_printf(literal, character > 0xffff ? "\\U%08x" : "\\u%04x", character);
    }
    return g_string_free(g_string_append_c(literal, '"'), FALSE);
}

static char *as_shell(const json_t *value)
{
    g_autofree char *text = filter_text(value);
    return g_shell_quote(text);
}

static char *as_xml(const json_t *value)
{
    g_autofree char *text = filter_text(value);
    return g_markup_escape_text(text, -1);
}

Filter *filter_named(const char *name)
{
    static const struct {
        const char *name;
        Filter *filter;
    } FILTERS[] = {{"csv", as_csv},       {"identifier", as_identifier}, {"json", as_json},
                   {"python", as_python}, {"shell", as_shell},           {"text", filter_text},
                   {"xml", as_xml}};
    for (size_t i = 0; i < G_N_ELEMENTS(FILTERS); i++)
        if (g_str_equal(name, FILTERS[i].name))
            return FILTERS[i].filter;
    return NULL;
}
