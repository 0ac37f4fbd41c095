/* The network: a checked model, instantiated and flattened into processes. It is immutable, owns
 * all that it points to, and outlives the document. Every part knows what it came from. */
#pragma once

#include "core/hierarchy/call_step.h"
#include "core/lang/tree.h"

typedef enum { URGENCY_NONE, URGENCY_URGENT, URGENCY_COMMITTED } Urgency;

typedef struct {
    const char *name; /* as element_name gives it */
    ElementId element;
    /* Generated for a call. `element` is then the instance, fork or join that is called; the
     * process's own instance while it is idle; or the final location that it is about to enter. */
    bool helper;
    Urgency urgency;
    const Expr *invariant; /* or NULL */
} Location;

typedef enum { SYNC_NONE, SYNC_SEND, SYNC_RECEIVE } SyncKind;

/* An edge into a branch point is merged with each edge out of it: the updates run in order. */
typedef struct {
    const char *name; /* as element_name gives it */
    ElementId element;
    ElementId branch; /* the edge out of the branch point, or NO_ELEMENT */
    CallStep helper;  /* unless CALL_NONE, `element` is an instance or a fork */
    uint32_t source, target;
    const Variable *const *selects;
    uint32_t select_count;
    const Expr *guard; /* or NULL; wherever it holds, its clock constraints form a conjunction */
    SyncKind sync;
    const Expr *channel; /* or NULL */
    const Expr *update;  /* or NULL */
} Edge;

typedef struct {
    const char *name; /* as a query would write it: Gate, Train(0) */
    ElementId component;
    ElementId instance; /* in a project, the instance that it runs; else NO_ELEMENT */
    int parent;         /* in a project, the process that holds that instance; else NO_PROCESS */
    int priority;       /* higher wins */
    const Location *locations;
    uint32_t location_count;
    uint32_t initial;
    const Edge *edges;
    uint32_t edge_count;
} Process;

/* `channels` names one channel or an array of them, with numbers as indices. */
typedef struct {
    const Expr *channels;
    int level; /* higher wins; 0 is the level of `default`, so others may be negative */
} ChannelPriority;

typedef struct Network {
    const Process *processes; /* in the order of the system line */
    uint32_t process_count;
    const Variable *const *variables; /* all with state, meta or constant storage */
    uint32_t variable_count;
    const ChannelPriority *channel_priorities;
    uint32_t channel_priority_count;
    const Expr *before_update, *after_update; /* run around every transition; or NULL */
    const char *unsupported;    /* in words, a feature that rules out every query; or NULL */
    struct NetworkScope *scope; /* private: the memory, and the names that queries may use */
} Network;

/* `overrides` is NULL, or NAME=VALUE texts for global constants with NULL after the last.
 * Adds errors and warnings to `diagnostics`, and returns NULL if there was an error. */
Network *network_new(const Document *document, const char *const *overrides,
                     GPtrArray *diagnostics);
void network_free(Network *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Network, network_free)
