/* Duplicating, and copying between components and documents. */
#include "core/edit/private.h"
#include "core/hierarchy/identity.h"
#include "core/model/names.h"

struct Clipping {
    Document *document; /* with one component, under the ids of the original */
    const Element *component;
};

static ElementId copy_of(GHashTable *copies, ElementId original)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(copies, GUINT_TO_POINTER(original)));
}

/* An element that has the original's text and a name and id of its own, but no references yet. */
static ElementId copy_element(History *history, const Element *original, ElementId parent,
                              int index, NamePool *names)
{
    const char *name = element_text(original, FIELD_NAME);
    g_autofree char *fresh = names && *name ? name_pool_take(names, name) : g_strdup(name);
    ElementId copy = history_insert(history, original->kind, parent, index);
    history_set(history, copy, FIELD_NAME, fresh);
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (element_flag(original, field) && !field_is_reference(field) && field != FIELD_NAME &&
            field != FIELD_FILE_ID && field != FIELD_STORED_RESULT)
            history_set(history, copy, field, element_text(original, field));
    if (element_is_node(original))
        edit_give_file_id(history, copy);
    return copy;
}

static void copy_references(History *history, const Element *original, ElementId copy,
                            GHashTable *copies)
{
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (field_is_reference(field) && element_flag(original, field))
            history_set_reference(history, copy, field,
                                  copy_of(copies, element_reference(original, field)));
}

static void shift(History *history, ElementId id, Point offset)
{
    const Element *element = edit_find(history, id);
    g_autoptr(GArray) nails = element_nails(element);
    Point position;
    for (unsigned i = 0; i < nails->len; i++)
        g_array_index(nails, Point, i) = point_add(g_array_index(nails, Point, i), offset);
    edit_set_nails(history, id, nails);
    if (element_position(element, &position))
        edit_set_position(history, id, point_add(position, offset));
}

/* Returns the copies, nodes first. */
static GArray *copy_children(History *history, const Element *original, ElementId component,
                             Point offset, GHashTable *copies)
{
    GArray *made = g_array_new(FALSE, FALSE, sizeof(ElementId));
    const Element *target = edit_find(history, component);
    g_autoptr(NamePool) names = target->children->len > 0 ? name_pool_new(target) : NULL;
    for (int edges = 0; edges <= 1; edges++) {
        for (unsigned i = 0; i < original->children->len; i++) {
            const Element *child = original->children->pdata[i];
            if ((child->kind == ELEMENT_EDGE) != edges)
                continue;
            ElementId copy = copy_element(history, child, component, AT_END, names);
            g_hash_table_insert(copies, GUINT_TO_POINTER(child->id), GUINT_TO_POINTER(copy));
            copy_references(history, child, copy, copies);
            shift(history, copy, offset);
            g_array_append_val(made, copy);
        }
    }
    return made;
}

static bool can_hold(const History *history, const Element *component)
{
    for (unsigned i = 0; i < component->children->len; i++) {
        ElementKind kind = ((const Element *)component->children->pdata[i])->kind;
        if (kind != ELEMENT_LOCATION && kind != ELEMENT_EDGE &&
            (kind == ELEMENT_BRANCHPOINT) == edit_in_project(history))
            return false;
    }
    return true;
}

static ElementId copy_component(History *history, const Element *original, int index)
{
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    g_autoptr(NamePool) names = name_pool_new(edit_find(history, MODEL_ELEMENT));
    const char *colour = identity_fresh_colour(edit_find(history, MODEL_ELEMENT));
    ElementId copy = copy_element(history, original, MODEL_ELEMENT, index, names);
    if (edit_in_project(history))
        history_set(history, copy, FIELD_COLOUR, colour);
    g_array_unref(copy_children(history, original, copy, (Point){0, 0}, copies));
    copy_references(history, original, copy, copies);
    if (!edit_in_project(history)) {
        history_set_reference(history, copy, FIELD_FINAL, NO_ELEMENT);
    } else if (!element_flag(original, FIELD_FINAL)) {
        g_autofree char *name = element_fresh_name(edit_find(history, copy), "End");
        history_set_reference(history, copy, FIELD_FINAL,
                              edit_add_node(history, copy, ELEMENT_LOCATION, name, NO_ELEMENT));
    }
    return copy;
}

ElementId edit_copy_component(History *history, const Element *component)
{
    if (!can_hold(history, component))
        return NO_ELEMENT;
    history_begin(history, "copy component");
    ElementId copy = copy_component(history, component, AT_END);
    history_commit(history);
    return copy;
}

/* The nodes among `ids`, and the ends of the edges among them. */
static GHashTable *nodes_to_clip(const Document *document, const ElementId *ids, unsigned count)
{
    GHashTable *nodes = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < count; i++) {
        const Element *element = document_find(document, ids[i]);
        if (element && element_is_node(element))
            g_hash_table_add(nodes, GUINT_TO_POINTER(ids[i]));
        for (Field end = FIELD_SOURCE; element && end <= FIELD_TARGET; end++)
            if (element_flag(element, end))
                g_hash_table_add(nodes, GUINT_TO_POINTER(element_reference(element, end)));
    }
    return nodes;
}

Clipping *clipping_new(const Document *document, const ElementId *ids, unsigned count)
{
    g_autoptr(GHashTable) nodes = nodes_to_clip(document, ids, count);
    g_autoptr(GList) members = g_hash_table_get_keys(nodes);
    const Element *any = members ? document_find(document, GPOINTER_TO_UINT(members->data)) : NULL;
    if (!any)
        return NULL;
    Document *copy = document_new();
    document_insert(copy, any->parent->id, ELEMENT_COMPONENT, MODEL_ELEMENT, AT_END);
    for (unsigned i = 0; i < any->parent->children->len; i++) {
        const Element *child = any->parent->children->pdata[i];
        if (g_hash_table_contains(nodes, GUINT_TO_POINTER(child->id)) ||
            (refers_into(child, FIELD_SOURCE, nodes) && refers_into(child, FIELD_TARGET, nodes)))
            document_insert_copy(copy, child);
    }
    Clipping clipping = {copy, document_find(copy, any->parent->id)};
    return g_memdup2(&clipping, sizeof clipping);
}

void clipping_free(Clipping *clipping)
{
    if (!clipping)
        return;
    document_free(clipping->document);
    g_free(clipping);
}

/* False if no node has coordinates. */
static bool bounds_of(const Element *component, Point *least, Point *most)
{
    bool any = false;
    for (unsigned i = 0; i < component->children->len; i++) {
        Point position;
        if (!element_position(component->children->pdata[i], &position))
            continue;
        *least = any ? (Point){MIN(least->x, position.x), MIN(least->y, position.y)} : position;
        *most = any ? (Point){MAX(most->x, position.x), MAX(most->y, position.y)} : position;
        any = true;
    }
    return any;
}

/* One node goes to a free place beside `near`; several go to the right of everything. */
static Point paste_offset(const History *history, const Element *target, const Element *clipped,
                          ElementId near)
{
    Point corner = {0}, far_corner = {0}, least = {0}, most = {0};
    if (!bounds_of(clipped, &corner, &far_corner) || !bounds_of(target, &least, &most))
        return (Point){0, 0};
    bool single = corner.x == far_corner.x && corner.y == far_corner.y;
    return point_subtract(single ? edit_free_position(history_document(history), target->id, near)
                                 : (Point){most.x + 8 * GRID, least.y},
                          corner);
}

static GArray *paste(History *history, ElementId component, const Clipping *clipping,
                     ElementId near)
{
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    Point offset = paste_offset(history, edit_find(history, component), clipping->component, near);
    return copy_children(history, clipping->component, component, offset, copies);
}

GArray *edit_paste(History *history, ElementId component, const Clipping *clipping)
{
    if (!can_hold(history, clipping->component))
        return NULL;
    history_begin(history, "paste");
    GArray *pasted = paste(history, component, clipping, NO_ELEMENT);
    history_commit(history);
    return pasted;
}

static ElementId duplicate(History *history, const Element *original)
{
    int next = (int)element_index(original) + 1;
    if (original->kind == ELEMENT_COMPONENT)
        return copy_component(history, original, next);
    if (element_is_node(original)) {
        g_autoptr(Clipping) clipping = clipping_new(history_document(history), &original->id, 1);
        g_autoptr(GArray) pasted = paste(history, original->parent->id, clipping, original->id);
        return g_array_index(pasted, ElementId, 0);
    }
    ElementId copy = copy_element(history, original, original->parent->id, next, NULL);
    edit_redirect_edge(history, copy, element_reference(original, FIELD_SOURCE),
                       element_reference(original, FIELD_TARGET));
    return copy;
}

ElementId edit_duplicate(History *history, ElementId id)
{
    if (id == MODEL_ELEMENT)
        return NO_ELEMENT;
    history_begin(history, "duplicate");
    ElementId copy = duplicate(history, edit_find(history, id));
    history_commit(history);
    return copy;
}
