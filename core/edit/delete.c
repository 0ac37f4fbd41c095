/* Deleting elements, and what may stand in the way of that. */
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

static void pass_on_roles(History *history, const Element *node, GHashTable *leaving)
{
    const Element *component = node->parent;
    if (element_reference(component, FIELD_INITIAL) == node->id)
        history_set_reference(history, component->id, FIELD_INITIAL,
                              heir_of(history, node, leaving));
    if (element_reference(component, FIELD_FINAL) == node->id)
        history_set_reference(history, component->id, FIELD_FINAL, NO_ELEMENT);
}

static void remove_edges_of(History *history, GHashTable *nodes)
{
    const GPtrArray *components = edit_find(history, MODEL_ELEMENT)->children;
    for (unsigned i = 0; i < components->len; i++) {
        const GPtrArray *children = ((const Element *)components->pdata[i])->children;
        for (unsigned j = children->len; j-- > 0;) {
            const Element *edge = children->pdata[j];
            if (refers_into(edge, FIELD_SOURCE, nodes) || refers_into(edge, FIELD_TARGET, nodes))
                history_remove(history, edge->id);
        }
    }
}

void edit_delete(History *history, const ElementId *ids, unsigned count)
{
    g_autoptr(GHashTable) leaving = id_set(ids, count), gone = id_set(NULL, 0);
    history_begin(history, "delete");
    for (unsigned i = 0; i < count; i++) {
        if (edit_delete_obstacle(history_document(history), ids[i]))
            continue;
        pass_on_roles(history, edit_find(history, ids[i]), leaving);
        history_remove(history, ids[i]);
        g_hash_table_add(gone, GUINT_TO_POINTER(ids[i]));
    }
    remove_edges_of(history, gone);
    history_commit(history);
}
