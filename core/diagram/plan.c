#include "core/diagram/plan.h"

#include <stdlib.h>

enum {
    MARGIN_COLUMNS = 3,
    MARGIN_ROWS = 2,
    WIDEST_MARGIN = 180,
    STACKED_LOOPS = 3,  /* this many on one node are listed down its sides instead of nested */
    FRAMED_DEGREE = 10, /* from here on labelled edges need more than the sides of one row */
};

/* The rows beside a node that lanes have taken, relative to its centre. */
typedef struct {
    bool used;
    int top, bottom; /* of the lines and their labels */
    int first_port, last_port;
} Stack;

typedef struct {
    Scene *scene;
    Stack (*stacks)[2]; /* by node: right, left */
    int (*traffic)[4];  /* by node and side: edges that are expected there */
} Plan;

bool plan_is_flat(const SceneNode *a, const SceneNode *b)
{
    if (a->rank[AXIS_Y] == b->rank[AXIS_Y] || a->rank[AXIS_X] == b->rank[AXIS_X])
        return a->rank[AXIS_Y] == b->rank[AXIS_Y];
    return 2 * abs(a->origin.x - b->origin.x) > 3 * abs(a->origin.y - b->origin.y);
}

static Heading main_heading(Point direction)
{
    if (abs(direction.x) >= abs(direction.y))
        return direction.x >= 0 ? HEADING_RIGHT : HEADING_LEFT;
    return direction.y > 0 ? HEADING_DOWN : HEADING_UP;
}

/* How far the nails lie, on average, from the middle between the edge's ends. */
static Point bulge(const Scene *scene, const SceneEdge *edge)
{
    gint64 x = 0, y = 0, count = edge->nails->len;
    if (!count)
        return (Point){0, 0};
    for (guint i = 0; i < count; i++) {
        x += g_array_index(edge->nails, Point, i).x;
        y += g_array_index(edge->nails, Point, i).y;
    }
    Point a = scene->nodes[edge->ends[SOURCE]].origin, b = scene->nodes[edge->ends[TARGET]].origin;
    return (Point){x / count - (a.x + b.x) / 2, y / count - (a.y + b.y) / 2};
}

static void set_leanings(Plan *plan, SceneEdge *edge)
{
    for (int end = SOURCE; end <= TARGET; end++) {
        Point here = plan->scene->nodes[edge->ends[end]].origin;
        Point next = plan->scene->nodes[edge->ends[!end]].origin;
        if (edge->nails->len)
            next = g_array_index(edge->nails, Point, end == SOURCE ? 0 : edge->nails->len - 1);
        Point direction = {next.x - here.x, next.y - here.y};
        edge->wish[end] = (PortWish){.leaning = edge->nails->len ? direction : (Point){0, 0}};
        if (!edge_is_loop(edge))
            plan->traffic[edge->ends[end]][main_heading(direction)]++;
    }
}

/* Whether a third node stands in the line that two nodes share. */
static bool is_obstructed(const Scene *scene, const SceneNode *a, const SceneNode *b, Axis along)
{
    int low = MIN(a->rank[along], b->rank[along]), high = MAX(a->rank[along], b->rank[along]);
    for (int i = 0; i < scene->node_count; i++) {
        const SceneNode *node = &scene->nodes[i];
        if (node->rank[!along] == a->rank[!along] && node->rank[along] > low &&
            node->rank[along] < high)
            return true;
    }
    return false;
}

static bool may_grow_tall(const Scene *scene, const SceneNode *node)
{
    return scene->detail != DETAIL_NAMES &&
           (node->kind == ELEMENT_LOCATION || node->kind == ELEMENT_INSTANCE);
}

static int compare_by_height(gconstpointer a, gconstpointer b, gpointer scene)
{
    const SceneEdge *first = *(SceneEdge *const *)a, *second = *(SceneEdge *const *)b;
    int difference = bulge(scene, first).y - bulge(scene, second).y;
    return difference ? difference : first->number - second->number;
}

/* The edges between the same two nodes, in either direction, from the top down; loops in file
 * order. Empty unless `first` is the first of them. */
static GPtrArray *bundle_led_by(Scene *scene, const SceneEdge *first)
{
    GPtrArray *bundle = g_ptr_array_new();
    for (SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++) {
        bool same = edge->ends[SOURCE] == first->ends[SOURCE];
        if (edge->ends[!same] != first->ends[SOURCE] || edge->ends[same] != first->ends[TARGET])
            continue;
        if (edge < first)
            break;
        g_ptr_array_add(bundle, edge);
    }
    if (!edge_is_loop(first))
        g_ptr_array_sort_with_data(bundle, compare_by_height, scene);
    return bundle;
}

static void give_lane(Plan *plan, SceneEdge *edge, int end, Heading side, int lane, int top,
                      int bottom)
{
    edge->wish[end] = (PortWish){.has_lane = true, .side = side, .lane = lane};
    Stack *stack = &plan->stacks[edge->ends[end]][side == HEADING_LEFT];
    if (!stack->used)
        *stack = (Stack){true, top, bottom, lane, lane};
    *stack = (Stack){true, MIN(stack->top, top), MAX(stack->bottom, bottom),
                     MIN(stack->first_port, lane), MAX(stack->last_port, lane)};
}

static int rows_of(const SceneEdge *edge)
{
    return MAX(label_height(edge), 1);
}

/* Straight lines one under the other, between two nodes that grow tall enough for them. */
static void stack_bundle(Plan *plan, const GPtrArray *bundle)
{
    int span = 0;
    for (guint i = 1; i < bundle->len; i++)
        span += (rows_of(bundle->pdata[i - 1]) - 1) / 2 + 2 + rows_of(bundle->pdata[i]) / 2;
    int top = -(span / 2) - rows_of(bundle->pdata[0]) / 2;
    for (guint i = 0; i < bundle->len; i++) {
        SceneEdge *edge = bundle->pdata[i];
        const SceneNode *nodes = plan->scene->nodes;
        bool rightwards =
            nodes[edge->ends[SOURCE]].rank[AXIS_X] < nodes[edge->ends[TARGET]].rank[AXIS_X];
        for (int end = SOURCE; end <= TARGET; end++)
            give_lane(plan, edge, end, rightwards == (end == SOURCE) ? HEADING_RIGHT : HEADING_LEFT,
                      top + rows_of(edge) / 2, top, top + rows_of(edge) - 1);
        top += rows_of(edge) + 1;
    }
}

static void widen_margin(SceneNode *node, Heading side, int cells)
{
    node->margin[side] = MAX(node->margin[side], cells);
}

/* Edges that run side by side, or around a node in their way, need room beside both ends. */
static void make_room_beside(Plan *plan, const GPtrArray *bundle, Axis along, bool obstructed)
{
    int total = 0, largest = 0;
    for (guint i = 0; i < bundle->len; i++) {
        const SceneEdge *edge = bundle->pdata[i];
        int size = along == AXIS_X ? rows_of(edge) + 1 : MAX(label_width(edge), 1) + 1;
        total += size;
        largest = MAX(largest, size);
    }
    const SceneEdge *first = bundle->pdata[0];
    for (int end = SOURCE; end <= TARGET; end++) {
        SceneNode *node = &plan->scene->nodes[first->ends[end]];
        int room = (total + (bundle->len > 1 || obstructed ? largest : 0)) / 2;
        if (!obstructed)
            room -= area_size(node->box, !along) / 2;
        widen_margin(node, along == AXIS_X ? HEADING_UP : HEADING_LEFT, room);
        widen_margin(node, along == AXIS_X ? HEADING_DOWN : HEADING_RIGHT, room);
    }
}

static void plan_bundle(Plan *plan, const GPtrArray *bundle)
{
    const Scene *scene = plan->scene;
    const SceneEdge *first = bundle->pdata[0];
    const SceneNode *a = &scene->nodes[first->ends[SOURCE]],
                    *b = &scene->nodes[first->ends[TARGET]];
    Axis along = plan_is_flat(a, b) ? AXIS_X : AXIS_Y;
    bool in_line = a->rank[!along] == b->rank[!along];
    bool obstructed = in_line && is_obstructed(scene, a, b, along);
    bool stackable = bundle->len == 1 || (may_grow_tall(scene, a) && may_grow_tall(scene, b) &&
                                          (scene->detail == DETAIL_FULL || bundle->len > 3));
    if (along == AXIS_X && in_line && !obstructed && stackable)
        stack_bundle(plan, bundle);
    else
        make_room_beside(plan, bundle, along, obstructed);
}

/* A loop runs out through its label and back in the row below it; a blank row follows. */
static int loop_rows(const GPtrArray *loops, guint from, guint to)
{
    int rows = 0;
    for (guint i = from; i < to; i++)
        rows += rows_of(loops->pdata[i]) + 2;
    return rows;
}

/* Lists some of the loops down one side, half above and half below the lanes that it has. */
static void stack_side(Plan *plan, const GPtrArray *loops, guint from, guint to, Heading side)
{
    int index = ((const SceneEdge *)loops->pdata[0])->ends[SOURCE];
    Stack middle = plan->stacks[index][side == HEADING_LEFT];
    guint half = (from + to + 1) / 2;
    int top = middle.used ? middle.top - loop_rows(loops, from, half)
                          : -((loop_rows(loops, from, to) - 1) / 2);
    for (guint i = from; i < to; i++) {
        SceneEdge *loop = loops->pdata[i];
        top = middle.used && i == half ? middle.bottom + 2 : top;
        int bottom = top + rows_of(loop);
        give_lane(plan, loop, SOURCE, side, top + rows_of(loop) / 2, top, bottom);
        give_lane(plan, loop, TARGET, side, bottom, top, bottom);
        widen_margin(&plan->scene->nodes[index], side, label_width(loop) + 5);
        top = bottom + 2;
    }
}

static int side_load(const Plan *plan, int index, Heading side)
{
    const Stack *stack = &plan->stacks[index][side == HEADING_LEFT];
    return (stack->used ? stack->bottom - stack->top + 2 : 0) + 4 * plan->traffic[index][side];
}

/* The first go on the left and the rest on the right, so that both sides are about as full. */
static void stack_loops(Plan *plan, const GPtrArray *loops)
{
    int index = ((const SceneEdge *)loops->pdata[0])->ends[SOURCE];
    int left = side_load(plan, index, HEADING_LEFT), right = side_load(plan, index, HEADING_RIGHT);
    guint split = 0;
    while (split < loops->len &&
           left + loop_rows(loops, 0, split + 1) < right + loop_rows(loops, split, loops->len))
        split++;
    stack_side(plan, loops, 0, split, HEADING_LEFT);
    stack_side(plan, loops, split, loops->len, HEADING_RIGHT);
}

static void nest_loop(Plan *plan, SceneEdge *loop)
{
    SceneNode *node = &plan->scene->nodes[loop->ends[SOURCE]];
    int *traffic = plan->traffic[loop->ends[SOURCE]];
    Heading side = main_heading(bulge(plan->scene, loop));
    if (!loop->nails->len) {
        static const Heading preferred[] = {HEADING_UP, HEADING_RIGHT, HEADING_DOWN, HEADING_LEFT};
        side = preferred[0];
        for (size_t i = 1; i < G_N_ELEMENTS(preferred); i++)
            side = traffic[preferred[i]] < traffic[side] ? preferred[i] : side;
        loop->wish[SOURCE].leaning = loop->wish[TARGET].leaning = point_step((Point){0}, side, 1);
    }
    traffic[side]++;
    bool beside = heading_axis(side) == AXIS_X;
    node->margin[side] += beside ? label_width(loop) + 3 : label_height(loop) + 2;
    for (int turn = 1; turn < 4; turn += 2)
        widen_margin(node, (side + turn) % 4,
                     beside ? label_height(loop) + 1 : label_width(loop) / 2 + 2);
}

static void plan_loops(Plan *plan, const GPtrArray *loops)
{
    const SceneEdge *first = loops->pdata[0];
    if (loops->len >= STACKED_LOOPS &&
        may_grow_tall(plan->scene, &plan->scene->nodes[first->ends[SOURCE]]))
        stack_loops(plan, loops);
    else
        for (guint i = 0; i < loops->len; i++)
            nest_loop(plan, loops->pdata[i]);
}

/* Generous, since what no edge uses is trimmed after routing. */
static void size_node(const Plan *plan, int index)
{
    SceneNode *node = &plan->scene->nodes[index];
    int loose = node->degree, reach = 0, overhang = 0;
    for (int i = 0; i < plan->scene->edge_count; i++)
        for (int end = SOURCE; end <= TARGET; end++)
            loose -= plan->scene->edges[i].ends[end] == index &&
                     plan->scene->edges[i].wish[end].has_lane;
    for (const Stack *stack = plan->stacks[index]; stack < plan->stacks[index] + 2; stack++) {
        reach = MAX(reach, MAX(-stack->first_port, stack->last_port));
        overhang = MAX(overhang, MAX(-stack->top, stack->bottom));
    }
    bool tall = may_grow_tall(plan->scene, node);
    bool framed =
        node_needs_frame(node, plan->scene->detail) || reach || (tall && loose >= FRAMED_DEGREE);
    node->box = node_least_box(node, framed);
    if (loose > 2)
        node->box.width += 2 * (MAX(0, loose * (tall ? 3 : 4) / 2 + 4 - node->box.width) / 2);
    if (framed && loose > 3)
        reach = MAX(reach, MIN(loose / 2 - 1, 12));
    if (framed)
        node->box.height += 2 * MAX(0, reach + 1 - (node->box.height - 1) / 2);
    for (Heading side = HEADING_RIGHT; side <= HEADING_UP; side++) {
        if (heading_axis(side) == AXIS_Y)
            widen_margin(node, side, overhang - node->box.height / 2);
        node->margin[side] +=
            heading_axis(side) == AXIS_X ? MARGIN_COLUMNS + loose / 2 : MARGIN_ROWS + loose / 4;
        node->margin[side] = MIN(node->margin[side],
                                 heading_axis(side) == AXIS_X ? WIDEST_MARGIN : WIDEST_MARGIN / 3);
    }
}

void plan_scene(Scene *scene)
{
    Plan plan = {scene, g_malloc0_n(scene->node_count, sizeof *plan.stacks),
                 g_malloc0_n(scene->node_count, sizeof *plan.traffic)};
    for (SceneNode *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        node->box = node_least_box(node, node_needs_frame(node, scene->detail));
        memset(node->margin, 0, sizeof node->margin);
    }
    for (int i = 0; i < scene->edge_count; i++)
        set_leanings(&plan, &scene->edges[i]);
    /* Loops come last, to take the sides that the other edges leave. */
    for (int loops = 0; loops < 2; loops++)
        for (int i = 0; i < scene->edge_count; i++) {
            if (edge_is_loop(&scene->edges[i]) != loops)
                continue;
            g_autoptr(GPtrArray) bundle = bundle_led_by(scene, &scene->edges[i]);
            if (bundle->len)
                (loops ? plan_loops : plan_bundle)(&plan, bundle);
        }
    for (int i = 0; i < scene->node_count; i++)
        size_node(&plan, i);
    g_free(plan.stacks);
    g_free(plan.traffic);
}
