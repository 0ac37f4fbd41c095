/* The properties of elements, by name. */
#include "tui/commands/private.h"

#include "core/hierarchy/calls.h"
#include "tui/workspace/field_values.h"
#include "tui/workspace/search_options.h"

#include <string.h>

#define OF(kind) (1u << ELEMENT_##kind)
#define OF_GRAPH (OF(LOCATION) | OF(EDGE) | OF(INSTANCE) | OF(BRANCHPOINT) | OF(FORK) | OF(JOIN))

typedef struct {
    const char *name;
    Field field;
    unsigned kinds;
    bool is_label; /* describe_briefly says it */
} Attribute;

static const Attribute ATTRIBUTES[] = {
    {"name", FIELD_NAME, OF(COMPONENT) | OF(LOCATION) | OF(INSTANCE), true},
    {"invariant", FIELD_INVARIANT, OF(LOCATION), true},
    {"urgency", FIELD_URGENCY, OF(LOCATION), true},
    {"forbidden", FIELD_FORBIDDEN, OF(LOCATION), true},
    {"rate", FIELD_RATE, OF(LOCATION), false},
    {"select", FIELD_SELECT, OF(EDGE), true},
    {"guard", FIELD_GUARD, OF(EDGE), true},
    {"sync", FIELD_SYNC, OF(EDGE), true},
    {"update", FIELD_UPDATE, OF(EDGE), true},
    {"probability", FIELD_PROBABILITY, OF(EDGE), true},
    {"arguments", FIELD_ARGUMENTS, OF(INSTANCE), true},
    {"colour", FIELD_COLOUR, OF(COMPONENT) | OF_GRAPH, false},
    {"comment", FIELD_COMMENT, OF(COMPONENT) | OF(QUERY) | OF_GRAPH, false},
    {"parameters", FIELD_PARAMETERS, OF(COMPONENT), true},
    {"excluded", FIELD_EXCLUDED, OF(COMPONENT), false},
    {"formula", FIELD_FORMULA, OF(QUERY), true},
    {"settings", FIELD_SETTINGS, OF(QUERY), false},
    {"periodic", FIELD_PERIODIC, OF(QUERY), false},
};

static const Attribute *attribute_named(const char *name)
{
    for (size_t i = 0; name && i < G_N_ELEMENTS(ATTRIBUTES); i++)
        if (strcmp(ATTRIBUTES[i].name, strcmp(name, "color") ? name : "colour") == 0)
            return &ATTRIBUTES[i];
    return NULL;
}

static bool has(const Element *element, const Attribute *attribute)
{
    return element && attribute && attribute->kinds & 1u << element->kind;
}

/* What a location or an edge could have never falls through to the component behind it. */
static const Element *owner_of(const Model *model, const Attribute *attribute)
{
    const Element *selected = model_selected(model);
    if (!attribute || (selected && attribute->kinds & OF_GRAPH))
        return has(selected, attribute) ? selected : NULL;
    if (has(model_component(model), attribute))
        return model_component(model);
    return has(model_query(model), attribute) ? model_query(model) : NULL;
}

bool property_locate(const Model *model, const char *name, Span *place)
{
    const Attribute *attribute = attribute_named(name);
    const Element *owner = owner_of(model, attribute);
    if (owner)
        *place = (Span){.element = owner->id, .field = attribute->field};
    return owner != NULL;
}

GPtrArray *property_names(const Model *model)
{
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(ATTRIBUTES); i++)
        if (owner_of(model, &ATTRIBUTES[i]))
            g_ptr_array_add(names, (char *)ATTRIBUTES[i].name);
    return names;
}

const char *property_choices(const char *name)
{
    const Attribute *attribute = attribute_named(name);
    return attribute ? field_choices(attribute->field) : NULL;
}

bool property_is_text(const char *name)
{
    const Attribute *attribute = attribute_named(name);
    return attribute && !field_choices(attribute->field) && attribute->field != FIELD_NAME &&
           attribute->field != FIELD_SETTINGS;
}

void property_add_rows(GPtrArray *rows, const Element *element)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ATTRIBUTES); i++) {
        g_autofree char *text = one_line(element_text(element, ATTRIBUTES[i].field));
        if (*text && !ATTRIBUTES[i].is_label)
            rows_add(rows, TONE_QUIET, "%s: %s", ATTRIBUTES[i].name, text);
    }
}

/* The text to store for what was typed; NULL after setting *failure. */
static const char *stored_form(const Attribute *attribute, const char *typed, Reply **failure)
{
    GError *error = NULL;
    if (attribute->field == FIELD_SETTINGS &&
        !search_options_apply(&(SearchSettings){0}, typed, &error)) {
        *failure = reply_error(error);
        return NULL;
    }
    const char *choices = field_choices(attribute->field);
    if (!choices || !*typed)
        return typed;
    bool colour = attribute->field == FIELD_COLOUR;
    if (colour && g_regex_match_simple("^#[0-9a-fA-F]{6}$", typed, 0, 0))
        return typed;
    int index = strcmp(typed, "none") ? choice_index(choices, typed) : 0;
    if (index >= 0)
        return field_choice_value(attribute->field, index);
    *failure = reply_failed("%s is one of %s%s, not \"%s\"", attribute->name, choices,
                            colour ? " or #rrggbb" : "", typed);
    return NULL;
}

static Reply *set_on(Model *model, const GArray *elements, const Attribute *attribute,
                     const char *typed)
{
    Reply *failure = NULL;
    const char *text = stored_form(attribute, typed ? typed : "", &failure);
    if (!text)
        return failure;
    bool is_label = attribute->field >= FIELD_SELECT && attribute->field <= FIELD_UPDATE;
    for (unsigned i = 0; is_label && *text && i < elements->len; i++)
        if (edge_is_leg(model_document(model),
                        element_of(model, g_array_index(elements, ElementId, i))))
            return reply_failed("a leg only says who takes part; put the %s on the edge into the "
                                "fork or out of the join",
                                attribute->name);
    g_autofree char *names = name_of_several(model, elements);
    g_autofree char *label = g_strconcat("set ", attribute->name, NULL);
    History *history = model_begin(model, label);
    GError *error = NULL;
    for (unsigned i = 0; i < elements->len; i++) {
        ElementId id = g_array_index(elements, ElementId, i);
        if (attribute->field != FIELD_NAME) {
            history_set(history, id, attribute->field, text);
        } else if (!model_rename(model, id, text, &error)) {
            model_abandon(model);
            return reply_error(error);
        }
    }
    model_commit(model);
    return typed ? reply_done("%s of %s is %s", attribute->name, names, typed)
                 : reply_done("%s of %s is cleared", attribute->name, names);
}

static Reply *set_on_one(Model *model, const Element *element, const char *name, const char *typed)
{
    const Attribute *attribute = attribute_named(name);
    if (has(element, attribute)) {
        g_autoptr(GArray) one = g_array_new(FALSE, FALSE, sizeof(ElementId));
        return set_on(model, g_array_append_val(one, element->id), attribute, typed);
    }
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(ATTRIBUTES); i++)
        if (has(element, &ATTRIBUTES[i]))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", ATTRIBUTES[i].name);
    g_autofree char *own = name_in(model, element->id);
    return reply_failed("%s %s has no %s, only %s", element_kind_name(element->kind), own, name,
                        names->str);
}

static Reply *set_property(Model *model, const char *name, const char *typed)
{
    const Attribute *attribute = attribute_named(name);
    g_autoptr(GArray) picked = g_array_copy((GArray *)model_picked(model));
    for (unsigned i = picked->len; i-- > 0;)
        if (!has(element_of(model, g_array_index(picked, ElementId, i)), attribute))
            g_array_remove_index(picked, i);
    if (picked->len > 0 && attribute->field != FIELD_NAME)
        return set_on(model, picked, attribute, typed);
    const Element *owner = owner_of(model, attribute);
    if (!owner)
        owner = model_selected(model);
    if (owner)
        return set_on_one(model, owner, name, typed);
    return attribute ? reply_failed("first select something that has the property %s", name)
                     : reply_failed("there is no property \"%s\"", name);
}

static Reply *set(const Call *call)
{
    return set_property(call->model, call->arguments[0], call->arguments[1]);
}

static Reply *set_component(const Call *call)
{
    return set_on_one(call->model, model_component(call->model), call->arguments[0],
                      call->arguments[1]);
}

static Reply *set_query(const Call *call)
{
    return set_on_one(call->model, model_query(call->model), call->arguments[0],
                      call->arguments[1]);
}

static Reply *cycle_urgency(const Call *call)
{
    const char *now = element_text(model_selected(call->model), FIELD_URGENCY);
    return set_property(call->model, "urgency",
                        !*now                        ? "urgent"
                        : strcmp(now, "urgent") == 0 ? "committed"
                                                     : "normal");
}

/* The present value on one line. A // comment must not swallow the lines after it. */
static char *present_value(const Element *element, const char *name)
{
    const Attribute *attribute = attribute_named(name);
    if (!has(element, attribute) || field_choices(attribute->field))
        return NULL;
    const char *text = element_text(element, attribute->field);
    if (attribute->field == FIELD_COMMENT || !strchr(text, '\n'))
        return one_line(text);
    g_autoptr(GRegex) comment = g_regex_new("(?s:/\\*.*?\\*/)(*SKIP)(*F)|//(.*)", 0, 0, NULL);
    g_autofree char *closed = g_regex_replace(comment, text, -1, 0, "/*\\1 */", 0, NULL);
    return one_line(closed);
}

static char *suggest_value(const Call *call)
{
    return present_value(owner_of(call->model, attribute_named(call->arguments[0])),
                         call->arguments[0]);
}

static char *suggest_component_value(const Call *call)
{
    return present_value(model_component(call->model), call->arguments[0]);
}

static char *suggest_query_value(const Call *call)
{
    return present_value(model_query(call->model), call->arguments[0]);
}

#define PROPERTY_AND_TEXT                                                                          \
    {                                                                                              \
        {"PROPERTY", ARGUMENT_PROPERTY}, {"TEXT", ARGUMENT_VALUE, .optional = true},               \
    }

static const Command COMMANDS[] = {
    {"set",
     "set a property of the selection, or without TEXT clear it; a name changes everywhere",
     PROPERTY_AND_TEXT,
     {{"R", KEYS_CANVAS, .arguments = "name "},
      {"I", KEYS_CANVAS, .arguments = "invariant "},
      {"G", KEYS_CANVAS, .arguments = "guard "},
      {"S", KEYS_CANVAS, .arguments = "sync "},
      {"U", KEYS_CANVAS, .arguments = "update "},
      {"C", KEYS_CANVAS, .arguments = "colour "},
      {"M", KEYS_CANVAS, .arguments = "comment "},
      {"&", KEYS_CANVAS, .arguments = "arguments "}},
     .run = set,
     .suggest = suggest_value},
    {"cycle-urgency", "make the location urgent, then committed, then normal again",
     .keys = {{"!", KEYS_CANVAS}}, .disabled = needs_location, .run = cycle_urgency},
    {"set-component",
     "set the open component's name, parameters, comment, colour or excluded",
     PROPERTY_AND_TEXT,
     {{"R", KEYS_PROJECT, .arguments = "name "}, {"M", KEYS_PROJECT, .arguments = "comment "}},
     needs_component,
     set_component,
     suggest_component_value},
    {"set-query",
     "set the current query's formula, comment, settings or periodic",
     PROPERTY_AND_TEXT,
     {{"R", KEYS_QUERIES, .arguments = "formula "},
      {"M", KEYS_QUERIES, .arguments = "comment "},
      {"S", KEYS_QUERIES, .arguments = "settings "}},
     needs_query,
     set_query,
     suggest_query_value},
};
DEFINE_GROUP(PROPERTY_COMMANDS, "Properties", COMMANDS);
