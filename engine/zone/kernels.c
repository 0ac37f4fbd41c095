#include "engine/zone/kernels.h"

const ZoneKernels *zone_kernels(unsigned width, int64_t largest_limit)
{
    const ZoneKernels *narrow = &zone_portable16, *wide = &zone_portable32;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        narrow = &zone_avx2_16;
        wide = &zone_avx2_32;
    }
#endif
    if (width <= narrow->width && largest_limit <= narrow->largest_limit)
        return narrow;
    if (width <= wide->width && largest_limit <= wide->largest_limit)
        return wide;
    return &zone_portable64;
}
