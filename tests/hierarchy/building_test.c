/* The commands that build a project and move through it. */
#include "core/hierarchy/identity.h"
#include "tests/hierarchy/projects.h"
#include "tests/support/models.h"

static void a_fork_and_a_join_take_the_picked_instances(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_project("declare clock t;");
    assert_contains(desk_do(desk, "add-instance Wait"), "its component Wait is new");
    desk_do(desk,
            "enter\nset-component parameters const int N\nselect Start\nset invariant t <= N\n"
            "add-edge Start End\nset guard t == N\nleave\nset arguments 2");
    assert_contains(desk_do(desk, "add-instance Wait"),
                    "wait_2\nit needs arguments for (const int N)");
    desk_do(desk,
            "set arguments 5\nselect Start\nset urgency urgent\npick wait\npick wait_2\nadd-fork\n"
            "add-join wait, wait_2\nadd-edge Start F0\nadd-edge J1 End\n"
            "add-query inf{Main.End}: t\nadd-query A<> Main.End");
    assert_answers(desk, ">=5 not-satisfied");
    desk_do(desk, "returns immediate\nsave\nreload");
    assert_contains(desk_do(desk, "returns"), "returns are immediate");
    assert_answers(desk, ">=5 satisfied");
}

static void what_breaks_a_rule_is_refused(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_copy("examples/kitchen");
    desk_do(desk, "open Oven");
    assert_contains(desk_refuses(desk, "add-instance Main"), "Main contains Oven");
    assert_contains(desk_refuses(desk, "add-instance Oven"), "cannot contain itself");
    assert_contains(desk_refuses(desk, "add-instance New Hot"), "Hot is taken");
    assert_contains(desk_refuses(desk, "add-fork Hot"), "Hot is no instance");
    assert_contains(desk_refuses(desk, "add-edge End Hot"), "no edge may leave the final");
    desk_do(desk, "open Kitchen\nselect F0");
    assert_contains(desk_refuses(desk, "connect Fresh"), "must lead to an instance");
    desk_do(desk, "select F0 -> oven");
    assert_contains(desk_refuses(desk, "set guard true"), "a leg only says who takes part");
    assert_false(model_is_modified(desk_model(desk)));
}

static void another_location_becomes_the_final_one(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_project("add-location Done");
    assert_contains(desk_do(desk, "make-final\ndescribe"), "Done, location, final");
    assert_lacks(desk_do(desk, "select End\ndescribe"), "final");
    desk_do(desk, "select Start");
    assert_contains(desk_refuses(desk, "make-final"), "both initial and final");
}

static void leaving_goes_back_the_way_that_was_entered(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_copy("examples/scheduler");
    assert_contains(desk_do(desk, "open Main\nenter motor\nenter job"),
                    "in Main > motor > job, which runs Job");
    assert_contains(desk_do(desk, "instances"),
                    "    [Jo] job: Job(BEST, WORST), called, path motor.job, open\n");
    assert_contains(desk_do(desk, "leave"), "in Main > motor,");
    desk_do(desk, "leave");
    assert_int_equal(model_selected(desk_model(desk))->id, desk_element(desk, "motor"));
    assert_contains(desk_do(desk, "describe"), "motor, instance, always running");
    assert_contains(desk_refuses(desk, "leave"), "this is the main component");
    assert_contains(desk_do(desk, "enter logger.job"), "in Main > logger > job");
    assert_contains(desk_do(desk, "open Task"), "Task");
    assert_contains(desk_do(desk, "instances"), "logger: Task(2, 40, 4, 6), always running, open");
    assert_contains(desk_refuses(desk, "enter nobody"), "no instance \"nobody\"");
    assert_contains(desk_do(desk, "add-component Spare\ninstances"), "[Sp] Spare, unused");
}

static Identity identity_named(const Desk *desk, const char *name)
{
    return element_identity(
        document_find(model_document(desk_model(desk)), desk_element(desk, name)));
}

static void components_differ_in_tag_and_colour(G_GNUC_UNUSED void **state)
{
    static const char *const names[] = {"Main", "Map", "MainLoop", "M", "Ma", "m"};
    g_autoptr(Desk) desk = desk_with_project("add-instance Map inner");
    for (size_t i = 2; i < G_N_ELEMENTS(names); i++)
        assert_int_equal(desk_try(desk, "add-component %s", names[i]), REPLY_DONE);
    Identity before = identity_named(desk, "Map");
    desk_do(desk, "save\nreload");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        for (size_t j = 0; j < i; j++) {
            Identity a = identity_named(desk, names[i]), b = identity_named(desk, names[j]);
            assert_string_not_equal(a.tag, b.tag);
            assert_string_not_equal(a.colour, b.colour);
        }
    Identity instance = identity_named(desk, "Main.inner"),
             looping = identity_named(desk, "MainLoop");
    assert_string_equal(instance.tag, before.tag);
    assert_string_equal(instance.colour, before.colour);
    assert_string_equal(looping.tag, "[ML]");
    desk_do(desk, "open Map\nduplicate-component");
    Identity copy = identity_named(desk, "Map2");
    assert_string_not_equal(copy.colour, before.colour);
}

static void renaming_and_deleting_reach_the_instances(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_copy("examples/kitchen");
    desk_do(desk, "add-query E<> kitchen_oven.Hot\nselect Kitchen.oven\nset name stove\nopen Hob\n"
                  "set-component name Ring");
    assert_string_equal(desk_text(desk, "query 7", FIELD_FORMULA), "E<> kitchen_stove.Hot");
    assert_contains(desk_text(desk, "query 1", FIELD_FORMULA), "kitchen.stove.Hot");
    assert_string_equal(desk_text(desk, "Kitchen.rice", FIELD_COMPONENT), "Ring");
    assert_contains(desk_do(desk, "delete-component"), "and its instances");
    assert_lacks(desk_do(desk, "instances"), "rice");
    assert_contains(desk_do(desk, "undo\ninstances"), "rice: Ring");
}

static void an_instance_offers_to_make_a_project(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_new("examples/lamp.xml");
    g_autofree char *original = read_text(desk->path);
    assert_int_equal(desk_try(desk, "add-instance Bulb"), REPLY_QUESTION);
    assert_false(model_is_modified(desk_model(desk)));
    assert_contains(desk_do(desk, "add-instance! Bulb\ninstances"), "bulb: Bulb");
    assert_contains(desk_do(desk, "undo\nlines system"), "system");
    assert_false(model_is_modified(desk_model(desk)));

    desk_do(desk, "redo");
    assert_int_equal(desk_try(desk, "save"), REPLY_QUESTION);
    assert_contains(desk->said->str, "save it as the folder");
    assert_int_equal(desk_try(desk, "flatten %s", desk->path), REPLY_QUESTION);
    assert_int_equal(desk_try(desk, "flatten %s", scratch_path(desk->scratch, "copy.xml")),
                     REPLY_DONE);
    assert_true(model_is_modified(desk_model(desk)));
    assert_int_equal(desk_try(desk, "save %s", scratch_path(desk->scratch, "lamp")), REPLY_DONE);
    assert_contains(desk_do(desk, "reload\ninstances"), "bulb: Bulb");
    g_autofree char *untouched = read_text(desk->path);
    assert_string_equal(untouched, original);
}

static void a_template_is_imported_as_a_component(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_project("declare-global int n;");
    assert_int_equal(desk_try(desk, "import-component Lamp %s", source_path("examples/lamp.xml")),
                     REPLY_DONE);
    desk_do(desk, "open Main\nadd-instance Lamp\nadd-edge Start End\nset sync press!\nadd-query "
                  "E<> lamp.Dim");
    assert_contains(desk_text(desk, "Main", FIELD_DECLARATIONS), "int n;\nconst int QUICK");
    assert_string_equal(desk_text(desk, "model", FIELD_DECLARATIONS), "");
    assert_answers(desk, "satisfied");
}

int main(void)
{
    g_autoptr(Scratch) folders = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fork_and_a_join_take_the_picked_instances),
        cmocka_unit_test(what_breaks_a_rule_is_refused),
        cmocka_unit_test(another_location_becomes_the_final_one),
        cmocka_unit_test(leaving_goes_back_the_way_that_was_entered),
        cmocka_unit_test(components_differ_in_tag_and_colour),
        cmocka_unit_test(renaming_and_deleting_reach_the_instances),
        cmocka_unit_test(an_instance_offers_to_make_a_project),
        cmocka_unit_test(a_template_is_imported_as_a_component),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
