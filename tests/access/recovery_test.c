/* Journals, recovery, and two editors of one file. */
#include "tests/shell/desk.h"
#include "tests/support/test.h"
#include "tui/commands/guide.h"
#include "tui/workspace/recent.h"
#include "tui/workspace/recovery.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

static const char TRAIN_GATE[] = "examples/train-gate.xml";

static char *only_journal(const Desk *desk)
{
    g_autoptr(GPtrArray) orphans = orphans_find(ORPHANS_LEFT_BEHIND, desk_model(desk));
    assert_int_equal(orphans->len, 1);
    return g_strdup(((Orphan *)orphans->pdata[0])->journal);
}

static unsigned count_journals(void)
{
    g_autofree char *folder = state_path("journals");
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    unsigned count = 0;
    while (names && g_dir_read_name(names))
        count++;
    return count;
}

static bool log_has(const Desk *desk, const char *text)
{
    const GPtrArray *log = workspace_log(desk->workspace);
    for (unsigned i = 0; i < log->len; i++)
        if (strstr(((Row *)log->pdata[i])->text, text))
            return true;
    return false;
}

/* Ends the desk's program as a hang-up does, and starts another on the same path. */
static void restart(Desk *desk)
{
    workspace_rescue(desk->workspace);
    commands_free(desk->commands);
    workspace_free(desk->workspace);
    desk->workspace = workspace_new();
    assert_non_null(workspace_open(desk->workspace, desk->path, NULL));
    desk->commands = commands_new(desk->workspace);
}

static void assert_same_elements(const Element *a, const Element *b)
{
    assert_int_equal(a->id, b->id);
    assert_int_equal(a->children->len, b->children->len);
    for (Field field = 0; field < FIELD_COUNT; field++)
        assert_string_equal(element_text(a, field), element_text(b, field));
    for (unsigned i = 0; i < a->children->len; i++)
        assert_same_elements(a->children->pdata[i], b->children->pdata[i]);
}

static void recovery_gives_the_same_file_as_saving_would_have(G_GNUC_UNUSED void **state)
{
    static const char edits[] = "select Crossing\ndelete\nsave\nadd-location Größe\nconnect Far\n"
                                "declare-global int größer; // ü\nundo\nredo\nselect Near";
    g_autoptr(Desk) steady = desk_new(TRAIN_GATE);
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    g_auto(GStrv) lines = g_strsplit(edits, "\n", -1);
    for (char **line = lines; *line; line++)
        assert_int_equal(desk_try(desk, "%s", *line), desk_try(steady, "%s", *line));
    restart(desk);
    assert_true(log_has(desk, "recover brings them back"));
    assert_contains(desk_do(desk, "recover"), "recovered");
    assert_int_equal(model_selected(desk_model(desk))->id, desk_element(desk, "Near"));
    desk_do(desk, "add-location Last\nsave");
    desk_do(steady, "add-location Last\nsave");
    g_autofree char *wanted = read_text(steady->path), *saved = read_text(desk->path);
    assert_string_equal(saved, wanted);
    assert_int_equal(count_journals(), 0);
}

static void random_work_is_recovered_at_any_moment(G_GNUC_UNUSED void **state)
{
    static const char *const lines[] = {"add-location L%d",
                                        "connect L%d",
                                        "set comment é%d",
                                        "delete",
                                        "undo",
                                        "undo",
                                        "redo",
                                        "save",
                                        "add-query E<> %d",
                                        "add-component C%d"};
    static const char *const pieces[] = {"é", "è", "ü", "a", "\n", "ĩ", ""};
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    unsigned recoveries = 0;
    for (int round = 0; round < 400; round++) {
        g_autoptr(GString) line = g_string_new(lines[g_rand_int(random) % G_N_ELEMENTS(lines)]);
        g_autofree char *number = g_strdup_printf("%u", g_rand_int(random) % 20);
        g_string_replace(line, "%d", number, 0);
        desk_try(desk, "%s", line->str);
        const char *old = desk_text(desk, "model", FIELD_DECLARATIONS);
        const char *at = g_utf8_offset_to_pointer(old, g_rand_int(random) % 4);
        g_autofree char *text = g_strdup_printf("%.*s%s%s", (int)(at - old), old,
                                                pieces[g_rand_int(random) % G_N_ELEMENTS(pieces)],
                                                round % 2 ? g_utf8_next_char(at) : at);
        if (round % 3 == 0)
            model_set_texts(desk_model(desk),
                            &(TextChange){MODEL_ELEMENT, FIELD_DECLARATIONS, text}, 1, true, NULL);
        if (round % 10 != 9 || !model_is_modified(desk_model(desk)))
            continue;
        g_autoptr(Document) before = document_copy(model_document(desk_model(desk)));
        restart(desk);
        desk_do(desk, "recover");
        assert_same_elements(document_model(model_document(desk_model(desk))),
                             document_model(before));
        assert_true(model_is_modified(desk_model(desk)));
        recoveries++;
    }
    assert_true(recoveries > 20);
}

static void a_journal_lasts_only_while_something_is_unsaved(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    desk_do(desk, "add-location A");
    assert_int_equal(count_journals(), 1);
    assert_contains(desk_do(desk, "recoverable"), "no unsaved edits");
    desk_do(desk, "undo");
    assert_int_equal(count_journals(), 0);
    desk_do(desk, "redo");
    restart(desk);
    g_autofree char *journal = only_journal(desk), *folder = state_path("journals");
    GStatBuf status;
    assert_true(g_stat(journal, &status) == 0 && (status.st_mode & 0777) == 0600);
    assert_true(g_stat(folder, &status) == 0 && (status.st_mode & 0777) == 0700);
    assert_contains(desk_do(desk, "add-location B\nreload!\ndiscard-recoverable"), "discarded");
    assert_int_equal(count_journals(), 0);
}

static void edits_that_were_thrown_away_can_be_brought_back(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    assert_contains(desk_do(desk, "add-location Reloaded\nreload!"), "discarded lists");
    desk_refuses(desk, "select Reloaded");
    desk_do(desk, "recover-discarded\nselect Reloaded\nadd-location Closed\nclose!");
    assert_contains(desk_do(desk, "discarded"), "recover-discarded 1: train-gate.xml");
    desk_do(desk, "recover-discarded 1\nselect Closed\nadd-location Refused");
    restart(desk);
    desk_do(desk, "discard-recoverable");
    assert_null(commands_greeting(desk->commands));
    desk_do(desk, "recover-discarded\nselect Refused\nsave");
    assert_contains(desk_refuses(desk, "recover-discarded"), "no edits to recover");

    for (int i = 0; i < 22; i++)
        desk_do(desk, "add-location Again\nreload!");
    g_autoptr(GPtrArray) kept = orphans_find(ORPHANS_DISCARDED, NULL);
    assert_int_equal(kept->len, 20);
}

static void a_file_that_changed_meanwhile_is_not_overwritten_unasked(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    desk_do(desk, "add-location Mine");
    restart(desk);
    desk_do(desk, "add-location Theirs");
    assert_contains(desk_refuses(desk, "recover"), "unsaved changes of its own");
    desk_do(desk, "save\nrecover\nselect Mine");
    assert_int_equal(desk_try(desk, "save"), REPLY_QUESTION);
    assert_contains(desk->said->str, "Overwrite it?\nname another place\n");
}

static void a_model_without_a_file_and_a_project_are_recovered(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do(desk, "add-location Nameless");
    desk_try(desk, "new %s", scratch_path(desk->scratch, "project"));
    desk_do(desk, "save\nadd-component Part");
    restart(desk);
    desk_do(desk, "recover\nselect Nameless");
    assert_contains(desk_do(desk, "recoverable"), "recover 1: project");
    desk_do(desk, "recover 1\nsave");
    assert_true(g_file_test(scratch_path(desk->scratch, "project/Part.json"), G_FILE_TEST_EXISTS));
}

static void a_journal_cut_or_spoilt_anywhere_gives_what_came_before(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do(desk, "add-location One\nadd-location Two");
    restart(desk);
    g_autofree char *path = only_journal(desk), *whole = read_text(path);
    size_t second = g_strrstr(whole, "{\"label\"") - whole;
    for (size_t at = 0; whole[at]; at += 3)
        for (int spoilt = 0; spoilt <= 1; spoilt++) {
            g_autofree char *text = g_strdup(whole);
            text[at] = spoilt ? '7' : '\0';
            g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
            desk_try(desk, "recover");
            if (at >= second)
                desk_do(desk, "select One");
            desk_do(desk, "close!");
        }
    g_autoptr(GString) later = g_string_new(whole);
    g_string_replace(later, "\"version\":1", "\"version\":2", 1);
    assert_true(g_file_set_contents(path, later->str, -1, NULL));
    assert_contains(desk_refuses(desk, "recover"), "later release");
    g_unlink(path);
}

/* Later releases must go on reading this. */
static void version_1_is_read(G_GNUC_UNUSED void **state)
{
    g_autofree char *path = state_path("journals/kept");
    assert_true(g_file_set_contents(
        path,
        "{\"tazone\":\"journal\",\"version\":1,\"model\":null}\n"
        "{\"original\":null,\"disk\":null,\"numbering\":\"\",\"document\":["
        "[\"insert\",2,\"component\",1,0],[\"set\",2,\"name\",\"\",\"Main\"]]}\n"
        "{\"label\":\"add\",\"joins\":false,\"changes\":[[\"insert\",3,\"location\",2,0],"
        "[\"set\",3,\"name\",\"\",\"Lid\"],[\"patch\",3,\"name\",2,\"d\",\"t\"]]}\n"
        "{\"view\":{\"component\":2,\"selected\":3,\"query\":0}}\n",
        -1, NULL));
    g_autoptr(Desk) desk = desk_new(NULL);
    assert_contains(desk_do(desk, "recover 1\ndescribe"), "Lit, location");
}

static void limit_file_size(rlim_t bytes)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = MIN(bytes, limit.rlim_max);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
}

static void a_full_disk_is_told_and_loses_nothing(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    g_autofree char *before = read_text(desk->path);
    limit_file_size(1000);
    desk_try(desk, "add-location One");
    ReplyKind answer = desk_try(desk, "save");
    limit_file_size(RLIM_INFINITY);
    assert_int_equal(answer, REPLY_QUESTION);
    assert_contains(desk->said->str, "name another place");
    assert_true(log_has(desk, "a crash would lose edits"));
    g_autofree char *after = read_text(desk->path);
    assert_string_equal(after, before);
    desk_do(desk, "add-location Two");
    restart(desk);
    desk_do(desk, "recover\nselect One\nselect Two");
}

static void two_editors_of_one_model_are_both_told(G_GNUC_UNUSED void **state)
{
    static const char *const names[] = {"shared.xml", "shared"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(Desk) first = desk_new(NULL);
        g_autoptr(Desk) second = desk_new(NULL);
        const char *path = scratch_path(first->scratch, names[i]);
        desk_try(first, "new %s", path);
        desk_do(first, "save\nadd-location A\nsave");
        assert_false(log_has(first, "also open"));
        desk_settle(first);
        workspace_watch_disk(first->workspace);
        desk_try(second, "open-file %s", path);
        assert_true(log_has(second, "also open in another tazone, run by you"));
        while (!log_has(first, "also open"))
            desk_turn(first);
        /* Looking for company must not itself count as a reason to look again. */
        workspace_dispatch(first->workspace);
        assert_int_equal(workspace_timeout(first->workspace), -1);
    }
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recovery_gives_the_same_file_as_saving_would_have),
        cmocka_unit_test(random_work_is_recovered_at_any_moment),
        cmocka_unit_test(a_journal_lasts_only_while_something_is_unsaved),
        cmocka_unit_test(edits_that_were_thrown_away_can_be_brought_back),
        cmocka_unit_test(a_file_that_changed_meanwhile_is_not_overwritten_unasked),
        cmocka_unit_test(a_model_without_a_file_and_a_project_are_recovered),
        cmocka_unit_test(a_journal_cut_or_spoilt_anywhere_gives_what_came_before),
        cmocka_unit_test(version_1_is_read),
        cmocka_unit_test(a_full_disk_is_told_and_loses_nothing),
        cmocka_unit_test(two_editors_of_one_model_are_both_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
