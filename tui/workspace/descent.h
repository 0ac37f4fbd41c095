/* Where in a project's tree of instances the user is. The open component may run several times, so
 * the model remembers the way by which it was entered. */
#pragma once

#include "core/hierarchy/hierarchy.h"
#include "tui/workspace/model.h"

/* NULL for a flat model. Borrowed until the next change of the document. */
const Hierarchy *model_hierarchy(Model *model);
/* The instance of the open component that was entered last, or else its first; NULL if it has none.
 */
const Instance *model_instance(Model *model);
/* Opens the component of one of model_hierarchy's instances. */
void model_enter(Model *model, const Instance *instance);
/* "Main > kitchen > oven". The caller frees it. */
char *instance_trail(const Instance *instance);
/* "oven: Oven(2)", or "Main, main". The caller frees it. */
char *instance_summary(const Instance *instance);
