/* The first obstacle of an edge, in the model's own words. */
#pragma once

#include "engine/explain/inquiry.h"

typedef struct {
    char *text;            /* NULL if there is nothing to say; the caller frees it */
    const Action *awaited; /* if the text blames the unreachable source of a partner, that one */
} Obstacle;

/* From the ranges of the variables alone. */
Obstacle obstacle_from_ranges(const Document *document, const Inquiry *inquiry,
                              const Suspect *suspect);
/* From the evidence, which must cover every reachable state or, in an exact inquiry, all that can
 * follow one state by delay. */
Obstacle obstacle_from_evidence(const Document *document, const Inquiry *inquiry,
                                const Suspect *suspect);
