/* Computes constant expressions, which may call functions, by walking their trees.
 * Every cell is a double here, which holds each 32-bit integer exactly. */
#include "core/lang/arithmetic.h"
#include "core/lang/checker.h"

/* A cell of a constant, or else of the stack. */
typedef struct {
    const Variable *constant;
    size_t cell;
} Place;

typedef struct {
    const Variable *variable;
    Place place;
} Binding;

typedef struct {
    Arena *arena;
    Evaluation *outcome;
    GArray *stack, *bindings; /* of double and Binding */
    const Function *function;
    Place result;
    bool returning;
} Machine;

static double value_of(Machine *machine, const Expr *expr);
static Place place_of(Machine *machine, const Expr *expr);
static void run(Machine *machine, const Statement *statement);

static bool failed(const Machine *machine)
{
    return machine->outcome->fault;
}

static void stop(Machine *machine, Span span, const char *fault)
{
    if (!failed(machine)) {
        machine->outcome->fault = fault;
        machine->outcome->span = span;
    }
}

/* False once there is a fault. */
static bool spend(Machine *machine, uint64_t steps, Span span)
{
    if (machine->outcome->steps < steps)
        stop(machine, span, TOO_MANY_STEPS);
    machine->outcome->steps -= MIN(steps, machine->outcome->steps);
    return !failed(machine);
}

static Place allocate(Machine *machine, const Type *type, Span span)
{
    Place place = {NULL, machine->stack->len};
    if (spend(machine, type->cells, span))
        g_array_set_size(machine->stack, place.cell + type->cells);
    return place;
}

static double load(const Machine *machine, Place place)
{
    if (failed(machine))
        return 0;
    if (!place.constant)
        return g_array_index(machine->stack, double, place.cell);
    return place.constant->reals ? place.constant->reals[place.cell]
                                 : place.constant->initial[place.cell];
}

static Place offset(Place place, size_t cells)
{
    return (Place){place.constant, place.cell + cells};
}

static void store(Machine *machine, Place place, const Type *type, double value, Span span)
{
    if (type->kind == TYPE_INT && (value < type->low || value > type->high))
        stop(machine, span,
             arena_printf(machine->arena, "%.0f is outside the range %d to %d", value, type->low,
                          type->high));
    if (!failed(machine))
        g_array_index(machine->stack, double, place.cell) = value;
}

static void assign(Machine *machine, Place target, const Type *type, const Expr *value)
{
    if (!is_aggregate(type)) {
        store(machine, target, type, value_of(machine, value), value->span);
    } else if (value->kind == EXPR_LIST) {
        for (uint32_t i = 0; i < value->operand_count; i++) {
            bool is_array = type->kind == TYPE_ARRAY;
            const Type *part = is_array ? type->element : type->members[i].type;
            assign(machine, offset(target, is_array ? i * part->cells : type->members[i].offset),
                   part, value->operands[i]);
        }
    } else {
        Place source = place_of(machine, value);
        for (uint32_t i = 0; i < type->cells && spend(machine, 1, value->span); i++)
            store(machine, offset(target, i), leaf_type(type, i), load(machine, offset(source, i)),
                  value->span);
    }
}

static void bind(Machine *machine, const Variable *variable, Place place)
{
    g_array_append_vals(machine->bindings, &(Binding){variable, place}, 1);
}

static Place place_of_variable(Machine *machine, const Expr *expr)
{
    if (expr->variable->storage == STORAGE_CONSTANT && expr->variable->initial)
        return (Place){expr->variable, 0};
    for (guint i = machine->bindings->len; i-- > 0;)
        if (g_array_index(machine->bindings, Binding, i).variable == expr->variable)
            return g_array_index(machine->bindings, Binding, i).place;
    stop(machine, expr->span,
         arena_printf(machine->arena, "'%s' is not a constant", expr->variable->name));
    return (Place){0};
}

static Place place_of_element(Machine *machine, const Expr *expr)
{
    const Type *array = expr->operands[0]->type;
    Place place = place_of(machine, expr->operands[0]);
    double index = value_of(machine, expr->operands[1]);
    if (index >= array->low && index <= array->high)
        return offset(place, (size_t)(index - array->low) * array->element->cells);
    stop(machine, expr->span,
         arena_printf(machine->arena, "the index %.0f is outside %d to %d", index, array->low,
                      array->high));
    return place;
}

static Place call(Machine *machine, const Expr *expr)
{
    const Function *function = expr->function;
    Place result = allocate(machine, function->result, expr->span);
    Machine caller = *machine;
    guint stack = machine->stack->len, bindings = machine->bindings->len;
    Place *places = g_new(Place, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->parameters[i];
        if (parameter->storage == STORAGE_REFERENCE) {
            places[i] = place_of(machine, expr->operands[i]);
        } else {
            places[i] = allocate(machine, parameter->type, expr->span);
            assign(machine, places[i], parameter->type, expr->operands[i]);
        }
    }
    for (uint32_t i = 0; i < function->parameter_count; i++)
        bind(machine, function->parameters[i], places[i]);
    g_free(places);
    machine->function = function;
    machine->result = result;
    if (function->body)
        run(machine, function->body);
    else
        stop(machine, expr->span, "the function is in a library");
    if (!failed(machine) && !machine->returning && function->result->kind != TYPE_VOID)
        stop(machine, expr->span, "the function ends without a result");
    *machine = caller;
    g_array_set_size(machine->stack, stack);
    g_array_set_size(machine->bindings, bindings);
    return result;
}

static double operate(Machine *machine, const Expr *expr, double a, double b)
{
    if (expr->type->kind == TYPE_DOUBLE) {
        compute_foreign(expr, (double[]){a, b}, &a);
        return a;
    }
    int32_t result = 0;
    const char *fault = arithmetic_apply(expr->op, (int32_t)a, (int32_t)b, &result);
    if (fault)
        stop(machine, expr->span, fault);
    return result;
}

static Place run_assignment(Machine *machine, const Expr *expr)
{
    Place place = place_of(machine, expr->operands[0]);
    if (expr->op == OP_NONE) {
        assign(machine, place, expr->type, expr->operands[1]);
    } else {
        double value = value_of(machine, expr->operands[1]);
        store(machine, place, expr->type, operate(machine, expr, load(machine, place), value),
              expr->span);
    }
    return place;
}

/* What is no variable gets a temporary, which lasts to the end of the statement. */
static Place place_of(Machine *machine, const Expr *expr)
{
    if (!spend(machine, 1, expr->span))
        return (Place){0};
    switch (expr->kind) {
    case EXPR_VARIABLE:
        return place_of_variable(machine, expr);
    case EXPR_INDEX:
        return place_of_element(machine, expr);
    case EXPR_MEMBER:
        return offset(place_of(machine, expr->operands[0]),
                      expr->operands[0]->type->members[expr->value].offset);
    case EXPR_CONDITIONAL:
        return place_of(machine, expr->operands[value_of(machine, expr->operands[0]) ? 1 : 2]);
    case EXPR_ASSIGN:
        return run_assignment(machine, expr);
    case EXPR_CALL:
        return call(machine, expr);
    default:
        break;
    }
    Place place = allocate(machine, expr->type, expr->span);
    if (is_aggregate(expr->type) && expr->kind != EXPR_LIST)
        stop(machine, expr->span, "it is not a constant");
    else
        assign(machine, place, expr->type, expr);
    return place;
}

static bool aggregates_equal(Machine *machine, const Expr *a, const Expr *b)
{
    Place left = place_of(machine, a), right = place_of(machine, b);
    for (uint32_t i = 0; i < a->type->cells && spend(machine, 1, a->span); i++)
        if (load(machine, offset(left, i)) != load(machine, offset(right, i)))
            return false;
    return true;
}

static double value_of_binary(Machine *machine, const Expr *expr)
{
    if (is_aggregate(expr->operands[0]->type))
        return aggregates_equal(machine, expr->operands[0], expr->operands[1]) ==
               (expr->op == OP_EQUAL);
    double a = value_of(machine, expr->operands[0]);
    if (a ? expr->op == OP_OR : expr->op == OP_AND || expr->op == OP_IMPLY)
        return expr->op != OP_AND;
    return operate(machine, expr, a, value_of(machine, expr->operands[1]));
}

static double value_of_quantifier(Machine *machine, const Expr *expr)
{
    const Type *range = expr->variable->type;
    Place place = allocate(machine, range, expr->span);
    bind(machine, expr->variable, place);
    double total = expr->op == OP_AND;
    for (int64_t i = range->low; i <= range->high && !failed(machine); i++) {
        store(machine, place, range, (double)i, expr->span);
        total = operate(machine, expr, total, value_of(machine, expr->operands[0]));
        if (expr->op != OP_ADD && total == (expr->op == OP_OR))
            break;
    }
    g_array_set_size(machine->bindings, machine->bindings->len - 1);
    return total;
}

static double value_of_foreign(Machine *machine, const Expr *expr)
{
    double operands[3] = {0}, result = 0;
    for (uint32_t i = 0; i < MIN(expr->operand_count, G_N_ELEMENTS(operands)); i++)
        operands[i] = value_of(machine, expr->operands[i]);
    if (compute_foreign(expr, operands, &result))
        return result;
    stop(machine, expr->span, "its value cannot be computed");
    return 0;
}

static double value_of(Machine *machine, const Expr *expr)
{
    if (!spend(machine, 1, expr->span))
        return 0;
    switch (expr->kind) {
    case EXPR_NUMBER:
        return expr->value;
    case EXPR_UNARY:
        return operate(machine, expr, value_of(machine, expr->operands[0]), 0);
    case EXPR_BINARY:
        return value_of_binary(machine, expr);
    case EXPR_QUANTIFIER:
        return value_of_quantifier(machine, expr);
    case EXPR_FOREIGN:
        return value_of_foreign(machine, expr);
    case EXPR_POSTFIX: {
        Place place = place_of(machine, expr->operands[0]);
        double old = load(machine, place);
        int32_t next = 0;
        arithmetic_apply(OP_ADD, (int32_t)old, expr->value, &next);
        store(machine, place, expr->type, next, expr->span);
        return old;
    }
    case EXPR_SEQUENCE:
        for (uint32_t i = 0; i + 1 < expr->operand_count; i++)
            value_of(machine, expr->operands[i]);
        return value_of(machine, expr->operands[expr->operand_count - 1]);
    case EXPR_PICK:
    case EXPR_AT:
    case EXPR_DEADLOCK:
    case EXPR_RATE:
        stop(machine, expr->span, "it is not a constant");
        return 0;
    default: {
        Place place = place_of(machine, expr);
        return expr->type->kind == TYPE_VOID ? 0 : load(machine, place);
    }
    }
}

static bool test(Machine *machine, const Expr *expr)
{
    guint stack = machine->stack->len;
    bool holds = value_of(machine, expr) != 0;
    g_array_set_size(machine->stack, stack);
    return holds && !failed(machine);
}

static void run_loop(Machine *machine, const Statement *loop)
{
    for (bool first = loop->kind == STATEMENT_DO_WHILE; first || test(machine, loop->expr);
         first = false) {
        run(machine, loop->children[0]);
        if (machine->returning)
            return;
        if (loop->step)
            test(machine, loop->step);
    }
}

static void run_for_each(Machine *machine, const Statement *loop)
{
    const Type *range = loop->variable->type;
    Place place = allocate(machine, range, loop->span);
    bind(machine, loop->variable, place);
    for (int64_t i = range->low; i <= range->high && !failed(machine) && !machine->returning; i++) {
        store(machine, place, range, (double)i, loop->span);
        run(machine, loop->children[0]);
    }
}

static void run(Machine *machine, const Statement *statement)
{
    if (machine->returning || !spend(machine, 1, statement->span))
        return;
    guint stack = machine->stack->len, bindings = machine->bindings->len;
    switch (statement->kind) {
    case STATEMENT_DECLARE: {
        Place place = allocate(machine, statement->variable->type, statement->span);
        if (statement->expr)
            assign(machine, place, statement->variable->type, statement->expr);
        bind(machine, statement->variable, place);
        return;
    }
    case STATEMENT_BLOCK:
        for (uint32_t i = 0; i < statement->child_count; i++)
            run(machine, statement->children[i]);
        break;
    case STATEMENT_EXPR:
        test(machine, statement->expr);
        break;
    case STATEMENT_IF: {
        uint32_t branch = test(machine, statement->expr) ? 0 : 1;
        if (branch < statement->child_count)
            run(machine, statement->children[branch]);
        break;
    }
    case STATEMENT_WHILE:
    case STATEMENT_DO_WHILE:
        run_loop(machine, statement);
        break;
    case STATEMENT_FOR_EACH:
        run_for_each(machine, statement);
        break;
    case STATEMENT_RETURN:
        if (statement->expr)
            assign(machine, machine->result, machine->function->result, statement->expr);
        machine->returning = true;
        break;
    case STATEMENT_ASSERT:
        if (!test(machine, statement->expr))
            stop(machine, statement->span, "an assertion fails");
        break;
    }
    g_array_set_size(machine->stack, stack);
    g_array_set_size(machine->bindings, bindings);
}

bool evaluate_constant(Arena *arena, const Expr *expr, double *cells, Evaluation *evaluation)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, TRUE, sizeof(double));
    g_autoptr(GArray) bindings = g_array_new(FALSE, FALSE, sizeof(Binding));
    Machine machine = {.arena = arena, .outcome = evaluation, .stack = stack, .bindings = bindings};
    if (!is_aggregate(expr->type)) {
        cells[0] = value_of(&machine, expr);
        return !failed(&machine);
    }
    Place place = place_of(&machine, expr);
    for (uint32_t i = 0; i < expr->type->cells; i++)
        cells[i] = load(&machine, offset(place, i));
    return !failed(&machine);
}
