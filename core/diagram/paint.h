/* The cells of a finished scene, and their glyphs. */
#pragma once

#include "core/diagram/scene.h"

typedef struct Painting Painting;

/* The scene is at the origin. Nothing of it is borrowed. */
Painting *painting_new(const Scene *scene);
void painting_free(Painting *painting);

Area painting_area(const Painting *painting);
DiagramCell painting_cell(const Painting *painting, const DiagramLook *look, Point cell);

/* Where the first line of text starts. */
Point paint_name_start(const SceneNode *node);
Point paint_label_start(const SceneEdge *edge);
