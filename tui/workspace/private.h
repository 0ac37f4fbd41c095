/* What the files of tui/workspace share. */
#pragma once

#include "core/hierarchy/hierarchy.h"
#include "engine/jobs/jobs.h"
#include "tui/views/run_log.h"
#include "tui/workspace/editing.h"
#include "tui/workspace/findings.h"
#include "tui/workspace/paths.h"
#include "tui/workspace/stepper.h"

typedef struct DiskWatch DiskWatch;

struct Workspace {
    WorkspaceSettings settings;
    GPtrArray *models;
    Model *current;
    JobPool *pool;
    DiskWatch *disk; /* or NULL */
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
    char *warning; /* such as a premise that is never true; or NULL */
    RunLog *log;   /* or NULL */
} Result;

/* A job with what it reads. */
typedef struct {
    Job *job;
    Snapshot *snapshot;
    GStrv witnesses;
} Task;

/* How much longer a search gets each time that the user asks it to go on. */
enum { PATIENCE_FACTOR = 4 };

typedef struct Assigned Assigned; /* tests, logs and schedules */
typedef struct Charts Charts;
typedef struct Loaded Loaded; /* the trace in the stepper */
typedef struct Checks Checks; /* the debounce, and diagnostics */
typedef struct Surveys Surveys;
typedef struct Halts Halts;
typedef struct Paths Paths;
typedef struct Past Past;
typedef struct SideJob SideJob;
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

    uint64_t behaviour; /* the key of every result: see fingerprint.h */
    Snapshot *snapshot; /* the latest one, or NULL */
    Analysis *analysis; /* of analysed_version, or NULL */
    uint64_t analysed_version;
    Hierarchy *hierarchy; /* of hierarchy_version, or NULL */
    uint64_t hierarchy_version;
    GArray *descent; /* of ElementId: the instances that were entered, from the main component */
    Checks *checks;
    Surveys *surveys;
    Halts *halts;
    Paths *paths;
    Past *past;
    Answers *answers;
    Charts *charts;
    Assigned *assigned;
    Loaded *loaded;    /* or NULL */
    SideJob *side_job; /* or NULL */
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

/* Queues the request for the current revision, with the witnesses that the model has. */
void task_start(Task *task, Model *model, JobRequest request, JobListener listener);
/* For a job that has ended. */
void task_forget(Task *task);
/* Returns whether there was a job. */
bool task_cancel(Task *task, const Model *model);

Checks *checks_new(Model *model);
void checks_free(Checks *checks);
/* Cancels what an edit has outdated, and starts the debounce if something is to be done. */
void checks_follow_edit(Checks *checks);
/* When the debounce ends, in monotonic microseconds; 0 if nothing is due. */
int64_t checks_due(const Checks *checks);
void checks_start_due(Checks *checks);

/* Each *_follow_edit cancels what the edit has outdated, and brings back what is known already.
 * Each *_cancel ends the searches as unknown, and returns how many there were. */

Surveys *surveys_new(Model *model);
void surveys_free(Surveys *surveys);
void surveys_follow_edit(Surveys *surveys);
unsigned surveys_cancel(Surveys *surveys);
bool surveys_are_running(const Surveys *surveys);
/* Of the current revision, or NULL. */
const Findings *surveys_findings(const Surveys *surveys);
/* The caller frees the copy. */
GStrv surveys_witnesses(const Surveys *surveys);

Halts *halts_new(Model *model);
void halts_free(Halts *halts);
void halts_follow_edit(Halts *halts);
unsigned halts_cancel(Halts *halts);
bool halts_are_running(const Halts *halts);

Paths *paths_new(Model *model);
void paths_free(Paths *paths);
void paths_follow_edit(Paths *paths);
unsigned paths_cancel(Paths *paths);
bool paths_are_running(const Paths *paths);
/* Announces the element if it is a forbidden location that has become reachable. */
void paths_watch(Paths *paths, ElementId element);

Assigned *assigned_new(void);
void assigned_free(Assigned *assigned);
unsigned assigned_cancel(Assigned *assigned);
bool assigned_are_running(const Assigned *assigned);

void side_job_free(Model *model);
unsigned side_job_cancel(Model *model);
bool side_job_is_running(const Model *model);

Past *past_new(Model *model);
/* After a save: under a new path, the model takes a copy of its results along. */
void past_follow_path(Past *past);
void past_free(Past *past);
/* Records a verdict, and if it is `current` and differs from the one before, announces that. */
void past_note(Past *past, ElementId query, const Snapshot *snapshot, const Answer *answer,
               bool current);
/* How long it takes on average to learn something new from running the query. */
double past_seconds_to_news(Past *past, const Element *query);

void disk_watch_free(DiskWatch *watch);
int disk_watch_descriptor(const DiskWatch *watch);
/* When it next wants a dispatch, in monotonic microseconds; or 0. */
int64_t disk_watch_due(const DiskWatch *watch);
void disk_watch_follow_models(DiskWatch *watch);
void disk_watch_dispatch(DiskWatch *watch);

Charts *charts_new(void);
void charts_free(Charts *charts);

Answers *answers_new(Model *model);
void answers_free(Answers *answers);
void answers_follow_edit(Answers *answers);
void answers_start_periodic(Answers *answers);
/* The query's result for the current revision, or else its last one, or NULL. */
Result *answers_result(const Model *model, ElementId query);

/* For the current revision, with no answer yet. Takes the key. */
Result *result_new(Model *model, char *key);
void result_release(void *item);
/* `query` is NO_ELEMENT for a result that is no query's. */
bool result_is_current(const Model *model, const Result *result, ElementId query);
void loaded_free(Model *model);
/* Ends the jobs that work on the trace as failed, and returns how many there were. */
unsigned loaded_cancel(Model *model);
/* Says which location or edge the trace that has just been loaded is a path to. */
void loaded_set_goal(Model *model, ElementId goal);
/* Loads its trace into the stepper. Without a query, `title` says what it is: "path to P.Done". */
void model_load_result(Model *model, Result *result, ElementId query, const char *title);
