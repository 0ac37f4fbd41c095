/* The calls that one component makes. A call starts one instance, or all the targets of one fork,
 * and returns when all have finished. The elements are borrowed from the document. */
#pragma once

#include "core/model/document.h"

typedef struct {
    const Element *head; /* the instance or the fork */
    const Element *tail; /* the first join that it feeds; else the head */
    GPtrArray *members;  /* of Element: the instances */
} CallGroup;

typedef struct {
    GArray *list;        /* of CallGroup */
    GHashTable *numbers; /* private */
} Calls;

enum { NO_CALL = -1 };

/* Makes what sense it can of a component that breaks the rules of rules.h. */
Calls *calls_new(const Document *document, const Element *component);
void calls_free(Calls *calls);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Calls, calls_free)

/* The call that an instance, fork or join is part of; NO_CALL for an instance that always runs. */
int calls_find(const Calls *calls, const Element *node);
const CallGroup *calls_get(const Calls *calls, int number);

/* The node at FIELD_SOURCE or FIELD_TARGET; NULL if the edge's component has none such. */
const Element *edge_node(const Document *document, const Element *edge, Field end);
/* An edge out of a fork or into a join. It only says who takes part, and its labels are ignored. */
bool edge_is_leg(const Document *document, const Element *edge);
