/* Changes of name, which reach every text that uses the name. */
#include "tui/workspace/private.h"

#include "core/model/names.h"
#include "core/refactor/refactor.h"

#include <string.h>

const Analysis *model_analysis(Model *model)
{
    if (!model->analysis || model->analysed_version != model_version(model)) {
        g_clear_pointer(&model->analysis, analysis_free);
        model->analysis = analysis_new(model_document(model));
        model->analysed_version = model_version(model);
    }
    return model->analysis;
}

void model_apply_edits(Model *model, const GPtrArray *edits)
{
    for (unsigned i = 0; i < edits->len; i++) {
        const TextEdit *edit = edits->pdata[i];
        history_set(model->history, edit->element, edit->field, edit->text);
    }
}

bool model_name_is_free(const Element *parent, const char *name, GError **error)
{
    const char *fault = name_fault(name);
    if (fault) {
        g_set_error(error, REFACTOR_ERROR, 0, "\"%s\" will not do: %s", name, fault);
        return false;
    }
    g_autofree char *fresh = element_fresh_name(parent, name);
    if (strcmp(fresh, name) == 0)
        return true;
    g_set_error(error, REFACTOR_ERROR, 0, "%s is taken; %s is free", name, fresh);
    return false;
}

bool model_rename(Model *model, ElementId element, const char *name, GError **error)
{
    const Element *found = document_find(model_document(model), element);
    if (strcmp(element_text(found, FIELD_NAME), name) == 0)
        return true;
    bool unnaming = !*name && found->kind == ELEMENT_LOCATION;
    if (!unnaming && !model_name_is_free(found->parent, name, error))
        return false;
    const Mention *symbol =
        unnaming ? NULL : analysis_mention_at(model_analysis(model), element, FIELD_NAME, 0);
    if (symbol) {
        g_autoptr(GPtrArray) edits =
            refactor_rename(model_document(model), model->analysis, symbol, name, error);
        if (!edits)
            return false;
        model_apply_edits(model, edits);
    }
    history_set(model->history, element, FIELD_NAME, name);
    return true;
}
