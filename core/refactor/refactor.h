/* Changes that need to understand names. None touches a document: each returns a list of TextEdit,
 * which owns its items, for the caller to apply as one undo step. `analysis` must be that of the
 * document as it is now. On refusal they return NULL and say why in `error`. */
#pragma once

#include "core/network/analysis.h"

#define REFACTOR_ERROR (refactor_error_quark())
GQuark refactor_error_quark(void);

/* The whole new text of one field. */
typedef struct {
    ElementId element;
    Field field;
    char *text;
} TextEdit;

/* Renames the symbol of a mention everywhere, queries included. Refuses if any name would then
 * clash or mean something else, or if a text that cannot be read may hold the old name. */
GPtrArray *refactor_rename(const Document *document, const Analysis *analysis,
                           const Mention *symbol, const char *name, GError **error);

/* The global declarations that a component needs, directly or through others: an array of Span in
 * the order of the text, each a whole declaration. The caller frees it. */
GArray *refactor_needed_declarations(const Document *document, const Analysis *analysis,
                                     ElementId component);
/* The edits to `target` that give it the global declarations which `component` of `source` needs.
 * What the target already declares alike is left out; what it declares otherwise is refused. */
GPtrArray *refactor_import_declarations(const Document *source, ElementId component,
                                        const Document *target, GError **error);
