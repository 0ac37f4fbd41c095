/* The picture that comes with a list, drawn above its rows. What the current row stands for is
 * selected in it and kept in view. */
#pragma once

#include "tui/screen/terminal/pen.h"

typedef struct Illustration Illustration;

/* Copies the document, and shows its first component. */
Illustration *illustration_new(const Document *document);
void illustration_free(Illustration *illustration);

/* Frames the picture at the top of `room`, and returns a pen for what is left: at least a few rows
 * of a list, or all of a room that is too low for both. */
Pen illustration_draw(Illustration *illustration, Pen *room, const char *title, ElementId focus);
