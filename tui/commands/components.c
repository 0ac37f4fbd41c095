/* Adding and removing components, and their processes. */
#include "tui/commands/private.h"

#include "core/hierarchy/hierarchy.h"
#include "core/refactor/system_line.h"

static Reply *add_component(const Call *call)
{
    Model *model = call->model;
    const char *name = call->arguments[0];
    GError *error = NULL;
    if (!model_name_is_free(element_of(model, MODEL_ELEMENT), name, &error))
        return reply_error(error);
    History *history = model_begin(model, "add component");
    ElementId added = edit_add_component(history, name);
    bool running = !model_is_project(model) && (system_line_has(model_document(model), name) ||
                                                system_line_add(history, name, NULL));
    model_commit(model);
    Reply *reply =
        reply_about(model, running ? "added to the system: component" : "added component", added);
    model_select(model, element_reference(element_of(model, added), FIELD_INITIAL));
    return reply;
}

static Reply *duplicate_component(const Call *call)
{
    ElementId added = edit_duplicate(model_begin(call->model, "duplicate component"),
                                     model_component(call->model)->id);
    model_commit(call->model);
    return reply_about(call->model,
                       model_is_project(call->model) ? "added, without an instance yet: component"
                                                     : "added, without a process yet: component",
                       added);
}

static const char *needs_deletable_component(const Call *call)
{
    const Element *component = model_component(call->model);
    return component ? edit_delete_obstacle(model_document(call->model), component->id)
                     : needs_component(call);
}

/* Of ElementId. */
static GArray *instances_of(const Element *component)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(ElementId));
    for (unsigned c = 0; c < component->parent->children->len; c++) {
        g_autoptr(GPtrArray) instances =
            element_children(component->parent->children->pdata[c], ELEMENT_INSTANCE);
        for (unsigned i = 0; i < instances->len; i++)
            if (instance_component(instances->pdata[i]) == component)
                g_array_append_val(found, ((const Element *)instances->pdata[i])->id);
    }
    return found;
}

static Reply *delete_component(const Call *call)
{
    ElementId id = model_component(call->model)->id;
    g_autofree char *name = name_in(call->model, id);
    History *history = model_begin(call->model, "delete component");
    g_autoptr(GArray) instances = instances_of(element_of(call->model, id));
    edit_delete(history, (ElementId *)instances->data, instances->len);
    edit_delete(history, &id, 1);
    system_line_remove(history, name);
    model_commit(call->model);
    if (instances->len > 0)
        return reply_done("deleted component %s and its instances; undo brings them back", name);
    return reply_done("deleted component %s; undo brings it back", name);
}

static const char *needs_flat_component(const Call *call)
{
    return model_is_project(call->model) ? "a project has no system line; use add-instance"
                                         : needs_component(call);
}

static Reply *add_process(const Call *call)
{
    const Document *document = model_document(call->model);
    const char *arguments = call->arguments[0];
    g_autofree char *component = name_in(call->model, model_component(call->model)->id);
    bool listed = system_line_has(document, component), named = arguments || listed;
    g_autofree char *process =
        named ? system_line_fresh_name(document, component) : g_strdup(component);
    g_autofree char *definition =
        named ? g_strdup_printf("%s = %s(%s);", process, component, arguments ? arguments : "")
              : NULL;
    History *history = model_begin(call->model, "add process");
    if (!system_line_add(history, process, definition)) {
        model_abandon(call->model);
        return reply_failed("the system section has a syntax error; mend that first");
    }
    model_commit(call->model);
    return reply_done("added to the system: %s", named ? definition : process);
}

static char *suggest_arguments(const Call *call)
{
    return *element_text(model_component(call->model), FIELD_PARAMETERS) ? g_strdup("") : NULL;
}

static Reply *remove_processes(const Call *call)
{
    g_autofree char *name = name_in(call->model, model_component(call->model)->id);
    system_line_remove(model_begin(call->model, "remove processes"), name);
    return model_commit(call->model) ? reply_done("%s has no process now", name)
                                     : reply_failed("found no process of %s in the system", name);
}

static const Command COMMANDS[] = {
    {"add-component",
     "add a component, put it on the system line, and open it",
     {{"NAME", ARGUMENT_TEXT}},
     {{"a", KEYS_PROJECT, .hint = "add"}, {"A", KEYS_CANVAS}},
     .run = add_component},
    {"duplicate-component", "add a copy of the open component", .keys = {{"D", KEYS_PROJECT}},
     .disabled = needs_component, .run = duplicate_component},
    {"delete-component", "delete the open component and its processes",
     .keys = {{"d", KEYS_PROJECT, .hint = "delete"}, {"Delete", KEYS_PROJECT}},
     .disabled = needs_deletable_component, .run = delete_component},
    {"add-process",
     "add a process of the open component to the system",
     {{"ARGUMENTS", ARGUMENT_TEXT, .optional = true}},
     {{"i", KEYS_PROJECT}},
     needs_flat_component,
     add_process,
     suggest_arguments},
    {"remove-processes", "take all processes of the open component out of the system",
     .keys = {{"I", KEYS_PROJECT}}, .disabled = needs_flat_component, .run = remove_processes},
};
DEFINE_GROUP(COMPONENT_COMMANDS, "Components", COMMANDS);
