/* A trace put into words, and a position in it. Position 0 is the initial state, and position n the
 * state after step n. Arrays that are returned are the caller's to free. A stepper needs no model;
 * what only the engine can tell is added to it as it becomes known. */
#pragma once

#include "engine/trace/cursor.h"
#include "engine/trace/study.h"
#include "tui/workspace/model.h"

typedef struct Stepper Stepper;

/* Borrows both, which must outlive it unchanged. `error` is the message of a run-time error at the
 * end of the trace, or NULL. */
Stepper *stepper_open(const Document *document, const Trace *trace, const char *error);
void stepper_close(Stepper *stepper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stepper, stepper_close)

const Trace *stepper_trace(const Stepper *stepper);
const Document *stepper_document(const Stepper *stepper);
const TraceCursor *stepper_cursor(const Stepper *stepper);
/* No two steppers have the same. */
uint64_t stepper_serial(const Stepper *stepper);

unsigned stepper_last(const Stepper *stepper);
unsigned stepper_position(const Stepper *stepper);
void stepper_go(Stepper *stepper, unsigned position);
/* How many instances deep the process is that makes the step. */
unsigned stepper_depth(const Stepper *stepper, unsigned position);

/* What the engine adds. Each takes what it is given. */

/* As trace_study, with what blocks each process in a deadlock; never NULL. It runs the engine. */
Study *study_in_full(const Document *document, const Network *network, const Trace *trace,
                     const char *formula, ElementId query);
void stepper_set_study(Stepper *stepper, Study *study);
/* Or NULL. */
const Study *stepper_study(const Stepper *stepper);
/* As statements_of gives them, for one position at a time and the one past the last. */
void stepper_set_statements(Stepper *stepper, unsigned position, GArray *statements);

/* Words, each an array of Row */

/* The step that leads to `position`: a first row with its number, the time and who moved, then
 * indented rows of detail. The last position also says how the trace ends. Quick at any position,
 * so ask only for the steps that are in view. */
GPtrArray *stepper_step_rows(const Stepper *stepper, unsigned position);
/* How many of those rows, at their end, take the property apart. */
unsigned stepper_reason_count(const Stepper *stepper, unsigned position);
/* The first of those rows, and the marks of a cycle and of the end. */
GPtrArray *stepper_brief_rows(const Stepper *stepper, unsigned position);
/* Watches, then locations and values at the current position, those that the step changed first. */
GPtrArray *stepper_value_rows(const Stepper *stepper);
/* The same with nothing folded. */
GPtrArray *stepper_every_value_row(const Stepper *stepper);
/* What can happen next, with at most `most` transitions; empty while that is not known. */
GPtrArray *stepper_choice_rows(const Stepper *stepper, unsigned most);
/* "Train(0) in Far", "oven idle", "Main in the call to oven". The caller frees it. */
char *stepper_whereabouts(const Stepper *stepper, unsigned process);

/* The steps that are not folded away. The current one, the start and the last never are. */

unsigned stepper_shown_count(const Stepper *stepper);
unsigned stepper_shown_position(const Stepper *stepper, unsigned index);
/* Of the current position. */
unsigned stepper_shown_index(const Stepper *stepper);
/* Adds a row that counts the steps folded away just before the shown one, if there are any. */
void stepper_add_fold_row(const Stepper *stepper, unsigned index, GPtrArray *rows);

/* Finding steps. A position of -1 is none. */

typedef enum {
    FIND_TEXT,   /* in its words or changed values, whatever the case */
    FIND_NAME,   /* there too, but as a whole name */
    FIND_CHANGE, /* it changes that variable or a part of it, or moves that process */
    FIND_WRITE,  /* it stores to the variable, if only the value that it had; needs the study */
} FindMode;

/* The nearest such position after, or before, the current one, wrapping round. */
int stepper_find(const Stepper *stepper, FindMode mode, const char *text, bool backwards);
/* Of unsigned: all such positions. */
GArray *stepper_find_all(const Stepper *stepper, FindMode mode, const char *text);
/* Of unsigned: the steps that store to the variable declared there, in any process. NULL if there
 * is no such variable. */
GArray *stepper_writes_to(const Stepper *stepper, Span declaration);
/* Of unsigned: the steps that take the edge, enter the location, or move a process of the component
 * or the instance. */
GArray *stepper_steps_of(const Stepper *stepper, ElementId element);
/* Whether it names a process, a variable or a part of one. */
bool stepper_knows_name(const Stepper *stepper, const char *name);
/* Whether it is the full name of an array or a record, or of one inside another. */
bool stepper_has_parts(const Stepper *stepper, const char *name);
/* The process of that name, or -1. */
int stepper_process_named(const Stepper *stepper, const char *name);
/* Of Row: a table of every change of a watch, a variable or a process's location. */
GPtrArray *stepper_history_rows(const Stepper *stepper, const char *name);

typedef enum { STRIDE_INTO, STRIDE_OVER, STRIDE_OUT } Stride;
/* The next step inside an instance of the current process; of that process; of its caller. */
int stepper_stride(const Stepper *stepper, Stride stride);

/* Marks in the other views */

typedef enum { PATH_OFF, PATH_ON, PATH_CURRENT } PathMark;
/* PATH_CURRENT: a location that a process is in now, or an edge that it has just taken. Of several
 * processes of one component, only those count that have just moved, if any has. */
PathMark stepper_mark(const Stepper *stepper, ElementId element);
PathMark stepper_mark_for(const Stepper *stepper, unsigned process, ElementId element);
/* The first mover of the current step, or -1; and the location that it went to, or NO_ELEMENT. */
int stepper_process(const Stepper *stepper);
ElementId stepper_focus(const Stepper *stepper);
/* Of Span: the statements that the current step is known to have run, then the declarations of what
 * it changed. */
GArray *stepper_places(const Stepper *stepper);

/* The trace of a model */

/* The loaded trace, or NULL. Front ends move in it with commands. */
Stepper *model_stepper(const Model *model);
/* Whether the model has changed since the trace was found. */
bool model_trace_is_outdated(const Model *model);
bool model_trace_is_simulated(const Model *model);
/* The query that the trace answers or branches off from, or NULL. */
const char *model_trace_formula(const Model *model);
/* "query 2, step 1 of 3", with "outdated" where it is; "" without a trace. The caller frees it. */
char *model_trace_title(const Model *model);
/* Loads the trace of the query's answer. False if it has none. */
bool model_load_trace(Model *model, ElementId query);
void model_unload_trace(Model *model);
/* Moves the stepper, and the selection with it. */
void model_step_to(Model *model, unsigned position);
