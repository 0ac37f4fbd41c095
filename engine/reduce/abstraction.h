/* Makes a smaller network that can do all that the original can, and more. */
#pragma once

#include "core/network/network.h"
#include "engine/reduce/footprint.h"

/* A process that is `kept` keeps its locations and edges, with their numbers; it may gain edges at
 * the end. Any other shrinks to one location, from which it offers all its synchronisations.
 *
 * The variables in the set `wild` may have any value at any time: whatever reads them is dropped.
 * The set grows by all that depends on them, and all that the other processes write.
 *
 * The result borrows from the network, and belongs to the footprints' arena. It is NULL if the
 * network has a label that cannot be abstracted. */
const Network *abstract_network(const Network *network, const bool *kept, GHashTable *wild,
                                const Footprints *footprints);

/* Whether the abstraction that has grown `wild` cannot compute it. A test of a location counts. */
bool expr_is_wild(const Expr *expr, GHashTable *wild, const Footprints *footprints);

static inline bool hears_broadcast(const Edge *edge)
{
    return edge->sync == SYNC_RECEIVE && edge->channel->type->broadcast;
}
