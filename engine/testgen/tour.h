/* Runs that between them visit a set of locations or edges. Each goes on to the nearest one that is
 * still wanted, for as long as it can; docs/test-generation.md says more. */
#pragma once

#include "engine/search/run.h"
#include "engine/survey/survey.h"
#include "engine/testgen/boundary.h"

/* A drawn location or edge, in one process. */
typedef struct {
    uint32_t process;
    ElementId element;
    Reach reach;
    char *why; /* unless it is REACH_YES */
} Target;

/* Of Target: those of the processes under test. The array frees their texts. */
GArray *targets_new(const Boundary *boundary, bool edges);

typedef struct {
    Trace *trace;
    GArray *visited; /* of unsigned: indices of targets, in the order of their first visits */
} Tour;

/* For targets that lie too deep for a shortest run: any run of any instance to that element, for
 * the caller to free, or NULL. */
typedef struct {
    Trace *(*find)(ElementId element, void *data);
    void *data;
} Scout;

/* Of Tour, none of which can be left out. The caller frees the array, and takes over what its items
 * point to. Decides the targets that are REACH_UNKNOWN, or else says why they stay so. */
GArray *tours_find(Run *run, const Boundary *boundary, GArray *targets, bool fastest, Scout scout);
