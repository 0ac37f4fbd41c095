/* The kernels, written once. Each kernels_*.c defines KERNELS (the name of its table) and what
 * lanes.h asks for, then includes this.
 *
 * Overflow is caught where it would start: a number goes into a sum only after a test that it is
 * within half the range of an entry. */
#pragma once

#include <sys/param.h>

#include "engine/zone/lanes.h"
#include "engine/zone/zone.h"

#define LARGEST_TERM (NO_ENTRY / 2)
enum { ROW_LANES = ZONE_ROW_BYTES / sizeof(Entry) };

/* Most zones have rows of the least length; telling the compiler so removes the inner loops. */
#define BY_STRIDE(stride, body, ...)                                                               \
    ((stride) == ROW_LANES ? body(__VA_ARGS__, ROW_LANES) : body(__VA_ARGS__, (stride)))

INLINE Entry *entries(const Zone *zone)
{
    return (Entry *)zone->entries;
}

INLINE Entry term(const Zone *zone, Bound bound)
{
    if (bound < -LARGEST_TERM || bound > LARGEST_TERM) {
        zone->space->overflowed = true;
        return AT_MOST_ZERO;
    }
    return (Entry)bound;
}

INLINE Vector oversized(Vector terms)
{
    return (terms < -LARGEST_TERM) | ((terms > LARGEST_TERM) & (terms != NO_ENTRY));
}

INLINE void check_terms(const Zone *zone, const Entry *row, uint32_t stride)
{
    Vector found = {0};
    for (uint32_t j = 0; j < stride; j += LANES)
        found |= oversized(load(row + j));
    if (any(found))
        zone->space->overflowed = true;
}

/* `b` is finite. */
INLINE Vector add_bounds(Vector a, Vector b)
{
    return choose(a == NO_ENTRY, a, plus(plus(a, b), -((a | b) & 1)));
}

/* Tightens `row` by the paths that cost `step` to reach the slot whose row is `pivot`. */
INLINE void relax(Entry *row, const Entry *pivot, Entry step, uint32_t stride)
{
    for (uint32_t j = 0; j < stride; j += LANES)
        store(row + j, lower_of(load(row + j), add_bounds(load(pivot + j), splat(step))));
}

KERNEL Bound get(const Zone *zone, uint32_t i, uint32_t j)
{
    Entry entry = entries(zone)[(size_t)i * zone->stride + j];
    return entry == NO_ENTRY ? BOUND_NONE : entry;
}

KERNEL void set(Zone *zone, uint32_t i, uint32_t j, Bound bound)
{
    entries(zone)[(size_t)i * zone->stride + j] =
        bound == BOUND_NONE ? NO_ENTRY : term(zone, bound);
}

INLINE bool contradicts(const Entry *matrix, uint32_t i, uint32_t j, Bound bound, uint32_t stride)
{
    return matrix[j * stride + i] <= bound_negate(bound) && matrix[j * stride + i] != NO_ENTRY;
}

INLINE bool tightens(const Entry *matrix, uint32_t i, uint32_t j, Bound bound, uint32_t stride)
{
    return bound < matrix[i * stride + j] || matrix[i * stride + j] == NO_ENTRY;
}

INLINE void tighten(Zone *zone, uint32_t i, uint32_t j, Bound bound, uint32_t stride)
{
    Entry *matrix = entries(zone), *end = matrix + zone->dim * stride;
    const Entry *pivot = matrix + j * stride;
    check_terms(zone, pivot, stride);
    for (Entry *row = matrix; row < end; row += stride) {
        if (row[i] == NO_ENTRY)
            continue;
        Bound through = bound_add(row[i], bound);
        if (through < row[j] || row[j] == NO_ENTRY)
            relax(row, pivot, term(zone, through), stride);
    }
}

KERNEL bool constrain(Zone *zone, uint32_t i, uint32_t j, Bound bound)
{
    if (contradicts(entries(zone), i, j, bound, zone->stride))
        return false;
    if (tightens(entries(zone), i, j, bound, zone->stride))
        BY_STRIDE(zone->stride, tighten, zone, i, j, bound);
    return true;
}

INLINE const Zone *restricted_rows(const Zone *zone, const Constraint *constraints, uint32_t count,
                                   Zone *scratch, uint32_t stride)
{
    const uint32_t *slots = zone->map->slots;
    for (const Constraint *c = constraints; c < constraints + count; c++) {
        uint32_t i = slots[c->left], j = slots[c->right];
        if (contradicts(entries(zone), i, j, c->bound, stride))
            return NULL;
        if (!tightens(entries(zone), i, j, c->bound, stride))
            continue;
        if (zone != scratch) {
            scratch->map = zone->map;
            scratch->dim = zone->dim;
            scratch->stride = stride;
            memcpy(scratch->entries, zone->entries, sizeof(Entry) * zone->dim * stride);
            zone = scratch;
        }
        tighten(scratch, i, j, c->bound, stride);
    }
    return zone;
}

KERNEL const Zone *restricted(const Zone *zone, const Constraint *constraints, uint32_t count,
                              Zone *scratch)
{
    return BY_STRIDE(zone->stride, restricted_rows, zone, constraints, count, scratch);
}

/* Floyd and Warshall's algorithm for the listed rows; the others must be tight already. */
INLINE void close_rows(Zone *zone, const uint32_t *rows, uint32_t row_count, const uint32_t *pivots,
                       uint32_t pivot_count, uint32_t stride)
{
    Entry *matrix = entries(zone);
    for (uint32_t p = 0; p < pivot_count; p++) {
        uint32_t k = pivots[p];
        check_terms(zone, matrix + k * stride, stride);
        for (uint32_t r = 0; r < row_count; r++) {
            Entry *row = matrix + rows[r] * stride;
            if (row[k] != NO_ENTRY && rows[r] != k)
                relax(row, matrix + k * stride, term(zone, row[k]), stride);
        }
    }
}

KERNEL void close_all(Zone *zone)
{
    uint32_t all[zone->dim];
    for (uint32_t i = 0; i < zone->dim; i++)
        all[i] = i;
    close_rows(zone, all, zone->dim, all, zone->dim, zone->stride);
}

#if defined USE_AVX2 && ENTRY_BITS == 16
/* Gathers each column of vectors by byte shuffles, from the few 8-entry segments that feed it. */
KERNEL void project(Zone *zone, const Zone *source, const uint32_t *from)
{
    enum { SEGMENT = 8 };
    const uint32_t dim = zone->dim, stride = zone->stride, source_stride = source->stride;
    for (uint32_t j = 0; j < stride; j += LANES) {
        Vector wanted = load_limits((const int32_t *)from + j);
        Vector open = lane_numbers(j) < (Entry)dim;
        Vector bytes = (wanted & (SEGMENT - 1)) * 0x0202 + 0x0100, padding = ~open & NO_ENTRY;
        for (bool first = true; any(open); first = false) {
            Entry start = (Entry)(from[j + __builtin_ctzll(lane_bits(open))] & ~(2 * SEGMENT - 1));
            Vector low = open & ((wanted & -SEGMENT) == start);
            Vector high = open & ((wanted & -SEGMENT) == (Entry)(start + SEGMENT));
            __m256i take_low = (__m256i)(bytes | ~low), take_high = (__m256i)(bytes | ~high);
            open &= ~(low | high);
            Entry *to = entries(zone) + j;
            for (uint32_t i = 0; i < dim; i++, to += stride) {
                const __m128i *row =
                    (const void *)(entries(source) + from[i] * source_stride + start);
                __m256i taken = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(row[0]), take_low) |
                                _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(row[1]), take_high);
                store(to, (Vector)taken | (first ? padding : load(to)));
            }
        }
    }
}
#else
KERNEL void project(Zone *zone, const Zone *source, const uint32_t *from)
{
    const uint32_t dim = zone->dim, stride = zone->stride;
    for (uint32_t i = 0; i < dim; i++) {
        const Entry *row = entries(source) + from[i] * source->stride;
        Entry *to = entries(zone) + i * stride;
        for (uint32_t j = stride - ROW_LANES; j < stride; j += LANES)
            store(to + j, splat(NO_ENTRY));
        for (uint32_t j = 0; j < dim; j++)
            to[j] = row[from[j]];
    }
}
#endif

/* The ceilings are all edges into slot 0, so no shortest path uses two: one pass closes them. */
INLINE bool settle_rows(Zone *zone, const Constraint *ceilings, uint32_t count, bool elapse,
                        uint32_t stride)
{
    Entry *matrix = entries(zone), *end = matrix + zone->dim * stride;
    Vector tops[stride / LANES];
    for (uint32_t j = 0; j < stride; j += LANES)
        tops[j / LANES] = splat(NO_ENTRY);
    for (const Constraint *c = ceilings; c < ceilings + count; c++) {
        uint32_t slot = zone->map->slots[c->left];
        if (contradicts(matrix, slot, 0, c->bound, stride))
            return false;
        Vector here = lane_numbers(slot / LANES * LANES) == (Entry)slot;
        Vector *top = &tops[slot / LANES];
        *top = choose(here, lower_of(*top, splat(term(zone, c->bound))), *top);
    }
    Vector found = {0};
    check_terms(zone, matrix, stride);
    for (Entry *row = matrix + stride; row < end; row += stride) {
        Vector lowest = splat(NO_ENTRY);
        for (uint32_t j = 0; j < stride; j += LANES) {
            Vector top = tops[j / LANES], terms = choose(top == NO_ENTRY, top, load(row + j));
            found |= oversized(terms);
            lowest = lower_of(lowest, add_bounds(terms, top));
        }
        Entry ceiling = lowest_lane(lowest);
        if (ceiling < row[0])
            relax(row, matrix, term(zone, ceiling), stride);
        else if (elapse)
            row[0] = ceiling;
    }
    if (any(found))
        zone->space->overflowed = true;
    return true;
}

KERNEL bool settle(Zone *zone, const Constraint *ceilings, uint32_t count, bool elapse)
{
    if (count)
        return BY_STRIDE(zone->stride, settle_rows, zone, ceilings, count, elapse);
    for (uint32_t i = 1; elapse && i < zone->dim; i++)
        entries(zone)[i * zone->stride] = NO_ENTRY;
    return true;
}

KERNEL void past(Zone *zone)
{
    Entry *matrix = entries(zone);
    for (uint32_t j = 0; j < zone->stride; j += LANES) {
        Vector lowest =
            choose(lane_numbers(j) < (Entry)zone->dim, splat(AT_MOST_ZERO), splat(NO_ENTRY));
        for (uint32_t i = 1; i < zone->dim; i++)
            lowest = lower_of(lowest, load(matrix + i * zone->stride + j));
        store(matrix + j, lowest);
    }
}

KERNEL void hull(Zone *zone, const Zone *other)
{
    for (uint32_t k = 0; k < zone->dim * zone->stride; k += LANES) {
        Vector a = load(entries(zone) + k), b = load(entries(other) + k);
        store(entries(zone) + k, choose(a > b, a, b));
    }
}

/* The columns whose clock is above its upper limit everywhere in the zone. */
INLINE Vector above_limit(const Entry *floors, const Limits *limits, uint32_t j)
{
    return load(floors + j) < 1 - 2 * load_limits(limits->upper + j);
}

INLINE void extrapolate_rows(Zone *zone, const Limits *limits, uint32_t stride)
{
    Entry *matrix = entries(zone);
    uint32_t changed[zone->dim], changed_count = 0, pivots[zone->dim], pivot_count = 1;
    Vector above[stride / LANES], lifted = {0};
    for (uint32_t j = 0; j < stride; j += LANES)
        above[j / LANES] = above_limit(matrix, limits, j);
    pivots[0] = 0;
    for (uint32_t i = 1; i < zone->dim; i++) {
        Entry *row = matrix + i * stride;
        bool unbound = matrix[i] < bound_at_most(-limits->lower[i]);
        Vector dropped = {0}, highest = splat((Entry)bound_at_most(limits->lower[i]));
        for (uint32_t j = 0; j < stride; j += LANES) {
            Vector old = load(row + j);
            Vector drop = (above[j / LANES] | (old > highest) | splat((Entry)-unbound)) &
                          (lane_numbers(j) != (Entry)i);
            dropped |= drop & (old != NO_ENTRY);
            store(row + j, choose(drop, splat(NO_ENTRY), old));
        }
        if (unbound)
            continue;
        pivots[pivot_count++] = i;
        if (any(dropped))
            changed[changed_count++] = i;
    }
    for (uint32_t j = 0; j < stride; j += LANES) {
        Vector floor = lower_of(-2 * load_limits(limits->upper + j), splat(AT_MOST_ZERO));
        Vector old = load(matrix + j), new = choose(above[j / LANES], floor, old);
        lifted |= old != new;
        store(matrix + j, new);
    }
    if (any(lifted))
        changed[changed_count++] = 0;
    if (changed_count)
        close_rows(zone, changed, changed_count, pivots, pivot_count, stride);
}

KERNEL void extrapolate(Zone *zone, const Limits *limits)
{
    BY_STRIDE(zone->stride, extrapolate_rows, zone, limits);
}

KERNEL bool within(Matrix inner, Matrix outer, uint32_t dim)
{
    for (uint32_t j = 0; j < dim; j += LANES) {
        const Entry *a = (const Entry *)inner.entries + j, *b = (const Entry *)outer.entries + j;
        Vector used = lane_numbers(j) < (Entry)dim;
        for (uint32_t i = 0; i < dim; i++, a += inner.stride, b += outer.stride)
            if (any(used & (load(a) > load(b))))
                return false;
    }
    return true;
}

/* The test of Herbreteau, Srivathsan and Walukiewicz: it fails exactly if for some y and x the
 * outer bound on y - x is tighter, x can be within its upper limit, and the difference shows
 * within y's lower limit. */
KERNEL bool simulated(Matrix inner, Matrix outer, uint32_t dim, const Limits *limits)
{
    for (uint32_t j = 0; j < dim; j += LANES) {
        const Entry *a = (const Entry *)inner.entries + j, *b = (const Entry *)outer.entries + j;
        Vector floors = load(a);
        Vector used = (lane_numbers(j) < (Entry)dim) & ~above_limit(inner.entries, limits, j);
        for (uint32_t i = 0; i < dim; i++, a += inner.stride, b += outer.stride) {
            Vector bound = load(b),
                   shown = plus(floors, splat((Entry)(2 * (Bound)limits->lower[i])));
            if (any(used & (bound < load(a)) & ((bound & ~1) < shown)))
                return false;
        }
    }
    return true;
}

/* A bit for each entry where `simulated` would refuse an outer bound of "at most zero". */
KERNEL uint64_t signature(Matrix zone, uint32_t dim, const Limits *limits)
{
    uint64_t bits = 0;
    for (uint32_t j = 0; j < dim; j += LANES) {
        const Entry *row = (const Entry *)zone.entries + j;
        Vector floors = load(row);
        Vector used = (lane_numbers(j) < (Entry)dim) & ~above_limit(zone.entries, limits, j);
        for (uint32_t i = 1; i < dim; i++) {
            row += zone.stride;
            Vector shown = plus(floors, splat((Entry)(2 * (Bound)limits->lower[i])));
            uint64_t lanes = lane_bits(used & (load(row) > AT_MOST_ZERO) & (shown > 0));
            unsigned turn = ((i - 1) * dim + j) % 64;
            bits |= lanes << turn | lanes >> ((64 - turn) % 64);
        }
    }
    return bits;
}

KERNEL uint32_t skip_signatures(const uint64_t *signatures, uint32_t count, uint64_t tested,
                                uint64_t wanted)
{
    typedef uint64_t Words __attribute__((vector_size(VECTOR_BYTES), aligned(8)));
    enum { WORDS = VECTOR_BYTES / 8 };
    for (; count >= SIGNATURE_BLOCK; count -= SIGNATURE_BLOCK) {
        const uint64_t *block = signatures + count - SIGNATURE_BLOCK;
        Vector found = {0};
#pragma GCC unroll 8
        for (unsigned i = 0; i < SIGNATURE_BLOCK; i += WORDS)
            found |= (Vector)((*(const Words *)(block + i) & tested) == wanted);
        if (any(found))
            break;
    }
    return count;
}

KERNEL void stretch(void *least, void *most, const void *packed, uint32_t dim)
{
    /* The last vector starts at the last row's last, and so ends within its padding. */
    uint32_t last = (dim - 1) * dim + (dim - 1) / LANES * LANES;
    for (uint32_t next = 0; next < last + LANES; next += LANES) {
        uint32_t at = MIN(next, last);
        Entry *low = (Entry *)least + at, *high = (Entry *)most + at;
        Vector entry = load((const Entry *)packed + at), highest = load(high);
        store(low, lower_of(load(low), entry));
        store(high, choose(entry > highest, entry, highest));
    }
}

KERNEL void pack(const Zone *zone, void *packed)
{
    const uint32_t dim = zone->dim, stride = zone->stride;
    for (uint32_t i = 0; i < dim; i++)
        for (uint32_t j = 0; j < stride; j += LANES)
            store((Entry *)packed + i * dim + j, load(entries(zone) + i * stride + j));
}

KERNEL void unpack(Zone *zone, const void *packed)
{
    const uint32_t dim = zone->dim, stride = zone->stride;
    for (uint32_t j = 0; j < stride; j += LANES) {
        Vector used = lane_numbers(j) < (Entry)dim;
        for (uint32_t i = 0; i < dim; i++)
            store(entries(zone) + i * stride + j,
                  choose(used, load((const Entry *)packed + i * dim + j), splat(NO_ENTRY)));
    }
}

#define QUOTED(name) #name
#define NAME_OF(name) QUOTED(name)

const ZoneKernels KERNELS = {
    .name = NAME_OF(KERNELS),
    .width = ENTRY_BITS,
    .lanes = ROW_LANES,
    .largest_limit = LARGEST_TERM / 2,
    .get = get,
    .set = set,
    .constrain = constrain,
    .restricted = restricted,
    .close = close_all,
    .project = project,
    .settle = settle,
    .past = past,
    .hull = hull,
    .extrapolate = extrapolate,
    .within = within,
    .simulated = simulated,
    .signature = signature,
    .skip_signatures = skip_signatures,
    .stretch = stretch,
    .pack = pack,
    .unpack = unpack,
};
