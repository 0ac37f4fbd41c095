/* Writing one state or transition of an XTA file. */
#include "core/format/comments.h"
#include "core/format/xta.h"
#include "core/model/names.h"

#include <string.h>

/* Returns whether the text ends inside a // comment. */
static bool copy_code(const char *text, GString *code)
{
    for (const char *at = text; *at;) {
        size_t length = comment_length(at);
        if (length && at[1] == '/' && !at[length])
            return true;
        if (!length || is_open_comment(at)) {
            length = code_length(at);
            if (!g_ascii_isspace(*at))
                g_string_append_len(code, at, (gssize)length);
        }
        at += length;
    }
    return false;
}

char *xta_code(const char *text)
{
    GString *code = g_string_new(NULL);
    copy_code(text, code);
    return g_string_free(code, FALSE);
}

char *xta_closed(const char *text)
{
    g_autofree char *stripped = g_strchomp(g_strdup(text + strspn(text, "\n")));
    g_autoptr(GString) code = g_string_new(NULL);
    return g_strconcat(stripped, copy_code(stripped, code) ? "\n" : "", NULL);
}

static bool has_code(const Element *element, Field field)
{
    g_autofree char *code = xta_code(element_text(element, field));
    return *code;
}

/* A label that is all comment goes without its keyword. */
static void print_label(const Element *edge, int label, GString *out)
{
    Field field = xta_labels[label].field;
    g_autofree char *text = xta_closed(element_text(edge, field));
    if (has_code(edge, field))
        g_string_append_printf(out, " %s %s;", xta_labels[label].keyword, text);
    else if (*text)
        g_string_append_printf(out, " %s", text);
}

static void print_braces(const Element *element, GString *out)
{
    if (element->kind == ELEMENT_EDGE) {
        g_string_append_c(out, '{');
        for (int label = 0; label < XTA_LABEL_COUNT; label++)
            print_label(element, label, out);
        g_string_append(out, " }");
        return;
    }
    g_autofree char *invariant = xta_closed(element_text(element, FIELD_INVARIANT));
    g_autofree char *rate = xta_closed(element_text(element, FIELD_RATE));
    if (has_code(element, FIELD_RATE))
        g_string_append_printf(out, "{%s; %s}", invariant, rate);
    else
        g_string_append_printf(out, has_code(element, FIELD_INVARIANT) ? "{%s%s}" : "%s%s",
                               invariant, rate);
}

static char *annotation_comment(const Element *element)
{
    g_autofree char *line = annotation_line(element, XTA_ANNOTATED);
    return line ? g_strdup_printf(" /* %s */", line) : g_strdup("");
}

/* NULL if the edge has no such end. */
static char *end_name(const Document *document, const Element *edge, Field end)
{
    const Element *node = document_find(document, element_reference(edge, end));
    return node ? element_name(document, node) : NULL;
}

static const char *arrow_of(const Element *edge)
{
    return element_flag(edge, FIELD_UNCONTROLLED) ? "-u->" : "->";
}

char *xta_item_text(const Document *document, const Element *element)
{
    bool edge = element->kind == ELEMENT_EDGE;
    g_autofree char *name =
        edge ? end_name(document, element, FIELD_SOURCE) : element_name(document, element);
    g_autofree char *target = end_name(document, element, FIELD_TARGET);
    g_autofree char *annotation = annotation_comment(element);
    g_autoptr(GString) braces = g_string_new(NULL);
    print_braces(element, braces);
    if (edge)
        return g_strdup_printf("%s %s %s %s%s", name, arrow_of(element), target, braces->str,
                               annotation);
    return g_strconcat(name, braces->len ? " " : "", braces->str, annotation, NULL);
}

static void rewrite_braces(Source *source, const XtaItem *item, const Element *element)
{
    g_autoptr(GString) braces = g_string_new(NULL);
    print_braces(element, braces);
    Range range = item->braces;
    if (braces->len == 0 && source->text[range.start - 1] == ' ')
        range.start--;
    if (braces->len > 0 && range.start == range.end)
        g_string_prepend_c(braces, ' ');
    source_splice(source, range, braces->str);
}

static void rewrite_field(const Saving *saving, const Element *element, Field field)
{
    g_autofree char *text = xta_closed(element_text(element, field));
    passage_rewrite(reading_passage(saving->base, element->id, field), text);
}

static void update_labels(const Saving *saving, const Element *before, const Element *edge)
{
    Place place = reading_place(saving->base, edge->id);
    const XtaItem *item = place.syntax;
    size_t after_previous = item->braces.start + 1;
    for (int label = 0; label < XTA_LABEL_COUNT; label++) {
        Field field = xta_labels[label].field;
        Range old = item->labels[label];
        bool changed = field_changed(before, edge, field);
        if (changed && item->irregular) {
            rewrite_braces(place.source, item, edge);
            return;
        }
        if (changed && old.end && has_code(edge, field)) {
            rewrite_field(saving, edge, field);
        } else if (changed) {
            g_autoptr(GString) text = g_string_new(NULL);
            print_label(edge, label, text);
            source_insert(place.source, after_previous, text->str);
            if (old.end)
                source_remove(place.source, old);
        }
        after_previous = old.end ? old.end : after_previous;
    }
}

static void update_edge(const Saving *saving, const Element *before, const Element *edge,
                        const char *inherited)
{
    Place place = reading_place(saving->base, edge->id);
    const XtaItem *item = place.syntax;
    g_autofree char *source = end_name(saving->document, edge, FIELD_SOURCE);
    g_autofree char *target = end_name(saving->document, edge, FIELD_TARGET);
    bool implied = item->source.start == item->source.end;
    if (source && !(implied && g_strcmp0(source, inherited) == 0)) {
        g_autofree char *text = g_strconcat(source, implied ? " " : "", NULL);
        source_splice(place.source, item->source, text);
    }
    if (field_changed(before, edge, FIELD_UNCONTROLLED))
        source_splice(place.source, item->arrow, arrow_of(edge));
    if (target)
        source_splice(place.source, item->name, target);
    update_labels(saving, before, edge);
}

static void update_node(const Saving *saving, const Element *before, const Element *node)
{
    Place place = reading_place(saving->base, node->id);
    const XtaItem *item = place.syntax;
    g_autofree char *name = element_name(saving->document, node);
    source_splice(place.source, item->name, name);
    bool invariant_changed = field_changed(before, node, FIELD_INVARIANT);
    bool stays = has_code(before, FIELD_INVARIANT) && has_code(node, FIELD_INVARIANT);
    if (field_changed(before, node, FIELD_RATE) || (invariant_changed && !stays))
        rewrite_braces(place.source, item, node);
    else if (invariant_changed)
        rewrite_field(saving, node, FIELD_INVARIANT);
}

void xta_update_item(const Saving *saving, const Element *element, const char *inherited)
{
    const Element *before = saving_before(saving, element);
    Place place = reading_place(saving->base, element->id);
    if (element->kind == ELEMENT_EDGE)
        update_edge(saving, before, element, inherited);
    else
        update_node(saving, before, element);
    if (fields_changed(before, element, XTA_ANNOTATED)) {
        g_autofree char *annotation = annotation_comment(element);
        source_splice(place.source, ((XtaItem *)place.syntax)->annotation, annotation);
    }
}
