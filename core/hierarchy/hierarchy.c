#include "core/hierarchy/hierarchy.h"

#include "core/lang/ceilings.h"
#include "core/lang/scope.h"

#include <string.h>

const Element *document_globals(const Document *document)
{
    const Element *model = document_model(document);
    const Element *main = document_find(document, element_reference(model, FIELD_MAIN));
    return main && document_is_project(document) ? main : model;
}

static const Element *component_of_model(const Element *model, const char *name)
{
    for (unsigned i = 0; i < model->children->len; i++) {
        const Element *child = model->children->pdata[i];
        if (child->kind == ELEMENT_COMPONENT && g_str_equal(element_text(child, FIELD_NAME), name))
            return child;
    }
    return NULL;
}

const Element *component_named(const Document *document, const char *name)
{
    return component_of_model(document_model(document), name);
}

const Element *instance_component(const Element *instance)
{
    return component_of_model(instance->parent->parent, element_text(instance, FIELD_COMPONENT));
}

const Instance *hierarchy_main(const Hierarchy *hierarchy)
{
    return hierarchy->instances->len ? hierarchy->instances->pdata[0] : NULL;
}

const Part *hierarchy_part(const Hierarchy *hierarchy, const Element *component)
{
    return g_hash_table_lookup(hierarchy->by_element, component);
}

const Part *hierarchy_part_of_instance(const Hierarchy *hierarchy, const Element *instance)
{
    return g_hash_table_lookup(hierarchy->by_name, element_text(instance, FIELD_COMPONENT));
}

bool hierarchy_contains(const Hierarchy *hierarchy, const Part *outer, const Part *inner)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (g_ptr_array_add(pending, (Part *)outer); pending->len;) {
        Part *part = g_ptr_array_steal_index(pending, pending->len - 1);
        if (!part || !g_hash_table_add(seen, part))
            continue;
        for (unsigned i = 0; i < part->instances->len; i++)
            g_ptr_array_add(
                pending, (Part *)hierarchy_part_of_instance(hierarchy, part->instances->pdata[i]));
    }
    return g_hash_table_contains(seen, inner);
}

char *instance_joined_name(const Instance *instance)
{
    return g_strdelimit(g_strdup(instance->path), ".", '_');
}

static const char *part_name(const Part *part)
{
    return element_text(part->component, FIELD_NAME);
}

static void add_part(Hierarchy *hierarchy, const Document *document, const Element *component)
{
    Part *part = g_new(Part, 1);
    *part = (Part){component, calls_new(document, component),
                   element_children(component, ELEMENT_INSTANCE)};
    g_ptr_array_add(hierarchy->parts, part);
    g_hash_table_insert(hierarchy->by_element, (Element *)component, part);
    const Part *namesake = g_hash_table_lookup(hierarchy->by_name, part_name(part));
    if (!namesake) {
        g_hash_table_insert(hierarchy->by_name, (char *)part_name(part), part);
        return;
    }
    for (int i = 0; i < 2; i++)
        diagnostics_add(hierarchy->faults, SEVERITY_ERROR,
                        whole_field(i ? component : namesake->component, FIELD_NAME),
                        "two components are called '%s'; rename one", part_name(part));
}

typedef struct {
    Hierarchy *hierarchy;
    GHashTable *visited; /* of Part */
    GPtrArray *path;     /* of Part, from the outermost */
    GHashTable *broken;  /* the instance elements that the tree leaves out */
    unsigned processes;
} Walk;

G_GNUC_PRINTF(3, 4)
static void leave_out(Walk *walk, const Element *instance, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    diagnostics_add(walk->hierarchy->faults, SEVERITY_ERROR, whole_field(instance, FIELD_COMPONENT),
                    "%s", message);
    g_hash_table_add(walk->broken, (Element *)instance);
}

static void refuse_unknown(Walk *walk, const Element *instance)
{
    g_autoptr(Arena) arena = arena_new();
    Suggestion suggestion = {.wanted = element_text(instance, FIELD_COMPONENT)};
    for (unsigned i = 0; i < walk->hierarchy->parts->len; i++)
        suggestion_consider(&suggestion, part_name(walk->hierarchy->parts->pdata[i]));
    if (*suggestion.wanted)
        leave_out(walk, instance, "the project has no component '%s'%s", suggestion.wanted,
                  suggestion_text(&suggestion, arena));
    else
        leave_out(walk, instance, "this instance needs a component");
}

static void refuse_cycle(Walk *walk, const Element *instance, unsigned start)
{
    g_autoptr(GString) cycle = g_string_new(NULL);
    for (unsigned i = start; i < walk->path->len; i++)
        g_string_append_printf(cycle, "%s -> ", part_name(walk->path->pdata[i]));
    leave_out(walk, instance, "a component cannot contain itself: %s%s", cycle->str,
              part_name(walk->path->pdata[start]));
}

static void refuse_depth(Walk *walk, const Element *instance)
{
    leave_out(walk, instance, "instances are nested deeper than the limit of %d levels",
              MAX_INSTANCE_DEPTH);
}

/* Each component is visited once, so that a cycle costs no more than the text. */
static void find_cycles(Walk *walk, const Part *part)
{
    if (!g_hash_table_add(walk->visited, (Part *)part))
        return;
    g_ptr_array_add(walk->path, (Part *)part);
    for (unsigned i = 0, start = 0; i < part->instances->len; i++) {
        const Element *instance = part->instances->pdata[i];
        const Part *inner = hierarchy_part_of_instance(walk->hierarchy, instance);
        if (!inner)
            refuse_unknown(walk, instance);
        else if (g_ptr_array_find(walk->path, inner, &start))
            refuse_cycle(walk, instance, start);
        else if (walk->path->len > MAX_INSTANCE_DEPTH)
            refuse_depth(walk, instance);
        else
            find_cycles(walk, inner);
    }
    g_ptr_array_set_size(walk->path, (int)walk->path->len - 1);
}

static Instance *add_instance(Walk *walk, Instance *parent, const Element *element, Part *part)
{
    Instance *instance = g_new(Instance, 1);
    *instance = (Instance){element, part, parent, g_ptr_array_new(), .call = NO_CALL};
    const char *name = element_text(element ? element : part->component, FIELD_NAME);
    instance->path =
        parent && parent->parent ? g_strconcat(parent->path, ".", name, NULL) : g_strdup(name);
    if (parent) {
        instance->call = calls_find(parent->part->calls, element);
        instance->depth = parent->depth + 1;
        g_ptr_array_add(parent->children, instance);
    }
    part->used = true;
    part->called |= instance->call != NO_CALL;
    g_ptr_array_add(walk->hierarchy->instances, instance);
    return instance;
}

/* False once there are too many. */
static bool expand(Walk *walk, Instance *parent)
{
    bool fits = true;
    for (unsigned i = 0; fits && i < parent->part->instances->len; i++) {
        const Element *element = parent->part->instances->pdata[i];
        if (g_hash_table_contains(walk->broken, element))
            continue;
        if (parent->depth == MAX_INSTANCE_DEPTH) {
            refuse_depth(walk, element);
        } else if (walk->hierarchy->instances->len == MAX_PROCESSES) {
            leave_out(walk, element, "with '%s' there are more processes than the limit of %d",
                      element_text(element, FIELD_NAME), MAX_PROCESSES);
            fits = false;
        } else {
            Part *part = (Part *)hierarchy_part_of_instance(walk->hierarchy, element);
            Instance *child = add_instance(walk, parent, element, part);
            fits = expand(walk, child);
            child->process = ++walk->processes;
        }
    }
    return fits;
}

static void part_free(void *item)
{
    Part *part = item;
    calls_free(part->calls);
    g_ptr_array_unref(part->instances);
    g_free(part);
}

static void instance_free(void *item)
{
    Instance *instance = item;
    g_ptr_array_unref(instance->children);
    g_free(instance->path);
    g_free(instance);
}

static void grow_tree(Hierarchy *hierarchy, Part *main)
{
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) broken = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    Walk walk = {hierarchy, visited, path, broken};
    if (main) {
        find_cycles(&walk, main);
        expand(&walk, add_instance(&walk, NULL, NULL, main));
    } else {
        diagnostics_add(hierarchy->faults, SEVERITY_ERROR, (Span){MODEL_ELEMENT, FIELD_MAIN, 0, 0},
                        "no main component is chosen, or several are; exactly one must be, as the "
                        "root of the hierarchy");
    }
    for (unsigned i = 0; i < hierarchy->parts->len; i++)
        find_cycles(&walk, hierarchy->parts->pdata[i]);
}

Hierarchy *hierarchy_new(const Document *document)
{
    Hierarchy *hierarchy = g_new(Hierarchy, 1);
    *hierarchy = (Hierarchy){.parts = g_ptr_array_new_with_free_func(part_free),
                             .instances = g_ptr_array_new_with_free_func(instance_free),
                             .faults = diagnostics_new(),
                             .by_name = g_hash_table_new(g_str_hash, g_str_equal),
                             .by_element = g_hash_table_new(NULL, NULL)};
    const Element *model = document_model(document);
    g_autoptr(GPtrArray) components = element_children(model, ELEMENT_COMPONENT);
    for (unsigned i = 0; i < components->len; i++)
        add_part(hierarchy, document, components->pdata[i]);
    const Element *main = document_find(document, element_reference(model, FIELD_MAIN));
    grow_tree(hierarchy, (Part *)hierarchy_part(hierarchy, main));
    return hierarchy;
}

void hierarchy_free(Hierarchy *hierarchy)
{
    if (!hierarchy)
        return;
    g_ptr_array_unref(hierarchy->instances);
    g_ptr_array_unref(hierarchy->parts);
    g_ptr_array_unref(hierarchy->faults);
    g_hash_table_unref(hierarchy->by_name);
    g_hash_table_unref(hierarchy->by_element);
    g_free(hierarchy);
}
