#include "tui/workspace/search_options.h"

#include <string.h>

/* The choices are listed in the order of their enumeration, from `first` on. */
#define CHOICE_PARSER(function, member, first)                                                     \
    static const char *function(const char *text, const char *choices, SearchSettings *settings)   \
    {                                                                                              \
        int index = choice_index(choices, text);                                                   \
        if (index < 0)                                                                             \
            return choices;                                                                        \
        settings->member = (first) + index;                                                        \
        return NULL;                                                                               \
    }

#define NUMBER_PARSER(function, member, least, most)                                               \
    static const char *function(const char *text, G_GNUC_UNUSED const char *choices,               \
                                SearchSettings *settings)                                          \
    {                                                                                              \
        guint64 number;                                                                            \
        if (!g_ascii_string_to_unsigned(text, 10, least, most, &number, NULL))                     \
            return "a whole number from " #least " to " #most;                                     \
        settings->member = number;                                                                 \
        return NULL;                                                                               \
    }

CHOICE_PARSER(parse_order, order, ORDER_AUTO)
CHOICE_PARSER(parse_trace, trace, TRACE_NONE)
CHOICE_PARSER(parse_approximation, approximation, APPROXIMATE_NOT)
CHOICE_PARSER(parse_reductions, reductions_off, 0)
CHOICE_PARSER(parse_zeno, ignores_zeno, 0)
CHOICE_PARSER(parse_fairness, weakly_fair, 0)
NUMBER_PARSER(parse_threads, threads, 1, 1024)
NUMBER_PARSER(parse_depth, depth, 0, 4294967295)
NUMBER_PARSER(parse_hash_bits, hash_bits, 10, 40)
NUMBER_PARSER(parse_seed, seed, 0, 4294967295)

static const char *parse_seconds(const char *text, G_GNUC_UNUSED const char *choices,
                                 SearchSettings *settings)
{
    char *end;
    double seconds = g_ascii_strtod(text, &end);
    if (end == text || *end || !(seconds >= 0 && seconds <= 1e9))
        return "a number of seconds, such as 30 or 0.5";
    settings->seconds = seconds;
    return NULL;
}

static const char *parse_bytes(const char *text, G_GNUC_UNUSED const char *choices,
                               SearchSettings *settings)
{
    static const char units[] = "KMGT";
    char *end;
    double bytes = g_ascii_strtod(text, &end);
    const char *unit = *end ? strchr(units, g_ascii_toupper(*end)) : NULL;
    if (unit) {
        bytes *= (double)((uint64_t)1024 << (10 * (unit - units)));
        end++;
    }
    bool plain_end = !*end || !g_ascii_strcasecmp(end, "B") || !g_ascii_strcasecmp(end, "iB");
    if (!plain_end || !(bytes >= 1 && bytes <= 1e18))
        return "a size such as 512M or 4G";
    settings->bytes = (uint64_t)bytes;
    return NULL;
}

const SearchOption SEARCH_OPTIONS[] = {
    {"time-limit", "SECONDS", "give up on a query after this long (default: never)", true,
     parse_seconds},
    {"memory-limit", "SIZE", "or at this size, such as 512M (default: 3/4 of what is free)", true,
     parse_bytes},
    {"depth-limit", "N", "or at paths of this many steps (default: never)", false, parse_depth},
    {"threads", "N", "search with this many threads (default: 1)", true, parse_threads},
    {"order", "auto|bfs|dfs|random", "search in this order", false, parse_order},
    {"seed", "N", "start the random order from this number (default: 0)", false, parse_seed},
    {"reductions", "on|off", "off visits every reachable discrete state", false, parse_reductions},
    {"trace", "none|some|shortest|fastest", "give the witness or counterexample", false,
     parse_trace},
    {"approximation", "none|bit-state|hull", "save memory; what is inconclusive is unknown", false,
     parse_approximation},
    {"hash-bits", "N", "bit-state hashing uses 2^N bits (default: 27)", false, parse_hash_bits},
    {"zeno", "count|ignore", "for liveness, ignore the runs on which time stops advancing", false,
     parse_zeno},
    {"fairness", "none|weak", "for liveness, a process that stays enabled must move", false,
     parse_fairness},
    {0},
};

bool search_option_set(SearchSettings *settings, const char *name, const char *value,
                       GError **error)
{
    for (const SearchOption *option = SEARCH_OPTIONS; option->name; option++) {
        if (strcmp(option->name, name) != 0)
            continue;
        const char *expected = option->parse(value, option->value, settings);
        if (expected)
            g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s takes %s, not \"%s\"",
                        name, expected, value);
        return !expected;
    }
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION,
                "there is no search setting \"%s\"", name);
    return false;
}

bool search_options_apply(SearchSettings *settings, const char *text, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\n", -1);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) pair = g_strsplit(*word, "=", 2);
        if (**word && !search_option_set(settings, pair[0], pair[1] ? pair[1] : "", error))
            return false;
    }
    return true;
}
