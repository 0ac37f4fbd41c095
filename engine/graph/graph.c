#include "engine/graph/private.h"

#include "core/model/diagnostic.h"
#include "engine/trace/zone_words.h"

#include <string.h>

/* Comparing with only the latest states keeps a long path linear. A cover that is missed for that
 * reason costs a state that is unfolded needlessly. */
enum { MOST_COMPARED = 256, BYTES_PER_STATE = 300, BYTES_PER_ARC = 300 };

static void stored_free(void *item)
{
    StoredState *state = item;
    g_array_unref(state->shown.arcs_in);
    g_array_unref(state->shown.arcs_out);
    g_free(state->shown.fault);
    g_bytes_unref(state->content);
    g_free(state);
}

static const Word *words_of(const StoredState *state)
{
    return g_bytes_get_data(state->content, NULL);
}

static GBytes *content_of(const Plan *plan, const Successor *successor)
{
    const Zone *zone = successor->zone;
    size_t head = plan->state_words * sizeof(Word);
    char *bytes = g_malloc0(head + zone_packed_bytes(zone));
    memcpy(bytes, successor->state, head);
    zone_pack(zone, bytes + head);
    /* Packing writes past the last row, and that must not tell equal zones apart. */
    size_t used = (size_t)zone->dim * zone->dim * zone->space->kernels->width / 8;
    memset(bytes + head + used, 0, zone_packed_bytes(zone) - used);
    return g_bytes_new_take(bytes, head + zone_packed_bytes(zone));
}

static bool covers(const Plan *plan, const StoredState *old, const Successor *successor)
{
    const Zone *zone = successor->zone;
    const ZoneKernels *kernels = zone->space->kernels;
    Matrix outer = {words_of(old) + plan->state_words, zone->dim};
    return plan->diagonals->len
               ? kernels->within(zone_matrix(zone), outer, zone->dim)
               : kernels->simulated(zone_matrix(zone), outer, zone->dim, &successor->frame->limits);
}

static void find_cover(StateGraph *graph, StoredState *state, const Successor *successor)
{
    g_autoptr(GBytes) key = g_bytes_new(successor->state, graph->plan->key_words * sizeof(Word));
    GPtrArray *peers = g_hash_table_lookup(graph->uncovered, key);
    if (!peers) {
        peers = g_ptr_array_new();
        g_hash_table_insert(graph->uncovered, g_bytes_ref(key), peers);
    }
    for (uint32_t i = peers->len - MIN(peers->len, MOST_COMPARED); i < peers->len; i++) {
        const StoredState *peer = peers->pdata[i];
        if (covers(graph->plan, peer, successor)) {
            state->shown.covered_by = peer->number;
            return;
        }
    }
    g_ptr_array_add(peers, state);
}

static StoredState *add_state(StateGraph *graph, const Successor *successor)
{
    g_autoptr(GBytes) content = content_of(graph->plan, successor);
    StoredState *state = g_hash_table_lookup(graph->by_content, content);
    if (state)
        return state;
    state = g_new(StoredState, 1);
    *state = (StoredState){{.arcs_in = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                            .arcs_out = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                            .covered_by = NO_STATE,
                            .position = NO_STATE},
                           graph->states->len,
                           g_bytes_ref(content)};
    g_ptr_array_add(graph->states, state);
    g_hash_table_insert(graph->by_content, content, state);
    graph->bytes += BYTES_PER_STATE + g_bytes_get_size(content);
    find_cover(graph, state, successor);
    return state;
}

static bool same_moves(const TraceStep *a, const TraceStep *b)
{
    for (uint32_t i = 0; a->moves->len == b->moves->len && i < a->moves->len; i++) {
        const TraceMove *x = step_move(a, i);
        const TraceMove *y = step_move(b, i);
        if (x->process != y->process || x->edge_number != y->edge_number ||
            g_strcmp0(x->selected, y->selected) != 0)
            return false;
    }
    return a->moves->len == b->moves->len;
}

uint32_t graph_connect(StateGraph *graph, uint32_t source, const Successor *successor)
{
    StoredState *target = add_state(graph, successor);
    GArray *out = graph_stored(graph, source)->shown.arcs_out;
    GArray *steps = graph->narrator.trace->steps;
    uint32_t number = graph->arcs->len;
    narrate_step(&graph->narrator, graph->expander);
    for (uint32_t i = 0; i < out->len; i++) {
        uint32_t old = g_array_index(out, uint32_t, i);
        if (state_graph_arc(graph, old)->target == target->number &&
            same_moves(&g_array_index(steps, TraceStep, old),
                       &g_array_index(steps, TraceStep, number))) {
            g_array_set_size(steps, number);
            return old;
        }
    }
    GraphArc arc = {source, target->number};
    g_array_append_val(graph->arcs, arc);
    g_array_append_val(out, number);
    g_array_append_val(target->shown.arcs_in, number);
    graph->bytes += BYTES_PER_ARC;
    return number;
}

Zone *graph_enter(const StateGraph *graph, uint32_t state)
{
    const Word *words = words_of(graph_stored(graph, state));
    expander_load(graph->expander, words);
    return expander_zone(graph->expander, words + graph->plan->state_words);
}

static bool add_initial(void *graph, const Successor *successor)
{
    add_state(graph, successor);
    return true;
}

static char *compile(StateGraph *graph, const Document *document, const char *const *overrides,
                     const char *formula)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    char *reason = NULL;
    graph->network = network_new(document, overrides, diagnostics);
    if (!graph->network)
        return g_strdup("the model has errors");
    if (graph->network->unsupported)
        return g_strconcat("not supported: ", graph->network->unsupported, NULL);
    if (formula)
        graph->property = property_new(graph->network, formula, NO_ELEMENT, diagnostics);
    if (graph->property && !graph->property->predicate)
        g_clear_pointer(&graph->property, property_free);
    graph->program = program_new(graph->network, graph->property, &reason);
    if (!graph->program)
        return reason;
    graph->plan = plan_new(graph->program, &(PlanOptions){.preserved = KEEP_BEHAVIOUR});
    return graph->plan->unsupported ? g_strconcat("not supported: ", graph->plan->unsupported, NULL)
                                    : NULL;
}

static char *start(StateGraph *graph)
{
    uint32_t processes = graph->network->process_count;
    graph->expander =
        expander_new(graph->plan, zone_kernels(WIDEST_ENTRIES, graph->plan->largest_limit));
    narrator_init(&graph->narrator, graph->plan);
    graph->addresses = g_new0(Address, processes + graph->narrator.trace->values->len);
    for (uint32_t cell = 0; cell < graph->program->cell_count; cell++)
        if (cell < processes)
            graph->addresses[cell] = (Address)cell;
        else if (graph->narrator.numbers[cell] >= 0)
            graph->addresses[processes + graph->narrator.numbers[cell]] = (Address)cell;
    if (expander_start(graph->expander, add_initial, graph) && graph->states->len)
        return NULL;
    const char *fault = graph->expander->machine.fault.message;
    return g_strdup(fault ? fault : "there is no initial state");
}

StateGraph *state_graph_new(const Document *document, const char *const *overrides,
                            const char *formula, const Trace *trace, char **reason)
{
    StateGraph *graph = g_new0(StateGraph, 1);
    graph->states = g_ptr_array_new_with_free_func(stored_free);
    graph->arcs = g_array_new(FALSE, FALSE, sizeof(GraphArc));
    graph->path = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    graph->by_content = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    graph->uncovered =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                              (GDestroyNotify)g_ptr_array_unref);
    *reason = compile(graph, document, overrides, formula);
    if (!*reason && graph->plan)
        *reason = start(graph);
    if (*reason) {
        state_graph_free(graph);
        return NULL;
    }
    if (trace)
        graph_follow(graph, trace);
    return graph;
}

void state_graph_free(StateGraph *graph)
{
    if (!graph)
        return;
    g_hash_table_unref(graph->uncovered);
    g_hash_table_unref(graph->by_content);
    g_array_unref(graph->path);
    g_array_unref(graph->arcs);
    g_ptr_array_unref(graph->states);
    g_free(graph->addresses);
    if (graph->expander)
        narrator_clear(&graph->narrator);
    expander_free(graph->expander);
    plan_free(graph->plan);
    g_clear_pointer(&graph->program, program_free);
    g_clear_pointer(&graph->property, property_free);
    g_clear_pointer(&graph->network, network_free);
    g_free(graph);
}

bool state_graph_is_full(const StateGraph *graph)
{
    return graph->bytes >= MOST_GRAPH_BYTES;
}

uint32_t state_graph_size(const StateGraph *graph)
{
    return graph->states->len;
}

uint32_t state_graph_arc_count(const StateGraph *graph)
{
    return graph->arcs->len;
}

const GraphState *state_graph_state(const StateGraph *graph, uint32_t state)
{
    return &graph_stored(graph, state)->shown;
}

const GraphArc *state_graph_arc(const StateGraph *graph, uint32_t arc)
{
    return &g_array_index(graph->arcs, GraphArc, arc);
}

uint32_t state_graph_state_at(const StateGraph *graph, uint32_t position)
{
    return position < graph->path->len ? g_array_index(graph->path, uint32_t, position) : NO_STATE;
}

const Network *state_graph_network(const StateGraph *graph)
{
    return graph->network;
}

const Trace *state_graph_legend(const StateGraph *graph)
{
    return graph->narrator.trace;
}

int32_t state_graph_cell(const StateGraph *graph, uint32_t state, uint32_t cell)
{
    return packing_read(&graph->plan->packings[graph->addresses[cell]],
                        words_of(graph_stored(graph, state)));
}

GArray *state_graph_zone(const StateGraph *graph, uint32_t state)
{
    GArray *remarks = remarks_new();
    Zone *zone = graph_enter(graph, state);
    zone_words(graph->program, zone, remarks);
    zone_free(zone);
    return remarks;
}
