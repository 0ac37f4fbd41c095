#include "engine/compile/compiler.h"

static unsigned write_traits(const Expr *target)
{
    const Type *leaf = target->type;
    while (leaf->kind == TYPE_ARRAY)
        leaf = leaf->element;
    if (is_ignored(leaf))
        return TRAIT_FLOATS;
    target = expr_root(target);
    bool local = target->kind == EXPR_VARIABLE && target->variable->storage == STORAGE_LOCAL;
    return local ? TRAIT_WRITES_LOCAL : TRAIT_WRITES_STATE;
}

static unsigned call_traits(Compiler *compiler, const Function *function)
{
    if (!function->body)
        return TRAIT_CALLS | TRAIT_WRITES_STATE;
    unsigned traits = GPOINTER_TO_UINT(g_hash_table_lookup(compiler->function_traits, function));
    if (!traits) {
        traits = statement_traits(compiler, function->body) & (TRAIT_WRITES_STATE | TRAIT_FLOATS);
        traits |= TRAIT_CALLS;
        g_hash_table_insert(compiler->function_traits, (void *)function, GUINT_TO_POINTER(traits));
    }
    return traits;
}

unsigned expr_traits(Compiler *compiler, const Expr *expr)
{
    if (!expr)
        return 0;
    unsigned traits = is_ignored(expr->type) ? TRAIT_FLOATS : 0;
    for (uint32_t i = 0; i < expr->operand_count; i++)
        traits |= expr_traits(compiler, expr->operands[i]);
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_POSTFIX)
        traits |= write_traits(expr->operands[0]);
    if (expr->kind == EXPR_CALL)
        traits |= call_traits(compiler, expr->function);
    if (expr->kind == EXPR_FOREIGN && (expr->type->kind == TYPE_VOID || !(traits & TRAIT_FLOATS)))
        traits |= TRAIT_WRITES_STATE;
    return traits;
}

unsigned statement_traits(Compiler *compiler, const Statement *statement)
{
    unsigned traits =
        expr_traits(compiler, statement->expr) | expr_traits(compiler, statement->step);
    for (uint32_t i = 0; i < statement->child_count; i++)
        traits |= statement_traits(compiler, statement->children[i]);
    if (statement->kind == STATEMENT_RETURN)
        traits |= TRAIT_RETURNS;
    if (statement->kind == STATEMENT_DECLARE && !is_ignored(statement->variable->type))
        traits |= TRAIT_WRITES_LOCAL;
    return traits;
}

bool only_floats(unsigned traits)
{
    return (traits & ~(unsigned)TRAIT_CALLS) == TRAIT_FLOATS;
}
