/* Brings comparisons of clocks into the two forms that zones have: x ~ e and x - y ~ e. */
#include "core/lang/checker.h"

/* plus - minus ~ bound; each may still be NULL. */
typedef struct {
    const Expr *plus, *minus, *bound;
} Difference;

bool is_plain_clock(const Expr *expr)
{
    return expr->type->kind == TYPE_CLOCK && expr->kind != EXPR_BINARY &&
           expr->kind != EXPR_UNARY && expr->kind != EXPR_ASSIGN && expr->kind != EXPR_SEQUENCE;
}

bool is_shifted_clock(const Expr *expr)
{
    if (expr->type->kind != TYPE_CLOCK || expr->kind != EXPR_BINARY)
        return is_plain_clock(expr);
    const Expr *a = expr->operands[0], *b = expr->operands[1];
    if (is_integer(b->type))
        return is_shifted_clock(a);
    return is_integer(a->type) && expr->op == OP_ADD && is_shifted_clock(b);
}

static void add_to_bound(Checker *checker, Difference *difference, const Expr *term, bool negated)
{
    if (difference->bound)
        difference->bound = new_operation(checker, negated ? OP_SUBTRACT : OP_ADD, &WIDE_TYPE,
                                          difference->bound, term, term->span);
    else
        difference->bound =
            negated ? new_operation(checker, OP_NEGATE, &WIDE_TYPE, term, NULL, term->span) : term;
}

/* Sorts the terms of a sum. `left` is the side on which they count as positive. */
static bool collect(Checker *checker, Difference *difference, const Expr *expr, bool left)
{
    if (is_integer(expr->type)) {
        add_to_bound(checker, difference, expr, left);
        return true;
    }
    if (is_plain_clock(expr)) {
        const Expr **slot = left ? &difference->plus : &difference->minus;
        bool vacant = !*slot;
        *slot = expr;
        return vacant;
    }
    if (expr->type->kind != TYPE_CLOCK || (expr->kind != EXPR_UNARY && expr->kind != EXPR_BINARY))
        return false;
    if (expr->kind == EXPR_UNARY)
        return collect(checker, difference, expr->operands[0], !left);
    return collect(checker, difference, expr->operands[0], left) &&
           collect(checker, difference, expr->operands[1], left == (expr->op == OP_ADD));
}

static Operator mirrored(Operator op)
{
    static const Operator MIRRORS[] = {
        [OP_LESS] = OP_GREATER,        [OP_LESS_EQUAL] = OP_GREATER_EQUAL, [OP_EQUAL] = OP_EQUAL,
        [OP_NOT_EQUAL] = OP_NOT_EQUAL, [OP_GREATER_EQUAL] = OP_LESS_EQUAL, [OP_GREATER] = OP_LESS,
    };
    return MIRRORS[op];
}

/* NULL, without a report, if zones cannot express it. */
const Expr *compare_clocks(Checker *checker, Operator op, const Expr *a, const Expr *b, Span span)
{
    if (a->type->kind != TYPE_CLOCK)
        return b->type->kind == TYPE_CLOCK ? compare_clocks(checker, mirrored(op), b, a, span)
                                           : NULL;
    Difference difference = {0};
    if (!collect(checker, &difference, whole_if_possible(checker, b), false) ||
        !collect(checker, &difference, a, true))
        return NULL;
    const Expr *bound =
        difference.bound ? difference.bound : new_number(checker, &WIDE_TYPE, 0, span);
    const Expr *clocks = difference.plus;
    if (!difference.plus) {
        note_extension(checker, span, "UPPAAL cannot check a constraint on a negated clock");
        clocks = difference.minus;
        op = mirrored(op);
        bound = new_operation(checker, OP_NEGATE, &WIDE_TYPE, bound, NULL, bound->span);
    } else if (difference.minus) {
        clocks =
            new_operation(checker, OP_SUBTRACT, &CLOCK_TYPE, clocks, difference.minus, a->span);
    }
    if (!clocks)
        return NULL;
    return copy_expr(checker, new_operation(checker, op, &CONSTRAINT_TYPE, clocks, bound, span),
                     op == OP_NOT_EQUAL ? FACT_DISJUNCTIVE
                     : op == OP_EQUAL   ? FACT_CLOCK_EQUAL
                                        : 0);
}

/* A rate has no value of its own, so that every use but x' == e is a type error. */
const Expr *check_rate(Checker *checker, const Node *node)
{
    const Expr *clock = check_expression(checker, node->value);
    if (!clock)
        return NULL;
    if (!is_plain_clock(clock))
        return refuse_type(checker, clock, "a clock");
    if (checker->text.field != FIELD_INVARIANT)
        return refuse(checker, node, "only an invariant can give the rate of a clock");
    return new_expr(checker, EXPR_RATE, &VOID_TYPE, node_span(checker, node), 1, &clock);
}

const Expr *equate_rate(Checker *checker, const Expr *rate, const Expr *value, Span span)
{
    if (value->type->kind == TYPE_CONSTRAINT)
        value = as_boolean(checker, value);
    if (!is_numeric(value->type))
        return refuse_type(checker, value, "a number as the rate");
    if (value->type->kind == TYPE_CLOCK)
        value = new_foreign(checker, "rates that depend on clocks", &DOUBLE_TYPE, value->span, 1,
                            &value);
    return new_operation(checker, OP_EQUAL, &CONSTRAINT_TYPE, rate,
                         whole_if_possible(checker, value), span);
}
