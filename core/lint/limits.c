/* The upper and lower limits that a guard or an invariant puts on clocks and integers. */
#include "core/lint/private.h"

static bool exact_cells(const Expr *expr, Cells *cells)
{
    return cells_of(expr, cells) && cells->exact && cells->count == 1 &&
           cells->variable->storage == STORAGE_STATE;
}

static bool read_term(const Expr *term, Limit *limit)
{
    if (term->type->kind == TYPE_CLOCK && term->kind == EXPR_BINARY && term->op == OP_SUBTRACT)
        return exact_cells(term->operands[0], &limit->plus) &&
               exact_cells(term->operands[1], &limit->minus);
    return term->type->kind != TYPE_DOUBLE && exact_cells(term, &limit->plus);
}

static bool gather_comparison(const Expr *comparison, GArray *limits)
{
    bool mirrored = comparison->operands[0]->kind == EXPR_NUMBER;
    const Expr *term = comparison->operands[mirrored], *number = comparison->operands[!mirrored];
    Limit limit = {.source = comparison};
    if (number->kind != EXPR_NUMBER || !read_term(term, &limit))
        return false;
    Operator op = comparison->op;
    bool less = op == OP_LESS || op == OP_LESS_EQUAL, strict = op == OP_LESS || op == OP_GREATER;
    int closer = !strict ? 0 : term->type->kind == TYPE_CLOCK ? 1 : 2;
    for (int upper = 0; upper <= 1; upper++) {
        limit.upper = upper;
        limit.doubled = 2 * (int64_t)number->value + (upper ? -closer : closer);
        if (op == OP_EQUAL || upper == (less != mirrored))
            g_array_append_val(limits, limit);
    }
    return true;
}

bool limits_gather(const Expr *condition, GArray *limits)
{
    if (!condition || condition->kind == EXPR_NUMBER)
        return !condition || condition->value;
    if (condition->kind != EXPR_BINARY)
        return false;
    switch (condition->op) {
    case OP_AND: {
        bool left = limits_gather(condition->operands[0], limits);
        return limits_gather(condition->operands[1], limits) && left;
    }
    case OP_LESS:
    case OP_LESS_EQUAL:
    case OP_EQUAL:
    case OP_GREATER_EQUAL:
    case OP_GREATER:
        return gather_comparison(condition, limits);
    default:
        return false;
    }
}

bool limits_conflict(const Limit *a, const Limit *b)
{
    return a->upper != b->upper && cells_overlap(a->plus, b->plus) &&
           (a->minus.variable ? cells_overlap(a->minus, b->minus) : !b->minus.variable) &&
           (a->upper ? b->doubled > a->doubled : a->doubled > b->doubled);
}

bool limit_is_on_clock(const Limit *limit)
{
    return limit->source->type->kind == TYPE_CONSTRAINT;
}
