#include "core/model/name_list.h"

#include <stdbool.h>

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
