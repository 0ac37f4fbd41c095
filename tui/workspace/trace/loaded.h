/* The traces of one model, and the jobs that work on them. */
#pragma once

#include "engine/jobs/wire.h"
#include "engine/trace/script.h"
#include "tui/workspace/private.h"
#include "tui/workspace/trace/private.h"

/* A trace that can be gone back to. It owns its texts, and holds its results. */
typedef struct {
    unsigned number;
    Result *result;
    ElementId query; /* whose answer it is, or NO_ELEMENT */
    char *title;     /* if it is no query's */
    char *formula;   /* or NULL */
    char *origin;    /* "from step 3 of query 1", or NULL */
    bool simulated;
    unsigned position; /* where it was left */
    /* What it is only the fitting part of, and so what another replay plays; or NULL. */
    Result *whole;
    char *whole_file;
    ElementId goal; /* as in Stepper */
} Branch;

/* A job's input, the same for all kinds. It owns its texts, and holds its result and snapshot. */
typedef struct {
    Snapshot *snapshot; /* that the network is made from */
    Result *result;     /* or NULL */
    unsigned position;
    char *formula;
    ElementId query;
    Order order;
    bool study, statements, zone, choices;
    GStrv watches;
    const GArray *milestones; /* borrowed from the stepper, which the errand never outlives */
} Brief;

/* Work for the engine. */
typedef struct {
    Model *model;
    Job *job; /* NULL unless it is pending */
    Brief brief;
    GString *returned; /* what the job has sent */
    char *complaint;   /* about the model */
    /* Exactly one of them is called, unless it is cancelled. The errand is over after that. */
    void (*take)(Model *model, const Brief *brief, Message *message);
    void (*fail)(Model *model, const Brief *brief, const char *why);
} Errand;

struct Loaded {
    GPtrArray *branches; /* of Branch, oldest first */
    Branch *branch;      /* this and the next: NULL while no trace is loaded */
    Stepper *stepper;
    unsigned branches_made;
    TraceView view;
    Errand study, details, order;
    OrderOutcome outcome;
};

/* loaded.c */

Loaded *loaded_of(Model *model);
/* Takes what the branch owns. Beyond a limit, the oldest is forgotten. */
Branch *loaded_add_branch(Model *model, Branch branch);
/* NULL shows none. */
void loaded_show(Model *model, Branch *branch, unsigned position);
/* "query 2", "simulation 3". The caller frees it. */
char *branch_name(const Model *model, const Branch *branch);

/* errand.c */

typedef void Work(const Network *network, const SearchSettings *settings, const void *brief,
                  GString *message);

/* A brief about the current position of the loaded trace, or else about the current revision. */
Brief brief_of(Model *model);
const Trace *brief_trace(const Brief *brief);
/* Takes the brief. An errand that is pending is cancelled first. */
void errand_start(Errand *errand, Model *model, Brief brief, Work *work);
/* Returns whether it was pending. */
bool errand_cancel(Errand *errand);
/* The same, but it counts as failed. */
bool errand_abandon(Errand *errand, const char *why);
void wire_put_remarks(GString *message, GArray *remarks);
GArray *wire_get_remarks(Message *message);

/* notes.c */

/* Asks the engine for what the view needs and the stepper lacks. */
void notes_request(Model *model);

/* orders.c, and order_work.c for the job's side */

/* What an order's job sends back. It owns it all. */
typedef struct {
    bool failed;
    GArray *remarks; /* one with a depth is a warning */
    int position;    /* to go to, or -1 */
    Trace *trace;    /* a new one, or NULL */
    char *error;     /* at its end */
    char *formula;   /* that a file names */
    bool partial;    /* it is only the part of a replay that fits */
} Report;

void report_clear(Report *report);
Work order_work;

/* trace_file.c */

/* Reads a saved trace. Returns NULL, with a reason, if the file is none. The caller frees all. */
Script *trace_file_read(const char *path, char **formula, char **reason);
