#include "core/diagram/router.h"

#include "core/diagram/frontier.h"

#include <math.h>
#include <stdlib.h>

enum {
    COST_CROSSING_AT_BEND = 60,
    COST_BESIDE_LINE = 20,
    COST_BESIDE_LABEL = 10,
    COST_JOG = 12, /* a bend straight after a bend */
    COST_OFF_CENTRE_COLUMN = 2,
    COST_OFF_CENTRE_ROW = 3,
    COST_OFF_LANE_ROW = 24,
    COST_OFF_LANE_SIDE = 80,
    COST_AGAINST_LEANING = 14,
    COST_LABEL_TOUCHING = 24,
    COST_LABEL_OFF_CENTRE = 20,
    COST_ODD_LOOP = 40, /* one that takes rows for its label, or differs from those beside it */
    REFUSED = -1,
};

/* An exact search comes first. If it takes too many steps, greedier ones follow. As the scene's
 * effort grows, attempts drop out, so that no layout takes long. */
static const struct {
    int greed; /* the weight of the estimate, in sixteenths */
    int steps;
    int until_effort;
} attempts[] = {
    {16, 2000, MOST_EFFORT / 2},
    {18, 20000, MOST_EFFORT / 5},
    {28, 30000, MOST_EFFORT / 3},
    {64, 150000, MOST_EFFORT},
};

struct Router {
    Scene *scene;
    const Board *board;
    Frontier frontier;

    const SceneEdge *edge;
    Area target;
    Point goal, middle;
    int label_width, label_height;
    int least_arrival; /* of the cheapest free port, beyond its distance from the goal */
    int greed, limit;
};

Router *router_new(Scene *scene, const Board *board)
{
    Router *router = g_new0(Router, 1);
    router->scene = scene;
    router->board = board;
    frontier_init(&router->frontier, board);
    return router;
}

void router_free(Router *router)
{
    if (router)
        frontier_destroy(&router->frontier);
    g_free(router);
}

static inline Point step_cell(const Step *step)
{
    return (Point){step->x, step->y};
}

static inline const uint8_t *taken_at(const Router *router, Point cell)
{
    return router->board->taken + board_index(router->board, cell);
}

/* Ports */

/* The cells along a side at which an edge may meet the box. */
static Area ports_of(Area box, Heading side)
{
    int inset = box.height > 1;
    if (heading_axis(side) == AXIS_X)
        return (Area){side == HEADING_LEFT ? box.x - 1 : box.x + box.width, box.y + inset, 1,
                      box.height - 2 * inset};
    return (Area){box.x + 1, side == HEADING_UP ? box.y - 1 : box.y + box.height, box.width - 2, 1};
}

static int wish_cost(const PortWish *wish, Heading side, Point offset)
{
    if (wish->has_lane && side == wish->side)
        return COST_OFF_LANE_ROW * abs(offset.y - wish->lane);
    int cost = heading_axis(side) == AXIS_X ? COST_OFF_CENTRE_ROW * abs(offset.y)
                                            : COST_OFF_CENTRE_COLUMN * abs(offset.x);
    if (wish->has_lane)
        return cost + COST_OFF_LANE_SIDE + 2 * COST_ROW * abs(wish->lane);
    if (!wish->leaning.x && !wish->leaning.y)
        return cost;
    Point normal = point_step((Point){0, 0}, side, 1);
    double cosine = (normal.x * wish->leaning.x + normal.y * wish->leaning.y) /
                    hypot(wish->leaning.x, wish->leaning.y);
    return cost + (int)(COST_AGAINST_LEANING * (1 - cosine));
}

/* The point inside a node from which distances count. */
static Point anchor(const Router *router, int end)
{
    const SceneEdge *edge = router->edge;
    return point_step(area_centre(router->scene->nodes[edge->ends[end]].box), HEADING_DOWN,
                      edge->wish[end].lane);
}

/* What it costs to use a port, beyond its distance from the anchor. */
static int port_cost(const Router *router, int end, Heading side, Point port)
{
    const uint8_t *taken = taken_at(router, port);
    if (*taken != TAKEN_RING ||
        (heading_axis(side) == AXIS_Y && (taken[-1] | taken[1]) & TAKEN_DOWN))
        return REFUSED;
    Point centre = area_centre(router->scene->nodes[router->edge->ends[end]].box);
    return wish_cost(&router->edge->wish[end], side, (Point){port.x - centre.x, port.y - centre.y});
}

/* The route's own past */

static Area label_of(const Router *router, const Step *step)
{
    return (Area){step->label_x, step->label_y, router->label_width, router->label_height};
}

static inline bool is_beside(Area a, Area b)
{
    return area_overlaps(area_grow(a, 1, 0), b) || area_overlaps(area_grow(a, 0, 1), b);
}

/* Whether `area`, which follows step `last`, is on or beside the lines before the latest runs. */
STEP_INLINE bool meets_own_line(const Router *router, const Step *last, Area area, int skipped)
{
    const Step *steps = router->frontier.steps;
    Area wide = area_grow(area, 1, 0);
    for (; last->before >= 0; skipped--) {
        last = &steps[last->before];
        if (skipped <= 0 &&
            area_overlaps(wide, area_spanning(step_cell(&steps[last->run_start]), step_cell(last))))
            return true;
    }
    return false;
}

/* Whether `area` is beside one of the route's bends, the latest `skipped` ones apart. */
static bool meets_own_bend(const Router *router, const Step *last, Area area, int skipped)
{
    const Step *steps = router->frontier.steps;
    for (; last->before >= 0; last = &steps[last->before]) {
        Point bend = step_cell(&steps[last->before]);
        if (steps[last->run_start].kind == STEP_TURN && skipped-- <= 0 &&
            is_beside(area, area_spanning(bend, bend)))
            return true;
    }
    return false;
}

/* Searching */

static inline int bends_needed(const Router *router, const Step *step)
{
    Axis along = heading_axis(step->heading);
    Point cell = step_cell(step);
    Area target = router->target;
    bool in_line = point_on(cell, !along) >= area_start(target, !along) &&
                   point_on(cell, !along) < area_end(target, !along);
    bool passed = step->heading <= HEADING_DOWN ? point_on(cell, along) >= area_end(target, along)
                                                : point_on(cell, along) < area_start(target, along);
    return passed ? 2 : !in_line;
}

STEP_INLINE void push(Router *router, const Step *step)
{
    int rest =
        distance_cost(step_cell(step), router->goal) + COST_BEND * bends_needed(router, step);
    if (step->cost + rest + router->least_arrival < router->limit)
        frontier_push(&router->frontier, step,
                      step->cost + router->least_arrival + rest * router->greed / 16);
}

static void arrive(Router *router, Step step)
{
    Point cell = step_cell(&step);
    Heading side = heading_reverse(step.heading);
    bool has_shaft = step.kind != STEP_JUMP || heading_axis(side) == AXIS_Y;
    if (!step.labelled || !has_shaft || !area_contains(ports_of(router->target, side), cell))
        return;
    int cost = port_cost(router, TARGET, side, cell);
    if (cost == REFUSED)
        return;
    step.cost += cost + distance_cost(cell, router->goal);
    if (step.cost >= router->limit)
        return;
    step.kind = STEP_ARRIVE;
    frontier_push(&router->frontier, &step, step.cost);
}

/* Takes the step if its cell is open to it. */
STEP_INLINE void enter(Router *router, const Step *step)
{
    Point cell = step_cell(step);
    unsigned taken = *taken_at(router, cell);
    unsigned parallel = heading_axis(step->heading) == AXIS_X ? TAKEN_ACROSS : TAKEN_DOWN;
    if (taken & (TAKEN_NODE | TAKEN_LABEL | TAKEN_BEND | TAKEN_STUB | parallel))
        return;
    if (!(taken & TAKEN_RING) && !frontier_improves(&router->frontier, step))
        return;
    if (step->labelled && router->label_width && area_contains(label_of(router, step), cell))
        return;
    if (step->bends > 1 && meets_own_line(router, step, area_spanning(cell, cell), 1))
        return;
    if (taken & TAKEN_RING)
        arrive(router, *step);
    else
        push(router, step);
}

/* What it costs to pass straight through the step's cell. */
static inline int passing_cost(const Router *router, const Step *step)
{
    const uint8_t *taken = taken_at(router, step_cell(step));
    int width = router->board->width, cost = *taken & TAKEN_LINE ? COST_CROSSING : 0;
    bool across = heading_axis(step->heading) == AXIS_X;
    unsigned beside = across ? taken[-width] | taken[width] : taken[-1] | taken[1];
    if (beside & TAKEN_LABEL)
        cost += COST_BESIDE_LABEL;
    if (across)
        return cost + COST_COLUMN + (cost && beside & TAKEN_BEND ? COST_CROSSING_AT_BEND : 0);
    if (beside & TAKEN_BEND)
        return REFUSED;
    return cost + COST_ROW + (beside & TAKEN_DOWN ? COST_BESIDE_LINE : 0);
}

static inline bool may_bend(const Router *router, const Step *step)
{
    Point cell = step_cell(step);
    const uint8_t *taken = taken_at(router, cell);
    int width = router->board->width;
    if (*taken || step->kind == STEP_JUMP || step->bends == ROUTE_POINTS - 2 ||
        (step->kind == STEP_TURN && heading_axis(step->heading) == AXIS_X) ||
        (taken[-1] | taken[1]) & (TAKEN_DOWN | TAKEN_LABEL) ||
        (taken[-width] | taken[width]) & (TAKEN_BEND | TAKEN_LABEL))
        return false;
    Area bend = area_spanning(cell, cell);
    if (step->labelled && router->label_width && is_beside(bend, label_of(router, step)))
        return false;
    return step->bends < 2 || !meets_own_bend(router, step, bend, 1);
}

static inline Step step_onwards(const Step *from, Heading heading, int cells, int cost)
{
    Step step = *from;
    Point cell = point_step(step_cell(from), heading, cells);
    step.x = cell.x;
    step.y = cell.y;
    step.heading = heading;
    step.kind = STEP_STRAIGHT;
    step.cost += cost;
    return step;
}

static int touching_cost(const Router *router, Area label)
{
    int width = router->board->width;
    const uint8_t *corner = taken_at(router, (Point){label.x, label.y});
    const uint8_t *above = corner - width, *below = corner + label.height * width;
    unsigned rows = 0, columns = 0;
    for (int x = 1; x < label.width - 1; x++)
        rows |= above[x] | below[x];
    for (int y = 0; y < label.height; y++)
        columns |= corner[y * width - 1] | corner[y * width + label.width];
    return COST_LABEL_TOUCHING * (!!(rows & TAKEN_LINE) + !!(columns & TAKEN_LINE));
}

/* Goes straight through a label whose row or column `offset` is on the line. */
STEP_INLINE void jump(Router *router, int index, const Step *from, int offset, int cost)
{
    bool across = heading_axis(from->heading) == AXIS_X;
    int length = across ? router->label_width : router->label_height;
    Step step = step_onwards(from, from->heading, length + 1,
                             cost + length * (across ? COST_COLUMN : COST_ROW));
    step.label_x = across ? MIN(from->x, step.x) + 1 : from->x - offset;
    step.label_y = across ? from->y - offset : MIN(from->y, step.y) + 1;
    Area label = label_of(router, &step);
    if (!board_fits_label(router->board, label) || *taken_at(router, step_cell(&step)) & TAKEN_LINE)
        return;
    step.labelled = true;
    step.cost += distance_cost(area_centre(label), router->middle) / 16;
    if (!frontier_improves(&router->frontier, &step) || meets_own_line(router, from, label, 0) ||
        meets_own_bend(router, from, label, 0))
        return;
    step.cost += touching_cost(router, label);
    step.kind = STEP_JUMP;
    step.before = index;
    enter(router, &step);
}

static void jump_all_ways(Router *router, int index, const Step *from, int cost)
{
    bool across = heading_axis(from->heading) == AXIS_X;
    int size = across ? router->label_height : router->label_width;
    int first = across ? 0 : 1, last = size - 1 - first, centre = size / 2;
    int aside = COST_LABEL_OFF_CENTRE + (across ? 0 : COST_COLUMN * size);
    if (edge_is_loop(router->edge) &&
        (!across || (router->edge->wish[SOURCE].has_lane && from->bends)))
        cost += COST_ODD_LOOP;
    jump(router, index, from, centre, cost);
    if (first != centre)
        jump(router, index, from, first, cost + aside);
    if (last != centre)
        jump(router, index, from, last, cost + aside);
}

static void expand(Router *router, int index)
{
    Step from = router->frontier.steps[index];
    if (may_bend(router, &from))
        for (int turn = 1; turn < 4; turn += 2) {
            Heading heading = (from.heading + turn) % 4;
            Step step =
                step_onwards(&from, heading, 1,
                             COST_BEND + (from.kind == STEP_TURN ? COST_JOG : 0) +
                                 (heading_axis(heading) == AXIS_X ? COST_COLUMN : COST_ROW));
            step.kind = STEP_TURN;
            step.before = index;
            step.bends++;
            enter(router, &step);
        }
    int cost = passing_cost(router, &from);
    if (cost == REFUSED)
        return;
    Step step = step_onwards(&from, from.heading, 1, cost);
    enter(router, &step);
    if (!from.labelled && !(*taken_at(router, step_cell(&from)) & TAKEN_LINE))
        jump_all_ways(router, index, &from, cost);
}

/* The cheapest free port of one end, or REFUSED. For the source, each starts a route. */
static int visit_ports(Router *router, int end)
{
    Area box = router->scene->nodes[router->edge->ends[end]].box;
    int least = REFUSED;
    for (Heading side = HEADING_RIGHT; side <= HEADING_UP; side++) {
        Area ports = ports_of(box, side);
        for (int i = 0; i < ports.width * ports.height; i++) {
            Point port = {ports.x + i % ports.width, ports.y + i / ports.width};
            int cost = port_cost(router, end, side, port);
            if (cost == REFUSED)
                continue;
            least = least == REFUSED ? cost : MIN(least, cost);
            if (end == SOURCE)
                push(router, &(Step){.x = port.x,
                                     .y = port.y,
                                     .heading = side,
                                     .kind = STEP_START,
                                     .labelled = !router->label_width,
                                     .cost = cost + distance_cost(port, anchor(router, SOURCE)),
                                     .before = -1});
        }
    }
    return least;
}

static Alignment find_alignment(const Route *route)
{
    Point from = route->points[route->label_segment];
    int offset = from.x - route->label.x;
    if (from.y == route->points[route->label_segment + 1].y || offset == route->label.width / 2)
        return ALIGN_CENTRE;
    return offset == 1 ? ALIGN_LEFT : ALIGN_RIGHT;
}

static void trace_back(const Router *router, const Step *last, Route *route)
{
    const Step *steps = router->frontier.steps;
    *route = (Route){
        .count = last->bends + 2,
        .label = label_of(router, last),
        .cost = last->cost,
    };
    route->points[route->count - 1] = step_cell(last);
    for (; last->before >= 0; last = &steps[last->before]) {
        const Step *before = &steps[last->before];
        if (before->heading != last->heading)
            route->points[last->bends] = step_cell(before);
        else
            route->label_segment = last->bends;
    }
    route->points[0] = step_cell(&steps[last->run_start]);
    route->alignment = find_alignment(route);
}

typedef enum { SEARCH_FOUND, SEARCH_EXHAUSTED, SEARCH_TOO_LONG } Outcome;

static Outcome search(Router *router, int most_steps, Route *route)
{
    Frontier *frontier = &router->frontier;
    visit_ports(router, SOURCE);
    for (int index; (index = frontier_pop(frontier)) >= 0; expand(router, index)) {
        if (frontier->steps[index].kind == STEP_ARRIVE) {
            trace_back(router, &frontier->steps[index], route);
            return SEARCH_FOUND;
        }
        if (frontier->count > most_steps)
            return SEARCH_TOO_LONG;
    }
    return SEARCH_EXHAUSTED;
}

bool router_find(Router *router, const SceneEdge *edge, int limit, Route *route)
{
    router->edge = edge;
    router->limit = limit;
    router->target = router->scene->nodes[edge->ends[TARGET]].box;
    router->goal = anchor(router, TARGET);
    router->middle = area_centre(area_spanning(anchor(router, SOURCE), router->goal));
    router->label_width = label_width(edge);
    router->label_height = label_height(edge);
    router->least_arrival = visit_ports(router, TARGET);
    Outcome outcome = router->least_arrival == REFUSED ? SEARCH_EXHAUSTED : SEARCH_TOO_LONG;
    for (size_t i = 0; outcome == SEARCH_TOO_LONG && i < G_N_ELEMENTS(attempts); i++) {
        if (router->scene->effort >= attempts[i].until_effort)
            continue;
        router->greed = attempts[i].greed;
        outcome = search(router, attempts[i].steps, route);
        router->scene->effort += router->frontier.count;
        frontier_reset(&router->frontier);
    }
    return outcome == SEARCH_FOUND;
}
