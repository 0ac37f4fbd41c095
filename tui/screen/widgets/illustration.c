#include "tui/screen/widgets/illustration.h"

enum { LEAST_LIST_HEIGHT = 5, LEAST_PICTURE_HEIGHT = 7 };

struct Illustration {
    Document *document;
    Diagram *diagram;
    Area fitted;  /* the room that the diagram was made for */
    Point corner; /* of the part in view */
};

Illustration *illustration_new(const Document *document)
{
    Illustration *illustration = g_new0(Illustration, 1);
    illustration->document = document_copy(document);
    return illustration;
}

void illustration_free(Illustration *illustration)
{
    if (!illustration)
        return;
    g_clear_pointer(&illustration->diagram, diagram_free);
    document_free(illustration->document);
    g_free(illustration);
}

static void lay_out(Illustration *illustration, Area room, ElementId focus)
{
    const Element *component = document_model(illustration->document)->children->pdata[0];
    ElementId around = diagram_is_huge(component) ? focus : NO_ELEMENT;
    if (illustration->diagram && room.width == illustration->fitted.width &&
        room.height == illustration->fitted.height &&
        (!around || around == diagram_around(illustration->diagram)))
        return;
    g_clear_pointer(&illustration->diagram, diagram_free);
    DiagramRequest request = {component->id, DETAIL_FULL, around};
    illustration->diagram =
        diagram_new_fitting(illustration->document, &request, room.width, room.height);
    /* Lines without the names of their channels would say too little. */
    if (diagram_detail(illustration->diagram) == DETAIL_NAMES) {
        diagram_free(illustration->diagram);
        request.detail = DETAIL_SYNC;
        illustration->diagram = diagram_new(illustration->document, &request);
    }
    illustration->fitted = room;
}

/* Along one axis: centres what fits, and else moves as little as shows the focus. */
static int scroll(int corner, int room, int size, int focus, int focus_size)
{
    if (size <= room)
        return (size - room) / 2;
    return CLAMP(MIN(MAX(corner, focus + focus_size + 1 - room), focus - 1), 0, size - room);
}

static Look look_of_cell(const DiagramCell *cell)
{
    bool outline = cell->role == CELL_BORDER || cell->role == CELL_LINE;
    if (cell->marks & MARK_SELECTED)
        return outline ? LOOK(FOCUS) : LOOK(SELECTION);
    return cell->role == CELL_NAME     ? LOOK(LOCATION)
           : cell->role == CELL_SYNC   ? LOOK(SYNC)
           : cell->role == CELL_UPDATE ? LOOK(UPDATE)
                                       : 0;
}

static void draw_cells(const Illustration *illustration, Pen *pen, ElementId focus)
{
    g_autoptr(GHashTable) marks = diagram_marks_new();
    diagram_marks_add(marks, focus, MARK_SELECTED);
    DiagramLook look = {pen->frame->ascii, marks};
    for (int y = 0; y < pen->area.height; y++)
        for (int x = 0; x < pen->area.width; x++) {
            DiagramCell cell = diagram_cell(illustration->diagram, &look,
                                            illustration->corner.x + x, illustration->corner.y + y);
            pen_go(pen, x, y);
            if (cell.element != NO_ELEMENT && cell.width > 0)
                pen_bytes(pen, look_of_cell(&cell), cell.text, -1);
        }
}

Pen illustration_draw(Illustration *illustration, Pen *room, const char *title, ElementId focus)
{
    int width = room->area.width, height = room->area.height - LEAST_LIST_HEIGHT;
    if (height < LEAST_PICTURE_HEIGHT)
        return *room;
    lay_out(illustration, (Area){0, 0, width - 2, height - 2}, focus);
    const Diagram *diagram = illustration->diagram;
    height = MIN(height, diagram_height(diagram) + 2);
    Pen box = pen_part(room, 0, 0, width, height), inside = pen_box(&box, title, false);
    Point *corner = &illustration->corner;
    Area wanted = {corner->x + 1, corner->y + 1, 0, 0};
    diagram_focus_area(diagram, focus, &wanted);
    corner->x = scroll(corner->x, width - 2, diagram_width(diagram), wanted.x, wanted.width);
    corner->y = scroll(corner->y, height - 2, diagram_height(diagram), wanted.y, wanted.height);
    draw_cells(illustration, &inside, focus);
    Offscreen beyond =
        diagram_offscreen(diagram, (Area){corner->x, corner->y, width - 2, height - 2});
    pen_box_more(&box, beyond.above > 0, beyond.below > 0);
    if (beyond.left + beyond.right > 0) {
        g_autofree char *note =
            g_strdup_printf("%d more to the left, %d to the right", beyond.left, beyond.right);
        pen_box_note(&box, LOOK(KEY), note);
    }
    return pen_part(room, 0, height, width, room->area.height - height);
}
