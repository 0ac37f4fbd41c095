/* The automaton that accepts the words on which a formula fails. A state is a set of obligations
 * for the rest of the word; state 0 is the first. States and moves are made only when a search
 * asks for them, letter by letter, so the atoms' combinations are never listed.
 *
 * A run is accepting if no eventuality is postponed for ever. */
#pragma once

#include <glib.h>

#include "core/pattern/ltl.h"

enum { MOST_OBLIGATIONS = 64, MOST_BUCHI_STATES = 1 << 16 };

typedef struct Buchi Buchi;

typedef struct {
    uint32_t target;
    uint64_t postponed; /* a bit for each eventuality */
    Letter clock;       /* which of ATOM_RESTART and ATOM_TESTED it needs to be true */
} BuchiMove;

/* NULL if the formula needs more than MOST_OBLIGATIONS. */
Buchi *buchi_new(const Ltl *formula);
void buchi_free(Buchi *buchi);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Buchi, buchi_free)

uint32_t buchi_eventuality_count(const Buchi *buchi);
/* Of BuchiMove, and the automaton's own. NULL if the automaton has grown too large. */
const GArray *buchi_moves(Buchi *buchi, uint32_t state, Letter letter);
/* Whether it accepts this letter, repeated for ever, from the state. */
bool buchi_accepts_repetition(const Buchi *buchi, uint32_t state, Letter letter);
/* Whether it accepts every word from the state. */
bool buchi_is_decided(const Buchi *buchi, uint32_t state);
/* Whether the clock may be tested before it is restarted. */
bool buchi_reads_clock(const Buchi *buchi, uint32_t state);
