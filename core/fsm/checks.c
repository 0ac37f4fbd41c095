#include "core/fsm/checks.h"

#include "core/fsm/private.h"

GPtrArray *fsm_shortest_ways(const Fsm *fsm)
{
    GPtrArray *ways = g_ptr_array_new();
    g_ptr_array_set_size(ways, (int)fsm->states->len);
    g_autoptr(GArray) queue = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(uint32_t)), 1);
    for (guint at = 0; at < queue->len; at++)
        FSM_EACH_OUT (out, fsm, g_array_index(queue, uint32_t, at))
            if (out->to != 0 && !ways->pdata[out->to]) {
                ways->pdata[out->to] = (Transition *)out;
                g_array_append_val(queue, out->to);
            }
    return ways;
}

GArray *fsm_choices(const Fsm *fsm)
{
    g_autoptr(GPtrArray) ways = fsm_shortest_ways(fsm);
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(Transition));
    for (uint32_t s = 0; s < fsm->states->len; s++) {
        const char *previous = NULL;
        FSM_EACH_OUT (out, fsm, s) {
            bool has_rival = out + 1 != out_end && out[1].action.text == out->action.text;
            if ((s == 0 || ways->pdata[s]) &&
                (action_is_silent(out->action) || (has_rival && previous != out->action.text)))
                g_array_append_val(choices, *out);
            previous = out->action.text;
        }
    }
    return choices;
}

GArray *fsm_missing_inputs(const Fsm *fsm)
{
    g_autoptr(GPtrArray) ways = fsm_shortest_ways(fsm);
    g_autoptr(GArray) alphabet = fsm_alphabet(fsm);
    GArray *missing = g_array_new(FALSE, FALSE, sizeof(MissingInput));
    for (uint32_t s = 0; s < fsm->states->len; s++) {
        if (s != 0 && !ways->pdata[s])
            continue;
        g_autoptr(GArray) around = set_around(fsm, s);
        g_autoptr(GArray) offered = set_actions(fsm, around);
        for (guint i = 0, o = 0; i < alphabet->len; i++) {
            MissingInput gap = {s, g_array_index(alphabet, Action, i)};
            if (o < offered->len && g_array_index(offered, Action, o).text == gap.input.text)
                o++;
            else if (action_is_input(gap.input))
                g_array_append_val(missing, gap);
        }
    }
    return missing;
}
