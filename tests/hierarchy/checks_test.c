/* What is said of a project that breaks a rule, and of a query that names things wrongly. */
#include "core/edit/edit.h"
#include "core/hierarchy/hierarchy.h"
#include "core/lang/ceilings.h"
#include "tests/hierarchy/projects.h"
#include "tui/workspace/editing.h"

/* Main can call a and b, which run A. */
#define PARTS "add-instance A a\nadd-instance A b\nopen A\nadd-edge Start End\nopen Main\n"
#define CALL PARTS "add-edge Start a\nadd-edge a End\n"
#define FORKED PARTS "add-fork a b\nadd-edge Start F0\n"
#define JOINED FORKED "add-join a b\nadd-edge J1 End\n"

/* The commands refuse much of what a file can hold, so a case may go on past them. */
typedef struct {
    const char *commands;
    const char *message;
    const char *element; /* gets `text` in `field`; or with FIELD_SOURCE, an edge to `text` */
    Field field;
    const char *text;
} Case;

static const Case CASES[] = {
    {CALL, "error: no main component is chosen", "model", FIELD_MAIN, ""},
    {CALL,
     "no edge may leave the final location, where the component has finished [Main: End -> a]",
     "End", FIELD_SOURCE, "a"},
    {CALL "add-edge a Start", "warning: this edge enters the initial location"},
    {JOINED, "error: an edge out of a fork must lead to an instance [Main: F0 -> End]", "F0",
     FIELD_SOURCE, "End"},
    {JOINED, "error: an edge into a join must come from an instance [Main: Start -> J1]", "Start",
     FIELD_SOURCE, "J1"},
    {JOINED "add-edge F0 a", "error: a is started by more than one fork leg"},
    {JOINED "add-edge Start a", "error: a is started by both a fork and another edge"},
    {JOINED "add-edge a J1", "error: a has more than one leg to a join [Main.a]"},
    {JOINED "add-edge a End", "error: a has both a leg to a join and another edge out"},
    {CALL, "error: 'a' is already the name of an instance", "b", FIELD_NAME, "a"},
    {CALL, "error: a location's name may hold only ASCII", "Start", FIELD_NAME, "two words"},
    {CALL "add-location Lonely", "warning: no edge leads to Lonely [Main.Lonely]"},
    {CALL "open A\ndeclare clock x;\nselect Start\nset invariant x <= 3",
     "warning: a call resets no clock"},
    {CALL "set guard false", "warning: every edge out of a has a guard or needs a partner"},
    {PARTS "add-edge Start a", "warning: no edge leaves a, so the system stops"},
    {JOINED "select A.End\nset urgency urgent", "so if a finishes first it stops time"},
    {FORKED "add-join a\nadd-edge J1 End", "warning: b has no leg to a join"},
    {PARTS "add-edge Start a\nadd-edge Start b\nadd-join a b\nadd-edge J0 End",
     "error: a join ends one call, but J0 is fed by both a and b"},
    {CALL "open A\nadd-instance B",
     "warning: no edge calls b, so it runs from time 0 and for ever"},
    {JOINED, "warning: this guard is ignored; put it on the edge into the fork [Main: F0 -> a]",
     "F0 -> a", FIELD_GUARD, "false"},
    {CALL "add-instance B a_c\nopen A\nadd-instance B c",
     "error: 'a_c' is already the name of the instance a.c"},
    {CALL "declare int b;", "error: 'b' is already the name of a global variable [Main.b]"},
    {CALL "open A\nadd-instance B\nopen B\nadd-instance C inner",
     "error: a component cannot contain itself: A -> B -> A [B.inner]", "inner", FIELD_COMPONENT,
     "A"},
    {CALL, "error: the project has no component 'Mian'; did you mean 'Main'? [Main.a]", "a",
     FIELD_COMPONENT, "Mian"},
    {CALL "add-fork\nadd-edge Start F0", "error: this fork starts nothing"},
    {PARTS "add-fork a b", "error: no edge leads into this fork [Main.F0]"},
    {CALL "add-join", "error: this join waits for nothing"},
    {CALL "add-edge b End", "error: no edge calls b, so it always runs and no edge can leave it"},
    {CALL, "warning: Main has the id 'L0' too", "A.Start", FIELD_FILE_ID, "L0"},
    {CALL "open A\nset-component parameters const int N",
     "error: 'A' takes 1 argument, but 0 are given [Main.a]"},
    {CALL "set-component parameters const int N",
     "error: nothing gives arguments to the main component"},
    {CALL "open A\ndeclare int own;\nadd-instance B\nopen B\nadd-edge Start End\nset guard own > 0",
     "error: 'own' is not declared"},

    {CALL "add-query E<> A.End", "'A' is a component; name one of its instances, such as a"},
    {CALL "open A\ndeclare int n;\nadd-query E<> n > 0", "it belongs to a process, as in a.n"},
    {CALL "declare int g;\nadd-query E<> a.g > 0", "a global needs no process before it"},
    {CALL "declare clock t;\nadd-query sup{t}: a.End", "did you mean sup{a.End}: t?"},
    {CALL "declare int g;\nadd-query inf{g}: a.End", "did you mean inf{a.End}: g?"},
    {CALL "add-query Can it end?\nset-query comment E<> a.End",
     "warning: this comment is a formula"},
    {CALL "add-query E<> true\nset-query comment A[] a.End", "this comment is a formula", "query 1",
     FIELD_FORMULA, ""},
};

static void each_rule_has_its_message(G_GNUC_UNUSED void **state)
{
    for (const Case *c = CASES; c < CASES + G_N_ELEMENTS(CASES); c++) {
        g_autofree char *commands = g_strchomp(g_strdup(c->commands));
        g_autoptr(Desk) desk = desk_with_project(commands);
        History *history = model_begin(desk_model(desk), "damage");
        if (c->element && c->field == FIELD_SOURCE)
            edit_add_edge(history, desk_element(desk, c->element), desk_element(desk, c->text));
        else if (c->element)
            history_set(history, desk_element(desk, c->element), c->field, c->text);
        model_commit(desk_model(desk));
        g_autofree char *messages = messages_of(model_document(desk_model(desk)));
        assert_contains(messages, c->message);
    }
}

static void a_sound_project_has_no_message(G_GNUC_UNUSED void **state)
{
    g_autoptr(Desk) desk = desk_with_project(
        JOINED "add-query E<> a.End && Main.b.L3 && b.running\nset-query comment A[] true");
    g_autofree char *messages = messages_of(model_document(desk_model(desk)));
    assert_string_equal(messages, "");
}

/* Each of `levels` components has `width` instances of the next. */
static char *messages_of_tower(unsigned levels, unsigned width)
{
    g_autoptr(ModelFile) file = model_file_new("tower");
    g_autoptr(History) history = history_new(model_file_document(file));
    ElementId outer = element_reference(document_model(history_document(history)), FIELD_MAIN);
    history_begin(history, "build");
    for (unsigned level = 0; level < levels; level++) {
        g_autofree char *name = g_strdup_printf("C%u", level);
        for (unsigned i = 0; i < width; i++)
            history_set(history, edit_add_node(history, outer, ELEMENT_INSTANCE, "", NO_ELEMENT),
                        FIELD_COMPONENT, name);
        outer = edit_add_component(history, name);
    }
    history_commit(history);
    return messages_of(history_document(history));
}

static void the_limits_are_kept(G_GNUC_UNUSED void **state)
{
    g_autofree char *deepest = messages_of_tower(MAX_INSTANCE_DEPTH, 1);
    assert_string_equal(deepest, "");
    g_autofree char *deeper = messages_of_tower(MAX_INSTANCE_DEPTH + 1, 1);
    assert_contains(deeper, "nested deeper than the limit of 100 levels");
    g_autofree char *doubling = messages_of_tower(60, 2);
    assert_contains(doubling, "there are more processes than the limit");
}

int main(void)
{
    g_autoptr(Scratch) folders = desk_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_has_its_message),
        cmocka_unit_test(a_sound_project_has_no_message),
        cmocka_unit_test(the_limits_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
