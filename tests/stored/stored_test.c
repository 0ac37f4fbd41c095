/* What earlier versions stored must open whole. The files under 1/ are as version 1 of each format
 * wrote them: never write them again, but add a folder for a new version. */
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#define STORED "tests/stored/1/"

static Run *converse(Scratch *home, const char *model, const char *commands)
{
    g_autofree char *state = g_strconcat("XDG_STATE_HOME=", scratch_path(home, "state"), NULL);
    Run *run = run_tazone_with(commands, (const char *[]){"--plain", model, NULL},
                               (const char *[]){state, NULL});
    assert_string_equal(run->err, "");
    return run;
}

static void copy_to(Scratch *home, const char *folder, const char *stored)
{
    g_autofree char *text = read_text(stored), *name = g_path_get_basename(stored);
    g_autofree char *target = g_build_filename(folder, name, NULL);
    scratch_write(home, target, text);
}

static void a_model_keeps_its_pattern_and_settings(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) home = scratch_new();
    g_autoptr(Run) run = converse(home, scratch_copy(home, STORED "lamp.xml"), "queries\n");
    assert_contains(run->out, "{Lamp.On} leads to {Lamp.Off}");
    assert_contains(run->out, "order=dfs");
}

static void a_trace_replays(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) home = scratch_new();
    g_autofree char *commands =
        g_strdup_printf("open-trace %s\nlast\nvalues\n", scratch_copy(home, STORED "trace.json"));
    g_autoptr(Run) run = converse(home, scratch_copy(home, STORED "lamp.xml"), commands);
    assert_contains(run->out, "Lamp in On");
    assert_contains(run->out, "x = 5");
}

static void results_merge(void **state G_GNUC_UNUSED)
{
    g_autoptr(Run) run = run_tazone(NULL, "merge", source_path(STORED "results.jsonl"), NULL);
    assert_int_equal(run->status, 0);
    assert_contains(run->out, "query 2: satisfied: E<> Lamp.On && x == 5");
}

static void a_journal_gives_its_edit_back(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) home = scratch_new();
    copy_to(home, "state/tazone/journals", source_path(STORED "journal"));
    const char *saved = scratch_path(home, "saved.xml");
    g_autofree char *commands = g_strdup_printf("recover 1\nsave-as %s\n", saved);
    run_free(converse(home, NULL, commands));
    g_autofree char *found = read_text(saved), *before = read_text(source_path(STORED "lamp.xml"));
    g_autoptr(GString) expected = g_string_new(before);
    assert_int_equal(g_string_replace(expected, "x &gt;= 2", "x &gt;= 3", 0), 1);
    assert_string_equal(found, expected->str);
}

static void history_has_the_results_and_their_model(void **state G_GNUC_UNUSED)
{
    g_autoptr(Scratch) home = scratch_new();
    const char *model = scratch_copy(home, STORED "lamp.xml");
    /* The folder's name comes from the model's path, so a run has to make it. */
    run_free(converse(home, model, "select On\nset invariant x <= 4\nsave\nrun\n"));
    g_autoptr(GDir) folders = g_dir_open(scratch_path(home, "state/tazone/history"), 0, NULL);
    g_autofree char *folder =
        g_build_filename("state/tazone/history", g_dir_read_name(folders), NULL);
    g_autoptr(GDir) names = g_dir_open(source_path(STORED "history"), 0, NULL);
    for (const char *name; (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(source_path(STORED "history"), name, NULL);
        copy_to(home, folder, path);
    }
    g_autoptr(Run) run = converse(home, model, "history 2\nchanges 2\n");
    assert_contains(run->out, "holds (2 states");
    assert_contains(run->out, "x <= 5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_keeps_its_pattern_and_settings),
        cmocka_unit_test(a_trace_replays),
        cmocka_unit_test(results_merge),
        cmocka_unit_test(a_journal_gives_its_edit_back),
        cmocka_unit_test(history_has_the_results_and_their_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
