/* The graph's text twin: each node, and below it the edges that leave it. */
#pragma once

#include "tui/screen/widgets/list.h"
#include "tui/workspace/results.h"

/* In the order of the list; edges whose source is missing come last. The caller frees the array. */
GPtrArray *outline_elements(const Element *component);
/* Moves the selection through the list. False if it could not move. */
bool outline_move(Model *model, ListView *view, Motion motion);
/* Fills the inside of `box`. */
void outline_draw(const Model *model, ListView *view, Pen *box, bool focused);
/* An element's name and all its text on one line. The caller frees it. */
char *outline_text(const Document *document, const Element *element);
