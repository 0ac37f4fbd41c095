/* What a Diagram is made of. */
#pragma once

#include "core/diagram/paint.h"

struct Diagram {
    Scene *scene;
    Painting *painting;
    GArray *legend; /* borrows the scene's text */
    GArray *undrawn;
};
