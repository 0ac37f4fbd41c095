/* What a net may do at one concrete moment. Both the region graph and the replay of traces use
 * these rules, and no others. */
#pragma once

#include "tests/oracle/evaluate.h"

typedef struct {
    int actor, arc, selected;
} Part;

typedef struct {
    Part parts[MAX_PROCESSES]; /* the sender first, then in the order of the system line */
    int part_count;
    int level, priority; /* of the channel, and of the highest process */
    bool illegal;        /* an update fails, so there is no target */
    Moment target;
} Firing;

Moment moment_initial(const Net *net, int64_t unit);
bool moment_meets_invariants(const Net *net, const Moment *moment);
/* Whether nothing urgent forbids a delay. The invariants still limit it. */
bool moment_may_delay(const Net *net, const Moment *moment);
/* The caller frees the array of Firing. */
GArray *moment_firings(const Net *net, const Moment *moment);
