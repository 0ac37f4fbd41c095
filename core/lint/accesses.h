/* What each process does to each channel, variable and clock, read off a network's labels and the
 * functions that they call. Nothing is run, so an access may be one that never happens. */
#pragma once

#include "core/network/network.h"

typedef enum {
    ACCESS_SEND,
    ACCESS_RECEIVE,
    ACCESS_WRITE, /* also resetting a clock, or giving it a rate */
    ACCESS_READ,
    ACCESS_KIND_COUNT
} AccessKind;

/* A run of a variable's cells. An index that is no number stands for its whole array. */
typedef struct {
    const Variable *variable;
    uint32_t first, count;
    bool exact; /* every index is a number */
} Cells;

/* False if the expression is no variable, nor a part of one. */
bool cells_of(const Expr *expr, Cells *cells);
bool cells_overlap(Cells a, Cells b);

typedef struct {
    AccessKind kind;
    Cells cells;
    int process;      /* NO_PROCESS in before_update and after_update */
    const Edge *edge; /* NULL there, and in an invariant */
    Span span;        /* in a label: the name, or the call behind which it happens */
} Access;

typedef struct Accesses Accesses;

/* Borrows the network. Constants, locals of functions and generated helpers are left out. */
Accesses *accesses_new(const Network *network);
void accesses_free(Accesses *accesses);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Accesses, accesses_free)

/* Of Access, in the order of the processes. Borrowed, and never NULL. */
const GArray *accesses_of(const Accesses *accesses, const Variable *variable, AccessKind kind);
/* The same with only the first of each process to the same cells. The caller frees the array. */
GArray *accesses_distinct(const Accesses *accesses, const Variable *variable, AccessKind kind);
/* Whether a process other than its own can answer this send or receive, or see this write. */
bool accesses_meet(const Access *a, const Access *b);
/* Send for receive, write for read, and the reverse. */
AccessKind access_opposite(AccessKind kind);
