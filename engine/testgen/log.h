/* A timed log: what was seen of a real system, and when. docs/test-generation.md has its form. */
#pragma once

#include "engine/testgen/boundary.h"
#include "engine/testgen/log_clock.h"
#include "engine/trace/window.h"

typedef struct {
    Address cell;
    int32_t value;
} Reading;

/* In place of a channel: nothing was seen to happen; only variables changed. */
enum { NO_EVENT = -1, CHANGE_EVENT = -2 };

typedef struct {
    int64_t time;                          /* in ticks since the start */
    int32_t channel;                       /* or NO_EVENT or CHANGE_EVENT */
    Direction direction;                   /* DIRECTION_EITHER if the log does not say */
    unsigned first_reading, reading_count; /* what variables were just afterwards */
    unsigned line;
} LogEntry;

typedef struct {
    GArray *entries, *readings;
    int64_t ticks_per_unit, tolerance;
    LogClock clock;       /* of one that was parsed */
    bool has_all_changes; /* a change that crosses the boundary is an event, as in a test */
} Log;

Log *log_new(int64_t ticks_per_unit);
void log_free(Log *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Log, log_free)

static inline LogEntry *log_entry(const Log *log, unsigned index)
{
    return &g_array_index(log->entries, LogEntry, index);
}

/* Since the entry before, or the start. */
static inline int64_t log_delay(const Log *log, unsigned index)
{
    return log_entry(log, index)->time - (index ? log_entry(log, index - 1)->time : 0);
}

/* The earliest time by which so many entries can have happened. */
static inline int64_t log_earliest(const Log *log, unsigned count)
{
    return count ? MAX(log_entry(log, count - 1)->time - log->tolerance, 0) : 0;
}

/* When the entry may have happened, counted from the earliest for those before it. */
static inline Window log_window(const Log *log, unsigned index)
{
    int64_t since = log_earliest(log, index);
    return (Window){log_earliest(log, index + 1) - since,
                    log_entry(log, index)->time + log->tolerance - since};
}

/* The text has a NUL after `length` bytes. On failure, sets a reason for the caller to free, and
 * the line that it is about, or 0. */
Log *log_parse(const Boundary *boundary, const LogTiming *timing, const char *text, size_t length,
               unsigned *line, char **reason);
