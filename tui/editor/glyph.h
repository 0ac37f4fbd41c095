/* How one character of a user's text is shown, so that no control character reaches a terminal. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { TAB_WIDTH = 4 };

typedef struct {
    gunichar shown; /* always printable in the current locale */
    bool control;   /* `shown` follows a caret, as in ^[ */
    int width;      /* in columns; 0 for a combining mark */
    int bytes;
} Glyph;

/* The character at `text`, which is not at its end. `column` matters only to a tab. */
Glyph glyph_at(const char *text, int column);
/* The columns that `length` bytes take, or the whole text if `length` is negative. */
int glyphs_width(const char *text, gssize length);
