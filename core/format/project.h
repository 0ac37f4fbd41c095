/* H-UPPAAL project folders: a JSON file for each component, and Queries.json. */
#pragma once

#include "core/format/annotation.h"
#include "core/format/json_text.h"
#include "core/format/reading.h"

bool project_read(Reading *reading, GError **error);
bool project_write(const Saving *saving, GError **error);

#define PROJECT_QUERIES "Queries.json"
/* The main component holds what belongs to the whole project under this key. */
#define PROJECT_ANNOTATION_KEY ANNOTATION_KEY " project"

/* A field that is a string of H-UPPAAL's own. */
typedef struct {
    ElementKind owner;
    Field field;
    const char *key;
} ProjectText;

/* The last has no key. */
extern const ProjectText project_texts[];
/* The fields that go under ANNOTATION_KEY. The colour is there only if the palette lacks it. */
FieldSet project_extra_fields(ElementKind kind);

/* "location", "jork" or "sub_component": how the key of an edge's end names this kind of node. */
const char *project_end_word(ElementKind kind);
/* What an edge knows the node by. */
const char *project_node_id(const Element *node);
/* From the point that the file gives to the node's centre. */
Point project_centre_offset(ElementKind kind);
bool project_point(const json_t *object, Point *point);
/* A nail that we added only because H-UPPAAL hangs each label on one. */
bool project_is_anchor(const json_t *nail);

/* The number in H-UPPAAL's palette that an object has; 0 if it has none. */
int project_colour_number(const json_t *object);
/* FIELD_COLOUR for that number: "" if the element would have it anyway. */
const char *project_colour(int number, int inherited);
int project_nearest_colour(const char *colour, int inherited);

/* Brings the nails of the edge's object up to date. */
void project_write_nails(const Saving *saving, const Element *edge, json_t *object);
/* Sets x and y, unless they round to the point already. */
void project_write_point(json_t *object, Point point);
