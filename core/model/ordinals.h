/* Private to core/model: the numbers in the names of edges and queries, counted once for each
 * version of the document so that naming every element takes linear time. */
#pragma once

#include "core/model/document.h"

/* From 1; 0 for an edge that has no parallel. */
unsigned document_ordinal(const Document *document, ElementId id);
/* A new array of `id_count` ordinals, indexed by ElementId. */
unsigned *ordinals_count(const Element *model, unsigned id_count);
