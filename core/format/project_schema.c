/* Where an H-UPPAAL project keeps what. */
#include "core/format/project.h"

#include <stdlib.h>

const ProjectText project_texts[] = {
    {ELEMENT_COMPONENT, FIELD_NAME, "name"},
    {ELEMENT_COMPONENT, FIELD_DECLARATIONS, "declarations"},
    {ELEMENT_COMPONENT, FIELD_COMMENT, "description"},
    {ELEMENT_LOCATION, FIELD_FILE_ID, "id"},
    {ELEMENT_LOCATION, FIELD_NAME, "nickname"},
    {ELEMENT_LOCATION, FIELD_INVARIANT, "invariant"},
    {ELEMENT_FORK, FIELD_FILE_ID, "id"},
    {ELEMENT_JOIN, FIELD_FILE_ID, "id"},
    {ELEMENT_INSTANCE, FIELD_COMPONENT, "component"},
    {ELEMENT_INSTANCE, FIELD_NAME, "identifier"},
    {ELEMENT_EDGE, FIELD_FILE_ID, "uuid"},
    {ELEMENT_EDGE, FIELD_SELECT, "select"},
    {ELEMENT_EDGE, FIELD_GUARD, "guard"},
    {ELEMENT_EDGE, FIELD_UPDATE, "update"},
    {ELEMENT_EDGE, FIELD_SYNC, "sync"},
    {ELEMENT_QUERY, FIELD_FORMULA, "query"},
    {ELEMENT_QUERY, FIELD_COMMENT, "comment"},
    {0},
};

FieldSet project_extra_fields(ElementKind kind)
{
    const FieldSet drawn = FIELD_BIT(FIELD_COMMENT) | FIELD_BIT(FIELD_COLOUR);
    switch (kind) {
    case ELEMENT_MODEL:
        return FIELD_BIT(FIELD_IMMEDIATE) | FIELD_BIT(FIELD_DECLARATIONS) |
               FIELD_BIT(FIELD_INSTANTIATION) | FIELD_BIT(FIELD_SYSTEM) | FIELD_BIT(FIELD_COMMENT);
    case ELEMENT_COMPONENT:
        return FIELD_BIT(FIELD_PARAMETERS) | FIELD_BIT(FIELD_COLOUR);
    case ELEMENT_QUERY:
        return FIELD_BIT(FIELD_PATTERN) | FIELD_BIT(FIELD_SETTINGS);
    case ELEMENT_LOCATION:
        return drawn | FIELD_BIT(FIELD_FORBIDDEN) | FIELD_BIT(FIELD_RATE);
    case ELEMENT_INSTANCE:
        return drawn | FIELD_BIT(FIELD_ARGUMENTS);
    case ELEMENT_EDGE:
        return drawn | FIELD_BIT(FIELD_PROBABILITY) | FIELD_BIT(FIELD_UNCONTROLLED);
    default:
        return drawn | FIELD_BIT(FIELD_NAME);
    }
}

const char *project_end_word(ElementKind kind)
{
    return kind == ELEMENT_LOCATION   ? "location"
           : kind == ELEMENT_INSTANCE ? "sub_component"
                                      : "jork";
}

const char *project_node_id(const Element *node)
{
    return element_text(node, node->kind == ELEMENT_INSTANCE ? FIELD_NAME : FIELD_FILE_ID);
}

Point project_centre_offset(ElementKind kind)
{
    return kind == ELEMENT_LOCATION   ? (Point){0, 0}
           : kind == ELEMENT_INSTANCE ? (Point){120, 60}
                                      : (Point){30, 5};
}

bool project_point(const json_t *object, Point *point)
{
    const json_t *x = json_object_get(object, "x"), *y = json_object_get(object, "y");
    *point = (Point){coordinate_from(json_number_value(x)), coordinate_from(json_number_value(y))};
    return json_is_number(x) && json_is_number(y);
}

void project_write_point(json_t *object, Point point)
{
    Point old;
    bool placed = project_point(object, &old);
    if (!placed || old.x != point.x)
        json_update(object, "x", json_real(point.x));
    if (!placed || old.y != point.y)
        json_update(object, "y", json_real(point.y));
}

bool project_is_anchor(const json_t *nail)
{
    return json_is_true(json_object_get(json_object_get(nail, ANNOTATION_KEY), "anchor"));
}

/* Blue-grey, deep orange, red, pink, purple, indigo, blue, cyan, green, brown. */
static const char *const palette[] = {"#607d8b", "#ff5722", "#f44336", "#e91e63", "#9c27b0",
                                      "#3f51b5", "#2196f3", "#00bcd4", "#4caf50", "#795548"};

int project_colour_number(const json_t *object)
{
    const char *text = json_string_value(json_object_get(object, "color"));
    return text && g_ascii_isdigit(text[0]) && !text[1] ? text[0] - '0' : 0;
}

const char *project_colour(int number, int inherited)
{
    return number == inherited ? "" : palette[number];
}

static long colour_distance(const char *a, const char *b)
{
    unsigned long first = strtoul(a + 1, NULL, 16), second = strtoul(b + 1, NULL, 16);
    long distance = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        long apart = (long)(first >> shift & 0xff) - (long)(second >> shift & 0xff);
        distance += apart * apart;
    }
    return distance;
}

int project_nearest_colour(const char *colour, int inherited)
{
    int nearest = inherited;
    for (int number = 0; *colour && number < (int)G_N_ELEMENTS(palette); number++)
        if (colour_distance(colour, palette[number]) < colour_distance(colour, palette[nearest]))
            nearest = number;
    return nearest;
}
