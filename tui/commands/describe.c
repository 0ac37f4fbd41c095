/* Saying the model in words: the text twin of the canvas. */
#include "tui/commands/private.h"

#include "core/hierarchy/calls.h"
#include "tui/workspace/results.h"
#include "tui/workspace/words.h"

static void append_label(GString *text, const Element *element, Field field)
{
    g_autofree char *label = one_line(element_text(element, field));
    if (*label)
        g_string_append_printf(text, "; %s %s", field_name(field), label);
}

static bool always_runs(const Model *model, const Element *element)
{
    if (element->kind != ELEMENT_INSTANCE)
        return false;
    g_autoptr(Calls) calls = calls_new(model_document(model), element->parent);
    return calls_find(calls, element) == NO_CALL;
}

static void append_traits(GString *text, const Model *model, const Element *element)
{
    const Element *component = element->parent;
    Reachability status = model_mark(model, element->id).status;
    const char *traits[] = {
        element->kind == ELEMENT_EDGE ? "" : element_kind_name(element->kind),
        element_reference(component, FIELD_INITIAL) == element->id ? "initial" : "",
        element_reference(component, FIELD_FINAL) == element->id ? "final" : "",
        always_runs(model, element) ? "always running" : "",
        element_text(element, FIELD_URGENCY),
        element_flag(element, FIELD_FORBIDDEN) ? "forbidden" : "",
        status == REACHABILITY_UNREACHABLE || status == REACHABILITY_UNKNOWN
            ? reachability_name(status)
            : "",
        model_is_picked(model, element->id) ? "picked" : "",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(traits); i++)
        if (*traits[i])
            g_string_append_printf(text, ", %s", traits[i]);
}

static void append_size(GString *text, const Element *component)
{
    static const ElementKind kinds[] = {ELEMENT_LOCATION, ELEMENT_INSTANCE, ELEMENT_EDGE};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(GPtrArray) children = element_children(component, kinds[i]);
        g_autofree char *count = words_count(children->len, element_kind_name(kinds[i]));
        if (children->len || kinds[i] != ELEMENT_INSTANCE)
            g_string_append_printf(text, ", %s", count);
    }
}

char *describe_in_a_line(const Model *model, const Element *element)
{
    static const Field labels[] = {
        FIELD_PARAMETERS, FIELD_COMPONENT, FIELD_ARGUMENTS, FIELD_INVARIANT,   FIELD_SELECT,
        FIELD_GUARD,      FIELD_SYNC,      FIELD_UPDATE,    FIELD_PROBABILITY, FIELD_FORMULA};
    g_autofree char *name = name_in(model, element->id);
    GString *text = g_string_new(name);
    if (element->kind != ELEMENT_QUERY)
        append_traits(text, model, element);
    if (element->kind == ELEMENT_COMPONENT)
        append_size(text, element);
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        append_label(text, element, labels[i]);
    return g_string_free(text, FALSE);
}

static Row *add_brief(GPtrArray *rows, const char *before, const Model *model,
                      const Element *element)
{
    g_autofree char *text = describe_in_a_line(model, element);
    Row *row = rows_add(rows, TONE_PLAIN, "%s%s", before, text);
    row->place = place_of(element->id);
    return row;
}

Row *describe_briefly(GPtrArray *rows, const Model *model, const Element *element)
{
    return add_brief(rows, "", model, element);
}

static Reply *list_about(const Model *model, const Element *element)
{
    g_autofree char *text = describe_in_a_line(model, element);
    Reply *reply = reply_list("%s", text);
    property_add_rows(reply->rows, element);
    return reply;
}

static Reply *describe_component(const Call *call)
{
    const Element *component = model_component(call->model);
    Reply *reply = list_about(call->model, component);
    for (int edges = 0; edges <= 1; edges++)
        for (unsigned i = 0; i < component->children->len; i++)
            if (element_is_node(component->children->pdata[i]) != edges)
                describe_briefly(reply->rows, call->model, component->children->pdata[i]);
    return reply;
}

static Reply *describe(const Call *call)
{
    const Element *selected = model_selected(call->model);
    if (!selected)
        return describe_component(call);
    Reply *reply = list_about(call->model, selected);
    Mark mark = model_mark(call->model, selected->id);
    if (mark.why)
        rows_add(reply->rows, TONE_WARNING, "%s: %s", reachability_name(mark.status), mark.why);
    g_autoptr(GPtrArray) edges = element_children(selected->parent, ELEMENT_EDGE);
    for (unsigned i = 0; i < edges->len; i++)
        if (edge_end(call->model, edges->pdata[i], FIELD_SOURCE) == selected)
            add_brief(reply->rows, "out: ", call->model, edges->pdata[i]);
    for (unsigned i = 0; i < edges->len; i++)
        if (edge_end(call->model, edges->pdata[i], FIELD_TARGET) == selected &&
            edge_end(call->model, edges->pdata[i], FIELD_SOURCE) != selected)
            add_brief(reply->rows, "in: ", call->model, edges->pdata[i]);
    return reply;
}

static Reply *list_components(const Call *call)
{
    g_autoptr(GPtrArray) components =
        element_children(element_of(call->model, MODEL_ELEMENT), ELEMENT_COMPONENT);
    Reply *reply = reply_list("Components of %s", model_title(call->model));
    for (unsigned i = 0; i < components->len; i++)
        describe_briefly(reply->rows, call->model, components->pdata[i]);
    return reply;
}

static const Command COMMANDS[] = {
    {"describe", "say the selection, or else the component, in words", .keys = {{".", KEYS_CANVAS}},
     .disabled = needs_component, .run = describe},
    {"describe-component", "list the open component's locations and edges",
     .disabled = needs_component, .run = describe_component},
    {"components", "list the components", .run = list_components},
};
DEFINE_GROUP(DESCRIBE_COMMANDS, "Reading", COMMANDS);
