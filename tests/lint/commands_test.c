/* Warnings and the communication view, as users reach them. */
#include "tests/screen/tmux.h"
#include "tests/shell/desk.h"
#include "tests/support/program.h"

#define TRAIN_GATE "examples/train-gate.xml"

static const char SHARING[] =
    "urgent broadcast chan alarm; int level, seen[2], own; void raise(int &n) { n = level; }\n"
    "process Pump(const int[0,1] id) { state A; init A; trans A -> A { assign raise(seen[id]); }; "
    "}\n"
    "process Guard() { state A; init A;\n"
    "  trans A -> A { guard seen[1] > own; sync alarm!; assign level = 1; }; }\n"
    "system Pump, Guard;\n";

static void open_text(Desk *desk, const char *text)
{
    g_autofree char *line =
        g_strconcat("open-file ", scratch_write(desk->scratch, "m.xta", text), NULL);
    desk_do(desk, line);
}

static void a_silence_is_one_step_and_survives_saving_in_each_format(G_GNUC_UNUSED void **state)
{
    static const char *const FILES[] = {"saved.xml", "saved.xta"};
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    desk_do(desk,
            "open Train\ndeclare int spare, extra;\nselect Near -> Crossing\nset guard x > 99");
    assert_contains(desk_do(desk, "messages"), "the variable 'spare' is never used (unused)");
    assert_contains(desk_do(desk, "silence"),
                    "SUBJECT\nimpossible-guard Train: Near -> Crossing (");
    assert_contains(desk_refuses(desk, "silence unused nothing"), "no warning unused is about");
    assert_lacks(desk_do(desk, "silence unused spare\nmessages"), "'spare'");
    assert_contains(desk_do(desk, "undo\nmessages"), "'spare'");
    desk_do(desk, "silence unused Train.spare\nsilence impossible-guard Train: Near -> Crossing");
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        const char *path = scratch_path(desk->scratch, FILES[i]);
        assert_int_equal(desk_try(desk, "save %s", path), REPLY_DONE);
        g_autoptr(Run) run = run_tazone(NULL, "check", "--json", "--uppaal", path, NULL);
        assert_int_equal(run->status, 0);
        assert_contains(run->out, "'extra'");
        assert_contains(run->out, "\"name\": \"unused\"");
        assert_lacks(run->out, "'spare'");
        assert_lacks(run->out, "impossible-guard");
    }
    assert_contains(desk_do(desk, "silence unused Train\nmessages"), "no errors or warnings");
    assert_contains(desk_do(desk, "unsilence"), "unused Train.spare (Train, declarations)");
    assert_contains(desk_do(desk, "unsilence unused Train\nunsilence unused Train.spare\nmessages"),
                    "'spare'");
    desk_refuses(desk, "unsilence unused Train.spare");
}

static void the_lists_follow_calls_parameters_and_indices(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    open_text(desk, SHARING);
    const char *said = desk_do(desk, "communication");
    assert_contains(
        said,
        "alarm: urgent broadcast channel\n  sent by Guard at A -> A\n  received by no process\n");
    assert_contains(said,
                    "level: variable\n  written by Guard at A -> A\n  read by Pump(0), Pump(1) at");
    assert_lacks(said, "own");
    assert_contains(desk_do(desk, "communication seen"),
                    "written by Pump(0), Pump(1) at A -> A: raise(seen[id])");
    assert_contains(desk_do(desk, "interface Guard"),
                    "In\n  reads seen (variable) from Pump(1)\nOut\n");
    assert_contains(desk_do(desk, "draw-communication seen"), "Pump(1) to Guard: writes seen");
    assert_lacks(desk->said->str, "Pump(0)");
    assert_contains(desk_refuses(desk, "draw-communication seen own"), "\"own\"");
    assert_contains(desk_refuses(desk, "interface Nobody"), "Nobody");
    desk_do(desk, "declare int broken");
    assert_contains(desk_refuses(desk, "communication"), "the model has an error");
}

static void every_row_is_a_jump(G_GNUC_UNUSED void **state)
{
    static const char *const LINES[] = {"communication", "communication go", "draw-communication"};
    g_autoptr(Desk) desk = desk_new(TRAIN_GATE);
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        g_autoptr(Reply) reply = desk_reply(desk, LINES[i]);
        assert_true(reply->rows->len >= 3);
        for (guint r = 0; r < reply->rows->len; r++) {
            g_autoptr(Reply) jump = commands_choose(desk->commands, reply->rows->pdata[r]);
            assert_int_not_equal(jump->focus.element, NO_ELEMENT);
        }
    }
}

static void many_processes_are_drawn_by_component(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    open_text(desk,
              "chan next[40]; process Node(const int[0,39] i) { state A; init A; trans\n"
              "A -> A { sync next[(i + 1) % 40]!; }, A -> A { sync next[i]?; }; } system Node;");
    assert_string_equal(desk_do(desk, "draw-communication"),
                        "Communication\nNode x40\n  Node x40 to Node x40: sends next\n");
}

static void a_project_is_drawn_one_level_at_a_time(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    assert_int_equal(desk_try(desk, "new %s", scratch_path(desk->scratch, "house")), REPLY_DONE);
    desk_do(desk, "declare chan order, heat;\nadd-instance Guest guest\nopen Main\n"
                  "add-instance Kitchen kitchen\nopen Kitchen\nadd-instance Cook cook\n"
                  "open Kitchen\nadd-instance Oven oven\n"
                  "open Guest\nadd-edge Start End\nset sync order!\n"
                  "open Cook\nadd-location Busy\nadd-edge Start Busy\nset sync order?\n"
                  "add-edge Busy End\nset sync heat!\n"
                  "open Oven\nadd-edge Start End\nset sync heat?");
    assert_string_equal(desk_do(desk, "open Main\ndraw-communication"),
                        "Communication\nguest\n  guest to kitchen: sends order\nkitchen\n");
    const char *said = desk_do(desk, "open Oven\ndraw-communication");
    assert_contains(said, "(outside) to kitchen.cook: sends order");
    assert_contains(said, "kitchen.cook to kitchen.oven: sends heat");
    assert_contains(desk_do(desk, "interface Kitchen"),
                    "In\n  receives order (channel) from guest\nOut\n  nothing");
}

static void the_screen_draws_the_processes_and_jumps_from_an_arrow(void **state)
{
    Tmux *tmux = *state;
    tmux_open_example(tmux, "train-gate.xml");
    tmux_type(tmux, ":draw-communication go\r");
    tmux_expect(tmux, "Picture");
    tmux_expect(tmux, " Train(2) ");
    tmux_press(tmux, "Down");
    tmux_expect(tmux, "Gate to Train(0): sends go");
    tmux_press(tmux, "Enter");
    tmux_expect_at_cursor(tmux, "go[");
}

static void a_silence_follows_a_rename(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    desk_try(
        desk, "open-file %s",
        scratch_write(
            desk->scratch, "m.xta",
            "int a, ab; chan c;\n// tazone-ignore unused: ab ,a -- a stays\n"
            "process P() { clock x; int A;\n// tazone-ignore unused: A\n"
            "// tazone-ignore impossible-guard: Z -> B\n// tazone-ignore never-received: c\n"
            "state Z { x <= 1 }, B; init Z; trans Z -> B { guard x > 2; }, B -> B { sync c!; }; }\n"
            "process Q() { int a;\n// tazone-ignore unused: a\n// tazone-ignore shadowed: a\n"
            "state Z; init Z; }\nsystem P, Q;\n"));
    assert_contains(desk_do(desk, "messages"), "no errors or warnings");
    assert_contains(desk_do(desk, "open P\nrename-symbol a longer\nrename-symbol ab b\n"
                                  "rename-symbol A local\nrename-symbol c call\nselect Z\n"
                                  "set name First\nrename-symbol B Second\nmessages"),
                    "no errors or warnings");
    assert_contains(desk_do(desk, "lines globals"), "unused: b ,longer -- a stays");
    assert_contains(desk_do(desk, "lines declarations"), "impossible-guard: First -> Second");
    assert_contains(desk_do(desk, "undo\nlines declarations"), "impossible-guard: First -> B");
}

static void warnings_from_reading_can_be_silenced(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk =
        desk_from_xta("int[1,3] n; bool a; int f() {}\n"
                      "process P() { state A; init A; trans A -> A { guard not a && f() > 0; "
                      "assign n == 1; }; }\n"
                      "system P;\n");
    desk_do(desk, "add-query E<> not a && n > 0");
    static const char *const WARNINGS[][2] = {{"no-initialiser", "n"},
                                              {"missing-return", "f"},
                                              {"no-effect", "P: A -> A"},
                                              {"old-precedence", "P: A -> A"},
                                              {"old-precedence", "query 1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(WARNINGS); i++) {
        g_autofree char *named = g_strdup_printf("(%s)", WARNINGS[i][0]);
        g_autofree char *offered = g_strdup_printf("%s %s (", WARNINGS[i][0], WARNINGS[i][1]);
        assert_contains(desk_do(desk, "messages"), named);
        assert_contains(desk_do(desk, "silence"), offered);
        desk_do_format(desk, "silence %s %s", WARNINGS[i][0], WARNINGS[i][1]);
        assert_lacks(desk_do(desk, "silence"), offered);
    }
    assert_contains(desk_do(desk, "messages"), "no errors or warnings");
    assert_contains(desk_do(desk, "unsilence no-initialiser n\nmessages"), "(no-initialiser)");
}

int main(void)
{
    g_autoptr(Scratch) isolation = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_silence_is_one_step_and_survives_saving_in_each_format),
        cmocka_unit_test(the_lists_follow_calls_parameters_and_indices),
        cmocka_unit_test(every_row_is_a_jump),
        cmocka_unit_test(many_processes_are_drawn_by_component),
        cmocka_unit_test(a_project_is_drawn_one_level_at_a_time),
        tmux_test(the_screen_draws_the_processes_and_jumps_from_an_arrow),
        cmocka_unit_test(a_silence_follows_a_rename),
        cmocka_unit_test(warnings_from_reading_can_be_silenced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
