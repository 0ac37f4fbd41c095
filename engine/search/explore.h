/* The search of all reachable states, on as many threads as the settings ask for. */
#pragma once

#include "engine/reduce/symmetry.h"
#include "engine/search/run.h"

typedef struct Explorer Explorer;

/* The callbacks run one at a time, and return true to end the search as SEARCH_FOUND. */
typedef struct {
    const Plan *plan;
    const Formula *goal; /* or NULL */
    /* Sees the part of a new zone where the goal holds, with its state loaded in `at`. It may leave
     * a fault there. NULL ends the search at once. */
    bool (*hit)(void *data, Expander *at, Federation *part);
    /* Sees each action the first time that it happens. May be NULL. */
    bool (*fired)(void *data, const Action *action, Explorer *explorer);
    void *data;
    Clock cost;           /* if set, finds the goal where this clock is least */
    uint64_t most_states; /* or 0 */
    bool alone;           /* on one thread, whatever the settings say */
    /* Gets a turn every few hundred steps, with a state that was just expanded. May be NULL. */
    bool (*pause)(void *data, const Word *state);
    /* If set, the new state (in `memory`) with the least estimate is expanded next. */
    int64_t (*estimate)(void *data, const int32_t *memory);
    /* If set, the callbacks see one arrangement of each state, and of the actions that differ only
     * in who is who, perhaps just one. Paths are runs of the model all the same. */
    const Symmetry *symmetry;
} Exploration;

SearchResult explore(Run *run, const Exploration *exploration);

/* During `fired`: whether the state may be one that no run reaches, and a path that ends with the
 * transition, or NULL. */
bool explorer_is_inflated(const Explorer *explorer);
Path *explorer_path(const Explorer *explorer);

/* The same with bit-state hashing, for a goal alone: it may miss states. */
SearchResult explore_bit_state(Run *run, const Plan *plan, const Formula *goal);

/* Loads the state into `probe`, and returns the part of the zone where the formula holds. The
 * zone may be another expander's. After a fault the part is empty. */
Federation probe_goal(Expander *probe, const Formula *goal, const Word *state, const Zone *zone);
