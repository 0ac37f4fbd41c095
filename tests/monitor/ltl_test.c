/* LTL queries against the definition of each operator, and on small models with known answers. */
#include "core/model/diagnostic.h"
#include "tests/monitor/formula.h"
#include "tests/monitor/word.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

static bool holds_at(const RandomFormula *formula, int node, const TimedWord *word, int at)
{
    char op = formula->nodes[node].op;
    int left = formula->nodes[node].left, right = formula->nodes[node].right;
    switch (op) {
    case 'a':
        return word_has(word, at, WORD_LETTERS[left]);
    case '!':
        return !holds_at(formula, left, word, at);
    case 'X':
        return holds_at(formula, left, word, at + 1);
    case '&':
        return holds_at(formula, left, word, at) && holds_at(formula, right, word, at);
    case '|':
        return holds_at(formula, left, word, at) || holds_at(formula, right, word, at);
    case '>':
        return !holds_at(formula, left, word, at) || holds_at(formula, right, word, at);
    default:
        break;
    }
    /* All that ever follows has been seen within the length of the word. */
    for (int later = at; later < at + word->count; later++) {
        bool first = holds_at(formula, left, word, later);
        bool second = right && holds_at(formula, right, word, later);
        if (op == 'R' ? !second : op != 'F' && !first && !second)
            return false;
        if (op == 'F' || op == 'R' ? first : second)
            return true;
    }
    return op != 'F' && op != 'U';
}

static void random_formulas_mean_their_definition(G_GNUC_UNUSED void **state)
{
    enum { FORMULAS_PER_WORD = 20 };
    int asked = 0, held = 0;
    for (int seed = first_seed(); seed < first_seed() + seed_count(100); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        bool p_is_event = seed % 3 == 0;
        const char *atoms[] = {p_is_event ? "event!" : "p", "s", "t"};
        TimedWord word = word_random(random, p_is_event);
        g_autofree char *model = word_model(&word);
        g_autoptr(Network) network = network_from_xta(model);
        for (int i = 0; i < FORMULAS_PER_WORD; i++, asked++) {
            RandomFormula formula = formula_random(random, 1 + i % 5, 3, "!XGF&|>UWR");
            g_autofree char *text = formula_text(&formula, atoms, false);
            bool expected = holds_at(&formula, 0, &word, 0);
            if (verdict_of(network, text, &(SearchSettings){.ignores_zeno = i % 4 == 0}) !=
                expected)
                fail_test("LTL_SEED=%d: %s should be %d on\n%s", seed, text, expected, model);
            held += expected;
        }
    }
    print_message("# %d formulas, of which %d hold\n", asked, held);
    assert_in_range(held, asked / 4, asked * 3 / 4);
}

static const char SERVER[] =
    "chan ask[2], lost; broadcast chan done; int n; clock x;\n"
    "process Client() { state Idle, Waiting, Served; commit Served; init Idle;\n"
    "  trans Idle -> Waiting { sync ask[1]!; }, Waiting -> Served { sync done?; },\n"
    "    Served -> Idle { }; }\n"
    "process Server() { state Free { x <= 9 }, Busy { x <= 3 }; init Free;\n"
    "  trans Free -> Busy { select i : int[0, 1]; sync ask[i]?; assign x = 0; },\n"
    "    Busy -> Free { guard x >= 1; sync done!; assign x = 0; }; }\n";

typedef struct {
    const char *formula;
    bool holds;
} Case;

static void check_cases(const char *model, SearchSettings settings, const Case *cases)
{
    g_autoptr(Network) network = network_from_xta(model);
    for (; cases->formula; cases++)
        if (verdict_of(network, cases->formula, &settings) != cases->holds)
            fail_test("%s should be %d", cases->formula, cases->holds);
}

static void atoms_see_committed_states_and_synchronisations(G_GNUC_UNUSED void **state)
{
    g_autofree char *model = g_strconcat(SERVER, "system Client, Server;", NULL);
    check_cases(model, (SearchSettings){0},
                (Case[]){{"ltl: G ({done!} -> {Client.Served} && X {Client.Idle})", true},
                         {"ltl: G !{Client.Served}", false},
                         {"ltl: GF {ask[1]!} && GF {ask[1]?} && GF {ask!} && GF {done?}", true},
                         {"ltl: F {ask[0]!} || F {lost!}", false},
                         {"ltl: !{ask!} && X {ask!} && X X !{ask!}", true},
                         {"ltl: {Client.Idle} U {Client.Waiting} U {Client.Served}", true},
                         {"ltl: false -> false -> false", true},
                         {"ltl: true || true && false", true},
                         {"ltl: !{n == 0} U {n == 0}", true},
                         {0}});
    check_cases("broadcast chan b; process P() { state A, B; urgent A; init A;"
                "trans A -> B { sync b!; }; } system P;",
                (SearchSettings){0},
                (Case[]){{"ltl: X {b!} && X X G !{b!}", true}, {"ltl: F {b?}", false}, {0}});
}

static void options_leave_out_zeno_and_unfair_runs(G_GNUC_UNUSED void **state)
{
    static const char SPINNER[] = "process Spinner() { state S; init S; trans S -> S { }; }\n";
    g_autofree char *timed = g_strconcat(SERVER, SPINNER, "system Client, Server, Spinner;", NULL);
    g_autofree char *lazy = g_strconcat(
        SPINNER, "process P() { state A, B; init A; trans A -> B { }; } system P, Spinner;", NULL);
    for (int option = 0; option < 4; option++) {
        SearchSettings settings = {.ignores_zeno = option & 1, .weakly_fair = option & 2};
        /* Fairness alone does not make the time pass that the server's guard waits for. */
        bool served = settings.ignores_zeno;
        check_cases(timed, settings,
                    (Case[]){{"ltl: G ({Client.Waiting} -> F {Client.Served})", served},
                             {"Client.Waiting --> Client.Served", served},
                             {"E[] !Client.Served", !served},
                             {"ltl: F {Client.Waiting}", option != 0},
                             {0}});
        check_cases(lazy, settings,
                    (Case[]){{"ltl: F {P.B}", settings.weakly_fair},
                             {"A<> P.B", settings.weakly_fair},
                             {0}});
    }
}

static void an_invariant_gets_the_reductions_of_one(G_GNUC_UNUSED void **state)
{
    g_autoptr(Network) network = network_from_xta(
        "typedef int[0, 5] id_t; int inside; process P(const id_t id) { state A, B, C; init A;"
        "trans A -> B { }, B -> C { guard inside < 2; assign inside++; },"
        "C -> A { assign inside--; }; } system P;");
    g_autoptr(Property) property =
        property_from_text(network, "ltl: G !({inside > 2} || {inside < 0})");
    g_autoptr(Answer) reduced = query_run(network, property, &(SearchSettings){0}, NULL);
    g_autoptr(Answer) whole =
        query_run(network, property, &(SearchSettings){.reductions_off = true}, NULL);
    assert_int_equal(reduced->status, STATUS_SATISFIED);
    assert_int_equal(whole->status, STATUS_SATISFIED);
    assert_true(reduced->statistics.stored * 5 < whole->statistics.stored);
    assert_false(verdict_of(network, "ltl: G ({P(0).C} -> !{P(1).C})", NULL));
}

static void mistakes_are_named_and_located(G_GNUC_UNUSED void **state)
{
    static const char *const CASES[][3] = {
        {"ltl: G Client.Idle", "Client", "a condition in braces"},
        {"ltl: {n > 0} {n < 0}", "{n < 0}", "U, W, R"},
        {"ltl: F {x > 3}", "x > 3", "not on clocks"},
        {"ltl: F {done}", "done", "'!' for sending"},
        {"ltl: F {n!}", "n!", "a channel"},
        {"ltl: F {n++ > 0}", "n++", "a query"},
        {"ltl: F {}", "{}", "not filled in"},
        {"ltl: F {n: Client.Idle}", "n:", "another name"},
        {"pattern: {n} leads {n}", "{n}", "expected 'to'"},
        {"ltl: [] <> {n}", "[", "write G for []"},
        {"ltl: G ({n} -> F[<=3] {n})", "[", "timed pattern"},
        {"ltl: {n} --> {n}", "-->", "G ({p} -> F {q})"},
        {"ltl: {n} <-> {n}", "<->", "(a -> b) && (b -> a)"},
        {"ltl: XX {n}", "XX", "a blank"},
        {"ltl: G {done! && n}", "&&", "alone in its braces"},
        {"LTL: G {n}", ":", "small letters"},
        {"G ({n} -> F {n})", "{", "starts with ltl:"},
        {"G F {n}", "F", "starts with ltl:"},
        {"never {n}", "{", "starts with pattern:"},
        {"pattern: {n} leads to {n} within 2.5", ".", "whole number"},
        {"pattern: never {n}.", ".", "no punctuation"},
        {"pattern: after {n}, never {n}", ",", "its scope comes last"},
        {"pattern: never {n} && {n}", "&&", "one pair of braces"},
        {"pattern: {n} lasts at least -1", "-", "whole number"},
        {"pattern: {n} leads to {n} within", "within", "not finished"},
        {"pattern: never n", "n", "goes in braces"},
        {"pattern: {done!} lasts at most 3", "{done!}", "takes no time"},
        {"pattern: {n} leads to {n} within n", "n", "constant"},
        {"pattern: {n} at most 21 times", "21", "from 0 to 20"},
    };
    g_autofree char *model = g_strconcat(SERVER, "system Client, Server;", NULL);
    g_autoptr(Network) network = network_from_xta(model);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GPtrArray) diagnostics = diagnostics_new();
        assert_null(property_new(network, CASES[i][0], NO_ELEMENT, diagnostics));
        const Diagnostic *first = diagnostics->pdata[0];
        assert_contains(first->message, CASES[i][2]);
        if (!g_str_has_prefix(CASES[i][0] + first->span.start, CASES[i][1]))
            fail_test("%s: the error is at %s", CASES[i][0], CASES[i][0] + first->span.start);
    }
}

static void an_error_or_a_limit_is_no_verdict(G_GNUC_UNUSED void **state)
{
    g_autoptr(Network) network =
        network_from_xta("int[0, 3] n; int a[2]; process P() { state A; urgent A; init A;"
                         "trans A -> A { guard n < 3; assign n++; }; } system P;");
    g_autoptr(GString) nested = g_string_new("ltl: ");
    for (int i = 0; i < 70; i++)
        g_string_append(nested, "X ");
    const struct {
        const char *formula;
        uint32_t depth;
        AnswerStatus status;
    } cases[] = {{"ltl: G {a[n] == 0}", 0, STATUS_ERROR},
                 {"ltl: G ({n > 1} || {a[n] == 0})", 0, STATUS_ERROR},
                 {"ltl: G {n < 3}", 1, STATUS_UNKNOWN},
                 {"ltl: GF {n < 3}", 1, STATUS_UNKNOWN},
                 {g_string_append(nested, "{n == 3}")->str, 0, STATUS_UNKNOWN}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Property) property = property_from_text(network, cases[i].formula);
        g_autoptr(Answer) answer =
            query_run(network, property, &(SearchSettings){.depth = cases[i].depth}, NULL);
        assert_int_equal(answer->status, cases[i].status);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_formulas_mean_their_definition),
        cmocka_unit_test(atoms_see_committed_states_and_synchronisations),
        cmocka_unit_test(options_leave_out_zeno_and_unfair_runs),
        cmocka_unit_test(an_invariant_gets_the_reductions_of_one),
        cmocka_unit_test(mistakes_are_named_and_located),
        cmocka_unit_test(an_error_or_a_limit_is_no_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
