/* Turns ranks into cells. */
#pragma once

#include "core/diagram/scene.h"

/* Moves each box to its column and row, clear of the others' margins and with room for the labels
 * between them. */
void place_nodes(Scene *scene);

/* The width and height that the ranked scene needs at least, as far as can be told without
 * routing it. */
Area place_least_size(const Scene *scene);
