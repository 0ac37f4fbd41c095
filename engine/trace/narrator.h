/* Writes a Trace, in the model's own names, while a replay goes along. */
#pragma once

#include "engine/step/expander.h"
#include "engine/trace/timing.h"
#include "engine/trace/trace.h"

typedef struct {
    const Plan *plan;
    Trace *trace;     /* has a step for each visit but the last; owned until it is finished */
    int32_t *numbers; /* by cell, its index among the trace's values, or -1 */
} Narrator;

void narrator_init(Narrator *narrator, const Plan *plan);
void narrator_clear(Narrator *narrator);

/* As in TraceMove.selected. The caller frees it. */
char *describe_selects(const Action *action);

/* Writes who moves, and on which channel (or -1), into the step. */
void narrate_moves(const Program *program, Transition transition, int32_t channel, TraceStep *step);
/* Adds the transition whose successor the expander is visiting, or with NULL a step of no moves. */
void narrate_step(Narrator *narrator, const Expander *expander);
/* Puts in the delays and the clocks, checking them against the visits, and hands the trace over
 * with its first `shown` visits; NULL if a check fails. Steps of no moves merge into the next. */
Trace *narrator_finish(Narrator *narrator, const GArray *visits, const Timing *timing,
                       uint32_t shown);
