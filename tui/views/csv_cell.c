#include "tui/views/csv_cell.h"

#include <string.h>

/* A spreadsheet takes a cell for a formula if it starts with one of these, quoted or not. */
char *csv_text_cell(const char *text)
{
    const char *start = text + strspn(text, " ");
    g_autoptr(GString) cell = g_string_new(*start && strchr("=+-@\t\r", *start) ? "'" : "");
    g_string_append(cell, text);
    g_string_replace(cell, "\"", "\"\"", 0);
    return g_strdup_printf(*text ? "\"%s\"" : "%s", cell->str);
}

void csv_add_text(GString *out, const char *text)
{
    g_autofree char *cell = csv_text_cell(text);
    g_string_append_printf(out, ",%s", cell);
}
