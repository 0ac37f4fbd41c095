#include "tests/screen/samples.h"

#include <sys/resource.h>

double milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

double processor_milliseconds(void)
{
    struct rusage jobs;
    getrusage(RUSAGE_CHILDREN, &jobs);
    return milliseconds(CLOCK_THREAD_CPUTIME_ID) +
           (double)(jobs.ru_utime.tv_sec + jobs.ru_stime.tv_sec) * 1e3 +
           (double)(jobs.ru_utime.tv_usec + jobs.ru_stime.tv_usec) / 1e3;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(GArray *values, unsigned percent)
{
    g_array_sort(values, compare);
    return g_array_index(values, double, (values->len * percent + 99) / 100 - 1);
}
