#include "tui/workspace/row.h"

static void row_free(void *item)
{
    Row *row = item;
    g_free(row->text);
    g_free(row->command);
    g_free(row);
}

GPtrArray *rows_new(void)
{
    return g_ptr_array_new_with_free_func(row_free);
}

Row *rows_add_valist(GPtrArray *rows, Tone tone, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    Row *row = g_new0(Row, 1);
    row->text = printable(text);
    row->tone = tone;
    g_ptr_array_add(rows, row);
    return row;
}

Row *rows_add(GPtrArray *rows, Tone tone, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Row *row = rows_add_valist(rows, tone, format, arguments);
    va_end(arguments);
    return row;
}

char *rows_into_text(GPtrArray *rows)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < rows->len; i++)
        g_string_append_printf(text, "%s\n", ((const Row *)rows->pdata[i])->text);
    g_ptr_array_unref(rows);
    return g_string_free(text, FALSE);
}

void row_add_identity(Row *row, size_t at, const Element *element)
{
    row->identity = element_identity(element);
    if (!*row->identity.tag)
        return;
    g_autofree char *old = row->text;
    row->text = g_strdup_printf("%.*s%s %s", (int)at, old, row->identity.tag, old + at);
}

Span place_of(ElementId element)
{
    return (Span){.element = element, .field = WHOLE_ELEMENT};
}

char *printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '\n' || character == '\r' || character == '\t')
            g_string_append_c(safe, ' ');
        else if (character < 0x20 || character == 0x7f)
            g_string_append_printf(safe, "^%c", (int)character ^ 0x40);
        else if (g_unichar_iscntrl(character))
            g_string_append_printf(safe, "<U+%04X>", character);
        else
            g_string_append_unichar(safe, character);
    }
    return g_string_free(safe, FALSE);
}

char *one_line(const char *text)
{
    char *line = g_strstrip(printable(text)), *to = line;
    for (const char *from = line; *from; from++)
        if (*from != ' ' || from[1] != ' ')
            *to++ = *from;
    *to = '\0';
    return line;
}
