#include "tui/editor/wrap.h"

#include "tui/editor/glyph.h"

static size_t row_end(const char *text, size_t start, int width)
{
    size_t at = start, pause = start;
    int column = 0;
    while (text[at] && text[at] != '\n') {
        Glyph glyph = glyph_at(text + at, column);
        /* One blank may hang over the edge, so that no row starts with it. */
        if (column + glyph.width - (text[at] == ' ') > width && at > start)
            return pause > start ? pause : at;
        column += glyph.width;
        if ((glyph.shown == ' ' || glyph.shown == ',') && column > width / 3)
            pause = at + glyph.bytes;
        at += glyph.bytes;
    }
    return at;
}

GArray *text_wrap(const char *text, int width)
{
    GArray *rows = g_array_new(false, false, sizeof(TextRow));
    unsigned line = 1;
    for (TextRow row = {.line = line};;) {
        row.end = row_end(text, row.start, width);
        g_array_append_val(rows, row);
        if (!text[row.end])
            return rows;
        bool ends_line = text[row.end] == '\n';
        row.start = row.end + ends_line;
        row.line = ends_line ? ++line : 0;
    }
}

unsigned text_row_of(const GArray *rows, size_t offset)
{
    unsigned low = 0, high = rows->len;
    while (high - low > 1) {
        unsigned middle = (low + high) / 2;
        if (g_array_index(rows, TextRow, middle).start <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}
