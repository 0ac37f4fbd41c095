/* Runs a simulator at random. The same seed gives the same run from the same state. */
#pragma once

#include "engine/trace/simulator.h"

typedef enum {
    WALK_DONE,    /* it made all its steps */
    WALK_ARRIVED, /* the goal holds */
    WALK_STUCK,   /* in a deadlock, or where the delays would be too fine to write */
    WALK_FAULTED, /* as Simulator.fault says */
} WalkEnd;

/* Each step picks one of the choices, all alike, and then a delay from its windows. The walk stops
 * as soon as `goal` holds, even in the middle of a delay; that may be NULL. */
WalkEnd simulator_walk(Simulator *simulator, uint32_t seed, unsigned steps, const Formula *goal);
