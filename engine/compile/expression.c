#include "core/lang/arithmetic.h"
#include "engine/compile/compiler.h"

typedef Value Compile(Compiler *compiler, const Expr *expr);

Value compile_operator(Compiler *compiler, Operator op, Value a, Value b, Span span)
{
    int32_t folded;
    if (a.known && b.known && !arithmetic_apply(op, a.number, b.number, &folded))
        return known(folded);
    if (op == OP_SUBTRACT && b.known && b.number != INT32_MIN) {
        op = OP_ADD;
        b.number = -b.number;
    }
    if (op == OP_ADD && b.known && b.number == 0)
        return a;
    if (op == OP_ADD && a.known && a.number == 0)
        return b;
    Address result = temporary(compiler);
    emit_about(compiler,
               (Instruction){op == OP_ADD ? DO_ADD : DO_COMPUTE, result, cell_of(compiler, a),
                             cell_of(compiler, b), .d = (int32_t)op},
               span, NULL);
    return held_in(result);
}

Value compile_load(Compiler *compiler, Value address)
{
    if (address.known && cell_at(compiler, address.number)->kind == CELL_CONSTANT)
        return known(g_array_index(compiler->initial, int32_t, address.number));
    if (address.known)
        return held_in(address.number);
    Address result = temporary(compiler);
    emit(compiler, (Instruction){.op = DO_LOAD, result, address.number});
    return held_in(result);
}

static void move(Compiler *compiler, Address to, Value value)
{
    emit(compiler, (Instruction){.op = DO_MOVE, to, cell_of(compiler, value)});
}

Value protect(Compiler *compiler, Value value, const Expr *later)
{
    if (value.known || cell_at(compiler, value.number)->kind == CELL_TEMPORARY ||
        (later && !(expr_traits(compiler, later) & (TRAIT_WRITES_STATE | TRAIT_WRITES_LOCAL))))
        return value;
    Address copy = temporary(compiler);
    move(compiler, copy, value);
    return held_in(copy);
}

void compile_check(Compiler *compiler, Value value, const Type *type, Span span,
                   const char *subject)
{
    int32_t low = value.known ? value.number : cell_at(compiler, value.number)->low;
    int32_t high = value.known ? value.number : cell_at(compiler, value.number)->high;
    if (low < type->low || high > type->high)
        emit_about(
            compiler,
            (Instruction){DO_CHECK, .b = cell_of(compiler, value), .d = type->low, .e = type->high},
            span, subject);
}

static const char *root_name(const Expr *expr)
{
    expr = expr_root(expr);
    return expr->kind == EXPR_VARIABLE ? expr->variable->name : "the array";
}

static Value compile_index(Compiler *compiler, const Expr *expr)
{
    const Type *array = expr->operands[0]->type;
    Value base = compile_address(compiler, expr->operands[0]);
    Value index = compile_value(compiler, expr->operands[1]);
    int32_t size = (int32_t)array->element->cells;
    if (index.known && index.number >= array->low && index.number <= array->high)
        return compile_operator(compiler, OP_ADD, base, known((index.number - array->low) * size),
                                expr->span);
    Address result = temporary(compiler);
    emit_about(compiler,
               (Instruction){DO_INDEX, result, cell_of(compiler, base), cell_of(compiler, index),
                             array->low, array->high, size},
               expr->span, root_name(expr));
    return held_in(result);
}

static Value compile_conditional(Compiler *compiler, const Expr *expr, Compile *arm)
{
    Label otherwise = {0}, done = {0};
    Truth truth = compile_branch(compiler, expr->operands[0], false, &otherwise);
    if (truth != DEPENDS)
        return arm(compiler, expr->operands[truth == KNOWN_TRUE ? 1 : 2]);
    Address result = temporary(compiler);
    move(compiler, result, arm(compiler, expr->operands[1]));
    emit_goto(compiler, &done);
    place_label(compiler, &otherwise);
    move(compiler, result, arm(compiler, expr->operands[2]));
    place_label(compiler, &done);
    return held_in(result);
}

static Value compile_pick(Compiler *compiler, const Expr *expr, Compile *arm)
{
    Type choices = {.low = expr->value, .high = expr->value + (int32_t)expr->operand_count - 2};
    Value index = compile_value(compiler, expr->operands[0]);
    if (index.known && index.number >= choices.low && index.number <= choices.high)
        return arm(compiler, expr->operands[1 + index.number - choices.low]);
    compile_check(compiler, index, &choices, expr->span, "the process's argument");
    Address result = temporary(compiler);
    Label done = {0};
    for (uint32_t i = 1; i < expr->operand_count; i++) {
        Label next = {0};
        emit_jump(compiler,
                  (Instruction){DO_JUMP_UNEQUAL, .b = cell_of(compiler, index),
                                .c = cell_of(compiler, known(choices.low + (int32_t)i - 1))},
                  &next);
        move(compiler, result, arm(compiler, expr->operands[i]));
        emit_goto(compiler, &done);
        place_label(compiler, &next);
    }
    place_label(compiler, &done);
    return held_in(result);
}

static Value compile_sequence(Compiler *compiler, const Expr *expr, Compile *last)
{
    for (uint32_t i = 0; i + 1 < expr->operand_count; i++)
        compile_effects(compiler, expr->operands[i]);
    return last(compiler, expr->operands[expr->operand_count - 1]);
}

static bool find_binding(const Compiler *compiler, const Expr *expr, Value *value)
{
    void *found;
    if (expr->kind != EXPR_VARIABLE ||
        !g_hash_table_lookup_extended(compiler->bindings, expr->variable, NULL, &found))
        return false;
    *value = known(GPOINTER_TO_INT(found));
    return true;
}

/* A value with no home of its own gets one, as when it is passed by constant reference. */
static Value give_address(Compiler *compiler, const Expr *expr)
{
    Address home = add_cells(compiler, expr->type, CELL_LOCAL);
    if (is_aggregate(expr->type) && expr->kind != EXPR_LIST)
        emit_foreign(compiler, expr->span, expr->feature);
    else if (is_aggregate(expr->type) || is_ignored(expr->type))
        compile_initialiser(compiler, home, expr->type, expr);
    else {
        g_array_index(compiler->cells, Cell, home).low = INT32_MIN;
        g_array_index(compiler->cells, Cell, home).high = INT32_MAX;
        move(compiler, home, compile_value(compiler, expr));
    }
    return known(home);
}

Value compile_address(Compiler *compiler, const Expr *expr)
{
    Value value;
    switch (expr->kind) {
    case EXPR_VARIABLE:
        if (find_binding(compiler, expr, &value))
            return known(cell_of(compiler, value));
        return (Value){expr->variable->storage != STORAGE_REFERENCE,
                       variable_address(compiler, expr->variable)};
    case EXPR_INDEX:
        return compile_index(compiler, expr);
    case EXPR_MEMBER:
        value = known((int32_t)expr->operands[0]->type->members[expr->value].offset);
        return compile_operator(compiler, OP_ADD, compile_address(compiler, expr->operands[0]),
                                value, expr->span);
    case EXPR_CONDITIONAL:
        return compile_conditional(compiler, expr, compile_address);
    case EXPR_PICK:
        return compile_pick(compiler, expr, compile_address);
    case EXPR_SEQUENCE:
        return compile_sequence(compiler, expr, compile_address);
    case EXPR_ASSIGN:
        return compile_assignment(compiler, expr);
    case EXPR_CALL:
        return is_aggregate(expr->type) ? compile_call(compiler, expr)
                                        : give_address(compiler, expr);
    default:
        return give_address(compiler, expr);
    }
}

static Value compile_truth(Compiler *compiler, const Expr *expr)
{
    Label no = {0}, done = {0};
    Truth truth = compile_branch(compiler, expr, false, &no);
    if (truth != DEPENDS)
        return known(truth == KNOWN_TRUE);
    Address result = temporary(compiler);
    move(compiler, result, known(1));
    emit_goto(compiler, &done);
    place_label(compiler, &no);
    move(compiler, result, known(0));
    place_label(compiler, &done);
    return held_in(result);
}

static Value compile_same(Compiler *compiler, const Expr *expr)
{
    Address a = cell_of(compiler, compile_address(compiler, expr->operands[0]));
    Address b = cell_of(compiler, compile_address(compiler, expr->operands[1]));
    Address same = temporary(compiler);
    emit_about(compiler,
               (Instruction){DO_SAME, same, a, b, .d = (int32_t)expr->operands[0]->type->cells},
               expr->span, "floating-point numbers");
    if (expr->op == OP_EQUAL)
        return held_in(same);
    return compile_operator(compiler, OP_NOT, held_in(same), known(0), expr->span);
}

static Value compile_binary(Compiler *compiler, const Expr *expr)
{
    if (expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_IMPLY)
        return compile_truth(compiler, expr);
    if (is_aggregate(expr->operands[0]->type))
        return compile_same(compiler, expr);
    Value a = protect(compiler, compile_value(compiler, expr->operands[0]), expr->operands[1]);
    Value b = compile_value(compiler, expr->operands[1]);
    return compile_operator(compiler, expr->op, a, b, expr->span);
}

typedef struct {
    const Expr *term;
    Value total;
    bool looping;
} Sum;

static void add_term(Compiler *compiler, void *data)
{
    Sum *sum = data;
    Value term = compile_value(compiler, sum->term);
    Value total = compile_operator(compiler, OP_ADD, sum->total, term, sum->term->span);
    if (sum->looping)
        move(compiler, sum->total.number, total);
    else
        sum->total = total;
}

static Value compile_sum(Compiler *compiler, const Expr *expr)
{
    Sum sum = {expr->operands[0], known(0), !can_unroll(compiler, expr->variable, FEW_COPIES)};
    if (sum.looping) {
        Cell total = {.low = INT32_MIN, .high = INT32_MAX, .kind = CELL_LOCAL};
        sum.total = held_in(add_cell(compiler, total, 0));
        move(compiler, sum.total.number, known(0));
    }
    compile_for_each(compiler, expr->variable, FEW_COPIES, add_term, &sum);
    return sum.total;
}

static Value refuse(Compiler *compiler, const Expr *expr, const char *feature)
{
    emit_foreign(compiler, expr->span, expr->feature ? expr->feature : feature);
    return known(0);
}

Value compile_value(Compiler *compiler, const Expr *expr)
{
    Value value;
    if (is_ignored(expr->type))
        return refuse(compiler, expr, "floating-point numbers");
    if (expr->type->kind == TYPE_CONSTRAINT)
        return refuse(compiler, expr, "a clock constraint used as a number");
    switch (expr->kind) {
    case EXPR_NUMBER:
        return known(expr->value);
    case EXPR_VARIABLE:
    case EXPR_INDEX:
    case EXPR_MEMBER:
    case EXPR_ASSIGN:
        if (find_binding(compiler, expr, &value))
            return value;
        return compile_load(compiler, compile_address(compiler, expr));
    case EXPR_UNARY:
        value = compile_value(compiler, expr->operands[0]);
        return compile_operator(compiler, expr->op, value, known(0), expr->span);
    case EXPR_BINARY:
        return compile_binary(compiler, expr);
    case EXPR_CONDITIONAL:
        return compile_conditional(compiler, expr, compile_value);
    case EXPR_POSTFIX:
        return compile_postfix(compiler, expr);
    case EXPR_SEQUENCE:
        return compile_sequence(compiler, expr, compile_value);
    case EXPR_CALL:
        return compile_call(compiler, expr);
    case EXPR_QUANTIFIER:
        return expr->op == OP_ADD ? compile_sum(compiler, expr) : compile_truth(compiler, expr);
    case EXPR_PICK:
        return compile_pick(compiler, expr, compile_value);
    case EXPR_AT:
        return compile_operator(compiler, OP_EQUAL, held_in(expr->process), known(expr->value),
                                expr->span);
    default:
        return refuse(compiler, expr, "this expression");
    }
}
