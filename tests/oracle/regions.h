/* The region graph of a net, in full. Each region is explored through one concrete moment in it. */
#pragma once

#include "tests/oracle/semantics.h"

enum { NO_REGION = -1 };

typedef struct {
    Moment moment;
    int later;       /* the next region as time passes (this one, if it never ends), or NO_REGION */
    bool acts;       /* some transition is possible */
    bool errs;       /* one of them is illegal */
    bool deadlocked; /* none is possible, now or later */
} Region;

typedef struct {
    int from, to;
    bool action; /* else a delay */
    bool beat;   /* a delay that ends at a whole unit of time since the start */
} RegionLink;

/* All zeros give the coarsest graph that decides the net's questions. */
typedef struct {
    bool metronome;     /* one more clock, which starts again after each unit, marks the beats */
    int clock, ceiling; /* keep this clock exact up to at least this value */
} Refinement;

typedef struct {
    const Net *net;
    bool metronome;
    int clock_count;
    int ceilings[MAX_CLOCKS + 1];
    Region *regions; /* the first is the initial one; there is none if that breaks an invariant */
    int count;
    GArray *links; /* of RegionLink */
    bool errs;     /* something illegal can happen */
    bool arc_taken[MAX_AUTOMATA][MAX_ARCS];
    GHashTable *numbers;
} RegionGraph;

/* NULL if there are more than `limit` regions. */
RegionGraph *regions_new(const Net *net, Refinement refinement, int limit);
void regions_free(RegionGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RegionGraph, regions_free)

/* An empty set: for each region, false. The caller frees it. */
bool *regions_none(const RegionGraph *graph);
/* NO_REGION if the moment cannot be reached. */
int regions_find(const RegionGraph *graph, const Moment *moment);
/* 2n if the clock is n, 2n + 1 if it is between n and n + 1, or beyond its ceiling n. */
int regions_grade(const RegionGraph *graph, const Moment *moment, int clock);
