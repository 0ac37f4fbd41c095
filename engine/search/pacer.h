/* Tells a loop when to look at its limits. Reading the clock costs as much as a cheap step, while
 * a step over hundreds of clocks takes milliseconds, so the stride follows what the steps cost. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* {0} is due at its first step. */
typedef struct {
    uint32_t left, stride; /* in steps that are not due */
    int64_t last_due;
} Pacer;

void pacer_set_stride(Pacer *pacer, int64_t now);

/* Counts a step. */
static inline bool pacer_is_due(Pacer *pacer)
{
    if (G_LIKELY(pacer->left--))
        return false;
    pacer_set_stride(pacer, g_get_monotonic_time());
    return true;
}
