/* Reads a diagram as a person would: from each arrowhead back along the ASCII glyphs. It uses the
 * cells' roles to tell text from lines, but never asks a line whose it is. */
#pragma once

#include "core/diagram/diagram.h"

typedef struct {
    int arrows, bends, crossings, length;
} WalkCounts;

/* NULL if every drawn edge leads from the right source through the right label to the right
 * target, and no stray line is left over; otherwise the first fault, which the caller frees.
 * Adds what it passes to `counts`. */
char *walk_diagram(const Document *document, const Diagram *diagram, WalkCounts *counts);

/* "names", "sync" or "full". */
const char *detail_name(Detail detail);
