/* Gives constants their values, and the variables of the network their first ones. */
#include "core/lang/checker.h"

#include <math.h>

static const char *in_process(Checker *checker)
{
    return checker->process_name ? arena_printf(checker->arena, " in %s", checker->process_name)
                                 : "";
}

static bool check_ranges(Checker *checker, const double *cells, const Type *type, Span span,
                         const char *what)
{
    for (uint32_t i = 0; i < type->cells; i++) {
        const Type *leaf = leaf_type(type, i);
        if (leaf->kind == TYPE_INT && !leaf->vague &&
            (cells[i] < leaf->low || cells[i] > leaf->high))
            return refuse_at(checker, span, "%s%s is %.0f, which is outside the range %d to %d",
                             what, in_process(checker), cells[i], leaf->low, leaf->high);
        if (leaf->kind == TYPE_CLOCK && !(cells[i] >= 0 && cells[i] <= INT32_MAX))
            return refuse_at(checker, span, "%s%s is %g, which no clock can be", what,
                             in_process(checker), cells[i]);
    }
    return true;
}

static bool is_vague(const Type *type)
{
    for (uint32_t i = 0; i < type->member_count; i++)
        if (is_vague(type->members[i].type))
            return true;
    return type->vague || (type->kind == TYPE_ARRAY && is_vague(type->element));
}

uint32_t facts_of_type(const Type *type)
{
    return is_vague(type) ? FACT_UNKNOWN : 0;
}

const double *constant_cells(Checker *checker, const Expr *expr, const Type *type, const char *what)
{
    if (expr->facts & (FACT_STATE | FACT_WRITES)) {
        const Expr *varying = innermost_with(expr, FACT_STATE);
        return refuse_at(checker, varying->span, "%s must be constant, but %s %s", what,
                         quote_span(checker, varying->span),
                         varying->kind == EXPR_CALL ? "uses variables" : "can change");
    }
    double *cells = ARENA_NEW(checker->arena, double, type->cells);
    if ((expr->facts | facts_of_type(type)) & FACT_UNKNOWN)
        return cells;
    /* A long list of numbers needs steps too, but is no runaway computation. */
    uint64_t allowance = 4 * (uint64_t)type->cells + 100;
    Evaluation evaluation = {.steps = MAX_CONSTANT_STEPS - checker->steps + allowance};
    bool known = evaluate_constant(checker->arena, expr, cells, &evaluation);
    checker->steps =
        MAX(checker->steps, MAX_CONSTANT_STEPS - MIN(evaluation.steps, MAX_CONSTANT_STEPS));
    if (!known && g_str_equal(evaluation.fault, TOO_MANY_STEPS))
        return refuse_at(checker, expr->span, "%s%s cannot be computed: " TOO_MANY_STEPS " of %d",
                         what, in_process(checker), MAX_CONSTANT_STEPS);
    if (!known)
        return refuse_at(checker, expr->span, "%s%s cannot be computed: %s", what,
                         in_process(checker), evaluation.fault);
    return check_ranges(checker, cells, type, expr->span, what) ? cells : NULL;
}

const Expr *check_constant_integer(Checker *checker, const Node *node, const char *what)
{
    const Expr *expr = check_integer(checker, node);
    const double *cells = expr ? constant_cells(checker, expr, &WIDE_TYPE, what) : NULL;
    if (!cells)
        return NULL;
    return copy_expr(checker, new_constant(checker, &WIDE_TYPE, cells[0], expr->span), expr->facts);
}

bool count_cells(Checker *checker, const Symbol *symbol)
{
    if (checker->cells + symbol->type->cells > MAX_CELLS) {
        refuse_at(checker, symbol->span,
                  "with '%s' the model holds more values than the limit of %d", symbol->name,
                  MAX_CELLS);
        return false;
    }
    checker->cells += symbol->type->cells;
    return true;
}

/* `cells` may be NULL for zeros. */
static Variable *new_stored(Checker *checker, const Symbol *symbol, Storage storage,
                            const double *cells)
{
    const Type *type = symbol->type;
    if (!count_cells(checker, symbol))
        return NULL;
    const char *name = checker->process_name ? arena_printf(checker->arena, "%s.%s",
                                                            checker->process_name, symbol->name)
                                             : symbol->name;
    Variable *variable = new_variable(checker, name, type, storage, symbol->span);
    int32_t *initial = ARENA_NEW(checker->arena, int32_t, type->cells);
    for (uint32_t i = 0; cells && i < type->cells; i++) {
        TypeKind kind = leaf_type(type, i)->kind;
        initial[i] = kind == TYPE_DOUBLE ? 0 : (int32_t)cells[i];
        if (kind == TYPE_CLOCK && cells[i] != trunc(cells[i]) && checker->variables)
            checker->unsupported = "clocks that start at a fraction";
    }
    variable->initial = initial;
    if (cells && storage == STORAGE_CONSTANT && type_holds(type, TYPE_DOUBLE))
        variable->reals = cells;
    if (checker->variables)
        g_ptr_array_add(checker->variables, variable);
    return variable;
}

static const char *value_words(Checker *checker, const Symbol *symbol)
{
    return arena_printf(checker->arena, "the value of '%s'", symbol->name);
}

static const char OPAQUE_START[] = "initial values that are random or come from a library";

static bool is_opaque(const Expr *value)
{
    return value && (value->facts & (FACT_OPAQUE | FACT_STATE | FACT_WRITES)) == FACT_OPAQUE;
}

/* Doubles have no symbolic meaning anyway, so how they start does not matter. */
static void start_opaque(Checker *checker, const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    if (type->kind != TYPE_DOUBLE && checker->variables)
        checker->unsupported = OPAQUE_START;
}

void define_constant(Checker *checker, Symbol *symbol, const Expr *value)
{
    const Type *type = symbol->type;
    if (is_opaque(value)) {
        symbol->value = new_foreign(checker, OPAQUE_START, type, symbol->span, 1, &value);
        return;
    }
    uint32_t facts = (value ? value->facts : FACT_UNKNOWN) | facts_of_type(type);
    facts &= FACT_UNKNOWN | FACT_ENUMERATED;
    const double *cells =
        value ? constant_cells(checker, value, type, value_words(checker, symbol)) : NULL;
    if (value && !cells)
        return;
    if (cells && !(facts & FACT_UNKNOWN) && !is_aggregate(type)) {
        symbol->value =
            copy_expr(checker, new_constant(checker, type, cells[0], symbol->span), facts);
        return;
    }
    const Variable *variable =
        facts & FACT_UNKNOWN
            ? new_variable(checker, symbol->name, type, STORAGE_CONSTANT, symbol->span)
            : new_stored(checker, symbol, STORAGE_CONSTANT, cells);
    if (variable)
        symbol->value = new_reference(checker, variable, facts, symbol->span);
}

/* Zero in each cell whose range has it, else the lowest value; NULL if that is zero for all. */
static double *default_cells(Checker *checker, const Symbol *symbol)
{
    const Type *type = symbol->type, *element = type;
    while (element->kind == TYPE_ARRAY)
        element = element->element;
    double *cells = NULL;
    for (uint32_t i = 0; i < (cells ? type : element)->cells; i++) {
        const Type *leaf = leaf_type(type, i);
        if (leaf->low <= 0 && leaf->high >= 0)
            continue;
        if (!cells && !checker->routine)
            warn_at(checker, RULE_NO_INITIALISER, symbol->span,
                    "'%s' has no initialiser and 0 is outside its range, so it starts at %d",
                    symbol->name, leaf->low);
        if (!cells)
            cells = ARENA_NEW(checker->arena, double, type->cells);
        cells[i] = leaf->low;
    }
    return cells;
}

const Expr *default_value(Checker *checker, const Symbol *symbol)
{
    const double *cells = default_cells(checker, symbol);
    if (!cells)
        return NULL;
    if (!is_aggregate(symbol->type))
        return new_constant(checker, symbol->type, cells[0], symbol->span);
    Variable *variable = new_stored(checker, symbol, STORAGE_CONSTANT, cells);
    if (!variable)
        return NULL;
    variable->helper = true;
    return new_reference(checker, variable, 0, symbol->span);
}

void define_variable(Checker *checker, Symbol *symbol, Storage storage, const Expr *value)
{
    const double *cells = NULL;
    if (is_opaque(value))
        start_opaque(checker, symbol->type);
    else if (value)
        cells = constant_cells(checker, value, symbol->type, value_words(checker, symbol));
    else
        cells = default_cells(checker, symbol);
    const Variable *variable = new_stored(checker, symbol, storage, cells);
    if (variable)
        symbol->value =
            new_reference(checker, variable, FACT_STATE | FACT_ASSIGNABLE, symbol->span);
}
