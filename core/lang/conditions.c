/* Checks what works on truth values: logic, conditionals and quantifiers. */
#include "core/lang/checker.h"

static bool is_constraint(const Expr *expr)
{
    return expr->type->kind == TYPE_CONSTRAINT;
}

static const Expr *as_truth(Checker *checker, const Expr *expr)
{
    if (expr->type->kind != TYPE_INT)
        return expr;
    return new_operation(checker, OP_NOT_EQUAL, &BOOL_TYPE, expr,
                         new_number(checker, &WIDE_TYPE, 0, expr->span), expr->span);
}

const Expr *as_boolean(Checker *checker, const Expr *expr)
{
    if (!is_constraint(expr))
        return as_truth(checker, expr);
    return new_foreign(checker, "clock constraints used as values", &BOOL_TYPE, expr->span, 1,
                       &expr);
}

const Expr *combine_conditions(Checker *checker, Operator op, const Expr *a, const Expr *b,
                               Span span)
{
    if (!a || !b)
        return NULL;
    if (!is_condition(a->type) || !is_condition(b->type))
        return refuse_type(checker, is_condition(a->type) ? b : a, "a condition");
    if (a->kind == EXPR_NUMBER && op != OP_XOR) {
        bool decided = (a->value != 0) == (op == OP_OR);
        const Expr *result =
            decided ? new_number(checker, &BOOL_TYPE, op != OP_AND, span) : as_truth(checker, b);
        Expr *copy = copy_expr(checker, result, a->facts | b->facts);
        copy->facts &= ~FACT_ASSIGNABLE;
        return copy;
    }
    if (!is_constraint(a) && !is_constraint(b))
        return new_operation(checker, op, &BOOL_TYPE, a, b, span);
    if (op == OP_XOR)
        note_extension(checker, span, "UPPAAL has no xor of clock constraints");
    bool disjunctive = op == OP_XOR || (op == OP_IMPLY && is_constraint(a)) ||
                       (op == OP_OR && is_constraint(a) && is_constraint(b));
    return copy_expr(checker, new_operation(checker, op, &CONSTRAINT_TYPE, a, b, span),
                     disjunctive ? FACT_DISJUNCTIVE : 0);
}

const Expr *join_conditions(Checker *checker, Operator op, const Expr *const *parts, uint32_t count)
{
    if (count == 1)
        return parts[0];
    uint32_t half = (count + 1) / 2;
    const Expr *a = join_conditions(checker, op, parts, half);
    const Expr *b = join_conditions(checker, op, parts + half, count - half);
    if (!a || !b)
        return NULL;
    Span span = a->span;
    span.end = MAX(b->span.end, span.end);
    return combine_conditions(checker, op, a, b, span);
}

const Expr *negate_condition(Checker *checker, const Expr *value, Span span)
{
    if (!is_condition(value->type))
        return refuse_type(checker, value, "a condition");
    if (!is_constraint(value))
        return new_operation(checker, OP_NOT, &BOOL_TYPE, value, NULL, span);
    return copy_expr(checker, new_operation(checker, OP_NOT, &CONSTRAINT_TYPE, value, NULL, span),
                     FACT_DISJUNCTIVE);
}

/* The type of c ? a : b. */
static const Type *common_type(Checker *checker, const Expr *a, const Expr *b)
{
    if (is_condition(a->type) && is_condition(b->type) && (is_constraint(a) || is_constraint(b)))
        return &CONSTRAINT_TYPE;
    if (a->type->kind == TYPE_CLOCK && !(is_plain_clock(a) && is_plain_clock(b)))
        return is_numeric(b->type) ? &DOUBLE_TYPE : refuse_type(checker, b, "a number");
    if (a->kind != EXPR_RATE && b->kind != EXPR_RATE && !a->type->vague &&
        types_match(a->type, b->type, true))
        return a->type;
    if (is_integer(a->type) && is_integer(b->type))
        return &WIDE_TYPE;
    if (is_numeric(a->type) && is_numeric(b->type))
        return &DOUBLE_TYPE;
    if (a->kind != EXPR_RATE && b->kind != EXPR_RATE && types_match(a->type, b->type, false))
        return a->type;
    return refuse_type(checker, b, type_text(checker->arena, a->type));
}

const Expr *check_conditional(Checker *checker, const Node *node)
{
    const Expr *test = check_expression(checker, node->condition);
    const Expr *a = check_expression(checker, node->left);
    const Expr *b = check_expression(checker, node->right);
    if (!test || !a || !b)
        return NULL;
    if (!is_condition(test->type))
        return refuse_type(checker, test, "a condition");
    const Type *type = common_type(checker, a, b);
    if (!type)
        return NULL;
    bool has_effect = (a->facts | b->facts) & FACT_EFFECT;
    if (is_constraint(test) && type->kind == TYPE_BOOL && !checker->routine && !has_effect)
        type = &CONSTRAINT_TYPE;
    if (type->kind == TYPE_CONSTRAINT)
        note_extension(checker, node_span(checker, node), "UPPAAL has no ?: of clock constraints");
    else if (is_constraint(test))
        test = as_boolean(checker, test);

    Expr *expr = new_expr(checker, EXPR_CONDITIONAL, type, node_span(checker, node), 3,
                          (const Expr *[]){test, a, b});
    expr->facts |= is_constraint(test) ? FACT_DISJUNCTIVE : 0;
    if (types_match(a->type, b->type, true))
        expr->facts |= a->facts & b->facts & FACT_ASSIGNABLE;
    const Expr *chosen = test->value ? a : b;
    if (test->kind != EXPR_NUMBER ||
        (type->kind == TYPE_DOUBLE && chosen->type->kind != TYPE_DOUBLE))
        return try_folding(checker, expr);
    Expr *folded = copy_expr(checker, chosen, 0);
    folded->facts = expr->facts;
    return folded;
}

static const Expr *quantify(Checker *checker, const Node *node, const Variable *variable,
                            const Expr *body)
{
    Operator op = node_has_op(node, "forall")   ? OP_AND
                  : node_has_op(node, "exists") ? OP_OR
                                                : OP_ADD;
    if (op == OP_ADD ? !is_numeric(body->type) : !is_condition(body->type))
        return refuse_type(checker, body, op == OP_ADD ? "a number" : "a condition");
    const Type *type = is_constraint(body)      ? &CONSTRAINT_TYPE
                       : op != OP_ADD           ? &BOOL_TYPE
                       : is_integer(body->type) ? &WIDE_TYPE
                                                : &DOUBLE_TYPE;
    Expr *expr = new_expr(checker, EXPR_QUANTIFIER, type, node_span(checker, node), 1, &body);
    expr->op = op;
    expr->variable = variable;
    expr->facts |= (variable->type->vague ? FACT_UNKNOWN : 0) |
                   (op == OP_OR && is_constraint(body) ? FACT_DISJUNCTIVE : 0);
    return expr;
}

const Expr *check_quantifier(Checker *checker, const Node *node)
{
    const Node *range = node->parameters ? node->parameters->type : NULL;
    const Symbol *named = range && range->name ? find_symbol(checker, range->name->text) : NULL;
    if (named && named->dynamic) {
        resolve_name(checker, range->name);
        return new_dynamic(checker, node);
    }
    if (node_has_op(node, "foreach"))
        return refuse(checker, node->op, "foreach needs a dynamic component; use forall or sum");
    open_scope(checker, node);
    const Variable *variable = check_binding(checker, node->parameters);
    const Expr *body = require_pure(checker, check_expression(checker, node->body), "a quantifier");
    close_scope(checker);
    return variable && body ? quantify(checker, node, variable, body) : NULL;
}
