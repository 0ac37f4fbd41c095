/* A trace's state graph for the page. A page cannot unfold anything itself, so it gets the path,
 * what lies beside that, and a little more. */
#include "tui/report/private.h"

#include "tui/views/atlas.h"
#include "tui/views/json_values.h"
#include "tui/views/lanes.h"

enum { STATES_BESIDE_PATH = 3000, STATES_BEYOND = 1000, MOST_SECONDS = 5 };

/* The end of a long path matters most. */
static void unfold(StateGraph *graph, unsigned last)
{
    uint32_t enough = state_graph_size(graph) + STATES_BESIDE_PATH;
    for (unsigned back = 0; back <= last && state_graph_size(graph) < enough; back++)
        if (state_graph_state_at(graph, last - back) != NO_STATE)
            state_graph_unfold(graph, state_graph_state_at(graph, last - back));
    state_graph_explore(graph, 0, STATES_BEYOND, MOST_SECONDS);
}

/* Pairs of cell and value, where the state differs from the one that it was discovered from. */
static json_t *differences(const StateGraph *graph, uint32_t state)
{
    const Trace *legend = state_graph_legend(graph);
    const GArray *in = state_graph_state(graph, state)->arcs_in;
    uint32_t parent = state ? state_graph_arc(graph, g_array_index(in, uint32_t, 0))->source : 0;
    json_t *pairs = json_array();
    for (uint32_t cell = 0; cell < cell_count(legend); cell++) {
        int32_t value = state_graph_cell(graph, state, cell);
        if (cell_is_clock(legend, cell) ||
            (state && value == state_graph_cell(graph, parent, cell)))
            continue;
        json_array_append_new(pairs, json_integer(cell));
        json_array_append_new(pairs, json_integer(value));
    }
    return pairs;
}

static json_t *state_data(Report *report, const StateGraph *graph, uint32_t number)
{
    const GraphState *state = state_graph_state(graph, number);
    g_autoptr(GArray) zone = state_graph_zone(graph, number);
    json_t *bounds = json_array();
    for (unsigned i = 0; i < zone->len; i++)
        json_array_append_new(bounds, report_text(report, g_array_index(zone, Remark, i).text));
    return json_pack("[ooiio*]", differences(graph, number), bounds, (int)state->covered_by,
                     state->unfolded, state->fault ? json_text_or_null(state->fault) : NULL);
}

static json_t *arc_data(Report *report, const Atlas *atlas, uint32_t number)
{
    const GraphArc *arc = state_graph_arc(atlas->graph, number);
    const Trace *legend = state_graph_legend(atlas->graph);
    const TraceStep *step = trace_step_to(legend, number + 1);
    g_autofree char *text = atlas_arc_text(atlas, number);
    const char *brief = step_message(step);
    return json_pack(
        "[iiooi]", arc->source, arc->target, report_text(report, text),
        report_text(report, brief ? brief : cell_name(legend, step_move(step, 0)->process)),
        arc->on_path);
}

static json_t *cell_data(const StateGraph *graph, uint32_t cell)
{
    const Trace *legend = state_graph_legend(graph);
    const TraceValue *value = cell_value(legend, cell);
    if (value)
        return json_pack("{so si si}", "name", json_text_or_null(value->name), "kind", value->kind,
                         "process", value->process);
    const Process *process = &state_graph_network(graph)->processes[cell];
    json_t *locations = json_array();
    for (uint32_t i = 0; i < process->location_count; i++)
        json_array_append_new(locations, json_text_or_null(process->locations[i].name));
    return json_pack("{so so si}", "name", json_text_or_null(process->name), "locations", locations,
                     "process", cell);
}

json_t *report_graph(Report *report, const Document *document, const ReportedRun *run)
{
    const Trace *trace = run->answer->trace;
    g_autoptr(GError) error = NULL;
    g_autoptr(Atlas) atlas =
        atlas_new(document, (const char *const *)report->overrides, run->formula, trace, &error);
    if (!atlas)
        return json_text_or_null(error->message);
    StateGraph *graph = atlas->graph;
    unfold(graph, trace->steps->len);
    json_t *cells = json_array(), *states = json_array(), *arcs = json_array(),
           *path = json_array();
    for (uint32_t cell = 0; cell < cell_count(state_graph_legend(graph)); cell++)
        json_array_append_new(cells, cell_data(graph, cell));
    for (uint32_t state = 0; state < state_graph_size(graph); state++)
        json_array_append_new(states, state_data(report, graph, state));
    for (uint32_t arc = 0; arc < state_graph_arc_count(graph); arc++)
        json_array_append_new(arcs, arc_data(report, atlas, arc));
    for (unsigned position = 0; state_graph_state_at(graph, position) != NO_STATE; position++)
        json_array_append_new(path, json_integer(state_graph_state_at(graph, position)));
    return json_pack("{so so so so}", "cells", cells, "states", states, "arcs", arcs, "path", path);
}
