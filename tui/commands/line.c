/* Taking a command line apart. */
#include "tui/commands/private.h"

#include "tui/workspace/arguments.h"

#include <string.h>

static const char BLANKS[] = " \t";

static void find_command(const Commands *commands, ParsedLine *parsed)
{
    /* Names are spelt as in Britain, but minimize is understood. */
    g_autoptr(GString) british = g_string_new(parsed->name);
    if (g_str_has_suffix(british->str, "ize"))
        british->str[british->len - strlen("ze")] = 's';
    for (unsigned g = 0; g < commands->groups->len; g++) {
        const CommandGroup *group = &g_array_index(commands->groups, CommandGroup, g);
        for (unsigned i = 0; i < group->count; i++)
            if (g_str_equal(group->commands[i].name, parsed->name) ||
                g_str_equal(group->commands[i].name, british->str)) {
                parsed->command = &group->commands[i];
                parsed->group = group;
            }
    }
}

static int argument_count(const Command *command)
{
    int count = 0;
    while (command && count < MOST_ARGUMENTS && command->arguments[count].name)
        count++;
    return count;
}

/* A list of processes goes on after a comma, with or without a blank. */
static size_t word_length(const Argument *argument, const char *at)
{
    size_t length = strcspn(at, BLANKS);
    while (argument->kind == ARGUMENT_PROCESSES && length && at[length] && at[length - 1] == ',') {
        length += strspn(at + length, BLANKS);
        length += strcspn(at + length, BLANKS);
    }
    return length;
}

ParsedLine line_parse(const Commands *commands, const char *line)
{
    const char *at = line + strspn(line, " \t:");
    size_t length = strcspn(at, BLANKS);
    ParsedLine parsed = {.name = g_strndup(at, length), .last = -1, .last_start = at - line};
    find_command(commands, &parsed);
    at += length;
    int count = argument_count(parsed.command);
    for (int i = 0; i < count && *at; i++) {
        at += parsed.command->arguments[i].kind == ARGUMENT_CODE ? 1 : strspn(at, BLANKS);
        length = i == count - 1 ? strlen(at) : word_length(&parsed.command->arguments[i], at);
        parsed.last = i;
        parsed.last_start = at - line;
        parsed.arguments[i] = g_strchomp(g_strndup(at, length));
        if (!*parsed.arguments[i])
            g_clear_pointer(&parsed.arguments[i], g_free);
        at += length;
    }
    parsed.surplus = at[strspn(at, BLANKS)] != '\0';
    if (count == 0 && *at)
        parsed.last = 0;
    return parsed;
}

void line_clear(ParsedLine *parsed)
{
    g_free(parsed->name);
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        g_free(parsed->arguments[i]);
}

Call line_call(Commands *commands, const ParsedLine *parsed)
{
    Call call = {.commands = commands,
                 .workspace = commands->workspace,
                 .model = workspace_current(commands->workspace),
                 .data = parsed->group->data};
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        call.arguments[i] = parsed->arguments[i];
    return call;
}

static Reply *argument_objection(const Argument *argument, const char *text, const char *usage)
{
    if (!text)
        return argument->optional ? NULL : reply_failed("%s is missing: %s", argument->name, usage);
    if (argument->kind == ARGUMENT_CHOICE && choice_index(argument->choices, text) < 0)
        return reply_failed("%s is one of %s, not \"%s\"", argument->name, argument->choices, text);
    if (argument->kind == ARGUMENT_NUMBER &&
        !g_ascii_string_to_unsigned(text, 10, 0, 1000000000, NULL, NULL))
        return reply_failed("%s is a whole number, not \"%s\": %s", argument->name, text, usage);
    if (argument->kind != ARGUMENT_PATH && argument->kind != ARGUMENT_FILE &&
        !g_utf8_validate(text, -1, NULL))
        return reply_failed("%s is not valid UTF-8", argument->name);
    return NULL;
}

static Reply *find_objection(const ParsedLine *parsed, bool complete)
{
    if (parsed->surplus)
        return reply_failed("%s takes no argument", parsed->name);
    g_autofree char *usage = command_usage(parsed->command);
    Reply *objection = NULL;
    for (int i = 0; !objection && i < argument_count(parsed->command); i++)
        if (complete || parsed->arguments[i])
            objection =
                argument_objection(&parsed->command->arguments[i], parsed->arguments[i], usage);
    return objection;
}

Reply *line_objection(const ParsedLine *parsed)
{
    return find_objection(parsed, true);
}

char *commands_argument_fault(const Commands *commands, const char *line)
{
    g_auto(ParsedLine) parsed = line_parse(commands, line);
    g_autoptr(Reply) objection = find_objection(&parsed, false);
    return objection ? g_strdup(((const Row *)objection->rows->pdata[0])->text) : NULL;
}

char *command_usage(const Command *command)
{
    GString *usage = g_string_new(command->name);
    for (int i = 0; i < argument_count(command); i++) {
        const Argument *argument = &command->arguments[i];
        g_string_append_printf(usage, argument->optional ? " [%s]" : " %s", argument->name);
    }
    return g_string_free(usage, FALSE);
}

const Command *commands_find(const Commands *commands, const char *line)
{
    g_auto(ParsedLine) parsed = line_parse(commands, line);
    return parsed.command;
}

const Argument *commands_argument_at_end(const Commands *commands, const char *line)
{
    g_auto(ParsedLine) parsed = line_parse(commands, line);
    bool in_argument = parsed.last >= 0 && parsed.last < argument_count(parsed.command);
    return in_argument ? &parsed.command->arguments[parsed.last] : NULL;
}

char *commands_prompt(Commands *commands, const char *line)
{
    g_auto(ParsedLine) parsed = line_parse(commands, line);
    const Command *command = parsed.command;
    if (!command || commands_why_disabled(commands, command))
        return NULL;
    int given = 0;
    while (given < MOST_ARGUMENTS && parsed.arguments[given])
        given++;
    if (given == argument_count(command))
        return NULL;
    Call call = line_call(commands, &parsed);
    g_autofree char *offer = command->suggest ? command->suggest(&call) : NULL;
    bool left_open = given > 0 && g_str_has_suffix(line, " ");
    if (!offer && !left_open && command->arguments[given].optional)
        return NULL;
    g_autofree char *typed = g_strchomp(g_strdup(line));
    return g_strconcat(typed, " ", offer, NULL);
}
