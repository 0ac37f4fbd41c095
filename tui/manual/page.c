/* The manual page. */
#include "tui/batch/batch.h"
#include "tui/batch/subcommands.h"
#include "tui/commands/commands.h"
#include "tui/manual/manual.h"
#include "tui/manual/skeleton.h"

/* Left as they are, roff would print - ' ` ^ and ~ as signs that cannot be pasted into a shell. */
static void add_text(GString *page, const char *text)
{
    static const char *const escapes[128] = {
        ['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq", ['`'] = "\\(ga", ['^'] = "\\(ha",
        ['~'] = "\\(ti", ['"'] = "\\(dq", ['|'] = "|\\:",   ['\n'] = "\n\\&"};
    g_string_append(page, "\\&");
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (character >= G_N_ELEMENTS(escapes))
            g_string_append_printf(page, "\\[u%04X]", character);
        else if (escapes[character])
            g_string_append(page, escapes[character]);
        else
            g_string_append_c(page, *text);
    }
}

/* A line with `bold` and then `rest`, which may be NULL. */
static void add_usage(GString *page, const char *bold, const char *rest)
{
    add_text(g_string_append(page, "\\fB"), bold);
    g_string_append(page, "\\fR");
    if (rest && *rest)
        add_text(g_string_append_c(page, ' '), rest);
    g_string_append_c(page, '\n');
}

static void add_sentence(GString *page, const char *help)
{
    g_autofree char *sentence = g_strdup_printf("%c%s.", g_ascii_toupper(*help), help + 1);
    add_text(page, sentence);
    g_string_append_c(page, '\n');
}

static void add_option(GString *page, const Option *option)
{
    g_autofree char *names = option->letter
                                 ? g_strdup_printf("-%c, --%s", option->letter, option->name)
                                 : g_strdup_printf("--%s", option->name);
    add_usage(g_string_append(page, ".TP\n"), names, option->value);
    add_sentence(page, option->help);
}

static void add_command(GString *page, const Command *command, bool with_keys)
{
    g_autofree char *usage = command_usage(command), *keys = command_keys(command);
    add_usage(g_string_append(page, ".TP\n"), command->name,
              g_strchug(usage + strlen(command->name)));
    add_sentence(page, command->help);
    if (with_keys && *keys) {
        add_text(g_string_append(page, "Keys: "), keys);
        g_string_append(page, ".\n");
    }
}

static void add_synopsis(GString *page, const Subcommand *subcommand)
{
    g_autofree char *name =
        g_strconcat("tazone ", subcommand == &IDE ? "" : subcommand->name, NULL);
    g_autofree char *rest = g_strconcat("[OPTION]... ", subcommand->operands, NULL);
    add_usage(page, g_strchomp(name), g_strchomp(rest));
}

/* The options that all have, and the search settings, are explained once in sections of their own.
 */
static void add_own_options(GString *page, const Subcommand *subcommand)
{
    g_autoptr(GArray) options = options_of(subcommand->audience);
    g_autoptr(GString) search = g_string_new(NULL);
    for (unsigned i = 0; i < options->len; i++) {
        const Option *option = &g_array_index(options, Option, i);
        if (option->kind == OPTION_SEARCH)
            g_string_append_printf(search, "%s--%s", search->len ? ", " : "", option->name);
        else if (option->audience != FOR_ALL)
            add_option(page, option);
    }
    if (search->len) {
        add_text(g_string_append(page, ".PP\nSearch settings:\n"), search->str);
        g_string_append(page, ".\n");
    }
}

static void add_subcommand(GString *page, const Subcommand *subcommand)
{
    g_autofree char *title = g_strjoin(" ", subcommand->name, subcommand->operands, NULL);
    add_text(g_string_append(page, ".SS "), g_strchomp(title));
    add_sentence(g_string_append_c(page, '\n'), subcommand->help);
    if (subcommand->negative) {
        add_text(g_string_append(page, "The exit status is 1 if "), subcommand->negative);
        g_string_append(page, ".\n");
    }
    add_own_options(page, subcommand);
    if (subcommand->run == batch_fsm) {
        g_autoptr(GPtrArray) tools = batch_fsm_tools();
        g_string_append(page, ".PP\nThe tools, of which \\fBthen\\fR separates several:\n");
        for (unsigned i = 0; i < tools->len; i++)
            add_command(page, tools->pdata[i], false);
    } else if (!subcommand->run) {
        add_text(g_string_append(page, ".PP\n.nf\n"), VERIFYTA_FLAGS);
        g_string_append(page, "\n.fi\n");
    }
}

static void fill_subcommands(GString *page)
{
    g_autoptr(GString) synopsis = g_string_new(NULL), sections = g_string_new(NULL);
    add_synopsis(synopsis, &IDE);
    for (const Subcommand *each = SUBCOMMANDS; each->name; each++) {
        add_synopsis(g_string_append(synopsis, ".br\n"), each);
        add_subcommand(sections, each);
    }
    skeleton_fill(page, ".\\\" @SYNOPSIS@", synopsis);
    skeleton_fill(page, ".\\\" @SUBCOMMANDS@", sections);
}

static void fill_options(GString *page)
{
    g_autoptr(GArray) options = options_of(FOR_VERIFY);
    g_autoptr(GString) common = g_string_new(NULL), search = g_string_new(NULL);
    g_autoptr(GString) ide = g_string_new(NULL);
    for (unsigned i = 0; i < options->len; i++) {
        const Option *option = &g_array_index(options, Option, i);
        if (option->kind == OPTION_SEARCH)
            add_option(search, option);
        else if (option->audience == FOR_ALL)
            add_option(common, option);
    }
    add_own_options(ide, &IDE);
    skeleton_fill(page, ".\\\" @COMMON@", common);
    skeleton_fill(page, ".\\\" @IDE@", ide);
    skeleton_fill(page, ".\\\" @SEARCH@", search);
}

static void fill_commands(GString *page)
{
    g_autoptr(Commands) commands = commands_new(NULL);
    const GArray *groups = commands_groups(commands);
    g_autoptr(GString) sections = g_string_new(NULL);
    for (unsigned g = 0; g < groups->len; g++) {
        const CommandGroup *group = &g_array_index(groups, CommandGroup, g);
        add_text(g_string_append(sections, ".SS "), group->title);
        g_string_append_c(sections, '\n');
        for (unsigned i = 0; i < group->count; i++)
            add_command(sections, &group->commands[i], true);
    }
    skeleton_fill(page, ".\\\" @COMMANDS@", sections);
}

char *manual_page(void)
{
    GString *page = skeleton_new("tazone.man");
    g_string_replace(page, "@VERSION@", PACKAGE_VERSION, 1);
    fill_subcommands(page);
    fill_options(page);
    fill_commands(page);
    return g_string_free(page, FALSE);
}
