/* The grammar's corpus, syntax errors and highlighting. */
#include "core/lang/parser.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

static char *with_single_blanks(const char *text)
{
    g_autoptr(GRegex) blanks = g_regex_new("\\s+", 0, 0, NULL);
    return g_strstrip(g_regex_replace_literal(blanks, text, -1, 0, " ", 0, NULL));
}

/* A case is a title between two rules, which starts with the entry's letter; a text; "---"; a tree.
 */
static void check_corpus(const char *name)
{

    g_autofree char *corpus = read_text(source_path(name));
    g_auto(GStrv) parts = g_regex_split_simple("^(?:={20}|---)\\n", corpus, G_REGEX_MULTILINE, 0);
    assert_true(g_strv_length(parts) > 3 && g_strv_length(parts) % 3 == 1);
    g_autoptr(Parser) parser = parser_new();
    for (char **part = parts + 1; *part; part += 3) {
        TSTree *tree = parser_run(parser, (Entry)part[0][0], part[1], strlen(part[1]));
        char *found = ts_node_string(ts_tree_root_node(tree));
        g_autofree char *expected = with_single_blanks(part[2]);
        assert_string_equal(found, expected);
        free(found);
        ts_tree_delete(tree);
    }
}

static void corpus_parses_as_recorded(void **state G_GNUC_UNUSED)
{
    check_corpus("grammar/test/corpus/declarations.txt");
    check_corpus("grammar/test/corpus/labels.txt");
    check_corpus("grammar/test/corpus/queries.txt");
}

static void errors_say_where_and_what_was_expected(void **state G_GNUC_UNUSED)
{
    static const struct {
        Entry entry;
        const char *before, *after, *message; /* the error is between the two */
    } CASES[] = {
        {ENTRY_DECLARATIONS, "int a ", "int b;",
         "expected ';', ',', '=', '(' or '[', but found 'int'"},
        {ENTRY_DECLARATIONS, "int a;\nint b = 1", " // one\nint c;",
         "expected ';', ',' or an operator"},
        {ENTRY_DECLARATIONS, "int x; ", "3", "expected a declaration"},
        {ENTRY_DECLARATIONS, "void f() { if (x) { y = 1; }", "\n", "expected a statement or '}'"},
        {ENTRY_DECLARATIONS, "int a; ", "/* open", "never closed"},
        {ENTRY_DECLARATIONS, "int a = 0", "x1F;", "hexadecimal"},
        {ENTRY_DECLARATIONS, "void f() { for (int ", "i = 0; i < 2; i++) ; }", "declare"},
        {ENTRY_DECLARATIONS, "process P() { state a; init a; trans a ", "b", "expected '->'"},
        {ENTRY_EXPRESSIONS, "x ", "@ 3", "an operator or nothing more, but found '@'"},
        {ENTRY_EXPRESSIONS, "x <", " ", "expected an expression, but the text ends"},
        {ENTRY_EXPRESSIONS, "x = 1", "; y = 2", "a label has no ';'"},
        {ENTRY_EXPRESSIONS, "x ", "\u2264 3", "U+2264"},
        {ENTRY_EXPRESSIONS, "x <", "\u00a03", "U+00A0"},
        {ENTRY_EXPRESSIONS, "", "\001Dint a;", "U+0001"},
        {ENTRY_SYNCHRONISATION, "go ", "x", "expected '!' or '?'"},
        {ENTRY_SYNCHRONISATION, "go[id", "", "expected ']' or an operator"},
        {ENTRY_BINDINGS, "i", "", "expected ':'"},
        {ENTRY_BINDINGS, "i :", "", "expected a type"},
        {ENTRY_QUERY, "P.a && P.b", "", "a query starts with E<>"},
        {ENTRY_QUERY, "E<> (a", "", "expected ')'"},

        {ENTRY_QUERY, "A[] (p imply ", "A<> q)", "cannot be nested"},
        {ENTRY_QUERY, "E<> p\n", "E<> q", "cannot be nested"},
    };
    g_autoptr(Parser) parser = parser_new();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = g_strconcat(CASES[i].before, CASES[i].after, NULL);
        g_autoptr(Syntax) syntax = syntax_parse(parser, CASES[i].entry, text);
        if (!syntax->error || !strstr(syntax->error, CASES[i].message) ||
            syntax->error_start != strlen(CASES[i].before))
            fail_test("%s: %s at %u", text, syntax->error ? syntax->error : "accepted",
                      syntax->error_start);
    }
}

static char *error_of_repeated(Entry entry, const char *start, const char *piece)
{
    g_autoptr(GString) text = g_string_new(start);
    for (int i = 0; i < 70000; i++)
        g_string_append(text, piece);
    g_autoptr(Parser) parser = parser_new();
    g_autoptr(Syntax) syntax = syntax_parse(parser, entry, text->str);
    return g_strdup(syntax->error ? syntax->error : "none");
}

static void endless_texts_do_not_harm_the_parser(void **state G_GNUC_UNUSED)
{
    static const struct {
        Entry entry;
        const char *start, *piece, *message;
    } CASES[] = {
        {ENTRY_EXPRESSIONS, "", "(", "longer than the limit"},
        {ENTRY_EXPRESSIONS, "", "!;", "a label has no"},
        {ENTRY_DECLARATIONS, "int a", "// b\n", "longer than the limit"},
        {ENTRY_DECLARATIONS, "void f() {", "if (a) ; else ", "longer than the limit"},
        {ENTRY_EXPRESSIONS, "a", ",a", "none"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *error = error_of_repeated(CASES[i].entry, CASES[i].start, CASES[i].piece);
        assert_contains(error, CASES[i].message);
    }
}

static void blanks_and_comments_are_an_empty_text(void **state G_GNUC_UNUSED)
{
    g_autoptr(Parser) parser = parser_new();
    for (const char *entry = "DPEBSRQ"; *entry; entry++) {
        g_autoptr(Syntax) syntax = syntax_parse(parser, (Entry)*entry, " /* \u00e9 */\r\n// x");
        assert_null(syntax->error);
        assert_int_equal(syntax->root->item_count, 0);
    }
}

static void queries_of_extensions_are_named(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][2] = {
        {"Pr[<=10](<> P.a) >= 0.5", "Pr"},
        {"E[<=10; 5](max: x)", "expected values"},
        {"simulate 1 [<=9] { x, y }", "simulate"},
        {"control: A[ p U q ]", "games"},
        {"{ a } control: A[] p", "games"},
        {"strategy s = minE(x) [<=9] : <> p", "strategies"},
        {"A[] p under s", "under"},
        {"sat: Chart", "sequence charts"},
    };
    g_autoptr(Parser) parser = parser_new();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Syntax) syntax = syntax_parse(parser, ENTRY_QUERY, CASES[i][0]);
        assert_null(syntax->error);
        assert_contains(syntax->foreign_query, CASES[i][1]);
    }
    g_autoptr(Syntax) plain = syntax_parse(parser, ENTRY_QUERY, "control --> Pr[1]");
    assert_true(!plain->error && !plain->foreign_query);
    g_autoptr(Syntax) slip = syntax_parse(parser, ENTRY_QUERY, "A[ ok");
    assert_non_null(slip->error);
}

static void assert_highlights(Entry entry, const char *text, const char *expected)
{
    g_autoptr(Parser) parser = parser_new();
    g_autoptr(GArray) highlights = syntax_highlight(parser, entry, text);
    g_autofree char *found = g_strnfill(strlen(text), ' ');
    for (guint i = 0; i < highlights->len; i++) {
        Highlight highlight = g_array_index(highlights, Highlight, i);
        memset(found + highlight.start, "cnstfko"[highlight.kind], highlight.end - highlight.start);
    }
    assert_string_equal(found, expected);
}

static void highlights_follow_the_tree(void **state G_GNUC_UNUSED)
{
    assert_highlights(ENTRY_DECLARATIONS, "const id_t f(int sum) { return g(sum) + 1; } // x",
                      "kkkkk tttt f ttt        kkkkkk f      o n    cccc");
    assert_highlights(ENTRY_QUERY, "A[] not P.a", "kkk kkk    ");
    assert_highlights(ENTRY_DECLARATIONS, "int a = ; clock x;", "ttt   o   ttttt   ");
}

/* As often as keys are typed. If only the time limit ended each parse, this would outlast the
 * test's. */
static void endless_recovery_is_cut_short(void **state G_GNUC_UNUSED)
{
    g_autoptr(Parser) parser = parser_new();
    for (int i = 0; i < 64; i++) {
        g_autoptr(Syntax) syntax =
            syntax_parse(parser, ENTRY_DECLARATIONS, "process P{state b{v)f(w),o&");
        assert_contains(syntax->error, "but found ')'");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corpus_parses_as_recorded),
        cmocka_unit_test(errors_say_where_and_what_was_expected),
        cmocka_unit_test(endless_texts_do_not_harm_the_parser),
        cmocka_unit_test(endless_recovery_is_cut_short),
        cmocka_unit_test(blanks_and_comments_are_an_empty_text),
        cmocka_unit_test(queries_of_extensions_are_named),
        cmocka_unit_test(highlights_follow_the_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
