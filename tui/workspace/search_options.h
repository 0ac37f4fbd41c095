/* The search settings by name. The command line (--order dfs), a query's own settings (order=dfs)
 * and their help all come from this one table. */
#pragma once

#include "engine/search/settings.h"
#include "tui/workspace/arguments.h"

#include <glib.h>

typedef struct {
    const char *name;
    const char *value; /* as usage shows it: SECONDS, or the choices separated by | */
    const char *help;
    bool for_reach; /* it applies to the reachability check as well as to queries */
    /* Returns NULL, or what was expected. */
    const char *(*parse)(const char *text, const char *choices, SearchSettings *settings);
} SearchOption;

/* Ends with an entry without a name. */
extern const SearchOption SEARCH_OPTIONS[];

bool search_option_set(SearchSettings *settings, const char *name, const char *value,
                       GError **error);
/* Applies each setting of a text such as "order=dfs time-limit=10". */
bool search_options_apply(SearchSettings *settings, const char *text, GError **error);
