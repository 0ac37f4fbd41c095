#include "tui/screen/layout.h"

enum {
    LEAST_PANEL_HEIGHT = 6,
    LEAST_FOCUSED_HEIGHT = 10,
    LEAST_LENDER_HEIGHT = 4,
    NARROWEST_SIDE = 26,
    WIDEST_SIDE = 64,
    WIDEST_EDITOR = 108,
    /* Automata are wide, so the canvas keeps all but one column until there is plenty. */
    THREE_COLUMNS_FROM = 190,
    NARROWEST_FORM = 72,
    UNASKED_MESSAGES_FROM_HEIGHT = 30,
};

#define PANEL(id) (1u << PANEL_##id)

void arrangement_raise(Arrangement *arrangement, PanelId panel)
{
    arrangement->shown_at[panel] = ++arrangement->clock;
}

typedef struct {
    const Arrangement *arrangement;
    const LayoutRequest *request;
    Layout layout;
} Plan;

static int height_wanted(const Plan *plan, PanelId panel, int width)
{
    int height = plan->request->panel_height(plan->request->data, panel, width);
    if (panel == plan->arrangement->focus)
        return MAX(height, LEAST_PANEL_HEIGHT);
    return plan->arrangement->folded[panel] ? 0 : height;
}

static PanelId latest(const Arrangement *arrangement, unsigned panels)
{
    if (panels >> arrangement->focus & 1)
        return arrangement->focus;
    PanelId best = g_bit_nth_lsf(panels, -1);
    for (PanelId panel = best; panel < PANEL_COUNT; panel++)
        if (panels >> panel & 1 && arrangement->shown_at[panel] > arrangement->shown_at[best])
            best = panel;
    return best;
}

/* Shares out the rows in turn, with three for the focused panel and the trace to each one for the
 * others. */
static int share_rows(int *heights, const int *wanted, int rows, PanelId focus)
{
    for (int before = 0; rows != before;) {
        before = rows;
        for (PanelId panel = 0; panel < PANEL_COUNT; panel++) {
            int share = MIN(MIN(panel == focus || panel == PANEL_TRACE ? 3 : 1, rows),
                            wanted[panel] - heights[panel]);
            heights[panel] += heights[panel] > 0 ? share : 0;
            rows -= heights[panel] > 0 ? share : 0;
        }
    }
    return rows;
}

/* Stacks as many of the panels as fit. The last one alone gives up the rows that a long message
 * borrows, where it can, since moving the others would send them all again. */
static void fill_column(Plan *plan, unsigned panels, Area column)
{
    int heights[PANEL_COUNT] = {0}, wanted[PANEL_COUNT] = {0};
    int borrowed = plan->request->borrowed_rows, rows = column.height + borrowed;
    PanelId roomiest = PANEL_COUNT;
    while (panels) {
        PanelId panel = latest(plan->arrangement, panels);
        panels &= ~(1u << panel);
        wanted[panel] = height_wanted(plan, panel, column.width);
        int least = panel == plan->arrangement->focus ? LEAST_FOCUSED_HEIGHT : LEAST_PANEL_HEIGHT;
        least = MIN(MIN(wanted[panel], least), column.height);
        if (least > rows)
            break;
        if (least == 0)
            continue;
        heights[panel] = least;
        rows -= least;
        if (roomiest == PANEL_COUNT || panel == PANEL_DECLARATIONS)
            roomiest = panel;
    }
    rows = share_rows(heights, wanted, rows, plan->arrangement->focus);
    if (roomiest < PANEL_COUNT)
        heights[roomiest] += rows;
    for (PanelId panel = PANEL_COUNT; panel-- > 0;) {
        int given = CLAMP(heights[panel] - LEAST_LENDER_HEIGHT, 0, borrowed);
        heights[panel] -= given;
        borrowed -= given;
    }
    int bottom = column.y + column.height;
    for (PanelId panel = 0; panel < PANEL_COUNT; panel++) {
        column.height = MIN(heights[panel], bottom - column.y);
        if (column.height > 0)
            plan->layout.panels[panel] = column;
        column.y += column.height;
    }
}

static bool any_shown(const Plan *plan, unsigned panels)
{
    for (PanelId panel = 0; panel < PANEL_COUNT; panel++)
        if (panels >> panel & 1 && height_wanted(plan, panel, WIDEST_SIDE) > 0)
            return true;
    return false;
}

static int side_width(const Plan *plan, unsigned panels, int percent)
{
    int width = plan->request->body.width * percent / 100;
    return any_shown(plan, panels) ? CLAMP(width, NARROWEST_SIDE, WIDEST_SIDE) : 0;
}

static Area cut_from_bottom(Area *area, int height)
{
    height = MIN(height, area->height);
    area->height -= height;
    return (Area){area->x, area->y + area->height, area->width, height};
}

/* The form, or else the messages, go below. */
static void place_below(Plan *plan, Area *area)
{
    const LayoutRequest *request = plan->request;
    int form = request->form_height(request->data, area->width);
    bool asked = plan->arrangement->focus == PANEL_MESSAGES;
    int messages =
        MIN(height_wanted(plan, PANEL_MESSAGES, area->width), area->height / (asked ? 2 : 5));
    if (form > 0)
        plan->layout.form = cut_from_bottom(area, MIN(form, area->height * 2 / 3));
    else if (asked || area->height >= UNASKED_MESSAGES_FROM_HEIGHT)
        plan->layout.panels[PANEL_MESSAGES] = cut_from_bottom(area, messages);
}

/* A chart needs width. On a narrow screen it is there only while it has the focus, or the trace
 * has. */
static void place_chart(Plan *plan, Area *area, bool narrow)
{
    PanelId focus = plan->arrangement->focus;
    int most = focus == PANEL_CHART ? area->height * 3 / 5 : area->height / 2;
    if (!narrow || focus == PANEL_CHART || focus == PANEL_TRACE)
        plan->layout.panels[PANEL_CHART] =
            cut_from_bottom(area, MIN(height_wanted(plan, PANEL_CHART, area->width), most));
}

static void place_alone(Plan *plan, Area body)
{
    int form = plan->request->form_height(plan->request->data, body.width);
    plan->layout.form =
        cut_from_bottom(&body, form + 3 > body.height && form > 0 ? body.height : form);
    plan->layout.panels[plan->arrangement->focus] = body;
    plan->layout.canvas_at_rest = plan->request->body;
}

static void place_columns(Plan *plan, Area body)
{
    const LayoutRequest *request = plan->request;
    unsigned left = PANEL(PROJECT) | PANEL(DECLARATIONS);
    unsigned right = PANEL(QUERIES) | PANEL(TRACE) | PANEL(VALUES);
    bool three = body.width >= THREE_COLUMNS_FROM;
    if (!three) {
        left |= right;
        right = 0;
    }
    int left_width = side_width(plan, left, three ? 20 : request->tracing ? 42 : 31);
    int right_width = side_width(plan, right, 25);
    plan->layout.canvas_at_rest = request->body;
    plan->layout.canvas_at_rest.width -= left_width + right_width;
    if (request->typing) {
        left = PANEL(DECLARATIONS);
        left_width = MIN((body.width - right_width) * 2 / 3, WIDEST_EDITOR);
    }

    bool narrow = body.width - left_width - right_width < NARROWEST_FORM;
    if (narrow) {
        place_below(plan, &body);
        place_chart(plan, &body, true);
    }
    Area canvas = {left_width, body.y, body.width - left_width - right_width, body.height};
    if (!narrow) {
        place_below(plan, &canvas);
        place_chart(plan, &canvas, false);
    }
    plan->layout.panels[PANEL_CANVAS] = canvas;
    fill_column(plan, left, (Area){0, body.y, left_width, body.height});
    fill_column(plan, right, (Area){body.width - right_width, body.y, right_width, body.height});
}

Layout layout_compute(const Arrangement *arrangement, const LayoutRequest *request)
{
    Plan plan = {.arrangement = arrangement, .request = request};
    Area body = request->body;
    cut_from_bottom(&body, request->borrowed_rows);
    if (arrangement->filled || request->small)
        place_alone(&plan, body);
    else
        place_columns(&plan, body);
    return plan.layout;
}
