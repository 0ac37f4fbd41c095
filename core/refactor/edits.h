/* What the refactorings share: lists of edits, and trying them out. The caller frees what is
 * returned, unless it is const. */
#pragma once

#include "core/network/network.h"
#include "core/refactor/refactor.h"

GPtrArray *edits_new(void);
/* Takes `text`. */
void edits_add(GPtrArray *edits, ElementId element, Field field, char *text);
/* The analysis that the document would have after the edits. */
Analysis *analyse_edited(const Document *document, const GPtrArray *edits);
/* An error of `after` that `before` does not have, or NULL. */
const Diagnostic *find_new_error(const Analysis *before, const Analysis *after);
/* The document's network; or NULL, with the error "LEAD PLACE: MESSAGE" for its first fault. */
Network *network_or_refusal(const Document *document, const char *lead, GError **error);
/* Sets the error, and returns NULL. */
void *refactor_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
