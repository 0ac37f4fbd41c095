/* A trace as CSV. */
#include "tui/views/tables.h"

#include "tui/views/csv_cell.h"

static void add_step(GString *out, const Lanes *lanes, const TraceStep *step)
{
    g_autofree char *delay = trace_format_time(lanes->trace, step ? step->delay : 0);
    g_autoptr(GString) moves = g_string_new(NULL);
    for (unsigned i = 0; step && i < step->moves->len; i++) {
        const TraceMove *move = step_move(step, i);
        g_string_append_printf(moves, "%s%s: %s", i ? "; " : "",
                               cell_name(lanes->trace, move->process),
                               lanes_element_name(lanes, move->edge));
        if (move->selected)
            g_string_append_printf(moves, " (%s)", move->selected);
    }
    g_string_append_printf(out, ",%s", delay);
    csv_add_text(out, step && step->channel ? step->channel : "");
    csv_add_text(out, moves->str);
}

char *csv_of_trace(const Lanes *lanes)
{
    const Trace *trace = lanes->trace;
    GString *out = g_string_new("trace.step,trace.time,trace.delay,trace.channel,trace.moves");
    for (unsigned lane = 0; lane < lanes->cells->len; lane++)
        csv_add_text(out, cell_name(trace, lanes_cell(lanes, lane)));
    for (unsigned position = 0; position <= trace->steps->len; position++) {
        const TraceStep *step = position ? trace_step_to(trace, position) : NULL;
        g_autofree char *time = lanes_time_text(lanes, position);
        g_string_append_printf(out, "\r\n%u,%s", position, time);
        add_step(out, lanes, step);
        for (unsigned lane = 0; lane < lanes->cells->len; lane++) {
            uint32_t cell = lanes_cell(lanes, lane);
            g_autofree char *text =
                lanes_value_text(lanes, cell, lanes_value(lanes, position, cell));
            if (cell_value(trace, cell))
                g_string_append_printf(out, ",%s", text);
            else
                csv_add_text(out, text);
        }
    }
    return g_string_free(g_string_append(out, "\r\n"), FALSE);
}
