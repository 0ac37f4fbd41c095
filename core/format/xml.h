/* UPPAAL's XML format, of every version. */
#pragma once

#include "core/format/annotation.h"
#include "core/format/reading.h"
#include "core/format/xml_tree.h"

/* What a save starts from when the model has never been XML. */
extern const char xml_skeleton[];

bool xml_read(Reading *reading, GError **error);
bool xml_write(const Saving *saving, GError **error);

void xml_faults(const Reading *reading, GPtrArray *diagnostics);

/* A field that is the text of a child element. */
typedef struct {
    ElementKind owner;
    Field field;
    const char *tag, *label_kind; /* the latter is NULL but for a <label> */
    const Carrier *carrier;       /* or NULL */
    bool trimmed, required;
} XmlText;

/* In the order in which UPPAAL writes them; the last has no tag. */
extern const XmlText xml_texts[];
bool xml_holds(const XmlNode *node, const XmlText *text);
/* The tag of an element of this kind; NULL if the format has none. */
const char *xml_tag_of(ElementKind kind);
/* Whether the DTD has `earlier` in `parent`, and not after `name`. */
bool xml_may_precede(const char *parent, const char *earlier, const char *name);
/* Adds a child where the DTD wants it, after any others of its name. */
XmlNode *xml_add_in_order(XmlNode *parent, const char *name);
