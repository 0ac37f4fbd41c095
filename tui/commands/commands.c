/* The table, and running what is in it. */
#include "tui/commands/private.h"

#include "tui/workspace/side_job.h"
#include "tui/workspace/tracing.h"

#include <string.h>

typedef struct {
    Model *model;
    Attempt attempt;
    Wanted wanted; /* owns its text and its queries */
} Waiting;

static void waiting_free(void *item)
{
    Waiting *waiting = item;
    g_free((char *)waiting->wanted.text);
    g_clear_pointer(&waiting->wanted.queries, g_array_unref);
    g_free(waiting);
}

Commands *commands_new(Workspace *workspace)
{
    static const CommandGroup *const groups[] = {
        &NAVIGATION_COMMANDS, &DESCRIBE_COMMANDS,      &GRAPH_COMMANDS,
        &PROPERTY_COMMANDS,   &CLIPBOARD_COMMANDS,     &COMPONENT_COMMANDS,
        &INSTANCE_COMMANDS,   &RESTRUCTURING_COMMANDS, &FLATTENING_COMMANDS,
        &TEXT_COMMANDS,       &SEARCH_COMMANDS,        &SYMBOL_COMMANDS,
        &ANALYSIS_COMMANDS,   &WARNING_COMMANDS,       &COMMUNICATION_COMMANDS,
        &PATH_COMMANDS,       &QUERY_COMMANDS,         &READY_QUERY_COMMANDS,
        &PATTERN_COMMANDS,    &PAST_COMMANDS,          &TRACE_COMMANDS,
        &TRACE_VIEW_COMMANDS, &TRACE_SEARCH_COMMANDS,  &SIMULATION_COMMANDS,
        &CHART_COMMANDS,      &STATE_COMMANDS,         &RUN_COMMANDS,
        &FILE_COMMANDS,       &FINITE_STATE_COMMANDS,  &FINITE_STATE_CHECK_COMMANDS,
        &TESTING_COMMANDS,    &EXCHANGE_COMMANDS,      &RECOVERY_COMMANDS,
        &START_COMMANDS,      &HELP_COMMANDS,
    };
    Commands *commands = g_new0(Commands, 1);
    commands->workspace = workspace;
    commands->groups = g_array_new(FALSE, FALSE, sizeof(CommandGroup));
    commands->waiting = g_ptr_array_new_with_free_func(waiting_free);
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        commands_add_group(commands, groups[i]);
    return commands;
}

void commands_free(Commands *commands)
{
    if (!commands)
        return;
    g_array_unref(commands->groups);
    g_ptr_array_unref(commands->waiting);
    g_clear_pointer(&commands->clipboard, clipping_free);
    g_free(commands->tutorial);
    g_free(commands);
}

Workspace *commands_workspace(const Commands *commands)
{
    return commands->workspace;
}

void commands_add_group(Commands *commands, const CommandGroup *group)
{
    g_array_append_vals(commands->groups, group, 1);
}

void commands_follow_canvas(Commands *commands, const struct Diagram *(*shown)(void *data),
                            void *data)
{
    commands->shown = shown;
    commands->shown_data = data;
}

const GArray *commands_groups(const Commands *commands)
{
    return commands->groups;
}

const char *commands_why_disabled(Commands *commands, const Command *command)
{
    if (!command->disabled)
        return NULL;
    g_auto(ParsedLine) parsed = line_parse(commands, command->name);
    Call call = line_call(commands, &parsed);
    return command->disabled(&call);
}

static Reply *logged(Commands *commands, Reply *reply)
{
    bool belongs = !reply->logged && (reply->kind == REPLY_DONE || reply->kind == REPLY_FAILED);
    reply->logged = true;
    for (unsigned i = 0;
         belongs && i < (reply->shown_in_panels ? reply->said_count : reply->rows->len); i++) {
        const Row *row = reply->rows->pdata[i];
        workspace_say(commands->workspace, row->tone, "%s", row->text);
    }
    return reply;
}

static Reply *run(Commands *commands, const ParsedLine *parsed)
{
    if (!*parsed->name)
        return reply_new(REPLY_DONE);
    if (!parsed->command)
        return reply_failed("there is no command \"%s\"; help lists them", parsed->name);
    const char *why = commands_why_disabled(commands, parsed->command);
    if (why)
        return reply_failed("%s: %s", parsed->name, why);
    Reply *objection = line_objection(parsed);
    if (objection)
        return objection;
    Call call = line_call(commands, parsed);
    if (parsed->command->run != tutorial_run)
        commands->last_run = parsed->command;
    return parsed->command->slow ? run_aside(parsed->command, &call) : parsed->command->run(&call);
}

Reply *commands_run(Commands *commands, const char *line)
{
    g_auto(ParsedLine) parsed = line_parse(commands, line);
    Reply *reply = logged(commands, run(commands, &parsed));
    workspace_notice_disk(commands->workspace);
    return reply;
}

Reply *commands_choose(Commands *commands, const Row *row)
{
    if (row->command)
        return commands_run(commands, row->command);
    Model *model = workspace_current(commands->workspace);
    Reply *reply = reply_new(REPLY_DONE);
    if (element_of(model, row->place.element)) {
        model_jump(model, row->place);
        reply->focus = row->place;
    }
    return reply;
}

static bool same_queries(const GArray *a, const GArray *b)
{
    return a && b ? a->len == b->len && memcmp(a->data, b->data, a->len * sizeof(ElementId)) == 0
                  : a == b;
}

static bool waits_for_the_same(const Waiting *a, const Waiting *b)
{
    return a->model == b->model && a->attempt == b->attempt &&
           a->wanted.element == b->wanted.element && a->wanted.choice == b->wanted.choice &&
           g_strcmp0(a->wanted.text, b->wanted.text) == 0 &&
           same_queries(a->wanted.queries, b->wanted.queries);
}

Reply *reply_when_ready(const Call *call, Attempt attempt, const Wanted *wanted, const char *doing)
{
    GPtrArray *waiting = call->commands->waiting;
    Waiting added = {call->model, attempt, wanted ? *wanted : (Wanted){0}};
    for (unsigned i = waiting->len; i-- > 0;)
        if (waits_for_the_same(waiting->pdata[i], &added))
            g_ptr_array_remove_index(waiting, i);
    Reply *reply = attempt(call->model, &added.wanted);
    if (reply)
        return reply;
    added.wanted.text = g_strdup(added.wanted.text);
    if (added.wanted.queries)
        g_array_ref(added.wanted.queries);
    g_ptr_array_add(waiting, g_memdup2(&added, sizeof added));
    reply = reply_new(REPLY_JOB);
    rows_add(reply->rows, TONE_QUIET, "%s", doing);
    return reply;
}

/* A reply speaks of the current model, so that of another one waits until it is current again. */
Reply *commands_take_finished(Commands *commands)
{
    for (unsigned i = 0; i < commands->waiting->len; i++) {
        Waiting *waiting = commands->waiting->pdata[i];
        if (waiting->model != workspace_current(commands->workspace))
            continue;
        Reply *reply = waiting->attempt(waiting->model, &waiting->wanted);
        if (reply) {
            g_ptr_array_remove_index(commands->waiting, i);
            return logged(commands, reply);
        }
    }
    return NULL;
}

bool commands_are_waiting(const Commands *commands)
{
    for (unsigned i = 0; i < commands->waiting->len; i++)
        if (((const Waiting *)commands->waiting->pdata[i])->model ==
            workspace_current(commands->workspace))
            return true;
    return false;
}

void hold_keys(Commands *commands, HoldSeconds most)
{
    commands->hold_until = g_get_monotonic_time() + G_TIME_SPAN_SECOND * most;
}

int commands_hold_milliseconds(const Commands *commands)
{
    const Model *model = workspace_current(commands->workspace);
    if (!model_order_is_pending(model) && !model_side_job_is_pending(model))
        return 0;
    return (int)MAX((commands->hold_until - g_get_monotonic_time() + 999) / 1000, 0);
}

void commands_forget_model(Commands *commands, const Model *model)
{
    for (unsigned i = commands->waiting->len; i-- > 0;)
        if (((const Waiting *)commands->waiting->pdata[i])->model == model)
            g_ptr_array_remove_index(commands->waiting, i);
}
