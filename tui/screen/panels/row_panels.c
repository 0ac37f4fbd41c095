/* The two panels that only list the workspace's rows, each a jump: values and messages. */
#include "tui/editor/glyph.h"
#include "tui/screen/state.h"

static GPtrArray *rows_of(const Screen *screen, PanelId panel)
{
    if (panel == PANEL_MESSAGES)
        return model_diagnostic_rows(screen->model);
    return screen->stepper ? stepper_value_rows(screen->stepper) : rows_new();
}

/* The words that mark a change come last, and a narrow panel cuts them off. */
static void star_changes(GPtrArray *rows, int width)
{
    enum { FRAME_AND_CURSOR = 3 };
    bool cut = false;
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        cut |= row->tone == TONE_WARNING && glyphs_width(row->text, -1) + FRAME_AND_CURSOR > width;
    }
    for (unsigned i = 0; cut && i < rows->len; i++) {
        Row *row = rows->pdata[i];
        if (row->tone == TONE_WARNING) {
            g_autofree char *plain = row->text;
            row->text = g_strconcat("* ", plain, NULL);
        }
    }
}

static void draw_rows(Screen *screen, PanelId panel, Pen *box, bool focused, const char *empty)
{
    g_autoptr(GPtrArray) rows = rows_of(screen, panel);
    if (panel == PANEL_VALUES)
        star_changes(rows, box->area.width);
    List list = {.count = rows->len,
                 .item = list_row_item,
                 .data = rows,
                 .wraps = panel == PANEL_MESSAGES,
                 .unmarked = !focused,
                 .empty = empty};
    list_draw(&list, &screen->lists[panel], box, focused);
}

static void draw_values(Screen *screen, Pen *box, bool focused)
{
    panel_box(box, PANEL_VALUES, focused, "Values");
    /* What a step changed comes first, so that is the end to show. */
    if (screen->arrangement.focus != PANEL_VALUES)
        screen->lists[PANEL_VALUES].cursor = 0;
    draw_rows(screen, PANEL_VALUES, box, focused,
              "The values at each step of a trace appear here.");
}

static void draw_messages(Screen *screen, Pen *box, bool focused)
{
    panel_box(box, PANEL_MESSAGES, focused, "Messages");
    draw_rows(screen, PANEL_MESSAGES, box, focused, "No errors and no warnings.");
}

static int values_wanted(Screen *screen, int width G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) rows = rows_of(screen, PANEL_VALUES);
    return rows->len;
}

static int messages_wanted(Screen *screen, int width G_GNUC_UNUSED)
{
    return model_diagnostics(screen->model)->len * 2;
}

static bool move(Screen *screen, Motion motion)
{
    PanelId panel = screen->arrangement.focus;
    g_autoptr(GPtrArray) rows = rows_of(screen, panel);
    return list_move(&screen->lists[panel], motion, rows->len);
}

static const Row *current_row(const Screen *screen, const GPtrArray *rows)
{
    unsigned cursor = screen->lists[screen->arrangement.focus].cursor;
    return rows->len > 0 ? rows->pdata[MIN(cursor, rows->len - 1)] : NULL;
}

static void choose(Screen *screen)
{
    g_autoptr(GPtrArray) rows = rows_of(screen, screen->arrangement.focus);
    const Row *row = current_row(screen, rows);
    if (row && (row->command || row->place.element != NO_ELEMENT))
        screen_present(screen, commands_choose(screen->commands, row));
    else
        screen_say(screen, TONE_QUIET, "There is no place to go to from here.");
}

static void describe_value(Screen *screen, GPtrArray *described)
{
    g_autoptr(GPtrArray) rows = rows_of(screen, PANEL_VALUES);
    const Row *row = current_row(screen, rows);
    if (row)
        rows_add(described, TONE_PLAIN, "%s", row->text);
}

const Panel values_panel = {.name = "values",
                            .scope = KEYS_ANYWHERE,
                            .choice = "go there",
                            .draw = draw_values,
                            .rows_wanted = values_wanted,
                            .move = move,
                            .choose = choose,
                            .describe = describe_value};

const Panel messages_panel = {.name = "messages",
                              .scope = KEYS_ANYWHERE,
                              .choice = "go there",
                              .draw = draw_messages,
                              .rows_wanted = messages_wanted,
                              .move = move,
                              .choose = choose};
