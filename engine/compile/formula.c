#include "engine/compile/compiler.h"

static const Formula *compile_formula(Compiler *compiler, const Expr *expr, bool negated);

static Formula *formula_new(Compiler *compiler, FormulaKind kind, uint32_t part_count)
{
    Formula *formula = compiler_allocate(compiler, 1, sizeof *formula);
    formula->kind = kind;
    formula->timed = true;
    if (part_count)
        formula->parts = compiler_allocate(compiler, part_count, sizeof(Formula *));
    return formula;
}

static void add_part(Formula *formula, const Formula *part)
{
    ((const Formula **)formula->parts)[formula->part_count++] = part;
}

static const Formula *pair(Compiler *compiler, FormulaKind kind, const Formula *a, const Formula *b)
{
    Formula *formula = formula_new(compiler, kind, 2);
    add_part(formula, a);
    add_part(formula, b);
    return formula;
}

static const Formula *atom(Compiler *compiler, Condition condition, bool timed)
{
    Formula *formula = formula_new(compiler, FORMULA_CONDITION, 0);
    formula->condition = condition;
    formula->timed = timed;
    return formula;
}

static const Formula *compile_clock_atom(Compiler *compiler, const Expr *expr, Operator op)
{
    if (op != OP_NOT_EQUAL)
        return atom(compiler, compile_comparison(compiler, expr, op), true);
    const Formula *below = compile_clock_atom(compiler, expr, OP_LESS);
    return pair(compiler, FORMULA_ANY, below, compile_clock_atom(compiler, expr, OP_GREATER));
}

/* `yes` where the condition holds and `no` elsewhere. */
static const Formula *compile_cases(Compiler *compiler, const Expr *condition, const Formula *yes,
                                    const Formula *no)
{
    yes = pair(compiler, FORMULA_ALL, compile_formula(compiler, condition, false), yes);
    no = pair(compiler, FORMULA_ALL, compile_formula(compiler, condition, true), no);
    return pair(compiler, FORMULA_ANY, yes, no);
}

static const Formula *compile_binary(Compiler *compiler, const Expr *expr, bool negated)
{
    const Expr *a = expr->operands[0], *b = expr->operands[1];
    if (a->type->kind == TYPE_CLOCK || b->type->kind == TYPE_CLOCK)
        return compile_clock_atom(compiler, expr,
                                  negated ? opposite_comparison(expr->op) : expr->op);
    if (expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL || expr->op == OP_XOR) {
        bool differ = (expr->op != OP_EQUAL) != negated;
        const Formula *yes = compile_formula(compiler, b, differ);
        return compile_cases(compiler, a, yes, compile_formula(compiler, b, !differ));
    }
    const Formula *first = compile_formula(compiler, a, negated != (expr->op == OP_IMPLY));
    return pair(compiler, (expr->op == OP_AND) != negated ? FORMULA_ALL : FORMULA_ANY, first,
                compile_formula(compiler, b, negated));
}

static const Formula *compile_quantifier(Compiler *compiler, const Expr *expr, bool negated)
{
    const Type *type = expr->variable->type;
    Formula *formula =
        formula_new(compiler, (expr->op == OP_AND) != negated ? FORMULA_ALL : FORMULA_ANY,
                    (uint32_t)MAX((int64_t)type->high - type->low + 1, 0));
    for (int64_t value = type->low; value <= type->high && !compiler_is_full(compiler); value++) {
        bind_variable(compiler, expr->variable, (int32_t)value);
        add_part(formula, compile_formula(compiler, expr->operands[0], negated));
    }
    unbind_variable(compiler, expr->variable);
    return formula;
}

static const Formula *compile_formula(Compiler *compiler, const Expr *expr, bool negated)
{
    enum { MOST_BLOCKS = 1 << 24 };
    if (compiler->program->memory->len > MOST_BLOCKS)
        compiler->overgrown = true;
    if (compiler_is_full(compiler))
        return formula_new(compiler, FORMULA_ALL, 0);
    if (expr->type->kind != TYPE_CONSTRAINT)
        return atom(compiler, compile_condition(compiler, expr, negated), false);
    switch (expr->kind) {
    case EXPR_DEADLOCK:
        compiler->program->asks_deadlock = true;
        return formula_new(compiler, negated ? FORMULA_NO_DEADLOCK : FORMULA_DEADLOCK, 0);
    case EXPR_UNARY:
        return compile_formula(compiler, expr->operands[0], !negated);
    case EXPR_BINARY:
        return compile_binary(compiler, expr, negated);
    case EXPR_QUANTIFIER:
        return compile_quantifier(compiler, expr, negated);
    case EXPR_CONDITIONAL: {
        const Formula *yes = compile_formula(compiler, expr->operands[1], negated);
        return compile_cases(compiler, expr->operands[0], yes,
                             compile_formula(compiler, expr->operands[2], negated));
    }
    default:
        return atom(compiler, compile_condition(compiler, expr, negated), true);
    }
}

static Predicate compile_predicate(Compiler *compiler, const Expr *expr)
{
    if (!expr)
        return (Predicate){0};
    const Formula *holds = compile_formula(compiler, expr, false);
    return (Predicate){holds, compile_formula(compiler, expr, true)};
}

static Term compile_term(Compiler *compiler, const Expr *expr)
{
    if (expr->type->kind == TYPE_CONSTRAINT)
        return (Term){.formula = compile_formula(compiler, expr, false)};
    Code start = begin_code(compiler);
    Address results = compiler->program->results;
    ClockSum sum = compile_clock_sum(compiler, expr);
    if (!sum.minus.known || sum.minus.number != 0)
        emit_foreign(compiler, expr->span, "the extremes of a difference of clocks");
    emit(compiler, (Instruction){.op = DO_MOVE, results, cell_of(compiler, sum.number)});
    emit(compiler, (Instruction){.op = DO_MOVE, results + 1, cell_of(compiler, sum.plus)});
    return (Term){.code = end_code(compiler, start), .timed = expr->type->kind == TYPE_CLOCK};
}

void compile_property(Compiler *compiler, const Property *property)
{
    Program *program = compiler->program;
    program->predicate = compile_predicate(compiler, property->predicate);
    program->conclusion = compile_predicate(compiler, property->conclusion);
    Term *terms = compiler_allocate(compiler, property->term_count, sizeof *terms);
    for (uint32_t i = 0; i < property->term_count; i++)
        terms[i] = compile_term(compiler, property->terms[i]);
    program->terms = terms;
    program->term_count = property->term_count;
}
