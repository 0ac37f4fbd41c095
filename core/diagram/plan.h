/* Decides, from the ranks and the author's nails, on which side of its nodes each edge should run,
 * and from that how large each node is and how much room it needs around it. */
#pragma once

#include "core/diagram/scene.h"

/* Sets every wish and margin, and the size of every box. */
void plan_scene(Scene *scene);

/* Whether an edge between the two would run across rather than down. */
bool plan_is_flat(const SceneNode *a, const SceneNode *b);
