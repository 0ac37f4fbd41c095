/* Colours as people write them, and as terminals number them. */
#include "tui/screen/config/theme.h"

enum { CUBE_START = 16, GREYS_START = 232, PALETTE_SIZE = 256, DIRECT_COLOURS = 1 << 24 };

bool colour_parse(const char *word, Colour *colour)
{
    static const char *const names[] = {"black", "red",     "green", "yellow",
                                        "blue",  "magenta", "cyan",  "white"};
    guint64 number;
    bool bright = g_str_has_prefix(word, "bright-");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(word + (bright ? strlen("bright-") : 0), names[i])) {
            *colour = i + (bright ? 8 : 0);
            return true;
        }
    if (g_str_equal(word, "default"))
        *colour = COLOUR_DEFAULT;
    else if (g_ascii_string_to_unsigned(word, 10, 0, PALETTE_SIZE - 1, &number, NULL))
        *colour = number;
    else if (*word == '#' && strlen(word) == 7 &&
             g_ascii_string_to_unsigned(word + 1, 16, 0, 0xffffff, &number, NULL))
        *colour = COLOUR_RGB | number;
    else
        return false;
    return true;
}

static int cube_level(int step)
{
    return step == 0 ? 0 : 55 + 40 * step;
}

static int cube_step(int level)
{
    return level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40;
}

/* As in xterm. */
static int palette_rgb(int number)
{
    if (number >= GREYS_START)
        return (8 + 10 * (number - GREYS_START)) * 0x010101;
    number -= CUBE_START;
    return cube_level(number / 36) << 16 | cube_level(number / 6 % 6) << 8 | cube_level(number % 6);
}

int colour_on_terminal(Colour colour, int count)
{
    if (colour == COLOUR_DEFAULT || count < 8)
        return COLOUR_DEFAULT;
    if (colour < CUBE_START)
        return colour < count && count < DIRECT_COLOURS ? colour : colour - (colour & 8);
    if (colour < PALETTE_SIZE && count == PALETTE_SIZE)
        return colour;
    int rgb = colour & COLOUR_RGB ? colour & 0xffffff : palette_rgb(colour);
    int red = rgb >> 16, green = rgb >> 8 & 0xff, blue = rgb & 0xff;
    if (count >= DIRECT_COLOURS)
        return rgb;
    if (count >= PALETTE_SIZE)
        return CUBE_START + 36 * cube_step(red) + 6 * cube_step(green) + cube_step(blue);
    int strong = MAX(MAX(red, green), blue) * 3 / 5 + 24;
    return (red > strong) | (green > strong) << 1 | (blue > strong) << 2;
}
