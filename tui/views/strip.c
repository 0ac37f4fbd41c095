#include "tui/views/strip.h"

/* A column holds its character; 0 is a blank. */
enum { SECOND_HALF = 1 };

GArray *strip_new(void)
{
    return g_array_new(FALSE, TRUE, sizeof(gunichar));
}

void strip_fill(GArray *strip, int from, int to, gunichar character)
{
    if (to > (int)strip->len)
        g_array_set_size(strip, to);
    for (int x = MAX(from, 0); x < to; x++)
        g_array_index(strip, gunichar, x) = character;
}

int strip_put(GArray *strip, int x, const char *text)
{
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    for (const char *at = composed; at && *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_iszerowidth(character))
            continue;
        int width = 1 + g_unichar_iswide(character);
        strip_fill(strip, x, x + width, SECOND_HALF);
        strip_fill(strip, x, x + 1, character);
        x += width;
    }
    return x;
}

char *strip_text(const GArray *strip, int from)
{
    GString *text = g_string_new(NULL);
    for (int x = from; x < (int)strip->len; x++) {
        gunichar character = g_array_index(strip, gunichar, x);
        if (character != SECOND_HALF || x == from)
            g_string_append_unichar(text, character > SECOND_HALF ? character : ' ');
    }
    return g_strchomp(g_string_free(text, FALSE));
}
