/* Gives a project's locations, forks and joins ids in a row. */
#include "core/refactor/outset.h"

static void number_location(History *history, const Element *location, unsigned *next)
{
    g_autofree char *id = g_strdup_printf("L%u", (*next)++);
    history_set(history, location->id, FIELD_FILE_ID, id);
}

/* The initial location first and the final one last. */
static int rank_of(const Element *location)
{
    return location->id == element_reference(location->parent, FIELD_INITIAL) ? 0
           : location->id == element_reference(location->parent, FIELD_FINAL) ? 2
                                                                              : 1;
}

void number_nodes(History *history, const GPtrArray *components)
{
    unsigned locations = 0, bars = 0;
    for (guint c = 0; c < components->len; c++) {
        const GPtrArray *nodes = ((const Element *)components->pdata[c])->children;
        for (int rank = 0; rank <= 2; rank++)
            for (guint i = 0; i < nodes->len; i++) {
                const Element *node = nodes->pdata[i];
                if (node->kind == ELEMENT_LOCATION && rank_of(node) == rank)
                    number_location(history, node, &locations);
                if (rank > 0 || (node->kind != ELEMENT_FORK && node->kind != ELEMENT_JOIN))
                    continue;
                g_autofree char *id =
                    g_strdup_printf("%c%u", node->kind == ELEMENT_FORK ? 'F' : 'J', bars++);
                history_set(history, node->id, FIELD_FILE_ID, id);
            }
    }
}

/* The main component, the others breadth first through their instances, and then the unused. */
static GPtrArray *components_in_order(const Hierarchy *hierarchy)
{
    GPtrArray *order = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const Instance *main = hierarchy_main(hierarchy);
    if (main && g_hash_table_add(seen, (Part *)main->part))
        g_ptr_array_add(order, (Element *)main->part->component);
    for (guint done = 0; done < order->len; done++) {
        const GPtrArray *instances = hierarchy_part(hierarchy, order->pdata[done])->instances;
        for (guint i = 0; i < instances->len; i++) {
            const Part *part = hierarchy_part_of_instance(hierarchy, instances->pdata[i]);
            if (part && g_hash_table_add(seen, (Part *)part))
                g_ptr_array_add(order, (Element *)part->component);
        }
    }
    for (guint i = 0; i < hierarchy->parts->len; i++)
        if (!g_hash_table_contains(seen, hierarchy->parts->pdata[i]))
            g_ptr_array_add(order, (Element *)((Part *)hierarchy->parts->pdata[i])->component);
    return order;
}

static char *with_new_id(const Reference *reference, void *data)
{
    const Outset *outset = data;
    const Mention *member = reference->member;
    if (member->kind != SYMBOL_LOCATION)
        return NULL;
    const Element *old = document_find(outset->document, member->definition.element);
    if (!looks_like_id(member->name) &&
        !g_str_equal(member->name, element_text(old, FIELD_FILE_ID)))
        return NULL;
    const Element *now = document_find(history_document(outset->history), old->id);
    return g_strconcat(reference->path, ".", element_text(now, FIELD_FILE_ID), NULL);
}

bool restructure_renumber(History *history, GPtrArray *notes, GError **error)
{
    g_auto(Outset) outset = outset_take(history, notes);
    g_autoptr(GPtrArray) order = components_in_order(outset.hierarchy);
    /* A query that cannot be read today would silently mean other locations afterwards. */
    if (!hierarchy_main(outset.hierarchy) && outset.queries->len > 0)
        return refactor_refuse(error, "choose the main component first, so that the queries can "
                                      "follow the new ids");
    number_nodes(history, order);
    outset_reword_queries(&outset, with_new_id, &outset);
    return outset_review(&outset, true, error);
}
