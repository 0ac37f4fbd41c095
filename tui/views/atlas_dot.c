/* A view of the state graph, for Graphviz. */
#include "tui/views/atlas.h"

#include "tui/views/lanes.h"
#include "tui/workspace/row.h"

#include <string.h>

/* Graphviz expands \N and the like in a label, and entities too. */
static void add_label(GString *out, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_string_append(out, "label=\"");
    for (char **line = lines; *line; line++) {
        g_autofree char *safe = printable(*line);
        g_autoptr(GString) escaped = g_string_new(safe);
        g_string_replace(escaped, "\\", "\\\\", 0);
        g_string_replace(escaped, "\"", "\\\"", 0);
        g_string_replace(escaped, "&", "&amp;", 0);
        if (escaped->len)
            g_string_append_printf(out, "%s\\l", escaped->str);
    }
    g_string_append_c(out, '"');
}

static void add_state_values(GString *text, const Atlas *atlas, uint32_t state)
{
    const Trace *legend = state_graph_legend(atlas->graph);
    for (uint32_t cell = legend->processes->len; cell < cell_count(legend); cell++) {
        if (cell_is_clock(legend, cell))
            continue;
        g_autofree char *value = atlas_cell_text(atlas, state, cell);
        g_string_append_printf(text, "\n%s", value);
    }
    g_autoptr(GArray) zone = state_graph_zone(atlas->graph, state);
    for (unsigned i = 0; i < zone->len; i++)
        g_string_append_printf(text, "\n%s", g_array_index(zone, Remark, i).text);
}

static void add_node(GString *out, const Atlas *atlas, AtlasNode node)
{
    NodeFacts facts = atlas_facts(atlas, node);
    g_autofree char *name = atlas_node_name(node), *status = atlas_node_status(atlas, node, false);
    g_autofree char *label = atlas_node_label(atlas, node, "\n");
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s%s%s\n%s", name, *status ? ": " : "", status, label);
    if (node.view == STATES_ALL)
        add_state_values(text, atlas, node.number);
    g_string_append_printf(out, "  %s [", name);
    add_label(out, text->str);
    g_string_append_printf(out, "%s%s%s];\n", node.number ? "" : ", peripheries=2",
                           facts.position != NO_STATE ? ", penwidth=3" : "",
                           facts.covered_by != NO_STATE ? ", style=dashed" : "");
    if (facts.covered_by != NO_STATE)
        g_string_append_printf(
            out, "  %s -> s%u [style=dashed, constraint=false, label=\"covered by\"];\n", name,
            facts.covered_by);
    for (unsigned i = 0; i < facts.links_out->len; i++) {
        GroupLink link = atlas_link(atlas, node.view, g_array_index(facts.links_out, uint32_t, i));
        g_autofree char *target = atlas_node_name((AtlasNode){node.view, link.target});
        g_autofree char *words = atlas_arc_text(atlas, link.arc);
        g_string_append_printf(out, "  %s -> %s [", name, target);
        add_label(out, words);
        g_string_append_printf(out, "%s];\n", link.on_path ? ", penwidth=3" : "");
    }
}

char *atlas_dot(const Atlas *atlas, StatesView view)
{
    GString *out = g_string_new("digraph states {\n"
                                "  node [shape=box, fontname=Courier, fontsize=11];\n"
                                "  edge [fontname=Courier, fontsize=11];\n");
    for (uint32_t number = 0; number < atlas_size(atlas, view); number++)
        add_node(out, atlas, (AtlasNode){view, number});
    return g_string_free(g_string_append(out, "}\n"), FALSE);
}
