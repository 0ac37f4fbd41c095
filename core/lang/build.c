/* Makes typed nodes, and folds those whose value is known and cannot fail. */
#include "core/lang/arithmetic.h"
#include "core/lang/checker.h"

#include <math.h>

enum { FOLDING_STEPS = 2000 };

const char FLOATING_POINT[] = "floating-point numbers";

Expr *new_expr(Checker *checker, ExprKind kind, const Type *type, Span span, uint32_t count,
               const Expr *const *operands)
{
    Expr *expr = ARENA_NEW(checker->arena, Expr, 1);
    *expr = (Expr){.kind = kind, .type = type, .process = NO_PROCESS, .span = span, .depth = 1};
    if (count)
        expr->operands = arena_copy(checker->arena, operands, count * sizeof(Expr *));
    expr->operand_count = count;
    for (uint32_t i = 0; i < count; i++) {
        expr->facts |= operands[i]->facts & ~FACT_ASSIGNABLE;
        expr->depth = MAX(expr->depth, operands[i]->depth + 1);
    }
    return expr;
}

Expr *new_number(Checker *checker, const Type *type, int32_t value, Span span)
{
    Expr *expr = new_expr(checker, EXPR_NUMBER, type, span, 0, NULL);
    expr->value = value;
    return expr;
}

Expr *new_foreign(Checker *checker, const char *feature, const Type *type, Span span,
                  uint32_t count, const Expr *const *operands)
{
    Expr *expr = new_expr(checker, EXPR_FOREIGN, type, span, count, operands);
    expr->feature = feature;
    expr->facts &= ~(FACT_DISJUNCTIVE | FACT_CLOCK_EQUAL);
    return expr;
}

Expr *new_constant(Checker *checker, const Type *type, double value, Span span)
{
    if (type->kind != TYPE_DOUBLE && type->kind != TYPE_STRING)
        return new_number(checker, type->kind == TYPE_INT ? &WIDE_TYPE : type, (int32_t)value,
                          span);
    Expr *expr = new_foreign(checker, type->kind == TYPE_DOUBLE ? FLOATING_POINT : "strings", type,
                             span, 0, NULL);
    expr->real = value;
    return expr;
}

bool is_literal(const Expr *expr)
{
    return expr->kind == EXPR_NUMBER ||
           (expr->kind == EXPR_FOREIGN && expr->operand_count == 0 &&
            (expr->type->kind == TYPE_DOUBLE || expr->type->kind == TYPE_STRING));
}

Expr *copy_expr(Checker *checker, const Expr *expr, uint32_t more_facts)
{
    Expr *copy = arena_copy(checker->arena, expr, sizeof *expr);
    copy->facts |= more_facts & ~FACT_ASSIGNABLE;
    return copy;
}

const Expr *whole_if_possible(Checker *checker, const Expr *expr)
{
    if (expr->type->kind != TYPE_DOUBLE || !is_literal(expr) || expr->real != trunc(expr->real) ||
        fabs(expr->real) > INT32_MAX)
        return expr;
    return copy_expr(checker, new_number(checker, &WIDE_TYPE, (int32_t)expr->real, expr->span),
                     expr->facts);
}

/* A literal, or a part of a constant that literals select. */
static bool is_known(const Expr *expr)
{
    for (; expr->kind == EXPR_INDEX || expr->kind == EXPR_MEMBER; expr = expr->operands[0])
        if (expr->kind == EXPR_INDEX && !is_literal(expr->operands[1]))
            return false;
    return is_literal(expr) ||
           (expr->kind == EXPR_VARIABLE && expr->variable->storage == STORAGE_CONSTANT);
}

const Expr *try_folding(Checker *checker, const Expr *expr)
{
    if (expr->facts & (FACT_STATE | FACT_UNKNOWN | FACT_EFFECT | FACT_OPAQUE) ||
        is_aggregate(expr->type) || expr->type->kind == TYPE_VOID ||
        checker->folding_steps > MAX_CONSTANT_STEPS)
        return expr;
    for (uint32_t i = 0; i < expr->operand_count; i++)
        if (!is_known(expr->operands[i]))
            return expr;
    Evaluation evaluation = {.steps = FOLDING_STEPS};
    double value = 0;
    bool known = evaluate_constant(checker->arena, expr, &value, &evaluation);
    if (expr->kind == EXPR_CALL)
        checker->folding_steps += FOLDING_STEPS - evaluation.steps;
    if (!known)
        return expr;
    Expr *constant = new_constant(checker, expr->type, value, expr->span);
    constant->facts = expr->facts & ~FACT_ASSIGNABLE;
    return constant;
}

const Expr *new_operation(Checker *checker, Operator op, const Type *type, const Expr *a,
                          const Expr *b, Span span)
{
    int32_t value = 0;
    if (a->kind == EXPR_NUMBER && (!b || b->kind == EXPR_NUMBER) &&
        !arithmetic_apply(op, a->value, b ? b->value : 0, &value)) {
        Expr *number = new_number(checker, type, value, span);
        number->facts = a->facts | (b ? b->facts : 0);
        return number;
    }
    Expr *expr = new_expr(checker, b ? EXPR_BINARY : EXPR_UNARY, type, span, b ? 2 : 1,
                          (const Expr *[]){a, b});
    expr->op = op;
    return expr;
}

const Expr *new_sequence(Checker *checker, const GPtrArray *parts, Span span)
{
    const Expr *last = parts->pdata[parts->len - 1];
    if (parts->len == 1)
        return last;
    return new_expr(checker, EXPR_SEQUENCE, last->type, span, parts->len,
                    (const Expr *const *)parts->pdata);
}

Variable *new_variable(Checker *checker, const char *name, const Type *type, Storage storage,
                       Span span)
{
    Variable variable = {
        .name = name, .type = type, .storage = storage, .process = checker->process, .span = span};
    return arena_copy(checker->arena, &variable, sizeof variable);
}

Expr *new_reference(Checker *checker, const Variable *variable, uint32_t facts, Span span)
{
    Expr *expr = new_expr(checker, EXPR_VARIABLE, variable->type, span, 0, NULL);
    expr->variable = variable;
    expr->facts = facts;
    return expr;
}

const Expr *innermost_with(const Expr *expr, uint32_t fact)
{
    for (uint32_t i = 0; i < expr->operand_count; i++)
        if (expr->operands[i]->facts & fact)
            return innermost_with(expr->operands[i], fact);
    return expr;
}
