/* What the checker has said about an open model. Every result is kept under a hash of the model's
 * behaviour, so one that belongs to another revision is never given as current, and undo brings
 * earlier ones back. What is returned is borrowed until the next command or dispatch. */
#pragma once

#include "core/model/diagnostic.h"
#include "engine/query/query.h"
#include "tui/workspace/model.h"

/* Of Diagnostic: errors and warnings, those of queries included. Until the check of the latest edit
 * has ended they are those of an earlier revision, so clamp a span before use. */
const GPtrArray *model_diagnostics(const Model *model);
bool model_diagnostics_are_current(const Model *model);
/* The same in words, each row a jump. The caller frees the array. */
GPtrArray *model_diagnostic_rows(const Model *model);

typedef enum {
    REACHABILITY_PENDING, /* not decided yet, or the model has errors: show nothing */
    REACHABILITY_REACHABLE,
    REACHABILITY_UNREACHABLE,
    REACHABILITY_UNKNOWN,
    REACHABILITY_UNUSED, /* its component has no instance */
    REACHABILITY_EXCLUDED,
} Reachability;

typedef struct {
    Reachability status;
    const char *why; /* may be NULL */
} Mark;

/* Of a location or an edge, for the current revision only. */
Mark model_mark(const Model *model, ElementId element);
/* As scripts see it: reachable, unreachable, ... */
const char *reachability_name(Reachability status);

typedef struct {
    unsigned errors, warnings;
    unsigned unreachable, unknown; /* locations; a forbidden one that is unreachable is fine */
    unsigned forbidden;            /* locations that are reachable although forbidden */
    bool checking;                 /* more is to come */
} Tally;

/* Of one component, or with NO_ELEMENT of the whole model. */
Tally model_tally(const Model *model, ElementId component);
/* For the status line: "0 errors | 1 location unreachable". The caller frees it. */
char *model_status(const Model *model);
/* The same, a Row for each part, with the command that follows it up. `brief` is for a narrow
 * screen. The caller frees the array. */
GPtrArray *model_status_rows(const Model *model, bool brief);

typedef enum {
    QUERY_NOT_RUN,
    QUERY_WAITING,
    QUERY_RUNNING,
    QUERY_ANSWERED,
    QUERY_OUTDATED, /* the answer is to another revision of the model or the query */
    QUERY_STORED,   /* not run, but the file holds what UPPAAL once answered */
} QueryState;

typedef struct {
    QueryState state;
    const Answer *answer; /* when answered or outdated */
    Statistics progress;  /* when running */
    const char *word;     /* holds, FAILS, <=20, unknown, running, outdated, stored, ...; or "" */
    Tone tone;
    const char *warning; /* when it holds: such as that its premise is never true; or NULL */
} QueryResult;

/* holds, FAILS, the value, or the name of the status. */
const char *answer_word(const Answer *answer);
Tone answer_tone(const Answer *answer);
QueryResult model_query_result(const Model *model, ElementId query);
/* A sentence: "FAILS (12 states, 0.01 s)", "outdated: held before the last edits". The caller frees
 * it. */
char *model_query_detail(const Model *model, ElementId query);

/* For commands. */

/* Checks the current revision now, without waiting for the debounce. */
void model_check_now(Model *model);

typedef struct {
    ElementId component;
    char *name;  /* as a query writes it */
    bool called; /* in a project: another process holds it */
} ProcessName;

/* Of ProcessName. Ask only while the diagnostics are current. */
const GArray *model_processes(const Model *model);

typedef enum {
    SURVEY_MARKS,     /* until each location and edge is decided */
    SURVEY_INSTANCES, /* until it is also known which instances get there */
    SURVEY_LONGER,    /* again, and what is still unknown gets four times as long */
} SurveyDepth;

/* Starts the reachability check now, unless it is running or has gone that deep. */
void model_survey_now(Model *model, SurveyDepth depth);
bool model_survey_is_done(const Model *model, SurveyDepth depth);
/* Whether it is unknown, or else its reason is; and whether that is so of any location or edge. */
bool mark_needs_time(Mark mark);
bool model_has_unknown_marks(const Model *model);
/* A mark shows as soon as it is decided, but its reason may get better until this is true. */
bool model_mark_is_final(const Model *model, ElementId element);
/* Starts the query unless a final answer to it is known. */
void model_run_query(Model *model, ElementId query);
/* Stops the model's queries and its other searches, and returns how many jobs that was. */
unsigned model_cancel(Model *model);
bool model_is_busy(const Model *model);
