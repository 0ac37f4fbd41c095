#include "core/edit/private.h"

static bool is_only_child_of_its_kind(const Element *element)
{
    const GPtrArray *siblings = element->parent->children;
    for (unsigned i = 0; i < siblings->len; i++)
        if (siblings->pdata[i] != element && ((Element *)siblings->pdata[i])->kind == element->kind)
            return false;
    return true;
}

const char *edit_delete_obstacle(const Document *document, ElementId id)
{
    const Element *element = document_find(document, id), *model = document_model(document);
    if (!element || element == model)
        return "There is nothing to delete.";
    if (id == element_reference(model, FIELD_MAIN))
        return "This is the main component; choose another one first.";
    if (element_flag(model, FIELD_HIERARCHICAL) &&
        (id == element_reference(element->parent, FIELD_INITIAL) ||
         id == element_reference(element->parent, FIELD_FINAL)))
        return "A component of a project keeps its initial and its final location.";
    if (element->kind == ELEMENT_COMPONENT && is_only_child_of_its_kind(element))
        return "A model needs at least one component.";
    if (element->kind == ELEMENT_LOCATION && is_only_child_of_its_kind(element))
        return "A component needs at least one location.";
    return NULL;
}

/* A location that the node leads to, or else any other; one that is staying, if there is such. */
static ElementId heir_of(const History *history, const Element *node, GHashTable *leaving)
{
    ElementId heir = NO_ELEMENT;
    int best = 0;
    for (unsigned i = 0; i < node->parent->children->len; i++) {
        const Element *candidate = node->parent->children->pdata[i];
        bool follows = element_reference(candidate, FIELD_SOURCE) == node->id;
        if (follows)
            candidate = edit_find(history, element_reference(candidate, FIELD_TARGET));
        if (!candidate || candidate == node || candidate->kind != ELEMENT_LOCATION)
            continue;
        int merit =
            1 + follows + 2 * !g_hash_table_contains(leaving, GUINT_TO_POINTER(candidate->id));
        if (merit > best) {
            best = merit;
            heir = candidate->id;
        }
    }
    return heir;
}

static void detach_node(History *history, const Element *node, GHashTable *leaving)
{
    const Element *component = node->parent;
    if (element_reference(component, FIELD_INITIAL) == node->id)
        history_set_reference(history, component->id, FIELD_INITIAL,
                              heir_of(history, node, leaving));
    if (element_reference(component, FIELD_FINAL) == node->id)
        history_set_reference(history, component->id, FIELD_FINAL, NO_ELEMENT);
    for (unsigned i = component->children->len; i-- > 0;) {
        const Element *edge = component->children->pdata[i];
        if (edge->kind == ELEMENT_EDGE && (element_reference(edge, FIELD_SOURCE) == node->id ||
                                           element_reference(edge, FIELD_TARGET) == node->id))
            history_remove(history, edge->id);
    }
}

void edit_delete(History *history, const ElementId *ids, unsigned count)
{
    g_autoptr(GHashTable) leaving = id_set(ids, count);
    history_begin(history, "delete");
    for (unsigned i = 0; i < count; i++) {
        if (edit_delete_obstacle(history_document(history), ids[i]))
            continue;
        if (element_is_node(edit_find(history, ids[i])))
            detach_node(history, edit_find(history, ids[i]), leaving);
        history_remove(history, ids[i]);
    }
    history_commit(history);
}
