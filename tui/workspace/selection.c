/* Where the user is in a model, and has been. */
#include "tui/workspace/private.h"

enum { MOST_JUMPS = 200 };

static const Element *find(const Model *model, ElementId id)
{
    return document_find(model_document(model), id);
}

static ElementId first_child(const Model *model, ElementKind kind)
{
    g_autoptr(GPtrArray) children = element_children(document_model(model_document(model)), kind);
    return children->len ? ((const Element *)children->pdata[0])->id : NO_ELEMENT;
}

void model_mend_selection(Model *model)
{
    if (!find(model, model->component)) {
        ElementId main = element_reference(document_model(model_document(model)), FIELD_MAIN);
        model_open_component(model,
                             find(model, main) ? main : first_child(model, ELEMENT_COMPONENT));
    }
    if (!find(model, model->selected))
        model->selected = NO_ELEMENT;
    if (!find(model, model->query))
        model->query = first_child(model, ELEMENT_QUERY);
    if (!find(model, model->caret.element))
        model->caret = (Span){0};
    for (unsigned i = model->picked->len; i-- > 0;)
        if (!find(model, g_array_index(model->picked, ElementId, i)))
            g_array_remove_index(model->picked, i);
}

const Element *model_component(const Model *model)
{
    return find(model, model->component);
}

void model_open_component(Model *model, ElementId component)
{
    if (component == model->component)
        return;
    model->component = component;
    model->selected = NO_ELEMENT;
    model_unpick_all(model);
}

const Element *model_selected(const Model *model)
{
    return find(model, model->selected);
}

const GArray *model_picked(const Model *model)
{
    return model->picked;
}

static int picked_index(const Model *model, ElementId element)
{
    for (unsigned i = 0; i < model->picked->len; i++)
        if (g_array_index(model->picked, ElementId, i) == element)
            return (int)i;
    return -1;
}

bool model_is_picked(const Model *model, ElementId element)
{
    return picked_index(model, element) >= 0;
}

void model_select(Model *model, ElementId element)
{
    const Element *found = find(model, element);
    if (!found) {
        model->selected = NO_ELEMENT;
    } else if (found->kind == ELEMENT_QUERY) {
        model->query = element;
    } else if (found->kind == ELEMENT_COMPONENT) {
        model_open_component(model, element);
    } else if (found->kind != ELEMENT_MODEL) {
        model_open_component(model, found->parent->id);
        model->selected = element;
    }
    model_announce(model, CHANGED_SELECTION);
}

void model_pick(Model *model, ElementId element, bool picked)
{
    int index = picked_index(model, element);
    if (picked && index < 0)
        g_array_append_val(model->picked, element);
    else if (!picked && index >= 0)
        g_array_remove_index(model->picked, index);
    model_announce(model, CHANGED_SELECTION);
}

void model_unpick_all(Model *model)
{
    g_array_set_size(model->picked, 0);
    model_announce(model, CHANGED_SELECTION);
}

const Element *model_query(const Model *model)
{
    return find(model, model->query);
}

Span model_caret(const Model *model)
{
    return model->caret;
}

void model_set_caret(Model *model, Span caret)
{
    model->caret = caret;
}

void model_jump(Model *model, Span place)
{
    Span here = model->caret.element != NO_ELEMENT
                    ? model->caret
                    : place_of(model->selected ? model->selected : model->component);
    if (model->jumps->len == MOST_JUMPS)
        g_array_remove_index(model->jumps, 0);
    g_array_append_val(model->jumps, here);
    model_select(model, place.element);
}

/* How many jumps are left when those from deleted elements are taken off the top. */
static unsigned usable_jumps(const Model *model)
{
    unsigned count = model->jumps->len;
    while (count > 0 && !find(model, g_array_index(model->jumps, Span, count - 1).element))
        count--;
    return count;
}

bool model_can_jump_back(const Model *model)
{
    return usable_jumps(model) > 0;
}

Span model_jump_back(Model *model)
{
    unsigned count = usable_jumps(model);
    if (count == 0)
        return (Span){0};
    Span place = g_array_index(model->jumps, Span, count - 1);
    g_array_set_size(model->jumps, count - 1);
    model_select(model, place.element);
    return place;
}
