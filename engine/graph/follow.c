/* Finding a trace's path in the graph. Only the transitions of the path are taken, so the states
 * beside it cost nothing until they are asked for. */
#include "engine/graph/private.h"

#include "engine/trace/cursor.h"

typedef struct {
    StateGraph *graph;
    const Trace *trace;
    GHashTable *first_actions; /* from an Edge to the first of its Action */
    int32_t *clock_values;     /* by clock: its index among the trace's values, or -1 */
    TraceCursor *cursor;       /* after the step that is being followed */
    uint32_t source, arc;
} Follower;

static bool selects(const Action *action, const char *selected)
{
    g_autofree char *own = describe_selects(action);
    return g_strcmp0(own, selected) == 0;
}

static const Action *action_of(const Follower *follower, const TraceMove *move)
{
    const Program *program = follower->graph->program;
    const Network *network = program->network;
    if (move->process >= network->process_count ||
        move->edge_number >= network->processes[move->process].edge_count)
        return NULL;
    const Edge *edge = &network->processes[move->process].edges[move->edge_number];
    for (const Action *action = g_hash_table_lookup(follower->first_actions, edge);
         action && action < program->actions + program->action_count && action->edge == edge;
         action++)
        if (selects(action, move->selected))
            return action;
    return NULL;
}

static bool holds_trace(const Follower *follower, const Zone *zone)
{
    for (uint32_t i = 0; i < zone->dim; i++)
        for (uint32_t j = 0; j < zone->dim; j++) {
            int32_t left = follower->clock_values[zone->map->clocks[i]];
            int32_t right = follower->clock_values[zone->map->clocks[j]];
            Bound bound = zone_get(zone, i, j);
            if ((i && left < 0) || (j && right < 0) || bound == BOUND_NONE)
                continue;
            int64_t ticks = (i ? cursor_value(follower->cursor, left) : 0) -
                            (j ? cursor_value(follower->cursor, right) : 0);
            int64_t most = bound_value(bound) * follower->trace->ticks_per_unit;
            if (ticks > most - bound_is_strict(bound))
                return false;
        }
    return true;
}

/* Priorities and broadcasts may split a transition's zone. The path takes the piece that holds the
 * trace's clock values. */
static bool take_successor(void *data, const Successor *successor)
{
    Follower *follower = data;
    bool holds = holds_trace(follower, successor->zone);
    if (holds || follower->arc == NO_STATE)
        follower->arc = graph_connect(follower->graph, follower->source, successor);
    return !holds;
}

/* The state after the step, or NO_STATE if the model cannot take it. */
static uint32_t follow_step(Follower *follower, const TraceStep *step)
{
    StateGraph *graph = follower->graph;
    if (!step->moves->len)
        return follower->source;
    g_autoptr(GPtrArray) actions = g_ptr_array_new();
    for (uint32_t i = 0; i < step->moves->len; i++)
        g_ptr_array_add(actions, (void *)action_of(follower, step_move(step, i)));
    if (g_ptr_array_find(actions, NULL, NULL) || state_graph_is_full(graph))
        return NO_STATE;
    Zone *zone = graph_enter(graph, follower->source);
    Transition transition = {(const Action *const *)actions->pdata, actions->len};
    follower->arc = NO_STATE;
    graph->expander->only = &transition;
    expander_successors(graph->expander, zone, take_successor, follower);
    graph->expander->only = NULL;
    fault_clear(&graph->expander->machine.fault);
    zone_free(zone);
    if (follower->arc == NO_STATE)
        return NO_STATE;
    GraphArc *arc = &g_array_index(graph->arcs, GraphArc, follower->arc);
    arc->on_path = true;
    return arc->target;
}

static void match_clocks(Follower *follower)
{
    const Program *program = follower->graph->program;
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < follower->trace->values->len; i++) {
        const TraceValue *value = &g_array_index(follower->trace->values, TraceValue, i);
        g_hash_table_insert(named, value->name, GUINT_TO_POINTER(i + 1));
    }
    follower->clock_values[0] = -1;
    for (Clock clock = 1; clock < program->clock_count; clock++) {
        g_autofree char *name = program_cell_name(program, program->clock_cells[clock]);
        follower->clock_values[clock] = GPOINTER_TO_INT(g_hash_table_lookup(named, name)) - 1;
    }
}

void graph_follow(StateGraph *graph, const Trace *trace)
{
    const Program *program = graph->program;
    Follower follower = {graph, trace, g_hash_table_new(NULL, NULL),
                         g_new(int32_t, program->clock_count), cursor_new(trace)};
    for (uint32_t i = program->action_count; i-- > 0;)
        g_hash_table_insert(follower.first_actions, (void *)program->actions[i].edge,
                            (void *)&program->actions[i]);
    match_clocks(&follower);
    for (uint32_t position = 0; follower.source != NO_STATE; position++) {
        GraphState *state = &graph_stored(graph, follower.source)->shown;
        state->position = MIN(state->position, position);
        g_array_append_val(graph->path, follower.source);
        if (position == trace->steps->len)
            break;
        cursor_go(follower.cursor, position + 1);
        follower.source = follow_step(&follower, trace_step_to(trace, position + 1));
    }
    g_hash_table_unref(follower.first_actions);
    g_free(follower.clock_values);
    cursor_free(follower.cursor);
}
