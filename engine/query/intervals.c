#include "engine/query/intervals.h"

#include <inttypes.h>

void intervals_add(GArray *set, Interval interval, int gap)
{
    const Interval *all = (const Interval *)set->data;
    uint32_t first = 0;
    for (uint32_t end = set->len; first < end;) {
        uint32_t middle = (first + end) / 2;
        if (all[middle].high + gap < interval.low)
            first = middle + 1;
        else
            end = middle;
    }
    uint32_t end = first;
    for (; end < set->len && all[end].low <= interval.high + gap; end++)
        interval = (Interval){MIN(interval.low, all[end].low), MAX(interval.high, all[end].high)};
    if (end == first) {
        g_array_insert_val(set, first, interval);
        return;
    }
    g_array_index(set, Interval, first) = interval;
    if (end > first + 1)
        g_array_remove_range(set, first + 1, end - first - 1);
}

void intervals_print(GString *text, const GArray *set)
{
    for (uint32_t i = 0; i < set->len; i++) {
        Interval interval = g_array_index(set, Interval, i);
        g_string_append_printf(text, "%s%c%" PRId64 ",", i ? " " : "", interval.low & 1 ? '(' : '[',
                               interval.low >> 1);
        if (interval.high == ENDLESS)
            g_string_append(text, "inf)");
        else
            g_string_append_printf(text, "%" PRId64 "%c", (interval.high + 1) >> 1,
                                   interval.high & 1 ? ')' : ']');
    }
}
