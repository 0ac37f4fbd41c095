#include "engine/reduce/footprint.h"

GHashTable *variable_set_new(Arena *arena)
{
    return arena_adopt(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

bool variable_set_add_all(GHashTable *set, GHashTable *more)
{
    bool grown = false;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, more);
    for (void *variable; g_hash_table_iter_next(&iterator, &variable, NULL);)
        grown |= g_hash_table_add(set, variable);
    return grown;
}

bool variable_sets_meet(GHashTable *small, GHashTable *other)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, small);
    for (void *variable; g_hash_table_iter_next(&iterator, &variable, NULL);)
        if (g_hash_table_contains(other, variable))
            return true;
    return false;
}

Footprints footprints_new(Arena *arena, const GArray *shunned)
{
    return (Footprints){arena, variable_set_new(arena), shunned};
}

static Footprint *add_footprint(const Footprints *footprints, const void *key)
{
    Footprint *print = ARENA_NEW(footprints->arena, Footprint, 1);
    *print = (Footprint){variable_set_new(footprints->arena), variable_set_new(footprints->arena)};
    g_hash_table_insert(footprints->known, (void *)key, print);
    return print;
}

static bool is_shunned(const Footprints *footprints, Span span)
{
    for (uint32_t i = 0; i < footprints->shunned->len; i++)
        if (spans_equal(span, g_array_index(footprints->shunned, Span, i)))
            return true;
    return false;
}

static void add_written(Footprint *print, const Expr *target)
{
    if (target->kind == EXPR_VARIABLE && target->variable->storage <= STORAGE_META)
        g_hash_table_add(print->writes, (void *)target->variable);
    if (target->kind == EXPR_VARIABLE)
        print->writes_references |= target->variable->storage == STORAGE_REFERENCE;
    for (uint32_t i = 0; i < (target->kind == EXPR_INDEX ? 1 : target->operand_count); i++)
        add_written(print, target->operands[i]);
}

static void add_expr(const Footprints *footprints, Footprint *print, const Expr *expr);

static void add_statement(const Footprints *footprints, Footprint *print,
                          const Statement *statement)
{
    print->opaque |= is_shunned(footprints, statement->span);
    add_expr(footprints, print, statement->expr);
    add_expr(footprints, print, statement->step);
    for (uint32_t i = 0; i < statement->child_count; i++)
        add_statement(footprints, print, statement->children[i]);
}

static const Footprint *function_footprint(const Footprints *footprints, const Function *function)
{
    Footprint *print = g_hash_table_lookup(footprints->known, function);
    if (print)
        return print;
    print = add_footprint(footprints, function);
    print->opaque = !function->body || is_shunned(footprints, function->span);
    print->writes_references = !function->body;
    if (function->body)
        add_statement(footprints, print, function->body);
    return print;
}

static void add_call(const Footprints *footprints, Footprint *print, const Expr *call)
{
    const Footprint *callee = function_footprint(footprints, call->function);
    variable_set_add_all(print->reads, callee->reads);
    variable_set_add_all(print->writes, callee->writes);
    print->opaque |= callee->opaque;
    print->boundless |= callee->boundless;
    for (uint32_t i = 0; callee->writes_references && i < call->operand_count; i++)
        if (call->function->parameters[i]->storage == STORAGE_REFERENCE)
            add_written(print, call->operands[i]);
}

static void add_expr(const Footprints *footprints, Footprint *print, const Expr *expr)
{
    if (!expr)
        return;
    print->opaque |=
        expr->kind == EXPR_FOREIGN || expr->kind == EXPR_AT || is_shunned(footprints, expr->span);
    print->boundless |= expr->kind == EXPR_FOREIGN && expr->type->kind == TYPE_VOID;
    if (expr->kind == EXPR_VARIABLE && expr->variable->storage <= STORAGE_META)
        g_hash_table_add(print->reads, (void *)expr->variable);
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_POSTFIX || expr->kind == EXPR_RATE)
        add_written(print, expr->operands[0]);
    if (expr->kind == EXPR_CALL)
        add_call(footprints, print, expr);
    for (uint32_t i = 0; i < expr->operand_count; i++)
        add_expr(footprints, print, expr->operands[i]);
}

const Footprint *footprint_of(const Footprints *footprints, const Expr *expr)
{
    Footprint *print = g_hash_table_lookup(footprints->known, expr);
    if (!print) {
        print = add_footprint(footprints, expr);
        add_expr(footprints, print, expr);
    }
    return print;
}
