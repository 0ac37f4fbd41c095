#include "core/format/json_text.h"

#include "core/format/ceilings.h"

#include <string.h>

static size_t skip_space(const Source *source, size_t at)
{
    return at + strspn(source->text + at, " \t\r\n");
}

static size_t string_end(const Source *source, size_t at)
{
    for (at++; source->text[at] != '"'; at++)
        at += source->text[at] == '\\';
    return at + 1;
}

/* Jansson has accepted the text, and keeps an object's members in their order. */
static JsonNode *map_value(Source *source, json_t *value, const char *key, size_t start)
{
    JsonNode *node = g_new(JsonNode, 1);
    size_t at = key ? skip_space(source, skip_space(source, string_end(source, start)) + 1) : start;
    *node = (JsonNode){json_incref(value), g_strdup(key), start, {at, at}, NULL, source};
    if (!json_is_object(value) && !json_is_array(value)) {
        node->range.end = json_is_string(value) ? string_end(source, at)
                                                : at + strcspn(source->text + at, " \t\r\n,]}");
        return node;
    }
    node->children = g_ptr_array_new_with_free_func((GDestroyNotify)json_text_free);
    void *member = json_object_iter(value);
    for (size_t i = 0; member || i < json_array_size(value); i++) {
        JsonNode *child =
            map_value(source, member ? json_object_iter_value(member) : json_array_get(value, i),
                      json_object_iter_key(member), skip_space(source, at + 1));
        g_ptr_array_add(node->children, child);
        at = skip_space(source, child->range.end);
        member = json_object_iter_next(value, member);
    }
    node->range.end = (node->children->len > 0 ? at : skip_space(source, at + 1)) + 1;
    return node;
}

/* Before Jansson has built anything: it takes a hundred times the size of a list of digits. */
static bool check_limits(const Source *source, GError **error)
{
    int values = 0, depth = 0;
    bool quoted = false;
    for (size_t at = 0; at < source->length; at++) {
        char c = source->text[at];
        quoted ^= c == '"';
        at += quoted && c == '\\';
        if (quoted)
            continue;
        bool opens = c == '[' || c == '{';
        depth += opens - (c == ']' || c == '}');
        values += opens || c == ',';
        if (values > MAX_FILE_PARTS)
            return fail_at(error, source, at, "the file has more values than the limit of %d",
                           MAX_FILE_PARTS);
        if (depth > MAX_FILE_DEPTH)
            return fail_at(error, source, at,
                           "values are nested deeper than the limit of %d levels", MAX_FILE_DEPTH);
    }
    return true;
}

/* Jansson's own words, unless they miss a common cause. */
static const char *malformation(const Source *source, size_t at, const json_error_t *cause)
{
    size_t before = source_skip_space_back(source, at);
    char found = source->text[at];
    if (json_error_code(cause) == json_error_null_character)
        return "a text holds the character \\u0000";
    if (found == '/')
        return "JSON has no comments";
    if ((found == '}' || found == ']') && before > 0 && source->text[before - 1] == ',')
        return "remove the comma before this bracket";
    return cause->text;
}

bool json_text_fail(const Source *source, const json_error_t *cause, GError **error)
{
    size_t end = source_skip_space_back(source, source->length), at = MAX(cause->position, 1) - 1;
    if (json_error_code(cause) == json_error_premature_end_of_input)
        return fail_at(error, source, end, end ? "the file is cut off" : "the file is empty");
    return fail_at(error, source, at, "malformed JSON: %s", malformation(source, at, cause));
}

JsonNode *json_text_parse(Source *source, GError **error)
{
    if (!check_limits(source, error))
        return NULL;
    json_error_t cause;
    json_auto_t *value =
        json_loadb(source->text, source->length,
                   JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &cause);
    if (value)
        return map_value(source, value, NULL, skip_space(source, 0));
    json_text_fail(source, &cause, error);
    return NULL;
}

void json_text_free(JsonNode *node)
{
    json_decref(node->value);
    g_free(node->key);
    g_clear_pointer(&node->children, g_ptr_array_unref);
    g_free(node);
}

JsonNode *json_text_member(const JsonNode *object, const char *key)
{
    for (unsigned i = 0; object && object->children && i < object->children->len; i++) {
        JsonNode *child = object->children->pdata[i];
        if (g_strcmp0(child->key, key) == 0)
            return json_is_null(child->value) ? NULL : child;
    }
    return NULL;
}

Passage *json_text_passage(const JsonNode *node)
{
    Passage *passage = passage_new(node->source, SPELLING_JSON);
    passage_append(passage, (Range){node->range.start + 1, node->range.end - 1},
                   json_string_value(node->value));
    return passage;
}

void json_update(json_t *object, const char *key, json_t *value)
{
    if (!value)
        json_object_del(object, key);
    else if (json_equal(json_object_get(object, key), value))
        json_decref(value);
    else
        json_object_set_new(object, key, value);
}

/* `line` is the line end and indentation that the value's own line has; "" in a file of one line.
 */
static void print_value(const json_t *value, const char *line, GString *out)
{
    g_autofree char *dump = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) |
                                                  (*line ? JSON_INDENT(2) : JSON_COMPACT));
    g_autoptr(GString) text = g_string_new(dump);
    g_string_replace(text, "\n", line, 0);
    g_string_append(out, text->str);
}

/* Writing a container: the stretch between two members that stay is kept, or else written anew. */
typedef struct {
    const JsonNode *node;
    const char *line; /* before each member */
    unsigned next;    /* the first old member that is not dealt with */
    size_t at;        /* after the last that stayed */
    GString *added;   /* since then */
} Container;

static void start_member(const Container *container)
{
    bool first = container->next == 0 && container->added->len == 0;
    g_string_append_printf(container->added, "%s%s", first ? "" : ",", container->line);
}

static void splice_value(const JsonNode *node, json_t *value, const char *line);

static void place_member(Container *container, const char *key, json_t *value, unsigned old_index)
{
    const JsonNode *node = container->node;
    if (old_index < container->next || old_index >= node->children->len) {
        g_autofree char *spelt = spell(node->source, SPELLING_JSON, key ? key : "");
        start_member(container);
        if (key)
            g_string_append_printf(container->added, "\"%s\":%s", spelt,
                                   *container->line ? " " : "");
        print_value(value, container->line, container->added);
        return;
    }
    const JsonNode *old = node->children->pdata[old_index];
    if (old_index > container->next || container->added->len > 0) {
        start_member(container);
        source_splice(node->source, (Range){container->at, old->start}, container->added->str);
        g_string_truncate(container->added, 0);
    }
    splice_value(old, value, container->line);
    container->next = old_index + 1;
    container->at = old->range.end;
}

static void place_members(Container *container)
{
    const JsonNode *node = container->node;
    bool object = json_is_object(node->value);
    g_autoptr(GHashTable) indices =
        object ? g_hash_table_new(g_str_hash, g_str_equal) : g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < node->children->len; i++) {
        const JsonNode *child = node->children->pdata[i];
        g_hash_table_insert(indices, object ? (void *)child->key : child->value,
                            GUINT_TO_POINTER(i + 1));
    }
    for (void *at = json_object_iter(node->value); at;
         at = json_object_iter_next(node->value, at)) {
        const char *key = json_object_iter_key(at);
        place_member(container, key, json_object_iter_value(at),
                     GPOINTER_TO_UINT(g_hash_table_lookup(indices, key)) - 1);
    }
    for (size_t i = 0; i < json_array_size(node->value); i++) {
        json_t *value = json_array_get(node->value, i);
        /* Every true is the same object, so the next old member is tried first. */
        unsigned next = container->next;
        bool in_step =
            next < node->children->len && ((JsonNode *)node->children->pdata[next])->value == value;
        place_member(container, NULL, value,
                     in_step ? next : GPOINTER_TO_UINT(g_hash_table_lookup(indices, value)) - 1);
    }
}

static void splice_container(const JsonNode *node, const char *line)
{
    Source *source = node->source;
    bool empty = node->children->len == 0;
    g_autofree char *inner =
        empty ? g_strconcat(line, *line ? "  " : "", NULL)
              : source_line_before(source, skip_space(source, node->range.start + 1));
    g_autofree char *closing =
        empty ? g_strdup(line) : source_line_before(source, node->range.end - 1);
    g_autoptr(GString) added = g_string_new(NULL);
    Container container = {node, inner, 0, node->range.start + 1, added};
    place_members(&container);
    if (container.next == node->children->len && added->len == 0)
        return;
    if (container.next > 0 || added->len > 0)
        g_string_append(added, closing);
    source_splice(source, (Range){container.at, node->range.end - 1}, added->str);
}

static void splice_value(const JsonNode *node, json_t *value, const char *line)
{
    if (value == node->value) {
        if (node->children)
            splice_container(node, line);
    } else if (json_is_string(value) && json_is_string(node->value)) {
        g_autoptr(Passage) passage = json_text_passage(node);
        passage_rewrite(passage, json_string_value(value));
    } else {
        g_autoptr(GString) text = g_string_new(NULL);
        print_value(value, line, text);
        source_splice(node->source, node->range, text->str);
    }
}

void json_text_splice(const JsonNode *root)
{
    splice_value(root, root->value, "\n");
}
