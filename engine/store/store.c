#include "engine/store/store.h"

#include <glib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* Most discrete states have one zone, and their slot refers to that node. The others have a shelf,
 * where signatures spare most comparisons a look at the zone. */
typedef struct {
    uint64_t signature;
    Ref zone, node;
} ShelfItem;

typedef struct {
    Ref state; /* in a spare shelf, the next spare one */
    uint32_t count : 27;
    uint32_t size : 5; /* it has room for 2^size items */
    ShelfItem items[];
} Shelf;

void store_init(Store *store, StorePolicy policy, uint32_t key_words, uint32_t state_words,
                Budget *budget, unsigned threads)
{
    *store = (Store){.policy = policy, .key_words = key_words, .state_words = state_words};
    arena_init(&store->arena, budget);
    table_init(&store->states, budget, threads);
    table_init(&store->zones, budget, threads);
}

void store_clear(Store *store)
{
    table_clear(&store->states);
    table_clear(&store->zones);
    arena_clear(&store->arena);
}

void store_user_clear(StoreUser *user)
{
    g_free(user->packed);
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
    return arena_allocate(&user->store->arena, &user->cursor, bytes);
}

static Ref share_zone(StoreUser *user, const Zone *zone)
{
    Store *store = user->store;
    size_t bytes = zone_packed_bytes(zone);
    if (bytes > user->packed_bytes)
        user->packed = g_realloc(user->packed, user->packed_bytes = bytes);
    zone_pack(zone, user->packed);
    uint64_t hash = XXH3_64bits(user->packed, bytes);
    Shard *shard = table_lock(&store->zones, hash);
    if (!shard)
        return NO_REF;
    Slot *slot;
    for (uint32_t position = slot_hash(hash); (slot = shard_slot(shard, position))->ref; position++)
        if (slot->hash == slot_hash(hash) &&
            *(const uint64_t *)arena_at(&store->arena, slot->ref) == bytes &&
            !memcmp(store_zone(store, slot->ref), user->packed, bytes))
            break;
    Ref ref = slot->ref;
    if (!ref && (ref = allocate(user, ARENA_UNIT + bytes))) {
        *(uint64_t *)arena_at(&store->arena, ref) = bytes;
        memcpy((void *)store_zone(store, ref), user->packed, bytes);
        *slot = (Slot){.hash = slot_hash(hash), .ref = ref};
        shard->count++;
    }
    table_unlock(&store->zones, shard);
    return ref;
}

/* `state` is the stored state with the same identity, or NO_REF. */
static Ref make_node(StoreUser *user, const Offer *offer, Ref state)
{
    Store *store = user->store;
    if (state && !same_words(arena_at(&store->arena, state), offer->state, store->state_words))
        state = NO_REF;
    size_t state_bytes = state ? 0 : store->state_words * sizeof(uint64_t);
    Ref zone = share_zone(user, offer->zone);
    Ref ref = zone ? allocate(user, sizeof(Node) + state_bytes) : NO_REF;
    if (!ref)
        return NO_REF;
    Node *node = store_node(store, ref);
    *node = (Node){state ? state : ref + sizeof(Node) / ARENA_UNIT, zone, offer->parent,
                   MIN(offer->number, NODE_LARGEST_NUMBER) << NODE_FLAG_BITS};
    memcpy(node + 1, offer->state, state_bytes);
    user->stored++;
    return ref;
}

static Matrix stored_matrix(const Store *store, Ref zone, const Offer *offer)
{
    return (Matrix){store_zone(store, zone), offer->zone->dim};
}

static inline bool covers(const Offer *offer, Matrix outer, Matrix inner)
{
    const ZoneKernels *kernels = offer->zone->space->kernels;
    return offer->limits ? kernels->simulated(inner, outer, offer->zone->dim, offer->limits)
                         : kernels->within(inner, outer, offer->zone->dim);
}

static uint64_t signature_of(const Offer *offer, Matrix matrix)
{
    if (!offer->limits)
        return 0;
    return offer->zone->space->kernels->signature(matrix, offer->zone->dim, offer->limits);
}

static void extrapolate(const Offer *offer)
{
    if (offer->limits)
        zone_extrapolate(offer->zone, offer->limits);
}

static Ref new_shelf(StoreUser *user, unsigned size, Ref state)
{
    Ref ref = user->spare_shelves[size];
    if (ref)
        user->spare_shelves[size] = ((Shelf *)arena_at(&user->store->arena, ref))->state;
    else
        ref = allocate(user, sizeof(Shelf) + (sizeof(ShelfItem) << size));
    if (ref)
        *(Shelf *)arena_at(&user->store->arena, ref) = (Shelf){.state = state, .size = size};
    return ref;
}

static void discard_shelf(StoreUser *user, Ref ref)
{
    Shelf *shelf = arena_at(&user->store->arena, ref);
    shelf->state = user->spare_shelves[shelf->size];
    user->spare_shelves[shelf->size] = ref;
}

/* The zones of one discrete state, whether its slot holds a node or a shelf. */
typedef struct {
    Slot *slot;
    Ref state;
    ShelfItem *items, only;
    uint32_t count;
} Bucket;

static bool append(StoreUser *user, Bucket *bucket, const Offer *offer, ShelfItem item)
{
    Arena *arena = &user->store->arena;
    Slot *slot = bucket->slot;
    Shelf *shelf = slot->flag ? arena_at(arena, slot->ref) : NULL;
    if (!bucket->count) {
        if (shelf)
            discard_shelf(user, slot->ref);
        *slot = (Slot){slot->hash, false, item.node};
        return true;
    }
    if (!shelf) {
        bucket->only.signature =
            signature_of(offer, stored_matrix(user->store, bucket->only.zone, offer));
        item.signature = signature_of(offer, zone_matrix(offer->zone));
    }
    if (!shelf || bucket->count == 1U << shelf->size) {
        Ref larger = new_shelf(user, shelf ? shelf->size + 1U : 1, bucket->state);
        if (!larger)
            return false;
        memcpy(((Shelf *)arena_at(arena, larger))->items, bucket->items,
               bucket->count * sizeof item);
        if (shelf)
            discard_shelf(user, slot->ref);
        *slot = (Slot){slot->hash, true, larger};
        shelf = arena_at(arena, larger);
    }
    shelf->items[bucket->count] = item;
    shelf->count = bucket->count + 1;
    return true;
}

/* Drops the items that the offer covers, and returns whether one of them had been expanded. */
static bool evict(StoreUser *user, Bucket *bucket, const Offer *offer, uint64_t signature)
{
    Store *store = user->store;
    bool overtakes = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bucket->count; i++) {
        ShelfItem item = bucket->items[i];
        if ((item.signature & ~signature) ||
            !covers(offer, zone_matrix(offer->zone), stored_matrix(store, item.zone, offer))) {
            bucket->items[kept++] = item;
            continue;
        }
        Node *node = store_node(store, item.node);
        overtakes |= node_is(node, NODE_EXPANDED);
        user->wasted += node_is(node, NODE_EXPANDED);
        if (store->policy != KEEP_SHALLOW || node_number(node) >= offer->number)
            node_flag(node, NODE_COVERED, true);
    }
    user->stored -= bucket->count - kept;
    bucket->count = kept;
    return overtakes;
}

static inline bool is_covered(const Store *store, const Bucket *bucket, const Offer *offer,
                              uint64_t signature)
{
    for (const ShelfItem *item = bucket->items + bucket->count; item-- > bucket->items;)
        if (!(signature & ~item->signature) &&
            (store->policy != KEEP_DISTINCT ||
             node_is(store_node(store, item->node), NODE_FINISHED)) &&
            covers(offer, stored_matrix(store, item->zone, offer), zone_matrix(offer->zone)))
            return true;
    return false;
}

static Ref find_equal(StoreUser *user, const Bucket *bucket, const Offer *offer)
{
    Ref zone = share_zone(user, offer->zone);
    for (uint32_t i = 0; i < bucket->count; i++)
        if (bucket->items[i].zone == zone)
            return bucket->items[i].node;
    return NO_REF;
}

static void grow_to_hull(const Store *store, const Bucket *bucket, const Offer *offer)
{
    Zone *old = zone_new(offer->zone->space, offer->zone->map);
    zone_unpack(old, store_zone(store, bucket->items[0].zone));
    zone_hull(offer->zone, old);
    zone_free(old);
}

static OfferResult offer_to_bucket(StoreUser *user, Bucket *bucket, const Offer *offer, Ref *node)
{
    Store *store = user->store;
    uint64_t signature = bucket->slot->flag ? signature_of(offer, zone_matrix(offer->zone)) : 0;
    if (is_covered(store, bucket, offer, signature))
        return OFFER_COVERED;
    if (store->policy == KEEP_HULL)
        grow_to_hull(store, bucket, offer);
    extrapolate(offer);
    if (store->policy == KEEP_DISTINCT && (*node = find_equal(user, bucket, offer)))
        return OFFER_KNOWN;
    if (!(*node = make_node(user, offer, bucket->state)))
        return OFFER_NO_MEMORY;
    bool overtakes = store->policy != KEEP_DISTINCT && evict(user, bucket, offer, signature);
    if (!append(user, bucket, offer, (ShelfItem){signature, store_node(store, *node)->zone, *node}))
        return OFFER_NO_MEMORY;
    return overtakes ? OFFER_OVERTAKES : OFFER_NEW;
}

static inline void open_bucket(const Store *store, Slot *slot, Bucket *bucket)
{
    bucket->slot = slot;
    if (slot->flag) {
        Shelf *shelf = arena_at(&store->arena, slot->ref);
        bucket->state = shelf->state;
        bucket->items = shelf->items;
        bucket->count = shelf->count;
    } else {
        const Node *node = store_node(store, slot->ref);
        bucket->state = node->state;
        bucket->only = (ShelfItem){0, node->zone, slot->ref};
        bucket->items = &bucket->only;
        bucket->count = 1;
    }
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
        if (same_words(arena_at(&store->arena, bucket->state), offer->state, store->key_words))
            return true;
    }
    return false;
}

bool store_is_covered(const Store *store, const Offer *offer)
{
    const Shard *shard = table_shard(&store->states, offer->hash);
    Bucket bucket;
    return shard->count && find_bucket(store, shard, offer, &bucket) &&
           is_covered(store, &bucket, offer,
                      bucket.slot->flag ? signature_of(offer, zone_matrix(offer->zone)) : 0);
}

static inline OfferResult offer_to_shard(StoreUser *user, Shard *shard, const Offer *offer,
                                         Ref *node)
{
    Bucket bucket;
    if (find_bucket(user->store, shard, offer, &bucket))
        return offer_to_bucket(user, &bucket, offer, node);
    extrapolate(offer);
    if (!(*node = make_node(user, offer, NO_REF)))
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
