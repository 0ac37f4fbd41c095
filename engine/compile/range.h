/* Arithmetic on ranges. Each result holds every value that the operation can give. */
#pragma once

#include "engine/compile/program.h"

#define RANGE_EMPTY ((Range){1, 0, 0})

static inline Range range_of(int32_t value)
{
    return (Range){value, value, 0};
}

static inline bool range_within(Range range, int64_t low, int64_t high)
{
    return range_is_empty(range) || (range.low >= low && range.high <= high);
}

static inline bool range_equal(Range a, Range b)
{
    return a.low == b.low && a.high == b.high && a.step == b.step;
}

Range range_hull(Range a, Range b);
/* The part between low and high. */
Range range_cut(Range range, int64_t low, int64_t high);
/* The part that passes the test, or a little more. */
Range range_passing(Range range, const Test *test);
/* Sets `*may_fail` if the operation can be an error. */
Range range_apply(Operator op, Range a, Range b, bool *may_fail);

bool tests_can_pass(const Range *ranges, const Condition *condition);
/* Whether its guard is ever worth evaluating. One that merely lacks a partner may still fail. */
bool action_may_start(const Program *program, const Action *action);
