/* A flat copy answers as its project does, however the names of the project are chosen. */
#include "core/export/flat.h"
#include "tests/hierarchy/projects.h"
#include "tests/support/program.h"

static void helpers_keep_clear_of_the_users_names(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_project(
        "declare int finished = 7, start_F0 = 1, Idle = 2, a_waiting;\nadd-instance A "
        "a\nadd-instance A b\n"
        "add-fork a b\nadd-join a b\nadd-edge Start F0\nadd-edge J1 End\nopen A\n"
        "add-location End_finishing\nadd-location finished\nadd-edge Start End_finishing\n"
        "add-edge End_finishing finished\nset update finished += start_F0 + Idle\nadd-edge "
        "finished End\n"
        "add-query sup{Main.End}: finished\nadd-query A[] a.End_finishing imply finished < 13\n"
        "add-query E<> a.finished && !b.running\nadd-query A[] Main.running && (Main.End imply !a "
        ". /* */ running)");
    assert_answers(desk, "13 satisfied not-satisfied satisfied");
}

static void locals_are_passed_down_any_depth(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_project(
        "declare int i, j;\nadd-instance Outer one i, 2\nadd-instance Outer two j, 3\n"
        "open Outer\nset-component parameters int &out, const int N\n"
        "declare typedef struct { int n; } box_t; box_t box; int cells[N];\n"
        "declare int twice() { int i = 2; return i * box.n + out; }\n"
        "add-instance Middle middle box.n, cells[N - 1], N + 1\nadd-edge Start middle\n"
        "add-location Back\nadd-edge middle Back\nadd-edge Back End\nset select i : int[1, 1]\n"
        "set update out = i, out = twice()\n"
        "open Middle\nset-component parameters int &a, int &b, int count\n"
        "add-instance Inner inner a, b\nadd-edge Start inner\nset update b = ++count\nadd-edge "
        "inner End\n"
        "open Inner\nset-component parameters int &to, int &from\nadd-edge Start End\nset update "
        "to = from\n"
        "add-query sup: i\nadd-query sup: j\nadd-query sup: two.box.n\nadd-query sup: "
        "one_middle.count\n"
        "add-query A[] two.End imply two.out == j && two.middle.inner.to == two.cells[two.N - 1]\n"
        "add-query E<> one.twice() == 17");
    assert_answers(desk, "9 11 5 4 satisfied satisfied");
}

static void broadcast_receivers_keep_their_order(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_project(
        "declare broadcast chan go; int digits;\nadd-edge Start End\nset sync go!\n"
        "add-component Leaf\nset-component parameters const int D\nadd-edge Start End\nset sync "
        "go?\n"
        "set update digits = 10 * digits + D\n"
        "add-component Node\nadd-instance Leaf leaf 1\nadd-edge Start End\nset sync go?\n"
        "set update digits = 10 * digits + 2\n"
        "open Main\nadd-instance Node\nadd-instance Leaf last 3\nadd-query sup: digits");
    assert_answers(desk, "123");
}

static void a_project_with_errors_is_not_flattened(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_project("add-edge Start End\nset guard nothing\nsave");
    const char *flat = scratch_path(desk->scratch, "flat.xml");
    g_autoptr(Run) run = run_tazone(NULL, "convert", desk->path, flat, NULL);
    assert_int_equal(run->status, 2);
    assert_contains(run->err, "Main: Start -> End: 'nothing' is not declared");
    assert_false(g_file_test(flat, G_FILE_TEST_EXISTS));
}

static void a_flat_model_comes_back_from_a_folder(G_GNUC_UNUSED void **state)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *paths[] = {source_path("examples/fischer.xml"), scratch_path(scratch, "fischer"),
                           scratch_path(scratch, "back.xta")};
    g_autoptr(ModelFile) original = model_file_open(paths[0], NULL);
    g_autofree char *expected = answers_of(model_file_document(original));
    for (size_t i = 1; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(Run) run = run_tazone(NULL, "convert", paths[i - 1], paths[i], NULL);
        assert_int_equal(run->status, 0);
        g_autoptr(ModelFile) file = model_file_open(paths[i], NULL);
        g_autofree char *answers = answers_of(model_file_document(file));
        assert_string_equal(answers, expected);
    }
}

int main(void)
{
    g_autoptr(Scratch) folders = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(helpers_keep_clear_of_the_users_names),
        cmocka_unit_test(locals_are_passed_down_any_depth),
        cmocka_unit_test(broadcast_receivers_keep_their_order),
        cmocka_unit_test(a_project_with_errors_is_not_flattened),
        cmocka_unit_test(a_flat_model_comes_back_from_a_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
