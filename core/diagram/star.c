#include "core/diagram/star.h"

enum { CENTRE = 0, LINE_COLUMNS = 6 };

/* One side of the centre, filled from the top down. */
typedef struct {
    Heading side;
    int next_row;
} Wing;

static int end_at_centre(const SceneEdge *edge)
{
    return edge->ends[SOURCE] == CENTRE ? SOURCE : TARGET;
}

/* Lanes are rows of the scene until the boxes have their places. */
static void set_lane(SceneEdge *edge, int end, Heading side, int row)
{
    edge->wish[end] = (PortWish){.has_lane = true, .side = side, .lane = row};
}

/* The box for a node whose edges meet it in these rows. */
static Area box_over(const Scene *scene, const SceneNode *node, int first_row, int last_row)
{
    Area box = node_least_box(node, last_row > first_row || node_needs_frame(node, scene->detail));
    box = area_around((Point){0, first_row + (last_row - first_row) / 2}, box.width, box.height);
    if (box.height == 1)
        return box;
    return area_union(box, (Area){box.x, first_row - 1, 1, last_row - first_row + 3});
}

static void add_neighbour(Scene *scene, int index, Wing *wing, int distance)
{
    SceneNode *node = &scene->nodes[index];
    int first_row = -1, last_row = 0;
    wing->next_row += node_least_box(node, true).height / 2;
    for (SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++) {
        int end = end_at_centre(edge), rows = MAX(label_height(edge), 1);
        if (edge->ends[!end] != index)
            continue;
        last_row = wing->next_row + rows / 2;
        first_row = first_row < 0 ? last_row : first_row;
        set_lane(edge, end, wing->side, last_row);
        set_lane(edge, !end, heading_reverse(wing->side), last_row);
        wing->next_row += rows + 1;
    }
    node->box = box_over(scene, node, first_row, last_row);
    node->rank[AXIS_X] = scene->nodes[CENTRE].rank[AXIS_X] + (wing->side == HEADING_RIGHT ? 1 : -1);
    node->box.x += wing->side == HEADING_RIGHT ? distance : -distance;
    wing->next_row = MAX(wing->next_row, area_end(node->box, AXIS_Y) + 1);
}

static void add_loop(SceneEdge *loop, Wing *wing)
{
    int rows = MAX(label_height(loop), 1);
    set_lane(loop, SOURCE, wing->side, wing->next_row + rows / 2);
    set_lane(loop, TARGET, wing->side, wing->next_row + rows);
    wing->next_row += rows + 2;
}

/* Predecessors go left and successors right; a node that is both goes where there is more room. */
static Wing *wing_for(const Scene *scene, int index, Wing wings[2])
{
    bool is_end[2] = {false, false};
    for (const SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++)
        for (int end = SOURCE; end <= TARGET; end++)
            is_end[end] |= edge->ends[end] == index;
    bool is_both = is_end[SOURCE] && is_end[TARGET];
    return &wings[is_both ? wings[1].next_row < wings[0].next_row : is_end[TARGET]];
}

/* From the middle of the centre to the middle of either column of neighbours. */
static int column_distance(const Scene *scene)
{
    int label = 0, box = 0;
    for (int i = 0; i < scene->edge_count; i++)
        label = MAX(label, label_width(&scene->edges[i]));
    for (int i = 0; i < scene->node_count; i++)
        box = MAX(box, node_least_box(&scene->nodes[i], false).width);
    return label + box + LINE_COLUMNS;
}

static void place_centre(Scene *scene)
{
    int first_row = G_MAXINT, last_row = 0;
    for (SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++) {
        first_row = MIN(first_row, edge->wish[SOURCE].lane);
        last_row = MAX(last_row, edge->wish[TARGET].lane);
    }
    scene->nodes[CENTRE].box = box_over(scene, &scene->nodes[CENTRE], first_row, last_row);
    for (SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++)
        for (int end = SOURCE; end <= TARGET; end++)
            edge->wish[end].lane -= area_centre(scene->nodes[edge->ends[end]].box).y;
}

bool star_place(Scene *scene)
{
    if (!scene->around || scene->nodes[CENTRE].degree < 3)
        return false;
    for (int i = 0; i < scene->node_count; i++)
        if (scene->nodes[i].degree > 1 && !node_needs_frame(&scene->nodes[i], DETAIL_FULL))
            return false;
    Wing wings[] = {{HEADING_LEFT, 0}, {HEADING_RIGHT, 0}};
    int distance = column_distance(scene);
    for (int i = CENTRE + 1; i < scene->node_count; i++)
        add_neighbour(scene, i, wing_for(scene, i, wings), distance);
    for (int i = 0; i < scene->edge_count; i++)
        if (edge_is_loop(&scene->edges[i]))
            add_loop(&scene->edges[i], wing_for(scene, CENTRE, wings));
    place_centre(scene);
    return true;
}
