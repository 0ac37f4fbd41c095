/* Changes the XML tree to say what the document says. */
#include "core/format/labels.h"
#include "core/format/queries.h"
#include "core/format/xml.h"
#include "core/model/names.h"

#include <libxml/chvalid.h>

typedef struct {
    const Saving *saving;
    GHashTable *new_ids; /* ElementId -> the id of a node whose own is missing or taken */
} Writer;

static const char *id_in_file(const Writer *writer, const Element *node)
{
    const char *id = g_hash_table_lookup(writer->new_ids, GUINT_TO_POINTER(node->id));
    return id ? id : element_text(node, FIELD_FILE_ID);
}

static void remove_children(XmlNode *node, const char *tag)
{
    for (XmlNode *child; (child = xml_child(node, tag));)
        child->removed = true;
}

static XmlNode *child_or_new(XmlNode *node, const char *tag)
{
    XmlNode *child = xml_child(node, tag);
    return child ? child : xml_add_in_order(node, tag);
}

static XmlNode *add_text_node(const Writer *writer, XmlNode *node, const Element *element,
                              const XmlText *text)
{
    XmlNode *child = xml_add_in_order(node, text->tag);
    Point anchor;
    xml_set_attribute(child, "kind", text->label_kind);
    if (label_anchor(writer->saving->document, element, &anchor))
        xml_set_position(child, point_add(anchor, label_offset(element, text->field)));
    return child;
}

static void write_text(const Writer *writer, XmlNode *node, const Element *element,
                       const XmlText *text)
{
    g_autofree char *value = text->carrier ? carrier_text(text->carrier, element)
                                           : g_strdup(element_text(element, text->field));
    bool wanted = *value || text->required;
    XmlNode *holder = NULL;
    for (unsigned i = 0; i < node->children->len; i++) {
        XmlNode *child = node->children->pdata[i];
        if (!xml_holds(child, text))
            continue;
        if (wanted && !holder)
            holder = child;
        else
            child->removed = true;
    }
    if (wanted)
        xml_set_text(holder ? holder : add_text_node(writer, node, element, text), value,
                     text->trimmed);
}

static void write_texts(const Writer *writer, XmlNode *node, const Element *before,
                        const Element *element)
{
    for (const XmlText *text = xml_texts; text->tag; text++)
        if (text->owner == element->kind &&
            (!before || field_changed(before, element, text->field) ||
             (text->carrier && carrier_changed(text->carrier, before, element))))
            write_text(writer, node, element, text);
}

/* Labels keep their distance from the node or the edge. */
static void move_labels(const Writer *writer, XmlNode *node, const Element *before,
                        const Element *element)
{
    Point from, to, label;
    if (!before || !label_anchor(writer->saving->document, element, &to))
        return;
    bool was_placed = label_anchor(writer->saving->base->document, before, &from);
    if (was_placed && from.x == to.x && from.y == to.y)
        return;
    for (unsigned i = 0; i < node->children->len; i++) {
        XmlNode *child = node->children->pdata[i];
        if (was_placed && (xml_is(child, "name") || xml_is(child, "label")) &&
            xml_position(child, &label))
            xml_set_position(child, point_add(label, point_subtract(to, from)));
        for (const XmlText *text = xml_texts; !was_placed && text->tag; text++)
            if (text->owner == element->kind && xml_holds(child, text))
                xml_set_position(child, point_add(to, label_offset(element, text->field)));
    }
}

static void write_reference(const Writer *writer, XmlNode *node, const char *tag,
                            const Element *element, Field field)
{
    const Element *before = saving_before(writer->saving, element);
    const Element *target =
        document_find(writer->saving->document, element_reference(element, field));
    if (target)
        xml_set_attribute(child_or_new(node, tag), "ref", id_in_file(writer, target));
    else if (before && element_flag(before, field))
        remove_children(node, tag);
}

static void write_node(XmlNode *node, const Element *before, const Element *element)
{
    Point position;
    if (field_changed(before, element, FIELD_POSITION) && element_position(element, &position)) {
        xml_set_position(node, position);
    } else if (field_changed(before, element, FIELD_POSITION)) {
        xml_set_attribute(node, "x", NULL);
        xml_set_attribute(node, "y", NULL);
    }
    if (element->kind == ELEMENT_LOCATION && field_changed(before, element, FIELD_URGENCY)) {
        remove_children(node, "urgent");
        remove_children(node, "committed");
        if (element_flag(element, FIELD_URGENCY))
            xml_add_in_order(node, g_str_equal(element_text(element, FIELD_URGENCY), "urgent")
                                       ? "urgent"
                                       : "committed");
    }
}

static void write_nails(XmlNode *node, const Element *edge)
{
    g_autoptr(GArray) nails = element_nails(edge);
    unsigned written = 0;
    for (unsigned i = 0; i < node->children->len; i++) {
        XmlNode *nail = node->children->pdata[i];
        if (xml_is(nail, "nail") && written < nails->len)
            xml_set_position(nail, g_array_index(nails, Point, written++));
        else if (xml_is(nail, "nail"))
            nail->removed = true;
    }
    while (written < nails->len)
        xml_set_position(xml_add_in_order(node, "nail"), g_array_index(nails, Point, written++));
}

static void write_edge(const Writer *writer, XmlNode *node, const Element *before,
                       const Element *edge)
{
    if (field_changed(before, edge, FIELD_UNCONTROLLED))
        xml_set_attribute(node, "controllable",
                          element_flag(edge, FIELD_UNCONTROLLED) ? "false" : NULL);
    write_reference(writer, node, "source", edge, FIELD_SOURCE);
    write_reference(writer, node, "target", edge, FIELD_TARGET);
    if (field_changed(before, edge, FIELD_NAILS))
        write_nails(node, edge);
}

static void write_drawn(const Writer *writer, XmlNode *node, const Element *before,
                        const Element *element)
{
    const char *id = id_in_file(writer, element);
    if (*id)
        xml_set_attribute(node, "id", id);
    if (element->kind == ELEMENT_EDGE)
        write_edge(writer, node, before, element);
    else
        write_node(node, before, element);
    if (field_changed(before, element, FIELD_COLOUR))
        xml_set_attribute(node, "color", element->fields[FIELD_COLOUR]);
    move_labels(writer, node, before, element);
    if (element->kind == ELEMENT_BRANCHPOINT &&
        (element_flag(element, FIELD_NAME) || element_flag(element, FIELD_COMMENT)))
        saving_note(writer->saving, "XML has no place for the name or comment of a branch point.");
}

static void write_children(const Writer *writer, XmlNode *node, const Element *parent,
                           ElementKind kind);

static void write_element(const Writer *writer, XmlNode *node, const Element *element)
{
    const Element *before = saving_before(writer->saving, element);
    write_texts(writer, node, before, element);
    if (element->kind == ELEMENT_COMPONENT) {
        write_children(writer, node, element, ELEMENT_LOCATION);
        write_children(writer, node, element, ELEMENT_BRANCHPOINT);
        write_reference(writer, node, "init", element, FIELD_INITIAL);
        write_children(writer, node, element, ELEMENT_EDGE);
    } else if (element->kind == ELEMENT_QUERY) {
        if (before && field_changed(before, element, FIELD_STORED_RESULT))
            remove_children(node, "result");
    } else if (element->kind != ELEMENT_MODEL) {
        write_drawn(writer, node, before, element);
    }
}

static XmlNode *node_as_read(const Writer *writer, const Element *element)
{
    return reading_place(writer->saving->base, element->id).syntax;
}

static XmlNode *insert_beside(XmlNode *sibling, const char *tag, bool after)
{
    unsigned index = 0;
    g_ptr_array_find(sibling->parent->children, sibling, &index);
    return xml_insert(sibling->parent, index + after, tag);
}

static void write_children(const Writer *writer, XmlNode *node, const Element *parent,
                           ElementKind kind)
{
    const Element *before = saving_before(writer->saving, parent);
    for (unsigned i = 0; before && i < before->children->len; i++) {
        const Element *old = before->children->pdata[i];
        if (old->kind == kind && !document_find(writer->saving->document, old->id))
            node_as_read(writer, old)->removed = true;
    }
    g_autoptr(GPtrArray) children = element_children(parent, kind);
    XmlNode *first_old = NULL, *previous = NULL;
    for (unsigned i = 0; i < children->len && !first_old; i++)
        first_old = node_as_read(writer, children->pdata[i]);
    for (unsigned i = 0; i < children->len; i++) {
        XmlNode *child = node_as_read(writer, children->pdata[i]);
        if (!child && (previous || first_old))
            child =
                insert_beside(previous ? previous : first_old, xml_tag_of(kind), previous != NULL);
        else if (!child)
            child = xml_add_in_order(node, xml_tag_of(kind));
        write_element(writer, child, children->pdata[i]);
        previous = child;
    }
}

static GHashTable *referenced_nodes(const Element *component)
{
    GHashTable *referenced = g_hash_table_new(NULL, NULL);
    g_hash_table_add(referenced, GUINT_TO_POINTER(element_reference(component, FIELD_INITIAL)));
    for (unsigned i = 0; i < component->children->len; i++)
        for (Field end = FIELD_SOURCE; end <= FIELD_TARGET; end++)
            g_hash_table_add(referenced, GUINT_TO_POINTER(element_reference(
                                             component->children->pdata[i], end)));
    return referenced;
}

/* A node that was read keeps even a faulty id, until something must refer to it. */
static void choose_ids(const Writer *writer, const Element *component, GHashTable *in_model,
                       Document *id_source)
{
    g_autoptr(GHashTable) in_component = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) referenced = referenced_nodes(component);
    for (unsigned i = 0; i < component->children->len; i++) {
        const Element *node = component->children->pdata[i];
        char *id = (char *)element_text(node, FIELD_FILE_ID);
        if (!element_is_node(node))
            continue;
        bool hidden = !g_hash_table_add(in_component, id) || !*id;
        bool repeated = !g_hash_table_add(in_model, id) || !*id;
        if (saving_before(writer->saving, node)
                ? hidden && g_hash_table_contains(referenced, GUINT_TO_POINTER(node->id))
                : repeated) {
            char *fresh = document_fresh_file_id(id_source, node->kind);
            document_reserve_file_id(id_source, fresh);
            g_hash_table_insert(writer->new_ids, GUINT_TO_POINTER(node->id), fresh);
        }
    }
}

static bool is_xml_text(const char *text)
{
    for (const char *c = text; *c; c = g_utf8_next_char(c))
        if (!xmlIsCharQ(g_utf8_get_char(c)))
            return false;
    return true;
}

static bool check_characters(const Saving *saving, const Element *element, GError **error)
{
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (is_xml_text(element_text(element, field)))
            continue;
        g_autofree char *name = element_full_name(saving->document, element);
        return fail_in(error, FORMAT_ERROR_INVALID, saving->output->path,
                       "cannot save: the %s of %s has a control character, which XML cannot hold",
                       field_name(field), name);
    }
    for (unsigned i = 0; i < element->children->len; i++)
        if (!check_characters(saving, element->children->pdata[i], error))
            return false;
    return true;
}

bool xml_write(const Saving *saving, GError **error)
{
    const Element *model = document_model(saving->document);
    if (!check_characters(saving, model, error))
        return false;
    g_autoptr(GHashTable) new_ids = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) in_model = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Document) id_source = document_copy(saving->document);
    Writer writer = {saving, new_ids};
    for (unsigned i = 0; i < model->children->len; i++)
        choose_ids(&writer, model->children->pdata[i], in_model, id_source);

    XmlNode *root = node_as_read(&writer, model);
    write_element(&writer, root, model);
    write_children(&writer, root, model, ELEMENT_COMPONENT);
    g_autoptr(GPtrArray) queries = element_children(model, ELEMENT_QUERY);
    if (g_hash_table_contains(saving->base->sources, MEMBER_QUERIES)) {
        if (!queries_write(saving, error))
            return false;
    } else if (queries->len > 0 || xml_child(root, "queries")) {
        write_children(&writer, child_or_new(root, "queries"), model, ELEMENT_QUERY);
    }
    xml_splice_changes(root);
    return saving_emit(saving, MEMBER_MODEL, root->source, error);
}
