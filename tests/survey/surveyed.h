/* All that one survey reported. Taking back a verdict fails the test. */
#pragma once

#include "engine/survey/survey.h"

typedef struct {
    GHashTable *findings; /* element id to its last Finding */
    GArray *order;        /* of ElementId, as they were first reported */
    GPtrArray *witnesses; /* with NULL after the last */
    Statistics statistics;
} Surveyed;

/* It sets the request's callbacks. */
Surveyed *surveyed_new(const Document *document, const Network *network, SurveyRequest request,
                       SearchSettings settings);
void surveyed_free(Surveyed *surveyed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Surveyed, surveyed_free)

/* NULL if it was not reported. */
const Finding *surveyed_find(const Surveyed *surveyed, ElementId element);
