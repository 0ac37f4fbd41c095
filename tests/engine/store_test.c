/* The store against a plain list, with enough zones in one discrete state to fill racks. */
#include "engine/store/store.h"
#include "tests/support/test.h"

enum { DIM = 4, ROOM = DIM + ZONE_MOST_LANES, OFFERS = 1500, LARGEST = 60, THREADS = 4 };

static Clock identity[ROOM] = {0, 1, 2, 3};
static int32_t lower[ROOM] = {0, LARGEST, 30, LARGEST}, upper[ROOM] = {0, LARGEST, LARGEST, 20};
static const ClockMap map = {DIM, identity, identity};
static const Limits some_limits = {lower, upper};
static const uint64_t the_state = 1;

typedef struct {
    StoreUser user;
    ZoneSpace space;
    GRand *random;
    const Limits *limits;
    GPtrArray *zones; /* all that it has offered */
} Client;

static Client *client_new(Store *store, const ZoneKernels *kernels, const Limits *limits,
                          uint32_t seed)
{
    Client *client = g_new(Client, 1);
    store_user_init(&client->user, store);
    zone_space_init(&client->space, kernels, DIM);
    client->random = g_rand_new_with_seed(seed);
    client->limits = limits;
    client->zones = g_ptr_array_new_with_free_func((GDestroyNotify)zone_free);
    return client;
}

static void client_free(Client *client)
{
    g_ptr_array_unref(client->zones);
    g_rand_free(client->random);
    zone_space_clear(&client->space);
    store_user_clear(&client->user);
    g_free(client);
}

/* Mostly small boxes, of which few cover each other. Now and then an earlier one comes again. */
static Offer next_offer(Client *client)
{
    Zone *zone = zone_new(&client->space, &map);
    zone_set_anything(zone);
    int widest = g_rand_int_range(client->random, 0, 40) ? 4 : 16;
    for (Clock clock = 1; clock < DIM; clock++) {
        int low = g_rand_int_range(client->random, 0, LARGEST);
        int high = low + g_rand_int_range(client->random, 0, widest);
        zone_constrain(zone, (Constraint){0, clock, bound_at_most(-low)});
        zone_constrain(zone, (Constraint){clock, 0, bound_at_most(high)});
    }
    if (client->zones->len && !g_rand_int_range(client->random, 0, 10))
        zone_assign(zone, client->zones->pdata[g_rand_int(client->random) % client->zones->len]);
    g_ptr_array_add(client->zones, zone);
    return (Offer){&the_state, store_hash(client->user.store, &the_state), zone, client->limits};
}

static bool covers(const Offer *outer, const Offer *inner)
{
    return comparison_covers((Comparison){inner->zone, inner->limits}, zone_matrix(outer->zone),
                             zone_matrix(inner->zone));
}

typedef struct {
    Offer offer;
    Ref node;
    bool finished;
} Listed;

static void drop_covered(Store *store, GArray *list, const Offer *offer, Ref spared)
{
    for (guint i = list->len; i-- > 0;) {
        const Listed *listed = &g_array_index(list, Listed, i);
        bool covered = listed->node != spared && covers(offer, &listed->offer);
        assert_int_equal(node_is(store_node(store, listed->node), NODE_COVERED), covered);
        if (covered)
            g_array_remove_index_fast(list, i);
    }
}

static OfferResult expected_result(const GArray *list, const Offer *offer, StorePolicy policy)
{
    Zone *stored = zone_clone(offer->zone);
    if (offer->limits)
        zone_extrapolate(stored, offer->limits);
    OfferResult result = OFFER_NEW;
    for (guint i = 0; i < list->len && result != OFFER_COVERED; i++) {
        const Listed *listed = &g_array_index(list, Listed, i);
        if (!covers(&listed->offer, offer))
            continue;
        if (policy == KEEP_MAXIMAL || listed->finished)
            result = OFFER_COVERED;
        else if (zone_within(stored, listed->offer.zone) && zone_within(listed->offer.zone, stored))
            result = OFFER_KNOWN;
    }
    zone_free(stored);
    return result;
}

static void compare_with_list(StorePolicy policy, const ZoneKernels *kernels, const Limits *limits)
{
    Budget budget = {0};
    Store store;
    store_init(&store, policy, 1, 1, &budget, 1);
    Client *client = client_new(&store, kernels, limits, kernels->width);
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Listed));
    for (int i = 0; i < OFFERS; i++) {
        Listed new = {next_offer(client)};
        OfferResult expected = expected_result(list, &new.offer, policy);
        assert_int_equal(store_offer(&client->user, &new.offer, &new.node), expected);
        if (expected != OFFER_NEW)
            continue;
        if ((new.finished = policy == KEEP_DISTINCT &&i % 2)) {
            node_flag(store_node(&store, new.node), NODE_ON_STACK, true);
            store_finish(&client->user, &new.offer, new.node);
        }
        if (new.finished || policy == KEEP_MAXIMAL)
            drop_covered(&store, list, &new.offer, new.node);
        g_array_append_val(list, new);
    }
    assert_int_equal(client->user.stored, list->len);
    assert_in_range(list->len, OFFERS / 4, OFFERS * 9 / 10);
    client_free(client);
    store_clear(&store);
    assert_int_equal(budget.used, 0);
}

static void compare_each_way(StorePolicy policy)
{
    compare_with_list(policy, zone_kernels(16, LARGEST), &some_limits);
    compare_with_list(policy, zone_kernels(32, LARGEST), NULL);
    compare_with_list(policy, &zone_portable64, &some_limits);
}

static void it_keeps_exactly_the_maximal_zones(void **state)
{
    (void)state;
    compare_each_way(KEEP_MAXIMAL);
}

static void it_knows_equal_zones_and_finished_ones_cover(void **state)
{
    (void)state;
    compare_each_way(KEEP_DISTINCT);
}

/* Expands each new node at once, so that covered zones are freed while others search. */
static void *offer_many(void *data)
{
    Client *client = data;
    for (int i = 0; i < OFFERS; i++) {
        Offer offer = next_offer(client);
        Ref node;
        OfferResult result = store_offer(&client->user, &offer, &node);
        if (result == OFFER_NO_MEMORY)
            return client;
        if (result != OFFER_COVERED)
            store_mark_expanded(&client->user, store_node(client->user.store, node));
    }
    return NULL;
}

static void threads_lose_no_zone(void **state)
{
    (void)state;
    Budget budget = {0};
    Store store;
    store_init(&store, KEEP_MAXIMAL, 1, 1, &budget, THREADS);
    store.recycles = true;
    Client *clients[THREADS];
    GThread *threads[THREADS];
    for (uint32_t t = 0; t < THREADS; t++) {
        clients[t] = client_new(&store, zone_kernels(16, LARGEST), &some_limits, t);
        threads[t] = g_thread_new(NULL, offer_many, clients[t]);
    }
    for (int t = 0; t < THREADS; t++)
        assert_null(g_thread_join(threads[t]));
    for (int t = 0; t < THREADS; t++) {
        for (guint i = 0; i < clients[t]->zones->len; i++) {
            Offer again = {&the_state, store_hash(&store, &the_state), clients[t]->zones->pdata[i],
                           &some_limits};
            Ref node;
            assert_int_equal(store_offer(&clients[t]->user, &again, &node), OFFER_COVERED);
        }
        client_free(clients[t]);
    }
    store_clear(&store);
}

static void running_out_of_memory_is_an_answer(void **state)
{
    (void)state;
    for (uint64_t limit = 260000; limit < 1000000; limit += 9000) {
        Budget budget = {limit};
        Store store;
        store_init(&store, KEEP_MAXIMAL, 1, 1, &budget, 1);
        Client *client = client_new(&store, &zone_portable64, NULL, 1);
        for (int round = 0; round < 10 && !offer_many(client); round++)
            ;
        assert_true(budget.exhausted);
        /* Other threads may come before they hear of it. */
        offer_many(client);
        client_free(client);
        store_clear(&store);
        assert_int_equal(budget.used, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_exactly_the_maximal_zones),
        cmocka_unit_test(it_knows_equal_zones_and_finished_ones_cover),
        cmocka_unit_test(threads_lose_no_zone),
        cmocka_unit_test(running_out_of_memory_is_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
