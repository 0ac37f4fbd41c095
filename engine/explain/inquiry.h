/* An inquiry into why some edges cannot be taken. It is shown states, and keeps for each edge how
 * far it got in any of them, and what the clocks and variables of its guard were. */
#pragma once

#include "core/lang/arena.h"
#include "engine/search/run.h"

typedef struct {
    uint32_t process, edge;
} EdgeNumber;

/* What stands in the way, in the order in which a transition meets it. */
typedef enum {
    STAGE_SOURCE,
    STAGE_GUARD,
    STAGE_PARTNER,
    STAGE_COMMITTED,
    STAGE_INVARIANT,
    STAGE_PRIORITY,
    STAGE_NOTHING, /* it can be taken, or taking it is an error */
} Stage;

/* How near a partner came to being ready. */
typedef enum { NEAR_NOWHERE, NEAR_BUT_INDEX, NEAR_BUT_GUARD } Nearness;

enum { MOST_CELLS_NAMED = 4, MOST_VALUES_KEPT = 4096 };

/* Of one clause, over the states in which it was false. A floor bounds the negated clock. */
typedef struct {
    bool held;                          /* it was true somewhere, so the rest says nothing */
    Clock clock;                        /* the one that it compares, or 0 */
    bool intricate;                     /* it compares several, or in some state none */
    Bound ceiling, floor;               /* hold of that clock in every run */
    Bound wanted_ceiling, wanted_floor; /* the loosest that the clause asked for */
    GHashTable *values[MOST_CELLS_NAMED];
} Facts;

/* One operand of the && of a guard. */
typedef struct {
    const Expr *expr;
    const Action **tests;            /* by choice of the selects; NULL where it is plainly false */
    Address cells[MOST_CELLS_NAMED]; /* that it reads */
    uint32_t cell_count;
    bool reads_more;      /* than those */
    Facts alone, in_turn; /* the second: where the clauses before it hold */
} Clause;

typedef struct {
    EdgeNumber number;
    const Edge *edge;
    uint32_t choice_count;
    const Action **actions; /* by choice, as in Clause */
    GPtrArray *partners;    /* of Action: all that it might synchronise with */
    Clause *clauses;
    uint32_t clause_count;
    Stage stage;
    Nearness nearness;
    const Action *nearest; /* the partner that came so near, unless nowhere */
    GArray *culprits;      /* of Culprit: whose commitment or invariant stopped it at that stage */
    const Action *winner;  /* STAGE_PRIORITY: one that went first */
} Suspect;

typedef struct {
    uint32_t process, location;
} Culprit;

typedef struct {
    const Network *network; /* has the same runs, and its edges keep their numbers */
    const Program *program; /* of that network */
    GPtrArray *tables;      /* private */
    Suspect *suspects;
    uint32_t suspect_count;
    bool exact; /* the zones that it is shown are not extrapolated */
    /* What else is known, to make the wording more telling; or NULL. */
    bool (*is_unreachable)(const void *data, uint32_t process, uint32_t location);
    const void *data;
    Arena *arena;
} Inquiry;

/* `edges` is of EdgeNumber, in ascending order. `horizon` is how far to tell large clock values
 * apart. The network must outlive the inquiry. */
Inquiry *inquiry_new(const Network *network, const GArray *edges, int32_t horizon);
/* Gives it the program of its own network, which it borrows. That must come before all else. */
void inquiry_open(Inquiry *inquiry, const Program *program);
void inquiry_free(Inquiry *inquiry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inquiry, inquiry_free)

/* Shows it a zone of the state that is loaded in `at`, an expander for its program. */
void inquiry_observe(Inquiry *inquiry, Expander *at, const Zone *zone);

/* Shows it every reachable state of its model in which one of the suspects that are `open` is at
 * its source. False if that was not finished within the limits. */
bool inquiry_search(Inquiry *inquiry, const bool *open, Run *run, uint64_t most_states);

/* For numbers that are kept as the keys of a set. */
static inline int compare_int_keys(const void *a, const void *b)
{
    return (GPOINTER_TO_INT(a) > GPOINTER_TO_INT(b)) - (GPOINTER_TO_INT(a) < GPOINTER_TO_INT(b));
}

static inline bool edge_needs_partner(const Edge *edge)
{
    return edge->sync == SYNC_RECEIVE ||
           (edge->sync == SYNC_SEND && !edge->channel->type->broadcast);
}

static inline bool channels_overlap(const Action *a, const Action *b)
{
    return a->channels.low <= b->channels.high && b->channels.low <= a->channels.high;
}

/* Whether, as far as their channels say, the two might happen together. */
static inline bool actions_match(const Action *a, const Action *b)
{
    return a->sync != SYNC_NONE && b->sync != SYNC_NONE && a->sync != b->sync &&
           a->process != b->process && channels_overlap(a, b);
}

/* Whether the condition's data part holds, or cannot be computed. It leaves all the clock
 * constraints in the machine. */
bool gather_constraints(Machine *machine, const Condition *condition);
