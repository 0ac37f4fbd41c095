/* Each warning on a model that earns it, and its silence on the nearest model that is fine. */
#include "tests/support/models.h"
#include "tests/support/test.h"

#include "core/lint/silence.h"
#include "tests/support/files.h"

#define ALONE(declarations, states, edges)                                                         \
    "process P() { " declarations " state " states "; init A; trans " edges "; } system P;"
#define PAIR(globals, first, second)                                                               \
    globals " process P() { state A; init A; trans A -> A { " first " }; }"                        \
            " process Q() { state A; init A; trans A -> A { " second " }; } system P, Q;"
#define IDLE "process P() { state A; init A; } system P;"

typedef struct {
    const char *model;
    const char *expected; /* "rule subject", separated by "; " */
} Case;

static char *warnings_of(const Document *document, Rule only, bool messages)
{
    g_autoptr(Network) network = network_from_document(document);
    g_autoptr(GPtrArray) warnings = lint_warnings(document, network);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < warnings->len; i++) {
        const Warning *warning = warnings->pdata[i];
        if (only == RULE_COUNT || warning->rule == only)
            g_string_append_printf(text, "%s%s %s", text->len ? "; " : "", rule_name(warning->rule),
                                   messages ? warning->message : warning->subject);
    }
    return g_string_free(text, FALSE);
}

static void run_cases(Rule only, const Case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(Document) document = document_from_xta(cases[i].model);
        g_autofree char *found = warnings_of(document, only, false);
        if (!g_str_equal(found, cases[i].expected))
            fail_test("%s\ngave \"%s\", not \"%s\"", cases[i].model, found, cases[i].expected);
    }
}
#define RUN_CASES(only, ...)                                                                       \
    run_cases(only, (Case[]){__VA_ARGS__}, sizeof(Case[]){__VA_ARGS__} / sizeof(Case))

static void unused_declarations(G_GNUC_UNUSED void **state)
{
    RUN_CASES(
        RULE_UNUSED,
        {"int n; clock x; chan c; typedef bool t; const int K = 7; void f() {} " IDLE,
         "unused n; unused x; unused c; unused t; unused K; unused f"},
        {"const int K = 2; typedef int[0,K] t; t n; " ALONE("", "A", "A -> A { guard n; }"), ""},
        {"const int RED = 0, AMBER = 1, GREEN = 2; " IDLE, ""},
        {"clock time, timer; " IDLE, "unused timer"},
        {ALONE("void f(int a) { int b; for (i : int[0,1]) {} }", "A",
               "A -> A { select e : int[0,1]; assign f(1); }"),
         "unused b; unused e"},
        {"process P(const int[0,1] id) { state A; init A; } system P;", ""},
        {"int n; process P(int &m) { state A; init A; } R = P(n); system R;", "unused m"});
}

static void a_query_counts_as_a_use_even_if_it_is_foreign(G_GNUC_UNUSED void **state)
{
    g_autoptr(Document) document =
        document_from_xta("int n; " ALONE("clock x;", "A, B", "A -> B { assign x = 0; }"));
    g_autofree char *before = warnings_of(document, RULE_COUNT, false);
    assert_string_equal(before, "unused n; clock-never-read x");
    document_set(document,
                 document_insert(document, NO_ELEMENT, ELEMENT_QUERY, MODEL_ELEMENT, AT_END),
                 FIELD_FORMULA, "simulate [<=10] {n, P.x}");
    g_autofree char *after = warnings_of(document, RULE_COUNT, false);
    assert_string_equal(after, "");
}

static void shadowed_names(G_GNUC_UNUSED void **state)
{
    RUN_CASES(RULE_SHADOWED, {"clock x; " ALONE("clock x;", "A", "A -> A {}"), "shadowed x"},
              {"int e; " ALONE("", "A", "A -> A { select e : int[0,1]; }"), "shadowed e"},
              {"int len, i; void f() { int len, i; } " IDLE, "shadowed len"},
              {"void f() { int len; } int len; " IDLE, ""},
              {"int len; void f(int len) {} " IDLE, ""},
              {"chan c; process P(chan &c) { state A; init A; } R = P(c); system R;", ""});
}

static void channels_without_a_partner(G_GNUC_UNUSED void **state)
{
    RUN_CASES(RULE_COUNT, {PAIR("chan c;", "sync c!;", "sync c?;"), ""},
              {PAIR("chan c;", "sync c!;", "sync c!;"), "never-received c"},
              {PAIR("broadcast chan c;", "sync c!;", ""), ""},
              {PAIR("broadcast chan c;", "sync c?;", ""), "never-sent c"},
              {PAIR("chan c[2];", "sync c[0]!;", "sync c[1]?;"), "never-received c; never-sent c"},
              {PAIR("chan c[2];", "sync c[0]!;", "select i : int[0,1]; sync c[i]?;"), ""},
              {"chan c; " ALONE("", "A", "A -> A { sync c!; }, A -> A { sync c?; }"),
               "never-received c; never-sent c"},
              {"chan c; process P(const int[0,1] i) { state A; init A;"
               " trans A -> A { sync c!; }, A -> A { sync c?; }; } system P;",
               ""},
              {"chan a, b; process P(chan &c) { state A; init A; trans A -> A { sync c!; }; }"
               " process Q() { state A; init A; trans A -> A { sync b?; }; }"
               " R = P(a); S = P(b); system R, S, Q;",
               ""});
}

static void clocks_never_reset_or_never_read(G_GNUC_UNUSED void **state)
{
    RUN_CASES(
        RULE_CLOCK_NEVER_RESET,
        {ALONE("clock x;", "A, B", "A -> B { guard x >= 5; }, B -> A {}"), "clock-never-reset x"},
        {ALONE("clock x;", "A, B", "A -> B { guard x >= 5; }"), ""},
        {ALONE("clock x; void again(clock &c) { c = 0; }", "A",
               "A -> A { guard x >= 5; assign again(x); }"),
         ""},
        {ALONE("clock x; int due;", "A", "A -> A { guard x >= due; assign due += 5; }"), ""},
        {PAIR("clock x;", "guard x < 9;", "guard x < 9;"), ""},
        {PAIR("clock x;", "guard x < 9;", "assign x = 0;"), ""},
        {PAIR("clock globalTime;", "guard globalTime < 9;", ""), ""});
    RUN_CASES(RULE_CLOCK_NEVER_READ, {PAIR("clock x;", "assign x = 0;", ""), "clock-never-read x"},
              {ALONE("clock x;", "A { x <= 3 }", "A -> A { assign x = 0; }"), ""},
              {"clock x; process Spare() { state A { x <= 1 }; init A; } " ALONE(
                   "", "A", "A -> A { assign x = 0; }"),
               ""});
}

static void impossible_guards(G_GNUC_UNUSED void **state)
{
#define TIMED(states, labels) ALONE("clock x, y; int n;", states, "A -> B { " labels " }")
    const char *yes = "impossible-guard A -> B";
    RUN_CASES(RULE_IMPOSSIBLE_GUARD, {TIMED("A { x <= 5 }, B", "guard x > 5;"), yes},
              {TIMED("A { x <= 5 }, B", "guard x >= 5;"), ""},
              {TIMED("A { x < 5 }, B", "guard x == 5;"), yes},
              {TIMED("A { x < 5 }, B", "guard x > 4;"), ""},
              {TIMED("A { x < 5 }, B", "guard 6 <= x;"), yes},
              {TIMED("A { x < 5 }, B", "guard y > 6;"), ""},
              {TIMED("A { x < 5 }, B", "guard x - y > 6 && x - y < 2;"), yes},
              {TIMED("A { x - y < 5 }, B", "guard x > 6;"), ""},
              {TIMED("A, B", "guard n > 4 && 5 > n;"), yes},
              {TIMED("A, B", "guard n > 4 || n < 2;"), ""},
              {TIMED("A, B { x <= 3 }", "guard x > 5;"), yes},
              {TIMED("A, B { x <= 3 }", "guard x > 5; assign x = 0;"), ""},
              {"clock x; chan c; process P() { state A, B { x <= 3 }; init A;"
               " trans A -> B { guard x > 5; sync c!; }; }"
               " process Q() { state A; init A; trans A -> A { sync c?; assign x = 0; }; }"
               " system P, Q;",
               ""},
              {"process P(const int[4,6] d) { clock x; state A { x <= 5 }, B; init A;"
               " trans A -> B { guard x >= d; }; } system P;",
               ""});
}

static void cycles_that_need_no_time(G_GNUC_UNUSED void **state)
{
#define ROUND(there, back)                                                                         \
    "broadcast chan all; chan c; " ALONE("clock x; int n;", "A { x <= 9 }, B",                     \
                                         "A -> B { " there " }, B -> A { " back " }")
    const char *yes = "zero-time-cycle A -> B";
    RUN_CASES(
        RULE_ZERO_TIME_CYCLE, {ROUND("", "assign x = 0;"), yes},
        {ROUND("guard x >= 1;", "assign x = 0;"), ""}, {ROUND("guard x > 0;", "assign x = 0;"), ""},
        {ROUND("guard x >= 0;", "assign x = 0;"), yes}, {ROUND("guard x >= 1;", ""), yes},
        {ROUND("guard x >= 5;", "guard x < 5;"), ""}, {ROUND("guard x < 5;", "assign x = 5;"), ""},
        {ROUND("guard n < 5;", "assign n++;"), ""}, {ROUND("sync c?;", ""), ""},
        {ROUND("sync all!;", ""), yes}, {ALONE("", "A, B", "A -> B {}, B -> A {}"), ""},
        {ALONE("clock x;", "A { x <= 1 }, B", "A -> B {}, B -> B {}"), ""});
    g_autoptr(Document) document = document_from_xta(ROUND("guard x >= 1;", ""));
    g_autofree char *said = warnings_of(document, RULE_ZERO_TIME_CYCLE, true);
    assert_contains(said, "A -> B -> A can repeat for ever without time passing: 'x >= 1' stays");
}

static void comments_silence_just_what_they_name(G_GNUC_UNUSED void **state)
{
#define SPARE(globals, locals) globals "\nprocess P() {\n" locals "\nstate A; init A; } system P;"
    RUN_CASES(
        RULE_COUNT,
        {SPARE("int a, b, c;\n// tazone-ignore unused: a, c, d", "int d;"), "unused b; unused d"},
        {SPARE("int a;\n//tazone-ignore unused -- kept for later", "int b;"), ""},
        {SPARE("int a;", "int b;\n/* tazone-ignore: unused */"), "unused a"},
        {SPARE("int a;\nint b; // tazone-ignore unused\nint c;", ""), "unused a; unused c"},
        {SPARE("int a;\n// tazone-ignore shadowed: a", ""), "unused a"},
        {SPARE("int a;\n// tazone-ignore unsued: a", ""), "unused a; bad-silence unsued"},
        {SPARE("// tazone-ignore", ""), "bad-silence "},
        {PAIR("chan c; // tazone-ignore never-sent\n", "sync c?;", ""), ""});
}

static void removing_a_silence_leaves_the_rest_of_the_text(G_GNUC_UNUSED void **state)
{
    static const char *const STEPS[][2] = {
        {"int a;\n// tazone-ignore unused: a, b\nint b;",
         "int a;\n// tazone-ignore unused: b\nint b;"},
        {"int a;\n  // tazone-ignore unused\nint b;", "int a;\nint b;"},
        {"int a; /* tazone-ignore unused */ int b;", "int a; int b;"},
        {"int a;\n// tazone-ignore unused: a", "int a;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        g_autoptr(Document) document = document_new();
        document_set(document, MODEL_ELEMENT, FIELD_DECLARATIONS, STEPS[i][0]);
        g_autoptr(History) history = history_new(document);
        g_autoptr(GPtrArray) silences = silences_find(document);
        history_begin(history, "unsilence");
        silence_remove(history, silences->pdata[0]);
        history_commit(history);
        assert_string_equal(element_text(document_model(document), FIELD_DECLARATIONS),
                            STEPS[i][1]);
    }
}

static void the_names_agree_and_are_in_the_manual(G_GNUC_UNUSED void **state)
{
    g_auto(GStrv) names = g_strsplit(RULE_NAMES, "|", -1);
    g_autofree char *manual = read_text(source_path("docs/warnings.md"));
    assert_int_equal(g_strv_length(names), RULE_COUNT);
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        g_autofree char *row = g_strdup_printf("| `%s` |", names[rule]);
        assert_string_equal(rule_name(rule), names[rule]);
        assert_contains(manual, row);
    }
}

static void the_examples_earn_no_warning(G_GNUC_UNUSED void **state)
{
    static const char *const EXAMPLES[] = {"examples/bridge.xml", "examples/buffer.xml",
                                           "examples/fischer.xml", "examples/lamp.xml",
                                           "examples/train-gate.xml"};
    for (size_t i = 0; i < G_N_ELEMENTS(EXAMPLES); i++) {
        g_autoptr(Document) document = document_from_file(source_path(EXAMPLES[i]));
        g_autofree char *found = warnings_of(document, RULE_COUNT, true);
        assert_string_equal(found, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unused_declarations),
        cmocka_unit_test(a_query_counts_as_a_use_even_if_it_is_foreign),
        cmocka_unit_test(shadowed_names),
        cmocka_unit_test(channels_without_a_partner),
        cmocka_unit_test(clocks_never_reset_or_never_read),
        cmocka_unit_test(impossible_guards),
        cmocka_unit_test(cycles_that_need_no_time),
        cmocka_unit_test(comments_silence_just_what_they_name),
        cmocka_unit_test(removing_a_silence_leaves_the_rest_of_the_text),
        cmocka_unit_test(the_names_agree_and_are_in_the_manual),
        cmocka_unit_test(the_examples_earn_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
