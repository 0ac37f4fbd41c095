/* Finds places for the names and labels of a figure. */
#pragma once

#include "core/export/sheet.h"

/* Sets the frame of every node's and edge's text. Returns a measure of the overlaps that it could
 * not avoid: 0 if no text touches another, a node, or a line other than its own. */
int lettering_place(Sheet *sheet);
