/* A trace as a timeline: a lane for each process or value, and time from left to right. Its events
 * are the start, each step that changes a lane, and the last step. An event's column is as wide as
 * its share of the time, but never too narrow for its text, so that steps without delay can be
 * read. Arrays of Row that are returned are the caller's to free. */
#pragma once

#include "tui/views/chart.h"

/* What a lane holds from each of some events on. A clock has an entry where it is set. */
typedef struct {
    GArray *events; /* of unsigned */
    GArray *values; /* of int64_t */
} Track;

typedef struct {
    Lanes *lanes;
    GArray *positions; /* of unsigned, by event */
    Track *tracks;     /* by lane */
} Timeline;

/* As lanes_new. */
Timeline *timeline_new(const Document *document, const Trace *trace, const char *names,
                       GError **error);
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

/* The text that starts in this lane at this event, or NULL; with `restate`, what the lane holds
 * there in any case. The caller frees it. */
char *timeline_label(const Timeline *timeline, unsigned lane, unsigned event, bool restate);
/* In columns of text, likewise. */
int timeline_event_width(const Timeline *timeline, unsigned event, bool restate);

typedef struct {
    bool ascii;
    int width;
    unsigned first;   /* event */
    unsigned current; /* the event to mark, or G_MAXUINT */
} TimelineLook;

/* The first event that no longer fits. At least one always does. */
unsigned timeline_block_end(const Timeline *timeline, TimelineLook look);
enum { TIMELINE_AXIS_ROWS = 2 };
/* The rows of the axis, then one for each lane. */
GPtrArray *timeline_block_rows(const Timeline *timeline, TimelineLook look);
/* At least these events, as blocks one below the other. */
GPtrArray *timeline_rows(const Timeline *timeline, Excerpt events, bool ascii, int width);
/* Lane by lane, a sentence for each stretch; choosing one goes to its step. */
GPtrArray *timeline_list_rows(const Timeline *timeline);
/* Adds that sentence for the lane's stretch at this event. */
void timeline_describe(const Timeline *timeline, unsigned lane, unsigned event, GPtrArray *rows);
