#include "tests/oracle/evaluate.h"

static int refuse(Evaluation *evaluation)
{
    evaluation->failed = true;
    return 0;
}

int term_cell(Evaluation *evaluation, const Term *term)
{
    const Net *net = evaluation->net;
    const Symbol *symbol = &net->symbols[term->value];
    int size = net_shape_size(net, symbol->shape);
    int offset =
        term->a ? term_value(evaluation, term->a) - net_shape_first(net, symbol->shape) : 0;
    if (offset < 0 || offset >= size)
        offset = refuse(evaluation);
    int member = 0;
    if (net_member_count(net, symbol->owner) > 1)
        member = term->b ? term_value(evaluation, term->b) - net->first_id : evaluation->member;
    return symbol->first_cell + member * size + offset;
}

static int8_t *data_of(Evaluation *evaluation, const Term *term)
{
    if (term->kind == TERM_ARGUMENT)
        return evaluation->argument;
    return &evaluation->moment->discrete.cells[term_cell(evaluation, term)];
}

static int store(Evaluation *evaluation, const Term *target, int value)
{
    const Net *net = evaluation->net;
    Moment *moment = evaluation->moment;
    if (net_is_clock(net, target)) {
        g_assert(value >= 0 && value <= net->largest_setting);
        moment->clocks[term_cell(evaluation, target)] = value * moment->unit;
        return value;
    }
    const Symbol argument = {.high = TOP};
    const Symbol *range = target->kind == TERM_ARGUMENT ? &argument : &net->symbols[target->value];
    if (value < range->low || value > range->high)
        return refuse(evaluation);
    *data_of(evaluation, target) = (int8_t)value;
    return value;
}

static bool is_at(Evaluation *evaluation, const Term *term)
{
    const Net *net = evaluation->net;
    int actor = 0;
    while (net->actors[actor].automaton != term->value)
        actor++;
    if (term->b)
        actor += term_value(evaluation, term->b) - net->first_id;
    return evaluation->moment->discrete.places[actor] == term->a->value;
}

static int call(Evaluation *evaluation, const Term *term)
{
    const Routine *routine = &evaluation->net->routines[term->value];
    int8_t copy = (int8_t)term_value(evaluation, term->a);
    Evaluation inner = *evaluation;
    inner.argument = routine->by_reference ? data_of(evaluation, term->a) : &copy;
    int result = term_value(&inner, routine->body);
    evaluation->failed |= inner.failed;
    return result;
}

static bool related(TermKind relation, int64_t a, int64_t b)
{
    switch (relation) {
    case TERM_LESS:
        return a < b;
    case TERM_AT_MOST:
        return a <= b;
    case TERM_AT_LEAST:
        return a >= b;
    case TERM_GREATER:
        return a > b;
    case TERM_EQUAL:
        return a == b;
    default:
        g_assert(relation == TERM_UNEQUAL);
        return a != b;
    }
}

static bool test_clock(Evaluation *evaluation, const Term *term)
{
    const Moment *moment = evaluation->moment;
    int64_t ticks = moment->clocks[term_cell(evaluation, term->a)];
    if (term->b) {
        g_assert(evaluation->net->differences);
        ticks -= moment->clocks[term_cell(evaluation, term->b)];
    }
    int bound = term_value(evaluation, term->c);
    g_assert(ABS(bound) <= evaluation->net->largest_bound);
    return related((TermKind)term->value, ticks, bound * moment->unit);
}

static int over_ids(Evaluation *evaluation, const Term *term)
{
    const Net *net = evaluation->net;
    int sum = 0;
    int holding = 0;
    for (int member = 0; member < net->id_count; member++) {
        evaluation->quantified[term->value] = net->first_id + member;
        int value = term_value(evaluation, term->a);
        sum += value;
        holding += value != 0;
    }
    if (term->kind == TERM_FORALL)
        return holding == net->id_count;
    return term->kind == TERM_EXISTS ? holding > 0 : sum;
}

static int binary(Evaluation *evaluation, const Term *term)
{
    int a = term_value(evaluation, term->a);
    int b = term_value(evaluation, term->b);
    switch (term->kind) {
    case TERM_PLUS:
        return a + b;
    case TERM_MINUS:
        return a - b;
    case TERM_DIVIDE:
        return b ? a / b : refuse(evaluation);
    case TERM_MODULO:
        return b ? a % b : refuse(evaluation);
    case TERM_MINIMUM:
        return MIN(a, b);
    case TERM_SEQUENCE:
        return b;
    default:
        return related(term->kind, a, b);
    }
}

int term_value(Evaluation *evaluation, const Term *term)
{
    if (!term)
        return true;
    switch (term->kind) {
    case TERM_NUMBER:
        return term->value;
    case TERM_ID:
        return evaluation->net->first_id + evaluation->member;
    case TERM_SELECTED:
        return evaluation->selected;
    case TERM_QUANTIFIED:
        return evaluation->quantified[term->value];
    case TERM_ARGUMENT:
    case TERM_SYMBOL:
        return *data_of(evaluation, term);
    case TERM_AT:
        return is_at(evaluation, term);
    case TERM_DEADLOCK:
        return evaluation->deadlocked;
    case TERM_CALL:
        return call(evaluation, term);
    case TERM_CLOCK_TEST:
        return test_clock(evaluation, term);
    case TERM_NOT:
        return !term_value(evaluation, term->a);
    case TERM_CHOICE:
    case TERM_IF:
        return term_value(evaluation, term_value(evaluation, term->a) ? term->b : term->c);
    case TERM_FORALL:
    case TERM_EXISTS:
    case TERM_SUM:
    case TERM_FOR:
        return over_ids(evaluation, term);
    case TERM_AND:
        return term_value(evaluation, term->a) && term_value(evaluation, term->b);
    case TERM_OR:
        return term_value(evaluation, term->a) || term_value(evaluation, term->b);
    case TERM_IMPLY:
        return !term_value(evaluation, term->a) || term_value(evaluation, term->b);
    case TERM_ASSIGN:
        return store(evaluation, term->a, term_value(evaluation, term->b));
    case TERM_INCREMENT:
        return store(evaluation, term->a, term_value(evaluation, term->a) + 1);
    default:
        return binary(evaluation, term);
    }
}
