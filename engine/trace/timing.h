/* Delays for a sequence of transitions, as the earliest solution of what the clocks must meet. */
#pragma once

#include <glib.h>

#include "engine/zone/bound.h"

typedef struct {
    Clock clock, from;
    int64_t offset;
} ClockSetting;

/* The run's stay in one discrete state. It owns its arrays. */
typedef struct {
    GArray *settings; /* of ClockSetting, made on entry, all at once */
    GArray *on_entry; /* of Constraint */
    GArray *on_exit;
    GArray *stopped; /* of Clock */
    bool can_delay;
    bool has_stopped; /* a stopped clock is one that the constraints may read */
} Visit;

/* An array of Visit that frees what they own. */
GArray *visits_new(void);
Visit *visits_add(GArray *visits);

typedef struct {
    int64_t ticks_per_unit;
    int64_t *delays; /* by visit; the caller frees it */
} Timing;

/* With `tight`, all that strict bounds add to the time stays below one unit. Stopwatches make it
 * try only the least delay each time. False if it finds none. */
bool timing_solve(const GArray *visits, uint32_t clock_count, bool tight, Timing *timing);

/* Move the exact values of the clocks on; each is false if they then break the visit's constraints.
 * `values` is by clock. */
bool visit_enter(const Visit *visit, int64_t ticks_per_unit, int64_t *values);
bool visit_wait(const Visit *visit, int64_t ticks_per_unit, int64_t delay, int64_t *values,
                uint32_t clock_count);
