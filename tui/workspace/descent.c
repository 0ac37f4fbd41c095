#include "tui/workspace/descent.h"

#include "tui/workspace/private.h"

const Hierarchy *model_hierarchy(Model *model)
{
    if (model->hierarchy_version != model_version(model)) {
        g_clear_pointer(&model->hierarchy, hierarchy_free);
        if (document_is_project(model_document(model)))
            model->hierarchy = hierarchy_new(model_document(model));
        model->hierarchy_version = model_version(model);
    }
    return model->hierarchy;
}

/* How much of the instance's way down is the way that the user took. */
static unsigned shared_depth(const Model *model, const Instance *instance)
{
    unsigned shared = instance->depth;
    for (; instance->parent; instance = instance->parent)
        if (instance->depth > model->descent->len ||
            g_array_index(model->descent, ElementId, instance->depth - 1) != instance->element->id)
            shared = instance->depth - 1;
    return shared;
}

const Instance *model_instance(Model *model)
{
    const Hierarchy *hierarchy = model_hierarchy(model);
    const Instance *best = NULL;
    for (unsigned i = 0; hierarchy && i < hierarchy->instances->len; i++) {
        const Instance *instance = hierarchy->instances->pdata[i];
        if (instance->part->component->id == model->component &&
            (!best || shared_depth(model, instance) > shared_depth(model, best)))
            best = instance;
    }
    return best;
}

void model_enter(Model *model, const Instance *instance)
{
    g_array_set_size(model->descent, instance->depth);
    for (const Instance *step = instance; step->parent; step = step->parent)
        g_array_index(model->descent, ElementId, step->depth - 1) = step->element->id;
    model_open_component(model, instance->part->component->id);
    model_announce(model, CHANGED_SELECTION);
}

char *instance_trail(const Instance *instance)
{
    if (!instance->parent)
        return printable(instance->path);
    g_autofree char *above = instance_trail(instance->parent);
    g_autofree char *own = printable(element_text(instance->element, FIELD_NAME));
    return g_strconcat(above, " > ", own, NULL);
}

char *instance_summary(const Instance *instance)
{
    const char *component = element_text(instance->part->component, FIELD_NAME);
    if (!instance->element)
        return g_strconcat(component, ", main", NULL);
    g_autofree char *arguments = one_line(element_text(instance->element, FIELD_ARGUMENTS));
    return g_strdup_printf(*arguments ? "%s: %s(%s)" : "%s: %s%s",
                           element_text(instance->element, FIELD_NAME), component, arguments);
}
