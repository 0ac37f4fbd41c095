/* Zones: convex sets of clock values, as difference-bound matrices. A zone holds only the clocks
 * that matter in its state; each has a slot, which is its row and its column.
 *
 * Every function takes and leaves closed, non-empty matrices. One that returns false has found the
 * zone empty and left garbage in it. A sum that does not fit the width of the entries sets
 * `overflowed` in the zone's space: all results are void from then on, and the caller starts again
 * with wider kernels. */
#pragma once

#include <stdalign.h>
#include <stddef.h>

#include "engine/zone/bound.h"
#include "engine/zone/kernels.h"

/* Slot 0 is clock 0. A clock without a slot also maps to 0. */
typedef struct {
    uint32_t dim;
    Clock *clocks;   /* by slot */
    uint32_t *slots; /* by clock */
} ClockMap;

/* Where one thread's zones come from. */
typedef struct {
    const ZoneKernels *kernels;
    size_t zone_bytes;
    bool overflowed;
    Zone *spare;
} ZoneSpace;

struct Zone {
    ZoneSpace *space;
    const ClockMap *map; /* borrowed */
    Zone *next;          /* in a federation */
    uint32_t dim, stride;
    alignas(ZONE_ROW_BYTES) unsigned char entries[];
};

void zone_space_init(ZoneSpace *space, const ZoneKernels *kernels, uint32_t largest_dim);
/* Every zone must have been freed. */
void zone_space_clear(ZoneSpace *space);

/* Its entries are not set yet. */
Zone *zone_new(ZoneSpace *space, const ClockMap *map);
/* A copy in the same space. */
Zone *zone_clone(const Zone *zone);
void zone_free(Zone *zone);

/* Gives the zone other clocks; its entries are then not set. */
static inline void zone_reshape(Zone *zone, const ClockMap *map)
{
    uint32_t lanes = zone->space->kernels->lanes;
    zone->map = map;
    zone->dim = map->dim;
    zone->stride = (map->dim + lanes - 1) & ~(lanes - 1);
}

/* Copies the entries of a zone with the same clocks. */
void zone_assign(Zone *zone, const Zone *from);
/* Every clock is zero. */
void zone_set_origin(Zone *zone);
/* Every clock has any value. */
void zone_set_anything(Zone *zone);

/* The bound on slot i minus slot j. */
static inline Bound zone_get(const Zone *zone, uint32_t i, uint32_t j)
{
    return zone->space->kernels->get(zone, i, j);
}

/* The bound on left - right, by clock. */
static inline Bound zone_bound(const Zone *zone, Clock left, Clock right)
{
    return zone_get(zone, zone->map->slots[left], zone->map->slots[right]);
}

static inline bool zone_constrain(Zone *zone, Constraint constraint)
{
    const uint32_t *slots = zone->map->slots;
    return zone->space->kernels->constrain(zone, slots[constraint.left], slots[constraint.right],
                                           constraint.bound);
}

/* The part of `zone` that meets the constraints: NULL if there is none, `zone` itself if that is
 * all of it, else `scratch`. The two may be the same. */
static inline const Zone *zone_restrict(const Zone *zone, const Constraint *constraints,
                                        uint32_t count, Zone *scratch)
{
    return count ? zone->space->kernels->restricted(zone, constraints, count, scratch) : zone;
}

bool zone_intersect(Zone *zone, const Zone *other);
/* Adds `amount` to one clock. */
void zone_shift(Zone *zone, Clock clock, int64_t amount);
void zone_reset(Zone *zone, Clock clock);
/* Lets time pass while the `stopped` clocks stand still. The result is the smallest zone that
 * holds all such values, and may hold others. */
void zone_elapse_stopped(Zone *zone, const Clock *stopped, uint32_t count);
/* The past, likewise. It is exact if no constraint relates a stopped clock to a running one. */
void zone_past_stopped(Zone *zone, const Clock *stopped, uint32_t count);

/* Slot i takes the value of slot from[i] of `source`; 0 resets it. */
static inline void zone_project(Zone *zone, const Zone *source, const uint32_t *from)
{
    zone->space->kernels->project(zone, source, from);
}

/* Cuts the zone to `ceilings`, upper bounds on single clocks, then lets time pass up to them. */
static inline bool zone_settle(Zone *zone, const Constraint *ceilings, uint32_t count, bool elapse)
{
    return zone->space->kernels->settle(zone, ceilings, count, elapse);
}

static inline void zone_future(Zone *zone)
{
    zone_settle(zone, NULL, 0, true);
}

static inline void zone_past(Zone *zone)
{
    zone->space->kernels->past(zone);
}

/* Grows to the smallest zone that also holds `other`. */
static inline void zone_hull(Zone *zone, const Zone *other)
{
    zone->space->kernels->hull(zone, other);
}

/* Adds only values that the zone's own simulate under the limits (Extra+ LU). */
static inline void zone_extrapolate(Zone *zone, const Limits *limits)
{
    zone->space->kernels->extrapolate(zone, limits);
}

static inline Matrix zone_matrix(const Zone *zone)
{
    return (Matrix){zone->entries, zone->stride};
}

static inline bool zone_within(const Zone *inner, const Zone *outer)
{
    return inner->space->kernels->within(zone_matrix(inner), zone_matrix(outer), inner->dim);
}

/* The packed form has no padding between rows; it is a Matrix whose stride is its dimension. */
static inline size_t zone_packed_bytes(const Zone *zone)
{
    return ((size_t)(zone->dim - 1) * zone->dim + zone->stride) * zone->space->kernels->width / 8;
}

static inline void zone_pack(const Zone *zone, void *packed)
{
    zone->space->kernels->pack(zone, packed);
}

static inline void zone_unpack(Zone *zone, const void *packed)
{
    zone->space->kernels->unpack(zone, packed);
}
