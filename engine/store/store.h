/* The states that a search has seen. Each is a node: a discrete state, a zone, and the node that it
 * came from. Equal zones and equal discrete states are kept once. Any number of threads may add to
 * it, each through a StoreUser of its own. */
#pragma once

#include "engine/store/shelf.h"

typedef enum {
    NODE_COVERED = 1, /* a later node can do all that this one can */
    NODE_EXPANDED = 2,
    NODE_ON_STACK = 4,
    NODE_FINISHED = 8, /* all that follows it has been searched */
} NodeFlag;

enum { NODE_FLAG_BITS = 4, NODE_LARGEST_NUMBER = (1 << (32 - NODE_FLAG_BITS)) - 1 };

typedef struct {
    Ref state, zone, parent;
    _Atomic uint32_t mark; /* flags, and above them the search's own number, such as the depth */
} Node;

typedef enum {
    KEEP_MAXIMAL,  /* drop a zone that another covers, whichever came first */
    KEEP_SHALLOW,  /* the same, but a waiting node is not covered by one with a higher number */
    KEEP_DISTINCT, /* drop only a zone that equals another, or that a finished one covers */
    KEEP_HULL,     /* one zone for each discrete state, grown to hold all */
} StorePolicy;

typedef struct {
    const uint64_t *state;
    uint64_t hash;        /* from store_hash */
    Zone *zone;           /* if a node is made, this becomes its zone */
    const Limits *limits; /* by which to compare and extrapolate it; NULL for plain inclusion */
    Ref parent;
    uint32_t number;
} Offer;

typedef enum {
    OFFER_COVERED,
    OFFER_KNOWN, /* KEEP_DISTINCT: an equal node exists */
    OFFER_NEW,
    OFFER_OVERTAKES, /* new, and it covers a node that was already expanded */
    OFFER_NO_MEMORY,
} OfferResult;

typedef struct {
    StorePolicy policy;
    uint32_t key_words, state_words;
    Slab slab;
    Table states, zones;
    /* Set before the first offer. A node that is both covered and expanded then gives up its zone,
     * and keeps only a fingerprint of it. */
    bool recycles;
} Store;

typedef struct {
    Store *store;
    Shelving shelving;
    ZonePool pool;
    int64_t stored, discrete; /* what this user has added */
    uint64_t wasted;          /* expanded nodes that it has covered */
    Pile covered;             /* ShelfItem: those in a rack that the current offer covers */
} StoreUser;

/* The first `key_words` words of a state are its identity. */
void store_init(Store *store, StorePolicy policy, uint32_t key_words, uint32_t state_words,
                Budget *budget, unsigned threads);
void store_clear(Store *store);
/* The user must not move afterwards. */
void store_user_init(StoreUser *user, Store *store);
void store_user_clear(StoreUser *user);

uint64_t store_hash(const Store *store, const uint64_t *state);
/* Sets `*node` unless the offer is covered or the memory has run out. */
OfferResult store_offer(StoreUser *user, const Offer *offer, Ref *node);
/* KEEP_DISTINCT, on one thread: marks the node, which the offer describes, as finished. It then
 * covers the others that are not on the stack. */
void store_finish(StoreUser *user, const Offer *offer, Ref node);

/* For a node taken from the waiting list, once its zone has been read or is not wanted. */
void store_mark_expanded(StoreUser *user, Node *node);

static inline Node *store_node(const Store *store, Ref node)
{
    return slab_at(&store->slab, node);
}

static inline const uint64_t *node_state(const Store *store, const Node *node)
{
    return slab_at(&store->slab, node->state);
}

/* In packed form. */
static inline const void *store_zone(const Store *store, Ref zone)
{
    return packed_zone(&store->slab, zone);
}

static inline uint32_t node_number(const Node *node)
{
    return atomic_load_explicit(&node->mark, memory_order_relaxed) >> NODE_FLAG_BITS;
}

static inline bool node_is(const Node *node, NodeFlag flag)
{
    return atomic_load_explicit(&node->mark, memory_order_relaxed) & flag;
}

static inline bool node_has_zone(const Store *store, const Node *node)
{
    return !store->recycles || !node_is(node, NODE_COVERED) || !node_is(node, NODE_EXPANDED);
}

/* Only for a store with one thread. */
static inline void node_flag(Node *node, NodeFlag flag, bool on)
{
    uint32_t mark = atomic_load_explicit(&node->mark, memory_order_relaxed);
    atomic_store_explicit(&node->mark, on ? mark | flag : mark & ~(uint32_t)flag,
                          memory_order_relaxed);
}
