#include "core/format/labels.h"

enum { LINE_HEIGHT = 17 };

bool label_anchor(const Document *document, const Element *element, Point *anchor)
{
    if (element->kind != ELEMENT_EDGE)
        return element_position(element, anchor);
    Point ends[2];
    if (!edge_end_positions(document, element, ends))
        return false;
    g_autoptr(GArray) route = element_nails(element);
    g_array_prepend_val(route, ends[0]);
    g_array_append_val(route, ends[1]);
    Point sum = point_add(g_array_index(route, Point, (route->len - 1) / 2),
                          g_array_index(route, Point, route->len / 2));
    /* Rounded down, so that a move shifts the anchor by as much on either side of zero. */
    *anchor = (Point){(sum.x - (sum.x & 1)) / 2, (sum.y - (sum.y & 1)) / 2};
    return true;
}

static int height_of(const Element *element, Field field)
{
    int lines = element_flag(element, field);
    for (const char *c = element_text(element, field); *c; c++)
        lines += *c == '\n';
    return lines * LINE_HEIGHT;
}

/* The height of the labels that come before `field` in the list. */
static int height_above(const Element *element, const Field *stack, Field field)
{
    int height = 0;
    for (; *stack != field && *stack != FIELD_COUNT; stack++)
        height += height_of(element, *stack);
    return height;
}

Point label_offset(const Element *element, Field field)
{
    static const Field below_node[] = {FIELD_INVARIANT, FIELD_RATE, FIELD_COMMENT, FIELD_COUNT};
    static const Field beside_edge[] = {FIELD_SELECT,      FIELD_GUARD,   FIELD_SYNC, FIELD_UPDATE,
                                        FIELD_PROBABILITY, FIELD_COMMENT, FIELD_COUNT};
    if (field == FIELD_NAME)
        return (Point){-10, -2 * LINE_HEIGHT};
    if (element->kind != ELEMENT_EDGE)
        return (Point){-10, LINE_HEIGHT + height_above(element, below_node, field)};
    /* As in UPPAAL, the conditions are above the line and the update is below it. */
    return (Point){8, height_above(element, beside_edge, field) -
                          height_above(element, beside_edge, FIELD_UPDATE)};
}
