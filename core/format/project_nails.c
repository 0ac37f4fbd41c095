/* H-UPPAAL hangs each label of an edge on a nail, and loses a label that has none. */
#include "core/format/project.h"

#include <string.h>

static const struct {
    Field field;
    const char *type;
} properties[] = {{FIELD_SELECT, "SELECTION"},
                  {FIELD_GUARD, "GUARD"},
                  {FIELD_SYNC, "SYNCHRONIZATION"},
                  {FIELD_UPDATE, "UPDATE"}};

static json_t *nail_new(void)
{
    return json_pack("{sfsfsssfsf}", "x", 0.0, "y", 0.0, "property_type", "NONE", "property_x", 0.0,
                     "property_y", 0.0);
}

static json_t *nail_of_type(const json_t *nails, const char *type)
{
    for (size_t i = 0; i < json_array_size(nails); i++) {
        json_t *nail = json_array_get(nails, i);
        if (g_strcmp0(json_string_value(json_object_get(nail, "property_type")), type) == 0)
            return nail;
    }
    return NULL;
}

static void set_property(json_t *nail, const char *type, double offset)
{
    json_update(nail, "property_type", json_string(type));
    json_update(nail, "property_x", json_real(offset));
    json_update(nail, "property_y", json_real(0 - offset));
}

static void write_bends(json_t *nails, const GArray *points)
{
    for (size_t i = json_array_size(nails); i-- > 0;)
        if (project_is_anchor(json_array_get(nails, i)))
            json_array_remove(nails, i);
    while (json_array_size(nails) > points->len)
        json_array_remove(nails, points->len);
    while (json_array_size(nails) < points->len)
        json_array_append_new(nails, nail_new());
    for (unsigned i = 0; i < points->len; i++)
        project_write_point(json_array_get(nails, i), g_array_index(points, Point, i));
}

static void hang_labels(json_t *nails, const Element *edge)
{
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
        json_t *nail = nail_of_type(nails, properties[i].type);
        if (nail && !element_flag(edge, properties[i].field))
            set_property(nail, "NONE", 0);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
        if (!element_flag(edge, properties[i].field) || nail_of_type(nails, properties[i].type))
            continue;
        if (!nail_of_type(nails, "NONE")) {
            json_t *anchor = nail_new();
            json_object_set_new(anchor, ANNOTATION_KEY, json_pack("{sb}", "anchor", true));
            json_array_append_new(nails, anchor);
        }
        set_property(nail_of_type(nails, "NONE"), properties[i].type, 10);
    }
}

static bool needs_writing(const Saving *saving, const Element *edge, const Point ends[2])
{
    const Element *before = saving_before(saving, edge);
    Point old[2] = {0};
    if (!before || field_changed(before, edge, FIELD_NAILS))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        if (field_changed(before, edge, properties[i].field))
            return true;
    edge_end_positions(saving->base->document, before, old);
    return memcmp(old, ends, sizeof old) != 0;
}

void project_write_nails(const Saving *saving, const Element *edge, json_t *object)
{
    Point ends[2] = {0};
    edge_end_positions(saving->document, edge, ends);
    if (!needs_writing(saving, edge, ends))
        return;
    json_t *old = json_object_get(object, "nails");
    json_auto_t *nails = json_is_array(old) ? json_incref(old) : json_array();
    g_autoptr(GArray) bends = element_nails(edge);
    write_bends(nails, bends);
    hang_labels(nails, edge);
    if (json_array_size(nails) > 0)
        json_object_set(object, "nails", nails);
    /* The anchors are spread over the last straight stretch. */
    Point from = bends->len > 0 ? g_array_index(bends, Point, bends->len - 1) : ends[0];
    Point along = point_subtract(ends[1], from);
    int parts = (int)(json_array_size(nails) - bends->len) + 1;
    for (int i = 1; i < parts; i++)
        project_write_point(json_array_get(nails, bends->len + i - 1),
                            point_add(from, (Point){along.x * i / parts, along.y * i / parts}));
}
