/* Walking through the loaded trace. */
#include "tui/commands/stepping.h"

#include "tui/workspace/words.h"

const char *needs_trace(const Call *call)
{
    return model_stepper(call->model) ? NULL
                                      : "no trace is loaded; run a query that has one, or simulate";
}

Reply *reply_soon(const Call *call, Attempt attempt, const Wanted *wanted)
{
    Reply *reply = reply_when_ready(call, attempt, wanted, "following the trace");
    reply->shown_in_panels |= reply->kind == REPLY_JOB;
    return reply;
}

Reply *reply_unless_waiting(const Stepper *stepper)
{
    return stepper ? NULL : reply_failed("the trace has been closed");
}

void add_beside(Model *model, GPtrArray *rows)
{
    const GPtrArray *names = model_trace_view(model)->beside;
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < names->len; i++) {
        int process = stepper_process_named(model_stepper(model), names->pdata[i]);
        g_autofree char *where =
            process >= 0 ? stepper_whereabouts(model_stepper(model), process) : NULL;
        if (where)
            g_string_append_printf(text, "%s%s", text->len ? "; " : "", where);
    }
    if (text->len)
        rows_add(rows, TONE_PLAIN, "     now %s", text->str);
}

void add_current_step(Model *model, GPtrArray *rows)
{
    enum { MOST_CHOICES = 20 };
    const Stepper *stepper = model_stepper(model);
    stepper_add_fold_row(stepper, stepper_shown_index(stepper), rows);
    g_ptr_array_extend_and_steal(rows, stepper_step_rows(stepper, stepper_position(stepper)));
    add_beside(model, rows);
    if (model_trace_is_outdated(model))
        rows_add(rows, TONE_WARNING, "     outdated: this trace is from before the last edits");
    else if (model_trace_is_simulated(model))
        g_ptr_array_extend_and_steal(rows, stepper_choice_rows(stepper, MOST_CHOICES));
}

static Reply *attempt_step(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    if (model_step_is_pending(model))
        return NULL;
    Reply *reply = reply_new(REPLY_DONE);
    if (model_stepper(model))
        add_current_step(model, reply->rows);
    reply->shown_in_panels = true;
    return reply;
}

Reply *reply_step(const Call *call, unsigned position)
{
    model_step_to(call->model, position);
    return reply_soon(call, attempt_step, NULL);
}

static Reply *attempt_order(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    const OrderOutcome *outcome = model_order_outcome(model);
    if (model_order_is_pending(model) || (outcome->moved && model_step_is_pending(model)))
        return NULL;
    bool is_list = !outcome->failed && !outcome->moved && outcome->rows->len > 1;
    Reply *reply = is_list ? reply_list("At this step")
                           : reply_new(outcome->failed ? REPLY_FAILED : REPLY_DONE);
    for (unsigned i = 0; i < outcome->rows->len; i++) {
        const Row *row = outcome->rows->pdata[i];
        rows_add(reply->rows, row->tone, "%s", row->text)->place = row->place;
    }
    reply->said_count = reply->rows->len;
    reply->shown_in_panels = outcome->moved && model_stepper(model);
    if (reply->shown_in_panels)
        add_current_step(model, reply->rows);
    return reply;
}

Reply *reply_order(const Call *call, const Order *order, const char *doing)
{
    if (!model_order(call->model, order))
        return reply_failed("still busy with the last command for this trace; cancel stops that");
    hold_keys(call->commands, doing ? HOLD_FOR_LONG_WORK : HOLD_FOR_SHORT_WORK);
    return doing ? reply_when_ready(call, attempt_order, NULL, doing)
                 : reply_soon(call, attempt_order, NULL);
}

Reply *reply_steps(const Stepper *stepper, const GArray *positions, const char *subject)
{
    g_autofree char *count = words_count(positions->len, "step");
    Reply *reply = reply_list("%s: %s", subject, count);
    for (unsigned i = 0; i < positions->len; i++) {
        unsigned position = g_array_index(positions, unsigned, i);
        GPtrArray *rows = stepper_brief_rows(stepper, position);
        g_ptr_array_set_size(rows, 1);
        ((Row *)rows->pdata[0])->command = g_strdup_printf("step %u", position);
        g_ptr_array_extend_and_steal(reply->rows, rows);
    }
    return reply;
}

static Reply *first(const Call *call)
{
    return reply_step(call, 0);
}

static Reply *last(const Call *call)
{
    return reply_step(call, stepper_last(model_stepper(call->model)));
}

static Reply *next(const Call *call)
{
    const Stepper *stepper = model_stepper(call->model);
    if (stepper_position(stepper) < stepper_last(stepper))
        return reply_step(call, stepper_shown_position(stepper, stepper_shown_index(stepper) + 1));
    return reply_done("this is the last step%s",
                      model_trace_is_simulated(call->model) &&
                              stepper_trace(stepper)->ending == ENDING_OPEN
                          ? "; choices, take and random go on"
                          : "");
}

static Reply *previous(const Call *call)
{
    const Stepper *stepper = model_stepper(call->model);
    unsigned index = stepper_shown_index(stepper);
    return index > 0 ? reply_step(call, stepper_shown_position(stepper, index - 1))
                     : reply_done("this is the start");
}

static Reply *step(const Call *call)
{
    unsigned position = atoi(call->arguments[0]), most = stepper_last(model_stepper(call->model));
    return position <= most ? reply_step(call, position)
                            : reply_failed("there is no step %u; the last is %u", position, most);
}

static Reply *take_stride(const Call *call, Stride stride, const char *none)
{
    const Stepper *stepper = model_stepper(call->model);
    int position = stepper_stride(stepper, stride), process = stepper_process(stepper);
    if (process < 0)
        return reply_failed("nothing moves in this trace");
    return position >= 0
               ? reply_step(call, position)
               : reply_failed(
                     "%s %s", none,
                     g_array_index(stepper_trace(stepper)->processes, TraceProcess, process).name);
}

static Reply *step_into(const Call *call)
{
    return take_stride(call, STRIDE_INTO, "no later step is in a subcomponent of");
}

static Reply *step_over(const Call *call)
{
    return take_stride(call, STRIDE_OVER, "there is no later step of");
}

static Reply *step_out(const Call *call)
{
    return take_stride(call, STRIDE_OUT, "no later step is by a caller of");
}

static Reply *attempt_steps(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    const Stepper *stepper = model_stepper(model);
    if (model_study_is_pending(model))
        return NULL;
    g_autofree char *title = model_trace_title(model);
    Reply *reply = reply_list("Trace of %s", title);
    for (unsigned index = 0; stepper && index < stepper_shown_count(stepper); index++) {
        unsigned position = stepper_shown_position(stepper, index);
        GPtrArray *rows = stepper_step_rows(stepper, position);
        ((Row *)rows->pdata[0])->command = g_strdup_printf("step %u", position);
        stepper_add_fold_row(stepper, index, reply->rows);
        g_ptr_array_extend_and_steal(reply->rows, rows);
    }
    return reply;
}

static Reply *steps(const Call *call)
{
    return reply_soon(call, attempt_steps, NULL);
}

static Reply *attempt_description(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    if (model_step_is_pending(model))
        return NULL;
    g_autofree char *title = model_trace_title(model);
    Reply *reply = reply_list("%s", title);
    if (model_stepper(model))
        add_current_step(model, reply->rows);
    return reply;
}

static Reply *describe_step(const Call *call)
{
    return reply_soon(call, attempt_description, NULL);
}

static Reply *load_trace(const Call *call)
{
    Reply *failure = NULL;
    const Element *query = find_query(call->model, call->arguments[0], &failure);
    if (!query)
        return failure;
    if (!model_load_trace(call->model, query->id))
        return reply_failed("that query has no trace");
    g_autofree char *title = model_trace_title(call->model);
    return reply_done("trace loaded: %s", title);
}

static Reply *close_trace(const Call *call)
{
    model_unload_trace(call->model);
    return reply_done("closed the trace");
}

static const Command COMMANDS[] = {
    {"first", "go to the start of the trace", .keys = {{"<", KEYS_ANYWHERE}, {"Home", KEYS_TRACE}},
     .disabled = needs_trace, .run = first},
    {"next", "go one step on", .keys = {{"n", KEYS_ANYWHERE, .hint = "next"}, {"Down", KEYS_TRACE}},
     .disabled = needs_trace, .run = next},
    {"prev", "go one step back", .keys = {{"p", KEYS_ANYWHERE, .hint = "prev"}, {"Up", KEYS_TRACE}},
     .disabled = needs_trace, .run = previous},
    {"last", "go to the end of the trace", .keys = {{">", KEYS_ANYWHERE}, {"End", KEYS_TRACE}},
     .disabled = needs_trace, .run = last},
    {"step",
     "go to step N",
     {{"N", ARGUMENT_NUMBER}},
     {{"g", KEYS_TRACE}},
     needs_trace,
     .run = step},
    {"step-into", "go to the next step inside a subcomponent of the process that has just moved",
     .keys = {{"Right", KEYS_TRACE}}, .disabled = needs_trace, .run = step_into},
    {"step-over", "go to that process's next step, past its calls and the other processes",
     .keys = {{"v", KEYS_TRACE}}, .disabled = needs_trace, .run = step_over},
    {"step-out", "go to the next step of its caller", .keys = {{"Left", KEYS_TRACE}},
     .disabled = needs_trace, .run = step_out},
    {"describe-step", "list all about this step",
     .keys = {{"Space", KEYS_TRACE, .hint = "all of it"}}, .disabled = needs_trace,
     .run = describe_step},
    {"steps", "list the whole trace", .disabled = needs_trace, .run = steps},
    {"load-trace",
     "load the trace of query N, or of the current one",
     {{"N", ARGUMENT_NUMBER, .optional = true}},
     {{"t", KEYS_QUERIES}},
     needs_query,
     .run = load_trace},
    {"close-trace", "unload the trace, and its marks with it", .keys = {{"x", KEYS_TRACE}},
     .disabled = needs_trace, .run = close_trace},
};
DEFINE_GROUP(TRACE_COMMANDS, "Stepping through a trace", COMMANDS);
