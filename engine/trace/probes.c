#include "engine/trace/probes.h"

#include "core/model/diagnostic.h"
#include "engine/trace/moment.h"

struct Probes {
    Property property;
    GPtrArray *terms;
    GHashTable *numbers; /* from an Expr to its index among them */
};

Probes *probes_new(const Property *property)
{
    Probes probes = {property ? *property : (Property){0}, g_ptr_array_new(),
                     g_hash_table_new(NULL, NULL)};
    return g_memdup2(&probes, sizeof probes);
}

void probes_free(Probes *probes)
{
    if (!probes)
        return;
    g_ptr_array_unref(probes->terms);
    g_hash_table_unref(probes->numbers);
    g_free(probes);
}

/* Whether it has a single value: a number, a truth value or a time. */
static bool probe_is_possible(const Expr *expr)
{
    TypeKind kind = expr->type->kind;
    return kind == TYPE_INT || kind == TYPE_BOOL || kind == TYPE_SCALAR || kind == TYPE_CLOCK ||
           kind == TYPE_CONSTRAINT;
}

ValueKind probe_kind(const Expr *expr)
{
    TypeKind kind = expr->type->kind;
    return kind == TYPE_CLOCK                             ? VALUE_CLOCK
           : kind == TYPE_BOOL || kind == TYPE_CONSTRAINT ? VALUE_BOOL
                                                          : VALUE_INT;
}

/* A term holds one clock at most, so a sum or difference is read in two halves. */
static bool is_clock_sum(const Expr *expr)
{
    return expr->type->kind == TYPE_CLOCK && expr->kind == EXPR_BINARY &&
           (expr->op == OP_ADD || expr->op == OP_SUBTRACT);
}

void probes_add(Probes *probes, const Expr *expr)
{
    if (is_clock_sum(expr)) {
        probes_add(probes, expr->operands[0]);
        probes_add(probes, expr->operands[1]);
    } else if (probe_is_possible(expr) && !g_hash_table_contains(probes->numbers, expr)) {
        g_hash_table_insert(probes->numbers, (void *)expr, GUINT_TO_POINTER(probes->terms->len));
        g_ptr_array_add(probes->terms, (void *)expr);
    }
}

const Property *probes_property(Probes *probes)
{
    probes->property.terms = (const Expr *const *)probes->terms->pdata;
    probes->property.term_count = probes->terms->len;
    return &probes->property;
}

static RunResult test_condition(Simulator *simulator, const Condition *condition)
{
    Machine *machine = &simulator->expander->machine;
    machine->constraints->len = 0;
    RunResult result = machine_check(machine, condition);
    if (result != RUN_PASSED)
        return result;
    return moment_meets(simulator, simulator->clocks, condition->constraints,
                        condition->constraint_count) &&
                   moment_meets(simulator, simulator->clocks,
                                (const Constraint *)machine->constraints->data,
                                machine->constraints->len)
               ? RUN_PASSED
               : RUN_REJECTED;
}

static RunResult test_formula(Simulator *simulator, const Formula *formula)
{
    if (formula->kind == FORMULA_CONDITION)
        return test_condition(simulator, &formula->condition);
    if (formula->kind == FORMULA_DEADLOCK || formula->kind == FORMULA_NO_DEADLOCK) {
        g_autoptr(GPtrArray) choices = simulator_choices(simulator);
        return (choices->len == 0) == (formula->kind == FORMULA_DEADLOCK) ? RUN_PASSED
                                                                          : RUN_REJECTED;
    }
    RunResult neutral = formula->kind == FORMULA_ALL ? RUN_PASSED : RUN_REJECTED, result = neutral;
    for (uint32_t i = 0; result == neutral && i < formula->part_count; i++)
        result = test_formula(simulator, formula->parts[i]);
    return result;
}

static bool read_term(Simulator *simulator, const Term *term, int64_t *value)
{
    Machine *machine = &simulator->expander->machine;
    RunResult result =
        term->formula ? test_formula(simulator, term->formula) : machine_run(machine, term->code);
    fault_clear(&machine->fault);
    const int32_t *results = machine->memory + simulator->program->results;
    if (result == RUN_FAULTED || (term->timed && simulator->plan->erratic[results[1]]))
        return false;
    *value = term->formula ? result == RUN_PASSED
             : term->timed
                 ? results[0] * simulator->trace->ticks_per_unit + simulator->clocks[results[1]]
                 : results[0];
    return true;
}

static bool read_time(const Probes *probes, Simulator *simulator, const Expr *expr, int64_t *ticks)
{
    if (!probes_read(probes, simulator, expr, ticks))
        return false;
    *ticks *= expr->type->kind == TYPE_CLOCK ? 1 : simulator->trace->ticks_per_unit;
    return true;
}

bool probes_read(const Probes *probes, Simulator *simulator, const Expr *expr, int64_t *value)
{
    void *number;
    if (!is_clock_sum(expr))
        return g_hash_table_lookup_extended(probes->numbers, expr, NULL, &number) &&
               read_term(simulator, &simulator->program->terms[GPOINTER_TO_UINT(number)], value);
    int64_t second;
    if (!read_time(probes, simulator, expr->operands[0], value) ||
        !read_time(probes, simulator, expr->operands[1], &second))
        return false;
    *value += expr->op == OP_ADD ? second : -second;
    return true;
}

void probes_bind(Simulator *simulator, const Variable *variable, int32_t value)
{
    for (uint32_t cell = 0; cell < simulator->program->cell_count; cell++)
        if (simulator->program->cells[cell].variable == variable)
            simulator->expander->machine.memory[cell] = value;
}

static Property *try_formula(const Network *network, const char *start, const char *text,
                             char **reason)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    g_autofree char *formula = g_strconcat(start, text, NULL);
    Property *property = property_new(network, formula, NO_ELEMENT, diagnostics);
    const Diagnostic *error = diagnostics_first_error(diagnostics);
    if (!property && !*reason && error)
        *reason = g_strdup(error->message);
    if (property && !property->predicate)
        g_clear_pointer(&property, property_free);
    return property;
}

Property *property_of_expression(const Network *network, const char *text, bool any_value,
                                 char **reason)
{
    g_autofree char *as_value = NULL;
    *reason = NULL;
    Property *property = any_value ? try_formula(network, "sup: ", text, &as_value) : NULL;
    if (property && (property->term_count != 1 || !probe_is_possible(property->terms[0])))
        g_clear_pointer(&property, property_free);
    if (!property)
        property = try_formula(network, "E<> ", text, reason);
    if (!property && !*reason)
        *reason = g_strdup("that is not an expression");
    return property;
}
