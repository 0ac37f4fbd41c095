/* Making runs: the simulator, its branches, the ways round an error, and saved traces. */
#include "tui/commands/stepping.h"

enum { MOST_RANDOM_STEPS = 1000000, STEPS_TO_GOAL = 10000 };

static const char *needs_current_model(const Call *call)
{
    return model_trace_is_outdated(call->model)
               ? "the trace is from before the last edits; replay-trace brings it up to date, and "
                 "simulate starts afresh"
               : NULL;
}

static const char *needs_current_trace(const Call *call)
{
    return needs_trace(call) ? needs_trace(call) : needs_current_model(call);
}

static Reply *simulate(const Call *call)
{
    return reply_order(call, &(Order){ORDER_SIMULATE}, NULL);
}

static Reply *list_choices(Model *model, const char *title)
{
    const Stepper *stepper = model_stepper(model);
    if (!stepper || model_step_is_pending(model))
        return reply_unless_waiting(stepper);
    g_autoptr(GPtrArray) rows = stepper_choice_rows(stepper, G_MAXUINT);
    if (!rows->len)
        return reply_done("no transition is possible, now or later; why-not says why");
    Reply *reply = reply_list("%s after step %u", title, stepper_position(stepper));
    g_ptr_array_extend_and_steal(reply->rows, g_steal_pointer(&rows));
    return reply;
}

static Reply *attempt_choices(Model *model, G_GNUC_UNUSED Wanted *wanted)
{
    return list_choices(model, "What can happen");
}

static Reply *choices(const Call *call)
{
    model_want_choices(call->model);
    return reply_soon(call, attempt_choices, NULL);
}

static Reply *order_with_delay(const Call *call, Order order, const char *delay)
{
    if (delay && !duration_parse(delay, &order.delay))
        return reply_failed("a delay is a number such as 3 or 2.5, with up to nine digits on each "
                            "side of the point");
    return reply_order(call, &order, NULL);
}

static Reply *take(const Call *call)
{
    return order_with_delay(call, (Order){ORDER_TAKE, .number = atoi(call->arguments[0])},
                            call->arguments[1]);
}

static Reply *delay(const Call *call)
{
    return order_with_delay(call, (Order){ORDER_WAIT}, call->arguments[0]);
}

static Reply *walk(const Call *call, unsigned steps, const char *goal)
{
    Order order = {ORDER_WALK, goal, steps, .seed = model_trace_view(call->model)->seed++};
    return reply_order(call, &order, steps > 1 ? "simulating" : NULL);
}

static Reply *random_steps(const Call *call)
{
    unsigned steps = call->arguments[0] ? atoi(call->arguments[0]) : 1;
    if (steps > MOST_RANDOM_STEPS)
        return reply_failed("at most %d steps at a time", MOST_RANDOM_STEPS);
    if (call->arguments[1])
        model_trace_view(call->model)->seed = atoi(call->arguments[1]);
    return walk(call, steps, NULL);
}

static Reply *run_until(const Call *call)
{
    return walk(call, STEPS_TO_GOAL, call->arguments[0]);
}

static Reply *seed(const Call *call)
{
    model_trace_view(call->model)->seed = atoi(call->arguments[0]);
    return reply_done("the next random run has seed %u", model_trace_view(call->model)->seed);
}

static Reply *why_not(const Call *call)
{
    return reply_order(call, &(Order){ORDER_WHY_NOT, call->arguments[0]}, NULL);
}

static Reply *branches(const Call *call)
{
    g_autoptr(GPtrArray) rows = model_branch_rows(call->model);
    if (!rows->len)
        return reply_done("there is no trace to go back to");
    Reply *reply = reply_list("Branches");
    g_ptr_array_extend_and_steal(reply->rows, g_steal_pointer(&rows));
    return reply;
}

static Reply *branch(const Call *call)
{
    if (!model_switch_branch(call->model, atoi(call->arguments[0])))
        return reply_failed("there is no branch %s; branches lists them", call->arguments[0]);
    return reply_step(call, stepper_position(model_stepper(call->model)));
}

/* It ends before the step, where the choice is still open. Stage 1 is having gone there. */
static Reply *attempt_last_choice(Model *model, Wanted *wanted)
{
    static const char title[] = "The last choice was";
    const Stepper *stepper = model_stepper(model);
    if (!stepper || wanted->stage == 1)
        return list_choices(model, title);
    if (model_study_is_pending(model))
        return NULL;
    const GArray *traits = stepper_study(stepper)->traits;
    unsigned position =
        stepper_position(stepper) ? stepper_position(stepper) : stepper_last(stepper);
    while (position > 0 && !(g_array_index(traits, uint8_t, position) & STEP_HAD_ALTERNATIVE))
        position--;
    if (position == 0)
        return reply_done("no step up to here had an alternative");
    model_step_to(model, position - 1);
    model_want_choices(model);
    wanted->stage = 1;
    return list_choices(model, title);
}

static Reply *last_choice(const Call *call)
{
    return reply_soon(call, attempt_last_choice, NULL);
}

static Reply *no_return(const Call *call)
{
    return reply_order(call, &(Order){ORDER_ESCAPE, call->arguments[0]}, "looking for a way round");
}

static Reply *replay_trace(const Call *call)
{
    return reply_order(call, &(Order){ORDER_REPLAY, .retime = call->arguments[0]}, "replaying");
}

static Reply *open_trace(const Call *call)
{
    g_autofree char *path = path_from_argument(call->arguments[0]);
    return reply_order(call, &(Order){ORDER_LOAD, path}, "reading the trace");
}

static Reply *overwrite_trace(const Call *call)
{
    g_autofree char *path = path_from_argument(call->arguments[0]);
    GError *error = NULL;
    return model_save_trace(call->model, path, &error) ? reply_done("saved the trace as %s", path)
                                                       : reply_error(error);
}

static Reply *save_trace(const Call *call)
{
    return reply_unless_taken(call, "save-trace!", overwrite_trace);
}

static const Command COMMANDS[] = {
    {"simulate", "start a simulation from the initial state", .keys = {{"$", KEYS_ANYWHERE}},
     .run = simulate},
    {"choices", "list the transitions that are possible at this step, with their delays",
     .keys = {{"e", KEYS_TRACE}}, .disabled = needs_current_trace, .run = choices},
    {"take",
     "take choice N, after the delay or as soon as possible; before the end, that branches off",
     {{"N", ARGUMENT_NUMBER}, {"DELAY", ARGUMENT_TEXT, .optional = true}},
     {{"t", KEYS_TRACE}},
     needs_current_model,
     .run = take},
    {"delay",
     "let time pass in the simulation",
     {{"DELAY", ARGUMENT_TEXT}},
     {{"+", KEYS_TRACE}},
     needs_current_model,
     .run = delay},
    {"random",
     "take one step, or N steps, at random",
     {{"N", ARGUMENT_NUMBER, .optional = true}, {"SEED", ARGUMENT_NUMBER, .optional = true}},
     {{"R", KEYS_TRACE, .hint = "random"}},
     needs_current_model,
     .run = random_steps},
    {"run-until",
     "take random steps until the condition holds, 10000 at most",
     {{"CONDITION", ARGUMENT_FORMULA}},
     {{"U", KEYS_TRACE}},
     needs_current_model,
     .run = run_until},
    {"seed", "set the seed of the next random run", {{"N", ARGUMENT_NUMBER}}, .run = seed},
    {"why-not",
     "say why edges cannot be taken at this step: all, or those with this text in their name",
     {{"TEXT", ARGUMENT_TEXT, .optional = true}},
     {{"y", KEYS_TRACE}},
     needs_trace,
     .run = why_not},
    {"branches", "list the simulations, and the trace that they branched off from",
     .keys = {{"M", KEYS_TRACE}}, .run = branches},
    {"branch", "go back to branch N", {{"N", ARGUMENT_NUMBER}}, .run = branch},
    {"last-choice", "go to just before the last step that had an alternative, and list those",
     .keys = {{"a", KEYS_TRACE}}, .disabled = needs_trace, .run = last_choice},
    {"no-return",
     "go to the last step after which the error, or the condition, could still be avoided",
     {{"CONDITION", ARGUMENT_FORMULA, .optional = true}},
     {{"!", KEYS_TRACE, .hint = "no return"}},
     needs_trace,
     .run = no_return},
    {"replay-trace",
     "play the trace on the edited model and say where it stops fitting; retime changes delays to "
     "fit",
     {{"HOW", ARGUMENT_CHOICE, true, "retime"}},
     {{"A", KEYS_TRACE}},
     needs_trace,
     .run = replay_trace},
    {"save-trace",
     "write the trace to a file",
     {{"PATH", ARGUMENT_PATH}},
     {{"S", KEYS_TRACE}},
     needs_trace,
     .run = save_trace},
    {"save-trace!",
     "write it even if the file exists",
     {{"PATH", ARGUMENT_PATH}},
     .disabled = needs_trace,
     .run = overwrite_trace},
    {"open-trace", "play a saved trace on the model", {{"PATH", ARGUMENT_PATH}}, .run = open_trace},
};
DEFINE_GROUP(SIMULATION_COMMANDS, "Simulating", COMMANDS);
