/* Splits the states round by round, by what each can do and which block that leads to. The tree of
 * splits is kept, since it says how many moves tell two states apart. */
#include "core/fsm/private.h"

#include <stdlib.h>

typedef struct {
    uint32_t parent;
    uint32_t round; /* in which the parent was split; 0 for the root */
} Split;

static int compare_moves(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* `moves` is for scratch; `actions` has a number for the action of each transition. */
static uint32_t number_signature(const Fsm *fsm, const Partition *partition, uint32_t state,
                                 const GQuark *actions, GArray *moves, Numbering *signatures)
{
    g_array_set_size(moves, 0);
    FSM_EACH_OUT (out, fsm, state) {
        uint64_t move = (uint64_t)actions[out - (Transition *)fsm->transitions->data] << 32 |
                        partition->blocks[out->to];
        g_array_append_val(moves, move);
    }
    g_array_sort(moves, compare_moves);
    uint64_t *items = (uint64_t *)moves->data, own = partition->blocks[state];
    guint kept = 0;
    for (guint i = 0; i < moves->len; i++)
        if (kept == 0 || items[kept - 1] != items[i])
            items[kept++] = items[i];
    g_array_append_val(g_array_set_size(moves, kept), own);
    return numbering_add(signatures, (uint32_t *)moves->data, 2 * (size_t)moves->len);
}

static const Split *split_of(const Partition *partition, uint32_t block)
{
    return &g_array_index(partition->history, Split, block);
}

/* Returns whether any block was split. */
static bool refine(const Fsm *fsm, Partition *partition, const GQuark *actions, uint32_t round)
{
    enum { UNSEEN, SEEN, SPLIT };
    uint32_t count = fsm->states->len, known = partition->history->len;
    g_auto(Numbering) signatures = numbering_new();
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    uint32_t *signature = g_new(uint32_t, count), *new_blocks = g_new0(uint32_t, count);
    uint8_t *fates = g_new0(uint8_t, known);
    for (uint32_t s = 0; s < count; s++) {
        uint32_t next = signatures.rows->len;
        signature[s] = number_signature(fsm, partition, s, actions, moves, &signatures);
        uint8_t *fate = &fates[partition->blocks[s]];
        if (signature[s] == next)
            *fate = *fate == UNSEEN ? SEEN : SPLIT;
    }
    for (uint32_t s = 0; s < count; s++) {
        if (fates[partition->blocks[s]] != SPLIT)
            continue;
        if (!new_blocks[signature[s]]) {
            new_blocks[signature[s]] = partition->history->len;
            g_array_append_vals(partition->history, &(Split){partition->blocks[s], round}, 1);
        }
        partition->blocks[s] = new_blocks[signature[s]];
    }
    g_free(signature);
    g_free(new_blocks);
    g_free(fates);
    return partition->history->len > known;
}

Partition partition_new(const Fsm *fsm)
{
    Partition partition = {g_new0(uint32_t, fsm->states->len),
                           g_array_new(FALSE, TRUE, sizeof(Split))};
    g_array_set_size(partition.history, 1);
    GQuark *actions = g_new(GQuark, fsm->transitions->len + 1);
    for (guint i = 0; i < fsm->transitions->len; i++)
        actions[i] =
            g_quark_from_string(g_array_index(fsm->transitions, Transition, i).action.text);
    for (uint32_t round = 1; refine(fsm, &partition, actions, round);)
        round++;
    g_free(actions);
    return partition;
}

void partition_clear(Partition *partition)
{
    g_free(partition->blocks);
    g_array_unref(partition->history);
}

uint32_t partition_distance(const Partition *partition, uint32_t a, uint32_t b)
{
    uint32_t round = UINT32_MAX;
    for (a = partition->blocks[a], b = partition->blocks[b]; a != b;) {
        uint32_t *later = a > b ? &a : &b;
        round = split_of(partition, *later)->round;
        *later = split_of(partition, *later)->parent;
    }
    return round;
}
