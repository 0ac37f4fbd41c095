/* Routing many edges on one board: their order, and second thoughts about crossings. */
#pragma once

#include "core/diagram/scene.h"

typedef enum {
    WIRE_NEATLY, /* leave an edge without a route rather than give it a poor one */
    WIRE_ANYHOW,
    WIRE_WITH_TAGS, /* and reduce a label to a tag if nothing else helps */
} Insistence;

/* Routes the edges that have no route, leaving the others as they are. Moves the whole scene.
 * Returns how many still have none. */
int wiring_route(Scene *scene, Insistence insistence);
/* Routes again, in other orders, the edges that cross or take a detour. */
void wiring_improve(Scene *scene);
/* After compaction: straightens the routes that went round what is no longer in their way,
 * without making the picture larger. Returns whether any changed. */
bool wiring_tidy(Scene *scene);
/* What the edge's route costs as it lies now, for its length, bends and crossings. */
int wiring_price(const Scene *scene, const SceneEdge *edge);
