/* Declarations that nothing uses, and those that hide another. */
#include "core/lint/private.h"

#include "core/lang/checker.h"
#include "core/network/analysis_data.h"

#include <string.h>

/* Both are sets of the spans of declared names. */
typedef struct {
    GHashTable *used, *function_parameters;
} Declarations;

static bool is_declaration(const Symbol *symbol)
{
    return symbol->kind <= SYMBOL_FUNCTION && symbol->span.element != NO_ELEMENT &&
           symbol->span.field != FIELD_FORMULA;
}

static const Variable *variable_of(const Symbol *symbol)
{
    Cells cells;
    return symbol->value && cells_of(symbol->value, &cells) ? cells.variable : NULL;
}

static bool has_storage(const Symbol *symbol, Storage storage)
{
    return variable_of(symbol) && variable_of(symbol)->storage == storage;
}

static const char *noun_for(const Symbol *symbol)
{
    return symbol->span.field == FIELD_SELECT       ? "select"
           : symbol->span.field == FIELD_PARAMETERS ? "parameter"
                                                    : symbol_kind_name(symbol->kind);
}

static bool are_consecutive(const Symbol *a, const Symbol *b)
{
    return a && b && a->value && b->value && a->value->kind == EXPR_NUMBER &&
           b->value->kind == EXPR_NUMBER && (int64_t)b->value->value - a->value->value == 1;
}

/* A value parameter may only number the processes, a loop's variable only count the rounds, and an
 * enumeration is written out whole. */
static bool may_go_unused(const Symbol *previous, const Symbol *symbol)
{
    if (symbol->span.field == FIELD_PARAMETERS)
        return !variable_of(symbol) || span_equal(&variable_of(symbol)->span, &symbol->span) ||
               symbol->kind == SYMBOL_CONSTANT;
    if (symbol->kind == SYMBOL_FUNCTION && is_event_hook(symbol->name))
        return true;
    if (has_storage(symbol, STORAGE_BOUND))
        return symbol->span.field != FIELD_SELECT;
    if (symbol->kind == SYMBOL_CLOCK)
        return variable_of(symbol) && clock_tells_the_time(variable_of(symbol));
    return are_consecutive(previous, symbol) || are_consecutive(symbol, symbol->next);
}

static bool is_visible_from(const Symbol *outer, const Symbol *inner)
{
    return outer->span.element != inner->span.element || outer->span.field != inner->span.field ||
           outer->span.start < inner->span.start;
}

/* A parameter is often named after its argument, and a function's counters after those outside. */
static bool may_hide(const Symbol *symbol, const Symbol *hidden)
{
    if (symbol->span.field == FIELD_SELECT)
        return false;
    return symbol->span.field == FIELD_PARAMETERS || has_storage(symbol, STORAGE_BOUND) ||
           (has_storage(symbol, STORAGE_LOCAL) &&
            (strlen(symbol->name) == 1 || hidden->kind == SYMBOL_FUNCTION));
}

static void check_hiding(Linter *linter, const Scope *scope, const Symbol *symbol)
{
    const Symbol *hidden = scope->parent ? scope_find(scope->parent, symbol->name) : NULL;
    if (!hidden || !is_declaration(hidden) || !is_visible_from(hidden, symbol) ||
        may_hide(symbol, hidden))
        return;
    while (!scope_find_own(scope->parent, symbol->name))
        scope = scope->parent;
    warn_of_name(linter, RULE_SHADOWED, symbol->span, symbol->span,
                 "the %s '%s' hides the %s %s of that name", noun_for(symbol), symbol->name,
                 scope->parent->global ? "global" : "outer", noun_for(hidden));
}

static void check_scope(Linter *linter, const Scope *scope, const Declarations *declarations)
{
    for (const Symbol *previous = NULL, *symbol = scope->first; symbol;
         previous = symbol, symbol = symbol->next) {
        if (!is_declaration(symbol) ||
            g_hash_table_contains(declarations->function_parameters, &symbol->span))
            continue;
        /* A function's region follows that of the scope which declares it. */
        for (uint32_t i = 0; symbol->routine && i < symbol->routine->function.parameter_count; i++)
            g_hash_table_add(declarations->function_parameters,
                             (Span *)&symbol->routine->function.parameters[i]->span);
        if (!g_hash_table_contains(declarations->used, &symbol->span) &&
            !g_hash_table_contains(linter->queried, symbol->name) &&
            !may_go_unused(previous, symbol))
            warn_of_name(linter, RULE_UNUSED, symbol->span, symbol->span,
                         "the %s '%s' is never used", noun_for(symbol), symbol->name);
        check_hiding(linter, scope, symbol);
    }
}

static GHashTable *used_declarations(const Analysis *analysis)
{
    GHashTable *used = g_hash_table_new(span_hash, span_equal);
    unsigned count;
    const Mention *mentions = analysis_all_mentions(analysis, &count);
    for (unsigned i = 0; i < count; i++)
        if (!span_equal(&mentions[i].span, &mentions[i].definition))
            g_hash_table_add(used, (Span *)&mentions[i].definition);
    return used;
}

void check_names(Linter *linter)
{
    g_autoptr(GHashTable) used = used_declarations(linter->analysis);
    g_autoptr(GHashTable) parameters = g_hash_table_new(span_hash, span_equal);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const GArray *regions = linter->analysis->regions;
    for (guint i = 0; i < regions->len; i++) {
        const Scope *scope = g_array_index(regions, Region, i).scope;
        if (g_hash_table_add(seen, (Scope *)scope))
            check_scope(linter, scope, &(Declarations){used, parameters});
    }
}
