/* The graph of symbolic states, as far as it has been unfolded. It is built with the successor
 * function of the searches, but with exact zones and no reduction, so that each state shows what
 * runs really reach. States and arcs are numbered in the order of their discovery, and never go
 * away. A pointer that is returned lasts until the graph next grows.
 *
 * A state has a cell for each process, which holds the number of its location, and after those a
 * cell for each of the legend's values. */
#pragma once

#include "core/network/network.h"
#include "engine/trace/remark.h"
#include "engine/trace/trace.h"

#define NO_STATE UINT32_MAX

typedef struct {
    GArray *arcs_in, *arcs_out; /* of uint32_t; the first one in is how it was discovered */
    uint32_t covered_by;        /* an earlier state that can do all that this one can */
    uint32_t position;          /* the first position of the trace that is in it, or NO_STATE */
    bool unfolded;              /* all its arcs out are known */
    char *fault;                /* why unfolding it stopped short, or NULL */
} GraphState;

typedef struct {
    uint32_t source, target;
    bool on_path;
} GraphArc;

typedef struct StateGraph StateGraph;

/* Holds the initial state, and the path of `trace` unless that is NULL. Clocks that `formula`
 * reads stay in the zones; it may be NULL. Nothing is borrowed. Returns NULL with a reason for the
 * caller to free if the model has no states. */
StateGraph *state_graph_new(const Document *document, const char *const *overrides,
                            const char *formula, const Trace *trace, char **reason);
void state_graph_free(StateGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StateGraph, state_graph_free)

/* A graph stops growing at about this size, and a state at this many arcs out. */
enum { MOST_GRAPH_BYTES = 256 << 20, MOST_ARCS_OUT = 1000 };
bool state_graph_is_full(const StateGraph *graph);

void state_graph_unfold(StateGraph *graph, uint32_t state);
/* Unfolds breadth first from `state` and then from all others, passing over covered states, until
 * there are `more` new states or `seconds` have gone by. */
void state_graph_explore(StateGraph *graph, uint32_t state, uint32_t more, double seconds);
/* How many states are neither unfolded nor covered. With none, the graph is whole. */
uint32_t state_graph_frontier(const StateGraph *graph);

uint32_t state_graph_size(const StateGraph *graph);
uint32_t state_graph_arc_count(const StateGraph *graph);
const GraphState *state_graph_state(const StateGraph *graph, uint32_t state);
const GraphArc *state_graph_arc(const StateGraph *graph, uint32_t arc);
/* The state that the trace is in at a position, or NO_STATE. */
uint32_t state_graph_state_at(const StateGraph *graph, uint32_t position);

const Network *state_graph_network(const StateGraph *graph);
/* No run, but the names of the processes and values, and as step n what arc n does. */
const Trace *state_graph_legend(const StateGraph *graph);
/* The cell of a clock holds nothing: clocks are in the zone. */
int32_t state_graph_cell(const StateGraph *graph, uint32_t state, uint32_t cell);
/* Of Remark, as zone_words gives them: only clocks that matter in the state. The caller frees it.
 */
GArray *state_graph_zone(const StateGraph *graph, uint32_t state);
