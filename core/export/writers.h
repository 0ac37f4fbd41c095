/* The formats, and what they share. Each appends an array of Sheet as one file. */
#pragma once

#include "core/export/sheet.h"

void svg_write(GString *out, const GPtrArray *sheets);
void dot_write(GString *out, const GPtrArray *sheets);
void tikz_write(GString *out, const GPtrArray *sheets);

/* With at most one decimal and a full stop, whatever the locale. */
typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} Number;

Number number_text(double value);

/* Where a line's baseline starts. */
Spot text_line_start(const SheetText *text, int line);

/* Called for each piece of a line in turn. */
typedef void PieceWriter(void *output, const char *piece, bool is_clock);
void write_pieces(const Sheet *sheet, const TextLine *line, PieceWriter *write, void *output);
