/* Timings for the benchmarks. */
#pragma once

#include <glib.h>
#include <time.h>

double milliseconds(clockid_t clock);
/* Sorts the array of double, which is not empty. */
double percentile(GArray *values, unsigned percent);
