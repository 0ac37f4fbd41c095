/* One job as its pool sees it: what its child has said so far. The pool owns it. */
#pragma once

#include "engine/jobs/jobs.h"

struct Job {
    JobRequest request;
    JobListener listener;
    pid_t child; /* 0 while it waits for a place */
    int descriptor;
    GString *arrived;
    bool checked;        /* the listener has heard of the check */
    bool done;           /* the child has said all */
    bool searching;      /* this child is past the check */
    char *incomplete;    /* why the child that is done left something undecided, or NULL */
    unsigned next_query; /* the first without an answer */
    Statistics progress;
    int64_t deadline; /* monotonic microseconds; 0 is none */
};

/* Passes what the child has sent on to the listener. False at the pipe's end. */
bool job_hear(Job *job);
bool job_has_query_left(const Job *job);
/* Takes the answer, which is that of the next query. */
void job_deliver_answer(Job *job, Answer *answer, GPtrArray *diagnostics);
/* The engine keeps its own time limit. This is for a child that is stuck where it does not look. */
void job_set_deadline(Job *job);
