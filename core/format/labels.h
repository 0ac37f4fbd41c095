/* Where labels go in the desktop tools, which store a place for each. */
#pragma once

#include "core/model/document.h"

/* The point that the labels of a node or an edge keep close to: the node, or the middle of the
 * edge's route. False if a coordinate is missing. */
bool label_anchor(const Document *document, const Element *element, Point *anchor);
/* From the anchor to the top left corner of a new label. */
Point label_offset(const Element *element, Field field);
