/* The trace panel: a row for each step. Where there is room, the current one is spelled out. */
#include "tui/screen/state.h"

enum { SPELLED_OUT_FROM_HEIGHT = 10 };

static GPtrArray *brief_item(void *stepper, unsigned position)
{
    GPtrArray *rows = stepper_step_rows(stepper, position);
    unsigned ending = position == stepper_last(stepper) && rows->len > 1;
    g_ptr_array_remove_range(rows, 1, rows->len - 1 - ending);
    return rows;
}

static GPtrArray *full_item(void *stepper, unsigned position)
{
    return position == stepper_position(stepper) ? stepper_step_rows(stepper, position)
                                                 : brief_item(stepper, position);
}

static void draw(Screen *screen, Pen *box, bool focused)
{
    Stepper *stepper = model_stepper(screen->model);
    g_autofree char *title = model_trace_title(screen->model);
    bool roomy = (int)strlen(title) + 16 <= box->area.width;
    panel_box(box, PANEL_TRACE, focused, "%s%s",
              !stepper ? "Trace"
              : roomy  ? "Trace: "
                       : "",
              title);
    List list = {.count = stepper ? stepper_last(stepper) + 1 : 0,
                 .item = box->area.height >= SPELLED_OUT_FROM_HEIGHT ? full_item : brief_item,
                 .data = stepper,
                 .wraps = box->area.height >= SPELLED_OUT_FROM_HEIGHT,
                 .empty = "Run a query: the path that proves or refutes it appears here."};
    screen->lists[PANEL_TRACE].cursor = stepper ? stepper_position(stepper) : 0;
    list_draw(&list, &screen->lists[PANEL_TRACE], box, focused);
}

static int rows_wanted(Screen *screen, int width G_GNUC_UNUSED)
{
    enum { ROWS_OF_DETAIL = 8 };
    return screen->stepper ? MIN(stepper_last(screen->stepper), G_MAXINT16) * 2 + ROWS_OF_DETAIL
                           : 0;
}

static bool move(Screen *screen, Motion motion)
{
    ListView *view = &screen->lists[PANEL_TRACE];
    if (!screen->stepper)
        return false;
    view->cursor = stepper_position(screen->stepper);
    if (!list_move(view, motion, stepper_last(screen->stepper) + 1))
        return false;
    model_step_to(screen->model, view->cursor);
    return true;
}

static void choose(Screen *screen)
{
    screen_focus(screen, screen->stepper ? PANEL_CANVAS : PANEL_QUERIES);
}

static void describe(Screen *screen, GPtrArray *rows)
{
    if (!screen->stepper)
        return;
    g_autoptr(GPtrArray) step =
        stepper_step_rows(screen->stepper, stepper_position(screen->stepper));
    g_autoptr(GString) all = g_string_new(NULL);
    for (unsigned i = 0; i < step->len; i++) {
        g_autofree char *text = one_line(((Row *)step->pdata[i])->text);
        g_string_append_printf(all, "%s%s", i > 0 ? "; " : "", text);
    }
    rows_add(rows, TONE_PLAIN, "step %s", all->str);
}

const Panel trace_panel = {.name = "trace",
                           .scope = KEYS_TRACE,
                           .choice = "go there",
                           .draw = draw,
                           .rows_wanted = rows_wanted,
                           .move = move,
                           .choose = choose,
                           .describe = describe};
