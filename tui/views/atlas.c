#include "tui/views/atlas.h"

#include "tui/views/lanes.h"

#include <string.h>

static const char LETTERS[STATES_VIEW_COUNT + 1] = "spm";

Atlas *atlas_new(const Document *document, const char *const *overrides, const char *formula,
                 const Trace *trace, GError **error)
{
    g_autofree char *reason = NULL;
    Atlas atlas = {state_graph_new(document, overrides, formula, trace, &reason)};
    if (atlas.graph)
        return g_memdup2(&atlas, sizeof atlas);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "there is no state graph: %s",
                reason);
    return NULL;
}

void atlas_free(Atlas *atlas)
{
    if (!atlas)
        return;
    for (StatesView view = 0; view < STATES_VIEW_COUNT; view++) {
        quotient_free(atlas->quotients[view]);
        g_free(atlas->subjects[view]);
    }
    state_graph_free(atlas->graph);
    g_free(atlas);
}

static void add_own_variables(const Trace *legend, uint32_t process, GArray *cells)
{
    for (uint32_t cell = legend->processes->len; cell < cell_count(legend); cell++)
        if (cell_value(legend, cell)->process == (int)process && !cell_is_clock(legend, cell))
            g_array_append_val(cells, cell);
}

bool atlas_define(Atlas *atlas, StatesView view, const char *names, GError **error)
{
    const Trace *legend = state_graph_legend(atlas->graph);
    g_autoptr(GArray) cells = cells_named(legend, names, error);
    if (!cells)
        return false;
    for (unsigned i = 0, count = cells->len; i < count; i++) {
        uint32_t cell = g_array_index(cells, uint32_t, i);
        if (view == STATES_PROJECTED ? cell_value(legend, cell) != NULL
                                     : cell_is_clock(legend, cell)) {
            g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                        view == STATES_PROJECTED
                            ? "%s is no process"
                            : "%s is a clock, which has many values in a state",
                        cell_name(legend, cell));
            return false;
        }
        if (view == STATES_PROJECTED)
            add_own_variables(legend, cell, cells);
    }
    quotient_free(atlas->quotients[view]);
    g_free(atlas->subjects[view]);
    atlas->quotients[view] = quotient_new(atlas->graph, cells);
    atlas->subjects[view] = g_strdup(names);
    return true;
}

bool atlas_has_view(const Atlas *atlas, StatesView view)
{
    return view == STATES_ALL || atlas->quotients[view];
}

char *atlas_view_title(const Atlas *atlas, StatesView view)
{
    static const char *const titles[] = {"all states", "projection onto ", "merge by "};
    return g_strconcat(titles[view], atlas->subjects[view], NULL);
}

static void update_quotients(Atlas *atlas)
{
    for (StatesView view = 0; view < STATES_VIEW_COUNT; view++)
        if (atlas->quotients[view])
            quotient_update(atlas->quotients[view]);
}

void atlas_unfold(Atlas *atlas, AtlasNode node)
{
    enum { MOST_AT_ONCE = 100 };
    unsigned unfolded = 0;
    for (uint32_t i = 0; i < atlas_member_count(atlas, node) && unfolded < MOST_AT_ONCE; i++) {
        uint32_t member = atlas_member(atlas, node, i);
        const GraphState *state = state_graph_state(atlas->graph, member);
        if (state->unfolded || (node.view != STATES_ALL && state->covered_by != NO_STATE))
            continue;
        state_graph_unfold(atlas->graph, member);
        unfolded++;
    }
    if (unfolded)
        update_quotients(atlas);
}

void atlas_explore(Atlas *atlas, AtlasNode node, uint32_t more, double seconds)
{
    state_graph_explore(atlas->graph, atlas_member(atlas, node, 0), more, seconds);
    update_quotients(atlas);
}

uint32_t atlas_size(const Atlas *atlas, StatesView view)
{
    return view == STATES_ALL ? state_graph_size(atlas->graph)
                              : quotient_size(atlas->quotients[view]);
}

AtlasNode atlas_node_of(const Atlas *atlas, StatesView view, uint32_t state)
{
    return (AtlasNode){view, view == STATES_ALL ? state
                                                : quotient_group_of(atlas->quotients[view], state)};
}

static const StateGroup *group_of(const Atlas *atlas, AtlasNode node)
{
    return quotient_group(atlas->quotients[node.view], node.number);
}

uint32_t atlas_member_count(const Atlas *atlas, AtlasNode node)
{
    return node.view == STATES_ALL ? 1 : group_of(atlas, node)->members->len;
}

uint32_t atlas_member(const Atlas *atlas, AtlasNode node, uint32_t index)
{
    return node.view == STATES_ALL ? node.number
                                   : g_array_index(group_of(atlas, node)->members, uint32_t, index);
}

bool atlas_are_counterparts(const Atlas *atlas, AtlasNode a, AtlasNode b)
{
    bool fewer = atlas_member_count(atlas, a) <= atlas_member_count(atlas, b);
    AtlasNode small = fewer ? a : b, large = fewer ? b : a;
    for (uint32_t i = 0; i < atlas_member_count(atlas, small); i++)
        if (atlas_node_of(atlas, large.view, atlas_member(atlas, small, i)).number == large.number)
            return true;
    return false;
}

NodeFacts atlas_facts(const Atlas *atlas, AtlasNode node)
{
    if (node.view != STATES_ALL) {
        const StateGroup *group = group_of(atlas, node);
        return (NodeFacts){group->links_in, group->links_out, group->position, NO_STATE,
                           !group->unfolded};
    }
    const GraphState *state = state_graph_state(atlas->graph, node.number);
    return (NodeFacts){state->arcs_in,    state->arcs_out,  state->position,
                       state->covered_by, !state->unfolded, state->fault};
}

GroupLink atlas_link(const Atlas *atlas, StatesView view, uint32_t link)
{
    if (view != STATES_ALL)
        return *quotient_link(atlas->quotients[view], link);
    const GraphArc *arc = state_graph_arc(atlas->graph, link);
    return (GroupLink){arc->source, arc->target, link, 1, arc->on_path};
}

char *atlas_node_name(AtlasNode node)
{
    return g_strdup_printf("%c%u", LETTERS[node.view], node.number);
}

bool atlas_find(const Atlas *atlas, const char *name, AtlasNode *node)
{
    const char *letter = *name ? strchr(LETTERS, g_ascii_tolower(*name)) : NULL;
    StatesView view = letter ? (StatesView)(letter - LETTERS) : STATES_ALL;
    guint64 number;
    if (!atlas_has_view(atlas, view) ||
        !g_ascii_string_to_unsigned(name + (letter != NULL), 10, 0, atlas_size(atlas, view) - 1,
                                    &number, NULL))
        return false;
    *node = (AtlasNode){view, (uint32_t)number};
    return true;
}

char *atlas_cell_text(const Atlas *atlas, uint32_t state, uint32_t cell)
{
    const Trace *legend = state_graph_legend(atlas->graph);
    const TraceValue *variable = cell_value(legend, cell);
    int32_t value = state_graph_cell(atlas->graph, state, cell);
    if (!variable)
        return g_strconcat(cell_name(legend, cell), ".",
                           state_graph_network(atlas->graph)->processes[cell].locations[value].name,
                           NULL);
    g_autofree char *text = trace_format_value(legend, variable->kind, value);
    return g_strconcat(variable->name, " = ", text, NULL);
}

char *atlas_node_label(const Atlas *atlas, AtlasNode node, const char *separator)
{
    const GArray *cells =
        node.view == STATES_ALL ? NULL : quotient_cells(atlas->quotients[node.view]);
    GString *label = g_string_new(NULL);
    for (uint32_t i = 0; i < (cells ? cells : state_graph_legend(atlas->graph)->processes)->len;
         i++) {
        g_autofree char *text = atlas_cell_text(atlas, atlas_member(atlas, node, 0),
                                                cells ? g_array_index(cells, uint32_t, i) : i);
        g_string_append_printf(label, "%s%s", i ? separator : "", text);
    }
    return g_string_free(label, FALSE);
}

char *atlas_link_label(const Atlas *atlas, StatesView view, uint32_t group, uint32_t other)
{
    const GArray *cells = quotient_cells(atlas->quotients[view]);
    uint32_t state = atlas_member(atlas, (AtlasNode){view, group}, 0);
    uint32_t compared = atlas_member(atlas, (AtlasNode){view, other}, 0);
    GString *label = g_string_new(NULL);
    for (uint32_t i = 0; i < cells->len; i++) {
        uint32_t cell = g_array_index(cells, uint32_t, i);
        if (state_graph_cell(atlas->graph, state, cell) ==
            state_graph_cell(atlas->graph, compared, cell))
            continue;
        g_autofree char *text = atlas_cell_text(atlas, state, cell);
        g_string_append_printf(label, "%s%s", label->len ? ", " : "", text);
    }
    return g_string_free(label, FALSE);
}

char *atlas_arc_text(const Atlas *atlas, uint32_t arc)
{
    const TraceStep *step = trace_step_to(state_graph_legend(atlas->graph), arc + 1);
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < step->moves->len; i++) {
        const TraceMove *move = step_move(step, i);
        const Process *process = &state_graph_network(atlas->graph)->processes[move->process];
        g_string_append_printf(text, "%s%s %s",
                               !i       ? ""
                               : i == 1 ? " with "
                                        : " and ",
                               process->name, process->edges[move->edge_number].name);
        if (move->selected)
            g_string_append_printf(text, " (%s)", move->selected);
        if (!i && step_message(step))
            g_string_append_printf(text, ", %s", step_message(step));
    }
    return g_string_free(text, FALSE);
}

char *atlas_node_status(const Atlas *atlas, AtlasNode node, bool briefly)
{
    NodeFacts facts = atlas_facts(atlas, node);
    GString *text = g_string_new(NULL);
    if (facts.position != NO_STATE)
        g_string_append_printf(text, ", %sstep %u", briefly ? "" : "on the path at ",
                               facts.position);
    if (facts.covered_by != NO_STATE)
        g_string_append_printf(text, ", covered by s%u", facts.covered_by);
    else if (facts.folded)
        g_string_append(text, ", folded");
    if (facts.fault)
        g_string_append_printf(text, ", %s", facts.fault);
    else if (node.view == STATES_ALL && !facts.folded && !facts.links_out->len)
        g_string_append(text, ", no way out");
    return g_string_free(g_string_erase(text, 0, MIN(text->len, 2)), FALSE);
}
