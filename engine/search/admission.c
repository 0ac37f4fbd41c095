#include "engine/search/admission.h"

#include <string.h>

#include "engine/step/abstraction.h"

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
    g_auto(Federation) pieces = abstract_with_diagonals(plan, frame, offer.zone);
    for (offer.zone = pieces.first; offer.zone; offer.zone = offer.zone->next)
        if (!offer_one(user, &offer, visit, data))
            return false;
    return true;
}

typedef struct {
    const Store *store;
    const Plan *plan;
    const Node *child;
    Path *path;
    Arranger *arranger;
} Recovery;

static bool gives_zone(const Recovery *recovery, const Successor *successor)
{
    const Zone *zone = successor->zone;
    const ZoneKernels *kernels = zone->space->kernels;
    Matrix wanted = {store_zone(recovery->store, recovery->child->zone), zone->dim};
    if (recovery->store->policy == KEEP_HULL)
        return true;
    if (!recovery->plan->diagonals->len)
        return kernels->simulated(wanted, zone_matrix(zone), zone->dim, &successor->frame->limits);
    g_auto(Federation) pieces = abstract_with_diagonals(recovery->plan, successor->frame, zone);
    for (const Zone *piece = pieces.first; piece; piece = piece->next)
        if (kernels->within(wanted, zone_matrix(piece), zone->dim))
            return true;
    return false;
}

static bool match_child(void *data, const Successor *successor)
{
    Recovery *recovery = data;
    successor = arrange(recovery->arranger, successor);
    if (memcmp(successor->state, node_state(recovery->store, recovery->child),
               recovery->plan->state_words * sizeof(Word)) != 0 ||
        !gives_zone(recovery, successor))
        return true;
    path_add(recovery->path, arranger_unwind(recovery->arranger, successor->transition));
    return false;
}

Path *recover_path(const Store *store, const Plan *plan, const ZoneKernels *kernels,
                   Arranger *arranger, Ref node, TraceEnding ending)
{
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    for (; node; node = store_node(store, node)->parent)
        g_ptr_array_add(chain, store_node(store, node));
    g_autoptr(Expander) expander = expander_new(plan, kernels);
    g_autoptr(Path) path = path_new(ending);
    for (uint32_t i = chain->len; i > 1; i--) {
        const Node *parent = chain->pdata[i - 1];
        expander_load(expander, node_state(store, parent));
        Zone *zone = expander_zone(expander, store_zone(store, parent->zone));
        uint32_t before = path_length(path);
        expander_successors(expander, zone, match_child,
                            &(Recovery){store, plan, chain->pdata[i - 2], path, arranger});
        zone_free(zone);
        if (path_length(path) == before)
            return NULL;
    }
    return g_steal_pointer(&path);
}
