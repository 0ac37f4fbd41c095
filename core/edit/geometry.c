/* Positions and nails that look right in the desktop tools. */
#include "core/diagram/arrange.h"
#include "core/edit/private.h"

#include <math.h>
#include <stdlib.h>

/* A project's component is a frame whose top left corner is the origin. */
enum { FRAME_MARGIN = 80, FRAME_STEP = 100 };

void edit_set_position(History *history, ElementId node, Point position)
{
    g_autofree char *text = points_text(&position, 1);
    history_set(history, node, FIELD_POSITION, text);
}

void edit_set_nails(History *history, ElementId edge, const GArray *nails)
{
    g_autofree char *text = points_text((const Point *)nails->data, nails->len);
    history_set(history, edge, FIELD_NAILS, text);
}

static bool is_crowded(const GArray *taken, Point position)
{
    for (unsigned i = 0; i < taken->len; i++) {
        Point apart = point_subtract(g_array_index(taken, Placement, i).position, position);
        if (abs(apart.x) < FRAME_STEP && abs(apart.y) < FRAME_STEP)
            return true;
    }
    return false;
}

Point edit_free_position(const Document *document, ElementId component, ElementId near)
{
    const Element *owner = document_find(document, component);
    bool project = document_is_project(document);
    if (project && near == NO_ELEMENT) /* rather than beyond the final location */
        near = element_reference(owner, FIELD_INITIAL);
    Point position = arrange_new_node(owner, document_find(document, near));
    if (!project || (position.x >= FRAME_MARGIN && position.y >= FRAME_MARGIN))
        return position;
    g_autoptr(GArray) taken = arrange_missing(owner);
    position = (Point){MAX(position.x, FRAME_MARGIN), MAX(position.y, FRAME_MARGIN)};
    while (is_crowded(taken, position))
        position.x += FRAME_STEP;
    return position;
}

void edit_place_node(History *history, ElementId node, Point position)
{
    const GPtrArray *siblings = edit_find(history, node)->parent->children;
    bool others = false, placed = false;
    for (unsigned i = 0; i < siblings->len; i++) {
        const Element *sibling = siblings->pdata[i];
        others |= sibling->id != node && element_is_node(sibling);
        placed |= element_flag(sibling, FIELD_POSITION);
    }
    if (placed || !others)
        edit_set_position(history, node, position);
}

static bool joins_same_nodes(const Element *a, const Element *b)
{
    ElementId source = element_reference(a, FIELD_SOURCE),
              target = element_reference(a, FIELD_TARGET);
    ElementId from = element_reference(b, FIELD_SOURCE), to = element_reference(b, FIELD_TARGET);
    return (source == from && target == to) || (source == to && target == from);
}

/* The `number`th loop of a node: above, right, below, left, and then further out. */
static void add_loop(GArray *nails, Point node, int number)
{
    static const Point sides[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    Point out = sides[number % 4];
    int reach = (4 + 3 * (number / 4)) * GRID;
    for (int across = -2 * GRID; across <= 2 * GRID; across += 4 * GRID) {
        Point nail = {node.x + out.x * reach - out.y * across,
                      node.y + out.y * reach + out.x * across};
        g_array_append_val(nails, nail);
    }
}

/* The `number`th edge between two nodes: straight, and then bent to either side in turn. */
static void add_bend(GArray *nails, const Point ends[2], int number)
{
    Point along = point_subtract(ends[1], ends[0]);
    if (number == 0 || (along.x == 0 && along.y == 0))
        return;
    int lane = (number % 2 ? 1 : -1) * ((number + 1) / 2);
    if (along.x < 0 || (along.x == 0 && along.y < 0))
        lane = -lane;
    double scale = lane * 3 * GRID / hypot(along.x, along.y);
    Point nail = {ends[0].x + along.x / 2 - coordinate_from(along.y * scale),
                  ends[0].y + along.y / 2 + coordinate_from(along.x * scale)};
    g_array_append_val(nails, nail);
}

/* Whether another edge between the same nodes takes this route, in either direction. */
static bool is_taken(const GPtrArray *rivals, const GArray *nails)
{
    for (unsigned i = 0; i < rivals->len; i++) {
        g_autoptr(GArray) other = element_nails(rivals->pdata[i]);
        if (other->len != nails->len)
            continue;
        if (nails->len == 0)
            return true;
        Point apart =
            point_subtract(g_array_index(other, Point, 0), g_array_index(nails, Point, 0));
        if (abs(apart.x) < GRID && abs(apart.y) < GRID)
            return true;
    }
    return false;
}

/* `neighbours` holds at least the edges that join the same nodes. */
static void route_among(History *history, const Element *element, const GPtrArray *neighbours)
{
    g_autoptr(GArray) nails = g_array_new(FALSE, FALSE, sizeof(Point));
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    for (unsigned i = 0; i < neighbours->len; i++) {
        Element *other = neighbours->pdata[i];
        if (other != element && other->kind == ELEMENT_EDGE && joins_same_nodes(element, other))
            g_ptr_array_add(rivals, other);
    }
    Point ends[2];
    bool placed = edge_end_positions(history_document(history), element, ends);
    for (int number = 0; placed && number <= (int)rivals->len; number++) {
        g_array_set_size(nails, 0);
        if (element_reference(element, FIELD_SOURCE) == element_reference(element, FIELD_TARGET))
            add_loop(nails, ends[0], number);
        else
            add_bend(nails, ends, number);
        if (!is_taken(rivals, nails))
            break;
    }
    history_begin(history, "route edge");
    edit_set_nails(history, element->id, nails);
    history_commit(history);
}

void edit_route(History *history, ElementId edge)
{
    const Element *element = edit_find(history, edge);
    route_among(history, element, element->parent->children);
}

static double distance(Point a, Point b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

/* Call it before the nodes have moved. */
static void move_nails(History *history, const Element *edge, GHashTable *moved, Point offset)
{
    bool moves[] = {refers_into(edge, FIELD_SOURCE, moved), refers_into(edge, FIELD_TARGET, moved)};
    Point ends[2];
    if (!(moves[0] || moves[1]) || !edge_end_positions(history_document(history), edge, ends))
        return;
    g_autoptr(GArray) nails = element_nails(edge);
    for (unsigned i = 0; i < nails->len; i++) {
        Point *nail = &g_array_index(nails, Point, i);
        double from_source = distance(*nail, ends[0]) + 1,
               from_target = distance(*nail, ends[1]) + 1;
        double share =
            (moves[0] * from_target + moves[1] * from_source) / (from_source + from_target);
        *nail = point_add(
            *nail, (Point){coordinate_from(offset.x * share), coordinate_from(offset.y * share)});
    }
    edit_set_nails(history, edge->id, nails);
}

/* Stores the position at which each node is drawn. */
static void pin_nodes(History *history, const Element *component)
{
    g_autoptr(GArray) placements = arrange_missing(component);
    for (unsigned i = 0; i < placements->len; i++) {
        Placement placement = g_array_index(placements, Placement, i);
        Point stored;
        if (!element_position(edit_find(history, placement.node), &stored) ||
            stored.x != placement.position.x || stored.y != placement.position.y)
            edit_set_position(history, placement.node, placement.position);
    }
}

/* The list in `groups` for the two nodes of this edge, in either direction. */
static GPtrArray *group_of(GHashTable *groups, const Element *edge)
{
    ElementId source = element_reference(edge, FIELD_SOURCE),
              target = element_reference(edge, FIELD_TARGET);
    g_autofree char *key = g_strdup_printf("%u %u", MIN(source, target), MAX(source, target));
    if (!g_hash_table_contains(groups, key))
        g_hash_table_insert(groups, g_strdup(key), g_ptr_array_new());
    return g_hash_table_lookup(groups, key);
}

void edit_complete_geometry(History *history, ElementId component)
{
    const Element *owner = edit_find(history, component);
    g_autoptr(GPtrArray) edges = element_children(owner, ELEMENT_EDGE), loose = g_ptr_array_new();
    Point ends[2];
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (unsigned i = 0; i < edges->len; i++) {
        g_ptr_array_add(group_of(groups, edges->pdata[i]), edges->pdata[i]);
        if (!edge_end_positions(history_document(history), edges->pdata[i], ends))
            g_ptr_array_add(loose, edges->pdata[i]);
    }
    history_begin(history, "place");
    pin_nodes(history, owner);
    for (unsigned i = loose->len; i-- > 0;)
        route_among(history, loose->pdata[i], group_of(groups, loose->pdata[i]));
    history_commit(history);
}

void edit_move_nodes(History *history, const ElementId *nodes, unsigned count, Point offset)
{
    if (count == 0)
        return;
    const Element *component = edit_find(history, nodes[0])->parent;
    g_autoptr(GHashTable) moved = id_set(nodes, count);
    history_begin(history, "move");
    pin_nodes(history, component); /* or those without coordinates would follow */
    for (unsigned i = 0; i < component->children->len; i++)
        move_nails(history, component->children->pdata[i], moved, offset);
    for (unsigned i = 0; i < component->children->len; i++) {
        const Element *node = component->children->pdata[i];
        Point position;
        if (g_hash_table_contains(moved, GUINT_TO_POINTER(node->id)) &&
            element_position(node, &position))
            edit_set_position(history, node->id, point_add(position, offset));
    }
    history_commit(history);
}

void edit_arrange(History *history, ElementId component)
{
    const Element *parent = edit_find(history, component);
    g_autoptr(GArray) places = arrange_component(parent);
    g_autoptr(GPtrArray) edges = element_children(parent, ELEMENT_EDGE);
    history_begin(history, "arrange");
    /* In a project, even the box of an instance must lie inside its component's frame. */
    Point margin = edit_in_project(history) ? (Point){140, 100} : (Point){0, 0};
    for (unsigned i = 0; i < places->len; i++) {
        const Placement *place = &g_array_index(places, Placement, i);
        edit_set_position(history, place->node, point_add(place->position, margin));
    }
    for (unsigned i = 0; i < edges->len; i++)
        history_set(history, ((const Element *)edges->pdata[i])->id, FIELD_NAILS, "");
    for (unsigned i = 0; i < edges->len; i++)
        edit_route(history, ((const Element *)edges->pdata[i])->id);
    history_commit(history);
}
