/* Building a project's hierarchy, and moving through it. */
#include "tui/commands/instances.h"

#include "core/model/name_list.h"
#include "core/refactor/restructure.h"
#include "tui/workspace/descent.h"

#include <string.h>

const char *needs_project(const Call *call)
{
    return model_is_project(call->model) ? needs_component(call)
                                         : "this is a flat model; make-project makes it a project";
}

const char *needs_instance(const Call *call)
{
    const Element *selected = model_selected(call->model);
    return selected && selected->kind == ELEMENT_INSTANCE ? NULL : "select an instance first";
}

static Reply *offer_project(const Call *call)
{
    g_autofree char *arguments =
        g_strjoin(" ", call->arguments[0], call->arguments[1], call->arguments[2], NULL);
    Reply *reply =
        reply_question("Only a project has instances. Turn %s into one?", model_title(call->model));
    reply_offer(reply, "turn it into a project, which is saved as a folder", "add-instance!",
                arguments);
    reply_offer(reply, "cancel", NULL, NULL);
    return reply;
}

/* Needs an open step. */
static ElementId place_instance(History *history, const Call *call, bool *made, GError **error)
{
    const Element *owner = model_component(call->model);
    const char *wanted = call->arguments[0], *name = call->arguments[1];
    const Element *component = component_named(model_document(call->model), wanted);
    *made = !component;
    if ((name && !model_name_is_free(owner, name, error)) ||
        (component ? !restructure_may_contain(history_document(history), owner, component, error)
                   : !model_name_is_free(owner->parent, wanted, error)))
        return NO_ELEMENT;
    if (!component)
        edit_add_component(history, wanted);
    g_autofree char *fresh = restructure_instance_name(history_document(history), owner, wanted);
    ElementId added =
        add_beside_selection(history, call->model, ELEMENT_INSTANCE, name ? name : fresh);
    history_set(history, added, FIELD_COMPONENT, wanted);
    history_set(history, added, FIELD_ARGUMENTS, call->arguments[2] ? call->arguments[2] : "");
    return added;
}

static Reply *add_instance_anyway(const Call *call)
{
    Model *model = call->model;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    GError *error = NULL;
    bool made = false;
    History *history = model_begin(model, "add instance");
    ElementId added = model_is_project(model) || restructure_make_project(history, notes, &error)
                          ? place_instance(history, call, &made, &error)
                          : NO_ELEMENT;
    if (!added) {
        model_abandon(model);
        return reply_error(error);
    }
    model_commit(model);
    model_unpick_all(model);
    const Element *instance = element_of(model, added);
    Reply *reply = reply_about(model, "added instance", added);
    g_autofree char *parameters =
        one_line(element_text(instance_component(instance), FIELD_PARAMETERS));
    if (made)
        rows_add(reply->rows, TONE_QUIET, "its component %s is new; enter goes into it",
                 call->arguments[0]);
    if (*parameters && !call->arguments[2])
        rows_add(reply->rows, TONE_WARNING, "it needs arguments for (%s); use set arguments",
                 parameters);
    return reply_with_notes(reply, notes);
}

static Reply *add_instance(const Call *call)
{
    return model_is_project(call->model) ? add_instance_anyway(call) : offer_project(call);
}

/* Of Element: the instances that the argument names, or without one those that are picked. */
static GPtrArray *members_for(const Call *call, Reply **failure)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_auto(GStrv) names = split_names(call->arguments[0]);
    for (char **name = names; *name; name++) {
        const Element *node = find_node(call->model, *name, failure);
        if (node && node->kind != ELEMENT_INSTANCE)
            *failure = reply_failed("%s is no instance", *name);
        if (*failure)
            return NULL;
        if (!g_ptr_array_find(members, node, NULL))
            g_ptr_array_add(members, (Element *)node);
    }
    const GArray *picked = model_picked(call->model);
    for (unsigned i = 0; !*names && i < picked->len; i++) {
        const Element *node = element_of(call->model, g_array_index(picked, ElementId, i));
        if (node->kind == ELEMENT_INSTANCE)
            g_ptr_array_add(members, (Element *)node);
    }
    return g_steal_pointer(&members);
}

static Reply *add_bar(const Call *call, ElementKind kind)
{
    Reply *failure = NULL;
    g_autoptr(GPtrArray) members = members_for(call, &failure);
    if (!members)
        return failure;
    bool forks = kind == ELEMENT_FORK;
    History *history = model_begin(call->model, forks ? "add fork" : "add join");
    ElementId bar = add_beside_selection(history, call->model, kind, "");
    for (unsigned i = 0; i < members->len; i++) {
        ElementId member = ((const Element *)members->pdata[i])->id;
        edit_add_edge(history, forks ? bar : member, forks ? member : bar);
    }
    model_commit(call->model);
    model_unpick_all(call->model);
    return reply_about(call->model, forks ? "added fork" : "added join", bar);
}

static Reply *add_fork(const Call *call)
{
    return add_bar(call, ELEMENT_FORK);
}

static Reply *add_join(const Call *call)
{
    return add_bar(call, ELEMENT_JOIN);
}

static Reply *now_in(Model *model, ElementId selected)
{
    const Instance *instance = model_instance(model);
    g_autofree char *name = name_in(model, model_component(model)->id);
    g_autofree char *trail = instance ? instance_trail(instance) : NULL;
    Reply *reply = instance && instance->parent ? reply_done("in %s, which runs %s", trail, name)
                                                : reply_done("in %s", name);
    model_select(model, selected);
    reply->focus = place_of(selected ? selected : model_component(model)->id);
    return reply;
}

/* A name in the open component comes before a path from the main one. */
static const Instance *instance_at(Model *model, const char *name)
{
    const Hierarchy *hierarchy = model_hierarchy(model);
    const Instance *here = model_instance(model), *found = NULL;
    for (unsigned i = 0; i < hierarchy->instances->len; i++) {
        const Instance *instance = hierarchy->instances->pdata[i];
        g_autofree char *joined = instance_joined_name(instance);
        g_autofree char *full =
            g_strconcat(hierarchy_main(hierarchy)->path, ".", instance->path, NULL);
        if (here && instance->parent == here &&
            g_str_equal(element_text(instance->element, FIELD_NAME), name))
            return instance;
        if (g_str_equal(instance->path, name) || g_str_equal(joined, name) ||
            (instance->parent && g_str_equal(full, name)))
            found = instance;
    }
    return found;
}

static Reply *enter(const Call *call)
{
    Model *model = call->model;
    const char *name = call->arguments[0];
    if (!name && needs_instance(call))
        return reply_failed("%s", needs_instance(call));
    g_autoptr(Reply) failure = NULL;
    const Element *node = name ? find_node(model, name, &failure) : model_selected(model);
    node = node && node->kind == ELEMENT_INSTANCE ? node : NULL;
    name = node ? element_text(node, FIELD_NAME) : name;
    const Instance *instance = name ? instance_at(model, name) : NULL;
    if (node && instance && instance->element != node)
        instance = NULL; /* the open component does not run, or the instance is at fault */
    const Element *component = instance ? instance->part->component
                               : node   ? instance_component(node)
                                        : NULL;
    if (!component)
        return node ? reply_failed("the project has no component \"%s\"",
                                   element_text(node, FIELD_COMPONENT))
                    : reply_failed("there is no instance \"%s\"; instances lists them", name);
    model_jump(model, place_of(component->id));
    if (instance)
        model_enter(model, instance);
    return now_in(model, element_reference(component, FIELD_INITIAL));
}

static const char *needs_parent(const Call *call)
{
    if (needs_project(call))
        return needs_project(call);
    const Instance *instance = model_instance(call->model);
    return !instance           ? "no instance below the main component runs this one"
           : !instance->parent ? "this is the main component"
                               : NULL;
}

static Reply *leave(const Call *call)
{
    const Instance *instance = model_instance(call->model);
    model_enter(call->model, instance->parent);
    return now_in(call->model, instance->element->id);
}

static Reply *list_instances(const Call *call)
{
    const Hierarchy *hierarchy = model_hierarchy(call->model);
    const Instance *here = model_instance(call->model);
    Reply *reply = reply_list("Instances of %s", model_title(call->model));
    for (unsigned i = 0; i < hierarchy->instances->len; i++) {
        const Instance *instance = hierarchy->instances->pdata[i];
        g_autofree char *summary = instance_summary(instance);
        Row *row = rows_add(
            reply->rows, TONE_PLAIN, "%*s%s%s%s%s%s", 2 * (int)instance->depth, "", summary,
            !instance->parent           ? ""
            : instance->call == NO_CALL ? ", always running"
                                        : ", called",
            instance->depth > 1 ? ", path " : "", instance->depth > 1 ? instance->path : "",
            instance == here ? ", open" : "");
        row_add_identity(row, 2 * (size_t)instance->depth, instance->part->component);
        row->command =
            g_strdup_printf("enter %s%s%s", hierarchy_main(hierarchy)->path,
                            instance->parent ? "." : "", instance->parent ? instance->path : "");
    }
    for (unsigned i = 0; i < hierarchy->parts->len; i++) {
        const Part *part = hierarchy->parts->pdata[i];
        if (part->used)
            continue;
        Row *row = rows_add(reply->rows, TONE_QUIET, "%s, unused",
                            element_text(part->component, FIELD_NAME));
        row_add_identity(row, 0, part->component);
        row->place = place_of(part->component->id);
    }
    return reply;
}

static Reply *set_returns(const Call *call)
{
    if (call->arguments[0]) {
        history_set_flag(model_begin(call->model, "set returns"), MODEL_ELEMENT, FIELD_IMMEDIATE,
                         g_str_equal(call->arguments[0], "immediate"));
        model_commit(call->model);
    }
    return reply_done(element_flag(element_of(call->model, MODEL_ELEMENT), FIELD_IMMEDIATE)
                          ? "returns are immediate: a call returns as soon as it has finished"
                          : "returns may be delayed: time can pass before a finished call returns");
}

#define INSTANCE_ARGUMENTS                                                                         \
    {                                                                                              \
        {"COMPONENT", ARGUMENT_COMPONENT}, {"NAME", ARGUMENT_TEXT, .optional = true},              \
            {"ARGUMENTS", ARGUMENT_TEXT, .optional = true},                                        \
    }

static const Command COMMANDS[] = {
    {"add-instance",
     "add an instance of a component; a new name adds that component too",
     INSTANCE_ARGUMENTS,
     {{"@", KEYS_CANVAS}},
     needs_component,
     .run = add_instance},
    {"add-instance!", "add an instance, turning a flat model into a project without asking",
     INSTANCE_ARGUMENTS, .disabled = needs_component, .run = add_instance_anyway},
    {"add-fork",
     "add a fork that starts these instances, or those that are picked",
     {{"INSTANCES", ARGUMENT_TEXT, .optional = true}},
     {{"(", KEYS_CANVAS}},
     needs_project,
     .run = add_fork},
    {"add-join",
     "add a join that waits for these instances, or those that are picked",
     {{"INSTANCES", ARGUMENT_TEXT, .optional = true}},
     {{")", KEYS_CANVAS}},
     needs_project,
     .run = add_join},
    {"enter",
     "go into the selected instance, or the one of this name or path",
     {{"INSTANCE", ARGUMENT_NODE, .optional = true}},
     .disabled = needs_project,
     .run = enter},
    {"leave", "go back up to the component that holds this instance",
     .keys = {{"Backspace", KEYS_CANVAS, .hint = "up"}}, .disabled = needs_parent, .run = leave},
    {"instances", "list the tree of instances", .disabled = needs_project, .run = list_instances},
    {"returns",
     "say or choose whether time may pass before a finished call returns",
     {{"WHEN", ARGUMENT_CHOICE, true, "delayed|immediate"}},
     .disabled = needs_project,
     .run = set_returns},
};
DEFINE_GROUP(INSTANCE_COMMANDS, "Hierarchy", COMMANDS);
