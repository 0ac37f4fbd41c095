#include "tui/screen/panels/picture.h"

#include "core/model/names.h"
#include "tui/workspace/stepper.h"

/* What all the cells of one element share. */
typedef struct {
    const Element *element; /* NULL if the drawing is older than its deletion */
    bool picked, is_edge;
    bool leaves_focus; /* such edges stand out, so that they can be followed through a tangle */
    uint64_t faulty;   /* a bit for each Field that has an error */
    Colour ink;
    Colour border_ink; /* in a project, that of the component, unless it has its own */
} Facts;

typedef struct {
    const Picture *picture;
    DiagramLook look;
    GHashTable *facts; /* element -> Facts, for those in view */
} Painting;

const Diagnostic *element_problem(const Model *model, ElementId element)
{
    const GPtrArray *diagnostics = model_diagnostics(model);
    const Diagnostic *worst = NULL;
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->span.element == element &&
            (!worst || diagnostic->severity > worst->severity))
            worst = diagnostic;
    }
    return worst;
}

static unsigned marks_of(const Picture *picture, ElementId element)
{
    const Stepper *stepper = model_stepper(picture->model);
    PathMark path = !stepper           ? PATH_OFF
                    : picture->process ? stepper_mark_for(stepper, picture->process - 1, element)
                                       : stepper_mark(stepper, element);
    Reachability reach = model_mark(picture->model, element).status;
    return (element == picture->focus ? MARK_SELECTED : 0) | (path == PATH_ON ? MARK_ON_PATH : 0) |
           (path == PATH_CURRENT ? MARK_CURRENT | MARK_ON_PATH : 0) |
           (reach == REACHABILITY_UNREACHABLE ? MARK_UNREACHABLE : 0) |
           (reach == REACHABILITY_UNKNOWN ? MARK_UNKNOWN : 0);
}

static Facts *learn(Painting *painting, ElementId id)
{
    const Model *model = painting->picture->model;
    const Element *element = document_find(model_document(model), id);
    Facts *facts = g_new(Facts, 1);
    *facts =
        (Facts){.element = element, .picked = model_is_picked(model, id), .ink = COLOUR_DEFAULT};
    if (element) {
        facts->is_edge = element->kind == ELEMENT_EDGE;
        facts->leaves_focus = facts->is_edge && !model_stepper(model) &&
                              element_reference(element, FIELD_SOURCE) == painting->picture->focus;
        /* Black and white are UPPAAL's way of saying "no colour", and one would be invisible. */
        Colour ink;
        if (colour_parse(element_text(element, FIELD_COLOUR), &ink) && ink != COLOUR_RGB &&
            ink != (COLOUR_RGB | 0xffffff))
            facts->ink = ink;
    }
    if (facts->ink != COLOUR_DEFAULT || facts->is_edge ||
        !colour_parse(element_identity(element).colour, &facts->border_ink))
        facts->border_ink = facts->ink;
    const GPtrArray *diagnostics = model_diagnostics(model);
    for (unsigned i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = diagnostics->pdata[i];
        if (diagnostic->span.element == id && diagnostic->severity == SEVERITY_ERROR)
            facts->faulty |= UINT64_C(1) << diagnostic->span.field;
    }
    diagram_marks_add(painting->look.marks, id, marks_of(painting->picture, id));
    g_hash_table_insert(painting->facts, GUINT_TO_POINTER(id), facts);
    return facts;
}

static const struct {
    Look look;
    Field field; /* that the cell shows, if it is code */
} roles[CELL_ROLE_COUNT] = {
    [CELL_NAME] = {LOOK(LOCATION), 0},
    [CELL_INVARIANT] = {LOOK(INVARIANT), FIELD_INVARIANT},
    [CELL_NOTE] = {LOOK(HINT), 0},
    [CELL_SELECT] = {LOOK(SELECT), FIELD_SELECT},
    [CELL_GUARD] = {LOOK(GUARD), FIELD_GUARD},
    [CELL_SYNC] = {LOOK(SYNC), FIELD_SYNC},
    [CELL_UPDATE] = {LOOK(UPDATE), FIELD_UPDATE},
    [CELL_WEIGHT] = {LOOK(LITERAL), FIELD_PROBABILITY},
    [CELL_TAG] = {LOOK(HINT), 0},
};

static Look look_of_cell(const DiagramCell *cell, const Facts *facts)
{
    bool outline = cell->role == CELL_BORDER || cell->role == CELL_LINE;
    bool landmark =
        outline || cell->role == CELL_NAME || cell->role == CELL_STATUS || cell->role == CELL_ARROW;
    Look look = roles[cell->role].look;
    if (landmark && facts->leaves_focus)
        look |= LOOK(FOCUS);
    if (landmark && cell->marks & MARK_UNREACHABLE)
        look |= facts->is_edge ? LOOK(HINT) : LOOK(BAD);
    if (landmark && cell->marks & MARK_UNKNOWN && !facts->is_edge)
        look |= LOOK(WARNING);
    if (landmark && cell->marks & MARK_ON_PATH)
        look |= cell->marks & MARK_CURRENT ? LOOK(CURRENT) : LOOK(PATH);
    if (landmark ? facts->faulty != 0 : facts->faulty >> roles[cell->role].field & 1)
        look |= LOOK(BAD);
    if (facts->picked && cell->role != CELL_BORDER)
        look |= LOOK(CHOSEN);
    /* Filling a box would cost a slow link two changes of attributes on each row. */
    if (cell->marks & MARK_SELECTED)
        look = (look & ~LOOK(HINT)) |
               (outline || cell->role == CELL_BLANK ? LOOK(FOCUS) : LOOK(SELECTION));
    return look;
}

/* The signs beside a name that the diagram does not know about. */
static const char *sign_for(const DiagramCell *cell, const Facts *facts, const DiagramCell *left)
{
    if (cell->role == CELL_STATUS) {
        bool after_name = left->role == CELL_NAME && left->element == cell->element;
        if (after_name ? facts->faulty != 0 : facts->picked)
            return after_name ? "!" : "+";
    }
    return cell->text;
}

/* The look of the name that starts in this cell of a label, and in *end the column after it. */
static Look look_of_name(const Painting *painting, const Facts *facts, Point at, int *end)
{
    const Picture *picture = painting->picture;
    g_autoptr(GString) name = g_string_new(NULL);
    DiagramCell first = diagram_cell(picture->diagram, &painting->look, at.x, at.y);
    for (DiagramCell cell = first;
         cell.element == first.element && strspn(cell.text, IDENTIFIER_CHARACTERS) > 0;) {
        g_string_append(name, cell.text);
        cell = diagram_cell(picture->diagram, &painting->look, ++at.x, at.y);
    }
    *end = at.x;
    return code_name_look(picture->code, facts->element, roles[first.role].field, name->str) &
           LOOK(CLOCK);
}

static void draw_row(Painting *painting, Pen *pen, int y)
{
    const Picture *picture = painting->picture;
    DiagramCell left = {0};
    Look name_look = 0;
    int name_end = 0;
    for (int x = 0; x < pen->area.width; x++) {
        int column = picture->window.x + x, row = picture->window.y + y;
        DiagramCell cell = diagram_cell(picture->diagram, &painting->look, column, row);
        if (cell.element != NO_ELEMENT && cell.width > 0) {
            Facts *facts = g_hash_table_lookup(painting->facts, GUINT_TO_POINTER(cell.element));
            if (!facts) {
                facts = learn(painting, cell.element);
                cell = diagram_cell(picture->diagram, &painting->look, column, row);
            }
            if (column >= name_end)
                name_look = facts->element && roles[cell.role].field
                                ? look_of_name(painting, facts, (Point){column, row}, &name_end)
                                : 0;
            pen_go(pen, x, y);
            pen->ink = cell.role == CELL_BORDER ? facts->border_ink : facts->ink;
            pen_bytes(pen, look_of_cell(&cell, facts) | name_look, sign_for(&cell, facts, &left),
                      -1);
        }
        left = cell.width > 0 ? cell : left;
    }
}

/* An arrow with the number of nodes that way, or a bare one if only lines and labels lie there. */
static void draw_more(Pen *frame, int x, int y, Sign sign, int nodes)
{
    g_autofree char *count = g_strdup_printf("%.0d", nodes);
    bool upright = sign == SIGN_MORE_LEFT || sign == SIGN_MORE_RIGHT;
    pen_go(frame, x, y);
    pen_sign(frame, LOOK(KEY), sign);
    for (int i = 0; count[i]; i++) {
        if (upright)
            pen_go(frame, x, y + 1 + i);
        pen_character(frame, LOOK(KEY), count[i]);
    }
}

static void draw_surroundings(const Picture *picture, const Pen *pen)
{
    Area window = picture->window, area = pen->area;
    Offscreen nodes = diagram_offscreen(picture->diagram, window);
    Pen frame =
        pen_new(pen->frame, (Area){area.x - 1, area.y - 1, area.width + 2, area.height + 2});
    int middle = (area.height + 1) / 2, corner = area.width - 2;
    if (window.x > 0)
        draw_more(&frame, 0, middle, SIGN_MORE_LEFT, nodes.left);
    if (window.x + window.width < diagram_width(picture->diagram))
        draw_more(&frame, area.width + 1, middle, SIGN_MORE_RIGHT, nodes.right);
    if (window.y > 0)
        draw_more(&frame, corner, 0, SIGN_MORE_ABOVE, nodes.above);
    if (window.y + window.height < diagram_height(picture->diagram))
        draw_more(&frame, corner, area.height + 1, SIGN_MORE_BELOW, nodes.below);
}

void picture_draw(const Picture *picture, Pen *pen)
{
    g_autoptr(GHashTable) marks = diagram_marks_new();
    g_autoptr(GHashTable) facts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Painting painting = {picture, {pen->frame->ascii, marks}, facts};
    for (int y = 0; y < pen->area.height; y++)
        draw_row(&painting, pen, y);
    draw_surroundings(picture, pen);

    Point cursor = {picture->window.x, picture->window.y};
    diagram_cursor(picture->diagram, picture->focus, &cursor);
    pen_go(pen, cursor.x - picture->window.x, cursor.y - picture->window.y);
    if (picture->focused)
        pen_place_cursor(pen);
}
