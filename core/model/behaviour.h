/* Telling whether two documents behave alike, so that a result is never taken for current when it
 * is stale. */
#pragma once

#include "core/model/document.h"

/* Whether the field can change a verdict or a name in a query. Positions, nails, colours, comments,
 * the marks for the reachability check and everything about queries cannot. */
bool field_affects_behaviour(Field field);
/* A hash of those fields and of the order of the elements. It does not depend on ElementIds, and
 * is the same in every run. */
uint64_t document_behaviour_hash(const Document *document);
