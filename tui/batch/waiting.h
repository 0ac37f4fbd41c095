/* Running one job for a sub-command, with a line of progress, a deadline and Ctrl-C. */
#pragma once

#include "engine/jobs/jobs.h"

typedef struct {
    int64_t deadline; /* of the model, in monotonic microseconds; 0 is none */
    /* What is being worked on, given the listener's data; the text is freed. May be NULL. */
    char *(*activity)(void *data);
    /* In memory that the job shares, or NULL. An interruption sets it, and gives the job some
     * seconds to end by itself. */
    volatile sig_atomic_t *stop;
} JobWaiting;

/* Returns once the job has ended. If it is stopped, its listener hears why, as of any failure. */
void wait_for_job(const JobRequest *request, const JobListener *listener,
                  const JobWaiting *waiting);
/* Why no more should be searched, whatever the model; or NULL. */
const char *why_to_stop(void);
