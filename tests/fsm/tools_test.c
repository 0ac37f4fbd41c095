/* The finite-state tools as commands, and from the command line. */
#include "tests/shell/desk.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#define BUFFER "examples/buffer.xml"

static void two_cells_are_a_buffer_of_two(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(BUFFER);
    assert_contains(desk_do(desk, "messages"), "no errors or warnings");
    assert_contains(desk_do(desk, "product Left Right"),
                    "added Left_Right, with 4 locations and 5 edges");
    const char *said = desk_do(desk, "compare Left_Right Buffer");
    assert_contains(said, "holds: every trace of Buffer is one of Left_Right");
    assert_contains(said, "holds: they are weakly bisimilar");
    assert_contains(said, "FAILS: they are not strongly bisimilar");
    assert_contains(desk_do(desk, "minimise"), "added Left_Right_min, with 3 locations");
    assert_contains(desk_do(desk, "check-deterministic"), "is deterministic");
    assert_contains(desk_do(desk, "messages"), "no errors or warnings");
    assert_contains(desk_do(desk, "compare Buffer Moody traces"), "holds");
    assert_lacks(desk->said->str, "FAILS");
    assert_contains(desk_do(desk, "compare Buffer Moody weak-bisimulation"),
                    "Moody cannot, in Sulking");
    assert_contains(desk_do(desk, "check-deterministic Moody"),
                    "in Empty, at the start, put? leads to One or Sulking");
    assert_contains(desk_do(desk, "check-inputs Buffer"), "in Two, after put? put?: put?");
    assert_contains(desk_do(desk, "table Buffer"),
                    "from   get!   put?\nEmpty  -      One\nOne    Empty  Two\n");
    assert_contains(desk_do(desk, "table Moody lines"), "Empty: put? to One or Sulking\n");
}

static void each_new_component_is_one_undo_step_with_a_free_name(G_GNUC_UNUSED void **state)
{
    static const char *const LINES[] = {
        "hide Left pass",     "determinise Moody", "minimise Moody bisimulation",
        "product Left Right", "union Left Right",  "intersection Buffer Moody"};
    g_autoptr(Desk) desk = desk_new(BUFFER);
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++) {
        assert_contains(desk_do(desk, LINES[i]), "added ");
        g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
        g_autoptr(GPtrArray) locations =
            element_children(model_component(desk_model(desk)), ELEMENT_LOCATION);
        for (guint l = 0; l < locations->len; l++)
            assert_true(g_hash_table_add(
                places, (char *)element_text(locations->pdata[l], FIELD_POSITION)));
        assert_lacks(desk_do(desk, "messages"), "error:");
        desk_do(desk, "undo");
        assert_false(model_is_modified(desk_model(desk)));
    }
    assert_contains(desk_do(desk, "determinise Moody\ndeterminise Moody"), "added Moody_det2");
}

static void constants_selects_and_parameters_are_worked_out(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_from_xta(
        "const int N = 3; chan go[N], golf; int next(int i) { return (i + 1) % N; }\n"
        "process P(const int[0,1] id) { clock spare; state B, A; init A; trans\n"
        "  A -> B { select i : int[0,N-1]; guard i != id; sync go[next(i)]!; }, B -> A { "
        "sync golf?; }; }\n"
        "system P;");
    assert_contains(desk_do(desk, "table P(1) lines"),
                    "A: go[0]! to B; go[1]! to B\nB: golf? to A");
    assert_contains(desk_refuses(desk, "table P"), "name one of its processes, such as P(0)");
    assert_contains(desk_do(desk, "compare P(0) P(1) inclusion"),
                    "P(0) has a trace that P(1) lacks: go[2]!");
    assert_contains(desk_do(desk, "hide P(1) go!\ntable P_1_hidden lines"),
                    "A: tau to B\nB: golf? to A");
    assert_contains(desk_refuses(desk, "hide P(1) go?"), "no action \"go?\"");
}

static void what_is_no_machine_is_refused_with_the_reason(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_from_xta(
        "int n; chan c; void bump() { n++; }\n"
        "process Timed() { clock x; state A { x <= 1 }; init A; }\n"
        "process Counting() { state A; init A; trans A -> A { assign bump(); }; }\n"
        "process Hasty() { state A; commit A; init A; }\n"
        "process Own() { chan mine; state A; init A; trans A -> A { sync mine!; }; }\n"
        "process Shadow() { chan c; state A; init A; trans A -> A { sync c!; }; }\n"
        "process Taker() { state A; init A; trans A -> A { sync c?; }; }\n"
        "process Broken() { state A; init A; trans A -> A { sync nothing!; }; }\n"
        "system Hasty;");
    assert_contains(desk_refuses(desk, "minimise Timed"),
                    "Timed is timed: it reads the clock x at A");
    assert_contains(desk_refuses(desk, "table Counting"),
                    "has data: it sets the variable n at A -> A");
    assert_contains(desk_refuses(desk, "product Hasty Hasty"), "committed");
    assert_contains(desk_refuses(desk, "product Taker Shadow"), "c! is on a local channel");
    assert_contains(desk_refuses(desk, "determinise Own"), "could not write mine!");
    assert_contains(desk_refuses(desk, "table Broken"), "'nothing' is not declared");
    assert_contains(desk_refuses(desk, "compare Hasty Nobody"), "Nobody");
    assert_false(model_is_modified(desk_model(desk)));
}

/* Its deterministic form must remember the last 16 letters. */
static void a_result_past_the_limit_is_refused(G_GNUC_UNUSED void **state)
{
    g_autoptr(GString) text = g_string_new("chan a, b, end; process P() { state S0");
    for (int i = 1; i <= 16; i++)
        g_string_append_printf(text, ", S%d", i);
    g_string_append(
        text,
        "; init S0; trans S0 -> S0 { sync a!; }, S0 -> S0 { sync b!; }, S0 -> S1 { sync a!; }");
    for (int i = 1; i < 16; i++)
        g_string_append_printf(text, ", S%d -> S%d { sync a!; }, -> S%d { sync b!; }", i, i + 1,
                               i + 1);
    g_autoptr(Desk) desk = desk_from_xta(g_string_append(text, "; } system P;")->str);
    assert_contains(desk_refuses(desk, "determinise P"), "limit of 2000 states");
}

static void a_project_gets_a_valid_component_that_survives_saving(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new(NULL);
    const char *path = scratch_path(desk->scratch, "project");
    assert_int_equal(desk_try(desk, "new %s", path), REPLY_DONE);
    desk_do(
        desk,
        "declare broadcast chan go;\nadd-component Part\nadd-location Busy\nadd-edge Start Busy\n"
        "set sync go!\nadd-edge Busy End\nminimise\nsave");
    g_autoptr(Run) run =
        run_tazone(NULL, "fsm", path, "compare", "Part", "Part_min", "traces", NULL);
    assert_int_equal(run->status, 0);
    g_autoptr(Run) check = run_tazone(NULL, "check", path, NULL);
    assert_int_equal(check->status, 0);
}

static void the_command_line_chains_tools_and_exits_with_the_verdict(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *model = scratch_copy(scratch, BUFFER), *out = scratch_path(scratch, "out.xml");
    g_autoptr(Run) shown =
        run_tazone(NULL, "fsm", model, "product", "Left", "Right", "then", "minimise", NULL);
    assert_int_equal(shown->status, 0);
    assert_contains(shown->out, "Transitions of Left_Right_min");
    g_autoptr(Run) saved =
        run_tazone(NULL, "fsm", model, "product", "Left", "Right", "-o", out, "--json", NULL);
    assert_contains(saved->out, "\"status\": \"done\", \"component\": \"Left_Right\"");
    g_autoptr(Run) weak =
        run_tazone(NULL, "fsm", out, "compare", "Left_Right", "Buffer", "weak-bisimulation", NULL);
    assert_int_equal(weak->status, 0);
    g_autoptr(Run) strong =
        run_tazone(NULL, "fsm", out, "compare", "Left_Right", "Buffer", "bisimulation", NULL);
    assert_int_equal(strong->status, 1);
    g_autoptr(Run) other = run_tazone(NULL, "fsm", model, "delete-component", "-o", model, NULL);
    assert_int_equal(other->status, 2);
    assert_contains(other->err, "is no tool");
    g_autoptr(Run) absent = run_tazone(NULL, "fsm", scratch_path(scratch, "no.xml"), "table", NULL);
    assert_int_equal(absent->status, 2);
    g_autofree char *now = read_text(model);
    g_autofree char *before = read_text(source_path(BUFFER));
    assert_string_equal(now, before);
}

static void american_spellings_are_accepted(G_GNUC_UNUSED void **state)
{
    g_autoptr(Run) run = run_tazone(NULL, "fsm", source_path(BUFFER), "determinize", "Moody",
                                    "then", "minimize", NULL);
    assert_int_equal(run->status, 0);
    assert_contains(run->out, "added Moody_det_min");
}

int main(void)
{
    g_autoptr(Scratch) isolation = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_cells_are_a_buffer_of_two),
        cmocka_unit_test(each_new_component_is_one_undo_step_with_a_free_name),
        cmocka_unit_test(constants_selects_and_parameters_are_worked_out),
        cmocka_unit_test(what_is_no_machine_is_refused_with_the_reason),
        cmocka_unit_test(a_result_past_the_limit_is_refused),
        cmocka_unit_test(a_project_gets_a_valid_component_that_survives_saving),
        cmocka_unit_test(the_command_line_chains_tools_and_exits_with_the_verdict),
        cmocka_unit_test(american_spellings_are_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
