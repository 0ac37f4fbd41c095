/* What follows an edit unasked: deadlock, forbidden locations, periodic queries; and their paths.
 */
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include "core/lang/essence.h"
#include "tui/workspace/paths.h"
#include "tui/workspace/ready_queries.h"
#include "tui/workspace/results.h"
#include "tui/workspace/stepper.h"

#include <string.h>

#define TRAIN_GATE "examples/train-gate.xml"
#define BREAK_IT "select Near -> Crossing\nset guard x >= 30"

static const char UNEQUAL_PAIR[] = "process P(const int[0,1] id) { state A, B, C; init A;\n"
                                   "  trans A -> B { guard id == 1; }, A -> C {}; }\nsystem P;\n";

static Desk *desk_with(const char *xta)
{
    Desk *desk = desk_new(xta ? NULL : TRAIN_GATE);
    workspace_settings(desk->workspace)->debounce_ms = 0;
    if (xta)
        desk_do_format(desk, "open-file %s", scratch_write(desk->scratch, "model.xta", xta));
    return desk;
}

static void assert_settles_at(Desk *desk, const char *wanted)
{
    desk_settle(desk);
    g_autofree char *status = model_status(desk_model(desk));
    const char *parts = strstr(status, " | ");
    assert_string_equal(parts ? parts + 3 : "", wanted);
}

static unsigned times_logged(const Desk *desk, const char *part)
{
    const GPtrArray *log = workspace_log(desk->workspace);
    unsigned count = 0;
    for (unsigned i = 0; i < log->len; i++)
        count += strstr(((const Row *)log->pdata[i])->text, part) != NULL;
    return count;
}

static QueryResult result_of(const Desk *desk, const char *name)
{
    return model_query_result(desk_model(desk), desk_element(desk, name));
}

static void each_kind_of_halt_is_named_and_has_a_path(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(
        "chan go; process P() { clock x; state A, End, Wait, Late { x <= 1 }; init A; trans\n"
        "A -> End {}, A -> Wait {}, A -> Late { assign x = 0; },\n"
        "Wait -> A { sync go?; }, Late -> A { guard x > 2; }; }\nsystem P;\n");
    assert_settles_at(desk, "finished, stuck, time stops");
    static const char *const turns[][2] = {
        {"stuck: ", "Wait"}, {"time stops: ", "Late"}, {"finished: ", "End"}, {"stuck: ", "Wait"}};
    for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
        assert_true(g_str_has_prefix(desk_do(desk, "deadlock"), turns[i][0]));
        assert_int_equal(
            stepper_mark(model_stepper(desk_model(desk)), desk_element(desk, turns[i][1])),
            PATH_CURRENT);
    }
    assert_contains(desk_do(desk, "deadlocks"), "Late -> A: the guard needs x > 2");
    desk_do(desk, "select Late -> A\nset guard");
    assert_true(model_trace_is_outdated(desk_model(desk)));
    assert_settles_at(desk, "finished, stuck");
    assert_contains(desk_do(desk, "deadlock time-stops"), "no deadlock of that kind");
    desk_do(desk, "undo");
    assert_non_null(model_deadlocks(desk_model(desk)).found[HALT_TIME_STOPS]);
}

static void a_forbidden_location_is_announced_once_with_a_path(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(NULL);
    desk_do(desk, BREAK_IT "\nselect Crossing\nset forbidden yes");
    assert_settles_at(desk, "time stops");
    assert_contains(desk_refuses(desk, "forbidden-path"), "no forbidden location");
    desk_do(desk, "select Near -> Crossing\nset guard x >= 20");
    assert_settles_at(desk, "1 forbidden location reachable");
    assert_int_equal(times_logged(desk, "forbidden Train.Crossing is reachable in "), 1);
    assert_contains(desk_do(desk, "forbidden-path"), "path to Train.Crossing");
    assert_int_equal(stepper_mark(model_stepper(desk_model(desk)), desk_element(desk, "Crossing")),
                     PATH_CURRENT);
    desk_do(desk, "select Near -> Crossing\nset guard x >= 19");
    desk_settle(desk);
    assert_int_equal(times_logged(desk, "forbidden Train.Crossing is reachable"), 1);
    desk_do(desk, "undo\nundo\nredo");
    desk_settle(desk);
    assert_int_equal(times_logged(desk, "forbidden Train.Crossing is reachable"), 2);
}

static void a_path_leads_to_an_edge_or_says_why_there_is_none(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(NULL);
    assert_contains(desk_do(desk, "path Crossing\nlast"), "end: Crossing is reached");
    assert_contains(desk_do(desk, "path Held -> Near\nlast"), "end: Held -> Near is taken");
    assert_int_equal(
        stepper_mark(model_stepper(desk_model(desk)), desk_element(desk, "Held -> Near")),
        PATH_CURRENT);
    desk_do(desk, BREAK_IT);
    assert_contains(desk_refuses(desk, "path Crossing"), "there is no path to Train.Crossing");
    assert_contains(desk_do(desk, "why Crossing"), "the guard needs x >= 30");
}

static void some_instances_are_told_from_all(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(UNEQUAL_PAIR);
    assert_contains(desk_do(desk, "why B"), "only some instances");
    assert_lacks(desk_do(desk, "why C"), "only some");
    assert_contains(desk_do(desk, "reach-instances"), "P.B is reachable: only some");
    assert_lacks(desk_do(desk, "reach"), "P.B");
    g_autoptr(Run) run =
        run_tazone(NULL, "reach", "--instances", model_path(desk_model(desk)), NULL);
    assert_contains(run->out, "P.B: reachable: only some instances");
    assert_int_equal(run->status, 0);
}

static void a_component_that_is_taken_back_in_is_decided(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(NULL);
    assert_contains(desk_do(desk, BREAK_IT "\nexclude\nreach"), "Train is excluded");
    assert_settles_at(desk, "time stops");
    desk_do(desk, "open Gate\nexclude Train");
    assert_settles_at(desk, "1 location unreachable | time stops");
}

static void what_is_unknown_says_why_and_can_go_on(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(ENDLESS_MODEL);
    workspace_settings(desk->workspace)->reach_seconds = 0.05;
    assert_settles_at(desk, "1 location unknown | deadlock unknown");
    assert_contains(desk_do(desk, "why Odd"), "P.Odd is unknown: the time limit");
    assert_contains(desk_do(desk, "deadlocks"), "deadlock is unknown: the time limit");
    reply_free(commands_run(desk->commands, "reach-longer"));
    assert_int_equal(model_mark(desk_model(desk), desk_element(desk, "S")).status,
                     REACHABILITY_REACHABLE);
    assert_contains(desk_do(desk, "cancel"), "cancelled 2 jobs");
    assert_contains(desk_do(desk, "reach-longer"), "1 location unknown");
}

static void an_edit_ends_every_search_that_nobody_asked_for(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(ENDLESS_MODEL);
    desk_do_format(desk, "add-query %s", ENDLESS_QUERY);
    desk_do(desk, "periodic");
    workspace_dispatch(desk->workspace);
    assert_int_equal(result_of(desk, "query 1").state, QUERY_RUNNING);
    desk_do(desk, "declare int d;");
    assert_false(model_is_busy(desk_model(desk)));
}

static void a_flip_is_announced_and_an_error_is_none(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(NULL);
    desk_settle(desk);
    desk_do(desk, "periodic 2");
    desk_settle(desk);
    assert_string_equal(result_of(desk, "query 2").word, "holds");
    desk_do(desk, "select Near -> Crossing\nset guard x >=");
    desk_settle(desk);
    assert_string_equal(result_of(desk, "query 2").word, "outdated");
    desk_do(desk, "set guard x >= 30");
    desk_settle(desk);
    assert_int_equal(times_logged(desk, "flipped"), 1);
    assert_int_equal(times_logged(desk, "query 2 flipped: FAILS, was holds"), 1);
    desk_do(desk, "undo\nundo");
    desk_settle(desk);
    assert_int_equal(times_logged(desk, "query 2 flipped: holds, was FAILS"), 1);
}

static void one_formula_about_other_runs_is_another_query(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("examples/door.xml");
    desk_do(desk, "run 3\nrun 4");
    assert_string_equal(result_of(desk, "query 3").word, "FAILS");
    assert_string_equal(result_of(desk, "query 4").word, "holds");
    assert_int_equal(times_logged(desk, "flipped"), 0);
    assert_lacks(desk_do(desk, "history 4"), "FAILS");
}

static void a_query_that_often_flips_goes_first(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with("process P() { state A; init A; }\nsystem P;");
    desk_do(desk, "add-query E<> P.A\nperiodic\nadd-query E<> P.B\nperiodic\nselect A\nconnect B");
    for (int i = 0; i < 20; i++) {
        desk_do_format(desk, "set guard %d %% 2 == 0", i);
        desk_settle(desk);
    }
    desk_do(desk, "set guard true");
    workspace_dispatch(desk->workspace);
    assert_int_equal(result_of(desk, "query 2").state, QUERY_RUNNING);
    assert_int_equal(result_of(desk, "query 1").state, QUERY_WAITING);
}

static void a_premise_that_is_never_true_is_warned_of(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(NULL);
    assert_lacks(desk_do(desk, "add-query Train(0).Crossing --> Train(0).Far\nrun 6"), "premise");
    assert_contains(desk_do(desk, BREAK_IT "\nrun 6"), "premise 'Train(0).Crossing' is never true");
    assert_string_equal(result_of(desk, "query 6").word, "holds!");
}

static void ready_made_queries_mean_what_they_say(G_GNUC_UNUSED void **state)
{
    static const char *const systems[] = {"system P;", "Q = P(0); R = P(1); system Q, R;"};
    static const char *const verdicts[][2] = {
        {"reachable", "holds"},      {"never", "FAILS"},       {"inevitable", "FAILS"},
        {"exclusive", "holds"},      {"left", "holds"},        {"revisited", "FAILS"},
        {"can-finish", "holds"},     {"must-finish", "FAILS"}, {"no-deadlock", "FAILS"},
        {"deadlock-at-end", "holds"}};
    G_STATIC_ASSERT(G_N_ELEMENTS(verdicts) == READY_KIND_COUNT);
    for (size_t s = 0; s < G_N_ELEMENTS(systems); s++) {
        g_autoptr(GString) model = g_string_new(UNEQUAL_PAIR);
        g_string_replace(model, "system P;", systems[s], 1);
        g_autoptr(Desk) desk = desk_with(model->str);
        for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++) {
            desk_do(desk, "select B");
            assert_int_equal(desk_try(desk, "suggest-query %s", verdicts[i][0]), REPLY_DONE);
            assert_contains(desk_do(desk, "run-current"), verdicts[i][1]);
        }
    }
    g_autoptr(Desk) project = desk_with(NULL);
    desk_do_format(project, "open-file %s", source_path("examples/kitchen"));
    assert_contains(desk_do(project, "suggest-query deadlock-at-end\nrun-current"), "holds");
}

static void a_change_on_disk_is_noticed_without_a_command(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with(NULL);
    desk_settle(desk);
    workspace_watch_disk(desk->workspace);
    assert_int_equal(workspace_timeout(desk->workspace), -1);
    assert_true(g_file_set_contents(desk->path, "<nta/>", -1, NULL));
    while (!times_logged(desk, "has changed on disk"))
        desk_turn(desk);
}

static bool have_one_essence(const char *a, const char *b)
{
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GString) second = g_string_new(NULL);
    essence_append(first, a);
    essence_append(second, b);
    return g_string_equal(first, second);
}

static void only_comments_and_blanks_are_overlooked(G_GNUC_UNUSED void **state)
{
    static const char *const same[][2] = {
        {"int a;", " int /* b */ a ; // c\r\n\n"}, {"f(a)", "f(a/***/)"}, {"", "// \"\n/* // */"}};
    static const char *const different[][2] = {{"ab", "a/**/b"},
                                               {"a--b", "a- -b"},
                                               {"a // b\n+ c", "a // b + c"},
                                               {"a", "a /* open"},
                                               {"a", "a /*/"},
                                               {"\"x//y\"", "\"x//z\""},
                                               {"\"a b\"", "\"a  b\""},
                                               {"a \\\n+ b", "a \\ + b"},
                                               {"\"a\nb\"", "\"a b\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++)
        assert_true(have_one_essence(same[i][0], same[i][1]));
    for (size_t i = 0; i < G_N_ELEMENTS(different); i++)
        assert_false(have_one_essence(different[i][0], different[i][1]));
}

static void a_reason_that_was_not_found_can_get_more_time(G_GNUC_UNUSED void **state)
{
    /* Symmetry decides it at once, but the search for the reason tells the processes apart. */
    g_autoptr(Desk) desk = desk_with(
        "typedef int[0,29] id_t; int[0,31] n;\n"
        "process P(const id_t id) { state A, B, Dead; init A; trans A -> B { assign n++; }, "
        "B -> A { assign n--; }, A -> Dead { guard n == 30; }; }\nsystem P;");
    workspace_settings(desk->workspace)->reach_seconds = 0.1;
    assert_contains(desk_do(desk, "why Dead"), "reach-longer");
    assert_contains(desk_do(desk, "reach-longer"), "went on");
    g_autoptr(Run) run =
        run_tazone(NULL, "reach", "--memory-limit", "4M", model_path(desk_model(desk)), NULL);
    assert_contains(
        run->out,
        "A -> Dead: as far as it was searched within the limits, the guard needs n == 30");
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_halt_is_named_and_has_a_path),
        cmocka_unit_test(a_forbidden_location_is_announced_once_with_a_path),
        cmocka_unit_test(a_path_leads_to_an_edge_or_says_why_there_is_none),
        cmocka_unit_test(some_instances_are_told_from_all),
        cmocka_unit_test(a_component_that_is_taken_back_in_is_decided),
        cmocka_unit_test(what_is_unknown_says_why_and_can_go_on),
        cmocka_unit_test(an_edit_ends_every_search_that_nobody_asked_for),
        cmocka_unit_test(a_flip_is_announced_and_an_error_is_none),
        cmocka_unit_test(one_formula_about_other_runs_is_another_query),
        cmocka_unit_test(a_query_that_often_flips_goes_first),
        cmocka_unit_test(a_premise_that_is_never_true_is_warned_of),
        cmocka_unit_test(ready_made_queries_mean_what_they_say),
        cmocka_unit_test(a_change_on_disk_is_noticed_without_a_command),
        cmocka_unit_test(only_comments_and_blanks_are_overlooked),
        cmocka_unit_test(a_reason_that_was_not_found_can_get_more_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
