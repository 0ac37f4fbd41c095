/* Checks a path against the model with exact zones, with no extrapolation or reduction, and finds
 * delays that make it a run. */
#pragma once

#include "engine/trace/path.h"

/* What the run has to show. Without `stay`, it ends where `goal` holds. With it, the run keeps to
 * `stay` from the start or, if there is a goal, from the path's transition of no actions, which
 * happens where the goal holds. A path that ends in an error need only get there. */
typedef struct {
    const Formula *goal;
    Predicate stay;
    bool fastest;
    const Formula *via; /* if set, the transition of no actions happens where this holds instead */
    bool via_on_entry;  /* that holds as soon as the transition before it has happened */
    /* With `fastest`, or NULL: for each transition, what else must hold when it happens, or NULL.
     * Clock number Program.clock_count is the time since the start. */
    const Formula *const *when;
    /* If set, this holds as the run leaves position `lap_end`, of a clock that was reset on
     * reaching position `lap_start`. That clock's number is Program.clock_count. */
    const Formula *lap;
    uint32_t lap_start, lap_end;
} Claim;

/* The caller frees the trace; NULL if the path is no such run. For one that ends in an error,
 * `fault` (which may be NULL) is set to that error. */
Trace *replay(const Program *program, const Path *path, const Claim *claim, Fault *fault);
