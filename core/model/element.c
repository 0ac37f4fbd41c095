/* Reading the text of an element's fields as what it stands for. */
#include "core/model/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COORDINATE_LIMIT = 100000000 };

static const char *const kind_names[ELEMENT_KIND_COUNT] = {
    [ELEMENT_MODEL] = "model",
    [ELEMENT_COMPONENT] = "component",
    [ELEMENT_QUERY] = "query",
    [ELEMENT_LOCATION] = "location",
    [ELEMENT_BRANCHPOINT] = "branchpoint",
    [ELEMENT_INSTANCE] = "instance",
    [ELEMENT_FORK] = "fork",
    [ELEMENT_JOIN] = "join",
    [ELEMENT_EDGE] = "edge",
};

static const char *const field_names[FIELD_COUNT] = {
    [FIELD_NAME] = "name",
    [FIELD_FILE_ID] = "file-id",
    [FIELD_DECLARATIONS] = "declarations",
    [FIELD_INSTANTIATION] = "instantiation",
    [FIELD_SYSTEM] = "system",
    [FIELD_HIERARCHICAL] = "hierarchical",
    [FIELD_MAIN] = "main",
    [FIELD_IMMEDIATE] = "immediate",
    [FIELD_CHARTS] = "charts",
    [FIELD_PARAMETERS] = "parameters",
    [FIELD_INITIAL] = "initial",
    [FIELD_FINAL] = "final",
    [FIELD_EXCLUDED] = "excluded",
    [FIELD_INVARIANT] = "invariant",
    [FIELD_RATE] = "rate",
    [FIELD_URGENCY] = "urgency",
    [FIELD_FORBIDDEN] = "forbidden",
    [FIELD_COMPONENT] = "component",
    [FIELD_ARGUMENTS] = "arguments",
    [FIELD_SOURCE] = "source",
    [FIELD_TARGET] = "target",
    [FIELD_SELECT] = "select",
    [FIELD_GUARD] = "guard",
    [FIELD_SYNC] = "sync",
    [FIELD_UPDATE] = "update",
    [FIELD_PROBABILITY] = "probability",
    [FIELD_UNCONTROLLED] = "uncontrolled",
    [FIELD_FORMULA] = "formula",
    [FIELD_PATTERN] = "pattern",
    [FIELD_SETTINGS] = "settings",
    [FIELD_PERIODIC] = "periodic",
    [FIELD_STORED_RESULT] = "stored-result",
    [FIELD_COMMENT] = "comment",
    [FIELD_POSITION] = "position",
    [FIELD_NAILS] = "nails",
    [FIELD_COLOUR] = "colour",
};

const char *element_text(const Element *element, Field field)
{
    return element->fields[field] ? element->fields[field] : "";
}

Span whole_field(const Element *element, Field field)
{
    return (Span){element->id, field, 0, strlen(element_text(element, field))};
}

bool element_flag(const Element *element, Field field)
{
    return element->fields[field] != NULL;
}

ElementId element_reference(const Element *element, Field field)
{
    return (ElementId)strtoul(element_text(element, field), NULL, 10);
}

int coordinate_from(double value)
{
    return isnan(value) ? 0 : (int)lround(CLAMP(value, -COORDINATE_LIMIT, COORDINATE_LIMIT));
}

static bool read_coordinate(const char **text, int *coordinate)
{
    char *end;
    long value = strtol(*text, &end, 10);
    if (end == *text)
        return false;
    *coordinate = coordinate_from((double)value);
    *text = end;
    return true;
}

static bool read_point(const char **text, Point *point)
{
    Point found;
    if (!read_coordinate(text, &found.x) || !read_coordinate(text, &found.y))
        return false;
    *point = found;
    return true;
}

bool element_position(const Element *element, Point *position)
{
    const char *text = element_text(element, FIELD_POSITION);
    return read_point(&text, position);
}

GArray *element_nails(const Element *element)
{
    GArray *nails = g_array_new(FALSE, FALSE, sizeof(Point));
    const char *text = element_text(element, FIELD_NAILS);
    for (Point nail; read_point(&text, &nail);)
        g_array_append_val(nails, nail);
    return nails;
}

bool edge_end_positions(const Document *document, const Element *edge, Point ends[2])
{
    const Element *source = document_find(document, element_reference(edge, FIELD_SOURCE));
    const Element *target = document_find(document, element_reference(edge, FIELD_TARGET));
    return source && target && element_position(source, &ends[0]) &&
           element_position(target, &ends[1]);
}

char *points_text(const Point *points, unsigned count)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++)
        g_string_append_printf(text, "%s%d %d", i ? " " : "", points[i].x, points[i].y);
    return g_string_free(text, FALSE);
}

unsigned element_index(const Element *element)
{
    /* From the end, where most changes happen. */
    const GPtrArray *siblings = element->parent->children;
    unsigned index = siblings->len - 1;
    while (siblings->pdata[index] != element)
        index--;
    return index;
}

bool element_is_node(const Element *element)
{
    return element->kind >= ELEMENT_LOCATION && element->kind <= ELEMENT_JOIN;
}

GPtrArray *element_children(const Element *element, ElementKind kind)
{
    GPtrArray *found = g_ptr_array_new();
    for (unsigned i = 0; i < element->children->len; i++) {
        Element *child = element->children->pdata[i];
        if (child->kind == kind)
            g_ptr_array_add(found, child);
    }
    return found;
}

const char *element_kind_name(ElementKind kind)
{
    return kind_names[kind];
}

const char *field_name(Field field)
{
    return field_names[field];
}

static unsigned find_name(const char *const *names, unsigned count, const char *name)
{
    unsigned index = 0;
    while (index < count && strcmp(names[index], name) != 0)
        index++;
    return index;
}

bool element_kind_from_name(const char *name, ElementKind *kind)
{
    *kind = find_name(kind_names, ELEMENT_KIND_COUNT, name);
    return *kind < ELEMENT_KIND_COUNT;
}

bool field_from_name(const char *name, Field *field)
{
    *field = find_name(field_names, FIELD_COUNT, name);
    return *field < FIELD_COUNT;
}

bool field_is_reference(Field field)
{
    return field == FIELD_MAIN || field == FIELD_INITIAL || field == FIELD_FINAL ||
           field == FIELD_SOURCE || field == FIELD_TARGET;
}

bool field_is_flag(Field field)
{
    return field == FIELD_HIERARCHICAL || field == FIELD_IMMEDIATE || field == FIELD_EXCLUDED ||
           field == FIELD_FORBIDDEN || field == FIELD_UNCONTROLLED || field == FIELD_PERIODIC;
}
