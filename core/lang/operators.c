/* Checks the operators that compute a value: arithmetic, comparisons, logic and quantifiers. */
#include "core/lang/checker.h"

#include <string.h>

static const struct {
    const char *text;
    Operator op;
} OPERATORS[] = {
    {"&&", OP_AND},           {"==", OP_EQUAL},      {"+", OP_ADD},
    {"-", OP_SUBTRACT},       {"<", OP_LESS},        {"<=", OP_LESS_EQUAL},
    {"=<", OP_LESS_EQUAL},    {">", OP_GREATER},     {">=", OP_GREATER_EQUAL},
    {"=>", OP_GREATER_EQUAL}, {"!=", OP_NOT_EQUAL},  {"||", OP_OR},
    {"and", OP_AND},          {"or", OP_OR},         {"xor", OP_XOR},
    {"imply", OP_IMPLY},      {"*", OP_MULTIPLY},    {"/", OP_DIVIDE},
    {"%", OP_MODULO},         {"**", OP_POWER},      {"<?", OP_MIN},
    {">?", OP_MAX},           {"<<", OP_SHIFT_LEFT}, {">>", OP_SHIFT_RIGHT},
    {"&", OP_BIT_AND},        {"|", OP_BIT_OR},      {"^", OP_BIT_XOR},
};

Operator operator_of(const char *text, size_t length)
{
    for (size_t i = 0; i < G_N_ELEMENTS(OPERATORS); i++)
        if (!strncmp(OPERATORS[i].text, text, length) && !OPERATORS[i].text[length])
            return OPERATORS[i].op;
    return OP_NONE;
}

static bool is_constraint(const Expr *expr)
{
    return expr->type->kind == TYPE_CONSTRAINT;
}

static const Expr *floating(Checker *checker, Operator op, const Type *type, const Expr *a,
                            const Expr *b, Span span)
{
    bool has_double = a->type->kind == TYPE_DOUBLE || (b && b->type->kind == TYPE_DOUBLE);
    Expr *expr = new_foreign(checker, has_double ? FLOATING_POINT : "arithmetic on clocks", type,
                             span, b ? 2 : 1, (const Expr *[]){a, b});
    expr->op = op;
    return try_folding(checker, expr);
}

static const Expr *arithmetic(Checker *checker, Operator op, const Expr *a, const Expr *b,
                              Span span)
{
    if (is_integer(a->type) && is_integer(b->type))
        return new_operation(checker, op, &WIDE_TYPE, a, b, span);
    if (op == OP_MODULO || op >= OP_SHIFT_LEFT)
        return refuse_type(checker, is_integer(a->type) ? b : a, "an integer");
    if (!is_numeric(a->type) || !is_numeric(b->type))
        return refuse_type(checker, is_numeric(a->type) ? b : a, "a number");
    if ((op == OP_ADD || op == OP_SUBTRACT) &&
        (a->type->kind == TYPE_CLOCK || b->type->kind == TYPE_CLOCK)) {
        a = whole_if_possible(checker, a);
        b = whole_if_possible(checker, b);
        if (a->type->kind != TYPE_DOUBLE && b->type->kind != TYPE_DOUBLE)
            return new_operation(checker, op, &CLOCK_TYPE, a, b, span);
    }
    return floating(checker, op, &DOUBLE_TYPE, a, b, span);
}

static const Expr *equate_alike(Checker *checker, Operator op, const Expr *a, const Expr *b,
                                Span span)
{
    if (!is_aggregate(a->type) && a->type->kind != TYPE_SCALAR && a->type->kind != TYPE_STRING &&
        a->type->kind != TYPE_CHANNEL)
        return refuse_type(checker, is_numeric(a->type) ? b : a, "a number");
    if (!types_match(a->type, b->type, false))
        return refuse_type(checker, b,
                           a->type->kind == TYPE_SCALAR ? "a value of the same scalar set"
                                                        : type_text(checker->arena, a->type));
    const TypeKind OPAQUE[] = {TYPE_CLOCK, TYPE_CHANNEL, TYPE_DOUBLE, TYPE_STRING};
    for (size_t i = 0; i < G_N_ELEMENTS(OPAQUE); i++)
        if (type_holds(a->type, OPAQUE[i]))
            return new_foreign(checker,
                               "comparing channels, strings, or whole arrays or records "
                               "with clocks or doubles",
                               &BOOL_TYPE, span, 2, (const Expr *[]){a, b});
    return new_operation(checker, op, &BOOL_TYPE, a, b, span);
}

static const Expr *comparison(Checker *checker, Operator op, const Expr *a, const Expr *b,
                              Span span)
{
    if (is_integer(a->type) && is_integer(b->type))
        return new_operation(checker, op, &BOOL_TYPE, a, b, span);
    if (op == OP_EQUAL && (a->kind == EXPR_RATE || b->kind == EXPR_RATE))
        return a->kind == EXPR_RATE ? equate_rate(checker, a, b, span)
                                    : equate_rate(checker, b, a, span);
    if (is_numeric(a->type) && is_numeric(b->type)) {
        const Expr *constraint = compare_clocks(checker, op, a, b, span);
        return constraint ? constraint : floating(checker, op, &BOOL_TYPE, a, b, span);
    }
    if (op == OP_EQUAL || op == OP_NOT_EQUAL)
        return equate_alike(checker, op, a, b, span);
    if (a->type->kind == TYPE_SCALAR)
        return refuse_at(checker, span, "scalars have no order; only == and != compare them");
    return refuse_type(checker, is_numeric(a->type) ? b : a, "a number");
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

static const Expr *logic(Checker *checker, Operator op, const Expr *a, const Expr *b, Span span)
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
    return logic(checker, op, a, b, span);
}

static bool is_word(const Node *node)
{
    return node && node->op && g_ascii_isalpha(*node->op->text);
}

/* In older versions the words `not`, `and` and `or` bound more loosely than all the signs. */
static void warn_of_old_precedence(Checker *checker, const Node *node)
{
    if (node_has_op(node, "=<") || node_has_op(node, "=>"))
        note_extension(checker, node_span(checker, node->op), "UPPAAL 4 and later write <= and >=");
    if (is_word(node) || !node->left || !node->right)
        return;
    const Node *last = node->left;
    while (last && last->kind == NODE_BINARY && is_word(last))
        last = last->right;
    if (last && node_has_op(last, "not"))
        warn_at(checker, node_span(checker, last),
                "'not' applies to %s alone, but in older versions of UPPAAL to all of the '%s'; "
                "add parentheses",
                last->value ? quote_span(checker, node_span(checker, last->value)) : "this",
                node->op->text);
    else if (node_has_op(node, "||") &&
             (node_has_op(node->left, "and") || node_has_op(node->right, "and")))
        warn_at(checker, node_span(checker, node->op),
                "'and' binds more tightly than '||', but in older versions of UPPAAL less; "
                "add parentheses");
}

static const Expr *apply(Checker *checker, Operator op, const Expr *a, const Expr *b, Span span)
{
    if (!a || !b)
        return NULL;
    if (a->depth >= MAX_EXPRESSION_DEPTH)
        return refuse_at(checker, b->span, "this chain is longer than the limit of %d operations",
                         MAX_EXPRESSION_DEPTH);
    if (op >= OP_AND)
        return logic(checker, op, a, b, span);
    return op >= OP_LESS ? comparison(checker, op, a, b, span)
                         : arithmetic(checker, op, a, b, span);
}

static Operator operator_at(const GPtrArray *spine, guint index)
{
    const Node *node = spine->pdata[index];
    return operator_of(node->op->text, strlen(node->op->text));
}

/* A chain leans to the left and may be very long, so its spine is walked in a loop. */
const Expr *check_binary(Checker *checker, const Node *node)
{
    g_autoptr(GPtrArray) spine = g_ptr_array_new();
    while (node && ((node->kind == NODE_BINARY && node->op) || node->kind == NODE_PARENTHESISED)) {
        if (node->kind == NODE_BINARY)
            g_ptr_array_add(spine, (Node *)node);
        node = node->kind == NODE_BINARY ? node->left : node->value;
    }
    if (spine->len == 0)
        return NULL;
    g_autoptr(GPtrArray) run = g_ptr_array_new();
    g_ptr_array_add(run, (Expr *)check_expression(checker, node));
    for (guint i = spine->len; i-- > 0;) {
        node = spine->pdata[i];
        Operator op = operator_at(spine, i);
        warn_of_old_precedence(checker, node);
        g_ptr_array_add(run, (Expr *)check_expression(checker, node->right));
        if ((op == OP_AND || op == OP_OR) && i > 0 && operator_at(spine, i - 1) == op)
            continue;
        const Expr *const *parts = (const Expr *const *)run->pdata;
        guint half = (run->len + 1) / 2;
        run->pdata[0] = (Expr *)apply(checker, op, join_conditions(checker, op, parts, half),
                                      join_conditions(checker, op, parts + half, run->len - half),
                                      node_span(checker, node));
        g_ptr_array_set_size(run, 1);
    }
    return run->pdata[0];
}

static const Expr *negation(Checker *checker, const Expr *value, Span span)
{
    if (!is_condition(value->type))
        return refuse_type(checker, value, "a condition");
    if (!is_constraint(value))
        return new_operation(checker, OP_NOT, &BOOL_TYPE, value, NULL, span);
    return copy_expr(checker, new_operation(checker, OP_NOT, &CONSTRAINT_TYPE, value, NULL, span),
                     FACT_DISJUNCTIVE);
}

const Expr *check_unary(Checker *checker, const Node *node)
{
    Span span = node_span(checker, node);
    if (node_has_op(node, "-") && node->value && g_str_equal(node->value->text, "2147483648"))
        return new_number(checker, &WIDE_TYPE, INT32_MIN, span);
    const Expr *value = check_expression(checker, node->value);
    if (!value)
        return NULL;
    if (node_has_op(node, "!") || node_has_op(node, "not"))
        return negation(checker, value, span);
    if (!is_numeric(value->type))
        return refuse_type(checker, value, "a number");
    if (node_has_op(node, "+"))
        return value;
    if (value->type->kind == TYPE_DOUBLE)
        return floating(checker, OP_NEGATE, &DOUBLE_TYPE, value, NULL, span);
    return new_operation(checker, OP_NEGATE, is_integer(value->type) ? &WIDE_TYPE : &CLOCK_TYPE,
                         value, NULL, span);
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
