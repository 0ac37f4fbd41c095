/* What tazone reads without doubt, but UPPAAL's verifier refuses for the way that it is written,
 * and the labels that both pass over. */
#include "core/format/comments.h"
#include "core/format/xml.h"

#include <string.h>

#define REFUSED "UPPAAL's verifier refuses this file: "

static void check_order(const XmlNode *node, Span span, GPtrArray *diagnostics)
{
    const XmlNode *previous = NULL;
    for (unsigned i = 0; i < node->children->len; i++) {
        const XmlNode *child = node->children->pdata[i];
        if (!xml_may_precede(node->name, child->name, child->name))
            continue;
        if (previous && !xml_may_precede(node->name, previous->name, child->name)) {
            diagnostics_add(diagnostics, SEVERITY_ERROR, span, REFUSED "<%s> must come before <%s>",
                            child->name, previous->name);
            return;
        }
        previous = child;
    }
}

static bool uses_selected_name(const char *text, const char *select)
{
    g_auto(GStrv) parts = g_regex_split_simple("(?:^|,)\\s*(\\w+)\\s*:", select, 0, 0);
    for (unsigned i = 1; i < g_strv_length(parts); i += 2) {
        g_autofree char *word = g_strdup_printf("(?<![\\w.])%s\\b", parts[i]);
        if (g_regex_match_simple(word, text, 0, 0))
            return true;
    }
    return false;
}

static void check_select(const Reading *reading, const Element *edge, GPtrArray *diagnostics)
{
    const Passage *select = reading_passage(reading, edge->id, FIELD_SELECT);
    for (Field field = FIELD_GUARD; select && field <= FIELD_PROBABILITY; field++) {
        const Passage *label = reading_passage(reading, edge->id, field);
        if (label && passage_file_offset(label, 0) < passage_file_offset(select, 0) &&
            uses_selected_name(label->text->str, select->text->str))
            diagnostics_add(diagnostics, SEVERITY_ERROR,
                            (Span){edge->id, FIELD_SELECT, 0, select->text->len},
                            REFUSED "the select label must come before the %s that uses its name",
                            field_name(field));
    }
}

static void check_line_ends(const XmlNode *holder, Span span, GPtrArray *diagnostics)
{
    xmlChar *content = xmlNodeGetContent(holder->parsed);
    const char *text = content ? (const char *)content : "", *at = text;
    while (*at && (*at != '\r' || at[1] == '\n'))
        at += comment_length(at) ? comment_length(at) : code_length(at);
    if (*at) {
        g_autofree char *before = text_with_unix_lines(text, at - text);
        span.start = span.end = strlen(before);
        diagnostics_add(diagnostics, SEVERITY_ERROR, span,
                        REFUSED "remove this lone carriage return (&#13;)");
    }
    xmlFree(content);
}

/* A generator's slip, such as "synchronization", would otherwise change the model in silence. */
static void check_unread_labels(const XmlNode *node, const Element *element, GPtrArray *diagnostics)
{
    static const char *const MEANT[] = {
        "assign", "assignment",      "guard",           "invariant", "select",
        "sync",   "synchronisation", "synchronization", "update",    NULL};
    for (unsigned i = 0; i < node->children->len; i++) {
        const XmlNode *child = node->children->pdata[i];
        bool is_read = false;
        for (const XmlText *text = xml_texts; text->tag; text++)
            is_read |= text->owner == element->kind && xml_holds(child, text);
        g_autofree char *kind = xml_is(child, "label") ? xml_attribute(child, "kind") : NULL;
        g_autofree char *word = g_ascii_strdown(kind ? kind : child->name, -1);
        if (!is_read && g_strv_contains(MEANT, word))
            diagnostics_add(diagnostics, SEVERITY_WARNING,
                            (Span){.element = element->id, .field = FIELD_COUNT},
                            kind ? "UPPAAL has no label of kind \"%s\" here, so it is ignored"
                                 : "UPPAAL has no element <%s>, so it is ignored",
                            kind ? kind : child->name);
    }
}

static void check_element(const Reading *reading, const Element *element, GPtrArray *diagnostics)
{
    const XmlNode *node = reading_place(reading, element->id).syntax;
    if (element->kind == ELEMENT_QUERY)
        return;
    check_order(node, (Span){.element = element->id, .field = FIELD_COUNT}, diagnostics);
    check_select(reading, element, diagnostics);
    check_unread_labels(node, element, diagnostics);
    for (const XmlText *text = xml_texts; text->tag; text++)
        for (unsigned i = 0; text->owner == element->kind && !text->trimmed &&
                             text->field != FIELD_COMMENT && i < node->children->len;
             i++)
            if (xml_holds(node->children->pdata[i], text))
                check_line_ends(node->children->pdata[i],
                                (Span){.element = element->id, .field = text->field}, diagnostics);
    for (unsigned i = 0; i < element->children->len; i++)
        check_element(reading, element->children->pdata[i], diagnostics);
}

void xml_faults(const Reading *reading, GPtrArray *diagnostics)
{
    check_element(reading, document_model(reading->document), diagnostics);
}
