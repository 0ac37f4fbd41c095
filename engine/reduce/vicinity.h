/* How far each process is from a query, and which labels must stay exact because they may fail. */
#pragma once

#include "engine/compile/program.h"
#include "engine/reduce/footprint.h"

enum { OUT_OF_REACH = INT32_MAX };

/* All of it belongs to the footprints' arena. */
typedef struct {
    /* By process. 0 for one that the predicate looks at, or that may fail; otherwise one more than
     * for the nearest process that it synchronises with, or whose variables it writes. */
    uint32_t *distances;
    GPtrArray *fallible; /* of Expr: the labels that may be run-time errors */
} Vicinity;

Vicinity vicinity_of(const Program *program, const Expr *predicate, const Footprints *footprints);
