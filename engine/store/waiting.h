/* One thread's nodes that are still to be expanded. */
#pragma once

#include <glib.h>

#include "engine/store/slab.h"

typedef enum { OLDEST_FIRST, NEWEST_FIRST, NEWEST_SHUFFLED, CHEAPEST_FIRST } WaitingOrder;

typedef struct {
    WaitingOrder order;
    Budget *budget;
    size_t count;
    Ref *ring;
    size_t head, capacity;
    Pile heap;
    size_t unshuffled; /* how many came since the last was taken */
    GRand *random;
} Waiting;

void waiting_init(Waiting *waiting, WaitingOrder order, Budget *budget, uint32_t seed);
void waiting_clear(Waiting *waiting);

/* Both are false if the memory has run out. Only CHEAPEST_FIRST reads the cost. */
bool waiting_add(Waiting *waiting, Ref node, int64_t cost);
/* With OLDEST_FIRST, the node goes before all others. */
bool waiting_add_urgent(Waiting *waiting, Ref node);
/* NO_REF if it is empty. */
Ref waiting_take(Waiting *waiting);
/* With OLDEST_FIRST, the node that comes after `skip` others; else NO_REF. */
static inline Ref waiting_peek(const Waiting *waiting, size_t skip)
{
    return waiting->order == OLDEST_FIRST && skip < waiting->count
               ? waiting->ring[(waiting->head + skip) & (waiting->capacity - 1)]
               : NO_REF;
}
/* Moves every other node to `to`, which is empty, so that both go on at the same depth. */
bool waiting_share(Waiting *from, Waiting *to);
