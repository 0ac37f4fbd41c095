#include "tui/workspace/arguments.h"

#include <stdbool.h>
#include <string.h>

int choice_index(const char *choices, const char *word)
{
    g_auto(GStrv) words = g_strsplit(choices, "|", -1);
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return -1;
}

GStrv split_names(const char *text)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GString) name = g_string_new(NULL);
    int depth = 0;
    for (const char *at = text ? text : "";; at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        bool ends = !*at || (depth <= 0 && (*at == ',' || g_ascii_isspace(*at)));
        if (ends && name->len)
            g_strv_builder_add(names, name->str);
        if (ends)
            g_string_truncate(name, 0);
        else if (!g_ascii_isspace(*at))
            g_string_append_c(name, *at);
        if (!*at)
            return g_strv_builder_end(names);
    }
}
