/* The finite-state tools that make a new component. */
#include "tui/commands/finite_state.h"

#include "core/fsm/component.h"
#include "core/lang/checker.h"
#include "core/model/name_list.h"
#include "tui/workspace/arguments.h"
#include "tui/workspace/words.h"

const char *machine_name(const Call *call, int argument)
{
    const char *name = call->arguments[argument];
    return name ? name : element_text(model_component(call->model), FIELD_NAME);
}

Fsm *machine_of(const Call *call, int argument, GError **error)
{
    return fsm_read(model_document(call->model), machine_name(call, argument), error);
}

/* Train(0) and "min" give Train_0_min, with a number if anything has that name. */
static char *fresh_name(Model *model, const char *first, const char *middle, const char *last)
{
    g_autofree char *joined = g_strconcat(first, middle, last, NULL);
    g_autoptr(GString) stem = g_string_new(g_strcanon(joined, IDENTIFIER_CHARACTERS, '_'));
    while (g_string_replace(stem, "__", "_", 0) > 0)
        continue;
    g_string_truncate(stem, stem->len - g_str_has_suffix(stem->str, "_"));
    char *name = g_strdup(stem->str);
    for (unsigned number = 2;
         name_fault(name) || analysis_find(model_analysis(model), NO_ELEMENT, name) ||
         !model_name_is_free(element_of(model, MODEL_ELEMENT), name, NULL);
         number++) {
        g_free(name);
        name = g_strdup_printf("%s%s%u", g_ascii_isdigit(*stem->str) ? "_" : "", stem->str, number);
    }
    return name;
}

/* Takes the result, or else the error. The name is made of the first operand's and the next two. */
static Reply *add_result(const Call *call, const char *tool, Fsm *made, GError *error,
                         const char *middle, const char *last)
{
    g_autoptr(Fsm) result = made;
    if (!result)
        return reply_error(error);
    Model *model = call->model;
    const char *more = call->arguments[1];
    g_autofree char *name = fresh_name(model, machine_name(call, 0), middle, last);
    g_autofree char *description =
        g_strconcat(tool, " ", machine_name(call, 0), more ? " " : NULL, more, NULL);
    History *draft = draft_begin(call);
    ElementId added = fsm_write(draft, result, name, description, &error);
    if (added == NO_ELEMENT)
        return reply_error(error);
    g_autofree char *locations = words_count(result->states->len, "location");
    g_autofree char *edges = words_count(result->transitions->len, "edge");
    Reply *reply = reply_done("added %s, with %s and %s and no process", name, locations, edges);
    reply->focus =
        place_of(element_reference(document_find(history_document(draft), added), FIELD_INITIAL));
    return reply;
}

static Reply *hide(const Call *call)
{
    GError *error = NULL;
    g_autoptr(Fsm) fsm = machine_of(call, 0, &error);
    g_auto(GStrv) patterns = split_names(call->arguments[1]);
    Fsm *result = fsm ? fsm_hide(fsm, (const char *const *)patterns, &error) : NULL;
    return add_result(call, "hide", result, error, "_", "hidden");
}

static Reply *determinise(const Call *call)
{
    GError *error = NULL;
    g_autoptr(Fsm) fsm = machine_of(call, 0, &error);
    Fsm *result = fsm ? fsm_determinise(fsm, &error) : NULL;
    return add_result(call, "determinise", result, error, "_", "det");
}

static Reply *minimise(const Call *call)
{
    GError *error = NULL;
    g_autoptr(Fsm) fsm = machine_of(call, 0, &error);
    Equivalence kept = call->arguments[1] ? choice_index(EQUIVALENCE_NAMES, call->arguments[1]) : 0;
    Fsm *result = fsm ? fsm_minimise(fsm, kept, &error) : NULL;
    return add_result(call, "minimise", result, error, "_", "min");
}

static Reply *combine(const Call *call, const char *tool, const char *middle,
                      Fsm *(*operation)(const Fsm *, const Fsm *, GError **))
{
    GError *error = NULL;
    g_autoptr(Fsm) a = machine_of(call, 0, &error);
    g_autoptr(Fsm) b = a ? machine_of(call, 1, &error) : NULL;
    Fsm *result = b ? operation(a, b, &error) : NULL;
    return add_result(call, tool, result, error, middle, call->arguments[1]);
}

static Reply *product(const Call *call)
{
    return combine(call, "product", "_", fsm_product);
}

static Reply *unite(const Call *call)
{
    return combine(call, "union", "_or_", fsm_union);
}

static Reply *intersect(const Call *call)
{
    return combine(call, "intersection", "_and_", fsm_intersection);
}

static const Command COMMANDS[] = {
    {"hide",
     "add a copy of an untimed component in which these actions are silent",
     {{"COMPONENT", ARGUMENT_COMPONENT}, {"ACTIONS", ARGUMENT_SYMBOL}},
     .run = hide,
     .slow = "making the machine"},
    {"determinise",
     "add a deterministic component with the same traces",
     {{"COMPONENT", ARGUMENT_COMPONENT, .optional = true}},
     .disabled = needs_component,
     .run = determinise,
     .slow = "making the machine"},
    {"minimise",
     "add the smallest component that is equivalent by traces, or as chosen",
     {{"COMPONENT", ARGUMENT_COMPONENT, .optional = true},
      {"EQUIVALENCE", ARGUMENT_CHOICE, true, EQUIVALENCE_NAMES}},
     .disabled = needs_component,
     .run = minimise,
     .slow = "making the machine"},
    {"product",
     "add a component that behaves as two untimed ones do side by side",
     {{"FIRST", ARGUMENT_COMPONENT}, {"SECOND", ARGUMENT_COMPONENT}},
     .run = product,
     .slow = "making the machine"},
    {"union",
     "add a component with the traces that either of two has",
     {{"FIRST", ARGUMENT_COMPONENT}, {"SECOND", ARGUMENT_COMPONENT}},
     .run = unite,
     .slow = "making the machine"},
    {"intersection",
     "add a component with the traces that both of two have",
     {{"FIRST", ARGUMENT_COMPONENT}, {"SECOND", ARGUMENT_COMPONENT}},
     .run = intersect,
     .slow = "making the machine"},
};
DEFINE_GROUP(FINITE_STATE_COMMANDS, "Making finite-state machines", COMMANDS);
