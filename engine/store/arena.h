/* The pool that states and zones live in, up to 32 GB. Nothing in it moves or is freed before the
 * whole, so a 32-bit reference does the work of a pointer. */
#pragma once

#include "engine/store/budget.h"

typedef uint32_t Ref;
enum { NO_REF = 0, ARENA_UNIT = 8, ARENA_PAGE_BITS = 15 };

typedef struct {
    Budget *budget;
    char **pages;
    size_t *block_bytes; /* by page, where a block starts */
    _Atomic uint32_t page_count;
} Arena;

/* One thread's unused stretch; {0} has none. */
typedef struct {
    Ref next;
    uint32_t left, blocks;
} ArenaCursor;

void arena_init(Arena *arena, Budget *budget);
void arena_clear(Arena *arena);
bool arena_refill(Arena *arena, ArenaCursor *cursor, size_t units);

/* NO_REF if the memory has run out. */
static inline Ref arena_allocate(Arena *arena, ArenaCursor *cursor, size_t bytes)
{
    size_t units = (bytes + ARENA_UNIT - 1) / ARENA_UNIT;
    if (units > cursor->left && !arena_refill(arena, cursor, units))
        return NO_REF;
    cursor->left -= (uint32_t)units;
    cursor->next += (Ref)units;
    return cursor->next - (Ref)units;
}

static inline void *arena_at(const Arena *arena, Ref ref)
{
    return arena->pages[ref >> ARENA_PAGE_BITS] +
           (size_t)(ref & ((1U << ARENA_PAGE_BITS) - 1)) * ARENA_UNIT;
}
