/* Algebraic laws on seeded random zones, for every set of kernels that this processor runs. */
#include "engine/zone/federation.h"
#include "tests/support/test.h"

enum { LARGEST_DIM = 40, ROOM = LARGEST_DIM + ZONE_MOST_LANES, SEEDS = 300 };

/* All the randomness of one case. The same seed gives the same zones with any kernels. */
typedef struct {
    GRand *random;
    int largest, scale;
    ZoneSpace space;
    Clock identity[ROOM];
    int32_t lower[ROOM], upper[ROOM];
    ClockMap map;
    Limits limits;
} Case;

static int pick(Case *c, int low, int high)
{
    return g_rand_int_range(c->random, low, high + 1);
}

static void open_case(Case *c, const ZoneKernels *kernels, uint32_t seed, int largest_dim,
                      int largest, int scale)
{
    *c = (Case){.random = g_rand_new_with_seed(seed), .largest = largest, .scale = scale};
    zone_space_init(&c->space, kernels, LARGEST_DIM);
    c->map = (ClockMap){(uint32_t)pick(c, 2, largest_dim), c->identity, c->identity};
    c->limits = (Limits){c->lower, c->upper};
    for (uint32_t i = 1; i < c->map.dim; i++) {
        c->identity[i] = i;
        c->lower[i] = pick(c, 0, 4) ? pick(c, 0, largest) * scale : NO_LIMIT;
        c->upper[i] = pick(c, 0, 4) ? pick(c, 0, largest) * scale : NO_LIMIT;
    }
}

static void close_case(Case *c)
{
    zone_space_clear(&c->space);
    g_rand_free(c->random);
}

static Clock pick_clock(Case *c, int first)
{
    return (Clock)pick(c, first, (int)c->map.dim - 1);
}

static Constraint pick_constraint(Case *c)
{
    Clock left = pick(c, 0, 1) ? pick_clock(c, 1) : 0;
    Clock right = left && pick(c, 0, 3) ? 0 : pick_clock(c, 1);
    int value = pick(c, right ? -c->largest : 0, left ? c->largest : 0) * c->scale;
    return (Constraint){left, right, bound_below(value) + pick(c, 0, 1)};
}

static uint32_t pick_ceilings(Case *c, Constraint ceilings[4])
{
    uint32_t count = (uint32_t)pick(c, 0, 4);
    for (uint32_t i = 0; i < count; i++) {
        ceilings[i].left = pick_clock(c, 1);
        ceilings[i].right = 0;
        ceilings[i].bound = bound_below(pick(c, 1, c->largest) * c->scale) + 1;
        ceilings[i].bound -= pick(c, 0, 1);
    }
    return count;
}

/* Applies one random operation, unless that would empty the zone. */
static void disturb(Case *c, Zone *zone)
{
    Zone *next = zone_clone(zone);
    Constraint ceilings[4];
    uint32_t from[ROOM] = {0};
    bool left = true;
    switch (pick(c, 0, 8)) {
    case 0:
    case 1:
        zone_future(next);
        break;
    case 2:
        for (uint32_t i = 1; i < zone->dim; i++)
            from[i] = pick(c, 0, 3) ? i : pick_clock(c, 0);
        zone_project(next, zone, from);
        break;
    case 3:
        zone_reset(next, pick_clock(c, 1));
        break;
    case 4: {
        uint32_t count = pick_ceilings(c, ceilings);
        left = zone_settle(next, ceilings, count, pick(c, 0, 1));
        break;
    }
    case 5:
        if (!pick(c, 0, 3))
            zone_past(next);
        break;
    default:
        left = zone_constrain(next, pick_constraint(c));
    }
    if (left)
        zone_assign(zone, next);
    zone_free(next);
}

static Zone *random_zone(Case *c)
{
    Zone *zone = zone_new(&c->space, &c->map);
    zone_set_origin(zone);
    for (int steps = pick(c, 0, 10 + 2 * (int)c->map.dim); steps > 0; steps--)
        disturb(c, zone);
    return zone;
}

static void assert_same(const Zone *a, const Zone *b)
{
    for (uint32_t i = 0; i < a->dim; i++)
        for (uint32_t j = 0; j < a->dim; j++)
            assert_int_equal(zone_get(a, i, j), zone_get(b, i, j));
}

static void assert_closed(const Zone *zone)
{
    Zone *closed = zone_clone(zone);
    zone->space->kernels->close(closed);
    assert_same(zone, closed);
    zone_free(closed);
}

static bool is_simulated(Case *c, const Zone *inner, const Zone *outer)
{
    return c->space.kernels->simulated(zone_matrix(inner), zone_matrix(outer), inner->dim,
                                       &c->limits);
}

static uint64_t signature(Case *c, const Zone *zone)
{
    return c->space.kernels->signature(zone_matrix(zone), zone->dim, &c->limits);
}

static const ZoneKernels *kernels_at(size_t number)
{
    const ZoneKernels *all[] = {&zone_portable64,    &zone_portable32,    &zone_portable16,
                                zone_kernels(32, 0), zone_kernels(16, 0), NULL};
    return all[number];
}

typedef void Law(Case *c, Zone *a, Zone *b);

static void check_law(Law *law, int largest_dim, int largest, int scale)
{
    for (size_t k = 0; kernels_at(k); k++) {
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            Case c;
            open_case(&c, kernels_at(k), seed, seed % 8 ? MIN(largest_dim, 7) : largest_dim,
                      largest, scale);
            Zone *a = random_zone(&c), *b = random_zone(&c);
            law(&c, a, b);
            assert_false(c.space.overflowed);
            zone_free(a);
            zone_free(b);
            close_case(&c);
        }
    }
}

static void closure_law(Case *c, Zone *a, Zone *b)
{
    assert_closed(a);
    zone_hull(b, a);
    assert_closed(b);
    assert_true(zone_within(a, b));
    zone_shift(a, pick_clock(c, 1), 3);
    assert_closed(a);
    Clock stopped = pick_clock(c, 1);
    zone_elapse_stopped(a, &stopped, 1);
    assert_closed(a);
}

static void time_law(G_GNUC_UNUSED Case *c, Zone *a, Zone *b)
{
    void (*const moves[])(Zone *) = {zone_future, zone_past};
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        zone_assign(b, a);
        moves[i](a);
        assert_true(zone_within(b, a));
        zone_assign(b, a);
        moves[i](b);
        assert_same(a, b);
    }
}

static void settle_law(Case *c, Zone *a, Zone *b)
{
    Constraint ceilings[4];
    uint32_t count = pick_ceilings(c, ceilings);
    zone_assign(b, a);
    bool left = zone_restrict(b, ceilings, count, b);
    assert_int_equal(zone_settle(a, ceilings, count, true), left);
    if (!left)
        return;
    zone_future(b);
    zone_restrict(b, ceilings, count, b);
    assert_same(a, b);
}

static void projection_law(Case *c, Zone *a, G_GNUC_UNUSED Zone *b)
{
    uint32_t from[ROOM] = {0};
    ClockMap map = {(uint32_t)pick(c, 1, LARGEST_DIM), c->identity, c->identity};
    for (uint32_t i = 1; i < map.dim; i++)
        from[i] = pick_clock(c, 0);
    Zone *projected = zone_new(&c->space, &map);
    zone_project(projected, a, from);
    for (uint32_t i = 0; i < map.dim; i++)
        for (uint32_t j = 0; j < projected->stride; j++)
            assert_int_equal(zone_get(projected, i, j),
                             j < map.dim ? zone_get(a, from[i], from[j]) : BOUND_NONE);
    zone_free(projected);
}

static void packing_law(Case *c, Zone *a, Zone *b)
{
    g_autofree void *packed = g_malloc(zone_packed_bytes(a));
    zone_pack(a, packed);
    assert_int_equal(c->space.kernels->within((Matrix){packed, a->dim}, zone_matrix(b), a->dim),
                     zone_within(a, b));
    zone_unpack(b, packed);
    assert_memory_equal(a->entries, b->entries, a->dim * a->stride * c->space.kernels->width / 8);
}

static void stretching_law(Case *c, Zone *a, Zone *b)
{
    size_t bytes = zone_packed_bytes(a);
    g_autofree char *least = g_malloc0(bytes), *most = g_malloc0(bytes), *added = g_malloc0(bytes);
    zone_pack(a, least);
    zone_pack(a, most);
    zone_pack(b, added);
    c->space.kernels->stretch(least, most, added, a->dim);
    Zone *low = zone_clone(a), *high = zone_clone(a);
    zone_unpack(low, least);
    zone_unpack(high, most);
    for (uint32_t i = 0; i < a->dim; i++) {
        for (uint32_t j = 0; j < a->dim; j++) {
            assert_int_equal(zone_get(low, i, j), MIN(zone_get(a, i, j), zone_get(b, i, j)));
            assert_int_equal(zone_get(high, i, j), MAX(zone_get(a, i, j), zone_get(b, i, j)));
        }
    }
    zone_free(low);
    zone_free(high);
}

static void extrapolation_law(Case *c, Zone *a, Zone *b)
{
    if (is_simulated(c, a, b))
        assert_int_equal(signature(c, a) & ~signature(c, b), 0);
    zone_assign(b, a);
    zone_extrapolate(b, &c->limits);
    assert_closed(b);
    assert_true(zone_within(a, b));
    assert_true(is_simulated(c, a, b));
    assert_true(is_simulated(c, b, a));
    assert_int_equal(signature(c, a), signature(c, b));
}

/* With two clocks and constants that are multiples of three, whole points meet every region. */
enum { SMALL = 3, SCALE = 3, GRID = 8 * SMALL * SCALE };

static bool holds_point(const Zone *zone, const int point[3])
{
    for (uint32_t i = 0; i < zone->dim; i++)
        for (uint32_t j = 0; j < zone->dim; j++)
            if (bound_at_most(point[i] - point[j]) > zone_get(zone, i, j))
                return false;
    return true;
}

/* By the definition: a clock may be lower if it stays above its lower limit, and higher if it was
 * above its upper limit. */
static bool has_simulator(const Case *c, const Zone *zone, const int point[3])
{
    Zone *box = zone_clone(zone);
    bool left = true;
    for (Clock x = 1; left && x < zone->dim; x++) {
        Bound floor = point[x] > c->lower[x] ? bound_below(-c->lower[x]) : bound_at_most(-point[x]);
        left = zone_constrain(box, (Constraint){0, x, floor}) &&
               (point[x] > c->upper[x] ||
                zone_constrain(box, (Constraint){x, 0, bound_at_most(point[x])}));
    }
    zone_free(box);
    return left;
}

static void simulation_law(Case *c, Zone *a, Zone *b)
{
    bool all = true;
    for (int k = 0; all && k < GRID * (a->dim > 2 ? GRID : 1); k++) {
        int point[3] = {0, k % GRID, k / GRID};
        all = !holds_point(a, point) || has_simulator(c, b, point);
    }
    assert_int_equal(is_simulated(c, a, b), all);
}

static void subtraction_law(Case *c, Zone *a, Zone *b)
{
    g_auto(Federation) rest = federation_of(a);
    federation_subtract(&rest, b);
    assert_int_equal(!rest.first, zone_within(a, b));
    for (int k = 0; k < 200; k++) {
        int point[3] = {0};
        point[1] = pick(c, 0, GRID / 4);
        point[2] = pick(c, 0, GRID / 4);
        int holders = 0;
        for (const Zone *part = rest.first; part; part = part->next)
            holders += holds_point(part, point);
        assert_int_equal(holders, holds_point(a, point) && !holds_point(b, point));
    }
}

#define LAW_TEST(name, law, ...)                                                                   \
    static void name(G_GNUC_UNUSED void **state)                                                   \
    {                                                                                              \
        check_law(law, __VA_ARGS__);                                                               \
    }

LAW_TEST(operations_leave_matrices_closed, closure_law, LARGEST_DIM, 20, 1)
LAW_TEST(time_moves_grow_and_are_idempotent, time_law, LARGEST_DIM, 20, 1)
LAW_TEST(settling_is_cutting_waiting_and_cutting, settle_law, LARGEST_DIM, 20, 1)
LAW_TEST(projection_gathers_entries, projection_law, LARGEST_DIM, 20, 1)
LAW_TEST(packing_loses_nothing, packing_law, LARGEST_DIM, 20, 1)
LAW_TEST(extrapolation_adds_only_simulated_values, extrapolation_law, LARGEST_DIM, 8, 1)
LAW_TEST(stretching_spans_each_entry, stretching_law, LARGEST_DIM, 8, 1)
LAW_TEST(simulation_meets_its_definition, simulation_law, 3, SMALL, SCALE)
LAW_TEST(subtraction_gives_the_disjoint_rest, subtraction_law, 3, SMALL, SCALE)

/* Returns how many cases overflowed; all others must agree with the plainest kernels. */
static int compare_with_widest(const ZoneKernels *kernels, int largest)
{
    int overflows = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        Case cases[2];
        Zone *a[2], *b[2];
        for (int k = 0; k < 2; k++) {
            open_case(&cases[k], k ? kernels : &zone_portable64, seed, seed % 4 ? 9 : LARGEST_DIM,
                      largest, 1);
            a[k] = random_zone(&cases[k]);
            b[k] = random_zone(&cases[k]);
            zone_extrapolate(b[k], &cases[k].limits);
        }
        overflows += cases[1].space.overflowed;
        if (!cases[1].space.overflowed) {
            assert_same(a[0], a[1]);
            assert_same(b[0], b[1]);
            assert_int_equal(is_simulated(&cases[0], a[0], b[0]),
                             is_simulated(&cases[1], a[1], b[1]));
            assert_int_equal(signature(&cases[0], a[0]), signature(&cases[1], a[1]));
        }
        for (int k = 0; k < 2; k++) {
            zone_free(a[k]);
            zone_free(b[k]);
            close_case(&cases[k]);
        }
    }
    return overflows;
}

static void all_kernels_agree(G_GNUC_UNUSED void **state)
{
    for (size_t k = 1; kernels_at(k); k++)
        assert_int_equal(compare_with_widest(kernels_at(k), 30), 0);
}

static void narrow_kernels_are_right_or_say_that_they_overflowed(G_GNUC_UNUSED void **state)
{
    for (size_t k = 1; kernels_at(k); k++)
        assert_in_range(compare_with_widest(kernels_at(k), (int)kernels_at(k)->largest_limit), 1,
                        SEEDS - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operations_leave_matrices_closed),
        cmocka_unit_test(time_moves_grow_and_are_idempotent),
        cmocka_unit_test(settling_is_cutting_waiting_and_cutting),
        cmocka_unit_test(projection_gathers_entries),
        cmocka_unit_test(packing_loses_nothing),
        cmocka_unit_test(extrapolation_adds_only_simulated_values),
        cmocka_unit_test(stretching_spans_each_entry),
        cmocka_unit_test(simulation_meets_its_definition),
        cmocka_unit_test(subtraction_gives_the_disjoint_rest),
        cmocka_unit_test(all_kernels_agree),
        cmocka_unit_test(narrow_kernels_are_right_or_say_that_they_overflowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
