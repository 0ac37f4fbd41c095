/* The child's side of a job. */
#pragma once

#include "engine/jobs/jobs.h"

#include <sys/types.h>

/* Forks a child that does the work from query number `first_query` on, and returns its process id,
 * or -1 with errno set. `sharers` is how many searches divide the default memory budget. The
 * child's messages arrive on *descriptor, which does not block. */
pid_t worker_start(const JobRequest *request, unsigned first_query, unsigned sharers,
                   int *descriptor);

/* The exit status of a child that could not get memory. */
enum { WORKER_OUT_OF_MEMORY = 12 };
