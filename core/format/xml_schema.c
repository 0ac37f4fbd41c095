/* Where UPPAAL's XML keeps what, and in which order its DTD wants it. */
#include "core/format/xml.h"

#include <string.h>

const char xml_skeleton[] = "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
                            "<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' "
                            "'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>\n"
                            "<nta>\n"
                            "\t<declaration></declaration>\n"
                            "\t<system></system>\n"
                            "</nta>\n";

static const Carrier location_carrier = {FIELD_COMMENT, FIELD_BIT(FIELD_FORBIDDEN), ""};

const XmlText xml_texts[] = {
    {ELEMENT_MODEL, FIELD_DECLARATIONS, "declaration", .carrier = &declarations_carrier,
     .required = true},
    {ELEMENT_MODEL, FIELD_INSTANTIATION, .tag = "instantiation"},
    {ELEMENT_MODEL, FIELD_SYSTEM, "system", .required = true},
    {ELEMENT_COMPONENT, FIELD_NAME, "name", .trimmed = true, .required = true},
    {ELEMENT_COMPONENT, FIELD_PARAMETERS, .tag = "parameter"},
    {ELEMENT_COMPONENT, FIELD_DECLARATIONS, "declaration", .carrier = &declarations_carrier},
    {ELEMENT_LOCATION, FIELD_NAME, "name", .trimmed = true},
    {ELEMENT_LOCATION, FIELD_INVARIANT, "label", .label_kind = "invariant"},
    {ELEMENT_LOCATION, FIELD_RATE, "label", .label_kind = "exponentialrate"},
    {ELEMENT_LOCATION, FIELD_COMMENT, "label", "comments", .carrier = &location_carrier},
    {ELEMENT_EDGE, FIELD_SELECT, "label", .label_kind = "select"},
    {ELEMENT_EDGE, FIELD_GUARD, "label", .label_kind = "guard"},
    {ELEMENT_EDGE, FIELD_SYNC, "label", .label_kind = "synchronisation"},
    {ELEMENT_EDGE, FIELD_UPDATE, "label", .label_kind = "assignment"},
    {ELEMENT_EDGE, FIELD_COMMENT, "label", .label_kind = "comments"},
    {ELEMENT_EDGE, FIELD_PROBABILITY, "label", .label_kind = "probability"},
    {ELEMENT_QUERY, FIELD_FORMULA, "formula", .trimmed = true, .required = true},
    {ELEMENT_QUERY, FIELD_COMMENT, "comment", .carrier = &query_carrier, .trimmed = true,
     .required = true},
    {0},
};

bool xml_holds(const XmlNode *node, const XmlText *text)
{
    if (!node->parsed || !xml_is(node, text->tag))
        return false;
    g_autofree char *kind = text->label_kind ? xml_attribute(node, "kind") : NULL;
    return g_strcmp0(kind, text->label_kind) == 0;
}

const char *xml_tag_of(ElementKind kind)
{
    static const char *const tags[ELEMENT_KIND_COUNT] = {[ELEMENT_MODEL] = "nta",
                                                         [ELEMENT_COMPONENT] = "template",
                                                         [ELEMENT_QUERY] = "query",
                                                         [ELEMENT_LOCATION] = "location",
                                                         [ELEMENT_BRANCHPOINT] = "branchpoint",
                                                         [ELEMENT_EDGE] = "transition"};
    return tags[kind];
}

bool xml_may_precede(const char *parent, const char *earlier, const char *name)
{
    static const char *const orders[][9] = {
        {"nta", "imports", "declaration", "template", "lsc", "instantiation", "system", "queries"},
        {"template", "name", "parameter", "declaration", "location", "branchpoint", "init",
         "transition"},
        {"location", "name", "label", "urgent", "committed"},
        {"transition", "source", "target", "label", "nail"},
        {"queries", "option", "query"},
        {"query", "formula", "comment"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        for (const char *const *tag = orders[i] + 1; strcmp(orders[i][0], parent) == 0 && *tag;
             tag++) {
            if (strcmp(*tag, earlier) == 0)
                return true;
            if (strcmp(*tag, name) == 0)
                return false;
        }
    }
    return false;
}

XmlNode *xml_add_in_order(XmlNode *parent, const char *name)
{
    unsigned index = parent->children->len;
    while (
        index > 0 &&
        !xml_may_precede(parent->name, ((XmlNode *)parent->children->pdata[index - 1])->name, name))
        index--;
    return xml_insert(parent, index, name);
}
