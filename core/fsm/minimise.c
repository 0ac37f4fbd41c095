/* Merges the states that are equivalent. */
#include "core/fsm/private.h"

/* One state for each block, named after its first member. */
static Fsm *quotient(const Fsm *fsm, const Partition *partition, bool drops_silent_loops,
                     GError **error)
{
    g_auto(Numbering) blocks = numbering_new();
    Fsm *result = fsm_new();
    for (uint32_t s = 0; s < fsm->states->len; s++)
        if (numbering_add(&blocks, &partition->blocks[s], 1) == result->states->len)
            fsm_add_state(result, fsm_state(fsm, s)->name);
    for (guint i = 0; i < fsm->transitions->len; i++) {
        const Transition *step = &g_array_index(fsm->transitions, Transition, i);
        uint32_t from = numbering_add(&blocks, &partition->blocks[step->from], 1);
        uint32_t to = numbering_add(&blocks, &partition->blocks[step->to], 1);
        if (!drops_silent_loops || from != to || !action_is_silent(step->action))
            fsm_add_transition(result, from, step->action, to);
    }
    return fsm_trim(fsm_finish(result), error);
}

Fsm *fsm_minimise(const Fsm *fsm, Equivalence equivalence, GError **error)
{
    g_autoptr(Fsm) derived = equivalence == EQUIVALENCE_TRACES ? fsm_determinise(fsm, error)
                             : equivalence == EQUIVALENCE_WEAK ? fsm_saturate(fsm, error)
                                                               : NULL;
    if (!derived && equivalence != EQUIVALENCE_STRONG)
        return NULL;
    g_auto(Partition) partition = partition_new(derived ? derived : fsm);
    return quotient(equivalence == EQUIVALENCE_TRACES ? derived : fsm, &partition,
                    equivalence == EQUIVALENCE_WEAK, error);
}
