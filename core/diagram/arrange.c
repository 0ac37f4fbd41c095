#include "core/diagram/arrange.h"

#include "core/diagram/geometry.h"
#include "core/diagram/id_index.h"
#include "core/diagram/lattice.h"

#include <stdlib.h>

/* In pixels: multiples of 17, which is UPPAAL's grid, with room for labels between nodes. */
enum { COLUMN = 238, ROW = 170, CLEARANCE = 85, FARTHEST = 1 << 28 };

static GPtrArray *nodes_of(const Element *component)
{
    GPtrArray *nodes = g_ptr_array_new();
    for (guint i = 0; i < component->children->len; i++) {
        Element *child = component->children->pdata[i];
        if (element_is_node(child))
            g_ptr_array_add(nodes, child);
    }
    return nodes;
}

/* Arranges these nodes by the edges among them. */
static GArray *arrange_nodes(const Element *component, const GPtrArray *nodes)
{
    g_autoptr(GHashTable) index = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < nodes->len; i++)
        id_index_set(index, ((Element *)nodes->pdata[i])->id, (int)i);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    for (guint i = 0; i < component->children->len; i++) {
        const Element *child = component->children->pdata[i];
        Link link = {id_index_get(index, element_reference(child, FIELD_SOURCE)),
                     id_index_get(index, element_reference(child, FIELD_TARGET))};
        if (link.from >= 0 && link.to >= 0)
            g_array_append_val(links, link);
    }
    int first = id_index_get(index, element_reference(component, FIELD_INITIAL));
    g_autofree Point *points = lattice_place((int)nodes->len, links, MAX(first, 0));
    GArray *placements = g_array_sized_new(FALSE, FALSE, sizeof(Placement), nodes->len);
    for (guint i = 0; i < nodes->len; i++) {
        Placement placement = {((Element *)nodes->pdata[i])->id,
                               {points[i].x * COLUMN, points[i].y * ROW}};
        g_array_append_val(placements, placement);
    }
    return placements;
}

GArray *arrange_component(const Element *component)
{
    g_autoptr(GPtrArray) nodes = nodes_of(component);
    return arrange_nodes(component, nodes);
}

static bool is_free(const GArray *taken, Point point)
{
    for (guint i = 0; i < taken->len; i++) {
        Point other = g_array_index(taken, Placement, i).position;
        if (labs((long)other.x - point.x) < CLEARANCE && labs((long)other.y - point.y) < CLEARANCE)
            return false;
    }
    return true;
}

/* The nearest free lattice point around `centre`: right, below, left and above before corners. */
static Point free_point_near(const GArray *taken, Point centre)
{
    centre = (Point){CLAMP(centre.x, -FARTHEST, FARTHEST), CLAMP(centre.y, -FARTHEST, FARTHEST)};
    for (int ring = 0;; ring++)
        for (int aside = 0; aside <= 2 * ring; aside++)
            for (Heading heading = HEADING_RIGHT; heading <= HEADING_UP; heading++) {
                Point step = point_step((Point){0, 0}, heading, ring);
                step =
                    point_step(step, (heading + 1) % 4, aside % 2 ? (aside + 1) / 2 : -aside / 2);
                Point point = {centre.x + step.x * COLUMN, centre.y + step.y * ROW};
                if (is_free(taken, point))
                    return point;
            }
}

/* A position that some neighbour of the node has in `placed`, or else the first there. */
static Point beside_neighbour(const Element *node, const GArray *placed)
{
    const GPtrArray *siblings = node->parent->children;
    for (guint i = 0; i < siblings->len; i++) {
        ElementId source = element_reference(siblings->pdata[i], FIELD_SOURCE);
        ElementId target = element_reference(siblings->pdata[i], FIELD_TARGET);
        for (guint k = 0; k < placed->len && (source == node->id || target == node->id); k++) {
            const Placement *other = &g_array_index(placed, Placement, k);
            if (other->node == source || other->node == target)
                return other->position;
        }
    }
    return g_array_index(placed, Placement, 0).position;
}

/* A few nodes without coordinates join the others. Many are arranged among themselves, so that
 * they stay where they are when a node with coordinates is added. */
static GArray *arrange_unplaced(const Element *component, const GPtrArray *nodes, GArray *placed)
{
    enum { FEW = 16 };
    GArray *arranged = arrange_nodes(component, nodes);
    bool joining = nodes->len <= FEW && nodes->len < placed->len;
    g_autoptr(GArray) crowd = g_array_copy(placed);
    if (!joining)
        g_array_append_vals(crowd, arranged->data, arranged->len);
    for (guint i = 0; i < nodes->len; i++) {
        Placement *placement = &g_array_index(arranged, Placement, i);
        if (joining)
            placement->position = beside_neighbour(nodes->pdata[i], crowd);
        else if (is_free(placed, placement->position))
            continue;
        placement->position = free_point_near(crowd, placement->position);
        g_array_append_val(crowd, *placement);
    }
    return arranged;
}

/* Counts a node among those on its point, and returns how many there are. */
static unsigned count_on_point(GHashTable *counts, const Element *node, unsigned add)
{
    char *point = (char *)element_text(node, FIELD_POSITION);
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, point)) + add;
    g_hash_table_insert(counts, point, GUINT_TO_POINTER(count));
    return count;
}

GArray *arrange_missing(const Element *component)
{
    enum { PILE = 3 }; /* so many nodes on one point are a generator's way of giving none */
    g_autoptr(GPtrArray) nodes = nodes_of(component), unplaced = g_ptr_array_new();
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < nodes->len; i++)
        count_on_point(counts, nodes->pdata[i], 1);
    g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(Placement));
    for (guint i = 0; i < nodes->len; i++) {
        Element *node = nodes->pdata[i];
        Placement own = {.node = node->id};
        if (element_position(node, &own.position) && count_on_point(counts, node, 0) < PILE)
            g_array_append_val(placed, own);
        else
            g_ptr_array_add(unplaced, node);
    }
    g_autoptr(GArray) arranged = arrange_unplaced(component, unplaced, placed);
    GArray *all = g_array_sized_new(FALSE, FALSE, sizeof(Placement), nodes->len);
    for (guint i = 0, next = 0; i < nodes->len; i++) {
        bool own = next == unplaced->len || unplaced->pdata[next] != nodes->pdata[i];
        Placement placement = own ? g_array_index(placed, Placement, i - next)
                                  : g_array_index(arranged, Placement, next++);
        g_array_append_val(all, placement);
    }
    return all;
}

Point arrange_new_node(const Element *component, const Element *neighbour)
{
    g_autoptr(GArray) taken = arrange_missing(component);
    Point centre = {0, 0};
    for (guint i = 0; i < taken->len; i++) {
        const Placement *placement = &g_array_index(taken, Placement, i);
        if (!neighbour || placement->node == neighbour->id)
            centre = placement->position;
    }
    return free_point_near(taken, centre);
}
