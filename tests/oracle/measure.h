/* The oracle's answers to sup, inf and bounds. */
#pragma once

#include "tests/oracle/regions.h"

typedef struct {
    char *text;   /* as the product should write it; NULL if it takes too many regions to tell */
    bool endless; /* a `bounds` of a clock without limit: the text is only right up to `horizon` */
} Measurement;

/* `graph` is the unrefined one; no finer one gets over `limit` regions. The caller frees the text.
 */
Measurement measure_all(const RegionGraph *graph, const Question *question, int horizon, int limit);
