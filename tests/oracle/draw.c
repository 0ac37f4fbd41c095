#include "tests/oracle/draw.h"

/* Each draw is a statement of its own or the only one in its call, because C leaves the order of
 * arguments open and a seed must give the same net with every compiler. */

bool draw_chance(Draw draw, int percent)
{
    return g_rand_int_range(draw.random, 0, 100) < percent;
}

int draw_between(Draw draw, int low, int high)
{
    return g_rand_int_range(draw.random, low, high + 1);
}

static Term *number_between(Draw draw, int low, int high)
{
    return net_number(draw.net, draw_between(draw, low, high));
}

static Term *unary(Draw draw, TermKind kind, int value, Term *a)
{
    return net_term(draw.net, kind, value, a, NULL, NULL);
}

static Term *leaf(Draw draw, TermKind kind)
{
    return unary(draw, kind, 0, NULL);
}

static Term *compared(Draw draw, Term *a, Term *b)
{
    return net_join(draw.net, draw_between(draw, TERM_LESS, TERM_UNEQUAL), a, b);
}

static bool in_family(Draw draw)
{
    return draw.owner >= 0 && draw.net->automata[draw.owner].family;
}

static bool has_id(Draw draw)
{
    return draw.asymmetric || draw.quantifiers > 0 || draw.select == SHAPE_ID || in_family(draw);
}

static Term *draw_id(Draw draw)
{
    g_assert(has_id(draw));
    for (;;) {
        if (draw.quantifiers > 0 && draw_chance(draw, 80))
            return unary(draw, TERM_QUANTIFIED, draw_between(draw, 0, draw.quantifiers - 1), NULL);
        if (draw.select == SHAPE_ID && draw_chance(draw, 70))
            return leaf(draw, TERM_SELECTED);
        if (in_family(draw) && draw_chance(draw, 85))
            return leaf(draw, TERM_ID);
        if (draw.asymmetric && draw_chance(draw, 50))
            return number_between(draw, draw.net->first_id,
                                  draw.net->first_id + draw.net->id_count - 1);
    }
}

static bool needs_member(Draw draw, int owner)
{
    return draw.owner == ANY_OWNER && net_member_count(draw.net, owner) > 1;
}

typedef enum { USE_READ, USE_WRITE, USE_AS_ID } Use;

static bool fits(Draw draw, const Symbol *symbol, Sort sort, Use use)
{
    bool in_question = draw.owner == ANY_OWNER;
    if (symbol->sort != sort || symbol->holds_id != (use == USE_AS_ID))
        return false;
    if (symbol->unread && use == USE_READ && !in_question)
        return false;
    if ((symbol->shape == SHAPE_ID || needs_member(draw, symbol->owner)) && !has_id(draw))
        return false;
    return in_question || symbol->owner == GLOBAL || symbol->owner == draw.owner;
}

/* An index that is itself no array element, so that drawing ends. */
static Term *draw_index(Draw draw)
{
    if (draw.select == SHAPE_DATA && draw_chance(draw, 60))
        return leaf(draw, TERM_SELECTED);
    int number = draw_between(draw, 0, draw.net->symbol_count - 1);
    const Symbol *symbol = &draw.net->symbols[number];
    if (symbol->shape == SHAPE_SINGLE && draw.owner != ANY_OWNER &&
        fits(draw, symbol, SORT_DATA, USE_READ))
        return unary(draw, TERM_SYMBOL, number, NULL);
    return number_between(draw, 0, TOP);
}

static Term *draw_use(Draw draw, Sort sort, Use use)
{
    int chosen = 0;
    int candidates = 0;
    for (int i = 0; i < draw.net->symbol_count; i++)
        if (fits(draw, &draw.net->symbols[i], sort, use) &&
            draw_between(draw, 0, candidates++) == 0)
            chosen = i;
    if (candidates == 0)
        return NULL;
    const Symbol *symbol = &draw.net->symbols[chosen];
    Term *term = unary(draw, TERM_SYMBOL, chosen, NULL);
    if (symbol->shape != SHAPE_SINGLE)
        term->a = symbol->shape == SHAPE_ID ? draw_id(draw) : draw_index(draw);
    if (needs_member(draw, symbol->owner))
        term->b = draw_id(draw);
    return term;
}

Term *draw_symbol(Draw draw, Sort sort)
{
    return draw_use(draw, sort, USE_READ);
}

static Term *draw_call(Draw draw, bool pure)
{
    if (draw.net->routine_count == 0)
        return NULL;
    int number = draw_between(draw, 0, draw.net->routine_count - 1);
    const Routine *routine = &draw.net->routines[number];
    if (routine->pure != pure || (routine->owner != GLOBAL && routine->owner != draw.owner))
        return NULL;
    Term *argument = routine->by_reference ? draw_symbol(draw, SORT_DATA) : draw_data(draw, 0);
    return argument ? unary(draw, TERM_CALL, number, argument) : NULL;
}

static Term *draw_data_leaf(Draw draw)
{
    if (draw.select == SHAPE_DATA && draw_chance(draw, 40))
        return leaf(draw, TERM_SELECTED);
    if (draw.in_routine && draw_chance(draw, 40))
        return leaf(draw, TERM_ARGUMENT);
    if (draw.asymmetric && in_family(draw) && draw_chance(draw, 10))
        return net_join(draw.net, TERM_MINUS, leaf(draw, TERM_ID),
                        net_number(draw.net, draw.net->first_id));
    Term *variable = draw_chance(draw, 65) ? draw_symbol(draw, SORT_DATA) : NULL;
    return variable ? variable : number_between(draw, 0, TOP);
}

Term *draw_data(Draw draw, int depth)
{
    Net *net = draw.net;
    if (depth == 0)
        return draw_data_leaf(draw);
    Term *call = draw_chance(draw, 40) ? draw_call(draw, true) : NULL;
    if (call)
        return call;
    Term *a = draw_data(draw, depth - 1);
    Term *b = draw_chance(draw, 50) ? net_number(net, 1) : draw_data(draw, depth - 1);
    switch (draw_between(draw, 0, 7)) {
    case 0:
    case 1:
        return net_join(net, TERM_MODULO, net_join(net, TERM_PLUS, a, b), net_number(net, TOP + 1));
    case 2:
        return net_join(net, TERM_MINIMUM, net_join(net, TERM_PLUS, a, b), net_number(net, TOP));
    case 3:
        return net_join(net, TERM_MINUS, net_number(net, TOP), a);
    case 4:
        return net_term(net, TERM_CHOICE, 0, draw_condition(draw, 0), a, b);
    default:
        return a;
    }
}

static Term *draw_id_or_nobody(Draw draw)
{
    return has_id(draw) && draw_chance(draw, 55) ? draw_id(draw)
                                                 : net_number(draw.net, draw.net->first_id - 1);
}

static Term *draw_id_test(Draw draw, Term *id)
{
    Term *other = draw_id_or_nobody(draw);
    if (draw.asymmetric && draw_chance(draw, 30))
        return compared(draw, id, other);
    return net_join(draw.net, draw_chance(draw, 70) ? TERM_EQUAL : TERM_UNEQUAL, id, other);
}

typedef Term *DrawFormula(Draw draw, int depth);

static Term *draw_compound(Draw draw, int depth, DrawFormula *operand)
{
    int choice = draw_between(draw, 0, 9);
    if (choice < 2 && draw.quantifiers < MAX_QUANTIFIERS) {
        int quantifier = draw.quantifiers++;
        return unary(draw, choice ? TERM_FORALL : TERM_EXISTS, quantifier,
                     operand(draw, depth - 1));
    }
    Term *a = operand(draw, depth - 1);
    if (choice < 4)
        return unary(draw, TERM_NOT, 0, a);
    TermKind kind = choice < 7 ? TERM_AND : choice < 9 ? TERM_OR : TERM_IMPLY;
    return net_join(draw.net, kind, a, operand(draw, depth - 1));
}

Term *draw_condition(Draw draw, int depth)
{
    if (depth > 0 && draw_chance(draw, 35))
        return draw_compound(draw, depth, draw_condition);
    Term *holder = draw_chance(draw, 55) ? draw_use(draw, SORT_DATA, USE_AS_ID) : NULL;
    if (holder)
        return draw_id_test(draw, holder);
    if (draw.owner != ANY_OWNER && has_id(draw) && draw_chance(draw, 8))
        return draw_id_test(draw, draw_id(draw));
    Term *a = draw_chance(draw, 50) ? draw_symbol(draw, SORT_DATA) : NULL;
    a = a ? a : draw_data(draw, depth);
    Term *b = draw_chance(draw, 75) ? number_between(draw, 0, TOP) : draw_data(draw, 0);
    return compared(draw, a, b);
}

static Term *draw_clock_test(Draw draw, TermKind relation, int lowest_bound)
{
    Net *net = draw.net;
    Term *clock = draw_symbol(draw, SORT_CLOCK);
    if (!clock)
        return NULL;
    Term *other = net->differences && draw_chance(draw, 45) ? draw_symbol(draw, SORT_CLOCK) : NULL;
    if (other && other->value == clock->value && !other->a && !other->b)
        other = NULL;
    Term *bound = NULL;
    if (draw.variable_bounds && draw_chance(draw, 40)) {
        bound = draw_data(draw, draw_between(draw, 0, 1));
        if (net->largest_bound > TOP && draw_chance(draw, 50))
            bound = net_join(net, TERM_PLUS, bound, net_number(net, 1));
    } else {
        bound = number_between(draw, other && lowest_bound == 0 ? -2 : lowest_bound,
                               net->largest_bound);
    }
    return net_term(net, TERM_CLOCK_TEST, (int)relation, clock, other, bound);
}

/* Now and then a constraint applies only under a condition, or to every id. */
static Term *draw_constraint(Draw draw, TermKind relation, int lowest_bound)
{
    bool for_all = draw_chance(draw, 4);
    draw.quantifiers += for_all;
    Term *test = draw_clock_test(draw, relation, lowest_bound);
    if (test && draw_chance(draw, 6))
        test = net_join(draw.net, TERM_IMPLY, draw_condition(draw, 0), test);
    return test && for_all ? unary(draw, TERM_FORALL, draw.quantifiers - 1, test) : test;
}

Term *draw_clock_guard(Draw draw)
{
    TermKind relation =
        draw_chance(draw, 20) ? TERM_AT_LEAST : draw_between(draw, TERM_LESS, TERM_EQUAL);
    Term *test = draw_constraint(draw, relation, relation == TERM_LESS && !draw.net->differences);
    return net_join(draw.net, TERM_AND, test,
                    draw_chance(draw, 25) ? draw_clock_guard(draw) : NULL);
}

Term *draw_invariant(Draw draw)
{
    bool strict = draw_chance(draw, 25);
    Term *test =
        draw_constraint(draw, strict ? TERM_LESS : TERM_AT_MOST, strict || draw_chance(draw, 90));
    if (draw_chance(draw, 8))
        return net_join(draw.net, TERM_AND, draw_condition(draw, 0), test);
    return net_join(draw.net, TERM_AND, test, draw_chance(draw, 12) ? draw_invariant(draw) : NULL);
}

Term *draw_clock_setting(Draw draw)
{
    Term *clock = draw_symbol(draw, SORT_CLOCK);
    int largest = draw_chance(draw, 50) ? draw.net->largest_setting : 0;
    Term *value = largest == TOP && draw_chance(draw, 40) ? draw_data(draw, 0)
                                                          : number_between(draw, 0, largest);
    return clock ? net_join(draw.net, TERM_ASSIGN, clock, value) : NULL;
}

Term *draw_update(Draw draw)
{
    Term *call = draw_chance(draw, 60) ? draw_call(draw, false) : NULL;
    if (call)
        return call;
    Term *holder = draw_chance(draw, 50) ? draw_use(draw, SORT_DATA, USE_AS_ID) : NULL;
    if (holder)
        return net_join(draw.net, TERM_ASSIGN, holder, draw_id_or_nobody(draw));
    Term *target = draw.in_routine && draw_chance(draw, 30) ? leaf(draw, TERM_ARGUMENT)
                                                            : draw_use(draw, SORT_DATA, USE_WRITE);
    return target ? net_join(draw.net, TERM_ASSIGN, target, draw_data(draw, 1)) : NULL;
}

Term *draw_fault(Draw draw)
{
    Net *net = draw.net;
    Term *target = draw_use(draw, SORT_DATA, USE_WRITE);
    if (!target)
        return NULL;
    Term *value = draw_data(draw, 0);
    if (net->symbols[target->value].shape == SHAPE_DATA) {
        target->a = net_join(net, TERM_PLUS, draw_data(draw, 0), net_number(net, 1));
        return net_join(net, TERM_ASSIGN, target, value);
    }
    if (draw_chance(draw, 50))
        return unary(draw, TERM_INCREMENT, 0, target);
    Term *divisor = draw_symbol(draw, SORT_DATA);
    return net_join(net, TERM_ASSIGN, target, net_join(net, TERM_DIVIDE, value, divisor));
}

/* Where no id is at hand, it counts the members of a family that are in a place. */
static Term *draw_place_test(Draw draw)
{
    Net *net = draw.net;
    int automaton = draw_between(draw, 0, net->automaton_count - 1);
    Term *at = unary(draw, TERM_AT, automaton,
                     number_between(draw, 0, net->automata[automaton].place_count - 1));
    if (!needs_member(draw, automaton))
        return at;
    if (has_id(draw)) {
        at->b = draw_id(draw);
        return at;
    }
    at->b = leaf(draw, TERM_QUANTIFIED);
    return compared(draw, unary(draw, TERM_SUM, 0, at), net_number(net, 1));
}

Term *draw_predicate(Draw draw, int depth)
{
    if (depth > 0 && draw_chance(draw, 80))
        return draw_compound(draw, depth, draw_predicate);
    int choice = draw_between(draw, 0, 99);
    Term *atom = NULL;
    if (choice < 8)
        atom = leaf(draw, TERM_DEADLOCK);
    else if (choice < 23)
        atom = draw_condition(draw, draw_between(draw, 0, 1));
    else if (choice < 55)
        atom = draw_clock_test(draw, draw_between(draw, TERM_LESS, TERM_UNEQUAL), 0);
    return atom ? atom : draw_place_test(draw);
}
