/* Random terms that are legal in a scope. Only draw_fault makes one that can fail. */
#pragma once

#include "tests/oracle/net.h"

enum { ANY_OWNER = -2 };

/* Where a term is to stand. It is passed by value, so that inner scopes can add to it. */
typedef struct {
    Net *net;
    GRand *random;
    int owner;       /* an automaton, GLOBAL, or ANY_OWNER in a question */
    Shape select;    /* of the arc */
    bool in_routine; /* its argument may be read */
    int quantifiers; /* how many are open */
    bool asymmetric; /* ids may be named, ordered and computed with */
    bool variable_bounds;
} Draw;

bool draw_chance(Draw draw, int percent);
/* From low to high, both included. */
int draw_between(Draw draw, int low, int high);

/* A use of some symbol in scope, or NULL if none fits. */
Term *draw_symbol(Draw draw, Sort sort);
/* A value in 0..TOP. */
Term *draw_data(Draw draw, int depth);
Term *draw_condition(Draw draw, int depth);
/* These three may be NULL. */
Term *draw_clock_guard(Draw draw);
Term *draw_invariant(Draw draw);
Term *draw_clock_setting(Draw draw);
/* One assignment or call; or NULL. */
Term *draw_update(Draw draw);
/* An update that fails in some states; or NULL. */
Term *draw_fault(Draw draw);
/* For a question: places, data, clocks and deadlock under any connectives. */
Term *draw_predicate(Draw draw, int depth);
