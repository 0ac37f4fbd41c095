#include "core/hierarchy/calls.h"

const Element *edge_node(const Document *document, const Element *edge, Field end)
{
    const Element *node = document_find(document, element_reference(edge, end));
    return node && node->parent == edge->parent && element_is_node(node) ? node : NULL;
}

static bool is_a(const Element *node, ElementKind kind)
{
    return node && node->kind == kind;
}

bool edge_is_leg(const Document *document, const Element *edge)
{
    return edge->kind == ELEMENT_EDGE &&
           (is_a(edge_node(document, edge, FIELD_SOURCE), ELEMENT_FORK) ||
            is_a(edge_node(document, edge, FIELD_TARGET), ELEMENT_JOIN));
}

int calls_find(const Calls *calls, const Element *node)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(calls->numbers, node)) - 1;
}

const CallGroup *calls_get(const Calls *calls, int number)
{
    return &g_array_index(calls->list, CallGroup, number);
}

static void assign(Calls *calls, const Element *node, int number)
{
    g_hash_table_insert(calls->numbers, (Element *)node, GINT_TO_POINTER(number + 1));
}

static int call_headed_by(Calls *calls, const Element *head)
{
    if (calls_find(calls, head) == NO_CALL) {
        assign(calls, head, (int)calls->list->len);
        g_array_append_vals(calls->list, &(CallGroup){head, head, g_ptr_array_new()}, 1);
    }
    return calls_find(calls, head);
}

static void add_member(Calls *calls, const Element *head, const Element *instance)
{
    if (calls_find(calls, instance) != NO_CALL)
        return;
    int number = call_headed_by(calls, head);
    assign(calls, instance, number);
    g_ptr_array_add(calls_get(calls, number)->members, (Element *)instance);
}

static void add_join(Calls *calls, const Element *instance, const Element *join)
{
    int number = calls_find(calls, instance);
    if (number == NO_CALL || calls_find(calls, join) != NO_CALL)
        return;
    assign(calls, join, number);
    CallGroup *call = &g_array_index(calls->list, CallGroup, number);
    if (call->tail == call->head)
        call->tail = join;
}

static void call_clear(void *call)
{
    g_ptr_array_unref(((CallGroup *)call)->members);
}

Calls *calls_new(const Document *document, const Element *component)
{
    Calls *calls = g_new(Calls, 1);
    *calls = (Calls){g_array_new(FALSE, FALSE, sizeof(CallGroup)), g_hash_table_new(NULL, NULL)};
    g_array_set_clear_func(calls->list, call_clear);
    g_autoptr(GPtrArray) edges = element_children(component, ELEMENT_EDGE);
    /* In rounds, so that the order of the edges does not matter. */
    enum { FORKS, DIRECT_CALLS, JOINS, ROUNDS };
    for (int round = 0; round < ROUNDS; round++) {
        for (unsigned i = 0; i < edges->len; i++) {
            const Element *source = edge_node(document, edges->pdata[i], FIELD_SOURCE);
            const Element *target = edge_node(document, edges->pdata[i], FIELD_TARGET);
            if (round == FORKS && is_a(source, ELEMENT_FORK) && is_a(target, ELEMENT_INSTANCE))
                add_member(calls, source, target);
            if (round == DIRECT_CALLS && is_a(target, ELEMENT_INSTANCE))
                add_member(calls, target, target);
            if (round == JOINS && is_a(source, ELEMENT_INSTANCE) && is_a(target, ELEMENT_JOIN))
                add_join(calls, source, target);
        }
    }
    return calls;
}

void calls_free(Calls *calls)
{
    if (!calls)
        return;
    g_array_unref(calls->list);
    g_hash_table_unref(calls->numbers);
    g_free(calls);
}
