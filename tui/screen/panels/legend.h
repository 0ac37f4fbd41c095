/* The rows below a picture that spell out the labels which it shortens or leaves out: first those
 * of the edges that leave the selected location, then the others in view that show only a tag or
 * nothing. */
#pragma once

#include "tui/screen/panels/picture.h"

/* The rows to set aside, a rule included, in a canvas that is `height` high now and
 * `resting_height` without a form. It does not depend on the selection, so the picture stays put.
 */
int legend_height(const Picture *picture, int height, int resting_height);
/* Draw the picture afterwards: it writes on the rule what lies below. */
void legend_draw(const Picture *picture, Pen *pen);
