/* What an `ltl:` or `pattern:` query says of every run. It belongs to its Property. */
#pragma once

#include "core/network/network.h"
#include "core/pattern/ltl.h"

/* A condition on the state, or the synchronisation that led to it. */
typedef struct {
    SyncKind sync;           /* SYNC_NONE for a condition */
    uint32_t term;           /* of a condition, in Property.terms */
    const Variable *channel; /* of a synchronisation, which is on one of these cells of it */
    uint32_t first_cell, cell_count;
    Span span;
} Atom;

typedef struct Temporal {
    const Ltl *formula;
    Atom atoms[MOST_ATOMS];
    Letter used;     /* the atoms that mean something */
    Letter premises; /* if one of these is never true, the formula holds trivially */
    /* ATOM_TESTED is `clock test bound`. OP_NONE if the formula has no clock. */
    Operator test;
    int32_t bound;
    const Expr *invariant; /* if the formula only says that this holds in every state; or NULL */
} Temporal;
