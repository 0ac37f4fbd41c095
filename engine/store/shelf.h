/* A short list of zones of one discrete state. Each has a signature, so most comparisons never look
 * at a zone. */
#pragma once

#include "engine/store/comparison.h"

typedef struct {
    Ref zone, node;
} ShelfItem;

typedef struct {
    Ref state; /* in a spare shelf, the next spare one */
    Ref rack;  /* if set, the state's zones have all moved there */
    uint32_t count;
    uint32_t size;         /* it has room for 2^size items */
    uint64_t signatures[]; /* and after them the items */
} Shelf;

enum { SHELF_SIZES = 28 };

/* One thread's source of shelves. */
typedef struct {
    Slab *slab;
    SlabCursor cursor;
    Ref spares[SHELF_SIZES];
} Shelving;

/* Both give NO_REF if the memory has run out. Adding may move the shelf. */
Ref shelf_new(Shelving *shelving, Ref state, uint32_t room);
Ref shelf_add(Shelving *shelving, Ref shelf, ShelfItem item, uint64_t signature);
void shelf_discard(Shelving *shelving, Ref shelf);

static inline ShelfItem *shelf_items(const Shelf *shelf)
{
    return (ShelfItem *)(shelf->signatures + ((size_t)1 << shelf->size));
}

/* The last item takes its place. */
static inline void shelf_remove(Shelf *shelf, uint32_t index)
{
    shelf_items(shelf)[index] = shelf_items(shelf)[--shelf->count];
    shelf->signatures[index] = shelf->signatures[shelf->count];
}

/* The last of the first `count` signatures whose `tested` bits are as `wanted`, plus one; or 0. */
static inline uint32_t last_signature(Comparison comparison, const uint64_t *signatures,
                                      uint32_t count, uint64_t tested, uint64_t wanted)
{
    if (count >= SIGNATURE_BLOCK)
        count = comparison.zone->space->kernels->skip_signatures(signatures, count, tested, wanted);
    while (count && (signatures[count - 1] & tested) != wanted)
        count--;
    return count;
}

/* The last of the first `count` items that is sought, plus one; or 0. `signature` is that of the
 * comparison's zone. */
static inline uint32_t last_sought(const Slab *slab, const uint64_t *signatures,
                                   const ShelfItem *items, uint32_t count, Comparison comparison,
                                   uint64_t signature, Sought sought)
{
    uint64_t tested = sought == SEEK_COVERING ? signature : ~signature;
    while ((count = last_signature(comparison, signatures, count, tested, tested & signature)) &&
           !comparison_finds(comparison, sought,
                             packed_matrix(slab, items[count - 1].zone, comparison)))
        count--;
    return count;
}
