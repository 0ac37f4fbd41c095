/* The pool that states and zones live in, up to 32 GB. Nothing in it moves or is freed before the
 * whole, so a 32-bit reference does the work of a pointer. */
#pragma once

#include "engine/store/budget.h"

typedef uint32_t Ref;
enum { NO_REF = 0, SLAB_UNIT = 8, SLAB_PAGE_BITS = 15 };

typedef struct {
    Budget *budget;
    char **pages;
    size_t *block_bytes; /* by page, where a block starts */
    _Atomic uint32_t page_count;
} Slab;

/* One thread's unused stretch; {0} has none. */
typedef struct {
    Ref next;
    uint32_t left, blocks;
} SlabCursor;

void slab_init(Slab *slab, Budget *budget);
void slab_clear(Slab *slab);
bool slab_refill(Slab *slab, SlabCursor *cursor, size_t units);

/* NO_REF if the memory has run out. */
static inline Ref slab_allocate(Slab *slab, SlabCursor *cursor, size_t bytes)
{
    size_t units = (bytes + SLAB_UNIT - 1) / SLAB_UNIT;
    if (units > cursor->left && !slab_refill(slab, cursor, units))
        return NO_REF;
    cursor->left -= (uint32_t)units;
    cursor->next += (Ref)units;
    return cursor->next - (Ref)units;
}

static inline void *slab_at(const Slab *slab, Ref ref)
{
    return slab->pages[ref >> SLAB_PAGE_BITS] +
           (size_t)(ref & ((1U << SLAB_PAGE_BITS) - 1)) * SLAB_UNIT;
}
