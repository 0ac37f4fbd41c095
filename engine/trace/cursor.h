/* A position in a Trace, with the locations and values there. Position 0 is the initial state, and
 * position n the state after step n. Going anywhere is quick, however long the trace. */
#pragma once

#include "engine/trace/trace.h"

typedef struct {
    const Trace *trace; /* borrowed */
    unsigned position;
    int64_t *times; /* at each position */

    /* Private. A state is a row of cells: each process's location, then each value. */
    int64_t *before, *now;
    GPtrArray *checkpoints;
} TraceCursor;

TraceCursor *cursor_new(const Trace *trace);
void cursor_free(TraceCursor *cursor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TraceCursor, cursor_free)

/* A position past the end means the last. */
void cursor_go(TraceCursor *cursor, unsigned position);

ElementId cursor_location(const TraceCursor *cursor, unsigned process);
int64_t cursor_value(const TraceCursor *cursor, unsigned value);
/* Just before the moves of the last step, and so after its delay. */
ElementId cursor_old_location(const TraceCursor *cursor, unsigned process);
int64_t cursor_old_value(const TraceCursor *cursor, unsigned value);
