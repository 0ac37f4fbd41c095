#include "core/model/behaviour.h"

#include <string.h>
#include <xxhash.h>

bool field_affects_behaviour(Field field)
{
    switch (field) {
    case FIELD_EXCLUDED:
    case FIELD_FORBIDDEN:
    case FIELD_FORMULA:
    case FIELD_PATTERN:
    case FIELD_SETTINGS:
    case FIELD_PERIODIC:
    case FIELD_STORED_RESULT:
    case FIELD_COMMENT:
    case FIELD_POSITION:
    case FIELD_NAILS:
    case FIELD_COLOUR:
        return false;
    default:
        return true;
    }
}

static void add_word(GString *description, const char *word)
{
    g_string_append_len(description, word, (gssize)strlen(word) + 1);
}

/* Nodes and components are counted in their own order, which stands in for their ids. */
static void number_targets(const Element *parent, GHashTable *numbers)
{
    for (ElementKind kind = ELEMENT_COMPONENT; kind < ELEMENT_EDGE; kind++) {
        if (kind == ELEMENT_QUERY)
            continue;
        g_autoptr(GPtrArray) children = element_children(parent, kind);
        for (unsigned i = 0; i < children->len; i++) {
            const Element *child = children->pdata[i];
            g_hash_table_insert(numbers, GUINT_TO_POINTER(child->id),
                                GUINT_TO_POINTER(g_hash_table_size(numbers) + 1));
            if (kind == ELEMENT_COMPONENT)
                number_targets(child, numbers);
        }
    }
}

static void describe_fields(const Element *element, GHashTable *numbers, GString *description)
{
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (!element_flag(element, field) || !field_affects_behaviour(field) ||
            (field == FIELD_FILE_ID && element->kind == ELEMENT_EDGE))
            continue;
        add_word(description, field_name(field));
        if (field_is_reference(field)) {
            void *id = GUINT_TO_POINTER(element_reference(element, field));
            g_string_append_printf(description, "%u%c",
                                   GPOINTER_TO_UINT(g_hash_table_lookup(numbers, id)), '\0');
        } else {
            add_word(description, element_text(element, field));
        }
    }
    add_word(description, "");
}

static void describe(const Element *element, GHashTable *numbers, GString *description)
{
    add_word(description, element_kind_name(element->kind));
    describe_fields(element, numbers, description);
    for (ElementKind kind = 0; element->children->len > 0 && kind < ELEMENT_KIND_COUNT; kind++) {
        if (kind == ELEMENT_QUERY)
            continue;
        g_autoptr(GPtrArray) children = element_children(element, kind);
        for (unsigned i = 0; i < children->len; i++)
            describe(children->pdata[i], numbers, description);
    }
}

uint64_t document_behaviour_hash(const Document *document)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) description = g_string_new(NULL);
    number_targets(document_model(document), numbers);
    describe(document_model(document), numbers, description);
    return XXH3_64bits(description->str, description->len);
}
