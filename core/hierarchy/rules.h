/* The rules for how a project's components are drawn. Those that need labels or names to be
 * understood are in core/network. */
#pragma once

#include "core/hierarchy/hierarchy.h"

/* Adds the errors and warnings of one component. */
void rules_check_part(const Document *document, const Part *part, GPtrArray *diagnostics);
/* Warns of ids that several components use. */
void rules_check_ids(const Hierarchy *hierarchy, GPtrArray *diagnostics);
/* Why no edge can lead from one node to the other, as a static sentence; NULL if one can. */
const char *rules_edge_obstacle(const Element *source, const Element *target);
