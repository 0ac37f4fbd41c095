/* Finds the route of one edge together with the place of its label, by A* over the board.
 *
 * The rules keep a drawing readable in ASCII. Lines share a cell only to cross at a right angle.
 * A label interrupts its own line and no other. No bend is next to a node, a label, a vertical
 * line or another edge's bend. */
#pragma once

#include "core/diagram/board.h"

typedef struct Router Router;

enum {
    COST_COLUMN = 4,
    COST_ROW = 8, /* a cell is about twice as high as it is wide */
    COST_BEND = 24,
    COST_CROSSING = 150,
    NO_COST_LIMIT = G_MAXINT,
    MOST_EFFORT = 4000000, /* for one scene; after that no route is found */
};

static inline int distance_cost(Point a, Point b)
{
    return COST_COLUMN * ABS(a.x - b.x) + COST_ROW * ABS(a.y - b.y);
}

/* Borrows both, and adds to the scene's effort. */
Router *router_new(Scene *scene, const Board *board);
void router_free(Router *router);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Router, router_free)

/* False, with `route` untouched, if it finds none that costs less than `limit`. */
bool router_find(Router *router, const SceneEdge *edge, int limit, Route *route);
