/* A network and a property, compiled to bytecode and tables. It is immutable, and borrows the
 * network and the property. */
#pragma once

#include "core/network/property.h"
#include "engine/compile/bytecode.h"
#include "engine/zone/bound.h"

/* The numbers low, low + step, ... high; empty if low > high. */
typedef struct {
    int32_t low, high;
    uint32_t step;
} Range;

/* Holds if cell - low, without sign, is at most width; by wrapping round it can say != too. */
typedef struct {
    Address cell;
    uint32_t low, width;
} Test;

/* A guard, an invariant or an atom of a query: all three parts must hold. The tests and the
 * constraints are what needs no code; the code may add constraints of its own. */
typedef struct {
    const Test *tests;
    uint32_t test_count;
    Code code;
    const Constraint *constraints;
    uint32_t constraint_count;
} Condition;

/* An edge with a value for each of its selects. */
typedef struct {
    Condition guard;
    Code update;
    uint32_t process, source, target;
    SyncKind sync;
    Code channel_code; /* leaves the channel in Program.results; NO_CODE if it is channels.low */
    Range channels;
    bool broadcast, urgent;
    bool possible; /* false if the ranges of the variables already rule it out */
    const Edge *edge;
    const int32_t *selected;
} Action;

/* A location of one process. */
typedef struct {
    Condition invariant;
    Urgency urgency;
    const Action *const *starts; /* the actions that leave it by themselves or by sending */
    uint32_t start_count;
    bool sends_urgently;
    Range heard;   /* the channels that it may receive on */
    bool possible; /* as in Action */
} Place;

/* One process's actions that may receive on one channel, ordered by source. */
typedef struct {
    uint32_t process, count;
    const Action *const *actions;
} Listener;

typedef struct {
    Address cell;
    int level;
    const Listener *listeners; /* ordered by process */
    uint32_t listener_count;
} Channel;

typedef enum {
    FORMULA_CONDITION,
    FORMULA_ALL,
    FORMULA_ANY,
    FORMULA_DEADLOCK,
    FORMULA_NO_DEADLOCK,
} FormulaKind;

/* A predicate with its negations pushed inwards. */
typedef struct Formula Formula;
struct Formula {
    FormulaKind kind;
    bool timed; /* depends on the clocks */
    Condition condition;
    const Formula *const *parts;
    uint32_t part_count;
};

typedef struct {
    const Formula *holds, *fails;
} Predicate;

/* An expression of sup, inf or bounds. Its code leaves in Program.results a number, and after it
 * the clock to add to that, or 0. */
typedef struct {
    Code code;
    bool timed;
    Range clocks;
    const Formula *formula; /* instead of code, for a condition on clocks that a trace watches */
} Term;

typedef struct Program {
    const Network *network;
    const Instruction *code;
    const Origin *origins; /* by instruction */

    /* Cell p is the location of process p. */
    const Cell *cells;
    const int32_t *initial;
    const Range *ranges; /* every value that each cell can have */
    uint32_t cell_count;
    Address monitor_cell, results;

    const Address *clock_cells; /* by clock; clock 0 has none */
    uint32_t clock_count;       /* with clock 0 */
    int32_t time_scale;         /* clocks count this many to one unit of the model's time */
    const Channel *channels;
    uint32_t channel_count;

    const Action *actions; /* ordered by process, then edge */
    uint32_t action_count;
    const Place *const *places; /* by process and location */
    Code before_update, after_update;
    bool has_priorities;
    /* Some code has no symbolic meaning. The ranges and `possible` cover only runs that avoid it.
     */
    bool has_foreign_code;

    Predicate predicate, conclusion; /* NULL where the property has none */
    bool asks_deadlock;
    const Term *terms;
    uint32_t term_count;

    GPtrArray *memory;
} Program;

/* `property` may be NULL. Returns NULL, with a reason for the caller to free, past the limits. */
Program *program_new(const Network *network, const Property *property, char **reason);
/* The same, with a DO_NOTE before each statement: for showing what ran, never for a search. */
Program *program_new_narrated(const Network *network, const Property *property, char **reason);
/* Without a property, and with a Program.time_scale other than 1: zones can then hold fractions. */
Program *program_new_scaled(const Network *network, int32_t time_scale, char **reason);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

/* As a query would write it, such as Gate.queue[2].id. The caller frees it. */
char *program_cell_name(const Program *program, Address cell);
/* The type of that one cell. It must belong to a variable. */
const Type *program_cell_type(const Program *program, Address cell);

static inline int64_t program_clock_start(const Program *program, Clock clock)
{
    const Cell *cell = &program->cells[program->clock_cells[clock]];
    return (int64_t)program->time_scale *
           (cell->variable->initial ? cell->variable->initial[cell->offset] : 0);
}

static inline bool range_is_empty(Range range)
{
    return range.low > range.high;
}

static inline bool test_passes(const Test *test, int32_t value)
{
    return (uint32_t)value - test->low <= test->width;
}

#define FOR_RANGE(value, range)                                                                    \
    for (int64_t value = (range).low; (value) <= (range).high; (value) += MAX((range).step, 1))
