/* `tazone fsm`: runs the IDE's finite-state commands on a model. */
#include "tui/batch/batch.h"

#include "tui/commands/private.h"
#include "tui/views/json_values.h"
#include "tui/workspace/private.h"

static bool is_in(const CommandGroup *group, const Command *command)
{
    for (unsigned i = 0; i < group->count; i++)
        if (command == &group->commands[i])
            return true;
    return false;
}

GPtrArray *batch_fsm_tools(void)
{
    const CommandGroup *groups[] = {&FINITE_STATE_COMMANDS, &FINITE_STATE_CHECK_COMMANDS};
    GPtrArray *tools = g_ptr_array_new();
    for (size_t g = 0; g < G_N_ELEMENTS(groups); g++)
        for (unsigned i = 0; i < groups[g]->count; i++)
            g_ptr_array_add(tools, (Command *)&groups[g]->commands[i]);
    return tools;
}

void batch_fsm_help(void)
{
    g_autoptr(GPtrArray) tools = batch_fsm_tools();
    puts("\nTools; \"then\" separates several, and each sees what the earlier ones added:");
    for (unsigned i = 0; i < tools->len; i++) {
        const Command *tool = tools->pdata[i];
        g_autofree char *usage = command_usage(tool);
        printf("  %s\n      %s\n", usage, tool->help);
    }
}

static ExitStatus status_of(const Reply *reply)
{
    if (reply->kind == REPLY_FAILED)
        return EXIT_INVALID;
    for (unsigned i = 0; i < reply->rows->len; i++)
        if (((const Row *)reply->rows->pdata[i])->tone == TONE_BAD)
            return EXIT_NOT_SATISFIED;
    return EXIT_FINE;
}

static void print_as_json(const char *path, const char *line, const Reply *reply, const char *added)
{
    static const char *const STATUSES[] = {
        [EXIT_FINE] = "done", [EXIT_NOT_SATISFIED] = "not-satisfied", [EXIT_INVALID] = "invalid"};
    json_t *object = json_object(), *rows = json_array();
    for (unsigned i = 0; i < reply->rows->len; i++)
        json_array_append_new(rows, json_string(((const Row *)reply->rows->pdata[i])->text));
    json_set_text(object, "model", path);
    json_set_text(object, "command", line);
    json_set_text(object, "status", STATUSES[status_of(reply)]);
    json_set_text(object, "component", added);
    json_set_text(object, "title", reply->title);
    json_object_set_new(object, "rows", rows);
    print_json(object);
}

static Reply *run_to_the_end(Commands *commands, const char *line)
{
    Reply *reply = commands_run(commands, line);
    if (reply->kind != REPLY_JOB)
        return reply;
    reply_free(reply);
    job_pool_finish(commands_workspace(commands)->pool);
    return commands_take_finished(commands);
}

static ExitStatus run_tool(Commands *commands, const Options *options, const char *line)
{
    const char *path = options->operands->pdata[0];
    const Command *command = commands_find(commands, line);
    bool adds = is_in(&FINITE_STATE_COMMANDS, command);
    g_autoptr(Reply) reply = adds || is_in(&FINITE_STATE_CHECK_COMMANDS, command)
                                 ? run_to_the_end(commands, line)
                                 : reply_failed("\"%s\" is no tool; see tazone fsm --help", line);
    const Element *open = model_component(workspace_current(commands_workspace(commands)));
    bool failed = reply->kind == REPLY_FAILED;
    if (options->json)
        print_as_json(path, line, reply, adds && !failed ? element_text(open, FIELD_NAME) : NULL);
    else if (reply->title)
        puts(reply->title);
    for (unsigned i = 0; i < reply->rows->len; i++) {
        const char *text = ((const Row *)reply->rows->pdata[i])->text;
        if (failed)
            print_failure(path, "%s", text);
        else if (!options->json)
            puts(text);
    }
    return status_of(reply);
}

static GPtrArray *tool_lines(const GPtrArray *operands)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    GString *line = g_string_new(NULL);
    for (unsigned i = 1; i <= operands->len; i++) {
        if (i < operands->len && !g_str_equal(operands->pdata[i], "then")) {
            g_string_append_printf(line, "%s%s", line->len ? " " : "", (char *)operands->pdata[i]);
            continue;
        }
        g_ptr_array_add(lines, g_strdup(line->str));
        g_string_truncate(line, 0);
    }
    g_string_free(line, TRUE);
    return lines;
}

static ExitStatus save_to(Model *model, const char *path)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    model_save(model, path, SAVE_OVERWRITING, notes, &error);
    return print_save(path, notes, error);
}

ExitStatus batch_fsm(const Options *options)
{
    ModelFile *file = open_or_complain(options->operands->pdata[0]);
    if (!file)
        return EXIT_INVALID;
    g_autoptr(Workspace) workspace = workspace_new();
    Model *model = workspace_adopt(workspace, file, NULL);
    g_autoptr(Commands) commands = commands_new(workspace);
    g_autoptr(GPtrArray) lines = tool_lines(options->operands);
    const Command *last = commands_find(commands, lines->pdata[lines->len - 1]);
    if (!options->output && is_in(&FINITE_STATE_COMMANDS, last))
        g_ptr_array_add(lines, g_strdup("table"));
    ExitStatus status = EXIT_FINE;
    for (unsigned i = 0; i < lines->len && status != EXIT_INVALID; i++)
        status = exit_worse(status, run_tool(commands, options, lines->pdata[i]));
    if (options->output && status != EXIT_INVALID)
        status = exit_worse(status, save_to(model, options->output));
    /* These edits are not the user's, and must not take a place among those that were discarded. */
    while (model_is_modified(model) && model_undo(model))
        continue;
    return status;
}
