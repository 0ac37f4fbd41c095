/* Users' text made fit for a grid of cells: cleaned, measured, shortened and wrapped.
 * Callers free the strings that are returned. */
#pragma once

#include "core/diagram/diagram.h"

/* One line with single spaces. Whatever would not print as itself is spelt as \u001b. */
char *text_clean(const char *text);
/* The same for code, where a line comment must not seem to swallow the lines after it. */
char *text_clean_code(const char *code);
/* With everything beyond ASCII spelt as \u00e9. */
char *text_to_ascii(const char *text);

/* The functions below take clean text. */

/* The end of the character at `text` and its combining marks; `width` gets its cells. */
const char *text_next(const char *text, int *width);
int text_columns(const char *text);
/* At most `width` cells, with ".." in place of the middle. */
char *text_shorten(const char *text, int width);

typedef struct {
    char *text;
    int width;
    CellRole role;
} TextLine;

/* Lines to be stacked. All zeros is an empty block. */
typedef struct {
    TextLine *lines;
    int width, height;
} TextBlock;

/* How far a line may run past the wrapping width, to keep a word whole. */
enum { WRAP_OVERRUN = 8 };

void block_add(TextBlock *block, const char *text, CellRole role);
/* Breaks preferably after a comma or before && and ||. */
void block_add_wrapped(TextBlock *block, const char *text, CellRole role, int width);
void block_truncate(TextBlock *block, int height);
void block_clear(TextBlock *block);
