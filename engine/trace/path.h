/* The transitions of a run, without its delays: what a search finds and a replay checks. It borrows
 * the program's actions. */
#pragma once

#include "engine/step/expander.h"
#include "engine/trace/trace.h"

typedef struct {
    GPtrArray *actions;
    GArray *ends; /* of uint32_t: for each transition, where its actions end */
    TraceEnding ending;
    uint32_t cycle_start;
} Path;

Path *path_new(TraceEnding ending);
void path_free(Path *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Path, path_free)

void path_add(Path *path, Transition transition);
/* Adds a transition of no actions, then `tail`, whose ending it takes. */
void path_join(Path *path, const Path *tail);
Transition path_at(const Path *path, uint32_t index);

static inline uint32_t path_length(const Path *path)
{
    return path->ends->len;
}
