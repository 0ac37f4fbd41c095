#include "tests/bench/enlarge.h"

#include "core/network/analysis.h"

#include <string.h>

enum { PIXELS_APART = 200 };

typedef struct {
    Document *document;
    const Analysis *analysis; /* NULL if only the names of locations change */
    char suffix[16];
    int shift;       /* downwards */
    GHashTable *ids; /* of the original's elements, to their copies' */
} Copying;

static char *renamed_text(const Copying *copying, const Element *element, Field field)
{
    GString *text = g_string_new(element_text(element, field));
    if (field == FIELD_NAME || field == FIELD_FILE_ID)
        return g_string_free(g_string_append(text, text->len ? copying->suffix : ""), FALSE);
    unsigned count = 0;
    const Mention *mentions =
        copying->analysis ? analysis_mentions(copying->analysis, element->id, field, &count) : NULL;
    while (count-- > 0)
        if (mentions[count].definition.element != NO_ELEMENT)
            g_string_insert(text, mentions[count].span.end, copying->suffix);
    return g_string_free(text, FALSE);
}

static ElementId copy_of(const Copying *copying, ElementId original)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(copying->ids, GUINT_TO_POINTER(original)));
}

static void shift_points(const Copying *copying, const Element *element, ElementId id)
{
    g_autoptr(GArray) points = element_nails(element);
    Point position;
    if (element_position(element, &position))
        g_array_append_val(points, position);
    for (unsigned i = 0; i < points->len; i++)
        g_array_index(points, Point, i).y += copying->shift;
    g_autofree char *text = points_text((Point *)points->data, points->len);
    document_set(copying->document, id, element_is_node(element) ? FIELD_POSITION : FIELD_NAILS,
                 text);
}

static void copy_children(const Copying *copying, const Element *original, ElementId parent)
{
    for (unsigned i = 0; i < original->children->len; i++) {
        const Element *child = original->children->pdata[i];
        ElementId id = document_insert(copying->document, NO_ELEMENT, child->kind, parent, AT_END);
        g_hash_table_insert(copying->ids, GUINT_TO_POINTER(child->id), GUINT_TO_POINTER(id));
        copy_children(copying, child, id);
    }
    for (unsigned i = 0; i < original->children->len; i++) {
        const Element *child = original->children->pdata[i];
        ElementId id = copy_of(copying, child->id);
        for (Field field = 0; field < FIELD_COUNT; field++) {
            g_autofree char *text = renamed_text(copying, child, field);
            if (field_is_reference(field))
                document_set_reference(copying->document, id, field,
                                       copy_of(copying, element_reference(child, field)));
            else
                document_set(copying->document, id, field, text);
        }
        shift_points(copying, child, id);
    }
}

/* Moves the processes of the system line in `text` to `processes`. */
static void cut_system_line(GString *text, GString *processes)
{
    g_autoptr(GRegex) line = g_regex_new(
        "(?://.*|/\\*[\\s\\S]*?\\*/)(*SKIP)(*FAIL)|\\bsystem\\b([^;]*);", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start, end;
    if (!g_regex_match(line, text->str, 0, &match))
        return;
    g_autofree char *names = g_match_info_fetch(match, 1);
    g_string_append_printf(processes, "%s%s", processes->len ? ",\n" : "", names);
    g_match_info_fetch_pos(match, 0, &start, &end);
    g_string_truncate(text, start);
}

Document *enlarge_by_copies(const Document *original, int factor)
{
    static const Field fields[] = {FIELD_DECLARATIONS, FIELD_INSTANTIATION, FIELD_SYSTEM};
    g_autoptr(Analysis) analysis = analysis_new(original);
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) processes = g_string_new(NULL);
    Copying copying = {document_new(), analysis, .ids = ids};
    for (int copy = 0; copy < factor; copy++) {
        g_snprintf(copying.suffix, sizeof copying.suffix, "_%03d", copy);
        copy_children(&copying, document_model(original), MODEL_ELEMENT);
        for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
            g_autofree char *renamed = renamed_text(&copying, document_model(original), fields[i]);
            g_autoptr(GString) text = g_string_new(renamed);
            if (fields[i] == FIELD_SYSTEM)
                cut_system_line(text, processes);
            if (fields[i] == FIELD_SYSTEM && copy == factor - 1)
                g_string_append_printf(text, "system %s;", processes->str);
            g_string_prepend(text, element_text(document_model(copying.document), fields[i]));
            document_set(copying.document, MODEL_ELEMENT, fields[i],
                         g_string_append(text, *renamed ? "\n" : "")->str);
        }
    }
    return copying.document;
}

static int height_of(const Element *component)
{
    int top = G_MAXINT, bottom = G_MININT;
    for (unsigned i = 0; i < component->children->len; i++) {
        Point position;
        if (element_position(component->children->pdata[i], &position)) {
            top = MIN(top, position.y);
            bottom = MAX(bottom, position.y);
        }
    }
    return bottom < top ? 0 : bottom - top;
}

Document *enlarge_automata(const Document *original, int factor)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) components = element_children(document_model(original), ELEMENT_COMPONENT);
    Copying copying = {document_copy(original), .ids = ids};
    for (unsigned i = 0; i < components->len; i++) {
        const Element *component = components->pdata[i];
        ElementId initial = element_reference(component, FIELD_INITIAL), previous = initial;
        for (int copy = 1; copy < factor; copy++) {
            g_snprintf(copying.suffix, sizeof copying.suffix, "_%03d", copy);
            copying.shift = copy * (height_of(component) + PIXELS_APART);
            copy_children(&copying, component, component->id);
            ElementId edge =
                document_insert(copying.document, NO_ELEMENT, ELEMENT_EDGE, component->id, AT_END);
            document_set_reference(copying.document, edge, FIELD_SOURCE, previous);
            previous = copy_of(&copying, initial);
            document_set_reference(copying.document, edge, FIELD_TARGET, previous);
        }
    }
    return copying.document;
}
