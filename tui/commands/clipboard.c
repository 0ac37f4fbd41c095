/* Deleting, copying and undoing. */
#include "tui/commands/private.h"

static const ElementId *ids_of(const GArray *elements)
{
    return &g_array_index(elements, ElementId, 0);
}

/* A node next to the selection, so that the keys still have a place to start from. */
static ElementId neighbour_of(const Model *model, const Element *element)
{
    if (!element || element->kind == ELEMENT_EDGE)
        return element ? element_reference(element, FIELD_SOURCE) : NO_ELEMENT;
    g_autoptr(GPtrArray) edges = element_children(element->parent, ELEMENT_EDGE);
    for (unsigned i = 0; i < edges->len; i++) {
        const Element *source = edge_end(model, edges->pdata[i], FIELD_SOURCE);
        if (source && source != element &&
            edge_end(model, edges->pdata[i], FIELD_TARGET) == element)
            return source->id;
    }
    return NO_ELEMENT;
}

static Reply *obstacle_to_deleting(const Model *model, const GArray *elements)
{
    for (unsigned i = 0; i < elements->len; i++) {
        const char *obstacle = edit_delete_obstacle(model_document(model), ids_of(elements)[i]);
        if (obstacle)
            return reply_failed("%s", obstacle);
    }
    return NULL;
}

static Reply *remove_elements(Model *model, const GArray *elements, const char *label,
                              const char *verb)
{
    g_autofree char *names = name_of_several(model, elements);
    ElementId neighbour = neighbour_of(model, model_selected(model));
    ElementId initial = element_reference(model_component(model), FIELD_INITIAL);
    edit_delete(model_begin(model, label), ids_of(elements), elements->len);
    model_commit(model);
    if (!model_selected(model))
        model_select(model, neighbour);
    ElementId now = element_reference(model_component(model), FIELD_INITIAL);
    if (now == initial || !element_of(model, now))
        return reply_done("%s %s", verb, names);
    g_autofree char *name = name_in(model, now);
    return reply_done("%s %s; the initial location is now %s", verb, names, name);
}

static Reply *delete_chosen(const Call *call)
{
    g_autoptr(GArray) elements = chosen_elements(call->model);
    Reply *obstacle = obstacle_to_deleting(call->model, elements);
    return obstacle ? obstacle : remove_elements(call->model, elements, "delete", "deleted");
}

static void fill_clipboard(const Call *call, const GArray *elements)
{
    g_clear_pointer(&call->commands->clipboard, clipping_free);
    call->commands->clipboard =
        clipping_new(model_document(call->model), ids_of(elements), elements->len);
}

static Reply *copy(const Call *call)
{
    g_autoptr(GArray) elements = chosen_elements(call->model);
    g_autofree char *names = name_of_several(call->model, elements);
    fill_clipboard(call, elements);
    model_unpick_all(call->model);
    return reply_done("copied %s", names);
}

static Reply *cut(const Call *call)
{
    g_autoptr(GArray) elements = chosen_elements(call->model);
    Reply *obstacle = obstacle_to_deleting(call->model, elements);
    if (obstacle)
        return obstacle;
    fill_clipboard(call, elements);
    return remove_elements(call->model, elements, "cut", "cut");
}

/* Several new elements stay picked, so that they can be moved into place together. */
static Reply *put(Model *model, const Clipping *clipping, const char *label, const char *verb)
{
    g_autoptr(GArray) added =
        edit_paste(model_begin(model, label), model_component(model)->id, clipping);
    model_commit(model);
    if (!added || added->len == 0)
        return reply_failed("this kind of model cannot hold what was copied");
    model_unpick_all(model);
    model_select(model, ids_of(added)[0]);
    for (unsigned i = 0; added->len > 1 && i < added->len; i++)
        model_pick(model, ids_of(added)[i], true);
    g_autofree char *names = name_of_several(model, added);
    return reply_done("%s %s%s", verb, names, added->len > 1 ? ", which are picked" : "");
}

static const char *needs_clipboard(const Call *call)
{
    return call->commands->clipboard ? needs_component(call) : "nothing has been copied or cut";
}

static Reply *paste(const Call *call)
{
    return put(call->model, call->commands->clipboard, "paste", "pasted");
}

static Reply *duplicate(const Call *call)
{
    g_autoptr(GArray) elements = chosen_elements(call->model);
    if (elements->len > 1) {
        g_autoptr(Clipping) clipping =
            clipping_new(model_document(call->model), ids_of(elements), elements->len);
        return put(call->model, clipping, "duplicate", "added");
    }
    ElementId added = edit_duplicate(model_begin(call->model, "duplicate"), ids_of(elements)[0]);
    model_commit(call->model);
    model_unpick_all(call->model);
    return added ? reply_about(call->model, "added", added)
                 : reply_failed("that cannot be duplicated");
}

static const char *needs_revision(const Call *call)
{
    return model_can_undo(call->model) ? NULL : "there is nothing to undo";
}

static Reply *undo(const Call *call)
{
    return reply_done("undone: %s", model_undo(call->model)->label);
}

static Reply *redo(const Call *call)
{
    const Revision *revision = model_redo(call->model);
    return revision ? reply_done("redone: %s", revision->label)
                    : reply_failed("there is nothing to redo");
}

static const Command COMMANDS[] = {
    {"delete", "delete the selection; a location takes its edges along",
     .keys = {{"d", KEYS_CANVAS, .hint = "delete"}, {"Delete", KEYS_CANVAS}},
     .disabled = needs_selection, .run = delete_chosen},
    {"duplicate", "add a copy of the selection", .keys = {{"D", KEYS_CANVAS}},
     .disabled = needs_selection, .run = duplicate},
    {"copy", "copy the selection, for any component of any open model",
     .keys = {{"c", KEYS_CANVAS}}, .disabled = needs_selection, .run = copy},
    {"cut", "copy the selection and delete it", .keys = {{"x", KEYS_CANVAS}},
     .disabled = needs_selection, .run = cut},
    {"paste", "add what was copied to the open component", .keys = {{"v", KEYS_CANVAS}},
     .disabled = needs_clipboard, .run = paste},
    {"undo", "take back the last change",
     .keys = {{"u", KEYS_ANYWHERE, .hint = "undo"}, {"C-u", KEYS_TEXT}}, .disabled = needs_revision,
     .run = undo},
    {"redo", "make the change that was taken back again",
     .keys = {{"C-r", KEYS_ANYWHERE | KEYS_TEXT}}, .run = redo},
};
DEFINE_GROUP(CLIPBOARD_COMMANDS, "Deleting, copying and undoing", COMMANDS);
