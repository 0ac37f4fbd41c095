#include "engine/store/store.h"

#include <glib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* Most discrete states have one zone, and their slot refers to that node. The slot of any other
 * has its flag set, and refers to a shelf. */

void store_init(Store *store, StorePolicy policy, uint32_t key_words, uint32_t state_words,
                Budget *budget, unsigned threads)
{
    *store = (Store){.policy = policy, .key_words = key_words, .state_words = state_words};
    slab_init(&store->slab, budget);
    table_init(&store->states, budget, threads);
    table_init(&store->zones, budget, threads);
}

void store_clear(Store *store)
{
    table_clear(&store->states);
    table_clear(&store->zones);
    slab_clear(&store->slab);
}

void store_user_init(StoreUser *user, Store *store)
{
    *user =
        (StoreUser){store, {&store->slab}, {&store->slab, &user->shelving.cursor, &store->zones}};
}

void store_user_clear(StoreUser *user)
{
    zone_pool_clear(&user->pool);
}

/* Of the thread that covers a node and the one that expands it, the later frees its zone. */
static void retire_by(StoreUser *user, Node *node, NodeFlag flag)
{
    uint32_t before = atomic_fetch_or(&node->mark, flag);
    if (user->store->recycles && before & (NODE_COVERED | NODE_EXPANDED))
        node->zone = zone_pool_release(&user->pool, node->zone);
}

void store_mark_expanded(StoreUser *user, Node *node)
{
    retire_by(user, node, NODE_EXPANDED);
}

uint64_t store_hash(const Store *store, const uint64_t *state)
{
    return store->key_words == 1 ? XXH3_64bits(state, sizeof *state)
                                 : XXH3_64bits(state, store->key_words * sizeof *state);
}

static inline bool same_words(const uint64_t *a, const uint64_t *b, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

static Ref allocate(StoreUser *user, size_t bytes)
{
    return slab_allocate(&user->store->slab, &user->shelving.cursor, bytes);
}

/* `state` is the stored state with the same identity, or NO_REF. */
static Ref make_node(StoreUser *user, const Offer *offer, Ref state, Ref zone)
{
    Store *store = user->store;
    if (state && !same_words(slab_at(&store->slab, state), offer->state, store->state_words))
        state = NO_REF;
    size_t state_bytes = state ? 0 : store->state_words * sizeof(uint64_t);
    Ref ref = zone ? allocate(user, sizeof(Node) + state_bytes) : NO_REF;
    if (!ref)
        return NO_REF;
    Node *node = store_node(store, ref);
    *node = (Node){state ? state : ref + sizeof(Node) / SLAB_UNIT, zone, offer->parent,
                   MIN(offer->number, NODE_LARGEST_NUMBER) << NODE_FLAG_BITS};
    memcpy(node + 1, offer->state, state_bytes);
    user->stored++;
    return ref;
}

static Comparison comparison_of(const Offer *offer)
{
    return (Comparison){offer->zone, offer->limits};
}

/* The offer's zone as it is stored. */
static Ref abstract_zone(StoreUser *user, const Offer *offer)
{
    if (offer->limits)
        zone_extrapolate(offer->zone, offer->limits);
    return zone_pool_acquire(&user->pool, offer->zone);
}

/* The zones of one discrete state, whether its slot holds a node or a shelf. */
typedef struct {
    Slot *slot;
    Ref state;
    Shelf *shelf; /* or NULL */
    uint64_t *signatures, no_signature;
    ShelfItem *items, only;
    uint32_t count;
    uint64_t offered; /* the offer's signature */
} Bucket;

static inline void open_bucket(const Store *store, Slot *slot, Bucket *bucket)
{
    bucket->shelf = slot->flag ? slab_at(&store->slab, slot->ref) : NULL;
    if (bucket->shelf) {
        bucket->state = bucket->shelf->state;
        bucket->signatures = bucket->shelf->signatures;
        bucket->items = shelf_items(bucket->shelf);
        bucket->count = bucket->shelf->count;
    } else {
        const Node *node = store_node(store, slot->ref);
        bucket->state = node->state;
        bucket->no_signature = 0;
        bucket->signatures = &bucket->no_signature;
        bucket->only = (ShelfItem){node->zone, slot->ref};
        bucket->items = &bucket->only;
        bucket->count = 1;
    }
}

static inline void sign_offer(const Store *store, Bucket *bucket, const Offer *offer)
{
    bucket->offered = bucket->shelf
                          ? shelf_signature(&store->slab, bucket->shelf, zone_matrix(offer->zone),
                                            comparison_of(offer))
                          : 0;
}

static bool shelve(StoreUser *user, Slot *slot, Ref shelf, ShelfItem item, const Offer *offer,
                   const uint64_t *known_signature)
{
    const Slab *slab = &user->store->slab;
    Comparison comparison = comparison_of(offer);
    uint64_t signature =
        known_signature ? *known_signature
                        : shelf_signature(slab, slab_at(slab, shelf),
                                          packed_matrix(slab, item.zone, comparison), comparison);
    shelf = shelf_add(&user->shelving, shelf, item, signature, comparison);
    if (shelf)
        *slot = (Slot){slot->hash, true, shelf};
    return shelf;
}

static bool append(StoreUser *user, Bucket *bucket, const Offer *offer, ShelfItem item)
{
    Slot *slot = bucket->slot;

    if (!bucket->count) {
        if (bucket->shelf)
            shelf_discard(&user->shelving, slot->ref);
        *slot = (Slot){slot->hash, false, item.node};
        return true;
    }
    if (bucket->shelf)
        return shelve(user, slot, slot->ref, item, offer, &bucket->offered);
    Ref shelf = shelf_new(&user->shelving, bucket->state);
    return shelf && shelve(user, slot, shelf, bucket->only, offer, NULL) &&
           shelve(user, slot, slot->ref, item, offer, NULL);
}

/* The last of the first `count` signatures that has none of the `forbidden` bits and all the
 * `required` ones, plus one; or 0. */
static inline uint32_t last_match(const Offer *offer, const uint64_t *signatures, uint32_t count,
                                  uint64_t required, uint64_t forbidden)
{
    uint64_t tested = required | forbidden;
    if (count >= SIGNATURE_BLOCK)
        count = offer->zone->space->kernels->skip_signatures(signatures, count, tested, required);
    while (count && (signatures[count - 1] & tested) != required)
        count--;
    return count;
}

/* Drops the items that the offer covers, and returns whether one of them had been expanded. */
static bool evict(StoreUser *user, Bucket *bucket, const Offer *offer)
{
    Store *store = user->store;
    Comparison comparison = comparison_of(offer);
    uint64_t wasted = user->wasted;
    for (uint32_t i = bucket->count;
         (i = last_match(offer, bucket->signatures, i, 0, ~bucket->offered));) {
        ShelfItem item = bucket->items[--i];
        if (!comparison_covers(comparison, zone_matrix(offer->zone),
                               packed_matrix(&store->slab, item.zone, comparison)))
            continue;
        Node *node = store_node(store, item.node);
        if (node_is(node, NODE_ON_STACK))
            continue;
        user->wasted += node_is(node, NODE_EXPANDED);
        if (store->policy != KEEP_SHALLOW || node_number(node) >= offer->number)
            retire_by(user, node, NODE_COVERED);
        bucket->items[i] = bucket->items[--bucket->count];
        bucket->signatures[i] = bucket->signatures[bucket->count];
        user->stored--;
    }
    if (bucket->shelf)
        bucket->shelf->count = bucket->count;
    return user->wasted > wasted;
}

static inline bool is_covered(const Store *store, const Bucket *bucket, const Offer *offer)
{
    Comparison comparison = comparison_of(offer);
    for (uint32_t i = bucket->count;
         (i = last_match(offer, bucket->signatures, i, bucket->offered, 0));) {
        ShelfItem item = bucket->items[--i];
        if (comparison_covers(comparison, packed_matrix(&store->slab, item.zone, comparison),
                              zone_matrix(offer->zone)) &&
            (store->policy != KEEP_DISTINCT ||
             node_is(store_node(store, item.node), NODE_FINISHED)))
            return true;
    }
    return false;
}

static Ref find_equal(const Bucket *bucket, const Offer *offer, Ref zone)
{
    for (uint32_t i = bucket->count;
         (i = last_match(offer, bucket->signatures, i, bucket->offered, ~bucket->offered));)
        if (bucket->items[--i].zone == zone)
            return bucket->items[i].node;
    return NO_REF;
}

static void grow_to_hull(const Store *store, Ref stored, Zone *zone)
{
    Zone *old = zone_new(zone->space, zone->map);
    zone_unpack(old, store_zone(store, stored));
    zone_hull(zone, old);
    zone_free(old);
}

static OfferResult offer_to_bucket(StoreUser *user, Bucket *bucket, const Offer *offer, Ref *node)
{
    Store *store = user->store;
    sign_offer(store, bucket, offer);
    if (is_covered(store, bucket, offer))
        return OFFER_COVERED;
    if (store->policy == KEEP_HULL)
        grow_to_hull(store, bucket->items[0].zone, offer->zone);
    Ref zone = abstract_zone(user, offer);
    if (store->policy == KEEP_DISTINCT && (*node = find_equal(bucket, offer, zone)))
        return OFFER_KNOWN;
    if (!(*node = make_node(user, offer, bucket->state, zone)))
        return OFFER_NO_MEMORY;
    bool overtakes = store->policy != KEEP_DISTINCT && evict(user, bucket, offer);
    if (!append(user, bucket, offer, (ShelfItem){zone, *node}))
        return OFFER_NO_MEMORY;
    return overtakes ? OFFER_OVERTAKES : OFFER_NEW;
}

/* If the state is new, only the bucket's slot is set, to the free one where it belongs. */
static inline bool find_bucket(const Store *store, const Shard *shard, const Offer *offer,
                               Bucket *bucket)
{
    uint32_t hash = slot_hash(offer->hash);
    for (uint32_t position = hash; (bucket->slot = shard_slot(shard, position))->ref; position++) {
        if (bucket->slot->hash != hash)
            continue;
        open_bucket(store, bucket->slot, bucket);
        if (same_words(slab_at(&store->slab, bucket->state), offer->state, store->key_words))
            return true;
    }
    return false;
}

void store_finish(StoreUser *user, const Offer *offer, Ref ref)
{
    Store *store = user->store;
    Bucket bucket;
    if (find_bucket(store, table_shard(&store->states, offer->hash), offer, &bucket) &&
        bucket.shelf) {
        sign_offer(store, &bucket, offer);
        evict(user, &bucket, offer);
    }
    node_flag(store_node(store, ref), NODE_ON_STACK, false);
    node_flag(store_node(store, ref), NODE_FINISHED, true);
}

static inline OfferResult offer_to_shard(StoreUser *user, Shard *shard, const Offer *offer,
                                         Ref *node)
{
    Bucket bucket;
    if (find_bucket(user->store, shard, offer, &bucket))
        return offer_to_bucket(user, &bucket, offer, node);
    if (!(*node = make_node(user, offer, NO_REF, abstract_zone(user, offer))))
        return OFFER_NO_MEMORY;
    *bucket.slot = (Slot){.hash = slot_hash(offer->hash), .ref = *node};
    shard->count++;
    user->discrete++;
    return OFFER_NEW;
}

OfferResult store_offer(StoreUser *user, const Offer *offer, Ref *node)
{
    const Table *table = &user->store->states;
    Shard *shard = table_lock(table, offer->hash);
    if (!shard)
        return OFFER_NO_MEMORY;
    OfferResult result = offer_to_shard(user, shard, offer, node);
    table_unlock(table, shard);
    return result;
}
