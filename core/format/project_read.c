/* From the JSON files of a project to a document. */
#include "core/format/project.h"

#include <string.h>

/* After the first error nothing more is reported, and what was read is thrown away. */
typedef struct {
    Reading *reading;
    Document *document;
    GError *error;
} Reader;

static const JsonNode *checked(Reader *reader, const JsonNode *node, json_type type,
                               const char *what)
{
    if (!node || json_typeof(node->value) == type ||
        (type == JSON_TRUE && json_is_false(node->value)))
        return node;
    const char *wanted = type == JSON_STRING   ? "a string"
                         : type == JSON_REAL   ? "a number"
                         : type == JSON_ARRAY  ? "an array"
                         : type == JSON_OBJECT ? "an object"
                                               : "true or false";
    if (!reader->error)
        fail_at(&reader->error, node->source, node->range.start, "%s must be %s", what, wanted);
    return NULL;
}

/* NULL if it is absent or of another type. JSON_TRUE stands for both truth values. */
static const JsonNode *member(Reader *reader, const JsonNode *object, const char *key,
                              json_type type)
{
    const JsonNode *node = json_text_member(object, key);
    g_autofree char *what = node ? g_strdup_printf("\"%s\"", key) : NULL;
    return checked(reader, node, type, what);
}

/* Object `index` of an array; NULL after the last. */
static const JsonNode *item(Reader *reader, const JsonNode *array, unsigned index)
{
    return array && index < array->children->len
               ? checked(reader, array->children->pdata[index], JSON_OBJECT, "this item")
               : NULL;
}

/* The index of the member's text among the words; 0 if it is absent. */
static int choice(Reader *reader, const JsonNode *object, const char *key, const char *const *words)
{
    const JsonNode *node = member(reader, object, key, JSON_STRING);
    for (int i = 0; node && words[i]; i++)
        if (g_ascii_strcasecmp(json_string_value(node->value), words[i]) == 0)
            return i;
    g_autofree char *list = g_strjoinv(", ", (char **)words);
    if (node && !reader->error)
        fail_at(&reader->error, node->source, node->range.start, "\"%s\" must be one of %s", key,
                list);
    return 0;
}

static void read_field(Reader *reader, ElementId id, Field field, const JsonNode *object,
                       const char *key)
{
    const JsonNode *node =
        member(reader, object, key, field_is_flag(field) ? JSON_TRUE : JSON_STRING);
    if (node && field_is_flag(field))
        document_set(reader->document, id, field, json_is_true(node->value) ? "yes" : "");
    else if (node)
        reading_set(reader->reading, id, field, json_text_passage(node));
}

static void read_extras(Reader *reader, ElementId id, const JsonNode *object, const char *key)
{
    const JsonNode *extras = member(reader, object, key, JSON_OBJECT);
    FieldSet fields = project_extra_fields(document_find(reader->document, id)->kind);
    for (Field field = 0; extras && field < FIELD_COUNT; field++)
        if (fields & FIELD_BIT(field))
            read_field(reader, id, field, extras, field_name(field));
}

static ElementId read_element(Reader *reader, ElementKind kind, ElementId parent,
                              const JsonNode *object)
{
    ElementId id = reading_add(reader->reading, kind, parent,
                               (Place){object->source, object->range, (void *)object});
    for (const ProjectText *text = project_texts; text->key; text++)
        if (text->owner == kind)
            read_field(reader, id, text->field, object, text->key);
    if ((kind == ELEMENT_COMPONENT || kind == ELEMENT_LOCATION) &&
        json_text_member(object, "color")) {
        const JsonNode *owner = reading_place(reader->reading, parent).syntax;
        document_set(reader->document, id, FIELD_COLOUR,
                     project_colour(project_colour_number(object->value),
                                    owner ? project_colour_number(owner->value) : 0));
    }
    read_extras(reader, id, object, ANNOTATION_KEY);
    return id;
}

static bool read_point(Reader *reader, const JsonNode *object, Point *point)
{
    return member(reader, object, "x", JSON_REAL) && member(reader, object, "y", JSON_REAL) &&
           project_point(object->value, point);
}

/* The key in the table of a component's nodes. */
static char *node_key(ElementKind kind, const char *id)
{
    return g_strconcat(project_end_word(kind), " ", id, NULL);
}

static ElementId read_node(Reader *reader, ElementKind kind, ElementId component,
                           const JsonNode *object, GHashTable *nodes)
{
    static const char *const urgencies[] = {"NORMAL", "URGENT", "COMMITTED", NULL};
    static const char *const as_field[] = {"", "urgent", "committed"};
    if (!object)
        return NO_ELEMENT;
    ElementId id = read_element(reader, kind, component, object);
    Point corner;
    if (read_point(reader, object, &corner)) {
        Point centre = point_add(corner, project_centre_offset(kind));
        g_autofree char *position = points_text(&centre, 1);
        document_set(reader->document, id, FIELD_POSITION, position);
    }
    if (kind == ELEMENT_LOCATION)
        document_set(reader->document, id, FIELD_URGENCY,
                     as_field[choice(reader, object, "urgency", urgencies)]);
    g_autofree char *key = node_key(kind, project_node_id(document_find(reader->document, id)));
    if (!g_hash_table_contains(nodes, key))
        g_hash_table_insert(nodes, g_steal_pointer(&key), GUINT_TO_POINTER(id));
    return id;
}

static ElementId read_end(Reader *reader, const JsonNode *edge, Field end, GHashTable *nodes)
{
    static const ElementKind kinds[] = {ELEMENT_LOCATION, ELEMENT_INSTANCE, ELEMENT_FORK};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *name = g_strconcat(field_name(end), "_", project_end_word(kinds[i]), NULL);
        const JsonNode *node = member(reader, edge, name, JSON_STRING);
        g_autofree char *key = node ? node_key(kinds[i], json_string_value(node->value)) : NULL;
        if (key && g_hash_table_contains(nodes, key))
            return GPOINTER_TO_UINT(g_hash_table_lookup(nodes, key));
    }
    return NO_ELEMENT;
}

static void read_edge(Reader *reader, ElementId component, const JsonNode *object,
                      GHashTable *nodes)
{
    ElementId id = read_element(reader, ELEMENT_EDGE, component, object);
    for (Field end = FIELD_SOURCE; end <= FIELD_TARGET; end++)
        document_set_reference(reader->document, id, end, read_end(reader, object, end, nodes));
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Point));
    const JsonNode *nails = member(reader, object, "nails", JSON_ARRAY), *nail;
    Point point;
    for (unsigned i = 0; (nail = item(reader, nails, i)); i++)
        if (!project_is_anchor(nail->value) && read_point(reader, nail, &point))
            g_array_append_val(points, point);
    g_autofree char *text = points_text((Point *)points->data, points->len);
    document_set(reader->document, id, FIELD_NAILS, text);
}

static void read_automaton(Reader *reader, ElementId id, const JsonNode *root)
{
    static const char *const jork_types[] = {"FORK", "JOIN", NULL};
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const JsonNode *object = member(reader, root, "initial_location", JSON_OBJECT);
    document_set_reference(reader->document, id, FIELD_INITIAL,
                           read_node(reader, ELEMENT_LOCATION, id, object, nodes));
    const JsonNode *array = member(reader, root, "locations", JSON_ARRAY);
    for (unsigned i = 0; (object = item(reader, array, i)); i++)
        read_node(reader, ELEMENT_LOCATION, id, object, nodes);
    object = member(reader, root, "final_location", JSON_OBJECT);
    document_set_reference(reader->document, id, FIELD_FINAL,
                           read_node(reader, ELEMENT_LOCATION, id, object, nodes));
    array = member(reader, root, "jorks", JSON_ARRAY);
    for (unsigned i = 0; (object = item(reader, array, i)); i++)
        read_node(reader, choice(reader, object, "type", jork_types) ? ELEMENT_JOIN : ELEMENT_FORK,
                  id, object, nodes);
    array = member(reader, root, "sub_components", JSON_ARRAY);
    for (unsigned i = 0; (object = item(reader, array, i)); i++)
        read_node(reader, ELEMENT_INSTANCE, id, object, nodes);
    array = member(reader, root, "edges", JSON_ARRAY);
    for (unsigned i = 0; (object = item(reader, array, i)); i++)
        read_edge(reader, id, object, nodes);
}

static void read_component(Reader *reader, const JsonNode *root)
{
    ElementId id = read_element(reader, ELEMENT_COMPONENT, MODEL_ELEMENT, root);
    const JsonNode *included = member(reader, root, "include_in_periodic_check", JSON_TRUE);
    document_set(reader->document, id, FIELD_EXCLUDED,
                 included && json_is_false(included->value) ? "yes" : "");
    read_extras(reader, MODEL_ELEMENT, root, PROJECT_ANNOTATION_KEY);
    read_automaton(reader, id, root);
}

/* Where several claim it, none is main: a guess would be a guess at the verdict. */
static void choose_main(Reader *reader)
{
    g_autoptr(GPtrArray) components =
        element_children(document_model(reader->document), ELEMENT_COMPONENT);
    ElementId chosen = NO_ELEMENT;
    unsigned claims = 0;
    for (unsigned i = 0; i < components->len; i++) {
        ElementId id = ((Element *)components->pdata[i])->id;
        Place place = reading_place(reader->reading, id);
        const JsonNode *flag = member(reader, place.syntax, "main", JSON_TRUE);
        if (flag && json_is_true(flag->value))
            chosen = claims++ ? NO_ELEMENT : id;
        if (i == 0 || chosen == id)
            reading_set_place(reader->reading, MODEL_ELEMENT,
                              (Place){place.source, place.range, NULL});
    }
    document_set_reference(reader->document, MODEL_ELEMENT, FIELD_MAIN, chosen);
    if (components->len == 0 && !reader->error)
        fail_in(&reader->error, FORMAT_ERROR_INVALID, reader->reading->bundle->path,
                "this folder is no project: it has no .json file that is a component; a flat model "
                "is a .xml, .xta or .ta file");
}

static bool is_component(const JsonNode *root)
{
    return json_text_member(root, "initial_location") ||
           (json_text_member(root, "name") && json_text_member(root, "locations") &&
            json_text_member(root, "edges"));
}

static void read_queries(Reader *reader, JsonNode *root)
{
    if (reader->reading->queries_syntax)
        fail_in(&reader->error, FORMAT_ERROR_INVALID, root->source->path,
                "the folder has two lists of queries, whose names differ only in case; remove one");
    reader->reading->queries_syntax = root;
    const JsonNode *array = checked(reader, root, JSON_ARRAY, "the list of queries"), *object;
    for (unsigned i = 0; (object = item(reader, array, i)); i++)
        read_field(reader, read_element(reader, ELEMENT_QUERY, MODEL_ELEMENT, object),
                   FIELD_PERIODIC, object, "is_periodic");
}

bool project_read(Reading *reading, GError **error)
{
    Reader reader = {reading, reading->document, NULL};
    g_autoptr(GPtrArray) names = bundle_names(reading->bundle);
    document_set(reading->document, MODEL_ELEMENT, FIELD_HIERARCHICAL, "yes");
    for (unsigned i = 0; i < names->len && !reader.error; i++) {
        Source *source = reading_open(reading, names->pdata[i], &reader.error);
        JsonNode *root = source ? json_text_parse(source, &reader.error) : NULL;
        if (!root)
            break;
        reading_keep(reading, root, (GDestroyNotify)json_text_free);
        if (is_component(root))
            read_component(&reader, root);
        else if (g_ascii_strcasecmp(names->pdata[i], PROJECT_QUERIES) == 0)
            read_queries(&reader, root);
        else
            g_hash_table_remove(reading->sources, names->pdata[i]);
    }
    choose_main(&reader);
    if (reader.error)
        g_propagate_error(error, reader.error);
    return !reader.error;
}
