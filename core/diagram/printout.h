/* A component as text that holds everything: a heading, the picture, and below it in words
 * whatever the picture shortens or leaves out. A huge component is listed instead of drawn. */
#pragma once

#include "core/diagram/diagram.h"

/* The caller frees the text. With look->ascii, other characters are spelt as \u00e9. */
char *printout_component(const Document *document, const Element *component, Detail detail,
                         const DiagramLook *look);
