/* From the XML tree to a document. */
#include "core/format/queries.h"
#include "core/format/xml.h"

#include <string.h>

/* Several children for one field are joined, so that neither is silently ignored. */
static void read_texts(Reading *reading, ElementId id, const XmlNode *node)
{
    ElementKind kind = document_find(reading->document, id)->kind;
    for (const XmlText *text = xml_texts; text->tag; text++) {
        if (text->owner != kind)
            continue;
        Passage *passage = passage_new(node->source, SPELLING_XML);
        for (unsigned i = 0; i < node->children->len; i++)
            if (xml_holds(node->children->pdata[i], text))
                xml_append_text(node->children->pdata[i], passage);
        if (text->trimmed)
            passage_trim(passage);
        reading_set(reading, id, text->field, passage);
        if (text->carrier)
            carrier_unpack(text->carrier, reading->document, id);
    }
}

static ElementId read_element(Reading *reading, ElementKind kind, ElementId parent, XmlNode *node)
{
    ElementId id = reading_add(reading, kind, parent, (Place){node->source, node->whole, node});
    read_texts(reading, id, node);
    if (parent != MODEL_ELEMENT) {
        g_autofree char *file_id = xml_attribute(node, "id"),
                        *colour = xml_attribute(node, "color");
        document_set(reading->document, id, FIELD_FILE_ID, file_id);
        document_set(reading->document, id, FIELD_COLOUR, colour);
    }
    return id;
}

static void read_node(Reading *reading, ElementKind kind, ElementId component, XmlNode *node,
                      GHashTable *nodes)
{
    Document *document = reading->document;
    ElementId id = read_element(reading, kind, component, node);
    const char *file_id = element_text(document_find(document, id), FIELD_FILE_ID);
    if (*file_id && !g_hash_table_contains(nodes, file_id))
        g_hash_table_insert(nodes, (char *)file_id, GUINT_TO_POINTER(id));
    Point position;
    g_autofree char *place = xml_position(node, &position) ? points_text(&position, 1) : NULL;
    document_set(document, id, FIELD_POSITION, place);
    document_set(document, id, FIELD_URGENCY,
                 xml_child(node, "committed") ? "committed"
                 : xml_child(node, "urgent")  ? "urgent"
                                              : "");
}

static ElementId referenced(const XmlNode *parent, const char *tag, GHashTable *nodes)
{
    g_autofree char *file_id = xml_attribute(xml_child(parent, tag), "ref");
    return file_id ? GPOINTER_TO_UINT(g_hash_table_lookup(nodes, file_id)) : NO_ELEMENT;
}

static void read_edge(Reading *reading, ElementId component, XmlNode *node, GHashTable *nodes)
{
    Document *document = reading->document;
    ElementId id = read_element(reading, ELEMENT_EDGE, component, node);
    document_set_reference(document, id, FIELD_SOURCE, referenced(node, "source", nodes));
    document_set_reference(document, id, FIELD_TARGET, referenced(node, "target", nodes));
    g_autofree char *controllable = xml_attribute(node, "controllable");
    if (controllable && strcmp(controllable, "true") != 0)
        document_set(document, id, FIELD_UNCONTROLLED, "yes");
    g_autoptr(GArray) nails = g_array_new(FALSE, FALSE, sizeof(Point));
    for (unsigned i = 0; i < node->children->len; i++) {
        Point nail;
        if (xml_is(node->children->pdata[i], "nail") &&
            xml_position(node->children->pdata[i], &nail))
            g_array_append_val(nails, nail);
    }
    g_autofree char *text = points_text((Point *)nails->data, nails->len);
    document_set(document, id, FIELD_NAILS, text);
}

static void read_component(Reading *reading, XmlNode *template)
{
    ElementId id = read_element(reading, ELEMENT_COMPONENT, MODEL_ELEMENT, template);
    g_autoptr(GHashTable) nodes = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < template->children->len; i++)
        for (ElementKind kind = ELEMENT_LOCATION; kind <= ELEMENT_BRANCHPOINT; kind++)
            if (xml_is(template->children->pdata[i], xml_tag_of(kind)))
                read_node(reading, kind, id, template->children->pdata[i], nodes);
    for (unsigned i = 0; i < template->children->len; i++)
        if (xml_is(template->children->pdata[i], "transition"))
            read_edge(reading, id, template->children->pdata[i], nodes);
    document_set_reference(reading->document, id, FIELD_INITIAL,
                           referenced(template, "init", nodes));
}

static char *trimmed_text(const XmlNode *node)
{
    if (!node)
        return g_strdup("");
    g_autoptr(Passage) passage = passage_new(node->source, SPELLING_XML);
    xml_append_text(node, passage);
    return g_strstrip(g_strdup(passage->text->str));
}

static void reserve_ids(Document *document, const XmlNode *node)
{
    g_autofree char *file_id = xml_attribute(node, "id");
    if (file_id)
        document_reserve_file_id(document, file_id);
    for (unsigned i = 0; i < node->children->len; i++)
        reserve_ids(document, node->children->pdata[i]);
}

static void read_chart(Document *document, const XmlNode *chart)
{
    const char *others = element_text(document_model(document), FIELD_CHARTS);
    g_autofree char *name = trimmed_text(xml_child(chart, "name"));
    g_autofree char *names = g_strconcat(others, *others ? "\n" : "", name, NULL);
    document_set(document, MODEL_ELEMENT, FIELD_CHARTS, names);
    reserve_ids(document, chart);
}

static char *stored_result(const XmlNode *result)
{
    g_autofree char *outcome = xml_attribute(result, "outcome");
    g_autofree char *value = xml_attribute(result, "value");
    g_autofree char *time = xml_attribute(result, "timestamp");
    if (!outcome)
        return NULL;
    const char *verdict = strcmp(outcome, "success") == 0   ? "satisfied"
                          : strcmp(outcome, "failure") == 0 ? "not satisfied"
                                                            : outcome;
    return g_strconcat(value && *value ? value : verdict, time ? ", " : "", time, NULL);
}

static void collect_queries(const XmlNode *root, GPtrArray *queries)
{
    for (unsigned i = 0; i < root->children->len; i++) {
        const XmlNode *list = root->children->pdata[i];
        for (unsigned j = 0; xml_is(list, "queries") && j < list->children->len; j++)
            if (xml_is(list->children->pdata[j], "query"))
                g_ptr_array_add(queries, list->children->pdata[j]);
    }
}

/* UPPAAL saves one empty query in a model that has none. */
static bool any_formula(const GPtrArray *queries)
{
    for (unsigned i = 0; i < queries->len; i++) {
        g_autofree char *formula = trimmed_text(xml_child(queries->pdata[i], "formula"));
        if (*formula)
            return true;
    }
    return false;
}

static bool read_queries(Reading *reading, const XmlNode *root, GError **error)
{
    g_autoptr(GPtrArray) queries = g_ptr_array_new();
    collect_queries(root, queries);
    if (bundle_get(reading->bundle, MEMBER_QUERIES) && !any_formula(queries))
        return queries_read(reading, MEMBER_QUERIES, error);
    for (unsigned i = 0; i < queries->len; i++) {
        ElementId id = read_element(reading, ELEMENT_QUERY, MODEL_ELEMENT, queries->pdata[i]);
        g_autofree char *result = stored_result(xml_child(queries->pdata[i], "result"));
        document_set(reading->document, id, FIELD_STORED_RESULT, result);
    }
    return true;
}

bool xml_read(Reading *reading, GError **error)
{
    Source *source = reading_open_model(reading, error);
    XmlNode *root = source ? xml_parse(source, error) : NULL;
    if (!root)
        return false;
    reading_keep(reading, root, (GDestroyNotify)xml_node_free);
    if (!xml_is(root, "nta"))
        return fail_at(error, source, root->whole.start,
                       "this XML is no UPPAAL model: it starts with <%s>, not <nta>", root->name);
    reading_set_place(reading, MODEL_ELEMENT, (Place){source, root->whole, root});
    read_texts(reading, MODEL_ELEMENT, root);
    for (unsigned i = 0; i < root->children->len; i++) {
        XmlNode *child = root->children->pdata[i];
        if (xml_is(child, "template"))
            read_component(reading, child);
        else if (xml_is(child, "lsc"))
            read_chart(reading->document, child);
    }
    return read_queries(reading, root, error);
}
