/* The trace panel: a row for each step. Where there is room, the current one is spelled out, and in
 * a simulation followed by what can happen next. */
#include "tui/screen/state.h"

#include "tui/workspace/tracing.h"

enum { SPELLED_OUT_FROM_HEIGHT = 8, MOST_CHOICES = 12 };

static GPtrArray *item_of(const Model *model, unsigned index, bool full)
{
    const Stepper *stepper = model_stepper(model);
    unsigned position = stepper_shown_position(stepper, index);
    bool current = position == stepper_position(stepper);
    GPtrArray *rows = (full && current ? stepper_step_rows : stepper_brief_rows)(stepper, position);
    if (current && model_trace_is_simulated(model) && !model_trace_is_outdated(model)) {
        /* The reasons can fill the panel, and the choices are what the next key needs. */
        g_autoptr(GPtrArray) choices = stepper_choice_rows(stepper, MOST_CHOICES);
        unsigned at = rows->len - (full ? stepper_reason_count(stepper, position) : 0);
        while (choices->len)
            g_ptr_array_insert(rows, (int)at++, g_ptr_array_steal_index(choices, 0));
    }
    if (index + 1 < stepper_shown_count(stepper))
        stepper_add_fold_row(stepper, index + 1, rows);
    return rows;
}

static GPtrArray *brief_item(void *model, unsigned index)
{
    return item_of(model, index, false);
}

static GPtrArray *full_item(void *model, unsigned index)
{
    return item_of(model, index, true);
}

/* A title that is cut off could show half a number, so the trace's name goes first. */
static char *title_within(Model *model, int width)
{
    enum { FRAME_WIDTH = 8 };
    char *title = model_trace_title(model);
    const char *place = g_strrstr(title, ", step ");
    if (!place || (int)strlen(title) + FRAME_WIDTH <= width)
        return title;
    char *brief =
        g_strconcat(model_trace_is_outdated(model) ? "outdated " : "", place + strlen(", "), NULL);
    g_free(title);
    return brief;
}

static void draw(Screen *screen, Pen *box, bool focused)
{
    Stepper *stepper = model_stepper(screen->model);
    g_autofree char *title = title_within(screen->model, box->area.width);
    const TraceView *view = model_trace_view(screen->model);
    bool roomy = (int)strlen(title) + 16 <= box->area.width;
    panel_box(box, PANEL_TRACE, focused, "%s%s%s",
              !stepper ? "Trace"
              : roomy  ? "Trace: "
                       : "",
              title,
              !stepper                ? ""
              : view->only_influences ? ", relevant"
              : view->folds_trivial   ? ", nontrivial"
                                      : "");
    g_autofree char *key = keymap_key_for(screen->keymap, KEYS_ANYWHERE, "simulate");
    g_autofree char *invitation = g_strdup_printf(
        "Run a query: the path that proves or refutes it appears here. %s simulates.",
        key ? key : "simulate");
    List list = {.count = stepper ? stepper_shown_count(stepper) : 0,
                 .item = box->area.height >= SPELLED_OUT_FROM_HEIGHT ? full_item : brief_item,
                 .data = screen->model,
                 .wraps = box->area.height >= SPELLED_OUT_FROM_HEIGHT,
                 .empty = invitation};
    screen->lists[PANEL_TRACE].cursor = stepper ? stepper_shown_index(stepper) : 0;
    list_draw(&list, &screen->lists[PANEL_TRACE], box, focused);
}

/* The same for every step, so that the panels stay put. */
static int rows_wanted(Screen *screen, int width G_GNUC_UNUSED)
{
    enum { ROWS_OF_DETAIL = 24 };
    return screen->stepper ? MIN(stepper_last(screen->stepper), G_MAXINT16) * 2 + ROWS_OF_DETAIL
                           : 0;
}

static bool move(Screen *screen, Motion motion)
{
    ListView *view = &screen->lists[PANEL_TRACE];
    if (!screen->stepper)
        return false;
    view->cursor = stepper_shown_index(screen->stepper);
    if (!list_move(view, motion, stepper_shown_count(screen->stepper)))
        return false;
    model_step_to(screen->model, stepper_shown_position(screen->stepper, view->cursor));
    return true;
}

static void choose(Screen *screen)
{
    if (screen->stepper)
        screen_run_line(screen, "choices");
    else
        screen_focus(screen, PANEL_QUERIES);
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
        g_string_append_printf(all, "%s%s",
                               i == 0                            ? ""
                               : g_str_has_suffix(all->str, ":") ? " "
                                                                 : "; ",
                               text);
    }
    rows_add(rows, TONE_PLAIN, "step %s", all->str);
}

const Panel trace_panel = {.name = "trace",
                           .scope = KEYS_TRACE,
                           .choice = "choices",
                           .draw = draw,
                           .rows_wanted = rows_wanted,
                           .move = move,
                           .choose = choose,
                           .describe = describe};
