/* The zones of a discrete state that has several. Each has a signature, and a zone can only cover
 * those that have no bit which it lacks, so most comparisons never look at a zone. */
#pragma once

#include "engine/store/zone_pool.h"

typedef struct {
    Ref zone, node;
} ShelfItem;

typedef struct {
    Ref state;  /* in a spare shelf, the next spare one */
    Ref probes; /* what its signatures mean once it has been trained; else NO_REF */
    uint32_t count : 27;
    uint32_t size : 5;      /* it has room for 2^size items */
    uint32_t until_trained; /* additions */
    uint64_t signatures[];  /* and after them the items */
} Shelf;

enum { SHELF_SIZES = 28 };

/* One thread's source of shelves. */
typedef struct {
    Slab *slab;
    SlabCursor cursor;
    Ref spares[SHELF_SIZES];
} Shelving;

/* The zone tells the dimension and the kernels; `limits` is NULL for plain inclusion. */
typedef struct {
    const Zone *zone;
    const Limits *limits;
} Comparison;

/* Both give NO_REF if the memory has run out. Adding may move the shelf. */
Ref shelf_new(Shelving *shelving, Ref state);
Ref shelf_add(Shelving *shelving, Ref shelf, ShelfItem item, uint64_t signature,
              Comparison comparison);
void shelf_discard(Shelving *shelving, Ref shelf);

uint64_t shelf_signature(const Slab *slab, const Shelf *shelf, Matrix zone, Comparison comparison);

static inline ShelfItem *shelf_items(const Shelf *shelf)
{
    return (ShelfItem *)(shelf->signatures + ((size_t)1 << shelf->size));
}

static inline Matrix packed_matrix(const Slab *slab, Ref zone, Comparison comparison)
{
    return (Matrix){packed_zone(slab, zone), comparison.zone->dim};
}

static inline bool comparison_covers(Comparison comparison, Matrix outer, Matrix inner)
{
    const ZoneKernels *kernels = comparison.zone->space->kernels;
    return comparison.limits
               ? kernels->simulated(inner, outer, comparison.zone->dim, comparison.limits)
               : kernels->within(inner, outer, comparison.zone->dim);
}
