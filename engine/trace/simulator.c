#include "engine/trace/simulator.h"

#include "engine/trace/moment.h"

#include <string.h>

/* Together they keep a 32-bit constant, in ticks, and its sum with a clock within 64 bits. */
static const int64_t FINEST_UNIT = 1000 * 1000 * 1000, LATEST_TIME = (int64_t)1 << 60;

/* A step under way. */
typedef struct {
    Simulator *simulator;
    int64_t *waited, *reset; /* the clocks after the delay, and after the transition too */
    Word *state;
    bool arrived;
} Passage;

static Plan *plan_for(const Program *program, bool all_clocks)
{
    PlanOptions options = {.preserved = KEEP_BEHAVIOUR};
    Plan *plan = plan_new(program, &options);
    if (!all_clocks)
        return plan;
    ClockLimit *limits = g_new0(ClockLimit, program->clock_count);
    for (Clock clock = 1; clock < program->clock_count; clock++)
        if (!plan->erratic[clock])
            limits[options.limit_count++].clock = clock;
    options.limits = limits;
    plan_free(plan);
    plan = plan_new(program, &options);
    g_free(limits);
    return plan;
}

static TraceValue *clock_value(const Simulator *simulator, Clock clock, uint32_t *number)
{
    int32_t found = simulator->narrator.numbers[simulator->program->clock_cells[clock]];
    *number = (uint32_t)found;
    return found < 0 ? NULL : &g_array_index(simulator->trace->values, TraceValue, found);
}

static void load(Simulator *simulator, const Word *state)
{
    expander_load(simulator->expander, state);
    expander_load_timing(simulator->expander);
    fault_move(&simulator->fault, &simulator->expander->machine.fault);
}

static bool accept_start(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const Successor *successor)
{
    return true;
}

static void start(Simulator *simulator)
{
    for (Clock clock = 1; clock < simulator->program->clock_count; clock++) {
        uint32_t number;
        TraceValue *value = clock_value(simulator, clock, &number);
        simulator->clocks[clock] = program_clock_start(simulator->program, clock);
        if (value)
            value->initial = simulator->clocks[clock];
    }
    simulator->expander->hold_time = true;
    expander_start(simulator->expander, accept_start, NULL);
    fault_move(&simulator->fault, &simulator->expander->machine.fault);
    load(simulator, simulator->expander->state);
}

Simulator *simulator_new(const Network *network, const SimulatorOptions *options, char **reason)
{
    *reason = NULL;
    g_autoptr(Program) program = NULL;
    if (!network->unsupported)
        program = (options->narrated ? program_new_narrated
                                     : program_new)(network, options->property, reason);
    g_autoptr(Plan) plan = program ? plan_for(program, options->all_clocks) : NULL;
    const char *feature = plan ? plan->unsupported : network->unsupported;
    if (feature)
        *reason = g_strdup_printf("not supported: %s", feature);
    if (feature || !plan)
        return NULL;
    Simulator *simulator = g_new0(Simulator, 1);
    narrator_init(&simulator->narrator, plan);
    simulator->trace = simulator->narrator.trace;
    simulator->expander = expander_new(plan, zone_kernels(64, plan->largest_limit));
    simulator->clocks = g_new0(int64_t, program->clock_count);
    simulator->written = g_array_new(FALSE, FALSE, sizeof(Address));
    simulator->silent = options->silent;
    simulator->plan = g_steal_pointer(&plan);
    simulator->program = g_steal_pointer(&program);
    start(simulator);
    return simulator;
}

void simulator_free(Simulator *simulator)
{
    if (!simulator)
        return;
    narrator_clear(&simulator->narrator);
    expander_free(simulator->expander);
    plan_free(simulator->plan);
    program_free(simulator->program);
    fault_clear(&simulator->fault);
    g_array_unref(simulator->written);
    g_free(simulator->clocks);
    g_free(simulator);
}

Trace *simulator_finish(Simulator *simulator)
{
    g_autoptr(GPtrArray) choices = simulator_choices(simulator);
    simulator->trace->ending = simulator->fault.kind ? ENDING_ERROR
                               : choices->len        ? ENDING_OPEN
                                                     : ENDING_DEADLOCK;
    return g_steal_pointer(&simulator->narrator.trace);
}

static void note_writes(Simulator *simulator)
{
    const Machine *machine = &simulator->expander->machine;
    g_array_set_size(simulator->written, machine->write_count + machine->changed_clock_count);
    Address *cell = (Address *)simulator->written->data;
    for (uint32_t i = 0; i < machine->write_count; i++)
        *cell++ = machine->writes[i].cell;
    for (uint32_t i = 0; i < machine->changed_clock_count; i++)
        *cell++ = simulator->program->clock_cells[machine->changed_clocks[i]];
}

/* The zone is wider than the one point, so that has to pass the guards and invariants itself. */
static bool arrive(void *data, const Successor *successor)
{
    Passage *passage = data;
    Simulator *simulator = passage->simulator;
    const Frame *there = successor->frame;
    if (!moment_is_in(simulator, passage->waited, successor->guarded))
        return true;
    for (Clock clock = 0; clock < simulator->program->clock_count; clock++) {
        const ClockFate *fate = &simulator->expander->machine.fates[clock];
        passage->reset[clock] =
            passage->waited[fate->from] + fate->offset * simulator->trace->ticks_per_unit;
    }
    passage->arrived =
        moment_meets(simulator, passage->reset, there->ceilings, there->ceiling_count) &&
        moment_meets(simulator, passage->reset, (const Constraint *)there->others->data,
                     there->others->len);
    if (!passage->arrived)
        return false;
    passage->state = g_memdup2(successor->state, simulator->plan->state_words * sizeof(Word));
    note_writes(simulator);
    if (!simulator->silent)
        narrate_step(&simulator->narrator, simulator->expander);
    return false;
}

/* Completes the step that was just added. A step that only waited merges into it. */
static void record(Simulator *simulator, int64_t delay, const int64_t *clocks)
{
    GArray *steps = simulator->trace->steps;
    TraceStep *step = &g_array_index(steps, TraceStep, steps->len - 1);
    step->delay = delay;
    for (Clock clock = 1; clock < simulator->program->clock_count; clock++) {
        TraceChange change = {.to = clocks[clock]};
        if (change.to != simulator->clocks[clock] + delay &&
            clock_value(simulator, clock, &change.value))
            g_array_append_val(step->changes, change);
    }
    if (steps->len > 1 && !step[-1].moves->len && !step[-1].changes->len) {
        step->delay += step[-1].delay;
        g_array_remove_index(steps, steps->len - 2);
    }
}

static void pass(Simulator *simulator, int64_t delay, const int64_t *clocks)
{
    if (!simulator->silent)
        record(simulator, delay, clocks);
    memcpy(simulator->clocks, clocks, simulator->program->clock_count * sizeof *clocks);
    simulator->time += delay;
}

static void only_wait(Simulator *simulator, int64_t delay, const int64_t *clocks)
{
    g_array_set_size(simulator->written, 0);
    if (!delay)
        return;
    if (!simulator->silent)
        narrate_step(&simulator->narrator, NULL);
    pass(simulator, delay, clocks);
}

static void attempt(Passage *passage, Transition transition, int64_t delay)
{
    Simulator *simulator = passage->simulator;
    Expander *expander = simulator->expander;
    Zone *zone = moment_zone(simulator, passage->waited);
    expander->only = &transition;
    expander_successors(expander, zone, arrive, passage);
    expander->only = NULL;
    zone_free(zone);
    if (passage->arrived) {
        pass(simulator, delay, passage->reset);
        load(simulator, passage->state);
    } else if (expander->machine.fault.kind &&
               (!expander->fault_zone ||
                moment_is_in(simulator, passage->waited, expander->fault_zone))) {
        only_wait(simulator, delay, passage->waited);
        fault_move(&simulator->fault, &expander->machine.fault);
    }
    fault_clear(&expander->machine.fault);
    g_clear_pointer(&expander->fault_zone, zone_free);
}

bool simulator_take(Simulator *simulator, Transition transition, int64_t delay)
{
    Window patience = simulator_patience(simulator);
    if (simulator->fault.kind || delay < 0 || delay > patience.to - patience.to_open ||
        delay > LATEST_TIME - simulator->time)
        return false;
    size_t count = simulator->program->clock_count;
    int64_t *clocks = g_new(int64_t, 2 * count);
    Passage passage = {simulator, clocks, clocks + count, .arrived = !transition.count};
    moment_after(simulator, delay, passage.waited);
    if (transition.count)
        attempt(&passage, transition, delay);
    else
        only_wait(simulator, delay, passage.waited);
    g_free(passage.state);
    g_free(clocks);
    return passage.arrived;
}

bool simulator_choose(Simulator *simulator, const Choice *choice, int64_t delay)
{
    if (choice->count)
        return simulator_take(simulator, choice_transition(choice), delay);
    if (windows_hold(choice->windows, delay) && simulator_take(simulator, (Transition){0}, delay))
        fault_set(&simulator->fault, choice->fault.kind, choice->fault.span, "%s",
                  choice->fault.message);
    return false;
}

static void scale_trace(Trace *trace, int64_t factor)
{
    TraceValue *values = (TraceValue *)trace->values->data;
    for (unsigned i = 0; i < trace->values->len; i++)
        values[i].initial *= values[i].kind == VALUE_CLOCK ? factor : 1;
    for (unsigned k = 0; k < trace->steps->len; k++) {
        TraceStep *step = &g_array_index(trace->steps, TraceStep, k);
        step->delay *= factor;
        for (unsigned i = 0; i < step->changes->len; i++) {
            TraceChange *change = &g_array_index(step->changes, TraceChange, i);
            change->to *= values[change->value].kind == VALUE_CLOCK ? factor : 1;
        }
    }
    trace->ticks_per_unit *= factor;
}

static bool refine(Simulator *simulator, int64_t factor)
{
    if (factor == 1)
        return true;
    if (simulator->trace->ticks_per_unit > FINEST_UNIT / factor ||
        simulator->time > LATEST_TIME / factor)
        return false;
    scale_trace(simulator->trace, factor);
    simulator->time *= factor;
    for (Clock clock = 1; clock < simulator->program->clock_count; clock++)
        simulator->clocks[clock] *= factor;
    return true;
}

int64_t simulator_ticks(Simulator *simulator, Duration duration)
{
    int64_t common = greatest_divisor(duration.ticks_per_unit, simulator->trace->ticks_per_unit);
    int64_t factor = simulator->trace->ticks_per_unit / common;
    return duration.ticks <= LATEST_TIME / factor &&
                   refine(simulator, duration.ticks_per_unit / common)
               ? duration.ticks * factor
               : -1;
}

int64_t simulator_nearest(Simulator *simulator, GArray *windows, int64_t wanted)
{
    enum { FINER = 10 };
    if (windows_nearest(windows, &wanted))
        return wanted;
    if (!windows->len || wanted > LATEST_TIME / FINER || !refine(simulator, FINER))
        return -1;
    /* Each of them lies strictly between two neighbouring ticks, so none is endless. */
    for (unsigned i = 0; i < windows->len; i++) {
        g_array_index(windows, Window, i).from *= FINER;
        g_array_index(windows, Window, i).to *= FINER;
    }
    return simulator_nearest(simulator, windows, wanted * FINER);
}
