/* The completion script for bash. */
#include "tui/manual/manual.h"
#include "tui/manual/offers.h"
#include "tui/manual/skeleton.h"

/* What the script's case patterns call it: the IDE has no name there. */
static const char *key_of(const Subcommand *subcommand)
{
    return subcommand == &IDE ? "" : subcommand->name;
}

static void add_offer(GString *cases, const Offer *offer)
{
    g_string_append_printf(cases, ") words='%s' endings='%s' folders=%s ;;\n", offer->words,
                           offer->endings, offer->folders ? "yes" : "''");
}

static void add_options(GString *names, GString *values, const Subcommand *subcommand)
{
    g_autoptr(GArray) options = options_of(subcommand->audience);
    const char *key = key_of(subcommand);
    g_string_append_printf(names, "    '%s') words='", key);
    for (unsigned i = 0; i < options->len; i++) {
        const Option *option = &g_array_index(options, Option, i);
        g_string_append_printf(names, "%s--%s", i ? " " : "", option->name);
        if (!option->value)
            continue;
        g_string_append_printf(values, "    %s:--%s", key, option->name);
        if (option->letter)
            g_string_append_printf(values, " | %s:-%c", key, option->letter);
        g_auto(Offer) offer = offer_for_value(option);
        add_offer(values, &offer);
    }
    g_string_append(names, "' ;;\n");
}

static void add_operands(GString *cases, const Subcommand *subcommand)
{
    g_autoptr(GArray) offers = offers_for_operands(subcommand);
    for (unsigned i = 0; i < offers->len; i++) {
        const Offer *offer = &g_array_index(offers, Offer, i);
        g_string_append_printf(cases, "    %s:", key_of(subcommand));
        if (offer->repeats)
            g_string_append_c(cases, '*');
        else
            g_string_append_printf(cases, "%u", i + 1);
        add_offer(cases, offer);
    }
}

char *completion_for_bash(void)
{
    g_autoptr(GString) subcommands = g_string_new("    local subcommands='");
    g_autoptr(GString) names = g_string_new(NULL), values = g_string_new(NULL);
    g_autoptr(GString) operands = g_string_new(NULL);
    add_options(names, values, &IDE);
    add_operands(operands, &IDE);
    for (const Subcommand *each = SUBCOMMANDS; each->name; each++) {
        g_string_append_printf(subcommands, "%s%s", each == SUBCOMMANDS ? "" : " ", each->name);
        add_options(names, values, each);
        add_operands(operands, each);
    }
    GString *script = skeleton_new("tazone.bash");
    skeleton_fill(script, "    # @SUBCOMMANDS@", g_string_append(subcommands, "'\n"));
    skeleton_fill(script, "    # @OPTIONS@", names);
    skeleton_fill(script, "    # @VALUES@", values);
    skeleton_fill(script, "    # @OPERANDS@", operands);
    return g_string_free(script, FALSE);
}
