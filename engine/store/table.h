/* A hash table of references, in shards that each have a lock of their own. The caller probes it,
 * since only the caller can compare what the references point to. */
#pragma once

#include <stdalign.h>

#include "engine/store/slab.h"

typedef struct {
    uint32_t hash : 31;
    uint32_t flag : 1; /* the caller's */
    Ref ref;           /* NO_REF in a free slot */
} Slot;

typedef struct {
    alignas(64) _Atomic(Slot *) slots;
    _Atomic uint32_t mask;
    /* On a line of their own, so that a prefetch can read the above without waiting for it. */
    alignas(64) uint32_t count;
    atomic_bool locked;
} Shard;

typedef struct {
    Budget *budget;
    Shard *shards;
    uint32_t shard_mask;
    bool shared; /* between threads */
} Table;

void table_init(Table *table, Budget *budget, unsigned threads);
void table_clear(Table *table);
bool shard_grow(Shard *shard, Budget *budget);
/* The shard must hold that reference, under that hash. */
void shard_remove(Shard *shard, uint32_t hash, Ref ref);
void shard_wait(const Table *table, Shard *shard);

static inline uint32_t slot_hash(uint64_t hash)
{
    return (uint32_t)hash >> 1;
}

static inline Shard *table_shard(const Table *table, uint64_t hash)
{
    return &table->shards[hash >> 32 & table->shard_mask];
}

static inline void table_unlock(const Table *table, Shard *shard)
{
    if (table->shared)
        atomic_store_explicit(&shard->locked, false, memory_order_release);
}

static inline Shard *table_lock_as_it_is(const Table *table, uint64_t hash)
{
    Shard *shard = table_shard(table, hash);
    while (table->shared && atomic_exchange_explicit(&shard->locked, true, memory_order_acquire))
        shard_wait(table, shard);
    return shard;
}

/* Locks the hash's shard, and makes room for one more. NULL if the memory has run out. */
static inline Shard *table_lock(const Table *table, uint64_t hash)
{
    Shard *shard = table_lock_as_it_is(table, hash);
    uint32_t mask = atomic_load_explicit(&shard->mask, memory_order_relaxed);
    if (shard->count < mask - mask / 4 || shard_grow(shard, table->budget))
        return shard;
    table_unlock(table, shard);
    return NULL;
}

/* Without the lock this may be stale, which does no harm to a prefetch. */
static inline Slot *shard_slot(const Shard *shard, uint32_t position)
{
    return atomic_load_explicit(&shard->slots, memory_order_relaxed) +
           (position & atomic_load_explicit(&shard->mask, memory_order_relaxed));
}
