/* Which variables an expression may read and write, with the functions that it calls. An array or
 * a record counts as one variable. */
#pragma once

#include "core/lang/arena.h"
#include "core/lang/tree.h"

typedef struct {
    GHashTable *reads, *writes; /* sets of Variable; giving a clock a rate counts as writing it */
    bool opaque;                /* its result cannot be computed from what it reads */
    bool boundless;             /* it may do anything at all */
    bool writes_references;
} Footprint;

typedef struct {
    Arena *arena;
    GHashTable *known;     /* by Expr and by Function */
    const GArray *shunned; /* of Span: what stands there counts as opaque */
} Footprints;

/* All its memory is the arena's. `shunned` is borrowed. */
Footprints footprints_new(Arena *arena, const GArray *shunned);
/* `expr` may be NULL. */
const Footprint *footprint_of(const Footprints *footprints, const Expr *expr);

/* An empty set that the arena owns. */
GHashTable *variable_set_new(Arena *arena);
/* Returns whether `set` has grown. */
bool variable_set_add_all(GHashTable *set, GHashTable *more);
bool variable_sets_meet(GHashTable *small, GHashTable *other);
