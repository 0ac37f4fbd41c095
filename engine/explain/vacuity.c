#include "engine/explain/vacuity.h"

#include "core/lang/arena.h"
#include "core/model/diagnostic.h"
#include "core/network/temporal.h"
#include "engine/explain/wording.h"
#include "engine/query/query.h"

enum { MOST_PREMISES = 8 };

static const Expr *for_some(const Expr *quantifier, const Expr *body, Arena *arena)
{
    Expr *exists = arena_copy(arena, quantifier, sizeof *quantifier);
    exists->op = OP_OR;
    exists->operands = arena_copy(arena, (const Expr *[]){body}, sizeof(Expr *));
    exists->span = body->span;
    return exists;
}

/* Returns whether the expression is one implication and no more. */
static bool collect_premises(const Expr *expr, GPtrArray *premises, Arena *arena)
{
    if (expr->kind == EXPR_BINARY && expr->op == OP_IMPLY) {
        g_ptr_array_add(premises, (void *)expr->operands[0]);
        return true;
    }
    if (expr->kind == EXPR_BINARY && expr->op == OP_AND) {
        collect_premises(expr->operands[0], premises, arena);
        collect_premises(expr->operands[1], premises, arena);
    }
    if (expr->kind != EXPR_QUANTIFIER || expr->op != OP_AND)
        return false;
    uint32_t first = premises->len;
    bool whole = collect_premises(expr->operands[0], premises, arena);
    for (uint32_t i = first; i < premises->len; i++)
        premises->pdata[i] = (void *)for_some(expr, premises->pdata[i], arena);
    return whole;
}

void warn_if_vacuous(const Network *network, const Property *property, const char *formula,
                     const SearchSettings *settings, const Watcher *watcher, GPtrArray *diagnostics)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GPtrArray) premises = g_ptr_array_new();
    bool whole = true;
    if (property->kind == PROPERTY_LEADS_TO)
        g_ptr_array_add(premises, (void *)property->predicate);
    else if (property->kind == PROPERTY_INVARIANTLY)
        whole = collect_premises(property->predicate, premises, arena);
    for (unsigned atom = 0; property->temporal && atom < MOST_ATOMS; atom++)
        if (property->temporal->premises & LETTER(atom) && !property->temporal->atoms[atom].sync)
            g_ptr_array_add(premises,
                            (void *)property->terms[property->temporal->atoms[atom].term]);
    SearchSettings untraced = *settings;
    untraced.trace = TRACE_NONE;
    uint32_t count = MIN(premises->len, MOST_PREMISES);
    untraced.seconds /= MAX(count, 1);
    for (uint32_t i = 0; i < count; i++) {
        const Expr *premise = premises->pdata[i];
        g_autoptr(Answer) answer =
            query_run(network, &(Property){PROPERTY_POSSIBLY, premise}, &untraced, watcher);
        g_autofree char *text = quote_text(formula, premise->span);
        if (answer->status == STATUS_NOT_SATISFIED)
            diagnostics_add(diagnostics, SEVERITY_WARNING, premise->span,
                            "%s holds only because its premise '%s' is never true",
                            whole ? "the query" : "a part of the query", text);
    }
}
