/* What the files of tui/workspace share. */
#pragma once

#include "core/hierarchy/hierarchy.h"
#include "engine/jobs/jobs.h"
#include "tui/workspace/editing.h"
#include "tui/workspace/findings.h"
#include "tui/workspace/stepper.h"

struct Workspace {
    WorkspaceSettings settings;
    GPtrArray *models;
    Model *current;
    JobPool *pool;
    GPtrArray *log;
    unsigned changes;
    uint64_t opened; /* how many models ever */
};

/* The document as a job saw it. Counted with g_rc_box_acquire and snapshot_release. */
typedef struct {
    Document *document;
    uint64_t version;
    uint64_t behaviour;
} Snapshot;

/* Counted with g_rc_box_acquire and result_release: a cache and the stepper may both hold it. */
typedef struct {
    char *key;          /* of a query: the behaviour, the settings and the formula; else NULL */
    Snapshot *snapshot; /* once there is an answer, only if that has a trace */
    Answer *answer;
} Result;

typedef struct Loaded Loaded;   /* the trace in the stepper */
typedef struct Checks Checks;   /* diagnostics and reachability */
typedef struct Answers Answers; /* of queries */

typedef struct Recovery Recovery;

struct Model {
    Workspace *workspace;
    ModelFile *file;
    History *history;
    char *title;
    uint64_t number; /* keeps the versions of different models apart */
    uint64_t first_version;
    bool disk_change_said, company_said;
    int presence; /* the descriptor that holds the lock of presence.c, or -1 */
    Recovery *recovery;
    uint64_t typing; /* the serial of the revision that model_set_texts may continue */

    ElementId component, selected, query;
    GArray *picked;
    Span caret;
    GArray *jumps; /* of Span */

    /* The key of every result. Results refer to elements by id, so unlike document_behaviour_hash
     * it depends on the ids too. */
    uint64_t behaviour;
    Snapshot *snapshot; /* the latest one, or NULL */
    Analysis *analysis; /* of analysed_version, or NULL */
    uint64_t analysed_version;
    Hierarchy *hierarchy; /* of hierarchy_version, or NULL */
    uint64_t hierarchy_version;
    GArray *descent; /* of ElementId: the instances that were entered, from the main component */
    Checks *checks;
    Answers *answers;
    Loaded *loaded; /* or NULL */
};

/* Takes the file. */
Model *model_new(Workspace *workspace, ModelFile *file);
void model_free(Model *model);
void model_announce(const Model *model, unsigned changes);
/* Drops from the selection whatever no longer exists. */
void model_mend_selection(Model *model);
/* Of the current revision; the caller releases it. */
Snapshot *model_snapshot(Model *model);
void snapshot_release(Snapshot *snapshot);
/* Brings all that depends on the document up to date with it. */
void model_follow_edit(Model *model);
/* Takes the file, and opens it as the current model: in the place of `replaced`, or beside the
 * others. */
Model *workspace_adopt(Workspace *workspace, ModelFile *file, Model *replaced);
/* Absolute, with links followed if the file exists. The caller frees it. */
char *path_identity(const char *path);

Recovery *recovery_new(Model *model);
/* These two remove the journal. */
void recovery_free(Model *model);
void recovery_reset(Model *model);
/* Adds the selection to the journal if it has moved. */
void recovery_record_view(Model *model);
/* Says in the log if an earlier run left edits to its file behind. */
void model_offer_recovery(const Model *model);

/* Lets others see that the model is open here, and says in the log when one of them has it too. */
void presence_notice(Model *model);
void presence_leave(Model *model);

Checks *checks_new(Model *model);
void checks_free(Checks *checks);
/* Cancels what an edit has outdated, and starts the debounce if something is to be done. */
void checks_follow_edit(Checks *checks);
/* When the debounce ends, in monotonic microseconds; 0 if nothing is due. */
int64_t checks_due(const Checks *checks);
void checks_start_due(Checks *checks);
bool checks_cancel_survey(Checks *checks);
bool checks_are_surveying(const Checks *checks);

Answers *answers_new(Model *model);
void answers_free(Answers *answers);
void answers_start_periodic(Answers *answers);
/* The query's result for the current revision, or else its last one, or NULL. */
Result *answers_result(const Model *model, ElementId query);

/* For the current revision, with no answer yet. Takes the key. */
Result *result_new(Model *model, char *key);
void result_release(void *item);
/* `query` is NO_ELEMENT for a result that is no query's. */
bool result_is_current(const Model *model, const Result *result, ElementId query);
/* Loads its trace into the stepper. Without a query, `title` says what it is: "path to P.Done". */
void model_load_result(Model *model, Result *result, ElementId query, const char *title);
