/* A trace for the page, in the stepper's words. */
#include "tui/report/private.h"

#include "tui/views/figures.h"
#include "tui/workspace/stepper.h"

enum { MOST_CHARTED = 300 };

static json_t *processes_of(const Trace *trace)
{
    json_t *array = json_array();
    for (unsigned i = 0; i < trace->processes->len; i++) {
        const TraceProcess *process = &g_array_index(trace->processes, TraceProcess, i);
        json_array_append_new(array,
                              json_pack("{so si si si}", "name", report_string(process->name),
                                        "component", process->component, "instance",
                                        process->instance, "initial", process->initial));
    }
    return array;
}

static json_t *values_of(const Trace *trace)
{
    json_t *array = json_array();
    for (unsigned i = 0; i < trace->values->len; i++) {
        const TraceValue *value = &g_array_index(trace->values, TraceValue, i);
        g_autofree char *variable = g_strndup(value->name, value->variable_length);
        json_array_append_new(array, json_pack("{so so si sI}", "name", report_string(value->name),
                                               "variable", report_string(variable), "kind",
                                               value->kind, "initial", (json_int_t)value->initial));
    }
    return array;
}

static json_t *step_data(Report *report, const TraceStep *step, json_t *rows)
{
    json_t *moves = json_array(), *changes = json_array();
    for (unsigned i = 0; step && i < step->moves->len; i++) {
        const TraceMove *move = step_move(step, i);
        json_array_append_new(
            moves, json_pack("[iiii]", move->process, move->edge, move->source, move->target));
    }
    for (unsigned i = 0; step && i < step->changes->len; i++) {
        const TraceChange *change = &g_array_index(step->changes, TraceChange, i);
        json_array_append_new(changes, json_pack("[iI]", change->value, (json_int_t)change->to));
    }
    const char *message = step ? step_message(step) : NULL;
    return json_pack("[Ioooo]", (json_int_t)(step ? step->delay : 0), moves, changes, rows,
                     report_text(report, message ? message : ""));
}

/* Frees the figure. */
static json_t *figure_data(char *svg, const GArray *positions)
{
    unsigned first = positions->len - MIN(positions->len, MOST_CHARTED);
    json_t *object = json_pack("{so si}", "svg", report_string(svg), "from",
                               g_array_index(positions, unsigned, first));
    g_free(svg);
    return object;
}

json_t *report_trace(Report *report, const Document *document, const ReportedRun *run)
{
    const Trace *trace = run->answer->trace;
    g_autoptr(Stepper) stepper = stepper_open(document, trace, run->answer->message);
    json_t *steps = json_array();
    for (unsigned position = 0; position <= trace->steps->len; position++) {
        g_autoptr(GPtrArray) rows = stepper_step_rows(stepper, position);
        json_array_append_new(steps,
                              step_data(report, position ? trace_step_to(trace, position) : NULL,
                                        report_rows(report, document, rows)));
    }
    g_autoptr(Chart) chart = chart_new(document, trace, NULL, NULL);
    g_autoptr(Timeline) timeline = timeline_new(document, trace, NULL, NULL);
    TraceFigure figure = {FIGURE_SVG, MOST_CHARTED, .tagged = true};
    return json_pack("{sI ss si so so so so so}", "unit", (json_int_t)trace->ticks_per_unit,
                     "ending", ending_name(trace->ending), "cycle",
                     ending_is_cycle(trace->ending) ? (int)trace->cycle_start : -1, "processes",
                     processes_of(trace), "values", values_of(trace), "steps", steps, "chart",
                     figure_data(chart_figure(chart, figure), chart->positions), "timeline",
                     figure_data(timeline_figure(timeline, figure), timeline->positions));
}
