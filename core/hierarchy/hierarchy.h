/* The shape of a project: its components, and the tree of instances below the main one. It reads no
 * labels, copes with any fault, and borrows from the document, so it lasts until the next change.
 */
#pragma once

#include "core/hierarchy/calls.h"
#include "core/model/diagnostic.h"

enum { MAX_INSTANCE_DEPTH = 100 };

typedef struct {
    const Element *component;
    Calls *calls;
    GPtrArray *instances; /* of Element: those drawn in it */
    bool used;            /* it is the main component, or runs below it */
    bool called;          /* some edge, in a used component, calls an instance of it */
} Part;

/* The main component, or one instance on one path down from it: a process. */
typedef struct Instance Instance;
struct Instance {
    const Element *element; /* NULL for the main component */
    const Part *part;
    const Instance *parent;
    GPtrArray *children; /* of Instance */
    char *path;          /* kitchen.oven; the main component's name for itself */
    int call;            /* among its parent's calls; NO_CALL if it always runs */
    unsigned depth;
    unsigned process; /* the main component first, then each instance after its children */
};

typedef struct {
    GPtrArray *parts;     /* of Part, in file order */
    GPtrArray *instances; /* of Instance, each before its children; empty without a main one */
    /* Of Diagnostic: no main component, unknown components, recursion and limits. The tree leaves
     * out the instances concerned. */
    GPtrArray *faults;
    GHashTable *by_name, *by_element; /* private */
} Hierarchy;

Hierarchy *hierarchy_new(const Document *document);
void hierarchy_free(Hierarchy *hierarchy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hierarchy, hierarchy_free)

/* The element whose declarations are the globals: the main component, or else the model. */
const Element *document_globals(const Document *document);
/* These two return NULL if no component has the name. */
const Element *component_named(const Document *document, const char *name);
const Element *instance_component(const Element *instance);
/* NULL if there is none. */
const Instance *hierarchy_main(const Hierarchy *hierarchy);
const Part *hierarchy_part(const Hierarchy *hierarchy, const Element *component);
/* What an instance element runs; NULL if no component has that name. */
const Part *hierarchy_part_of_instance(const Hierarchy *hierarchy, const Element *instance);
/* Whether `outer` is `inner`, or has an instance of it at any depth. */
bool hierarchy_contains(const Hierarchy *hierarchy, const Part *outer, const Part *inner);
/* H-UPPAAL's name for the process, kitchen_oven. The caller frees it. */
char *instance_joined_name(const Instance *instance);
