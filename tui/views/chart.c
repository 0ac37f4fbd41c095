#include "tui/views/chart.h"

#include "core/diagram/text.h"
#include "tui/views/strip.h"

#include <string.h>

enum { NARROWEST = 8, WIDEST_NAME = 28, GAP = 2, ARROW_ROOM = 6 };

static unsigned position_of(const Chart *chart, unsigned item)
{
    return g_array_index(chart->positions, unsigned, item);
}

static int lane_of(const Chart *chart, const TraceStep *step, unsigned move)
{
    return chart->columns[step_move(step, move)->process];
}

static char *location_text(const Chart *chart, uint32_t process, ElementId location)
{
    g_autofree char *name = lanes_value_text(chart->lanes, process, location);
    return text_shorten(name, WIDEST_NAME);
}

static ElementId initial_location(const Chart *chart, unsigned lane)
{
    const GArray *processes = chart->lanes->trace->processes;
    return g_array_index(processes, TraceProcess, lanes_cell(chart->lanes, lane)).initial;
}

ChartArrow chart_arrow(const Chart *chart, const TraceStep *step)
{
    ChartArrow arrow = {-1, -1, G_MAXINT, -1};
    for (unsigned i = 0; step_message(step) && i < step->moves->len; i++) {
        int lane = lane_of(chart, step, i);
        if (lane < 0)
            continue;
        arrow.leftmost = MIN(arrow.leftmost, lane);
        arrow.rightmost = MAX(arrow.rightmost, lane);
        if (arrow.sender < 0)
            arrow.sender = arrow.nearest = lane;
        else if (arrow.nearest == arrow.sender ||
                 ABS(lane - arrow.sender) < ABS(arrow.nearest - arrow.sender))
            arrow.nearest = lane;
    }
    /* Receivers of a hidden sender do not signal to each other. */
    if (arrow.sender >= 0 && lane_of(chart, step, 0) < 0)
        arrow = (ChartArrow){arrow.rightmost, arrow.rightmost, arrow.rightmost, arrow.rightmost};
    return arrow;
}

char *chart_label(const Chart *chart, const TraceStep *step)
{
    const Trace *trace = chart->lanes->trace;
    ChartArrow arrow = chart_arrow(chart, step);
    const char *message = step_message(step);
    if (arrow.nearest != arrow.sender)
        return g_strdup(message);
    if (lane_of(chart, step, 0) < 0)
        return g_strconcat(message, " from ", cell_name(trace, step_move(step, 0)->process), NULL);
    return g_strconcat(message, " to ",
                       step->moves->len > 1 ? cell_name(trace, step_move(step, 1)->process)
                                            : "nobody",
                       step->moves->len > 2 ? " and others" : "", NULL);
}

static void widen(int *width, const char *text, int spare)
{
    *width = MAX(*width, MIN(text_columns(text), WIDEST_NAME) + spare);
}

/* Returns whether a shown process moves. */
static bool make_room_for(const Chart *chart, const TraceStep *step, int *widths)
{
    bool shown = false;
    for (unsigned i = 0; i < step->moves->len; i++) {
        int lane = lane_of(chart, step, i);
        if (lane >= 0)
            widen(&widths[lane], lanes_element_name(chart->lanes, step_move(step, i)->target), GAP);
        shown |= lane >= 0;
    }
    ChartArrow arrow = chart_arrow(chart, step);
    if (arrow.nearest != arrow.sender)
        widen(&widths[arrow.nearest > arrow.sender ? arrow.sender : arrow.sender - 1],
              step_message(step), ARROW_ROOM);
    return shown;
}

static void measure(Chart *chart)
{
    const Lanes *lanes = chart->lanes;
    unsigned last = lanes->trace->steps->len;
    int *widths = chart->starts + 1;
    for (unsigned lane = 0; lane < lanes->cells->len; lane++) {
        widths[lane] = NARROWEST;
        widen(&widths[lane], cell_name(lanes->trace, lanes_cell(lanes, lane)), GAP);
        widen(&widths[lane], lanes_element_name(lanes, initial_location(chart, lane)), GAP);
    }
    chart->time_width = strlen("time");
    for (unsigned position = 0; position <= last; position++) {
        const TraceStep *step = position ? trace_step_to(lanes->trace, position) : NULL;
        if (!step || make_room_for(chart, step, widths) || position == last)
            g_array_append_val(chart->positions, position);
        g_autofree char *time = step && step->delay ? lanes_time_text(lanes, position) : NULL;
        if (time)
            widen(&chart->time_width, time, 0);
    }
    chart->number_width = MAX((int)strlen("step"), g_snprintf(NULL, 0, "%u", last));
    for (unsigned lane = 0; lane < lanes->cells->len; lane++)
        chart->starts[lane + 1] += chart->starts[lane];
}

Chart *chart_new(const Document *document, const Trace *trace, const char *names, GError **error)
{
    Lanes *lanes = lanes_new(document, trace, names, LANES_MOVERS, error);
    if (!lanes)
        return NULL;
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){lanes, g_array_new(FALSE, FALSE, sizeof(unsigned)),
                     g_new(int, trace->processes->len), g_new0(int, lanes->cells->len + 1)};
    for (unsigned process = 0; process < trace->processes->len; process++)
        chart->columns[process] = -1;
    for (unsigned lane = 0; lane < lanes->cells->len; lane++)
        chart->columns[lanes_cell(lanes, lane)] = (int)lane;
    measure(chart);
    return chart;
}

void chart_free(Chart *chart)
{
    if (!chart)
        return;
    lanes_free(chart->lanes);
    g_array_unref(chart->positions);
    g_free(chart->columns);
    g_free(chart->starts);
    g_free(chart);
}

unsigned positions_find(const GArray *positions, unsigned position)
{
    unsigned low = 0, high = positions->len;
    while (high - low > 1) {
        unsigned middle = (low + high) / 2;
        *(g_array_index(positions, unsigned, middle) <= position ? &low : &high) = middle;
    }
    return low;
}

Excerpt excerpt_around(const GArray *positions, unsigned position, unsigned most)
{
    unsigned count = MIN(most, positions->len), middle = positions_find(positions, position);
    unsigned first = MIN(middle - MIN(middle, count / 2), positions->len - count);
    return (Excerpt){first, first + count};
}

int chart_margin(const Chart *chart)
{
    return chart->number_width + chart->time_width + 2 * GAP;
}

/* Frees the strip. */
static Row *add_line(GPtrArray *rows, const Chart *chart, ChartLook look, const char *number,
                     const char *time, GArray *strip)
{
    g_autofree char *text = strip_text(strip, chart->starts[look.first_lane]);
    g_array_unref(strip);
    Row *row = rows_add(rows, TONE_PLAIN, "%*s  %-*s  %s", chart->number_width, number,
                        chart->time_width, time, text);
    g_strchomp(row->text);
    return row;
}

GPtrArray *chart_header_rows(const Chart *chart, ChartLook look)
{
    const Lanes *lanes = chart->lanes;
    GPtrArray *rows = rows_new();
    GArray *strip = strip_new();
    for (unsigned lane = 0; lane < lanes->cells->len; lane++) {
        g_autofree char *name =
            text_shorten(cell_name(lanes->trace, lanes_cell(lanes, lane)), WIDEST_NAME);
        strip_put(strip, chart->starts[lane], name);
    }
    add_line(rows, chart, look, "step", "time", strip)->tone = TONE_HEADING;
    return rows;
}

static GArray *lifelines(const Chart *chart, ChartLook look)
{
    GArray *strip = strip_new();
    for (unsigned lane = 0; lane < chart->lanes->cells->len; lane++)
        strip_put(strip, chart->starts[lane], look.ascii ? "|" : "│");
    return strip;
}

static GArray *arrow_line(const Chart *chart, const TraceStep *step, ChartLook look)
{
    ChartArrow arrow = chart_arrow(chart, step);
    GArray *strip = lifelines(chart, look);
    int from = chart->starts[arrow.sender];
    strip_fill(strip, chart->starts[arrow.leftmost], chart->starts[arrow.rightmost],
               look.ascii ? '-' : U'─');
    for (unsigned i = 0; i < step->moves->len; i++) {
        int lane = lane_of(chart, step, i);
        if (lane >= 0)
            strip_put(strip, chart->starts[lane], !i ? "o" : lane < arrow.sender ? "<" : ">");
    }
    g_autofree char *whole = chart_label(chart, step);
    g_autofree char *cut =
        text_shorten(whole, arrow.nearest == arrow.sender ? G_MAXINT : WIDEST_NAME);
    g_autofree char *label = g_strconcat(" ", cut, " ", NULL);
    strip_put(strip,
              arrow.nearest < arrow.sender ? from - 1 - text_columns(label)
                                           : from + 1 + (arrow.nearest > arrow.sender),
              label);
    return strip;
}

static GArray *location_line(const Chart *chart, const TraceStep *step, ChartLook look)
{
    GArray *strip = lifelines(chart, look);
    for (unsigned i = 0; i < (step ? step->moves->len : chart->lanes->cells->len); i++) {
        int lane = step ? lane_of(chart, step, i) : (int)i;
        if (lane < 0)
            continue;
        g_autofree char *name =
            location_text(chart, lanes_cell(chart->lanes, lane),
                          step ? step_move(step, i)->target : initial_location(chart, lane));
        strip_put(strip, chart->starts[lane], name);
    }
    return strip;
}

/* Says where the cycle starts and how the trace ends, and lets each row jump to the step. */
static GPtrArray *finish_item(const Chart *chart, unsigned item, int indent, GPtrArray *rows)
{
    const Trace *trace = chart->lanes->trace;
    unsigned position = position_of(chart, item);
    if (ending_is_cycle(trace->ending) &&
        item == positions_find(chart->positions, trace->cycle_start))
        rows_add(rows, TONE_HEADING, "%*sthe steps from here on repeat for ever", indent, "");
    if (position == trace->steps->len)
        rows_add(rows, TONE_HEADING, "%*send: %s", indent, "", ending_words(trace));
    for (unsigned i = 0; i < rows->len; i++)
        ((Row *)rows->pdata[i])->command = g_strdup_printf("step %u", position);
    return rows;
}

GPtrArray *chart_item_rows(const Chart *chart, unsigned item, ChartLook look)
{
    unsigned position = position_of(chart, item);
    const TraceStep *step = position ? trace_step_to(chart->lanes->trace, position) : NULL;
    g_autofree char *number = g_strdup_printf("%u", position);
    g_autofree char *time = lanes_time_text(chart->lanes, position);
    GPtrArray *rows = rows_new();
    bool arrow = step && chart_arrow(chart, step).sender >= 0;
    if (arrow)
        add_line(rows, chart, look, number, time, arrow_line(chart, step, look));
    add_line(rows, chart, look, arrow ? "" : number, arrow ? "" : time,
             location_line(chart, step, look));
    return finish_item(chart, item, chart_margin(chart), rows);
}

static void say_message(GString *text, const Trace *trace, const TraceStep *step)
{
    g_string_append_printf(text, " %s sends %s to %s",
                           cell_name(trace, step_move(step, 0)->process), step_message(step),
                           step->moves->len > 1 ? "" : "nobody");
    for (unsigned i = 1; i < step->moves->len; i++)
        g_string_append_printf(text, "%s%s", i > 1 ? " and " : "",
                               cell_name(trace, step_move(step, i)->process));
    g_string_append_c(text, ';');
}

GPtrArray *chart_item_sentence(const Chart *chart, unsigned item)
{
    const Lanes *lanes = chart->lanes;
    unsigned position = position_of(chart, item);
    const TraceStep *step = position ? trace_step_to(lanes->trace, position) : NULL;
    g_autofree char *time = lanes_time_text(lanes, position);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "step %u, time %s:", position, time);
    if (step && chart_arrow(chart, step).sender >= 0)
        say_message(text, lanes->trace, step);
    for (unsigned i = 0; i < (step ? step->moves->len : lanes->cells->len); i++) {
        uint32_t process = step ? step_move(step, i)->process : lanes_cell(lanes, i);
        g_autofree char *location = lanes_value_text(
            lanes, process, step ? step_move(step, i)->target : initial_location(chart, i));
        if (chart->columns[process] >= 0)
            g_string_append_printf(text, " %s %s %s;", cell_name(lanes->trace, process),
                                   step ? "goes to" : "starts in", location);
    }
    if (g_str_has_suffix(text->str, ":"))
        g_string_append(text, " none of these processes moves;");
    GPtrArray *rows = rows_new();
    rows_add(rows, TONE_PLAIN, "%s", g_string_truncate(text, text->len - 1)->str);
    return finish_item(chart, item, 0, rows);
}

GPtrArray *chart_rows(const Chart *chart, Excerpt items, bool ascii)
{
    GPtrArray *rows = chart_header_rows(chart, (ChartLook){ascii});
    for (unsigned item = items.first; item < items.end; item++)
        g_ptr_array_extend_and_steal(rows, chart_item_rows(chart, item, (ChartLook){ascii}));
    return rows;
}

GPtrArray *chart_list_rows(const Chart *chart)
{
    GPtrArray *rows = rows_new();
    for (unsigned item = 0; item < chart->positions->len; item++)
        g_ptr_array_extend_and_steal(rows, chart_item_sentence(chart, item));
    return rows;
}
