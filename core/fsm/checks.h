/* Questions about one machine, and comparisons of two. Callers free the arrays. */
#pragma once

#include "core/fsm/fsm.h"

/* Of Transition: each silent one, and the first of any that do the same action from one state. Only
 * reachable states count, here and below. Empty if the machine is deterministic. */
GArray *fsm_choices(const Fsm *fsm);

typedef struct {
    uint32_t state;
    Action input;
} MissingInput;

/* Of MissingInput, by state: the inputs of its alphabet that a state cannot take, not even after
 * silent steps. */
GArray *fsm_missing_inputs(const Fsm *fsm);

/* For each state, the last transition of a shortest way to it; NULL for the initial state and those
 * that are not reachable. */
GPtrArray *fsm_shortest_ways(const Fsm *fsm);

/* Of Action: a shortest trace of `a` that `b` lacks; empty if there is none. NULL past the limit.
 */
GArray *fsm_extra_trace(const Fsm *a, const Fsm *b, GError **error);

/* One machine moves, and the other answers with the same action as well as it can. */
typedef struct {
    int mover; /* 0 or 1 */
    Action action;
    uint32_t from[2], to[2]; /* in the last round there is no answer, and the other stays */
} Round;

/* Of Round: a play that tells the machines apart, as short as can be against the best answers;
 * empty if they are bisimilar. With `weak`, a move or an answer takes any silent steps along. NULL
 * past the limit. */
GArray *fsm_distinguishing_play(const Fsm *a, const Fsm *b, bool weak, GError **error);
