/* The clock that a log was recorded by, and how its readings become the model's time. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* As the user gave them, in the log's own numbers. Any may be NULL. */
typedef struct {
    char *start;     /* the model's time 0: a number, or "first" */
    char *unit;      /* how long one unit of the model's time is */
    char *tolerance; /* how far from its time an entry may have happened */
} LogTiming;

/* Of the log's numbers, which may be nanoseconds since 1970. */
__extension__ typedef __int128 Billionths;

typedef struct {
    Billionths start, unit, tolerance;
    bool start_is_known;
    Billionths grain; /* times are rounded to it; 0 if they are exact */
    Billionths tick;  /* divides the unit, the tolerance and every time that was read */
} LogClock;

/* Both return NULL, or what is wrong, for the caller to free. */
char *log_clock_init(LogClock *clock, const LogTiming *timing);
char *log_clock_read(LogClock *clock, const char *word, Billionths *since_start);

/* Ticks since the start, as the log would write them. The caller frees it. */
char *log_clock_words(const LogClock *clock, int64_t ticks);
