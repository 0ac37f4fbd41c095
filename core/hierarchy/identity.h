/* What marks a project's component wherever it shows: a colour, and a short tag that says the same
 * in text. The components of a flat model have neither. */
#pragma once

#include "core/model/document.h"

typedef struct {
    char tag[16];   /* "[Ov]", unlike that of any other component; or "" */
    char colour[8]; /* "#rrggbb", or "" */
} Identity;

/* Of the component that the element is or is in; for an instance, of the one that it runs. */
Identity element_identity(const Element *element);
/* The FIELD_COLOUR for a new component: one that the fewest components of `model` have. */
const char *identity_fresh_colour(const Element *model);
