/* Unsaved edits that outlive the program. A modified model has a journal under
 * $XDG_STATE_HOME/tazone/journals, which goes when the model is saved or undone. Closing the model
 * on purpose moves it among the discarded ones. docs/recovery.md has the whole story. */
#pragma once

#include "tui/workspace/model.h"

#include <jansson.h>

typedef enum { ORPHANS_LEFT_BEHIND, ORPHANS_DISCARDED } OrphanKind;

/* A journal that no running program is writing. */
typedef struct {
    char *journal; /* its path */
    char *path;    /* the model's, absolute; NULL if it had none */
    int64_t time;  /* of the last edit, in microseconds since 1970 */
} Orphan;

/* Of Orphan, the latest first: those of the model, or with NULL all. The caller frees the array. */
GPtrArray *orphans_find(OrphanKind kind, const Model *model);
/* "lamp.xml, 2026-03-01 14:05". The caller frees it. */
char *orphan_title(const Orphan *orphan);
/* Opens the model as the journal left it, in the place of `replaced` unless that is NULL, and
 * counts the undo steps that this brings back. NULL, with an error, if it cannot be read. */
Model *orphan_recover(Workspace *workspace, const Orphan *orphan, Model *replaced, unsigned *steps,
                      GError **error);
/* Moves it among the discarded ones, of which only the latest are kept. */
bool orphan_discard(const Orphan *orphan);

/* Takes what a front end wants back after a recovery, such as which panels are open. Its key
 * "draft" holds typing that has not reached the model, for which a saved model gets a journal too.
 */
void model_keep_view(Model *model, json_t *view);
/* Borrowed; NULL if none was kept. */
json_t *model_kept_view(const Model *model);
