/* The stages of layout in order. Both functions take a ranked scene and leave it at the origin. */
#pragma once

#include "core/diagram/scene.h"

void layout_afresh(Scene *scene);
/* Keeps what is unchanged since `previous` where it was. False if too much has changed for that;
 * the scene is then fit for layout_afresh. */
bool layout_from(Scene *scene, const Scene *previous);
