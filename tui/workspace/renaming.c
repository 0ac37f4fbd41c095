/* Changes of name, which reach every text that uses the name. */
#include "tui/workspace/private.h"

#include "core/lint/silence.h"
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

void model_apply_rename(Model *model, const Mention *symbol, const char *name,
                        const GPtrArray *edits)
{
    g_autofree char *old_name = g_strdup(symbol->name);
    bool is_node = symbol->definition.field == FIELD_NAME;
    g_autoptr(GPtrArray) uses = analysis_uses(model_analysis(model), symbol);
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    /* A warning is silenced where its name is declared or used, but an edge only where it is. */
    for (unsigned i = 0; symbol->kind != SYMBOL_COMPONENT && i < uses->len; i++) {
        const Mention *use = uses->pdata[i];
        const Element *owner = document_find(model_document(model), use->definition.element);
        if (owner->kind == ELEMENT_MODEL)
            owner = document_find(model_document(model), use->span.element);
        while (owner->parent && owner->kind != ELEMENT_COMPONENT)
            owner = owner->parent;
        g_hash_table_add(owners, (void *)owner);
    }
    model_apply_edits(model, edits);
    g_autoptr(GList) each = g_hash_table_get_keys(owners);
    for (const GList *link = each; link; link = link->next)
        silences_rename(model->history, ((const Element *)link->data)->id, is_node, old_name, name);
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
    g_autofree char *old_name = element_name(model_document(model), found);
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
    g_autofree char *new_name = element_name(model_document(model), found);
    if (found->kind != ELEMENT_COMPONENT)
        silences_rename(model->history, found->parent->id, true, old_name, new_name);
    return true;
}
