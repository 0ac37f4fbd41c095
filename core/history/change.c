#include "core/history/change.h"

#include <string.h>

/* Ids index an array, so a damaged journal must not be able to ask for a huge one. */
enum { ELEMENT_ID_LIMIT = 1 << 26 };

void change_clear(Change *change)
{
    g_clear_pointer(&change->before, g_free);
    g_clear_pointer(&change->after, g_free);
}

static void perform(const Change *change, Document *document, bool forwards)
{
    if (change->kind == CHANGE_SET)
        document_set(document, change->element, change->field,
                     forwards ? change->after : change->before);
    else if ((change->kind == CHANGE_INSERT) == forwards)
        document_insert(document, change->element, change->element_kind, change->parent,
                        (int)change->index);
    else
        document_remove(document, change->element);
}

void change_apply(const Change *change, Document *document)
{
    perform(change, document, true);
}

void change_revert(const Change *change, Document *document)
{
    perform(change, document, false);
}

static bool is_empty(const Element *element)
{
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (element_flag(element, field))
            return false;
    return element->children->len == 0;
}

static bool may_hold(const Element *parent, ElementKind kind)
{
    if (kind == ELEMENT_COMPONENT || kind == ELEMENT_QUERY)
        return parent->kind == ELEMENT_MODEL;
    return kind != ELEMENT_MODEL && parent->kind == ELEMENT_COMPONENT;
}

bool change_fits(const Change *change, const Document *document)
{
    const Element *element = document_find(document, change->element);
    if (change->kind == CHANGE_SET)
        return element && strcmp(element_text(element, change->field), change->before) == 0;
    const Element *parent = document_find(document, change->parent);
    if (!parent || !may_hold(parent, change->element_kind))
        return false;
    if (change->kind == CHANGE_INSERT)
        return !element && change->index <= parent->children->len;
    return element && element->kind == change->element_kind && element->parent == parent &&
           element_index(element) == change->index && is_empty(element);
}

static bool may_refer(const Element *element, Field field, const Element *target)
{
    if (field == FIELD_MAIN)
        return target->kind == ELEMENT_COMPONENT;
    const Element *component = element->kind == ELEMENT_EDGE ? element->parent : element;
    return element_is_node(target) && target->parent == component;
}

static bool references_fit_below(const Document *document, const Element *element)
{
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (!element_flag(element, field) || !field_is_reference(field))
            continue;
        const Element *target = document_find(document, element_reference(element, field));
        if (target && !may_refer(element, field, target))
            return false;
    }
    for (unsigned i = 0; i < element->children->len; i++)
        if (!references_fit_below(document, element->children->pdata[i]))
            return false;
    return true;
}

bool references_fit(const Document *document)
{
    return references_fit_below(document, document_model(document));
}

json_t *change_to_json(const Change *change)
{
    if (change->kind == CHANGE_SET)
        return json_pack("[sisss]", "set", change->element, field_name(change->field),
                         change->before, change->after);
    return json_pack("[sisii]", change->kind == CHANGE_INSERT ? "insert" : "remove",
                     change->element, element_kind_name(change->element_kind), change->parent,
                     change->index);
}

bool change_from_json(json_t *json, Change *change)
{
    const char *verb, *name, *before, *after;
    json_int_t element, parent, index;
    *change = (Change){0};
    if (json_unpack(json, "[sIs]", &verb, &element, &name) != 0 || element <= NO_ELEMENT ||
        element > ELEMENT_ID_LIMIT)
        return false;
    change->element = (ElementId)element;
    if (strcmp(verb, "set") == 0) {
        if (json_unpack(json, "[sIsss!]", &verb, &element, &name, &before, &after) != 0 ||
            !field_from_name(name, &change->field))
            return false;
        change->kind = CHANGE_SET;
        change->before = g_strdup(before);
        change->after = g_strdup(after);
        return true;
    }
    if (json_unpack(json, "[sIsII!]", &verb, &element, &name, &parent, &index) != 0 || parent < 0 ||
        parent > ELEMENT_ID_LIMIT || index < 0 || index > ELEMENT_ID_LIMIT)
        return false;
    change->kind = strcmp(verb, "insert") == 0 ? CHANGE_INSERT : CHANGE_REMOVE;
    change->parent = (ElementId)parent;
    change->index = (unsigned)index;
    return (change->kind == CHANGE_INSERT || strcmp(verb, "remove") == 0) &&
           element_kind_from_name(name, &change->element_kind);
}

static void write_element(json_t *changes, const Element *element, QueryChoice queries)
{
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (element_flag(element, field))
            json_array_append_new(
                changes, change_to_json(&(Change){CHANGE_SET, element->id, .field = field,
                                                  .before = "", .after = element->fields[field]}));
    for (unsigned i = 0, written = 0; i < element->children->len; i++) {
        const Element *child = element->children->pdata[i];
        if (child->kind == ELEMENT_QUERY && queries == WITHOUT_QUERIES)
            continue;
        json_array_append_new(changes,
                              change_to_json(&(Change){CHANGE_INSERT, child->id, child->kind,
                                                       element->id, written++}));
        write_element(changes, child, queries);
    }
}

json_t *document_to_json(const Document *document, QueryChoice queries)
{
    json_t *changes = json_array();
    write_element(changes, document_model(document), queries);
    return changes;
}

Document *document_from_json(json_t *json)
{
    g_autoptr(Document) document = document_new();
    bool fits = json_is_array(json);
    for (size_t i = 0; fits && i < json_array_size(json); i++) {
        Change change;
        fits = change_from_json(json_array_get(json, i), &change) && change_fits(&change, document);
        if (fits)
            change_apply(&change, document);
        change_clear(&change);
    }
    return fits && references_fit(document) ? g_steal_pointer(&document) : NULL;
}
