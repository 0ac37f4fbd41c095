/* What the restructurings share: the model as it was when one set out, and the look back at the
 * end.
 */
#pragma once

#include "core/edit/edit.h"
#include "core/refactor/edits.h"
#include "core/refactor/restructure.h"
#include "core/refactor/rewording.h"

typedef struct {
    History *history;
    Document *document; /* a copy, with the same ids */
    Analysis *analysis;
    Hierarchy *hierarchy;
    GPtrArray *queries; /* of Element, in the copy */
    GPtrArray *notes;   /* borrowed */
} Outset;

Outset outset_take(History *history, GPtrArray *notes);
void outset_clear(Outset *outset);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outset, outset_clear)

void outset_note(const Outset *outset, const char *format, ...) G_GNUC_PRINTF(2, 3);
void outset_reword_queries(const Outset *outset, Rewording rewording, void *data);
/* Notes the queries that have broken. A new error is a refusal if `strict`, and else a note. */
bool outset_review(const Outset *outset, bool strict, GError **error);

/* Whether it has the form of a location's id, and so may be hidden by one. */
bool looks_like_id(const char *name);
/* Gives the nodes of the components, which are Elements, ids in a row (renumber.c). */
void number_nodes(History *history, const GPtrArray *components);
/* The top left and bottom right of the centres of these Elements. */
void bounds_of_nodes(const GPtrArray *nodes, Point corners[2]);
