/* Growing the graph on demand. */
#include "engine/graph/private.h"

typedef struct {
    StateGraph *graph;
    uint32_t source;
} Unfolding;

static bool add_successor(void *data, const Successor *successor)
{
    const Unfolding *unfolding = data;
    GraphState *source = &graph_stored(unfolding->graph, unfolding->source)->shown;
    if (source->arcs_out->len >= MOST_ARCS_OUT) {
        source->fault = g_strdup_printf("only %d of its transitions are shown", MOST_ARCS_OUT);
        return false;
    }
    graph_connect(unfolding->graph, unfolding->source, successor);
    return true;
}

void state_graph_unfold(StateGraph *graph, uint32_t state)
{
    GraphState *shown = &graph_stored(graph, state)->shown;
    if (shown->unfolded || state_graph_is_full(graph))
        return;
    Fault *fault = &graph->expander->machine.fault;
    Zone *zone = graph_enter(graph, state);
    expander_successors(graph->expander, zone, add_successor, &(Unfolding){graph, state});
    zone_free(zone);
    if (fault->kind && !shown->fault)
        shown->fault = g_strconcat(
            fault->kind == FAULT_UNSUPPORTED ? "not supported: " : "error: ", fault->message, NULL);
    fault_clear(fault);
    shown->unfolded = true;
}

static void enqueue(GArray *queue, GHashTable *seen, uint32_t state)
{
    if (g_hash_table_add(seen, GUINT_TO_POINTER(state)))
        g_array_append_val(queue, state);
}

void state_graph_explore(StateGraph *graph, uint32_t state, uint32_t more, double seconds)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    uint64_t enough = (uint64_t)graph->states->len + more;
    int64_t deadline = g_get_monotonic_time() + (int64_t)(seconds * G_USEC_PER_SEC);
    uint32_t other = 0;
    enqueue(queue, seen, state);
    for (uint32_t head = 0; graph->states->len < enough && !state_graph_is_full(graph) &&
                            g_get_monotonic_time() < deadline;
         head++) {
        while (head == queue->len && other < graph->states->len)
            enqueue(queue, seen, other++);
        if (head == queue->len)
            return;
        uint32_t number = g_array_index(queue, uint32_t, head);
        const GraphState *next = state_graph_state(graph, number);
        if (next->covered_by == NO_STATE)
            state_graph_unfold(graph, number);
        else
            enqueue(queue, seen, next->covered_by);
        for (uint32_t i = 0; i < next->arcs_out->len; i++)
            enqueue(queue, seen,
                    state_graph_arc(graph, g_array_index(next->arcs_out, uint32_t, i))->target);
    }
}

uint32_t state_graph_frontier(const StateGraph *graph)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < graph->states->len; i++) {
        const GraphState *state = state_graph_state(graph, i);
        count += !state->unfolded && state->covered_by == NO_STATE;
    }
    return count;
}
