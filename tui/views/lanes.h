/* The processes and values of a trace that a view shows, and the words for them. They are numbered
 * as cells: first each process, whose cell holds the ElementId of its location, then each value. */
#pragma once

#include "engine/trace/cursor.h"

typedef struct {
    const Document *document;
    const Trace *trace;
    GArray *cells;       /* of uint32_t: those that are shown */
    TraceCursor *cursor; /* for any user to move */
    GHashTable *names;   /* of elements, as far as they were asked for */
} Lanes;

/* What is shown where the user names nothing. */
typedef enum {
    LANES_MOVERS,  /* the processes that move; names can only choose processes */
    LANES_CHANGED, /* those, and the variables that change */
    LANES_ALL,
} LaneChoice;

/* Borrows the document and the trace. `names` is as for cells_named, or NULL. */
Lanes *lanes_new(const Document *document, const Trace *trace, const char *names, LaneChoice choice,
                 GError **error);
void lanes_free(Lanes *lanes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lanes, lanes_free)

static inline uint32_t lanes_cell(const Lanes *lanes, unsigned lane)
{
    return g_array_index(lanes->cells, uint32_t, lane);
}

/* What any cell holds at a position. */
int64_t lanes_value(const Lanes *lanes, unsigned position, uint32_t cell);
/* Printable, and owned by the lanes. */
const char *lanes_element_name(const Lanes *lanes, ElementId element);
/* The caller frees these two. */
char *lanes_value_text(const Lanes *lanes, uint32_t cell, int64_t value);
char *lanes_time_text(const Lanes *lanes, unsigned position);

/* Of uint32_t, in the order given: the cells of names that are separated by commas or blanks. An
 * array or a record stands for all its parts, and a component for all its processes. */
GArray *cells_named(const Trace *trace, const char *names, GError **error);
const char *cell_name(const Trace *trace, uint32_t cell);
/* NULL for a process. */
const TraceValue *cell_value(const Trace *trace, uint32_t cell);
bool cell_is_clock(const Trace *trace, uint32_t cell);
uint32_t cell_count(const Trace *trace);

/* Its channel, or what it does in a call, such as "return"; NULL if it is one process's own. */
const char *step_message(const TraceStep *step);
/* As scripts see it: goal, deadlock, endless-delay, ... */
const char *ending_name(TraceEnding ending);
/* As people read it. */
const char *ending_words(const Trace *trace);
bool ending_is_cycle(TraceEnding ending);
