/* Finite-state machines: untimed components, whose alphabet is their synchronisations. Every state
 * accepts, so a machine stands for its traces, the sequences of visible actions that it can do.
 * docs/finite-state.md defines each operation.
 *
 * A function that returns a machine gives it to the caller. With a GError it returns NULL if the
 * result would be past the limits. A machine borrows nothing. */
#pragma once

#include "core/model/document.h"

enum { FSM_MOST_STATES = 2000, FSM_MOST_TRANSITIONS = 200000 };

typedef struct {
    const char *text; /* interned: coin?, go[1]!; "" for a silent step */
    bool broadcast;
    bool unnameable; /* its channel is declared where no component can name it */
    bool local;      /* its channel is its process's own, whatever else has that name */
} Action;

Action action_silent(void);
bool action_is_silent(Action action);
bool action_is_input(Action action);
/* Its text, or "tau". */
const char *action_word(Action action);

typedef struct {
    uint32_t from, to;
    Action action;
    ElementId edge; /* that it was read from, or NO_ELEMENT */
} Transition;

typedef struct {
    char *name;
    ElementId location; /* that it was read from, or NO_ELEMENT */
    bool committed;
    uint32_t first; /* of its transitions */
    uint32_t count;
} State;

/* State 0 is the initial one. */
typedef struct {
    GArray *states;
    GArray *transitions; /* by source, then the text of the action, then target; each once */
} Fsm;

/* To make one: add its states and transitions in any order, then finish it. */
Fsm *fsm_new(void);
uint32_t fsm_add_state(Fsm *fsm, const char *name);
void fsm_add_transition(Fsm *fsm, uint32_t from, Action action, uint32_t to);
/* Returns its argument. */
Fsm *fsm_finish(Fsm *fsm);
void fsm_free(Fsm *fsm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fsm, fsm_free)

static inline State *fsm_state(const Fsm *fsm, uint32_t state)
{
    return &g_array_index(fsm->states, State, state);
}

/* Declares `name`, and runs it over the transitions out of a state. */
#define FSM_EACH_OUT(name, fsm, state)                                                             \
    for (const Transition *(name) = fsm_out(fsm, state, false),                                    \
                          *name##_end = fsm_out(fsm, state, true);                                 \
         (name) != name##_end; (name)++)
const Transition *fsm_out(const Fsm *fsm, uint32_t state, bool past_the_last);

/* Of Action: the visible ones, in the order of their texts. The caller frees the array. */
GArray *fsm_alphabet(const Fsm *fsm);

/* Operations (operations.c, product.c, minimise.c). The results hold only reachable states. */

/* Makes silent what the patterns match: c, c!, c[1] or c[1]?. Fails on one that matches nothing. */
Fsm *fsm_hide(const Fsm *fsm, const char *const *patterns, GError **error);
Fsm *fsm_determinise(const Fsm *fsm, GError **error);
Fsm *fsm_union(const Fsm *a, const Fsm *b, GError **error);
Fsm *fsm_intersection(const Fsm *a, const Fsm *b, GError **error);
/* The two side by side. A channel that one sends on and the other receives on is theirs alone. */
Fsm *fsm_product(const Fsm *a, const Fsm *b, GError **error);

#define EQUIVALENCE_NAMES "traces|bisimulation|weak-bisimulation"
typedef enum { EQUIVALENCE_TRACES, EQUIVALENCE_STRONG, EQUIVALENCE_WEAK } Equivalence;

/* The fewest states that keep the equivalence; for traces, among deterministic machines. */
Fsm *fsm_minimise(const Fsm *fsm, Equivalence equivalence, GError **error);
