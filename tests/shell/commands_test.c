/* Editing through the command table. */
#include "tests/shell/desk.h"
#include "tests/support/test.h"

#include "core/model/behaviour.h"
#include "tui/commands/completion.h"

#include <string.h>

#define TRAIN_GATE "examples/train-gate.xml"

static GPtrArray *all_commands(const Desk *desk)
{
    GPtrArray *all = g_ptr_array_new();
    const GArray *groups = commands_groups(desk->commands);
    for (unsigned g = 0; g < groups->len; g++)
        for (unsigned i = 0; i < g_array_index(groups, CommandGroup, g).count; i++)
            g_ptr_array_add(all, (Command *)&g_array_index(groups, CommandGroup, g).commands[i]);
    return all;
}

static void every_command_is_found_explained_and_in_the_manual(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    g_autoptr(GPtrArray) all = all_commands(desk);
    g_autofree char *manual = read_text(source_path("docs/commands.md"));
    g_autofree char *overview = g_strdup(desk_do(desk, "help"));
    for (unsigned i = 0; i < all->len; i++) {
        const Command *command = all->pdata[i];
        g_autofree char *usage = command_usage(command);
        g_autofree char *keys = command_keys(command);
        g_autofree char *row =
            g_strdup_printf("| `%s` | %s | %s%s|\n", usage, command->help, keys, *keys ? " " : "");
        assert_ptr_equal(commands_find(desk->commands, command->name), command);
        assert_contains(overview, usage);
        assert_contains(manual, row);
        assert_int_equal(desk_try(desk, "help %s", command->name), REPLY_LIST);
        assert_contains(desk->said->str, command->help);
    }
}

static void no_two_commands_share_a_key(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    g_autoptr(GPtrArray) all = all_commands(desk);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < all->len; i++)
        for (const DefaultKey *key = ((const Command *)all->pdata[i])->keys; key->key; key++) {
            unsigned scopes = GPOINTER_TO_UINT(g_hash_table_lookup(taken, key->key));
            if (scopes & key->scopes)
                fail_test("%s is bound twice", key->key);
            g_hash_table_insert(taken, (char *)key->key, GUINT_TO_POINTER(scopes | key->scopes));
        }
}

static void
every_command_answers_in_every_state_and_a_failure_changes_nothing(G_GNUC_UNUSED void **state)
{
    static const char *const states[] = {"", "select Near", "select Near -> Held", "pick-all",
                                         NULL};
    static const char *const arguments[] = {"", "1", "Far Near", "name \x1b[2J"};
    g_autoptr(Desk) lister = desk_new(NULL);
    g_autoptr(GPtrArray) all = all_commands(lister);
    for (size_t s = 0; s < G_N_ELEMENTS(states); s++)
        for (unsigned i = 0; i < all->len; i++) {
            const Command *command = all->pdata[i];
            bool writes = command->arguments[0].kind == ARGUMENT_PATH;
            g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
            if (states[s])
                desk_do(desk, states[s]);
            else
                assert_int_equal(desk_try(desk, "open-file %s",
                                          scratch_write(desk->scratch, "bare.xml", "<nta/>")),
                                 REPLY_DONE);
            g_free(commands_prompt(desk->commands, command->name));
            for (size_t a = 0; a < (writes ? 1 : G_N_ELEMENTS(arguments)); a++) {
                g_autofree char *line = g_strdup_printf("%s %s", command->name, arguments[a]);
                size_t start;
                g_ptr_array_unref(commands_complete(desk->commands, line, &start));
                assert_true(start <= strlen(line));
                uint64_t before = document_behaviour_hash(model_document(desk_model(desk)));
                ReplyKind kind = desk_try(desk, "%s", line);
                assert_true(desk->said->len > 0 || kind == REPLY_QUIT);
                assert_lacks(desk->said->str, "\x1b");
                if (kind == REPLY_FAILED)
                    assert_true(before ==
                                document_behaviour_hash(model_document(desk_model(desk))));
            }
        }
}

static void run_random_command(Desk *desk, GRand *random)
{
    static const char *const lines[] = {"add-location N%",
                                        "connect N%",
                                        "add-edge N% N%",
                                        "select N%",
                                        "select Far",
                                        "go left",
                                        "go down",
                                        "next-edge",
                                        "previous-edge",
                                        "follow",
                                        "follow-back",
                                        "pick",
                                        "pick-all",
                                        "pick-none",
                                        "delete",
                                        "duplicate",
                                        "copy",
                                        "cut",
                                        "paste",
                                        "paste",
                                        "reverse",
                                        "redirect N%",
                                        "redirect-source N%",
                                        "make-initial",
                                        "cycle-urgency",
                                        "move right",
                                        "move up 1%",
                                        "arrange",
                                        "set name M%",
                                        "set name",
                                        "set guard x < % && x > 0",
                                        "set invariant x <= %",
                                        "set comment <%> & \"é\"",
                                        "set colour red",
                                        "set forbidden yes",
                                        "add-component C%",
                                        "open Gate",
                                        "open Train",
                                        "duplicate-component",
                                        "delete-component",
                                        "set-component name C%",
                                        "set parameters const int p%",
                                        "add-process %",
                                        "remove-processes",
                                        "declare int v%;",
                                        "declare-global chan c%;",
                                        "delete-line globals %",
                                        "insert-line system 1 // %",
                                        "rename-symbol x y%",
                                        "rename-symbol near n%",
                                        "add-query E<> % > 2",
                                        "delete-query",
                                        "duplicate-query",
                                        "set settings order=dfs",
                                        "undo",
                                        "undo",
                                        "redo",
                                        "back",
                                        "jump N"};
    g_autofree char *line = g_strdup(lines[g_rand_int_range(random, 0, G_N_ELEMENTS(lines))]);
    for (char *at = line; (at = strchr(at, '%'));)
        *at = (char)g_rand_int_range(random, '1', '6');
    desk_try(desk, "%s", line);
}

static void undoing_random_commands_gives_the_original_bytes(G_GNUC_UNUSED void **state)
{
    g_autofree char *original = read_text(source_path(TRAIN_GATE));
    for (unsigned seed = 1; seed <= 30; seed++) {
        g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        for (int i = 0; i < 120; i++)
            run_random_command(desk, random);
        desk_do(desk, "save");
        g_autoptr(Workspace) other = workspace_new();
        const Model *reopened = workspace_open(other, desk->path, NULL);
        if (!reopened || document_behaviour_hash(model_document(reopened)) !=
                             document_behaviour_hash(model_document(desk_model(desk))))
            fail_test("seed %u: the saved model differs", seed);
        while (desk_try(desk, "undo") == REPLY_DONE)
            continue;
        desk_do(desk, "save");
        g_autofree char *restored = read_text(desk->path);
        if (strcmp(original, restored) != 0)
            fail_test("seed %u: the bytes differ after undoing everything", seed);
    }
}

static void one_stroke_is_one_undo_step(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    assert_contains(desk_do(desk, "select Start\nconnect A"), "Start -> A and its new target");
    assert_contains(desk_do(desk, "connect Start"), "added edge A -> Start\n");
    assert_contains(desk_do(desk, "undo\nundo\ndescribe-component"), "1 location, 0 edges");
    assert_false(model_is_modified(desk_model(desk)));
    assert_contains(desk_refuses(desk, "undo"), "nothing to undo");
    assert_contains(desk_refuses(desk, "add-edge Start Typo"), "no location \"Typo\"");
    assert_contains(desk_refuses(desk, "add-location Start"), "Start2 is free");
    assert_contains(desk_refuses(desk, "add-location clock"), "clock");
}

static void typing_is_one_undo_step(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    static const char *const texts[] = {"i", "int", "int a;"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_true(model_set_texts(desk_model(desk),
                                    &(TextChange){MODEL_ELEMENT, FIELD_DECLARATIONS, texts[i]}, 1,
                                    i > 0, NULL));
    desk_do(desk, "undo");
    assert_string_equal(desk_text(desk, "model", FIELD_DECLARATIONS), "");
}

static void an_ambiguous_name_lists_its_candidates(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    assert_contains(desk_refuses(desk, "select Open -> Closed"), "Gate: Open -> Closed #2");
    assert_contains(desk_do(desk, "select Open -> Closed #2"), "guard length > 0");
}

static void the_selection_goes_by_direction_and_round_edges(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    assert_contains(desk_do(desk, "go down"), "Far, location, initial");
    assert_contains(desk_do(desk, "go right"), "Crossing");
    assert_contains(desk_refuses(desk, "go right"), "nothing lies further right");
    desk_do(desk, "select Near");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < 8; i++)
        g_hash_table_add(seen, g_strdup(desk_do(desk, "next-edge")));
    assert_int_equal(g_hash_table_size(seen), 4);
    assert_contains(desk_do(desk, "select Far -> Near\nfollow"), "Near, location");
    assert_contains(desk_do(desk, "jump clos"), "Gate.Closed");
    assert_contains(desk_do(desk, "back"), "Train.Near");
}

static void a_move_passes_a_location_that_is_in_the_way(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    desk_do(desk, "select Far\nmove right");
    assert_string_equal(desk_text(desk, "Far", FIELD_POSITION), "136 0");
    desk_do(desk, "move right");
    assert_string_equal(desk_text(desk, "Far", FIELD_POSITION), "340 0");
}

static void properties_are_checked_and_apply_to_all_that_is_picked(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    desk_do(desk, "pick Far\npick Held\npick Far -> Near\nset urgency committed");
    assert_string_equal(desk_text(desk, "Far", FIELD_URGENCY), "committed");
    assert_string_equal(desk_text(desk, "Held", FIELD_URGENCY), "committed");
    desk_do(desk, "select Far\nset urgency normal\nset colour blue");
    assert_string_equal(desk_text(desk, "Far", FIELD_URGENCY), "");
    assert_string_equal(desk_text(desk, "Far", FIELD_COLOUR), "#0000ff");
    assert_contains(desk_refuses(desk, "set urgency soon"), "normal|urgent|committed");
    assert_contains(desk_refuses(desk, "set guard x > 1"), "location Far has no guard");
    assert_contains(desk_refuses(desk, "set settings order=sideways"), "auto|bfs|dfs|random");
}

static void a_prompt_offers_the_present_value_with_its_meaning(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    desk_do(desk,
            "select Far -> Near\nreplace-line update 1 x = 0, // reset\nappend-line update x = 1");
    g_autofree char *update = commands_prompt(desk->commands, "set update ");
    assert_string_equal(update, "set update x = 0, /* reset */ x = 1");
    assert_null(commands_prompt(desk->commands, "save"));
    desk_do(desk, "new");
    g_autofree char *save = commands_prompt(desk->commands, "save");
    assert_string_equal(save, "save untitled.xml");
}

static void assert_completes(Desk *desk, const char *line, const char *wanted)
{
    size_t start;
    g_autoptr(GPtrArray) rows = commands_complete(desk->commands, line, &start);
    assert_int_not_equal(rows->len, 0);
    g_autofree char *whole =
        g_strdup_printf("%.*s%s", (int)start, line, ((const Row *)rows->pdata[0])->command);
    assert_string_equal(whole, wanted);
}

static void completion_follows_the_kind_of_argument(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    desk_do(desk, "select Far -> Near");
    assert_completes(desk, "add-loc", "add-location");
    assert_completes(desk, "add-edge Far cr", "add-edge Far Crossing");
    assert_completes(desk, "select Held -", "select Held -> Near");
    assert_completes(desk, "set gu", "set guard");
    assert_completes(desk, "set guard x < TRAIN", "set guard x < TRAINS");
    assert_completes(desk, "add-query E<> Gate.Wa", "add-query E<> Gate.Warning");
    g_autofree char *typed = g_strconcat("open-file ", scratch_path(desk->scratch, "tr"), NULL);
    g_autofree char *whole = g_strconcat("open-file ", desk->path, NULL);
    assert_completes(desk, typed, whole);
}

static void completion_types_only_whole_characters(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][3] = {
        {"caf\xc3\xa9.xml", "caf\xc3\xa8.xml", "caf"},
        {"lamp.xml", "lamp.xml.bak", "lamp.xml"},
        {"\xa7.xml", "a.xml", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) rows = rows_new();
        for (int j = 0; j < 2; j++)
            rows_add(rows, TONE_PLAIN, "a file")->command = g_strdup(cases[i][j]);
        g_autofree char *common = completions_common_start(rows);
        assert_string_equal(common, cases[i][2]);
    }
}

static void the_system_line_follows_the_components(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do(desk, "add-component P\nadd-component Q\nset parameters int n\nremove-processes\n"
                  "add-process 1\nadd-process 2");
    assert_string_equal(desk_text(desk, "model", FIELD_SYSTEM),
                        "Q1 = Q(1);\nQ2 = Q(2);\nsystem Main, P, Q1, Q2;");
    assert_contains(desk_do(desk, "messages"), "no errors");
    desk_do(desk, "replace-line system 3 system Main < Q1, P < Q2; // order\ndelete-component");
    assert_string_equal(desk_text(desk, "model", FIELD_SYSTEM), "system Main < P; // order");
    desk_do(desk, "remove-processes\nopen P\ndelete-component\nadd-component R");
    assert_contains(desk_do(desk, "messages"), "no errors");
}

static void lines_are_listed_and_edited_by_number(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_do(desk, "declare int a;\ndeclare int c;\ninsert-line declarations 2   int b;\n"
                  "replace-line declarations 3 int d;\ndelete-line declarations 1");
    assert_string_equal(desk_do(desk, "lines declarations"),
                        "Main, declarations: 2 lines\n1    int b;\n2  int d;\n");
    assert_contains(desk_refuses(desk, "delete-line declarations 3"), "no line 3");
    assert_contains(desk_refuses(desk, "delete-line declarations x"), "whole number");
}

static void a_new_name_reaches_the_queries(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    desk_do(desk, "select Crossing\nset name Over\nset-component name Tram\nrename-symbol x age");
    assert_string_equal(desk_text(desk, "query 1", FIELD_FORMULA), "E<> Tram(0).Over");
    assert_string_equal(desk_text(desk, "query 5", FIELD_FORMULA),
                        "sup{Tram(0).Held}: Tram(0).age");
    assert_string_equal(desk_text(desk, "model", FIELD_SYSTEM), "system Tram, Gate;");
    assert_contains(desk_do(desk, "definition near"), "globals, line 6");
    assert_contains(desk_do(desk, "uses near"), "Gate: Closed -> Warning, sync");
    assert_contains(desk_do(desk, "search QUEUE[0]"), "Gate, declarations, line 1:");
    assert_contains(desk_do(desk, "open Gate\nuses age"), "Tram, declarations: clock age;");
    desk_refuses(desk, "rename-symbol near gone");
    desk_do(desk, "undo\nundo\nundo");
    assert_false(model_is_modified(desk_model(desk)));
}

static void copies_and_imports_cross_models(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    assert_contains(desk_do(desk, "select Near -> Crossing\ncopy\nnew\npaste\ndescribe-component"),
                    "Near -> Crossing, picked; guard x >= 10");
    desk_do(desk, "undo");
    assert_contains(desk_do_format(desk, "import %s", desk->path), "\nTrain\nGate\n");
    assert_int_equal(desk_try(desk, "import-component Gate %s", desk->path), REPLY_DONE);
    assert_contains(desk_text(desk, "model", FIELD_DECLARATIONS), "const int TRAINS = 3;");
    assert_lacks(desk_do(desk, "add-process\nmessages"), "error:");
    assert_contains(desk_do(desk, "components"), "\nGate, component, ");
    assert_contains(desk_do(desk, "switch train-gate.xml\nmodels"), "2  untitled, modified");
}

static void nothing_is_overwritten_or_dropped_without_asking(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    g_autofree char *theirs = read_text(source_path("examples/lamp.xml"));
    desk_do(desk, "add-location Mine");
    scratch_write(desk->scratch, "train-gate.xml", theirs);
    const char *other = scratch_write(desk->scratch, "other.xml", theirs);
    assert_contains(desk_do(desk, "status\nlog"), "has changed on disk");
    static const char *const asking[] = {"save", "save-quit", "save-close",
                                         "quit", "close",     "reload"};
    for (size_t i = 0; i < G_N_ELEMENTS(asking); i++)
        assert_int_equal(desk_try(desk, "%s", asking[i]), REPLY_QUESTION);
    assert_int_equal(desk_try(desk, "save-as %s", other), REPLY_QUESTION);
    g_autofree char *kept = read_text(desk->path), *other_kept = read_text(other);
    assert_string_equal(kept, theirs);
    assert_string_equal(other_kept, theirs);
    assert_contains(desk_do(desk, "save!\nreload\ndescribe"), "Mine");
    assert_contains(desk_do(desk, "recent"), desk->path);
    assert_int_equal(desk_try(desk, "quit"), REPLY_QUIT);
}

static void an_export_asks_and_its_twin_overwrites(G_GNUC_UNUSED void **state)
{
    static const char *const exports[][3] = {{"export-trace", "csv", "time"},
                                             {"export-states", "", "digraph"},
                                             {"save-trace", "", "\"steps\""},
                                             {"report", "", "<html"}};
    g_autoptr(Desk) desk = desk_new("examples/lamp.xml");
    desk_do(desk, "run 1\nstates");
    for (size_t i = 0; i < G_N_ELEMENTS(exports); i++) {
        const char *path = scratch_write(desk->scratch, "taken", "mine");
        assert_int_equal(desk_try(desk, "%s %s %s", exports[i][0], exports[i][1], path),
                         REPLY_QUESTION);
        g_autofree char *kept = read_text(path);
        assert_string_equal(kept, "mine");
        desk_do_format(desk, "%s! %s %s", exports[i][0], exports[i][1], path);
        g_autofree char *written = read_text(path);
        assert_contains(written, exports[i][2]);
    }
    desk_do(desk, "close-chart");
    assert_contains(desk_refuses(desk, "close-chart"), "no chart is shown");
}

static void figures_go_into_a_folder_under_their_components_names(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    const char *folder = scratch_path(desk->scratch, "figures");
    assert_contains(desk_do_format(desk, "open Gate\nexport dot %s", folder), "wrote 1 file into");
    assert_false(g_file_test(scratch_path(desk->scratch, "figures/Train.dot"), G_FILE_TEST_EXISTS));
    g_autofree char *gate = read_text(scratch_path(desk->scratch, "figures/Gate.dot"));
    assert_contains(gate, "digraph");
    assert_contains(desk_do_format(desk, "export-all svg %s", folder), "wrote 2 files into");
    g_autofree char *train = read_text(scratch_path(desk->scratch, "figures/Train.svg"));
    assert_contains(train, "Crossing");
}

int main(void)
{
    g_autoptr(Scratch) home = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_is_found_explained_and_in_the_manual),
        cmocka_unit_test(no_two_commands_share_a_key),
        cmocka_unit_test(every_command_answers_in_every_state_and_a_failure_changes_nothing),
        cmocka_unit_test(undoing_random_commands_gives_the_original_bytes),
        cmocka_unit_test(one_stroke_is_one_undo_step),
        cmocka_unit_test(typing_is_one_undo_step),
        cmocka_unit_test(an_ambiguous_name_lists_its_candidates),
        cmocka_unit_test(the_selection_goes_by_direction_and_round_edges),
        cmocka_unit_test(a_move_passes_a_location_that_is_in_the_way),
        cmocka_unit_test(properties_are_checked_and_apply_to_all_that_is_picked),
        cmocka_unit_test(a_prompt_offers_the_present_value_with_its_meaning),
        cmocka_unit_test(completion_follows_the_kind_of_argument),
        cmocka_unit_test(completion_types_only_whole_characters),
        cmocka_unit_test(the_system_line_follows_the_components),
        cmocka_unit_test(lines_are_listed_and_edited_by_number),
        cmocka_unit_test(a_new_name_reaches_the_queries),
        cmocka_unit_test(copies_and_imports_cross_models),
        cmocka_unit_test(nothing_is_overwritten_or_dropped_without_asking),
        cmocka_unit_test(an_export_asks_and_its_twin_overwrites),
        cmocka_unit_test(figures_go_into_a_folder_under_their_components_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
