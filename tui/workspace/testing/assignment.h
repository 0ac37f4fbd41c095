/* Generating tests, checking a log and finding a schedule, as jobs. The commands and the
 * sub-commands share all of this, and differ only in how they wait. */
#pragma once

#include "engine/jobs/jobs.h"
#include "engine/testgen/log_clock.h"
#include "tui/workspace/row.h"

#include <jansson.h>

#define COVERAGES "edges|locations"
#define SUITE_ORDERS "shortest|fastest"
#define RESULT_FORMATS "json|text"

typedef enum { ASSIGNED_TESTS, ASSIGNED_LOG, ASSIGNED_SCHEDULE, ASSIGNED_KIND_COUNT } AssignedKind;

/* It owns its texts, any of which may be NULL. */
typedef struct {
    AssignedKind kind;
    char *model; /* what the result calls it */
    char *names; /* as for boundary_new */
    char *goal;  /* a predicate, with or without E<> */
    bool locations, fastest;
    char *log_name;
    char *log;
    LogTiming timing;
    SearchSettings settings;
    const volatile sig_atomic_t *stop; /* as in SuiteRequest; in memory that the job shares */

    /* What assignment_job is for. */
    const Document *document;
    json_t *result;    /* once the job has ended: always with a status and a message */
    GPtrArray *traces; /* of Trace: one for each test, or else the one that there may be */
} Assignment;

void assignment_clear(Assignment *assignment);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assignment, assignment_clear)

/* The job for it. A listener may replace `checked`; another `ended` must call this one,
 * with the assignment as its data. */
void assignment_job(Assignment *assignment, const Document *document, JobRequest *request,
                    JobListener *listener);
void assignment_ended(const char *failure, void *data);
AnswerStatus assignment_status(const Assignment *assignment);

/* Wording (results.c). Callers free what is returned. */

/* One line that sums the result up. */
char *assignment_title(const Assignment *assignment);
/* The rest of it. Places are looked up in `document`. With `in_full`, each test has its events. */
void assignment_add_rows(const Assignment *assignment, const Document *document, bool in_full,
                         GPtrArray *rows);
/* "test 1: 5 inputs, ...", and the events of that test, from 0. */
char *test_title(const Assignment *assignment, unsigned index);
void test_add_rows(const Assignment *assignment, unsigned index, const char *indent,
                   GPtrArray *rows);
/* The result as a file. `format` is json, text, or the path of a template. */
char *assignment_export(const Assignment *assignment, const Document *document, const char *format,
                        GError **error);
