/* Changes which component an instance runs, and which component is the main one. */
#include "core/model/names.h"
#include "core/refactor/outset.h"

#include <string.h>

bool restructure_may_contain(const Document *document, const Element *outer, const Element *inner,
                             GError **error)
{
    g_autoptr(Hierarchy) hierarchy = hierarchy_new(document);
    const char *name = element_text(outer, FIELD_NAME);
    if (outer == inner)
        return refactor_refuse(error, "%s cannot contain itself", name);
    if (hierarchy_contains(hierarchy, hierarchy_part(hierarchy, inner),
                           hierarchy_part(hierarchy, outer)))
        return refactor_refuse(error, "%s contains %s, so %s would contain itself",
                               element_text(inner, FIELD_NAME), name, name);
    return true;
}

char *restructure_instance_name(const Document *document, const Element *owner,
                                const char *component)
{
    g_autoptr(Analysis) analysis = analysis_new(document);
    g_autoptr(GHashTable) words = words_in_use(analysis);
    for (guint i = 0; i < owner->children->len; i++)
        g_hash_table_add(words, g_strdup(element_text(owner->children->pdata[i], FIELD_NAME)));
    g_autofree char *wanted = g_strdup(component);
    for (char *c = wanted; g_ascii_isupper(*c); c++)
        *c = g_ascii_tolower(*c);
    return g_strdup(words_take(words, wanted));
}

typedef struct {
    const Outset *outset;
    ElementId instance;
    const Element *component;
} Replacement;

static const Element *counterpart_in(const Element *component, const Document *document,
                                     const Element *location)
{
    const char *name = element_text(location, FIELD_NAME);
    for (guint i = 0; *name && i < component->children->len; i++) {
        const Element *other = component->children->pdata[i];
        if (other->kind == ELEMENT_LOCATION && g_str_equal(element_text(other, FIELD_NAME), name))
            return other;
    }
    for (Field role = FIELD_INITIAL; role <= FIELD_FINAL; role++)
        if (element_reference(location->parent, role) == location->id)
            return document_find(document, element_reference(component, role));
    return NULL;
}

static char *with_counterpart(const Reference *reference, void *data)
{
    const Replacement *replacement = data;
    const Document *document = replacement->outset->document;
    const Element *instance = reference->instance->element;
    if (!instance || instance->id != replacement->instance ||
        reference->member->kind != SYMBOL_LOCATION)
        return NULL;
    const Element *other =
        counterpart_in(replacement->component, document,
                       document_find(document, reference->member->definition.element));
    if (!other)
        return NULL;
    const char *name = element_text(other, FIELD_NAME);
    return g_strconcat(reference->path, ".",
                       name_fault(name) ? element_text(other, FIELD_FILE_ID) : name, NULL);
}

bool restructure_replace_component(History *history, ElementId instance, ElementId component,
                                   GPtrArray *notes, GError **error)
{
    g_auto(Outset) outset = outset_take(history, notes);
    Replacement replacement = {&outset, instance, document_find(outset.document, component)};
    if (!restructure_may_contain(outset.document, document_find(outset.document, instance)->parent,
                                 replacement.component, error))
        return false;
    history_set(history, instance, FIELD_COMPONENT,
                element_text(replacement.component, FIELD_NAME));
    if (!element_flag(replacement.component, FIELD_PARAMETERS))
        history_set(history, instance, FIELD_ARGUMENTS, "");
    outset_reword_queries(&outset, with_counterpart, &replacement);
    return outset_review(&outset, false, error);
}

/* NULL unless the component runs exactly once. */
static const Instance *only_instance(const Hierarchy *hierarchy, ElementId component)
{
    const Instance *found = NULL;
    for (guint i = 0; i < hierarchy->instances->len; i++) {
        const Instance *instance = hierarchy->instances->pdata[i];
        if (instance->part->component->id == component && found)
            return NULL;
        found = instance->part->component->id == component ? instance : found;
    }
    return found;
}

typedef struct {
    const Instance *risen;  /* the new main component in the old tree, or NULL */
    const Instance *sunken; /* the old main component in the new tree, or NULL */
} Succession;

static char *with_new_root(const Reference *reference, void *data)
{
    const Succession *succession = data;
    const Instance *instance = reference->instance, *risen = succession->risen;
    const Mention *member = reference->member;
    if (succession->sunken)
        return instance->parent
                   ? g_strjoin(".", succession->sunken->path, instance->path, member->name, NULL)
                   : g_strjoin(".", succession->sunken->path, member->name, NULL);
    if (instance == risen && member->kind != SYMBOL_LOCATION && member->definition.element)
        return g_strdup(member->name);
    if (instance == risen)
        return g_strjoin(".", element_text(risen->part->component, FIELD_NAME), member->name, NULL);
    for (const Instance *above = instance->parent; risen && above; above = above->parent)
        if (above == risen)
            return g_strjoin(".", instance->path + strlen(risen->path) + 1, member->name, NULL);
    return NULL;
}

static int by_start(const void *a, const void *b)
{
    return (((const Span *)a)->start > ((const Span *)b)->start) -
           (((const Span *)a)->start < ((const Span *)b)->start);
}

/* Of Span, in order and perhaps repeated: the globals that anything but their owner needs. */
static GArray *shared_globals(const Outset *outset, const Element *owner)
{
    GArray *shared = g_array_new(FALSE, FALSE, sizeof(Span));
    for (guint i = 0; i < owner->parent->children->len; i++) {
        const Element *user = owner->parent->children->pdata[i];
        if (user == owner)
            continue;
        g_autoptr(GArray) needed =
            refactor_needed_declarations(outset->document, outset->analysis, user->id);
        g_array_append_vals(shared, needed->data, needed->len);
    }
    g_array_sort(shared, by_start);
    return shared;
}

static void hand_over_globals(const Outset *outset, const Element *from, const Element *to)
{
    const char *text = element_text(from, FIELD_DECLARATIONS);
    g_autoptr(GArray) shared = shared_globals(outset, from);
    g_autoptr(GString) moved = g_string_new(NULL);
    Splicer splicer = splicer_start(text, 0, strlen(text));
    for (guint i = 0; i < shared->len; i++) {
        Span span = g_array_index(shared, Span, i);
        if (span.start < splicer.copied)
            continue;
        /* A comment on the rest of the line goes along. */
        uint32_t end = span.end + strspn(text + span.end, " \t");
        end += g_str_has_prefix(text + end, "//") ? strcspn(text + end, "\n") : 0;
        g_string_append_printf(moved, "%.*s\n", (int)(end - span.start), text + span.start);
        splicer_replace(&splicer, span.start, end + (text[end] == '\n'), "");
    }
    g_autofree char *rest = splicer_finish(&splicer);
    if (moved->len == 0)
        return;
    history_set(outset->history, from->id, FIELD_DECLARATIONS, rest);
    history_set(outset->history, to->id, FIELD_DECLARATIONS,
                g_string_append(moved, element_text(to, FIELD_DECLARATIONS))->str);
    outset_note(outset, "the globals that others use moved from %s to %s",
                element_text(from, FIELD_NAME), element_text(to, FIELD_NAME));
}

bool restructure_choose_main(History *history, ElementId component, GPtrArray *notes,
                             GError **error)
{
    g_auto(Outset) outset = outset_take(history, notes);
    const Element *chosen = document_find(outset.document, component);
    const Instance *old = hierarchy_main(outset.hierarchy);
    if (old && old->part->component == chosen)
        return true;
    const char *parameters = element_text(chosen, FIELD_PARAMETERS);
    if (parameters[strspn(parameters, " \t\n")])
        return refactor_refuse(error,
                               "%s has parameters, and nothing gives arguments to the main "
                               "component; declare constants instead",
                               element_text(chosen, FIELD_NAME));
    history_set_reference(history, MODEL_ELEMENT, FIELD_MAIN, component);
    if (!old)
        return true;
    hand_over_globals(&outset, old->part->component, chosen);
    g_autoptr(Hierarchy) now = hierarchy_new(history_document(history));
    Succession succession = {only_instance(outset.hierarchy, component),
                             only_instance(now, old->part->component->id)};
    outset_reword_queries(&outset, with_new_root, &succession);
    return outset_review(&outset, false, error);
}
