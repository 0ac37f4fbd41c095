#include "tests/oracle/measure.h"

#include "tests/oracle/solve.h"

typedef struct {
    const RegionGraph *graph;
    const Question *question;
    int horizon, limit;
    GString *out;
    bool endless;
} Measuring;

typedef struct {
    int low, high;
} Stretch;

static int compare_numbers(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static int clock_of(const RegionGraph *graph, const Term *term)
{
    return term_cell(&(Evaluation){.net = graph->net, .moment = &graph->regions[0].moment}, term);
}

/* The values of an integer, or the grades of a clock, where the predicate holds, as the longest
 * stretches of consecutive numbers in rising order. */
static GArray *stretches_of(const RegionGraph *graph, const Term *predicate, const Term *term)
{
    g_autofree bool *matching = regions_where(graph, predicate, true);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < graph->count; i++) {
        if (!matching[i])
            continue;
        Moment *moment = &graph->regions[i].moment;
        int value = net_is_clock(graph->net, term)
                        ? regions_grade(graph, moment, clock_of(graph, term))
                        : term_value(&(Evaluation){.net = graph->net, .moment = moment}, term);
        g_array_append_val(values, value);
    }
    g_array_sort(values, compare_numbers);

    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    for (guint i = 0; i < values->len; i++) {
        int value = g_array_index(values, int, i);
        if (i == 0 || value > g_array_index(values, int, i - 1) + 1)
            g_array_append_vals(stretches, &(Stretch){value, value}, 1);
        g_array_index(stretches, Stretch, stretches->len - 1).high = value;
    }
    return stretches;
}

static Stretch extent_of(const GArray *stretches)
{
    return (Stretch){g_array_index(stretches, Stretch, 0).low,
                     g_array_index(stretches, Stretch, stretches->len - 1).high};
}

static void write_integers(Measuring *measuring, const GArray *stretches)
{
    QuestionKind kind = measuring->question->kind;
    Stretch extent = extent_of(stretches);
    if (kind != ASK_BOUNDS)
        g_string_append_printf(measuring->out, "%d", kind == ASK_SUP ? extent.high : extent.low);
    for (guint i = 0; kind == ASK_BOUNDS && i < stretches->len; i++) {
        Stretch stretch = g_array_index(stretches, Stretch, i);
        g_string_append_printf(measuring->out, "%s[%d,%d]", i ? " " : "", stretch.low,
                               stretch.high);
    }
}

static void write_grades(Measuring *measuring, const GArray *stretches, int beyond)
{
    GString *out = measuring->out;
    int scale = measuring->graph->net->scale;
    QuestionKind kind = measuring->question->kind;
    Stretch extent = extent_of(stretches);
    if (kind == ASK_INF)
        g_string_append_printf(out, "%s%d", extent.low % 2 ? ">" : ">=", extent.low / 2 * scale);
    else if (kind == ASK_SUP && extent.high == beyond)
        g_string_append(out, "unbounded");
    else if (kind == ASK_SUP)
        g_string_append_printf(out, "%s%d",
                               extent.high % 2 ? "<" : "<=", (extent.high + 1) / 2 * scale);
    for (guint i = 0; kind == ASK_BOUNDS && i < stretches->len; i++) {
        Stretch each = g_array_index(stretches, Stretch, i);
        g_string_append_printf(out, "%s%c%d,", i ? " " : "", each.low % 2 ? '(' : '[',
                               each.low / 2 * scale);
        if (each.high == beyond)
            g_string_append(out, "inf)");
        else
            g_string_append_printf(out, "%d%c", (each.high + 1) / 2 * scale,
                                   each.high % 2 ? ')' : ']');
    }
}

/* Setting a clock brings it under its ceiling. So it has no limit exactly if time can go on and on
 * above the ceiling, on the way to the predicate. */
static bool is_unbounded(const RegionGraph *timed, const Term *predicate, int clock)
{
    g_autofree bool *matching = regions_where(timed, predicate, true);
    g_autofree bool *above = regions_none(timed);
    for (int i = 0; i < timed->count; i++)
        above[i] =
            regions_grade(timed, &timed->regions[i].moment, clock) > 2 * timed->ceilings[clock];
    return regions_can_linger(timed, above, matching);
}

/* Raises the clock's ceiling until the answer lies under it. */
static bool measure_clock(Measuring *measuring, const Term *term, Stretch coarse)
{
    const RegionGraph *graph = measuring->graph;
    const Question *question = measuring->question;
    int clock = clock_of(graph, term);
    int ceiling = graph->ceilings[clock];
    bool unbounded = false;
    if (question->kind != ASK_INF && coarse.high > 2 * ceiling) {
        g_autoptr(RegionGraph) timed =
            regions_new(graph->net, (Refinement){.metronome = true}, measuring->limit);
        if (!timed)
            return false;
        unbounded = is_unbounded(timed, question->predicate, clock);
    }
    if (unbounded && question->kind == ASK_BOUNDS) {
        measuring->endless = true;
        ceiling = MAX(ceiling, measuring->horizon);
    }
    for (;; ceiling = 2 * ceiling + 1) {
        g_autoptr(RegionGraph) finer = regions_new(
            graph->net, (Refinement){.clock = clock, .ceiling = ceiling}, measuring->limit);
        if (!finer)
            return false;
        g_autoptr(GArray) stretches = stretches_of(finer, question->predicate, term);
        Stretch extent = extent_of(stretches);
        if (unbounded || (question->kind == ASK_INF ? extent.low : extent.high) <= 2 * ceiling) {
            write_grades(measuring, stretches, 2 * ceiling + 1);
            return true;
        }
    }
}

static bool measure_one(Measuring *measuring, const Term *term)
{
    const RegionGraph *graph = measuring->graph;
    g_autoptr(GArray) stretches = stretches_of(graph, measuring->question->predicate, term);
    if (stretches->len == 0)
        g_string_append(measuring->out, "none");
    else if (net_is_clock(graph->net, term))
        return measure_clock(measuring, term, extent_of(stretches));
    else
        write_integers(measuring, stretches);
    return true;
}

Measurement measure_all(const RegionGraph *graph, const Question *question, int horizon, int limit)
{
    Measuring measuring = {graph, question, horizon, limit, g_string_new(NULL), false};
    bool known = true;
    for (int i = 0; known && i < question->measure_count; i++) {
        g_string_append(measuring.out, i ? ", " : "");
        known = measure_one(&measuring, question->measures[i]);
    }
    return (Measurement){g_string_free(measuring.out, !known), measuring.endless};
}
