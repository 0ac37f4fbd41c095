/* Hints that fetch what an offer or an expansion will read, while there is other work to do. They
 * take no lock. */
#pragma once

#include "engine/store/store.h"

static inline void prefetch_for_writing(const void *address)
{
#ifdef __x86_64__
    /* Compilers emit it only with a flag, but processors that lack it do nothing. */
    __asm__("prefetchw %0" : : "m"(*(const char *)address));
#else
    __builtin_prefetch(address, 1);
#endif
}

static inline void store_prefetch_slot(const Store *store, uint64_t hash)
{
    const Shard *shard = table_shard(&store->states, hash);
    uintptr_t slots = (uintptr_t)atomic_load_explicit(&shard->slots, memory_order_relaxed);
    uint32_t mask = atomic_load_explicit(&shard->mask, memory_order_relaxed);
    __builtin_prefetch((const void *)(slots + (slot_hash(hash) & mask) * sizeof(Slot)));
    if (store->states.shared)
        prefetch_for_writing(&shard->locked);
}

/* Of two nodes that this thread will expand, `near` comes first. Either may be NO_REF. */
static inline void store_prefetch_nodes(const Store *store, Ref near, Ref far)
{
    enum { LINE = 64 };
    if (far)
        __builtin_prefetch(store_node(store, far));
    if (!near)
        return;
    const char *zone = store_zone(store, store_node(store, near)->zone);
    __builtin_prefetch(zone);
    __builtin_prefetch(zone + LINE);
    __builtin_prefetch(node_state(store, store_node(store, near)));
}
