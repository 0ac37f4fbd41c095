/* The three views of one state graph, behind one interface, and the words for their nodes. A node
 * is a state (s12), a group of the projection (p3) or a group of the merge (m2). Callers free the
 * texts that are returned. */
#pragma once

#include "engine/graph/quotient.h"

#define STATE_VIEWS "all|projected|merged"
typedef enum { STATES_ALL, STATES_PROJECTED, STATES_MERGED, STATES_VIEW_COUNT } StatesView;

typedef struct {
    StatesView view;
    uint32_t number;
} AtlasNode;

typedef struct {
    StateGraph *graph;
    Quotient *quotients[STATES_VIEW_COUNT]; /* NULL for all states, and until one is asked for */
    char *subjects[STATES_VIEW_COUNT];      /* what each is made of, as the user wrote it */
} Atlas;

/* As state_graph_new. */
Atlas *atlas_new(const Document *document, const char *const *overrides, const char *formula,
                 const Trace *trace, GError **error);
void atlas_free(Atlas *atlas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Atlas, atlas_free)

/* Makes the projection onto these processes, which keeps their locations and own variables, or the
 * merge by these variables and locations. `names` is as for cells_named. */
bool atlas_define(Atlas *atlas, StatesView view, const char *names, GError **error);
bool atlas_has_view(const Atlas *atlas, StatesView view);
/* "all states", "projection onto Gate", "merge by len". */
char *atlas_view_title(const Atlas *atlas, StatesView view);

/* Unfolds a state, or some more of a group's. */
void atlas_unfold(Atlas *atlas, AtlasNode node);
/* As state_graph_explore. */
void atlas_explore(Atlas *atlas, AtlasNode node, uint32_t more, double seconds);

uint32_t atlas_size(const Atlas *atlas, StatesView view);
AtlasNode atlas_node_of(const Atlas *atlas, StatesView view, uint32_t state);
uint32_t atlas_member_count(const Atlas *atlas, AtlasNode node);
uint32_t atlas_member(const Atlas *atlas, AtlasNode node, uint32_t index);
/* Whether the two have a state in common. */
bool atlas_are_counterparts(const Atlas *atlas, AtlasNode a, AtlasNode b);

typedef struct {
    const GArray *links_in, *links_out; /* of uint32_t */
    uint32_t position, covered_by;      /* as in GraphState */
    bool folded;                        /* it may have more links out than are known */
    const char *fault;
} NodeFacts;

NodeFacts atlas_facts(const Atlas *atlas, AtlasNode node);
GroupLink atlas_link(const Atlas *atlas, StatesView view, uint32_t link);

char *atlas_node_name(AtlasNode node);
/* False if the name is no node's. */
bool atlas_find(const Atlas *atlas, const char *name, AtlasNode *node);
/* "Train(0).Appr" or "len = 1". */
char *atlas_cell_text(const Atlas *atlas, uint32_t state, uint32_t cell);
/* What tells it from others: a state's locations, or the cells of a group. */
char *atlas_node_label(const Atlas *atlas, AtlasNode node, const char *separator);
/* Of a group's label, only the cells in which it differs from another group. */
char *atlas_link_label(const Atlas *atlas, StatesView view, uint32_t group, uint32_t other);
/* "Train(0) Safe -> Appr, appr[0] with Gate". */
char *atlas_arc_text(const Atlas *atlas, uint32_t arc);
/* "on the path at step 3, covered by s2, folded", or `briefly` "step 3, ..."; it may be "". */
char *atlas_node_status(const Atlas *atlas, AtlasNode node, bool briefly);

/* All that is known of one view, for Graphviz. */
char *atlas_dot(const Atlas *atlas, StatesView view);
