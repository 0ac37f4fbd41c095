/* What the files of the stepper share. */
#pragma once

#include "tui/workspace/tracing.h"

/* What the engine has said about one position. It owns it all; each part may be NULL. */
typedef struct {
    unsigned position;
    GArray *statements, *last_statements; /* of Remark; the latter of an illegal next transition */
    GArray *zone;                         /* of Remark */
    Trace *choices;                       /* a step for each, without delay or changes */
    GArray *conditions;                   /* of Remark, by choice: when, and what is illegal */
} Details;

typedef struct {
    ValueKind kind;
    GArray *values; /* of int64_t, by position; NULL after a failure */
    char *failure;
} Series;

struct Stepper {
    const Document *document;
    const Trace *trace;
    const char *error;
    uint64_t serial;
    TraceCursor *cursor;
    GHashTable *names;  /* by element, as far as they have been asked for */
    GPtrArray *on_path; /* by process, a set of ElementId */

    const TraceView *view; /* or NULL, which folds nothing */
    GArray *shown;         /* of unsigned, ascending; NULL while nothing is folded away */
    bool shows_stray;      /* the current position is among them only because it is that */
    const char *verdict;   /* "holds" or "fails", of the query that it answers; or NULL */
    ElementId goal;        /* the location or edge that it is a path to, or NO_ELEMENT */
    Study *study;
    Details details;
    GHashTable *series; /* from a watch's expression to its Series */
};

static inline const TraceProcess *process_at(const Stepper *stepper, unsigned index)
{
    return &g_array_index(stepper->trace->processes, TraceProcess, index);
}

static inline const TraceValue *value_at(const Stepper *stepper, unsigned index)
{
    return &g_array_index(stepper->trace->values, TraceValue, index);
}

/* stepper.c */

const char *stepper_name_of(const Stepper *stepper, ElementId element);
/* NULL at the start and for a step that only waits. */
const TraceMove *stepper_first_move(const Stepper *stepper, unsigned position);
/* Empties them first if they are about another position. */
Details *stepper_details_for(Stepper *stepper, unsigned position);

/* folding.c */

/* After a change to the view or the study. */
void stepper_refold(Stepper *stepper);
/* The current position was `before`. */
void stepper_show_current(Stepper *stepper, unsigned before);

/* step_words.c */

/* "Train(0) Far -> Near". The caller frees it. */
char *move_words(const Stepper *stepper, const TraceMove *move);
/* What joins those words to the ones of an earlier move of the step. */
const char *move_conjunction(const TraceMove *move);
/* "Far", "idle", "the call to oven". The caller frees it. */
char *location_words(const Stepper *stepper, unsigned process, ElementId location);

/* finding.c */

/* By value, whether `name` is it or holds it. The caller frees them; NULL if none is. */
bool *values_named(const Stepper *stepper, const char *name);
