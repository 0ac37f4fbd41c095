/* The stages of layout in order. Both functions take a ranked scene and leave it at the origin. */
#pragma once

#include "core/diagram/scene.h"

/* If `room` is not NULL, gives up and returns false as soon as the picture is clearly larger. */
bool layout_afresh(Scene *scene, const Area *room);
/* Keeps what is unchanged since `previous` where it was. False if too much has changed for that;
 * the scene is then fit for layout_afresh. */
bool layout_from(Scene *scene, const Scene *previous);
