#include "engine/store/zone_pool.h"

#include <glib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* A zone with this many users is never freed, so threads need not count them any more. */
enum { FOR_GOOD = 16 };

void zone_pool_clear(ZonePool *pool)
{
    g_free(pool->packed);
}

uint32_t packed_fingerprint(const void *packed, size_t bytes)
{
    return (uint32_t)XXH3_64bits(packed, bytes);
}

static Ref *spares_of_size(ZonePool *pool, size_t bytes)
{
    size_t units = (bytes + SLAB_UNIT - 1) / SLAB_UNIT;
    return units < LARGEST_SPARE_UNITS ? &pool->spares[units] : NULL;
}

static uint32_t users_of(const PooledZone *pooled)
{
    return atomic_load_explicit(&pooled->users, memory_order_relaxed);
}

static void set_users(PooledZone *pooled, uint32_t users)
{
    atomic_store_explicit(&pooled->users, users, memory_order_relaxed);
}

static Ref keep_packed(ZonePool *pool, size_t bytes)
{
    Ref *spares = spares_of_size(pool, bytes), ref = spares ? *spares : NO_REF;
    if (ref)
        *spares = users_of(slab_at(pool->slab, ref));
    else if (!(ref = slab_allocate(pool->slab, pool->cursor, sizeof(PooledZone) + bytes)))
        return NO_REF;
    PooledZone *pooled = slab_at(pool->slab, ref);
    pooled->bytes = (uint32_t)bytes;
    set_users(pooled, 0);
    memcpy(pooled + 1, pool->packed, bytes);
    return ref;
}

static inline bool holds_packed(const ZonePool *pool, Slot slot, uint64_t hash, size_t bytes)
{
    if (slot.hash != slot_hash(hash) || !slot.ref)
        return false;
    const PooledZone *pooled = slab_at(pool->slab, slot.ref);
    return pooled->bytes == bytes && !memcmp(pooled + 1, pool->packed, bytes);
}

static Slot *find_or_keep(ZonePool *pool, Shard *shard, uint64_t hash, size_t bytes)
{
    Slot *slot;
    for (uint32_t position = slot_hash(hash); (slot = shard_slot(shard, position))->ref; position++)
        if (holds_packed(pool, *slot, hash, bytes))
            return slot;
    *slot = (Slot){.hash = slot_hash(hash), .ref = keep_packed(pool, bytes)};
    shard->count += slot->ref != NO_REF;
    return slot;
}

Ref zone_pool_acquire(ZonePool *pool, const Zone *zone)
{
    size_t bytes = zone_packed_bytes(zone);
    if (bytes > pool->packed_bytes)
        pool->packed = g_realloc(pool->packed, pool->packed_bytes = bytes);
    zone_pack(zone, pool->packed);
    uint64_t hash = XXH3_64bits(pool->packed, bytes);
    Slot *favourite = &pool->favourites[slot_hash(hash) % FAVOURITE_COUNT];
    if (holds_packed(pool, *favourite, hash, bytes))
        return favourite->ref;
    Shard *shard = table_lock(pool->table, hash);
    if (!shard)
        return NO_REF;
    Slot slot = *find_or_keep(pool, shard, hash, bytes);
    PooledZone *pooled = slot.ref ? slab_at(pool->slab, slot.ref) : NULL;
    if (pooled && users_of(pooled) < FOR_GOOD)
        set_users(pooled, users_of(pooled) + 1);
    else if (pooled)
        *favourite = slot;
    table_unlock(pool->table, shard);
    return slot.ref;
}

uint32_t zone_pool_release(ZonePool *pool, Ref zone)
{
    PooledZone *pooled = slab_at(pool->slab, zone);
    uint64_t hash = XXH3_64bits(pooled + 1, pooled->bytes);
    Ref *spares = spares_of_size(pool, pooled->bytes);
    if (!spares || users_of(pooled) == FOR_GOOD)
        return (uint32_t)hash;
    Shard *shard = table_lock_as_it_is(pool->table, hash);
    if (users_of(pooled) == 1) {
        shard_remove(shard, slot_hash(hash), zone);
        set_users(pooled, *spares);
        *spares = zone;
    } else if (users_of(pooled) < FOR_GOOD) {
        set_users(pooled, users_of(pooled) - 1);
    }
    table_unlock(pool->table, shard);
    return (uint32_t)hash;
}
