#include "engine/compile/compiler.h"

/* A condition while it is being compiled. */
typedef struct {
    Code start;
    Label reject;
    unsigned branches;   /* how many branches the present code is inside */
    GArray *constraints; /* those that always apply and need no code */
} Gate;

bool is_comparison(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && expr->op >= OP_LESS && expr->op <= OP_GREATER;
}

Operator opposite_comparison(Operator op)
{
    static const Operator opposites[] = {
        [OP_LESS] = OP_GREATER_EQUAL, [OP_LESS_EQUAL] = OP_GREATER, [OP_EQUAL] = OP_NOT_EQUAL,
        [OP_NOT_EQUAL] = OP_EQUAL,    [OP_GREATER_EQUAL] = OP_LESS, [OP_GREATER] = OP_LESS_EQUAL,
    };
    return opposites[op];
}

static void add_to_sum(Compiler *compiler, ClockSum *sum, const Expr *expr, bool subtract)
{
    if (expr->type->kind != TYPE_CLOCK) {
        sum->number = compile_operator(compiler, subtract ? OP_SUBTRACT : OP_ADD, sum->number,
                                       compile_value(compiler, expr), expr->span);
    } else if (expr->kind == EXPR_BINARY) {
        add_to_sum(compiler, sum, expr->operands[0], subtract);
        add_to_sum(compiler, sum, expr->operands[1], subtract != (expr->op == OP_SUBTRACT));
    } else {
        Value *side = subtract ? &sum->minus : &sum->plus;
        if (!side->known || side->number != 0)
            emit_foreign(compiler, expr->span, "sums of clocks");
        *side = compile_value(compiler, expr);
    }
}

ClockSum compile_clock_sum(Compiler *compiler, const Expr *expr)
{
    ClockSum sum = {known(0), known(0), known(0)};
    add_to_sum(compiler, &sum, expr, false);
    return sum;
}

Value compile_duration(Compiler *compiler, Value units, Span span)
{
    int32_t scale = compiler->program->time_scale, most = INT32_MAX / scale;
    if (scale == 1)
        return units;
    /* An overflow here is ours, so it must not pass for an error of the model. */
    if (!units.known || units.number > most || units.number < -most) {
        Address cell = cell_of(compiler, units);
        Address ends[] = {cell_of(compiler, known(-most)), cell, cell_of(compiler, known(most))};
        for (int i = 0; i < 2; i++) {
            Label fits = {0};
            emit_jump(compiler, (Instruction){DO_JUMP_AT_MOST, .b = ends[i], .c = ends[i + 1]},
                      &fits);
            emit_foreign(compiler, span, "a duration beyond 32 bits at this resolution of time");
            place_label(compiler, &fits);
        }
    }
    return compile_operator(compiler, OP_MULTIPLY, units, known(scale), span);
}

/* left - right is below sign * number, or at most that. */
static void constrain(Compiler *compiler, Gate *gate, Value left, Value right, int sign,
                      Value number, bool weak)
{
    if (gate->branches || !left.known || !right.known || !number.known) {
        emit(compiler,
             (Instruction){DO_CONSTRAIN, cell_of(compiler, left), cell_of(compiler, right),
                           cell_of(compiler, number), .d = sign, .e = weak});
        return;
    }
    Constraint constraint = {(Clock)left.number, (Clock)right.number,
                             bound_below((int64_t)sign * number.number) + weak};
    g_array_append_val(gate->constraints, constraint);
}

static void require_comparison(Compiler *compiler, Gate *gate, const Expr *expr, Operator op)
{
    const Expr *bound = expr->operands[1];
    ClockSum sum = compile_clock_sum(compiler, expr->operands[0]);
    int sign = -1;
    if (bound->type->kind != TYPE_CLOCK && sum.number.known && sum.number.number == 0) {
        sum.number = compile_value(compiler, bound);
        sign = 1;
    } else {
        add_to_sum(compiler, &sum, bound, true);
    }
    sum.number = compile_duration(compiler, sum.number, expr->span);
    if (op == OP_NOT_EQUAL)
        emit_foreign(compiler, expr->span, "a choice between clock constraints in a label");
    if (op == OP_LESS || op == OP_LESS_EQUAL || op == OP_EQUAL)
        constrain(compiler, gate, sum.plus, sum.minus, sign, sum.number, op != OP_LESS);
    if (op == OP_GREATER || op == OP_GREATER_EQUAL || op == OP_EQUAL)
        constrain(compiler, gate, sum.minus, sum.plus, -sign, sum.number, op != OP_GREATER);
}

static void require_rate(Compiler *compiler, const Expr *rate, const Expr *speed)
{
    enum { NO_WHOLE_RATE = -1 };
    if (rate->operands[0]->type->kind != TYPE_CLOCK)
        return;
    Address clock = cell_of(compiler, compile_value(compiler, rate->operands[0]));
    bool whole = speed->type->kind != TYPE_CLOCK && !(expr_traits(compiler, speed) & TRAIT_FLOATS);
    Value value = whole ? compile_value(compiler, speed) : known(NO_WHOLE_RATE);
    emit_about(compiler, (Instruction){.op = DO_RATE, clock, cell_of(compiler, value)}, rate->span,
               "clock rates other than 0 and 1");
}

static void require(Compiler *compiler, Gate *gate, const Expr *expr, bool negated);

/* Requires `expr` unless the truth of `excuse`, which reads no clock, equals `sense`. */
static void require_unless(Compiler *compiler, Gate *gate, const Expr *excuse, bool sense,
                           const Expr *expr, bool negated)
{
    Label excused = {0};
    Truth truth = compile_branch(compiler, excuse, sense, &excused);
    if (truth == (sense ? KNOWN_TRUE : KNOWN_FALSE))
        return;
    gate->branches += truth == DEPENDS;
    require(compiler, gate, expr, negated);
    gate->branches -= truth == DEPENDS;
    place_label(compiler, &excused);
}

static void require_connective(Compiler *compiler, Gate *gate, const Expr *expr, bool negated)
{
    const Expr *a = expr->operands[0], *b = expr->operands[1];
    bool a_negated = negated != (expr->op == OP_IMPLY);
    if ((expr->op == OP_AND) != negated) {
        require(compiler, gate, a, a_negated);
        require(compiler, gate, b, negated);
    } else if (a->type->kind != TYPE_CONSTRAINT) {
        require_unless(compiler, gate, a, !a_negated, b, negated);
    } else if (b->type->kind != TYPE_CONSTRAINT) {
        require_unless(compiler, gate, b, !negated, a, a_negated);
    } else {
        emit_foreign(compiler, expr->span, "a choice between clock constraints in a label");
    }
}

typedef struct {
    Gate *gate;
    const Expr *expr;
    bool negated;
} Requirement;

static void require_body(Compiler *compiler, void *data)
{
    const Requirement *body = data;
    require(compiler, body->gate, body->expr, body->negated);
}

static void require(Compiler *compiler, Gate *gate, const Expr *expr, bool negated)
{
    const Expr *const *operands = expr->operands;
    bool binary = expr->kind == EXPR_BINARY;
    if (expr->type->kind != TYPE_CONSTRAINT) {
        compile_jump_if(compiler, expr, negated, &gate->reject);
    } else if (expr->kind == EXPR_UNARY) {
        require(compiler, gate, operands[0], !negated);
    } else if (binary && (operands[0]->kind == EXPR_RATE || operands[1]->kind == EXPR_RATE)) {
        bool first = operands[0]->kind == EXPR_RATE;
        require_rate(compiler, operands[!first], operands[first]);
    } else if (is_comparison(expr)) {
        require_comparison(compiler, gate, expr,
                           negated ? opposite_comparison(expr->op) : expr->op);
    } else if (binary && expr->op != OP_XOR) {
        require_connective(compiler, gate, expr, negated);
    } else if (expr->kind == EXPR_CONDITIONAL) {
        require_unless(compiler, gate, operands[0], false, operands[1], negated);
        require_unless(compiler, gate, operands[0], true, operands[2], negated);
    } else if (expr->kind == EXPR_QUANTIFIER && (expr->op == OP_AND) != negated) {
        Requirement body = {gate, operands[0], negated};
        compile_for_each(compiler, expr->variable, MANY_COPIES, require_body, &body);
    } else {
        emit_foreign(compiler, expr->span,
                     expr->feature ? expr->feature
                                   : "a choice between clock constraints in a label");
    }
}

/* Whether the instruction rejects by comparing a cell of the state with a constant. */
static bool as_test(const Compiler *compiler, const Instruction *jump, Code reject, Test *test)
{
    if (jump->op <= DO_JUMP || jump->op > DO_JUMP_AT_MOST || (Code)jump->d != reject)
        return false;
    bool cell_first = cell_at(compiler, jump->c)->kind == CELL_CONSTANT;
    Address cell = cell_first ? jump->b : jump->c, constant = cell_first ? jump->c : jump->b;
    if (cell_at(compiler, cell)->kind > CELL_META ||
        cell_at(compiler, constant)->kind != CELL_CONSTANT)
        return false;
    int64_t number = g_array_index(compiler->initial, int32_t, constant), low, high;
    if (jump->op == DO_JUMP_UNEQUAL) {
        low = high = number;
    } else if (jump->op == DO_JUMP_EQUAL) {
        low = number + 1;
        high = low + UINT32_MAX - 1;
    } else {
        int strict = jump->op == DO_JUMP_AT_MOST;
        low = cell_first ? number + strict : INT32_MIN;
        high = cell_first ? INT32_MAX : number - strict;
    }
    *test = (Test){cell, (uint32_t)low, (uint32_t)(high - low)};
    return low <= high;
}

static Gate open_gate(Compiler *compiler)
{
    return (Gate){.start = begin_code(compiler),
                  .constraints = g_array_new(FALSE, FALSE, sizeof(Constraint))};
}

static Condition close_gate(Compiler *compiler, Gate *gate)
{
    Code end = compiler->code->len, code = gate->start;
    emit(compiler, (Instruction){.op = DO_END});
    place_label(compiler, &gate->reject);
    emit(compiler, (Instruction){.op = DO_REJECT});
    GArray *tests = g_array_new(FALSE, FALSE, sizeof(Test));
    const Instruction *instructions = (const Instruction *)compiler->code->data;
    for (Test test; code < end && as_test(compiler, &instructions[code], end + 1, &test); code++)
        g_array_append_val(tests, test);
    if (code == end) {
        g_array_set_size(compiler->code, gate->start);
        code = NO_CODE;
    } else if (instructions[code].op == DO_JUMP && (Code)instructions[code].d == end + 1) {
        g_array_set_size(compiler->code, code = gate->start);
        emit(compiler, (Instruction){.op = DO_REJECT});
        emit(compiler, (Instruction){.op = DO_END});
    }
    Condition condition = {
        .test_count = tests->len, .code = code, .constraint_count = gate->constraints->len};
    condition.tests = compiler_keep(compiler, tests);
    condition.constraints = compiler_keep(compiler, gate->constraints);
    return condition;
}

Condition compile_condition(Compiler *compiler, const Expr *expr, bool negated)
{
    if (!expr)
        return (Condition){0};
    Gate gate = open_gate(compiler);
    require(compiler, &gate, expr, negated);
    return close_gate(compiler, &gate);
}

Condition compile_comparison(Compiler *compiler, const Expr *expr, Operator op)
{
    Gate gate = open_gate(compiler);
    require_comparison(compiler, &gate, expr, op);
    return close_gate(compiler, &gate);
}

bool condition_is_false(const Compiler *compiler, const Condition *condition)
{
    return g_array_index(compiler->code, Instruction, condition->code).op == DO_REJECT;
}
