#include "engine/trace/reasons.h"

#include <string.h>

enum { MOST_REASONS = 200 };

typedef struct {
    const Probes *probes;
    Simulator *simulator;
    const char *formula;
    GArray *remarks;
} Reasoner;

static bool is_connective(const Expr *expr)
{
    if (expr->kind == EXPR_UNARY)
        return expr->op == OP_NOT;
    return (expr->kind == EXPR_BINARY || expr->kind == EXPR_QUANTIFIER) &&
           (expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_IMPLY || expr->op == OP_XOR);
}

/* Its value is shown, rather than those of its operands. */
static bool is_reading(const Expr *expr)
{
    return expr->kind != EXPR_UNARY && expr->kind != EXPR_BINARY && expr->kind != EXPR_CONDITIONAL;
}

void reasons_prepare(Probes *probes, const Expr *predicate)
{
    probes_add(probes, predicate);
    if (predicate->kind == EXPR_PICK)
        reasons_prepare(probes, predicate->operands[0]);
    for (uint32_t i = 0;
         (is_connective(predicate) || !is_reading(predicate)) && i < predicate->operand_count; i++)
        reasons_prepare(probes, predicate->operands[i]);
}

static char *text_of(const Reasoner *reasoner, const Expr *expr)
{
    size_t end = MIN(expr->span.end, strlen(reasoner->formula)), start = MIN(expr->span.start, end);
    return g_strndup(reasoner->formula + start, end - start);
}

/* 1, 0, or -1 if it cannot be read. */
static int truth_of(const Reasoner *reasoner, const Expr *expr)
{
    int64_t value;
    return probes_read(reasoner->probes, reasoner->simulator, expr, &value) ? value != 0 : -1;
}

static void add_whereabouts(const Reasoner *reasoner, const Expr *expr, GString *text)
{
    int64_t index;
    if (expr->kind == EXPR_PICK &&
        probes_read(reasoner->probes, reasoner->simulator, expr->operands[0], &index) &&
        index >= expr->value && index - expr->value + 1 < expr->operand_count)
        expr = expr->operands[1 + index - expr->value];
    if (expr->kind != EXPR_AT)
        return;
    const Process *process = &reasoner->simulator->program->network->processes[expr->process];
    const Location *location =
        &process->locations[reasoner->simulator->expander->machine.memory[expr->process]];
    if (location->helper && location->element == process->instance)
        g_string_append_printf(text, ", %s is idle", process->name);
    else
        g_string_append_printf(text, ", %s is %s %s", process->name, location->helper ? "at" : "in",
                               location->name);
}

static void add_readings(const Reasoner *reasoner, const Expr *expr, GString *text)
{
    int64_t value;
    for (uint32_t i = 0; !is_reading(expr) && i < expr->operand_count; i++)
        add_readings(reasoner, expr->operands[i], text);
    if (!is_reading(expr) || expr->kind == EXPR_NUMBER ||
        !probes_read(reasoner->probes, reasoner->simulator, expr, &value))
        return;
    g_autofree char *name = text_of(reasoner, expr);
    g_autofree char *number =
        trace_format_value(reasoner->simulator->trace, probe_kind(expr), value);
    g_string_append_printf(text, ", %s = %s", name, number);
}

static void explain(const Reasoner *reasoner, const Expr *expr, unsigned depth, bool decisive);

/* `a && b && c` has three parts, however it is nested. */
static void explain_chain(const Reasoner *reasoner, const Expr *expr, Operator op, int truth,
                          unsigned depth)
{
    if (expr->kind == EXPR_BINARY && expr->op == op) {
        explain_chain(reasoner, expr->operands[0], op, truth, depth);
        explain_chain(reasoner, expr->operands[1], op, truth, depth);
    } else {
        explain(reasoner, expr, depth, truth_of(reasoner, expr) == truth);
    }
}

/* One value decides a false forall and a true exists. Otherwise all do, and a few are shown. */
static void explain_quantifier(const Reasoner *reasoner, const Expr *expr, int truth,
                               unsigned depth)
{
    enum { MOST_CASES = 8 };
    const Variable *variable = expr->variable;
    bool one_decides = truth == (expr->op == OP_OR);
    for (int64_t value = variable->type->low; value <= variable->type->high; value++) {
        if (!one_decides && value - variable->type->low == MOST_CASES) {
            remarks_add(reasoner->remarks, depth, "and so for the other values of %s",
                        variable->name);
            return;
        }
        probes_bind(reasoner->simulator, variable, (int32_t)value);
        if (truth_of(reasoner, expr->operands[0]) != truth)
            continue;
        remarks_add(reasoner->remarks, depth, "for %s = %d", variable->name, (int)value);
        explain(reasoner, expr->operands[0], depth + 1, one_decides);
        if (one_decides)
            return;
    }
}

static void explain_parts(const Reasoner *reasoner, const Expr *expr, int truth, unsigned depth)
{
    if (expr->kind == EXPR_QUANTIFIER)
        explain_quantifier(reasoner, expr, truth, depth);
    else if (expr->op == OP_AND || expr->op == OP_OR)
        explain_chain(reasoner, expr, expr->op, truth, depth);
    else
        for (uint32_t i = 0; i < expr->operand_count; i++)
            explain(reasoner, expr->operands[i], depth, true);
}

static void explain(const Reasoner *reasoner, const Expr *expr, unsigned depth, bool decisive)
{
    static const char *const words[] = {"not defined", "false", "true"};
    if (reasoner->remarks->len >= MOST_REASONS)
        return;
    int truth = truth_of(reasoner, expr);
    g_autofree char *source = text_of(reasoner, expr);
    g_autoptr(GString) detail = g_string_new(NULL);
    if (!is_connective(expr) && (!is_reading(expr) || probe_kind(expr) != VALUE_BOOL))
        add_readings(reasoner, expr, detail);
    else if (!is_connective(expr) && !truth)
        add_whereabouts(reasoner, expr, detail);
    remarks_add(reasoner->remarks, depth, "%s: %s%s%s%s", words[truth + 1], source,
                detail->len ? "  (" : "", detail->len ? detail->str + strlen(", ") : "",
                detail->len ? ")" : "")
        ->place = expr->span;
    if (decisive && truth >= 0 && is_connective(expr))
        explain_parts(reasoner, expr, truth, depth + 1);
}

void reasons_give(const Probes *probes, Simulator *simulator, const char *formula,
                  const Expr *predicate, unsigned depth, GArray *remarks)
{
    explain(&(Reasoner){probes, simulator, formula, remarks}, predicate, depth, true);
}

void reasons_tell_history(const char *formula, const Expr *condition, const GArray *truths,
                          unsigned bit, GArray *remarks)
{
    enum { MOST_STRETCHES = 8 };
    g_autoptr(GString) steps = g_string_new(NULL);
    unsigned stretches = 0, start = 0;
    for (unsigned at = 0; at <= truths->len; at++) {
        if (at < truths->len && g_array_index(truths, uint64_t, at) >> bit & 1)
            continue;
        if (start < at && ++stretches <= MOST_STRETCHES) {
            g_string_append_printf(steps, "%s %u", steps->len ? "," : "true at step", start);
            if (start + 1 < at)
                g_string_append_printf(steps, " to %u", at - 1);
        }
        start = at + 1;
    }
    g_autofree char *text = text_of(&(Reasoner){.formula = formula}, condition);
    remarks_add(remarks, 1, "%s: %s%s", text, stretches ? steps->str : "never true",
                stretches > MOST_STRETCHES ? " and later" : "")
        ->place = condition->span;
}
