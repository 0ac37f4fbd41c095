/* Help, all of it derived from the table. */
#include "tui/commands/guide.h"
#include "tui/commands/private.h"

#include <string.h>

char *command_keys(const Command *command)
{
    static const char *const panels[] = {"canvas", "project",  "queries", "trace",
                                         "text",   "anywhere", "chart"};
    GString *text = g_string_new(NULL);
    for (const DefaultKey *key = command->keys; key < command->keys + MOST_KEYS && key->key;
         key++) {
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", key->key);
        g_autofree char *arguments = g_strchomp(g_strdup(key->arguments ? key->arguments : ""));
        if (*arguments)
            g_string_append_printf(text, " %s", arguments);
        bool same_next = key + 1 < command->keys + MOST_KEYS && key[1].scopes == key->scopes;
        const char *before = " (";
        for (size_t i = 0; !same_next && i < G_N_ELEMENTS(panels); i++)
            if (key->scopes & 1u << i) {
                g_string_append_printf(text, "%s%s", before, panels[i]);
                before = ", ";
            }
        g_string_append(text, same_next ? "" : ")");
    }
    return g_string_free(text, FALSE);
}

static Reply *help_on(Commands *commands, const Command *command)
{
    g_autofree char *usage = command_usage(command);
    g_autofree char *keys = command_keys(command);
    const char *why = commands_why_disabled(commands, command);
    Reply *reply = reply_list("%s", usage);
    rows_add(reply->rows, TONE_PLAIN, "%s", command->help);
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        if (command->arguments[i].choices)
            rows_add(reply->rows, TONE_PLAIN, "%s is one of %s", command->arguments[i].name,
                     command->arguments[i].choices);
    if (*keys)
        rows_add(reply->rows, TONE_PLAIN, "default keys on the screen: %s", keys);
    if (strcmp(command->name, "queries") == 0 || strcmp(command->name, "add-query") == 0)
        reply_offer(reply, "help formulas explains each kind of query", "help", "formulas");
    if (why)
        rows_add(reply->rows, TONE_WARNING, "not now: %s", why);
    return reply;
}

static bool mentions(const Command *command, const char *word)
{
    return !word || strcasestr(command->name, word) || strcasestr(command->help, word);
}

static void add_group(GPtrArray *rows, const CommandGroup *group, const char *word)
{
    bool headed = false;
    for (const Command *command = group->commands; command < group->commands + group->count;
         command++) {
        if (!mentions(command, word))
            continue;
        if (!headed)
            rows_add(rows, TONE_HEADING, "%s", group->title);
        headed = true;
        g_autofree char *usage = command_usage(command);
        rows_add(rows, TONE_PLAIN, "  %s: %s", usage, command->help)->command =
            g_strconcat("help ", command->name, NULL);
    }
}

static Reply *help(const Call *call)
{
    const char *word = call->arguments[0];
    const Command *command = word ? commands_find(call->commands, word) : NULL;
    if (command)
        return help_on(call->commands, command);
    Reply *topic = word ? help_topic(call->workspace, word) : NULL;
    if (topic)
        return topic;
    const GArray *groups = commands_groups(call->commands);
    g_autoptr(Reply) reply =
        word ? reply_list("Commands about \"%s\"", word) : reply_list("Commands");
    for (unsigned i = 0; i < groups->len; i++)
        add_group(reply->rows, &g_array_index(groups, CommandGroup, i), word);
    help_add_topics(reply->rows, "Topics", word);
    return reply->rows->len ? g_steal_pointer(&reply)
                            : reply_failed("no command mentions \"%s\"", word);
}

static Reply *show_log(const Call *call)
{
    enum { MOST_SHOWN = 200 };
    const GPtrArray *log = workspace_log(call->workspace);
    Reply *reply = reply_list("Log, the latest first");
    for (unsigned i = log->len; i-- > 0 && reply->rows->len < MOST_SHOWN;) {
        const Row *row = log->pdata[i];
        rows_add(reply->rows, row->tone, "%s", row->text)->command = g_strdup(row->command);
    }
    return reply;
}

static const Command COMMANDS[] = {
    {"help",
     "list the commands, explain one or a topic, or find those that mention a word",
     {{"COMMAND", ARGUMENT_COMMAND, .optional = true}},
     .run = help},
    {"log", "recall what was said, the latest first", .run = show_log},
};
DEFINE_GROUP(HELP_COMMANDS, "Help", COMMANDS);
