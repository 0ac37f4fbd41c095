/* Hiding, the subset construction, union and saturation. */
#include "core/fsm/private.h"

#include <string.h>

static bool matches(const char *pattern, Action action)
{
    if (!g_str_has_prefix(action.text, pattern))
        return false;
    const char *rest = action.text + strlen(pattern);
    return !*rest || strchr("[.!?", *rest);
}

/* c! also stands for c[1]!. */
static bool matches_directed(const char *pattern, Action action)
{
    size_t length = strlen(pattern);
    if (length < 2 || !strchr("!?", pattern[length - 1]))
        return matches(pattern, action);
    g_autofree char *channel = g_strndup(pattern, length - 1);
    return matches(channel, action) && g_str_has_suffix(action.text, pattern + length - 1);
}

Fsm *fsm_hide(const Fsm *fsm, const char *const *patterns, GError **error)
{
    g_autoptr(GArray) alphabet = fsm_alphabet(fsm);
    g_autoptr(GHashTable) hidden = g_hash_table_new(NULL, NULL);
    for (const char *const *pattern = patterns; *pattern; pattern++) {
        bool found = false;
        for (guint i = 0; i < alphabet->len; i++) {
            Action action = g_array_index(alphabet, Action, i);
            if (!matches_directed(*pattern, action))
                continue;
            g_hash_table_add(hidden, (char *)action.text);
            found = true;
        }
        if (!found)
            return fsm_refuse(error, "there is no action \"%s\" to hide; table lists them",
                              *pattern);
    }
    Fsm *result = fsm_new();
    for (uint32_t s = 0; s < fsm->states->len; s++) {
        fsm_add_state(result, fsm_state(fsm, s)->name);
        FSM_EACH_OUT (out, fsm, s) {
            bool silent = g_hash_table_contains(hidden, out->action.text);
            fsm_add_transition(result, s, silent ? action_silent() : out->action, out->to);
        }
    }
    return fsm_trim(fsm_finish(result), error);
}

Fsm *fsm_determinise(const Fsm *fsm, GError **error)
{
    g_autoptr(Fsm) result = fsm_new();
    g_auto(Numbering) sets = numbering_new();
    g_autoptr(GArray) start = set_around(fsm, 0);
    numbering_add(&sets, (uint32_t *)start->data, start->len);
    for (uint32_t at = 0; at < sets.rows->len; at++) {
        g_autoptr(GArray) set = numbering_row(&sets, at);
        g_autoptr(GArray) actions = set_actions(fsm, set);
        g_autofree char *name = set_notation(fsm, set);
        fsm_add_state(result, name);
        for (guint i = 0; i < actions->len; i++) {
            Action action = g_array_index(actions, Action, i);
            g_autoptr(GArray) next = set_after(fsm, set, action);
            fsm_add_transition(result, at, action,
                               numbering_add(&sets, (uint32_t *)next->data, next->len));
        }
        if (!fsm_fits(result, error))
            return NULL;
    }
    return fsm_finish(g_steal_pointer(&result));
}

Fsm *fsm_union(const Fsm *a, const Fsm *b, GError **error)
{
    g_autoptr(Fsm) both = fsm_side_by_side(a, b);
    Fsm *result = fsm_new();
    fsm_add_state(result, "Either");
    for (uint32_t s = 0; s < both->states->len; s++) {
        fsm_add_state(result, fsm_state(both, s)->name);
        FSM_EACH_OUT (out, both, s) {
            fsm_add_transition(result, s + 1, out->action, out->to + 1);
            if (s == 0 || s == a->states->len)
                fsm_add_transition(result, 0, out->action, out->to + 1);
        }
    }
    return fsm_trim(fsm_finish(result), error);
}

static void add_all(Fsm *into, uint32_t from, Action action, const GArray *targets)
{
    for (guint i = 0; i < targets->len; i++)
        fsm_add_transition(into, from, action, g_array_index(targets, uint32_t, i));
}

Fsm *fsm_saturate(const Fsm *fsm, GError **error)
{
    g_autoptr(Fsm) result = fsm_new();
    for (uint32_t s = 0; s < fsm->states->len; s++) {
        const State *state = fsm_state(fsm, s);
        uint32_t copy = fsm_add_state(result, state->name);
        fsm_state(result, copy)->location = state->location;
        g_autoptr(GArray) around = set_around(fsm, s);
        g_autoptr(GArray) actions = set_actions(fsm, around);
        add_all(result, s, action_silent(), around);
        for (guint i = 0; i < actions->len; i++) {
            g_autoptr(GArray) after = set_after(fsm, around, g_array_index(actions, Action, i));
            add_all(result, s, g_array_index(actions, Action, i), after);
        }
        if (!fsm_fits(result, error))
            return NULL;
    }
    return fsm_finish(g_steal_pointer(&result));
}
