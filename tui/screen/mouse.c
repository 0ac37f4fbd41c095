/* The optional mouse. A click does what the keys would: it selects, and on what is selected already
 * it is Enter. */
#include "tui/screen/state.h"

static const Spot *spot_at(const Screen *screen, Point at)
{
    for (unsigned i = screen->spots->len; i-- > 0;) {
        const Spot *spot = &g_array_index(screen->spots, Spot, i);
        Area area = spot->area;
        if (at.x >= area.x && at.x < area.x + area.width && at.y >= area.y &&
            at.y < area.y + area.height)
            return spot;
    }
    return NULL;
}

/* Each of these returns whether the click was on what had the focus already. */

static bool click_in_picture(Screen *screen, const Spot *spot, Point at)
{
    const Diagram *diagram = screen->canvas->diagram;
    int x = at.x - spot->area.x + spot->origin.x, y = at.y - spot->area.y + spot->origin.y;
    bool inside =
        diagram && x >= 0 && y >= 0 && x < diagram_width(diagram) && y < diagram_height(diagram);
    ElementId id = inside ? diagram_cell(diagram, &(DiagramLook){0}, x, y).element : NO_ELEMENT;
    const Element *selected = model_selected(screen->model);
    bool again = selected && selected->id == id && screen->arrangement.focus == PANEL_CANVAS;
    screen_focus(screen, PANEL_CANVAS);
    if (id != NO_ELEMENT)
        model_select(screen->model, id);
    return again;
}

static bool click_in_list(Screen *screen, PanelId panel, unsigned index)
{
    long distance = (long)index - screen->lists[panel].cursor;
    bool again = distance == 0 && screen->arrangement.focus == panel;
    screen_focus(screen, panel);
    for (long i = 0; i < labs(distance) && screen->arrangement.focus == panel; i++)
        panel_of(panel)->move(screen, distance < 0 ? MOTION_UP : MOTION_DOWN);
    return again;
}

static bool click_in_menu(Menu *menu, unsigned index)
{
    bool again = menu->view.cursor == index;
    menu->view.cursor = index;
    return again;
}

static bool click(Screen *screen, const Spot *spot, Point at)
{
    if (screen->menu)
        return spot->list == &screen->menu->view && click_in_menu(screen->menu, spot->index);
    if (screen->prompt || !screen_close_form(screen))
        return false;
    if (spot->kind == SPOT_PICTURE)
        return click_in_picture(screen, spot, at);
    if (spot->kind == SPOT_PANEL)
        screen_focus(screen, spot->index);
    for (PanelId panel = 0; panel < PANEL_COUNT; panel++)
        if (spot->list == &screen->lists[panel])
            return click_in_list(screen, panel, spot->index);
    return false;
}

void screen_click(Screen *screen)
{
    Point at;
    terminal_pointer(screen->terminal, &at.x, &at.y);
    const Spot *spot = spot_at(screen, at);
    g_ptr_array_set_size(screen->message, 0);
    if (spot && click(screen, spot, at))
        screen_press(screen, K_ENTER);
    screen_catch_up(screen);
}
