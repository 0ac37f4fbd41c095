/* The trace that is in a model's stepper. */
#include "tui/workspace/private.h"

#include "core/model/names.h"

struct Loaded {
    Stepper *stepper;
    Result *result;
    ElementId query;
    char *title; /* if it is no query's */
};

Stepper *model_stepper(const Model *model)
{
    return model->loaded ? model->loaded->stepper : NULL;
}

bool model_trace_is_outdated(const Model *model)
{
    return model->loaded && !result_is_current(model, model->loaded->result, model->loaded->query);
}

char *model_trace_title(const Model *model)
{
    const Loaded *loaded = model->loaded;
    if (!loaded)
        return g_strdup("");
    const Element *query = document_find(model_document(model), loaded->query);
    g_autofree char *name = query ? element_name(model_document(model), query)
                                  : printable(loaded->title ? loaded->title : "deleted query");
    return g_strdup_printf("%s%s, step %u of %u", model_trace_is_outdated(model) ? "outdated " : "",
                           name, stepper_position(loaded->stepper), stepper_last(loaded->stepper));
}

const char *model_trace_formula(const Model *model)
{
    const Element *query =
        document_find(model->loaded->result->snapshot->document, model->loaded->query);
    return query ? element_text(query, FIELD_FORMULA) : NULL;
}

void model_unload_trace(Model *model)
{
    Loaded *loaded = g_steal_pointer(&model->loaded);
    if (!loaded)
        return;
    stepper_close(loaded->stepper);
    result_release(loaded->result);
    g_free(loaded->title);
    g_free(loaded);
    model_announce(model, CHANGED_TRACE);
}

void model_load_result(Model *model, Result *result, ElementId query, const char *title)
{
    const Answer *answer = result->answer;
    Loaded loaded = {stepper_open(result->snapshot->document, answer->trace, answer->message),
                     g_rc_box_acquire(result), query, g_strdup(title)};
    model_unload_trace(model);
    model->loaded = g_memdup2(&loaded, sizeof loaded);
    model_announce(model, CHANGED_TRACE);
}

bool model_load_trace(Model *model, ElementId query)
{
    Result *result = answers_result(model, query);
    if (!result || !result->answer->trace)
        return false;
    model_load_result(model, result, query, NULL);
    return true;
}

void model_step_to(Model *model, unsigned position)
{
    Stepper *stepper = model_stepper(model);
    stepper_go(stepper, position);
    if (document_find(model_document(model), stepper_focus(stepper)))
        model_select(model, stepper_focus(stepper));
    model_announce(model, CHANGED_TRACE);
}
