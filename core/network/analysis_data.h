/* What analysis.c gathers, for completion.c to use too. */
#pragma once

#include "core/network/analysis.h"
#include "core/network/builder.h"

struct Analysis {
    Arena *arena;
    GPtrArray *diagnostics;
    GArray *mentions; /* sorted by place */
    GArray *regions;  /* an outer one before those inside it */
    const Scope *system;
    GArray *conditions;    /* of NamedCondition */
    GHashTable *locations; /* a component's id to the Scope of its locations */
};

/* The innermost scope at a place. */
const Scope *analysis_scope_at(const Analysis *analysis, ElementId element, Field field,
                               uint32_t offset);
