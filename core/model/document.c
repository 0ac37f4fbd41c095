#include "core/model/document.h"

#include "core/model/ordinals.h"

#include <assert.h>
#include <string.h>

/* UPPAAL counts all ids together; H-UPPAAL counts locations apart from forks and joins. */
typedef enum { SERIES_FLAT, SERIES_LOCATION, SERIES_FORK_OR_JOIN, SERIES_COUNT } IdSeries;

struct Document {
    GPtrArray *by_id; /* NULL where the element is gone; its length is the next fresh id */
    uint64_t version;
    guint64 next_file_id[SERIES_COUNT];
    unsigned *ordinals; /* counted on demand; NULL when stale */
};

static Element *element_new(ElementId id, ElementKind kind, Element *parent)
{
    Element *element = g_new0(Element, 1);
    element->id = id;
    element->kind = kind;
    element->parent = parent;
    element->children = g_ptr_array_new();
    return element;
}

static void free_subtree(Document *document, Element *element)
{
    for (unsigned i = 0; i < element->children->len; i++)
        free_subtree(document, element->children->pdata[i]);
    for (Field field = 0; field < FIELD_COUNT; field++)
        g_free(element->fields[field]);
    document->by_id->pdata[element->id] = NULL;
    g_ptr_array_unref(element->children);
    g_free(element);
}

static Element *copy_subtree(Document *copy, const Element *original, Element *parent)
{
    Element *element = element_new(original->id, original->kind, parent);
    copy->by_id->pdata[element->id] = element;
    for (Field field = 0; field < FIELD_COUNT; field++)
        element->fields[field] = g_strdup(original->fields[field]);
    for (unsigned i = 0; i < original->children->len; i++)
        g_ptr_array_add(element->children,
                        copy_subtree(copy, original->children->pdata[i], element));
    return element;
}

Document *document_new(void)
{
    Document *document = g_new0(Document, 1);
    document->by_id = g_ptr_array_new();
    g_ptr_array_add(document->by_id, NULL);
    g_ptr_array_add(document->by_id, element_new(MODEL_ELEMENT, ELEMENT_MODEL, NULL));
    return document;
}

Document *document_copy(const Document *document)
{
    Document *copy = g_memdup2(document, sizeof *document);
    copy->ordinals = NULL;
    copy->by_id = g_ptr_array_new();
    g_ptr_array_set_size(copy->by_id, (int)document->by_id->len);
    copy_subtree(copy, document_model(document), NULL);
    return copy;
}

void document_free(Document *document)
{
    if (!document)
        return;
    free_subtree(document, document->by_id->pdata[MODEL_ELEMENT]);
    g_ptr_array_unref(document->by_id);
    g_free(document->ordinals);
    g_free(document);
}

const Element *document_model(const Document *document)
{
    return document->by_id->pdata[MODEL_ELEMENT];
}

bool document_is_project(const Document *document)
{
    return element_flag(document_model(document), FIELD_HIERARCHICAL);
}

const Element *document_find(const Document *document, ElementId id)
{
    return id < document->by_id->len ? document->by_id->pdata[id] : NULL;
}

static Element *element_to_change(Document *document, ElementId id)
{
    assert(document_find(document, id));
    document->version++;
    g_clear_pointer(&document->ordinals, g_free);
    return document->by_id->pdata[id];
}

ElementId document_insert(Document *document, ElementId id, ElementKind kind, ElementId parent,
                          int index)
{
    Element *owner = element_to_change(document, parent);
    if (id == NO_ELEMENT)
        id = document->by_id->len;
    assert(!document_find(document, id));
    if (id >= document->by_id->len)
        g_ptr_array_set_size(document->by_id, (int)id + 1);
    document->by_id->pdata[id] = element_new(id, kind, owner);
    g_ptr_array_insert(owner->children, index, document->by_id->pdata[id]);
    return id;
}

void document_insert_copy(Document *document, const Element *element)
{
    document_insert(document, element->id, element->kind, element->parent->id, AT_END);
    for (Field field = 0; field < FIELD_COUNT; field++)
        document_set(document, element->id, field, element->fields[field]);
}

void document_remove(Document *document, ElementId id)
{
    assert(id != MODEL_ELEMENT);
    Element *element = element_to_change(document, id);
    g_ptr_array_remove_index(element->parent->children, element_index(element));
    free_subtree(document, element);
}

void document_set(Document *document, ElementId id, Field field, const char *text)
{
    Element *element = element_to_change(document, id);
    char *copy = text && *text ? g_strdup(text) : NULL; /* `text` may be the old value */
    g_free(element->fields[field]);
    element->fields[field] = copy;
    if (field == FIELD_FILE_ID && copy)
        document_reserve_file_id(document, copy);
}

void document_set_reference(Document *document, ElementId id, Field field, ElementId target)
{
    g_autofree char *text = target == NO_ELEMENT ? NULL : g_strdup_printf("%u", target);
    document_set(document, id, field, text);
}

uint64_t document_version(const Document *document)
{
    return document->version;
}

unsigned document_ordinal(const Document *document, ElementId id)
{
    unsigned **ordinals = &((Document *)document)->ordinals;
    if (g_once_init_enter(ordinals))
        g_once_init_leave(ordinals, ordinals_count(document_model(document), document->by_id->len));
    return (*ordinals)[id];
}

void document_reserve_file_id(Document *document, const char *file_id)
{
    static const struct {
        const char *prefix;
        IdSeries series;
    } prefixes[] = {{"id", SERIES_FLAT},
                    {"L", SERIES_LOCATION},
                    {"F", SERIES_FORK_OR_JOIN},
                    {"J", SERIES_FORK_OR_JOIN}};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        guint64 number, *next = &document->next_file_id[prefixes[i].series];
        if (g_str_has_prefix(file_id, prefixes[i].prefix) &&
            g_ascii_string_to_unsigned(file_id + strlen(prefixes[i].prefix), 10, 0, G_MAXINT64,
                                       &number, NULL))
            *next = MAX(*next, number + 1);
    }
}

void document_continue_ids(Document *document, const Document *other)
{
    g_ptr_array_set_size(document->by_id, (int)MAX(document->by_id->len, other->by_id->len));
    for (IdSeries series = 0; series < SERIES_COUNT; series++)
        document->next_file_id[series] =
            MAX(document->next_file_id[series], other->next_file_id[series]);
}

char *document_fresh_file_id(const Document *document, ElementKind kind)
{
    const guint64 *next = document->next_file_id;
    if (!document_is_project(document))
        return g_strdup_printf("id%" G_GUINT64_FORMAT, next[SERIES_FLAT]);
    if (kind == ELEMENT_FORK || kind == ELEMENT_JOIN)
        return g_strdup_printf("%c%" G_GUINT64_FORMAT, kind == ELEMENT_FORK ? 'F' : 'J',
                               next[SERIES_FORK_OR_JOIN]);
    return g_strdup_printf("L%" G_GUINT64_FORMAT, next[SERIES_LOCATION]);
}
