/* Walking through the loaded trace. */
#include "tui/commands/private.h"

#include "tui/workspace/stepper.h"

const char *needs_trace(const Call *call)
{
    return model_stepper(call->model) ? NULL : "no trace is loaded; run a query that has one";
}

static Reply *step_to(Model *model, unsigned position)
{
    model_step_to(model, position);
    Reply *reply = reply_new(REPLY_DONE);
    g_ptr_array_extend_and_steal(reply->rows, stepper_step_rows(model_stepper(model), position));
    if (model_trace_is_outdated(model))
        rows_add(reply->rows, TONE_WARNING,
                 "     outdated: this trace is from before the last edits");
    reply->shown_in_panels = true;
    return reply;
}

static Reply *first(const Call *call)
{
    return step_to(call->model, 0);
}

static Reply *last(const Call *call)
{
    return step_to(call->model, stepper_last(model_stepper(call->model)));
}

static Reply *next(const Call *call)
{
    const Stepper *stepper = model_stepper(call->model);
    return stepper_position(stepper) < stepper_last(stepper)
               ? step_to(call->model, stepper_position(stepper) + 1)
               : reply_done("this is the last step");
}

static Reply *previous(const Call *call)
{
    unsigned position = stepper_position(model_stepper(call->model));
    return position > 0 ? step_to(call->model, position - 1) : reply_done("this is the start");
}

static Reply *step(const Call *call)
{
    unsigned position = atoi(call->arguments[0]), most = stepper_last(model_stepper(call->model));
    return position <= most ? step_to(call->model, position)
                            : reply_failed("there is no step %u; the last is %u", position, most);
}

static Reply *find_towards(const Call *call, bool backwards)
{
    int position = stepper_find(model_stepper(call->model), call->arguments[0], backwards);
    return position >= 0 ? step_to(call->model, position)
                         : reply_failed("no step holds \"%s\"", call->arguments[0]);
}

static Reply *find(const Call *call)
{
    return find_towards(call, false);
}

static Reply *find_back(const Call *call)
{
    return find_towards(call, true);
}

static Reply *values(const Call *call)
{
    g_autofree char *title = model_trace_title(call->model);
    Reply *reply = reply_list("Values in %s", title);
    g_ptr_array_extend_and_steal(reply->rows, stepper_value_rows(model_stepper(call->model)));
    return reply;
}

static Reply *steps(const Call *call)
{
    const Stepper *stepper = model_stepper(call->model);
    g_autofree char *title = model_trace_title(call->model);
    Reply *reply = reply_list("Trace of %s", title);
    for (unsigned position = 0; position <= stepper_last(stepper); position++) {
        GPtrArray *rows = stepper_step_rows(stepper, position);
        ((Row *)rows->pdata[0])->command = g_strdup_printf("step %u", position);
        g_ptr_array_extend_and_steal(reply->rows, rows);
    }
    return reply;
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
    {"find",
     "go to the next step whose words or changed values hold the text",
     {{"TEXT", ARGUMENT_TEXT}},
     {{"f", KEYS_TRACE}},
     needs_trace,
     .run = find},
    {"find-back",
     "go to the previous such step",
     {{"TEXT", ARGUMENT_TEXT}},
     {{"F", KEYS_TRACE}},
     needs_trace,
     .run = find_back},
    {"values", "list the locations and values at this step, changes first", .disabled = needs_trace,
     .run = values},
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
