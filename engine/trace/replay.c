#include "engine/trace/replay.h"

#include <string.h>

#include "engine/step/predicate.h"
#include "engine/trace/narrator.h"

/* A transition may split a zone, so the replay follows several pieces. Each remembers, as a chain
 * of cuts, the constraints that led to it; the chain of one surviving piece decides the delays. */
typedef struct {
    uint32_t previous; /* or NO_CUT */
    uint32_t visit;
    bool on_entry;
    uint32_t first, count; /* in Replay.constraints */
} Cut;
#define NO_CUT UINT32_MAX

typedef struct {
    Zone *zone;
    uint32_t cut;
} Piece;

enum { MOST_PIECES = 4096 };

typedef struct {
    const Claim *claim;
    Expander *expander;
    Narrator narrator;
    GArray *visits, *cuts, *constraints;
    GArray *pieces, *fresh; /* of Piece: in this visit, and as they will be next */
    const Piece *source;    /* the one being expanded */
    Word *next_state;
    bool arrived;  /* the present transition has had a successor */
    bool confined; /* the run is keeping to the claim's predicate */
    Clock watch;   /* our own clock, or 0 */
    bool restart_watch;
} Replay;

static void clear_piece(void *item)
{
    zone_free(((Piece *)item)->zone);
}

static GArray *pieces_new(void)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_array_set_clear_func(pieces, clear_piece);
    return pieces;
}

static uint32_t note_cut(Replay *replay, const Piece *piece, const Zone *part, uint32_t visit,
                         bool on_entry)
{
    Cut cut = {piece->cut, visit, on_entry, replay->constraints->len, 0};
    if (!zone_within(piece->zone, part))
        zone_difference(piece->zone, part, replay->constraints);
    cut.count = replay->constraints->len - cut.first;
    if (!cut.count)
        return piece->cut;
    g_array_append_val(replay->cuts, cut);
    return replay->cuts->len - 1;
}

static void add_fresh(Replay *replay, const Zone *zone, uint32_t cut)
{
    for (uint32_t i = replay->fresh->len; i-- > 0;) {
        const Zone *other = g_array_index(replay->fresh, Piece, i).zone;
        if (zone_within(zone, other))
            return;
        if (zone_within(other, zone))
            g_array_remove_index(replay->fresh, i);
    }
    if (replay->fresh->len == MOST_PIECES)
        return;
    Piece piece = {zone_clone(zone), cut};
    g_array_append_val(replay->fresh, piece);
}

static void take_fresh(Replay *replay)
{
    GArray *old = replay->pieces;
    replay->pieces = replay->fresh;
    replay->fresh = g_array_set_size(old, 0);
}

static void add_parts(Replay *replay, const Piece *piece, const Federation *parts, bool on_entry)
{
    for (const Zone *part = parts->first; part; part = part->next)
        add_fresh(replay, part, note_cut(replay, piece, part, replay->visits->len - 1, on_entry));
}

#define FOR_PIECES(piece, replay)                                                                  \
    for (Piece * (piece) = (Piece *)(replay)->pieces->data;                                        \
         (piece) && (piece) < (Piece *)(replay)->pieces->data + (replay)->pieces->len; (piece)++)

static void cut_pieces(Replay *replay, const Formula *formula, bool on_entry)
{
    FOR_PIECES (piece, replay) {
        g_auto(Federation) parts = federation_of(piece->zone);
        if (formula_cut(formula, replay->expander, &parts))
            add_parts(replay, piece, &parts, on_entry);
        fault_clear(&replay->expander->machine.fault);
    }
    take_fresh(replay);
}

/* With `for_good`, keeps only the values from which the run can stay inside for ever. */
static void let_time_pass(Replay *replay, bool for_good)
{
    Expander *expander = replay->expander;
    if (replay->confined)
        cut_pieces(replay, replay->claim->stay.holds, true);
    FOR_PIECES (piece, replay) {
        Stay stay = {0};
        bool fine =
            !replay->confined || stay_within(replay->claim->stay, expander, piece->zone, &stay);
        frame_settle(&expander->here, piece->zone, true);
        if (!replay->confined)
            add_fresh(replay, piece->zone, piece->cut);
        else if (fine)
            add_parts(replay, piece, for_good ? &stay.lasting : &stay.reached, false);
        federation_clear(&stay.reached);
        federation_clear(&stay.lasting);
        fault_clear(&expander->machine.fault);
    }
    take_fresh(replay);
}

static void add_setting(Visit *visit, ClockSetting setting)
{
    g_array_append_val(visit->settings, setting);
}

static Visit *open_visit(Replay *replay, const Frame *frame)
{
    Visit *visit = visits_add(replay->visits);
    GArray *ends[] = {visit->on_entry, visit->on_exit};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        g_array_append_vals(ends[i], frame->others->data, frame->others->len);
    g_array_append_vals(visit->on_exit, frame->ceilings, frame->ceiling_count);
    g_array_append_vals(visit->stopped, frame->stopped->data, frame->stopped->len);
    visit->can_delay = frame->can_delay;
    visit->has_stopped = frame->has_stopped && frame->can_delay;
    return visit;
}

static void note_arrival(Replay *replay, const Successor *successor)
{
    const Expander *expander = replay->expander;
    const Program *program = expander->plan->program;
    const Machine *machine = &expander->machine;
    Visit *visit = open_visit(replay, successor->frame);
    for (uint32_t i = 0; i < machine->changed_clock_count; i++) {
        const ClockFate *fate = &machine->fates[machine->changed_clocks[i]];
        add_setting(visit, (ClockSetting){machine->changed_clocks[i], fate->from, fate->offset});
    }
    for (Clock clock = 1; !successor->guarded && clock < program->clock_count; clock++)
        add_setting(visit, (ClockSetting){clock, 0, program_clock_start(program, clock)});
    if (replay->restart_watch)
        add_setting(visit, (ClockSetting){.clock = replay->watch});
    if (successor->guarded)
        narrate_step(&replay->narrator, expander);
    memcpy(replay->next_state, successor->state, expander->plan->state_words * sizeof(Word));
    replay->arrived = true;
}

static bool collect_successor(void *data, const Successor *successor)
{
    Replay *replay = data;
    if (!replay->arrived)
        note_arrival(replay, successor);
    if (replay->restart_watch)
        zone_reset(successor->zone, replay->watch);
    add_fresh(replay, successor->zone,
              successor->guarded ? note_cut(replay, replay->source, successor->guarded,
                                            replay->visits->len - 2, false)
                                 : NO_CUT);
    return true;
}

static void move_on(Replay *replay)
{
    take_fresh(replay);
    expander_load(replay->expander, replay->next_state);
    expander_load_timing(replay->expander);
    FOR_PIECES (piece, replay)
        piece->zone->map = &replay->expander->here.map;
}

static void take_transition(Replay *replay, Transition transition)
{
    Expander *expander = replay->expander;
    if (!transition.count) {
        cut_pieces(replay, replay->claim->via ? replay->claim->via : replay->claim->goal, false);
        open_visit(replay, &expander->here);
        narrate_step(&replay->narrator, NULL);
        replay->confined = replay->claim->stay.holds;
        return;
    }
    replay->arrived = false;
    expander->only = &transition;
    FOR_PIECES (piece, replay) {
        replay->source = piece;
        expander_successors(expander, piece->zone, collect_successor, replay);
        fault_clear(&expander->machine.fault);
    }
    expander->only = NULL;
    move_on(replay);
}

static bool ignore_successor(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const Successor *successor)
{
    return true;
}

static bool provoke_fault(Replay *replay, const Zone *zone)
{
    Expander *expander = replay->expander;
    const Formula *formulas[] = {replay->claim->goal, replay->claim->stay.holds};
    const Program *program = expander->plan->program;
    if (!expander_successors(expander, zone, ignore_successor, NULL))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(formulas); i++) {
        g_auto(Federation) part = federation_of(zone);
        if (formulas[i] && !formula_cut(formulas[i], expander, &part))
            return true;
        for (uint32_t t = 0; formulas[i] && part.first && t < program->term_count; t++)
            if (machine_run(&expander->machine, program->terms[t].code) == RUN_FAULTED)
                return true;
    }
    return false;
}

static void cut_to_fault(Replay *replay, Fault *fault)
{
    Expander *expander = replay->expander;
    FOR_PIECES (piece, replay) {
        g_clear_pointer(&expander->fault_zone, zone_free);
        if (!provoke_fault(replay, piece->zone))
            continue;
        g_auto(Federation) where = federation_of(piece->zone);
        if (expander->fault_zone && !zone_intersect(where.first, expander->fault_zone))
            zone_assign(where.first, piece->zone);
        add_parts(replay, piece, &where, false);
        fault_move(fault, &expander->machine.fault);
        break;
    }
    take_fresh(replay);
}

static bool is_deadlocked(Replay *replay, const Piece *piece)
{
    g_auto(Federation) alive = federation_of(piece->zone);
    const Formula no_deadlock = {.kind = FORMULA_NO_DEADLOCK, .timed = true};
    return formula_cut(&no_deadlock, replay->expander, &alive) && !alive.first;
}

/* Whether some clock is bounded from above in these visits, but never reset in them. */
static bool bounds_total_time(const Replay *replay, const Path *path, uint32_t first_visit)
{
    bool *bounded = g_new0(bool, replay->expander->plan->clock_count);
    for (uint32_t k = path->cycle_start; k < path_length(path); k++) {
        Transition transition = path_at(path, k);
        for (uint32_t a = 0; a < transition.count; a++) {
            const Condition *guard = &transition.actions[a]->guard;
            for (uint32_t i = 0; i < guard->constraint_count; i++)
                bounded[guard->constraints[i].left] |= !guard->constraints[i].right;
        }
    }
    const Visit *first = &g_array_index(replay->visits, Visit, first_visit);
    const Visit *end = &g_array_index(replay->visits, Visit, replay->visits->len);
    for (const Visit *visit = first; visit < end; visit++)
        for (uint32_t i = 0; i < visit->on_exit->len; i++)
            bounded[g_array_index(visit->on_exit, Constraint, i).left] |=
                !g_array_index(visit->on_exit, Constraint, i).right;
    for (const Visit *visit = first; visit < end; visit++)
        for (uint32_t i = 0; i < visit->settings->len; i++)
            bounded[g_array_index(visit->settings, ClockSetting, i).clock] = false;
    bool found = memchr(bounded + 1, true, replay->expander->plan->clock_count - 1);
    g_free(bounded);
    return found;
}

/* Two more rounds show that the cycle can go on, and whether time can pass in it. */
static TraceEnding repeat_cycle(Replay *replay, const Path *path)
{
    uint32_t first_visit = replay->visits->len;
    for (int round = 0; round < 2; round++) {
        for (uint32_t k = path->cycle_start; replay->pieces->len && k < path_length(path); k++) {
            replay->restart_watch = round == 0 && k + 1 == path_length(path);
            take_transition(replay, path_at(path, k));
            if (round == 0 || k + 1 < path_length(path))
                let_time_pass(replay, false);
        }
    }
    bool time_passes = false;
    FOR_PIECES (piece, replay)
        time_passes |= zone_bound(piece->zone, replay->watch, 0) > AT_MOST_ZERO;
    return time_passes && !bounds_total_time(replay, path, first_visit) ? ENDING_CYCLE
                                                                        : ENDING_ZENO_CYCLE;
}

static void end_lap(Replay *replay, uint32_t position)
{
    if (replay->claim->lap && replay->claim->lap_end == position)
        cut_pieces(replay, replay->claim->lap, false);
}

static TraceEnding reach_ending(Replay *replay, const Path *path, Fault *fault)
{
    const Formula deadlock = {.kind = FORMULA_DEADLOCK, .timed = true};
    bool asks_deadlock = replay->expander->plan->program->asks_deadlock;
    replay->confined &= path->ending != ENDING_ERROR;
    let_time_pass(replay, path->ending == ENDING_DEADLOCK || path->ending == ENDING_ENDLESS_DELAY);
    end_lap(replay, path_length(path));
    switch (path->ending) {
    case ENDING_GOAL:
        if (replay->claim->goal)
            cut_pieces(replay, replay->claim->goal, false);
        return asks_deadlock ? ENDING_DEADLOCK : ENDING_GOAL;
    case ENDING_DEADLOCK:
        cut_pieces(replay, &deadlock, false);
        break;
    case ENDING_ENDLESS_DELAY:
        if (!frame_allows_endless_delay(&replay->expander->here))
            g_array_set_size(replay->pieces, 0);
        break;
    case ENDING_ERROR:
        cut_to_fault(replay, fault);
        break;
    default:
        return repeat_cycle(replay, path);
    }
    return path->ending;
}

static const Piece *earliest_piece(const Replay *replay)
{
    const Piece *best = (const Piece *)replay->pieces->data;
    FOR_PIECES (piece, replay)
        if (zone_bound(piece->zone, 0, replay->watch) > zone_bound(best->zone, 0, replay->watch))
            best = piece;
    return best;
}

static Trace *narrate(Replay *replay, const Piece *piece, uint32_t shown)
{
    for (uint32_t number = piece ? piece->cut : NO_CUT; number != NO_CUT;) {
        const Cut *cut = &g_array_index(replay->cuts, Cut, number);
        const Visit *visit = &g_array_index(replay->visits, Visit, cut->visit);
        g_array_append_vals(cut->on_entry ? visit->on_entry : visit->on_exit,
                            &g_array_index(replay->constraints, Constraint, cut->first),
                            cut->count);
        number = cut->previous;
    }
    Timing timing;
    Trace *trace = NULL;
    if (timing_solve(replay->visits, replay->expander->plan->clock_count, replay->claim->fastest,
                     &timing))
        trace = narrator_finish(&replay->narrator, replay->visits, &timing, shown);
    g_free(timing.delays);
    return trace;
}

static Trace *follow(Replay *replay, const Path *path, Fault *fault)
{
    Expander *expander = replay->expander;
    Trace *trace = replay->narrator.trace;
    if (!expander_start(expander, collect_successor, replay)) {
        fault_move(fault, &expander->machine.fault);
        note_arrival(replay, &(Successor){.state = expander->state, .frame = &expander->here});
        trace->ending = ENDING_ERROR;
        return path->ending == ENDING_ERROR ? narrate(replay, NULL, 0) : NULL;
    }
    move_on(replay);
    for (uint32_t k = 0; replay->pieces->len && k < path_length(path); k++) {
        if (replay->claim->via_on_entry && !path_at(path, k).count)
            cut_pieces(replay, replay->claim->via, true);
        let_time_pass(replay, false);
        if (replay->claim->when && replay->claim->when[k])
            cut_pieces(replay, replay->claim->when[k], false);
        end_lap(replay, k);
        replay->restart_watch = replay->claim->lap && replay->claim->lap_start == k + 1;
        take_transition(replay, path_at(path, k));
    }
    if (replay->pieces->len)
        trace->ending = reach_ending(replay, path, fault);
    if (!replay->pieces->len)
        return NULL;
    const Piece *piece = earliest_piece(replay);
    if (path->ending == ENDING_GOAL && trace->ending == ENDING_DEADLOCK &&
        !is_deadlocked(replay, piece))
        trace->ending = ENDING_GOAL;
    bool lasso = path->ending == ENDING_CYCLE;
    trace->cycle_start = lasso ? path->cycle_start : 0;
    return narrate(replay, piece, path_length(path) + !lasso);
}

static Trace *replay_with(const Plan *plan, const ZoneKernels *kernels, const Path *path,
                          const Claim *claim, Fault *fault, bool *overflowed)
{
    g_autoptr(Expander) expander = expander_new(plan, kernels);
    g_autoptr(GArray) visits = visits_new();
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(Cut));
    g_autoptr(GArray) constraints = g_array_new(FALSE, FALSE, sizeof(Constraint));
    g_autofree Word *next_state = g_memdup2(expander->state, plan->state_words * sizeof(Word));
    Replay state = {claim,
                    expander,
                    .visits = visits,
                    .cuts = cuts,
                    .constraints = constraints,
                    .pieces = pieces_new(),
                    .fresh = pieces_new(),
                    .next_state = next_state,
                    .confined = claim->stay.holds && !claim->goal,
                    .watch = plan->monitor ? plan->program->clock_count : 0};
    expander->hold_time = true;
    narrator_init(&state.narrator, plan);
    Trace *trace = follow(&state, path, fault);
    *overflowed = expander->space.overflowed;
    narrator_clear(&state.narrator);
    g_array_unref(state.pieces);
    g_array_unref(state.fresh);
    return trace;
}

Trace *replay(const Program *program, const Path *path, const Claim *claim, Fault *fault)
{
    static const Monitor stopwatch = {.clock_count = 1};
    bool timed = claim->fastest || claim->lap || path->ending == ENDING_CYCLE;
    PlanOptions options = {.preserved = KEEP_BEHAVIOUR,
                           .limits = &(ClockLimit){.clock = program->clock_count},
                           .limit_count = timed,
                           .monitor = timed ? &stopwatch : NULL};
    g_autoptr(Plan) plan = plan_new(program, &options);
    for (unsigned width = 32; width <= 64; width *= 2) {
        bool overflowed;
        Fault met = {0};
        g_autoptr(Trace) trace = replay_with(plan, zone_kernels(width, plan->largest_limit), path,
                                             claim, &met, &overflowed);
        if (fault && !overflowed)
            fault_move(fault, &met);
        fault_clear(&met);
        if (!overflowed)
            return g_steal_pointer(&trace);
    }
    return NULL;
}
