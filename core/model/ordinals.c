#include "core/model/ordinals.h"

typedef struct {
    ElementId source, target, edge;
    unsigned index;
} Ends;

static bool parallel(const Ends *a, const Ends *b)
{
    return a->source == b->source && a->target == b->target;
}

static int compare_ends(const void *left, const void *right)
{
    const Ends *a = left, *b = right;
    if (a->source != b->source)
        return a->source < b->source ? -1 : 1;
    if (a->target != b->target)
        return a->target < b->target ? -1 : 1;
    return a->index < b->index ? -1 : a->index > b->index;
}

static void number_parallel_edges(const Element *component, unsigned *ordinals)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Ends));
    for (unsigned i = 0; i < component->children->len; i++) {
        const Element *edge = component->children->pdata[i];
        if (edge->kind != ELEMENT_EDGE)
            continue;
        Ends ends = {element_reference(edge, FIELD_SOURCE), element_reference(edge, FIELD_TARGET),
                     edge->id, i};
        g_array_append_val(edges, ends);
    }
    g_array_sort(edges, compare_ends);
    for (unsigned i = 1; i < edges->len; i++) {
        const Ends *before = &g_array_index(edges, Ends, i - 1), *ends = before + 1;
        if (!parallel(before, ends))
            continue;
        ordinals[before->edge] = MAX(ordinals[before->edge], 1);
        ordinals[ends->edge] = ordinals[before->edge] + 1;
    }
}

unsigned *ordinals_count(const Element *model, unsigned id_count)
{
    unsigned *ordinals = g_new0(unsigned, id_count);
    unsigned queries = 0;
    for (unsigned i = 0; i < model->children->len; i++) {
        const Element *child = model->children->pdata[i];
        if (child->kind == ELEMENT_QUERY)
            ordinals[child->id] = ++queries;
        else
            number_parallel_edges(child, ordinals);
    }
    return ordinals;
}
