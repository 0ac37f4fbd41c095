/* Choosing how much of a trace is shown. */
#include "tui/commands/stepping.h"

#include "core/model/name_list.h"

static Reply *unfold_updates(const Call *call)
{
    TraceView *view = model_trace_view(call->model);
    view->statements =
        call->arguments[0] ? g_str_equal(call->arguments[0], "on") : !view->statements;
    model_trace_view_changed(call->model);
    return reply_step(call, stepper_position(model_stepper(call->model)));
}

static Reply *attempt_folding(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    const Stepper *stepper = model_stepper(model);
    bool needs_study = model_trace_view(model)->only_influences;
    if (!stepper || (needs_study && model_study_is_pending(model)))
        return stepper ? NULL : reply_new(REPLY_DONE);
    Reply *reply = reply_done("%u of %u steps are shown", stepper_shown_count(stepper) - 1,
                              stepper_last(stepper));
    if (needs_study && !stepper_study(stepper)->has_subject)
        rows_add(reply->rows, TONE_WARNING,
                 "this trace has no property or error that a step could influence");
    return reply;
}

static Reply *show_steps(const Call *call)
{
    TraceView *view = model_trace_view(call->model);
    const char *kind = call->arguments[0]      ? call->arguments[0]
                       : view->only_influences ? "all"
                       : view->folds_trivial   ? "relevant"
                                               : "nontrivial";
    view->folds_trivial = g_str_equal(kind, "nontrivial");
    view->only_influences = g_str_equal(kind, "relevant");
    if (g_str_equal(kind, "all"))
        g_ptr_array_set_size(view->processes, 0);
    model_trace_view_changed(call->model);
    return reply_soon(call, attempt_folding, NULL);
}

/* Sets `chosen` to the processes that the text names, a component's name meaning all of its own.
 * Returns the failure, or NULL. */
static Reply *choose_processes(const Stepper *stepper, const char *text, GPtrArray *chosen)
{
    const GArray *processes = stepper_trace(stepper)->processes;
    g_auto(GStrv) names = split_names(text);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    for (char **name = names; *name; name++) {
        unsigned before = found->len;
        bool exact = stepper_process_named(stepper, *name) >= 0;
        for (unsigned p = 0; p < processes->len; p++) {
            const TraceProcess *process = &g_array_index(processes, TraceProcess, p);
            const Element *component = document_find(stepper_document(stepper), process->component);
            if (g_str_equal(*name, exact ? process->name : element_text(component, FIELD_NAME)))
                g_ptr_array_add(found, g_strdup(process->name));
        }
        if (found->len == before)
            return reply_failed("this trace has no process or component %s", *name);
    }
    g_ptr_array_set_size(chosen, 0);
    g_ptr_array_extend_and_steal(chosen, g_steal_pointer(&found));
    return NULL;
}

static Reply *only_steps(const Call *call)
{
    Reply *failure = choose_processes(model_stepper(call->model), call->arguments[0],
                                      model_trace_view(call->model)->processes);
    model_trace_view_changed(call->model);
    return failure ? failure : reply_soon(call, attempt_folding, NULL);
}

static char *join_names(const GPtrArray *names)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < names->len; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", (char *)names->pdata[i]);
    return g_string_free(text, FALSE);
}

static char *suggest_shown(const Call *call)
{
    return join_names(model_trace_view(call->model)->processes);
}

static Reply *side_by_side(const Call *call)
{
    const Stepper *stepper = model_stepper(call->model);
    GPtrArray *beside = model_trace_view(call->model)->beside;
    Reply *reply = choose_processes(stepper, call->arguments[0], beside);
    model_trace_view_changed(call->model);
    if (reply || !beside->len)
        return reply ? reply : reply_done("the canvas shows one component");
    reply = reply_new(REPLY_DONE);
    reply->shown_in_panels = true;
    add_beside(call->model, reply->rows);
    return reply;
}

/* A key first offers those that take part in the current step; once they are shown, to end that. */
static char *suggest_movers(const Call *call)
{
    const Stepper *stepper = model_stepper(call->model);
    const Trace *trace = stepper_trace(stepper);
    if (model_trace_view(call->model)->beside->len)
        return NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const GArray *moves = stepper_last(stepper)
                              ? trace_step_to(trace, MAX(stepper_position(stepper), 1))->moves
                              : NULL;
    for (unsigned i = 0; moves && i < moves->len; i++)
        g_ptr_array_add(names, g_array_index(trace->processes, TraceProcess,
                                             g_array_index(moves, TraceMove, i).process)
                                   .name);
    return join_names(names);
}

static const Command COMMANDS[] = {
    {"unfold-updates",
     "show or hide the statements that the functions in an update ran",
     {{"STATE", ARGUMENT_CHOICE, true, "on|off"}},
     {{"d", KEYS_TRACE, .hint = "statements"}},
     needs_trace,
     .run = unfold_updates},
    {"show-steps",
     "fold away the trivial steps, those that cannot influence the property, or none",
     {{"KIND", ARGUMENT_CHOICE, true, "nontrivial|relevant|all"}},
     {{"h", KEYS_TRACE, .hint = "fold"}},
     needs_trace,
     .run = show_steps},
    {"only-steps",
     "show only the steps of these processes or components, or of all again",
     {{"NAMES", ARGUMENT_FORMULA, .optional = true}},
     {{"H", KEYS_TRACE}},
     needs_trace,
     .run = only_steps,
     .suggest = suggest_shown},
    {"side-by-side",
     "show these processes beside each other at each step, or one component again",
     {{"NAMES", ARGUMENT_FORMULA, .optional = true}},
     {{"\\", KEYS_TRACE}},
     needs_trace,
     .run = side_by_side,
     .suggest = suggest_movers},
};
DEFINE_GROUP(TRACE_VIEW_COMMANDS, "Showing more or less of a trace", COMMANDS);
