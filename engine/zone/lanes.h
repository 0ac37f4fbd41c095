/* Vectors of matrix entries, for kernel_template.h. The including file defines ENTRY_BITS, and
 * USE_AVX2 or not; without it the compiler maps 16-byte vectors to whatever the processor has. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if ENTRY_BITS == 16
typedef int16_t Entry;
typedef uint16_t UnsignedEntry;
#define NO_ENTRY INT16_MAX
#elif ENTRY_BITS == 32
typedef int32_t Entry;
typedef uint32_t UnsignedEntry;
#define NO_ENTRY INT32_MAX
#else
typedef int64_t Entry;
typedef uint64_t UnsignedEntry;
#define NO_ENTRY INT64_MAX
#endif

#ifdef USE_AVX2
#include <immintrin.h>
#define VECTOR_BYTES 32
#define KERNEL static __attribute__((target("avx2")))
#else
#define VECTOR_BYTES 16
#define KERNEL static
#endif
#define INLINE KERNEL inline __attribute__((always_inline))

enum { LANES = VECTOR_BYTES / sizeof(Entry) };

typedef Entry Vector __attribute__((vector_size(VECTOR_BYTES)));
typedef UnsignedEntry UnsignedVector __attribute__((vector_size(VECTOR_BYTES)));
typedef Entry LooseVector __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(Entry))));
typedef int32_t LimitVector __attribute__((vector_size(LANES * sizeof(int32_t)), aligned(4)));

INLINE Vector load(const Entry *from)
{
    return *(const LooseVector *)from;
}

INLINE void store(Entry *to, Vector vector)
{
    *(LooseVector *)to = vector;
}

INLINE Vector splat(Entry value)
{
    return (Vector){0} + value;
}

INLINE Vector load_limits(const int32_t *from)
{
#if defined USE_AVX2 && ENTRY_BITS == 16
    __m256i low = _mm256_loadu_si256((const void *)from);
    __m256i high = _mm256_loadu_si256((const void *)(from + 8));
    return (Vector)_mm256_permute4x64_epi64(_mm256_packs_epi32(low, high), 0xd8);
#else
    return __builtin_convertvector(*(const LimitVector *)from, Vector);
#endif
}

INLINE Vector lane_numbers(uint32_t first)
{
    static const Entry numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers) + (Entry)first;
}

INLINE Vector choose(Vector mask, Vector yes, Vector no)
{
    return (yes & mask) | (no & ~mask);
}

/* Wraps around, since the lanes that overflow are thrown away. */
INLINE Vector plus(Vector a, Vector b)
{
    return (Vector)((UnsignedVector)a + (UnsignedVector)b);
}

INLINE Vector lower_of(Vector a, Vector b)
{
#if defined USE_AVX2 && ENTRY_BITS == 16
    return (Vector)_mm256_min_epi16((__m256i)a, (__m256i)b);
#elif defined USE_AVX2
    return (Vector)_mm256_min_epi32((__m256i)a, (__m256i)b);
#else
    return choose(a < b, a, b);
#endif
}

INLINE bool any(Vector mask)
{
#ifdef USE_AVX2
    return _mm256_movemask_epi8((__m256i)mask) != 0;
#else
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return halves[0] | halves[1];
#endif
}

INLINE uint64_t lane_bits(Vector mask)
{
#if defined USE_AVX2 && ENTRY_BITS == 16
    __m128i high = _mm256_extracti128_si256((__m256i)mask, 1);
    return (uint64_t)_mm_movemask_epi8(
        _mm_packs_epi16(_mm256_castsi256_si128((__m256i)mask), high));
#elif defined USE_AVX2
    return (uint64_t)_mm256_movemask_ps((__m256)mask);
#else
    uint64_t bits = 0;
    for (unsigned lane = 0; lane < LANES; lane++)
        bits |= (uint64_t)(mask[lane] & 1) << lane;
    return bits;
#endif
}

INLINE Entry lowest_lane(Vector vector)
{
#if defined USE_AVX2 && ENTRY_BITS == 16
    __m128i half = _mm_min_epi16(_mm256_castsi256_si128((__m256i)vector),
                                 _mm256_extracti128_si256((__m256i)vector, 1));
    /* The instruction compares without sign. */
    half = _mm_minpos_epu16(_mm_xor_si128(half, _mm_set1_epi16(INT16_MIN)));
    return (Entry)(_mm_cvtsi128_si32(half) ^ 0x8000);
#elif defined USE_AVX2
    __m128i half = _mm_min_epi32(_mm256_castsi256_si128((__m256i)vector),
                                 _mm256_extracti128_si256((__m256i)vector, 1));
    half = _mm_min_epi32(half, _mm_shuffle_epi32(half, 0x4e));
    return _mm_cvtsi128_si32(_mm_min_epi32(half, _mm_shuffle_epi32(half, 0xb1)));
#else
    Entry lowest = vector[0];
    for (unsigned lane = 1; lane < LANES; lane++)
        if (vector[lane] < lowest)
            lowest = vector[lane];
    return lowest;
#endif
}
