/* Which words of a figure are clocks. It reads syntax only, so a model with errors keeps its
 * underlines. */
#pragma once

#include "core/model/document.h"

/* The clocks that a component sees, and the clock fields of records as ".field". The caller frees
 * the set. */
GHashTable *clocks_in_scope(const Document *document, const Element *component);

/* The length of the piece that starts `offset` bytes into a line: one clock's name, or all up to
 * the next. */
size_t clocks_next_piece(GHashTable *clocks, const char *line, size_t offset, bool *is_clock);
