#include "tests/oracle/compare.h"

#include <stdlib.h>

#include "engine/query/query.h"
#include "engine/survey/survey.h"
#include "tests/oracle/local.h"
#include "tests/oracle/measure.h"
#include "tests/oracle/print.h"
#include "tests/oracle/replay.h"
#include "tests/oracle/solve.h"
#include "tests/support/models.h"

Comparison *comparison_new(const Net *net, int region_limit)
{
    RegionGraph *graph = regions_new(net, (Refinement){0}, region_limit);
    if (!graph)
        return NULL;
    g_autofree char *text = net_text(net);
    Document *document = document_from_xta(text);
    Comparison comparison = {graph, region_limit, document, network_from_document(document)};
    return g_memdup2(&comparison, sizeof comparison);
}

void comparison_free(Comparison *comparison)
{
    network_free(comparison->network);
    document_free(comparison->document);
    regions_free(comparison->graph);
    g_free(comparison);
}

void judgement_clear(Judgement *judgement)
{
    g_clear_pointer(&judgement->complaint, g_free);
    g_clear_pointer(&judgement->answer, g_free);
}

typedef struct {
    const Comparison *comparison;
    const Question *question;
    const SearchSettings *settings;
    const Answer *answer;
    bool decided;
} Hearing;

static bool is_exact(const SearchSettings *settings)
{
    return settings->approximation == APPROXIMATE_NOT && settings->depth == 0;
}

static char *judge_trace(const Hearing *hearing)
{
    const RegionGraph *graph = hearing->comparison->graph;
    const Question *question = hearing->question;
    const Trace *trace = hearing->answer->trace;
    if (!trace)
        return hearing->settings->trace != TRACE_NONE ? g_strdup("the trace is missing") : NULL;
    if (trace->ending == ENDING_ERROR)
        return g_strdup("the trace of a verdict ends in an error");
    char *complaint = replay_complaint(graph, question, trace);
    if (complaint || question->kind > ASK_INVARIANTLY || !is_exact(hearing->settings))
        return complaint;
    if (hearing->settings->trace == TRACE_SHORTEST)
        return replay_length_complaint(graph, question, trace);
    /* An error can end the search for a faster trace, and the answer then says so. */
    if (hearing->settings->trace != TRACE_FASTEST || (graph->errs && hearing->answer->message))
        return NULL;
    g_autoptr(RegionGraph) timed =
        regions_new(graph->net, (Refinement){.metronome = true}, hearing->comparison->region_limit);
    return timed ? replay_time_complaint(timed, question, trace) : NULL;
}

/* A search that found nothing has seen every state, and every error in one. */
static char *judge_exhaustion(const Hearing *hearing)
{
    const RegionGraph *graph = hearing->comparison->graph;
    QuestionKind kind = hearing->question->kind;
    if (graph->errs && (kind <= ASK_INVARIANTLY || kind == ASK_LEADS_TO))
        return g_strdup("a run-time error was missed");
    if (kind > ASK_INVARIANTLY || !hearing->settings->reductions_off ||
        !is_exact(hearing->settings))
        return NULL;
    unsigned discrete = solve_discrete_count(graph);
    if (hearing->answer->statistics.discrete == discrete)
        return NULL;
    return g_strdup_printf("the count of discrete states is wrong: there are %u", discrete);
}

static char *judge_verdict(const Hearing *hearing)
{
    const RegionGraph *graph = hearing->comparison->graph;
    bool holds = solve_holds(graph, hearing->question);
    if (hearing->answer->status != (holds ? STATUS_SATISFIED : STATUS_NOT_SATISFIED))
        return g_strdup_printf("the verdict is wrong: it %s", holds ? "holds" : "fails");
    return solve_has_witness(graph, hearing->question) ? judge_trace(hearing)
                                                       : judge_exhaustion(hearing);
}

static int largest_number_in(const char *text)
{
    long largest = 0;
    for (; text && *text; text++)
        largest = MAX(largest, strtol(text, NULL, 10));
    return (int)MIN(largest, G_MAXINT);
}

static char *judge_value(Hearing *hearing)
{
    const Comparison *comparison = hearing->comparison;
    const Answer *answer = hearing->answer;
    /* Far enough past the product's last interval to meet a gap that it left out. */
    const Net *net = comparison->graph->net;
    int horizon =
        2 * (MIN(largest_number_in(answer->value) / net->scale, 500) + net->largest_bound);
    Measurement expected =
        measure_all(comparison->graph, hearing->question, horizon, comparison->region_limit);
    g_autofree char *text = expected.text;
    if (!text || (expected.endless && answer->status == STATUS_UNKNOWN)) {
        hearing->decided = false;
        return NULL;
    }
    if (answer->status != STATUS_VALUE || !g_str_equal(answer->value, text))
        return g_strdup_printf("the value is wrong: it is %s", text);
    return answer->trace ? replay_complaint(comparison->graph, hearing->question, answer->trace)
                         : NULL;
}

static char *judge_error(const Hearing *hearing)
{
    const RegionGraph *graph = hearing->comparison->graph;
    const Trace *trace = hearing->answer->trace;
    if (!graph->errs)
        return g_strdup("no run-time error can happen");
    if (!trace || trace->ending != ENDING_ERROR)
        return g_strdup("there is no trace to the error");
    return replay_complaint(graph, hearing->question, trace);
}

static char *judge_answer(Hearing *hearing)
{
    AnswerStatus status = hearing->answer->status;
    hearing->decided = status != STATUS_UNKNOWN;
    if (status == STATUS_UNKNOWN &&
        hearing->answer->statistics.seconds >= hearing->settings->seconds)
        return g_strdup(COMPLAINT_TOO_SLOW);
    if (status == STATUS_UNKNOWN && !is_exact(hearing->settings))
        return NULL;
    if (hearing->comparison->graph->count == 0)
        return status == STATUS_ERROR ? NULL : g_strdup("the initial state breaks an invariant");
    if (status == STATUS_ERROR)
        return judge_error(hearing);
    return hearing->question->kind < ASK_SUP ? judge_verdict(hearing) : judge_value(hearing);
}

static void describe_step(GString *text, const Trace *trace, const TraceStep *step)
{
    g_autofree char *delay = trace_format_time(trace, step->delay);
    g_string_append_printf(text, "\n  wait %s", delay);
    for (guint i = 0; i < step->moves->len; i++) {
        const TraceMove *move = &g_array_index(step->moves, TraceMove, i);
        g_string_append_printf(text, "; %s takes edge %u (from 0) %s",
                               g_array_index(trace->processes, TraceProcess, move->process).name,
                               move->edge_number, move->selected ? move->selected : "");
    }
}

static char *describe_answer(const Answer *answer)
{
    static const char *const endings[] = {"goal",  "deadlock",   "endless delay",
                                          "cycle", "Zeno cycle", "error"};
    GString *text = g_string_new(answer_status_name(answer->status));
    g_string_append_printf(text, " %s%s (%" G_GUINT64_FORMAT " discrete states)",
                           answer->value ? answer->value : "",
                           answer->message ? answer->message : "", answer->statistics.discrete);
    const Trace *trace = answer->trace;
    for (guint i = 0; trace && i < trace->steps->len; i++)
        describe_step(text, trace, &g_array_index(trace->steps, TraceStep, i));
    if (trace)
        g_string_append_printf(text, "\n  ending: %s; cycle_start %u", endings[trace->ending],
                               trace->cycle_start);
    return g_string_free(text, FALSE);
}

static void note_finding(const Finding *finding, void *findings)
{
    g_array_append_vals(findings, &(Finding){finding->element, finding->reach, NULL}, 1);
}

static const char *judge_finding(const GArray *findings, const Element *element, bool reached,
                                 bool may_be_unknown)
{
    int reports = 0;
    Reach reach = REACH_UNKNOWN;
    for (guint i = 0; i < findings->len; i++) {
        if (g_array_index(findings, Finding, i).element == element->id) {
            if (reports++ && reach != g_array_index(findings, Finding, i).reach)
                return "is reported in two ways";
            reach = g_array_index(findings, Finding, i).reach;
        }
    }
    if (!reports)
        return "is not reported";
    if (reach == REACH_UNKNOWN)
        return may_be_unknown ? NULL : "is left unknown";
    if ((reach == REACH_YES) == reached)
        return NULL;
    return reached ? "can be reached" : "cannot be reached";
}

static char *judge_component(const Hearing *hearing, const GArray *findings,
                             const Element *component, int automaton, ElementKind kind)
{
    const RegionGraph *graph = hearing->comparison->graph;
    g_autoptr(GPtrArray) elements = element_children(component, kind);
    for (int i = 0; i < (int)elements->len; i++) {
        bool reached = kind == ELEMENT_EDGE ? graph->arc_taken[automaton][i]
                                            : solve_place_reached(graph, automaton, i);
        const char *fault = judge_finding(findings, elements->pdata[i], reached,
                                          graph->errs || !is_exact(hearing->settings));
        if (fault)
            return g_strdup_printf("the survey is wrong: %s %d (from 0) of P%d %s",
                                   element_kind_name(kind), i, automaton, fault);
    }
    return NULL;
}

/* The seed of the settings also picks what to ask for. */
static char *judge_survey(const Hearing *hearing)
{
    const Comparison *comparison = hearing->comparison;
    g_autoptr(GPtrArray) components =
        element_children(document_model(comparison->document), ELEMENT_COMPONENT);
    g_autoptr(GArray) findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    uint32_t seed = hearing->settings->seed;
    const Element *first = components->pdata[seed % components->len];
    SurveyRequest request = {seed % 5 ? first->id : NO_ELEMENT, seed % 7 < 5, note_finding,
                             findings};
    survey_run(comparison->document, comparison->network, &request, hearing->settings, NULL);

    char *complaint = NULL;
    for (int i = 0; !complaint && i < (int)components->len; i++) {
        complaint = judge_component(hearing, findings, components->pdata[i], i, ELEMENT_LOCATION);
        if (!complaint && request.edges)
            complaint = judge_component(hearing, findings, components->pdata[i], i, ELEMENT_EDGE);
    }
    return complaint;
}

static char *judge_local_proof(const RegionGraph *graph, const Question *question)
{
    if (graph->errs)
        return g_strdup("a local proof missed a run-time error");
    return solve_has_witness(graph, question) ? g_strdup("a local proof missed the goal") : NULL;
}

Judgement comparison_ask(const Comparison *comparison, const Question *question,
                         const SearchSettings *settings)
{
    const Net *net = comparison->graph->net;
    Hearing hearing = {.comparison = comparison, .question = question, .settings = settings};
    if (comparison->graph->errs && net_has_priorities(net))
        return (Judgement){0};
    if (question->kind == ASK_SURVEY)
        return (Judgement){judge_survey(&hearing), g_strdup("its findings"), .decided = true};

    g_autofree char *formula = question_text(net, question);
    g_autoptr(Property) property = property_from_text(comparison->network, formula);
    g_autoptr(Answer) answer = query_run(comparison->network, property, settings, NULL);
    hearing.answer = answer;
    char *complaint = judge_answer(&hearing);
    if (!complaint && comparison->graph->count &&
        is_proved_locally(comparison->network, property)) {
        complaint = judge_local_proof(comparison->graph, question);
        answer->statistics.reductions |= REDUCED_LOCALLY;
    }
    return (Judgement){complaint, describe_answer(answer), hearing.decided, answer->trace != NULL,
                       answer->statistics.reductions};
}
