/* Named conditions. Each query spells out the ones that it uses, as {near: Train(0).Near}, so that
 * it means the same wherever it is copied. These functions carry a name from query to query. */
#pragma once

#include "core/model/document.h"

typedef struct {
    char *name, *condition;
    ElementId query;
} NamedCondition;

/* Of NamedCondition: one for each use, in the order of the queries. The caller frees the array. */
GArray *named_conditions(const Document *document);

/* In both, a query that is neither `ltl:` nor `pattern:` stays as it is. The caller frees the
 * result. The first spells out each {name}, and each bare name in a slot of a pattern. */
char *spell_out_names(const Document *document, const char *query);
/* Gives the name this condition, and this condition the name where it has none. */
char *with_definition(const char *query, const char *name, const char *condition);
