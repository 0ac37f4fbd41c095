/* Renames by trying: the edited model is analysed again, and each name must mean what it did. */
#include "core/lang/syntax.h"
#include "core/model/names.h"
#include "core/pattern/named.h"
#include "core/refactor/edits.h"

#include <string.h>

typedef struct {
    const Document *document;
    const Analysis *before;
    const GPtrArray *uses; /* of Mention, in order */
    const char *old_name, *name;
} Rename;

static Span use_span(const Rename *rename, guint index)
{
    return ((const Mention *)rename->uses->pdata[index])->span;
}

static GPtrArray *make_edits(const Rename *rename)
{
    GPtrArray *edits = edits_new();
    for (guint i = 0; i < rename->uses->len;) {
        Span first = use_span(rename, i);
        const char *old = element_text(document_find(rename->document, first.element), first.field);
        GString *text = g_string_new(NULL);
        uint32_t copied = 0;
        for (; i < rename->uses->len && spans_share_field(use_span(rename, i), first); i++) {
            g_string_append_len(text, old + copied, use_span(rename, i).start - copied);
            g_string_append(text, rename->name);
            copied = use_span(rename, i).end;
        }
        edits_add(edits, first.element, first.field,
                  g_string_free(g_string_append(text, old + copied), FALSE));
    }
    return edits;
}

/* Where a name starts once the uses before it have changed their length. */
static uint32_t moved(const Rename *rename, Span span)
{
    uint32_t start = span.start;
    for (guint i = 0; i < rename->uses->len; i++) {
        Span use = use_span(rename, i);
        if (spans_share_field(use, span) && use.start < span.start)
            start += (uint32_t)strlen(rename->name) - (use.end - use.start);
    }
    return start;
}

/* Only the two names can be affected. */
static const Mention *find_captured(const Rename *rename, const Analysis *after)
{
    unsigned count = 0;
    const Mention *mentions = analysis_all_mentions(rename->before, &count);
    for (const Mention *old = mentions; old < mentions + count; old++) {
        if (!g_str_equal(old->name, rename->old_name) && !g_str_equal(old->name, rename->name))
            continue;
        const Mention *now = analysis_mention_at(after, old->span.element, old->span.field,
                                                 moved(rename, old->span));
        if (!now || !spans_share_field(now->definition, old->definition) ||
            now->definition.start != moved(rename, old->definition))
            return old;
    }
    return NULL;
}

static bool holds_unresolved(const Rename *rename, const Node *root, ElementId element, Field field)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (g_ptr_array_add(pending, (Node *)root); pending->len;) {
        const Node *node = g_ptr_array_steal_index(pending, pending->len - 1);
        if (g_str_equal(node->text, rename->old_name) &&
            !analysis_mention_at(rename->before, element, field, node->start + 1))
            return true;
        for (uint32_t i = 0; i < node->item_count; i++)
            g_ptr_array_add(pending, (Node *)node->items[i]);
    }
    return false;
}

/* An element where an error keeps us from knowing what the old name means. */
static const Element *find_unresolved(const Rename *rename, Parser *parser, const Element *element)
{
    for (Field field = 0; field < FIELD_COUNT; field++) {
        const char *text = element_text(element, field);
        if (entry_of_field(field) == ENTRY_NONE || field == FIELD_FORMULA ||
            !strstr(text, rename->old_name))
            continue;
        g_autoptr(Syntax) words = syntax_parse(parser, ENTRY_WORDS, text);
        if (holds_unresolved(rename, words->root, element->id, field))
            return element;
    }
    for (guint i = 0; i < element->children->len; i++) {
        const Element *found = find_unresolved(rename, parser, element->children->pdata[i]);
        if (found)
            return found;
    }
    return NULL;
}

/* No text of the model can mention a location, and only its component's texts a local. */
static const Element *reach_of(const Document *document, const Mention *symbol)
{
    if (symbol->kind == SYMBOL_LOCATION)
        return NULL;
    return symbol->kind == SYMBOL_COMPONENT ? document_model(document)
                                            : document_find(document, symbol->definition.element);
}

/* The query whose named condition the new name would make invalid. */
static const Element *find_namesake(const Rename *rename, const Analysis *after)
{
    g_autoptr(GArray) all = named_conditions(rename->document);
    for (guint i = 0; i < all->len; i++) {
        const NamedCondition *named = &g_array_index(all, NamedCondition, i);
        if (g_str_equal(named->name, rename->name) && analysis_find(after, NO_ELEMENT, named->name))
            return document_find(rename->document, named->query);
    }
    return NULL;
}

static bool is_safe(const Rename *rename, const Mention *symbol, const GPtrArray *edits,
                    GError **error)
{
    g_autoptr(Parser) parser = parser_new();
    const Element *reach = reach_of(rename->document, symbol);
    bool has_errors = diagnostics_count(analysis_diagnostics(rename->before), SEVERITY_ERROR);
    const Element *unclear = reach && has_errors ? find_unresolved(rename, parser, reach) : NULL;
    if (unclear) {
        g_autofree char *place = element_full_name(rename->document, unclear);
        return refactor_refuse(error, "an error hides what '%s' means in %s; mend that first",
                               rename->old_name, place);
    }
    g_autoptr(Analysis) after = analyse_edited(rename->document, edits);
    const Diagnostic *clash = find_new_error(rename->before, after);
    if (clash && strstr(clash->message, "already"))
        return refactor_refuse(error, "%s", clash->message);
    const Element *namesake = find_namesake(rename, after);
    if (namesake) {
        g_autofree char *place = element_full_name(rename->document, namesake);
        return refactor_refuse(error, "'%s' already names a condition in %s", rename->name, place);
    }
    const Mention *captured = find_captured(rename, after);
    if (captured) {
        g_autofree char *place = element_full_name(
            rename->document, document_find(rename->document, captured->span.element));
        return refactor_refuse(error, "'%s' would then mean something else in %s", rename->name,
                               place);
    }
    return !clash || refactor_refuse(error, "that would cause an error: %s", clash->message);
}

GPtrArray *refactor_rename(const Document *document, const Analysis *analysis,
                           const Mention *symbol, const char *name, GError **error)
{
    if (symbol->definition.element == NO_ELEMENT)
        return refactor_refuse(error, "'%s' is built in, so it cannot be renamed", symbol->name);
    if (g_str_equal(name, symbol->name))
        return edits_new();
    if (name_fault(name))
        return refactor_refuse(error, "'%s' cannot be a name: %s", name, name_fault(name));
    g_autoptr(GPtrArray) uses = analysis_uses(analysis, symbol);
    Rename rename = {document, analysis, uses, symbol->name, name};
    g_autoptr(GPtrArray) edits = make_edits(&rename);
    return is_safe(&rename, symbol, edits, error) ? g_steal_pointer(&edits) : NULL;
}
