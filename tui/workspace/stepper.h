/* A trace put into words, and a position in it. Position 0 is the initial state, and position n the
 * state after step n. Arrays of Row that are returned are the caller's to free. */
#pragma once

#include "engine/trace/trace.h"
#include "tui/workspace/model.h"

typedef struct Stepper Stepper;

/* Borrows both, which must outlive it unchanged. `error` is the message of a run-time error at the
 * end of the trace, or NULL. */
Stepper *stepper_open(const Document *document, const Trace *trace, const char *error);
void stepper_close(Stepper *stepper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stepper, stepper_close)

const Document *stepper_document(const Stepper *stepper);
const Trace *stepper_trace(const Stepper *stepper);
/* No other stepper has had it, and it is not 0: a key for caches. */
uint64_t stepper_serial(const Stepper *stepper);
unsigned stepper_last(const Stepper *stepper);
unsigned stepper_position(const Stepper *stepper);
void stepper_go(Stepper *stepper, unsigned position);

/* The step that leads to `position`: a first row with its number, the time and who moved, then
 * indented rows of detail. The last position also says how the trace ends. Quick at any position,
 * so ask only for the steps that are in view. */
GPtrArray *stepper_step_rows(const Stepper *stepper, unsigned position);
/* Locations and values at the current position, those that the step changed first. */
GPtrArray *stepper_value_rows(const Stepper *stepper);
/* The next position after the current one, wrapping round, whose step or changed values hold the
 * text, whatever its case; -1 if there is none. */
int stepper_find(const Stepper *stepper, const char *text, bool backwards);

typedef enum { PATH_OFF, PATH_ON, PATH_CURRENT } PathMark;
/* PATH_CURRENT: a location that some process is in now, or an edge that was just taken. */
PathMark stepper_mark(const Stepper *stepper, ElementId element);
/* The location that the first mover of the current step went to, or NO_ELEMENT. */
ElementId stepper_focus(const Stepper *stepper);

/* The loaded trace, or NULL. Front ends move in it with commands. */
Stepper *model_stepper(const Model *model);
/* Whether the model has changed since the trace was found. */
bool model_trace_is_outdated(const Model *model);
/* "query 2, step 1 of 3", with "outdated" where it is; "" without a trace. The caller frees it. */
char *model_trace_title(const Model *model);
/* Of the query that the trace answers, or NULL. */
const char *model_trace_formula(const Model *model);
/* Loads the trace of the query's answer. False if it has none. */
bool model_load_trace(Model *model, ElementId query);
void model_unload_trace(Model *model);
/* Moves the stepper, and the selection with it. */
void model_step_to(Model *model, unsigned position);
