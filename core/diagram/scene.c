#include "core/diagram/scene.h"

#include "core/diagram/arrange.h"
#include "core/diagram/id_index.h"

enum {
    HUGE_NODES = 100,
    HUGE_EDGES = 250,
    HUGE_LINKS = 150, /* edges other than loops, which never cross */
    HUGE_DEGREE = 50, /* links at one node */
    NEIGHBOURHOOD_EDGES = 16,
    NEIGHBOUR_COLUMN = 1000, /* pixels; far enough for every edge to count as flat */
    NEIGHBOUR_ROW = 60,
    FARTHEST = 1000000, /* pixels; keeps sums and products of coordinates in range */
};

/* Counts one more edge at the node, and returns how many it has. */
static int count_edge_at(GHashTable *degrees, ElementId node)
{
    int degree = MAX(id_index_get(degrees, node), 0) + 1;
    id_index_set(degrees, node, degree);
    return degree;
}

bool diagram_is_huge(const Element *component)
{
    if (component->children->len > HUGE_NODES + HUGE_EDGES)
        return true;
    g_autoptr(GHashTable) degrees = g_hash_table_new(NULL, NULL);
    int nodes = 0, edges = 0, links = 0;
    for (guint i = 0; i < component->children->len; i++) {
        const Element *child = component->children->pdata[i];
        ElementId source = element_reference(child, FIELD_SOURCE);
        ElementId target = element_reference(child, FIELD_TARGET);
        nodes += element_is_node(child);
        edges += child->kind == ELEMENT_EDGE;
        links += source != target;
        if (source != target && (count_edge_at(degrees, source) > HUGE_DEGREE ||
                                 count_edge_at(degrees, target) > HUGE_DEGREE))
            return true;
    }
    return nodes > HUGE_NODES || edges > HUGE_EDGES ||
           links > MIN(HUGE_LINKS, 3 * nodes + HUGE_DEGREE);
}

SceneNode *scene_node(const Scene *scene, ElementId id)
{
    int i = id_index_get(scene->index, id);
    return i >= 0 && i < scene->node_count && scene->nodes[i].id == id ? &scene->nodes[i] : NULL;
}

SceneEdge *scene_edge(const Scene *scene, ElementId id)
{
    int i = id_index_get(scene->index, id);
    return i >= 0 && i < scene->edge_count && scene->edges[i].id == id ? &scene->edges[i] : NULL;
}

static Point within_reach(Point point)
{
    return (Point){CLAMP(point.x, -FARTHEST, FARTHEST), CLAMP(point.y, -FARTHEST, FARTHEST)};
}

static void add_node(Scene *scene, const Document *document, const Element *node, Point origin)
{
    ElementId final = element_reference(node->parent, FIELD_FINAL);
    Point stored;
    scene->nodes[scene->node_count++] = (SceneNode){
        .id = node->id,
        .kind = node->kind,
        .initial = element_reference(node->parent, FIELD_INITIAL) == node->id,
        .final = final == node->id,
        .dead_end = node->kind == ELEMENT_LOCATION && !final,
        .caption = caption_of_node(document, node, scene->detail),
        .origin = within_reach(origin),
        .own_origin = element_position(node, &stored) && point_equal(stored, origin),
    };
    id_index_set(scene->index, node->id, scene->node_count - 1);
}

static LeftOut edge_ends(const Element *edge)
{
    return (LeftOut){
        edge->id, {element_reference(edge, FIELD_SOURCE), element_reference(edge, FIELD_TARGET)}};
}

static void add_edge(Scene *scene, const Element *edge, int number)
{
    LeftOut link = edge_ends(edge);
    SceneNode *source = scene_node(scene, link.ends[SOURCE]);
    SceneNode *target = scene_node(scene, link.ends[TARGET]);
    if (!source || !target) {
        g_array_append_val(scene->left_out, link);
        return;
    }
    source->degree++;
    target->degree++;
    GArray *nails = element_nails(edge);
    if (scene->around || !source->own_origin || !target->own_origin)
        g_array_set_size(nails, 0);
    for (guint i = 0; i < nails->len; i++)
        g_array_index(nails, Point, i) = within_reach(g_array_index(nails, Point, i));
    scene->edges[scene->edge_count++] = (SceneEdge){
        .id = edge->id,
        .number = number,
        .ends = {source - scene->nodes, target - scene->nodes},
        .dashed = element_flag(edge, FIELD_UNCONTROLLED),
        .caption = caption_of_edge(edge, number, scene->detail),
        .nails = nails,
    };
    id_index_set(scene->index, edge->id, scene->edge_count - 1);
}

static void add_whole(Scene *scene, const Document *document, const Element *component,
                      const GPtrArray *edges)
{
    g_autoptr(GArray) placements = arrange_missing(component);
    scene->nodes = g_new(SceneNode, placements->len);
    scene->edges = g_new(SceneEdge, edges->len);
    for (guint i = 0; i < placements->len; i++) {
        Placement placement = g_array_index(placements, Placement, i);
        add_node(scene, document, document_find(document, placement.node), placement.position);
    }
    for (guint i = 0; i < edges->len; i++)
        add_edge(scene, edges->pdata[i], (int)i + 1);
}

static const Element *node_in(const Document *document, const Element *component, ElementId id)
{
    const Element *node = document_find(document, id);
    return node && node->parent == component && element_is_node(node) ? node : NULL;
}

/* The node that is asked for, an end of the edge that is, the initial location, or any node. */
static const Element *find_centre(const Document *document, const Element *component,
                                  ElementId around)
{
    const Element *asked = document_find(document, around);
    LeftOut link = asked ? edge_ends(asked) : (LeftOut){0};
    ElementId candidates[] = {around, link.ends[SOURCE], link.ends[TARGET],
                              element_reference(component, FIELD_INITIAL)};
    const Element *centre = NULL;
    for (size_t i = 0; !centre && i < G_N_ELEMENTS(candidates); i++)
        centre = node_in(document, component, candidates[i]);
    for (guint i = 0; !centre && i < component->children->len; i++)
        if (element_is_node(component->children->pdata[i]))
            centre = component->children->pdata[i];
    return centre;
}

/* Predecessors stand in a column on the left and successors on the right. */
static void line_up_neighbours(Scene *scene)
{
    int count[2] = {0}, placed[2] = {0};
    for (int i = 1; i < scene->node_count; i++)
        count[scene->nodes[i].origin.x > 0]++;
    for (int i = 1; i < scene->node_count; i++) {
        int side = scene->nodes[i].origin.x > 0;
        scene->nodes[i].origin.y = (placed[side]++ - (count[side] - 1) / 2) * NEIGHBOUR_ROW;
    }
}

static void add_neighbourhood(Scene *scene, const Document *document, const Element *centre,
                              const GPtrArray *edges)
{
    g_autoptr(GArray) incident = g_array_new(FALSE, FALSE, sizeof(guint));
    guint first = 0;
    for (guint i = 0; i < edges->len; i++) {
        LeftOut link = edge_ends(edges->pdata[i]);
        if (link.edge == scene->around)
            first = incident->len / NEIGHBOURHOOD_EDGES * NEIGHBOURHOOD_EDGES;
        if (link.ends[SOURCE] == centre->id || link.ends[TARGET] == centre->id)
            g_array_append_val(incident, i);
    }
    scene->nodes = g_new(SceneNode, NEIGHBOURHOOD_EDGES + 1);
    scene->edges = g_new(SceneEdge, NEIGHBOURHOOD_EDGES);
    add_node(scene, document, centre, (Point){0, 0});
    for (guint i = 0; i < incident->len; i++) {
        guint place = g_array_index(incident, guint, i);
        LeftOut link = edge_ends(edges->pdata[place]);
        if (i < first || i >= first + NEIGHBOURHOOD_EDGES) {
            g_array_append_val(scene->left_out, link);
            continue;
        }
        bool outgoing = link.ends[SOURCE] == centre->id;
        const Element *other = node_in(document, centre->parent, link.ends[outgoing]);
        if (other && !scene_node(scene, other->id))
            add_node(scene, document, other,
                     (Point){outgoing ? NEIGHBOUR_COLUMN : -NEIGHBOUR_COLUMN, 0});
        add_edge(scene, edges->pdata[place], (int)place + 1);
    }
    line_up_neighbours(scene);
}

static void add_component(Scene *scene, const Document *document, const Element *component,
                          ElementId around)
{
    g_autoptr(GPtrArray) edges = element_children(component, ELEMENT_EDGE);
    const Element *centre =
        around || diagram_is_huge(component) ? find_centre(document, component, around) : NULL;
    if (centre) {
        const Element *asked = document_find(document, around);
        scene->around = asked && asked->parent == component ? around : centre->id;
        add_neighbourhood(scene, document, centre, edges);
    } else {
        add_whole(scene, document, component, edges);
    }
    for (guint i = 0; i < edges->len; i++) {
        SceneNode *source = scene_node(scene, element_reference(edges->pdata[i], FIELD_SOURCE));
        if (source)
            source->dead_end = false;
    }
}

Scene *scene_new(const Document *document, const DiagramRequest *request)
{
    Scene *scene = g_new0(Scene, 1);
    scene->component = request->component;
    scene->detail = request->detail;
    scene->index = g_hash_table_new(NULL, NULL);
    scene->left_out = g_array_new(FALSE, FALSE, sizeof(LeftOut));
    const Element *component = document_find(document, request->component);
    if (component)
        add_component(scene, document, component, request->around);
    return scene;
}

void scene_free(Scene *scene)
{
    if (!scene)
        return;
    for (int i = 0; i < scene->node_count; i++)
        caption_clear(&scene->nodes[i].caption);
    for (int i = 0; i < scene->edge_count; i++) {
        caption_clear(&scene->edges[i].caption);
        g_array_unref(scene->edges[i].nails);
    }
    g_free(scene->nodes);
    g_free(scene->edges);
    g_hash_table_unref(scene->index);
    g_array_unref(scene->left_out);
    g_free(scene);
}

/* The cells on either side of a node's text, the status cell included. */
static int node_side_width(const SceneNode *node, bool framed)
{
    if (node->kind == ELEMENT_FORK || node->kind == ELEMENT_JOIN)
        return 4;
    return node->final || (node->initial && !framed) ? 3 : 2;
}

Area node_least_box(const SceneNode *node, bool framed)
{
    const TextBlock *text = &node->caption.block;
    return (Area){0, 0, text->width + 2 * node_side_width(node, framed),
                  framed ? text->height + 2 : 1};
}

bool node_needs_frame(const SceneNode *node, Detail detail)
{
    return detail == DETAIL_FULL &&
           (node->kind == ELEMENT_LOCATION || node->kind == ELEMENT_INSTANCE);
}

Area route_bounds(const Route *route)
{
    Area bounds = route->count ? route->label : (Area){0};
    for (int i = 1; i < route->count; i++)
        bounds = area_union(bounds, area_spanning(route->points[i - 1], route->points[i]));
    return bounds;
}

bool route_touches(const Route *route, Area area)
{
    for (int i = 1; i < route->count; i++)
        if (area_overlaps(area_spanning(route->points[i - 1], route->points[i]), area))
            return true;
    return route->count && route->label.width && area_overlaps(route->label, area);
}

int route_crossings(const Route *a, const Route *b)
{
    int crossings = 0;
    for (int i = 1; i < a->count; i++)
        crossings += route_touches(b, area_spanning(a->points[i - 1], a->points[i]));
    return crossings;
}

int scene_crossings(const Scene *scene, const SceneEdge *edge)
{
    int crossings = 0;
    for (const SceneEdge *other = scene->edges; other < scene->edges + scene->edge_count; other++)
        crossings += other != edge ? route_crossings(&edge->route, &other->route) : 0;
    return crossings;
}

Area scene_bounds(const Scene *scene)
{
    Area bounds = {0};
    for (int i = 0; i < scene->node_count; i++)
        bounds = area_union(bounds, scene->nodes[i].box);
    for (int i = 0; i < scene->edge_count; i++)
        bounds = area_union(bounds, route_bounds(&scene->edges[i].route));
    return bounds;
}

void scene_move_to(Scene *scene, Point corner)
{
    Area bounds = scene_bounds(scene);
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int shift = point_on(corner, axis) - area_start(bounds, axis);
        for (int i = 0; i < scene->node_count; i++)
            *area_coordinate(&scene->nodes[i].box, axis) += shift;
        for (int i = 0; i < scene->edge_count; i++) {
            Route *route = &scene->edges[i].route;
            *area_coordinate(&route->label, axis) += shift;
            for (int k = 0; k < route->count; k++)
                *point_coordinate(&route->points[k], axis) += shift;
        }
    }
}
