#include "engine/store/arena.h"

#include <glib.h>

enum {
    PAGE_UNITS = 1 << ARENA_PAGE_BITS,
    PAGE_BYTES = PAGE_UNITS * ARENA_UNIT,
    MOST_PAGES = 1 << (32 - ARENA_PAGE_BITS),
    /* Small searches take single pages; larger ones, blocks that the system can back cheaply. */
    SMALL_BLOCKS = 4,
    LARGE_BLOCK_PAGES = 8,
};

void arena_init(Arena *arena, Budget *budget)
{
    /* Page 0 stays empty, so that no reference is NO_REF. */
    *arena = (Arena){budget, g_new(char *, MOST_PAGES), g_new(size_t, MOST_PAGES), 1};
}

void arena_clear(Arena *arena)
{
    for (uint32_t page = 1; page < MIN(arena->page_count, MOST_PAGES); page++)
        if (arena->block_bytes[page])
            budget_release(arena->budget, arena->pages[page], arena->block_bytes[page]);
    g_free(arena->pages);
    g_free(arena->block_bytes);
}

bool arena_refill(Arena *arena, ArenaCursor *cursor, size_t units)
{
    size_t pages = MAX((units + PAGE_UNITS - 1) / PAGE_UNITS,
                       cursor->blocks++ < SMALL_BLOCKS ? 1 : LARGE_BLOCK_PAGES);
    uint32_t first = atomic_fetch_add(&arena->page_count, (uint32_t)pages);
    char *block =
        first + pages < MOST_PAGES ? budget_allocate(arena->budget, pages * PAGE_BYTES) : NULL;
    for (size_t i = 0; i < pages && first + i < MOST_PAGES; i++) {
        arena->pages[first + i] = block ? block + i * PAGE_BYTES : NULL;
        arena->block_bytes[first + i] = i ? 0 : pages * PAGE_BYTES;
    }
    if (!block) {
        arena->budget->exhausted = true;
        return false;
    }
    cursor->next = first << ARENA_PAGE_BITS;
    cursor->left = (uint32_t)(pages * PAGE_UNITS);
    return true;
}
