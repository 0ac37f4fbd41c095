/* What is known so far: of each location and edge of each process, and from that of each instance
 * and each drawn element. It reports an element as soon as it is reached. */
#pragma once

#include "core/lang/arena.h"
#include "engine/compile/program.h"
#include "engine/survey/survey.h"

/* A drawn location or edge. */
typedef struct {
    const Element *element;
    Reach reach;
    GPtrArray *shares;
    uint32_t open_shares;
    char *said; /* the last `why` that was reported */
} Item;

/* An item in one instance. */
typedef struct {
    Item *item;
    uint32_t process;
    Reach reach;
    uint32_t open_parts;
} Share;

/* The dead edge that first keeps runs from a location. Without one, no chain of edges leads there.
 */
typedef struct {
    const Edge *edge;
    uint32_t process;
} Cause;

/* A location or an edge of one process. */
typedef struct Part Part;
struct Part {
    Reach reach;
    bool doubted;    /* it was seen, but perhaps only through an approximation */
    GSList *shares;  /* those that reaching it decides */
    char *obstacle;  /* of an edge that is never taken; or NULL */
    char *suspicion; /* without one, what stopped it in a search that met a limit; or NULL */
    Cause cause;     /* of an unreachable location */
    const Part
        *awaited; /* of a dead edge: the unreachable location that its partner lacks; or NULL */
};

typedef struct {
    const Document *document;
    const Network *network;
    const SurveyRequest *request;
    GPtrArray *items;       /* those of the first component first */
    Part **places, **edges; /* by process, then as in the network */
    uint32_t open;          /* how many answers are still wanted */
    uint32_t progress;      /* how many shares have been decided that were wanted */
    ElementId only;         /* as for tally_new */
    Arena *arena;
} Tally;

/* With `only`, no other element is wanted. */
Tally *tally_new(const Document *document, const Network *network, const SurveyRequest *request,
                 ElementId only);
void tally_free(Tally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

/* Whether deciding it would help to answer something that is open. */
bool tally_wants(const Tally *tally, const Part *part);
/* Does nothing if the part is decided already. */
void tally_decide(Tally *tally, Part *part, Reach reach);
/* Reports it, unless that would only repeat the last report. */
void tally_report(const Tally *tally, Item *item, const char *why);

static inline Part *tally_edge(const Tally *tally, const Action *action)
{
    return &tally->edges[action->process]
                        [action->edge - tally->network->processes[action->process].edges];
}

static inline Part *tally_target(const Tally *tally, const Action *action)
{
    return &tally->places[action->process][action->target];
}

static inline bool tally_wants_action(const Tally *tally, const Action *action)
{
    return tally_wants(tally, tally_edge(tally, action)) ||
           tally_wants(tally, tally_target(tally, action));
}

/* For an edge from a fork to an instance, or from an instance to a join, that instance; else NULL.
 * Such a leg is no edge of the network: it counts as taken when the instance starts or ends. */
const Element *leg_instance(const Document *document, const Element *edge);
