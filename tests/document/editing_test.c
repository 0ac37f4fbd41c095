/* The document, its names, its history and the editing operations. */
#include "core/model/behaviour.h"
#include "core/model/diagnostic.h"
#include "core/model/names.h"
#include "tests/document/opened.h"
#include "tests/document/samples.h"

#include <stdlib.h>

typedef struct {
    Scratch *scratch;
    Opened flat, project;
} Fixture;

static int set_up(void **state)
{
    Fixture *fixture = *state = g_new(Fixture, 1);
    fixture->scratch = scratch_new();
    fixture->flat = open_model(write_sample_xml(fixture->scratch));
    fixture->project = open_model(write_sample_project(fixture->scratch));
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    opened_clear(&fixture->flat);
    opened_clear(&fixture->project);
    scratch_free(fixture->scratch);
    g_free(fixture);
    return 0;
}

static Opened *flat(void **state)
{
    return &((Fixture *)*state)->flat;
}

static Opened *project(void **state)
{
    return &((Fixture *)*state)->project;
}

static void assert_full_name(const Opened *opened, ElementId id, const char *expected)
{
    g_autofree char *name =
        element_full_name(opened->document, document_find(opened->document, id));
    assert_string_equal(name, expected);
    assert_int_equal(named(opened, name)->id, id);
}

static unsigned count_named(const Opened *opened, const char *name)
{
    g_autoptr(GPtrArray) found = document_lookup(opened->document, NULL, name);
    return found->len;
}

static ElementId add_edge(const Opened *opened, const char *source, const char *target)
{
    return edit_add_edge(opened->history, named(opened, source)->id, named(opened, target)->id);
}

static void every_element_answers_to_its_name(void **state)
{
    const Opened *opened = flat(state);
    assert_full_name(opened, named(opened, " On ")->id, "Lamp.On");
    assert_full_name(opened, named(opened, "_id1")->id, "Lamp.On");
    assert_full_name(opened, named(opened, "On->_id2")->id, "Lamp: On -> _id2");
    assert_full_name(opened, edit_add_query(opened->history, "E<> true"), "query 2");
    assert_full_name(project(state), named(project(state), "L4")->id, "Lamp.Warm");
    assert_full_name(project(state), named(project(state), "F0 -> desk")->id, "Main: F0 -> desk");
    assert_int_equal(count_named(opened, "Lamp."), 0);
}

static void parallel_edges_are_numbered_while_they_are_parallel(void **state)
{
    const Opened *opened = flat(state);
    ElementId first = named(opened, "Off -> On")->id, second = add_edge(opened, "Off", "On");
    assert_full_name(opened, first, "Lamp: Off -> On #1");
    assert_full_name(opened, second, "Lamp: Off -> On #2");
    assert_int_equal(count_named(opened, "Off -> On"), 2);
    edit_delete(opened->history, &first, 1);
    assert_full_name(opened, second, "Lamp: Off -> On");
}

static void fresh_ids_avoid_charts_and_deleted_nodes(void **state)
{
    const Opened *opened = flat(state);
    edit_add_node(opened->history, named(opened, "Lamp")->id, ELEMENT_LOCATION, "A", NO_ELEMENT);
    assert_string_equal(text_of(opened, "A", FIELD_FILE_ID), "id10");
    history_undo(opened->history);
    edit_add_node(opened->history, named(opened, "Lamp")->id, ELEMENT_LOCATION, "A", NO_ELEMENT);
    assert_string_equal(text_of(opened, "A", FIELD_FILE_ID), "id11");

    opened = project(state);
    ElementId main = named(opened, "Main")->id;
    assert_full_name(opened, edit_add_node(opened->history, main, ELEMENT_LOCATION, "", 0),
                     "Main.L5");
    assert_full_name(opened, edit_add_node(opened->history, main, ELEMENT_JOIN, "", 0), "Main.J1");
    assert_full_name(opened, edit_add_node(opened->history, main, ELEMENT_INSTANCE, "", 0),
                     "Main.S1");
}

static void the_hash_follows_behaviour_alone(void **state)
{
    const Opened *opened = flat(state);
    uint64_t original = document_behaviour_hash(opened->document);
    set_text(opened, "On", FIELD_POSITION, "1 2");
    set_text(opened, "On", FIELD_COMMENT, "bright");
    set_text(opened, "Off -> On", FIELD_NAILS, "");
    edit_add_query(opened->history, "E<> true");
    assert_true(document_behaviour_hash(opened->document) == original);

    delete_named(opened, "On -> _id2");
    assert_true(document_behaviour_hash(opened->document) != original);
    add_edge(opened, "On", "_id2");
    set_text(opened, "On -> _id2", FIELD_UNCONTROLLED, "yes");
    assert_true(document_behaviour_hash(opened->document) == original);
    edit_reverse_edge(opened->history, named(opened, "Off -> On")->id);
    assert_true(document_behaviour_hash(opened->document) != original);
}

static void a_diagnostic_is_listed_once(G_GNUC_UNUSED void **state)
{
    g_autoptr(GPtrArray) list = diagnostics_new();
    for (unsigned i = 0; i < 4; i++)
        diagnostics_add(list, SEVERITY_ERROR, (Span){2, FIELD_GUARD, i / 2, 5}, "no %s", "x");
    assert_int_equal(diagnostics_count(list, SEVERITY_ERROR), 2);
    assert_int_equal(diagnostics_count(list, SEVERITY_WARNING), 0);
}

static void modified_means_not_at_the_saved_revision(void **state)
{
    History *history = flat(state)->history;
    set_text(flat(state), "On", FIELD_INVARIANT, "x <= 5");
    assert_false(history_modified(history));
    set_text(flat(state), "On", FIELD_INVARIANT, "x < 1");
    history_mark_saved(history);
    history_undo(history);
    assert_true(history_modified(history));
    history_redo(history);
    assert_false(history_modified(history));
    history_undo(history);
    set_text(flat(state), "On", FIELD_INVARIANT, "x < 2");
    assert_true(history_modified(history));
    assert_null(history_redo(history));
}

static const Revision *type_guard(const Opened *opened, const char *text, uint64_t serial)
{
    history_begin(opened->history, "type");
    history_set(opened->history, named(opened, "Off -> On")->id, FIELD_GUARD, text);
    return history_commit_into(opened->history, serial);
}

static void typing_is_one_step_until_a_save(void **state)
{
    const Opened *opened = flat(state);
    uint64_t serial = type_guard(opened, "a", 0)->serial;
    assert_int_equal(type_guard(opened, "ab", serial)->changes->len, 1);
    history_mark_saved(opened->history);
    assert_int_not_equal(type_guard(opened, "abc", serial)->serial, serial);
    history_undo(opened->history);
    assert_string_equal(text_of(opened, "Off -> On", FIELD_GUARD), "ab");
    history_undo(opened->history);
    assert_string_equal(text_of(opened, "Off -> On", FIELD_GUARD), "x > 1 && b");
}

static void an_abandoned_inner_pair_leaves_the_outer_one(void **state)
{
    const Opened *opened = flat(state);
    history_begin(opened->history, "outer");
    ElementId edge = add_edge(opened, "On", "Off");
    history_begin(opened->history, "inner");
    delete_named(opened, "Off");
    history_abandon(opened->history);
    const Revision *revision = history_commit(opened->history);
    assert_string_equal(revision->label, "outer");
    assert_full_name(opened, revision_subject(revision, opened->document), "Lamp: On -> Off");
    assert_full_name(opened, revision_subject(history_undo(opened->history), opened->document),
                     "Lamp");
    assert_null(document_find(opened->document, edge));
}

static void written_changes_replay_on_a_fresh_copy(void **state)
{
    const Opened *opened = flat(state);
    g_auto(Opened) other = open_model(model_file_path(opened->file));
    history_begin(opened->history, "several");
    edit_duplicate(opened->history, named(opened, "Lamp")->id);
    delete_named(opened, "Lamp.Off");
    const GArray *changes = history_commit(opened->history)->changes;
    history_begin(other.history, "recover");
    for (unsigned i = 0; i < changes->len; i++) {
        json_auto_t *json = change_to_json(&g_array_index(changes, Change, i));
        Change change;
        assert_true(change_from_json(json, &change));
        assert_true(history_replay(other.history, &change));
        assert_false(history_replay(other.history, &change));
        change_clear(&change);
    }
    history_commit(other.history);
    g_autofree char *expected = model_outline(opened, false), *found = model_outline(&other, false);
    assert_string_equal(found, expected);
}

static void damaged_changes_are_refused(G_GNUC_UNUSED void **state)
{
    static const char *const texts[] = {
        "{}", "[\"set\",2,\"nope\",\"\",\"\"]", "[\"move\",2,\"edge\",1,0]",
        "[\"insert\",4000000000,\"edge\",1,0]", "[\"insert\",2,\"edge\",1,-1]"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        json_auto_t *json = json_loads(texts[i], 0, NULL);
        Change change;
        assert_non_null(json);
        assert_false(change_from_json(json, &change));
    }
}

static void deleting_the_initial_location_passes_the_role_on(void **state)
{
    const Opened *opened = flat(state);
    g_autofree char *before = model_outline(opened, false);
    delete_named(opened, "Off");
    assert_int_equal(element_reference(named(opened, "Lamp"), FIELD_INITIAL),
                     named(opened, "On")->id);
    assert_int_equal(named(opened, "Lamp")->children->len, 4);
    history_undo(opened->history);
    g_autofree char *after = model_outline(opened, false);
    assert_string_equal(after, before);
}

static void what_a_model_needs_cannot_be_deleted(void **state)
{
    const Opened *opened = flat(state);
    ElementId all[] = {named(opened, "Off")->id, named(opened, "On")->id, named(opened, "_id2")->id,
                       named(opened, "Lamp")->id};
    edit_delete(opened->history, all, G_N_ELEMENTS(all));
    assert_int_equal(element_reference(named(opened, "Lamp"), FIELD_INITIAL), all[2]);
    opened = project(state);
    assert_contains(edit_delete_obstacle(opened->document, named(opened, "Main")->id), "main");
    assert_contains(edit_delete_obstacle(opened->document, named(opened, "L3")->id), "final");
    assert_null(edit_delete_obstacle(opened->document, named(opened, "Warm")->id));
}

static void new_edges_do_not_hide_each_other(void **state)
{
    const Opened *opened = flat(state);
    static const char *const expected[] = {"", "100 51", "-34 -68 34 -68", "68 -34 68 34"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        ElementId edge = add_edge(opened, i == 0 ? "On" : "Off", i == 1 ? "On" : "Off");
        assert_string_equal(element_text(document_find(opened->document, edge), FIELD_NAILS),
                            expected[i]);
    }
}

static void nails_follow_the_end_that_moves(void **state)
{
    const Opened *opened = flat(state);
    add_edge(opened, "Off", "Off");
    edit_move_nodes(opened->history, &named(opened, "Off")->id, 1, (Point){0, 20});
    assert_string_equal(text_of(opened, "Off", FIELD_POSITION), "0 20");
    assert_string_equal(text_of(opened, "Off -> On", FIELD_NAILS), "100 -30");
    assert_string_equal(text_of(opened, "Off -> Off", FIELD_NAILS), "-34 -48 34 -48");
    edit_reverse_edge(opened->history, named(opened, "Off -> Off")->id);
    assert_string_equal(text_of(opened, "Off -> Off", FIELD_NAILS), "34 -48 -34 -48");
}

static void new_nodes_stay_inside_a_frame_and_apart(void **state)
{
    const Opened *opened = project(state);
    Point placed[6];
    for (size_t i = 0; i < G_N_ELEMENTS(placed); i++) {
        ElementId id = edit_add_node(opened->history, named(opened, "Lamp")->id, ELEMENT_LOCATION,
                                     "", named(opened, "Dark")->id);
        assert_true(element_position(document_find(opened->document, id), &placed[i]));
        assert_true(placed[i].x > 0 && placed[i].y > 0);
        for (size_t j = 0; j < i; j++)
            assert_true(abs(placed[i].x - placed[j].x) + abs(placed[i].y - placed[j].y) >= 50);
    }
}

static void a_clipping_outlives_its_elements(void **state)
{
    const Opened *from = flat(state), *to = project(state);
    g_autoptr(Clipping) clipping = clipping_new(from->document, &named(from, "Off -> On")->id, 1);
    delete_named(from, "Off");
    for (int i = 0; i < 2; i++)
        g_array_unref(edit_paste(to->history, named(to, "Lamp")->id, clipping));
    assert_string_equal(text_of(to, "Off2 -> On2", FIELD_GUARD), "x > 1 && b");
    assert_string_equal(text_of(to, "Off2 -> On2", FIELD_FILE_ID), "");
    assert_string_equal(text_of(to, "On2", FIELD_FILE_ID), "L8");
    assert_string_equal(text_of(to, "Off", FIELD_POSITION), "416 20");
    assert_string_equal(text_of(to, "Off -> On", FIELD_NAILS), "516 -20");
}

static void components_are_copied_only_where_they_fit(void **state)
{
    const Opened *a = flat(state), *b = project(state);
    assert_int_equal(edit_copy_component(a->history, named(b, "Main")), NO_ELEMENT);
    assert_int_equal(edit_copy_component(b->history, named(a, "Lamp")), NO_ELEMENT);
    assert_full_name(a, edit_copy_component(a->history, named(b, "Lamp")), "Lamp2");
    assert_string_equal(text_of(a, "Lamp2", FIELD_FINAL), "");
    delete_named(a, "_id3");
    assert_full_name(b, edit_copy_component(b->history, named(a, "Lamp")), "Lamp2");
    assert_full_name(b, element_reference(named(b, "Lamp2"), FIELD_INITIAL), "Lamp2.Off");
    assert_full_name(b, element_reference(named(b, "Lamp2"), FIELD_FINAL), "Lamp2.End");
}

static void a_duplicate_has_the_text_but_not_the_stored_result(void **state)
{
    const Opened *opened = flat(state);
    add_edge(opened, "On", "On");
    assert_full_name(opened, edit_duplicate(opened->history, named(opened, "On")->id), "Lamp.On2");
    assert_string_equal(text_of(opened, "On2", FIELD_INVARIANT), "x <= 5");
    assert_int_equal(count_named(opened, "On2 -> On2"), 1);
    assert_int_equal(count_named(opened, "Off -> On2"), 0);
    edit_duplicate(opened->history, named(opened, "query 1")->id);
    assert_string_equal(text_of(opened, "query 2", FIELD_FORMULA), "E<> Lamp.On");
    assert_string_equal(text_of(opened, "query 2", FIELD_STORED_RESULT), "");
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(every_element_answers_to_its_name),
        TEST(parallel_edges_are_numbered_while_they_are_parallel),
        TEST(fresh_ids_avoid_charts_and_deleted_nodes),
        TEST(the_hash_follows_behaviour_alone),
        TEST(a_diagnostic_is_listed_once),
        TEST(modified_means_not_at_the_saved_revision),
        TEST(typing_is_one_step_until_a_save),
        TEST(an_abandoned_inner_pair_leaves_the_outer_one),
        TEST(written_changes_replay_on_a_fresh_copy),
        TEST(damaged_changes_are_refused),
        TEST(deleting_the_initial_location_passes_the_role_on),
        TEST(what_a_model_needs_cannot_be_deleted),
        TEST(new_edges_do_not_hide_each_other),
        TEST(nails_follow_the_end_that_moves),
        TEST(new_nodes_stay_inside_a_frame_and_apart),
        TEST(a_clipping_outlives_its_elements),
        TEST(components_are_copied_only_where_they_fit),
        TEST(a_duplicate_has_the_text_but_not_the_stored_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
