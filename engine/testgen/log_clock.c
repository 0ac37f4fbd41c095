#include "engine/testgen/log_clock.h"

#include <inttypes.h>
#include <string.h>

enum { PLACES = 9, MOST_WHOLE_DIGITS = 19, ONE = 1000 * 1000 * 1000, GRAINS_IN_TOLERANCE = 1000 };

/* Reads 12, 2.5 or 1e-05. `exact` tells whether it ends within nine places. */
static bool read_number(const char *word, Billionths *number, bool *exact)
{
    static const char DIGITS[] = "0123456789";
    word += *word == '+';
    size_t whole = strspn(word, DIGITS);
    const char *fraction = word + whole + (word[whole] == '.');
    const char *end = fraction + strspn(fraction, DIGITS);
    gint64 exponent = 0;
    if ((!whole && end == fraction) ||
        (*end && (g_ascii_tolower(*end) != 'e' ||
                  !g_ascii_string_to_signed(end + 1, 10, -999, 999, &exponent, NULL))))
        return false;
    int64_t wanted = (int64_t)whole + exponent + PLACES;
    if (wanted > MOST_WHOLE_DIGITS + PLACES)
        return false;
    *number = 0;
    *exact = true;
    for (const char *at = word; at < end; at++)
        if (*at != '.' && wanted-- > 0)
            *number = *number * 10 + (*at - '0');
        else if (*at > '0')
            *exact = false;
    while (wanted-- > 0)
        *number *= 10;
    return true;
}

static void refine_tick(LogClock *clock, Billionths length)
{
    while (length) {
        Billionths rest = clock->tick % length;
        clock->tick = length;
        length = rest;
    }
}

/* Otherwise a trace's times would be fractions whose digits never end. */
static bool divides_decimals(Billionths unit)
{
    for (int factor = 2; factor <= 5; factor += 3)
        while (unit && unit % factor == 0)
            unit /= factor;
    return unit == 1;
}

static Billionths rounded(const LogClock *clock, Billionths time)
{
    return clock->grain ? (time + clock->grain / 2) / clock->grain * clock->grain : time;
}

char *log_clock_init(LogClock *clock, const LogTiming *timing)
{
    *clock = (LogClock){.unit = ONE, .start_is_known = g_strcmp0(timing->start, "first") != 0};
    bool exact = true;
    if (timing->unit && (!read_number(timing->unit, &clock->unit, &exact) || !exact ||
                         !divides_decimals(clock->unit)))
        return g_strdup_printf(
            "the unit is a number such as 1000 or 0.25: a power of ten times any "
            "2s or 5s; not \"%.40s\"",
            timing->unit);
    if (timing->tolerance && (!read_number(timing->tolerance, &clock->tolerance, &exact) || !exact))
        return g_strdup_printf("the tolerance is a number such as 0.01; not \"%.40s\"",
                               timing->tolerance);
    clock->grain = clock->tolerance > 0;
    while (clock->grain && clock->grain * 10 * GRAINS_IN_TOLERANCE <= clock->tolerance)
        clock->grain *= 10;
    if (timing->start && clock->start_is_known &&
        (!read_number(timing->start, &clock->start, &exact) || (!exact && !clock->grain)))
        return g_strdup_printf("the start is a time of the log, or \"first\"; not \"%.40s\"",
                               timing->start);
    clock->start = rounded(clock, clock->start);
    clock->tick = clock->unit;
    refine_tick(clock, clock->tolerance);
    return NULL;
}

char *log_clock_read(LogClock *clock, const char *word, Billionths *since_start)
{
    Billionths time;
    bool exact;
    if (!read_number(word, &time, &exact))
        return g_strdup_printf("a line starts with a time such as 12 or 2.5, not with \"%.40s\"",
                               word);
    if (!exact && !clock->grain)
        return g_strdup_printf("the time %.40s has more than %d digits after the point; round it, "
                               "or give a tolerance",
                               word, PLACES);
    time = rounded(clock, time);
    if (!clock->start_is_known)
        clock->start = time;
    clock->start_is_known = true;
    if (time < clock->start)
        return g_strdup_printf("the time %.40s is before the start", word);
    *since_start = time - clock->start;
    refine_tick(clock, *since_start);
    return NULL;
}

char *log_clock_words(const LogClock *clock, int64_t ticks)
{
    Billionths time = clock->start + ticks * clock->tick;
    char *words =
        g_strdup_printf("%" PRIu64 ".%0*d", (uint64_t)(time / ONE), PLACES, (int)(time % ONE));
    char *last = words + strlen(words) - 1;
    while (*last == '0')
        last--;
    last[*last != '.'] = '\0';
    return words;
}
