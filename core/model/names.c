#include "core/model/names.h"

#include "core/model/ordinals.h"

#include <string.h>

static char *name_from_file_id(const Document *document, const Element *element)
{
    const char *file_id = element_text(element, FIELD_FILE_ID);
    if (!*file_id)
        return g_strdup_printf("_%s%u", element_kind_name(element->kind), element->id);
    bool project = document_is_project(document);
    return g_strconcat(project ? "" : "_", file_id, NULL);
}

static char *end_name(const Document *document, const Element *edge, Field end)
{
    const Element *node = document_find(document, element_reference(edge, end));
    return node ? element_name(document, node) : g_strdup("?");
}

static char *edge_name(const Document *document, const Element *edge)
{
    g_autofree char *source = end_name(document, edge, FIELD_SOURCE);
    g_autofree char *target = end_name(document, edge, FIELD_TARGET);
    unsigned ordinal = document_ordinal(document, edge->id);
    return ordinal ? g_strdup_printf("%s -> %s #%u", source, target, ordinal)
                   : g_strdup_printf("%s -> %s", source, target);
}

char *element_name(const Document *document, const Element *element)
{
    if (element->kind == ELEMENT_MODEL)
        return g_strdup("model");
    if (element->kind == ELEMENT_QUERY)
        return g_strdup_printf("query %u", document_ordinal(document, element->id));
    if (element->kind == ELEMENT_EDGE)
        return edge_name(document, element);
    const char *name = element_text(element, FIELD_NAME);
    return *name ? g_strdup(name) : name_from_file_id(document, element);
}

char *element_full_name(const Document *document, const Element *element)
{
    if (!element->parent || element->parent->kind != ELEMENT_COMPONENT)
        return element_name(document, element);
    g_autofree char *component = element_name(document, element->parent);
    g_autofree char *name = element_name(document, element);
    return g_strconcat(component, element->kind == ELEMENT_EDGE ? ": " : ".", name, NULL);
}

/* A node also answers to its id, which tells apart two that share a name. */
static bool answers_to(const Document *document, const Element *element, const char *name)
{
    g_autofree char *own = element_name(document, element);
    g_autofree char *by_id = element_is_node(element) ? name_from_file_id(document, element) : NULL;
    return strcmp(own, name) == 0 || g_strcmp0(by_id, name) == 0;
}

static bool end_answers_to(const Document *document, const Element *edge, Field end,
                           const char *name)
{
    const Element *node = document_find(document, element_reference(edge, end));
    return node ? answers_to(document, node, name) : strcmp(name, "?") == 0;
}

static void find_edges(const Document *document, const Element *component, const char *name,
                       GPtrArray *found)
{
    g_auto(GStrv) ends = g_strsplit(name, "->", 2);
    char *hash = strrchr(ends[1], '#');
    guint64 number = 0;
    if (hash && g_ascii_string_to_unsigned(hash + 1, 10, 1, G_MAXUINT, &number, NULL))
        *hash = '\0';
    const char *source = g_strstrip(ends[0]), *target = g_strstrip(ends[1]);
    for (unsigned i = 0; i < component->children->len; i++) {
        Element *edge = component->children->pdata[i];
        if (edge->kind == ELEMENT_EDGE && end_answers_to(document, edge, FIELD_SOURCE, source) &&
            end_answers_to(document, edge, FIELD_TARGET, target) &&
            (!number || number == MAX(document_ordinal(document, edge->id), 1)))
            g_ptr_array_add(found, edge);
    }
}

static void find_children(const Document *document, const Element *parent, const char *name,
                          GPtrArray *found)
{
    if (strstr(name, "->")) {
        find_edges(document, parent, name, found);
        return;
    }
    for (unsigned i = 0; i < parent->children->len; i++) {
        Element *child = parent->children->pdata[i];
        if (child->kind != ELEMENT_EDGE && answers_to(document, child, name))
            g_ptr_array_add(found, child);
    }
}

/* `name` without a leading "Train." or "Train:" that names this component. */
static const char *unqualified(const Document *document, const Element *component, const char *name)
{
    g_autofree char *prefix = element_name(document, component);
    const char *rest = g_str_has_prefix(name, prefix) ? name + strlen(prefix) : "";
    return *rest == '.' || *rest == ':' ? rest + 1 + strspn(rest + 1, " ") : name;
}

GPtrArray *document_lookup(const Document *document, const Element *component, const char *name)
{
    g_autofree char *wanted = g_strstrip(g_strdup(name));
    const Element *model = document_model(document);
    GPtrArray *found = g_ptr_array_new();
    if (component)
        find_children(document, component, wanted, found);
    if (found->len == 0)
        find_children(document, model, wanted, found);
    if (found->len > 0)
        return found;
    for (unsigned i = 0; i < model->children->len; i++) {
        const Element *other = model->children->pdata[i];
        find_children(document, other, unqualified(document, other, wanted), found);
    }
    return found;
}

struct NamePool {
    GHashTable *taken;
    GHashTable *last_numbers; /* by stem */
};

NamePool *name_pool_new(const Element *parent)
{
    NamePool pool = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (unsigned i = 0; i < parent->children->len; i++) {
        const Element *child = parent->children->pdata[i];
        g_hash_table_add(pool.taken, g_strdup(element_text(child, FIELD_NAME)));
        g_hash_table_add(pool.taken, g_strdup(element_text(child, FIELD_FILE_ID)));
    }
    return g_memdup2(&pool, sizeof pool);
}

void name_pool_free(NamePool *pool)
{
    g_hash_table_unref(pool->taken);
    g_hash_table_unref(pool->last_numbers);
    g_free(pool);
}

char *name_pool_take(NamePool *pool, const char *wanted)
{
    size_t length = strlen(wanted);
    while (length > 1 && g_ascii_isdigit(wanted[length - 1]))
        length--;
    char *stem = g_strndup(wanted, length), *name = g_strdup(wanted);
    unsigned number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(pool->last_numbers, stem)), 1);
    while (!g_hash_table_add(pool->taken, g_strdup(name))) {
        g_free(name);
        name = g_strdup_printf("%s%u", stem, ++number);
    }
    g_hash_table_insert(pool->last_numbers, stem, GUINT_TO_POINTER(number));
    return name;
}

char *element_fresh_name(const Element *parent, const char *wanted)
{
    g_autoptr(NamePool) pool = name_pool_new(parent);
    return name_pool_take(pool, wanted);
}
