/* The matrix operations for one width of entry and one instruction set. zone.h says what they do
 * and is the way to call them; only the store compares packed matrices directly. */
#pragma once

#include "engine/zone/bound.h"

/* Rows are padded to a multiple of this, with entries that bound nothing. */
enum { ZONE_ROW_BYTES = 32, ZONE_MOST_LANES = 16, WIDEST_ENTRIES = 64, NO_LIMIT = -1 };

typedef struct Zone Zone;

typedef struct {
    const void *entries;
    uint32_t stride;
} Matrix;

/* By slot, the largest constant that the clock is still compared with from below (x > c) and from
 * above (x < c), or NO_LIMIT. Slot 0 has 0. ZONE_MOST_LANES more entries can be read. */
typedef struct {
    int32_t *lower, *upper;
} Limits;

enum { SIGNATURE_BLOCK = 16 };

typedef struct {
    const char *name;
    unsigned width; /* bits in an entry */
    uint32_t lanes; /* entries in ZONE_ROW_BYTES */
    int64_t largest_limit;
    Bound (*get)(const Zone *zone, uint32_t i, uint32_t j);
    void (*set)(Zone *zone, uint32_t i, uint32_t j, Bound bound);
    bool (*constrain)(Zone *zone, uint32_t i, uint32_t j, Bound bound);
    const Zone *(*restricted)(const Zone *zone, const Constraint *constraints, uint32_t count,
                              Zone *scratch);
    void (*close)(Zone *zone);
    void (*project)(Zone *zone, const Zone *source, const uint32_t *from);
    bool (*settle)(Zone *zone, const Constraint *ceilings, uint32_t count, bool elapse);
    void (*past)(Zone *zone);
    void (*hull)(Zone *zone, const Zone *other);
    void (*extrapolate)(Zone *zone, const Limits *limits);
    bool (*within)(Matrix inner, Matrix outer, uint32_t dim);
    /* Whether each value in `inner` is simulated by one in `outer`: inclusion in aLU(outer). */
    bool (*simulated)(Matrix inner, Matrix outer, uint32_t dim, const Limits *limits);
    /* A zone that is simulated by another has no bit here that the other lacks. */
    uint64_t (*signature)(Matrix zone, uint32_t dim, const Limits *limits);
    /* Drops signatures from the end while their `tested` bits differ from `wanted`, and returns how
     * many are left. It may stop up to a SIGNATURE_BLOCK too early. */
    uint32_t (*skip_signatures)(const uint64_t *signatures, uint32_t count, uint64_t tested,
                                uint64_t wanted);
    /* All three are in packed form. Widens the span of each entry to hold the zone's. */
    void (*stretch)(void *least, void *most, const void *packed, uint32_t dim);
    void (*pack)(const Zone *zone, void *packed);
    void (*unpack)(Zone *zone, const void *packed);
} ZoneKernels;

/* The fastest kernels that this processor runs, of at least `width` bits and fit for the limit. */
const ZoneKernels *zone_kernels(unsigned width, int64_t largest_limit);

extern const ZoneKernels zone_portable16, zone_portable32, zone_portable64;
#ifdef __x86_64__
extern const ZoneKernels zone_avx2_16, zone_avx2_32;
#endif
