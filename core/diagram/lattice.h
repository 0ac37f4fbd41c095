/* Puts the nodes of a graph on the points of a lattice, so that edges are short, run along rows
 * and columns, and seldom cross. The same graph always gives the same result. */
#pragma once

#include "core/model/document.h"

typedef struct {
    int from, to;
} Link;

/* `links` is an array of Link, and `first` comes near the top left. The caller frees the points,
 * which start at 0, 0. */
Point *lattice_place(int node_count, const GArray *links, int first);
