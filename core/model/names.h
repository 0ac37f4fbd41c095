/* The one name of each element, shown and accepted everywhere. Callers free what is returned.
 *
 *   component, named node   Train, Cross
 *   unnamed location        _id3 (in a project its id, L3)
 *   edge                    Appr -> Cross; parallel edges are Appr -> Cross #1, #2, ...
 *   query                   query 2 */
#pragma once

#include "core/model/document.h"

#define IDENTIFIER_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$#"

/* The name inside its component. */
char *element_name(const Document *document, const Element *element);
/* The name inside the model: Train.Cross, or Train: Appr -> Cross. */
char *element_full_name(const Document *document, const Element *element);
/* Every element that `name` may mean, looking in `component` (or NULL) first. More than one
 * result means that the name is ambiguous. The elements are borrowed. */
GPtrArray *document_lookup(const Document *document, const Element *component, const char *name);
/* `wanted`, or that with a number at its end, such that no component (if `parent` is the model) or
 * node (if it is a component) has the name. */
char *element_fresh_name(const Element *parent, const char *wanted);

/* The same for many names in a row, each of which is taken from then on. */
typedef struct NamePool NamePool;
NamePool *name_pool_new(const Element *parent);
void name_pool_free(NamePool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NamePool, name_pool_free)
char *name_pool_take(NamePool *pool, const char *wanted);
