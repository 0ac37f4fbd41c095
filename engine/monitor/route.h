/* A short way through the product to what a depth-first search has found, whose own way there is
 * often far too long to read. */
#pragma once

#include "engine/monitor/product.h"

/* An arrow with the node that it leads to. */
typedef struct {
    Ref node;
    Arrow arrow;
} Hop;

/* It owns the actions of its hops. */
GArray *hops_new(void);
void hops_add(GArray *hops, Ref node, const Arrow *arrow);

typedef struct {
    GArray *hops;  /* the first is one of the starts */
    uint32_t loop; /* of a lasso: the earlier hop whose node the last one returns to */
} Route;

/* `starts` holds the hops to the first nodes. The search's own nodes are those with NODE_ON_STACK.
 * Each gives a route without hops if it has to give up. The caller frees the hops. */
Route route_to(Product *product, const GArray *starts, Ref goal);
Route route_round(Product *product, const GArray *starts, Ref accepting);
