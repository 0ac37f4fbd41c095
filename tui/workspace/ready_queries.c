#include "tui/workspace/ready_queries.h"

#include "core/model/names.h"
#include "tui/workspace/results.h"

#include <string.h>

/* The processes of one component, as a formula can speak of them. */
typedef struct {
    const Element *component;
    GPtrArray *names; /* borrowed */
    char *type;       /* if they are Component(i) for each i of one type, that type; else NULL */
} Instances;

static void instances_clear(Instances *instances)
{
    g_ptr_array_unref(instances->names);
    g_free(instances->type);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Instances, instances_clear)

static char *sole_parameter_type(const Element *component)
{
    g_autoptr(GRegex) sole = g_regex_new(
        "^\\s*(?:const\\s+)?(?!bool\\b)(\\w+|int\\s*\\[[^][/\\n]*\\])\\s*\\b\\w+\\s*$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(sole, element_text(component, FIELD_PARAMETERS), 0, &match)
               ? g_match_info_fetch(match, 1)
               : NULL;
}

static Instances instances_of(const Model *model, const Element *component, bool called_too)
{
    Instances instances = {component, g_ptr_array_new()};
    g_autofree char *prefix = g_strconcat(element_text(component, FIELD_NAME), "(", NULL);
    const GArray *processes = model_processes(model);
    bool indexed = true;
    for (unsigned i = 0; i < processes->len; i++) {
        const ProcessName *process = &g_array_index(processes, ProcessName, i);
        if (process->component != component->id || (process->called && !called_too))
            continue;
        g_ptr_array_add(instances.names, process->name);
        indexed &= g_str_has_prefix(process->name, prefix);
    }
    if (indexed && instances.names->len > 1)
        instances.type = sole_parameter_type(component);
    return instances;
}

/* "P.A", or "(P.A || P.B)". */
static void append_at(GString *text, const Document *document, const char *process,
                      const GPtrArray *locations)
{
    g_string_append(text, locations->len > 1 ? "(" : "");
    for (unsigned i = 0; i < locations->len; i++) {
        g_autofree char *name = element_name(document, locations->pdata[i]);
        g_string_append_printf(text, "%s%s.%s", i ? " || " : "", process, name);
    }
    g_string_append(text, locations->len > 1 ? ")" : "");
}

typedef struct {
    const char *quantifier, *joint;
} Combination;
static const Combination SOME = {"exists", " || "}, ALL = {"forall", " && "},
                         COUNT = {"sum", " + "};

/* That some, all or how many of the instances are at one of the locations; fit to be an operand. */
static char *at(const Model *model, const Instances *instances, Combination how,
                const GPtrArray *locations)
{
    GString *text = g_string_new(instances->names->len > 1 ? "(" : "");
    if (instances->type) {
        g_autofree char *process =
            g_strconcat(element_text(instances->component, FIELD_NAME), "(i)", NULL);
        g_string_append_printf(text, "%s (i : %s) ", how.quantifier, instances->type);
        append_at(text, model_document(model), process, locations);
    }
    for (unsigned i = 0; !instances->type && i < instances->names->len; i++) {
        g_string_append(text, i ? how.joint : "");
        append_at(text, model_document(model), instances->names->pdata[i], locations);
    }
    g_string_append(text, instances->names->len > 1 ? ")" : "");
    return g_string_free(text, FALSE);
}

/* Takes the two texts. */
static void add(GArray *queries, ReadyKind kind, char *formula, char *comment)
{
    g_array_append_vals(queries, &(ReadyQuery){kind, formula, comment}, 1);
}

static void add_of_location(GArray *queries, const Model *model, const Element *location)
{
    g_auto(Instances) instances = instances_of(model, location->parent, true);
    if (instances.names->len == 0)
        return;
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, (Element *)location);
    g_autofree char *name = element_full_name(model_document(model), location);
    g_autofree char *some = at(model, &instances, SOME, only);
    g_autofree char *count = at(model, &instances, COUNT, only);
    add(queries, READY_REACHABLE, g_strconcat("E<> ", some, NULL),
        g_strconcat(name, " can be reached", NULL));
    add(queries, READY_NEVER, g_strconcat("A[] not ", some, NULL),
        g_strconcat(name, " is never reached", NULL));
    add(queries, READY_INEVITABLE, g_strconcat("A<> ", some, NULL),
        g_strconcat("every run reaches ", name, NULL));
    if (instances.names->len > 1)
        add(queries, READY_EXCLUSIVE, g_strconcat("A[] ", count, " <= 1", NULL),
            g_strconcat("at most one instance is in ", name, " at a time", NULL));
    g_autoptr(GString) first = g_string_new(NULL);
    append_at(first, model_document(model), instances.names->pdata[0], only);
    add(queries, READY_LEFT, g_strconcat(first->str, " --> !", first->str, NULL),
        g_strconcat(first->str, " is always left again", NULL));
    add(queries, READY_REVISITED, g_strconcat("!", first->str, " --> ", first->str, NULL),
        g_strconcat(first->str, " is always reached again", NULL));
}

/* Where a process of it counts as finished, as for HALT_FINISHED. */
static GPtrArray *ends_of(const Document *document, const Element *component)
{
    GPtrArray *ends = element_children(component, ELEMENT_LOCATION);
    bool project = document_is_project(document);
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) edges = element_children(component, ELEMENT_EDGE);
    for (unsigned i = 0; i < edges->len; i++)
        g_hash_table_add(sources,
                         GUINT_TO_POINTER(element_reference(edges->pdata[i], FIELD_SOURCE)));
    for (unsigned i = ends->len; i-- > 0;) {
        ElementId id = ((const Element *)ends->pdata[i])->id;
        if (project ? id != element_reference(component, FIELD_FINAL)
                    : g_hash_table_contains(sources, GUINT_TO_POINTER(id)))
            g_ptr_array_remove_index(ends, i);
    }
    return ends;
}

/* That every instance is at its end; NULL if there is no instance, and "" if there is no end. */
static char *finished(const Model *model, const Element *component, bool called_too)
{
    g_auto(Instances) instances = instances_of(model, component, called_too);
    g_autoptr(GPtrArray) ends = ends_of(model_document(model), component);
    if (instances.names->len == 0)
        return NULL;
    return ends->len ? at(model, &instances, ALL, ends) : g_strdup("");
}

static void add_of_component(GArray *queries, const Model *model, const Element *component)
{
    g_autofree char *done = finished(model, component, false);
    const char *name = element_text(component, FIELD_NAME);
    if (!done || !*done)
        return;
    add(queries, READY_CAN_FINISH, g_strconcat("E<> ", done, NULL),
        g_strconcat(name, " can finish", NULL));
    add(queries, READY_MUST_FINISH, g_strconcat("A<> ", done, NULL),
        g_strconcat(name, " always finishes", NULL));
}

static void add_of_model(GArray *queries, const Model *model)
{
    static const char except[] = "no deadlock except at the end";
    add(queries, READY_NO_DEADLOCK, g_strdup("A[] not deadlock"), g_strdup("no deadlock"));
    g_autoptr(GPtrArray) components =
        element_children(document_model(model_document(model)), ELEMENT_COMPONENT);
    g_autoptr(GString) all = g_string_new(NULL);
    for (unsigned i = 0; i < components->len; i++) {
        g_autofree char *done = finished(model, components->pdata[i], false);
        if (done && !*done) {
            add(queries, READY_DEADLOCK_AT_END, g_strdup("A[] not deadlock"),
                g_strdup_printf("%s, and %s has no end", except,
                                element_text(components->pdata[i], FIELD_NAME)));
            return;
        }
        if (done)
            g_string_append_printf(all, "%s%s", all->len ? " && " : "", done);
    }
    /* Not with `imply`: a model that never halts would be warned of a premise that is never true.
     */
    add(queries, READY_DEADLOCK_AT_END, g_strconcat("A[] !deadlock || ", all->str, NULL),
        g_strdup(except));
}

static void ready_query_clear(void *item)
{
    g_free(((ReadyQuery *)item)->formula);
    g_free(((ReadyQuery *)item)->comment);
}

GArray *ready_queries(const Model *model, const Element *subject)
{
    GArray *queries = g_array_new(FALSE, FALSE, sizeof(ReadyQuery));
    g_array_set_clear_func(queries, ready_query_clear);
    if (subject && subject->kind == ELEMENT_LOCATION)
        add_of_location(queries, model, subject);
    if (subject)
        add_of_component(queries, model,
                         subject->kind == ELEMENT_LOCATION ? subject->parent : subject);
    add_of_model(queries, model);
    return queries;
}
