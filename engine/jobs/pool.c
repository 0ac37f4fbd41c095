/* Starts the child of each job when it has a place, and ends the job when the child is done, dead
 * or late. */
#include "engine/jobs/job.h"
#include "engine/jobs/worker.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REAP_INTERVAL_MS = 50, MOST_QUERY_JOBS = 4 };

/* Each kind of job has places of its own, and so have queries and paths that nobody asked for. */
enum { LANE_BACKGROUND_QUERIES = JOB_KIND_COUNT, LANE_BACKGROUND_PATHS, LANE_COUNT };

struct JobPool {
    GPtrArray *jobs; /* oldest first */
    GArray *dying;   /* of pid_t. Giving back gigabytes takes a while, and nobody waits for it */
    unsigned places[LANE_COUNT];
};

JobPool *job_pool_new(void)
{
    JobPool *pool = g_new0(JobPool, 1);
    pool->jobs = g_ptr_array_new();
    pool->dying = g_array_new(FALSE, FALSE, sizeof(pid_t));
    pool->places[JOB_CHECK] = pool->places[JOB_SURVEY] = 2;
    pool->places[JOB_TASK] = 3;
    pool->places[JOB_HALTS] = pool->places[JOB_PATH] = 2;
    pool->places[LANE_BACKGROUND_QUERIES] = pool->places[LANE_BACKGROUND_PATHS] = 1;
    unsigned processors = g_get_num_processors();
    pool->places[JOB_QUERIES] = CLAMP(processors, 2, MOST_QUERY_JOBS);
    return pool;
}

static void reap(JobPool *pool, int options)
{
    for (unsigned i = pool->dying->len; i-- > 0;)
        if (waitpid(g_array_index(pool->dying, pid_t, i), NULL, options) != 0)
            g_array_remove_index_fast(pool->dying, i);
}

void job_pool_free(JobPool *pool)
{
    if (!pool)
        return;
    while (pool->jobs->len)
        job_pool_cancel(pool, pool->jobs->pdata[0]);
    reap(pool, 0);
    g_ptr_array_unref(pool->jobs);
    g_array_unref(pool->dying);
    g_free(pool);
}

Job *job_pool_add(JobPool *pool, const JobRequest *request, const JobListener *listener)
{
    Job *job = g_new0(Job, 1);
    job->request = *request;
    job->listener = *listener;
    job->arrived = g_string_new(NULL);
    g_ptr_array_add(pool->jobs, job);
    return job;
}

bool job_pool_is_idle(const JobPool *pool)
{
    return pool->jobs->len == 0;
}

static void forget_child(Job *job)
{
    close(job->descriptor);
    g_string_truncate(job->arrived, 0);
    job->child = 0;
    job->deadline = 0;
}

static void kill_child(JobPool *pool, Job *job)
{
    if (!job->child)
        return;
    kill(job->child, SIGKILL);
    g_array_append_val(pool->dying, job->child);
    forget_child(job);
}

void job_pool_cancel(JobPool *pool, Job *job)
{
    kill_child(pool, job);
    g_ptr_array_remove(pool->jobs, job);
    g_string_free(job->arrived, TRUE);
    g_free(job);
}

static void end(JobPool *pool, Job *job, const char *failure)
{
    JobListener listener = job->listener;
    job_pool_cancel(pool, job);
    if (listener.ended)
        listener.ended(failure, listener.data);
}

/* The child is gone. If one query was its end, another child takes the rest. */
static void fail(JobPool *pool, Job *job, const char *why)
{
    g_autoptr(GPtrArray) none = diagnostics_new();
    while (job_has_query_left(job)) {
        Answer *answer = answer_new(STATUS_UNKNOWN, why);
        answer->statistics = job->progress;
        job_deliver_answer(job, answer, none);
        if (job->searching && job_has_query_left(job))
            return;
    }
    end(pool, job, why);
}

static void bury(JobPool *pool, Job *job)
{
    int status = 0;
    while (waitpid(job->child, &status, 0) < 0 && errno == EINTR)
        continue;
    forget_child(job);
    g_autofree char *why = NULL;
    if (WIFEXITED(status) && WEXITSTATUS(status) == WORKER_OUT_OF_MEMORY)
        why = g_strdup("the checker ran out of memory; see ulimit -v");
    else if (!WIFSIGNALED(status))
        why = g_strdup_printf("the checker stopped with status %d", WEXITSTATUS(status));
    else if (WTERMSIG(status) == SIGKILL)
        why = g_strdup("the checker was killed, perhaps for lack of memory");
    else
        why = g_strdup_printf("the checker died (%s)", g_strsignal(WTERMSIG(status)));
    fail(pool, job, why);
}

void job_pool_stop(JobPool *pool, Job *job, const char *why)
{
    if (job->child)
        job_hear(job);
    g_autofree char *incomplete = job->incomplete;
    job->searching = false;
    if (job->done)
        end(pool, job, incomplete);
    else
        fail(pool, job, why);
}

static void attend(JobPool *pool, Job *job)
{
    bool alive = job_hear(job);
    if (job->done) {
        g_autofree char *incomplete = job->incomplete;
        end(pool, job, incomplete);
    } else if (!alive) {
        bury(pool, job);
    } else if (job->deadline && g_get_monotonic_time() >= job->deadline) {
        kill_child(pool, job);
        fail(pool, job, "the time limit was reached");
    }
}

static unsigned lane_of(const Job *job)
{
    if (job->request.background && job->request.kind == JOB_QUERIES)
        return LANE_BACKGROUND_QUERIES;
    if (job->request.background && job->request.kind == JOB_PATH)
        return LANE_BACKGROUND_PATHS;
    return job->request.kind;
}

static unsigned count_running(const JobPool *pool, unsigned lane)
{
    unsigned count = 0;
    for (unsigned i = 0; i < pool->jobs->len; i++) {
        const Job *job = pool->jobs->pdata[i];
        count += lane_of(job) == lane && job->child;
    }
    return count;
}

/* The oldest waiting job that has a place. */
static Job *next_to_start(const JobPool *pool)
{
    bool has_room[LANE_COUNT];
    for (unsigned lane = 0; lane < LANE_COUNT; lane++)
        has_room[lane] = count_running(pool, lane) < pool->places[lane];
    for (unsigned i = 0; i < pool->jobs->len; i++) {
        Job *job = pool->jobs->pdata[i];
        if (!job->child && has_room[lane_of(job)])
            return job;
    }
    return NULL;
}

/* How many searches that somebody asked for run once all that have a place have started. */
static unsigned count_asked_searches(const JobPool *pool)
{
    unsigned in_lane[LANE_COUNT] = {0}, count = 0;
    for (unsigned i = 0; i < pool->jobs->len; i++) {
        const Job *job = pool->jobs->pdata[i];
        if (!job->request.background && job->request.kind != JOB_CHECK)
            count += in_lane[lane_of(job)]++ < pool->places[lane_of(job)];
    }
    return count;
}

static void start(JobPool *pool, Job *job)
{
    unsigned asked = count_asked_searches(pool), sharers = MAX(asked, 1);
    job->searching = false;
    pid_t child = worker_start(&job->request, job->next_query, sharers, &job->descriptor);
    if (child < 0) {
        g_autofree char *why =
            g_strdup_printf("the checker could not start: %s", g_strerror(errno));
        fail(pool, job, why);
        return;
    }
    job->child = child;
    job_set_deadline(job);
}

void job_pool_dispatch(JobPool *pool)
{
    /* Listeners change the list. */
    g_autoptr(GPtrArray) before = g_ptr_array_copy(pool->jobs, NULL, NULL);
    for (unsigned i = 0; i < before->len; i++)
        if (g_ptr_array_find(pool->jobs, before->pdata[i], NULL) && job_process(before->pdata[i]))
            attend(pool, before->pdata[i]);
    reap(pool, WNOHANG);
    for (Job *job; (job = next_to_start(pool));)
        start(pool, job);
}

unsigned job_pool_descriptors(const JobPool *pool, struct pollfd *fds, unsigned room)
{
    unsigned count = 0;
    for (unsigned i = 0; i < pool->jobs->len && count < room; i++) {
        const Job *job = pool->jobs->pdata[i];
        if (job->child)
            fds[count++] = (struct pollfd){.fd = job->descriptor, .events = POLLIN};
    }
    return count;
}

int job_pool_timeout(const JobPool *pool)
{
    if (next_to_start(pool))
        return 0;
    int64_t now = g_get_monotonic_time(), least = pool->dying->len ? REAP_INTERVAL_MS : INT64_MAX;
    for (unsigned i = 0; i < pool->jobs->len; i++) {
        const Job *job = pool->jobs->pdata[i];
        if (job->deadline)
            least = MIN(least, MAX(job->deadline - now, 0) / 1000 + 1);
    }
    return least == INT64_MAX ? -1 : (int)MIN(least, INT_MAX);
}

void job_pool_finish(JobPool *pool)
{
    while (pool->jobs->len) {
        struct pollfd fds[JOB_POOL_MOST_DESCRIPTORS];
        poll(fds, job_pool_descriptors(pool, fds, G_N_ELEMENTS(fds)), job_pool_timeout(pool));
        job_pool_dispatch(pool);
    }
}
