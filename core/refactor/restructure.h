/* Changes to the structure of a project, which keep its queries about the same things.
 *
 * Each makes its changes in the caller's open pair of the history. On refusal it returns false, or
 * NO_ELEMENT, and says why in `error`; the caller must then abandon the pair. `notes` gets a
 * sentence (for g_free) for each thing that the user should look at, such as a query that no
 * longer has a meaning. */
#pragma once

#include "core/history/history.h"

/* Makes a project of a flat model that has no errors. Each template becomes a component, and each
 * process an instance that always runs; a lone process becomes the main component. */
bool restructure_make_project(History *history, GPtrArray *notes, GError **error);

/* Moves nodes of one component into a new one, and calls that in their place. Edges among `ids`
 * are ignored. Returns the new instance. */
ElementId restructure_extract(History *history, const ElementId *ids, unsigned count,
                              const char *component_name, const char *instance_name,
                              GPtrArray *notes, GError **error);

/* Lets the instance run another component. Queries go on to the locations of the same name or role.
 */
bool restructure_replace_component(History *history, ElementId instance, ElementId component,
                                   GPtrArray *notes, GError **error);
/* Numbers locations from L0, and forks and joins from 0, in H-UPPAAL's order. */
bool restructure_renumber(History *history, GPtrArray *notes, GError **error);
/* The globals that others use move from the old main component to the new one. */
bool restructure_choose_main(History *history, ElementId component, GPtrArray *notes,
                             GError **error);

/* Whether an instance of `inner` in `outer` would be free of recursion. */
bool restructure_may_contain(const Document *document, const Element *outer, const Element *inner,
                             GError **error);
/* A name for a new instance in `owner`, made from its component's. The caller frees it. */
char *restructure_instance_name(const Document *document, const Element *owner,
                                const char *component);
