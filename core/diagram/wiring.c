#include "core/diagram/wiring.h"

#include "core/diagram/router.h"

enum {
    BORDER_COLUMNS = 12,
    BORDER_ROWS = 8,
    NEAT_EXCESS = 3 * COST_BEND + 70,
    MOST_RIVALS = 3,
    IMPROVING_EFFORT = 250000, /* search steps */
};

typedef struct {
    Scene *scene;
    Board *board;
    Router *router;
    long effort_limit; /* for second thoughts */
} Wiring;

static Wiring wiring_open(Scene *scene)
{
    int columns = 0, rows = 0;
    for (int i = 0; i < scene->edge_count; i++) {
        columns = MAX(columns, label_width(&scene->edges[i]));
        rows = MAX(rows, label_height(&scene->edges[i]));
    }
    for (const SceneNode *node = scene->nodes; node < scene->nodes + scene->node_count; node++) {
        columns = MAX(columns, MAX(node->margin[HEADING_LEFT], node->margin[HEADING_RIGHT]));
        rows = MAX(rows, MAX(node->margin[HEADING_UP], node->margin[HEADING_DOWN]));
    }
    Board *board = board_new(scene, BORDER_COLUMNS + columns * 3 / 2, BORDER_ROWS + rows * 3 / 2);
    return (Wiring){scene, board, router_new(scene, board),
                    MIN(scene->effort + IMPROVING_EFFORT, MOST_EFFORT / 4)};
}

static void wiring_close(Wiring *wiring)
{
    router_free(wiring->router);
    board_free(wiring->board);
}

/* Straight edges come first, then loops, then the rest. */
static int edge_class(const Scene *scene, const SceneEdge *edge)
{
    const SceneNode *a = &scene->nodes[edge->ends[SOURCE]], *b = &scene->nodes[edge->ends[TARGET]];
    if (edge->wish[SOURCE].has_lane)
        return 0;
    if (a == b)
        return 2;
    bool in_line = a->rank[AXIS_X] == b->rank[AXIS_X] || a->rank[AXIS_Y] == b->rank[AXIS_Y];
    return in_line && !edge->nails->len ? 1 : 3;
}

/* The least that any route can cost. */
static int direct_cost(const Scene *scene, const SceneEdge *edge)
{
    return distance_cost(area_centre(scene->nodes[edge->ends[SOURCE]].box),
                         area_centre(scene->nodes[edge->ends[TARGET]].box));
}

static int compare_edges(gconstpointer a, gconstpointer b, gpointer scene)
{
    const SceneEdge *first = *(SceneEdge *const *)a, *second = *(SceneEdge *const *)b;
    int difference = second->priority - first->priority;
    if (!difference)
        difference = edge_class(scene, first) - edge_class(scene, second);
    if (!difference)
        difference = direct_cost(scene, first) - direct_cost(scene, second);
    return difference ? difference : first->number - second->number;
}

static GPtrArray *edges_in_order(Scene *scene)
{
    GPtrArray *edges = g_ptr_array_sized_new(scene->edge_count);
    for (int i = 0; i < scene->edge_count; i++)
        g_ptr_array_add(edges, &scene->edges[i]);
    g_ptr_array_sort_with_data(edges, compare_edges, scene);
    return edges;
}

/* The cost, without crossings, stays with the route; crossings come and go with other edges. */
static bool lay(Wiring *wiring, SceneEdge *edge, int limit)
{
    if (!router_find(wiring->router, edge, limit, &edge->route))
        return false;
    edge->route.cost -= COST_CROSSING * board_crossings(wiring->board, &edge->route);
    board_add(wiring->board, &edge->route);
    return true;
}

/* Takes the route off the board and returns all that it cost there. */
static int lift(Wiring *wiring, const SceneEdge *edge)
{
    board_lift(wiring->board, &edge->route);
    return edge->route.cost + COST_CROSSING * board_crossings(wiring->board, &edge->route);
}

static int neat_cost(const Scene *scene, const SceneEdge *edge)
{
    int cost = direct_cost(scene, edge) + NEAT_EXCESS;
    if (!edge_is_loop(edge))
        return cost;
    Area box = scene->nodes[edge->ends[SOURCE]].box;
    return cost + COST_COLUMN * (2 * label_width(edge) + box.width) + COST_ROW * label_height(edge);
}

int wiring_route(Scene *scene, Insistence insistence)
{
    Wiring wiring = wiring_open(scene);
    g_autoptr(GPtrArray) edges = edges_in_order(scene);
    int failures = 0;
    for (guint i = 0; i < edges->len; i++) {
        SceneEdge *edge = edges->pdata[i];
        int limit = insistence == WIRE_NEATLY ? MAX(neat_cost(scene, edge), edge->allowance)
                                              : NO_COST_LIMIT;
        if (edge->route.count || lay(&wiring, edge, limit))
            continue;
        if (insistence == WIRE_WITH_TAGS && label_width(edge) && scene->effort < MOST_EFFORT) {
            caption_reduce_to_tag(&edge->caption, edge->number);
            lay(&wiring, edge, limit);
        }
        failures += !edge->route.count;
    }
    wiring_close(&wiring);
    return failures;
}

/* Lifts the edges and lays them in this order; keeps the result only if it is cheaper. */
static bool try_order(Wiring *wiring, SceneEdge *const *edges, int count)
{
    Route old[MOST_RIVALS + 1];
    int budget = 0, laid = 0;
    for (int i = 0; i < count; i++) {
        old[i] = edges[i]->route;
        budget += lift(wiring, edges[i]) - direct_cost(wiring->scene, edges[i]);
    }
    for (; laid < count; laid++) {
        SceneEdge *edge = edges[laid];
        budget += direct_cost(wiring->scene, edge);
        if (!lay(wiring, edge, budget - COST_COLUMN))
            break;
        budget -= lift(wiring, edge);
        board_add(wiring->board, &edge->route);
    }
    if (laid == count)
        return true;
    for (int i = 0; i < laid; i++)
        board_lift(wiring->board, &edges[i]->route);
    for (int i = 0; i < count; i++) {
        edges[i]->route = old[i];
        board_add(wiring->board, &old[i]);
    }
    return false;
}

static bool is_poor(Wiring *wiring, const SceneEdge *edge)
{
    if (!edge->route.count)
        return false;
    int cost = lift(wiring, edge);
    board_add(wiring->board, &edge->route);
    return cost > edge->route.cost || cost > neat_cost(wiring->scene, edge);
}

static bool shares_node(const SceneEdge *a, const SceneEdge *b)
{
    return a->ends[SOURCE] == b->ends[SOURCE] || a->ends[SOURCE] == b->ends[TARGET] ||
           a->ends[TARGET] == b->ends[SOURCE] || a->ends[TARGET] == b->ends[TARGET];
}

/* Gives a poor edge first choice over those that it crosses, and then over each at its nodes. */
static void challenge_rivals(Wiring *wiring, SceneEdge *edge, bool crossing)
{
    Scene *scene = wiring->scene;
    SceneEdge *group[MOST_RIVALS + 1] = {edge};
    int count = 1;
    for (SceneEdge *other = scene->edges; other < scene->edges + scene->edge_count; other++) {
        if (other == edge || !other->route.count || scene->effort > wiring->effort_limit)
            continue;
        if (crossing && count <= MOST_RIVALS && route_crossings(&edge->route, &other->route))
            group[count++] = other;
        if (!crossing && shares_node(edge, other) && !other->wish[SOURCE].has_lane &&
            try_order(wiring, (SceneEdge *[]){edge, other}, 2) && !is_poor(wiring, edge))
            return;
    }
    if (count > 1)
        try_order(wiring, group, count);
}

void wiring_improve(Scene *scene)
{
    Wiring wiring = wiring_open(scene);
    g_autoptr(GPtrArray) edges = edges_in_order(scene);
    for (int pass = 0; pass < 3; pass++)
        for (guint i = 0; i < edges->len && scene->effort < wiring.effort_limit; i++) {
            SceneEdge *edge = edges->pdata[i];
            if (!is_poor(&wiring, edge))
                continue;
            if (pass == 0)
                try_order(&wiring, &edge, 1);
            else
                challenge_rivals(&wiring, edge, pass == 1);
        }
    wiring_close(&wiring);
}

int wiring_price(const Scene *scene, const SceneEdge *edge)
{
    const Route *route = &edge->route;
    int cost = COST_BEND * (route->count - 2) + COST_CROSSING * scene_crossings(scene, edge);
    Point at = area_centre(scene->nodes[edge->ends[SOURCE]].box);
    for (int i = 0; i <= route->count; i++) {
        Point next =
            i < route->count ? route->points[i] : area_centre(scene->nodes[edge->ends[TARGET]].box);
        cost += distance_cost(at, next);
        at = next;
    }
    return cost + (route->alignment == ALIGN_CENTRE ? 0 : 2 * COST_BEND);
}

static bool tidy(Wiring *wiring, SceneEdge *edge, Area bounds)
{
    Route old = edge->route;
    int price = wiring_price(wiring->scene, edge);
    board_lift(wiring->board, &old);
    bool better = router_find(wiring->router, edge, price + 2 * COST_BEND, &edge->route) &&
                  wiring_price(wiring->scene, edge) <= price - COST_BEND;
    Area grown = area_union(bounds, route_bounds(&edge->route));
    better = better && grown.width == bounds.width && grown.height == bounds.height;
    if (!better)
        edge->route = old;
    board_add(wiring->board, &edge->route);
    return better;
}

bool wiring_tidy(Scene *scene)
{
    Wiring wiring = wiring_open(scene);
    Area bounds = scene_bounds(scene);
    bool changed = false;
    for (SceneEdge *edge = scene->edges; edge < scene->edges + scene->edge_count; edge++) {
        int bends = edge->route.count - 2;
        bool winds = bends > (edge_is_loop(edge) ? 3 : 1);
        if (winds && scene->effort < wiring.effort_limit)
            changed |= tidy(&wiring, edge, bounds);
    }
    wiring_close(&wiring);
    return changed;
}
