#include "tui/editor/glyph.h"

#include <wchar.h>

Glyph glyph_at(const char *text, int column)
{
    unsigned char byte = *text;
    if (byte == '\t')
        return (Glyph){' ', false, TAB_WIDTH - column % TAB_WIDTH, 1};
    if (byte < ' ' || byte == 0x7f)
        return (Glyph){byte ^ 0x40, true, 2, 1};
    if (byte < 0x80)
        return (Glyph){byte, false, 1, 1};

    gunichar character = g_utf8_get_char_validated(text, -1);
    if (!g_unichar_validate(character))
        return (Glyph){'?', false, 1, 1};
    int bytes = g_utf8_next_char(text) - text;
    int width = wcwidth((wchar_t)character);
    /* Format characters can reorder or hide the text around them. */
    if (width < 0 || !g_unichar_isprint(character))
        return (Glyph){'?', false, 1, bytes};
    return (Glyph){character, false, width, bytes};
}

int glyphs_width(const char *text, gssize length)
{
    int width = 0;
    for (gssize at = 0; length < 0 ? text[at] != '\0' : at < length;) {
        Glyph glyph = glyph_at(text + at, width);
        width += glyph.width;
        at += glyph.bytes;
    }
    return width;
}
