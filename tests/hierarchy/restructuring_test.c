/* Each refactoring keeps the answers, rewrites the queries, and is undone in one step. */
#include "tests/hierarchy/projects.h"

#define KITCHEN "satisfied satisfied not-satisfied satisfied >=29 <=37"
#define assert_query(desk, name, text)                                                             \
    assert_string_equal(desk_text(desk, name, FIELD_FORMULA), text)

static void undo_restores_the_saved_state(Desk *desk)
{
    assert_true(model_is_modified(desk_model(desk)));
    desk_do(desk, "undo");
    assert_false(model_is_modified(desk_model(desk)));
}

static void extracting_passes_the_locals_on(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_copy("examples/kitchen");
    assert_string_equal(desk_do(desk, "open Hob\nselect Simmering\nextract Pot"),
                        "extracted Pot, which runs as the instance pot\n");
    assert_string_equal(desk_text(desk, "Pot", FIELD_PARAMETERS),
                        "const int SHORTEST, const int LONGEST, clock &x");
    assert_string_equal(desk_text(desk, "pot", FIELD_ARGUMENTS), "SHORTEST, LONGEST, x");
    assert_query(desk, "query 1", "E<> kitchen.oven.Hot && kitchen.rice.pot.Simmering");
    g_autofree char *messages = messages_of(model_document(desk_model(desk)));
    assert_string_equal(messages, "");
    assert_answers(desk, KITCHEN);
    undo_restores_the_saved_state(desk);
}

static void extracting_takes_calls_along(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_copy("examples/kitchen");
    desk_do(desk,
            "open Kitchen\npick F0\npick oven\npick rice\npick sauce\npick J1\nextract Range");
    assert_query(desk, "query 3", "E<> kitchen.range.rice.Simmering && kitchen.range.oven.End");
    assert_answers(desk, KITCHEN);
    desk_do(desk, "open Main\npick kitchen\npick Served\nextract Dinner meal\nsave\nreload");
    assert_query(desk, "query 4", "meal.kitchen.running --> meal.Served");
    assert_answers(desk, KITCHEN);
}

static void extracting_says_why_it_cannot(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"open Oven\nselect Start", "leave out Start"},
        {"open Kitchen\nselect oven", "the leg F0 -> oven would be cut"},
        {"open Oven\nadd-edge Start Hot\npick Heating\npick Hot",
         "lead in to both Heating and Hot"},
        {"open Oven\nadd-edge Heating End\nselect Heating", "lead out to both Hot and End"},
        {"open Oven\nadd-location Apart", "no edge leads into what is picked"},
        {"open Oven\nselect Hot -> End", "pick the locations"},
        {"open Oven\ndeclare bool f() { return true; }\nselect Hot\nset invariant f()",
         "the function f belongs to Oven"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Desk) desk = desk_with_copy("examples/kitchen");
        desk_do(desk, cases[i][0]);
        desk_do(desk, "save");
        assert_contains(desk_refuses(desk, "extract Part"), cases[i][1]);
        assert_false(model_is_modified(desk_model(desk)));
    }
}

static void extracting_warns_where_an_invariant_was_a_guard(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_copy("examples/kitchen");
    assert_contains(
        desk_do(desk, "open Oven\nselect Heating -> Hot\nset update\nselect Hot\nextract Part"),
        "if the invariant of Hot is false after what was Heating -> Hot");
}

static void extracting_names_the_queries_that_see_the_call(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_project(
        "declare bool busy;\nadd-location Work\nadd-edge Start Work\nset update busy = true\n"
        "add-edge Work End\nset update busy = false\n"
        "add-query A[] Main.Work imply busy\nadd-query A[] busy imply Main.Work\n"
        "add-query E<> Main.End && !busy\nadd-query E<> !busy && !Main.Start && !Main.End\n"
        "add-query sup: busy - Main.Work");
    assert_answers(desk, "satisfied satisfied satisfied not-satisfied 0");
    const char *reply = desk_do(desk, "select Work\nextract Job");
    assert_null(strstr(reply, "query 1"));
    assert_contains(reply, "query 2 may change its answer");
    assert_null(strstr(reply, "query 3"));
    assert_contains(reply, "query 4 may change its answer");
    assert_contains(reply, "query 5 may change its answer");
    assert_answers(desk, "satisfied not-satisfied satisfied satisfied 1");
}

static void extracting_warns_of_a_broadcast_that_may_be_missed(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_project(
        "declare chan ask; broadcast chan tell;\nadd-instance Other\n"
        "add-location Wait\nadd-edge Start Wait\nset sync ask!\nadd-edge Wait End\nset sync tell?\n"
        "open Other\nadd-location Asked\nset urgency committed\nadd-edge Start Asked\n"
        "set sync ask?\nadd-edge Asked End\nset sync tell!\nadd-query E<> other.End && Main.Wait");
    assert_answers(desk, "not-satisfied");
    assert_contains(desk_do(desk, "open Main\nselect Wait\nextract Part"),
                    "a committed process can move before Wait is entered");
    assert_answers(desk, "satisfied");
}

static void a_quantifier_gives_way_to_a_new_name(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_project(
        "declare int i = 7;\nadd-instance Outer outer i\n"
        "open Outer\nset-component parameters int &out\ndeclare int k = 7;\n"
        "add-instance Inner inner k\nopen Inner\nset-component parameters int &to\n"
        "add-query A[] forall (i : int[0, 1]) outer.out > i\n"
        "add-query A[] forall (k : int[0, 1]) outer.k > k");
    assert_answers(desk, "satisfied satisfied");
    desk_do(desk, "open Outer\nset-component parameters\nmake-main");
    assert_query(desk, "query 2", "A[] forall (k_2 : int[0, 1]) k > k_2");

    g_autoptr(Desk) flat = desk_with_xta("process P() { int k = 7; state A; init A; } system P;",
                                         "A[] forall (k : int[0, 1]) P.k > k");
    desk_do(flat, "make-project");
    assert_answers(flat, "satisfied");
}

static void replacing_follows_names_and_roles(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_copy("examples/kitchen");
    desk_do(desk, "select Oven.End\nset name Done\nadd-query E<> kitchen_rice.End && "
                  "kitchen.sauce.End\nsave");
    assert_contains(
        desk_do(desk, "select Kitchen.rice\nreplace-component Oven"),
        "query 1 needs mending: 'kitchen.rice' has no location or variable 'Simmering'");
    assert_query(desk, "query 7", "E<> kitchen_rice.Done && kitchen.sauce.End");
    assert_string_equal(desk_text(desk, "rice", FIELD_ARGUMENTS), "");
    assert_contains(desk_refuses(desk, "replace-component Main"), "would contain itself");
    undo_restores_the_saved_state(desk);
}

static void renumbering_keeps_what_queries_mean(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_project(
        "add-instance A a\nadd-edge Start a\nadd-location Late\nadd-edge a Late\nopen A\n"
        "add-edge Start End\nadd-query E<> Main.L4 && !a.L3\nadd-query E<> (Main).L1\nadd-query "
        "E<> Main.Late\nsave");
    assert_answers(desk, "satisfied not-satisfied satisfied");
    desk_do(desk, "renumber");
    assert_query(desk, "query 1", "E<> Main.L1 && !a.L4");
    assert_query(desk, "query 2", "E<> (Main.L2)");
    assert_query(desk, "query 3", "E<> Main.Late");
    assert_answers(desk, "satisfied not-satisfied satisfied");
    assert_contains(desk_do(desk, "renumber"), "in order already");
    undo_restores_the_saved_state(desk);
}

static void a_new_main_component_takes_the_globals(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_copy("examples/kitchen");
    assert_contains(desk_refuses(desk, "make-main Hob"), "Hob has parameters");
    assert_contains(desk_do(desk, "add-query E<> kitchen.x > 1\nsave\nmake-main Kitchen"),
                    "query 5 needs mending");
    assert_query(desk, "query 1", "E<> oven.Hot && rice.Simmering");
    assert_query(desk, "query 2", "A[] Kitchen.Plating imply ready == 3");
    assert_query(desk, "query 7", "E<> x > 1");
    assert_contains(desk_text(desk, "Kitchen", FIELD_DECLARATIONS),
                    "ready; // dishes that are done\nclock x;");
    undo_restores_the_saved_state(desk);

    desk_do(desk, "add-component Evening\nadd-instance Main dinner\nmake-main");
    assert_query(desk, "query 4", "dinner.kitchen.running --> dinner.Served");
    assert_answers(desk, KITCHEN " satisfied");
}

static void templates_become_components(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk =
        desk_with_xta("int total; typedef int[0, 1] id_t;\n"
                      "process P(const id_t id, const int step, int &sum) { clock x; state A { x "
                      "<= step }, B; init A;\n"
                      "  trans A -> B { guard x == step; assign sum += step; }; }\n"
                      "process Main() { state Only; init Only; }\n"
                      "Q(const id_t i) = P(i, 2 * (i + 1), total); R = Q(1);\n"
                      "system Q, R, Main;",
                      "sup: total\nA[] (forall (i : id_t) Q(i).B) imply total >= 6\nsup{Q(0).A}: "
                      "Q(0).x\nE<> R.B && Q(0).A && Main.Only\n");
    assert_answers(desk, "10 satisfied <=2 not-satisfied");
    assert_string_equal(desk_do(desk, "make-project"),
                        "now a project, with the main component System\n");
    assert_string_equal(desk_text(desk, "Q_1", FIELD_ARGUMENTS), "1, 2 * (1 + 1), total");
    assert_query(desk, "query 2",
                 "A[] (forall (i : id_t) (i == 0 ? Q_0.B : Q_1.B)) imply total >= 6");
    assert_answers(desk, "10 satisfied <=2 not-satisfied");
    undo_restores_the_saved_state(desk);
}

static void a_lone_process_becomes_the_main_component(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk =
        desk_with_xta("int g = 2; process P() { int n; state A, L0; init A; trans A -> L0 { assign "
                      "n = g; }; } One = P(); system One;",
                      "A[] One.L0 == (One.n == 2)\n");
    desk_do(desk, "make-project");
    assert_query(desk, "query 1", "A[] P.L1 == (n == 2)");
    assert_answers(desk, "satisfied");
}

static void what_a_project_cannot_hold_is_refused(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"process P() { state A; init A; } Q = P(); system P < Q;", "no priorities"},
        {"process P() { state A { y < 1 }; init A; } system P;", "first mend the error in P.A"},
        {"process P() { state A; branchpoint B; init A; trans A -> B {}, B -> A {}; } system P;",
         "branch points"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Desk) desk = desk_with_xta(cases[i][0], "");
        assert_contains(desk_refuses(desk, "make-project"), cases[i][1]);
        assert_false(model_is_modified(desk_model(desk)));
    }
}

int main(void)
{
    g_autoptr(Scratch) folders = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extracting_passes_the_locals_on),
        cmocka_unit_test(extracting_takes_calls_along),
        cmocka_unit_test(extracting_says_why_it_cannot),
        cmocka_unit_test(extracting_warns_where_an_invariant_was_a_guard),
        cmocka_unit_test(extracting_names_the_queries_that_see_the_call),
        cmocka_unit_test(extracting_warns_of_a_broadcast_that_may_be_missed),
        cmocka_unit_test(a_quantifier_gives_way_to_a_new_name),
        cmocka_unit_test(replacing_follows_names_and_roles),
        cmocka_unit_test(renumbering_keeps_what_queries_mean),
        cmocka_unit_test(a_new_main_component_takes_the_globals),
        cmocka_unit_test(templates_become_components),
        cmocka_unit_test(a_lone_process_becomes_the_main_component),
        cmocka_unit_test(what_a_project_cannot_hold_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
