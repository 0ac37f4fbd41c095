#include "engine/compile/range.h"

#include "core/lang/arithmetic.h"

static uint64_t divisor(uint64_t a, uint64_t b)
{
    return b ? divisor(b, a % b) : a;
}

Range range_hull(Range a, Range b)
{
    if (range_is_empty(a) || range_is_empty(b))
        return range_is_empty(a) ? b : a;
    uint64_t step = divisor(divisor(a.step, b.step), (uint64_t)ABS((int64_t)a.low - b.low));
    return (Range){MIN(a.low, b.low), MAX(a.high, b.high), (uint32_t)step};
}

Range range_cut(Range range, int64_t low, int64_t high)
{
    int64_t step = MAX(range.step, 1), first = range.low, last = range.high;
    if (first < low)
        first += (low - first + step - 1) / step * step;
    if (last > high)
        last -= (last - high + step - 1) / step * step;
    if (first > last)
        return RANGE_EMPTY;
    return (Range){(int32_t)first, (int32_t)last, first == last ? 0 : range.step};
}

Range range_passing(Range range, const Test *test)
{
    int64_t low = (int32_t)test->low, high = low + test->width;
    return range_hull(range_cut(range, low, high),
                      range_cut(range, INT32_MIN, high - ((int64_t)UINT32_MAX + 1)));
}

bool tests_can_pass(const Range *ranges, const Condition *condition)
{
    for (uint32_t i = 0; i < condition->test_count; i++)
        if (range_is_empty(range_passing(ranges[condition->tests[i].cell], &condition->tests[i])))
            return false;
    return true;
}

static const Range ANYTHING = {INT32_MIN, INT32_MAX, 1};

static Range between(int64_t low, int64_t high, uint64_t step)
{
    /* A result that wraps round may land anywhere. */
    if (low < INT32_MIN || high > INT32_MAX)
        return ANYTHING;
    return (Range){(int32_t)low, (int32_t)high, low == high ? 0 : (uint32_t)step};
}

static int64_t magnitude(Range range)
{
    return MAX(ABS((int64_t)range.low), ABS((int64_t)range.high));
}

static Range multiply(Range a, Range b)
{
    int64_t corners[] = {(int64_t)a.low * b.low, (int64_t)a.low * b.high, (int64_t)a.high * b.low,
                         (int64_t)a.high * b.high};
    uint64_t step = !b.step   ? a.step * (uint64_t)magnitude(b)
                    : !a.step ? b.step * (uint64_t)magnitude(a)
                              : 1;
    return between(MIN(MIN(corners[0], corners[1]), MIN(corners[2], corners[3])),
                   MAX(MAX(corners[0], corners[1]), MAX(corners[2], corners[3])), step);
}

static Range divide(Operator op, Range a, Range b, bool *may_fail)
{
    *may_fail |= b.low <= 0 && b.high >= 0;
    if (op == OP_MODULO) {
        int64_t most = MAX(magnitude(b) - 1, 0);
        return between(CLAMP(a.low, -most, 0), CLAMP(a.high, 0, most), 1);
    }
    if (b.low < 0)
        return between(-magnitude(a), magnitude(a), 1);
    int32_t least = MAX(b.low, 1), most = MAX(b.high, 1);
    return between(MIN(a.low / least, a.low / most), MAX(a.high / least, a.high / most), 1);
}

static Range on_bits(Operator op, Range a, Range b, bool *may_fail)
{
    bool shift = op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
    *may_fail |= op == OP_POWER || (shift && !range_within(b, 0, 31));
    if (op == OP_SHIFT_RIGHT)
        return between(MIN(a.low, 0), MAX(a.high, 0), 1);
    if (op == OP_BIT_AND && (a.low >= 0 || b.low >= 0))
        return between(0, MIN(a.low >= 0 ? a.high : INT32_MAX, b.low >= 0 ? b.high : INT32_MAX), 1);
    if (op == OP_POWER || a.low < 0 || b.low < 0)
        return ANYTHING;
    int64_t high = shift ? (int64_t)a.high << MIN(b.high, 31)
                         : ((int64_t)1 << g_bit_storage((gulong)MAX(a.high, b.high))) - 1;
    return between(0, high, 1);
}

Range range_apply(Operator op, Range a, Range b, bool *may_fail)
{
    int32_t exact;
    if (range_is_empty(a) || range_is_empty(b))
        return RANGE_EMPTY;
    if (a.low == a.high && b.low == b.high && !arithmetic_apply(op, a.low, b.low, &exact))
        return range_of(exact);
    switch (op) {
    case OP_NEGATE:
        return between(-(int64_t)a.high, -(int64_t)a.low, a.step);
    case OP_ABS:
        return between(0, magnitude(a), 1);
    case OP_ADD:
        return between((int64_t)a.low + b.low, (int64_t)a.high + b.high, divisor(a.step, b.step));
    case OP_SUBTRACT:
        return between((int64_t)a.low - b.high, (int64_t)a.high - b.low, divisor(a.step, b.step));
    case OP_MULTIPLY:
        return multiply(a, b);
    case OP_DIVIDE:
    case OP_MODULO:
        return divide(op, a, b, may_fail);
    case OP_MIN:
        return between(MIN(a.low, b.low), MIN(a.high, b.high), 1);
    case OP_MAX:
        return between(MAX(a.low, b.low), MAX(a.high, b.high), 1);
    case OP_POWER:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_BIT_AND:
    case OP_BIT_OR:
    case OP_BIT_XOR:
        return on_bits(op, a, b, may_fail);
    default:
        return (Range){0, 1, 1};
    }
}

bool action_may_start(const Program *program, const Action *action)
{
    return program->places[action->process][action->source].possible &&
           tests_can_pass(program->ranges, &action->guard);
}
