/* Squeezing and stretching a routed scene. Every route keeps its shape. */
#pragma once

#include "core/diagram/scene.h"

/* Trims the boxes, makes the scene as small as it can be and then its lines as short, and centres
 * the labels on their lines. */
void compact_scene(Scene *scene);
/* Moves whatever is centred at or after `cut` forwards, with all that it pushes. */
void compact_make_room(Scene *scene, Axis axis, int cut, int cells);
