/* What an editor wants to know of a document, broken or not: its faults, and what each name in it
 * stands for. Each component is looked at once, so the cost follows the text and not the number of
 * processes; a fault that only a later instance has is left to network_new.
 *
 * An analysis is a snapshot: it does not refer to the document, and owns what it lends out. */
#pragma once

#include "core/lang/mention.h"
#include "core/model/diagnostic.h"

typedef struct Analysis Analysis;

Analysis *analysis_new(const Document *document);
void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

/* Of Diagnostic. A broken query is only a warning here. */
const GPtrArray *analysis_diagnostics(const Analysis *analysis);

/* The names in one text, in order, such as the clocks to underline. */
const Mention *analysis_mentions(const Analysis *analysis, ElementId element, Field field,
                                 unsigned *count);
/* Those of all texts, by element, field and place. */
const Mention *analysis_all_mentions(const Analysis *analysis, unsigned *count);
/* The name that holds or ends at this byte, or NULL. A location or component is at its
 * FIELD_NAME, offset 0. */
const Mention *analysis_mention_at(const Analysis *analysis, ElementId element, Field field,
                                   uint32_t offset);
/* The declaration of `name` (x, Train, Train.x, Train.Cross) as seen from `component`, which may be
 * NO_ELEMENT; or NULL. */
const Mention *analysis_find(const Analysis *analysis, ElementId component, const char *name);
/* Every Mention of the same symbol, its declaration included. The caller frees the array. */
GPtrArray *analysis_uses(const Analysis *analysis, const Mention *symbol);
/* "clock x", "constant N: int", "location Cross". The caller frees it. */
char *mention_describe(const Mention *mention);

typedef struct {
    char *text;
    SymbolKind kind;
    char *detail; /* its type or parameters; may be "" */
} Completion;

/* What could replace bytes *start to `offset` of `text`, nearest scope first. `text` may be newer
 * than the analysis, and `element` NO_ELEMENT for a query that is not in the document. The caller
 * frees the array, which owns each Completion. */
GPtrArray *analysis_complete(const Analysis *analysis, ElementId element, Field field,
                             const char *text, uint32_t offset, uint32_t *start);

/* Why a new declaration, location or component cannot have this name, as a sentence that needs no
 * freeing; NULL if it can. Clashes with other names are not looked for. */
const char *name_fault(const char *name);
