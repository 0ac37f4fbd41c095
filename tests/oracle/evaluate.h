/* Terms on one concrete state: every clock has an exact value. */
#pragma once

#include <stdint.h>

#include "tests/oracle/net.h"

typedef struct {
    int8_t places[MAX_PROCESSES];
    int8_t cells[MAX_CELLS];
} Discrete;

typedef struct {
    Discrete discrete;
    int64_t clocks[MAX_CLOCKS + 1]; /* in ticks; there is room for one that the net does not know */
    int64_t unit;                   /* ticks in a unit of time */
} Moment;

typedef struct {
    const Net *net;
    Moment *moment;
    int member, selected;
    bool deadlocked;
    bool failed; /* set by anything illegal; the moment is then meaningless */
    int8_t *argument;
    int quantified[MAX_QUANTIFIERS];
} Evaluation;

/* Carries out any assignments. A missing term is true. */
int term_value(Evaluation *evaluation, const Term *term);
/* The cell that a TERM_SYMBOL names, among those of its sort. */
int term_cell(Evaluation *evaluation, const Term *term);
