/* Says, for every location and edge, whether some run gets there, and if not, why.
 * docs/reachability.md describes the means. In both functions `document` is the one that the
 * network was made from, and `watcher` may be NULL. */
#pragma once

#include "engine/query/query.h"

typedef enum { REACH_UNKNOWN, REACH_YES, REACH_NO } Reach;

/* What is known of one drawn location or edge, over all instances of its component.
 * It is borrowed for the length of the call. */
typedef struct {
    ElementId element;
    Reach reach;
    /* In the model's own words. For REACH_UNKNOWN: the limit, and what contributes most states.
     * For REACH_YES it is NULL, unless only some instances get there: it then names the others. */
    const char *why;
} Finding;

/* Whether a finding's `why` may get better with a longer search. */
bool reason_is_incomplete(const char *why);

/* The means beside the exact search. */
typedef enum {
    SHORTCUT_VALUES = 1,    /* these two prove "unreachable" */
    SHORTCUT_ISOLATION = 2, /* a component, with the others abstracted */
    SHORTCUT_WITNESSES = 4, /* these three prove "reachable" */
    SHORTCUT_RANDOM = 8,
    SHORTCUT_DIRECTED = 16,
} Shortcut;

typedef struct {
    ElementId first_component; /* to decide before the others, or NO_ELEMENT */
    bool edges;                /* decide the edges as well as the locations */
    /* Gets each element as soon as it is decided. It may get it again, with the same `reach` and
     * a better `why`. */
    void (*found)(const Finding *finding, void *data);
    void *data;
    bool instances; /* go on until it is known which instances get there */

    /* A witness is one line of text: a run that was hard to find. It stays usable, as far as it
     * still is a run, after edits of the same document. */
    const char *const *witnesses; /* from earlier surveys, with NULL after the last; or NULL */
    /* Gets those that the next survey should have, the old ones that still serve among them. May
     * be NULL. */
    void (*witnessed)(const char *witness, void *data);

    unsigned only; /* if not 0, these Shortcuts run in place of all else: for testing them */
} SurveyRequest;

/* Reports each location (and edge) of each component that has an instance and is not marked
 * FIELD_EXCLUDED. */
Statistics survey_run(const Document *document, const Network *network,
                      const SurveyRequest *request, const SearchSettings *settings,
                      const Watcher *watcher);

/* Looks for a run of any instance to a location or through an edge. The answer is STATUS_SATISFIED
 * with the trace, or else STATUS_NOT_SATISFIED or STATUS_UNKNOWN with a message that says why. */
Answer *survey_path(const Document *document, const Network *network, ElementId element,
                    const char *const *witnesses, const SearchSettings *settings,
                    const Watcher *watcher);
