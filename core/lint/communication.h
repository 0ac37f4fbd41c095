/* Who talks to whom: the channels and shared variables of a network, and the links that they make
 * between its processes. */
#pragma once

#include "core/lint/accesses.h"

typedef struct {
    const Network *network;
    Accesses *accesses;
    /* Of Variable: the channels that are used, then the variables and clocks that several
     * processes use, each in the order of declaration. */
    GPtrArray *media;
} Communication;

/* Takes the network. */
Communication *communication_new(Network *network);
void communication_free(Communication *communication);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Communication, communication_free)

bool medium_is_channel(const Variable *medium);
/* "urgent broadcast channel", "clock", "variable". Static text. */
const char *medium_kind(const Variable *medium);
/* Up to three names; else "Train x6", by component. `chosen` has a flag for each process. The
 * caller frees the text. */
char *processes_text(const Document *document, const Network *network, const bool *chosen);

/* One box of a picture. */
typedef struct {
    char *name;
    ElementId element; /* its component or instance; NO_ELEMENT for all that is outside */
} Party;

/* All that goes from one party to another. */
typedef struct {
    unsigned from, to;
    GPtrArray *media; /* of Variable */
    Span span;        /* of the first send or write */
} Link;

typedef struct {
    GArray *parties, *links;
} Links;

/* The links over `media` (of Variable). In a flat model the parties are the processes, or if those
 * are many, the components. In a project they are `component`, the instances in it with all that
 * runs below them, and the outside; a component without instances is seen from its parent. */
Links *links_new(const Document *document, const Communication *communication,
                 const GPtrArray *media, ElementId component);
void links_free(Links *links);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Links, links_free)

/* The names of the link's channels, or of its variables: "go, stop". The caller frees it. */
char *link_text(const Link *link, bool channels);
/* A document whose one component draws the links. Its children are a node for each party and then
 * an edge for each link, in their order. */
Document *links_picture(const Links *links);
