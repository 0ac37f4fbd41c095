#include "tui/screen/panels/trace_links.h"

#include "tui/screen/panels/picture.h"
#include "tui/screen/state.h"
#include "tui/workspace/descent.h"
#include "tui/workspace/tracing.h"

enum { NARROWEST_PANE = 36, LOWEST_PANE = 7 };

struct TraceLinks {
    uint64_t serial; /* this and the next two: what was followed last */
    unsigned position, places;

    GHashTable *diagrams; /* by component, for the panes */
    uint64_t version;     /* this and the next: what they were laid out for */
    Area room;
};

TraceLinks *trace_links_new(void)
{
    TraceLinks links = {.diagrams =
                            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)diagram_free)};
    return g_memdup2(&links, sizeof links);
}

void trace_links_free(TraceLinks *links)
{
    g_hash_table_unref(links->diagrams);
    g_free(links);
}

/* Places count bytes of the text as it was when the trace was made. */
static bool is_unedited(const Screen *screen, ElementId id, Field field)
{
    const Element *then = document_find(stepper_document(screen->stepper), id),
                  *now = document_find(model_document(screen->model), id);
    return then && now && field == FIELD_DECLARATIONS &&
           g_str_equal(element_text(then, field), element_text(now, field));
}

void trace_links_follow(Screen *screen)
{
    TraceLinks *links = screen->links;
    const Stepper *stepper = screen->stepper;
    if (!stepper)
        return;
    g_autoptr(GArray) places = stepper_places(stepper);
    bool moved =
        links->serial != stepper_serial(stepper) || links->position != stepper_position(stepper);
    if (!moved && links->places == places->len)
        return;
    /* A simulation that has just begun is there to be driven. */
    if (links->serial != stepper_serial(stepper) && !stepper_last(stepper) &&
        model_trace_is_simulated(screen->model) && !screen_field(screen))
        screen_focus(screen, PANEL_TRACE);
    links->serial = stepper_serial(stepper);
    links->position = stepper_position(stepper);
    links->places = places->len;
    if (moved)
        canvas_view_centre(screen->canvas);
    Span first = places->len ? g_array_index(places, Span, 0) : place_of(NO_ELEMENT);
    if (screen->typing || !is_unedited(screen, first.element, first.field))
        return;
    screen_show_text(screen, first.element, first.field);
    editor_select(screen->text->editor, first.start, first.start);
    screen->text->wants_centring = true;
}

GArray *trace_links_marks(const Screen *screen, const TextField *text)
{
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) places = screen->stepper && is_unedited(screen, text->element, text->field)
                                   ? stepper_places(screen->stepper)
                                   : NULL;
    for (unsigned i = 0; places && i < places->len; i++) {
        const Span *place = &g_array_index(places, Span, i);
        if (place->element == text->element && place->field == text->field)
            g_array_append_val(marks, place->start);
    }
    return marks;
}

static const TraceProcess *process_at(const Stepper *stepper, int index)
{
    return &g_array_index(stepper_trace(stepper)->processes, TraceProcess, index);
}

const char *trace_links_process(const Screen *screen)
{
    int index = screen->stepper && stepper_position(screen->stepper)
                    ? stepper_process(screen->stepper)
                    : -1;
    const Element *component = model_component(screen->model);
    if (index < 0 || !component || model_hierarchy(screen->model))
        return NULL;
    const TraceProcess *process = process_at(screen->stepper, index);
    return process->component == component->id &&
                   !g_str_equal(process->name, element_text(component, FIELD_NAME))
               ? process->name
               : NULL;
}

static const Diagram *diagram_for(Screen *screen, ElementId component, ElementId location,
                                  Area room)
{
    TraceLinks *links = screen->links;
    const Document *document = model_document(screen->model);
    bool huge = diagram_is_huge(document_find(document, component));
    if (links->version != model_version(screen->model) || links->room.width != room.width ||
        links->room.height != room.height)
        g_hash_table_remove_all(links->diagrams);
    links->version = model_version(screen->model);
    links->room = room;
    void *key = GUINT_TO_POINTER(huge ? location : component);
    DiagramRequest request = {
        .component = component, .detail = DETAIL_FULL, .around = huge ? location : NO_ELEMENT};
    if (!g_hash_table_contains(links->diagrams, key))
        g_hash_table_insert(links->diagrams, key,
                            diagram_new_fitting(document, &request, room.width, room.height));
    return g_hash_table_lookup(links->diagrams, key);
}

static int centre_on(int middle, int size, int total)
{
    return total <= size ? (total - size) / 2 : CLAMP(middle - size / 2, 0, total - size);
}

static void draw_pane(Screen *screen, int index, Pen *box, const char *note, bool focused)
{
    const TraceProcess *process = process_at(screen->stepper, index);
    ElementId location = cursor_location(stepper_cursor(screen->stepper), index);
    const Element *at = document_find(model_document(screen->model), location),
                  *selected = model_selected(screen->model);
    const Element *component = document_find(model_document(screen->model), process->component);
    g_autofree char *title = stepper_whereabouts(screen->stepper, index);
    Pen inside = panel_box(box, PANEL_CANVAS, focused, "%s%s", title, note);
    if (!component || inside.area.width < 1 || inside.area.height < 1)
        return;
    if (!at || at->parent != component)
        location = element_reference(component, FIELD_INITIAL);
    Picture picture = {.model = screen->model,
                       .code = screen->code,
                       .diagram = diagram_for(screen, component->id, location, inside.area),
                       .focus = focused && selected ? selected->id : NO_ELEMENT,
                       .focused = focused,
                       .process = index + 1};
    Area target = {0};
    diagram_area(picture.diagram, picture.focus ? picture.focus : location, &target);
    picture.window = (Area){
        centre_on(target.x + target.width / 2, inside.area.width, diagram_width(picture.diagram)),
        centre_on(target.y + target.height / 2, inside.area.height,
                  diagram_height(picture.diagram)),
        inside.area.width, inside.area.height};
    picture_draw(&picture, &inside);
}

/* The keys act on the open component, so it gives way to that if no pane shows it. */
static int pane_with_keys(const Screen *screen, const GArray *processes)
{
    const Element *component = model_component(screen->model);
    int pane = -1;
    for (unsigned i = 0; component && i < processes->len; i++) {
        int process = g_array_index(processes, int, i);
        if (process_at(screen->stepper, process)->component == component->id &&
            (pane < 0 || process == stepper_process(screen->stepper)))
            pane = (int)i;
    }
    return pane;
}

bool trace_links_draw_beside(Screen *screen, Pen *box, bool focused)
{
    const GPtrArray *names = model_trace_view(screen->model)->beside;
    g_autoptr(GArray) processes = g_array_new(FALSE, FALSE, sizeof(int));
    for (unsigned i = 0; screen->stepper && i < names->len; i++) {
        int process = stepper_process_named(screen->stepper, names->pdata[i]);
        if (process >= 0)
            g_array_append_val(processes, process);
    }
    int wanted = (int)processes->len,
        columns = CLAMP(box->area.width / NARROWEST_PANE, 1, MAX(wanted, 1));
    int rows = MIN((wanted + columns - 1) / columns, MAX(box->area.height / LOWEST_PANE, 1));
    int shown = MIN(wanted, rows * columns);
    g_array_set_size(processes, shown);
    int with_keys = pane_with_keys(screen, processes);
    if (!shown || screen->form || (focused && with_keys < 0))
        return false;
    columns = (shown + rows - 1) / rows;
    g_autofree char *left_out = g_strdup_printf(", no room for %d more", wanted - shown);
    for (int i = 0; i < shown; i++) {
        int row = i / columns, across = MIN(columns, shown - row * columns), column = i % columns;
        int x = column * box->area.width / across, y = row * box->area.height / rows;
        Pen pane = pen_part(box, x, y, (column + 1) * box->area.width / across - x,
                            (row + 1) * box->area.height / rows - y);
        draw_pane(screen, g_array_index(processes, int, i), &pane,
                  i + 1 == shown && shown < wanted ? left_out : "", focused && i == with_keys);
    }
    return true;
}
