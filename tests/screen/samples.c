#include "tests/screen/samples.h"

double milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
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
