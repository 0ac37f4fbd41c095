/* From XML text to a tree whose nodes know their bytes. */
#include "core/format/xml_tree.h"

#include "core/format/ceilings.h"

#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>
#include <string.h>

typedef struct {
    Source *source;
    XmlNode *root, *open;
    unsigned elements, depth;
    GError *error; /* the first one */
} Parse;

XmlNode *xml_node_new(XmlNode *parent, const char *name)
{
    XmlNode *node = g_new0(XmlNode, 1);
    node->name = g_strdup(name);
    node->parent = parent;
    node->source = parent ? parent->source : NULL;
    node->children = g_ptr_array_new_with_free_func((GDestroyNotify)xml_node_free);
    return node;
}

void xml_node_free(XmlNode *node)
{
    if (!node)
        return;
    g_ptr_array_unref(node->children);
    g_clear_pointer(&node->attributes, g_ptr_array_unref);
    if (!node->parent)
        xmlFreeDoc(node->parsed->doc);
    g_free(node->name);
    g_free(node->text);
    g_free(node);
}

static size_t offset_of(xmlParserCtxt *context)
{
    const Parse *parse = context->_private;
    const xmlParserInput *input = context->input;
    return MIN(input->consumed + (size_t)(input->cur - input->base), parse->source->length);
}

/* No attribute value may hold a "<". Not memrchr, whose whole range a sanitizer checks each time.
 */
static size_t start_of_tag(const Source *source, size_t inside)
{
    while (inside > 0 && source->text[--inside] != '<')
        continue;
    return inside;
}

static bool is_within_limits(Parse *parse, size_t offset)
{
    if (++parse->elements > MAX_FILE_PARTS)
        return fail_at(&parse->error, parse->source, start_of_tag(parse->source, offset),
                       "the file has more elements than the limit of %d", MAX_FILE_PARTS);
    return ++parse->depth <= MAX_FILE_DEPTH ||
           fail_at(&parse->error, parse->source, start_of_tag(parse->source, offset),
                   "elements are nested deeper than the limit of %d levels", MAX_FILE_DEPTH);
}

static void on_start(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted, const xmlChar **attributes)
{
    xmlParserCtxt *context = data;
    Parse *parse = context->_private;
    if (parse->error || !is_within_limits(parse, offset_of(context))) {
        xmlStopParser(context);
        return;
    }
    xmlSAX2StartElementNs(data, name, prefix, uri, namespace_count, namespaces, attribute_count,
                          defaulted, attributes);
    XmlNode *node = xml_node_new(parse->open, (const char *)name);
    size_t tag_end = offset_of(context); /* at ">" or "/>" */
    node->source = parse->source;
    node->parsed = context->node;
    node->whole.start = start_of_tag(parse->source, tag_end);
    node->content.start = node->content.end = tag_end + (parse->source->text[tag_end] == '>');
    if (parse->open)
        g_ptr_array_add(parse->open->children, node);
    else
        parse->root = node;
    parse->open = node;
}

static void on_end(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    Parse *parse = ((xmlParserCtxt *)data)->_private;
    XmlNode *node = parse->open;
    xmlSAX2EndElementNs(data, name, prefix, uri);
    node->whole.end = offset_of(data);
    node->content.end = MAX(node->content.start, start_of_tag(parse->source, node->whole.end));
    parse->open = node->parent;
    parse->depth--;
}

static void on_entity(void *data, G_GNUC_UNUSED const xmlChar *name, G_GNUC_UNUSED int type,
                      G_GNUC_UNUSED const xmlChar *public_id,
                      G_GNUC_UNUSED const xmlChar *system_id, G_GNUC_UNUSED xmlChar *content)
{
    Parse *parse = ((xmlParserCtxt *)data)->_private;
    if (!parse->error)
        fail_at(&parse->error, parse->source, start_of_tag(parse->source, offset_of(data)),
                "the file declares XML entities, which no model needs and tazone does not expand");
    xmlStopParser(data);
}

static const char *advice(int code)
{
    switch (code) {
    case XML_ERR_NAME_REQUIRED:
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
    case XML_ERR_UNDECLARED_ENTITY:
    case XML_WAR_UNDECLARED_ENTITY:
        return "; in text, write < as &lt; and & as &amp;";
    default:
        return "";
    }
}

static void on_error(void *data, xmlError *cause)
{
    Parse *parse = ((xmlParserCtxt *)data)->_private;
    if (parse->error || (cause->level < XML_ERR_FATAL && cause->code != XML_WAR_UNDECLARED_ENTITY &&
                         cause->code != XML_ERR_NO_MEMORY))
        return;
    const Source *source = parse->source;
    size_t offset = offset_of(data);
    g_autofree char *message = g_strndup(cause->message, strcspn(cause->message, "\n"));
    if (cause->code == XML_ERR_DOCUMENT_EMPTY && g_str_has_prefix(source->text + offset, "{\\rtf"))
        fail_at(&parse->error, source, offset, "this is rich text (RTF); save it as plain text");
    else if (cause->code == XML_ERR_DOCUMENT_EMPTY && source->text[offset] == '{')
        fail_at(&parse->error, source, offset,
                "this is JSON, not XML; to open a project, name its folder");
    else if (cause->code == XML_ERR_DOCUMENT_EMPTY)
        fail_at(&parse->error, source, offset,
                "this is not XML; a model is a .xml, .xta or .ta file, or a project folder");
    else if (!strchr(source->text + offset, '>') && (parse->open || !parse->root) &&
             !(parse->root && strstr(source->text + parse->open->whole.start, "</nta>")))
        fail_at(&parse->error, source, source_skip_space_back(source, source->length),
                "the file is cut off: it ends inside <%s>",
                parse->open ? parse->open->name : "...");
    else
        fail_at(&parse->error, source, offset, "malformed XML: %s%s", message, advice(cause->code));
}

/* Where the comment, CDATA section or tag at `start` ends, and how many values a tag quotes. */
static const char *skip_markup(const char *start, unsigned *values)
{
    const char *closing = g_str_has_prefix(start, "<!--")        ? "-->"
                          : g_str_has_prefix(start, "<![CDATA[") ? "]]>"
                                                                 : NULL;
    const char *at = start + 1;
    if (closing) {
        while (*at && (*at != *closing || !g_str_has_prefix(at, closing)))
            at++;
        return at;
    }
    for (char quote = 0; *at && *at != '<' && (quote || *at != '>'); at++)
        if (quote ? *at == quote : *at == '"' || *at == '\'') {
            *values += !quote;
            quote = quote ? 0 : *at;
        }
    return at;
}

/* libxml2 compares each attribute with all the others before we hear of their element. */
static bool check_attributes(const Source *source, GError **error)
{
    for (const char *at = source->text; (at = strchr(at, '<'));) {
        unsigned values = 0;
        const char *end = skip_markup(at, &values);
        if (values > MAX_XML_ATTRIBUTES)
            return fail_at(error, source, at - source->text,
                           "this element has more attributes than the limit of %d",
                           MAX_XML_ATTRIBUTES);
        at = end;
    }
    return true;
}

/* What a browser saves of the page that shows a model, in place of the model. */
static bool check_not_html(const Source *source, GError **error)
{
    const char *start = source->text + strspn(source->text, " \t\r\n");
    return g_ascii_strncasecmp(start, "<!DOCTYPE html", strlen("<!DOCTYPE html")) != 0 ||
           fail_at(error, source, start - source->text,
                   "this is a web page, not a model; download the raw file");
}

XmlNode *xml_parse(Source *source, GError **error)
{
    if (!check_not_html(source, error) || !check_attributes(source, error))
        return NULL;
    Parse parse = {.source = source};
    xmlParserCtxt *context = xmlCreateMemoryParserCtxt(source->text, (int)source->length);
    /* Without NOENT and DTDLOAD nothing outside the text is ever loaded. HUGE lifts libxml2's
     * own limits, since ours are stated and entities are refused. */
    xmlCtxtUseOptions(context, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_HUGE);
    context->_private = &parse;
    context->sax->startElementNs = on_start;
    context->sax->endElementNs = on_end;
    context->sax->entityDecl = on_entity;
    context->sax->serror = on_error;
    xmlParseDocument(context);
    if (!parse.root)
        xmlFreeDoc(context->myDoc);
    if (!parse.error && (!parse.root || parse.open || !context->wellFormed))
        fail_at(&parse.error, source, 0, "malformed XML");
    xmlFreeParserCtxt(context);
    if (!parse.error)
        return parse.root;
    xml_node_free(parse.root);
    g_propagate_error(error, parse.error);
    return NULL;
}

bool xml_is(const XmlNode *node, const char *name)
{
    return !node->removed && strcmp(node->name, name) == 0;
}

XmlNode *xml_child(const XmlNode *node, const char *name)
{
    for (unsigned i = 0; node && i < node->children->len; i++)
        if (xml_is(node->children->pdata[i], name))
            return node->children->pdata[i];
    return NULL;
}

char *xml_attribute(const XmlNode *node, const char *name)
{
    xmlChar *value = node && node->parsed ? xmlGetProp(node->parsed, (const xmlChar *)name) : NULL;
    char *copy = g_strdup((const char *)value);
    xmlFree(value);
    return copy;
}

static bool read_coordinate(const XmlNode *node, const char *name, int *coordinate)
{
    g_autofree char *text = xml_attribute(node, name);
    char *end = text;
    *coordinate = text ? coordinate_from(g_ascii_strtod(text, &end)) : 0;
    return end != text;
}

bool xml_position(const XmlNode *node, Point *position)
{
    bool has_x = read_coordinate(node, "x", &position->x);
    return read_coordinate(node, "y", &position->y) && has_x;
}

void xml_append_text(const XmlNode *node, Passage *passage)
{
    xmlChar *text = xmlNodeGetContent(node->parsed);
    passage_append(passage, node->content, text ? (const char *)text : "");
    xmlFree(text);
}
