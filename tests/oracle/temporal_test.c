/* LTL queries, and the options that leave runs out, against the oracle on seeded random nets. */
#include <string.h>

#include "tests/monitor/word.h"
#include "tests/oracle/compare.h"
#include "tests/oracle/generate.h"
#include "tests/oracle/print.h"
#include "tests/oracle/replay.h"
#include "tests/oracle/solve.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

enum { REGION_LIMIT = 4000, QUESTIONS_PER_NET = 4, BEAT = 1 << MAX_PROCESSES };

static bool is_timed(const Term *term)
{
    return term && (term->kind == TERM_CLOCK_TEST || term->kind == TERM_DEADLOCK ||
                    is_timed(term->a) || is_timed(term->b) || is_timed(term->c));
}

static Question untimed_question(Net *net, GRand *random, QuestionKind kind)
{
    Question question;
    do
        question = generate_question(net, random, kind);
    while (is_timed(question.predicate) || is_timed(question.conclusion));
    question.as_ltl = true;
    return question;
}

static void ltl_agrees_with_eventually_and_leads_to(G_GNUC_UNUSED void **state)
{
    int decided = 0, replayed = 0, count = seed_count(150);
    for (int seed = first_seed(); seed < first_seed() + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Net) net = generate_net(random);
        g_autoptr(Comparison) comparison = comparison_new(net, REGION_LIMIT);
        for (int i = 0; comparison && i < QUESTIONS_PER_NET; i++) {
            Question question =
                untimed_question(net, random, i % 2 ? ASK_EVENTUALLY : ASK_LEADS_TO);
            SearchSettings settings = {
                .seconds = 60, .trace = TRACE_SOME, .reductions_off = seed % 3 == 0};
            g_auto(Judgement) judgement = comparison_ask(comparison, &question, &settings);
            if (judgement.complaint)
                fail_test("LTL_SEED=%d: %s\n%s%s\nthe product says: %s", seed, judgement.complaint,
                          net_text(net), question_text(net, &question), judgement.answer);
            decided += judgement.decided;
            replayed += judgement.replayed;
        }
    }
    print_message("# %d questions decided by both, %d traces replayed\n", decided, replayed);
    assert_true(decided > count * QUESTIONS_PER_NET / 3);
}

/* A step of a run, and the duties that it meets: a bit for each process that moves in it or is
 * disabled before it, and BEAT. */
typedef struct {
    int from, to;
    unsigned meets;
} Stride;

static void add_strides(GArray *strides, const RegionGraph *graph, int from)
{
    const Region *region = &graph->regions[from];
    g_autoptr(GArray) firings = moment_firings(graph->net, &region->moment);
    unsigned first = strides->len, disabled = BEAT - 1;
    for (guint i = 0; i < firings->len; i++) {
        const Firing *firing = &g_array_index(firings, Firing, i);
        Stride stride = {from, regions_find(graph, &firing->target)};
        for (int part = 0; part < firing->part_count; part++)
            stride.meets |= 1U << firing->parts[part].actor;
        disabled &= ~stride.meets;
        g_array_append_val(strides, stride);
    }
    if (region->later != NO_REGION || !region->acts)
        g_array_append_vals(strides,
                            &(Stride){from, region->later == NO_REGION ? from : region->later}, 1);
    for (guint i = first; i < strides->len; i++)
        g_array_index(strides, Stride, i).meets |= disabled;
}

static GArray *strides_of(const RegionGraph *graph)
{
    GArray *strides = g_array_new(FALSE, FALSE, sizeof(Stride));
    for (int from = 0; from < graph->count; from++)
        add_strides(strides, graph, from);
    for (guint i = 0; i < graph->links->len; i++) {
        const RegionLink *link = &g_array_index(graph->links, RegionLink, i);
        if (link->beat)
            g_array_append_vals(strides, &(Stride){link->from, link->to, BEAT}, 1);
    }
    return strides;
}

/* Keeps the regions from which a path inside the set meets the duty; with 0, takes any step. */
static bool keep_able(const RegionGraph *graph, const GArray *strides, bool *set, unsigned duty)
{
    g_autofree bool *able = regions_none(graph);
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = strides->len; i-- > 0;) {
            Stride stride = g_array_index(strides, Stride, i);
            if (!able[stride.from] && set[stride.from] && set[stride.to] &&
                ((stride.meets & duty) == duty || able[stride.to]))
                changed = able[stride.from] = true;
        }
    }
    bool removed = false;
    for (int i = 0; i < graph->count; i++) {
        removed |= set[i] != able[i];
        set[i] = able[i];
    }
    return removed;
}

/* Keeps the regions from which a run that counts stays inside the set. */
static void keep_chosen_runs(const RegionGraph *graph, const GArray *strides, bool *set,
                             const SearchSettings *settings)
{
    for (bool removed = true; removed;) {
        removed = keep_able(graph, strides, set, settings->ignores_zeno ? BEAT : 0);
        for (int actor = 0; settings->weakly_fair && actor < graph->net->actor_count; actor++)
            removed |= keep_able(graph, strides, set, 1U << actor);
    }
}

static bool holds_on_chosen_runs(const RegionGraph *graph, const GArray *strides,
                                 const Question *question, const SearchSettings *settings)
{
    g_autofree bool *avoiding = regions_sought(graph, question);
    keep_chosen_runs(graph, strides, avoiding, settings);
    g_autofree bool *premise = regions_where(graph, question->predicate, true);
    for (int i = 0; i < graph->count; i++)
        if (avoiding[i] && (question->kind == ASK_LEADS_TO ? premise[i] : i == 0))
            return false;
    return true;
}

static const char *complaint_about(const Comparison *comparison, const Question *question,
                                   const SearchSettings *settings, bool holds)
{
    g_autofree char *formula = question_text(comparison->graph->net, question);
    g_autoptr(Property) property = property_from_text(comparison->network, formula);
    g_autoptr(Answer) answer = query_run(comparison->network, property, settings, NULL);
    if (answer->status != (holds ? STATUS_SATISFIED : STATUS_NOT_SATISFIED))
        return answer_status_name(answer->status);
    if (!holds && settings->ignores_zeno && answer->trace->ending == ENDING_ZENO_CYCLE)
        return "the trace is a Zeno run";
    return holds ? NULL : replay_complaint(comparison->graph, question, answer->trace);
}

static void fairness_and_divergence_agree(G_GNUC_UNUSED void **state)
{
    int asked = 0, changed = 0, count = seed_count(150);
    for (int seed = first_seed(); seed < first_seed() + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Net) net = generate_net(random);
        g_autoptr(RegionGraph) timed =
            regions_new(net, (Refinement){.metronome = true}, REGION_LIMIT);
        if (!timed || timed->errs)
            continue;
        g_autoptr(Comparison) comparison = comparison_new(net, REGION_LIMIT);
        g_autoptr(GArray) strides = strides_of(timed);
        for (int i = 0; i < 6; i++, asked++) {
            Question question =
                untimed_question(net, random, i % 2 ? ASK_EVENTUALLY : ASK_LEADS_TO);
            question.as_ltl = seed % 2;
            SearchSettings settings = {.seconds = 60,
                                       .trace = TRACE_SOME,
                                       .ignores_zeno = i % 3 != 0,
                                       .weakly_fair = i % 3 != 1};
            bool holds = holds_on_chosen_runs(timed, strides, &question, &settings);
            const char *complaint = complaint_about(comparison, &question, &settings, holds);
            if (complaint)
                fail_test("LTL_SEED=%d, zeno %d, fairness %d: it should be %d, but: %s\n%s%s", seed,
                          settings.ignores_zeno, settings.weakly_fair, holds, complaint,
                          net_text(net), question_text(net, &question));
            changed += holds != solve_holds(comparison->graph, &question);
        }
    }
    print_message("# %d questions, of which the options changed %d\n", asked, changed);
    assert_true(changed > count / 10);
}

/* The stays of the first automaton in one place, with a clock that times them. */
typedef struct {
    Term *inside, *outside, *clock;
} Stay;

static Stay time_stays(Net *net, int place)
{
    int symbol = net_add_symbol(net, (Symbol){SORT_CLOCK, GLOBAL});
    Term *clock = net_term(net, TERM_SYMBOL, symbol, NULL, NULL, NULL);
    Automaton *automaton = &net->automata[0];
    for (Arc *arc = automaton->arcs; arc < automaton->arcs + automaton->arc_count; arc++)
        if (arc->to == place && arc->from != place)
            arc->update = net_join(net, TERM_SEQUENCE, arc->update,
                                   net_join(net, TERM_ASSIGN, clock, net_number(net, 0)));
    Term *inside = net_term(net, TERM_AT, 0, net_number(net, place), NULL, NULL);
    return (Stay){inside, net_term(net, TERM_NOT, 0, inside, NULL, NULL), clock};
}

typedef struct {
    const char *words; /* P is the stay, and O its negation */
    TermKind breach;   /* how the clock then stands to the bound */
    bool must_end;
} TimedKind;

/* Whether a run that counts is in such a region, or for a least time leaves the place from one. */
static bool breaks_bound(const RegionGraph *graph, const GArray *strides, Stay stay,
                         const Term *wrong, const SearchSettings *settings)
{
    bool is_short = wrong->value == TERM_LESS || wrong->value == TERM_AT_MOST;
    g_autofree bool *counts = regions_none(graph),
                    *inside = regions_where(graph, stay.inside, true);
    g_autofree bool *breaks = regions_where(graph, wrong, true);
    memset(counts, true, graph->count);
    keep_chosen_runs(graph, strides, counts, settings);
    for (guint i = 0; i < strides->len; i++) {
        Stride stride = g_array_index(strides, Stride, i);
        if (inside[stride.from] && breaks[stride.from] && counts[stride.to] &&
            !(is_short && inside[stride.to]))
            return true;
    }
    return false;
}

static char *timed_pattern(const Net *net, Stay stay, const char *words, int bound)
{
    g_autofree char *query = question_text(net, &(Question){ASK_POSSIBLY, stay.inside});
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "pattern: %s %d", words, bound * MAX(net->scale, 1));
    g_string_replace(text, "O", "!P", 0);
    g_string_replace(text, "P", query + strlen("E<> "), 0);
    return g_strdup(text->str);
}

static void timed_patterns_agree_with_a_clock_in_the_model(G_GNUC_UNUSED void **state)
{
    static const TimedKind KINDS[] = {
        {"{P} lasts at most", TERM_GREATER},
        {"{P} lasts less than", TERM_AT_LEAST},
        {"{P} lasts at least", TERM_LESS},
        {"{P} lasts more than", TERM_AT_MOST},
        {"{P} leads to {O} within", TERM_GREATER, true},
        {"{P} leads to {O} within less than", TERM_AT_LEAST, true},
        {"{O} recurs within", TERM_GREATER, true},
        {"{O} recurs within less than", TERM_AT_LEAST, true},
    };
    int asked = 0, held = 0;
    for (int seed = first_seed(); seed < first_seed() + seed_count(150); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Net) net = generate_net(random);
        if (net->automata[0].family || net->cell_counts[SORT_CLOCK] == MAX_CLOCKS ||
            net->symbol_count == MAX_SYMBOLS)
            continue;
        Stay stay = time_stays(net, g_rand_int_range(random, 0, net->automata[0].place_count));
        net->largest_bound = MAX(net->largest_bound, 1);
        g_autoptr(RegionGraph) graph =
            regions_new(net, (Refinement){.metronome = true}, REGION_LIMIT);
        if (!graph || graph->errs)
            continue;
        g_autofree char *model = net_text(net);
        g_autoptr(Network) network = network_from_xta(model);
        g_autoptr(GArray) strides = strides_of(graph);
        for (const TimedKind *kind = KINDS; kind < KINDS + G_N_ELEMENTS(KINDS); kind++, asked++) {
            int bound = g_rand_int_range(random, 1, net->largest_bound + 1);
            SearchSettings settings = {.ignores_zeno = g_rand_boolean(random)};
            settings.weakly_fair = g_rand_boolean(random);
            const Term *wrong = net_term(net, TERM_CLOCK_TEST, (int)kind->breach, stay.clock, NULL,
                                         net_number(net, bound));
            Question ends = {ASK_LEADS_TO, stay.inside, stay.outside};
            bool holds =
                !breaks_bound(graph, strides, stay, wrong, &settings) &&
                (!kind->must_end || holds_on_chosen_runs(graph, strides, &ends, &settings));
            g_autofree char *pattern = timed_pattern(net, stay, kind->words, bound);
            if (verdict_of(network, pattern, &settings) != holds)
                fail_test("LTL_SEED=%d, zeno %d, fairness %d: %s should be %d on\n%s", seed,
                          settings.ignores_zeno, settings.weakly_fair, pattern, holds, model);
            held += holds;
        }
    }
    print_message("# %d timed patterns, of which %d hold\n", asked, held);
    assert_in_range(held, 1 + asked / 5, asked * 4 / 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ltl_agrees_with_eventually_and_leads_to),
        cmocka_unit_test(fairness_and_divergence_agree),
        cmocka_unit_test(timed_patterns_agree_with_a_clock_in_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
