/* Notes changes in the XML tree, and turns them into splices of its text. */
#include "core/format/xml_tree.h"

#include <string.h>

#define SPACE " \t\r\n"

XmlNode *xml_insert(XmlNode *parent, unsigned index, const char *name)
{
    XmlNode *node = xml_node_new(parent, name);
    g_ptr_array_insert(parent->children, (int)index, node);
    return node;
}

void xml_set_attribute(XmlNode *node, const char *name, const char *value)
{
    g_autofree char *old = xml_attribute(node, name);
    if (g_strcmp0(old, value) == 0)
        return;
    if (!node->attributes)
        node->attributes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(node->attributes, g_strdup(name));
    g_ptr_array_add(node->attributes, g_strdup(value));
}

void xml_set_position(XmlNode *node, Point position)
{
    g_autofree char *x = g_strdup_printf("%d", position.x), *y = g_strdup_printf("%d", position.y);
    xml_set_attribute(node, "x", x);
    xml_set_attribute(node, "y", y);
}

void xml_set_text(XmlNode *node, const char *text, bool trimmed)
{
    node->trimmed = trimmed;
    g_free(node->text);
    node->text = g_strdup(text);
}

static char *spell_value(const XmlNode *node, const char *value)
{
    g_autofree char *spelt = spell(node->source, SPELLING_XML, value);
    GString *quoted = g_string_new(spelt);
    g_string_replace(quoted, "\"", "&quot;", 0);
    g_string_replace(quoted, "'", "&apos;", 0);
    return g_string_free(quoted, FALSE);
}

static void print_attribute(const XmlNode *node, const char *name, const char *value, GString *out)
{
    g_autofree char *spelt = spell_value(node, value);
    g_string_append_printf(out, " %s=\"%s\"", name, spelt);
}

/* `line` is what starts the node's line; both it and `unit` are empty in a file of one line. */
static void print_node(const XmlNode *node, const char *line, const char *unit, GString *out)
{
    g_string_append_printf(out, "%s<%s", line, node->name);
    for (unsigned i = 0; node->attributes && i < node->attributes->len; i += 2)
        print_attribute(node, node->attributes->pdata[i], node->attributes->pdata[i + 1], out);
    if (!node->text && node->children->len == 0) {
        g_string_append(out, "/>");
        return;
    }
    g_autofree char *text = spell(node->source, SPELLING_XML, node->text ? node->text : "");
    g_autofree char *inner = g_strconcat(line, unit, NULL);
    g_string_append_printf(out, ">%s", text);
    for (unsigned i = 0; i < node->children->len; i++)
        print_node(node->children->pdata[i], inner, unit, out);
    g_string_append_printf(out, "%s</%s>", node->text ? "" : line, node->name);
}

static void splice_attribute(const XmlNode *node, const char *name, const char *value)
{
    const char *file = node->source->text;
    size_t at = node->whole.start + strcspn(file + node->whole.start, SPACE "/>");
    for (;;) {
        const char *key = file + at + strspn(file + at, SPACE);
        if (*key == '/' || *key == '>')
            break;
        const char *open = strpbrk(key, "\"'"), *close = strchr(open + 1, *open);
        if (strcspn(key, SPACE "=") == strlen(name) && strncmp(key, name, strlen(name)) == 0) {
            g_autofree char *spelt = spell_value(node, value ? value : "");
            source_splice(node->source,
                          value ? (Range){open + 1 - file, close - file}
                                : (Range){at, close + 1 - file},
                          spelt);
            return;
        }
        at = close + 1 - file;
    }
    g_autoptr(GString) added = g_string_new(NULL);
    if (value)
        print_attribute(node, name, value, added);
    source_insert(node->source, at, added->str);
}

static bool is_one_tag(const XmlNode *node)
{
    return node->source->text[node->content.start - 1] != '>';
}

/* Turns <a/> into <a>content</a>. */
static void open_up(const XmlNode *node, const char *content)
{
    g_autofree char *rest = g_strdup_printf(">%s</%s>", content, node->name);
    size_t start = source_skip_space_back(node->source, node->content.start);
    source_splice(node->source, (Range){start, node->whole.end}, rest);
}

static void splice_text(const XmlNode *node)
{
    if (is_one_tag(node)) {
        g_autofree char *spelt = spell(node->source, SPELLING_XML, node->text);
        open_up(node, spelt);
        return;
    }
    g_autoptr(Passage) passage = passage_new(node->source, SPELLING_XML);
    xml_append_text(node, passage);
    if (node->trimmed)
        passage_trim(passage);
    passage_rewrite(passage, node->text);
}

static const XmlNode *first_parsed_child(const XmlNode *node)
{
    for (unsigned i = 0; i < node->children->len; i++)
        if (((XmlNode *)node->children->pdata[i])->parsed)
            return node->children->pdata[i];
    return NULL;
}

static void splice_node(const XmlNode *node, const char *unit);

static void splice_children(const XmlNode *node, const char *unit)
{
    const XmlNode *first = first_parsed_child(node);
    g_autofree char *own_line = source_line_before(node->source, node->whole.start);
    g_autofree char *line = first ? source_line_before(first->source, first->whole.start)
                                  : g_strconcat(own_line, *own_line ? unit : "", NULL);
    g_autoptr(GString) added = g_string_new(NULL);
    size_t at = node->content.start;
    for (unsigned i = 0; i < node->children->len; i++) {
        const XmlNode *child = node->children->pdata[i];
        if (!child->parsed) {
            print_node(child, line, *line ? unit : "", added);
            continue;
        }
        if (added->len > 0)
            source_insert(node->source, at, added->str);
        g_string_truncate(added, 0);
        splice_node(child, unit);
        at = child->whole.end;
    }
    if (added->len == 0)
        return;
    if (node->content.start == node->content.end)
        g_string_append(added, own_line);
    if (is_one_tag(node))
        open_up(node, added->str);
    else
        source_insert(node->source, at, added->str);
}

static void splice_node(const XmlNode *node, const char *unit)
{
    if (node->removed) {
        size_t start = source_skip_space_back(node->source, node->whole.start);
        source_splice(node->source, (Range){start, node->whole.end}, "");
        return;
    }
    for (unsigned i = 0; node->attributes && i < node->attributes->len; i += 2)
        splice_attribute(node, node->attributes->pdata[i], node->attributes->pdata[i + 1]);
    if (node->text)
        splice_text(node);
    else if (node->children->len > 0)
        splice_children(node, unit);
}

void xml_splice_changes(XmlNode *root)
{
    const XmlNode *first = first_parsed_child(root);
    g_autofree char *line =
        first ? source_line_before(first->source, first->whole.start) : g_strdup("\n\t");
    splice_node(root, *line ? line + 1 : "");
}
