/* A run as a tester sees it: what to give, what to expect, and what else the model allows. */
#pragma once

#include "engine/testgen/tour.h"

/* An output that the model allows, but that the test does not go on from. */
typedef struct {
    char *channel; /* NULL if only variables change */
    GArray *windows;
} Rival;

/* Times count the ticks of the test's trace. */
typedef struct {
    const char *channel; /* the trace's; NULL if only variables cross */
    Direction direction;
    int64_t time, delay; /* since the start, and since the event before */
    GArray *values;      /* of TraceChange: what the step sets for the other side, afterwards */
    GArray *windows;     /* of an output: all the delays that the model allows it; or NULL */
    GArray *rivals;      /* of Rival: what may come out instead of an output, or before an input */
    unsigned position;   /* in the trace */
} TestEvent;

typedef struct {
    Tour tour;
    GArray *events;
    /* For how long after the last event no output can come: WINDOW_ENDLESS, or 0 if not known. */
    int64_t quiet;
} TestCase;

/* Works the rest out from the tour. Returns NULL, or why there are no windows, rivals and quiet
 * time, for the caller to free. The array of events frees what they own. */
char *test_case_fill(TestCase *test, Run *run, const Boundary *boundary);
