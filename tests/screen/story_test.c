/* Whole pieces of work in the IDE, as a user does them. */
#include "tests/screen/tmux.h"
#include "tests/support/program.h"

static void type_line(Tmux *tmux, const char *text)
{
    tmux_type(tmux, text);
    tmux_press(tmux, "Enter");
}

static void run_command(Tmux *tmux, const char *line)
{
    tmux_press(tmux, ":");
    type_line(tmux, line);
}

static char *saved_text(Tmux *tmux, const char *name)
{
    tmux_press(tmux, "C-s");
    tmux_expect(tmux, "saved");
    return read_text(scratch_path(tmux->scratch, name));
}

static void edit_check_step_and_save(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_expect(tmux, "1 Project");
    tmux_expect(tmux, "3 Declarations");
    tmux_expect(tmux, "4 Queries");
    tmux_expect_at_cursor(tmux, "Far");

    tmux_press(tmux, "Down f");
    tmux_expect(tmux, "Near -> Crossing");
    tmux_press(tmux, "Enter BSpace BSpace 3 0 Enter");
    tmux_expect(tmux, "1 location unreachable");
    tmux_expect(tmux, "Crossing×");
    tmux_expect(tmux, "[modified]");

    tmux_press(tmux, "4 Down");
    tmux_expect_at_cursor(tmux, "A[] not deadlock");
    tmux_press(tmux, "r");
    tmux_expect(tmux, "FAILS A[] not deadlock");
    tmux_press(tmux, "<");
    tmux_expect(tmux, "step 0 of");
    tmux_expect(tmux, "●Far");
    tmux_press(tmux, "n");
    tmux_expect(tmux, "step 1 of");
    tmux_expect(tmux, "●Near");
    tmux_expect(tmux, "Values");
    tmux_expect(tmux, "Gate.length = 1");
    tmux_press(tmux, ">");
    tmux_expect(tmux, "2 Gate");
    tmux_expect(tmux, "●Closed");
    tmux_expect(tmux, "end: deadlock");

    g_autofree char *saved = saved_text(tmux, "train-gate.xml");
    g_autoptr(GString) wanted = g_string_new(NULL);
    g_autofree char *original = read_text(source_path("examples/train-gate.xml"));
    g_string_replace(g_string_assign(wanted, original), "x &gt;= 10", "x &gt;= 30", 1);
    assert_string_equal(saved, wanted->str);
    run_command(tmux, "close");
    tmux_expect(tmux, "untitled");
    tmux_press(tmux, "o");
    type_line(tmux, "train-gate.xml");
    tmux_expect(tmux, "1 location unreachable");
    tmux_press(tmux, "q");
    assert_int_equal(tmux_exit_status(tmux), 0);
}

static void build_two_processes_with_keys_alone(void **state)
{
    Tmux *tmux = *state;
    tmux_start(tmux, "pair.xml");
    tmux_expect_at_cursor(tmux, "Start");
    tmux_press(tmux, "1 Home Enter");
    tmux_expect(tmux, "Globals [editing]");
    tmux_press(tmux, "C-End");
    tmux_type(tmux, "\nchan ping;");
    tmux_press(tmux, "Escape 1 Down 3 Enter");
    tmux_type(tmux, "clock x;");
    tmux_press(tmux, "Escape 2 I");
    type_line(tmux, "x <= 5");

    tmux_press(tmux, "e");
    type_line(tmux, "Sent");
    tmux_expect(tmux, "Start -> Sent");
    tmux_press(tmux, "Enter");
    type_line(tmux, "x >= 2\tping!\tx = 0");
    tmux_expect(tmux, "[x >= 2] ping! /x = 0");
    tmux_expect(tmux, "1 location unreachable");

    tmux_press(tmux, "1 a");
    type_line(tmux, "Listener");
    tmux_expect(tmux, "2 Listener");
    tmux_press(tmux, "2 a");
    type_line(tmux, "Heard");
    tmux_press(tmux, "Left");
    tmux_expect_at_cursor(tmux, "Start");
    tmux_press(tmux, "e H Tab Enter S");
    type_line(tmux, "ping?");
    tmux_expect(tmux, "Start -> Heard  ping?");

    tmux_press(tmux, "4 a");
    type_line(tmux, "E<> Main.Sent && Listener.Heard");
    tmux_press(tmux, "r");
    tmux_expect(tmux, "holds E<>");
    tmux_expect_no(tmux, "unreachable");
    g_free(saved_text(tmux, "pair.xml"));
    g_autoptr(Run) run = run_tazone(NULL, "verify", scratch_path(tmux->scratch, "pair.xml"), NULL);
    assert_int_equal(run->status, 0);
}

static void a_visit_to_a_form_is_one_undo_step(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "Enter");
    tmux_type(tmux, "Away\tx <= 7\t ");
    tmux_press(tmux, "Escape");
    tmux_expect(tmux, "U:FarAway");
    tmux_expect(tmux, "x <= 7");
    tmux_press(tmux, "u");
    tmux_expect_no(tmux, "[modified]");
    tmux_expect_no(tmux, "FarAway");
}

static void a_taken_name_keeps_the_form_open(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "Enter C-w N e a r Enter");
    tmux_expect(tmux, "keeps the old name");
    tmux_expect(tmux, "Edit location Far");
    tmux_press(tmux, "Enter");
    tmux_expect_at_cursor(tmux, "Far");
    tmux_expect_no(tmux, "[modified]");
}

static void errors_are_marked_while_typing_and_lead_back(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "3 Enter End Enter");
    tmux_type(tmux, "int n = missing;");
    tmux_expect(tmux, "1 error");
    tmux_expect(tmux, " 2!int n = missing;");
    tmux_press(tmux, "Escape 1 Down");
    tmux_expect(tmux, "Train  1 error");
    tmux_press(tmux, "7 Enter");
    tmux_expect_at_cursor(tmux, "missing;");
    tmux_press(tmux, "C-u");
    tmux_expect(tmux, "0 errors");
    tmux_expect(tmux, "[editing]");
}

static void code_is_highlighted_and_clocks_are_underlined(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_expect_styled(tmux, "\\e\\[32m(\\e\\[49m)?clock\\e\\[39m \\e\\[4mx\\e");
    tmux_expect_styled(tmux, "\\[\\e\\[4mx\\e[^ ]* >= 10");
}

static void completion_knows_the_scope(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "4 Enter C-w");
    tmux_type(tmux, "He");
    tmux_expect(tmux, "Held  location");
    tmux_press(tmux, "Tab");
    tmux_expect(tmux, "Formula    E<> Train(0).Held");
}

static void definition_uses_and_back(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "f Enter Tab Home C-g");
    tmux_expect(tmux, "Globals [editing]");
    tmux_expect_at_cursor(tmux, "near[TRAINS]");
    tmux_press(tmux, "C-t");
    tmux_expect(tmux, "Closed -> Warning");
    tmux_press(tmux, "Escape C-o");
    tmux_expect(tmux, "Edit edge Far -> Near");
    tmux_expect_at_cursor(tmux, "near[id]!");
}

static void find_cut_and_paste_in_a_text(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "C-f");
    type_line(tmux, "TIME");
    tmux_expect(tmux, "is not in this text");
    tmux_press(tmux, "C-f");
    type_line(tmux, "time ");
    tmux_press(tmux, "C-x End Space C-v");
    tmux_expect(tmux, "clock x; //  in this location time");
}

static void a_text_goes_to_the_users_editor_and_back(void **state)
{
    Tmux *tmux = *state;
    tmux->environment = "EDITOR='sed -i s/time/ticks/'";
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "E");
    tmux_expect(tmux, "// ticks");
    tmux_press(tmux, "u");
    tmux_expect(tmux, "// time");
}

static void what_the_users_editor_wrote_outlives_a_hang_up(void **state)
{
    Tmux *tmux = *state;
    tmux->environment = "EDITOR='sed -i s/time/ticks/ \"$1\"; kill -HUP $PPID $$; :'";
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "E");
    assert_int_equal(tmux_exit_status(tmux), 3);
    tmux_restart(tmux, "train-gate.xml");
    tmux_expect_at_cursor(tmux, "r  recover them");
    tmux_press(tmux, "r");
    tmux_expect(tmux, "// ticks");
}

static void the_keys_for_what_comes_next_are_shown(void **state)
{
    Tmux *tmux = *state;
    tmux_start(tmux, "");
    tmux_expect(tmux, "new project");
    tmux_type(tmux, "project\r");
    tmux_expect(tmux, "@ instance");
    tmux_expect(tmux, "None yet. Q adds");
    tmux_type(tmux, "@Worker left\r@Worker right\r");
    tmux_expect(tmux, "( fork  ) join");
}

static void the_palette_searches_completes_and_remembers(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_type(tmux, ":turn round");
    tmux_expect(tmux, ">reverse             ~");
    tmux_press(tmux, "Escape");
    tmux_type(tmux, ":open G\t\r");
    tmux_expect(tmux, "2 Gate");
    tmux_press(tmux, "g");
    type_line(tmux, "ossi");
    tmux_expect_at_cursor(tmux, "Crossing");
    tmux_press(tmux, ": Up Up");
    tmux_expect(tmux, ":open Gate");
}

static void paths_complete_and_models_switch(void **state)
{
    Tmux *tmux = *state;
    scratch_write(tmux->scratch, "more models/second.xta",
                  "process Q() { state Only; init Only; } system Q;");
    tmux_open_example(tmux, "train-gate.xml");
    tmux_type(tmux, "omo\tse\t\r");
    tmux_expect(tmux, "second.xta (2 of 2)");
    tmux_expect_at_cursor(tmux, "Only");
    tmux_type(tmux, "Bgate\r");
    tmux_expect(tmux, "train-gate.xml (1 of 2)");
}

static void several_locations_are_deleted_as_one_step(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "Down Space Right Space");
    tmux_expect(tmux, "+Near");
    tmux_expect(tmux, "2 picked");
    tmux_press(tmux, "d Up");
    tmux_expect_no(tmux, "near[id]!");
    tmux_press(tmux, "u");
    tmux_expect_no(tmux, "[modified]");
}

static void a_file_that_changed_on_disk_is_noticed(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    scratch_write(tmux->scratch, "train-gate.xml", "<nta/>");
    tmux_press(tmux, "!");
    tmux_expect(tmux, "has changed on disk");
    tmux_press(tmux, "s");
    tmux_expect(tmux, "Question");
}

static void quitting_with_changes_asks(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "! q");
    tmux_expect(tmux, "Question");
    tmux_press(tmux, "Escape");
    tmux_expect_at_cursor(tmux, "U:Far");
    tmux_press(tmux, "q s");
    assert_int_equal(tmux_exit_status(tmux), 0);
    g_autofree char *saved = read_text(scratch_path(tmux->scratch, "train-gate.xml"));
    assert_contains(saved, "<urgent/>");
}

static void panels_fill_and_fold_and_the_drawing_zooms(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_press(tmux, "4 z");
    tmux_expect(tmux, "Train(0).Near --> Train(0).Crossing");
    tmux_expect_no(tmux, "Globals");
    tmux_press(tmux, "z 1 Z");
    tmux_expect(tmux, "folded away");
    tmux_expect_no(tmux, "Globals");
    tmux_press(tmux, "- -");
    tmux_expect(tmux, "names only");
    tmux_press(tmux, "+ Down f G");
    type_line(tmux, " && id >= 0 && id < 3");
    tmux_expect(tmux, "#2  -> Crossing  [x >= 10 && id >= 0 && id < 3]");
    tmux_press(tmux, "+ F Right");
    tmux_expect_at_cursor(tmux, "Held");
    tmux_expect(tmux, "hold[id]?");
}

static void a_very_large_component_is_a_list(void **state)
{
    Tmux *tmux = *state;
    g_autoptr(GString) states = g_string_new("S0"), edges = g_string_new("S999 -> S0 {}");
    for (int i = 1; i < 1000; i++) {
        g_string_append_printf(states, ", S%d", i);
        g_string_append_printf(edges, ", S%d -> S%d {}", i - 1, i);
    }
    g_autofree char *text = g_strdup_printf(
        "process P() { state %s; init S0; trans %s; } system P;", states->str, edges->str);
    scratch_write(tmux->scratch, "ring.xta", text);
    tmux_start(tmux, "ring.xta");
    tmux_expect_at_cursor(tmux, "S0");
    tmux_expect(tmux, "999 )───►((>S0<))───►( S1 )");
    tmux_press(tmux, "Down");
    tmux_expect_at_cursor(tmux, "  -> S1");
    tmux_press(tmux, "End Up");
    tmux_expect_at_cursor(tmux, "S999");
}

/* An argument chooses the tests whose names match it, as in "*paste*". */
int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        tmux_test(edit_check_step_and_save),
        tmux_test(build_two_processes_with_keys_alone),
        tmux_test(a_visit_to_a_form_is_one_undo_step),
        tmux_test(a_taken_name_keeps_the_form_open),
        tmux_test(errors_are_marked_while_typing_and_lead_back),
        tmux_test(code_is_highlighted_and_clocks_are_underlined),
        tmux_test(completion_knows_the_scope),
        tmux_test(definition_uses_and_back),
        tmux_test(find_cut_and_paste_in_a_text),
        tmux_test(a_text_goes_to_the_users_editor_and_back),
        tmux_test(what_the_users_editor_wrote_outlives_a_hang_up),
        tmux_test(the_keys_for_what_comes_next_are_shown),
        tmux_test(the_palette_searches_completes_and_remembers),
        tmux_test(paths_complete_and_models_switch),
        tmux_test(several_locations_are_deleted_as_one_step),
        tmux_test(a_file_that_changed_on_disk_is_noticed),
        tmux_test(quitting_with_changes_asks),
        tmux_test(panels_fill_and_fold_and_the_drawing_zooms),
        tmux_test(a_very_large_component_is_a_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
