/* An upper bound on a difference of clocks. The value and its strictness share one integer, so a
 * tighter bound is a smaller number. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef int64_t Bound;

#define BOUND_NONE INT64_MAX
enum { BELOW_ZERO = 0, AT_MOST_ZERO = 1 };

static inline Bound bound_at_most(int64_t value)
{
    return value * 2 + 1;
}

static inline Bound bound_below(int64_t value)
{
    return value * 2;
}

static inline int64_t bound_value(Bound bound)
{
    return bound >> 1;
}

static inline bool bound_is_strict(Bound bound)
{
    return !(bound & 1);
}

/* Both must be finite. */
static inline Bound bound_add(Bound a, Bound b)
{
    return a + b - ((a | b) & 1);
}

/* The bound on y - x that holds exactly where this bound on x - y does not. */
static inline Bound bound_negate(Bound bound)
{
    return 1 - bound;
}

/* Clock number 0 is always zero, so that every constraint is a difference. */
typedef uint32_t Clock;

/* left - right is within bound. */
typedef struct {
    Clock left, right;
    Bound bound;
} Constraint;

static inline Constraint constraint_negate(Constraint constraint)
{
    return (Constraint){constraint.right, constraint.left, bound_negate(constraint.bound)};
}
