/* What going through a whole trace once more tells about it. The trace is one of this network. All
 * results are plain data, which the caller frees. */
#pragma once

#include "core/network/network.h"
#include "engine/trace/remark.h"
#include "engine/trace/window.h"

typedef enum {
    STEP_HAD_ALTERNATIVE = 1, /* another transition was possible, then or after another delay */
    STEP_INFLUENCES = 2,      /* the property or the error, as influence.h has it */
} StepTrait;

/* A store that left the value as it was, and so is no TraceChange. */
typedef struct {
    uint32_t position, value;
} Rewrite;

typedef struct {
    GArray *traits;     /* of uint8_t, by position: StepTrait bits */
    GArray *rewrites;   /* of Rewrite, in order */
    GArray *reasons;    /* of Remark: why the property fails or holds at the end, part by part */
    GArray *milestones; /* as in simulator.h */
    bool has_subject;   /* there is a property or an error that a step could influence */
} Study;

/* Holds nothing yet. */
Study *study_new(void);
void study_free(Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

/* `formula` is the query that the trace answers, or NULL; `query` is as for property_new. Returns
 * NULL, with a reason, if the trace cannot be followed. */
Study *trace_study(const Network *network, const Trace *trace, const char *formula, ElementId query,
                   char **reason);

#define SERIES_UNDEFINED INT64_MIN

/* The value (int64_t) of an expression at each position. NULL, with a reason, if it is wrong. */
GArray *trace_series(const Network *network, const Trace *trace, const char *expression,
                     ValueKind *kind, char **reason);

/* A Holding (uint8_t) for each position and the delay after it. NULL, with a reason, if the
 * predicate is wrong. */
GArray *trace_holdings(const Network *network, const Trace *trace, const char *predicate,
                       char **reason);
