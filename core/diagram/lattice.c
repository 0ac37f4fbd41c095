#include "core/diagram/lattice.h"

#include "core/diagram/geometry.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_ANNEALED_NODES = 100,
    MOST_ANNEALED_LINKS = 250,
    TRIES_PER_NODE = 500,
    ANNEALING_EFFORT = 3000000, /* pairs of links compared, roughly */
    COST_STEP = 4,
    COST_SLANT = 3,
    COST_CROSSING = 12,
    COST_THROUGH_NODE = 14,
    START_TEMPERATURE = 9,
};

typedef struct {
    int count;
    Point *points;
    GArray *links;       /* of Link: no loops, and each pair of nodes once */
    GArray **neighbours; /* of int, by node */
} Lattice;

static Lattice lattice_new(int count, const GArray *links)
{
    Lattice lattice = {count, g_new0(Point, count), g_array_new(FALSE, FALSE, sizeof(Link)),
                       g_new(GArray *, count)};
    for (int i = 0; i < count; i++)
        lattice.neighbours[i] = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < links->len; i++) {
        Link link = g_array_index(links, Link, i);
        gsize pair = (gsize)MIN(link.from, link.to) * count + MAX(link.from, link.to);
        if (link.from == link.to || !g_hash_table_add(seen, GSIZE_TO_POINTER(pair)))
            continue;
        g_array_append_val(lattice.links, link);
        g_array_append_val(lattice.neighbours[link.from], link.to);
        g_array_append_val(lattice.neighbours[link.to], link.from);
    }
    return lattice;
}

/* Breadth first from `first`, then from whatever that did not reach. */
static int *visiting_order(const Lattice *lattice, int first)
{
    int *order = g_new0(int, lattice->count), found = 0;
    bool *seen = g_new0(bool, lattice->count);
    for (int root = -1, next = 0; root < lattice->count; root++) {
        int start = root < 0 ? first : root;
        if (seen[start])
            continue;
        seen[start] = true;
        order[found++] = start;
        for (; next < found; next++) {
            const GArray *neighbours = lattice->neighbours[order[next]];
            for (guint i = 0; i < neighbours->len; i++) {
                int node = g_array_index(neighbours, int, i);
                if (!seen[node])
                    order[found++] = node;
                seen[node] = true;
            }
        }
    }
    g_free(seen);
    return order;
}

/* Rows that are filled to and fro keep nodes that were visited together near each other. */
static void wind(Lattice *lattice, int first, int columns)
{
    int *order = visiting_order(lattice, first);
    for (int i = 0; i < lattice->count; i++) {
        int row = i / columns, column = i % columns;
        lattice->points[order[i]] = (Point){row % 2 ? columns - 1 - column : column, row};
    }
    g_free(order);
}

static int turn(Point a, Point b, Point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool lies_between(Point a, Point b, Point point)
{
    return !turn(a, b, point) &&
           (point.x - a.x) * (point.x - b.x) + (point.y - a.y) * (point.y - b.y) < 0;
}

static int link_cost(const Lattice *lattice, Point a, Point b)
{
    int length = abs(a.x - b.x) + abs(a.y - b.y);
    int cost = COST_STEP * length + (a.x != b.x && a.y != b.y ? COST_SLANT : 0);
    for (guint i = 0; i < lattice->links->len; i++) {
        Link link = g_array_index(lattice->links, Link, i);
        Point c = lattice->points[link.from], d = lattice->points[link.to];
        if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0)
            cost += COST_CROSSING;
    }
    for (int i = 0; i < lattice->count && length > 1; i++)
        cost += lies_between(a, b, lattice->points[i]) ? COST_THROUGH_NODE : 0;
    return cost;
}

/* The part of the total cost that depends on where one node is. */
static int node_cost(const Lattice *lattice, int node)
{
    if (node < 0)
        return 0;
    Point point = lattice->points[node];
    const GArray *neighbours = lattice->neighbours[node];
    int cost = 0;
    for (guint i = 0; i < neighbours->len; i++)
        cost += link_cost(lattice, point, lattice->points[g_array_index(neighbours, int, i)]);
    for (guint i = 0; i < lattice->links->len; i++) {
        Link link = g_array_index(lattice->links, Link, i);
        if (lies_between(lattice->points[link.from], lattice->points[link.to], point))
            cost += COST_THROUGH_NODE;
    }
    return cost;
}

static int node_at(const Lattice *lattice, Point point)
{
    for (int i = 0; i < lattice->count; i++)
        if (point_equal(lattice->points[i], point))
            return i;
    return -1;
}

/* Moves the node, swapping with any that is there, unless that costs more than `tolerance`. */
static void try_move(Lattice *lattice, int node, Point to, double tolerance)
{
    Point from = lattice->points[node];
    int other = node_at(lattice, to);
    int before = node_cost(lattice, node) + node_cost(lattice, other);
    for (int undo = 0; undo < 2; undo++) {
        lattice->points[node] = undo ? from : to;
        if (other >= 0)
            lattice->points[other] = undo ? to : from;
        if (undo || node_cost(lattice, node) + node_cost(lattice, other) - before <= tolerance)
            return;
    }
}

static void anneal(Lattice *lattice, Area within)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int links = (int)lattice->links->len;
    int effort_per_try = (links + lattice->count) * (1 + 2 * links / lattice->count) * 3;
    int tries = MIN(TRIES_PER_NODE * lattice->count, ANNEALING_EFFORT / effort_per_try);
    for (int i = 0; i < tries; i++) {
        int node = g_rand_int_range(random, 0, lattice->count);
        const GArray *neighbours = lattice->neighbours[node];
        if (!neighbours->len)
            continue;
        int near = g_array_index(neighbours, int, g_rand_int_range(random, 0, neighbours->len));
        Point to = lattice->points[i % 4 ? near : node];
        to.x += g_rand_int_range(random, -1, 2);
        to.y += g_rand_int_range(random, -1, 2);
        double temperature = START_TEMPERATURE * pow(1 - (double)i / tries, 2);
        if (area_contains(within, to) && !point_equal(to, lattice->points[node]))
            try_move(lattice, node, to, -temperature * log(1 - g_rand_double(random)));
    }
}

/* Mirrors the points so that `first` is towards the top left, and moves them to the origin. */
static void orient(Lattice *lattice, int first)
{
    Area bounds = {0};
    for (int i = 0; i < lattice->count; i++)
        bounds = area_union(bounds, area_spanning(lattice->points[i], lattice->points[i]));
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        int low = area_start(bounds, axis), high = area_end(bounds, axis) - 1;
        bool mirror = 2 * point_on(lattice->points[first], axis) > low + high;
        for (int i = 0; i < lattice->count; i++) {
            int *value = point_coordinate(&lattice->points[i], axis);
            *value = mirror ? high - *value : *value - low;
        }
    }
}

Point *lattice_place(int node_count, const GArray *links, int first)
{
    if (!node_count)
        return NULL;
    Lattice lattice = lattice_new(node_count, links);
    int side = (int)ceil(sqrt(node_count));
    wind(&lattice, first, side);
    if (node_count > 2 && node_count <= MOST_ANNEALED_NODES &&
        lattice.links->len <= MOST_ANNEALED_LINKS)
        anneal(&lattice, (Area){0, 0, side + 1, side + 1});
    orient(&lattice, first);
    for (int i = 0; i < node_count; i++)
        g_array_unref(lattice.neighbours[i]);
    g_free(lattice.neighbours);
    g_array_unref(lattice.links);
    return lattice.points;
}
