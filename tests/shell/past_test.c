/* A query's earlier results: kept across restarts, compared with the present, and gone back to. */
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include "core/format/file.h"
#include "core/model/behaviour.h"
#include "tui/workspace/past.h"

#define TRAIN_GATE "examples/train-gate.xml"

static uint64_t behaviour_of(const Desk *desk)
{
    return document_behaviour_hash(model_document(desk_model(desk)));
}

static Desk *quiet_desk(const char *source)
{
    Desk *desk = desk_new(source);
    workspace_settings(desk->workspace)->automatic = false;
    return desk;
}

static void results_outlast_a_restart_and_going_back_can_be_undone(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) first = quiet_desk(TRAIN_GATE);
    uint64_t good = behaviour_of(first);
    desk_do(first, "run 2\nselect Near -> Crossing\nset guard x >= 30\ndeclare int spare;\n"
                   "select Held\nset name Stopped\nadd-location Extra\nselect Crossing -> Far\n"
                   "delete\nselect Far\nset comment stays\nrun 2\nsave\nclose");

    g_autoptr(Desk) desk = quiet_desk(NULL);
    desk_do_format(desk, "open-file %s", first->path);
    uint64_t bad = behaviour_of(desk);
    assert_true(g_regex_match_simple("\n1 .* FAILS .*this revision\n2 .* holds [^\n]*s\\)\n$",
                                     desk_do(desk, "history 2"), 0, 0));
    static const char *const changes[] = {"Train: Near -> Crossing, guard: x >= 30, was x >= 10\n",
                                          "  + int spare;\n", "name: Stopped, was Held\n",
                                          "added location Train.Extra\n",
                                          "removed edge Train: Crossing -> Far\n"};
    desk_do(desk, "changes 2");
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        assert_contains(desk->said->str, changes[i]);
    assert_lacks(desk->said->str, "stays");
    desk_do(desk, "go-back 2");
    assert_true(behaviour_of(desk) == good);
    assert_string_equal(desk_text(desk, "Far", FIELD_COMMENT), "stays");
    desk_do(desk, "undo");
    assert_true(behaviour_of(desk) == bad);
    assert_false(model_is_modified(desk_model(desk)));
    assert_contains(desk_refuses(desk, "changes 1"), "not known to have held");
    assert_contains(desk_refuses(desk, "go-back 2 3"), "has no result 3");
}

static void edit_at_random(Desk *desk, GRand *random, int step)
{
    static const char *const lines[] = {
        "delete",           "duplicate",    "reverse",          "set guard false",
        "connect N%d",      "set name M%d", "cycle-urgency",    "add-component C%d",
        "declare int v%d;", "make-initial", "delete-component", "duplicate-component"};
    const Element *model = document_model(model_document(desk_model(desk)));
    g_autoptr(GPtrArray) components = element_children(model, ELEMENT_COMPONENT);
    const Element *at = components->len
                            ? components->pdata[g_rand_int_range(random, 0, (int)components->len)]
                            : NULL;
    if (at && at->children->len)
        at = at->children->pdata[g_rand_int_range(random, 0, (int)at->children->len)];
    model_select(desk_model(desk), at ? at->id : NO_ELEMENT);
    g_autoptr(GString) line = g_string_new(lines[g_rand_int_range(random, 0, G_N_ELEMENTS(lines))]);
    g_autofree char *number = g_strdup_printf("%d", step);
    g_string_replace(line, "%d", number, 1);
    desk_try(desk, "%s", line->str);
}

static void after_any_edits_going_back_restores_what_is_then_saved(G_GNUC_UNUSED void **state)
{
    static const char *const sources[] = {TRAIN_GATE, "examples/kitchen"};
    static const char *const copies[] = {"copy.xml", "copy"};
    for (uint32_t seed = 0; seed < 24; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Desk) desk = quiet_desk(NULL);
        const char *path = scratch_path(desk->scratch, copies[seed % 2]);
        g_autoptr(Run) copying =
            run_tazone(NULL, "convert", source_path(sources[seed % 2]), path, NULL);
        assert_int_equal(desk_try(desk, "open-file %s", path), REPLY_DONE);
        desk_do(desk, "add-query E<> true\nrun-current");
        uint64_t good = behaviour_of(desk);
        for (int step = 0; step < 12; step++)
            edit_at_random(desk, random, step);
        desk_do(desk, "save\nreload\nadd-query E<> true\ngo-back\nsave");
        g_autoptr(ModelFile) saved = model_file_open(path, NULL);
        if (behaviour_of(desk) != good ||
            document_behaviour_hash(model_file_document(saved)) != good)
            fail_test("seed %u: %s", seed, desk_do(desk, "reload\nadd-query E<> true\nchanges"));
    }
}

static void the_last_time_that_it_held_outlasts_any_number_of_failures(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = quiet_desk(NULL);
    desk_do(desk, "select Start\nconnect Goal\nadd-query E<> Main.Goal\nrun");
    for (int i = 0; i < ARCHIVE_RESULTS_PER_QUERY + 3; i++) {
        desk_do(desk, "select Start -> Goal");
        desk_do_format(desk, "set guard %d < 0", i);
        desk_do(desk, "run");
    }
    assert_int_equal(desk_try(desk, "save %s", scratch_path(desk->scratch, "named.xml")),
                     REPLY_DONE);
    g_autoptr(GArray) results = model_past_results(desk_model(desk), model_query(desk_model(desk)));
    assert_int_equal(results->len, ARCHIVE_RESULTS_PER_QUERY + 1);
    assert_contains(desk_do(desk, "changes"), "guard: 32 < 0, was (none)");
}

static void a_damaged_file_costs_only_itself(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = quiet_desk(TRAIN_GATE);
    desk_do(desk, "run 1\nrun 2\ndeclare int spare;");
    g_autofree char *folder = archive_folder(desk->path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    bool result_damaged = false;
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = read_text(path);
        if (g_str_has_suffix(name, ".revision") || strstr(text, "deadlock"))
            assert_true(g_file_set_contents(path, text, (gssize)strlen(text) / 2, NULL));
        result_damaged |= strstr(text, "deadlock") != NULL;
    }
    assert_true(result_damaged);
    assert_contains(desk_do(desk, "history 1"), "holds");
    assert_contains(desk_do(desk, "history 2"), "no result yet");
    assert_contains(desk_refuses(desk, "go-back 1"), "is not kept");
}

static void saving_under_another_name_takes_the_history_along(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = quiet_desk(TRAIN_GATE);
    const char *copy = scratch_path(desk->scratch, "copy.xml");
    desk_do(desk, "run 2\nselect Near -> Crossing\nset guard x >= 30");
    assert_int_equal(desk_try(desk, "save-as %s", copy), REPLY_DONE);
    desk_do(desk, "run 2\nclose");
    desk_try(desk, "open-file %s", copy);
    assert_contains(desk_do(desk, "changes 2"), "guard: x >= 30, was x >= 10");
    desk_try(desk, "open-file %s", desk->path);
    assert_contains(desk_do(desk, "history 2"), "holds");
    assert_lacks(desk->said->str, "FAILS");
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_outlast_a_restart_and_going_back_can_be_undone),
        cmocka_unit_test(after_any_edits_going_back_restores_what_is_then_saved),
        cmocka_unit_test(the_last_time_that_it_held_outlasts_any_number_of_failures),
        cmocka_unit_test(a_damaged_file_costs_only_itself),
        cmocka_unit_test(saving_under_another_name_takes_the_history_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
