/* The author's arrangement reduced to columns and rows. */
#pragma once

#include "core/diagram/scene.h"

/* Gives each node a column and a row that no other shares, in the order of the origins. Nodes
 * that are nearly in line come out in line. */
void ranks_assign(Scene *scene);
