#include "core/history/difference.h"

#include "core/model/behaviour.h"

#include <string.h>

/* Which element of the earlier document is which of the later one. */
typedef struct {
    GHashTable *forwards, *backwards; /* from id to id */
} Pairing;

static ElementId partner(GHashTable *direction, ElementId id)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(direction, GUINT_TO_POINTER(id)));
}

static void pair(Pairing *pairing, ElementId before, ElementId after)
{
    g_hash_table_insert(pairing->forwards, GUINT_TO_POINTER(before), GUINT_TO_POINTER(after));
    g_hash_table_insert(pairing->backwards, GUINT_TO_POINTER(after), GUINT_TO_POINTER(before));
}

static void pairing_clear(Pairing *pairing)
{
    g_hash_table_unref(pairing->forwards);
    g_hash_table_unref(pairing->backwards);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pairing, pairing_clear)

#define ENDS FIELD_SOURCE, FIELD_TARGET
#define LABELS FIELD_SELECT, FIELD_GUARD, FIELD_SYNC, FIELD_UPDATE
enum { CLUE_LENGTH = 7 };
/* Fields that show two elements to be the same one, the surest first. FIELD_COUNT ends each. */
static const Field CLUES[][CLUE_LENGTH] = {
    {FIELD_NAME, FIELD_COUNT},       {ENDS, LABELS, FIELD_COUNT},
    {ENDS, FIELD_SYNC, FIELD_COUNT}, {ENDS, FIELD_COUNT},
    {FIELD_FILE_ID, FIELD_COUNT},    {LABELS, FIELD_COUNT},
    {FIELD_POSITION, FIELD_COUNT},   {FIELD_PARAMETERS, FIELD_DECLARATIONS, FIELD_COUNT},
};

/* The field as the later document would spell it. `renumber` is NULL for an element of that one. */
static char *translated(const Element *element, Field field, GHashTable *renumber)
{
    if (!renumber || !field_is_reference(field) || !element_reference(element, field))
        return g_strdup(element_text(element, field));
    return g_strdup_printf("%u", partner(renumber, element_reference(element, field)));
}

/* NULL if the element has none of these fields. */
static char *clue_text(const Element *element, const Field *clue, GHashTable *renumber)
{
    GString *text = g_string_new(NULL);
    bool any = false;
    for (; *clue != FIELD_COUNT; clue++) {
        g_autofree char *value = translated(element, *clue, renumber);
        g_string_append_printf(text, "%zu:%s", strlen(value), value);
        any |= *value != '\0';
    }
    return g_string_free(text, !any);
}

static void pair_by(Pairing *pairing, const GPtrArray *before, const GPtrArray *after,
                    const Field *clue)
{
    g_autoptr(GHashTable) unpaired =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (unsigned i = 0; i < after->len; i++) {
        Element *element = after->pdata[i];
        g_autofree char *text =
            partner(pairing->backwards, element->id) ? NULL : clue_text(element, clue, NULL);
        if (text && !g_hash_table_contains(unpaired, text))
            g_hash_table_insert(unpaired, g_strdup(text), g_queue_new());
        if (text)
            g_queue_push_tail(g_hash_table_lookup(unpaired, text), element);
    }
    for (unsigned i = 0; i < before->len; i++) {
        const Element *element = before->pdata[i];
        g_autofree char *text = partner(pairing->forwards, element->id)
                                    ? NULL
                                    : clue_text(element, clue, pairing->forwards);
        GQueue *alike = text ? g_hash_table_lookup(unpaired, text) : NULL;
        if (alike && alike->length)
            pair(pairing, element->id, ((const Element *)g_queue_pop_head(alike))->id);
    }
}

/* Edges are the last kind, so their ends are paired before they are. */
static void pair_children(Pairing *pairing, const Document *later, const Element *before)
{
    const Element *after = document_find(later, partner(pairing->forwards, before->id));
    for (ElementKind kind = 0; after && before->children->len && kind < ELEMENT_KIND_COUNT;
         kind++) {
        if (kind == ELEMENT_QUERY)
            continue;
        g_autoptr(GPtrArray) old = element_children(before, kind);
        g_autoptr(GPtrArray) new = element_children(after, kind);
        for (size_t i = 0; old->len && i < G_N_ELEMENTS(CLUES); i++)
            pair_by(pairing, old, new, CLUES[i]);
        for (unsigned i = 0; i < old->len; i++)
            pair_children(pairing, later, old->pdata[i]);
    }
}

static Pairing pairing_of(const Document *before, const Document *after)
{
    Pairing pairing = {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    pair(&pairing, MODEL_ELEMENT, MODEL_ELEMENT);
    pair_children(&pairing, after, document_model(before));
    return pairing;
}

static bool differs(const Pairing *pairing, const Element *before, const Element *after,
                    Field field)
{
    /* A file's id shows only as the name of a node that has no other. */
    if (field == FIELD_FILE_ID && (after->kind == ELEMENT_EDGE || element_flag(after, FIELD_NAME)))
        return false;
    g_autofree char *old = translated(before, field, pairing->forwards);
    return field_affects_behaviour(field) && strcmp(old, element_text(after, field)) != 0;
}

static void compare(const Pairing *pairing, const Document *earlier, const Element *after,
                    GArray *differences)
{
    const Element *before = document_find(earlier, partner(pairing->backwards, after->id));
    if (!before) {
        g_array_append_vals(differences, &(Difference){.after = after}, 1);
        return;
    }
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (differs(pairing, before, after, field))
            g_array_append_vals(differences, &(Difference){before, after, field}, 1);
    for (unsigned i = 0; i < before->children->len; i++) {
        const Element *child = before->children->pdata[i];
        if (child->kind != ELEMENT_QUERY && !partner(pairing->forwards, child->id))
            g_array_append_vals(differences, &(Difference){.before = child}, 1);
    }
    for (unsigned i = 0; i < after->children->len; i++)
        if (((const Element *)after->children->pdata[i])->kind != ELEMENT_QUERY)
            compare(pairing, earlier, after->children->pdata[i], differences);
}

GArray *differences_between(const Document *before, const Document *after)
{
    g_auto(Pairing) pairing = pairing_of(before, after);
    GArray *differences = g_array_new(FALSE, FALSE, sizeof(Difference));
    compare(&pairing, before, document_model(after), differences);
    return differences;
}

/* Order is part of behaviour and nothing moves an element, so one that is out of its place is
 * removed as well, and made again. */
static void remove_strangers(History *history, const Pairing *pairing, const Document *earlier,
                             const Element *parent)
{
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    g_ptr_array_extend(children, parent->children, NULL, NULL);
    unsigned next_place[ELEMENT_KIND_COUNT] = {0};
    for (unsigned i = 0; i < children->len; i++) {
        const Element *child = children->pdata[i];
        const Element *old = document_find(earlier, partner(pairing->backwards, child->id));
        if (old && element_index(old) >= next_place[child->kind]) {
            next_place[child->kind] = element_index(old) + 1;
            remove_strangers(history, pairing, earlier, child);
        } else if (child->kind != ELEMENT_QUERY) {
            history_remove(history, child->id);
        }
    }
}

static void insert_missing(History *history, Pairing *pairing, const Element *old_parent)
{
    const Document *document = history_document(history);
    const Element *previous[ELEMENT_KIND_COUNT] = {0};
    for (unsigned i = 0; i < old_parent->children->len; i++) {
        const Element *old = old_parent->children->pdata[i];
        if (old->kind == ELEMENT_QUERY)
            continue;
        ElementId id = partner(pairing->forwards, old->id);
        if (!document_find(document, id)) {
            int index = previous[old->kind] ? (int)element_index(previous[old->kind]) + 1 : 0;
            id = history_insert(history, old->kind, partner(pairing->forwards, old_parent->id),
                                index);
            pair(pairing, old->id, id);
            for (Field field = 0; field < FIELD_COUNT; field++)
                if (!field_affects_behaviour(field))
                    history_set(history, id, field, element_text(old, field));
        }
        previous[old->kind] = document_find(document, id);
        insert_missing(history, pairing, old);
    }
}

static void restore_fields(History *history, const Pairing *pairing, const Element *old)
{
    for (Field field = 0; field < FIELD_COUNT; field++) {
        g_autofree char *text = translated(old, field, pairing->forwards);
        if (field_affects_behaviour(field))
            history_set(history, partner(pairing->forwards, old->id), field, text);
    }
    for (unsigned i = 0; i < old->children->len; i++)
        if (((const Element *)old->children->pdata[i])->kind != ELEMENT_QUERY)
            restore_fields(history, pairing, old->children->pdata[i]);
}

void history_restore(History *history, const Document *earlier)
{
    const Document *document = history_document(history);
    g_auto(Pairing) pairing = pairing_of(earlier, document);
    remove_strangers(history, &pairing, earlier, document_model(document));
    insert_missing(history, &pairing, document_model(earlier));
    restore_fields(history, &pairing, document_model(earlier));
}
