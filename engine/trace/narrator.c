#include "engine/trace/narrator.h"

static void add_processes(Trace *trace, const Network *network)
{
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        TraceProcess entry = {g_strdup(process->name), process->component, process->instance,
                              process->parent, process->locations[process->initial].element};
        g_array_append_val(trace->processes, entry);
    }
}

static bool describe_cell(const Plan *plan, Address address, TraceValue *value)
{
    const Program *program = plan->program;
    const Cell *cell = &program->cells[address];
    if (!cell->variable || cell->variable->helper || cell->variable->storage > STORAGE_META)
        return false;
    TypeKind kind = program_cell_type(program, address)->kind;
    int32_t initial = program->initial[address];
    if (kind == TYPE_CLOCK ? plan->erratic[initial] : cell->kind > CELL_META)
        return false;
    *value = (TraceValue){program_cell_name(program, address),
                          kind == TYPE_CLOCK  ? VALUE_CLOCK
                          : kind == TYPE_BOOL ? VALUE_BOOL
                                              : VALUE_INT,
                          cell->variable->process,
                          initial,
                          cell->variable->span,
                          (uint32_t)strlen(cell->variable->name)};
    return true;
}

void narrator_init(Narrator *narrator, const Plan *plan)
{
    const Program *program = plan->program;
    *narrator = (Narrator){plan, trace_new(), g_new(int32_t, program->cell_count)};
    add_processes(narrator->trace, program->network);
    for (uint32_t cell = 0; cell < program->cell_count; cell++) {
        TraceValue value;
        bool shown = describe_cell(plan, (Address)cell, &value);
        narrator->numbers[cell] = shown ? (int32_t)narrator->trace->values->len : -1;
        if (shown)
            g_array_append_val(narrator->trace->values, value);
    }
}

void narrator_clear(Narrator *narrator)
{
    trace_free(narrator->trace);
    g_free(narrator->numbers);
}

char *describe_selects(const Action *action)
{
    const Edge *edge = action->edge;
    GString *selected = edge->select_count ? g_string_new(NULL) : NULL;
    for (uint32_t i = 0; i < edge->select_count; i++)
        g_string_append_printf(selected, "%s%s = %d", i ? ", " : "", edge->selects[i]->name,
                               action->selected[i]);
    return selected ? g_string_free(selected, FALSE) : NULL;
}

static TraceMove describe_action(const Network *network, const Action *action)
{
    const Process *process = &network->processes[action->process];
    const Edge *edge = action->edge;
    return (TraceMove){.process = action->process,
                       .edge_number = (uint32_t)(edge - process->edges),
                       .edge = edge->element,
                       .source = process->locations[edge->source].element,
                       .target = process->locations[edge->target].element,
                       .helper = edge->helper,
                       .selected = describe_selects(action)};
}

static void add_change(TraceStep *step, int32_t number, int64_t from, int64_t to)
{
    TraceChange change = {(uint32_t)number, to};
    if (number >= 0 && from != to)
        g_array_append_val(step->changes, change);
}

void narrate_moves(const Program *program, Transition transition, int32_t channel, TraceStep *step)
{
    Address cell = channel < 0 ? 0 : program->channels[channel].cell;
    if (cell && !program->cells[cell].variable->helper)
        step->channel = program_cell_name(program, cell);
    for (uint32_t i = 0; i < transition.count; i++) {
        TraceMove move = describe_action(program->network, transition.actions[i]);
        g_array_append_val(step->moves, move);
    }
}

void narrate_step(Narrator *narrator, const Expander *expander)
{
    const Program *program = narrator->plan->program;
    TraceStep *step = trace_add_step(narrator->trace, 0);
    if (!expander)
        return;
    narrate_moves(program, expander_transition(expander), expander->channel, step);
    const Machine *machine = &expander->machine;
    for (const Write *write = machine->writes; write < machine->writes + machine->write_count;
         write++)
        add_change(step, narrator->numbers[write->cell], write->old, machine->memory[write->cell]);
}

static int32_t clock_number(const Narrator *narrator, Clock clock)
{
    return narrator->numbers[narrator->plan->program->clock_cells[clock]];
}

static bool add_clocks(Narrator *narrator, const GArray *visits, const Timing *timing)
{
    Trace *trace = narrator->trace;
    uint32_t count = narrator->plan->clock_count, named = narrator->plan->program->clock_count;
    g_autofree int64_t *values = g_new0(int64_t, count), *plain = g_new(int64_t, count);
    int64_t unit = trace->ticks_per_unit = timing->ticks_per_unit;
    if (!visit_enter(&g_array_index(visits, Visit, 0), unit, values))
        return false;
    for (Clock clock = 1; clock < named; clock++)
        if (clock_number(narrator, clock) >= 0)
            g_array_index(trace->values, TraceValue, clock_number(narrator, clock)).initial =
                values[clock];
    for (uint32_t k = 0; k < visits->len; k++) {
        const Visit *visit = &g_array_index(visits, Visit, k);
        TraceStep *step = &g_array_index(trace->steps, TraceStep, k);
        step->delay = timing->delays[k];
        for (Clock clock = 1; clock < named; clock++)
            plain[clock] = values[clock] + step->delay;
        if (!visit_wait(visit, unit, step->delay, values, count) ||
            (k + 1 < visits->len && !visit_enter(visit + 1, unit, values)))
            return false;
        for (Clock clock = 1; clock < named; clock++)
            add_change(step, clock_number(narrator, clock), plain[clock], values[clock]);
    }
    return true;
}

static void merge_idle_steps(Trace *trace)
{
    for (uint32_t k = trace->steps->len; k-- > 0;) {
        TraceStep *step = &g_array_index(trace->steps, TraceStep, k);
        bool last = k + 1 == trace->steps->len;
        if (step->moves->len || step->changes->len || (last && step->delay))
            continue;
        if (!last)
            step[1].delay += step->delay;
        trace->cycle_start -= k < trace->cycle_start;
        g_array_remove_index(trace->steps, k);
    }
}

Trace *narrator_finish(Narrator *narrator, const GArray *visits, const Timing *timing,
                       uint32_t shown)
{
    narrate_step(narrator, NULL);
    if (!add_clocks(narrator, visits, timing))
        return NULL;
    g_array_set_size(narrator->trace->steps, shown);
    merge_idle_steps(narrator->trace);
    return g_steal_pointer(&narrator->trace);
}
