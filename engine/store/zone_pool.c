#include "engine/store/zone_pool.h"

#include <glib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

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
    size_t units = (bytes + ARENA_UNIT - 1) / ARENA_UNIT;
    return units < LARGEST_SPARE_UNITS ? &pool->spares[units] : NULL;
}

static Ref keep_packed(ZonePool *pool, size_t bytes)
{
    Ref *spares = spares_of_size(pool, bytes), ref = spares ? *spares : NO_REF;
    if (ref)
        *spares = ((const PooledZone *)arena_at(pool->arena, ref))->users;
    else if (!(ref = arena_allocate(pool->arena, pool->cursor, sizeof(PooledZone) + bytes)))
        return NO_REF;
    PooledZone *pooled = arena_at(pool->arena, ref);
    *pooled = (PooledZone){(uint32_t)bytes, 1};
    memcpy(pooled + 1, pool->packed, bytes);
    return ref;
}

Ref zone_pool_acquire(ZonePool *pool, const Zone *zone)
{
    size_t bytes = zone_packed_bytes(zone);
    if (bytes > pool->packed_bytes)
        pool->packed = g_realloc(pool->packed, pool->packed_bytes = bytes);
    zone_pack(zone, pool->packed);
    uint64_t hash = XXH3_64bits(pool->packed, bytes);
    Shard *shard = table_lock(pool->table, hash);
    if (!shard)
        return NO_REF;
    Slot *slot;
    for (uint32_t position = slot_hash(hash); (slot = shard_slot(shard, position))->ref;
         position++) {
        PooledZone *pooled = arena_at(pool->arena, slot->ref);
        if (slot->hash == slot_hash(hash) && pooled->bytes == bytes &&
            !memcmp(pooled + 1, pool->packed, bytes)) {
            pooled->users++;
            break;
        }
    }
    Ref ref = slot->ref;
    if (!ref && (ref = keep_packed(pool, bytes))) {
        *slot = (Slot){.hash = slot_hash(hash), .ref = ref};
        shard->count++;
    }
    table_unlock(pool->table, shard);
    return ref;
}

uint32_t zone_pool_release(ZonePool *pool, Ref zone)
{
    PooledZone *pooled = arena_at(pool->arena, zone);
    uint64_t hash = XXH3_64bits(pooled + 1, pooled->bytes);
    Ref *spares = spares_of_size(pool, pooled->bytes);
    Shard *shard = table_lock_as_it_is(pool->table, hash);
    if (!--pooled->users && spares) {
        shard_remove(shard, slot_hash(hash), zone);
        pooled->users = *spares;
        *spares = zone;
    }
    table_unlock(pool->table, shard);
    return (uint32_t)hash;
}
