/* Test suites: timed sequences of inputs and outputs, each of which is a run of the model. */
#pragma once

#include "engine/testgen/test_case.h"

typedef enum { AIM_EDGES, AIM_LOCATIONS, AIM_GOAL } Aim;

typedef struct {
    const char *names; /* as for boundary_new */
    Aim aim;
    const Property *goal; /* for AIM_GOAL: a PROPERTY_POSSIBLY */
    bool fastest;         /* else shortest */
    /* Once non-zero, the suite is finished soon with what has been found. May be NULL. */
    const volatile sig_atomic_t *stop;
} SuiteRequest;

/* Owns all that it points to. */
typedef struct {
    /* Satisfied if all is covered; not satisfied if the rest is proved unreachable. */
    AnswerStatus status;
    char *message;     /* or NULL */
    GPtrArray *tested; /* the names of the processes; they are the network's */
    GArray *targets;   /* of Target; empty for a goal */
    GArray *tests;     /* of TestCase */
} Suite;

/* Of the settings, only the threads and the limits of time and memory count, for the whole suite.
 */
Suite *suite_generate(const Document *document, const Network *network, const SuiteRequest *request,
                      const SearchSettings *settings);
void suite_free(Suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)
