/* Runs that no query has asked for: those that end in a halt, and those to a location or through an
 * edge. All of it is about the current revision. Texts are borrowed as in results.h. */
#pragma once

#include "engine/explain/halt.h"
#include "engine/query/query.h"
#include "tui/workspace/model.h"

typedef struct {
    const Halt *found[HALT_KIND_COUNT]; /* NULL for the kinds that have not been seen */
    bool running, done;
    const char *unknown; /* once done: why more kinds may be possible, or NULL */
} Deadlocks;

Deadlocks model_deadlocks(const Model *model);
/* Starts the search unless it is running or done. With `again`, an undecided one gets longer. */
void model_seek_deadlocks(Model *model, bool again);
/* Loads the path to a halt that has been found. */
void model_load_halt(Model *model, HaltKind kind);
/* The kind that has been found and comes after the one loaded last; HALT_KIND_COUNT if none. */
HaltKind model_next_halt(const Model *model);

/* As survey_path; NULL until its search, which this starts, has ended. */
const Answer *model_path_to(Model *model, ElementId element);
/* Drops an answer that has no trace, so that the next call searches again. */
void model_retry_path(Model *model, ElementId element);
/* Loads the trace that model_path_to has found. */
void model_load_path(Model *model, ElementId element);
