/* The first obstacle of an edge, in the model's own words. */
#pragma once

#include "engine/explain/inquiry.h"

/* Each of these two returns NULL if it has nothing to say. The caller frees the text. */

/* From the ranges of the variables alone. */
char *obstacle_from_ranges(const Document *document, const Inquiry *inquiry,
                           const Suspect *suspect);
/* From the evidence, which must cover every reachable state or, in an exact inquiry, all that can
 * follow one state by delay. */
char *obstacle_from_evidence(const Document *document, const Inquiry *inquiry,
                             const Suspect *suspect);
