/* What the checker makes of declarations and labels, and what it refuses. */
#include "core/lang/ceilings.h"
#include "tests/lang/notation.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

#include <string.h>

static const char COMMON[] =
    "const int N = 3; const int T[2][2] = {{1, 2}, {3, 4}}; const double HALF = 0.5;"
    "int n, m, v[3]; bool flag; clock x, y; double d; chan c, cs[2]; urgent chan u;"
    "typedef scalar[2] set_t; set_t s; struct { int a; } r;"
    "int twice(int k) { return 2 * k; } void bump(int &k) { k++; } int peek(int &k) { return k; }";

typedef struct {
    const char *text, *expected;
} Case;

static void check_labels(const Case *cases, size_t count)
{
    for (const Case *one = cases; one < cases + count; one++) {
        g_autoptr(Document) document = document_with_edge(COMMON, one->text);
        g_autoptr(Network) network = network_from_document(document);
        const Edge *edge = network->processes[0].edges;
        g_autofree char *found = expr_notation(edge->guard ? edge->guard : edge->update);
        assert_string_equal(found, one->expected);
    }
}

static void only_what_cannot_fail_is_folded(void **state G_GNUC_UNUSED)
{
    static const Case CASES[] = {
        {"guard n < N * 2 + T[1][0];", "(n < 9)"},
        {"guard n < twice(N) + abs(-2);", "(n < 8)"},
        {"guard n < fint(7 * HALF);", "(n < 3)"},
        {"guard n > -2147483648;", "(n > -2147483648)"},
        {"guard n == 010;", "(n == 10)"},
        {"guard n < 1 / 0;", "(n < (1 / 0))"},
        {"guard n < T[2][0];", "(n < T[2][0])"},
        {"guard n < twice(30000);", "(n < twice(30000))"},
        {"guard n < (1 << 31) - 1;", "(n < 2147483647)"},
        {"guard n < 2 ** 31;", "(n < (2 ** 31))"},
        {"guard N > 5 && v[9] > 0;", "0"},
        {"guard v[9] > 0 && N > 5;", "((v[9] > 0) && 0)"},
        {"guard N < 5 imply n;", "(n != 0)"},
        {"guard (N > 1 ? n : m) > 0;", "(n > 0)"},
    };
    check_labels(CASES, G_N_ELEMENTS(CASES));
}

static void clock_comparisons_have_the_clocks_on_the_left(void **state G_GNUC_UNUSED)
{
    static const Case CASES[] = {
        {"guard n < x;", "(x > n)"},
        {"guard x <= y;", "((x - y) <= 0)"},
        {"guard 3 >= x - y;", "((x - y) <= 3)"},
        {"guard x + 1 < y + n;", "((x - y) < (n - 1))"},
        {"guard x - 2 == 5;", "(x == 7)"},
        {"guard 5 - x < 2;", "(x > 3)"},
        {"guard x < 4 * HALF;", "(x < 2)"},
        {"guard flag imply x < 1;", "(flag imply (x < 1))"},
        {"guard x < 1, y > 2;", "((x < 1) && (y > 2))"},
        {"guard forall (i : int[0,2]) x < v[i];", "&&{i: (x < v[i])}"},
        {"guard x < HALF;", "<floating-point numbers>"},
        {"guard x + y < 3;", "<arithmetic on clocks>"},
    };
    check_labels(CASES, G_N_ELEMENTS(CASES));
}

static void stores_are_converted(void **state G_GNUC_UNUSED)
{
    static const Case CASES[] = {
        {"assign flag = 5;", "(flag = 1)"},
        {"assign flag = n;", "(flag = (n != 0))"},
        {"assign flag |= n;", "(flag = ((flag | n) != 0))"},
        {"assign ++n, m--, r.a <<= 1;", "{(n += 1), m--, (r.a <<= 1)}"},
        {"assign x := 2.0;", "(x = 2)"},
        {"assign x = y;", "(x = y)"},
        {"assign x = y = 0;", "{(y = 0), (x = 0)}"},
        {"assign flag ? n : m = 1;", "if(flag, n, (m = 1))"},
        {"assign d = random(2);", "(d = <random numbers>)"},
    };
    check_labels(CASES, G_N_ELEMENTS(CASES));
}

static void assert_reported(const Document *document, const char *expected)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    g_autoptr(Network) network = network_new(document, NULL, diagnostics);
    g_autofree char *found = diagnostics_notation(document, diagnostics);
    assert_contains(found, expected);
    if (diagnostics->len != 1)
        fail_test("one fault gave several messages:\n%s", found);
    assert_int_equal(network == NULL, g_str_has_prefix(found, "error"));
}

static void assert_label_reported(const char *labels, const char *expected)
{
    g_autoptr(Document) document = document_with_edge(COMMON, labels);
    assert_reported(document, expected);
}

static void assert_declaration_reported(const char *declarations, const char *expected)
{
    g_autoptr(Document) document = document_with_edge(declarations, "");
    assert_reported(document, expected);
}

static void faults_in_labels_are_located_and_explained(void **state G_GNUC_UNUSED)
{
    static const Case CASES[] = {
        {"guard falg;", "error at 'falg': 'falg' is not declared; did you mean 'flag'?"},
        {"guard b;", "only a query can test a location"},
        {"guard r.b > 0;", "error at 'b': 'r' has no member 'b'"},
        {"guard n = 1;", "error at 'n = 1': a guard must not change anything"},
        {"guard x != 1;", "error at 'x != 1': a guard cannot compare a clock with '!='"},
        {"guard n > 0 && !(x < 1);", "error at '!(x < 1)': a guard cannot negate"},
        {"guard x < 1 || flag || y < 1;", "cannot choose between clock constraints"},
        {"guard x < 1 imply flag;", "cannot choose between clock constraints"},
        {"guard exists (i : int[0,1]) x < i;", "cannot choose between clock constraints"},
        {"guard x' == 0;", "only an invariant"},
        {"guard x;", "expected a condition, but 'x' is a clock"},
        {"guard s < s;", "scalars have no order"},
        {"guard s == 0;", "expected a value of the same scalar set"},
        {"guard v[s] > 0;", "expected an integer index"},
        {"guard n[0];", "expected an array, but 'n' is an int"},
        {"guard n < 2147483648;", "larger than the largest integer"},
        {"guard twice > 0;", "call it as twice(...)"},
        {"guard twice(1, 2);", "'twice' takes 1 argument, but 2 are given"},
        {"guard deadlock;", "only a query"},
        {"guard not flag && n > 0;", "warning at 'not flag'"},
        {"guard flag and n || m;", "warning at '||'"},
        {"guard x > 1; sync u!;", "warning at 'x > 1'"},
        {"sync cs!;", "expected a channel, but 'cs' is an array, chan[2]"},
        {"sync c;", "expected '!' to send or '?' to receive"},
        {"sync cs[n++]?;", "a synchronisation must not change anything"},
        {"select i : int[0,1]; assign i = 0;", "'i' cannot be changed, because it is constant"},
        {"select i : bool;", "expected a range of integers or a scalar set"},
        {"select i : int, j : int;", "more combinations than the limit"},
        {"assign n = x;", "expected an integer, but 'x' is a clock"},
        {"assign n = HALF;", "expected an integer, but 'HALF' is a double"},
        {"assign x += 1;", "expected an integer"},
        {"assign c = c;", "a channel cannot be assigned"},
        {"assign x == 0;", "error at 'x == 0': expected an assignment or a call"},
        {"assign n == 0;", "warning at 'n == 0': 'n == 0' has no effect; '=' assigns"},
        {"assign bump(N);", "expected a variable of the very type int"},
        {"assign bump(flag);", "expected a variable of the very type int"},
        {"assign n = bump(m);", "'bump(m)' has no value"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_label_reported(CASES[i].text, CASES[i].expected);
}

static void faults_in_declarations_are_located_and_explained(void **state G_GNUC_UNUSED)
{
    static const Case CASES[] = {
        {"int a; bool a;", "error at 'a': 'a' is already the name of a variable"},
        {"int P;", "'P' is already the name of a variable"},
        {"int while;", "'while' is a keyword"},
        {"int sum;", "warning at 'sum': 'sum' is a reserved word"},
        {"clok x;", "did you mean 'clock'?"},
        {"int a; int b[a];", "the size of an array must be constant, but 'a' can change"},
        {"int a[0];", "must be at least 1"},
        {"int[2,1] a;", "the range from 2 to 1 is empty"},
        {"int a = 40000;", "the value of 'a' is 40000, which is outside the range -32768 to 32767"},
        {"int[1,3] a;",
         "warning at 'a': 'a' has no initialiser and 0 is outside its range, so it starts at 1"},
        {"const int a = 1 / 0; int b[a];", "division by zero"},
        {"const int a;", "the constant 'a' needs a value"},
        {"typedef int t; const t a;", "error at 'a': this constant needs a value"},
        {"int a[2] = {1};", "expected 2 values for int[2], but found 1"},
        {"struct { int a, b; } r = {a: 1, a: 2};", "exactly one value"},
        {"struct { int a, a; } r;", "already the name of a member"},
        {"clock x = -1;", "which no clock can be"},
        {"urgent int a;", "only a channel can be urgent"},
        {"meta clock x;", "cannot be const or meta"},
        {"void f() {};", "a stray ';'"},
        {"int f(int k) { return f(k); }", "cannot be recursive"},
        {"int f(bool b) { if (b) return 1; }", "can reach its end without returning"},
        {"int f() {}", "can end without returning a value"},
        {"void f() { return 1; }", "returns no value"},
        {"void f() { clock x; }", "cannot have clocks or channels"},
        {"void f() { ; int a; }", "must come before the first statement"},
        {"void f() { while (true) break; }", "no break, continue or switch"},
        {"void f(const int a) { a = 1; }", "cannot be changed"},
        {"void f(int n) { int a[n]; }", "'n' is not a constant"},
        {"int f() { while (true) ; } const int a = f(); ", "more steps than the limit"},
        {"int f() { assert 1 > 2; return 0; } const int a = f();", "an assertion fails"},
        {"int a[4096][4096];", "more values than the limit"},
        {"int a[2000][2000], b[2000][2000];", "with 'b' the model holds more values"},
        {"int a int b; int c = a + b;", "expected ';'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_declaration_reported(CASES[i].text, CASES[i].expected);
}

static void side_effects_are_followed_through_references(void **state G_GNUC_UNUSED)
{
    static const char FUNCTIONS[] =
        "int n; void bump(int &k) { k++; } bool via(int &k) { bump(k); return true; }"
        "bool own() { int k; return via(k); } bool peek(int &k) { return k; }"
        "bool either(int &k) { int j; (k ? j : k) = 1; return j; }";
    g_autoptr(Document) pure = document_with_edge(FUNCTIONS, "guard own() && peek(n);");
    network_free(network_from_document(pure));
    g_autoptr(Document) via = document_with_edge(FUNCTIONS, "guard own() && via(n);");
    assert_reported(via, "error at 'via(n)'");
    g_autoptr(Document) either = document_with_edge(FUNCTIONS, "guard either(n);");
    assert_reported(either, "error at 'either(n)'");
}

static void constants_may_call_functions(void **state G_GNUC_UNUSED)
{
    static const Case CASES[] = {
        {"int f(int n) { int p = 1; while (n > 1) p *= n--; return p; } const int K = f(5);",
         "120"},
        {"int f() { int i, t; for (i = 0; i < 4; i++) { int z; z += i; t += z; } return t; } const "
         "int K = f();",
         "6"},
        {"int f() { for (i : int[3,9]) if (i % 5 == 0) return i; return 0; } const int K = f();",
         "5"},
        {"int f() { int i; do i += 2; while (false); return i; } const int K = f();", "2"},
        {"void swap(int &a, int &b) { int t = a; a = b; b = t; }"
         "int f() { int v[2] = {1, 2}; swap(v[0], v[1]); return v[0] * 10 + v[1]; } const int K = "
         "f();",
         "21"},
        {"typedef struct { int a, b[2]; } r_t; r_t make(int a) { r_t r = {a, {a + 1, a + 2}}; "
         "return r; }"
         "const r_t R = make(4); const int K = R.b[1] + (R == make(4));",
         "7"},
        {"int f(int v[2]) { v[0] = 9; return v[1]; } const int V[2] = {1, 2}; const int K = f(V) + "
         "V[0];",
         "3"},
        {"const int K = sum (i : int[1,4]) i * (exists (j : int[0,2]) j == i);", "3"},
        {"const int A[int[5,6]] = {7, 8}; const int K = A[6];", "8"},
        {"const double D[2] = {0.5, 2.25}; const int K = fint(sqrt(D[1]) / D[0]);", "3"},
        {"int f() { int[2,5] a[2]; return a[1]; } const int K = f();", "2"},
        {"const int K = 100000 + INT8_MAX;", "100127"},
        {"const A 2, K A * 3;", "6"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Document) document = document_with_edge(CASES[i].text, "guard K;");
        g_autoptr(Network) network = network_from_document(document);
        g_autofree char *found = expr_notation(network->processes[0].edges[0].guard);
        assert_string_equal(found, CASES[i].expected);
    }
}

static Document *with_repeated_guard(const char *before, const char *after, int count)
{
    g_autoptr(GString) guard = g_string_new(NULL);
    for (int i = 0; i < 2 * count + 1; i++)
        g_string_append(guard, i < count ? before : i == count ? "n" : after);
    Document *document = document_with_edge("int n; clock x;", "");
    document_set(document, element_called(document, "P: a -> b"), FIELD_GUARD, guard->str);
    return document;
}

static void long_chains_are_accepted_and_deep_ones_refused(void **state G_GNUC_UNUSED)
{
    g_autoptr(Document) conjunction = with_repeated_guard("x < 1 && ", "", 5000);
    g_autoptr(Network) network = network_from_document(conjunction);
    assert_in_range(network->processes[0].edges[0].guard->depth, 13, 16);
    g_autoptr(Document) sum = with_repeated_guard("(", " + 1)", 5000);
    network_free(network_from_document(sum));
    g_autoptr(Document) nested = with_repeated_guard("n ? 1 : ", "", MAX_NESTING - 10);
    network_free(network_from_document(nested));

    g_autoptr(GString) ladder = g_string_new("int f(int a) {");
    for (int i = 0; i < MAX_NESTING - 10; i++)
        g_string_append_printf(ladder, "if (a == %d) return a; else ", i);
    g_string_append_printf(ladder, "return 0; } const int K = f(%d);", MAX_NESTING);
    g_autoptr(Document) branches = document_with_edge(ladder->str, "");
    network_free(network_from_document(branches));

    g_autoptr(Document) too_long = with_repeated_guard("n + ", "", MAX_EXPRESSION_DEPTH + 1);
    assert_reported(too_long, "longer than the limit");
    g_autoptr(Document) too_deep = with_repeated_guard("!", "", 20000);
    assert_reported(too_deep, "nested deeper than the limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_cannot_fail_is_folded),
        cmocka_unit_test(clock_comparisons_have_the_clocks_on_the_left),
        cmocka_unit_test(stores_are_converted),
        cmocka_unit_test(faults_in_labels_are_located_and_explained),
        cmocka_unit_test(faults_in_declarations_are_located_and_explained),
        cmocka_unit_test(side_effects_are_followed_through_references),
        cmocka_unit_test(constants_may_call_functions),
        cmocka_unit_test(long_chains_are_accepted_and_deep_ones_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
