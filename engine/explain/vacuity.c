#include "engine/explain/vacuity.h"

#include "core/lang/arena.h"
#include "core/model/diagnostic.h"
#include "core/network/temporal.h"
#include "engine/explain/wording.h"
#include "engine/query/temporal.h"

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

/* The query holds trivially if this property has this status. */
typedef struct {
    Property property;
    AnswerStatus status;
    Span premise; /* empty if the doubt is whether any run counts */
} Doubt;

/* Unlike E<>, `premise --> false` speaks only of the runs that count. */
static Doubt doubt_of_condition(const Expr *premise, bool leaves_runs_out, const Expr *falsity)
{
    return leaves_runs_out
               ? (Doubt){{PROPERTY_LEADS_TO, premise, falsity}, STATUS_SATISFIED, premise->span}
               : (Doubt){{PROPERTY_POSSIBLY, premise}, STATUS_NOT_SATISFIED, premise->span};
}

static Doubt doubt_of_event(const Property *property, unsigned atom, Arena *arena)
{
    Ltl *parts = ARENA_NEW(arena, Ltl, 3);
    parts[0] = (Ltl){LTL_ALWAYS, .left = &parts[1]};
    parts[1] = (Ltl){LTL_NOT, .left = &parts[2]};
    parts[2] = (Ltl){LTL_ATOM, atom};
    Temporal *never = ARENA_NEW(arena, Temporal, 1);
    *never = (Temporal){parts, .used = LETTER(atom)};
    never->atoms[atom] = property->temporal->atoms[atom];
    return (Doubt){{PROPERTY_TEMPORAL, property->predicate, .temporal = never},
                   STATUS_SATISFIED,
                   never->atoms[atom].span};
}

/* Returns whether each is a doubt about the whole query. */
static bool collect_doubts(const Property *property, bool leaves_runs_out, GArray *doubts,
                           Arena *arena)
{
    static const Type boolean = {TYPE_BOOL, 1, 0, 1};
    static const Expr falsity = {EXPR_NUMBER, .type = &boolean};
    if (leaves_runs_out)
        g_array_append_vals(doubts, &(Doubt){{PROPERTY_EVENTUALLY, &falsity}, STATUS_SATISFIED}, 1);
    g_autoptr(GPtrArray) premises = g_ptr_array_new();
    bool whole = true;
    if (property->kind == PROPERTY_LEADS_TO)
        g_ptr_array_add(premises, (void *)property->predicate);
    else if (property->kind == PROPERTY_INVARIANTLY)
        whole = collect_premises(property->predicate, premises, arena);
    const Temporal *temporal = property->temporal;
    for (Letter left = temporal ? temporal->premises : 0; left; left &= left - 1) {
        unsigned atom = (unsigned)__builtin_ctzll(left);
        if (temporal->atoms[atom].sync)
            g_array_append_vals(doubts, (Doubt[]){doubt_of_event(property, atom, arena)}, 1);
        else
            g_ptr_array_add(premises, (void *)property->terms[temporal->atoms[atom].term]);
    }
    for (uint32_t i = 0; i < premises->len; i++)
        g_array_append_vals(
            doubts, (Doubt[]){doubt_of_condition(premises->pdata[i], leaves_runs_out, &falsity)},
            1);
    return whole;
}

void warn_if_vacuous(const Network *network, const Property *property, const char *formula,
                     const SearchSettings *settings, const Watcher *watcher, GPtrArray *diagnostics)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GArray) doubts = g_array_new(FALSE, FALSE, sizeof(Doubt));
    /* Fairness alone leaves every start of a run some way to go on. */
    bool leaves_runs_out = settings->ignores_zeno && needs_automaton(property, settings) &&
                           property->kind != PROPERTY_POTENTIALLY_ALWAYS;
    bool whole = collect_doubts(property, leaves_runs_out, doubts, arena);
    SearchSettings untraced = *settings;
    untraced.trace = TRACE_NONE;
    uint32_t count = MIN(doubts->len, MOST_PREMISES);
    untraced.seconds /= MAX(count, 1);
    for (uint32_t i = 0; i < count; i++) {
        const Doubt *doubt = &g_array_index(doubts, Doubt, i);
        g_autoptr(Answer) answer = query_run(network, &doubt->property, &untraced, watcher);
        if (answer->status != doubt->status)
            continue;
        if (!doubt->premise.end) {
            diagnostics_add(diagnostics, SEVERITY_WARNING, property->predicate->span,
                            "the query holds only because zeno=ignore leaves out every run: time "
                            "stops on them all");
            return;
        }
        g_autofree char *text = quote_text(formula, doubt->premise);
        diagnostics_add(diagnostics, SEVERITY_WARNING, doubt->premise,
                        "%s holds only because its premise '%s' is never true%s",
                        whole ? "the query" : "a part of the query", text,
                        leaves_runs_out ? " on a run on which time goes on" : "");
    }
}
