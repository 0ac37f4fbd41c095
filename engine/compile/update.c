#include "engine/compile/compiler.h"

void compile_store(Compiler *compiler, Value address, Value value, Span span)
{
    emit_about(compiler,
               (Instruction){.op = address.known ? DO_STORE : DO_STORE_AT,
                             address.number,
                             cell_of(compiler, value)},
               span, NULL);
}

void compile_copy(Compiler *compiler, Value to, Value from, const Type *type, Span span)
{
    emit_about(compiler,
               (Instruction){DO_COPY, cell_of(compiler, to), cell_of(compiler, from),
                             .d = (int32_t)type->cells},
               span, NULL);
}

void compile_initialiser(Compiler *compiler, Address address, const Type *type, const Expr *expr)
{
    if (expr->kind == EXPR_LIST) {
        bool array = type->kind == TYPE_ARRAY;
        for (uint32_t i = 0; i < expr->operand_count; i++) {
            uint32_t offset = array ? i * type->element->cells : type->members[i].offset;
            compile_initialiser(compiler, address + (Address)offset,
                                array ? type->element : type->members[i].type, expr->operands[i]);
        }
    } else if (is_ignored(type)) {
        compile_effects(compiler, expr);
    } else if (is_aggregate(type)) {
        compile_copy(compiler, known(address), compile_address(compiler, expr), type, expr->span);
    } else {
        compile_store(compiler, known(address), compile_value(compiler, expr), expr->span);
    }
}

static void assign_clock(Compiler *compiler, Value address, const Expr *expr)
{
    const Expr *right = expr->operands[1];
    Address clock = cell_of(compiler, compile_load(compiler, address));
    if (expr->op != OP_NONE || is_ignored(right->type)) {
        bool of_clocks =
            expr->op != OP_NONE || (right->kind == EXPR_FOREIGN && right->operand_count == 1 &&
                                    right->operands[0]->type->kind == TYPE_CLOCK);
        compile_effects(compiler, right);
        emit_about(compiler, (Instruction){.op = DO_DISTURB, clock}, expr->span,
                   of_clocks ? "arithmetic on clocks" : "floating-point numbers");
        return;
    }
    ClockSum sum = compile_clock_sum(compiler, right);
    sum.number = compile_duration(compiler, sum.number, expr->span);
    if (!sum.minus.known || sum.minus.number != 0)
        emit_foreign(compiler, expr->span, "arithmetic on clocks");
    emit_about(
        compiler,
        (Instruction){
            .op = DO_RESET, clock, cell_of(compiler, sum.number), cell_of(compiler, sum.plus)},
        expr->span, NULL);
}

Value compile_assignment(Compiler *compiler, const Expr *expr)
{
    const Expr *left = expr->operands[0], *right = expr->operands[1];
    Value address = compile_address(compiler, left);
    if (is_ignored(left->type)) {
        compile_effects(compiler, right);
    } else if (is_aggregate(left->type)) {
        compile_copy(compiler, address, compile_address(compiler, right), left->type, expr->span);
    } else if (left->type->kind == TYPE_CLOCK) {
        assign_clock(compiler, address, expr);
    } else {
        Value value = compile_value(compiler, right);
        if (expr->op != OP_NONE)
            value = compile_operator(compiler, expr->op, compile_load(compiler, address), value,
                                     expr->span);
        if (expr->op != OP_NONE && left->type->kind == TYPE_BOOL)
            value = compile_operator(compiler, OP_NOT_EQUAL, value, known(0), expr->span);
        compile_store(compiler, address, value, expr->span);
    }
    return address;
}

static Value increment(Compiler *compiler, const Expr *expr, bool keep_old)
{
    Value address = compile_address(compiler, expr->operands[0]);
    Value old = compile_load(compiler, address);
    if (keep_old)
        old = protect(compiler, old, NULL);
    compile_store(compiler, address,
                  compile_operator(compiler, OP_ADD, old, known(expr->value), expr->span),
                  expr->span);
    return old;
}

Value compile_postfix(Compiler *compiler, const Expr *expr)
{
    return increment(compiler, expr, true);
}

static void compile_choice_of_effects(Compiler *compiler, const Expr *expr)
{
    Label otherwise = {0}, done = {0};
    compile_jump_if(compiler, expr->operands[0], false, &otherwise);
    compile_effects(compiler, expr->operands[1]);
    emit_goto(compiler, &done);
    place_label(compiler, &otherwise);
    compile_effects(compiler, expr->operands[2]);
    place_label(compiler, &done);
}

void compile_effects(Compiler *compiler, const Expr *expr)
{
    if (expr->kind != EXPR_SEQUENCE && only_floats(expr_traits(compiler, expr)))
        return;
    if (expr->kind == EXPR_ASSIGN) {
        compile_assignment(compiler, expr);
    } else if (expr->kind == EXPR_CALL) {
        compile_call(compiler, expr);
    } else if (expr->kind == EXPR_CONDITIONAL) {
        compile_choice_of_effects(compiler, expr);
    } else if (expr->kind == EXPR_SEQUENCE || is_ignored(expr->type) ||
               expr->type->kind == TYPE_CLOCK) {
        for (uint32_t i = 0; i < expr->operand_count; i++)
            compile_effects(compiler, expr->operands[i]);
    } else if (expr->kind == EXPR_POSTFIX) {
        increment(compiler, expr, false);
    } else if (is_aggregate(expr->type)) {
        compile_address(compiler, expr);
    } else if (expr->type->kind != TYPE_CONSTRAINT ||
               expr_traits(compiler, expr) & (TRAIT_WRITES_STATE | TRAIT_WRITES_LOCAL)) {
        compile_value(compiler, expr);
    }
}
