#include "engine/store/store.h"

#include <glib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/store/rack.h"

/* Most discrete states have one zone, and their slot refers to that node. The slot of any other
 * has its flag set, and refers to a shelf, which gives way to a rack at this many zones. */
enum { WORTH_A_RACK = 192 };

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
    pile_clear(&user->covered, user->store->slab.budget);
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

static inline uint64_t signature_of(Matrix zone, const Offer *offer)
{
    return comparison_signature(comparison_of(offer), zone);
}

static inline void sign_offer(Bucket *bucket, const Offer *offer)
{
    bucket->offered = bucket->shelf ? signature_of(zone_matrix(offer->zone), offer) : 0;
}

static bool move_to_rack(StoreUser *user, Slot *slot, const Offer *offer)
{
    const Shelf *full = slab_at(&user->store->slab, slot->ref);
    Ref rack = rack_new(&user->shelving, full, comparison_of(offer));
    Ref sign = rack ? shelf_new(&user->shelving, full->state, 0) : NO_REF;
    if (!sign)
        return false;
    ((Shelf *)slab_at(&user->store->slab, sign))->rack = rack;
    shelf_discard(&user->shelving, slot->ref);
    slot->ref = sign;
    return true;
}

static bool shelve(StoreUser *user, Slot *slot, Ref shelf, ShelfItem item, uint64_t signature)
{
    shelf = shelf_add(&user->shelving, shelf, item, signature);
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
        return shelve(user, slot, slot->ref, item, bucket->offered) &&
               (bucket->count + 1 < WORTH_A_RACK || move_to_rack(user, slot, offer));
    Ref shelf = shelf_new(&user->shelving, bucket->state, 2);
    Matrix first = packed_matrix(&user->store->slab, bucket->only.zone, comparison_of(offer));
    return shelf && shelve(user, slot, shelf, bucket->only, signature_of(first, offer)) &&
           shelve(user, slot, shelf, item, signature_of(zone_matrix(offer->zone), offer));
}

static inline uint32_t last_in_bucket(const Store *store, const Bucket *bucket, const Offer *offer,
                                      uint32_t count, Sought sought)
{
    return last_sought(&store->slab, bucket->signatures, bucket->items, count, comparison_of(offer),
                       bucket->offered, sought);
}

static inline bool may_cover(const Store *store, Ref node)
{
    return store->policy != KEEP_DISTINCT || node_is(store_node(store, node), NODE_FINISHED);
}

static inline bool may_be_dropped(const Node *node)
{
    return !node_is(node, NODE_ON_STACK | NODE_COVERED);
}

/* For a node that the offer covers, once it has left its shelf. */
static inline void drop(StoreUser *user, Node *node, const Offer *offer)
{
    user->wasted += node_is(node, NODE_EXPANDED);
    user->stored--;
    if (user->store->policy != KEEP_SHALLOW || node_number(node) >= offer->number)
        retire_by(user, node, NODE_COVERED);
}

static void evict(StoreUser *user, Bucket *bucket, const Offer *offer)
{
    const Store *store = user->store;
    for (uint32_t i = bucket->count; (i = last_in_bucket(store, bucket, offer, i, SEEK_COVERED));) {
        Node *node = store_node(store, bucket->items[--i].node);
        if (!may_be_dropped(node))
            continue;
        if (bucket->shelf)
            shelf_remove(bucket->shelf, i);
        bucket->count--;
        drop(user, node, offer);
    }
}

static inline bool is_covered(const Store *store, const Bucket *bucket, const Offer *offer)
{
    for (uint32_t i = bucket->count; (i = last_in_bucket(store, bucket, offer, i, SEEK_COVERING));)
        if (may_cover(store, bucket->items[--i].node))
            return true;
    return false;
}

static Ref find_equal(const Bucket *bucket, const Offer *offer, Ref zone)
{
    for (uint32_t i = bucket->count; (i = last_signature(comparison_of(offer), bucket->signatures,
                                                         i, UINT64_MAX, bucket->offered));)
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
    sign_offer(bucket, offer);
    if (is_covered(store, bucket, offer))
        return OFFER_COVERED;
    if (store->policy == KEEP_HULL)
        grow_to_hull(store, bucket->items[0].zone, offer->zone);
    Ref zone = abstract_zone(user, offer);
    if (store->policy == KEEP_DISTINCT && (*node = find_equal(bucket, offer, zone)))
        return OFFER_KNOWN;
    if (!(*node = make_node(user, offer, bucket->state, zone)))
        return OFFER_NO_MEMORY;
    uint64_t wasted = user->wasted;
    if (store->policy != KEEP_DISTINCT)
        evict(user, bucket, offer);
    if (!append(user, bucket, offer, (ShelfItem){zone, *node}))
        return OFFER_NO_MEMORY;
    return user->wasted > wasted ? OFFER_OVERTAKES : OFFER_NEW;
}

static bool visit_covering(void *store, ShelfItem item)
{
    return may_cover(store, item.node);
}

static bool visit_equal(void *data, ShelfItem item)
{
    ShelfItem *wanted = data;
    if (item.zone == wanted->zone)
        wanted->node = item.node;
    return wanted->node;
}

static bool visit_covered(void *data, ShelfItem item)
{
    StoreUser *user = data;
    ShelfItem *noted = pile_extend(&user->covered, user->store->slab.budget, 1, sizeof item);
    if (noted)
        *noted = item;
    return !noted;
}

static void note_covered(StoreUser *user, const Rack *rack, const Offer *offer)
{
    rack_search(&user->store->slab, rack, comparison_of(offer), SEEK_COVERED, visit_covered, user);
}

/* Another thread may have dropped some of the noted items since. */
static void evict_noted(StoreUser *user, const Rack *rack, const Offer *offer)
{
    for (; user->covered.count; user->covered.count--) {
        ShelfItem item = ((ShelfItem *)user->covered.items)[user->covered.count - 1];
        Node *node = store_node(user->store, item.node);
        if (!may_be_dropped(node))
            continue;
        rack_remove(&user->store->slab, rack, item, comparison_of(offer));
        drop(user, node, offer);
    }
}

/* Threads search a rack side by side. Two may then both add a zone where one would have done, which
 * costs some work but loses nothing. */
static OfferResult offer_to_rack(StoreUser *user, Rack *rack, Ref state, const Offer *offer,
                                 Ref *node)
{
    Store *store = user->store;
    Comparison comparison = comparison_of(offer);
    ShelfItem item = {0};
    gate_start_reading(&rack->gate);
    bool covered =
        rack_search(&store->slab, rack, comparison, SEEK_COVERING, visit_covering, store);
    if (!covered) {
        item.zone = abstract_zone(user, offer);
        if (store->policy == KEEP_DISTINCT)
            rack_search(&store->slab, rack, comparison, SEEK_COVERING, visit_equal, &item);
        else if (item.zone)
            note_covered(user, rack, offer);
    }
    gate_end_reading(&rack->gate);
    if (covered)
        return OFFER_COVERED;
    if ((*node = item.node))
        return OFFER_KNOWN;
    if (!(*node = item.node = make_node(user, offer, state, item.zone))) {
        user->covered.count = 0;
        return OFFER_NO_MEMORY;
    }
    uint64_t wasted = user->wasted;
    gate_start_writing(&rack->gate);
    evict_noted(user, rack, offer);
    bool added = rack_add(&user->shelving, rack, item, comparison);
    gate_end_writing(&rack->gate);
    return !added ? OFFER_NO_MEMORY : user->wasted > wasted ? OFFER_OVERTAKES : OFFER_NEW;
}

static inline Rack *rack_of(const Store *store, const Bucket *bucket)
{
    return bucket->shelf && bucket->shelf->rack ? slab_at(&store->slab, bucket->shelf->rack) : NULL;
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

void store_finish(StoreUser *user, const Offer *offer, Ref node)
{
    Store *store = user->store;
    Bucket bucket;
    bool known = find_bucket(store, table_shard(&store->states, offer->hash), offer, &bucket);
    const Rack *rack = known ? rack_of(store, &bucket) : NULL;
    if (rack) {
        note_covered(user, rack, offer);
        evict_noted(user, rack, offer);
    } else if (known && bucket.shelf) {
        sign_offer(&bucket, offer);
        evict(user, &bucket, offer);
    }
    node_flag(store_node(store, node), NODE_ON_STACK, false);
    node_flag(store_node(store, node), NODE_FINISHED, true);
}

static inline OfferResult add_state(StoreUser *user, Shard *shard, Slot *slot, const Offer *offer,
                                    Ref *node)
{
    if (!(*node = make_node(user, offer, NO_REF, abstract_zone(user, offer))))
        return OFFER_NO_MEMORY;
    *slot = (Slot){.hash = slot_hash(offer->hash), .ref = *node};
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
    Bucket bucket;
    bool known = find_bucket(user->store, shard, offer, &bucket);
    Rack *rack = known ? rack_of(user->store, &bucket) : NULL;
    if (G_UNLIKELY(rack)) {
        table_unlock(table, shard);
        return offer_to_rack(user, rack, bucket.state, offer, node);
    }
    OfferResult result = known ? offer_to_bucket(user, &bucket, offer, node)
                               : add_state(user, shard, bucket.slot, offer, node);
    table_unlock(table, shard);
    return result;
}
