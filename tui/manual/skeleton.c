#include "tui/manual/skeleton.h"

static const struct {
    const char *name, *text;
} built_in[] = {
#include "tui/manual/skeletons.inc"
};

GString *skeleton_new(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
        if (g_str_equal(built_in[i].name, name))
            return g_string_new(built_in[i].text);
    g_assert_not_reached();
}

void skeleton_fill(GString *skeleton, const char *marker, const GString *text)
{
    g_autofree char *line = g_strconcat(marker, "\n", NULL);
    if (!g_string_replace(skeleton, line, text->str, 1))
        g_assert_not_reached();
}
