/* From a document to the JSON files of a project. */
#include "core/format/project.h"

#include <string.h>

enum { FRAME_MARGIN = 20, FILE_NAME_LIMIT = 60 };

/* New objects, with every key that H-UPPAAL needs, in its order. */
static const char *const blanks[ELEMENT_KIND_COUNT] = {
    [ELEMENT_COMPONENT] =
        "{'name':'','declarations':'','locations':[],'initial_location':null,"
        "'final_location':null,'jorks':[],'sub_components':[],'edges':[],'main':false,"
        "'description':'','x':5.0,'y':5.0,'width':200.0,'height':200.0,'color':'0',"
        "'include_in_periodic_check':true}",
    [ELEMENT_LOCATION] = "{'id':'','nickname':'','invariant':'','type':'NORMAL','urgency':'NORMAL',"
                         "'x':0.0,'y':0.0,'color':'0','nickname_x':30.0,'nickname_y':-10.0,"
                         "'invariant_x':30.0,'invariant_y':10.0}",
    [ELEMENT_FORK] = "{'x':0.0,'y':0.0,'id':'','type':'FORK'}",
    [ELEMENT_JOIN] = "{'x':0.0,'y':0.0,'id':'','type':'JOIN'}",
    [ELEMENT_INSTANCE] =
        "{'component':'','identifier':'','x':0.0,'y':0.0,'width':240.0,'height':120.0}",
    [ELEMENT_EDGE] = "{'select':'','guard':'','update':'','sync':'','nails':[]}",
    [ELEMENT_QUERY] = "{'query':'','comment':'','is_periodic':false}",
};

static json_t *blank_object(ElementKind kind)
{
    g_autofree char *text = g_strdelimit(g_strdup(blanks[kind]), "'", '"');
    return json_loads(text, 0, NULL);
}

static void write_extras(json_t *object, const char *key, const Element *element, FieldSet fields,
                         FieldSet wanted)
{
    json_auto_t *extras = json_incref(json_object_get(object, key));
    size_t had = json_object_size(extras);
    if (!json_is_object(extras))
        extras = json_object(); /* what was there is null, which has no count of references */
    for (Field field = 0; field < FIELD_COUNT; field++) {
        json_t *old = json_object_get(extras, field_name(field));
        bool absent = !(wanted & FIELD_BIT(field)) || !element_flag(element, field);
        bool says_absent =
            json_is_false(old) || (json_is_string(old) && json_string_length(old) == 0);
        if ((fields & FIELD_BIT(field)) && !(absent && says_absent))
            json_update(extras, field_name(field),
                        absent ? NULL : annotation_value(element, field));
    }
    if (json_object_size(extras) > 0)
        json_object_set(object, key, extras);
    else if (had > 0)
        json_object_del(object, key);
}

static int inherited_colour(const Element *element)
{
    return element->kind == ELEMENT_LOCATION
               ? project_nearest_colour(element_text(element->parent, FIELD_COLOUR), 0)
               : 0;
}

/* Returns whether the palette's number says it all. */
static bool write_colour(json_t *object, const Element *before, const Element *element)
{
    if (element->kind != ELEMENT_COMPONENT && element->kind != ELEMENT_LOCATION)
        return false;
    const char *colour = element_text(element, FIELD_COLOUR);
    int inherited = inherited_colour(element), number = project_nearest_colour(colour, inherited);
    if (!before || field_changed(before, element, FIELD_COLOUR) ||
        inherited_colour(before) != inherited)
        json_update(object, "color", json_sprintf("%d", number));
    return strcmp(project_colour(number, inherited), colour) == 0;
}

static void write_fields(json_t *object, const Element *before, const Element *element)
{
    for (const ProjectText *text = project_texts; text->key; text++)
        if (text->owner == element->kind && field_changed(before, element, text->field))
            json_update(object, text->key, json_string(element_text(element, text->field)));
    FieldSet extras = project_extra_fields(element->kind);
    bool in_palette = write_colour(object, before, element);
    write_extras(object, ANNOTATION_KEY, element, extras,
                 in_palette ? extras & ~FIELD_BIT(FIELD_COLOUR) : extras);
}

static const char *location_type(const Element *location)
{
    if (location->id == element_reference(location->parent, FIELD_INITIAL))
        return "INITIAL";
    /* H-UPPAAL's own spelling. */
    return location->id == element_reference(location->parent, FIELD_FINAL) ? "FINAl" : "NORMAL";
}

static void write_node(json_t *object, const Element *before, const Element *node)
{
    Point centre;
    if (field_changed(before, node, FIELD_POSITION) && element_position(node, &centre))
        project_write_point(object, point_subtract(centre, project_centre_offset(node->kind)));
    if (node->kind != ELEMENT_LOCATION)
        return;
    if (!before || strcmp(location_type(before), location_type(node)) != 0)
        json_update(object, "type", json_string(location_type(node)));
    g_autofree char *urgency = g_ascii_strup(element_text(node, FIELD_URGENCY), -1);
    if (field_changed(before, node, FIELD_URGENCY))
        json_update(object, "urgency", json_string(*urgency ? urgency : "NORMAL"));
}

static char *end_key(Field end, const Element *node)
{
    return g_strconcat(field_name(end), "_", project_end_word(node->kind), NULL);
}

static void write_ends(const Saving *saving, json_t *object, const Element *before,
                       const Element *edge)
{
    for (Field end = FIELD_SOURCE; end <= FIELD_TARGET; end++) {
        const Element *node = document_find(saving->document, element_reference(edge, end));
        const Element *old =
            before ? document_find(saving->base->document, element_reference(before, end)) : NULL;
        g_autofree char *key = node ? end_key(end, node) : NULL,
                        *old_key = old ? end_key(end, old) : NULL;
        if (old_key && g_strcmp0(key, old_key) != 0)
            json_object_del(object, old_key);
        if (node)
            json_update(object, key, json_string(project_node_id(node)));
    }
}

/* Returns a new reference to the element's object, brought up to date. */
static json_t *written(const Saving *saving, const Element *element)
{
    const Element *before = saving_before(saving, element);
    const JsonNode *node = reading_place(saving->base, element->id).syntax;
    json_t *object = node ? json_incref(node->value) : json_object();
    if (element->kind == ELEMENT_EDGE)
        write_ends(saving, object, before, element);
    if (!node)
        json_object_update_new(object, blank_object(element->kind));
    write_fields(object, before, element);
    if (element->kind == ELEMENT_EDGE)
        project_write_nails(saving, element, object);
    else if (element_is_node(element))
        write_node(object, before, element);
    else if (field_changed(before, element, FIELD_PERIODIC))
        json_update(object, "is_periodic", json_boolean(element_flag(element, FIELD_PERIODIC)));
    return object;
}

static const char *home_of(const Element *child)
{
    switch (child->kind) {
    case ELEMENT_LOCATION:
        return *location_type(child) == 'N'   ? "locations"
               : *location_type(child) == 'I' ? "initial_location"
                                              : "final_location";
    case ELEMENT_INSTANCE:
        return "sub_components";
    case ELEMENT_EDGE:
        return "edges";
    default:
        return "jorks";
    }
}

static void write_children(const Saving *saving, json_t *root, const Element *component)
{
    static const char *const arrays[] = {"locations", "jorks", "sub_components", "edges"};
    static const char *const slots[] = {"initial_location", "final_location"};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        json_array_clear(json_object_get(root, arrays[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(slots); i++)
        if (json_object_get(root, slots[i]))
            json_object_set_new(root, slots[i], json_null());
    for (unsigned i = 0; i < component->children->len; i++) {
        const Element *child = component->children->pdata[i];
        const char *home = home_of(child);
        if (g_str_has_suffix(home, "_location")) {
            json_object_set_new(root, home, written(saving, child));
            continue;
        }
        if (!json_is_array(json_object_get(root, home)))
            json_object_set_new(root, home, json_array());
        json_array_append_new(json_object_get(root, home), written(saving, child));
    }
    if (element_flag(component, FIELD_FINAL) &&
        element_reference(component, FIELD_FINAL) == element_reference(component, FIELD_INITIAL))
        saving_note(saving,
                    "A location cannot be both initial and final; it was saved as initial.");
}

static void widen(json_t *root, const char *key, int size)
{
    const json_t *old = json_object_get(root, key);
    if (json_is_number(old) && json_number_value(old) < size)
        json_update(root, key, json_real(size));
}

static void widen_frame(const Saving *saving, json_t *root, const Element *component)
{
    for (unsigned i = 0; i < component->children->len; i++) {
        const Element *node = component->children->pdata[i];
        Point centre;
        if (!field_changed(saving_before(saving, node), node, FIELD_POSITION) ||
            !element_position(node, &centre))
            continue;
        Point corner = point_add(centre, project_centre_offset(node->kind));
        widen(root, "width", corner.x + FRAME_MARGIN);
        widen(root, "height", corner.y + FRAME_MARGIN);
    }
}

/* Returns a new reference. `keeper` is the component that holds the project's own fields. */
static json_t *written_component(const Saving *saving, const Element *component, ElementId keeper)
{
    const Element *model = component->parent, *before = saving_before(saving, component);
    json_t *root = written(saving, component);
    write_children(saving, root, component);
    widen_frame(saving, root, component);
    if (!before || field_changed(before->parent, model, FIELD_MAIN))
        json_update(root, "main",
                    json_boolean(element_reference(model, FIELD_MAIN) == component->id));
    if (field_changed(before, component, FIELD_EXCLUDED))
        json_update(root, "include_in_periodic_check",
                    json_boolean(!element_flag(component, FIELD_EXCLUDED)));
    FieldSet fields = project_extra_fields(ELEMENT_MODEL);
    write_extras(root, PROJECT_ANNOTATION_KEY, model, fields, component->id == keeper ? fields : 0);
    return root;
}

static bool emit(const Saving *saving, const char *name, const JsonNode *node, const json_t *value,
                 GError **error)
{
    if (node) {
        json_text_splice(node);
        return saving_emit(saving, name, node->source, error);
    }
    char *text = json_dumps(value, JSON_INDENT(2));
    return bundle_add(saving->output, name, g_bytes_new_take(text, strlen(text)));
}

/* The name of the file that the component was read from, unless it has been renamed. */
static char *kept_file_name(const Saving *saving, const Element *component, bool has_queries)
{
    const Element *before = saving_before(saving, component);
    if (!before || field_changed(before, component, FIELD_NAME))
        return NULL;
    g_autofree char *name =
        g_path_get_basename(reading_place(saving->base, component->id).source->path);
    return has_queries && g_ascii_strcasecmp(name, PROJECT_QUERIES) == 0 ? NULL
                                                                         : g_steal_pointer(&name);
}

/* `taken` is in lower case, for file systems that ignore the difference. */
static char *new_file_name(const Element *component, GHashTable *taken)
{
    const char *wanted = element_text(component, FIELD_NAME);
    g_autofree char *stem =
        g_utf8_substring(wanted, 0, MIN(g_utf8_strlen(wanted, -1), FILE_NAME_LIMIT));
    for (char *c = stem; *c; c++)
        if (strchr("/\\.", *c) || g_ascii_iscntrl(*c))
            *c = '_';
    char *name = g_strconcat(*stem ? stem : "_", ".json", NULL);
    for (unsigned number = 2; !g_hash_table_add(taken, g_ascii_strdown(name, -1)); number++) {
        g_free(name);
        name = g_strdup_printf("%s-%u.json", stem, number);
    }
    return name;
}

static bool write_components(const Saving *saving, bool has_queries, GError **error)
{
    const Element *model = document_model(saving->document);
    g_autoptr(GPtrArray) components = element_children(model, ELEMENT_COMPONENT);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(taken, g_ascii_strdown(PROJECT_QUERIES, -1));
    for (unsigned i = 0; i < components->len; i++) {
        g_autofree char *name = kept_file_name(saving, components->pdata[i], has_queries);
        if (name)
            g_hash_table_add(taken, g_ascii_strdown(name, -1));
    }
    ElementId keeper = element_reference(model, FIELD_MAIN);
    for (unsigned i = 0; i < components->len; i++) {
        const Element *component = components->pdata[i];
        keeper = document_find(saving->document, keeper) ? keeper : component->id;
        g_autofree char *kept = kept_file_name(saving, component, has_queries);
        g_autofree char *name = kept ? g_strdup(kept) : new_file_name(component, taken);
        json_auto_t *root = written_component(saving, component, keeper);
        if (!emit(saving, name, reading_place(saving->base, component->id).syntax, root, error))
            return false;
    }
    return true;
}

static bool write_queries(const Saving *saving, const GPtrArray *queries, GError **error)
{
    const JsonNode *node = saving->base->queries_syntax;
    json_auto_t *array = node ? json_incref(node->value) : json_array();
    json_array_clear(array);
    for (unsigned i = 0; i < queries->len; i++)
        json_array_append_new(array, written(saving, queries->pdata[i]));
    g_autofree char *name = g_path_get_basename(node ? node->source->path : PROJECT_QUERIES);
    return (!node && queries->len == 0) || emit(saving, name, node, array, error);
}

/* Nodes that come from a flat model may have no id, and edges need one to refer to them. */
static bool complete_nodes(const Saving *saving, Document *document, const Element *component,
                           GError **error)
{
    for (unsigned i = 0; i < component->children->len; i++) {
        const Element *node = component->children->pdata[i];
        if (node->kind == ELEMENT_BRANCHPOINT)
            return fail_in(error, FORMAT_ERROR_INVALID, saving->output->path,
                           "cannot save: %s has a branch point, which a project cannot hold",
                           element_text(component, FIELD_NAME));
        if (!element_is_node(node) || node->kind == ELEMENT_INSTANCE ||
            element_flag(node, FIELD_FILE_ID) || saving_before(saving, node))
            continue;
        g_autofree char *file_id = document_fresh_file_id(document, node->kind);
        document_set(document, node->id, FIELD_FILE_ID, file_id);
    }
    return true;
}

bool project_write(const Saving *saving, GError **error)
{
    g_autoptr(Document) document = document_copy(saving->document);
    const Element *model = document_model(document);
    for (unsigned i = 0; i < model->children->len; i++)
        if (!complete_nodes(saving, document, model->children->pdata[i], error))
            return false;
    Saving completed = *saving;
    completed.document = document;
    g_autoptr(GPtrArray) queries = element_children(model, ELEMENT_QUERY);
    return write_components(&completed, queries->len > 0, error) &&
           write_queries(&completed, queries, error);
}
