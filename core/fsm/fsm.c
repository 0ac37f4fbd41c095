#include "core/fsm/private.h"

#include <string.h>

Action action_silent(void)
{
    return (Action){g_intern_static_string("")};
}

bool action_is_silent(Action action)
{
    return !*action.text;
}

bool action_is_input(Action action)
{
    return g_str_has_suffix(action.text, "?");
}

const char *action_word(Action action)
{
    return action_is_silent(action) ? "tau" : action.text;
}

static void state_clear(void *state)
{
    g_free(((State *)state)->name);
}

Fsm *fsm_new(void)
{
    Fsm *fsm = g_new(Fsm, 1);
    /* Never without memory, so that there is a place to point at when nothing leaves a state. */
    *fsm = (Fsm){g_array_new(FALSE, FALSE, sizeof(State)),
                 g_array_sized_new(FALSE, FALSE, sizeof(Transition), 1)};
    g_array_set_clear_func(fsm->states, state_clear);
    return fsm;
}

void fsm_free(Fsm *fsm)
{
    if (!fsm)
        return;
    g_array_unref(fsm->states);
    g_array_unref(fsm->transitions);
    g_free(fsm);
}

uint32_t fsm_add_state(Fsm *fsm, const char *name)
{
    State state = {g_strdup(name)};
    g_array_append_val(fsm->states, state);
    return fsm->states->len - 1;
}

void fsm_add_transition(Fsm *fsm, uint32_t from, Action action, uint32_t to)
{
    Transition transition = {from, to, action};
    g_array_append_val(fsm->transitions, transition);
}

static int compare_transitions(const void *left, const void *right)
{
    const Transition *a = left, *b = right;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    if (a->action.text != b->action.text)
        return strcmp(a->action.text, b->action.text);
    return (a->to > b->to) - (a->to < b->to);
}

Fsm *fsm_finish(Fsm *fsm)
{
    g_array_sort(fsm->transitions, compare_transitions);
    Transition *items = (Transition *)fsm->transitions->data;
    uint32_t kept = 0;
    for (guint i = 0; i < fsm->transitions->len; i++) {
        if (kept > 0 && !compare_transitions(&items[kept - 1], &items[i]))
            continue;
        State *source = fsm_state(fsm, items[i].from);
        if (source->count++ == 0)
            source->first = kept;
        items[kept++] = items[i];
    }
    g_array_set_size(fsm->transitions, kept);
    return fsm;
}

const Transition *fsm_out(const Fsm *fsm, uint32_t state, bool past_the_last)
{
    const State *source = fsm_state(fsm, state);
    return &g_array_index(fsm->transitions, Transition,
                          source->first + (past_the_last ? source->count : 0));
}

GArray *fsm_alphabet(const Fsm *fsm)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < fsm->states->len; i++)
        g_array_append_val(all, i);
    return set_actions(fsm, all);
}

void *fsm_refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(g_quark_from_static_string("fsm"), 0, format, arguments));
    va_end(arguments);
    return NULL;
}

bool fsm_fits(const Fsm *fsm, GError **error)
{
    if (fsm->states->len > FSM_MOST_STATES)
        return fsm_refuse(error, "that takes more than the limit of %d states", FSM_MOST_STATES);
    if (fsm->transitions->len > FSM_MOST_TRANSITIONS)
        return fsm_refuse(error, "that takes more than the limit of %d transitions",
                          FSM_MOST_TRANSITIONS);
    return true;
}

static void copy_state(Fsm *into, const State *state)
{
    uint32_t number = fsm_add_state(into, state->name);
    State *copy = fsm_state(into, number);
    copy->location = state->location;
    copy->committed = state->committed;
}

static void copy_transition(Fsm *into, const Transition *transition, uint32_t from, uint32_t to)
{
    Transition copy = {from, to, transition->action, transition->edge};
    g_array_append_val(into->transitions, copy);
}

Fsm *fsm_side_by_side(const Fsm *a, const Fsm *b)
{
    const Fsm *parts[] = {a, b};
    Fsm *both = fsm_new();
    for (size_t p = 0; p < G_N_ELEMENTS(parts); p++) {
        uint32_t offset = both->states->len;
        for (uint32_t s = 0; s < parts[p]->states->len; s++) {
            copy_state(both, fsm_state(parts[p], s));
            FSM_EACH_OUT (out, parts[p], s)
                copy_transition(both, out, offset + s, offset + out->to);
        }
    }
    return fsm_finish(both);
}

Fsm *fsm_trim(Fsm *fsm, GError **error)
{
    g_autoptr(Fsm) whole = fsm;
    Fsm *reachable = fsm_new();
    g_auto(Numbering) met = numbering_new();
    numbering_add(&met, &(uint32_t){0}, 1);
    for (uint32_t at = 0; at < met.rows->len; at++) {
        g_autoptr(GArray) row = numbering_row(&met, at);
        uint32_t state = g_array_index(row, uint32_t, 0);
        copy_state(reachable, fsm_state(whole, state));
        FSM_EACH_OUT (out, whole, state)
            copy_transition(reachable, out, at, numbering_add(&met, &out->to, 1));
    }
    if (fsm_fits(reachable, error))
        return fsm_finish(reachable);
    fsm_free(reachable);
    return NULL;
}
