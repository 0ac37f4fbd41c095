#include "engine/monitor/product.h"

#include "engine/search/admission.h"
#include "engine/step/predicate.h"

typedef struct {
    uint32_t state, turn;
} Phase;

static const Packing *phase_packing(const Product *product)
{
    return &product->plan->packings[product->plan->program->monitor_cell];
}

static int32_t phase_number(const Product *product, Phase phase)
{
    return (int32_t)(phase.state * (product->accepting_turn + 1) + phase.turn);
}

static Phase phase_in(const Product *product, const Word *state)
{
    uint32_t number = (uint32_t)packing_read(phase_packing(product), state);
    return (Phase){number / (product->accepting_turn + 1), number % (product->accepting_turn + 1)};
}

static Phase phase_of(const Product *product, Ref node)
{
    return phase_in(product, node_state(&product->store, store_node(&product->store, node)));
}

static bool waits_for_period(const Product *product, uint32_t turn)
{
    return turn > product->first_period_turn && turn < product->accepting_turn;
}

static bool waits_for_process(const Product *product, uint32_t turn)
{
    return turn >= product->first_process_turn && turn < product->first_period_turn;
}

static ClockLimit limit_of(Constraint constraint)
{
    int32_t value = (int32_t)bound_value(constraint.bound);
    return constraint.left ? (ClockLimit){constraint.left, NO_LIMIT, value}
                           : (ClockLimit){constraint.right, -value, NO_LIMIT};
}

static void limit_clock(Frame *frame, Constraint constraint, bool is_read)
{
    ClockLimit limit = limit_of(constraint);
    uint32_t slot = frame->map.slots[limit.clock];
    if (!slot)
        return;
    frame->limits.lower[slot] = is_read ? limit.lower : NO_LIMIT;
    frame->limits.upper[slot] = is_read ? limit.upper : NO_LIMIT;
}

/* A clock that is reset before it is read tells no zones apart. */
static void limit_clocks(const Product *product, Frame *frame, Phase phase)
{
    limit_clock(frame, product->test, buchi_reads_clock(product->buchi, phase.state));
    limit_clock(frame, product->period, waits_for_period(product, phase.turn));
}

/* In the machine's memory. False after a fault. */
static bool read_conditions(const Product *product, Letter *letter)
{
    Machine *machine = &product->expander->machine;
    const Program *program = machine->program;
    *letter = 0;
    for (Letter left = product->conditions; left; left &= left - 1) {
        int atom = __builtin_ctzll(left);
        Code code = program->terms[product->temporal->atoms[atom].term].code;
        if (machine_run(machine, code) == RUN_FAULTED)
            return false;
        *letter |= machine->memory[program->results] ? LETTER(atom) : 0;
    }
    return true;
}

static Letter read_events(const Product *product)
{
    const Expander *expander = product->expander;
    const Program *program = product->plan->program;
    Letter letter = 0, events = product->temporal->used & ~product->conditions;
    if (!events || !expander->move_count || expander->channel < 0)
        return 0;
    const Cell *cell = &program->cells[program->channels[expander->channel].cell];
    for (; events; events &= events - 1) {
        int number = __builtin_ctzll(events);
        const Atom *atom = &product->temporal->atoms[number];
        if (cell->variable == atom->channel && cell->offset - atom->first_cell < atom->cell_count &&
            (atom->sync == SYNC_SEND || expander->move_count > 1))
            letter |= LETTER(number);
    }
    return letter;
}

static bool takes_part(const Expander *expander, uint32_t process)
{
    for (uint32_t i = 0; i < expander->move_count; i++)
        if (expander->moves[i]->process == process)
            return true;
    return false;
}

/* Passes the turns that the present transition serves, short of the end of a period. */
static uint32_t next_turn(const Product *product, uint32_t turn, uint64_t postponed)
{
    while (turn < product->first_process_turn && !(postponed >> turn & 1))
        turn++;
    while (waits_for_process(product, turn) &&
           takes_part(product->expander, turn - product->first_process_turn))
        turn++;
    return turn + (turn == product->first_period_turn && turn < product->accepting_turn);
}

static bool arrive(Product *product, const Zone *source, Phase phase, Arrow arrow)
{
    Zone *zone = zone_clone(source);
    bool possible =
        (!(arrow.letter & LETTER(ATOM_TESTED)) || zone_constrain(zone, product->test)) &&
        (!arrow.ends_period || zone_constrain(zone, product->period));
    if (possible && arrow.letter & LETTER(ATOM_RESTART))
        zone_reset(zone, limit_of(product->test).clock);
    if (possible && arrow.starts_period)
        zone_reset(zone, product->period.right);
    product->arrow = arrow;
    limit_clocks(product, &product->expander->there, phase);
    bool goes_on =
        !possible || expander_arrive(product->expander, zone, phase_number(product, phase));
    zone_free(zone);
    return goes_on;
}

static bool take_move(Product *product, const Zone *zone, uint32_t turn, Letter letter,
                      const BuchiMove *move)
{
    Arrow arrow = {expander_transition(product->expander), letter | move->clock};
    if (!waits_for_period(product, turn)) {
        turn = next_turn(product, turn == product->accepting_turn ? 0 : turn, move->postponed);
        arrow.starts_period = waits_for_period(product, turn);
        return arrive(product, zone, (Phase){move->target, turn}, arrow);
    }
    bool is_over = zone_bound(zone, 0, product->period.right) <= product->period.bound;
    if (!is_over && !arrive(product, zone, (Phase){move->target, turn}, arrow))
        return false;
    arrow.ends_period = true;
    return arrive(product, zone, (Phase){move->target, product->accepting_turn}, arrow);
}

static bool observe(const Monitor *monitor, Expander *expander, Zone *zone)
{
    Product *product = (Product *)monitor;
    Phase phase = expander->guarded ? phase_in(product, expander->state) : (Phase){0};
    Letter letter;
    if (!read_conditions(product, &letter)) {
        /* The fault comes back when the state is visited, and then has a path. */
        fault_clear(&expander->machine.fault);
        return arrive(product, zone, (Phase){0}, (Arrow){expander_transition(expander)});
    }
    letter |= read_events(product);
    const GArray *moves = buchi_moves(product->buchi, phase.state, letter);
    if (!moves)
        fault_set(&expander->machine.fault, FAULT_GAVE_UP, (Span){0},
                  "the automaton of this formula is too large; check its parts one by one");
    for (uint32_t i = 0; moves && i < moves->len; i++)
        if (!take_move(product, zone, phase.turn, letter, &g_array_index(moves, BuchiMove, i)))
            return false;
    return moves;
}

static Constraint test_of(const Temporal *temporal, Clock clock)
{
    switch (temporal->test) {
    case OP_LESS:
        return (Constraint){clock, 0, bound_below(temporal->bound)};
    case OP_LESS_EQUAL:
        return (Constraint){clock, 0, bound_at_most(temporal->bound)};
    case OP_GREATER:
        return (Constraint){0, clock, bound_below(-(int64_t)temporal->bound)};
    default:
        return (Constraint){0, clock, bound_at_most(-(int64_t)temporal->bound)};
    }
}

static int32_t lesser_positive(int32_t least, ClockLimit limit)
{
    return limit.lower > 0 && (!least || limit.lower < least) ? limit.lower : least;
}

/* Any period will do. The model's least constant follows its unit of time, and keeps lassos short.
 */
static int32_t choose_period(const Program *program)
{
    g_autoptr(Plan) plan = plan_new(program, &(PlanOptions){KEEP_BEHAVIOUR});
    int32_t least = 0;
    for (uint32_t p = 0; p < plan->process_count; p++) {
        for (uint32_t l = 0; l < program->network->processes[p].location_count; l++) {
            const Spot *spot = &plan->spots[p][l];
            least = lesser_positive(least, spot->own_limit);
            for (uint32_t i = 0; i < spot->limit_count; i++)
                least = lesser_positive(least, spot->limits[i]);
        }
    }
    return MAX(least, 1);
}

Product *product_new(Run *run, const Program *program, const Temporal *temporal, Buchi *buchi,
                     bool times_cycles)
{
    Product *product = g_new(Product, 1);
    *product = (Product){{.clock_count = 2, .observe = observe}, run, temporal, buchi};
    product->first_process_turn = buchi_eventuality_count(buchi);
    product->first_period_turn = product->first_process_turn +
                                 (run->settings.weakly_fair ? program->network->process_count : 0);
    product->accepting_turn = product->first_period_turn + (times_cycles ? 2 : 0);
    int64_t phase_count = (int64_t)MOST_BUCHI_STATES * (product->accepting_turn + 1);
    product->monitor.state_count = (int32_t)MIN(phase_count, INT32_MAX);
    product->test = test_of(temporal, program->clock_count);
    product->period = (Constraint){0, program->clock_count + 1,
                                   bound_at_most(times_cycles ? -choose_period(program) : 0)};
    for (unsigned atom = 0; atom < MOST_ATOMS; atom++)
        product->conditions |= temporal->atoms[atom].sync ? 0 : temporal->used & LETTER(atom);

    ClockLimit limits[2];
    PlanOptions options = {KEEP_BEHAVIOUR, .limits = limits, .monitor = &product->monitor,
                           .reduce = !run->settings.reductions_off};
    if (temporal->test)
        limits[options.limit_count++] = limit_of(product->test);
    if (times_cycles)
        limits[options.limit_count++] = limit_of(product->period);
    Plan *plan = product->plan = plan_new(program, &options);
    if (phase_count > INT32_MAX)
        plan->unsupported = "fairness between so many processes";
    product->expander = expander_new(plan, run_kernels(run, plan));
    store_user_init(&product->user, &product->store);
    store_init(&product->store, KEEP_DISTINCT, plan->key_words, plan->state_words, &run->budget, 1);
    return product;
}

void product_free(Product *product)
{
    if (!product)
        return;
    store_user_clear(&product->user);
    store_clear(&product->store);
    expander_free(product->expander);
    plan_free(product->plan);
    g_free(product);
}

static bool visit_node(void *data, Ref node, G_GNUC_UNUSED OfferResult result,
                       G_GNUC_UNUSED const Zone *zone)
{
    Product *product = data;
    return product->visit(product->data, node, &product->arrow);
}

static bool admit(void *data, const Successor *successor)
{
    Product *product = data;
    return admit_zone(&product->user, product->plan, successor->frame,
                      (Offer){.state = successor->state, .zone = successor->zone}, visit_node,
                      product);
}

bool product_start(Product *product, ArrowVisitor *visit, void *data)
{
    product->visit = visit;
    product->data = data;
    return expander_start(product->expander, admit, product);
}

static Zone *load(Product *product, Ref ref)
{
    const Node *node = store_node(&product->store, ref);
    expander_load(product->expander, node_state(&product->store, node));
    limit_clocks(product, &product->expander->here, phase_of(product, ref));
    return expander_zone(product->expander, store_zone(&product->store, node->zone));
}

typedef struct {
    const Expander *expander;
    uint32_t process;
    Federation disabled;
    bool is_ever_enabled;
} Rest;

static bool remove_enabled(void *data, Zone *enabled)
{
    Rest *rest = data;
    if (takes_part(rest->expander, rest->process)) {
        federation_subtract(&rest->disabled, enabled);
        rest->is_ever_enabled = true;
    }
    zone_free(enabled);
    return rest->disabled.first;
}

/* A process's turn also passes at any instant at which it is disabled. If that is so all through
 * the zone, nothing is gained by moving before the turn has passed. */
static bool pass_disabled(Product *product, Zone *zone, Phase phase, bool *must_pass)
{
    Expander *expander = product->expander;
    expander_load_timing(expander);
    if (expander->machine.fault.kind || !frame_settle(&expander->here, zone, false))
        return !expander->machine.fault.kind;
    Rest rest = {expander, phase.turn - product->first_process_turn, federation_of(zone)};
    expander_enabled(expander, zone, remove_enabled, &rest);
    *must_pass = !rest.is_ever_enabled;
    Word *state = expander->next_state;
    for (uint32_t w = 0; w < product->plan->state_words; w++)
        state[w] = expander->state[w];
    phase.turn++;
    packing_write(phase_packing(product), state, phase_number(product, phase));
    product->arrow = (Arrow){0};
    bool goes_on = !expander->machine.fault.kind;
    for (Zone *part = rest.disabled.first; goes_on && part; part = part->next)
        if (frame_settle(&expander->here, part, true))
            goes_on = admit(product,
                            &(Successor){.state = state, .frame = &expander->here, .zone = part});
    federation_clear(&rest.disabled);
    return goes_on;
}

bool product_expand(Product *product, Ref node, ArrowVisitor *visit, void *data)
{
    product->visit = visit;
    product->data = data;
    Zone *zone = load(product, node);
    Phase phase = phase_of(product, node);
    bool must_pass = false;
    bool goes_on = (!waits_for_process(product, phase.turn) ||
                    pass_disabled(product, zone, phase, &must_pass)) &&
                   (must_pass || expander_successors(product->expander, zone, admit, product));
    zone_free(zone);
    return goes_on;
}

/* Takes the zone. Waiting for ever is fair only once no process is enabled any more. */
static TraceEnding ending_in(Product *product, Zone *zone)
{
    Expander *expander = product->expander;
    const SearchSettings *settings = &product->run->settings;
    g_auto(Federation) last = {0};
    federation_add(&last, zone);
    expander_load_timing(expander);
    bool endless = frame_allows_endless_delay(&expander->here);
    if (expander->machine.fault.kind || (settings->ignores_zeno && !endless))
        return ENDING_OPEN;
    if (endless && !settings->weakly_fair)
        return ENDING_ENDLESS_DELAY;
    return keep_deadlocked(expander, &last) && last.first ? ENDING_DEADLOCK : ENDING_OPEN;
}

TraceEnding product_ending(Product *product, Ref node, Letter *repeated)
{
    Zone *zone = load(product, node);
    uint32_t state = phase_of(product, node).state;
    Letter letter;
    if (read_conditions(product, &letter)) {
        *repeated = letter | LETTER(ATOM_RESTART);
        if (buchi_accepts_repetition(product->buchi, state, *repeated))
            return ending_in(product, zone);
        *repeated = letter | LETTER(ATOM_TESTED);
        if (buchi_reads_clock(product->buchi, state) &&
            buchi_accepts_repetition(product->buchi, state, *repeated) &&
            zone_constrain(zone, product->test))
            return ending_in(product, zone);
    }
    zone_free(zone);
    return ENDING_OPEN;
}

bool product_accepts(const Product *product, Ref node)
{
    return phase_of(product, node).turn == product->accepting_turn;
}

bool product_is_decided(const Product *product, Ref node)
{
    return buchi_is_decided(product->buchi, phase_of(product, node).state);
}

void product_finish(Product *product, Ref node)
{
    Expander *expander = product->expander;
    Zone *zone = load(product, node);
    Offer offer = {.state = expander->state,
                   .hash = store_hash(&product->store, expander->state),
                   .zone = zone,
                   .limits = product->plan->diagonals->len ? NULL : &expander->here.limits};
    store_finish(&product->user, &offer, node);
    zone_free(zone);
}
