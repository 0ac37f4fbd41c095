#include "engine/store/slab.h"

#include <glib.h>

enum {
    PAGE_UNITS = 1 << SLAB_PAGE_BITS,
    PAGE_BYTES = PAGE_UNITS * SLAB_UNIT,
    MOST_PAGES = 1 << (32 - SLAB_PAGE_BITS),
    /* Small searches take single pages; larger ones, blocks that the system can back cheaply. */
    SMALL_BLOCKS = 4,
    LARGE_BLOCK_PAGES = 8,
};

void slab_init(Slab *slab, Budget *budget)
{
    /* Page 0 stays empty, so that no reference is NO_REF. */
    *slab = (Slab){budget, g_new(char *, MOST_PAGES), g_new(size_t, MOST_PAGES), 1};
}

void slab_clear(Slab *slab)
{
    for (uint32_t page = 1; page < MIN(slab->page_count, MOST_PAGES); page++)
        if (slab->block_bytes[page])
            budget_release(slab->budget, slab->pages[page], slab->block_bytes[page]);
    g_free(slab->pages);
    g_free(slab->block_bytes);
}

bool slab_refill(Slab *slab, SlabCursor *cursor, size_t units)
{
    size_t least = cursor->blocks++ < SMALL_BLOCKS ? 1 : LARGE_BLOCK_PAGES;
    size_t pages = MAX((units + PAGE_UNITS - 1) / PAGE_UNITS, least);
    uint32_t first = atomic_fetch_add(&slab->page_count, (uint32_t)pages);
    char *block =
        first + pages < MOST_PAGES ? budget_allocate(slab->budget, pages * PAGE_BYTES) : NULL;
    for (size_t i = 0; i < pages && first + i < MOST_PAGES; i++) {
        slab->pages[first + i] = block ? block + i * PAGE_BYTES : NULL;
        slab->block_bytes[first + i] = i ? 0 : pages * PAGE_BYTES;
    }
    if (!block) {
        slab->budget->exhausted = true;
        return false;
    }
    cursor->next = first << SLAB_PAGE_BITS;
    cursor->left = (uint32_t)(pages * PAGE_UNITS);
    return true;
}
