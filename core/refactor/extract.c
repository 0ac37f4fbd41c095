/* Moves a part of a component into a new one. The edges into the part call the new instance. The
 * edges out of it move too, with their labels, so that each guard is still tested where it was. The
 * new initial and final locations are committed, so neither the call nor the return takes time. */
#include "core/model/names.h"
#include "core/refactor/detour.h"
#include "core/refactor/locals.h"

#include <string.h>

enum { MARGIN = 140 };

typedef struct {
    Outset outset;
    const Element *owner;
    GPtrArray *nodes, *edges; /* of Element: what moves */
    GPtrArray *entries;       /* of Element: the edges that lead in */
    GHashTable *copies;       /* the id of each node that moves, to that of its copy */
    const Element *first;     /* the node that the entries lead to */
    const Element *next;      /* the node that the exits lead to, or NULL */
    const char *instance_name;
} Extraction;

static void extraction_clear(Extraction *extraction)
{
    g_hash_table_unref(extraction->copies);
    g_ptr_array_unref(extraction->nodes);
    g_ptr_array_unref(extraction->edges);
    g_ptr_array_unref(extraction->entries);
    outset_clear(&extraction->outset);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Extraction, extraction_clear)

static bool moves(const Extraction *extraction, ElementId node)
{
    return g_hash_table_contains(extraction->copies, GUINT_TO_POINTER(node));
}

static bool refuse_about(const Extraction *extraction, GError **error, const Element *a,
                         const Element *b, const char *before, const char *after)
{
    const Document *document = extraction->outset.document;
    g_autofree char *first = element_name(document, a);
    g_autofree char *second = b ? element_name(document, b) : NULL;
    return refactor_refuse(error, "%s%s%s%s%s", before, first, b ? " and " : "", b ? second : "",
                           after);
}

static bool gather_nodes(Extraction *extraction, const ElementId *ids, unsigned count,
                         GError **error)
{
    for (unsigned i = 0; i < count; i++) {
        const Element *node = document_find(extraction->outset.document, ids[i]);
        if (!element_is_node(node))
            continue;
        extraction->owner = node->parent;
        g_hash_table_insert(extraction->copies, GUINT_TO_POINTER(node->id), NULL);
        if (node->id == element_reference(node->parent, FIELD_INITIAL) ||
            node->id == element_reference(node->parent, FIELD_FINAL))
            return refuse_about(extraction, error, node, NULL, "leave out ",
                                ": a component keeps its initial and its final location");
    }
    if (!extraction->owner)
        return refactor_refuse(error, "pick the locations to extract first");
    const GPtrArray *children = extraction->owner->children;
    for (guint i = 0; i < children->len; i++)
        if (moves(extraction, ((const Element *)children->pdata[i])->id))
            g_ptr_array_add(extraction->nodes, children->pdata[i]);
    return true;
}

static bool sort_edge(Extraction *extraction, const Element *edge, GError **error)
{
    const Document *document = extraction->outset.document;
    const Element *target = edge_node(document, edge, FIELD_TARGET);
    bool from_inside = moves(extraction, element_reference(edge, FIELD_SOURCE));
    bool to_inside = target && moves(extraction, target->id);
    if (from_inside || to_inside)
        g_ptr_array_add(from_inside ? extraction->edges : extraction->entries, (Element *)edge);
    if (from_inside == to_inside)
        return true;
    if (!target)
        return refuse_about(extraction, error, edge, NULL, "the edge ", " leads nowhere");
    if (edge_is_leg(document, edge))
        return refuse_about(extraction, error, edge, NULL, "the leg ",
                            " would be cut; pick a fork with all its instances and its join");
    const Element **door = to_inside ? &extraction->first : &extraction->next;
    if (*door && *door != target)
        return to_inside
                   ? refuse_about(extraction, error, *door, target,
                                  "a call starts in one place, but edges lead in to both ", "")
                   : refuse_about(extraction, error, *door, target,
                                  "a call returns to one place, but edges lead out to both ", "");
    *door = target;
    return true;
}

static bool gather_edges(Extraction *extraction, GError **error)
{
    g_autoptr(GPtrArray) edges = element_children(extraction->owner, ELEMENT_EDGE);
    for (guint i = 0; i < edges->len; i++)
        if (!sort_edge(extraction, edges->pdata[i], error))
            return false;
    if (!extraction->first)
        refactor_refuse(error, "no edge leads into what is picked, so nothing would call it");
    return extraction->first != NULL;
}

/* The kind of each local that moving texts need, plus one; else 0. Those that are needed only for
 * the type or size of another count too. */
static GArray *needed_locals(const Extraction *extraction, const Locals *locals)
{
    GArray *needed = g_array_new(TRUE, TRUE, sizeof(int));
    int *kinds = (int *)g_array_set_size(needed, locals->list->len)->data;
    unsigned count = 0;
    const Mention *all = analysis_all_mentions(extraction->outset.analysis, &count);
    for (const Mention *mention = all; mention < all + count; mention++) {
        const Element *user = document_find(extraction->outset.document, mention->span.element);
        int index = locals_find(locals, mention);
        if (index >= 0 && (moves(extraction, user->id) ||
                           moves(extraction, element_reference(user, FIELD_SOURCE))))
            kinds[index] = (int)mention->kind + 1;
    }
    for (guint i = locals->list->len; i-- > 0;) {
        const Local *local = &g_array_index(locals->list, Local, i);
        const Mention *own =
            analysis_mentions(extraction->outset.analysis, locals->component, local->field, &count);
        for (unsigned m = 0; kinds[i] && local->type && m < count; m++) {
            uint32_t at = own[m].span.start;
            bool in_head = (at >= local->type->start && at < local->type->end) ||
                           (at >= local->own->name->end && at < local_head_end(local));
            if (in_head && locals_find(locals, &own[m]) >= 0)
                kinds[locals_find(locals, &own[m])] = (int)own[m].kind + 1;
        }
    }
    return needed;
}

/* An instance sees none of its parent's names, so it gets those that it needs as parameters. */
static bool pass_locals(const Extraction *extraction, GString *parameters, GString *arguments,
                        GError **error)
{
    if (extraction->owner == document_globals(extraction->outset.document))
        return true;
    g_autoptr(Locals) locals = locals_new(extraction->owner);
    g_autoptr(GArray) needed = needed_locals(extraction, locals);
    const int *kinds = (const int *)needed->data;
    for (guint i = 0; i < locals->list->len; i++) {
        const Local *local = &g_array_index(locals->list, Local, i);
        const Node *name = local->own->name;
        if (!kinds[i])
            continue;
        SymbolKind kind = kinds[i] - 1;
        if (kind == SYMBOL_FUNCTION || kind == SYMBOL_TYPE || !local->type)
            return refactor_refuse(error,
                                   "the %s %s belongs to %s, and no argument can pass it on; "
                                   "declare it in the main component",
                                   symbol_kind_name(kind), name->text,
                                   element_text(extraction->owner, FIELD_NAME));
        bool by_value = kind == SYMBOL_CONSTANT && !node_has_op(local->own, "&");
        g_string_append_printf(parameters, "%s%.*s %s%.*s", parameters->len ? ", " : "",
                               (int)(local->type->end - local->type->start),
                               local->text + local->type->start, by_value ? "" : "&",
                               (int)(local_head_end(local) - name->start),
                               local->text + name->start);
        g_string_append_printf(arguments, "%s%s", arguments->len ? ", " : "", name->text);
    }
    return true;
}

static ElementId copy_into(History *history, ElementId component, const Element *original)
{
    ElementId copy = history_insert(history, original->kind, component, AT_END);
    for (Field field = 0; field < FIELD_COUNT; field++)
        history_set(history, copy, field, element_text(original, field));
    return copy;
}

static ElementId copy_of(const Extraction *extraction, ElementId node)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(extraction->copies, GUINT_TO_POINTER(node)));
}

static ElementId prepare_end(const Extraction *extraction, ElementId component, Field role)
{
    History *history = extraction->outset.history;
    const Document *document = history_document(history);
    const Element *end =
        document_find(document, element_reference(document_find(document, component), role));
    for (guint i = 0; i < extraction->nodes->len; i++)
        if (g_str_equal(element_text(extraction->nodes->pdata[i], FIELD_NAME),
                        element_text(end, FIELD_NAME)))
            history_set(history, end->id, FIELD_NAME, "");
    history_set(history, end->id, FIELD_URGENCY, "committed");
    return end->id;
}

static void fill_component(Extraction *extraction, ElementId component, const Point corners[2])
{
    History *history = extraction->outset.history;
    ElementId start = prepare_end(extraction, component, FIELD_INITIAL);
    ElementId end = prepare_end(extraction, component, FIELD_FINAL);
    edit_set_position(history, start, point_subtract(corners[0], (Point){MARGIN, MARGIN}));
    edit_set_position(history, end, point_add(corners[1], (Point){MARGIN, MARGIN}));
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(ElementId));
    g_array_append_vals(all, (ElementId[]){start, end}, 2);
    for (guint i = 0; i < extraction->nodes->len; i++) {
        const Element *node = extraction->nodes->pdata[i];
        ElementId copy = copy_into(history, component, node);
        g_hash_table_insert(extraction->copies, GUINT_TO_POINTER(node->id), GUINT_TO_POINTER(copy));
        g_array_append_val(all, copy);
    }
    edit_add_edge(history, start, copy_of(extraction, extraction->first->id));
    for (guint i = 0; i < extraction->edges->len; i++) {
        const Element *edge = extraction->edges->pdata[i];
        ElementId copy = copy_into(history, component, edge);
        ElementId target = copy_of(extraction, element_reference(edge, FIELD_TARGET));
        history_set_reference(history, copy, FIELD_SOURCE,
                              copy_of(extraction, element_reference(edge, FIELD_SOURCE)));
        history_set_reference(history, copy, FIELD_TARGET, target ? target : end);
        if (!target)
            edit_route(history, copy);
    }
    Point origin = point_add(PROJECT_INITIAL_POSITION, (Point){MARGIN, MARGIN});
    edit_move_nodes(history, (ElementId *)all->data, all->len, point_subtract(origin, corners[0]));
}

static ElementId call_in_place(const Extraction *extraction, const Point corners[2])
{
    History *history = extraction->outset.history;
    ElementId instance = edit_add_node(history, extraction->owner->id, ELEMENT_INSTANCE,
                                       extraction->instance_name, NO_ELEMENT);
    edit_set_position(
        history, instance,
        (Point){(corners[0].x + corners[1].x) / 2, (corners[0].y + corners[1].y) / 2});
    for (guint i = 0; i < extraction->entries->len; i++)
        edit_redirect_edge(history, ((const Element *)extraction->entries->pdata[i])->id,
                           NO_ELEMENT, instance);
    for (guint i = 0; i < extraction->edges->len; i++)
        history_remove(history, ((const Element *)extraction->edges->pdata[i])->id);
    for (guint i = 0; i < extraction->nodes->len; i++)
        history_remove(history, ((const Element *)extraction->nodes->pdata[i])->id);
    if (extraction->next)
        edit_add_edge(history, instance, extraction->next->id);
    return instance;
}

static char *one_level_deeper(const Reference *reference, void *data)
{
    const Extraction *extraction = data;
    const Instance *holder = reference->instance;
    const Mention *member = reference->member;
    if (member->kind != SYMBOL_LOCATION || !moves(extraction, member->definition.element)) {
        while (holder->parent && !moves(extraction, holder->element->id))
            holder = holder->parent;
        if (!(holder = holder->parent))
            return NULL;
    }
    const char *below = reference->instance->path + (holder->parent ? strlen(holder->path) : 0);
    bool itself = holder == reference->instance;
    return g_strconcat(holder->parent ? holder->path : "", holder->parent ? "." : "",
                       extraction->instance_name, itself || holder->parent ? "" : ".",
                       itself ? "" : below, ".", member->name, NULL);
}

ElementId restructure_extract(History *history, const ElementId *ids, unsigned count,
                              const char *component_name, const char *instance_name,
                              GPtrArray *notes, GError **error)
{
    g_auto(Extraction) extraction = {.outset = outset_take(history, notes),
                                     .nodes = g_ptr_array_new(),
                                     .edges = g_ptr_array_new(),
                                     .entries = g_ptr_array_new(),
                                     .copies = g_hash_table_new(NULL, NULL),
                                     .instance_name = instance_name};
    g_autoptr(GString) parameters = g_string_new(NULL);
    g_autoptr(GString) arguments = g_string_new(NULL);
    if (!gather_nodes(&extraction, ids, count, error) || !gather_edges(&extraction, error) ||
        !pass_locals(&extraction, parameters, arguments, error))
        return NO_ELEMENT;
    Point corners[2];
    bounds_of_nodes(extraction.nodes, corners);
    ElementId component = edit_add_component(history, component_name);
    history_set(history, component, FIELD_PARAMETERS, parameters->str);
    fill_component(&extraction, component, corners);
    ElementId instance = call_in_place(&extraction, corners);
    history_set(history, instance, FIELD_COMPONENT, component_name);
    history_set(history, instance, FIELD_ARGUMENTS, arguments->str);
    outset_reword_queries(&extraction.outset, one_level_deeper, &extraction);
    note_detours(
        &extraction.outset,
        (Detour[]){{extraction.entries, extraction.first}, {extraction.edges, extraction.next}},
        extraction.next ? 2 : 1);
    return outset_review(&extraction.outset, true, error) ? instance : NO_ELEMENT;
}
