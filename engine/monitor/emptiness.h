/* Looks, on the fly, for a run that breaks a formula. */
#pragma once

#include "engine/monitor/product.h"

/* What a replay must add to the path of a search's result. Positions count its transitions. */
typedef struct {
    Constraint lap; /* as in Claim, unless both its clocks are 0 */
    uint32_t lap_start, lap_end;
    bool is_late_or_early; /* the lap is the stretch that breaks a timed pattern's bound */
    bool is_decided;       /* from the position `decided` on, the formula fails whatever follows */
    uint32_t decided;
} Breach;

/* A path that it finds has been evaluated against the formula, without the automaton. */
SearchResult search_breach(Product *product, Breach *breach);
