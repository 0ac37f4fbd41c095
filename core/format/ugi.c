#include "core/format/ugi.h"

#include "core/format/annotation.h"
#include "core/format/labels.h"
#include "core/model/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *keyword;
    Field field;
    bool of_edge;
} statements[] = {
    {"location", FIELD_POSITION, false}, {"branchpoint", FIELD_POSITION, false},
    {"locationName", FIELD_NAME, false}, {"invariant", FIELD_INVARIANT, false},
    {"trans", FIELD_NAILS, true},        {"select", FIELD_SELECT, true},
    {"guard", FIELD_GUARD, true},        {"sync", FIELD_SYNC, true},
    {"assign", FIELD_UPDATE, true},
};

typedef struct {
    ElementId element; /* a component for the line that opens its block */
    Field field;       /* FIELD_COUNT for such a line */
    Range whole, key, point;
    Point value;
    const char *name; /* the key that the element had; Layout owns it */
} Statement;

typedef struct {
    GArray *statements;
    GHashTable *block_ends; /* component -> the offset of its closing brace */
    GStringChunk *names;
} Layout;

static void layout_clear(Layout *layout)
{
    g_array_unref(layout->statements);
    g_hash_table_unref(layout->block_ends);
    g_string_chunk_free(layout->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

/* ElementId -> "Off" or "Off On 1", for the children of `parent`. */
static GHashTable *keys_of(const Document *document, const Element *parent)
{
    GHashTable *keys = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < parent->children->len; i++) {
        const Element *child = parent->children->pdata[i];
        if (child->kind != ELEMENT_EDGE)
            g_hash_table_insert(keys, GUINT_TO_POINTER(child->id), element_name(document, child));
    }
    g_autoptr(GPtrArray) edges = element_children(parent, ELEMENT_EDGE);
    for (unsigned i = 0; i < edges->len; i++) {
        const Element *edge = edges->pdata[i];
        const char *source =
            g_hash_table_lookup(keys, GUINT_TO_POINTER(element_reference(edge, FIELD_SOURCE)));
        const char *target =
            g_hash_table_lookup(keys, GUINT_TO_POINTER(element_reference(edge, FIELD_TARGET)));
        char *ends = g_strdup_printf("%s %s", source ? source : "?", target ? target : "?");
        unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(counts, ends)) + 1;
        g_hash_table_insert(keys, GUINT_TO_POINTER(edge->id),
                            g_strdup_printf("%s %u", ends, number));
        g_hash_table_insert(counts, ends, GUINT_TO_POINTER(number));
    }
    return keys;
}

static GHashTable *elements_by_key(const Document *document, const Element *parent)
{
    g_autoptr(GHashTable) keys = keys_of(document, parent);
    GHashTable *elements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = parent->children->len; i-- > 0;) {
        Element *child = parent->children->pdata[i];
        g_hash_table_insert(
            elements, g_strdup(g_hash_table_lookup(keys, GUINT_TO_POINTER(child->id))), child);
    }
    return elements;
}

enum { GROUP_PROCESS = 1, GROUP_KEYWORD, GROUP_KEY, GROUP_POINT, GROUP_Y };

static Range group(const GMatchInfo *match, int number)
{
    int start = -1, end = -1;
    g_match_info_fetch_pos(match, number, &start, &end);
    return start < 0 ? (Range){0} : (Range){start, end};
}

/* With one blank between its words. */
static const char *fetch_key(Layout *layout, const GMatchInfo *match, int number)
{
    g_autofree char *written = g_match_info_fetch(match, number);
    g_auto(GStrv) words = g_regex_split_simple("\\s+", written ? written : "", G_REGEX_RAW, 0);
    g_autofree char *key = g_strjoinv(" ", words);
    return g_string_chunk_insert(layout->names, key);
}

static void add_statement(Layout *layout, const GMatchInfo *match, GHashTable *elements)
{
    const char *text = g_match_info_get_string(match);
    g_autofree char *keyword = g_match_info_fetch(match, GROUP_KEYWORD);
    const char *key = fetch_key(layout, match, GROUP_KEY);
    const Element *element = g_hash_table_lookup(elements, key);
    for (size_t i = 0; element && i < G_N_ELEMENTS(statements); i++) {
        if (strcmp(keyword, statements[i].keyword) != 0 ||
            statements[i].of_edge != (element->kind == ELEMENT_EDGE))
            continue;
        Statement statement = {element->id,
                               statements[i].field,
                               group(match, 0),
                               group(match, GROUP_KEY),
                               .point = group(match, GROUP_POINT),
                               .name = key};
        statement.value =
            (Point){coordinate_from(g_ascii_strtod(text + statement.point.start, NULL)),
                    coordinate_from(g_ascii_strtod(text + group(match, GROUP_Y).start, NULL))};
        g_array_append_val(layout->statements, statement);
    }
}

static Layout parse_layout(const Document *document, const Source *source)
{
    Layout layout = {g_array_new(FALSE, FALSE, sizeof(Statement)), g_hash_table_new(NULL, NULL),
                     g_string_chunk_new(BUFSIZ)};
    /* Two blanks for the two bytes of a no-break space keep every offset. */
    g_autoptr(GString) plain = g_string_new(source->text);
    g_string_replace(plain, "\u00A0", "  ", 0);
    g_autoptr(GRegex) pattern =
        g_regex_new("process\\s++([\\w$#]++)\\s++graphinfo\\s*+\\{|\\}|"
                    "\\b(\\w++)\\s++([\\w$#]++(?:\\s++[\\w$#]++\\s++\\d++)?)\\s*+"
                    "\\(\\s*+(-?[\\d.]++\\s*+,\\s*+(-?[\\d.]++))\\s*+\\)\\s*+;",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) components = elements_by_key(document, document_model(document));
    g_autoptr(GHashTable) elements = NULL;
    g_autoptr(GMatchInfo) match = NULL;
    const Element *component = NULL;
    for (g_regex_match(pattern, plain->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        Range name = group(match, GROUP_PROCESS);
        if (group(match, GROUP_KEYWORD).end) {
            if (component)
                add_statement(&layout, match, elements);
            continue;
        }
        if (component && !name.end)
            g_hash_table_insert(layout.block_ends, GUINT_TO_POINTER(component->id),
                                GSIZE_TO_POINTER(group(match, 0).start));
        const char *text = fetch_key(&layout, match, GROUP_PROCESS);
        component = g_hash_table_lookup(components, text);
        if (!component)
            continue;
        g_clear_pointer(&elements, g_hash_table_unref);
        elements = elements_by_key(document, component);
        g_array_append_val(
            layout.statements,
            ((Statement){component->id, FIELD_COUNT, group(match, 0), .key = name, .name = text}));
    }
    return layout;
}

/* What an element's nails and labels are measured from. */
static bool origin_of(const Document *document, const Element *element, Point *origin)
{
    Point ends[2];
    if (element->kind != ELEMENT_EDGE)
        return element_position(element, origin);
    if (!edge_end_positions(document, element, ends))
        return false;
    *origin = (Point){(ends[0].x + ends[1].x) / 2, (ends[0].y + ends[1].y) / 2};
    return true;
}

static void apply(Document *document, const Layout *layout, Field field)
{
    for (unsigned i = 0; i < layout->statements->len; i++) {
        const Statement *statement = &g_array_index(layout->statements, Statement, i);
        const Element *element = document_find(document, statement->element);
        Point origin = {0};
        if (statement->field != field ||
            (field == FIELD_NAILS && !origin_of(document, element, &origin)))
            continue;
        Point point = point_add(origin, statement->value);
        const char *earlier = field == FIELD_NAILS ? element_text(element, field) : "";
        g_autofree char *text =
            g_strdup_printf("%s%s%d %d", earlier, *earlier ? " " : "", point.x, point.y);
        document_set(document, element->id, field, text);
    }
}

bool ugi_read(Reading *reading, GError **error)
{
    const Source *source = reading_open(reading, MEMBER_LAYOUT, error);
    if (!source)
        return false;
    g_auto(Layout) layout = parse_layout(reading->document, source);
    apply(reading->document, &layout, FIELD_POSITION);
    apply(reading->document, &layout, FIELD_NAILS);
    return true;
}

/* Whether the old lines for this field no longer hold, so that it is written anew. */
static bool is_outdated(const Saving *saving, const Element *element, Field field)
{
    const Element *before = saving_before(saving, element);
    Point from, to;
    bool placed = origin_of(saving->document, element, &to);
    if (!before || placed != origin_of(saving->base->document, before, &from))
        return true;
    if (field == FIELD_NAILS)
        return field_changed(before, element, field) ||
               (placed && element_flag(element, field) && (from.x != to.x || from.y != to.y));
    return element_flag(before, field) != element_flag(element, field);
}

static void update_statement(const Saving *saving, Source *source, const Layout *layout,
                             const Statement *statement, GHashTable *keys)
{
    const Element *element = document_find(saving->document, statement->element);
    void *id = GUINT_TO_POINTER(statement->element);
    Point position;
    if (!element ||
        (statement->field != FIELD_COUNT && is_outdated(saving, element, statement->field))) {
        size_t block_end = GPOINTER_TO_SIZE(g_hash_table_lookup(layout->block_ends, id));
        source_remove(source,
                      (Range){statement->whole.start, MAX(statement->whole.end, block_end + 1)});
        return;
    }
    if (strcmp(statement->name, g_hash_table_lookup(keys, id)) != 0)
        source_splice(source, statement->key, g_hash_table_lookup(keys, id));
    if (statement->field == FIELD_POSITION &&
        field_changed(saving_before(saving, element), element, FIELD_POSITION) &&
        element_position(element, &position)) {
        g_autofree char *text = g_strdup_printf("%d,%d", position.x, position.y);
        source_splice(source, statement->point, text);
    }
}

static GArray *points_for(const Document *document, const Element *element, Field field,
                          Point origin)
{
    GArray *points =
        field == FIELD_NAILS ? element_nails(element) : g_array_new(FALSE, FALSE, sizeof(Point));
    Point anchor;
    if (field != FIELD_NAILS && label_anchor(document, element, &anchor)) {
        Point point =
            point_add(anchor, field == FIELD_POSITION ? origin : label_offset(element, field));
        g_array_append_val(points, point);
    }
    for (unsigned i = 0; i < points->len; i++)
        g_array_index(points, Point, i) = point_subtract(g_array_index(points, Point, i), origin);
    return points;
}

static void print_new_statements(const Saving *saving, const Element *element, const char *key,
                                 GString *out)
{
    Point origin;
    if (!origin_of(saving->document, element, &origin))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++) {
        Field field = statements[i].field;
        if (!element_flag(element, field) || !is_outdated(saving, element, field) ||
            (field == FIELD_POSITION &&
             strcmp(statements[i].keyword, element_kind_name(element->kind)) != 0))
            continue;
        g_autoptr(GArray) points = points_for(saving->document, element, field, origin);
        for (unsigned j = 0; j < points->len; j++)
            g_string_append_printf(out, "%s %s (%d,%d);\n", statements[i].keyword, key,
                                   g_array_index(points, Point, j).x,
                                   g_array_index(points, Point, j).y);
    }
}

static void add_new_statements(const Saving *saving, Source *source, const Layout *layout,
                               const Element *component, GHashTable *keys)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (unsigned i = 0; i < component->children->len; i++) {
        const Element *child = component->children->pdata[i];
        print_new_statements(saving, child, g_hash_table_lookup(keys, GUINT_TO_POINTER(child->id)),
                             lines);
    }
    if (lines->len == 0)
        return;
    size_t block_end =
        GPOINTER_TO_SIZE(g_hash_table_lookup(layout->block_ends, GUINT_TO_POINTER(component->id)));
    g_autofree char *block = g_strdup_printf("process %s graphinfo {\n%s}\n",
                                             element_text(component, FIELD_NAME), lines->str);
    source_insert(source, block_end ? block_end : source->length, block_end ? lines->str : block);
}

static void copy_key(void *id, void *key, void *keys)
{
    g_hash_table_insert(keys, id, g_strdup(key));
}

bool ugi_write(const Saving *saving, GError **error)
{
    const Element *model = document_model(saving->document);
    Source *source = reading_source_or(saving->base, MEMBER_LAYOUT, "");
    g_auto(Layout) layout = parse_layout(saving->base->document, source);
    g_autoptr(GHashTable) keys = keys_of(saving->document, model);
    for (unsigned i = 0; i < model->children->len; i++) {
        g_autoptr(GHashTable) own = keys_of(saving->document, model->children->pdata[i]);
        g_hash_table_foreach(own, copy_key, keys);
        add_new_statements(saving, source, &layout, model->children->pdata[i], keys);
    }
    for (unsigned i = 0; i < layout.statements->len; i++)
        update_statement(saving, source, &layout, &g_array_index(layout.statements, Statement, i),
                         keys);
    if (source->splices->len == 0 && !g_hash_table_contains(saving->base->sources, MEMBER_LAYOUT))
        return true;
    return saving_emit(saving, MEMBER_LAYOUT, source, error);
}
