/* Seeded random edits in each format: saving and reopening gives the same model, and undoing
 * everything gives the original bytes. Models that are named as arguments are tried instead. */
#include "core/model/names.h"
#include "tests/document/opened.h"
#include "tests/document/samples.h"

#include <string.h>

enum { SEEDS = 12, EDITS = 40, EDITS_BETWEEN_SAVES = 10 };

typedef struct {
    Opened opened;
    GRand *random;
    bool project;
} Monkey;

static unsigned below(const Monkey *monkey, unsigned limit)
{
    return (unsigned)g_rand_int_range(monkey->random, 0, (int)limit);
}

#define ANY_OF(monkey, array) ((array)[below(monkey, G_N_ELEMENTS(array))])

static const Element *any_child(const Monkey *monkey, const Element *parent, ElementKind kind)
{
    g_autoptr(GPtrArray) children = element_children(parent, kind);
    return children->len ? children->pdata[below(monkey, children->len)] : NULL;
}

static const Element *any_element(const Monkey *monkey, const Element *component)
{
    unsigned roll = below(monkey, 10);
    const Element *query = roll == 0 ? any_child(monkey, component->parent, ELEMENT_QUERY) : NULL;
    if (query || roll == 1 || component->children->len == 0)
        return query ? query : component;
    return component->children->pdata[below(monkey, component->children->len)];
}

/* Adds, drops or replaces a line. */
static char *edited_declarations(const Monkey *monkey, const char *old)
{
    static const char *const added[] = {"int added;\n", "bool q = a[b[0]]>1 && 1<2; // é\n", "\n",
                                        ""};
    g_auto(GStrv) lines = g_strsplit(old, "\n", -1);
    GString *text = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        bool droppable = !strpbrk(*line, "{}*");
        if (below(monkey, 4) == 0)
            g_string_append(text, ANY_OF(monkey, added));
        if (!droppable || below(monkey, 5) > 0)
            g_string_append_printf(text, "%s%s", *line, line[1] ? "\n" : "");
    }
    return g_string_free(g_string_append(text, below(monkey, 2) ? "\nint last; // end" : ""),
                         FALSE);
}

static void set_any_field(const Monkey *monkey, const Element *element)
{
    static const char *const code[] = {
        "", "x < 3", "a && b > \"2\"", "n = 1,\n  m = 2", "c[i]! // why", "x <"};
    static const char *const prose[] = {"", "a remark", "two\nlines <&> \"é\" \\ ]]> here"};
    static const char *const flags[] = {"", "yes"}, *const urgencies[] = {"", "urgent",
                                                                          "committed"};
    static const char *const colours[] = {"", "#2196f3", "#607d8b", "#123456"};
    static const char *const formulas[] = {"E<> a && b", "A[] x < 2 or\n  y > 1"};
    static const char *const settings[] = {"", "order=dfs"};
#define CHOICE(kind, field, texts)                                                                 \
    {                                                                                              \
        kind, field, texts, G_N_ELEMENTS(texts)                                                    \
    }
    static const struct {
        ElementKind kind;
        Field field;
        const char *const *texts;
        unsigned count;
    } choices[] = {
        CHOICE(ELEMENT_COMPONENT, FIELD_PARAMETERS, code),
        CHOICE(ELEMENT_COMPONENT, FIELD_COMMENT, prose),
        CHOICE(ELEMENT_COMPONENT, FIELD_EXCLUDED, flags),
        CHOICE(ELEMENT_COMPONENT, FIELD_COLOUR, colours),
        CHOICE(ELEMENT_LOCATION, FIELD_INVARIANT, code),
        CHOICE(ELEMENT_LOCATION, FIELD_RATE, code),
        CHOICE(ELEMENT_LOCATION, FIELD_URGENCY, urgencies),
        CHOICE(ELEMENT_LOCATION, FIELD_FORBIDDEN, flags),
        CHOICE(ELEMENT_LOCATION, FIELD_COMMENT, prose),
        CHOICE(ELEMENT_LOCATION, FIELD_COLOUR, colours),
        CHOICE(ELEMENT_INSTANCE, FIELD_ARGUMENTS, code),
        CHOICE(ELEMENT_EDGE, FIELD_SELECT, code),
        CHOICE(ELEMENT_EDGE, FIELD_GUARD, code),
        CHOICE(ELEMENT_EDGE, FIELD_SYNC, code),
        CHOICE(ELEMENT_EDGE, FIELD_UPDATE, code),
        CHOICE(ELEMENT_EDGE, FIELD_PROBABILITY, code),
        CHOICE(ELEMENT_EDGE, FIELD_UNCONTROLLED, flags),
        CHOICE(ELEMENT_EDGE, FIELD_COMMENT, prose),
        CHOICE(ELEMENT_QUERY, FIELD_FORMULA, formulas),
        CHOICE(ELEMENT_QUERY, FIELD_COMMENT, prose),
        CHOICE(ELEMENT_QUERY, FIELD_SETTINGS, settings),
        CHOICE(ELEMENT_QUERY, FIELD_PERIODIC, flags),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        if (choices[i].kind == element->kind && below(monkey, 3) == 0)
            history_set(monkey->opened.history, element->id, choices[i].field,
                        choices[i].texts[below(monkey, choices[i].count)]);
}

static void edit_text(const Monkey *monkey, const Element *component, const Element *element)
{
    History *history = monkey->opened.history;
    const Element *scope = below(monkey, 2) ? component : component->parent;
    g_autofree char *declarations =
        edited_declarations(monkey, element_text(scope, FIELD_DECLARATIONS));
    g_autofree char *name = element_fresh_name(element->parent, "Renamed");
    unsigned roll = below(monkey, 6);
    if (roll == 0)
        history_set(history, scope->id, FIELD_DECLARATIONS, declarations);
    else if (roll == 1 && (element == component || element->kind == ELEMENT_LOCATION ||
                           element->kind == ELEMENT_INSTANCE))
        history_set(history, element->id, FIELD_NAME, name);
    else
        set_any_field(monkey, element);
}

static void add_something(const Monkey *monkey, const Element *component, const Element *location)
{
    static const ElementKind in_project[] = {ELEMENT_LOCATION, ELEMENT_INSTANCE, ELEMENT_FORK,
                                             ELEMENT_JOIN};
    History *history = monkey->opened.history;
    g_autofree char *name = element_fresh_name(component, "Added");
    g_autofree char *component_name = element_fresh_name(component->parent, "Queries");
    ElementKind kind = monkey->project    ? ANY_OF(monkey, in_project)
                       : below(monkey, 5) ? ELEMENT_LOCATION
                                          : ELEMENT_BRANCHPOINT;
    unsigned roll = below(monkey, 8);
    if (roll == 0)
        edit_add_component(history, component_name);
    else if (roll == 1)
        edit_add_query(history, "E<> true");
    else if (roll < 5)
        edit_add_edge(history, location->id, any_child(monkey, component, ELEMENT_LOCATION)->id);
    else
        edit_add_edge(history, location->id,
                      edit_add_node(history, component->id, kind,
                                    kind == ELEMENT_LOCATION && below(monkey, 3) ? name : "",
                                    location->id));
}

static void rearrange(const Monkey *monkey, const Element *component, const Element *location)
{
    History *history = monkey->opened.history;
    const Element *edge = any_child(monkey, component, ELEMENT_EDGE);
    unsigned roll = below(monkey, 6);
    if (roll == 0 && edge) {
        edit_reverse_edge(history, edge->id);
    } else if (roll == 1 && edge) {
        edit_redirect_edge(history, edge->id, location->id, NO_ELEMENT);
    } else if (roll == 2 && edge) {
        g_autoptr(Clipping) clipping = clipping_new(monkey->opened.document, &edge->id, 1);
        g_array_unref(edit_paste(
            history, any_child(monkey, component->parent, ELEMENT_COMPONENT)->id, clipping));
    } else if (roll == 3 && location->id != element_reference(component, FIELD_FINAL)) {
        history_set_reference(history, component->id, FIELD_INITIAL, location->id);
    } else if (roll == 4 && monkey->project) {
        history_set_reference(history, MODEL_ELEMENT, FIELD_MAIN, component->id);
        history_set_flag(history, MODEL_ELEMENT, FIELD_IMMEDIATE, below(monkey, 2));
    } else {
        edit_move_nodes(history, &location->id, 1, (Point){(int)below(monkey, 99) - 49, 17});
    }
}

static void edit_at_random(const Monkey *monkey)
{
    History *history = monkey->opened.history;
    unsigned roll = below(monkey, 14);
    if (roll == 0 && history_undo(history) && below(monkey, 2))
        history_redo(history);
    const Element *component =
        any_child(monkey, document_model(monkey->opened.document), ELEMENT_COMPONENT);
    const Element *location = component ? any_child(monkey, component, ELEMENT_LOCATION) : NULL;
    if (!location)
        return;
    const Element *element = any_element(monkey, component);
    ElementId id = element->id;
    history_begin(history, "random");
    if (roll < 6)
        edit_text(monkey, component, element);
    else if (roll < 9)
        add_something(monkey, component, location);
    else if (roll < 11)
        rearrange(monkey, component, location);
    else if (roll < 13)
        edit_delete(history, &id, 1);
    else
        edit_duplicate(history, id);
    history_commit(history);
}

static void assert_reopens_alike(const Opened *opened, unsigned seed)
{
    g_auto(Opened) reopened = open_model(model_file_path(opened->file));
    g_autofree char *expected = model_outline(opened, true),
                    *found = model_outline(&reopened, true);
    size_t same = 0;
    while (expected[same] && expected[same] == found[same])
        same++;
    size_t from = same - MIN(same, 200);
    if (expected[same] != found[same])
        fail_test("seed %u: saved\n%.400s\nbut reopened\n%.400s", seed, expected + from,
                  found + from);
}

static void try_seed(Scratch *scratch, const char *path, unsigned seed)
{
    g_autoptr(GBytes) original = folder_contents(scratch_path(scratch, "model"));
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Monkey monkey = {open_model(path), random, format_of_path(path) == FORMAT_PROJECT};
    for (unsigned i = 1; i <= EDITS; i++) {
        edit_at_random(&monkey);
        if (i % EDITS_BETWEEN_SAVES != 0)
            continue;
        save_model(&monkey.opened, NULL);
        assert_reopens_alike(&monkey.opened, seed);
    }
    undo_all(&monkey.opened);
    save_model(&monkey.opened, NULL);
    opened_clear(&monkey.opened);
    g_autoptr(GBytes) restored = folder_contents(scratch_path(scratch, "model"));
    if (!g_bytes_equal(original, restored))
        fail_test("seed %u: undoing everything did not restore the files", seed);
}

static void try_sample(const char *(*write_sample)(Scratch *), bool crlf)
{
    g_autoptr(Scratch) scratch = scratch_new();
    const char *path = write_sample(scratch);
    if (crlf) {
        g_autofree char *text = read_text(path);
        g_autoptr(GString) converted = g_string_new(text);
        g_string_replace(converted, "\n", "\r\n", 0);
        assert_true(g_file_set_contents(path, converted->str, -1, NULL));
    }
    for (unsigned seed = 0; seed < SEEDS; seed++)
        try_seed(scratch, path, seed + crlf * SEEDS);
}

static void xml(G_GNUC_UNUSED void **state)
{
    try_sample(write_sample_xml, false);
    try_sample(write_sample_xml, true);
}

static void one_line_xml_with_query_file(G_GNUC_UNUSED void **state)
{
    try_sample(write_sample_compact_xml, false);
}

static void xta(G_GNUC_UNUSED void **state)
{
    try_sample(write_sample_xta, false);
    try_sample(write_sample_xta, true);
}

static void project(G_GNUC_UNUSED void **state)
{
    try_sample(write_sample_project, false);
}

static void given_model(void **state)
{
    static const char *const copies[] = {"model/copy.xml", "model/copy.xta", "model"};
    g_autoptr(Scratch) scratch = scratch_new();
    g_auto(Opened) opened = open_model(*state);
    const char *path = scratch_path(scratch, copies[format_of_path(model_file_path(opened.file))]);
    assert_int_equal(g_mkdir_with_parents(scratch_path(scratch, "model"), 0700), 0);
    save_model(&opened, path);
    try_seed(scratch, path, g_str_hash(*state));
}

int main(int count, char **arguments)
{
    int failures = 0;
    for (int i = 1; i < count; i++) {
        const struct CMUnitTest given[] = {
            {arguments[i], given_model, .initial_state = arguments[i]}};
        failures += cmocka_run_group_tests(given, NULL, NULL);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xml),
        cmocka_unit_test(one_line_xml_with_query_file),
        cmocka_unit_test(xta),
        cmocka_unit_test(project),
    };
    return count > 1 ? failures > 0 : cmocka_run_group_tests(tests, NULL, NULL);
}
