/* sup, inf and bounds. A zone shows a clock exactly only up to that clock's limit, so the limit is
 * raised until the answer lies within it, or the clock is shown to be unbounded. */
#include <inttypes.h>

#include "engine/query/intervals.h"
#include "engine/query/verdict.h"
#include "engine/search/divergence.h"
#include "engine/search/explore.h"

/* All values are in halves, as in intervals.h. */
typedef struct {
    const Term *term;
    int32_t limit;
    GArray *values; /* of Interval: those that are exact */
    int64_t
        least_vague; /* no value beyond the limit is lower than this; ENDLESS if there is none */
    bool has_tail;   /* in some state it can grow for ever just by waiting */
    bool diverges, bounded;
} Measure;

typedef struct {
    PropertyKind kind;
    Measure *measures;
    uint32_t count;
} Extremes;

static bool can_wait_for_ever(const Frame *frame, const Zone *zone)
{
    bool endless = frame_allows_endless_delay(frame) && !frame->has_stopped;
    for (uint32_t slot = 1; endless && slot < zone->dim; slot++)
        endless = zone_get(zone, slot, 0) == BOUND_NONE;
    return endless;
}

static void measure_clock(Measure *measure, const Frame *frame, const Zone *zone, Clock clock,
                          int64_t offset)
{
    Bound ceiling = zone_bound(zone, clock, 0);
    int64_t low = 1 - zone_bound(zone, 0, clock), limit = 2 * (int64_t)measure->limit;
    int64_t high = ceiling == BOUND_NONE ? ENDLESS : ceiling - 1;
    bool tail = high > limit && can_wait_for_ever(frame, zone);
    measure->has_tail |= tail;
    if (low <= limit)
        intervals_add(measure->values,
                      (Interval){low + offset, tail ? ENDLESS : MIN(high, limit) + offset}, 1);
    if (high > limit)
        measure->least_vague = MIN(measure->least_vague, limit + 1 + offset);
}

static bool note_state(void *data, Expander *at, Federation *part)
{
    const Extremes *extremes = data;
    const int32_t *results = at->machine.memory + at->plan->program->results;
    bool open = false;
    for (Measure *measure = extremes->measures; measure < extremes->measures + extremes->count;
         measure++) {
        if (machine_run(&at->machine, measure->term->code) == RUN_FAULTED)
            return true;
        int64_t number = 2 * (int64_t)results[0];
        if (!measure->term->timed)
            intervals_add(measure->values, (Interval){number, number}, 2);
        for (const Zone *zone = part->first; measure->term->timed && zone; zone = zone->next)
            measure_clock(measure, &at->here, zone, (Clock)results[1], number);
        open |= extremes->kind != PROPERTY_SUP || !(measure->has_tail || measure->diverges);
    }
    return !open;
}

static bool is_exact(const Measure *measure, PropertyKind kind)
{
    const GArray *values = measure->values;
    if (measure->least_vague == ENDLESS)
        return true;
    if (kind == PROPERTY_SUP)
        return measure->has_tail || measure->diverges;
    if (!values->len)
        return false;
    if (kind == PROPERTY_INF)
        return g_array_index(values, Interval, 0).low <= measure->least_vague;
    Interval last = g_array_index(values, Interval, values->len - 1);
    return last.high == ENDLESS && last.low <= measure->least_vague;
}

static void print_measure(GString *text, const Measure *measure, PropertyKind kind)
{
    const GArray *values = measure->values;
    bool timed = measure->term->timed;
    if (kind == PROPERTY_SUP && (measure->has_tail || measure->diverges)) {
        g_string_append(text, "unbounded");
    } else if (!values->len) {
        g_string_append(text, "none");
    } else if (kind == PROPERTY_SUP) {
        int64_t high = g_array_index(values, Interval, values->len - 1).high;
        g_string_append_printf(text, "%s%" PRId64,
                               !timed     ? ""
                               : high & 1 ? "<"
                                          : "<=",
                               (high + 1) >> 1);
    } else if (kind == PROPERTY_INF) {
        int64_t low = g_array_index(values, Interval, 0).low;
        g_string_append_printf(text, "%s%" PRId64, !timed ? "" : low & 1 ? ">" : ">=", low >> 1);
    } else {
        intervals_print(text, values);
    }
}

static Plan *plan_for(const Run *run, const Program *program, const Extremes *extremes)
{
    g_autoptr(GArray) limits = g_array_new(FALSE, FALSE, sizeof(ClockLimit));
    for (uint32_t i = 0; i < extremes->count; i++) {
        const Measure *measure = &extremes->measures[i];
        FOR_RANGE (clock, measure->term->clocks) {
            ClockLimit limit = {(Clock)clock,
                                extremes->kind == PROPERTY_INF ? NO_LIMIT : measure->limit,
                                extremes->kind == PROPERTY_SUP ? NO_LIMIT : measure->limit};
            g_array_append_val(limits, limit);
        }
    }
    bool behaviour = program->asks_deadlock || (extremes->kind == PROPERTY_BOUNDS && limits->len);
    return plan_new(program,
                    &(PlanOptions){behaviour ? KEEP_BEHAVIOUR : KEEP_REACHABILITY,
                                   program->predicate.holds, (const ClockLimit *)limits->data,
                                   limits->len, .reduce = !run->settings.reductions_off});
}

/* Prepares another round for a measure that is not exact yet. NULL, or the answer that ends it. */
static Answer *refine(Run *run, const Program *program, Measure *measure, PropertyKind kind)
{
    enum { GROWTH = 4, DIVERGENCE_EFFORT = 8, LEAST_DIVERGENCE_STATES = 20000 };
    Range clocks = measure->term->clocks;
    if (kind != PROPERTY_INF && !measure->has_tail && !measure->bounded &&
        clocks.low == clocks.high) {
        g_auto(SearchResult) result =
            search_divergence(run, program, (Clock)clocks.low,
                              LEAST_DIVERGENCE_STATES + DIVERGENCE_EFFORT * run->statistics.stored);
        measure->diverges = result.end == SEARCH_FOUND && !result.inflated;
        measure->bounded = result.end == SEARCH_EXHAUSTED;
        run->budget.exhausted = false;
    }
    if (measure->diverges && kind == PROPERTY_BOUNDS)
        return answer_new(
            STATUS_UNKNOWN,
            "the clock is unbounded, and its values may form endlessly many intervals");
    if (measure->limit == INT32_MAX && !measure->diverges)
        return answer_new(STATUS_UNKNOWN, "the clock's values pass 32 bits");
    measure->limit =
        measure->diverges ? 0 : (int32_t)MIN((int64_t)measure->limit * GROWTH, INT32_MAX);
    return NULL;
}

static Answer *answer_value(const Extremes *extremes)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < extremes->count; i++) {
        g_string_append(text, i ? ", " : "");
        print_measure(text, &extremes->measures[i], extremes->kind);
    }
    Answer *answer = answer_new(STATUS_VALUE, NULL);
    answer->value = g_string_free(text, FALSE);
    return answer;
}

static bool saw_anything(const Measure *measure)
{
    return measure->values->len || measure->least_vague != ENDLESS;
}

/* The answer, or NULL if it takes another round. */
static Answer *measure_once(Run *run, const Program *program, Extremes *extremes)
{
    g_autoptr(Plan) plan = plan_for(run, program, extremes);
    if (plan->unsupported)
        return answer_unsupported(plan->unsupported, (Span){0});
    for (uint32_t i = 0; i < extremes->count; i++) {
        g_array_set_size(extremes->measures[i].values, 0);
        extremes->measures[i].least_vague = ENDLESS;
        extremes->measures[i].has_tail = false;
    }
    g_auto(SearchResult) result =
        explore(run, &(Exploration){plan, program->predicate.holds, note_state, .data = extremes,
                                    .symmetry = run->symmetry});
    if (run_tries_again(run, &result))
        return NULL;
    bool complete = result.end == SEARCH_FOUND || search_missed_nothing(&result);
    if (!complete)
        return verdict(run, program, &(Claim){.goal = program->predicate.holds}, &result,
                       STATUS_UNKNOWN, STATUS_UNKNOWN);
    if (result.inflated && saw_anything(extremes->measures)) {
        g_autoptr(Answer) estimate = answer_value(extremes);
        g_autofree char *message = g_strdup_printf(
            "stopwatches are over-approximated, which gives the estimate %s", estimate->value);
        bool telling = true;
        for (uint32_t i = 0; i < extremes->count; i++)
            telling &= is_exact(&extremes->measures[i], extremes->kind);
        return answer_new(STATUS_UNKNOWN, telling ? message : "stopwatches are over-approximated");
    }
    bool settled = true;
    for (uint32_t i = 0; i < extremes->count; i++) {
        Measure *measure = &extremes->measures[i];
        if (is_exact(measure, extremes->kind))
            continue;
        Answer *answer = refine(run, program, measure, extremes->kind);
        if (answer)
            return answer;
        settled &= measure->diverges;
    }
    return settled ? answer_value(extremes) : NULL;
}

Answer *answer_extremes(Run *run, const Program *program, PropertyKind kind)
{
    g_autofree Measure *measures = g_new0(Measure, program->term_count);
    Extremes extremes = {kind, measures, program->term_count};
    g_autoptr(Plan) plain = plan_new(program, &(PlanOptions){.goal = program->predicate.holds});
    for (uint32_t i = 0; i < extremes.count; i++)
        measures[i] = (Measure){&program->terms[i], (int32_t)MAX(plain->largest_limit, 1),
                                .values = g_array_new(FALSE, FALSE, sizeof(Interval))};
    Answer *answer = NULL;
    while (!answer)
        answer = measure_once(run, program, &extremes);
    for (uint32_t i = 0; i < extremes.count; i++)
        g_array_unref(measures[i].values);
    return answer;
}
