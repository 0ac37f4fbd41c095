/* XML elements that know their bytes. libxml2 parses and decodes; a change to the tree becomes a
 * splice that follows the file's own indentation. */
#pragma once

#include "core/format/passage.h"

#include <libxml/tree.h>

typedef struct XmlNode XmlNode;
struct XmlNode {
    char *name;
    XmlNode *parent;
    GPtrArray *children; /* of XmlNode */
    Source *source;
    xmlNode *parsed;       /* NULL in a node that was added */
    Range whole, content;  /* `content` is empty, at the slash, in <a/> */
    GPtrArray *attributes; /* name, value, ...: all of an added node, else what was set */
    char *text;            /* of an added node, or as set */
    bool trimmed;          /* the white space around the old text stays */
    bool removed;
};

/* Returns the root element. Never loads anything, and refuses a file that declares entities. */
XmlNode *xml_parse(Source *source, GError **error);
XmlNode *xml_node_new(XmlNode *parent, const char *name);
void xml_node_free(XmlNode *node);

bool xml_is(const XmlNode *node, const char *name);
/* The first of that name, or NULL. */
XmlNode *xml_child(const XmlNode *node, const char *name);
/* As read; NULL if it or the node is absent. The caller frees it. */
char *xml_attribute(const XmlNode *node, const char *name);
/* The attributes x and y, as read. */
bool xml_position(const XmlNode *node, Point *position);
void xml_append_text(const XmlNode *node, Passage *passage);

XmlNode *xml_insert(XmlNode *parent, unsigned index, const char *name);
/* NULL removes the attribute. */
void xml_set_attribute(XmlNode *node, const char *name, const char *value);
void xml_set_position(XmlNode *node, Point position);
void xml_set_text(XmlNode *node, const char *text, bool trimmed);
/* Splices the source for everything that was set, inserted or marked as removed. */
void xml_splice_changes(XmlNode *root);
