/* What commands do to a model's trace beyond moving in it: how it is shown, and what the engine is
 * asked about it. The engine always answers from a job, so each question has a time when it is
 * pending. What is returned is borrowed until the next command or dispatch, unless it says not. */
#pragma once

#include "tui/workspace/stepper.h"

/* It outlasts the trace. Its arrays and its table own their texts. */
typedef struct {
    bool folds_trivial;   /* steps with no delay, channel or changed value */
    bool only_influences; /* steps that can influence the property */
    GPtrArray *processes; /* the names of those whose steps are shown; empty for all */
    bool statements, zones;
    GHashTable *unfolded; /* the names of arrays and records */
    GPtrArray *watches;   /* expressions */
    GPtrArray *beside;    /* the names of the processes that are drawn side by side */

    FindMode find_mode; /* this and the next two: the last search */
    bool find_predicate;
    char *sought;
    uint32_t seed; /* for the next random run */
} TraceView;

TraceView *model_trace_view(Model *model);
/* After a change to that. */
void model_trace_view_changed(Model *model);

/* Whether something that the rows of the current step or its values would show is yet to come. */
bool model_step_is_pending(const Model *model);
bool model_study_is_pending(const Model *model);
/* Has the choices at this position listed, also outside a simulation. */
void model_want_choices(Model *model);
/* False if it is not watched. */
bool model_unwatch(Model *model, const char *expression);
/* Why the watch cannot be shown, or NULL. */
const char *stepper_watch_failure(const Stepper *stepper, const char *expression);

/* All but ORDER_SIMULATE and ORDER_LOAD are about the current position, or without a trace about
 * the initial state. */
typedef enum {
    ORDER_SIMULATE,
    ORDER_TAKE,    /* choice `number`, from 1, after `delay` or as soon as possible */
    ORDER_WAIT,    /* `delay` */
    ORDER_WALK,    /* `number` steps, or until `text` holds */
    ORDER_REPLAY,  /* the trace, on the model as it is now */
    ORDER_LOAD,    /* the file `text` */
    ORDER_FIND,    /* the next position where `text` holds */
    ORDER_WHY_NOT, /* about the edges whose names hold `text`, or all */
    ORDER_ESCAPE,  /* from `text`, or else from the trace's own outcome */
} OrderKind;

typedef struct {
    OrderKind kind;
    const char *text; /* copied; may be NULL */
    unsigned number;
    Duration delay; /* all zero for none */
    uint32_t seed;
    bool backwards, retime;
} Order;

/* One at a time: false while another is pending. */
bool model_order(Model *model, const Order *order);
bool model_order_is_pending(const Model *model);

typedef struct {
    bool failed;
    bool moved;      /* the stepper is in another place or trace */
    GPtrArray *rows; /* of Row */
} OrderOutcome;

/* Of the last order. */
const OrderOutcome *model_order_outcome(const Model *model);

/* Of Row: the traces that can be gone back to, each a `branch` command. The caller frees them. */
GPtrArray *model_branch_rows(const Model *model);
/* False if none has that number. */
bool model_switch_branch(Model *model, unsigned number);

/* Writes the loaded trace in the format of docs/traces.md. */
bool model_save_trace(const Model *model, const char *path, GError **error);
