/* Sets of states, closed under silent steps. */
#include "core/fsm/private.h"

#include <string.h>

static int compare_states(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* The members of `seeds`, which it takes, each once, and what they reach silently. */
static GArray *close_silently(const Fsm *fsm, GArray *seeds)
{
    GArray *set = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    bool *member = g_new0(bool, fsm->states->len);
    for (guint i = 0; i < seeds->len; i++) {
        uint32_t state = g_array_index(seeds, uint32_t, i);
        if (member[state])
            continue;
        member[state] = true;
        g_array_append_val(set, state);
        FSM_EACH_OUT (out, fsm, state)
            if (action_is_silent(out->action))
                g_array_append_val(seeds, out->to);
    }
    g_free(member);
    g_array_unref(seeds);
    g_array_sort(set, compare_states);
    return set;
}

GArray *set_around(const Fsm *fsm, uint32_t state)
{
    GArray *seeds = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    return close_silently(fsm, g_array_append_val(seeds, state));
}

GArray *set_after(const Fsm *fsm, const GArray *set, Action action)
{
    GArray *seeds = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (guint i = 0; i < set->len; i++)
        FSM_EACH_OUT (out, fsm, g_array_index(set, uint32_t, i))
            if (out->action.text == action.text)
                g_array_append_val(seeds, out->to);
    return close_silently(fsm, seeds);
}

static int compare_actions(const void *a, const void *b)
{
    return strcmp(((const Action *)a)->text, ((const Action *)b)->text);
}

GArray *set_actions(const Fsm *fsm, const GArray *set)
{
    GArray *actions = g_array_new(FALSE, FALSE, sizeof(Action));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < set->len; i++)
        FSM_EACH_OUT (out, fsm, g_array_index(set, uint32_t, i))
            if (!action_is_silent(out->action) && g_hash_table_add(seen, (char *)out->action.text))
                g_array_append_val(actions, out->action);
    g_array_sort(actions, compare_actions);
    return actions;
}

char *set_notation(const Fsm *fsm, const GArray *set)
{
    enum { LONGEST = 200 };
    GString *text = g_string_new(NULL);
    guint shown = 0;
    for (; shown < set->len && text->len < LONGEST; shown++)
        g_string_append_printf(text, "%s%s", shown > 0 ? ", " : "",
                               fsm_state(fsm, g_array_index(set, uint32_t, shown))->name);
    if (shown < set->len)
        g_string_append_printf(text, " and %u more", set->len - shown);
    return g_string_free(text, FALSE);
}
