/* Checking logs that are worked out by hand, and reading them as people write them. */
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include "tui/commands/completion.h"

#include <string.h>

static void expect_of(const char *model, const char *names, const char *log, int status,
                      const char *words)
{
    g_autoptr(Run) run =
        run_tazone(log, "check-log", model, "-", names ? "--sut" : NULL, names, NULL);
    assert_contains(status == 2 ? run->err : run->out, words);
    assert_int_equal(run->status, status);
}

static void expect(const char *log, int status, const char *words)
{
    expect_of(source_path("examples/coffee.xml"), "Machine", log, status, words);
}

static void bounds_hold_exactly(G_GNUC_UNUSED void **state)
{
    expect("0 coin value=2\n9.999999 button\n12.999999 weak", 0, "holds");
    expect("0 coin value=2\n10 button\n13 weak", 1, "-:3: the model cannot follow weak at 13");
    expect("0 coin value=2\n1 button\n3.999 weak", 1, "it can come only from 4 until 6");
    expect("0 coin value=2\n1 button\n6 weak", 0, "holds");
    expect("0 coin value=2\n1 button\n6.001 weak", 1, "an event was due by 6");
}

static void what_is_unseen_may_have_gone_any_way(G_GNUC_UNUSED void **state)
{
    expect("0 coin value=2\n10 button\n18 strong", 0, "holds");
    expect("0 coin value=2\n10 button\n22 strong", 0, "holds");
    expect("0 coin value=2\n10 button\n17.5 strong", 1, "strong! from 18 until 22");
    expect("0 coin\n1 coin\n2 button", 0, "holds");
    expect("0 coin\n2 button", 0, "holds");
    expect("0 coin value=1\n2 button", 1, "it cannot come next at any time");
    expect_of(source_path("examples/coffee.xml"), "weak,strong", "3 weak\n21 strong", 0, "holds");
    expect_of(source_path("examples/coffee.xml"), "weak,strong", "3 weak\n20 strong", 1,
              "only from 21 on");
}

static void silence_values_and_directions_count(G_GNUC_UNUSED void **state)
{
    expect("5 coin\n35", 0, "holds");
    expect("5 coin\n35.5", 1, "an event was due by 35");
    expect("0 coin? value=2 Machine.credit=2", 0, "holds");
    expect("0 coin value=1\n7 Machine.credit=3", 1, "may have Machine.credit=1");
    expect("0 coin value =1 Machine.credit=  2", 1, "the values differ");
    expect("0 coin!", 1, "possible instead: coin? from 0 on");
}

static void a_log_is_read_however_it_was_saved(G_GNUC_UNUSED void **state)
{
    static const char *const LOGS[] = {
        "# a\n\n0 coin value=2 # b\n1.50 button\n9 weak\n",
        "\xEF\xBB\xBFTime,Event,Values\r\n0,coin,value=2\r\n,,\r\n1.5,button,\r\n9,weak,\r\n",
        "\n\n\"0\";\"coin\";\"value=2\"\n1.5\tbutton\n  9.0  weak!  ",
        "\n\n0 coin value = 2\n1.5 button  \n9 weak",
        "####\n#TODO!\n0e0 coin value=2\n15E-1 button\n+9.00000000000 weak",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LOGS); i++)
        expect(LOGS[i], 1, "-:5: the model cannot follow weak");
}

static void a_log_in_utf_16_is_decoded(G_GNUC_UNUSED void **state)
{
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE"};
    g_autoptr(Desk) desk = desk_new("examples/coffee.xml");
    const char *path = scratch_path(desk->scratch, "run.log");
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        size_t size;
        g_autofree char *bytes = g_convert("\ufeff# caf\u00e9\r\n0\tcoin\r\n1\tstrong\r\n", -1,
                                           encodings[i], "UTF-8", NULL, &size, NULL);
        assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
        g_autoptr(Run) run =
            run_tazone(NULL, "check-log", source_path("examples/coffee.xml"), path, NULL);
        assert_contains(run->out, "run.log:3: the model cannot follow strong at 1");
        desk_try(desk, "check-log Machine %s", path);
        assert_contains(desk->said->str, "run.log:3: the model cannot follow strong at 1");
    }
}

static void a_mistake_in_a_log_is_located(G_GNUC_UNUSED void **state)
{
    expect("0 coin\n1 buton", 2, "-:2: error: the model has no channel \"buton\"");
    expect("5 coin\n3 button", 2, "-:2: error: the time 3 is before that of line 1");
    expect("1,5 coin", 2, "write a time as 2.5, not 2,5");
    expect("12:00:01 coin", 2, "a line starts with a time such as 12 or 2.5");
    expect("#VALUE!,coin\n1,coin", 2, "-:1: error: a line starts with a time");
    expect("0,coin\n1,#N/A", 2, "-:2: error: the model has no channel \"#N/A\"");
    expect("####,coin\n1,coin", 2, "-:1: error: a line starts with a time");
    expect("0.30000000000000004 coin", 2, "round it, or give a tolerance");
    expect("1e30 coin", 2, "a line starts with a time");
    expect("0 coin button", 2, "\"button\" is too much");
    expect("0 coin value=two", 2, "write NAME=VALUE");
    expect("0 coin Machine.x=0", 2, "no integer or boolean variable");
    expect("# nothing\n", 2, "the log is empty");
    expect("0.000000001 coin\n1 coin", 3, "32 bits");
    expect_of(source_path("examples/coffee.xml"), "Mashine", "0", 2,
              "the processes are Machine, Customer");
}

/* `timing` is as in the IDE. */
static void expect_timed(const char *timing, const char *log, const char *words)
{
    g_autoptr(Desk) desk = desk_new("examples/coffee.xml");
    desk_try(desk, "check-log Machine %s %s", timing, scratch_write(desk->scratch, "log", log));
    assert_contains(desk->said->str, words);
}

static void times_are_read_and_told_on_the_logs_own_clock(G_GNUC_UNUSED void **state)
{
    expect_timed("unit=1000", "0 coin value=2\n1000 button\n3999 weak",
                 "only from 4000 until 6000");
    expect_timed("unit=1e-3 start=first", "1798782102.000001 coin\n1798782102.030002 refund",
                 "refund at 1798782102.030002\nan event was due by 1798782102.030001");
    expect_timed("unit=1e6 start=1798782102000000000",
                 "1798782102000000001 coin\n1798782102030000001 refund", "holds");
    expect_timed("start=5", "4 coin", "log:1: the time 4 is before the start");
    expect_timed("unit=60", "0", "the unit is a number such as");
    expect_timed("unit=0", "0", "the unit is a number such as");
    expect_timed("start=noon", "0", "the start is a time of the log");
    expect_timed("tolerance=-1", "0", "the tolerance is a number");
}

static void a_tolerance_holds_for_each_time_and_does_not_add_up(G_GNUC_UNUSED void **state)
{
    expect_timed("tolerance=0.1", "1 coin\n31.2 refund", "holds");
    expect_timed("tolerance=0.1", "1 coin\n31.201 refund", "an event was due by 31.1");
    expect_timed("tolerance=0.1", "1 coin\n30.8 refund", "holds");
    expect_timed("tolerance=0.1", "1 coin\n30.799 refund", "only from 30.9 until 31.1");
    /* The button cannot have been both early for the coin and late for the coffee. */
    expect_timed("tolerance=0.1", "1 coin value=2\n11.1 button\n16.1 weak", "holds");
    expect_timed("tolerance=0.1", "1 coin value=2\n11.1 button\n16.2 weak",
                 "from 14 until before 16.1");
    g_autoptr(Run) run = run_tazone("100.30000000000000004 coin\n100.3301 refund", "check-log",
                                    source_path("examples/coffee.xml"), "-", "--start=100",
                                    "--unit=0.001", "--tolerance=0.0001", NULL);
    assert_contains(run->out, "holds");
}

static void the_names_and_the_log_are_completed(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("examples/coffee.xml");
    const char *log = scratch_write(desk->scratch, "monday.csv", "");
    g_autofree char *typed =
        g_strdup_printf("check-log Machine unit=10 %.*s", (int)strlen(log) - 4, log);
    const char *const CASES[][2] = {{"check-log Machine,Cu", "Customer"}, {typed, log}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        size_t start;
        g_autoptr(GPtrArray) rows = commands_complete(desk->commands, CASES[i][0], &start);
        assert_int_equal(rows->len, 1);
        assert_string_equal(((const Row *)rows->pdata[0])->command, CASES[i][1]);
        assert_true(g_str_has_prefix(CASES[i][1], CASES[i][0] + start));
    }
}

static void a_long_log_is_followed_to_its_one_wrong_line(G_GNUC_UNUSED void **state)
{
    g_autoptr(GString) log = g_string_new(NULL);
    for (int time = 0; time < 100000; time += 50)
        g_string_append_printf(log, "%d.125 coin\n%d button\n%d.5 strong\n", time, time + 11,
                               time + 20);
    g_string_append(log, "100000 refund\n");
    expect(log->str, 1, "-:6001: the model cannot follow refund at 100000");
}

/* Whichever order the edges have, going deep first counts for ever. */
static void a_near_event_is_found_among_countless_unseen_steps(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *model = scratch_write(
        scratch, "model.xta",
        "broadcast chan done; int a, b, c; process S() { state A, B, C; init A; trans"
        "  A -> C {}, A -> B {}, A -> C {}, B -> A { sync done!; },"
        "  C -> C { guard a < 30000; assign a++; }, C -> C { guard b < 30000; assign b++; },"
        "  C -> C { guard c < 30000; assign c++; }; } system S;");
    expect_of(model, "S", "1 done\n2 done", 0, "holds");
}

static void the_ide_stops_the_stepper_where_the_log_parts(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("examples/coffee.xml");
    const char *log = scratch_copy(desk->scratch, "examples/coffee.log");
    assert_int_equal(desk_try(desk, "check-log Machine %s", log), REPLY_LIST);
    assert_contains(desk->said->str, "coffee.log:9: the model cannot follow strong at 47.25");
    assert_contains(desk->said->str, "an event was due by 47");
    assert_contains(desk_do(desk, "values"), "Machine in Grinding");
    assert_contains(desk_refuses(desk, "check-log * missing.log"), "there is no file");
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hold_exactly),
        cmocka_unit_test(what_is_unseen_may_have_gone_any_way),
        cmocka_unit_test(silence_values_and_directions_count),
        cmocka_unit_test(a_log_is_read_however_it_was_saved),
        cmocka_unit_test(a_log_in_utf_16_is_decoded),
        cmocka_unit_test(a_mistake_in_a_log_is_located),
        cmocka_unit_test(times_are_read_and_told_on_the_logs_own_clock),
        cmocka_unit_test(a_tolerance_holds_for_each_time_and_does_not_add_up),
        cmocka_unit_test(the_names_and_the_log_are_completed),
        cmocka_unit_test(a_long_log_is_followed_to_its_one_wrong_line),
        cmocka_unit_test(a_near_event_is_found_among_countless_unseen_steps),
        cmocka_unit_test(the_ide_stops_the_stepper_where_the_log_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
