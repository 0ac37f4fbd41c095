/* Rewriting pieces of texts, and what the queries of a project say about its instances. */
#pragma once

#include "core/hierarchy/hierarchy.h"
#include "core/lang/syntax.h"
#include "core/network/analysis.h"

/* Copies a text, or a part of one, with pieces replaced from left to right. */
typedef struct {
    const char *text;
    uint32_t copied, end;
    GString *result;
} Splicer;

Splicer splicer_start(const char *text, uint32_t start, uint32_t end);
void splicer_replace(Splicer *splicer, uint32_t start, uint32_t end, const char *replacement);
/* The caller frees the result. */
char *splicer_finish(Splicer *splicer);

/* The new text for a node, or NULL to go on into its children. */
typedef char *(*NodeRewording)(const Node *node, void *data);
/* The node's part of `text` after the rewording. The caller frees it. */
char *reword_node(const char *text, const Node *node, NodeRewording rewording, void *data);

/* A piece of a query such as kitchen.oven.Hot, kitchen_oven.x or Main.L0. */
typedef struct {
    const Instance *instance;
    const Mention *member; /* a location, something declared, or `running` */
    const char *path;      /* as it is written, without the last dot */
} Reference;

/* The new text for the reference, or NULL to leave it. */
typedef char *(*Rewording)(const Reference *reference, void *data);
/* The query's formula after the rewording. The caller frees it. */
char *reword_formula(const Hierarchy *hierarchy, const Analysis *analysis, const Element *query,
                     Rewording rewording, void *data);

/* Maps each quantifier's variable of the query that would hide one of the set `names` to a free
 * name. The caller frees it. */
GHashTable *quantifier_renamings(const Analysis *analysis, const Element *query, GHashTable *names);

/* The names in use, from which new ones keep clear. The caller frees the set. */
GHashTable *words_in_use(const Analysis *analysis);
/* `wanted`, or that with a number, that is a legal name and not in `words`, which then owns it. */
const char *words_take(GHashTable *words, const char *wanted);
