/* A timed log: what was seen of a real system, and when. docs/test-generation.md has its form. */
#pragma once

#include "engine/testgen/boundary.h"
#include "engine/trace/trace.h"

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
    int64_t ticks_per_unit;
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

/* The text has a NUL after `length` bytes. On failure, sets a reason for the caller to free, and
 * the line that it is about. */
Log *log_parse(const Boundary *boundary, const char *text, size_t length, unsigned *line,
               char **reason);
