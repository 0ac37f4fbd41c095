#include "core/lang/scope.h"

#include <string.h>

enum { LONGEST_LIST = 8, LONGEST_SUGGESTION = 64 };

const char *symbol_kind_name(SymbolKind kind)
{
    static const char *const NAMES[] = {
        [SYMBOL_VARIABLE] = "variable",   [SYMBOL_CONSTANT] = "constant",
        [SYMBOL_CLOCK] = "clock",         [SYMBOL_CHANNEL] = "channel",
        [SYMBOL_TYPE] = "type",           [SYMBOL_FUNCTION] = "function",
        [SYMBOL_MEMBER] = "member",       [SYMBOL_LOCATION] = "location",
        [SYMBOL_COMPONENT] = "component", [SYMBOL_PROCESS] = "process",
        [SYMBOL_KEYWORD] = "keyword",
    };
    return NAMES[kind];
}

Scope *scope_new(Arena *arena, const Scope *parent)
{
    return arena_copy(arena, &(Scope){.parent = parent}, sizeof(Scope));
}

Symbol *scope_add(Arena *arena, Scope *scope, SymbolKind kind, const char *name, Span span)
{
    Symbol *symbol =
        arena_copy(arena, &(Symbol){.kind = kind, .name = name, .span = span}, sizeof(Symbol));
    *(scope->last ? &scope->last->next : &scope->first) = symbol;
    scope->last = symbol;
    if (++scope->count <= LONGEST_LIST)
        return symbol;
    Symbol *missing = scope->table ? symbol : scope->first;
    if (!scope->table)
        scope->table = arena_adopt(arena, g_hash_table_new(g_str_hash, g_str_equal),
                                   (GDestroyNotify)g_hash_table_unref);
    for (; missing; missing = missing->next)
        g_hash_table_insert(scope->table, (char *)missing->name, missing);
    return symbol;
}

Symbol *scope_find_own(const Scope *scope, const char *name)
{
    if (scope && scope->table)
        return g_hash_table_lookup(scope->table, name);
    for (Symbol *symbol = scope ? scope->first : NULL; symbol; symbol = symbol->next)
        if (g_str_equal(symbol->name, name))
            return symbol;
    return NULL;
}

Symbol *scope_find(const Scope *scope, const char *name)
{
    for (; scope; scope = scope->parent) {
        Symbol *symbol = scope_find_own(scope, name);
        if (symbol)
            return symbol;
    }
    return NULL;
}

/* Letters inserted, dropped, changed or swapped, whatever their case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate)
{
    size_t wanted = strlen(suggestion->wanted), length = strlen(candidate);
    size_t tolerance = MIN(MAX(wanted, length) / 3, 3);
    if (MAX(wanted, length) > LONGEST_SUGGESTION ||
        MAX(wanted, length) - MIN(wanted, length) > tolerance)
        return;
    size_t distance = edit_distance(suggestion->wanted, wanted, candidate, length);
    if (distance <= tolerance && (!suggestion->best || distance < suggestion->distance))
        *suggestion = (Suggestion){suggestion->wanted, candidate, distance};
}

void suggestion_consider_scope(Suggestion *suggestion, const Scope *scope)
{
    for (const Symbol *symbol = scope ? scope->first : NULL; symbol; symbol = symbol->next)
        suggestion_consider(suggestion, symbol->name);
}

const char *suggestion_text(const Suggestion *suggestion, Arena *arena)
{
    return suggestion->best ? arena_printf(arena, "; did you mean '%s'?", suggestion->best) : "";
}
