/* Keeps each distinct zone once, in packed form, for as long as some node uses it. */
#pragma once

#include "engine/store/table.h"
#include "engine/zone/zone.h"

/* The packed form follows it. */
typedef struct {
    uint32_t bytes;
    _Atomic uint32_t users; /* in a spare one, the next spare one of that size */
} PooledZone;

enum { LARGEST_SPARE_UNITS = 2048, FAVOURITE_COUNT = 1024 };

/* One thread's way into the pool. The first three are borrowed. */
typedef struct {
    Slab *slab;
    SlabCursor *cursor;
    const Table *table;
    void *packed;
    size_t packed_bytes;
    Ref spares[LARGEST_SPARE_UNITS];  /* by size */
    Slot favourites[FAVOURITE_COUNT]; /* zones that stay for good, to be found without a lock */
} ZonePool;

void zone_pool_clear(ZonePool *pool);

/* NO_REF if the memory has run out. */
Ref zone_pool_acquire(ZonePool *pool, const Zone *zone);
/* Returns the zone's fingerprint. */
uint32_t zone_pool_release(ZonePool *pool, Ref zone);
uint32_t packed_fingerprint(const void *packed, size_t bytes);

static inline const void *packed_zone(const Slab *slab, Ref zone)
{
    return (const PooledZone *)slab_at(slab, zone) + 1;
}
