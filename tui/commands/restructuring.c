/* The refactorings of projects. Each is one undo step, and rewrites the queries that it affects. */
#include "core/refactor/restructure.h"
#include "tui/commands/instances.h"

#include <string.h>

typedef struct {
    Model *model;
    History *history;
    GPtrArray *notes;
    GError *error;
    bool changed;
} Step;

static Step begin(const Call *call, const char *label)
{
    return (Step){call->model, model_begin(call->model, label),
                  g_ptr_array_new_with_free_func(g_free)};
}

static void step_clear(Step *step)
{
    g_ptr_array_unref(step->notes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Step, step_clear)

/* Ends the step, and returns the reply to its failure, if any. */
static Reply *failure_of(Step *step, bool done)
{
    if (done) {
        step->changed = model_commit(step->model);
        return NULL;
    }
    model_abandon(step->model);
    return reply_error(step->error);
}

static const char *needs_flat_model(const Call *call)
{
    return model_is_project(call->model) ? "this is a project already" : NULL;
}

static Reply *make_project(const Call *call)
{
    g_auto(Step) step = begin(call, "make project");
    Reply *failure =
        failure_of(&step, restructure_make_project(step.history, step.notes, &step.error));
    if (failure)
        return failure;
    ElementId main = element_reference(element_of(call->model, MODEL_ELEMENT), FIELD_MAIN);
    return reply_with_notes(
        reply_about(call->model, "now a project, with the main component", main), step.notes);
}

static const char *needs_project_selection(const Call *call)
{
    return needs_project(call) ? needs_project(call) : needs_selection(call);
}

static Reply *extract(const Call *call)
{
    Model *model = call->model;
    const Element *owner = model_component(model);
    const char *name = call->arguments[0], *given = call->arguments[1];
    GError *error = NULL;
    if (!model_name_is_free(owner->parent, name, &error) ||
        (given && !model_name_is_free(owner, given, &error)))
        return reply_error(error);
    g_autofree char *fresh = restructure_instance_name(model_document(model), owner, name);
    g_autoptr(GArray) chosen = chosen_elements(model);
    g_auto(Step) step = begin(call, "extract component");
    ElementId instance = restructure_extract(step.history, (ElementId *)chosen->data, chosen->len,
                                             name, given ? given : fresh, step.notes, &step.error);
    Reply *failure = failure_of(&step, instance != NO_ELEMENT);
    if (failure)
        return failure;
    model_unpick_all(model);
    g_autofree char *verb = g_strdup_printf("extracted %s, which runs as the instance", name);
    return reply_with_notes(reply_about(model, verb, instance), step.notes);
}

static Reply *replace_component(const Call *call)
{
    Reply *failure = NULL;
    const Element *component =
        find_component(model_document(call->model), call->arguments[0], &failure);
    if (!component)
        return failure;
    ElementId instance = model_selected(call->model)->id;
    g_auto(Step) step = begin(call, "replace component");
    failure = failure_of(&step, restructure_replace_component(step.history, instance, component->id,
                                                              step.notes, &step.error));
    g_autofree char *name = name_in(call->model, instance);
    return failure ? failure
                   : reply_with_notes(reply_done("%s runs %s now", name, call->arguments[0]),
                                      step.notes);
}

static Reply *make_main(const Call *call)
{
    Reply *failure = NULL;
    const Element *component = find_component_or_open(call->model, call->arguments[0], &failure);
    if (!component)
        return failure;
    g_auto(Step) step = begin(call, "choose main component");
    failure = failure_of(
        &step, restructure_choose_main(step.history, component->id, step.notes, &step.error));
    return failure
               ? failure
               : reply_with_notes(reply_about(call->model, "the main component is", component->id),
                                  step.notes);
}

static Reply *renumber(const Call *call)
{
    g_auto(Step) step = begin(call, "renumber");
    Reply *failure = failure_of(&step, restructure_renumber(step.history, step.notes, &step.error));
    return failure ? failure
                   : reply_with_notes(reply_done(step.changed ? "renumbered, in the queries too"
                                                              : "the ids are in order already"),
                                      step.notes);
}

static const Command COMMANDS[] = {
    {"make-project", "turn a flat model into a project, and its templates into components",
     .disabled = needs_flat_model, .run = make_project},
    {"extract",
     "move what is picked into a new component, and call that in its place",
     {{"COMPONENT", ARGUMENT_TEXT}, {"INSTANCE", ARGUMENT_TEXT, .optional = true}},
     {{"%", KEYS_CANVAS}},
     needs_project_selection,
     .run = extract},
    {"replace-component",
     "let the selected instance run another component",
     {{"COMPONENT", ARGUMENT_COMPONENT}},
     {{"^", KEYS_CANVAS}},
     needs_instance,
     .run = replace_component},
    {"make-main",
     "make a component, or the open one, the root of the hierarchy",
     {{"COMPONENT", ARGUMENT_COMPONENT, .optional = true}},
     {{"^", KEYS_PROJECT}},
     needs_project,
     .run = make_main},
    {"renumber", "give locations, forks and joins ids in a row", .disabled = needs_project,
     .run = renumber},
};
DEFINE_GROUP(RESTRUCTURING_COMMANDS, "Restructuring a project", COMMANDS);
