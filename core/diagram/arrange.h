/* Automatic arrangement: positions in the file's pixels, for the caller to store. Both functions
 * return an array of Placement that the caller frees. */
#pragma once

#include "core/model/document.h"

typedef struct {
    ElementId node;
    Point position;
} Placement;

/* A fresh position for every node. Edges' nails no longer fit, so the caller clears them. */
GArray *arrange_component(const Element *component);
/* Every node in file order: its own position, or where it has none, or shares it with several, a
 * free one beside its neighbours. The canvas and the exported figures use these. */
GArray *arrange_missing(const Element *component);

/* A free position for a new node, beside `neighbour` if that is not NULL. */
Point arrange_new_node(const Element *component, const Element *neighbour);
