/* Which words of a figure are clocks. It reads syntax only, so a model with errors keeps its
 * underlines. */
#pragma once

#include "core/model/document.h"

typedef struct Clocks Clocks;

Clocks *clocks_of_model(const Document *document);
/* Those that a component sees. It borrows `globals`, which are the model's. */
Clocks *clocks_of_component(const Clocks *globals, const Element *component);
void clocks_free(Clocks *clocks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clocks, clocks_free)

/* The length of the piece that starts `offset` bytes into a line: one clock's name, or all up to
 * the next. */
size_t clocks_next_piece(const Clocks *clocks, const char *line, size_t offset, bool *is_clock);
