/* Formulas of linear temporal logic over numbered atoms, and what they mean on a lasso. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The atoms that are true at one position of a run, a bit for each. */
typedef uint64_t Letter;
#define LETTER(atom) ((Letter)1 << (atom))

/* The last two atoms give a timed pattern its clock. They only ever serve to break a formula. */
enum {
    MOST_ATOMS = 62,
    ATOM_RESTART = 62, /* the clock is reset on reaching this position */
    ATOM_TESTED = 63,  /* before any reset, it meets the pattern's test */
};

typedef enum {
    LTL_TRUE,
    LTL_FALSE,
    LTL_ATOM,
    LTL_NOT,
    LTL_NEXT,
    LTL_ALWAYS,
    LTL_EVENTUALLY,
    LTL_AND,
    LTL_OR,
    LTL_IMPLY,
    LTL_UNTIL,
    LTL_WEAK_UNTIL,
    LTL_RELEASE,
} LtlOperator;

typedef struct Ltl Ltl;
struct Ltl {
    LtlOperator op;
    unsigned atom;
    const Ltl *left, *right; /* a single operand is the left one */
};

/* An endless word: after the last letter comes the one at `loop` again. */
typedef struct {
    const Letter *letters;
    uint32_t count, loop;
} Lasso;

bool ltl_holds(const Ltl *formula, Lasso lasso);
/* Whether it has an X, and so may tell a repeated position from a single one. */
bool ltl_counts_steps(const Ltl *formula);
