#include "tests/document/opened.h"

#include "core/model/names.h"

#include <string.h>

Opened open_model(const char *path)
{
    GError *error = NULL;
    ModelFile *file = model_file_open(path, &error);
    if (!file)
        fail_test("%s", error->message);
    return (Opened){file, model_file_document(file), history_new(model_file_document(file))};
}

void opened_clear(Opened *opened)
{
    history_free(opened->history);
    model_file_free(opened->file);
}

const Element *named(const Opened *opened, const char *name)
{
    if (strcmp(name, "model") == 0)
        return document_model(opened->document);
    g_autoptr(GPtrArray) found = document_lookup(opened->document, NULL, name);
    if (found->len != 1)
        fail_test("%u elements are called %s", found->len, name);
    return found->pdata[0];
}

const char *text_of(const Opened *opened, const char *name, Field field)
{
    return element_text(named(opened, name), field);
}

void set_text(const Opened *opened, const char *name, Field field, const char *text)
{
    history_begin(opened->history, "set");
    history_set(opened->history, named(opened, name)->id, field, text);
    history_commit(opened->history);
}

void delete_named(const Opened *opened, const char *name)
{
    ElementId id = named(opened, name)->id;
    edit_delete(opened->history, &id, 1);
}

void save_model(const Opened *opened, const char *path)
{
    GError *error = NULL;
    if (!model_file_save(opened->file, path, SAVE_CAREFULLY, NULL, &error))
        fail_test("%s", error->message);
}

void undo_all(const Opened *opened)
{
    while (history_undo(opened->history))
        continue;
}

typedef struct {
    const Document *document;
    Format format;
    bool as_saved;
} Outliner;

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *field_outline(const Outliner *outliner, const Element *element, Field field)
{
    const Element *target =
        field_is_reference(field)
            ? document_find(outliner->document, element_reference(element, field))
            : NULL;
    if (target)
        return element_name(outliner->document, target);
    char *text = g_strdup(element_text(element, field));
    if (!outliner->as_saved)
        return text;
    bool xta = outliner->format == FORMAT_XTA;
    if (xta && field == FIELD_NAME && element_is_node(element)) {
        g_free(text);
        return element_name(outliner->document, element);
    }
    /* XTA has no ids, and does not mark where the model's sections end. */
    if (xta && (field == FIELD_FILE_ID || element->kind == ELEMENT_MODEL))
        *text = '\0';
    return xta || element->kind == ELEMENT_QUERY ? g_strstrip(text) : text;
}

static char *outline(const Outliner *outliner, const Element *element)
{
    GString *text = g_string_new(element_kind_name(element->kind));
    for (Field field = 0; field < FIELD_COUNT; field++) {
        g_autofree char *value = field_outline(outliner, element, field);
        if (*value)
            g_string_append_printf(text, " %s=[%s]", field_name(field), value);
    }
    for (ElementKind kind = 0; kind < ELEMENT_KIND_COUNT; kind++) {
        g_autoptr(GPtrArray) children = element_children(element, kind);
        g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
        for (unsigned i = 0; i < children->len; i++)
            g_ptr_array_add(parts, outline(outliner, children->pdata[i]));
        if (outliner->as_saved && outliner->format == FORMAT_PROJECT &&
            (kind == ELEMENT_COMPONENT || kind == ELEMENT_LOCATION))
            g_ptr_array_sort(parts, compare_texts);
        for (unsigned i = 0; i < parts->len; i++)
            g_string_append_printf(text, "\n%s", (char *)parts->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

char *model_outline(const Opened *opened, bool as_saved)
{
    Outliner outliner = {opened->document, format_of_path(model_file_path(opened->file)), as_saved};
    return outline(&outliner, document_model(opened->document));
}

GBytes *folder_contents(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_texts);
    GString *contents = g_string_new(NULL);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL), *bytes = NULL;
        size_t size = 0;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        g_string_append_len(g_string_append(contents, names->pdata[i]), bytes, (gssize)size);
    }
    return g_string_free_to_bytes(contents);
}

void assert_replaced(const char *path, const char *original, const char *old, const char *new)
{
    g_autoptr(GString) expected = g_string_new(original);
    assert_int_equal(g_string_replace(expected, old, new, 0), 1);
    g_autofree char *found = read_text(path);
    assert_string_equal(found, expected->str);
}

int scratch_set_up(void **state)
{
    *state = scratch_new();
    return 0;
}

int scratch_tear_down(void **state)
{
    scratch_free(*state);
    return 0;
}
