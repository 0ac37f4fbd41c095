/* What the files of core/fsm share. */
#pragma once

#include "core/fsm/fsm.h"

/* Sets the error, and returns NULL. */
void *fsm_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Whether the machine, finished or not, is within the limits. */
bool fsm_fits(const Fsm *fsm, GError **error);
/* Both machines in one, finished; the states of `b` follow those of `a`. */
Fsm *fsm_side_by_side(const Fsm *a, const Fsm *b);
/* The reachable part, numbered breadth first. Takes the finished machine. */
Fsm *fsm_trim(Fsm *fsm, GError **error);
/* Adds a transition for each action with silent steps around it, and for any run of silent steps,
 * so that strong bisimilarity of the result is weak bisimilarity of the machine. */
Fsm *fsm_saturate(const Fsm *fsm, GError **error);

/* sets.c: a set of states is a GArray of uint32_t in ascending order, which the caller frees. */

/* The state and what it reaches silently. */
GArray *set_around(const Fsm *fsm, uint32_t state);
/* Where a visible action, and any silent steps after it, lead. */
GArray *set_after(const Fsm *fsm, const GArray *set, Action action);
/* Of Action: the visible ones that some member can do, in the order of their texts. */
GArray *set_actions(const Fsm *fsm, const GArray *set);
/* "A, B". */
char *set_notation(const Fsm *fsm, const GArray *set);

/* numbering.c: numbers rows of uint32_t in the order in which they are first met. */
typedef struct {
    GHashTable *numbers;
    GPtrArray *rows; /* of GBytes */
} Numbering;

Numbering numbering_new(void);
void numbering_clear(Numbering *numbering);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Numbering, numbering_clear)
uint32_t numbering_add(Numbering *numbering, const uint32_t *row, size_t length);
/* A copy, for the caller to free. */
GArray *numbering_row(const Numbering *numbering, uint32_t number);

/* partition.c: the classes of strongly bisimilar states */

typedef struct {
    uint32_t *blocks; /* for each state */
    GArray *history;  /* private */
} Partition;

Partition partition_new(const Fsm *fsm);
void partition_clear(Partition *partition);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Partition, partition_clear)
/* The fewest moves that tell two states apart; UINT32_MAX if they are bisimilar. */
uint32_t partition_distance(const Partition *partition, uint32_t a, uint32_t b);
