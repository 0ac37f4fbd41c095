/* Checks chains of operators, and the arithmetic and comparisons in them. */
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
        warn_at(checker, RULE_OLD_PRECEDENCE, node_span(checker, last),
                "'not' applies to %s alone, but in older versions of UPPAAL to all of the '%s'; "
                "add parentheses",
                last->value ? quote_span(checker, node_span(checker, last->value)) : "this",
                node->op->text);
    else if (node_has_op(node, "||") &&
             (node_has_op(node->left, "and") || node_has_op(node->right, "and")))
        warn_at(checker, RULE_OLD_PRECEDENCE, node_span(checker, node->op),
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
        return combine_conditions(checker, op, a, b, span);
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

const Expr *check_unary(Checker *checker, const Node *node)
{
    Span span = node_span(checker, node);
    if (node_has_op(node, "-") && node->value && g_str_equal(node->value->text, "2147483648"))
        return new_number(checker, &WIDE_TYPE, INT32_MIN, span);
    const Expr *value = check_expression(checker, node->value);
    if (!value)
        return NULL;
    if (node_has_op(node, "!") || node_has_op(node, "not"))
        return negate_condition(checker, value, span);
    if (!is_numeric(value->type))
        return refuse_type(checker, value, "a number");
    if (node_has_op(node, "+"))
        return value;
    if (value->type->kind == TYPE_DOUBLE)
        return floating(checker, OP_NEGATE, &DOUBLE_TYPE, value, NULL, span);
    return new_operation(checker, OP_NEGATE, is_integer(value->type) ? &WIDE_TYPE : &CLOCK_TYPE,
                         value, NULL, span);
}
