/* Checks a component's locations and edges apart from their labels. */
#include "core/model/names.h"
#include "core/network/project.h"

static const char *keep_name(Builder *builder, const Element *element)
{
    return arena_adopt(builder->checker.arena, element_name(builder->document, element), g_free);
}

bool check_element_name(Builder *builder, const Element *element, const Scope *scope)
{
    Checker *checker = &builder->checker;
    const char *name = element_text(element, FIELD_NAME);
    Span span = whole_field(element, FIELD_NAME);
    if (!is_identifier(name))
        return refuse_at(
            checker, span,
            "'%s' cannot be the name of %s %s: expected a letter or '_', then letters, "
            "digits and '_'",
            name, element->kind == ELEMENT_INSTANCE ? "an" : "a", element_kind_name(element->kind));
    if (element->kind == ELEMENT_COMPONENT && is_builtin_function(name))
        return refuse_at(
            checker, span,
            "a component cannot be called '%s', because in a query %s(1) is the built-in function",
            name, name);
    if (reservation(name) == RESERVED_IN_QUERIES)
        note_extension(checker, span, "UPPAAL reserves the word '%s' for queries; rename it", name);
    return name_is_free(checker, scope, name, span);
}

static Urgency urgency_of(const Element *location)
{
    const char *urgency = element_text(location, FIELD_URGENCY);
    return g_str_equal(urgency, "committed") ? URGENCY_COMMITTED
           : g_str_equal(urgency, "urgent")  ? URGENCY_URGENT
                                             : URGENCY_NONE;
}

static void add_location(Builder *builder, Shape *shape, const Element *element)
{
    Checker *checker = &builder->checker;
    const char *name = keep_name(builder, element);
    Span span = whole_field(element, FIELD_NAME);
    if (!builder->hierarchy && (span.end ? check_element_name(builder, element, shape->names)
                                         : name_is_free(checker, shape->names, name, span))) {
        Symbol *symbol = scope_add(checker->arena, shape->names, SYMBOL_LOCATION, name, span);
        symbol->location = shape->location_count;
        note_mention(checker, span, symbol);
    }
    shape->locations[shape->location_count++] =
        (Location){.name = name, .element = element->id, .urgency = urgency_of(element)};
}

/* `numbers` has each location's number plus one. */
static bool find_end(Builder *builder, GHashTable *numbers, const Element *edge, Field end,
                     uint32_t *location, ElementId *branch)
{
    const Element *node = document_find(builder->document, element_reference(edge, end));
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, node));
    if (number)
        *location = number - 1;
    else if (node && node->kind == ELEMENT_BRANCHPOINT && node->parent == edge->parent)
        *branch = node->id;
    else
        return refuse_at(&builder->checker, (Span){edge->id, end, 0, 0},
                         "this edge does not %s at a location of its component",
                         end == FIELD_SOURCE ? "start" : "end");
    return true;
}

static void add_edge(Builder *builder, Shape *shape, GHashTable *numbers, const Element *element)
{
    if (builder->hierarchy && edge_is_leg(builder->document, element))
        return;
    ShapeEdge *edge = &shape->edges[shape->edge_count++];
    *edge = (ShapeEdge){.element = element, .name = keep_name(builder, element)};
    if (builder->hierarchy) /* weave_calls finds its ends */
        return;
    edge->dangling =
        !find_end(builder, numbers, element, FIELD_SOURCE, &edge->source, &edge->from_branch);
    edge->dangling |=
        !find_end(builder, numbers, element, FIELD_TARGET, &edge->target, &edge->to_branch);
}

static void check_file_ids(Builder *builder, const Element *component)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < component->children->len; i++) {
        const Element *node = component->children->pdata[i];
        const char *id = element_text(node, FIELD_FILE_ID);
        if (element_is_node(node) && *id && !g_hash_table_add(seen, (char *)id))
            refuse_at(&builder->checker, whole_field(node, FIELD_FILE_ID),
                      "the id '%s' is used twice in this component", id);
    }
}

static Shape *new_shape(Builder *builder, const Element *component)
{
    Arena *arena = builder->checker.arena;
    g_autoptr(GPtrArray) locations = element_children(component, ELEMENT_LOCATION);
    g_autoptr(GPtrArray) edges = element_children(component, ELEMENT_EDGE);
    Shape *shape = ARENA_NEW(arena, Shape, 1);
    *shape = (Shape){.component = component,
                     .names = scope_new(arena, NULL),
                     .locations = ARENA_NEW(arena, Location, locations->len),
                     .edges = ARENA_NEW(arena, ShapeEdge, edges->len)};
    check_file_ids(builder, component);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < locations->len; i++) {
        add_location(builder, shape, locations->pdata[i]);
        g_hash_table_insert(numbers, locations->pdata[i], GUINT_TO_POINTER(i + 1));
    }
    if (builder->hierarchy)
        name_project_locations(builder, shape);
    for (guint i = 0; i < edges->len; i++)
        add_edge(builder, shape, numbers, edges->pdata[i]);

    const Element *initial =
        document_find(builder->document, element_reference(component, FIELD_INITIAL));
    if (g_hash_table_contains(numbers, initial))
        shape->initial = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, initial)) - 1;
    else
        refuse_at(&builder->checker, whole_field(component, FIELD_NAME),
                  "'%s' has no initial location", element_text(component, FIELD_NAME));
    return shape;
}

Shape *shape_of(Builder *builder, const Element *component)
{
    Shape *shape = g_hash_table_lookup(builder->shapes, component);
    if (!shape) {
        shape = new_shape(builder, component);
        g_hash_table_insert(builder->shapes, (Element *)component, shape);
    }
    return shape;
}
