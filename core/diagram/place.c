#include "core/diagram/place.h"

#include "core/diagram/plan.h"

/* The least distances between the centres of the ranks along one axis. */
typedef struct {
    Axis axis;
    int count;
    int *distance; /* [low * count + high] */
} Spacing;

static Spacing spacing_new(const Scene *scene, Axis axis, int between_ranks)
{
    int count = scene->rank_count[axis];
    Spacing spacing = {axis, count, g_new0(int, (gsize)count *count)};
    for (int i = 1; i < count; i++)
        spacing.distance[(i - 1) * count + i] = between_ranks;
    return spacing;
}

static void keep_apart(Spacing *spacing, const SceneNode *a, const SceneNode *b, int distance)
{
    int first = a->rank[spacing->axis], second = b->rank[spacing->axis];
    int *entry = &spacing->distance[MIN(first, second) * spacing->count + MAX(first, second)];
    *entry = MAX(*entry, distance);
}

/* The centre of each rank: halfway between as early and as late as it can be. Frees the spacing. */
static int *spacing_solve(Spacing *spacing)
{
    int count = spacing->count;
    int *early = g_new0(int, count);
    int *late = g_new0(int, count);
    for (int high = 1; high < count; high++)
        for (int low = 0; low < high; low++)
            early[high] = MAX(early[high], early[low] + spacing->distance[low * count + high]);
    for (int low = count - 1; low >= 0; low--) {
        late[low] = early[count - 1];
        for (int high = low + 1; high < count; high++)
            late[low] = MIN(late[low], late[high] - spacing->distance[low * count + high]);
    }
    for (int i = 0; i < count; i++)
        early[i] = (early[i] + late[i]) / 2;
    g_free(late);
    g_free(spacing->distance);
    return early;
}

static int half_sizes(Area a, Area b, Axis axis)
{
    return (area_size(a, axis) + area_size(b, axis) + 1) / 2;
}

static Area with_margins(const SceneNode *node)
{
    const int *margin = node->margin;
    return (Area){node->box.x - margin[HEADING_LEFT], node->box.y - margin[HEADING_UP],
                  node->box.width + margin[HEADING_LEFT] + margin[HEADING_RIGHT],
                  node->box.height + margin[HEADING_UP] + margin[HEADING_DOWN]};
}

/* Columns are settled first, so that rows only need to part what still overlaps. */
static bool must_part(const SceneNode *a, const SceneNode *b, Axis axis)
{
    if (axis == AXIS_X)
        return plan_is_flat(a, b);
    return area_gap(with_margins(a), with_margins(b), AXIS_X) < 0;
}

static void place_along(Scene *scene, Axis axis)
{
    Spacing spacing = spacing_new(scene, axis, axis == AXIS_X ? 3 : 2);
    Heading forwards = axis == AXIS_X ? HEADING_RIGHT : HEADING_DOWN;
    const SceneNode *end = scene->nodes + scene->node_count;
    for (const SceneNode *a = scene->nodes; a < end; a++)
        for (const SceneNode *b = scene->nodes; b < end; b++)
            if (a->rank[axis] < b->rank[axis] && must_part(a, b, axis))
                keep_apart(&spacing, a, b,
                           half_sizes(a->box, b->box, axis) + a->margin[forwards] +
                               b->margin[heading_reverse(forwards)]);
    for (const SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++) {
        const SceneNode *a = &scene->nodes[edge->ends[SOURCE]];
        const SceneNode *b = &scene->nodes[edge->ends[TARGET]];
        int traffic = (a->degree + b->degree) / 2;
        int room =
            axis == AXIS_X ? label_width(edge) + 6 + traffic : label_height(edge) + 3 + traffic / 2;
        if (a != b && plan_is_flat(a, b) == (axis == AXIS_X))
            keep_apart(&spacing, a, b, half_sizes(a->box, b->box, axis) + room);
        else if (axis == AXIS_Y && a->rank[axis] != b->rank[axis]) /* for one bend instead of two */
            keep_apart(&spacing, a, b,
                       MIN(a->box.height, b->box.height) / 2 + label_height(edge) / 2 + 3);
    }
    int *centres = spacing_solve(&spacing);
    for (SceneNode *node = scene->nodes; node < end; node++)
        *area_coordinate(&node->box, axis) +=
            centres[node->rank[axis]] - point_on(area_centre(node->box), axis);
    g_free(centres);
}

void place_nodes(Scene *scene)
{
    place_along(scene, AXIS_X);
    place_along(scene, AXIS_Y);
}

static Area least_box(const Scene *scene, const SceneNode *node)
{
    return node_least_box(node, node_needs_frame(node, scene->detail));
}

/* Counts only the nodes that share a line, and the labels between them. */
static int least_extent(const Scene *scene, Axis axis)
{
    Spacing spacing = spacing_new(scene, axis, 1);
    const SceneNode *end = scene->nodes + scene->node_count;
    for (const SceneNode *a = scene->nodes; a < end; a++)
        for (const SceneNode *b = a + 1; b < end; b++)
            if (a->rank[!axis] == b->rank[!axis])
                keep_apart(&spacing, a, b,
                           half_sizes(least_box(scene, a), least_box(scene, b), axis) + 1);
    for (const SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++) {
        const SceneNode *a = &scene->nodes[edge->ends[SOURCE]];
        const SceneNode *b = &scene->nodes[edge->ends[TARGET]];
        if (a != b && a->rank[!axis] == b->rank[!axis])
            keep_apart(&spacing, a, b,
                       axis == AXIS_X ? label_width(edge) + 2 : label_height(edge) + 2);
    }
    int *centres = spacing_solve(&spacing);
    int extent = centres[scene->rank_count[axis] - 1] + 1;
    g_free(centres);
    return extent;
}

/* Each node and each label with the blank row that parts it from the next. */
static int least_cells(const Scene *scene)
{
    int cells = 0;
    for (const SceneNode *node = scene->nodes; node < scene->nodes + scene->node_count; node++)
        cells += least_box(scene, node).width * (least_box(scene, node).height + 1);
    for (const SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++)
        cells += label_width(edge) * (label_height(edge) + 1);
    return cells;
}

bool place_may_fit(const Scene *scene, int width, int height)
{
    return !scene->node_count ||
           (least_cells(scene) <= (gint64)width * (height + 1LL) &&
            least_extent(scene, AXIS_X) <= width && least_extent(scene, AXIS_Y) <= height);
}
