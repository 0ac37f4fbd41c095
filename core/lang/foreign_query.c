/* Recognises the queries of UPPAAL's extensions, so that they are named rather than refused. */
#include "core/lang/parser.h"

/* The first two words; NULL is any word. */
static const struct {
    const char *first, *second, *feature;
} OPENINGS[] = {
    {"Pr", "[", "statistical queries (Pr)"},
    {"Pr", "(", "statistical queries (Pr)"},
    {"Pmax", NULL, "statistical queries (Pmax)"},
    {"E", "[", "statistical queries (expected values)"},
    {"simulate", NULL, "statistical queries (simulate)"},
    {"control", ":", "games (control)"},
    {"control", "[", "games (control)"},
    {"control_t", NULL, "games (control)"},
    {"E<>", "control", "games (control)"},
    {"", "control", "games (control)"},
    {"A", "[", "games (until)"},
    {"strategy", NULL, "strategies"},
    {"loadStrategy", NULL, "strategies"},
    {"saveStrategy", NULL, "strategies"},
    {"minE", NULL, "strategies"},
    {"maxE", NULL, "strategies"},
    {"minPr", NULL, "strategies"},
    {"maxPr", NULL, "strategies"},
    {"sat", ":", "sequence charts (sat)"},
};

/* E[ and A[ also start slips such as `A[ ok`, which must stay errors. */
static bool is_slip(const Node *words)
{
    const char *first = words->items[0]->text;
    if (!g_str_equal(first, "E") && !g_str_equal(first, "A"))
        return false;
    for (uint32_t i = 1; i < words->item_count; i++) {
        const char *const MARKS[] = {"U", "W", "min", "max", NULL};
        if (g_strv_contains(MARKS, words->items[i]->text))
            return false;
    }
    return true;
}

const char *foreign_query_feature(const Node *words)
{
    if (words->item_count < 2 || is_slip(words))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(OPENINGS); i++)
        if (g_str_equal(words->items[0]->text, OPENINGS[i].first) &&
            (!OPENINGS[i].second || g_str_equal(words->items[1]->text, OPENINGS[i].second)))
            return OPENINGS[i].feature;
    bool is_under_strategy = g_str_equal(words->items[words->item_count - 2]->text, "under") &&
                             words->items[words->item_count - 1]->kind == NODE_IDENTIFIER;
    return is_under_strategy ? "strategies (under)" : NULL;
}
