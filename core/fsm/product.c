/* Machines whose states are pairs: the parallel product and the intersection. */
#include "core/fsm/private.h"

#include <string.h>

typedef struct {
    const Fsm *parts[2];
    /* From c! to c? and back, for each channel that one part sends on and the other receives on. */
    GHashTable *answers;
    Fsm *result;
    Numbering pairs;
    uint32_t at, pair[2];
} Pairing;

/* `own` and `other` are where part `side` and the other part go. */
static void add_step(Pairing *pairing, int side, Action action, uint32_t own, uint32_t other)
{
    uint32_t pair[] = {side ? other : own, side ? own : other};
    fsm_add_transition(pairing->result, pairing->at, action,
                       numbering_add(&pairing->pairs, pair, 2));
}

/* Adds a step for each way in which the other part can do `with`. Returns whether there is any. */
static bool add_joint_steps(Pairing *pairing, int side, const Transition *own, const char *with,
                            Action shown)
{
    bool any = false;
    FSM_EACH_OUT (other, pairing->parts[!side], pairing->pair[!side])
        if (other->action.text == with) {
            add_step(pairing, side, shown, own->to, other->to);
            any = true;
        }
    return any;
}

static void step_in_parallel(Pairing *pairing, int side, const Transition *own)
{
    Action action = own->action;
    const char *answer = g_hash_table_lookup(pairing->answers, action.text);
    if (answer && action_is_input(action))
        return;
    if (answer && !action.broadcast) {
        add_joint_steps(pairing, side, own, answer, action_silent());
        return;
    }
    /* Whoever can hear a broadcast must, be it from the other part or from outside. */
    const char *joining = action.broadcast && action_is_input(action) ? action.text : answer;
    if (!joining || !add_joint_steps(pairing, side, own, joining, action))
        add_step(pairing, side, action, own->to, pairing->pair[!side]);
}

static void step_in_unison(Pairing *pairing, int side, const Transition *own)
{
    if (action_is_silent(own->action))
        add_step(pairing, side, own->action, own->to, pairing->pair[!side]);
    else if (side == 0)
        add_joint_steps(pairing, side, own, own->action.text, own->action);
}

static Fsm *explore(Pairing *pairing, void (*step)(Pairing *, int, const Transition *),
                    GError **error)
{
    g_autoptr(Fsm) result = pairing->result = fsm_new();
    pairing->pairs = numbering_new();
    numbering_add(&pairing->pairs, (uint32_t[]){0, 0}, 2);
    bool fits = true;
    for (pairing->at = 0; fits && pairing->at < pairing->pairs.rows->len; pairing->at++) {
        g_autoptr(GArray) pair = numbering_row(&pairing->pairs, pairing->at);
        memcpy(pairing->pair, pair->data, sizeof pairing->pair);
        g_autofree char *name =
            g_strconcat(fsm_state(pairing->parts[0], pairing->pair[0])->name, ", ",
                        fsm_state(pairing->parts[1], pairing->pair[1])->name, NULL);
        fsm_add_state(result, name);
        for (int side = 0; side < 2; side++)
            FSM_EACH_OUT (own, pairing->parts[side], pairing->pair[side])
                if (fits) {
                    step(pairing, side, own);
                    fits = fsm_fits(result, error);
                }
        fits = fits && fsm_fits(result, error);
    }
    numbering_clear(&pairing->pairs);
    return fits ? fsm_finish(g_steal_pointer(&result)) : NULL;
}

static GHashTable *answers_between(const Fsm *a, const Fsm *b)
{
    g_autoptr(GHashTable) of_b = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < b->transitions->len; i++)
        g_hash_table_add(of_b, (char *)g_array_index(b->transitions, Transition, i).action.text);
    GHashTable *answers = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) alphabet = fsm_alphabet(a);
    for (guint i = 0; i < alphabet->len; i++) {
        Action action = g_array_index(alphabet, Action, i);
        g_autofree char *opposite = g_strdup(action.text);
        opposite[strlen(opposite) - 1] = action_is_input(action) ? '!' : '?';
        char *answer = (char *)g_intern_string(opposite);
        if (g_hash_table_contains(of_b, answer)) {
            g_hash_table_insert(answers, (char *)action.text, answer);
            g_hash_table_insert(answers, answer, (char *)action.text);
        }
    }
    return answers;
}

static bool can_run_beside(const Fsm *part, GError **error)
{
    for (uint32_t s = 0; s < part->states->len; s++) {
        if (fsm_state(part, s)->committed)
            return fsm_refuse(error,
                              "the location %s is committed, and a product has no priorities",
                              fsm_state(part, s)->name);
        FSM_EACH_OUT (out, part, s)
            if (out->action.local)
                return fsm_refuse(error,
                                  "%s is on a local channel, which no other process can use; "
                                  "declare it globally, or hide it first",
                                  out->action.text);
    }
    return true;
}

Fsm *fsm_product(const Fsm *a, const Fsm *b, GError **error)
{
    if (!can_run_beside(a, error) || !can_run_beside(b, error))
        return NULL;
    g_autoptr(GHashTable) answers = answers_between(a, b);
    return explore(&(Pairing){{a, b}, answers}, step_in_parallel, error);
}

Fsm *fsm_intersection(const Fsm *a, const Fsm *b, GError **error)
{
    return explore(&(Pairing){{a, b}}, step_in_unison, error);
}
