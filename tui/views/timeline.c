#include "tui/views/timeline.h"

#include "core/diagram/text.h"
#include "tui/views/strip.h"

#include <string.h>

enum { WIDEST_NAME = 24, GAP = 2, COLUMNS_FOR_ALL_TIME = 36 };

static unsigned position_of(const Timeline *timeline, unsigned event)
{
    return g_array_index(timeline->positions, unsigned, event);
}

static void record(Track *track, unsigned event, int64_t value)
{
    g_array_append_val(track->events, event);
    g_array_append_val(track->values, value);
}

/* Returns whether the cell has a lane, and something new for it. */
static bool record_change(Timeline *timeline, Track *track, uint32_t cell, int64_t value)
{
    if (!track || (!cell_is_clock(timeline->lanes->trace, cell) &&
                   g_array_index(track->values, int64_t, track->values->len - 1) == value))
        return false;
    record(track, timeline->positions->len, value);
    return true;
}

static void record_steps(Timeline *timeline, Track *const *by_cell)
{
    const Trace *trace = timeline->lanes->trace;
    for (unsigned position = 1; position <= trace->steps->len; position++) {
        const TraceStep *step = trace_step_to(trace, position);
        bool shown = position == trace->steps->len;
        for (unsigned i = 0; i < step->moves->len; i++) {
            const TraceMove *move = step_move(step, i);
            shown |= record_change(timeline, by_cell[move->process], move->process, move->target);
        }
        for (unsigned i = 0; i < step->changes->len; i++) {
            const TraceChange *change = step_change(step, i);
            uint32_t cell = trace->processes->len + change->value;
            shown |= record_change(timeline, by_cell[cell], cell, change->to);
        }
        if (shown)
            g_array_append_val(timeline->positions, position);
    }
}

Timeline *timeline_new(const Document *document, const Trace *trace, const char *names,
                       GError **error)
{
    Lanes *lanes = lanes_new(document, trace, names, LANES_CHANGED, error);
    if (!lanes)
        return NULL;
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){lanes, g_array_set_size(g_array_new(FALSE, TRUE, sizeof(unsigned)), 1),
                           g_new(Track, lanes->cells->len)};
    Track **by_cell = g_new0(Track *, cell_count(trace) + 1);
    for (unsigned lane = 0; lane < lanes->cells->len; lane++) {
        Track *track = by_cell[lanes_cell(lanes, lane)] = &timeline->tracks[lane];
        *track = (Track){g_array_new(FALSE, FALSE, sizeof(unsigned)),
                         g_array_new(FALSE, FALSE, sizeof(int64_t))};
        record(track, 0, lanes_value(lanes, 0, lanes_cell(lanes, lane)));
    }
    record_steps(timeline, by_cell);
    g_free(by_cell);
    return timeline;
}

void timeline_free(Timeline *timeline)
{
    if (!timeline)
        return;
    for (unsigned lane = 0; lane < timeline->lanes->cells->len; lane++) {
        g_array_unref(timeline->tracks[lane].events);
        g_array_unref(timeline->tracks[lane].values);
    }
    lanes_free(timeline->lanes);
    g_array_unref(timeline->positions);
    g_free(timeline->tracks);
    g_free(timeline);
}

static int64_t time_of(const Timeline *timeline, unsigned event)
{
    return timeline->lanes->cursor
        ->times[position_of(timeline, MIN(event, timeline->positions->len - 1))];
}

static bool starts_at(const Track *track, unsigned event)
{
    return g_array_index(track->events, unsigned, positions_find(track->events, event)) == event;
}

char *timeline_label(const Timeline *timeline, unsigned lane, unsigned event, bool restate)
{
    const Track *track = &timeline->tracks[lane];
    if (!restate && !starts_at(track, event))
        return NULL;
    uint32_t cell = lanes_cell(timeline->lanes, lane);
    unsigned entry = positions_find(track->events, event);
    int64_t value = g_array_index(track->values, int64_t, entry);
    if (cell_is_clock(timeline->lanes->trace, cell))
        value += time_of(timeline, event) -
                 time_of(timeline, g_array_index(track->events, unsigned, entry));
    g_autofree char *text = lanes_value_text(timeline->lanes, cell, value);
    return text_shorten(text, WIDEST_NAME);
}

int timeline_event_width(const Timeline *timeline, unsigned event, bool restate)
{
    g_autofree char *time = lanes_time_text(timeline->lanes, position_of(timeline, event));
    int width = MAX((int)strlen(time), g_snprintf(NULL, 0, "%u", position_of(timeline, event)));
    for (unsigned lane = 0; lane < timeline->lanes->cells->len; lane++) {
        g_autofree char *label = timeline_label(timeline, lane, event, restate);
        width = MAX(width, label ? text_columns(label) : 0);
    }
    double share = (double)(time_of(timeline, event + 1) - time_of(timeline, event)) /
                   (double)MAX(time_of(timeline, G_MAXUINT), 1);
    return MAX(width + GAP, (int)(share * COLUMNS_FOR_ALL_TIME));
}

static char *lane_name(const Timeline *timeline, unsigned lane)
{
    const Lanes *lanes = timeline->lanes;
    return text_shorten(cell_name(lanes->trace, lanes_cell(lanes, lane)), WIDEST_NAME);
}

static int margin_of(const Timeline *timeline)
{
    int width = strlen("time");
    for (unsigned lane = 0; lane < timeline->lanes->cells->len; lane++) {
        g_autofree char *name = lane_name(timeline, lane);
        width = MAX(width, text_columns(name));
    }
    return width + GAP;
}

unsigned timeline_block_end(const Timeline *timeline, TimelineLook look)
{
    unsigned event = look.first;
    for (int x = margin_of(timeline); event < timeline->positions->len; event++) {
        x += timeline_event_width(timeline, event, event == look.first);
        if (x > look.width && event > look.first)
            break;
    }
    return event;
}

static void draw_axis(const Timeline *timeline, TimelineLook look, unsigned event, int x,
                      GArray **strips)
{
    g_autofree char *time = lanes_time_text(timeline->lanes, position_of(timeline, event));
    g_autofree char *number =
        g_strdup_printf("%s%u", event == look.current ? "@" : "", position_of(timeline, event));
    if (event == look.first || time_of(timeline, event) != time_of(timeline, event - 1))
        strip_put(strips[0], x, time);
    strip_put(strips[1], x, number);
}

static void draw_event(const Timeline *timeline, TimelineLook look, unsigned event, int x, int end,
                       GArray **strips)
{
    for (unsigned lane = 0; lane < timeline->lanes->cells->len; lane++) {
        g_autofree char *label = timeline_label(timeline, lane, event, event == look.first);
        bool runs = cell_is_clock(timeline->lanes->trace, lanes_cell(timeline->lanes, lane));
        strip_fill(strips[lane], x, end, runs ? '.' : look.ascii ? '-' : U'─');
        if (label && starts_at(&timeline->tracks[lane], event))
            strip_put(strips[lane], x, look.ascii ? "|" : "│");
        if (label)
            strip_put(strips[lane], x + 1, label);
    }
}

GPtrArray *timeline_block_rows(const Timeline *timeline, TimelineLook look)
{
    g_autoptr(GPtrArray) strips = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (unsigned i = 0; i < TIMELINE_AXIS_ROWS + timeline->lanes->cells->len; i++) {
        g_autofree char *name = i < TIMELINE_AXIS_ROWS
                                    ? g_strdup(i ? "step" : "time")
                                    : lane_name(timeline, i - TIMELINE_AXIS_ROWS);
        g_ptr_array_add(strips, strip_new());
        strip_put(strips->pdata[i], 0, name);
    }
    int x = margin_of(timeline);
    for (unsigned event = look.first, end = timeline_block_end(timeline, look); event < end;
         event++) {
        int width = timeline_event_width(timeline, event, event == look.first);
        draw_axis(timeline, look, event, x, (GArray **)strips->pdata);
        draw_event(timeline, look, event, x, x + width,
                   (GArray **)strips->pdata + TIMELINE_AXIS_ROWS);
        x += width;
    }
    GPtrArray *rows = rows_new();
    for (unsigned i = 0; i < strips->len; i++) {
        g_autofree char *text = strip_text(strips->pdata[i], 0);
        rows_add(rows, i < TIMELINE_AXIS_ROWS ? TONE_HEADING : TONE_PLAIN, "%s", text);
    }
    return rows;
}

GPtrArray *timeline_rows(const Timeline *timeline, Excerpt events, bool ascii, int width)
{
    GPtrArray *rows = rows_new();
    for (TimelineLook look = {ascii, width, events.first, G_MAXUINT}; look.first < events.end;
         look.first = timeline_block_end(timeline, look)) {
        if (rows->len)
            rows_add(rows, TONE_PLAIN, "%s", "");
        g_ptr_array_extend_and_steal(rows, timeline_block_rows(timeline, look));
    }
    return rows;
}

static void add_stretch(const Timeline *timeline, unsigned lane, unsigned entry, GPtrArray *rows)
{
    const Lanes *lanes = timeline->lanes;
    const Track *track = &timeline->tracks[lane];
    uint32_t cell = lanes_cell(lanes, lane);
    bool last = entry + 1 == track->events->len;
    unsigned position = position_of(timeline, g_array_index(track->events, unsigned, entry));
    g_autofree char *value =
        lanes_value_text(lanes, cell, g_array_index(track->values, int64_t, entry));
    g_autofree char *from = lanes_time_text(lanes, position);
    g_autofree char *to = trace_format_time(
        lanes->trace,
        time_of(timeline, last ? G_MAXUINT : g_array_index(track->events, unsigned, entry + 1)));
    const char *verb = cell_is_clock(lanes->trace, cell) ? "runs on from"
                       : cell_value(lanes->trace, cell)  ? "is"
                                                         : "is in";
    Row *row = rows_add(rows, TONE_PLAIN, "%s %s %s, from step %u at time %s to %stime %s",
                        cell_name(lanes->trace, cell), verb, value, position, from,
                        last ? "the end at " : "", to);
    row->command = g_strdup_printf("step %u", position);
}

GPtrArray *timeline_list_rows(const Timeline *timeline)
{
    GPtrArray *rows = rows_new();
    for (unsigned lane = 0; lane < timeline->lanes->cells->len; lane++)
        for (unsigned entry = 0; entry < timeline->tracks[lane].events->len; entry++)
            add_stretch(timeline, lane, entry, rows);
    return rows;
}

void timeline_describe(const Timeline *timeline, unsigned lane, unsigned event, GPtrArray *rows)
{
    add_stretch(timeline, lane, positions_find(timeline->tracks[lane].events, event), rows);
}
