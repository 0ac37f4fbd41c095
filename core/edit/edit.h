/* Edits that keep a document in shape: ids are fresh, new things get a place, and nothing refers to
 * what is gone. Each is a pair of its own in the history, so it is one undo step, or part of the
 * caller's if that has begun one. None of them reads labels. */
#pragma once

#include "core/history/history.h"

/* A place for a new node that is clear of the others, close to the node `near` (or NO_ELEMENT). */
Point edit_free_position(const Document *document, ElementId component, ElementId near);

/* Adds a location, branch point, instance, fork or join close to `near` (or NO_ELEMENT). `name` may
 * be ""; an instance then gets one. A component's first location becomes its initial one. */
ElementId edit_add_node(History *history, ElementId component, ElementKind kind, const char *name,
                        ElementId near);
/* Loops and edges that would hide another one get nails. */
ElementId edit_add_edge(History *history, ElementId source, ElementId target);
/* NO_ELEMENT leaves that end as it is. */
void edit_redirect_edge(History *history, ElementId edge, ElementId source, ElementId target);
void edit_reverse_edge(History *history, ElementId edge);
/* Replaces the edge's nails by those that it needs to be seen. */
void edit_route(History *history, ElementId edge);
/* Needs an open pair. Nails stay where they are. */
void edit_set_position(History *history, ElementId node, Point position);
/* Gives every node of the component a fresh place, and every edge the nails that it needs. */
void edit_arrange(History *history, ElementId component);
/* Gives positions to the nodes that lack them, and routes to their edges. */
void edit_complete_geometry(History *history, ElementId component);
/* Moves nodes by `offset`. The nails of an edge follow by how close they are to a moved end. */
void edit_move_nodes(History *history, const ElementId *nodes, unsigned count, Point offset);

/* With the initial location Start, and in a project the final location End. The system section is
 * left alone. */
ElementId edit_add_component(History *history, const char *name);
ElementId edit_add_query(History *history, const char *formula);

/* Why the element cannot be deleted, as a static sentence; NULL if it can. */
const char *edit_delete_obstacle(const Document *document, ElementId id);
/* Deletes any elements that have no obstacle. A node takes its edges along; if it was initial, a
 * neighbour becomes so. */
void edit_delete(History *history, const ElementId *ids, unsigned count);
/* A copy beside the original, under a fresh name: of a component with all that is in it, a query,
 * an edge, or a node with its loops. */
ElementId edit_duplicate(History *history, ElementId id);
/* Copies a component from this or another document, under a fresh name if its own is taken.
 * NO_ELEMENT if it has instances, forks or joins and the target is no project, or branch points and
 * the target is one. */
ElementId edit_copy_component(History *history, const Element *component);

/* Nodes and edges, copied so that they outlive their document. */
typedef struct Clipping Clipping;
/* Takes the nodes, the edges between them, and the ends of any edge that is named. The ids are of
 * one component; NULL if none is a node or an edge. */
Clipping *clipping_new(const Document *document, const ElementId *ids, unsigned count);
void clipping_free(Clipping *clipping);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clipping, clipping_free)
/* Pastes clear of what is there. Returns the new ElementIds, nodes first, for the caller to free;
 * NULL if the target cannot hold such nodes, as for edit_copy_component. */
GArray *edit_paste(History *history, ElementId component, const Clipping *clipping);
