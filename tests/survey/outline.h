/* A model for a test, from XTA text or from the outline of a project, which has lines such as
 *
 *   component Main|clock x;          the first is the main one
 *   location Start|x <= 5|urgent     a component's first is initial, its second final
 *   instance oven|Oven
 *   fork F
 *   join J
 *   edge Start|oven|x > 1|go!|x = 0 */
#pragma once

#include "core/model/document.h"

/* The caller frees it. */
Document *document_from_text(const char *text);
/* By its full name: P.a, or P: a -> b. */
const Element *element_named(const Document *document, const char *name);
