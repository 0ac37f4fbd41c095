/* Random LTL formulas, in the tests' own structure. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MOST_FORMULA_NODES = 64 };

/* Node 0 is the root. `op` is one of ! X G F & | > U W R, or a for an atom, whose number is `left`.
 */
typedef struct {
    struct {
        char op;
        int left, right;
    } nodes[MOST_FORMULA_NODES];
    int count;
} RandomFormula;

/* `depth` is at most 5. `operators` lists those to draw from. */
RandomFormula formula_random(GRand *random, int depth, int atom_count, const char *operators);
/* As a query, or in SPIN's notation. The caller frees it. */
char *formula_text(const RandomFormula *formula, const char *const *atoms, bool for_spin);
