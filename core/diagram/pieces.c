#include "core/diagram/pieces.h"

#include <stdlib.h>

static int add_piece(Pieces *self, PieceKind kind, Area area, int *first, int *second)
{
    self->pieces[self->count] = (Piece){kind, area, {first, second}, self->count};
    self->groups[self->count] = (Group){.between = {-1, -1}, .first_limit = {-1, -1}};
    return self->count++;
}

static int find_group(Pieces *self, int piece)
{
    while (self->pieces[piece].group != piece)
        piece = self->pieces[piece].group = self->pieces[self->pieces[piece].group].group;
    return piece;
}

static void join(Pieces *self, int a, int b)
{
    self->pieces[find_group(self, b)].group = find_group(self, a);
}

/* Nodes that the author put in line stay in line. Their pieces have the nodes' indices. */
static void add_nodes(Pieces *self, Scene *scene)
{
    Axis axis = self->axis;
    for (int i = 0; i < scene->node_count; i++) {
        SceneNode *node = &scene->nodes[i];
        add_piece(self, PIECE_NODE, node->box, area_coordinate(&node->box, axis), NULL);
        for (int k = 0; k < i && node->box.width; k++)
            if (scene->nodes[k].box.width && scene->nodes[k].rank[axis] == node->rank[axis] &&
                area_gap(scene->nodes[k].box, node->box, axis) < 0)
                join(self, k, i);
    }
}

static void add_label(Pieces *self, Route *route, const int *piece_of_point)
{
    int label = add_piece(self, PIECE_LABEL, route->label,
                          area_coordinate(&route->label, self->axis), NULL);
    const int *ends = piece_of_point + route->label_segment;
    if (ends[0] == ends[1])
        join(self, ends[0], label);
    else
        memcpy(self->groups[label].between, ends, 2 * sizeof *ends);
}

static void add_route(Pieces *self, SceneEdge *edge)
{
    Route *route = &edge->route;
    Axis axis = self->axis;
    int piece_of_point[ROUTE_POINTS], last = route->count - 1;
    for (int i = 0; i <= last; i++) {
        Point *point = &route->points[i];
        if (i < last && point_on(point[0], axis) == point_on(point[1], axis)) {
            piece_of_point[i] = piece_of_point[i + 1] =
                add_piece(self, PIECE_LINE, area_spanning(point[0], point[1]),
                          point_coordinate(point, axis), point_coordinate(point + 1, axis));
            i++;
        } else {
            piece_of_point[i] =
                add_piece(self, i ? PIECE_ARROW : PIECE_EXIT, area_spanning(*point, *point),
                          point_coordinate(point, axis), NULL);
        }
    }
    join(self, edge->ends[SOURCE], piece_of_point[0]);
    join(self, edge->ends[TARGET], piece_of_point[last]);
    for (int i = 0; i < last; i++) {
        int length = point_on(route->points[i + 1], axis) - point_on(route->points[i], axis);
        int sign = (length > 0) - (length < 0);
        self->groups[piece_of_point[i]].pull += sign;
        self->groups[piece_of_point[i + 1]].pull -= sign;
    }
    if (route->label.width)
        add_label(self, route, piece_of_point);
}

static void gather_groups(Pieces *self)
{
    for (int i = 0; i < self->count; i++) {
        Piece *piece = &self->pieces[i];
        piece->group = find_group(self, i);
        Group *group = &self->groups[piece->group];
        if (piece->group != i) {
            group->pull += self->groups[i].pull;
            self->groups[i].pull = 0;
        }
        if (!piece->area.width)
            continue;
        int start = area_start(piece->area, self->axis), end = area_end(piece->area, self->axis);
        bool empty = group->start == group->end;
        group->start = empty ? start : MIN(group->start, start);
        group->end = empty ? end : MAX(group->end, end);
    }
}

static void add_limit(Pieces *self, int behind, int ahead, int slack)
{
    if (behind == ahead)
        return;
    Limit limit = {
        {behind, ahead},
        MAX(slack, 0),
        {self->groups[ahead].first_limit[BACKWARDS], self->groups[behind].first_limit[FORWARDS]}};
    self->groups[ahead].first_limit[BACKWARDS] = (int)self->limits->len;
    self->groups[behind].first_limit[FORWARDS] = (int)self->limits->len;
    g_array_append_val(self->limits, limit);
}

/* Horizontal lines may lie in adjacent rows, unless their bends would touch. */
static bool ends_are_close(Area a, Area b)
{
    int a_last = a.x + a.width - 1, b_last = b.x + b.width - 1;
    return abs(a.x - b.x) < 2 || abs(a_last - b_last) < 2 || abs(a.x - b_last) < 2 ||
           abs(a_last - b.x) < 2;
}

static int wanted_gap(Axis axis, const Piece *a, const Piece *b)
{
    static const uint8_t gaps[2][5][5] = {
        /* node, label, line, exit, arrow */
        {{3, 1, 1, 2, 2}, {1, 1, 1, 0, 1}, {1, 1, 1, 1, 1}, {2, 0, 1, 2, 2}, {2, 1, 1, 2, 2}},
        {{1, 1, 1, 1, 1}, {1, 1, 1, 0, 0}, {1, 1, 0, 0, 0}, {1, 0, 0, 1, 0}, {1, 0, 0, 0, 1}},
    };
    if (a->kind == PIECE_LINE && b->kind == PIECE_LINE && ends_are_close(a->area, b->area))
        return 1;
    return gaps[axis][a->kind][b->kind];
}

static int compare_starts(gconstpointer a, gconstpointer b, gpointer axis)
{
    return area_start(((const Piece *)a)->area, *(Axis *)axis) -
           area_start(((const Piece *)b)->area, *(Axis *)axis);
}

/* Pieces that would meet or touch if they slid keep their order and a gap. */
static void limit_neighbours(Pieces *self)
{
    Axis axis = self->axis;
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(Piece));
    for (int i = 0; i < self->count; i++)
        if (self->pieces[i].area.width)
            g_array_append_val(sorted, self->pieces[i]);
    g_array_sort_with_data(sorted, compare_starts, &axis);
    for (guint i = 0; i < sorted->len; i++)
        for (guint k = i + 1; k < sorted->len; k++) {
            const Piece *a = &g_array_index(sorted, Piece, i),
                        *b = &g_array_index(sorted, Piece, k);
            int reach = axis == AXIS_Y && a->kind == PIECE_NODE && b->kind == PIECE_NODE ? 2 : 1;
            if (area_gap(a->area, b->area, !axis) >= reach)
                continue;
            int gap = area_gap(a->area, b->area, axis);
            if (gap >= 0)
                add_limit(self, a->group, b->group, gap - wanted_gap(axis, a, b));
        }
}

/* What the author drew left of or above something else stays so. */
static void limit_order(Pieces *self, const Scene *scene)
{
    Axis axis = self->axis;
    for (int i = 0; i < scene->node_count; i++)
        for (int k = 0; k < scene->node_count; k++) {
            const SceneNode *a = &scene->nodes[i], *b = &scene->nodes[k];
            int distance =
                point_on(area_centre(b->box), axis) - point_on(area_centre(a->box), axis);
            if (a->box.width && b->box.width && a->rank[axis] + 1 == b->rank[axis])
                add_limit(self, self->pieces[i].group, self->pieces[k].group,
                          distance - (axis == AXIS_X ? 2 : 1));
        }
}

Pieces *pieces_new(Scene *scene, Axis axis)
{
    int most = scene->node_count;
    for (int i = 0; i < scene->edge_count; i++)
        most += scene->edges[i].route.count + 1;
    Pieces *self = g_new(Pieces, 1);
    *self = (Pieces){axis, 0, g_new(Piece, most), g_new(Group, most),
                     g_array_new(FALSE, FALSE, sizeof(Limit))};
    add_nodes(self, scene);
    for (int i = 0; i < scene->edge_count; i++)
        if (scene->edges[i].route.count > 1)
            add_route(self, &scene->edges[i]);
    gather_groups(self);
    limit_neighbours(self);
    if (!scene->around)
        limit_order(self, scene);
    return self;
}

void pieces_finish(Pieces *pieces)
{
    for (const Piece *piece = pieces->pieces; piece < pieces->pieces + pieces->count; piece++)
        for (int i = 0; i < 2 && piece->coordinates[i]; i++)
            *piece->coordinates[i] += pieces->groups[piece->group].shift;
    g_array_unref(pieces->limits);
    g_free(pieces->groups);
    g_free(pieces->pieces);
    g_free(pieces);
}
