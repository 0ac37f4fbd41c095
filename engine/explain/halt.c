/* Explains a deadlock as an inquiry into every edge out of the last state of a trace. */
#include "engine/explain/halt.h"

#include <string.h>

#include "engine/explain/halt_kind.h"
#include "engine/explain/obstacle.h"
#include "engine/explain/wording.h"
#include "engine/trace/narrator.h"

static void clear_block(void *block)
{
    g_free(((Block *)block)->text);
}

Halt *halt_new(HaltKind kind)
{
    Halt *halt = g_new(Halt, 1);
    *halt = (Halt){kind, g_array_new(FALSE, FALSE, sizeof(Block))};
    g_array_set_clear_func(halt->blocks, clear_block);
    return halt;
}

void halt_free(Halt *halt)
{
    if (!halt)
        return;
    g_array_unref(halt->blocks);
    g_free(halt);
}

const char *halt_kind_name(HaltKind kind)
{
    static const char *const names[] = {
        [HALT_FINISHED] = "finished", [HALT_STUCK] = "stuck", [HALT_TIME_STOPS] = "time stops"};
    return names[kind];
}

static const TraceStep *step_at(const Trace *trace, uint32_t index)
{
    return &g_array_index(trace->steps, TraceStep, index);
}

/* The edges out of the locations in which the trace ends. */
static GArray *last_exits(const Network *network, const Trace *trace)
{
    uint32_t *at = g_new(uint32_t, network->process_count);
    for (uint32_t p = 0; p < network->process_count; p++)
        at[p] = network->processes[p].initial;
    for (uint32_t s = 0; s < trace->steps->len; s++) {
        for (uint32_t i = 0; i < step_at(trace, s)->moves->len; i++) {
            const TraceMove *move = &g_array_index(step_at(trace, s)->moves, TraceMove, i);
            at[move->process] = network->processes[move->process].edges[move->edge_number].target;
        }
    }
    GArray *exits = g_array_new(FALSE, FALSE, sizeof(EdgeNumber));
    for (uint32_t p = 0; p < network->process_count; p++)
        for (uint32_t e = 0; e < network->processes[p].edge_count; e++)
            if (network->processes[p].edges[e].source == at[p])
                g_array_append_val(exits, ((EdgeNumber){p, e}));
    g_free(at);
    return exits;
}

static const Action *action_of(const Program *program, const TraceMove *move)
{
    const Edge *edge = &program->network->processes[move->process].edges[move->edge_number];
    for (uint32_t i = 0; i < program->action_count; i++) {
        const Action *action = &program->actions[i];
        g_autofree char *selected = action->edge == edge ? describe_selects(action) : NULL;
        if (action->edge == edge && !g_strcmp0(selected, move->selected))
            return action;
    }
    return NULL;
}

/* The trace leaves out the generated variables, so its updates are run again. */
static bool load_last_state(Expander *at, const Trace *trace)
{
    const Plan *plan = at->plan;
    bool fine = true;
    for (uint32_t s = 0; fine && s < trace->steps->len; s++) {
        const GArray *moves = step_at(trace, s)->moves;
        const Action **actions = g_new(const Action *, moves->len);
        for (uint32_t i = 0; fine && i < moves->len; i++)
            fine = (actions[i] = action_of(plan->program, &g_array_index(moves, TraceMove, i)));
        fine = fine && (!moves->len || run_moves(&at->machine, (Transition){actions, moves->len}));
        g_free(actions);
    }
    g_autofree Word *state = g_memdup2(at->state, plan->state_words * sizeof(Word));
    for (uint32_t i = 0; i < plan->word_starts[plan->state_words]; i++) {
        Address cell = plan->packed_cells[i];
        packing_write(&plan->packings[cell], state, at->machine.memory[cell]);
    }
    machine_undo(&at->machine);
    if (fine) {
        expander_load(at, state);
        expander_load_timing(at);
    }
    return fine;
}

/* In ticks; -1 if the trace does not show that clock. */
static int64_t last_clock_value(const Trace *trace, const Program *program, Clock clock)
{
    g_autofree char *name = program_cell_name(program, program->clock_cells[clock]);
    uint32_t number = 0;
    while (number < trace->values->len &&
           strcmp(g_array_index(trace->values, TraceValue, number).name, name) != 0)
        number++;
    if (number == trace->values->len)
        return -1;
    int64_t value = g_array_index(trace->values, TraceValue, number).initial;
    for (uint32_t s = 0; s < trace->steps->len; s++) {
        const GArray *changes = step_at(trace, s)->changes;
        value += step_at(trace, s)->delay;
        for (uint32_t i = 0; i < changes->len; i++)
            if (g_array_index(changes, TraceChange, i).value == number)
                value = g_array_index(changes, TraceChange, i).to;
    }
    return value;
}

/* The smallest zone around the trace's last clock values, and all that delay leads to. */
static bool set_last_zone(Zone *zone, const Expander *at, const Trace *trace)
{
    const ClockMap *map = &at->here.map;
    int64_t *ticks = g_new0(int64_t, map->dim);
    for (uint32_t slot = 1; slot < map->dim; slot++)
        ticks[slot] = last_clock_value(trace, at->plan->program, map->clocks[slot]);
    zone_set_anything(zone);
    bool fine = true;
    for (uint32_t i = 0; fine && i < map->dim; i++) {
        for (uint32_t j = 0; fine && j < map->dim; j++) {
            int64_t whole = (ticks[i] - ticks[j]) / trace->ticks_per_unit;
            int64_t rest = (ticks[i] - ticks[j]) % trace->ticks_per_unit;
            Bound bound = rest ? bound_below(whole + (rest > 0)) : bound_at_most(whole);
            fine = i == j || ticks[i] < 0 || ticks[j] < 0 ||
                   zone_constrain(zone, (Constraint){map->clocks[i], map->clocks[j], bound});
        }
    }
    g_free(ticks);
    return fine && frame_settle(&at->here, zone, true);
}

typedef struct {
    const Document *document;
    const Network *network;
    const Inquiry *inquiry;
    Expander *at;
    Halt *halt;
} Report;

G_GNUC_PRINTF(4, 5)
static void add_block(const Report *report, uint32_t process, ElementId element, const char *format,
                      ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Block block = {element,
                   g_strdup_printf("%s: %s", report->network->processes[process].name, text)};
    g_array_append_val(report->halt->blocks, block);
}

static bool bounds_time(const Report *report, uint32_t p, uint32_t location)
{
    Machine *machine = &report->at->machine;
    bool bounded = false;
    gather_constraints(machine, &machine->program->places[p][location].invariant);
    for (uint32_t i = 0; i < machine->constraints->len; i++)
        bounded |= !g_array_index(machine->constraints, Constraint, i).right;
    return bounded;
}

static void describe_hold_on_time(const Report *report, uint32_t p, uint32_t number)
{
    const Location *location = &report->network->processes[p].locations[number];
    g_autofree char *invariant = quote_field(report->document, location->element, FIELD_INVARIANT);
    if (location->urgency != URGENCY_NONE)
        add_block(report, p, location->element, "time cannot pass in %s, which is %s",
                  location->name, location->urgency == URGENCY_URGENT ? "urgent" : "committed");
    else if (bounds_time(report, p, number))
        add_block(report, p, location->element, "time cannot pass beyond %s in %s", invariant,
                  location->name);
}

/* Returns whether it had anything to say. */
static bool describe_exits(const Report *report, uint32_t p)
{
    uint32_t before = report->halt->blocks->len;
    for (uint32_t s = 0; s < report->inquiry->suspect_count; s++) {
        const Suspect *suspect = &report->inquiry->suspects[s];
        if (suspect->number.process != p)
            continue;
        g_autofree char *why = obstacle_from_evidence(report->document, report->inquiry, suspect);
        if (why || !suspect->edge->helper)
            add_block(report, p, suspect->edge->element, "%s%s: %s",
                      suspect->edge->helper ? "the call of " : "", suspect->edge->name,
                      why ? why : "it cannot be taken");
    }
    return report->halt->blocks->len > before;
}

static void describe_process(const Report *report, uint32_t p)
{
    const Process *process = &report->network->processes[p];
    uint32_t number = (uint32_t)report->at->machine.memory[p];
    const Location *location = &process->locations[number];
    g_autofree char *name = location_label(report->document, location);
    if (location->helper && number == process->initial)
        return;
    if (!describe_exits(report, p))
        add_block(report, p, location->element,
                  process_has_ended(report->document, process, number) ? "has ended in %s"
                  : location->helper && !location->urgency             ? "waits for %s to finish"
                                                                       : "has no edge out of %s",
                  name);
    if (report->halt->kind == HALT_TIME_STOPS && !location->helper)
        describe_hold_on_time(report, p, number);
}

Halt *halt_explain(const Document *document, const Network *network, const Trace *trace)
{
    if (trace->ending != ENDING_DEADLOCK)
        return NULL;
    g_autoptr(GArray) exits = last_exits(network, trace);
    g_autoptr(Inquiry) inquiry = inquiry_new(network, exits, 0);
    if (!inquiry)
        return NULL;
    inquiry->exact = true;
    g_autoptr(Plan) plan = plan_new(inquiry->program, &(PlanOptions){KEEP_BEHAVIOUR});
    g_autoptr(Expander) at = expander_new(plan, zone_kernels(64, plan->largest_limit));
    if (!load_last_state(at, trace))
        return NULL;
    Zone *zone = zone_new(&at->space, &at->here.map);
    if (set_last_zone(zone, at, trace))
        inquiry_observe(inquiry, at, zone);
    zone_free(zone);
    Report report = {document, network, inquiry, at, halt_new(halt_kind_at(document, network, at))};
    for (uint32_t p = 0; p < network->process_count; p++)
        describe_process(&report, p);
    return report.halt;
}
