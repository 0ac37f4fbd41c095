#include "tui/manual/offers.h"

#include "tui/batch/batch.h"
#include "tui/screen/config/keymap.h"
#include "tui/screen/config/theme.h"
#include "tui/workspace/arguments.h"

#include <string.h>

/* The scripts are made when tazone is built, so they must not list the builder's own files. */
static const char NO_FOLDER[] = "/dev/null";

static char *joined(GPtrArray *names)
{
    g_ptr_array_add(names, NULL);
    char *words = g_strjoinv(" ", (char **)names->pdata);
    g_ptr_array_unref(names);
    return words;
}

static char *fsm_tool_names(void)
{
    g_autoptr(GPtrArray) tools = batch_fsm_tools();
    GPtrArray *names = g_ptr_array_new();
    for (unsigned i = 0; i < tools->len; i++)
        g_ptr_array_add(names, (char *)((const Command *)tools->pdata[i])->name);
    return joined(names);
}

static Offer offer_for(const char *name)
{
    const char *endings = choice_index("MODEL|IN|OUT", name) >= 0       ? "xml xta ta"
                          : g_str_equal(name, "FILE.q")                 ? "q"
                          : choice_index("FILE|LOG|RESULTS", name) >= 0 ? "*"
                                                                        : "";
    char *words = g_str_equal(name, "TOOL") ? fsm_tool_names()
                  : strchr(name, '|')       ? g_strdelimit(g_strdup(name), "|", ' ')
                                            : g_strdup("");
    return (Offer){words, g_strdup(endings), *endings || g_str_equal(name, "DIR")};
}

Offer offer_for_value(const Option *option)
{
    if (g_str_equal(option->name, "theme"))
        return (Offer){joined(theme_names(NO_FOLDER)), g_strdup("")};
    if (g_str_equal(option->name, "keys"))
        return (Offer){joined(keymap_built_in_names()), g_strdup("ini"), true};
    return offer_for(option->value);
}

void offer_clear(Offer *offer)
{
    g_free(offer->words);
    g_free(offer->endings);
}

/* In "MODEL... [FILE.q]" any operand after the first may be either. */
static void merge_into(Offer *offer, const Offer *earlier)
{
    g_autofree char *own = offer->endings;
    offer->endings = g_strstrip(g_strjoin(" ", earlier->endings, own, NULL));
    offer->folders |= earlier->folders;
    offer->repeats = true;
}

GArray *offers_for_operands(const Subcommand *subcommand)
{
    GArray *offers = g_array_new(FALSE, FALSE, sizeof(Offer));
    g_array_set_clear_func(offers, (GDestroyNotify)offer_clear);
    g_auto(GStrv) words = g_strsplit(subcommand->operands, " ", -1);
    for (char **word = words; *word && **word != '-'; word++) {
        g_autoptr(GString) name = g_string_new(*word);
        /* The values of verifyta's flags are not known here, and so count as operands. */
        bool repeats = g_string_replace(name, "...", "", 0) || !subcommand->run;
        Offer offer = offer_for(g_strstrip(g_strdelimit(name->str, "[]", ' ')));
        Offer *earlier = offers->len ? &g_array_index(offers, Offer, offers->len - 1) : NULL;
        offer.repeats = repeats;
        if (earlier && earlier->repeats) {
            merge_into(&offer, earlier);
            earlier->repeats = false;
        }
        g_array_append_val(offers, offer);
    }
    return offers;
}
