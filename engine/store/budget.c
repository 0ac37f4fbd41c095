#include "engine/store/budget.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Blocks of this size get huge pages: a search jumps about too much for the TLB otherwise. */
enum { HUGE_PAGE = 2 << 20 };

static size_t whole_pages(size_t bytes)
{
    return (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

static void *map_aligned(size_t bytes)
{
    char *start =
        mmap(NULL, bytes + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    size_t lead = -(uintptr_t)start % HUGE_PAGE;
    if (lead)
        munmap(start, lead);
    munmap(start + lead + bytes, HUGE_PAGE - lead);
    madvise(start + lead, bytes, MADV_HUGEPAGE);
    return start + lead;
}

void *budget_allocate(Budget *budget, size_t bytes)
{
    uint64_t used = atomic_fetch_add(&budget->used, bytes) + bytes;
    void *memory = NULL;
    if (!budget->limit || used <= budget->limit)
        memory = bytes >= HUGE_PAGE ? map_aligned(whole_pages(bytes)) : calloc(1, bytes);
    if (!memory) {
        atomic_fetch_sub(&budget->used, bytes);
        budget->exhausted = true;
    }
    return memory;
}

void budget_release(Budget *budget, void *memory, size_t bytes)
{
    if (!memory)
        return;
    atomic_fetch_sub(&budget->used, bytes);
    if (bytes >= HUGE_PAGE)
        munmap(memory, whole_pages(bytes));
    else
        free(memory);
}

void *pile_extend(Pile *pile, Budget *budget, size_t count, size_t item_size)
{
    enum { LEAST_BYTES = 256 };
    size_t used = pile->count * item_size, needed = used + count * item_size;
    if (needed > pile->bytes || !pile->items) {
        size_t bytes = 2 * needed + LEAST_BYTES;
        void *items = budget_allocate(budget, bytes);
        if (!items)
            return NULL;
        if (pile->items)
            memcpy(items, pile->items, used);
        budget_release(budget, pile->items, pile->bytes);
        pile->items = items;
        pile->bytes = bytes;
    }
    pile->count += count;
    return (char *)pile->items + used;
}

void pile_clear(Pile *pile, Budget *budget)
{
    budget_release(budget, pile->items, pile->bytes);
    *pile = (Pile){0};
}
