/* Where each reduction must apply, and where it must not. Every answer is also asked for without
 * reductions. The seeded networks of tests/oracle cover the rest. */
#include "engine/query/query.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

typedef struct {
    const char *name, *model, *formula;
    AnswerStatus status;
    unsigned with, without; /* Reduction bits */
} Expectation;

#define FOUR(declarations, states, edges)                                                          \
    "typedef int[0,3] id; " declarations " process P(const id me) { clock x; state " states        \
    "; init a; trans " edges "; } system P;"
#define SOMEONE(location) "E<> exists (i : id) P(i)." location
#define FISCHER(type, bound)                                                                       \
    "typedef " type " id; id lock; bool held; process P(const id me) { clock x;"                   \
    "state a, b { x <= 2 }, c, cs; init a; trans a -> b { guard !held; assign x = 0; },"           \
    "b -> c { assign x = 0, lock = me, held = true; }, c -> b { guard !held; assign x = 0; },"     \
    "c -> cs { guard " bound " && held && lock == me; }, cs -> a { assign held = false; }; }"      \
    "system P;"
#define EXCLUSION "A[] forall (i : id) forall (j : id) P(i).cs && P(j).cs imply i == j"
#define QUEUE                                                                                      \
    "typedef int[0,4] id; typedef struct { int[-1,4] who; bool late; } Entry; chan go[id];"        \
    "Entry q[5] = {{-1, 0}, {-1, 0}, {-1, 0}, {-1, 0}, {-1, 0}}; int[0,5] n;"                      \
    "void push(id who) { q[n].who = who; q[n].late = n > 2; n++; }"                                \
    "void pop() { int i; n--; for (i = 0; i < n; i++) q[i] = q[i + 1]; q[n].who = -1; }"           \
    "process P(const id me) { state a, b, cs; init a; trans a -> b { assign push(me); },"          \
    "b -> cs { sync go[me]?; }, cs -> a { assign pop(); }; }"                                      \
    "process G() { state a; init a; trans a -> a { guard n > 0; sync go[q[0].who]!; }; }"          \
    "system P, G;"

/* Far larger than the first turn of a local proof. */
#define CROWD(declarations, noise)                                                                 \
    "typedef int[0,4] id; chan c; " declarations                                                   \
    " process Noise(const id me) { int[0,2] n; state a; init a; trans a -> a { assign n = (n + "   \
    "1) % 3, total = me; }" noise "; }"                                                            \
    "process P() { clock x; state a { x <= 3 }, b, late; init a; trans a -> b { sync c!; }, a -> " \
    "late { guard x > 3; }; }"                                                                     \
    "process Q() { state a, b; init a; trans a -> b { sync c?; }; } system Noise, P, Q;"

#define LATE(declarations, labels, edge)                                                           \
    declarations " process Q() { state a; init a; } process R() { state a; init a; trans " edge    \
                 "; }"                                                                             \
                 "process S() { int[0,3000] n; state a, b; init a; trans a -> a { guard n < "      \
                 "3000; assign n++; },"                                                            \
                 "a -> b { guard n == 3000; " labels " }; } system Q, S, R;"

static const Expectation expectations[] = {
    {"a scalar set", FISCHER("scalar[5]", "x > 2"), EXCLUSION, STATUS_SATISFIED, REDUCED_SYMMETRY},
    {"integers that are only names", FISCHER("int[1,5]", "x > 2"), EXCLUSION, STATUS_SATISFIED,
     REDUCED_SYMMETRY},
    {"a counterexample comes back in the model's own names", FISCHER("int[1,5]", "x >= 2"),
     EXCLUSION, STATUS_NOT_SATISFIED, REDUCED_SYMMETRY},
    {"the members that a query names stand apart", FISCHER("int[1,5]", "x >= 2"),
     "E<> P(5).cs && P(2).cs && lock == 2", STATUS_SATISFIED, REDUCED_SYMMETRY},
    {"a queue of names in records", QUEUE, EXCLUSION, STATUS_SATISFIED, REDUCED_SYMMETRY},
    {"a witness through a queue", QUEUE, "E<> n == 5 && q[0].late", STATUS_SATISFIED,
     REDUCED_SYMMETRY},
    {"deadlock", FOUR("", "a, b", "a -> b {}"), "E<> deadlock", STATUS_SATISFIED, REDUCED_SYMMETRY},
    {"an error", FOUR("int[0,3] n;", "a, b", "a -> b { assign n++; }"), "A[] true", STATUS_ERROR,
     REDUCED_SYMMETRY},
    {"ordered names",
     FOUR("int[-1,3] last = -1;", "a, b", "a -> b { guard me > last; assign last = me; }"),
     "E<> forall (i : id) P(i).b", STATUS_SATISFIED, 0, REDUCED_SYMMETRY},
    {"a name as a clock's bound", FOUR("", "a { x <= 0 }, b", "a -> b { guard x >= 3 - me; }"),
     SOMEONE("b"), STATUS_SATISFIED, 0, REDUCED_SYMMETRY},
    {"a table of constants by name",
     FOUR("const int w[id] = {4, 1, 3, 2}; int n;", "a, b", "a -> b { assign n += w[me]; }"),
     "E<> n == 1", STATUS_SATISFIED, 0, REDUCED_SYMMETRY},
    {"a loop that finds the first",
     FOUR("bool up[id]; id first() { for (i : id) if (up[i]) return i; return 0; }", "a, b, c",
          "a -> b { assign up[me] = true; }, b -> c { guard first() == me; }"),
     "E<> forall (i : id) P(i).c", STATUS_SATISFIED, 0, REDUCED_SYMMETRY},
    {"a broadcast whose last receiver wins",
     "typedef int[0,3] id; broadcast chan c; int[-1,3] last = -1; process P(const id me) {"
     "state a, b, won; init a; trans a -> b { sync c?; assign last = me; },"
     "b -> won { guard last == me; }; }"
     "process S() { state a; init a; trans a -> a { sync c!; }; } system P, S;",
     SOMEONE("won"), STATUS_SATISFIED, 0, REDUCED_SYMMETRY},
    {"priorities between the members",
     "process P() { state a, b; init a; trans a -> b {}; } A = P(); B = P(); system A < B;",
     "E<> A.b && B.a || A.a && B.b", STATUS_SATISFIED, 0, REDUCED_SYMMETRY},
    {"a variable of its own for each, by reference",
     "bool u, v, w; process P(bool &up) { state a, b; init a; trans a -> b { assign up = true; }; }"
     "A = P(u); B = P(v); C = P(w); system A, B, C;",
     "E<> !u && v && !w", STATUS_SATISFIED, 0, REDUCED_SYMMETRY},
    {"processes that the query cannot see", CROWD("id total;", ""),
     "A[] not P.late && (P.b imply Q.b)", STATUS_SATISFIED, REDUCED_LOCALLY},
    {"an error far from the query",
     CROWD("id total; int[0,20] k;", ", a -> a { guard n == 2 && me == 4; assign k++, n = 0; }"),
     "A[] not P.late", STATUS_ERROR, 0, REDUCED_LOCALLY},
    {"a far receiver whose guard the sender undoes",
     LATE("chan c; int i, v[3];", "sync c!; assign i = 5;",
          "a -> a { guard i < 3; sync c?; assign v[i] = 1; }"),
     "A[] Q.a", STATUS_ERROR, 0, REDUCED_LOCALLY},
    {"a far index of a channel that nobody hears",
     LATE("chan c[3]; int i;", "assign i = 5;", "a -> a { sync c[i]!; }"), "A[] Q.a", STATUS_ERROR,
     0, REDUCED_LOCALLY},
    {"a far process that takes the partner",
     CROWD("id total; int[0,20] k;", ", a -> a { guard n == 2 && me == 4 && k < 20; assign k++, n "
                                     "= 0; }, a -> a { guard k == 20; sync c?; }"),
     "E<> P.b && Q.a", STATUS_SATISFIED, 0, REDUCED_LOCALLY},
    {"liveness", FISCHER("int[1,3]", "x > 2"), "A<> exists (i : id) P(i).cs", STATUS_NOT_SATISFIED,
     0, REDUCED_SYMMETRY},
};

static void meets_expectation(void **state)
{
    const Expectation *expected = *state;
    g_autoptr(Network) network = network_from_xta(expected->model);
    g_autoptr(Property) property = property_from_text(network, expected->formula);
    g_autoptr(Answer) reduced = query_run(network, property, &(SearchSettings){0}, NULL);
    g_autoptr(Answer) whole =
        query_run(network, property, &(SearchSettings){.reductions_off = true}, NULL);
    assert_string_equal(answer_status_name(reduced->status), answer_status_name(expected->status));
    assert_int_equal(whole->status, expected->status);
    assert_int_equal(whole->statistics.reductions, 0);
    assert_int_equal(reduced->statistics.reductions & (expected->with | expected->without),
                     expected->with);
    if (expected->with && expected->status == STATUS_SATISFIED && expected->formula[0] == 'A')
        assert_true(4 * reduced->statistics.stored < whole->statistics.stored);
}

int main(void)
{
    struct CMUnitTest table[G_N_ELEMENTS(expectations)];
    for (size_t i = 0; i < G_N_ELEMENTS(expectations); i++)
        table[i] = (struct CMUnitTest){.name = expectations[i].name,
                                       .test_func = meets_expectation,
                                       .initial_state = (void *)&expectations[i]};
    return cmocka_run_group_tests(table, NULL, NULL);
}
