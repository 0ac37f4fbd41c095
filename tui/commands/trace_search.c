/* Finding steps, and looking at values. */
#include "tui/commands/stepping.h"

#include <string.h>

static Reply *search_again(const Call *call, bool backwards)
{
    const TraceView *view = model_trace_view(call->model);
    const Stepper *stepper = model_stepper(call->model);
    if (!view->sought)
        return reply_failed("nothing has been sought yet");
    if (view->find_predicate)
        return reply_order(call, &(Order){ORDER_FIND, view->sought, .backwards = backwards}, NULL);
    if (view->find_mode == FIND_CHANGE && !stepper_knows_name(stepper, view->sought))
        return reply_failed("this trace has no variable or process %s", view->sought);
    int position = stepper_find(stepper, view->find_mode, view->sought, backwards);
    if (position >= 0)
        return reply_step(call, position);
    return view->find_mode == FIND_CHANGE
               ? reply_failed("%s never changes in this trace", view->sought)
               : reply_failed("no step holds \"%s\"", view->sought);
}

static Reply *search(const Call *call, FindMode mode, bool predicate, bool backwards)
{
    TraceView *view = model_trace_view(call->model);
    if (call->arguments[0]) {
        g_free(view->sought);
        view->sought = g_strdup(call->arguments[0]);
        view->find_mode = mode;
        view->find_predicate = predicate;
    }
    return search_again(call, backwards);
}

static Reply *find(const Call *call)
{
    return search(call, FIND_TEXT, false, false);
}

static Reply *find_back(const Call *call)
{
    return search(call, FIND_TEXT, false, true);
}

static Reply *find_name(const Call *call)
{
    return search(call, FIND_NAME, false, false);
}

static Reply *find_change(const Call *call)
{
    return search(call, FIND_CHANGE, false, false);
}

static Reply *find_when(const Call *call)
{
    return search(call, FIND_TEXT, true, false);
}

static Reply *find_next(const Call *call)
{
    return search_again(call, false);
}

static Reply *reply_soon_about(const Call *call, Attempt attempt)
{
    return reply_soon(call, attempt, &(Wanted){.text = call->arguments[0]});
}

static bool is_written_now(const Stepper *stepper, const char *name)
{
    g_autoptr(GArray) writes = stepper_find_all(stepper, FIND_WRITE, name);
    return writes->len && g_array_index(writes, unsigned, 0) == stepper_position(stepper);
}

static Reply *attempt_last_write(Model *model, Wanted *wanted)
{
    const Stepper *stepper = model_stepper(model);
    const char *name = wanted->text;
    if (!stepper || model_study_is_pending(model))
        return reply_unless_waiting(stepper);
    int position = stepper_find(stepper, FIND_WRITE, name, true);
    if (position < 0 || position >= (int)stepper_position(stepper))
        return reply_done("no earlier step writes %s%s", name,
                          is_written_now(stepper, name) ? "; this one does" : "");
    model_step_to(model, position);
    Reply *reply = reply_new(REPLY_DONE);
    reply->shown_in_panels = true;
    add_current_step(model, reply->rows);
    return reply;
}

static Reply *last_write(const Call *call)
{
    return stepper_knows_name(model_stepper(call->model), call->arguments[0])
               ? reply_soon_about(call, attempt_last_write)
               : reply_failed("this trace has no variable or process %s", call->arguments[0]);
}

static Reply *attempt_history(Model *model, Wanted *wanted)
{
    const Stepper *stepper = model_stepper(model);
    if (!stepper || (model_trace_view(model)->watches->len && model_study_is_pending(model)))
        return reply_unless_waiting(stepper);
    g_autoptr(GPtrArray) rows = stepper_history_rows(stepper, wanted->text);
    if (!rows->len)
        return reply_failed("this trace has no variable, process or watch %s", wanted->text);
    Reply *reply = reply_list("Changes of %s", wanted->text);
    g_ptr_array_extend_and_steal(reply->rows, g_steal_pointer(&rows));
    return reply;
}

static Reply *value_history(const Call *call)
{
    return reply_soon_about(call, attempt_history);
}

/* A variable's steps are those that write it. `mention` tells it from others of its name, or is
 * NULL. */
static Reply *steps_of_name(const Model *model, const char *name, const Mention *mention)
{
    const Stepper *stepper = model_stepper(model);
    g_autoptr(GArray) writes = mention ? stepper_writes_to(stepper, mention->definition) : NULL;
    bool stored = !mention || mention->kind == SYMBOL_VARIABLE || mention->kind == SYMBOL_CLOCK;
    if (!writes && stored && stepper_knows_name(stepper, name) &&
        stepper_process_named(stepper, name) < 0)
        writes = stepper_find_all(stepper, FIND_WRITE, name);
    g_autoptr(GArray) positions =
        writes ? g_array_ref(writes) : stepper_find_all(stepper, FIND_NAME, name);
    g_autofree char *subject = g_strconcat(writes ? "Writing " : "Naming ", name, NULL);
    return positions->len ? reply_steps(stepper, positions, subject)
                          : reply_done("no step %s %s", writes ? "writes" : "names", name);
}

static Reply *attempt_steps_of(Model *model, Wanted *wanted)
{
    const Stepper *stepper = model_stepper(model);
    if (!stepper || model_study_is_pending(model))
        return reply_unless_waiting(stepper);
    const char *name = wanted->text;
    Span caret = model_caret(model);
    const Mention *mention =
        name || caret.element == NO_ELEMENT
            ? NULL
            : analysis_mention_at(model_analysis(model), caret.element, caret.field, caret.start);
    if (mention || (name && stepper_knows_name(stepper, name)))
        return steps_of_name(model, mention ? mention->name : name, mention);
    if (!name && caret.element != NO_ELEMENT)
        return reply_failed("the cursor is not on a name");
    g_autoptr(GPtrArray) named =
        name ? document_lookup(model_document(model), model_component(model), name) : NULL;
    if (named && named->len != 1)
        return steps_of_name(model, name, NULL);
    const Element *element = named                   ? named->pdata[0]
                             : model_selected(model) ? model_selected(model)
                                                     : model_component(model);
    if (!element)
        return reply_failed("nothing is selected");
    g_autofree char *subject = element_full_name(model_document(model), element);
    g_autoptr(GArray) positions = stepper_steps_of(stepper, element->id);
    return positions->len ? reply_steps(stepper, positions, subject)
                          : reply_done("%s is not on this trace", subject);
}

static Reply *steps_of(const Call *call)
{
    return reply_soon_about(call, attempt_steps_of);
}

/* A search looks inside folded arrays and records too. */
static GPtrArray *values_holding(const Stepper *stepper, const char *text)
{
    GPtrArray *rows = stepper_every_value_row(stepper);
    for (unsigned i = rows->len; i-- > 0;)
        if (!strcasestr(((const Row *)rows->pdata[i])->text, text))
            g_ptr_array_remove_index(rows, i);
    return rows;
}

static Reply *attempt_values(Model *model, Wanted *wanted)
{
    const Stepper *stepper = model_stepper(model);
    if (!stepper || model_step_is_pending(model))
        return reply_unless_waiting(stepper);
    g_autoptr(GPtrArray) rows =
        wanted->text ? values_holding(stepper, wanted->text) : stepper_value_rows(stepper);
    if (!rows->len && wanted->text)
        return reply_failed("no value holds \"%s\"", wanted->text);
    g_autofree char *title = model_trace_title(model);
    Reply *reply = reply_list("Values in %s", title);
    g_ptr_array_extend_and_steal(reply->rows, g_steal_pointer(&rows));
    return reply;
}

static Reply *values(const Call *call)
{
    return reply_soon_about(call, attempt_values);
}

/* The values panel shows the same, so these rows are for a front end without it. */
static Reply *reply_value_rows(const Stepper *stepper, const char *holding)
{
    Reply *reply = reply_new(REPLY_DONE);
    g_autoptr(GPtrArray) rows = stepper_value_rows(stepper);
    for (unsigned i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        if (g_str_has_prefix(row->text + strspn(row->text, " +-"), holding))
            rows_add(reply->rows, row->tone, "%s", row->text);
    }
    return reply;
}

static Reply *fold_value(const Call *call)
{
    const char *name = call->arguments[0];
    GHashTable *unfolded = model_trace_view(call->model)->unfolded;
    if (!stepper_has_parts(model_stepper(call->model), name))
        return reply_failed("this trace has no array or record %s", name);
    if (!g_hash_table_remove(unfolded, name)) {
        g_hash_table_add(unfolded, g_strdup(name));
        for (const char *part = name; *(part += strcspn(part, ".[")); part++)
            g_hash_table_add(unfolded, g_strndup(name, part - name));
    }
    model_trace_view_changed(call->model);
    Reply *reply = reply_value_rows(model_stepper(call->model), name);
    reply->shown_in_panels = true;
    return reply;
}

static Reply *attempt_watch(Model *model, Wanted *wanted)
{
    const Stepper *stepper = model_stepper(model);
    if (!stepper || model_study_is_pending(model))
        return reply_unless_waiting(stepper);
    const char *failure = stepper_watch_failure(stepper, wanted->text);
    g_autofree char *lead = g_strconcat("watch ", wanted->text, ":", NULL);
    if (!failure)
        return reply_value_rows(stepper, lead);
    Reply *reply = reply_failed("%s", failure);
    model_unwatch(model, wanted->text);
    return reply;
}

static Reply *watch(const Call *call)
{
    GPtrArray *watches = model_trace_view(call->model)->watches;
    if (!g_ptr_array_find_with_equal_func(watches, call->arguments[0], g_str_equal, NULL))
        g_ptr_array_add(watches, g_strdup(call->arguments[0]));
    model_trace_view_changed(call->model);
    return reply_soon_about(call, attempt_watch);
}

static const char *needs_watch(const Call *call)
{
    return model_trace_view(call->model)->watches->len ? NULL : "nothing is watched";
}

static Reply *unwatch(const Call *call)
{
    const GPtrArray *watches = model_trace_view(call->model)->watches;
    if (call->arguments[0])
        return model_unwatch(call->model, call->arguments[0])
                   ? reply_done("no longer watching %s", call->arguments[0])
                   : reply_failed("%s is not watched", call->arguments[0]);
    while (watches->len)
        model_unwatch(call->model, watches->pdata[0]);
    return reply_done("nothing is watched any more");
}

static char *suggest_watch(const Call *call)
{
    const GPtrArray *watches = model_trace_view(call->model)->watches;
    return watches->len ? g_strdup(watches->pdata[watches->len - 1]) : NULL;
}

static Reply *clocks(const Call *call)
{
    TraceView *view = model_trace_view(call->model);
    view->zones = call->arguments[0] ? g_str_equal(call->arguments[0], "zone") : !view->zones;
    model_trace_view_changed(call->model);
    return reply_done(view->zones
                          ? "clocks are shown as the zone: all values that these transitions allow"
                          : "clocks are shown as their values in this run");
}

static const Command COMMANDS[] = {
    {"find",
     "go to the next step whose words or changed values hold the text",
     {{"TEXT", ARGUMENT_TEXT}},
     {{"f", KEYS_TRACE, .hint = "find"}},
     needs_trace,
     .run = find},
    {"find-name",
     "go to the next step that has exactly this name in it",
     {{"NAME", ARGUMENT_FORMULA}},
     .disabled = needs_trace,
     .run = find_name},
    {"find-change",
     "go to the next step that changes the variable or moves the process",
     {{"NAME", ARGUMENT_FORMULA}},
     .disabled = needs_trace,
     .run = find_change},
    {"find-when",
     "go to the next step after which the condition holds",
     {{"CONDITION", ARGUMENT_FORMULA}},
     {{"I", KEYS_TRACE}},
     needs_trace,
     .run = find_when},
    {"find-next", "repeat the last search in the trace", .keys = {{".", KEYS_TRACE}},
     .disabled = needs_trace, .run = find_next},
    {"find-back",
     "repeat it backwards, or go to the previous step that holds the text",
     {{"TEXT", ARGUMENT_TEXT, .optional = true}},
     {{"F", KEYS_TRACE}},
     needs_trace,
     .run = find_back},
    {"steps-of",
     "list the steps of a name, of the one at the cursor, or of the selection",
     {{"NAME", ARGUMENT_ANYWHERE, .optional = true}},
     {{"j", KEYS_ANYWHERE}},
     needs_trace,
     .run = steps_of},
    {"last-write",
     "go back to the step that last wrote the variable",
     {{"NAME", ARGUMENT_FORMULA}},
     {{"l", KEYS_TRACE}},
     needs_trace,
     .run = last_write},
    {"values",
     "list the locations and values at this step, changes first, or those that hold the text",
     {{"TEXT", ARGUMENT_TEXT, .optional = true}},
     .disabled = needs_trace,
     .run = values},
    {"value-history",
     "list every change of a variable, a watch or a process's location",
     {{"NAME", ARGUMENT_FORMULA}},
     .disabled = needs_trace,
     .run = value_history},
    {"fold-value",
     "unfold an array or record among the values, or fold it again",
     {{"NAME", ARGUMENT_FORMULA}},
     .disabled = needs_trace,
     .run = fold_value},
    {"watch",
     "pin an expression above the values",
     {{"EXPRESSION", ARGUMENT_FORMULA}},
     {{"w", KEYS_TRACE, .hint = "watch"}},
     needs_trace,
     .run = watch},
    {"unwatch",
     "remove that watch, or all",
     {{"EXPRESSION", ARGUMENT_TEXT, .optional = true}},
     {{"D", KEYS_TRACE}},
     needs_watch,
     .run = unwatch,
     .suggest = suggest_watch},
    {"clocks",
     "show the clocks as their values or as the zone",
     {{"FORM", ARGUMENT_CHOICE, true, "values|zone"}},
     {{"k", KEYS_TRACE}},
     needs_trace,
     .run = clocks},
};
DEFINE_GROUP(TRACE_SEARCH_COMMANDS, "Searching a trace and its values", COMMANDS);
