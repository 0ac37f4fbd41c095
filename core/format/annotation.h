/* Fields that a format has no place for, kept where other tools ignore them: as a JSON object under
 * a versioned key, or in a comment as the line
 *
 *   tazone/1 {"periodic": true, "settings": "order=dfs"} */
#pragma once

#include "core/model/document.h"

#include <jansson.h>

#define ANNOTATION_KEY "tazone/1"

typedef uint64_t FieldSet;
#define FIELD_BIT(field) ((FieldSet)1 << (field))
_Static_assert(FIELD_COUNT <= 64, "a FieldSet has a bit for each field");

/* `before` may be NULL, which has no fields. */
bool field_changed(const Element *before, const Element *after, Field field);
bool fields_changed(const Element *before, const Element *after, FieldSet fields);

/* A string, or true for a flag; NULL if the field is absent. */
json_t *annotation_value(const Element *element, Field field);
/* The line for those of the fields that the element has; NULL if it has none. It cannot end a block
 * comment. The caller frees it. */
char *annotation_line(const Element *element, FieldSet fields);
/* Sets the fields from such a line. False, with nothing set, if it is none or has other keys, so
 * that what a later version wrote stays in the comment. */
bool annotation_read(Document *document, ElementId id, FieldSet fields, const char *line);

/* A text field that carries the others in its last line, after `prefix`. */
typedef struct {
    Field field;
    FieldSet carried;
    const char *prefix;
} Carrier;

/* For UPPAAL's files: a query's comment, and the declarations of the model or a component. */
extern const Carrier query_carrier, declarations_carrier;

bool carrier_changed(const Carrier *carrier, const Element *before, const Element *after);
/* The field's text with the line, for the caller to free. */
char *carrier_text(const Carrier *carrier, const Element *element);
/* Takes the line off the field, and sets what it says. */
void carrier_unpack(const Carrier *carrier, Document *document, ElementId id);
