/* Checks calls of functions. */
#include "core/lang/checker.h"

bool check_argument_count(Checker *checker, const Node *call, const char *name, uint32_t wanted)
{
    if (call->item_count == wanted)
        return true;
    return refuse(checker, call, "'%s' takes %u argument%s, but %u %s given", name, wanted,
                  wanted == 1 ? "" : "s", call->item_count, call->item_count == 1 ? "is" : "are");
}

const Expr *new_dynamic(Checker *checker, const Node *node)
{
    Expr *expr = new_foreign(checker, "dynamic processes (spawn)", &WIDE_TYPE,
                             node_span(checker, node), 0, NULL);
    expr->facts = FACT_STATE | FACT_EFFECT;
    return expr;
}

/* For a call that cannot be made, so that the names in it are still found. */
static void *check_arguments_alone(Checker *checker, const Node *call)
{
    for (uint32_t i = 0; i < call->item_count; i++)
        check_expression(checker, call->items[i]);
    return NULL;
}

static const Expr *check_argument(Checker *checker, const Routine *routine, uint32_t index,
                                  const Node *node, uint32_t *facts)
{
    const Variable *parameter = routine->function.parameters[index];
    const Expr *argument = check_expression(checker, node);
    if (!argument || parameter->storage != STORAGE_REFERENCE || routine->read_only[index])
        return convert_value(checker, argument, parameter->type);
    if (!check_reference(checker, argument, parameter->type, false))
        return NULL;
    if (routine->written[index])
        *facts |= note_write(checker, argument);
    if (argument->facts & FACT_STATE)
        *facts |= FACT_LENDS;
    return argument;
}

const Expr *call_symbol(Checker *checker, const Symbol *symbol, const Node *call)
{
    if (symbol->kind != SYMBOL_FUNCTION)
        return refuse(checker, call->left, "expected a function, but '%s' is a %s", symbol->name,
                      symbol_kind_name(symbol->kind));
    const Routine *routine = symbol->routine;
    if (routine && !routine->finished)
        refuse(checker, call, "'%s' calls itself, but functions cannot be recursive", symbol->name);
    if (!routine || !routine->finished ||
        !check_argument_count(checker, call, symbol->name, routine->function.parameter_count))
        return check_arguments_alone(checker, call);

    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    uint32_t facts = routine->facts;
    for (uint32_t i = 0; i < call->item_count; i++)
        g_ptr_array_add(arguments,
                        (Expr *)check_argument(checker, routine, i, call->items[i], &facts));
    if (g_ptr_array_find(arguments, NULL, NULL))
        return NULL;
    Expr *expr = new_expr(checker, EXPR_CALL, routine->function.result, node_span(checker, call),
                          arguments->len, (const Expr *const *)arguments->pdata);
    expr->function = &routine->function;
    expr->facts |= facts;
    expr->depth = MAX(expr->depth, routine->depth + 1);
    return try_folding(checker, expr);
}

static const Expr *check_spawn(Checker *checker, const Node *node, const Node *name)
{
    const Symbol *component = resolve_name(checker, name);
    if (component && !component->dynamic)
        return refuse(checker, name, "'%s' is not declared as dynamic", component->name);
    if (node->kind == NODE_SPAWN)
        check_arguments_alone(checker, node);
    return component ? new_dynamic(checker, node) : NULL;
}

const Expr *check_call(Checker *checker, const Node *node)
{
    if (node->kind == NODE_SPAWN)
        return check_spawn(checker, node, node->name);
    const Node *callee = node->left;
    if (!callee)
        return NULL;
    if (callee->kind == NODE_MEMBER && named_process(checker, callee->left))
        return check_process_member(checker, callee, node);
    if (callee->kind != NODE_IDENTIFIER)
        return refuse(checker, callee, "expected the name of a function before '('");
    if (!scope_find(checker->scope, callee->text)) {
        if (is_builtin_function(callee->text))
            return check_builtin_call(checker, node);
        if (g_str_equal(callee->text, "exit") && node->item_count == 0)
            return new_dynamic(checker, node);
        if (g_str_equal(callee->text, "numOf") && node->item_count == 1)
            return check_spawn(checker, node, node->items[0]);
    }
    const Symbol *symbol = resolve_name(checker, callee);
    if (symbol && symbol->family && checker->in_query)
        return symbol_value(checker, symbol, callee);
    return symbol ? call_symbol(checker, symbol, node) : check_arguments_alone(checker, node);
}
