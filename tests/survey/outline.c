#include "tests/survey/outline.h"

#include <string.h>

#include "core/model/names.h"
#include "tests/support/models.h"
#include "tests/support/test.h"

enum { MOST_COLUMNS = 5 };

static const Field COLUMNS[ELEMENT_KIND_COUNT][MOST_COLUMNS] = {
    [ELEMENT_COMPONENT] = {FIELD_NAME, FIELD_DECLARATIONS},
    [ELEMENT_LOCATION] = {FIELD_NAME, FIELD_INVARIANT, FIELD_URGENCY},
    [ELEMENT_INSTANCE] = {FIELD_NAME, FIELD_COMPONENT},
    [ELEMENT_FORK] = {FIELD_FILE_ID},
    [ELEMENT_JOIN] = {FIELD_FILE_ID},
    [ELEMENT_EDGE] = {FIELD_SOURCE, FIELD_TARGET, FIELD_GUARD, FIELD_SYNC, FIELD_UPDATE},
};

static void fill_vacancy(Document *document, ElementId owner, Field role, ElementId id)
{
    if (!element_reference(document_find(document, owner), role))
        document_set_reference(document, owner, role, id);
}

static void add_location_roles(Document *document, ElementId component, ElementId location)
{
    g_autofree char *file_id = document_fresh_file_id(document, ELEMENT_LOCATION);
    document_set(document, location, FIELD_FILE_ID, file_id);
    bool first = !element_reference(document_find(document, component), FIELD_INITIAL);
    fill_vacancy(document, component, first ? FIELD_INITIAL : FIELD_FINAL, location);
}

static void add_line(Document *document, const char *line, ElementId *component, GHashTable *ids)
{
    g_auto(GStrv) parts = g_strsplit(line, " ", 2);
    g_auto(GStrv) values = g_strsplit(parts[1], "|", MOST_COLUMNS);
    ElementKind kind = ELEMENT_MODEL;
    assert_true(element_kind_from_name(parts[0], &kind));
    ElementId id = document_insert(document, NO_ELEMENT, kind,
                                   kind == ELEMENT_COMPONENT ? MODEL_ELEMENT : *component, AT_END);
    for (int i = 0; values[i]; i++) {
        if (field_is_reference(COLUMNS[kind][i]))
            document_set_reference(document, id, COLUMNS[kind][i],
                                   GPOINTER_TO_UINT(g_hash_table_lookup(ids, values[i])));
        else
            document_set(document, id, COLUMNS[kind][i], values[i]);
    }
    if (kind != ELEMENT_EDGE)
        g_hash_table_insert(ids, g_strdup(values[0]), GUINT_TO_POINTER(id));
    if (kind == ELEMENT_COMPONENT)
        fill_vacancy(document, MODEL_ELEMENT, FIELD_MAIN, *component = id);
    if (kind == ELEMENT_LOCATION)
        add_location_roles(document, *component, id);
}

Document *document_from_text(const char *text)
{
    if (!g_str_has_prefix(text, "component "))
        return document_from_xta(text);
    Document *document = document_new();
    document_set(document, MODEL_ELEMENT, FIELD_HIERARCHICAL, "yes");
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    ElementId component = NO_ELEMENT;
    for (char **line = lines; *line && **line; line++)
        add_line(document, *line, &component, ids);
    return document;
}

const Element *element_named(const Document *document, const char *name)
{
    g_autoptr(GPtrArray) found = document_lookup(document, NULL, name);
    if (found->len != 1)
        fail_test("%u elements are called %s", found->len, name);
    return found->pdata[0];
}
