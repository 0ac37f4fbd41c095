#include "engine/search/admission.h"

#include <string.h>

#include "engine/step/diagonals.h"

static inline bool offer_one(StoreUser *user, const Offer *offer, NodeVisitor *visit, void *data)
{
    Ref node = NO_REF;
    OfferResult result = store_offer(user, offer, &node);
    return result == OFFER_COVERED ||
           (result != OFFER_NO_MEMORY && visit(data, node, result, offer->zone));
}

bool admit_zone(StoreUser *user, const Plan *plan, const Frame *frame, Offer offer,
                NodeVisitor *visit, void *data)
{
    if (!offer.hash)
        offer.hash = store_hash(user->store, offer.state);
    if (!plan->diagonals->len) {
        offer.limits = &frame->limits;
        return offer_one(user, &offer, visit, data);
    }
    g_auto(Federation) pieces = extrapolate_with_diagonals(plan, frame, offer.zone);
    for (offer.zone = pieces.first; offer.zone; offer.zone = offer.zone->next)
        if (!offer_one(user, &offer, visit, data))
            return false;
    return true;
}

typedef struct {
    const Store *store;
    const Plan *plan;
    Arranger *arranger;
    Path *path;
    const Node *child;
    bool matched;
    GByteArray *packed; /* the zone of the last node that was matched, if the store gave it up */
} Recovery;

/* Whether the child's zone was made from this one. */
static bool is_origin(Recovery *recovery, Zone *zone, const Limits *limits)
{
    if (node_has_zone(recovery->store, recovery->child)) {
        Matrix wanted = {store_zone(recovery->store, recovery->child->zone), zone->dim};
        return recovery->store->policy == KEEP_HULL ||
               comparison_covers((Comparison){zone, limits}, zone_matrix(zone), wanted);
    }
    if (limits)
        zone_extrapolate(zone, limits);
    GByteArray *packed = g_byte_array_set_size(recovery->packed, zone_packed_bytes(zone));
    zone_pack(zone, packed->data);
    return packed_fingerprint(packed->data, packed->len) == recovery->child->zone;
}

static bool gives_zone(Recovery *recovery, const Successor *successor)
{
    if (!recovery->plan->diagonals->len)
        return is_origin(recovery, successor->zone, &successor->frame->limits);
    g_auto(Federation) pieces =
        extrapolate_with_diagonals(recovery->plan, successor->frame, successor->zone);
    for (Zone *piece = pieces.first; piece; piece = piece->next)
        if (is_origin(recovery, piece, NULL))
            return true;
    return false;
}

static bool match_child(void *data, const Successor *successor)
{
    Recovery *recovery = data;
    successor = arrange(recovery->arranger, successor);
    recovery->matched = memcmp(successor->state, node_state(recovery->store, recovery->child),
                               recovery->plan->state_words * sizeof(Word)) == 0 &&
                        gives_zone(recovery, successor);
    if (recovery->matched && recovery->child->parent)
        path_add(recovery->path, arranger_unwind(recovery->arranger, successor->transition));
    return !recovery->matched;
}

static bool follow(Recovery *recovery, Expander *expander, const Node *child)
{
    const Store *store = recovery->store;
    const Node *parent = recovery->child;
    recovery->child = child;
    recovery->matched = false;
    if (!parent) {
        expander_start(expander, match_child, recovery);
        return recovery->matched;
    }
    expander_load(expander, node_state(store, parent));
    Zone *zone =
        expander_zone(expander, node_has_zone(store, parent) ? store_zone(store, parent->zone)
                                                             : recovery->packed->data);
    expander_successors(expander, zone, match_child, recovery);
    zone_free(zone);
    return recovery->matched;
}

Path *recover_path(const Store *store, const Plan *plan, const ZoneKernels *kernels,
                   Arranger *arranger, Ref node, TraceEnding ending)
{
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    for (; node; node = store_node(store, node)->parent)
        g_ptr_array_add(chain, store_node(store, node));
    g_autoptr(Expander) expander = expander_new(plan, kernels);
    g_autoptr(Path) path = path_new(ending);
    g_autoptr(GByteArray) packed = g_byte_array_new();
    Recovery recovery = {store, plan, arranger, path, .packed = packed};
    for (uint32_t i = chain->len; i > 0; i--)
        if (!follow(&recovery, expander, chain->pdata[i - 1]))
            return NULL;
    return g_steal_pointer(&path);
}
