/* The completion script for zsh. */
#include "tui/manual/manual.h"
#include "tui/manual/offers.h"
#include "tui/manual/skeleton.h"

#include <string.h>

static void add_escaped(GString *spec, const char *text)
{
    for (; *text; text++)
        g_string_append_printf(spec, "%s%c", strchr("[]:\\", *text) ? "\\" : "", *text);
}

static void add_word(GString *out, const GString *spec)
{
    g_autofree char *quoted = g_shell_quote(spec->str);
    g_string_append_printf(out, "            %s\n", quoted);
}

/* The part of a specification for _arguments that says what to complete. */
static void add_action(GString *spec, const Offer *offer)
{
    g_autofree char *endings = g_strdelimit(g_strdup(offer->endings), " ", '|');
    g_autofree char *files = g_str_equal(endings, "*") ? g_strdup("_files")
                             : *endings ? g_strdup_printf("_files -g \"*.(#i)(%s)(-.)\"", endings)
                                        : g_strdup("_files -/");
    if (*offer->words && offer->folders)
        g_string_append_printf(spec, ":{compadd %s || %s}", offer->words, files);
    else if (*offer->words)
        g_string_append_printf(spec, ":(%s)", offer->words);
    else
        g_string_append_printf(spec, ":%s", offer->folders ? files : " ");
}

static void add_option(GString *out, const Option *option, bool as_letter)
{
    g_autoptr(GString) spec = g_string_new(option->kind == OPTION_LIST ? "*" : "");
    if (as_letter)
        g_string_append_printf(spec, "-%c%s[", option->letter, option->value ? "+" : "");
    else
        g_string_append_printf(spec, "--%s%s[", option->name, option->value ? "=" : "");
    add_escaped(spec, option->help);
    g_string_append_c(spec, ']');
    if (option->value) {
        g_auto(Offer) offer = offer_for_value(option);
        add_escaped(g_string_append_c(spec, ':'), option->value);
        add_action(spec, &offer);
    }
    add_word(out, spec);
}

static void add_case(GString *out, const Subcommand *subcommand)
{
    g_autoptr(GArray) options = options_of(subcommand->audience);
    g_autoptr(GArray) offers = offers_for_operands(subcommand);
    g_string_append_printf(out, "    '%s')\n        specs=(\n",
                           subcommand == &IDE ? "" : subcommand->name);
    for (unsigned i = 0; i < options->len; i++) {
        const Option *option = &g_array_index(options, Option, i);
        add_option(out, option, false);
        if (option->letter)
            add_option(out, option, true);
    }
    for (unsigned i = 0; i < offers->len; i++) {
        const Offer *offer = &g_array_index(offers, Offer, i);
        g_autoptr(GString) spec = g_string_new(offer->repeats ? "*:" : ":");
        add_escaped(spec, subcommand->operands);
        add_action(spec, offer);
        add_word(out, spec);
    }
    g_string_append(out, "        ) ;;\n");
}

char *completion_for_zsh(void)
{
    g_autoptr(GString) subcommands = g_string_new(NULL), cases = g_string_new(NULL);
    add_case(cases, &IDE);
    for (const Subcommand *each = SUBCOMMANDS; each->name; each++) {
        g_autoptr(GString) entry = g_string_new(each->name);
        add_word(subcommands, g_string_append(g_string_append_c(entry, ':'), each->help));
        add_case(cases, each);
    }
    GString *script = skeleton_new("tazone.zsh");
    skeleton_fill(script, "        # @SUBCOMMANDS@", subcommands);
    skeleton_fill(script, "    # @SPECS@", cases);
    return g_string_free(script, FALSE);
}
