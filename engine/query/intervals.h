/* A set of values, as disjoint intervals. Points count halves, so that an odd one stands for all
 * that lies strictly between two whole numbers: (3,5] goes from 7 to 10. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t low, high;
} Interval;

#define ENDLESS (INT64_MAX / 2)

/* `set` is an ascending GArray of Interval. Intervals at most `gap` apart become one. */
void intervals_add(GArray *set, Interval interval, int gap);
/* Such as [0,3] (5,inf). */
void intervals_print(GString *text, const GArray *set);
