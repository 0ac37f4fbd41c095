/* Every pattern in every scope against its definition, which is written here without formulas. */
#include <string.h>

#include "core/pattern/example.h"
#include "core/pattern/requirement.h"
#include "tests/monitor/word.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

enum { NEVER = 1 << 20 };

/* The positions from `start` up to, but without, `end`. */
typedef struct {
    const TimedWord *word;
    int start, end;
    int n;
    bool p_is_event;
} Part;

static int first_where(Part part, char letter, bool value, int from)
{
    for (int i = from; i < MIN(part.end, from + part.word->count); i++)
        if (word_has(part.word, i, letter) == value)
            return i;
    return NEVER;
}

static int first(Part part, char letter, int from)
{
    return first_where(part, letter, true, from);
}

static int occurrences(Part part)
{
    int count = 0;
    for (int at = first(part, 'P', part.start); at != NEVER && count <= part.n; count++)
        at = first(part, 'P', part.p_is_event ? at + 1 : first_where(part, 'P', false, at));
    return count;
}

/* Whether the time between two positions stands to N as the kind's words ask. */
static bool is_in_time(const char *phrase, Part part, int from, int to)
{
    int time = to >= NEVER ? NEVER : word_time(part.word, to) - word_time(part.word, from);
    return strstr(phrase, "less than")   ? time < part.n
           : strstr(phrase, "more than") ? time > part.n
           : strstr(phrase, "at least")  ? time >= part.n
                                         : time <= part.n;
}

/* For the kinds that ask something of each position. */
static bool position_is_fine(const PatternKind *kind, Part part, int at)
{
    const char *name = kind->name;
    Part rest = {part.word, at, NEVER};
    if (g_str_has_prefix(name, "recurrence"))
        return is_in_time(kind->phrase, part, at,
                          MIN(first(part, 'P', at + part.p_is_event), part.end));
    if (g_str_equal(name, "chain-leads-to"))
        return !word_has(part.word, at, 'T') || first(part, 'S', part.start) >= at ||
               first(part, 'P', at) != NEVER;
    if (!word_has(part.word, at, 'P'))
        return !g_str_equal(name, "universality");
    if (g_str_equal(name, "response"))
        return first(part, 'S', at) != NEVER;
    if (g_str_equal(name, "leads-to-chain"))
        return first(part, 'T', first(part, 'S', at) + 1) != NEVER;
    if (g_str_has_prefix(name, "response-"))
        return is_in_time(kind->phrase, part, at, first(part, 'S', at));
    if (g_str_equal(name, "lasts-at-most") || g_str_equal(name, "lasts-less-than"))
        return is_in_time(kind->phrase, part, at, MIN(first_where(part, 'P', false, at), part.end));
    if (g_str_has_prefix(name, "lasts-"))
        return (at > 0 && word_has(part.word, at - 1, 'P')) ||
               is_in_time(kind->phrase, part, at, first_where(rest, 'P', false, at));
    return !g_str_equal(name, "absence");
}

static bool part_is_fine(const PatternKind *kind, Part part)
{
    int p = first(part, 'P', part.start), s = first(part, 'S', part.start);
    int t_after_s = first(part, 'T', s + 1);
    if (g_str_equal(kind->name, "existence"))
        return p != NEVER;
    if (g_str_equal(kind->name, "bounded-existence"))
        return occurrences(part) <= part.n;
    if (g_str_equal(kind->name, "precedence"))
        return s <= p;
    if (g_str_equal(kind->name, "chain-precedes"))
        return t_after_s <= p;
    if (g_str_equal(kind->name, "precedes-chain"))
        return t_after_s == NEVER || p <= s;
    for (int at = part.start; at < MIN(part.end, part.start + 3 * part.word->count); at++)
        if (!position_is_fine(kind, part, at))
            return false;
    return true;
}

static bool meets_definition(PatternShape shape, const TimedWord *word)
{
    const char *scope = shape.scope->name;
    Part whole = {word, 0, NEVER, (int)shape.count, shape.of_event}, part = whole;
    if (g_str_equal(scope, "globally"))
        return part_is_fine(shape.kind, whole);
    if (g_str_equal(scope, "before"))
        return (part.end = first(whole, 'R', 0)) == NEVER || part_is_fine(shape.kind, part);
    if (g_str_equal(scope, "after"))
        return (part.start = first(whole, 'Q', 0)) == NEVER || part_is_fine(shape.kind, part);
    for (part.start = 0; part.start < 2 * word->count; part.start++) {
        part.end = first(whole, 'R', part.start);
        bool counts = word_has(word, part.start, 'Q') && part.end != part.start &&
                      (part.end != NEVER || g_str_equal(scope, "after-until"));
        if (counts && !part_is_fine(shape.kind, part))
            return false;
    }
    return true;
}

/* Also of the formula that the builder shows, where that is a query. */
static void expect_verdict(PatternShape shape, const char *model, const Network *network,
                           bool expected)
{
    g_autofree char *amount = g_strdup_printf("%u", shape.count);
    Requirement requirement = {shape,
                               {shape.of_event ? "event!" : "p", "s", "t", "q", "r", amount}};
    g_autofree char *query = requirement_query(&requirement);
    g_autofree char *shown = shape.kind->test ? NULL : requirement_formula(&requirement);
    g_autofree char *plain = pattern_as_plain(query);
    const char *forms[] = {query, shown, plain};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        if (forms[i] && verdict_of(network, forms[i], NULL) != expected)
            fail_test("%s should be %d on\n%s", forms[i], expected, model);
}

static void every_pattern_in_every_scope_means_its_definition(G_GNUC_UNUSED void **state)
{
    enum { MOST_SHAPES = 128 };
    int outcomes[MOST_SHAPES][2] = {0}, shapes = 0, asked = 0;
    for (int seed = first_seed(); seed < first_seed() + seed_count(60); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        bool p_is_event = seed % 4 == 0;
        TimedWord word = word_random(random, p_is_event);
        g_autofree char *model = word_model(&word);
        g_autoptr(Network) network = network_from_xta(model);
        shapes = 0;
        for (const PatternKind *kind = PATTERN_KINDS; kind->name; kind++) {
            for (const PatternScope *scope = PATTERN_SCOPES; scope->name; scope++, asked++) {
                int least = kind->test == OP_GREATER_EQUAL;
                PatternShape shape = {kind, scope,
                                      g_rand_int_range(random, least, kind->test ? 6 : 3),
                                      p_is_event && !g_str_has_prefix(kind->name, "lasts")};
                bool expected = meets_definition(shape, &word);
                expect_verdict(shape, model, network, expected);
                outcomes[shapes++][expected]++;
            }
        }
    }
    print_message("# %d verdicts on %d patterns\n", asked, shapes);
    for (int i = 0; i < shapes; i++)
        if (seed_count(60) >= 60 && (!outcomes[i][false] || !outcomes[i][true]))
            fail_test("%s in scope %d had only one verdict", PATTERN_KINDS[i / 5].name, i % 5);
}

static TimedWord word_of_example(PatternShape shape, bool passing)
{
    g_auto(Example) example = example_of(shape, passing);
    int count = (int)example.steps->len;
    TimedWord word = {.count = count, .loop = count - 1, .ends = true};
    for (int i = 0; i < count; i++) {
        word.delays[i] = 1;
        for (unsigned bit = 0; WORD_LETTERS[bit]; bit++)
            word.letters[i] |= (unsigned)(example.steps->str[i] == WORD_LETTERS[bit] ||
                                          example.scope->str[i] == WORD_LETTERS[bit])
                               << bit;
    }
    return word;
}

static void the_builders_examples_pass_and_fail(G_GNUC_UNUSED void **state)
{
    for (const PatternKind *kind = PATTERN_KINDS; kind->name; kind++) {
        for (const PatternScope *scope = PATTERN_SCOPES; scope->name; scope++) {
            static const unsigned BOUNDS[] = {LEAST_EXAMPLE_BOUND, EXAMPLE_BOUND,
                                              MOST_EXAMPLE_BOUND};
            for (unsigned i = 0; i < 2 * G_N_ELEMENTS(BOUNDS); i++) {
                bool passing = i % 2;
                PatternShape shape = {kind, scope, kind->test ? BOUNDS[i / 2] : 1 + i / 2};
                TimedWord word = word_of_example(shape, passing);
                g_autofree char *model = word_model(&word);
                g_autoptr(Network) network = network_from_xta(model);
                expect_verdict(shape, model, network, passing);
            }
        }
    }
}

/* P is busy for a time between 2 and 5, with each end open or closed, and then idle for just 1. */
static void timed_patterns_are_exact_at_their_bounds(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *words;
        int extreme; /* the least or the greatest time that can happen or be approached */
        bool is_upper, is_strict;
    } CASES[] = {
        {"{P.Busy} leads to {P.Idle} within", 5, true, false},
        {"{P.Busy} leads to {P.Idle} within less than", 5, true, true},
        {"{start!} leads to {stop!} within", 5, true, false},
        {"{start!} leads to {stop!} within less than", 5, true, true},
        {"{P.Busy} lasts at most", 5, true, false},
        {"{P.Busy} lasts less than", 5, true, true},
        {"{P.Idle} recurs within", 5, true, false},
        {"{P.Idle} recurs within less than", 5, true, true},
        {"{start!} recurs within", 6, true, false},
        {"{start!} recurs at least every", 6, true, false},
        {"{P.Busy} holds for at most", 5, true, false},
        {"{P.Busy} holds for less than", 5, true, true},
        {"{P.Busy} holds for at least", 2, false, false},
        {"{P.Busy} holds for more than", 2, false, true},
        {"{start!} recurs within less than", 6, true, true},
        {"{P.Busy} lasts at least", 2, false, false},
        {"{P.Busy} lasts more than", 2, false, true},
    };
    static const char *const SCOPES[] = {"", "before {n == 2}", "after {n == 1}",
                                         "between {n == 1} and {n == 0}",
                                         "after {n == 1} until {n == 0}"};
    for (int open = 0; open < 4; open++) {
        bool open_below = open & 1, open_above = open & 2;
        g_autofree char *model = g_strdup_printf(
            "broadcast chan start, stop; int[0, 2] n; process P() { clock x;\n"
            "state Idle { x <= 1 }, Busy { x %s 5 }; init Idle; trans\n"
            "Idle -> Busy { guard x == 1; sync start!; assign x = 0, n = (n + 1) %% 3; },\n"
            "Busy -> Idle { guard x %s 2; sync stop!; assign x = 0; }; } system P;",
            open_above ? "<" : "<=", open_below ? ">" : ">=");
        g_autoptr(Network) network = network_from_xta(model);
        for (size_t i = 0; i < G_N_ELEMENTS(CASES) * G_N_ELEMENTS(SCOPES); i++) {
            size_t c = i % G_N_ELEMENTS(CASES);
            for (int offset = -1; offset <= 1; offset++) {
                bool is_attained = !(CASES[c].is_upper ? open_above : open_below);
                bool expected = offset ? (offset > 0) == CASES[c].is_upper
                                       : !CASES[c].is_strict || !is_attained;
                g_autofree char *query =
                    g_strdup_printf("pattern: %s %d %s", CASES[c].words, CASES[c].extreme + offset,
                                    SCOPES[i / G_N_ELEMENTS(CASES)]);
                if (verdict_of(network, query, NULL) != expected)
                    fail_test("%s should be %d on\n%s", query, expected, model);
            }
        }
    }
}

static void the_largest_count_is_exact(G_GNUC_UNUSED void **state)
{
    for (int times = MOST_OCCURRENCES; times <= MOST_OCCURRENCES + 1; times++) {
        g_autofree char *model = g_strdup_printf("broadcast chan c; int n; process P() { state A, "
                                                 "B; init A; trans A -> B { guard n < %d;"
                                                 "sync c!; assign n++; }, B -> A { }; } system P;",
                                                 times);
        g_autoptr(Network) network = network_from_xta(model);
        bool expected = times == MOST_OCCURRENCES;
        assert_int_equal(verdict_of(network, "pattern: {P.B} at most 20 times", NULL), expected);
        assert_int_equal(verdict_of(network,
                                    "pattern: {c!} at most 20 times after {n == 0} until {n < 0}",
                                    NULL),
                         expected);
    }
}

static void the_commands_choices_are_the_catalogue(G_GNUC_UNUSED void **state)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const PatternKind *kind = PATTERN_KINDS; kind->name; kind++)
        g_string_append_printf(names, "%s|", kind->name);
    for (const PatternScope *scope = PATTERN_SCOPES; scope->name; scope++)
        g_string_append_printf(names, "%s|", scope->name);
    assert_string_equal(names->str, PATTERN_KIND_NAMES "|" PATTERN_SCOPE_NAMES "|");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_in_every_scope_means_its_definition),
        cmocka_unit_test(the_builders_examples_pass_and_fail),
        cmocka_unit_test(timed_patterns_are_exact_at_their_bounds),
        cmocka_unit_test(the_largest_count_is_exact),
        cmocka_unit_test(the_commands_choices_are_the_catalogue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
