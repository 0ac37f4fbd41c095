#include "engine/search/divergence.h"

#include "engine/search/admission.h"
#include "engine/search/explore.h"

/* A monitor that ticks, at most once in each period. */
typedef struct {
    Monitor monitor;
    int32_t period;
} Ticker;

/* A transition that leaves the clock alone. */
typedef struct {
    uint32_t target;
    bool tick;
} Arc;

typedef struct {
    Ref node;
    bool leads_to_goal;
    size_t first_arc, end_arc, next_arc;
    uint32_t rank, low, component; /* Tarjan's; 0 until they are known */
} Vertex;

typedef struct {
    Run *run;
    const Plan *plan;
    Clock clock;
    Expander *expander, *probe;
    Store store;
    StoreUser user;
    Pile vertices, arcs;
    const Successor *successor;
} Graph;

static bool tick(const Monitor *monitor, Expander *expander, Zone *zone)
{
    Clock own = expander->plan->program->clock_count;
    if (expander->guarded && !expander->move_count) {
        int32_t period = ((const Ticker *)monitor)->period;
        if (!zone_constrain(zone, (Constraint){0, own, bound_at_most(-period)}))
            return true;
        zone_reset(zone, own);
    }
    return expander_arrive(expander, zone, 0);
}

static Vertex *vertex_at(const Graph *graph, size_t number)
{
    return (Vertex *)graph->vertices.items + number;
}

static bool visit_node(void *data, Ref ref, OfferResult result, const Zone *zone)
{
    Graph *graph = data;
    const Successor *successor = graph->successor;
    Node *node = store_node(&graph->store, ref);
    if (result != OFFER_KNOWN) {
        node->mark = (uint32_t)graph->vertices.count << NODE_FLAG_BITS;
        Vertex *vertex = pile_extend(&graph->vertices, &graph->run->budget, 1, sizeof *vertex);
        g_auto(Federation) part =
            probe_goal(graph->probe, graph->plan->program->predicate.holds, successor->state, zone);
        if (!vertex || graph->probe->machine.fault.kind)
            return false;
        *vertex = (Vertex){.node = ref, .leads_to_goal = part.first};
    }
    if (!successor->guarded || graph->expander->machine.fates[graph->clock].changed)
        return true;
    Arc *arc = pile_extend(&graph->arcs, &graph->run->budget, 1, sizeof *arc);
    if (arc)
        *arc = (Arc){node_number(node), !successor->transition.count};
    return arc;
}

static bool visit_successor(void *data, const Successor *successor)
{
    Graph *graph = data;
    graph->successor = successor;
    return admit_zone(&graph->user, graph->plan, successor->frame,
                      (Offer){.state = successor->state, .zone = successor->zone}, visit_node,
                      graph);
}

static SearchEnd build(Graph *graph, uint64_t most_states, SearchResult *result)
{
    Expander *expander = graph->expander;
    Pacer pacer = {0};
    expander_start(expander, visit_successor, graph);
    for (size_t next = 0;; next++) {
        SearchEnd end = run_diagnose(graph->run, graph->probe, result, SEARCH_EXHAUSTED);
        end = run_diagnose(graph->run, expander, result, end);
        if (end == SEARCH_EXHAUSTED && pacer_is_due(&pacer))
            end = run_poll(graph->run,
                           (Statistics){.stored = graph->vertices.count, .visited = next});
        if (end != SEARCH_EXHAUSTED || next == graph->vertices.count)
            return end;
        if (graph->vertices.count > MIN(most_states, NODE_LARGEST_NUMBER / 2))
            return SEARCH_OUT_OF_STATES;
        const Node *node = store_node(&graph->store, vertex_at(graph, next)->node);
        expander_load(expander, node_state(&graph->store, node));
        Zone *zone = expander_zone(expander, store_zone(&graph->store, node->zone));
        vertex_at(graph, next)->first_arc = vertex_at(graph, next)->next_arc = graph->arcs.count;
        expander_successors(expander, zone, visit_successor, graph);
        vertex_at(graph, next)->end_arc = graph->arcs.count;
        zone_free(zone);
    }
}

/* Components close in reverse topological order, so all that they lead to is settled. */
static bool close_component(const Graph *graph, GArray *open, uint32_t root)
{
    const uint32_t *members = (const uint32_t *)open->data;
    uint32_t first = open->len;
    do
        vertex_at(graph, members[--first])->component = root + 1;
    while (members[first] != root);
    bool ticks = false, leads_to_goal = false;
    for (uint32_t i = first; i < open->len; i++) {
        const Vertex *vertex = vertex_at(graph, members[i]);
        leads_to_goal |= vertex->leads_to_goal;
        for (size_t a = vertex->first_arc; a < vertex->end_arc; a++) {
            const Arc *arc = (const Arc *)graph->arcs.items + a;
            ticks |= arc->tick && vertex_at(graph, arc->target)->component == root + 1;
            leads_to_goal |= vertex_at(graph, arc->target)->leads_to_goal;
        }
    }
    for (uint32_t i = first; i < open->len; i++)
        vertex_at(graph, members[i])->leads_to_goal = leads_to_goal;
    g_array_set_size(open, first);
    return ticks && leads_to_goal;
}

static bool has_ticking_cycle(const Graph *graph)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t ranked = 0;
    for (uint32_t start = 0; start < graph->vertices.count; start++) {
        if (!vertex_at(graph, start)->rank)
            g_array_append_val(stack, start);
        while (stack->len) {
            uint32_t number = g_array_index(stack, uint32_t, stack->len - 1);
            Vertex *vertex = vertex_at(graph, number);
            if (!vertex->rank) {
                vertex->rank = vertex->low = ++ranked;
                g_array_append_val(open, number);
            }
            if (vertex->next_arc == vertex->end_arc) {
                g_array_set_size(stack, stack->len - 1);
                if (vertex->low == vertex->rank && close_component(graph, open, number))
                    return true;
                continue;
            }
            uint32_t target = ((const Arc *)graph->arcs.items)[vertex->next_arc].target;
            if (!vertex_at(graph, target)->rank) {
                g_array_append_val(stack, target);
                continue;
            }
            if (!vertex_at(graph, target)->component)
                vertex->low = MIN(vertex->low, vertex_at(graph, target)->low);
            vertex->next_arc++;
        }
    }
    return false;
}

SearchResult search_divergence(Run *run, const Program *program, Clock clock, uint64_t most_states)
{
    PlanOptions options = {.preserved = program->asks_deadlock ? KEEP_BEHAVIOUR : KEEP_REACHABILITY,
                           .goal = program->predicate.holds,
                           .reduce = !run->settings.reductions_off};
    /* Any period will do, and a long one adds the fewest zones. */
    g_autoptr(Plan) untimed = plan_new(program, &options);
    Ticker ticker = {{.clock_count = 1, .idles = true, .observe = tick},
                     (int32_t)MAX(untimed->largest_limit, 1)};
    ClockLimit limit = {program->clock_count, ticker.period, NO_LIMIT};
    options.monitor = &ticker.monitor;
    options.limits = &limit;
    options.limit_count = 1;
    g_autoptr(Plan) plan = plan_new(program, &options);
    g_autoptr(Expander) expander = expander_new(plan, run_kernels(run, plan));
    g_autoptr(Expander) probe = expander_new(plan, run_kernels(run, plan));
    Graph graph = {run, plan, clock, expander, probe};
    store_user_init(&graph.user, &graph.store);
    store_init(&graph.store, KEEP_DISTINCT, plan->key_words, plan->state_words, &run->budget, 1);
    SearchResult result = {0};
    result.end = build(&graph, most_states, &result);
    if ((result.end == SEARCH_EXHAUSTED || result.end == SEARCH_OUT_OF_STATES) &&
        has_ticking_cycle(&graph))
        result.end = SEARCH_FOUND;
    result.inflated = expander->approximated;
    run_record(run, (Statistics){.stored = graph.vertices.count, .visited = graph.vertices.count});
    pile_clear(&graph.vertices, &run->budget);
    pile_clear(&graph.arcs, &run->budget);
    store_user_clear(&graph.user);
    store_clear(&graph.store);
    return result;
}
