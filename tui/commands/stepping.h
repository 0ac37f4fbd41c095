/* What the commands for traces share (stepping.c). */
#pragma once

#include "tui/commands/private.h"
#include "tui/workspace/tracing.h"

/* Goes there, and says the step once all about it is known. */
Reply *reply_step(const Call *call, unsigned position);
/* Gives the order, and replies with its outcome. */
Reply *reply_order(const Call *call, const Order *order, const char *doing);
/* A list of these steps (of unsigned), each a jump, under a title. */
Reply *reply_steps(const Stepper *stepper, const GArray *positions, const char *subject);
/* As reply_when_ready, for what is usually over before anybody could read about it. */
Reply *reply_soon(const Call *call, Attempt attempt, const Wanted *wanted);
/* The rows of the current step, as a command that moves there says it. */
void add_current_step(Model *model, GPtrArray *rows);
/* Where the processes are that are shown side by side: for a front end without a canvas. */
void add_beside(Model *model, GPtrArray *rows);
/* For an Attempt that cannot answer: NULL, to wait, unless the trace is gone. */
Reply *reply_unless_waiting(const Stepper *stepper);
