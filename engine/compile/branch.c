#include "engine/compile/compiler.h"

static Truth truth_of(bool value)
{
    return value ? KNOWN_TRUE : KNOWN_FALSE;
}

static Truth branch_negated(Compiler *compiler, const Expr *expr, bool sense, Label *target)
{
    Truth truth = compile_branch(compiler, expr, !sense, target);
    return truth == DEPENDS ? DEPENDS : truth_of(truth == KNOWN_FALSE);
}

static Truth branch_on_comparison(Compiler *compiler, Operator op, Value a, Value b, bool sense,
                                  Label *target)
{
    if (a.known && b.known)
        return truth_of(compile_operator(compiler, op, a, b, compiler->origin.span).number);
    if (!sense)
        op = opposite_comparison(op);
    bool swap = op == OP_GREATER || op == OP_GREATER_EQUAL;
    Opcode jump = op == OP_EQUAL                      ? DO_JUMP_EQUAL
                  : op == OP_NOT_EQUAL                ? DO_JUMP_UNEQUAL
                  : op == OP_LESS || op == OP_GREATER ? DO_JUMP_LESS
                                                      : DO_JUMP_AT_MOST;
    emit_jump(compiler,
              (Instruction){jump, .b = cell_of(compiler, swap ? b : a),
                            .c = cell_of(compiler, swap ? a : b)},
              target);
    return DEPENDS;
}

/* A chain of operands, which the first one with the decisive truth ends. */
typedef struct {
    bool decisive, sense;
    Label *target, skip;
    bool depends, decided;
    const Expr *body;
} Junction;

static Label *decisive_exit(Junction *junction)
{
    return junction->decisive == junction->sense ? junction->target : &junction->skip;
}

static void join(Compiler *compiler, Junction *junction, const Expr *operand, bool negated)
{
    if (junction->decided)
        return;
    Truth truth = (negated ? branch_negated : compile_branch)(compiler, operand, junction->decisive,
                                                              decisive_exit(junction));
    junction->depends |= truth == DEPENDS;
    junction->decided = truth == truth_of(junction->decisive);
    if (junction->decided && junction->depends)
        emit_goto(compiler, decisive_exit(junction));
}

static Truth finish(Compiler *compiler, Junction *junction)
{
    if (!junction->depends)
        return truth_of(junction->decided == junction->decisive);
    if (junction->decisive != junction->sense)
        emit_goto(compiler, junction->target);
    place_label(compiler, &junction->skip);
    return DEPENDS;
}

static void join_body(Compiler *compiler, void *data)
{
    Junction *junction = data;
    join(compiler, junction, junction->body, false);
}

Truth compile_branch(Compiler *compiler, const Expr *expr, bool sense, Label *target)
{
    Junction junction = {.decisive = expr->op != OP_AND, .sense = sense, .target = target};
    bool binary = expr->kind == EXPR_BINARY && expr->type->kind != TYPE_CONSTRAINT;
    if (expr->kind == EXPR_UNARY && expr->op == OP_NOT)
        return branch_negated(compiler, expr->operands[0], sense, target);
    if (expr->kind == EXPR_AT)
        return branch_on_comparison(compiler, OP_EQUAL, held_in(expr->process), known(expr->value),
                                    sense, target);
    if (binary && (expr->op == OP_AND || expr->op == OP_OR || expr->op == OP_IMPLY)) {
        join(compiler, &junction, expr->operands[0], expr->op == OP_IMPLY);
        join(compiler, &junction, expr->operands[1], false);
        return finish(compiler, &junction);
    }
    if (expr->kind == EXPR_QUANTIFIER && expr->op != OP_ADD) {
        junction.body = expr->operands[0];
        junction.depends = !can_unroll(compiler, expr->variable, FEW_COPIES);
        compile_for_each(compiler, expr->variable, FEW_COPIES, join_body, &junction);
        return finish(compiler, &junction);
    }
    if (binary && is_comparison(expr) && !is_aggregate(expr->operands[0]->type)) {
        Value a = protect(compiler, compile_value(compiler, expr->operands[0]), expr->operands[1]);
        Value b = compile_value(compiler, expr->operands[1]);
        return branch_on_comparison(compiler, expr->op, a, b, sense, target);
    }
    Value value = compile_value(compiler, expr);
    return branch_on_comparison(compiler, OP_NOT_EQUAL, value, known(0), sense, target);
}

void compile_jump_if(Compiler *compiler, const Expr *expr, bool sense, Label *target)
{
    if (compile_branch(compiler, expr, sense, target) == truth_of(sense))
        emit_goto(compiler, target);
}

static int64_t value_count(const Variable *variable)
{
    return (int64_t)variable->type->high - variable->type->low + 1;
}

bool can_unroll(const Compiler *compiler, const Variable *variable, int64_t most_copies)
{
    return value_count(variable) <= MAX(most_copies / compiler->unrolled, 1);
}

void compile_for_each(Compiler *compiler, const Variable *variable, int64_t most_copies,
                      LoopBody *body, void *data)
{
    const Type *type = variable->type;
    if (can_unroll(compiler, variable, most_copies)) {
        int64_t outside = compiler->unrolled;
        compiler->unrolled *= MAX(value_count(variable), 1);
        for (int64_t value = type->low; value <= type->high; value++) {
            bind_variable(compiler, variable, (int32_t)value);
            body(compiler, data);
        }
        unbind_variable(compiler, variable);
        compiler->unrolled = outside;
        return;
    }
    Address counter = variable_address(compiler, variable);
    Label done = {0};
    emit(compiler, (Instruction){.op = DO_MOVE, counter, cell_of(compiler, known(type->low))});
    Code top = compiler->code->len;
    body(compiler, data);
    branch_on_comparison(compiler, OP_EQUAL, held_in(counter), known(type->high), true, &done);
    emit(compiler, (Instruction){.op = DO_ADD, counter, counter, cell_of(compiler, known(1))});
    emit_about(compiler, (Instruction){DO_LOOP, .d = (int32_t)top}, variable->span,
               compiler->function ? compiler->function->name : NULL);
    place_label(compiler, &done);
}
