/* The flat automaton that a component of a project stands for. The checker's network and the
 * exported XML are both made from it, so they cannot differ. Each call has three broadcast
 * channels, and each caller counts the members that have finished:
 *
 *   caller   drawn edge -> ENTERING -start!-> WAITING -finish?-> READY -return!-> LEAVING -> drawn
 *   member   IDLE -start?-> initial ... drawn edge -> FINISHING -finish!-> final -return?-> IDLE */
#pragma once

#include "core/hierarchy/call_step.h"
#include "core/hierarchy/hierarchy.h"

typedef enum {
    STAGE_DRAWN,
    STAGE_ENTERING,
    STAGE_WAITING,
    STAGE_READY,
    STAGE_LEAVING,
    STAGE_IDLE,
    STAGE_FINISHING,
} Stage;

typedef struct {
    /* Of a call, the head until it is ready and then the tail. FINISHING has the final location,
     * and IDLE has NULL. */
    const Element *element;
    Stage stage;
    bool committed; /* says nothing of a drawn location */
} FlatLocation;

typedef struct {
    const Element *element; /* a drawn edge, or the head of the call; NULL for a member's step */
    CallStep step;
    uint32_t source, target;
    int call; /* of a caller's step; else NO_CALL */
} FlatEdge;

typedef struct {
    GArray *locations; /* of FlatLocation: the drawn ones first, in file order */
    GArray *edges;     /* of FlatEdge: likewise, without legs and edges that lead nowhere */
    uint32_t initial;  /* IDLE if it is called */
} FlatAutomaton;

FlatAutomaton *flat_automaton_new(const Document *document, const Part *part, bool called);
void flat_automaton_free(FlatAutomaton *automaton);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FlatAutomaton, flat_automaton_free)

typedef enum { SIGNAL_START, SIGNAL_FINISH, SIGNAL_RETURN, SIGNAL_COUNT } CallSignal;

CallSignal call_step_signal(CallStep step);
bool call_step_sends(CallStep step);
