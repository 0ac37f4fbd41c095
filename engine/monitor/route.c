#include "engine/monitor/route.h"

/* How many nodes that the search never visited may be tried as short cuts. */
enum { MOST_SHORT_CUTS = 20000 };
#define NO_LINK UINT32_MAX

typedef struct {
    Ref node;
    uint32_t previous;
} Link;

/* Breadth first. */
typedef struct {
    Product *product;
    GHashTable *goals, *seen;
    Pile links;
    uint32_t current;
    bool arrived; /* at the last link */
} Scout;

static void clear_hop(void *hop)
{
    g_free((void *)((Hop *)hop)->arrow.transition.actions);
}

GArray *hops_new(void)
{
    GArray *hops = g_array_new(FALSE, FALSE, sizeof(Hop));
    g_array_set_clear_func(hops, clear_hop);
    return hops;
}

void hops_add(GArray *hops, Ref node, const Arrow *arrow)
{
    Hop hop = {node, *arrow};
    hop.arrow.transition.actions =
        g_memdup2(arrow->transition.actions, arrow->transition.count * sizeof(Action *));
    g_array_append_val(hops, hop);
}

static Hop *hop_at(const GArray *hops, uint32_t index)
{
    return &g_array_index(hops, Hop, index);
}

static Link link_at(const Scout *scout, uint32_t index)
{
    return ((const Link *)scout->links.items)[index];
}

static bool link_to(void *data, Ref node, G_GNUC_UNUSED const Arrow *arrow)
{
    Scout *scout = data;
    if (!g_hash_table_add(scout->seen, GUINT_TO_POINTER(node)))
        return true;
    Link *link = pile_extend(&scout->links, &scout->product->run->budget, 1, sizeof *link);
    if (!link)
        return false;
    *link = (Link){node, scout->current};
    scout->arrived = g_hash_table_contains(scout->goals, GUINT_TO_POINTER(node));
    return !scout->arrived;
}

/* An error off the route is no concern of it. */
static void expand(Product *product, Ref node, ArrowVisitor *visit, void *data)
{
    product_expand(product, node, visit, data);
    fault_clear(&product->expander->machine.fault);
}

static void spread(Scout *scout)
{
    Product *product = scout->product;
    uint32_t short_cuts = 0;
    Pacer pacer = {0};
    for (scout->current = 0; !scout->arrived && scout->current < scout->links.count;
         scout->current++) {
        Ref node = link_at(scout, scout->current).node;
        if (pacer_is_due(&pacer) && run_poll(product->run, (Statistics){0}) != SEARCH_EXHAUSTED)
            return;
        if (node_is(store_node(&product->store, node), NODE_ON_STACK) ||
            short_cuts++ < MOST_SHORT_CUTS)
            expand(product, node, link_to, scout);
    }
}

typedef struct {
    GArray *hops;
    Ref wanted;
} Retracing;

static bool add_if_wanted(void *data, Ref node, const Arrow *arrow)
{
    Retracing *retracing = data;
    if (node == retracing->wanted)
        hops_add(retracing->hops, node, arrow);
    return node != retracing->wanted;
}

static GArray *retrace(const Scout *scout, const GArray *starts)
{
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(Ref));
    for (uint32_t i = (uint32_t)scout->links.count - 1; i != NO_LINK;
         i = link_at(scout, i).previous)
        g_array_append_vals(nodes, (Ref[]){link_at(scout, i).node}, 1);
    Retracing retracing = {hops_new(), g_array_index(nodes, Ref, nodes->len - 1)};
    for (uint32_t i = 0; i < starts->len && !retracing.hops->len; i++)
        add_if_wanted(&retracing, hop_at(starts, i)->node, &hop_at(starts, i)->arrow);
    for (uint32_t i = nodes->len - 1; i > 0; i--) {
        retracing.wanted = g_array_index(nodes, Ref, i - 1);
        expand(scout->product, g_array_index(nodes, Ref, i), add_if_wanted, &retracing);
    }
    if (retracing.hops->len != nodes->len)
        g_array_set_size(retracing.hops, 0);
    return retracing.hops;
}

/* From one of the starts to the nearest goal. */
static GArray *shortest_way(Product *product, const GArray *starts, GHashTable *goals)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Scout scout = {product, goals, seen, .current = NO_LINK};
    for (uint32_t i = 0; i < starts->len && !scout.arrived; i++)
        link_to(&scout, hop_at(starts, i)->node, NULL);
    spread(&scout);
    GArray *hops = scout.arrived ? retrace(&scout, starts) : hops_new();
    pile_clear(&scout.links, &product->run->budget);
    return hops;
}

Route route_to(Product *product, const GArray *starts, Ref goal)
{
    g_autoptr(GHashTable) goals = g_hash_table_new(NULL, NULL);
    g_hash_table_add(goals, GUINT_TO_POINTER(goal));
    return (Route){shortest_way(product, starts, goals)};
}

static bool add_hop(void *hops, Ref node, const Arrow *arrow)
{
    hops_add(hops, node, arrow);
    return true;
}

Route route_round(Product *product, const GArray *starts, Ref accepting)
{
    g_autoptr(GArray) exits = hops_new();
    expand(product, accepting, add_hop, exits);
    g_autoptr(GArray) cycle = route_to(product, exits, accepting).hops;
    if (!cycle->len)
        return (Route){hops_new()};
    g_autoptr(GHashTable) on_cycle = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < cycle->len; i++)
        g_hash_table_insert(on_cycle, GUINT_TO_POINTER(hop_at(cycle, i)->node),
                            GUINT_TO_POINTER(i));
    Route route = {shortest_way(product, starts, on_cycle)};
    if (!route.hops->len)
        return route;
    route.loop = route.hops->len - 1;
    uint32_t entry = GPOINTER_TO_UINT(
        g_hash_table_lookup(on_cycle, GUINT_TO_POINTER(hop_at(route.hops, route.loop)->node)));
    for (uint32_t i = 1; i <= cycle->len; i++) {
        const Hop *hop = hop_at(cycle, (entry + i) % cycle->len);
        hops_add(route.hops, hop->node, &hop->arrow);
    }
    return route;
}
