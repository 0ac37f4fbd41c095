/* Which steps of a run can influence a property: those that write what it reads, those that write
 * what these read, and so on backwards. The passing of time is no influence. */
#pragma once

#include "engine/trace/simulator.h"

typedef struct Influence Influence;

/* Borrows the simulator, whose program has the property. */
Influence *influence_new(const Simulator *simulator);
void influence_free(Influence *influence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Influence, influence_free)

/* After each step that the simulator takes. */
void influence_note_step(Influence *influence, Transition transition);
/* The outcome depends on these, at the end of the run or, with `throughout`, at all times. */
void influence_seek_formula(Influence *influence, const Formula *formula, bool throughout);
void influence_seek_transition(Influence *influence, Transition transition);
/* By position, for the caller to free. */
bool *influence_solve(Influence *influence);
