#include "engine/query/verdict.h"

static char *inconclusive_reason(const Run *run, const SearchResult *result)
{
    const SearchSettings *settings = &run->settings;
    if (result->inflated && (result->end != SEARCH_EXHAUSTED || !result->partial))
        return g_strdup_printf("%s found states that may not be reachable",
                               settings->approximation == APPROXIMATE_HULL
                                   ? "the convex-hull approximation"
                                   : "over-approximating the stopwatches");
    if (result->end != SEARCH_EXHAUSTED)
        return g_strdup("internal error: the trace that was found does not replay");
    if (settings->approximation == APPROXIMATE_BIT_STATE)
        return g_strdup("bit-state hashing found nothing, but it may have missed states");
    return g_strdup_printf("nothing was found within the depth limit of %u", settings->depth);
}

char *undecided_reason(const Run *run, const SearchResult *result)
{
    g_autofree char *size = g_format_size_full(run->settings.bytes, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *plain_size = g_str_to_ascii(size, "C");
    switch (result->end) {
    case SEARCH_OUT_OF_TIME:
        return g_strdup_printf("the time limit of %g s was reached", run->settings.seconds);
    case SEARCH_OUT_OF_MEMORY:
        return run->settings.bytes ? g_strdup_printf("the memory limit of %s was reached",
                                                     g_strdelimit(plain_size, "?", ' '))
                                   : g_strdup("the memory ran out");
    case SEARCH_STOPPED:
        return g_strdup("the search was stopped");
    case SEARCH_OVERFLOW:
    case SEARCH_OUT_OF_STATES:
        return g_strdup("the clock values grew too large, or differences of clocks cut a zone into "
                        "too many pieces");
    case SEARCH_FAULT:
        if (result->fault.kind == FAULT_UNSUPPORTED)
            return g_strdup_printf(
                "the answer depends on %s, which symbolic checking cannot follow",
                result->fault.message);
        if (result->fault.kind == FAULT_GAVE_UP || !result->inflated)
            return g_strdup(result->fault.message);
        return inconclusive_reason(run, result);
    default:
        return inconclusive_reason(run, result);
    }
}

Answer *answer_unsupported(const char *feature, Span span)
{
    g_autofree char *message = g_strdup_printf("not supported: %s", feature);
    Answer *answer = answer_new(STATUS_UNSUPPORTED, message);
    answer->span = span;
    return answer;
}

static Answer *answer_unknown(const Run *run, const SearchResult *result)
{
    Answer *answer = answer_new(STATUS_UNKNOWN, NULL);
    answer->message = undecided_reason(run, result);
    answer->span = result->fault.span;
    return answer;
}

static Answer *answer_error(const Run *run, const Program *program, const Claim *claim,
                            SearchResult *result)
{
    Fault fault = {0};
    g_autoptr(Trace) trace = result->path ? replay(program, result->path, claim, &fault) : NULL;
    Answer *answer;
    if (trace && fault.kind == FAULT_ERROR) {
        answer = answer_new(STATUS_ERROR, fault.message);
        answer->span = fault.span;
        answer->trace = g_steal_pointer(&trace);
    } else {
        fault_clear(&result->fault);
        fault_move(&result->fault, &fault);
        result->end = trace ? SEARCH_FAULT : SEARCH_FOUND;
        answer = answer_unknown(run, result);
    }
    fault_clear(&fault);
    return answer;
}

Answer *verdict(const Run *run, const Program *program, const Claim *claim, SearchResult *result,
                AnswerStatus if_found, AnswerStatus if_not)
{
    if (search_missed_nothing(result))
        return answer_new(if_not, NULL);
    if (result->end == SEARCH_FAULT && result->fault.kind == FAULT_UNSUPPORTED)
        return answer_unsupported(result->fault.message, result->fault.span);
    if (result->end == SEARCH_FAULT && result->fault.kind == FAULT_ERROR)
        return answer_error(run, program, claim, result);
    /* A replay covers a few rounds of a cycle; only an exact search shows that it never ends. */
    if (result->end != SEARCH_FOUND || !result->path ||
        (result->inflated && result->path->ending == ENDING_CYCLE))
        return answer_unknown(run, result);
    g_autoptr(Trace) trace = replay(program, result->path, claim, NULL);
    if (!trace)
        return answer_unknown(run, result);
    Answer *answer = answer_new(if_found, NULL);
    answer->trace = g_steal_pointer(&trace);
    return answer;
}
