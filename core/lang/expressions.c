/* Checks expressions: literals, names, indices and members here, the rest by handing them on. */
#include "core/lang/checker.h"

static const Expr *check_number(Checker *checker, const Node *node)
{
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(node->text, 10, 0, INT32_MAX, &value, NULL))
        return refuse(checker, node, "this number is larger than the largest integer, %d",
                      INT32_MAX);
    return new_number(checker, &WIDE_TYPE, (int32_t)value, node_span(checker, node));
}

const Expr *symbol_value(Checker *checker, const Symbol *symbol, const Node *name)
{
    if (symbol->kind == SYMBOL_FUNCTION)
        return refuse(checker, name, "'%s' is a function; call it as %s(...)", symbol->name,
                      symbol->name);
    if (symbol->family && symbol->family->members->path && checker->in_query)
        return refuse(checker, name,
                      "'%s' is an instance; expected a '.' and one of its locations or variables, "
                      "or %s.running",
                      symbol->name, symbol->family->members->path);
    if (symbol->family && checker->in_query)
        return refuse(checker, name,
                      "'%s' is a process; expected a '.' and one of its locations or variables",
                      symbol->name);
    if (symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_COMPONENT ||
        symbol->kind == SYMBOL_PROCESS)
        return refuse(checker, name, "expected a value, but '%s' is a %s", symbol->name,
                      symbol_kind_name(symbol->kind));
    if (!symbol->value)
        return NULL;
    Expr *value = copy_expr(checker, symbol->value, 0);
    value->span = node_span(checker, name);
    return value;
}

static const Expr *check_name(Checker *checker, const Node *node)
{
    if (checker->in_query && g_str_equal(node->text, "deadlock")) {
        Expr *expr =
            new_expr(checker, EXPR_DEADLOCK, &CONSTRAINT_TYPE, node_span(checker, node), 0, NULL);
        expr->facts = FACT_STATE | FACT_DEADLOCK;
        return expr;
    }
    const Symbol *symbol = resolve_name(checker, node);
    return symbol ? symbol_value(checker, symbol, node) : NULL;
}

static const Expr *check_index(Checker *checker, const Node *node)
{
    const Expr *array = check_expression(checker, node->left);
    const Expr *index = check_expression(checker, node->right);
    if (!array || !index)
        return NULL;
    if (array->type->kind != TYPE_ARRAY)
        return refuse_type(checker, array, "an array");
    const Type *wanted = array->type->index;
    if (wanted && wanted->kind == TYPE_SCALAR ? index->type != wanted : !is_integer(index->type))
        return refuse_type(checker, index,
                           wanted && wanted->kind == TYPE_SCALAR
                               ? "an index from the array's scalar set"
                               : "an integer index");
    Expr *expr = new_expr(checker, EXPR_INDEX, array->type->element, node_span(checker, node), 2,
                          (const Expr *[]){array, index});
    expr->facts |= array->facts & FACT_ASSIGNABLE;
    return try_folding(checker, expr);
}

static const Expr *check_member(Checker *checker, const Node *node)
{
    if (named_process(checker, node->left))
        return check_process_member(checker, node, NULL);
    const Expr *record = check_expression(checker, node->left);
    if (!record || !node->name)
        return NULL;
    if (record->type->kind != TYPE_RECORD)
        return refuse_type(checker, record, "a record before '.'");
    Suggestion suggestion = {.wanted = node->name->text};
    for (uint32_t i = 0; i < record->type->member_count; i++) {
        const Member *member = &record->type->members[i];
        if (!g_str_equal(member->name, node->name->text))
            continue;
        Symbol symbol = symbol_of_member(member);
        note_mention(checker, node_span(checker, node->name), &symbol);
        Expr *expr =
            new_expr(checker, EXPR_MEMBER, member->type, node_span(checker, node), 1, &record);
        expr->value = (int32_t)i;
        expr->facts |= record->facts & FACT_ASSIGNABLE;
        return try_folding(checker, expr);
    }
    for (uint32_t i = 0; i < record->type->member_count; i++)
        suggestion_consider(&suggestion, record->type->members[i].name);
    return refuse(checker, node->name, "%s has no member '%s'%s", quote_span(checker, record->span),
                  node->name->text, suggestion_text(&suggestion, checker->arena));
}

static const Expr *check_by_kind(Checker *checker, const Node *node)
{
    switch (node->kind) {
    case NODE_NUMBER:
        return check_number(checker, node);
    case NODE_BOOLEAN:
        return new_number(checker, &BOOL_TYPE, *node->text == 't', node_span(checker, node));
    case NODE_REAL:
        return new_constant(checker, &DOUBLE_TYPE, g_ascii_strtod(node->text, NULL),
                            node_span(checker, node));
    case NODE_STRING:
        return new_constant(checker, &STRING_TYPE, 0, node_span(checker, node));
    case NODE_IDENTIFIER:
        return check_name(checker, node);
    case NODE_INDEX:
        return check_index(checker, node);
    case NODE_MEMBER:
        return check_member(checker, node);
    case NODE_CALL:
    case NODE_SPAWN:
        return check_call(checker, node);
    case NODE_PREFIX:
    case NODE_POSTFIX:
        if (node_has_op(node, "++") || node_has_op(node, "--"))
            return check_increment(checker, node);
        return node_has_op(node, "'") ? check_rate(checker, node) : check_unary(checker, node);
    case NODE_BINARY:
        return check_binary(checker, node);
    case NODE_CONDITIONAL:
        return check_conditional(checker, node);
    case NODE_ASSIGNMENT:
        return check_assignment(checker, node);
    case NODE_QUANTIFIER:
        return check_quantifier(checker, node);
    case NODE_INITIALISERS:
        return refuse(checker, node, "a list in braces can only initialise an array or a record");
    default:
        return NULL;
    }
}

const Expr *check_expression(Checker *checker, const Node *node)
{
    while (node && node->kind == NODE_PARENTHESISED)
        node = node->value;
    if (!node || !enter_nesting(checker, node))
        return NULL;
    const Expr *expr = check_by_kind(checker, node);
    checker->nesting--;
    if (!expr)
        return NULL;
    if (expr->depth > MAX_EXPRESSION_DEPTH)
        return refuse(checker, node,
                      "with the functions that it calls, this expression is deeper "
                      "than the limit of %d operations",
                      MAX_EXPRESSION_DEPTH);
    if (checker->routine) {
        checker->routine->facts |= expr->facts;
        checker->routine->depth = MAX(checker->routine->depth, expr->depth + checker->nesting);
    }
    return expr;
}

const Expr *check_integer(Checker *checker, const Node *node)
{
    const Expr *expr = check_expression(checker, node);
    return expr && !is_integer(expr->type) ? refuse_type(checker, expr, "an integer") : expr;
}

static const Expr *check_effect(Checker *checker, const Node *node)
{
    const Expr *expr = check_expression(checker, node);
    if (!expr || expr->facts & FACT_EFFECT || expr->kind == EXPR_CALL)
        return expr;
    const char *hint = node_has_op(node, "==") ? "; '=' assigns, '==' compares" : "";
    if (expr->type->kind == TYPE_CONSTRAINT || expr->kind == EXPR_RATE ||
        type_holds(expr->type, TYPE_CHANNEL))
        return refuse(checker, node, "expected an assignment or a call, but found %s%s",
                      quote_span(checker, node_span(checker, node)), hint);
    if (node->kind != NODE_NUMBER && node->kind != NODE_CALL && node->kind != NODE_CONDITIONAL)
        warn_at(checker, RULE_NO_EFFECT, expr->span, "%s has no effect%s",
                quote_span(checker, expr->span), hint);
    return is_integer(expr->type) || expr->type->kind == TYPE_VOID
               ? expr
               : new_number(checker, &WIDE_TYPE, 0, expr->span);
}

const Expr *check_effects(Checker *checker, const Node *node)
{
    if (!node || node->kind != NODE_EXPRESSIONS)
        return check_effect(checker, node);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (uint32_t i = 0; i < node->item_count; i++)
        g_ptr_array_add(parts, (Expr *)check_effect(checker, node->items[i]));
    if (parts->len == 0 || g_ptr_array_find(parts, NULL, NULL))
        return NULL;
    return new_sequence(checker, parts, node_span(checker, node));
}

const Expr *require_pure(Checker *checker, const Expr *expr, const char *what)
{
    if (expr && expr->facts & FACT_WRITES) {
        const Expr *write = innermost_with(expr, FACT_WRITES);
        return refuse_at(checker, write->span, "%s must not change anything, but %s does%s", what,
                         quote_span(checker, write->span),
                         write->kind == EXPR_ASSIGN && write->op == OP_NONE ? "; '==' compares"
                                                                            : "");
    }
    if (expr && expr->facts & FACT_LENDS)
        note_extension(checker, expr->span,
                       "in UPPAAL, %s cannot pass a variable by reference unless that is const",
                       what);
    return expr;
}
