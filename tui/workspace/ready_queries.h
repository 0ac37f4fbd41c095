/* The queries that people usually ask of a location, a component and a model. */
#pragma once

#include "tui/workspace/model.h"

#define READY_KINDS                                                                                \
    "reachable|never|inevitable|exclusive|left|revisited|can-finish|must-finish|no-deadlock|"      \
    "deadlock-at-end"
typedef enum {
    READY_REACHABLE,
    READY_NEVER,
    READY_INEVITABLE,
    READY_EXCLUSIVE,
    READY_LEFT,
    READY_REVISITED,
    READY_CAN_FINISH,
    READY_MUST_FINISH,
    READY_NO_DEADLOCK,
    READY_DEADLOCK_AT_END,
    READY_KIND_COUNT
} ReadyKind;

typedef struct {
    ReadyKind kind;
    char *formula, *comment;
} ReadyQuery;

/* Of ReadyQuery: those that make sense here. `subject` is a location, a component or NULL. The
 * model is valid and its diagnostics are current. The caller frees the array. */
GArray *ready_queries(const Model *model, const Element *subject);
