/* Drawing code names roles; a theme says how each looks. themes/default.ini explains the roles. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Where roles meet in one cell their attributes add up, and the colour of the later one wins. */
typedef enum {
    THEME_TEXT,
    THEME_FRAME,
    THEME_FOCUS,
    THEME_TITLE,
    THEME_HEADER,
    THEME_KEY,
    THEME_HINT,
    THEME_LOCATION,
    THEME_INVARIANT,
    THEME_SELECT,
    THEME_GUARD,
    THEME_SYNC,
    THEME_UPDATE,
    THEME_KEYWORD,
    THEME_TYPE,
    THEME_LITERAL,
    THEME_COMMENT,
    THEME_FUNCTION,
    THEME_CHANNEL,
    THEME_CLOCK,
    THEME_GOOD,
    THEME_WARNING,
    THEME_BAD,
    THEME_PATH,
    THEME_CURRENT,
    THEME_MISTAKE,
    THEME_CHOSEN,
    THEME_SELECTION,
    THEME_ROLE_COUNT
} ThemeRole;

/* A set of roles, such as LOOK(GUARD) | LOOK(CLOCK). */
typedef uint64_t Look;
#define LOOK(role) ((Look)1 << THEME_##role)

/* COLOUR_DEFAULT, a number of the terminal's palette, or COLOUR_RGB | 0xrrggbb. */
typedef int32_t Colour;
enum { COLOUR_DEFAULT = -1, COLOUR_RGB = 1 << 24 };

enum {
    ATTRIBUTE_BOLD = 1,
    ATTRIBUTE_DIM = 2,
    ATTRIBUTE_ITALIC = 4,
    ATTRIBUTE_UNDERLINE = 8,
    ATTRIBUTE_REVERSE = 16,
};

typedef struct {
    Colour foreground, background;
    unsigned attributes;
} Style;

typedef struct {
    Style styles[THEME_ROLE_COUNT];
    bool ascii; /* the user wants no line-drawing characters */
} Theme;

/* Reads the built-in theme `name` (NULL for the user's choice), and over it the user's files in
 * `folder`. Without colours, it starts from monochrome. Each mistake adds a text to `problems`. */
Theme theme_load(const char *folder, const char *name, bool colours, GPtrArray *problems);
/* The built-in themes and those in `folder`. The caller frees the array and its texts with it. */
GPtrArray *theme_names(const char *folder);
/* `ink` colours the text unless one of the roles does. */
Style theme_style(const Theme *theme, Look look, Colour ink);

/* Reads red, bright-red, 208 or #rrggbb. */
bool colour_parse(const char *word, Colour *colour);
/* The nearest colour number on a terminal that has `count` of them, or COLOUR_DEFAULT. */
int colour_on_terminal(Colour colour, int count);
