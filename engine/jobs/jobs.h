/* Jobs: each is a forked child that instantiates a model, checks or searches it, and streams what
 * it learns through a pipe. Whatever happens to the child, its owner hears `unknown` and lives on.
 * A pool bounds how many run at once. Only job_pool_finish and job_pool_free ever block. */
#pragma once

#include "core/model/diagnostic.h"
#include "engine/explain/halt.h"
#include "engine/query/query.h"
#include "engine/survey/survey.h"

#include <poll.h>
#include <sys/types.h>

typedef struct JobPool JobPool;
typedef struct Job Job;
struct Message;

/* Each kind has its own places in the pool, so none can starve another. */
typedef enum {
    JOB_CHECK,   /* the model, and the formulas of its queries */
    JOB_SURVEY,  /* the model, then what can be reached */
    JOB_QUERIES, /* the model, then each query in turn */
    JOB_TASK,    /* the model, then any function of its network */
    JOB_HALTS,   /* the model, then the ways in which it can come to a halt */
    JOB_PATH,    /* the model, then a run to one element, which is heard as an answer */
    JOB_KIND_COUNT
} JobKind;

/* Where the settings have no memory limit, the job sets one that suits the machine. */
typedef struct {
    ElementId element; /* may be NO_ELEMENT */
    const char *formula;
    SearchSettings settings;
} JobQuery;

/* All that it points to must stay as it is until the job has ended or been cancelled. */
typedef struct {
    JobKind kind;
    bool background; /* not asked for: it holds up nothing that was, and runs at low priority */
    const Document *document;
    const char *const *overrides; /* as for network_new */
    const JobQuery *queries;      /* JOB_QUERIES */
    unsigned query_count;
    bool vacuity;                 /* JOB_QUERIES: warn of a premise that is never true */
    bool only_uppaal;             /* JOB_CHECK: also report what UPPAAL would refuse */
    SearchSettings settings;      /* of a search that is no query's */
    const char *const *witnesses; /* this and the next three: as in SurveyRequest */
    ElementId first_component;
    bool edges, instances;
    ElementId goal; /* JOB_PATH, which takes witnesses too */
    /* JOB_TASK: runs in the child, and appends its result to `message` as wire.h does. `settings`
     * are those above, with a memory limit. Without a document it gets no network. */
    void (*task)(const Network *network, const SearchSettings *settings, const void *input,
                 GString *message);
    const void *input;
} JobRequest;

/* Any member may be NULL. Arguments are borrowed, except answers and halts. A listener may start
 * jobs and cancel others, but not its own. */
typedef struct {
    /* Once, first. `used` holds the ElementId of each component that has an instance. If the model
     * is not valid, nothing is searched. */
    void (*checked)(GPtrArray *diagnostics, bool valid, const GArray *used, void *data);
    void (*progress)(const Statistics *so_far, void *data);
    void (*found)(const Finding *finding, void *data);
    /* Once for each query of a valid model, in order. The answer is NULL if the formula is empty.
     */
    void (*answered)(unsigned index, Answer *answer, GPtrArray *diagnostics, void *data);
    /* Once, with what a task wrote, unless the model is not valid. */
    void (*returned)(struct Message *message, void *data);
    /* Once, last; the job is gone afterwards. `failure` says why it did not finish, or is NULL. */
    void (*ended)(const char *failure, void *data);
    /* JOB_CHECK: before `checked`, each process of a valid model. */
    void (*instantiated)(ElementId component, const char *name, bool called, void *data);
    void (*witnessed)(const char *witness, void *data);
    /* The answer holds the trace. If more kinds may be possible, `ended` hears why. */
    void (*halted)(Halt *halt, Answer *answer, void *data);
    void *data;
} JobListener;

JobPool *job_pool_new(void);
/* Cancels every job. */
void job_pool_free(JobPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JobPool, job_pool_free)

/* Queues a job; the next dispatch starts it if there is room. The pool owns it. */
Job *job_pool_add(JobPool *pool, const JobRequest *request, const JobListener *listener);
/* Kills and frees the job. Its listener hears nothing more. */
void job_pool_cancel(JobPool *pool, Job *job);
/* Ends the job early. Its listener hears what has arrived, and then `why` as the failure of all the
 * rest. */
void job_pool_stop(JobPool *pool, Job *job, const char *why);
/* The latest that its listener has heard of the running search. */
const Statistics *job_progress(const Job *job);
bool job_pool_is_idle(const JobPool *pool);
/* The id of its child; 0 while it waits for a place. */
pid_t job_process(const Job *job);

enum { JOB_POOL_MOST_DESCRIPTORS = 17 };
unsigned job_pool_descriptors(const JobPool *pool, struct pollfd *fds, unsigned room);
/* Milliseconds until a dispatch is needed even if no descriptor is ready, or -1. */
int job_pool_timeout(const JobPool *pool);
void job_pool_dispatch(JobPool *pool);
/* Dispatches until no job is left. */
void job_pool_finish(JobPool *pool);
