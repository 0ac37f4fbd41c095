/* Instantiation, queries, --set, and the list of what only tazone accepts. */
#include "core/network/portability.h"
#include "tests/lang/notation.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

static const char CROWD[] =
    "const int N = 2; typedef int[1,N] id_t; int g, h[3]; chan c[3];"
    "process P(const id_t id, int &shared, int[0,9] own) {"
    "  clock x; int v[id]; int mine() { return own + id; }"
    "  state a { x <= id }, b; init a; trans a -> b { guard shared > id; sync c[id]!; }; }"
    "process Q(const bool flag, const id_t k) { state q; init q; }"
    "process Idle() { state q; init q; }"
    "R(const id_t i) = P(i, h[i], 4); One = P(1, g, 5);"
    "system R < One, Q;";

static void assert_expr(const Expr *expr, const char *expected)
{
    g_autofree char *found = expr_notation(expr);
    assert_string_equal(found, expected);
}

static char *list_processes(const Network *network)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < network->process_count; i++)
        g_string_append_printf(text, "%s:%d ", network->processes[i].name,
                               network->processes[i].priority);
    return g_string_free(text, FALSE);
}

static void processes_follow_the_system_line(void **state G_GNUC_UNUSED)
{
    g_autoptr(Network) network = network_from_xta(CROWD);
    g_autofree char *processes = list_processes(network);
    assert_string_equal(processes, "R(1):0 R(2):0 One:1 Q(0,1):1 Q(0,2):1 Q(1,1):1 Q(1,2):1 ");
    assert_expr(network->processes[1].locations[0].invariant, "(R(2).x <= 2)");
    assert_expr(network->processes[1].edges[0].guard, "(h[2] > 2)");
    assert_expr(network->processes[1].edges[0].channel, "c[2]");
    assert_expr(network->processes[2].edges[0].guard, "(g > 1)");

    g_autoptr(GString) variables = g_string_new(NULL);
    for (uint32_t i = 3; i < network->variable_count; i++) {
        const Variable *variable = network->variables[i];
        g_string_append_printf(variables, "%d:%s*%u=%d ", variable->process, variable->name,
                               variable->type->cells, variable->initial[0]);
    }
    assert_string_equal(variables->str,
                        "0:R(1).own*1=4 0:R(1).x*1=0 0:R(1).v*1=0 1:R(2).own*1=4 1:R(2).x*1=0 "
                        "1:R(2).v*2=0 2:One.own*1=5 2:One.x*1=0 2:One.v*1=0 ");
}

static void version_3_passes_variables_by_reference(void **state G_GNUC_UNUSED)
{
    g_autoptr(Network) network =
        network_from_xta("const N 2; int g, h; chan go;"
                         "process P(int a, b; const k; chan c) { state s; init s;"
                         "  trans s -> s { guard a =< k, b => N; sync c!; assign a := b; }; }"
                         "P1 := P(g, h, 1, go); system P1;");
    assert_expr(network->processes[0].edges[0].guard, "((g <= 1) && (h >= 2))");
    assert_expr(network->processes[0].edges[0].channel, "go");
}

static void branches_are_merged_and_priorities_ranked(void **state G_GNUC_UNUSED)
{
    g_autoptr(Network) network = network_from_xta(
        "int n; chan a, b[2], c; chan priority a < default, c < b[2 - 1];"
        "process P() { state s, t; branchpoint p; init s; trans s -> p { assign n = 1; },"
        "  p -> s { probability 1; }, p -> t { assign n++; probability 3; }; } system P;");
    const Process *process = network->processes;
    assert_int_equal(process->edge_count, 2);
    assert_expr(process->edges[0].update, "(n = 1)");
    assert_expr(process->edges[1].update, "{(n = 1), n++}");
    assert_int_equal(process->edges[1].target, 1);
    assert_null(network->unsupported);
    assert_int_equal(network->channel_priority_count, 3);
    for (int i = 0; i < 3; i++)
        assert_int_equal(network->channel_priorities[i].level, i - 1);
    assert_expr(network->channel_priorities[2].channels, "b[1]");
}

static void what_rules_out_every_query_is_named(void **state G_GNUC_UNUSED)
{
    g_autoptr(Network) dynamic = network_from_xta(
        "dynamic T(int k); process T(int k) { state s; init s; trans s -> s { assign exit(); }; }"
        "process P() { state s; init s; trans s -> s { guard forall (t : T) (t.k > 0); assign "
        "spawn T(1); }; }"
        "system P;");
    assert_contains(dynamic->unsupported, "spawn");
    g_autoptr(Network) lottery =
        network_from_xta("int n = fint(random(5)); process P() { state s; init s; } system P;");
    assert_contains(lottery->unsupported, "random");
    g_autoptr(Network) harmless =
        network_from_xta("double d = random(5); process P() { state s; init s; } system P;");
    assert_null(harmless->unsupported);
}

static char *faults_of(const char *xta, const char *const *overrides)
{
    g_autoptr(Document) document = document_from_xta(xta);
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    g_autoptr(Network) network = network_new(document, overrides, diagnostics);
    assert_int_equal(network == NULL, diagnostics_count(diagnostics, SEVERITY_ERROR) > 0);
    return diagnostics_notation(document, diagnostics);
}

static void faults_of_instantiation_are_reported(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][3] = {
        {"const int k", "system P;", "which is no bounded integer or scalar"},
        {"int[0,1] &k", "system P;", "which is a reference"},
        {"const int[0,99999] k", "system P;", "more processes than the limit"},
        {"const int[0,1] k", "A = P(2); system A;", "error at '2': the value of 'k' in A is 2"},
        {"const int k", "A = P(g); system A;",
         "error at 'g': the value of 'k' must be constant, but 'g' can change"},
        {"int k", "A = P(); system A;", "'P' takes 1 argument, but 0 are given"},
        {"int[0,1] &k", "A = P(g); system A;", "the very type int[0,1]"},
        {"int &k", "A = P(v[g]); system A;", "this index must be constant"},
        {"int &k", "A = P(v[2]); system A;", "outside the range 0 to 1"},
        {"", "system P, P;", "in the system line twice"},
        {"", "system g;", "expected a component or a process, but 'g' is a variable"},
        {"", "int g; system P;", "'g' is already the name of a variable"},
        {"int s", "A = P(1); system A;", "'s' is already the name of a location"},
        {"", "", "expected a line that lists the processes"},
        {"", "process Unused(const int n) { int a[n]; state s { a[0] < typo }; init s; } system P;",
         "'typo' is not declared"},
        {"", "process floor() { state s; init s; } system P;", "built-in function"},
        {"", "process E() { clock x; state s { x == 1 }; init s; } system P;", "use '<='"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *xta = g_strdup_printf("int g, v[2]; process P(%s) { state s; init s; } %s",
                                               CASES[i][0], CASES[i][1]);
        g_autofree char *faults = faults_of(xta, NULL);
        assert_contains(faults, CASES[i][2]);
    }
}

static void values_of_what_never_runs_do_not_matter(void **state G_GNUC_UNUSED)
{
    g_autofree char *faults = faults_of("process P(const int[0,1] k) { state s; init s; }"
                                        "process Unused(const int n) { const int m = 6 / n; int "
                                        "a[n] = {1, 2}; int[1,m] b = m; state s; init s; }"
                                        "Spare = P(7); system P;",
                                        NULL);
    assert_string_equal(faults, "");
}

static void set_overrides_global_constants(void **state G_GNUC_UNUSED)
{
    g_autoptr(Document) document = document_from_xta(CROWD);
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    g_autoptr(Network) network =
        network_new(document, (const char *[]){"N=5", "N = 3 - 2", NULL}, diagnostics);
    g_autofree char *processes = list_processes(network);
    assert_string_equal(processes, "R(1):0 One:1 Q(0,1):1 Q(1,1):1 ");

    static const char *const CASES[][2] = {
        {"n=1", "no global constant 'n'; did you mean 'N'?"},
        {"g=1", "'g' is a variable, not a constant"},
        {"id=1", "no global constant 'id'"},
        {"N", "expected NAME=VALUE"},
        {"N=", "expected NAME=VALUE"},
        {"N=1; int z", "expected NAME=VALUE"},
        {"N=1.5", "error at 'N': in the value of --set: expected an integer"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *faults = faults_of(CROWD, (const char *[]){CASES[i][0], NULL});
        assert_contains(faults, CASES[i][1]);
    }
}

static void queries_become_properties(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *formula;
        PropertyKind kind;
        const char *predicate;
    } CASES[] = {
        {"E<> R(2).b && One.x > N", PROPERTY_POSSIBLY, "(1@1 && (One.x > 2))"},
        {"A[] not deadlock", PROPERTY_INVARIANTLY, "!deadlock"},
        {"E[] R(1).x != R(2).x", PROPERTY_POTENTIALLY_ALWAYS, "((R(1).x - R(2).x) != 0)"},
        {"A<> One.mine() == R(2).id", PROPERTY_EVENTUALLY, "(mine() == 2)"},
        {"R(g).shared --> true", PROPERTY_LEADS_TO, "pick1(g, h[1], h[2])"},
        {"E<> forall (i : id_t) Q(g, i).q", PROPERTY_POSSIBLY,
         "&&{i: pick0(g, pick1(i, 3@0, 4@0), pick1(i, 5@0, 6@0))}"},
        {"sup: g, One.x", PROPERTY_SUP, "1"},
        {"inf{One.b}: One.x", PROPERTY_INF, "2@1"},
        {"bounds{g > 0}: h[0]", PROPERTY_BOUNDS, "(g > 0)"},
        {"// nothing", PROPERTY_EMPTY, NULL},
        {"Pr[<=5](<> One.b)", PROPERTY_UNSUPPORTED, NULL},
        {"sup: One.x - R(1).x", PROPERTY_UNSUPPORTED, NULL},
    };
    g_autoptr(Network) network = network_from_xta(CROWD);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Property) property = property_from_text(network, CASES[i].formula);
        assert_int_equal(property->kind, CASES[i].kind);
        if (CASES[i].predicate)
            assert_expr(property->predicate, CASES[i].predicate);
    }
}

static void wrong_queries_get_a_correction(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][2] = {
        {"E<> x > 1", "it belongs to a process, as in R(1).x"},
        {"E<> P.a", "'P' is a component; name one of its processes, such as R(1)"},
        {"E<> R.a", "name one, such as R(1)"},
        {"E<> One(1).a", "takes no arguments"},
        {"E<> R(3).a", "runs from 1 to 2, and is 3"},
        {"E<> Idle.q", "not in the system line"},
        {"E<> One.onw", "did you mean 'own'?"},
        {"E<> One.g", "a global needs no process"},
        {"E<> One", "expected a '.'"},
        {"A[] One.a --> One.b", "'-->' makes a query by itself"},
        {"A[] g --> 1", "'-->' makes a query by itself"},
        {"E<> R(g).v[0]", "differs from process to process"},
        {"E<> g = 1", "a query must not change anything"},
        {"A[] not dedlock", "did you mean 'deadlock'?"},
        {"sup{One.x}: One.b", "the clock after the colon"},
        {"sup: h", "expected an integer or a clock"},
    };
    g_autoptr(Network) network = network_from_xta(CROWD);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GPtrArray) diagnostics = diagnostics_new();
        assert_null(property_new(network, CASES[i][0], NO_ELEMENT, diagnostics));
        assert_int_equal(diagnostics->len, 1);
        assert_contains(((Diagnostic *)diagnostics->pdata[0])->message, CASES[i][1]);
    }
}

static void what_only_tazone_accepts_is_listed(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][4] = {
        {"int n; clock x;", "guard x < 1 && n == 0;", "A[] not deadlock", NULL},
        {"int sum;", "", "", "at 'sum'"},
        {"const N 1;", "", "", "at 'const N 1;'"},

        {"int n;", "guard n > 0, n < 2;", "", "need '&&'"},
        {"int n; bool f(int &k) { return k; }", "guard f(n);", "", "at 'f(n)'"},
        {"clock x; urgent chan u;", "guard x > 1; sync u!;", "", "at 'x > 1'"},
        {"chan a;", "sync a!;", "", "the location 'a' hides"},
        {"", "", "A<> deadlock", "only after E<> and A[]"},
        {"chan c; chan priority c;", "", "E<> deadlock", "with priorities"},
        {"", "", "A [] true", "no blank"},
        {"int X;", "", "E<> X", "reserves the word 'X'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Document) document = document_with_edge(CASES[i][0], CASES[i][1]);
        add_query(document, CASES[i][2]);
        g_autoptr(GPtrArray) diagnostics = diagnostics_new();
        assert_int_equal(portability_check(document, diagnostics), CASES[i][3] ? 1 : 0);
        g_autofree char *found = diagnostics_notation(document, diagnostics);
        if (CASES[i][3])
            assert_contains(found, CASES[i][3]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(processes_follow_the_system_line),
        cmocka_unit_test(version_3_passes_variables_by_reference),
        cmocka_unit_test(branches_are_merged_and_priorities_ranked),
        cmocka_unit_test(what_rules_out_every_query_is_named),
        cmocka_unit_test(faults_of_instantiation_are_reported),
        cmocka_unit_test(values_of_what_never_runs_do_not_matter),
        cmocka_unit_test(set_overrides_global_constants),
        cmocka_unit_test(queries_become_properties),
        cmocka_unit_test(wrong_queries_get_a_correction),
        cmocka_unit_test(what_only_tazone_accepts_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
