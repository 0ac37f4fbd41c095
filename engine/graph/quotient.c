#include "engine/graph/quotient.h"

struct Quotient {
    const StateGraph *graph;
    GArray *cells;
    GArray *groups, *links;
    GArray *group_of;     /* of uint32_t, by state */
    GHashTable *by_value; /* from the values of the cells to a group's number */
    GHashTable *by_ends;  /* from two groups' numbers to a link's */
    uint32_t arcs_seen;
};

static GArray *numbers_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

static void clear_group(void *item)
{
    StateGroup *group = item;
    g_array_unref(group->members);
    g_array_unref(group->links_in);
    g_array_unref(group->links_out);
}

static GHashTable *index_new(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

/* The number of this key; a new key gets the next one. */
static uint32_t index_of(GHashTable *index, const void *key, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(key, size);
    void *number;
    if (g_hash_table_lookup_extended(index, bytes, NULL, &number))
        return GPOINTER_TO_UINT(number);
    uint32_t next = g_hash_table_size(index);
    g_hash_table_insert(index, g_bytes_ref(bytes), GUINT_TO_POINTER(next));
    return next;
}

Quotient *quotient_new(const StateGraph *graph, const GArray *cells)
{
    Quotient *quotient = g_new(Quotient, 1);
    *quotient = (Quotient){.graph = graph,
                           .cells = g_array_append_vals(numbers_new(), cells->data, cells->len),
                           .groups = g_array_new(FALSE, FALSE, sizeof(StateGroup)),
                           .links = g_array_new(FALSE, FALSE, sizeof(GroupLink)),
                           .group_of = numbers_new(),
                           .by_value = index_new(),
                           .by_ends = index_new()};
    g_array_set_clear_func(quotient->groups, clear_group);
    quotient_update(quotient);
    return quotient;
}

void quotient_free(Quotient *quotient)
{
    if (!quotient)
        return;
    g_array_unref(quotient->cells);
    g_array_unref(quotient->groups);
    g_array_unref(quotient->links);
    g_array_unref(quotient->group_of);
    g_hash_table_unref(quotient->by_value);
    g_hash_table_unref(quotient->by_ends);
    g_free(quotient);
}

static StateGroup *group_at(const Quotient *quotient, uint32_t group)
{
    return &g_array_index(quotient->groups, StateGroup, group);
}

static void add_state(Quotient *quotient, uint32_t state, int32_t *values)
{
    const GArray *cells = quotient->cells;
    for (uint32_t i = 0; i < cells->len; i++)
        values[i] = state_graph_cell(quotient->graph, state, g_array_index(cells, uint32_t, i));
    uint32_t number = index_of(quotient->by_value, values, cells->len * sizeof *values);
    if (number == quotient->groups->len) {
        StateGroup fresh = {numbers_new(), numbers_new(), numbers_new(), NO_STATE};
        g_array_append_val(quotient->groups, fresh);
    }
    StateGroup *group = group_at(quotient, number);
    group->position = MIN(group->position, state_graph_state(quotient->graph, state)->position);
    g_array_append_val(group->members, state);
    g_array_append_val(quotient->group_of, number);
}

static void add_arc(Quotient *quotient, uint32_t number)
{
    const GraphArc *arc = state_graph_arc(quotient->graph, number);
    uint32_t ends[] = {quotient_group_of(quotient, arc->source),
                       quotient_group_of(quotient, arc->target)};
    if (ends[0] == ends[1])
        return;
    uint32_t index = index_of(quotient->by_ends, ends, sizeof ends);
    if (index == quotient->links->len) {
        /* The arcs of the path are the graph's first, so a link that has one starts with one. */
        GroupLink fresh = {ends[0], ends[1], number, .on_path = arc->on_path};
        g_array_append_val(quotient->links, fresh);
        g_array_append_val(group_at(quotient, ends[0])->links_out, index);
        g_array_append_val(group_at(quotient, ends[1])->links_in, index);
    }
    g_array_index(quotient->links, GroupLink, index).count++;
}

void quotient_update(Quotient *quotient)
{
    const StateGraph *graph = quotient->graph;
    int32_t *values = g_new0(int32_t, quotient->cells->len + 1);
    while (quotient->group_of->len < state_graph_size(graph))
        add_state(quotient, quotient->group_of->len, values);
    g_free(values);
    while (quotient->arcs_seen < state_graph_arc_count(graph))
        add_arc(quotient, quotient->arcs_seen++);
    for (uint32_t i = 0; i < quotient->groups->len; i++)
        group_at(quotient, i)->unfolded = true;
    for (uint32_t i = 0; i < state_graph_size(graph); i++) {
        const GraphState *state = state_graph_state(graph, i);
        group_at(quotient, quotient_group_of(quotient, i))->unfolded &=
            state->unfolded || state->covered_by != NO_STATE;
    }
}

const GArray *quotient_cells(const Quotient *quotient)
{
    return quotient->cells;
}

uint32_t quotient_size(const Quotient *quotient)
{
    return quotient->groups->len;
}

const StateGroup *quotient_group(const Quotient *quotient, uint32_t group)
{
    return group_at(quotient, group);
}

const GroupLink *quotient_link(const Quotient *quotient, uint32_t link)
{
    return &g_array_index(quotient->links, GroupLink, link);
}

uint32_t quotient_group_of(const Quotient *quotient, uint32_t state)
{
    return g_array_index(quotient->group_of, uint32_t, state);
}
