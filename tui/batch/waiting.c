#include "tui/batch/waiting.h"

#include "tui/batch/interruption.h"
#include "tui/batch/progress_line.h"
#include "tui/batch/watch.h"
#include "tui/workspace/words.h"

enum { TICK_MILLISECONDS = 100, GRACE_SECONDS = 10 };

const char *why_to_stop(void)
{
    return interruption_has_come()   ? "the run was interrupted"
           : watch_has_seen_change() ? "a file has changed"
                                     : NULL;
}

static const char *why_to_end(const JobWaiting *waiting)
{
    bool late = waiting->deadline && g_get_monotonic_time() >= waiting->deadline;
    return late ? "the model's time limit was reached" : why_to_stop();
}

static void show_progress(const Job *job, const char *activity, int64_t start)
{
    const Statistics *so_far = job_progress(job);
    g_autoptr(GString) line = g_string_new(activity);
    if (so_far->stored) {
        g_autofree char *states = words_count(so_far->stored, "state");
        g_string_append_printf(line, ": %s, %.0f MiB", states, (double)so_far->bytes / (1 << 20));
    }
    g_string_append_printf(line, ", %.0f s",
                           (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
    progress_line_draw(line->str);
}

static void wait_a_tick(const JobPool *pool)
{
    struct pollfd fds[JOB_POOL_MOST_DESCRIPTORS];
    int timeout = job_pool_timeout(pool);
    poll(fds, job_pool_descriptors(pool, fds, G_N_ELEMENTS(fds)),
         timeout < 0 ? TICK_MILLISECONDS : MIN(timeout, TICK_MILLISECONDS));
}

void wait_for_job(const JobRequest *request, const JobListener *listener, const JobWaiting *waiting)
{
    g_autoptr(JobPool) pool = job_pool_new();
    Job *job = job_pool_add(pool, request, listener);
    int64_t start = g_get_monotonic_time();
    int64_t grace_end = 0;
    interruption_catch();
    while (!job_pool_is_idle(pool)) {
        if (progress_line_is_due()) {
            g_autofree char *activity =
                waiting->activity ? waiting->activity(listener->data) : NULL;
            show_progress(job, activity ? activity : "working", start);
        }
        wait_a_tick(pool);
        const char *why = why_to_end(waiting);
        if (waiting->stop && interruption_has_come() && !grace_end) {
            *waiting->stop = 1;
            grace_end = g_get_monotonic_time() + G_TIME_SPAN_SECOND * GRACE_SECONDS;
        }
        if (why && g_get_monotonic_time() >= grace_end)
            job_pool_stop(pool, job, why);
        else
            job_pool_dispatch(pool);
    }
    progress_line_erase();
}
