/* Where elements are in a diagram, and what lies next to them. */
#include "core/diagram/private.h"

static const SceneEdge *drawn_edge(const Diagram *diagram, ElementId id)
{
    const SceneEdge *edge = scene_edge(diagram->scene, id);
    return edge && edge->route.count ? edge : NULL;
}

bool diagram_area(const Diagram *diagram, ElementId element, Area *area)
{
    const SceneNode *node = scene_node(diagram->scene, element);
    const SceneEdge *edge = drawn_edge(diagram, element);
    if (node || edge)
        *area = node ? node->box : route_bounds(&edge->route);
    return node || edge;
}

bool diagram_focus_area(const Diagram *diagram, ElementId element, Area *area)
{
    const SceneEdge *edge = drawn_edge(diagram, element);
    if (!edge)
        return diagram_area(diagram, element, area);
    Point arrow = edge->route.points[edge->route.count - 1];
    *area = edge->route.label.width ? edge->route.label : area_spanning(arrow, arrow);
    return true;
}

bool diagram_cursor(const Diagram *diagram, ElementId element, Point *cell)
{
    const SceneNode *node = scene_node(diagram->scene, element);
    const SceneEdge *edge = drawn_edge(diagram, element);
    if (node)
        *cell = paint_name_start(node);
    else if (edge)
        *cell =
            label_width(edge) ? paint_label_start(edge) : edge->route.points[edge->route.count - 1];
    return node || edge;
}

/* Columns count half, and being off to the side counts thrice. Negative if `to` is not that way. */
static int directed_distance(Area from, Area to, Heading heading)
{
    Axis along = heading_axis(heading);
    int scale[] = {1, 2};
    int ahead = point_on(area_centre(to), along) - point_on(area_centre(from), along);
    int aside = ABS(point_on(area_centre(to), !along) - point_on(area_centre(from), !along));
    ahead *= heading <= HEADING_DOWN ? scale[along] : -scale[along];
    if (ahead <= 0)
        return -1;
    /* What is mostly beside the start is a last resort. */
    enum { LAST_RESORT = 100000 };
    int beside = area_gap(from, to, along) < 0 ? LAST_RESORT : 0;
    return ahead + scale[!along] * (aside + 2 * MAX(0, area_gap(from, to, !along) + 1)) + beside;
}

ElementId diagram_node_towards(const Diagram *diagram, ElementId from, Heading heading)
{
    const Scene *scene = diagram->scene;
    Area start;
    if (!diagram_focus_area(diagram, from, &start))
        return NO_ELEMENT;
    ElementId nearest = NO_ELEMENT;
    int least = G_MAXINT;
    const SceneNode *origin = scene_node(scene, from);
    for (const SceneNode *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        /* Boxes of different sizes in one line have centres that differ a little. */
        Axis along = heading_axis(heading);
        bool in_line = origin && origin->rank[along] == node->rank[along] &&
                       area_gap(start, node->box, along) < 0;
        int distance = directed_distance(start, node->box, heading);
        if (!in_line && distance >= 0 && distance < least) {
            least = distance;
            nearest = node->id;
        }
    }
    return nearest;
}

typedef struct {
    ElementId edge;
    int position;
} Port;

/* The distance along the box's rim, clockwise from its top left corner. */
static int rim_position(Area box, Point port)
{
    int x = port.x - box.x, y = port.y - box.y;
    switch (area_side(box, port)) {
    case HEADING_UP:
        return x;
    case HEADING_RIGHT:
        return box.width + y;
    case HEADING_DOWN:
        return 2 * box.width + box.height - x;
    default:
        return 2 * (box.width + box.height) - y;
    }
}

static int compare_ports(gconstpointer a, gconstpointer b)
{
    const Port *first = a, *second = b;
    return (first->position > second->position) - (first->position < second->position);
}

GArray *diagram_edges_around(const Diagram *diagram, ElementId node)
{
    Scene *scene = diagram->scene;
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(Port));
    for (SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++) {
        int end = scene->nodes[edge->ends[SOURCE]].id == node ? SOURCE : TARGET;
        const SceneNode *here = &scene->nodes[edge->ends[end]];
        if (here->id != node)
            continue;
        Port port = {edge->id, edge->route.count
                                   ? rim_position(here->box, *route_port(&edge->route, end))
                                   : G_MAXINT};
        g_array_append_val(ports, port);
    }
    g_array_sort(ports, compare_ports);
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(ElementId));
    for (guint i = 0; i < ports->len; i++)
        g_array_append_val(edges, g_array_index(ports, Port, i).edge);
    for (guint i = 0; i < scene->left_out->len && node != NO_ELEMENT; i++) {
        const LeftOut *link = &g_array_index(scene->left_out, LeftOut, i);
        if (link->ends[SOURCE] == node || link->ends[TARGET] == node)
            g_array_append_val(edges, link->edge);
    }
    return edges;
}

Offscreen diagram_offscreen(const Diagram *diagram, Area view)
{
    const Scene *scene = diagram->scene;
    Offscreen counts = {0};
    for (const SceneNode *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        counts.left += node->box.x < view.x;
        counts.above += node->box.y < view.y;
        counts.right += area_end(node->box, AXIS_X) > area_end(view, AXIS_X);
        counts.below += area_end(node->box, AXIS_Y) > area_end(view, AXIS_Y);
    }
    return counts;
}
