/* Results follow the model: never stale, never computed twice. And the stepper that shows them. */
#include "tests/shell/desk.h"
#include "tests/support/test.h"

#include "tui/workspace/results.h"
#include "tui/workspace/stepper.h"

#define TRAIN_GATE "examples/train-gate.xml"
#define BREAK_IT "select Near -> Crossing\nset guard x >= 30"

static Reachability mark_of(const Desk *desk, const char *name)
{
    return model_mark(desk_model(desk), desk_element(desk, name)).status;
}

static QueryResult result_of(const Desk *desk, const char *name)
{
    return model_query_result(desk_model(desk), desk_element(desk, name));
}

static void assert_status(const Desk *desk, const char *wanted)
{
    g_autofree char *status = model_status(desk_model(desk));
    assert_string_equal(status, wanted);
}

static void marks_follow_an_edit_unasked_and_undo_needs_no_search(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    desk_settle(desk);
    assert_int_equal(mark_of(desk, "Crossing"), REACHABILITY_REACHABLE);
    desk_do(desk, BREAK_IT);
    assert_int_equal(mark_of(desk, "Crossing"), REACHABILITY_PENDING);
    assert_in_range(workspace_timeout(desk->workspace), 0, 150);
    desk_settle(desk);
    assert_status(desk, "0 errors, 1 warning | 1 location unreachable | time stops");
    assert_contains(desk_do(desk, "reach"), "Train.Crossing is unreachable");
    assert_contains(desk_do(desk, "select Crossing\nwhy"), "Train.Crossing is unreachable: ");
    desk_do(desk, "undo");
    assert_int_equal(mark_of(desk, "Crossing"), REACHABILITY_REACHABLE);
}

static void edits_that_cannot_change_behaviour_start_nothing(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    desk_do(desk, "run 2");
    desk_settle(desk);
    desk_do(desk, "select Far\nmove left\nset colour red\narrange");
    assert_int_equal(workspace_timeout(desk->workspace), -1);
    desk_do(desk, "set comment far away\ndeclare // a remark\nselect Near\n"
                  "set invariant /* at most */ x  <= 20 // seconds");
    assert_int_equal(mark_of(desk, "Far"), REACHABILITY_REACHABLE);
    while (model_tally(desk_model(desk), NO_ELEMENT).checking) {
        assert_false(model_is_busy(desk_model(desk)));
        desk_turn(desk);
    }
    assert_string_equal(result_of(desk, "query 2").word, "holds");
    assert_status(desk, "0 errors");
}

static void
an_answer_is_outdated_by_the_model_the_formula_or_the_settings(G_GNUC_UNUSED void **state)
{
    static const char *const edits[] = {BREAK_IT, "set formula A[] true", "set settings order=dfs"};
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    assert_contains(desk_do(desk, "run 2"), "query 2: holds");
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        desk_do(desk, edits[i]);
        assert_string_equal(result_of(desk, "query 2").word, "outdated");
        desk_do(desk, "undo");
        assert_string_equal(result_of(desk, "query 2").word, "holds");
    }
}

static void an_answer_that_arrives_after_an_edit_is_outdated(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    reply_free(commands_run(desk->commands, "run 2"));
    desk_do(desk, BREAK_IT);
    desk_settle(desk);
    g_autoptr(Reply) late = commands_take_finished(desk->commands);
    assert_contains(((const Row *)late->rows->pdata[0])->text, "outdated");
    assert_contains(desk_do(desk, "run 2"), "query 2: FAILS");
}

static void an_equal_model_with_other_elements_gets_its_own_marks(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do(desk, "add-location A\nadd-edge Start A\nreach\ndelete\nadd-edge Start A\nreach");
    assert_int_equal(mark_of(desk, "Start -> A"), REACHABILITY_REACHABLE);
}

static void a_model_with_errors_has_no_marks_or_verdicts(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    desk_do(desk, "select Near -> Crossing\nset guard nonsense > 1");
    assert_contains(desk_refuses(desk, "reach"), "[Train: Near -> Crossing, guard]");
    assert_contains(desk_refuses(desk, "run 1"), "the model has an error");
    desk_settle(desk);
    assert_int_equal(mark_of(desk, "Far"), REACHABILITY_PENDING);
    assert_status(desk, "1 error");
}

static void a_stored_result_is_not_a_current_one(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    const char *path = scratch_write(
        desk->scratch, "stored.xml",
        "<nta><template><name>P</name><location id=\"a\"/><init ref=\"a\"/></template>"
        "<system>system P;</system><queries><query><formula>A[] false</formula>"
        "<result outcome=\"success\" type=\"quality\"/></query></queries></nta>");
    desk_do_format(desk, "open-file %s", path);
    assert_int_equal(result_of(desk, "query 1").state, QUERY_STORED);
    assert_contains(desk_do(desk, "queries"), "not run; stored in the file");
    assert_contains(desk_do(desk, "run"), "FAILS");
}

static void a_periodic_query_runs_after_each_edit(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    desk_do(desk, "select query 1\nset periodic yes\n" BREAK_IT);
    desk_settle(desk);
    assert_string_equal(result_of(desk, "query 1").word, "FAILS");
    assert_int_equal(result_of(desk, "query 2").state, QUERY_NOT_RUN);
}

static void queries_that_are_only_comments_are_not_run(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do(desk, "add-query // a heading\nadd-query E<> Main.Start");
    assert_true(g_str_has_prefix(desk_do(desk, "run"), "query 2: holds"));
    assert_contains(desk_refuses(desk, "run 1"), "empty");
}

static void cancelling_gives_unknown(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do_format(desk, "open-file %s",
                   scratch_write(desk->scratch, "endless.xta", ENDLESS_MODEL));
    desk_do_format(desk, "add-query %s", ENDLESS_QUERY);
    reply_free(commands_run(desk->commands, "run"));
    model_survey_now(desk_model(desk), SURVEY_MARKS);
    workspace_dispatch(desk->workspace);
    assert_int_equal(result_of(desk, "query 1").state, QUERY_RUNNING);
    assert_contains(desk_do(desk, "cancel"), "cancelled 2 jobs");
    desk_settle(desk);
    assert_string_equal(result_of(desk, "query 1").word, "unknown");
    assert_int_equal(mark_of(desk, "Odd"), REACHABILITY_UNKNOWN);
}

static void the_stepper_says_each_step_and_what_it_changed(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do(desk, "declare-global chan go; int n; clock x;\nselect Start\nconnect Sent\n"
                  "set guard x == 3\nset sync go!\nset update n = 7\n"
                  "add-component Ear\nconnect Heard\nset sync go?\nadd-query E<> Ear.Heard");
    assert_contains(desk_refuses(desk, "next"), "no trace");
    assert_contains(desk_do(desk, "run"), "trace loaded: query 1, step 0 of 1");
    assert_string_equal(desk_do(desk, "next"), "1  t=3  Main Start -> Sent\n"
                                               "     after waiting 3\n"
                                               "     sends go\n"
                                               "     guard x == 3\n"
                                               "     update n = 7\n"
                                               "     with Ear Start -> Heard\n"
                                               "     end: query holds here\n"
                                               "     why the property holds here:\n"
                                               "      true: Ear.Heard\n");
    assert_int_equal(model_selected(desk_model(desk))->id, desk_element(desk, "Main.Sent"));
    assert_contains(desk_do(desk, "values"), "n = 7  changed from 0\nx = 3\n");
    const Stepper *stepper = model_stepper(desk_model(desk));
    assert_int_equal(stepper_mark(stepper, desk_element(desk, "Ear.Heard")), PATH_CURRENT);
    assert_int_equal(stepper_mark(stepper, desk_element(desk, "Ear.Start")), PATH_ON);
    assert_contains(desk_do(desk, "first\nfind N = 7"), "1  t=3");
    assert_contains(desk_do(desk, "select Sent\ndelete\nlast"), "outdated");
    assert_contains(desk->said->str, "Main Start -> Sent");
}

static void a_long_trace_is_right_at_any_position(G_GNUC_UNUSED void **state)
{
    static const unsigned positions[] = {100000, 0, 512, 513, 1, 77777, 511};
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do(desk, "declare-global int[0,100000] n;\nadd-edge Start Start\nset guard n < 100000\n"
                  "set update n++\nadd-query A[] n < 100000\nrun");
    for (size_t i = 0; i < G_N_ELEMENTS(positions); i++) {
        assert_int_equal(desk_try(desk, "step %u", positions[i]), REPLY_DONE);
        g_autofree char *value =
            g_strdup_printf("\nn = %u%s", positions[i], positions[i] ? " " : "\n");
        assert_contains(desk_do(desk, "values"), value);
    }
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_follow_an_edit_unasked_and_undo_needs_no_search),
        cmocka_unit_test(edits_that_cannot_change_behaviour_start_nothing),
        cmocka_unit_test(an_answer_is_outdated_by_the_model_the_formula_or_the_settings),
        cmocka_unit_test(an_answer_that_arrives_after_an_edit_is_outdated),
        cmocka_unit_test(an_equal_model_with_other_elements_gets_its_own_marks),
        cmocka_unit_test(a_model_with_errors_has_no_marks_or_verdicts),
        cmocka_unit_test(a_stored_result_is_not_a_current_one),
        cmocka_unit_test(a_periodic_query_runs_after_each_edit),
        cmocka_unit_test(queries_that_are_only_comments_are_not_run),
        cmocka_unit_test(cancelling_gives_unknown),
        cmocka_unit_test(the_stepper_says_each_step_and_what_it_changed),
        cmocka_unit_test(a_long_trace_is_right_at_any_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
