/* One exploration that says, for every location and edge, whether some run gets there. */
#pragma once

#include "core/network/network.h"
#include "engine/search/settings.h"

typedef enum { REACH_UNKNOWN, REACH_YES, REACH_NO } Reach;

/* The last word on one drawn location or edge, over all instances of its component.
 * It is borrowed for the length of the call. */
typedef struct {
    ElementId element;
    Reach reach;
    const char *why; /* in the model's own words; NULL for REACH_YES */
} Finding;

typedef struct {
    ElementId first_component; /* to decide before the others, or NO_ELEMENT */
    bool edges;                /* decide the edges as well as the locations */
    void (*found)(const Finding *finding, void *data);
    void *data;
} SurveyRequest;

/* Reports each location (and edge) of each component that has an instance exactly once, as soon as
 * it is known. `document` is the one that the network was made from. `watcher` may be NULL. */
Statistics survey_run(const Document *document, const Network *network,
                      const SurveyRequest *request, const SearchSettings *settings,
                      const Watcher *watcher);
