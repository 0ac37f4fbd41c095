/* What the files of engine/graph share. */
#pragma once

#include "engine/graph/graph.h"
#include "engine/trace/narrator.h"

typedef struct {
    GraphState shown;
    uint32_t number;
    GBytes *content; /* the discrete state, then the packed zone */
} StoredState;

struct StateGraph {
    Network *network;
    Property *property;
    Program *program;
    Plan *plan;
    Expander *expander;
    Narrator narrator;
    Address *addresses; /* by cell */

    GPtrArray *states;      /* of StoredState */
    GArray *arcs;           /* of GraphArc */
    GArray *path;           /* of uint32_t: a state for each position */
    GHashTable *by_content; /* from content to its StoredState */
    GHashTable *uncovered;  /* from a discrete state's identity to a GPtrArray of StoredState */
    size_t bytes;
};

static inline StoredState *graph_stored(const StateGraph *graph, uint32_t state)
{
    return graph->states->pdata[state];
}

/* Puts the expander into the state, and returns its zone for the caller to free. */
Zone *graph_enter(const StateGraph *graph, uint32_t state);
/* Adds the successor that is being visited, and the arc to it, unless they are there already.
 * Returns the arc's number. */
uint32_t graph_connect(StateGraph *graph, uint32_t source, const Successor *successor);
void graph_follow(StateGraph *graph, const Trace *trace);
