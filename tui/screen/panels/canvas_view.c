#include "tui/screen/panels/canvas_view.h"

#include <xxhash.h>

enum { MARGIN_X = 8, MARGIN_Y = 3, NARROWEST_LIST = 24, WIDEST_LIST = 48 };

struct Drawings {
    Diagram *diagrams[DETAIL_COUNT];
    uint64_t hashes[DETAIL_COUNT]; /* of the component as each was laid out */
    Detail detail;
    bool zoomed; /* the user chose the level */
    Area fitted_to;
};

static void drawings_free(void *data)
{
    Drawings *drawings = data;
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
        g_clear_pointer(&drawings->diagrams[detail], diagram_free);
    g_free(drawings);
}

CanvasView *canvas_view_new(const Model *model)
{
    CanvasView *view = g_new0(CanvasView, 1);
    view->model = model;
    view->drawings = g_hash_table_new_full(NULL, NULL, NULL, drawings_free);
    return view;
}

void canvas_view_free(CanvasView *view)
{
    g_hash_table_unref(view->drawings);
    g_clear_pointer(&view->neighbours, diagram_free);
    g_free(view);
}

static Drawings *open_drawings(const CanvasView *view)
{
    void *key = GUINT_TO_POINTER(model_component(view->model)->id);
    Drawings *drawings = g_hash_table_lookup(view->drawings, key);
    if (!drawings) {
        drawings = g_new0(Drawings, 1);
        drawings->detail = DETAIL_FULL;
        g_hash_table_insert(view->drawings, key, drawings);
    }
    return drawings;
}

/* Of all that a drawing can show, so that typing declarations or queries lays out nothing. */
static uint64_t picture_hash(const Element *element, uint64_t hash)
{
    hash = XXH3_64bits_withSeed(&element->id, sizeof element->id, hash);
    for (Field field = 0; field < FIELD_COUNT; field++) {
        const char *text = element->fields[field];
        if (text && *text && field != FIELD_DECLARATIONS)
            hash = XXH3_64bits_withSeed(text, strlen(text), hash + field);
    }
    for (unsigned i = 0; i < element->children->len; i++)
        hash = picture_hash(element->children->pdata[i], hash);
    return hash;
}

bool canvas_view_is_list(const CanvasView *view)
{
    const Element *component = model_component(view->model);
    return component && (view->listed || diagram_is_huge(component));
}

int canvas_view_list_width(int width)
{
    return width < 2 * NARROWEST_LIST ? width : CLAMP(width / 3, NARROWEST_LIST, WIDEST_LIST);
}

static void prepare_neighbours(CanvasView *view, const Element *component, uint64_t hash)
{
    const Element *selected = model_selected(view->model);
    const Drawings *drawings = open_drawings(view);
    DiagramRequest request = {.component = component->id,
                              .detail = drawings->zoomed ? drawings->detail : DETAIL_FULL,
                              .around = selected ? selected->id
                                                 : element_reference(component, FIELD_INITIAL)};
    view->room.width -= canvas_view_list_width(view->room.width) + 1;
    int wanted[] = {request.around, request.detail, drawings->zoomed, view->room.width,
                    view->room.height};
    hash = XXH3_64bits_withSeed(wanted, sizeof wanted, hash);
    if (!view->neighbours || hash != view->neighbours_hash) {
        const Document *document = model_document(view->model);
        g_clear_pointer(&view->neighbours, diagram_free);
        view->neighbours = drawings->zoomed
                               ? diagram_new(document, &request)
                               : diagram_new_fitting(document, &request, MAX(view->room.width, 1),
                                                     view->room.height);
        view->neighbours_hash = hash;
    }
    view->diagram = view->neighbours;
}

static void keep(Drawings *drawings, Diagram *diagram, uint64_t hash)
{
    Detail detail = drawings->detail = diagram_detail(diagram);
    g_clear_pointer(&drawings->diagrams[detail], diagram_free);
    drawings->diagrams[detail] = diagram;
    drawings->hashes[detail] = hash;
}

/* Returns false if the richest level that fits cannot be told without a layout. */
static bool fit_from_cache(Drawings *drawings, Area room, uint64_t hash)
{
    const Diagram *full = drawings->diagrams[DETAIL_FULL];
    if (!full || drawings->hashes[DETAIL_FULL] != hash || diagram_width(full) > room.width ||
        diagram_height(full) > room.height)
        return false;
    drawings->detail = DETAIL_FULL;
    return true;
}

static void prepare_picture(CanvasView *view, const Element *component, uint64_t hash)
{
    const Document *document = model_document(view->model);
    Drawings *drawings = open_drawings(view);
    DiagramRequest request = {.component = component->id,
                              .detail = DETAIL_FULL,
                              .previous = drawings->diagrams[drawings->detail]};
    Area room = view->room;
    /* An edit keeps the level, even if the drawing outgrows the canvas: the picture stays put. */
    if (!drawings->zoomed && memcmp(&room, &drawings->fitted_to, sizeof room) != 0) {
        if (!fit_from_cache(drawings, room, hash))
            keep(drawings, diagram_new_fitting(document, &request, room.width, room.height), hash);
        drawings->fitted_to = room;
    }
    request.detail = drawings->detail;
    request.previous = drawings->diagrams[drawings->detail];
    if (!request.previous || drawings->hashes[drawings->detail] != hash)
        keep(drawings, diagram_new(document, &request), hash);
    view->diagram = drawings->diagrams[drawings->detail];
}

bool canvas_view_prepare(CanvasView *view, Area canvas, bool hurried)
{
    const Element *component = model_component(view->model);
    if (!component) {
        view->diagram = NULL;
        return true;
    }
    if (hurried && view->diagram && diagram_component(view->diagram) == component->id)
        return false;
    view->room = (Area){0, 0, MAX(canvas.width - 2, 1), MAX(canvas.height - 2, 1)};
    if (canvas_view_is_list(view))
        prepare_neighbours(view, component, picture_hash(component, 0));
    else
        prepare_picture(view, component, picture_hash(component, 0));
    return true;
}

/* The start of a window of `size` on a line of `total` cells. What fits is centred, as if the
 * window were `resting` long, so that it stays put while a message borrows some rows. */
static int place_window(int start, int size, int resting, int total)
{
    if (total <= size)
        return -MIN(MAX(resting - total, 0) / 2, size - total);
    return CLAMP(start, 0, total - size);
}

/* What was out of sight goes to the middle, where most of its surroundings show. */
static int reveal(int start, int size, int from, int length, int margin, bool afresh)
{
    if (length <= size && (afresh || from >= start + size || from + length <= start))
        return from - (size - length) / 2;
    margin = CLAMP((size - length) / 2, 0, margin);
    return MIN(MAX(start, from + length + margin - size), from - margin);
}

Area canvas_view_window(CanvasView *view, int width, int height, ElementId focus)
{
    Area *window = &view->window, target;
    bool resized = window->width != width || window->height != height;
    bool drawn = diagram_area(view->diagram, focus, &target);
    if (drawn && (target.width > width || target.height > height))
        diagram_focus_area(view->diagram, focus, &target);
    /* After panning, the selection may stay out of view until it moves. */
    bool afresh = view->component != diagram_component(view->diagram);
    if (drawn && (afresh || resized || memcmp(&target, &view->followed, sizeof target) != 0)) {
        window->x = reveal(window->x, width, target.x, target.width, MARGIN_X, afresh);
        window->y = reveal(window->y, height, target.y, target.height, MARGIN_Y, afresh);
        view->followed = target;
        view->component = diagram_component(view->diagram);
    }
    view->focus = focus;
    *window =
        (Area){place_window(window->x, width, view->room.width, diagram_width(view->diagram)),
               place_window(window->y, height, view->room.height, diagram_height(view->diagram)),
               width, height};
    return *window;
}

ElementId canvas_view_heir(const CanvasView *view)
{
    const Document *document = model_document(view->model);
    const Element *component = model_component(view->model);
    if (!view->diagram || !component || component->id != view->component ||
        view->focus == NO_ELEMENT || document_find(document, view->focus))
        return NO_ELEMENT;
    ElementId nearest = NO_ELEMENT;
    int least = G_MAXINT;
    for (unsigned i = 0; i < component->children->len; i++) {
        const Element *node = component->children->pdata[i];
        Area area;
        if (!element_is_node(node) || !diagram_area(view->diagram, node->id, &area))
            continue;
        int distance = ABS(area.x - view->followed.x) + 2 * ABS(area.y - view->followed.y);
        nearest = distance < least ? node->id : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}

bool canvas_view_is_cramped(const CanvasView *view)
{
    return view->diagram && (diagram_detail(view->diagram) != DETAIL_FULL ||
                             diagram_width(view->diagram) > view->room.width);
}

void canvas_view_centre(CanvasView *view)
{
    view->component = NO_ELEMENT;
}

bool canvas_view_zoom(CanvasView *view, int direction)
{
    Drawings *drawings = open_drawings(view);
    bool follows_fit = canvas_view_is_list(view) && view->neighbours && !drawings->zoomed;
    int detail =
        (int)(follows_fit ? diagram_detail(view->neighbours) : drawings->detail) + direction;
    if (detail < 0 || detail >= DETAIL_COUNT)
        return false;
    drawings->detail = detail;
    drawings->zoomed = true;
    return true;
}

void canvas_view_fit(CanvasView *view)
{
    view->diagram = NULL;
    g_hash_table_remove(view->drawings, GUINT_TO_POINTER(model_component(view->model)->id));
}

bool canvas_view_pan(CanvasView *view, Heading heading)
{
    if (!view->diagram)
        return false;
    Area *window = &view->window;
    bool across = heading == HEADING_LEFT || heading == HEADING_RIGHT;
    int *start = across ? &window->x : &window->y, size = across ? window->width : window->height;
    int hidden = (across ? diagram_width(view->diagram) : diagram_height(view->diagram)) - size;
    int from = *start, step = (size + 1) / 2;
    if (hidden > 0)
        *start = CLAMP(from + (heading == HEADING_LEFT || heading == HEADING_UP ? -step : step), 0,
                       hidden);
    return *start != from;
}
