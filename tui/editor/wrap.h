/* Breaks text into the rows that it takes at some width. */
#pragma once

#include <glib.h>

typedef struct {
    size_t start, end; /* in bytes, without the line end */
    unsigned line;     /* from 1; 0 if the row continues the line above */
} TextRow;

/* At least one TextRow, broken after a blank or a comma where there is one. The caller frees it. */
GArray *text_wrap(const char *text, int width);
/* The row that shows a cursor at `offset`. */
unsigned text_row_of(const GArray *rows, size_t offset);
