#include "tests/oracle/generate.h"

#include "tests/oracle/draw.h"
#include "tests/oracle/solve.h"

/* How often a part of the net has each feature, in per cent. */
typedef struct {
    int urgent_places, committed_places, chains, invariants;
    int syncs, selects, clock_guards, conditions, resets, updates, faults;
} Habits;

static int sometimes(Draw draw, int percent_of_nets, int percent_of_parts)
{
    return draw_chance(draw, percent_of_nets) ? percent_of_parts : 0;
}

static Habits choose_habits(Draw draw)
{
    Habits habits;
    habits.urgent_places = sometimes(draw, 25, 20);
    habits.committed_places = sometimes(draw, 25, 20);
    habits.chains = sometimes(draw, 20, 30);
    habits.invariants = draw_between(draw, 15, 95);
    habits.syncs = draw_between(draw, 15, 60);
    habits.selects = sometimes(draw, 35, 30);
    habits.clock_guards = draw_between(draw, 30, 80);
    habits.conditions = draw.net->cell_counts[SORT_DATA] > 0 ? draw_between(draw, 10, 45) : 3;
    habits.resets = draw_between(draw, 20, 70);
    habits.updates = draw_between(draw, 20, 60);
    /* Whether an update fails in a transition that a priority blocks is left open. */
    habits.faults = net_has_priorities(draw.net) ? 0 : sometimes(draw, 10, 25);
    return habits;
}

static void add_automata(Draw draw, Bias bias)
{
    Net *net = draw.net;
    bool families = draw_chance(draw, 35) || bias == BIAS_SYMMETRIC;
    int count = draw_between(draw, families || draw_chance(draw, 30) ? 1 : 2, families ? 2 : 3);
    int family = families ? draw_between(draw, 0, count - 1) : -1;
    bool two_families = families && net->id_count == 2 && draw_chance(draw, 20);
    bool priorities = draw_chance(draw, 20);
    int priority = 0;
    for (int i = 0; i < count; i++) {
        net_add_automaton(net, i == family || two_families,
                          draw_between(draw, 2, families ? 4 : 5));
        priority += priorities && draw_chance(draw, 70);
        net->automata[i].priority = priority;
    }
}

static int any_owner(Draw draw)
{
    return draw_between(draw, GLOBAL, draw.net->automaton_count - 1);
}

static Shape any_shape(Draw draw, int percent_arrays)
{
    return draw_chance(draw, percent_arrays) ? draw_between(draw, SHAPE_DATA, SHAPE_ID)
                                             : SHAPE_SINGLE;
}

static void add_clocks(Draw draw)
{
    Net *net = draw.net;
    int wanted = draw_between(draw, net->differences ? 2 : 1, draw_chance(draw, 10) ? 4 : 3);
    while (net->cell_counts[SORT_CLOCK] < wanted) {
        Symbol clock = {.sort = SORT_CLOCK, .owner = any_owner(draw)};
        if (clock.owner == GLOBAL)
            clock.shape = any_shape(draw, 12);
        int cells = net_member_count(net, clock.owner) * net_shape_size(net, clock.shape);
        if (net->cell_counts[SORT_CLOCK] + cells <= MAX(wanted, 3))
            net_add_symbol(net, clock);
    }
}

static void add_data(Draw draw)
{
    Net *net = draw.net;
    for (int count = draw_between(draw, draw_chance(draw, 75), 3); count > 0; count--) {
        Symbol data = {.owner = any_owner(draw), .high = TOP};
        data.shape = any_shape(draw, net_member_count(net, data.owner) > 1 ? 0 : 25);
        data.initial = draw_chance(draw, 35) ? draw_between(draw, 1, TOP) : 0;
        data.unread = draw_chance(draw, 15);
        net_add_symbol(net, data);
    }
    if (net->actor_count > net->automaton_count && draw_chance(draw, 55)) {
        int nobody = net->first_id - 1;
        net_add_symbol(net, (Symbol){.owner = draw_chance(draw, 80) ? GLOBAL : any_owner(draw),
                                     .low = nobody,
                                     .high = nobody + net->id_count,
                                     .initial = nobody,
                                     .holds_id = true});
    }
}

static void add_channels(Draw draw)
{
    Net *net = draw.net;
    bool priorities = draw_chance(draw, 20);
    for (int count = draw_between(draw, draw_chance(draw, 60), 2); count > 0; count--) {
        Symbol channel = {.sort = SORT_CHANNEL, .owner = GLOBAL, .shape = any_shape(draw, 25)};
        channel.broadcast = net->actor_count == 1 || draw_chance(draw, 45);
        channel.urgent = draw_chance(draw, 20);
        int first = net->symbols[net_add_symbol(net, channel)].first_cell;
        bool mixed = (channel.shape == SHAPE_DATA || draw.asymmetric) && draw_chance(draw, 50);
        for (int cell = first; priorities && cell < net->cell_counts[SORT_CHANNEL]; cell++)
            net->levels[cell] =
                cell == first || mixed ? draw_between(draw, -1, TOP) : net->levels[first];
    }
}

static Term *draw_statement(Draw draw, int depth)
{
    Net *net = draw.net;
    int choice = depth > 0 ? draw_between(draw, 0, 4) : -1;
    if (choice == 0) {
        int quantifier = draw.quantifiers++;
        return net_term(net, TERM_FOR, quantifier, draw_statement(draw, depth - 1), NULL, NULL);
    }
    if (choice > 0) {
        Term *first = draw_statement(draw, depth - 1);
        Term *second = draw_chance(draw, 60) ? draw_statement(draw, depth - 1) : NULL;
        return choice > 2 ? net_term(net, TERM_IF, 0, draw_condition(draw, 0), first, second)
                          : net_join(net, TERM_SEQUENCE, first, second);
    }
    for (;;) {
        Term *simple = draw_chance(draw, 35) ? draw_clock_setting(draw) : draw_update(draw);
        if (simple)
            return simple;
    }
}

static void add_routines(Draw draw)
{
    Net *net = draw.net;
    draw.in_routine = true;
    for (int count = sometimes(draw, 35, 2); count > 0; count--) {
        Routine routine = {.owner = any_owner(draw)};
        routine.pure = draw_chance(draw, 40);
        routine.by_reference = !routine.pure && draw_chance(draw, 40);
        draw.owner = routine.owner;
        routine.body = routine.pure ? draw_data(draw, 2) : draw_statement(draw, 2);
        net->routines[net->routine_count++] = routine;
    }
}

static Term *draw_updates(Draw draw, const Habits *habits)
{
    Term *updates = draw_chance(draw, habits->faults) ? draw_fault(draw) : NULL;
    for (int rarity = 1; rarity <= 3; rarity += 2) {
        if (draw_chance(draw, habits->updates / rarity))
            updates = net_join(draw.net, TERM_SEQUENCE, updates, draw_update(draw));
        if (draw_chance(draw, habits->resets / rarity))
            updates = net_join(draw.net, TERM_SEQUENCE, updates, draw_clock_setting(draw));
    }
    return updates;
}

/* An increment that only its guard keeps in range. */
static void add_counting(Draw draw, Arc *arc)
{
    Net *net = draw.net;
    Term *counter = draw_symbol(draw, SORT_DATA);
    if (!counter)
        return;
    arc->guard = net_join(net, TERM_AND, arc->guard,
                          net_join(net, TERM_LESS, counter, net_number(net, TOP)));
    arc->update = net_join(net, TERM_SEQUENCE,
                           net_term(net, TERM_INCREMENT, 0, counter, NULL, NULL), arc->update);
}

static Arc draw_arc(Draw draw, const Habits *habits, int from, int to)
{
    Net *net = draw.net;
    Arc arc = {.from = from, .to = to, .select = any_shape(draw, habits->selects)};
    draw.select = arc.select;
    arc.channel = draw_chance(draw, habits->syncs) ? draw_symbol(draw, SORT_CHANNEL) : NULL;
    arc.sends = draw_chance(draw, 50);
    bool urgent = arc.channel && net->symbols[arc.channel->value].urgent;
    if (draw_chance(draw, habits->conditions))
        arc.guard = draw_condition(draw, 1);
    if (!urgent && draw_chance(draw, habits->clock_guards))
        arc.guard = net_join(net, TERM_AND, arc.guard, draw_clock_guard(draw));
    arc.update = draw_updates(draw, habits);
    if ((!arc.channel || arc.sends) && draw_chance(draw, 12))
        add_counting(draw, &arc);
    return arc;
}

/* Some arcs go by way of committed places of their own, with little to stop them there. */
static void add_arc(Draw draw, const Habits *habits, int from, int to)
{
    Automaton *automaton = &draw.net->automata[draw.owner];
    Habits onward = *habits;
    onward.clock_guards = onward.conditions = 10;
    Arc arc = draw_arc(draw, habits, from, to);
    while (automaton->place_count < MAX_PLACES && draw_chance(draw, habits->chains)) {
        arc.to = automaton->place_count++;
        automaton->places[arc.to].kind = PLACE_COMMITTED;
        net_add_arc(draw.net, draw.owner, arc);
        arc = draw_arc(draw, &onward, arc.to, to);
    }
    net_add_arc(draw.net, draw.owner, arc);
}

static void fill_automaton(Draw draw, const Habits *habits)
{
    Automaton *automaton = &draw.net->automata[draw.owner];
    int last = automaton->place_count - 1;
    for (int i = 0; i <= last; i++) {
        Place *place = &automaton->places[i];
        if (draw_chance(draw, habits->urgent_places))
            place->kind = PLACE_URGENT;
        if (draw_chance(draw, i ? habits->committed_places : habits->committed_places / 3))
            place->kind = PLACE_COMMITTED;
        if (draw_chance(draw, habits->invariants))
            place->invariant = draw_invariant(draw);
    }
    for (int to = 1; to <= last; to++)
        add_arc(draw, habits, draw_chance(draw, 70) ? to - 1 : draw_between(draw, 0, to - 1), to);
    if (draw_chance(draw, 80))
        add_arc(draw, habits, last, draw_chance(draw, 70) ? 0 : draw_between(draw, 0, last));
    for (int count = draw_between(draw, 0, 4); count > 0; count--) {
        int from = draw_between(draw, 0, last);
        add_arc(draw, habits, from, draw_between(draw, 0, last));
    }
}

static Net *draw_net(GRand *random, Bias bias)
{
    /* Most put the bounds, or their sums, near the end of 16 bits. */
    static const int scales[] = {7, 1000, 2000, 2700, 4000, 5400, 8000, 1000000};
    Draw draw = {.random = random, .owner = GLOBAL};
    int first_id = draw_between(draw, 0, 1);
    Net *net = draw.net = net_new(first_id, draw_between(draw, 2, TOP + 1));
    draw.asymmetric = draw_chance(draw, 30);
    draw.variable_bounds = draw_chance(draw, 30);
    net->differences = draw_chance(draw, 22) && bias != BIAS_SYMMETRIC;
    net->largest_setting = draw_chance(draw, 30) ? draw_between(draw, 1, TOP) : 0;

    net->twins = draw_chance(draw, 12) ? draw_between(draw, 1, 5) : 0;
    if (draw_chance(draw, 15))
        net->scale = scales[draw_between(draw, 0, G_N_ELEMENTS(scales) - 1)];

    add_automata(draw, bias);
    add_clocks(draw);
    net->largest_bound = draw_between(draw, TOP, net->cell_counts[SORT_CLOCK] < 3 ? 5 : 3);
    add_data(draw);
    add_channels(draw);
    add_routines(draw);
    Habits habits = choose_habits(draw);
    for (draw.owner = 0; draw.owner < net->automaton_count; draw.owner++)
        fill_automaton(draw, &habits);
    /* Questions may then name a constant above all of the net's. */
    net->largest_bound += draw_chance(draw, 30);
    return net;
}

static bool is_lively(const Net *net)
{
    enum { FEW_REGIONS = 150, FEW_STATES = 10 };
    g_autoptr(RegionGraph) graph = regions_new(net, (Refinement){0}, FEW_REGIONS);
    return !graph || (graph->errs && graph->count > 0) || solve_discrete_count(graph) > FEW_STATES;
}

Net *generate_net(GRand *random)
{
    return generate_biased_net(random, BIAS_NONE);
}

/* Half of all random nets get stuck at once. Only a few of those are kept. */
Net *generate_biased_net(GRand *random, Bias bias)
{
    for (;;) {
        Net *net = draw_net(random, bias);
        if (g_rand_int_range(random, 0, 8) == 0 || is_lively(net))
            return net;
        net_free(net);
    }
}

static Term *draw_measure(Draw draw)
{
    draw.asymmetric = true;
    if (draw_chance(draw, 70))
        return draw_symbol(draw, SORT_CLOCK);
    Term *a = draw_data(draw, 1);
    Term *b = draw_chance(draw, 50) ? draw_data(draw, 0) : NULL;
    return net_join(draw.net, draw_between(draw, TERM_PLUS, TERM_MINUS), a, b);
}

static Term *draw_deadlock_predicate(Draw draw, bool negated)
{
    Net *net = draw.net;
    Term *deadlock = net_term(net, TERM_DEADLOCK, 0, NULL, NULL, NULL);
    Term *term =
        net_join(net, TERM_AND, deadlock, draw_chance(draw, 50) ? draw_predicate(draw, 1) : NULL);
    return negated ? net_term(net, TERM_NOT, 0, term, NULL, NULL) : term;
}

Question generate_question(Net *net, GRand *random, QuestionKind kind)
{
    Draw draw = {.net = net, .random = random, .owner = ANY_OWNER};
    draw.asymmetric = draw_chance(draw, 55);
    draw.variable_bounds = draw_chance(draw, 15);
    Question question = {.kind = kind};
    if (kind == ASK_SURVEY)
        return question;
    if (kind <= ASK_INVARIANTLY && draw_chance(draw, 25))
        question.predicate = draw_deadlock_predicate(draw, kind == ASK_INVARIANTLY);
    else if (kind < ASK_SUP || draw_chance(draw, 80))
        question.predicate =
            draw_predicate(draw, draw_between(draw, 0, kind < ASK_LEADS_TO ? 3 : 2));
    /* A narrower goal lies deeper, and is more often out of reach. */
    if ((kind == ASK_POSSIBLY || kind == ASK_EVENTUALLY) && draw_chance(draw, 50))
        question.predicate = net_join(net, TERM_AND, question.predicate, draw_predicate(draw, 0));
    if ((kind == ASK_INVARIANTLY || kind == ASK_POTENTIALLY_ALWAYS) && draw_chance(draw, 50))
        question.predicate = net_join(net, TERM_OR, question.predicate, draw_predicate(draw, 0));
    if (kind == ASK_LEADS_TO)
        question.conclusion = draw_predicate(draw, draw_between(draw, 0, 2));
    if (kind >= ASK_SUP)
        question.measure_count = kind != ASK_BOUNDS && draw_chance(draw, 20) ? MAX_MEASURES : 1;
    for (int i = 0; i < question.measure_count; i++)
        question.measures[i] = draw_measure(draw);
    return question;
}
