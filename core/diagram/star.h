/* The placement of a neighbourhood view: a tall box for the centre, and each edge in a row of its
 * own that runs straight to a neighbour on the left or the right. */
#pragma once

#include "core/diagram/scene.h"

/* Sets every box and wish. False if the scene is no neighbourhood, or if a node that would have to
 * be tall is of a kind that cannot. */
bool star_place(Scene *scene);
