/* How the zones of one discrete state are compared with an offered one. */
#pragma once

#include "engine/store/zone_pool.h"

/* The zone tells the dimension and the kernels; `limits` is NULL for plain inclusion. */
typedef struct {
    const Zone *zone;
    const Limits *limits;
} Comparison;

typedef enum { SEEK_COVERING, SEEK_COVERED } Sought;

static inline Matrix packed_matrix(const Slab *slab, Ref zone, Comparison comparison)
{
    return (Matrix){packed_zone(slab, zone), comparison.zone->dim};
}

static inline bool comparison_covers(Comparison comparison, Matrix outer, Matrix inner)
{
    const ZoneKernels *kernels = comparison.zone->space->kernels;
    return comparison.limits
               ? kernels->simulated(inner, outer, comparison.zone->dim, comparison.limits)
               : kernels->within(inner, outer, comparison.zone->dim);
}

/* Whether `other` covers the comparison's zone, or is covered by it. */
static inline bool comparison_finds(Comparison comparison, Sought sought, Matrix other)
{
    Matrix zone = zone_matrix(comparison.zone);
    return sought == SEEK_COVERING ? comparison_covers(comparison, other, zone)
                                   : comparison_covers(comparison, zone, other);
}

/* A zone that covers another has all the bits that the other has. */
static inline uint64_t comparison_signature(Comparison comparison, Matrix zone)
{
    const Zone *like = comparison.zone;
    return comparison.limits ? like->space->kernels->signature(zone, like->dim, comparison.limits)
                             : 0;
}
