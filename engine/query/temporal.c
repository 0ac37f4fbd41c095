#include "engine/query/temporal.h"

#include "engine/monitor/emptiness.h"
#include "engine/query/verdict.h"

typedef struct {
    Run *run;
    const Program *program;
    const Temporal *temporal;
    Buchi *buchi;
    AnswerStatus if_found, if_not;
} Question;

bool needs_automaton(const Property *property, const SearchSettings *settings)
{
    PropertyKind kind = property->kind;
    bool liveness = kind == PROPERTY_POTENTIALLY_ALWAYS || kind == PROPERTY_EVENTUALLY ||
                    kind == PROPERTY_LEADS_TO;
    return kind == PROPERTY_TEMPORAL ||
           (liveness && (settings->ignores_zeno || settings->weakly_fair));
}

static SearchResult search(const Question *question, bool times_cycles, Breach *breach)
{
    Run *run = question->run;
    SearchResult result = {0};
    do {
        g_autoptr(Product) product =
            product_new(run, question->program, question->temporal, question->buchi, times_cycles);
        if (product->plan->unsupported) {
            result.end = SEARCH_FAULT;
            fault_set(&result.fault, FAULT_UNSUPPORTED, (Span){0}, "%s",
                      product->plan->unsupported);
        } else {
            result = search_breach(product, breach);
        }
    } while (run_tries_again(run, &result));
    return result;
}

/* Where in the trace to look; NULL if only the whole of it tells. */
static char *breach_words(const Breach *breach)
{
    if (breach->is_late_or_early)
        return g_strdup_printf("the stretch that starts at step %u is too %s", breach->lap_start,
                               breach->lap.left ? "short" : "long");
    return breach->is_decided
               ? g_strdup_printf("it fails by step %u, whatever follows", breach->decided)
               : NULL;
}

static Answer *answer_question(const Question *question)
{
    Breach breach = {0};
    g_auto(SearchResult) result = search(question, false, &breach);
    /* Timing the cycles costs zones, so it waits until some cycle breaks the formula. */
    if (question->run->settings.ignores_zeno && result.path &&
        result.path->ending == ENDING_CYCLE) {
        search_result_clear(&result);
        result = search(question, true, &breach);
    }
    Formula lap = {FORMULA_CONDITION, true, {.constraints = &breach.lap, .constraint_count = 1}};
    /* The goal is `true`; with it, a replay looks for errors in the atoms too. */
    Claim claim = {question->program->predicate.holds,
                   .lap = breach.lap.left || breach.lap.right ? &lap : NULL,
                   .lap_start = breach.lap_start, .lap_end = breach.lap_end};
    Answer *answer = verdict(question->run, question->program, &claim, &result, question->if_found,
                             question->if_not);
    if (answer->status == STATUS_NOT_SATISFIED && answer->trace)
        answer->message = breach_words(&breach);
    return answer;
}

static Answer *answer_formula(Run *run, const Network *network, const Property *property,
                              bool seeks_witness)
{
    g_autoptr(Buchi) buchi = buchi_new(property->temporal->formula);
    g_autofree char *reason =
        buchi ? NULL
              : g_strdup_printf("the formula has more than %d temporal operators",
                                MOST_OBLIGATIONS - 1);
    g_autoptr(Program) program = buchi ? program_new(network, property, &reason) : NULL;
    if (!program)
        return answer_new(STATUS_UNKNOWN, reason);
    return answer_question(&(Question){run, program, property->temporal, buchi,
                                       seeks_witness ? STATUS_SATISFIED : STATUS_NOT_SATISFIED,
                                       seeks_witness ? STATUS_NOT_SATISFIED : STATUS_SATISFIED});
}

static Answer *answer_liveness(Run *run, const Network *network, const Property *property)
{
    static const Ltl p = {LTL_ATOM, 0}, q = {LTL_ATOM, 1}, not_p = {LTL_NOT, .left = &p};
    static const Ltl some_p = {LTL_EVENTUALLY, .left = &p}, some_q = {LTL_EVENTUALLY, .left = &q};
    static const Ltl some_not_p = {LTL_EVENTUALLY, .left = &not_p};
    static const Ltl answered = {LTL_IMPLY, .left = &p, .right = &some_q};
    static const Ltl leads_to = {LTL_ALWAYS, .left = &answered};
    static const Type boolean = {TYPE_BOOL, 1, 0, 1};
    static const Expr truth = {EXPR_NUMBER, .type = &boolean, .value = 1};

    bool seeks_witness = property->kind == PROPERTY_POTENTIALLY_ALWAYS;
    const Expr *terms[] = {property->predicate, property->conclusion};
    uint32_t count = property->conclusion ? 2 : 1;
    for (uint32_t i = 0; i < count; i++)
        if (terms[i]->type->kind == TYPE_CONSTRAINT)
            return answer_unsupported(
                "clocks or 'deadlock' in a query with zeno=ignore or fairness=weak",
                terms[i]->span);
    Temporal temporal = {property->conclusion ? &leads_to
                         : seeks_witness      ? &some_not_p
                                              : &some_p,
                         {{.term = 0}, {.term = 1}},
                         LETTER(count) - 1};
    Property restated = {PROPERTY_TEMPORAL, &truth, .terms = terms, .term_count = count,
                         .temporal = &temporal};
    return answer_formula(run, network, &restated, seeks_witness);
}

Answer *answer_temporal(Run *run, const Network *network, const Property *property)
{
    run->settings.approximation = APPROXIMATE_NOT;
    return property->temporal ? answer_formula(run, network, property, false)
                              : answer_liveness(run, network, property);
}
