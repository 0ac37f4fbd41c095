/* The comments that silence warnings. Being comments, they are saved in every format and mean
 * nothing to other tools.
 *
 *   // tazone-ignore unused: a, b      in declarations: these subjects of that component or model
 *   // tazone-ignore unused            there, all of that kind; among the globals, everywhere
 *   int a; // tazone-ignore unused     after code, also in a label: all of that kind on this line
 */
#pragma once

#include "core/history/history.h"
#include "core/lint/lint.h"

/* A comment with several subjects gives one of these for each. */
typedef struct {
    Span span;     /* from the start of the comment to the end of what it says */
    char *name;    /* of the rule, as written */
    char *subject; /* or NULL */
    uint32_t subject_start;
    bool trailing; /* it follows code */
} Silence;

/* Of Silence. The caller frees the array, which owns its items. */
GPtrArray *silences_find(const Document *document);
bool silence_covers(const Document *document, const Silence *silence, const Warning *warning);

/* These need an open undo step. `subject` may be NULL. */
void silence_add(History *history, ElementId owner, Rule rule, const char *subject);
/* The silence must have been found in the document as it is now. */
void silence_remove(History *history, const Silence *silence);
/* In the comments of a component, or of the model, renames a declared name or else a node. */
void silences_rename(History *history, ElementId owner, bool is_node, const char *old_name,
                     const char *name);
