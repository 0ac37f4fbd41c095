/* The schedules of the examples against their known optima. */
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* As in job-shop.xml. */
enum { JOBS = 4, MACHINES = 3 };
static const int WHERE[JOBS][MACHINES] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {2, 1, 0}};
static const int LENGTH[JOBS][MACHINES] = {{4, 3, 2}, {2, 5, 4}, {5, 3, 3}, {3, 2, 6}};

typedef struct {
    int step[JOBS], job_free[JOBS], machine_free[MACHINES], end;
} Shop;

static void book(Shop *shop, int job, int start)
{
    int step = shop->step[job]++, end = start + LENGTH[job][step];
    shop->job_free[job] = shop->machine_free[WHERE[job][step]] = end;
    shop->end = MAX(shop->end, end);
}

static int earliest_start(const Shop *shop, int job)
{
    return MAX(shop->job_free[job], shop->machine_free[WHERE[job][shop->step[job]]]);
}

/* Tries every order of the steps that are left. */
static int least_end(Shop shop)
{
    int least = INT_MAX;
    for (int job = 0; job < JOBS; job++)
        if (shop.step[job] < MACHINES) {
            Shop next = shop;
            book(&next, job, earliest_start(&shop, job));
            int end = least_end(next);
            least = MIN(least, end);
        }
    return least == INT_MAX ? shop.end : least;
}

static json_t *schedule_from(Run *taken)
{
    g_autoptr(Run) run = taken;
    assert_int_equal(run->status, 0);
    return json_loads(run->out, 0, NULL);
}

static int number_at(const json_t *object, const char *key)
{
    assert_true(json_is_integer(json_object_get(object, key)));
    return (int)json_integer_value(json_object_get(object, key));
}

/* The 2 of "Job(2)". */
static int id_of(const json_t *process)
{
    return (int)strtol(strchr(json_string_value(process), '(') + 1, NULL, 10);
}

static int partner_in(const json_t *activity)
{
    return id_of(json_array_get(json_object_get(activity, "with"), 0));
}

static void the_job_shop_has_a_feasible_schedule_that_no_order_beats(G_GNUC_UNUSED void **state)
{
    json_auto_t *schedule = schedule_from(
        run_tazone(NULL, "schedule", source_path("examples/job-shop.xml"), "--json", NULL));
    const json_t *activities = json_object_get(schedule, "activities");
    assert_int_equal(json_array_size(activities), JOBS * MACHINES);
    Shop shop = {0};
    for (size_t i = 0; i < json_array_size(activities); i++) {
        const json_t *activity = json_array_get(activities, i);
        int job = id_of(json_object_get(activity, "process"));
        assert_int_equal(partner_in(activity), WHERE[job][shop.step[job]]);
        assert_int_equal(number_at(activity, "from"), earliest_start(&shop, job));
        book(&shop, job, number_at(activity, "from"));
        assert_int_equal(number_at(activity, "to"), shop.job_free[job]);
    }
    assert_int_equal(shop.end, least_end((Shop){0}));
    assert_int_equal(number_at(schedule, "duration"), shop.end);
}

static void gossip_spreads_as_fast_as_the_theorems_say(G_GNUC_UNUSED void **state)
{
    /* One line: 2n - 4 calls. Enough lines: log2(n) rounds, rounded up, and one more if n is odd.
     */
    static const struct {
        int people, lines, time;
    } CASES[] = {{4, 1, 4}, {5, 1, 6}, {3, 1, 3}, {4, 2, 2}, {5, 2, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *people = g_strdup_printf("--set=PEOPLE=%d", CASES[i].people);
        g_autofree char *lines = g_strdup_printf("--set=LINES=%d", CASES[i].lines);
        json_auto_t *schedule = schedule_from(run_tazone(
            NULL, "schedule", source_path("examples/gossip.xml"), people, lines, "--json", NULL));
        assert_int_equal(number_at(schedule, "duration"), CASES[i].time);
        int knows[] = {1, 2, 4, 8, 16};
        const json_t *call;
        for (size_t k = 0; (call = json_array_get(json_object_get(schedule, "activities"), k));
             k++) {
            int caller = id_of(json_object_get(call, "process")), other = partner_in(call);
            knows[caller] = knows[other] |= knows[caller];
        }
        for (int person = 0; person < CASES[i].people; person++)
            assert_int_equal(knows[person], (1 << CASES[i].people) - 1);
    }
}

static void a_time_that_is_only_approached_is_told_as_such(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *model = scratch_write(
        scratch, "model.xta",
        "process P() { clock x; state A, B, C; init A; trans"
        "  A -> B { guard x >= 2; assign x = 0; }, B -> C { guard x > 1; }; } system P;");
    g_autoptr(Run) weak = run_tazone(NULL, "schedule", model, "--goal", "P.B", NULL);
    assert_string_equal(weak->out, "The fastest schedule for P.B takes 2\n0 to 2  P  A\n");
    g_autoptr(Run) strict = run_tazone(NULL, "schedule", model, "--goal", "P.C", NULL);
    assert_contains(strict->out, "as near as you like to 3,");
}

static void the_ide_lists_a_schedule_loads_its_run_and_writes_it(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("examples/gossip.xml");
    assert_contains(desk_refuses(desk, "export-schedule text x"), "there is no schedule");
    const char *said = desk_do(desk, "schedule");
    assert_contains(said, "takes 4");
    assert_contains(said, "3 to 4  Person(");
    assert_contains(said, "trace loaded");
    const char *path = scratch_path(desk->scratch, "calls.txt");
    assert_int_equal(desk_try(desk, "export-schedule text %s", path), REPLY_DONE);
    g_autofree char *text = read_text(path);
    assert_contains(text, "Calling, by dial[");
    assert_contains(desk_do(desk, "schedule knows(0) == EVERYTHING"), "takes 3");
    assert_contains(desk_refuses(desk, "schedule busy_lines == 2"), "no run reaches the goal");
    assert_contains(desk_refuses(desk, "schedule A[] true"), "a predicate, or an E<> query");
    assert_contains(desk_refuses(desk, "schedule nobody"), "'nobody' is not declared");
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_job_shop_has_a_feasible_schedule_that_no_order_beats),
        cmocka_unit_test(gossip_spreads_as_fast_as_the_theorems_say),
        cmocka_unit_test(a_time_that_is_only_approached_is_told_as_such),
        cmocka_unit_test(the_ide_lists_a_schedule_loads_its_run_and_writes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
