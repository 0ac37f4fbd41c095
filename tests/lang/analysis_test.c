/* The editor's services: diagnostics, names, completion, renaming and importing. */
#include "core/lang/syntax.h"
#include "core/refactor/refactor.h"
#include "tests/lang/notation.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

#include <string.h>

static const char TRAINS[] =
    "const int N = 2, SPARE = 7;\ntypedef int[0,N-1] id_t;\nchan go[N], stop;\n"
    "struct { id_t head; int size; } queue;\n"
    "int count(int start) { int total = start; for (i : id_t) { int step = i; total += step; } "
    "return total; }\n"
    "process Train(const id_t id) { clock x; int total; state Far, Near { x <= 5 }; init Far;"
    "  trans Far -> Near { select e : id_t; guard queue.head == e; sync go[id]!; assign x = 0, "
    "total++; }; }"
    "process Gate() { state Open; init Open; trans Open -> Open { guard count(0) > 0; sync stop?; "
    "}; }"
    "Main = Gate(); system Train, Main;";

static Document *trains(void)
{
    Document *document = document_from_xta(TRAINS);
    add_query(document, "E<> forall (i : id_t) Train(i).Near && Train(i).x > queue.size // Near");
    add_query(document, "Pr[<=N](<> Train(N - 1).Near && Main.Open)");
    add_query(document, "A[] (Train(0).Near");
    return document;
}

static const char *text_of(const Document *document, const char *name, Field field)
{
    return element_text(document_find(document, element_called(document, name)), field);
}

static void a_broken_query_is_only_a_warning(void **state G_GNUC_UNUSED)
{
    g_autoptr(Document) document = trains();
    document_set(document, element_called(document, "Train.Near"), FIELD_INVARIANT, "y <= 5");
    g_autoptr(Analysis) analysis = analysis_new(document);
    g_autofree char *found = diagnostics_notation(document, analysis_diagnostics(analysis));
    assert_string_equal(found, "error at 'y': 'y' is not declared\n"
                               "warning at '': expected ')' or an operator, but the text ends\n");
}

static void names_know_their_kind_definition_and_uses(void **state G_GNUC_UNUSED)
{
    g_autoptr(Document) document = trains();
    g_autoptr(Analysis) analysis = analysis_new(document);
    ElementId train = element_called(document, "Train"),
              edge = element_called(document, "Train: Far -> Near");
    unsigned count = 0;
    const Mention *update = analysis_mentions(analysis, edge, FIELD_UPDATE, &count);
    assert_int_equal(count, 2);
    assert_int_equal(update[0].kind, SYMBOL_CLOCK);
    assert_int_equal(update[1].definition.element, train);
    assert_ptr_equal(analysis_mention_at(analysis, edge, FIELD_UPDATE, 1), update);
    assert_null(analysis_mention_at(analysis, edge, FIELD_UPDATE, 3));

    static const struct {
        const char *name, *description;
        unsigned uses;
    } CASES[] = {
        {"x", "clock x", 4},
        {"total", "variable total: int", 2},
        {"Train.Near", "location Near", 4},
        {"queue.head", "member head: int[0,1]", 2},
        {"Main.Open", "location Open", 2},
        {"N", "constant N: int", 5},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const Mention *symbol = analysis_find(analysis, train, CASES[i].name);
        g_autofree char *description = mention_describe(symbol);
        assert_string_equal(description, CASES[i].description);
        g_autoptr(GPtrArray) uses = analysis_uses(analysis, symbol);
        assert_int_equal(uses->len, CASES[i].uses);
    }
    assert_null(analysis_find(analysis, NO_ELEMENT, "x"));
}

static void assert_offers(const Analysis *analysis, ElementId element, Field field,
                          const char *text, const char *expected)
{
    uint32_t start = 0;
    g_autoptr(GPtrArray) completions =
        analysis_complete(analysis, element, field, text, strlen(text), &start);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < completions->len; i++)
        g_string_append_printf(found, "%s%s", i ? " " : "",
                               ((Completion *)completions->pdata[i])->text);
    assert_string_equal(found->str, expected);
}

static void completion_knows_the_scope(void **state G_GNUC_UNUSED)
{
    g_autoptr(Document) document = trains();
    g_autoptr(Analysis) analysis = analysis_new(document);
    ElementId edge = element_called(document, "Train: Far -> Near");
    assert_offers(analysis, edge, FIELD_GUARD, "1 + ",
                  "e id x total N SPARE id_t go stop queue count");
    assert_offers(analysis, edge, FIELD_GUARD, "queue.", "head size");
    assert_offers(analysis, edge, FIELD_SYNC, "", "go stop");
    assert_offers(analysis, edge, FIELD_UPDATE, "x = 0 // to", "");
    assert_offers(analysis, NO_ELEMENT, FIELD_FORMULA, "A",
                  "A[] A<> abs asin acos atan asinh acosh atanh atan2");
    assert_offers(analysis, NO_ELEMENT, FIELD_FORMULA, "E<> ",
                  "Train(0) Train(1) Main N SPARE id_t go stop queue count deadlock");
    assert_offers(analysis, NO_ELEMENT, FIELD_FORMULA, "E<> Train((N - 1) / 2).",
                  "Far Near id x total");
    assert_offers(analysis, NO_ELEMENT, FIELD_FORMULA, "E<> Main.o", "Open");

    const char *globals = element_text(document_model(document), FIELD_DECLARATIONS);
    g_autofree char *in_loop =
        g_strndup(globals, strstr(globals, "+= step") + strlen("+= st") - globals);
    assert_offers(analysis, MODEL_ELEMENT, FIELD_DECLARATIONS, in_loop,
                  "step start stop struct string");
}

static bool rename_in(Document *document, const char *old_name, const char *name, GError **error)
{
    g_autoptr(Analysis) analysis = analysis_new(document);
    g_autoptr(GPtrArray) edits = refactor_rename(
        document, analysis, analysis_find(analysis, NO_ELEMENT, old_name), name, error);
    for (guint i = 0; edits && i < edits->len; i++) {
        const TextEdit *edit = edits->pdata[i];
        document_set(document, edit->element, edit->field, edit->text);
    }
    return edits;
}

static void renaming_reaches_every_use_and_nothing_else(void **state G_GNUC_UNUSED)
{
    g_autoptr(Document) document = trains();
    static const char *const RENAMES[][2] = {
        {"Train.Near", "Close"}, {"Train.x", "timer"}, {"Train.total", "laps"},
        {"Train", "Tram"},       {"queue.size", "n"},  {"N", "COUNT"},
        {"id_t", "t"},           {"go", "start"},      {"Main", "G"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(RENAMES); i++)
        assert_true(rename_in(document, RENAMES[i][0], RENAMES[i][1], NULL));
    assert_string_equal(text_of(document, "query 1", FIELD_FORMULA),
                        "E<> forall (i : t) Tram(i).Close && Tram(i).timer > queue.n // Near");
    assert_string_equal(text_of(document, "query 2", FIELD_FORMULA),
                        "Pr[<=COUNT](<> Tram(COUNT - 1).Close && G.Open)");
    assert_string_equal(text_of(document, "query 3", FIELD_FORMULA), "A[] (Tram(0).Close");
    assert_string_equal(text_of(document, "Tram: Far -> Close", FIELD_UPDATE), "timer = 0, laps++");
    assert_contains(element_text(document_model(document), FIELD_DECLARATIONS),
                    "int total = start;");
    network_free(network_from_document(document));
}

static void assert_rename_refused(Document *document, const char *old_name, const char *name,
                                  const char *reason)
{
    g_autoptr(GError) error = NULL;
    assert_false(rename_in(document, old_name, name, &error));
    assert_contains(error->message, reason);
}

static void renaming_refuses_clashes_and_captures(void **state G_GNUC_UNUSED)
{
    g_autoptr(Document) document = trains();
    assert_rename_refused(document, "go", "stop", "already the name of a channel");
    assert_rename_refused(document, "Train.Near", "Far", "already the name of a location");
    assert_rename_refused(document, "Train.Near", "x", "already the name of a location");
    assert_rename_refused(document, "Gate", "queue", "already the name of a variable");
    assert_rename_refused(document, "Train.total", "queue",
                          "would then mean something else in Train: Far -> Near");
    assert_rename_refused(document, "queue", "i", "would then mean something else in query 1");
    assert_rename_refused(document, "N", "2N", "starts with a letter");
    assert_rename_refused(document, "N", "deadlock", "reserved");
    document_set(document, element_called(document, "Gate: Open -> Open"), FIELD_UPDATE,
                 "[ SPARE SPARE");
    assert_rename_refused(document, "SPARE", "EXTRA", "mend that first");
    assert_true(rename_in(document, "stop", "halt", NULL));
}

static void an_unnamed_location_can_be_given_a_name(void **state G_GNUC_UNUSED)
{
    g_autoptr(Document) document = document_with_edge("", "");
    ElementId location = element_called(document, "P.b");
    document_set(document, location, FIELD_NAME, "");
    document_set(document, location, FIELD_FILE_ID, "id7");
    add_query(document, "E<> P._id7");
    assert_true(rename_in(document, "P._id7", "Done", NULL));
    assert_int_equal(element_called(document, "P.Done"), location);
    assert_string_equal(text_of(document, "query 1", FIELD_FORMULA), "E<> P.Done");
}

static void importing_brings_what_a_component_needs(void **state G_GNUC_UNUSED)
{
    g_autoptr(Document) source = trains();
    ElementId train = element_called(source, "Train");
    g_autoptr(Analysis) analysis = analysis_new(source);
    g_autoptr(GArray) spans = refactor_needed_declarations(source, analysis, train);
    assert_int_equal(spans->len, 4);

    g_autoptr(Document) target = document_with_edge("const int N=2; // alike", "");
    g_autoptr(GPtrArray) edits = refactor_import_declarations(source, train, target, NULL);
    assert_string_equal(((TextEdit *)edits->pdata[0])->text,
                        "const int N=2; // alike\ntypedef int[0,N-1] id_t;\nchan go[N];\n"
                        "struct { id_t head; int size; } queue;\n");

    g_autoptr(GError) error = NULL;
    document_set(target, MODEL_ELEMENT, FIELD_DECLARATIONS, "const int N = 3;");
    assert_null(refactor_import_declarations(source, train, target, &error));
    assert_contains(error->message, "both models declare 'N'");
}

/* Cuts a piece out of one text after the other, as typing does. */
static void check_damaged(Document *document, const Element *element, GRand *random)
{
    for (Field field = 0; field < FIELD_COUNT; field++) {
        g_autofree char *whole = g_strdup(element_text(element, field));
        int length = entry_of_field(field) == ENTRY_NONE ? 0 : (int)strlen(whole);
        for (int cut = 0; cut < length; cut += g_rand_int_range(random, 1, 6)) {
            int resume = cut + g_rand_int_range(random, 1, 8);
            g_autofree char *text =
                g_strdup_printf("%.*s%s", cut, whole, whole + MIN(resume, length));
            document_set(document, element->id, field, text);
            g_autoptr(Analysis) analysis = analysis_new(document);
            g_free(diagnostics_notation(document, analysis_diagnostics(analysis)));
            uint32_t start = 0;
            g_ptr_array_unref(analysis_complete(analysis, element->id, field, text, cut, &start));
            g_autoptr(GPtrArray) diagnostics = diagnostics_new();
            g_autoptr(Network) network = network_new(document, NULL, diagnostics);
            if ((network == NULL) != (diagnostics_count(diagnostics, SEVERITY_ERROR) > 0))
                fail_test("the verdict and the messages disagree on: %s", text);
        }
        document_set(document, element->id, field, whole);
    }
    for (guint i = 0; i < element->children->len; i++)
        check_damaged(document, element->children->pdata[i], random);
}

static void half_typed_text_always_gets_a_located_answer(void **state G_GNUC_UNUSED)
{
    g_autoptr(Document) document = trains();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    check_damaged(document, document_model(document), random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_query_is_only_a_warning),
        cmocka_unit_test(names_know_their_kind_definition_and_uses),
        cmocka_unit_test(completion_knows_the_scope),
        cmocka_unit_test(renaming_reaches_every_use_and_nothing_else),
        cmocka_unit_test(renaming_refuses_clashes_and_captures),
        cmocka_unit_test(an_unnamed_location_can_be_given_a_name),
        cmocka_unit_test(importing_brings_what_a_component_needs),
        cmocka_unit_test(half_typed_text_always_gets_a_located_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
