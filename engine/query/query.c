#include "engine/query/query.h"

#include "core/network/temporal.h"
#include "engine/query/local_proof.h"
#include "engine/query/temporal.h"
#include "engine/query/verdict.h"
#include "engine/search/explore.h"
#include "engine/search/liveness.h"

/* A query is answered by looking for a run that shows the claim. */
typedef struct {
    Claim claim;
    AnswerStatus if_found, if_not;
    Formula premise; /* what the claim's goal points to, for --> */
    const Formula *premise_parts[2];
    LocalProof *proof; /* or NULL */
} Question;

static Predicate negation(Predicate predicate)
{
    return (Predicate){predicate.fails, predicate.holds};
}

static void pose(Question *question, const Program *program, PropertyKind kind)
{
    bool existential = kind == PROPERTY_POSSIBLY || kind == PROPERTY_POTENTIALLY_ALWAYS;
    Predicate sought = existential ? program->predicate : negation(program->predicate);
    *question = (Question){.if_found = existential ? STATUS_SATISFIED : STATUS_NOT_SATISFIED,
                           .if_not = existential ? STATUS_NOT_SATISFIED : STATUS_SATISFIED};
    if (kind == PROPERTY_POSSIBLY || kind == PROPERTY_INVARIANTLY) {
        question->claim.goal = sought.holds;
    } else if (kind != PROPERTY_LEADS_TO) {
        question->claim.stay = sought;
    } else {
        question->premise_parts[0] = program->predicate.holds;
        question->premise_parts[1] = program->conclusion.fails;
        question->premise =
            (Formula){FORMULA_ALL, true, .parts = question->premise_parts, .part_count = 2};
        question->claim = (Claim){&question->premise, .stay = negation(program->conclusion)};
    }
}

static bool give_proof_a_turn(void *proof, G_GNUC_UNUSED const Word *state)
{
    /* About a tenth of what the search does between two turns. */
    enum { STATES_IN_A_TURN = 10 };
    return local_proof_advance(proof, STATES_IN_A_TURN);
}

static SearchResult explore_beside_proof(Run *run, Exploration exploration, LocalProof *proof)
{
    exploration.pause = give_proof_a_turn;
    exploration.data = proof;
    SearchResult result = explore(run, &exploration);
    if (local_proof_holds(proof)) {
        search_result_clear(&result);
        run->statistics.reductions |= REDUCED_LOCALLY;
    }
    return result;
}

/* `proof` may be NULL. */
static SearchResult search(Run *run, const Plan *plan, const Claim *claim, LocalProof *proof)
{
    if (claim->stay.holds && claim->goal)
        return search_always_after(run, plan, claim->goal, claim->stay);
    if (claim->stay.holds)
        return search_always(run, plan, claim->stay);
    if (run->settings.approximation == APPROXIMATE_BIT_STATE)
        return explore_bit_state(run, plan, claim->goal);
    Exploration exploration = {plan, claim->goal, .symmetry = run->symmetry};
    if (claim->fastest)
        exploration.cost = plan->program->clock_count;
    else if (proof)
        return explore_beside_proof(run, exploration, proof);
    return explore(run, &exploration);
}

/* For a fastest trace, `deadline` is a time by which the goal is known to be reachable. */
static Answer *answer_question(Run *run, const Program *program, const Question *question,
                               int32_t deadline)
{
    static const Monitor elapsed_time = {.clock_count = 1};
    const Claim *claim = &question->claim;
    PlanOptions options = {.preserved = claim->stay.holds || program->asks_deadlock
                                            ? KEEP_BEHAVIOUR
                                            : KEEP_REACHABILITY,
                           .goal = claim->goal,
                           .limits = &(ClockLimit){program->clock_count, NO_LIMIT, deadline},
                           .limit_count = claim->fastest,
                           .monitor = claim->fastest ? &elapsed_time : NULL,
                           .reduce = !run->settings.reductions_off};
    g_autoptr(Plan) plan = plan_new(program, &options);
    if (plan->unsupported)
        return answer_unsupported(plan->unsupported, (Span){0});
    g_auto(SearchResult) result = {0};
    do
        result = search(run, plan, claim, question->proof);
    while (run_tries_again(run, &result));
    return verdict(run, program, claim, &result, question->if_found, question->if_not);
}

static int64_t duration(const Trace *trace)
{
    return (trace_duration(trace) + trace->ticks_per_unit - 1) / trace->ticks_per_unit;
}

/* The verdict stands whatever becomes of the search for a faster trace. */
static void speed_up(Run *run, const Program *program, Question *question, Answer *answer)
{
    question->claim.fastest = true;
    int32_t deadline = (int32_t)MIN(duration(answer->trace), INT32_MAX);
    g_autoptr(Answer) faster = answer_question(run, program, question, deadline);
    if (faster->status == answer->status) {
        trace_free(answer->trace);
        answer->trace = g_steal_pointer(&faster->trace);
    } else {
        answer->message = g_strdup_printf("the trace may not be the fastest: %s",
                                          faster->message ? faster->message : "none was found");
    }
}

static Answer *answer_property(Run *run, const Program *program, const Property *property)
{
    PropertyKind kind = property->kind;
    bool safety = kind == PROPERTY_POSSIBLY || kind == PROPERTY_INVARIANTLY;
    if (!safety)
        run->settings.approximation = APPROXIMATE_NOT;
    if (kind == PROPERTY_SUP || kind == PROPERTY_INF || kind == PROPERTY_BOUNDS)
        return answer_extremes(run, program, kind);
    Question question;
    pose(&question, program, kind);
    G_GNUC_UNUSED g_autoptr(LocalProof) proof = question.proof =
        run->settings.reductions_off ? NULL : local_proof_new(run, program, property);
    Answer *answer = answer_question(run, program, &question, 0);
    if (safety && answer->status == question.if_found && run->settings.trace == TRACE_FASTEST &&
        run->settings.approximation == APPROXIMATE_NOT)
        speed_up(run, program, &question, answer);
    return answer;
}

static Answer *compile_and_answer(Run *run, const Network *network, const Property *property)
{
    g_autofree char *reason = NULL;
    g_autoptr(Program) program = program_new(network, property, &reason);
    g_autoptr(Symmetry) symmetry =
        program && !run->settings.reductions_off ? symmetry_find(program, property) : NULL;
    run->symmetry = symmetry;
    return program ? answer_property(run, program, property) : answer_new(STATUS_UNKNOWN, reason);
}

static bool reads_clocks(const Expr *condition)
{
    return condition && condition->type->kind == TYPE_CONSTRAINT;
}

/* A run of a liveness query that could wait for ever ends in a deadlock only under fairness. */
static bool stops_time(const Trace *trace, const Property *property, const SearchSettings *settings)
{
    return trace->ending == ENDING_ZENO_CYCLE ||
           (trace->ending == ENDING_DEADLOCK && property->kind != PROPERTY_INVARIANTLY &&
            !settings->weakly_fair);
}

/* The setting is not offered to a query that cannot have it. */
static void explain_zeno(const Property *property, const SearchSettings *settings, Answer *answer)
{
    if (answer->status == STATUS_NOT_SATISFIED && !answer->message && answer->trace &&
        stops_time(answer->trace, property, settings) && !reads_clocks(property->predicate) &&
        !reads_clocks(property->conclusion))
        answer->message =
            g_strdup("time stops on this run; the setting zeno=ignore leaves such runs out");
}

Answer *query_run(const Network *network, const Property *property, const SearchSettings *settings,
                  const Watcher *watcher)
{
    if (property->kind == PROPERTY_UNSUPPORTED || network->unsupported)
        return answer_unsupported(property->kind == PROPERTY_UNSUPPORTED ? property->feature
                                                                         : network->unsupported,
                                  (Span){0});
    Run run;
    run_init(&run, settings, watcher);
    /* As A[], such a formula gets every reduction and thread. */
    Property invariant = {PROPERTY_INVARIANTLY,
                          property->temporal ? property->temporal->invariant : NULL};
    if (invariant.predicate && !settings->ignores_zeno && !settings->reductions_off)
        property = &invariant;
    Answer *answer = needs_automaton(property, settings)
                         ? answer_temporal(&run, network, property)
                         : compile_and_answer(&run, network, property);
    explain_zeno(property, settings, answer);
    if (settings->trace == TRACE_NONE && answer->status != STATUS_ERROR)
        g_clear_pointer(&answer->trace, trace_free);
    answer->statistics = run_statistics(&run);
    return answer;
}
