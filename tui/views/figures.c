#include "tui/views/figures.h"

#include "core/export/writers.h"

#include <string.h>

/* A sheet knows boxes, and lines that may have a tip and a text; everything here is one of them. */
typedef struct {
    GArray *nodes, *edges;
    ElementId tag;
    Spot extent;
} Board;

enum { WHITE = 0xffffff, GREY = 0xe6e6e6 };
static const double MARGIN = 10, PADDING = 3, BOX_HEIGHT = LINE_HEIGHT + 4, ROW_GAP = 6;

static Board board_new(void)
{
    return (Board){g_array_new(FALSE, FALSE, sizeof(SheetNode)),
                   g_array_new(FALSE, FALSE, sizeof(SheetEdge))};
}

static void extend(Board *board, double x, double y)
{
    board->extent = (Spot){MAX(board->extent.x, x), MAX(board->extent.y, y)};
}

/* `anchor` is 0 if `at` is the middle of its left side, 0.5 for its centre, 1 for its right side.
 */
static SheetText text_at(Board *board, const char *text, CellRole role, Spot at, double anchor)
{
    SheetText placed = {0};
    g_autofree char *clean = text_clean(text);
    block_add(&placed.block, clean, role);
    at.x += (0.5 - anchor) * placed.block.width * COLUMN_WIDTH;
    placed.frame = text_around(&placed, at);
    extend(board, placed.frame.right, placed.frame.bottom);
    return placed;
}

static void add_box(Board *board, Frame frame, uint32_t fill, SheetText text)
{
    SheetNode node = {.kind = ELEMENT_INSTANCE,
                      .element = board->tag,
                      .frame = frame,
                      .letter = "",
                      .fill = fill,
                      .text = text};
    g_array_append_val(board->nodes, node);
    extend(board, frame.right, frame.bottom);
}

/* Lines are level or upright, and only level ones have a tip. */
static SheetEdge *add_line(Board *board, Spot from, Spot to, bool tip)
{
    Spot base = {to.x + (!tip ? 0 : to.x > from.x ? -ARROW_LENGTH : ARROW_LENGTH), to.y};
    Spot path[] = {from, from, base, base};
    SheetEdge edge = {.element = board->tag,
                      .path = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Spot)), path, 4),
                      .tip = to};
    g_array_append_val(board->edges, edge);
    extend(board, to.x, to.y);
    return &g_array_index(board->edges, SheetEdge, board->edges->len - 1);
}

static void add_text(Board *board, const char *text, CellRole role, Spot at, double anchor)
{
    add_line(board, at, at, false)->text = text_at(board, text, role, at, anchor);
}

static char *board_finish(Board *board, const char *name, TraceFigure figure)
{
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){.name = g_strdup(name),
                     .node_count = (int)board->nodes->len,
                     .edge_count = (int)board->edges->len,
                     .width = board->extent.x + MARGIN,
                     .height = board->extent.y + MARGIN,
                     .tagged = figure.tagged};
    sheet->nodes = (SheetNode *)g_array_free(board->nodes, FALSE);
    sheet->edges = (SheetEdge *)g_array_free(board->edges, FALSE);
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func((GDestroyNotify)sheet_free);
    g_ptr_array_add(sheets, sheet);
    GString *out = g_string_new(NULL);
    (figure.format == FIGURE_TIKZ ? tikz_write : svg_write)(out, sheets);
    return g_string_free(out, FALSE);
}

static unsigned first_drawn(const GArray *positions, TraceFigure figure)
{
    return figure.most && positions->len > figure.most ? positions->len - figure.most : 0;
}

/* Sequence chart */

/* Names are centred here, so two lifelines are as far apart as the wider of their columns. */
static double lifeline_x(const Chart *chart, int lane)
{
    const int *starts = chart->starts;
    double x = chart_margin(chart) + starts[1] / 2.0;
    for (int i = 0; i < lane; i++)
        x += MAX(starts[i + 1] - starts[i], starts[i + 2] - starts[i + 1]);
    return MARGIN + x * COLUMN_WIDTH;
}

static void add_name(Board *board, const char *name, bool heading, Spot centre)
{
    enum { WIDEST = 28 };
    g_autofree char *cut = text_shorten(name, WIDEST);
    SheetText text = text_at(board, cut, heading ? CELL_NAME : CELL_UPDATE, centre, 0.5);
    add_box(board, frame_around(centre, text.block.width * COLUMN_WIDTH + 2 * PADDING, BOX_HEIGHT),
            heading ? GREY : WHITE, text);
}

static void add_location(Board *board, const Chart *chart, uint32_t process, int64_t location,
                         double y)
{
    if (chart->columns[process] < 0)
        return;
    g_autofree char *name = lanes_value_text(chart->lanes, process, location);
    add_name(board, name, false, (Spot){lifeline_x(chart, chart->columns[process]), y});
}

static void add_arrows(Board *board, const Chart *chart, const TraceStep *step, double y)
{
    ChartArrow arrow = chart_arrow(chart, step);
    Spot from = {lifeline_x(chart, arrow.sender), y};
    for (unsigned i = 1; arrow.nearest != arrow.sender && i < step->moves->len; i++) {
        int lane = chart->columns[step_move(step, i)->process];
        if (lane >= 0)
            add_line(board, from, (Spot){lifeline_x(chart, lane), y}, true);
    }
    g_autofree char *label = chart_label(chart, step);
    bool leftwards = arrow.nearest < arrow.sender;
    Spot at = {from.x + (leftwards ? -2 : 2) * PADDING, y - LINE_HEIGHT / 2 - 2};
    add_text(board, label, CELL_UPDATE, at, leftwards);
}

static void add_margin(Board *board, const Chart *chart, const char *number, const char *time,
                       CellRole role, double y)
{
    double x = MARGIN + chart->number_width * COLUMN_WIDTH;
    add_text(board, number, role, (Spot){x, y}, 1);
    add_text(board, time, role, (Spot){x + 2 * COLUMN_WIDTH, y}, 0);
}

/* `y` is the middle of the item's first row; returns that of the next. With `everyone`, it draws
 * where all processes are rather than the step. */
static double add_item(Board *board, const Chart *chart, unsigned position, bool everyone, double y)
{
    const TraceStep *step = everyone ? NULL : trace_step_to(chart->lanes->trace, position);
    g_autofree char *number = g_strdup_printf("%u", position);
    g_autofree char *time = lanes_time_text(chart->lanes, position);
    bool arrow = step && chart_arrow(chart, step).sender >= 0;
    board->tag = position + 1;
    y += arrow ? ROW_GAP : 0;
    add_margin(board, chart, number, time, CELL_UPDATE, y);
    if (arrow) {
        add_arrows(board, chart, step, y);
        y += BOX_HEIGHT / 2 + ROW_GAP;
    }
    for (uint32_t process = 0; everyone && process < chart->lanes->trace->processes->len; process++)
        add_location(board, chart, process, lanes_value(chart->lanes, position, process), y);
    for (unsigned i = 0; step && i < step->moves->len; i++)
        add_location(board, chart, step_move(step, i)->process, step_move(step, i)->target, y);
    board->tag = NO_ELEMENT;
    return y + BOX_HEIGHT + ROW_GAP;
}

static double add_remark(Board *board, const char *text, double y)
{
    add_text(board, text, CELL_NOTE, (Spot){MARGIN, y}, 0);
    return y + BOX_HEIGHT + ROW_GAP;
}

char *chart_figure(const Chart *chart, TraceFigure figure)
{
    const Lanes *lanes = chart->lanes;
    const Trace *trace = lanes->trace;
    Board board = board_new();
    double y = MARGIN + BOX_HEIGHT / 2;
    for (unsigned lane = 0; lane < lanes->cells->len; lane++) {
        Spot top = {lifeline_x(chart, (int)lane), y};
        add_line(&board, top, top, false)->dashed = true;
        add_name(&board, cell_name(trace, lanes_cell(lanes, lane)), true, top);
    }
    add_margin(&board, chart, "step", "time", CELL_NAME, y);
    y += BOX_HEIGHT + ROW_GAP;

    unsigned first = first_drawn(chart->positions, figure);
    for (unsigned item = first; item < chart->positions->len; item++) {
        y = add_item(&board, chart, g_array_index(chart->positions, unsigned, item), item == first,
                     y);
        if (ending_is_cycle(trace->ending) &&
            item == positions_find(chart->positions, trace->cycle_start))
            y = add_remark(&board, "the steps from here on repeat for ever", y);
    }
    for (unsigned lane = 0; lane < lanes->cells->len; lane++) {
        SheetEdge *lifeline = &g_array_index(board.edges, SheetEdge, lane);
        lifeline->tip.y = y - ROW_GAP;
        g_array_index(lifeline->path, Spot, 2) = g_array_index(lifeline->path, Spot, 3) =
            lifeline->tip;
    }
    g_autofree char *ending = g_strconcat("end: ", ending_words(trace), NULL);
    add_remark(&board, ending, y + ROW_GAP);
    return board_finish(&board, "Sequence chart", figure);
}

/* Timeline */

static double lane_y(unsigned row)
{
    return MARGIN + (row + 0.5) * (BOX_HEIGHT + ROW_GAP);
}

static void add_axis(Board *board, const Timeline *timeline, unsigned event, bool first, double x)
{
    const unsigned *position = &g_array_index(timeline->positions, unsigned, event);
    g_autofree char *number = g_strdup_printf("%u", *position);
    g_autofree char *time = lanes_time_text(timeline->lanes, *position);
    add_text(board, number, CELL_UPDATE, (Spot){x + PADDING, lane_y(1)}, 0);
    if (!first &&
        timeline->lanes->cursor->times[*position] == timeline->lanes->cursor->times[position[-1]])
        return;
    add_text(board, time, CELL_UPDATE, (Spot){x + PADDING, lane_y(0)}, 0);
    double bottom = lane_y(TIMELINE_AXIS_ROWS + timeline->lanes->cells->len) - BOX_HEIGHT / 2;
    add_line(board, (Spot){x, MARGIN}, (Spot){x, bottom}, false)->dashed = true;
}

char *timeline_figure(const Timeline *timeline, TraceFigure figure)
{
    const Lanes *lanes = timeline->lanes;
    Board board = board_new();
    for (unsigned row = 0; row < TIMELINE_AXIS_ROWS + lanes->cells->len; row++)
        add_text(&board,
                 row >= TIMELINE_AXIS_ROWS
                     ? cell_name(lanes->trace, lanes_cell(lanes, row - TIMELINE_AXIS_ROWS))
                 : row ? "step"
                       : "time",
                 CELL_NAME, (Spot){MARGIN, lane_y(row)}, 0);
    unsigned first = first_drawn(timeline->positions, figure);
    unsigned *open_boxes = g_new0(unsigned, lanes->cells->len + 1);
    double x = board.extent.x + MARGIN;
    for (unsigned event = first; event < timeline->positions->len; event++) {
        double end = x + timeline_event_width(timeline, event, event == first) * COLUMN_WIDTH;
        board.tag = g_array_index(timeline->positions, unsigned, event) + 1;
        add_axis(&board, timeline, event, event == first, x);
        for (unsigned lane = 0; lane < lanes->cells->len; lane++) {
            g_autofree char *label = timeline_label(timeline, lane, event, event == first);
            double y = lane_y(TIMELINE_AXIS_ROWS + lane);
            if (label) {
                open_boxes[lane] = board.nodes->len;
                add_box(&board, (Frame){x, y - BOX_HEIGHT / 2, end, y + BOX_HEIGHT / 2},
                        cell_value(lanes->trace, lanes_cell(lanes, lane)) ? WHITE : GREY,
                        text_at(&board, label, CELL_UPDATE, (Spot){x + PADDING, y}, 0));
            }
            g_array_index(board.nodes, SheetNode, open_boxes[lane]).frame.right = end;
        }
        extend(&board, end, 0);
        x = end;
    }
    g_free(open_boxes);
    return board_finish(&board, "Timeline", figure);
}
