/* How one search represents states: which bits hold each variable, and which clocks and variables
 * matter where. It is immutable, and borrows the program and the monitor. */
#pragma once

#include "engine/compile/program.h"
#include "engine/zone/zone.h"

/* A discrete state is a row of these: the identity first, then the meta variables. */
typedef uint64_t Word;

/* The largest constants that a clock can still be compared with, as in Limits. */
typedef struct {
    Clock clock;
    int32_t lower, upper;
} ClockLimit;

typedef struct Expander Expander;

/* Watches the runs, with a state and clocks of its own. Its clocks are numbered from
 * Program.clock_count on. It never affects urgency, priority or deadlock. */
typedef struct Monitor Monitor;
struct Monitor {
    int32_t state_count;
    uint32_t clock_count;
    bool idles; /* it also sees a transition of no actions, out of every state */
    /* Sees the zone after a transition, before time passes, and may change it. Calls
     * expander_arrive for each outcome, and returns false if that did. NULL changes nothing. */
    bool (*observe)(const Monitor *monitor, Expander *expander, Zone *zone);
};

typedef enum {
    KEEP_REACHABILITY, /* separate lower and upper limits */
    KEEP_BEHAVIOUR,    /* one limit for each clock, as deadlock and liveness need */
} Preserved;

typedef struct {
    Preserved preserved;
    const Formula *goal;      /* tested as it stands, so only its own bounds count; or NULL */
    const ClockLimit *limits; /* that hold everywhere, beside the model's own */
    uint32_t limit_count;
    const Monitor *monitor; /* or NULL */
    bool reduce;
} PlanOptions;

/* Where a cell is kept: (word >> shift & mask) + low. A cell that never varies has no mask. */
typedef struct {
    uint32_t word, shift, mask;
    int32_t low;
} Packing;

typedef struct {
    uint32_t word;
    Word bits;
} WordMask;

/* left - right is compared with lowest, lowest + step, ... highest. */
typedef struct {
    Clock left, right;
    int64_t lowest, highest;
    bool weak;
    int64_t step;
} Diagonal;

typedef enum {
    SPOT_INTRICATE = 1, /* the invariant is more than constant upper bounds */
    SPOT_STOPS_TIME = 2,
    SPOT_COMMITTED = 4,
    SPOT_SENDS_URGENTLY = 8,
    SPOT_HAS_MORE = 16, /* it has limits or ceilings */
} SpotTrait;

/* What a successor needs to know of one process's location. The usual one clock and one bound
 * stand first, apart from the rest; clock 0 there is none. */
typedef struct {
    ClockLimit own_limit; /* of a clock that no other process has a limit for */
    unsigned traits;
    Constraint first_ceiling;
    const ClockLimit *limits;
    const Constraint *ceilings; /* the invariant, unless it is intricate */
    const WordMask *live;       /* the variables that the process may read before it writes them */
    uint32_t limit_count, ceiling_count, live_count;
} Spot;

typedef struct {
    const Program *program;
    const Monitor *monitor;
    uint32_t process_count, clock_count;
    Spot **spots;              /* by process and location */
    uint32_t *timed_processes; /* those that a frame can depend on */
    uint32_t timed_count;

    uint32_t key_words, state_words; /* without and with the meta variables */
    Packing *packings;               /* by cell */
    Address *packed_cells;           /* word by word */
    uint32_t *word_starts;           /* into packed_cells; one more than there are words */
    Word *always_live;               /* NULL if no variable is ever forgotten */

    GArray *global_limits; /* of ClockLimit */
    GArray *diagonals;     /* of Diagonal */
    int64_t largest_limit;
    uint32_t largest_dim;
    bool *erratic;           /* by clock: it may take values or rates that no zone can follow */
    const char *unsupported; /* or NULL */

    /* For a search from the middle of a run, which sets them after plan_new. */
    const GArray *start_zone; /* of Constraint: instead of the clocks' initial values; or NULL */
    bool shuns_errors;        /* an illegal transition is one that no run takes, yet no deadlock */
    bool shuns_idling;        /* no run waits for ever where a transition stays possible */

    GPtrArray *memory;
} Plan;

Plan *plan_new(const Program *program, const PlanOptions *options);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* For the analyses that fill a plan in. */
void *plan_allocate(Plan *plan, size_t count, size_t size);
void plan_clock_limits(Plan *plan, const PlanOptions *options);

static inline int32_t packing_read(const Packing *packing, const Word *state)
{
    return (int32_t)((uint32_t)(state[packing->word] >> packing->shift & packing->mask) +
                     (uint32_t)packing->low);
}

/* False if the value does not fit. */
static inline bool packing_write(const Packing *packing, Word *state, int32_t value)
{
    uint32_t bits = (uint32_t)value - (uint32_t)packing->low;
    Word *word = &state[packing->word];
    *word = (*word & ~((Word)packing->mask << packing->shift)) | (Word)(bits & packing->mask)
                                                                     << packing->shift;
    return bits <= packing->mask;
}
