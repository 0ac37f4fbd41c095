/* A trace as a sequence chart: a column for each process, and an arrow for each synchronisation.
 * Its items are the start, each step in which a shown process moves, and the last step. Arrays of
 * Row that are returned are the caller's to free; choosing a row goes to its step. */
#pragma once

#include "tui/views/lanes.h"
#include "tui/workspace/row.h"

typedef struct {
    Lanes *lanes;
    GArray *positions; /* of unsigned, by item */
    int *columns;      /* by process: its lane, or -1 */
    int *starts;       /* by lane, and one more: where its column starts */
    int number_width, time_width;
} Chart;

/* As lanes_new. */
Chart *chart_new(const Document *document, const Trace *trace, const char *names, GError **error);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

/* The last of these ascending positions that is at most `position`. */
unsigned positions_find(const GArray *positions, unsigned position);

/* Some of a view's items: from `first` up to, but without, `end`. */
typedef struct {
    unsigned first, end;
} Excerpt;

/* At most `most` of the items at these positions, around the one at `position`. */
Excerpt excerpt_around(const GArray *positions, unsigned position, unsigned most);

/* The lanes that an item's arrow joins. `sender` is -1 if it has no arrow; `nearest` is a receiver
 * beside the sender, or the sender itself if none is shown. */
typedef struct {
    int sender, nearest, leftmost, rightmost;
} ChartArrow;

ChartArrow chart_arrow(const Chart *chart, const TraceStep *step);
/* What is written at the arrow: "go[1]", or "go[1] from Gate" if that is not shown. The caller
 * frees it. */
char *chart_label(const Chart *chart, const TraceStep *step);

typedef struct {
    bool ascii;
    unsigned first_lane; /* those before it are scrolled out of view */
} ChartLook;

/* Where the first column starts, after the step's number and time. */
int chart_margin(const Chart *chart);
GPtrArray *chart_header_rows(const Chart *chart, ChartLook look);
GPtrArray *chart_item_rows(const Chart *chart, unsigned item, ChartLook look);
/* The same item as one sentence. */
GPtrArray *chart_item_sentence(const Chart *chart, unsigned item);
/* The header and these items. */
GPtrArray *chart_rows(const Chart *chart, Excerpt items, bool ascii);
/* The whole chart as sentences. */
GPtrArray *chart_list_rows(const Chart *chart);
