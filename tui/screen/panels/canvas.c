/* The canvas panel: the open component as a picture, or as a list beside the neighbours. */
#include "core/model/names.h"
#include "tui/screen/panels/legend.h"
#include "tui/screen/panels/outline.h"
#include "tui/screen/state.h"
#include "tui/workspace/descent.h"

enum { TITLE_START = 5, TITLE_MARGINS = 8 };

/* The way down to the open instance. Where room is short, its first steps are left out. */
static void add_trail(GString *title, Model *model, int room)
{
    const Instance *instance = model_instance(model);
    if (!instance || !instance->parent)
        return;
    g_autofree char *trail = instance_trail(instance);
    const char *rest = trail;
    while ((int)(title->len + strlen(" in ..") + strlen(rest)) > room && strchr(rest + 1, '>'))
        rest = strchr(rest + 1, '>');
    g_string_append_printf(title, " in %s%s", rest == trail ? "" : ".. ", rest);
}

static Pen draw_frame(const Screen *screen, Pen *box, bool focused)
{
    static const char *const levels[] = {"names only", "short labels", NULL};
    const Element *component = model_component(screen->model);
    const Diagram *diagram = screen->canvas->diagram;
    g_autofree char *parameters = one_line(element_text(component, FIELD_PARAMETERS));
    g_autoptr(GString) title = g_string_new(element_text(component, FIELD_NAME));
    g_autoptr(GString) notes = g_string_new(NULL);
    unsigned picked = model_picked(screen->model)->len, undrawn = diagram_undrawn(diagram)->len;
    if (trace_links_process(screen))
        g_string_append_printf(notes, ", as %s", trace_links_process(screen));
    if (picked > 0)
        g_string_append_printf(notes, ", %u picked", picked);
    if (undrawn > 0)
        g_string_append_printf(notes, ", %u not drawn", undrawn);
    if (levels[diagram_detail(diagram)])
        g_string_append_printf(notes, ", %s", levels[diagram_detail(diagram)]);
    int spare = model_hierarchy(screen->model) ? 44 : 14;
    if (*parameters &&
        (int)(title->len + strlen(parameters) + notes->len) + spare < box->area.width)
        g_string_append_printf(title, "(%s)", parameters);
    Identity identity = element_identity(component);
    if (*identity.tag)
        g_string_prepend(g_string_prepend_c(title, ' '), identity.tag);
    add_trail(title, screen->model, box->area.width - (int)notes->len - TITLE_MARGINS);
    Pen inside = panel_box(box, PANEL_CANVAS, focused, "%s%s", title->str, notes->str);
    colour_tag(pen_part(box, TITLE_START, 0, box->area.width - TITLE_MARGINS, 1), identity,
               title->str);
    return inside;
}

static ElementId element_in_focus(const Screen *screen)
{
    ElementId candidate = screen->prompt ? prompt_element(screen->prompt) : NO_ELEMENT;
    const Element *selected = model_selected(screen->model);
    Area area;
    if (candidate != NO_ELEMENT && diagram_area(screen->canvas->diagram, candidate, &area))
        return candidate;
    return selected ? selected->id : NO_ELEMENT;
}

/* Returns a pen for the room that is left. */
static Pen draw_list(Screen *screen, Pen *box, Pen *inside, bool focused)
{
    int width = canvas_view_list_width(inside->area.width);
    Pen list = pen_part(box, 0, 0, width + 2, box->area.height);
    for (int y = 0; y < inside->area.height; y++) {
        pen_go(inside, width, y);
        pen_sign(inside, LOOK(FRAME), SIGN_VERTICAL);
    }
    outline_draw(screen->model, &screen->lists[PANEL_CANVAS], &list, focused);
    return pen_part(inside, width + 1, 0, inside->area.width, inside->area.height);
}

static void draw(Screen *screen, Pen *box, bool focused)
{
    CanvasView *view = screen->canvas;
    if (!view->diagram) {
        panel_box(box, PANEL_CANVAS, focused, "Canvas");
        list_draw(&(List){.empty = "This model has no component. Enter adds one."},
                  &screen->lists[PANEL_CANVAS], box, focused);
        return;
    }
    if (trace_links_draw_beside(screen, box, focused))
        return;
    Pen inside = draw_frame(screen, box, focused);
    bool listed = canvas_view_is_list(view);
    if (listed)
        inside = draw_list(screen, box, &inside, focused);
    if (inside.area.width == 0 || inside.area.height == 0)
        return;
    Picture picture = {.model = screen->model,
                       .code = screen->code,
                       .diagram = view->diagram,
                       .focus = element_in_focus(screen),
                       .focused = focused && !listed};
    int below = listed ? 0 : legend_height(&picture, inside.area.height, view->room.height);
    Pen legend = pen_part(&inside, 0, inside.area.height - below, inside.area.width, below);
    inside.area.height -= below;
    picture.window = canvas_view_window(view, inside.area.width, inside.area.height, picture.focus);
    legend_draw(&picture, &legend);
    pen_add_spot(&inside,
                 (Spot){.kind = SPOT_PICTURE, .origin = {picture.window.x, picture.window.y}});
    picture_draw(&picture, &inside);
}

static bool move(Screen *screen, Motion motion)
{
    if (canvas_view_is_list(screen->canvas))
        return outline_move(screen->model, &screen->lists[PANEL_CANVAS], motion);
    bool back = motion == MOTION_PAGE_UP || motion == MOTION_TEXT_START;
    if (motion == MOTION_PAGE_UP || motion == MOTION_PAGE_DOWN)
        return canvas_view_pan(screen->canvas, back ? HEADING_UP : HEADING_DOWN);
    return canvas_view_pan(screen->canvas, back ? HEADING_LEFT : HEADING_RIGHT);
}

static void choose(Screen *screen)
{
    const Element *selected = model_selected(screen->model);
    const Element *element = selected ? selected : model_component(screen->model);
    if (element && element->kind == ELEMENT_INSTANCE)
        screen_run_line(screen, "enter");
    else if (element)
        screen->form = form_new(screen->model, element, WHOLE_ELEMENT);
    else
        screen_run_line(screen, "add-component");
}

static void describe_reach(const Screen *screen, const Element *element, GPtrArray *rows)
{
    Mark mark = model_mark(screen->model, element->id);
    const char *word = reachability_name(mark.status);
    if (mark.status == REACHABILITY_UNREACHABLE && element->kind == ELEMENT_EDGE)
        word = "never taken";
    if (mark.status != REACHABILITY_PENDING && mark.status != REACHABILITY_REACHABLE)
        rows_add(rows, mark.status == REACHABILITY_UNREACHABLE ? TONE_BAD : TONE_WARNING, "%s%s%s",
                 word, mark.why ? ": " : "", mark.why ? mark.why : "");
}

static void describe(Screen *screen, GPtrArray *rows)
{
    const Element *element = model_selected(screen->model);
    if (!element)
        return;
    if (screen->stepper && !model_trace_is_outdated(screen->model) &&
        stepper_focus(screen->stepper) == element->id) {
        trace_panel.describe(screen, rows);
        return;
    }
    g_autofree char *text = outline_text(model_document(screen->model), element);
    g_autofree char *comment = one_line(element_text(element, FIELD_COMMENT));
    const char *urgency = element_text(element, FIELD_URGENCY);
    bool initial = element_reference(element->parent, FIELD_INITIAL) == element->id;
    rows_add(rows, TONE_PLAIN, "%s%s%s%s%s%s", text, initial ? ", initial" : "",
             *urgency ? ", " : "", urgency, *comment ? "  // " : "", comment);
    const Diagnostic *problem = element_problem(screen->model, element->id);
    if (problem)
        describe_problem(problem, rows);
    describe_reach(screen, element, rows);
}

const Panel canvas_panel = {.name = "canvas",
                            .scope = KEYS_CANVAS,
                            .choice = "edit",
                            .draw = draw,
                            .move = move,
                            .choose = choose,
                            .describe = describe};
