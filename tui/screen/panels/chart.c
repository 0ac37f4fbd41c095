/* The chart panel: the sequence chart, the timeline or the state graph, at the current step. */
#include "tui/screen/state.h"

static const ShownChart *shown_of(const Screen *screen)
{
    return model_chart(screen->model);
}

static unsigned current_of(const Screen *screen, const GArray *positions)
{
    return positions_find(positions, stepper_position(model_stepper(screen->model)));
}

/* Draws the first `count` of `fixed` at the top of the box, and the list below them. */
static void draw_below(Screen *screen, GPtrArray *fixed, unsigned count, const List *list, Pen *box,
                       bool focused)
{
    int used = MIN((int)count, MAX(box->area.height - 3, 0));
    for (int y = 0; y < used; y++) {
        Pen line = pen_part(box, 2, 1 + y, box->area.width - 3, 1);
        pen_text(&line, LOOK(HEADER), ((const Row *)fixed->pdata[y])->text);
    }
    Pen rest = pen_part(box, 0, used, box->area.width, box->area.height - used);
    list_draw(list, &screen->lists[PANEL_CHART], &rest, focused);
}

/* Sequence chart */

static ChartLook chart_look(const Screen *screen)
{
    return (ChartLook){screen->ascii, screen->chart.first};
}

static GPtrArray *chart_item(void *screen, unsigned item)
{
    return chart_item_rows(shown_of(screen)->sequence, item, chart_look(screen));
}

/* After a step, scrolls sideways to who moved: to all of them, if they fit. */
static void follow_movers(Screen *screen, const Chart *chart, unsigned item, int width)
{
    unsigned position = g_array_index(chart->positions, unsigned, item),
             *first = &screen->chart.first;
    const TraceStep *step = position ? trace_step_to(chart->lanes->trace, position) : NULL;
    *first = MIN(*first, MAX(chart->lanes->cells->len, 1) - 1);
    for (unsigned i = step && item != screen->chart.followed ? step->moves->len : 0; i-- > 0;) {
        int lane = chart->columns[step_move(step, i)->process];
        if (lane < 0)
            continue;
        *first = MIN(*first, (unsigned)lane);
        while ((int)*first < lane && chart->starts[lane + 1] - chart->starts[*first] > width)
            ++*first;
    }
    screen->chart.followed = item;
}

static void draw_sequence(Screen *screen, const Chart *chart, Pen *box, bool focused)
{
    unsigned item = screen->lists[PANEL_CHART].cursor = current_of(screen, chart->positions);
    panel_box(box, PANEL_CHART, focused, "Sequence chart");
    follow_movers(screen, chart, item, box->area.width - 3 - chart_margin(chart));
    g_autoptr(GPtrArray) header = chart_header_rows(chart, chart_look(screen));
    draw_below(screen, header, header->len,
               &(List){.count = chart->positions->len, .item = chart_item, .data = screen}, box,
               focused);
    g_autofree char *note = g_strdup_printf("%u more to the left", screen->chart.first);
    if (screen->chart.first)
        pen_box_note(box, LOOK(HINT), note);
}

/* Timeline */

static void draw_timeline(Screen *screen, const Timeline *timeline, Pen *box, bool focused)
{
    unsigned current = current_of(screen, timeline->positions);
    TimelineLook look = {screen->ascii, box->area.width - 3, MIN(screen->chart.first, current),
                         current};
    /* No column is narrower than two. */
    look.first = MAX(look.first, current - MIN(current, (unsigned)MAX(look.width, 0) / 2));
    while (timeline_block_end(timeline, look) <= current)
        look.first++;
    screen->chart.first = look.first;
    panel_box(box, PANEL_CHART, focused, "Timeline");
    g_autoptr(GPtrArray) rows = timeline_block_rows(timeline, look);
    g_autoptr(GPtrArray) lanes = g_ptr_array_new();
    for (unsigned i = TIMELINE_AXIS_ROWS; i < rows->len; i++)
        g_ptr_array_add(lanes, rows->pdata[i]);
    draw_below(
        screen, rows, TIMELINE_AXIS_ROWS,
        &(List){.count = lanes->len, .item = list_row_item, .data = lanes, .unmarked = !focused},
        box, focused);
}

/* State graph */

/* When the focus has moved to another node, so does the cursor. */
static GPtrArray *state_rows(Screen *screen, const Browser *browser)
{
    unsigned focus_row, node = browser->focus.number * STATES_VIEW_COUNT + browser->focus.view;
    GPtrArray *rows =
        browser_rows(browser, screen->ascii ? BRANCHES_ASCII : BRANCHES_UNICODE, &focus_row);
    ListView *view = &screen->lists[PANEL_CHART];
    if (node != screen->chart.followed)
        *view = (ListView){.cursor = focus_row, .top = MAX(focus_row, 1) - 1};
    screen->chart.followed = node;
    view->cursor = MIN(view->cursor, rows->len - 1);
    return rows;
}

/* What is said of the focus wraps. A branch is cut, which keeps the tree's lines whole. */
static void cut_branches(GPtrArray *rows, const Browser *browser, int width, bool ascii)
{
    g_autofree char *name = atlas_node_name(browser->focus);
    for (unsigned i = 0; i < rows->len; i++) {
        Row *row = rows->pdata[i];
        if (!row->command || g_str_has_prefix(row->text + strspn(row->text, "@*"), name) ||
            g_utf8_strlen(row->text, -1) <= width)
            continue;
        g_autofree char *kept = g_utf8_substring(row->text, 0, MAX(width - 1, 0));
        g_free(row->text);
        row->text = g_strconcat(kept, ascii ? "~" : "…", NULL);
    }
}

static void draw_states(Screen *screen, const Browser *browser, Pen *box, bool focused)
{
    g_autofree char *title = browser_title(browser);
    g_autoptr(GPtrArray) rows = state_rows(screen, browser);
    panel_box(box, PANEL_CHART, focused, "State graph: %s", title);
    cut_branches(rows, browser, box->area.width - 4, screen->ascii);
    list_draw(&(List){.count = rows->len, .item = list_row_item, .data = rows, .wraps = true},
              &screen->lists[PANEL_CHART], box, focused);
}

static void draw(Screen *screen, Pen *box, bool focused)
{
    const ShownChart *shown = shown_of(screen);
    if (shown->kind == CHART_SEQUENCE) {
        draw_sequence(screen, shown->sequence, box, focused);
    } else if (shown->kind == CHART_TIMELINE) {
        draw_timeline(screen, shown->timeline, box, focused);
    } else if (shown->kind == CHART_STATES) {
        draw_states(screen, shown->browser, box, focused);
    } else {
        panel_box(box, PANEL_CHART, focused, "Chart");
        list_draw(&(List){.empty = "A sequence chart, a timeline or the state graph appears here."},
                  &screen->lists[PANEL_CHART], box, focused);
    }
}

static int rows_wanted(Screen *screen, int width G_GNUC_UNUSED)
{
    const ShownChart *shown = shown_of(screen);
    if (shown->kind == CHART_TIMELINE)
        return TIMELINE_AXIS_ROWS + (int)shown->timeline->lanes->cells->len;
    return shown->kind == CHART_NONE ? 0 : G_MAXINT16;
}

static bool step_among(Screen *screen, const GArray *positions, Motion motion)
{
    ListView view = {current_of(screen, positions), .page = screen->lists[PANEL_CHART].page};
    if (!list_move(&view, motion, positions->len))
        return false;
    model_step_to(screen->model, g_array_index(positions, unsigned, view.cursor));
    return true;
}

static void choose(Screen *screen)
{
    const ShownChart *shown = shown_of(screen);
    if (shown->kind != CHART_STATES) {
        screen_focus(screen, PANEL_CANVAS);
        return;
    }
    g_autoptr(GPtrArray) rows = state_rows(screen, shown->browser);
    screen_present(
        screen, commands_choose(screen->commands, rows->pdata[screen->lists[PANEL_CHART].cursor]));
}

static bool move_in_states(Screen *screen, const Browser *browser, Motion motion)
{
    g_autoptr(GPtrArray) rows = state_rows(screen, browser);
    if (motion != MOTION_LEFT && motion != MOTION_RIGHT)
        return list_move(&screen->lists[PANEL_CHART], motion, rows->len);
    /* Left is the way back: the first row is the first predecessor, if there is one. */
    if (motion == MOTION_LEFT)
        screen->lists[PANEL_CHART].cursor = 0;
    choose(screen);
    return true;
}

static bool move(Screen *screen, Motion motion)
{
    const ShownChart *shown = shown_of(screen);
    bool sideways = motion == MOTION_LEFT || motion == MOTION_RIGHT;
    if (shown->kind == CHART_STATES)
        return move_in_states(screen, shown->browser, motion);
    if (shown->kind == CHART_SEQUENCE && sideways)
        screen->chart.first += motion == MOTION_RIGHT ? 1 : screen->chart.first ? -1 : 0;
    if (shown->kind == CHART_SEQUENCE)
        return sideways || step_among(screen, shown->sequence->positions, motion);
    if (shown->kind == CHART_NONE)
        return false;
    if (motion == MOTION_UP || motion == MOTION_DOWN)
        return list_move(&screen->lists[PANEL_CHART], motion, shown->timeline->lanes->cells->len);
    return step_among(screen, shown->timeline->positions,
                      !sideways               ? motion
                      : motion == MOTION_LEFT ? MOTION_UP
                                              : MOTION_DOWN);
}

static void describe(Screen *screen, GPtrArray *described)
{
    const ShownChart *shown = shown_of(screen);
    unsigned cursor = screen->lists[PANEL_CHART].cursor;
    if (shown->kind == CHART_SEQUENCE) {
        g_ptr_array_extend_and_steal(
            described,
            chart_item_sentence(shown->sequence, current_of(screen, shown->sequence->positions)));
    } else if (shown->kind == CHART_TIMELINE && cursor < shown->timeline->lanes->cells->len) {
        timeline_describe(shown->timeline, cursor, current_of(screen, shown->timeline->positions),
                          described);
    } else if (shown->kind == CHART_STATES) {
        g_ptr_array_unref(state_rows(screen, shown->browser));
        g_autoptr(GPtrArray) rows = browser_rows(shown->browser, BRANCHES_NONE, NULL);
        const Row *row = rows->pdata[screen->lists[PANEL_CHART].cursor];
        rows_add(described, TONE_PLAIN, "%s", row->text + strspn(row->text, " "));
    }
}

void screen_follow_chart(Screen *screen)
{
    const ShownChart *shown = shown_of(screen);
    if (shown->kind != screen->chart.kind) {
        screen->chart = (ChartView){shown->kind, screen->chart.requests, .followed = G_MAXUINT};
        screen->lists[PANEL_CHART] = (ListView){0};
        if (shown->kind == CHART_NONE && screen->arrangement.focus == PANEL_CHART)
            screen_focus(screen, model_stepper(screen->model) ? PANEL_TRACE : PANEL_CANVAS);
    }
    if (shown->kind != CHART_NONE && shown->requests != screen->chart.requests)
        screen_focus(screen, PANEL_CHART);
    screen->chart.requests = shown->requests;
}

const Panel chart_panel = {.name = "chart",
                           .scope = KEYS_CHART,
                           .choice = "go there",
                           .draw = draw,
                           .rows_wanted = rows_wanted,
                           .move = move,
                           .choose = choose,
                           .describe = describe};
