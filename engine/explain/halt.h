/* The ways in which a model can come to a halt, and what then blocks each process. `document` is
 * the one that the network was made from. */
#pragma once

#include "core/network/network.h"
#include "engine/search/settings.h"
#include "engine/trace/trace.h"

typedef enum {
    HALT_FINISHED,   /* each process is at its final location or, in a flat model, has no way out */
    HALT_STUCK,      /* time can pass for ever, but nothing will happen */
    HALT_TIME_STOPS, /* nothing can happen, and time cannot go on either */
    HALT_KIND_COUNT
} HaltKind;

typedef struct {
    ElementId element; /* the location that it is about, or the edge that cannot be taken */
    char *text;        /* a whole line: "Train(0): Near -> Crossing: the guard needs ..." */
} Block;

/* Plain data, which owns all that it points to. */
typedef struct {
    HaltKind kind;
    GArray *blocks; /* of Block, process by process */
} Halt;

/* With no blocks yet; its array frees their texts. */
Halt *halt_new(HaltKind kind);
void halt_free(Halt *halt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Halt, halt_free)
/* finished, stuck, time stops */
const char *halt_kind_name(HaltKind kind);

/* Explains the end of any trace of this network, such as a query's. NULL unless it ends in
 * ENDING_DEADLOCK. */
Halt *halt_explain(const Document *document, const Network *network, const Trace *trace);

/* Both arguments are borrowed for the length of the call. */
typedef void HaltListener(const Halt *halt, const Trace *trace, void *data);

/* Reports each kind of halt that can happen once, as soon as it is found. Returns NULL if no other
 * kind can happen, else why that is unknown, for the caller to free. `watcher` may be NULL. */
char *halt_search(const Document *document, const Network *network, const SearchSettings *settings,
                  const Watcher *watcher, HaltListener *found, void *data);
