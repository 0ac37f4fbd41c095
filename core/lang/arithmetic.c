#include "core/lang/arithmetic.h"

static const char *power(int64_t base, int32_t exponent, int64_t *result)
{
    if (exponent < 0)
        return "the exponent is negative";
    if (base >= -1 && base <= 1 && exponent > 2)
        exponent = 2 - exponent % 2;
    for (*result = 1; exponent > 0; exponent--) {
        *result *= base;
        if (*result != (int32_t)*result)
            return "the result does not fit in 32 bits";
    }
    return NULL;
}

static int64_t apply_total(Operator op, int64_t a, int64_t b)
{
    switch (op) {
    case OP_NEGATE:
        return -a;
    case OP_NOT:
        return !a;
    case OP_ABS:
        return ABS(a);
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_MIN:
        return MIN(a, b);
    case OP_MAX:
        return MAX(a, b);
    case OP_BIT_AND:
        return a & b;
    case OP_BIT_OR:
        return a | b;
    case OP_BIT_XOR:
        return a ^ b;
    case OP_LESS:
        return a < b;
    case OP_LESS_EQUAL:
        return a <= b;
    case OP_EQUAL:
        return a == b;
    case OP_NOT_EQUAL:
        return a != b;
    case OP_GREATER_EQUAL:
        return a >= b;
    case OP_GREATER:
        return a > b;
    case OP_AND:
        return a && b;
    case OP_OR:
        return a || b;
    case OP_XOR:
        return !a != !b;
    case OP_IMPLY:
        return !a || b;
    default:
        g_assert_not_reached();
    }
}

const char *arithmetic_apply(Operator op, int32_t a, int32_t b, int32_t *result)
{
    int64_t wide = 0;
    if (op == OP_DIVIDE || op == OP_MODULO) {
        if (b == 0)
            return "division by zero";
        wide = op == OP_DIVIDE ? (int64_t)a / b : (int64_t)a % b;
    } else if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) {
        if (b < 0 || b > 31)
            return "the shift count is not between 0 and 31";
        wide = op == OP_SHIFT_LEFT ? (int32_t)((uint32_t)a << b) : a >> b;
    } else if (op == OP_POWER) {
        const char *fault = power(a, b, &wide);
        if (fault)
            return fault;
    } else {
        wide = apply_total(op, a, b);
    }
    *result = (int32_t)(uint32_t)wide;
    return NULL;
}
