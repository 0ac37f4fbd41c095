/* The one log of changes to a document, grouped into revisions: one for each thing the user did.
 *
 *   history_begin(history, "add location");  ...changes...  history_commit(history);
 *
 * Changes take effect at once. Pairs of begin and commit nest, and the outermost makes the
 * revision. Undo and redo have no limit. */
#pragma once

#include "core/history/change.h"

typedef struct {
    uint64_t serial; /* from 1, never reused */
    char *label;
    GArray *changes; /* of Change, in the order made */
} Revision;

typedef struct History History;

/* Borrows the document, which counts as saved. */
History *history_new(Document *document);
void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)
const Document *history_document(const History *history);

void history_begin(History *history, const char *label);
/* Returns the new revision; NULL if nothing changed, or if the pair is an inner one. */
const Revision *history_commit(History *history);
/* As history_commit, but if the latest revision has this serial and is not the saved one, the
 * changes join it. This makes one undo step of a run of typing or nudging. */
const Revision *history_commit_into(History *history, uint64_t serial);
/* Ends the innermost pair and takes back its changes. */
void history_abandon(History *history);

/* These need an open pair. */
ElementId history_insert(History *history, ElementKind kind, ElementId parent, int index);
/* Removes everything below it too. It leaves references to it alone: see core/edit. */
void history_remove(History *history, ElementId id);
/* The text is made valid UTF-8 with \n line ends, and a name loses the blanks around it. */
void history_set(History *history, ElementId id, Field field, const char *text);
void history_set_flag(History *history, ElementId id, Field field, bool on);
void history_set_reference(History *history, ElementId id, Field field, ElementId target);
/* Makes a change that was written down; false, with nothing done, if it does not fit. */
bool history_replay(History *history, const Change *change);

/* Each returns the revision that it took back or made again, or NULL if there is none. The
 * revision is borrowed until the next commit. */
const Revision *history_undo(History *history);
const Revision *history_redo(History *history);
/* The revision that undo would take back, or NULL. */
const Revision *history_latest(const History *history);
/* The element that the revision is mostly about and that exists now, to be selected after undo or
 * redo: at worst the model. */
ElementId revision_subject(const Revision *revision, const Document *document);

/* What has just happened to the document. */
typedef struct {
    const Revision *revision;
    bool undone; /* its changes were taken back */
    bool joins;  /* they become part of the undo step before */
} HistoryStep;

typedef void HistoryWatcher(void *data, const HistoryStep *step);
/* The watcher is called after each commit, undo and redo. */
void history_watch(History *history, HistoryWatcher *watcher, void *data);

/* Whether the document is not at the saved revision. */
bool history_modified(const History *history);
void history_mark_saved(History *history);
