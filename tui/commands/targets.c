/* Finding what a command acts on, and saying what became of it. */
#include "tui/commands/private.h"

#include "tui/workspace/words.h"

#include <string.h>

const char *needs_component(const Call *call)
{
    return model_component(call->model) ? NULL : "the model has no component; add one first";
}

const char *needs_selection(const Call *call)
{
    return model_selected(call->model) || model_picked(call->model)->len
               ? NULL
               : "select a location or an edge first";
}

const char *needs_location(const Call *call)
{
    const Element *selected = model_selected(call->model);
    return selected && selected->kind == ELEMENT_LOCATION ? NULL : "select a location first";
}

const char *needs_edge(const Call *call)
{
    const Element *selected = model_selected(call->model);
    return selected && selected->kind == ELEMENT_EDGE ? NULL : "select an edge first";
}

const char *needs_query(const Call *call)
{
    return model_query(call->model) ? NULL : "the model has no query; add one first";
}

const Element *element_of(const Model *model, ElementId id)
{
    return document_find(model_document(model), id);
}

const Element *edge_end(const Model *model, const Element *edge, Field end)
{
    return element_of(model, element_reference(edge, end));
}

bool model_is_project(const Model *model)
{
    return document_is_project(model_document(model));
}

char *name_in(const Model *model, ElementId id)
{
    return element_name(model_document(model), element_of(model, id));
}

GArray *chosen_elements(const Model *model)
{
    GArray *chosen = g_array_copy((GArray *)model_picked(model));
    if (chosen->len == 0 && model_selected(model))
        g_array_append_val(chosen, model_selected(model)->id);
    return chosen;
}

char *name_of_several(const Model *model, const GArray *elements)
{
    return elements->len == 1 ? name_in(model, g_array_index(elements, ElementId, 0))
                              : g_strdup_printf("%u elements", elements->len);
}

/* Takes the array. */
static const Element *only_one(const Document *document, GPtrArray *candidates, const char *what,
                               const char *name, Reply **failure)
{
    g_autoptr(GPtrArray) found = candidates;
    if (found->len == 1)
        return found->pdata[0];
    *failure = found->len ? reply_failed("\"%s\" could be any of these:", name)
                          : reply_failed("there is no %s \"%s\"", what, name);
    for (unsigned i = 0; i < found->len; i++) {
        const Element *element = found->pdata[i];
        g_autofree char *full = element_full_name(document, element);
        const char *file_id = element_is_node(element) ? element_text(element, FIELD_FILE_ID) : "";
        rows_add((*failure)->rows, TONE_PLAIN, *file_id ? "  %s (id %s)" : "  %s%s", full, file_id)
            ->place = place_of(element->id);
    }
    return NULL;
}

const Element *find_element(const Model *model, const char *name, Reply **failure)
{
    const Document *document = model_document(model);
    return only_one(document, document_lookup(document, model_component(model), name),
                    strstr(name, "->") ? "edge" : "location", name, failure);
}

const Element *find_node(const Model *model, const char *name, Reply **failure)
{
    GPtrArray *found = document_lookup(model_document(model), model_component(model), name);
    for (unsigned i = found->len; i-- > 0;) {
        const Element *element = found->pdata[i];
        if (!element_is_node(element) || element->parent != model_component(model))
            g_ptr_array_remove_index(found, i);
    }
    return only_one(model_document(model), found, "location", name, failure);
}

const Element *find_component(const Document *document, const char *name, Reply **failure)
{
    GPtrArray *found = document_lookup(document, NULL, name);
    for (unsigned i = found->len; i-- > 0;)
        if (((const Element *)found->pdata[i])->kind != ELEMENT_COMPONENT)
            g_ptr_array_remove_index(found, i);
    return only_one(document, found, "component", name, failure);
}

const Element *find_component_or_open(const Model *model, const char *name, Reply **failure)
{
    return name ? find_component(model_document(model), name, failure) : model_component(model);
}

Reply *reply_about(Model *model, const char *verb, ElementId id)
{
    g_autofree char *name = name_in(model, id);
    Reply *reply = reply_done("%s %s", verb, name);
    model_select(model, id);
    reply->focus = place_of(id);
    return reply;
}

Network *network_of(const Model *model, Reply **failure)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    Network *network = network_new(model_document(model), NULL, diagnostics);
    if (network)
        return network;
    const Diagnostic *error = diagnostics_first_error(diagnostics);
    g_autofree char *place = error ? words_place(model_document(model), error->span) : NULL;
    *failure = error ? reply_failed("the model has an error: %s [%s]", error->message, place)
                     : reply_failed("the model has errors; messages lists them");
    return NULL;
}
