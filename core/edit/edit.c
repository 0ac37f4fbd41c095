#include "core/edit/private.h"
#include "core/hierarchy/identity.h"
#include "core/model/names.h"

const Element *edit_find(const History *history, ElementId id)
{
    return document_find(history_document(history), id);
}

bool edit_in_project(const History *history)
{
    return element_flag(edit_find(history, MODEL_ELEMENT), FIELD_HIERARCHICAL);
}

GHashTable *id_set(const ElementId *ids, unsigned count)
{
    GHashTable *set = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < count; i++)
        g_hash_table_add(set, GUINT_TO_POINTER(ids[i]));
    return set;
}

bool refers_into(const Element *element, Field field, GHashTable *ids)
{
    return element_flag(element, field) &&
           g_hash_table_contains(ids, GUINT_TO_POINTER(element_reference(element, field)));
}

void edit_give_file_id(History *history, ElementId node)
{
    ElementKind kind = edit_find(history, node)->kind;
    g_autofree char *file_id = document_fresh_file_id(history_document(history), kind);
    if (kind != ELEMENT_INSTANCE)
        history_set(history, node, FIELD_FILE_ID, file_id);
}

ElementId edit_add_node(History *history, ElementId component, ElementKind kind, const char *name,
                        ElementId near)
{
    const Element *owner = edit_find(history, component);
    g_autoptr(GPtrArray) locations = element_children(owner, ELEMENT_LOCATION);
    g_autofree char *label = g_strconcat("add ", element_kind_name(kind), NULL);
    g_autofree char *fresh =
        kind == ELEMENT_INSTANCE && !*name ? element_fresh_name(owner, "S1") : NULL;
    Point position = edit_free_position(history_document(history), component, near);
    history_begin(history, label);
    ElementId node = history_insert(history, kind, component, AT_END);
    history_set(history, node, FIELD_NAME, fresh ? fresh : name);
    edit_give_file_id(history, node);
    edit_place_node(history, node, position);
    if (kind == ELEMENT_LOCATION && locations->len == 0)
        history_set_reference(history, component, FIELD_INITIAL, node);
    history_commit(history);
    return node;
}

ElementId edit_add_edge(History *history, ElementId source, ElementId target)
{
    history_begin(history, "add edge");
    ElementId edge =
        history_insert(history, ELEMENT_EDGE, edit_find(history, source)->parent->id, AT_END);
    edit_redirect_edge(history, edge, source, target);
    history_commit(history);
    return edge;
}

void edit_redirect_edge(History *history, ElementId edge, ElementId source, ElementId target)
{
    uint64_t version = document_version(history_document(history));
    history_begin(history, "redirect edge");
    if (source != NO_ELEMENT)
        history_set_reference(history, edge, FIELD_SOURCE, source);
    if (target != NO_ELEMENT)
        history_set_reference(history, edge, FIELD_TARGET, target);
    if (document_version(history_document(history)) != version)
        edit_route(history, edge);
    history_commit(history);
}

void edit_reverse_edge(History *history, ElementId edge)
{
    const Element *element = edit_find(history, edge);
    ElementId source = element_reference(element, FIELD_SOURCE);
    g_autoptr(GArray) nails = element_nails(element), reversed = g_array_copy(nails);
    for (unsigned i = 0; i < nails->len; i++)
        g_array_index(reversed, Point, i) = g_array_index(nails, Point, nails->len - 1 - i);
    history_begin(history, "reverse edge");
    history_set_reference(history, edge, FIELD_SOURCE, element_reference(element, FIELD_TARGET));
    history_set_reference(history, edge, FIELD_TARGET, source);
    edit_set_nails(history, edge, reversed);
    history_commit(history);
}

ElementId edit_add_component(History *history, const char *name)
{
    history_begin(history, "add component");
    const char *colour = identity_fresh_colour(edit_find(history, MODEL_ELEMENT));
    ElementId component = history_insert(history, ELEMENT_COMPONENT, MODEL_ELEMENT, AT_END);
    history_set(history, component, FIELD_NAME, name);
    ElementId start = edit_add_node(history, component, ELEMENT_LOCATION, "Start", NO_ELEMENT);
    edit_set_position(history, start,
                      edit_in_project(history) ? PROJECT_INITIAL_POSITION : (Point){0, 0});
    if (edit_in_project(history)) {
        ElementId end = edit_add_node(history, component, ELEMENT_LOCATION, "End", NO_ELEMENT);
        edit_set_position(history, end, PROJECT_FINAL_POSITION);
        history_set_reference(history, component, FIELD_FINAL, end);
        history_set(history, component, FIELD_COLOUR, colour);
    }
    history_commit(history);
    return component;
}

ElementId edit_add_query(History *history, const char *formula)
{
    history_begin(history, "add query");
    ElementId query = history_insert(history, ELEMENT_QUERY, MODEL_ELEMENT, AT_END);
    history_set(history, query, FIELD_FORMULA, formula);
    history_commit(history);
    return query;
}
