/* Timings for the benchmarks. */
#pragma once

#include <glib.h>
#include <time.h>

double milliseconds(clockid_t clock);
/* Of this thread and of the jobs, which count once they have been reaped. */
double processor_milliseconds(void);
/* Sorts the array of double, which is not empty. */
double percentile(GArray *values, unsigned percent);
