/* Turns ranks into cells. */
#pragma once

#include "core/diagram/scene.h"

/* Moves each box to its column and row, clear of the others' margins and with room for the labels
 * between them. */
void place_nodes(Scene *scene);

/* False if the ranked scene is too large, as far as can be told without routing it. */
bool place_may_fit(const Scene *scene, int width, int height);
