#include "engine/compile/effects.h"

#include "engine/compile/range.h"

struct Walker {
    const Program *program;
    EffectVisitor visitor;
    /* A cell with a current stamp has a range of its own: a temporary in this walk, or a variable
     * that was tested and has not been written since. */
    Range *own;
    uint32_t *stamps;
    uint32_t walk, assumption, next_stamp;
    GHashTable *called; /* entry of each function walked, to whether it may fail */
    bool may_fail;
};

Walker *walker_new(const Program *program, const EffectVisitor *visitor)
{
    Walker *walker = g_new0(Walker, 1);
    walker->program = program;
    walker->visitor = *visitor;
    walker->own = g_new(Range, program->cell_count);
    walker->stamps = g_new0(uint32_t, program->cell_count);
    walker->called = g_hash_table_new(NULL, NULL);
    return walker;
}

void walker_free(Walker *walker)
{
    g_free(walker->own);
    g_free(walker->stamps);
    g_hash_table_unref(walker->called);
    g_free(walker);
}

void walker_forget_calls(Walker *walker)
{
    g_hash_table_remove_all(walker->called);
}

static Range get(const Walker *walker, Address cell)
{
    CellKind kind = walker->program->cells[cell].kind;
    if (kind == CELL_TEMPORARY)
        return walker->stamps[cell] == walker->walk ? walker->own[cell] : RANGE_EMPTY;
    if (kind <= CELL_META && walker->visitor.read)
        walker->visitor.read(walker->visitor.data, cell);
    return walker->stamps[cell] == walker->assumption ? walker->own[cell]
                                                      : walker->program->ranges[cell];
}

static void put(Walker *walker, Address address, Range values, bool certain)
{
    const Cell *cell = &walker->program->cells[address];
    if (cell->kind == CELL_TEMPORARY) {
        walker->own[address] = range_hull(get(walker, address), values);
        walker->stamps[address] = walker->walk;
    } else if (cell->kind <= CELL_LOCAL) {
        walker->stamps[address] = 0;
        if (walker->visitor.write)
            walker->visitor.write(walker->visitor.data, address, values, certain);
    }
}

static void store(Walker *walker, Address address, Range values, bool certain)
{
    const Cell *cell = &walker->program->cells[address];
    walker->may_fail |= !range_within(values, cell->low, cell->high);
    put(walker, address, range_cut(values, cell->low, cell->high), certain);
}

/* The addresses in a cell from which `count` cells exist. A range can hold more than the truth. */
static Range addresses(const Walker *walker, Address cell, int32_t count)
{
    return range_cut(get(walker, cell), walker->program->monitor_cell + 1,
                     (int64_t)walker->program->cell_count - count);
}

static Range load(const Walker *walker, Range from, int32_t offset)
{
    Range values = RANGE_EMPTY;
    FOR_RANGE (address, from)
        values = range_hull(values, get(walker, (Address)address + offset));
    return values;
}

static void store_at(Walker *walker, Range to, int32_t offset, Range values, bool certain)
{
    FOR_RANGE (address, to)
        if (walker->program->cells[address + offset].kind <= CELL_LOCAL)
            store(walker, (Address)address + offset, values, certain && to.low == to.high);
}

static Range clocks(const Walker *walker, Address cell)
{
    return range_cut(get(walker, cell), 0, walker->program->clock_count - 1);
}

static void walk_constraint(Walker *walker, const Instruction *in)
{
    Range lefts = clocks(walker, in->a), rights = clocks(walker, in->b),
          values = get(walker, in->c);
    if (range_is_empty(values) || !walker->visitor.test)
        return;
    int64_t first = (int64_t)in->d * values.low, last = (int64_t)in->d * values.high;
    FOR_RANGE (left, lefts)
        FOR_RANGE (right, rights)
            walker->visitor.test(walker->visitor.data,
                                 &(ClockTest){(Clock)left, (Clock)right, MIN(first, last),
                                              MAX(first, last), in->e, values.step});
}

static void walk_reset(Walker *walker, const Instruction *in, bool certain)
{
    Range targets = clocks(walker, in->a), values = get(walker, in->b);
    Range sources = clocks(walker, in->c);
    walker->may_fail |= !range_within(values, 0, INT32_MAX);
    if (!walker->visitor.reset)
        return;
    FOR_RANGE (clock, targets)
        FOR_RANGE (from, sources)
            walker->visitor.reset(walker->visitor.data,
                                  &(ClockWrite){(Clock)clock, (Clock)from, values,
                                                certain && targets.low == targets.high});
}

static void walk_rate(Walker *walker, const Instruction *in)
{
    Range targets = clocks(walker, in->a);
    Range rates = in->op == DO_RATE ? get(walker, in->b) : (Range){INT32_MIN, INT32_MAX, 1};
    walker->may_fail |= !range_within(rates, 0, 1);
    if (walker->visitor.rate)
        FOR_RANGE (clock, targets)
            walker->visitor.rate(walker->visitor.data, (Clock)clock, rates);
}

static void walk_index(Walker *walker, const Instruction *in)
{
    bool unused = false;
    Range index = get(walker, in->c);
    walker->may_fail |= !range_within(index, in->d, in->e);
    index = range_apply(OP_SUBTRACT, range_cut(index, in->d, in->e), range_of(in->d), &unused);
    index = range_apply(OP_MULTIPLY, index, range_of(in->f), &unused);
    put(walker, in->a, range_apply(OP_ADD, get(walker, in->b), index, &unused), false);
}

static void walk_same(Walker *walker, const Instruction *in)
{
    Range a = addresses(walker, in->b, in->d), b = addresses(walker, in->c, in->d);
    for (int32_t k = 0; k < in->d; k++) {
        load(walker, a, k);
        load(walker, b, k);
        walker->may_fail |=
            !range_is_empty(a) && walker->program->cells[a.low + k].kind == CELL_IGNORED;
    }
    put(walker, in->a, (Range){0, 1, 1}, false);
}

static void walk_instructions(Walker *walker, Code start, bool certain);

static void walk_call(Walker *walker, Code entry, bool certain)
{
    void *key = GUINT_TO_POINTER(entry), *fails;
    walker->assumption = ++walker->next_stamp;
    if (!g_hash_table_lookup_extended(walker->called, key, NULL, &fails)) {
        bool before = walker->may_fail;
        walker->may_fail = false;
        walk_instructions(walker, entry, certain);
        fails = GINT_TO_POINTER(walker->may_fail);
        g_hash_table_insert(walker->called, key, fails);
        walker->may_fail = before;
    }
    walker->may_fail |= fails != NULL;
}

static void walk_instruction(Walker *walker, const Instruction *in, bool certain)
{
    switch (in->op) {
    case DO_MOVE:
        put(walker, in->a, get(walker, in->b), certain);
        break;
    case DO_LOAD:
        put(walker, in->a, load(walker, addresses(walker, in->b, 1), 0), certain);
        break;
    case DO_STORE:
        store(walker, in->a, get(walker, in->b), certain);
        break;
    case DO_STORE_AT:
        store_at(walker, addresses(walker, in->a, 1), 0, get(walker, in->b), certain);
        break;
    case DO_COPY:
        for (int32_t k = 0; k < in->d; k++)
            store_at(walker, addresses(walker, in->a, in->d), k,
                     load(walker, addresses(walker, in->b, in->d), k), certain);
        break;
    case DO_CLEAR:
        for (int32_t k = 0; k < in->d; k++)
            put(walker, in->a + k, range_of(0), certain);
        break;
    case DO_SAME:
        walk_same(walker, in);
        break;
    case DO_CHECK:
        walker->may_fail |= !range_within(get(walker, in->b), in->d, in->e);
        break;
    case DO_ADD:
    case DO_COMPUTE: {
        Operator op = in->op == DO_ADD ? OP_ADD : (Operator)in->d;
        Range result = range_apply(op, get(walker, in->b), get(walker, in->c), &walker->may_fail);
        const Cell *cell = &walker->program->cells[in->a];
        put(walker, in->a, range_cut(result, cell->low, cell->high), certain);
        break;
    }
    case DO_INDEX:
        walk_index(walker, in);
        break;
    case DO_JUMP_EQUAL:
    case DO_JUMP_UNEQUAL:
    case DO_JUMP_LESS:
    case DO_JUMP_AT_MOST:
        get(walker, in->b);
        get(walker, in->c);
        break;
    case DO_CALL:
        walk_call(walker, (Code)in->d, certain);
        break;
    case DO_CONSTRAIN:
        walk_constraint(walker, in);
        break;
    case DO_RESET:
        walk_reset(walker, in, certain);
        break;
    case DO_DISTURB:
    case DO_RATE:
        walk_rate(walker, in);
        break;
    case DO_LOOP:
    case DO_FOREIGN:
    case DO_FAIL:
        walker->may_fail = true;
        break;
    default:
        break;
    }
}

static bool is_last(const Instruction *in)
{
    return in->op == DO_END || in->op == DO_RETURN;
}

static void walk_instructions(Walker *walker, Code start, bool certain)
{
    const Instruction *code = walker->program->code;
    for (Code at = start; !is_last(&code[at]); at++)
        if (code[at].op == DO_LOOP)
            walker->assumption = ++walker->next_stamp;
    Code skipped_until = start;
    for (Code at = start; !is_last(&code[at]); at++) {
        walk_instruction(walker, &code[at], certain && at >= skipped_until);
        if (code[at].op >= DO_JUMP && code[at].op <= DO_JUMP_AT_MOST)
            skipped_until = MAX(skipped_until, (Code)code[at].d);
    }
}

bool walk_code(Walker *walker, Code code, const Condition *given)
{
    walker->walk = ++walker->next_stamp;
    walker->assumption = ++walker->next_stamp;
    walker->may_fail = false;
    for (uint32_t i = 0; given && i < given->test_count; i++) {
        Address cell = given->tests[i].cell;
        bool tested = walker->stamps[cell] == walker->assumption;
        walker->own[cell] = range_passing(
            tested ? walker->own[cell] : walker->program->ranges[cell], &given->tests[i]);
        walker->stamps[cell] = walker->assumption;
    }
    walk_instructions(walker, code, true);
    return walker->may_fail;
}

bool walk_condition(Walker *walker, const Condition *condition)
{
    const EffectVisitor *visitor = &walker->visitor;
    for (uint32_t i = 0; visitor->read && i < condition->test_count; i++)
        visitor->read(visitor->data, condition->tests[i].cell);
    for (uint32_t i = 0; visitor->test && i < condition->constraint_count; i++) {
        const Constraint *c = &condition->constraints[i];
        visitor->test(visitor->data,
                      &(ClockTest){c->left, c->right, bound_value(c->bound), bound_value(c->bound),
                                   !bound_is_strict(c->bound)});
    }
    return condition->code && walk_code(walker, condition->code, condition);
}

bool walk_update(Walker *walker, const Action *action)
{
    /* A receiver's update follows the sender's, which may change what its guard saw. */
    bool guard_holds = action->sync != SYNC_RECEIVE && !walker->program->before_update;
    return walk_code(walker, action->update, guard_holds ? &action->guard : NULL);
}

bool walk_formula(Walker *walker, const Formula *formula)
{
    if (!formula)
        return false;
    bool may_fail = walk_condition(walker, &formula->condition);
    for (uint32_t i = 0; i < formula->part_count; i++)
        may_fail |= walk_formula(walker, formula->parts[i]);
    return may_fail;
}

Range walker_result(const Walker *walker, int which)
{
    return get(walker, walker->program->results + which);
}
