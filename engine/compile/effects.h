/* What a piece of code may do, found by running it once on ranges instead of numbers. Loops need
 * no second pass, because all that they carry round is in variables, whose ranges already hold
 * every value that they ever have. */
#pragma once

#include "engine/compile/program.h"

/* left - right is below, or at most, one of the values. */
typedef struct {
    Clock left, right;
    int64_t lowest, highest;
    bool weak;
    uint32_t step; /* between the values; 0 is 1 */
} ClockTest;

/* clock = from + one of the values. */
typedef struct {
    Clock clock, from;
    Range values;
    bool certain; /* every run of the code does it, to this very clock */
} ClockWrite;

/* Effects come in the order of the code. Any member may be NULL. */
typedef struct {
    void (*read)(void *data, Address cell);                              /* state and meta cells */
    void (*write)(void *data, Address cell, Range values, bool certain); /* locals too */
    void (*test)(void *data, const ClockTest *test);
    void (*reset)(void *data, const ClockWrite *write);
    void (*rate)(void *data, Clock clock, Range rates); /* also, with any rate, a disturbed clock */
    void *data;
} EffectVisitor;

typedef struct Walker Walker;

/* It reads program->ranges as they are at each moment. */
Walker *walker_new(const Program *program, const EffectVisitor *visitor);
void walker_free(Walker *walker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walker, walker_free)

/* A function is walked at its first call only, until this is called. */
void walker_forget_calls(Walker *walker);
/* Both return whether running it may be an error. The code may rely on the tests of `given`. */
bool walk_code(Walker *walker, Code code, const Condition *given);
bool walk_condition(Walker *walker, const Condition *condition);
/* The same for an action's update, which relies on the guard only if nothing runs in between. */
bool walk_update(Walker *walker, const Action *action);
/* The same, for each atom. */
bool walk_formula(Walker *walker, const Formula *formula);
/* What the last walk left in Program.results. */
Range walker_result(const Walker *walker, int which);
