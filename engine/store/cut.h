/* Where a rack divides its zones: by whether one entry is above a bound. */
#pragma once

#include "engine/store/comparison.h"

enum { CUT_SAMPLE = 16 };

typedef struct {
    Bound above;
    uint32_t row, column;
} Cut;

/* From at most CUT_SAMPLE packed zones; false if they are all equal. `scratch` has room for two.
 * The same sample always gives the same cut, so searches repeat exactly. */
bool choose_cut(const Matrix *sample, uint32_t count, Comparison comparison, char *scratch,
                Cut *cut);

static inline Bound entry_at_cut(Cut cut, Matrix zone, Comparison comparison)
{
    unsigned width = comparison.zone->space->kernels->width;
    size_t at = (size_t)cut.row * zone.stride + cut.column;
    return width == 16   ? ((const int16_t *)zone.entries)[at]
           : width == 32 ? ((const int32_t *)zone.entries)[at]
                         : ((const int64_t *)zone.entries)[at];
}

static inline bool is_above(Cut cut, Matrix zone, Comparison comparison)
{
    return entry_at_cut(cut, zone, comparison) > cut.above;
}
