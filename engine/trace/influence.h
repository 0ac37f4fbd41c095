/* Which steps of a run can influence a property: those that write what it reads, those that write
 * what these read, and so on backwards. Merely letting time pass is no influence. */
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
/* These three are for the end of a run without progress, where the simulator stands. Obstacles are
 * what the edges wait for that could change a formula which is sought throughout. Time stoppers
 * are the steps of a cycle without time, and the processes that may hold time back meanwhile. */
void influence_seek_obstacles(Influence *influence);
void influence_seek_time_stoppers(Influence *influence, unsigned cycle_start);
void influence_seek_everything(Influence *influence);
/* By position, for the caller to free. */
bool *influence_solve(Influence *influence);
