/* The one successor function. An expander belongs to one thread, and stands in one discrete state
 * at a time. A function that returns false was stopped by its visitor, or left a fault in
 * `machine`.
 */
#pragma once

#include "engine/step/frame.h"
#include "engine/zone/federation.h"

/* The actions that happen together: the sender first, then the receivers in the system's order. */
typedef struct {
    const Action *const *actions;
    uint32_t count;
} Transition;

/* All of it is borrowed for the length of the visit, during which the machine's memory holds the
 * new state. The visitor may change the zone. */
typedef struct {
    Transition transition;
    const Zone *guarded; /* where in the old zone it happens; NULL for the initial state */
    const Word *state;
    const Frame *frame;
    Zone *zone; /* within the invariants, after the delay, not extrapolated */
} Successor;

typedef bool SuccessorVisitor(void *data, const Successor *successor);

struct Expander {
    /* Settings. */
    bool hold_time;         /* successors come without their delay */
    const Transition *only; /* no other transition is taken, and none but it can fault */
    /* If set, is told a successor's discrete state before its zone is computed: time enough to
     * fetch memory. It gets the visitor's data. */
    void (*foresee)(void *data, const Word *state);

    const Plan *plan;
    Machine machine;
    ZoneSpace space;
    Word *state;
    Frame here;
    bool approximated; /* a stopped clock has made some zone too large */
    Zone *fault_zone;  /* after a fault in a transition, where in the old zone it arises */

    /* The transition that is being put together. */
    const Action **moves;
    uint32_t move_count;
    int32_t channel;
    const Zone *guarded;
    Word *next_state, *live;
    Frame there;
    uint32_t *sources;
    Zone *arrival;
    SuccessorVisitor *visit;
    bool (*on_enabled)(void *data, Zone *enabled);
    void *data;
    Federation *blocking;
};

Expander *expander_new(const Plan *plan, const ZoneKernels *kernels);
void expander_free(Expander *expander);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expander, expander_free)

/* Visits the initial state. It must be the first call on the expander. */
bool expander_start(Expander *expander, SuccessorVisitor *visit, void *data);
/* Goes to a state that some visit has seen. Zones of the state before become meaningless. */
void expander_load(Expander *expander, const Word *state);
/* Completes `here` with urgent channels, which only the functions that let time pass need. */
void expander_load_timing(Expander *expander);
/* Clears in `state` the variables that are dead at the locations in the machine's memory. The plan
 * must have some. */
void expander_forget(Expander *expander, Word *state);
/* A zone of the loaded state, from its packed form. The caller frees it. */
Zone *expander_zone(Expander *expander, const void *packed);

/* Visits the successors of a zone of the loaded state. One transition may give several. */
bool expander_successors(Expander *expander, const Zone *zone, SuccessorVisitor *visit, void *data);
/* Instead, hands over for each transition the part of the zone from which it has a successor. */
bool expander_enabled(Expander *expander, const Zone *zone, bool (*take)(void *data, Zone *enabled),
                      void *data);

/* For a monitor: goes on with this zone, in this state of the monitor. */
bool expander_arrive(Expander *expander, Zone *zone, int32_t monitor_state);

static inline Transition expander_transition(const Expander *expander)
{
    return (Transition){expander->moves, expander->move_count};
}

/* Between expander.c, enabled.c and priority.c. A taker gets each transition in `moves`, with the
 * part of the zone where its guards hold. */
typedef bool Taker(Expander *expander, const Zone *guarded, void *data);
bool enumerate_transitions(Expander *expander, const Zone *zone, Taker *take, void *data);
bool fire_by_priority(Expander *expander, const Zone *zone);
bool fire_transition(Expander *expander, const Zone *guarded, void *unused);
/* Notes where the machine's fault arose, and says in which edge. Returns false. */
bool blame_action(Expander *expander, const Action *action, const Zone *zone);
/* Clears the fault, and returns true, if the plan shuns it. */
bool shun_error(Expander *expander, const Zone *zone);
