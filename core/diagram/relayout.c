/* Layout after an edit. What changed is fitted into the old picture as it stands; if there is no
 * neat place for it, the picture is pulled apart there and squeezed together again. */
#include "core/diagram/layout.h"

#include "core/diagram/compact.h"
#include "core/diagram/plan.h"
#include "core/diagram/router.h"
#include "core/diagram/wiring.h"

enum { MOST_NEW_NODES = 4, NODE_GAP_COLUMNS = 4, NODE_GAP_ROWS = 2, NEW_NODE_COLUMNS = 14 };

typedef struct {
    Scene *scene;
    const Scene *previous;
    bool loosened;
} Refit;

/* The node as it was, unless it is new or was moved. */
static const SceneNode *unmoved(const Refit *refit, const SceneNode *node)
{
    const SceneNode *old = scene_node(refit->previous, node->id);
    bool moved = old && node->own_origin && !point_equal(old->origin, node->origin);
    return moved ? NULL : old;
}

static void wish_for_port(PortWish *wish, Area box, Point port)
{
    Heading side = area_side(box, port);
    *wish = (PortWish){.leaning = point_step((Point){0, 0}, side, 1)};
    if (heading_axis(side) == AXIS_X)
        *wish = (PortWish){.has_lane = true, .side = side, .lane = port.y - area_centre(box).y};
}

static bool has_crossing(const Scene *scene)
{
    for (int i = 0; i < scene->edge_count; i++)
        if (scene_crossings(scene, &scene->edges[i]))
            return true;
    return false;
}

/* An edge between the same unmoved nodes keeps its route, or at least wishes for its old ports. */
static void inherit_route(const Refit *refit, SceneEdge *edge)
{
    for (int end = SOURCE; end <= TARGET; end++)
        edge->wish[end] = (PortWish){.leaning = edge->wish[end].leaning};
    SceneEdge *old = scene_edge(refit->previous, edge->id);
    if (!old || !old->route.count)
        return;
    for (int end = SOURCE; end <= TARGET; end++)
        if (unmoved(refit, &refit->scene->nodes[edge->ends[end]]) !=
            &refit->previous->nodes[old->ends[end]])
            return;
    for (int end = SOURCE; end <= TARGET; end++)
        wish_for_port(&edge->wish[end], refit->previous->nodes[old->ends[end]].box,
                      *route_port(&old->route, end));
    edge->allowance = wiring_price(refit->previous, old) + 3 * COST_BEND;
    if (label_width(edge) == label_width(old) && label_height(edge) == label_height(old))
        edge->route = old->route;
}

static Area with_gap(Area box)
{
    return area_grow(box, NODE_GAP_COLUMNS, NODE_GAP_ROWS);
}

static bool crowds_a_node(const Scene *scene, const SceneNode *node, Area area)
{
    for (const SceneNode *other = scene->nodes; other < scene->nodes + scene->node_count; other++)
        if (other != node && other->box.width && area_overlaps(other->box, area))
            return true;
    return false;
}

static void make_room(Refit *refit, Axis axis, int cut, int cells)
{
    compact_make_room(refit->scene, axis, cut, cells);
    refit->loosened = true;
}

static void loosen_around(Refit *refit, const SceneNode *node, Axis axis, int cells)
{
    make_room(refit, axis, point_on(area_centre(node->box), axis) + 1, cells);
    make_room(refit, axis, point_on(area_centre(node->box), axis), cells);
}

/* Gives the node its box, and lifts the edges that end at it or are now in its way. */
static bool settle(Refit *refit, SceneNode *node, Area box)
{
    Scene *scene = refit->scene;
    node->box = box;
    for (SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++)
        if (route_touches(&edge->route, area_grow(box, 1, 1)) ||
            &scene->nodes[edge->ends[SOURCE]] == node || &scene->nodes[edge->ends[TARGET]] == node)
            edge->route = (Route){0};
    return !crowds_a_node(scene, node, area_grow(box, 2, 1));
}

static bool resize(Refit *refit, SceneNode *node, const SceneNode *old)
{
    bool framed = old->box.height > 1;
    Area least = node_least_box(node, framed), was = node_least_box(old, framed);
    if (least.width == was.width && least.height == was.height)
        return true;
    /* A box that grew for the sake of its edges does not shrink with its text. */
    int width = MAX(least.width, old->box.width > was.width ? old->box.width : 0);
    int height = MAX(least.height, old->box.height > was.height ? old->box.height : 0);
    if (crowds_a_node(refit->scene, node,
                      area_grow(area_around(area_centre(node->box), width, height), 2, 1))) {
        loosen_around(refit, node, AXIS_X, width);
        loosen_around(refit, node, AXIS_Y, height);
    }
    return settle(refit, node, area_around(area_centre(node->box), width, height));
}

/* Where a new node belongs along one axis: in line with its rank, or between the next ones.
 * `is_free` says that it is not in line with any node. */
static int expected_centre(const Scene *scene, const SceneNode *node, Area size, Axis axis,
                           bool *is_free)
{
    const SceneNode *before = NULL, *after = NULL;
    *is_free = false;
    for (const SceneNode *other = scene->nodes; other < scene->nodes + scene->node_count; other++) {
        int rank = other->rank[axis];
        if (!other->box.width)
            continue;
        if (rank == node->rank[axis])
            return point_on(area_centre(other->box), axis);
        if (rank < node->rank[axis] && (!before || rank > before->rank[axis]))
            before = other;
        if (rank > node->rank[axis] && (!after || rank < after->rank[axis]))
            after = other;
    }
    *is_free = true;
    int reach = area_size(size, axis) / 2 + (axis == AXIS_X ? NEW_NODE_COLUMNS : NODE_GAP_ROWS + 1);
    if (before && after)
        return (point_on(area_centre(before->box), axis) + point_on(area_centre(after->box), axis) +
                1) /
               2;
    return before  ? area_end(before->box, axis) + reach
           : after ? area_start(after->box, axis) - 1 - reach
                   : 0;
}

static Area expected_box(const Scene *scene, const SceneNode *node, bool is_free[2])
{
    Area size = node_least_box(node, node_needs_frame(node, scene->detail));
    Point centre = {expected_centre(scene, node, size, AXIS_X, &is_free[AXIS_X]),
                    expected_centre(scene, node, size, AXIS_Y, &is_free[AXIS_Y])};
    return area_around(centre, size.width, size.height);
}

static bool insert(Refit *refit, SceneNode *node)
{
    bool is_free[2];
    Area box = expected_box(refit->scene, node, is_free);
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        if (!crowds_a_node(refit->scene, node, with_gap(box)))
            break;
        int centre = point_on(area_centre(box), axis), cells = 2 * area_size(with_gap(box), axis);
        make_room(refit, axis, centre + !is_free[axis], cells);
        if (!is_free[axis])
            make_room(refit, axis, centre, cells);
        box = expected_box(refit->scene, node, is_free);
    }
    return settle(refit, node, box);
}

static bool refit_nodes(Refit *refit)
{
    Scene *scene = refit->scene;
    for (SceneNode *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        const SceneNode *old = unmoved(refit, node);
        if (old && !resize(refit, node, old))
            return false;
    }
    for (SceneNode *node = scene->nodes; node < scene->nodes + scene->node_count; node++)
        if (!node->box.width && !insert(refit, node))
            return false;
    return true;
}

static bool refit_edges(Refit *refit)
{
    Scene *scene = refit->scene;
    if (!wiring_route(scene, WIRE_NEATLY))
        return true;
    for (int i = 0; i < scene->node_count; i++) {
        Area room = {0};
        for (const SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++)
            if (!edge->route.count && (edge->ends[SOURCE] == i || edge->ends[TARGET] == i))
                room =
                    area_union(room, (Area){0, 0, label_width(edge) + 6, label_height(edge) + 3});
        for (Axis axis = AXIS_X; axis <= AXIS_Y && room.width; axis++)
            loosen_around(refit, &scene->nodes[i], axis, area_size(room, axis));
    }
    /* A first crossing may be one that a fresh layout avoids. */
    return !wiring_route(scene, has_crossing(refit->previous) ? WIRE_ANYHOW : WIRE_NEATLY);
}

bool layout_from(Scene *scene, const Scene *previous)
{
    Refit refit = {scene, previous, false};
    plan_scene(scene);
    int new_nodes = 0;
    for (SceneNode *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        const SceneNode *old = unmoved(&refit, node);
        node->box = old ? old->box : (Area){0};
        new_nodes += !old;
    }
    if (new_nodes > MOST_NEW_NODES || new_nodes == scene->node_count)
        return false;
    for (int i = 0; i < scene->edge_count; i++)
        inherit_route(&refit, &scene->edges[i]);
    if (!refit_nodes(&refit) || !refit_edges(&refit))
        return false;
    if (refit.loosened)
        compact_scene(scene);
    scene_move_to(scene, (Point){0, 0});
    return true;
}
