/* A trace for the page, in the stepper's words. */
#include "tui/report/private.h"

#include "core/model/diagnostic.h"
#include "engine/trace/statements.h"
#include "tui/views/figures.h"
#include "tui/views/json_values.h"
#include "tui/workspace/stepper.h"

/* Of a long trace, the end is what gets its charts, and the statements of its functions. */
enum { MOST_CHARTED = 300, MOST_UNFOLDED = 2000, MOST_STATEMENTS_IN_ALL = 50000 };

static json_t *processes_of(const Trace *trace)
{
    json_t *array = json_array();
    for (unsigned i = 0; i < trace->processes->len; i++) {
        const TraceProcess *process = &g_array_index(trace->processes, TraceProcess, i);
        json_array_append_new(
            array, json_pack("{so si si si si}", "name", json_text_or_null(process->name),
                             "component", process->component, "instance", process->instance,
                             "parent", process->parent, "initial", process->initial));
    }
    return array;
}

static json_t *values_of(Report *report, const Document *document, const Trace *trace)
{
    json_t *array = json_array();
    for (unsigned i = 0; i < trace->values->len; i++) {
        const TraceValue *value = &g_array_index(trace->values, TraceValue, i);
        g_autofree char *variable = g_strndup(value->name, value->variable_length);
        json_array_append_new(array, json_pack("{so so si sI so*}", "name",
                                               json_text_or_null(value->name), "variable",
                                               json_text_or_null(variable), "kind", value->kind,
                                               "initial", (json_int_t)value->initial, "declared",
                                               report_place(report, document, value->declared)));
    }
    return array;
}

static json_t *step_data(Report *report, const TraceStep *step, json_t *rows, int traits)
{
    json_t *moves = json_array(), *changes = json_array();
    for (unsigned i = 0; step && i < step->moves->len; i++) {
        const TraceMove *move = step_move(step, i);
        json_array_append_new(
            moves, json_pack("[iiii]", move->process, move->edge, move->source, move->target));
    }
    for (unsigned i = 0; step && i < step->changes->len; i++) {
        const TraceChange *change = step_change(step, i);
        json_array_append_new(changes, json_pack("[iI]", change->value, (json_int_t)change->to));
    }
    const char *message = step ? step_message(step) : NULL;
    return json_pack("[Iooooi]", (json_int_t)(step ? step->delay : 0), moves, changes, rows,
                     report_text(report, message ? message : ""), traits);
}

/* For the positions from *first on. */
static GPtrArray *last_statements(const Network *network, const Trace *trace, unsigned *first)
{
    unsigned last = trace->steps->len + (trace->ending == ENDING_ERROR), count = 0;
    *first = last > MOST_UNFOLDED ? last - MOST_UNFOLDED + 1 : 1;
    GPtrArray *statements = last ? statements_of(network, trace, *first, last) : g_ptr_array_new();
    unsigned skipped = statements->len;
    while (skipped > 0 && count < MOST_STATEMENTS_IN_ALL)
        count += ((const GArray *)statements->pdata[--skipped])->len;
    *first += skipped;
    return g_ptr_array_remove_range(statements, 0, skipped);
}

static json_t *steps_of(Report *report, Stepper *stepper, const Network *network)
{
    const Trace *trace = stepper_trace(stepper);
    unsigned first, last = stepper_last(stepper), next = 0;
    g_autoptr(GPtrArray) statements = last_statements(network, trace, &first);
    json_t *steps = json_array();
    for (unsigned position = 0; position <= last; position++) {
        for (; next < statements->len && first + next <= position + (position == last); next++)
            stepper_set_statements(stepper, first + next, g_array_ref(statements->pdata[next]));
        g_autoptr(GPtrArray) rows = stepper_step_rows(stepper, position);
        json_array_append_new(
            steps, step_data(report, position ? trace_step_to(trace, position) : NULL,
                             report_rows(report, stepper_document(stepper), rows),
                             g_array_index(stepper_study(stepper)->traits, uint8_t, position)));
    }
    return steps;
}

/* Frees the figure. */
static json_t *figure_data(char *svg, const GArray *positions)
{
    unsigned first = positions->len - MIN(positions->len, MOST_CHARTED);
    json_t *object = json_pack("{so si}", "svg", json_text_or_null(svg), "from",
                               g_array_index(positions, unsigned, first));
    g_free(svg);
    return object;
}

json_t *report_trace(Report *report, const Document *document, const ReportedRun *run)
{
    const Trace *trace = run->answer->trace;
    g_autoptr(Stepper) stepper = stepper_open(document, trace, run->answer->message);
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    g_autoptr(Network) network =
        network_new(document, (const char *const *)report->overrides, diagnostics);
    stepper_set_study(stepper, study_in_full(document, network, trace, run->formula, NO_ELEMENT));
    json_t *steps = steps_of(report, stepper, network);
    g_autoptr(Chart) chart = chart_new(document, trace, NULL, NULL);
    g_autoptr(Timeline) timeline = timeline_new(document, trace, NULL, NULL);
    TraceFigure figure = {FIGURE_SVG, MOST_CHARTED, .tagged = true};
    return json_pack(
        "{sb sI ss si so so so so so}", "studied", stepper_study(stepper)->has_subject, "unit",
        (json_int_t)trace->ticks_per_unit, "ending", ending_name(trace->ending), "cycle",
        ending_is_cycle(trace->ending) ? (int)trace->cycle_start : -1, "processes",
        processes_of(trace), "values", values_of(report, document, trace), "steps", steps, "chart",
        figure_data(chart_figure(chart, figure), chart->positions), "timeline",
        figure_data(timeline_figure(timeline, figure), timeline->positions));
}
