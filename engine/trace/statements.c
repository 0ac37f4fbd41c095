#include "engine/trace/statements.h"

#include "engine/trace/simulator.h"

#include <inttypes.h>
#include <string.h>

/* Locals hold this while their function is not running, so that their first value is a change. */
enum { UNSET = INT32_MIN };

/* A running update or function. */
typedef struct {
    int statement;        /* the Remark that gets its changes, or -1 */
    unsigned first_local; /* in Recorder.locals */
} Activation;

typedef struct {
    Simulator *simulator;
    Transition transition;
    int32_t *memory; /* as at the last note */
    ClockFate *fates;
    GArray *stack;  /* of Activation; empty outside the transition's updates */
    GArray *locals; /* of Address: those that have a value */
    GArray *remarks;
    int move;
    uint64_t left_out;
} Recorder;

static bool is_local(const Cell *cell)
{
    return cell->kind == CELL_LOCAL && cell->variable &&
           cell->variable->storage != STORAGE_REFERENCE;
}

static Activation *innermost(const Recorder *recorder)
{
    return &g_array_index(recorder->stack, Activation, recorder->stack->len - 1);
}

static void say_change(const Recorder *recorder, Address cell, const char *value)
{
    if (innermost(recorder)->statement < 0)
        return;
    Remark *remark = &g_array_index(recorder->remarks, Remark, innermost(recorder)->statement);
    g_autofree char *name = program_cell_name(recorder->simulator->program, cell);
    g_autofree char *earlier = remark->text;
    remark->text = g_strdup_printf("%s%s%s = %s", earlier, *earlier ? ", " : "", name, value);
}

static void gather_changes(Recorder *recorder)
{
    const Program *program = recorder->simulator->program;
    const Machine *machine = &recorder->simulator->expander->machine;
    for (Address cell = 0; cell < (Address)program->cell_count; cell++) {
        const Cell *about = &program->cells[cell];
        if (machine->memory[cell] == recorder->memory[cell] || !about->variable ||
            (about->kind > CELL_META && !is_local(about)))
            continue;
        if (is_local(about) && recorder->memory[cell] == UNSET)
            g_array_append_val(recorder->locals, cell);
        recorder->memory[cell] = machine->memory[cell];
        ValueKind kind =
            program_cell_type(program, cell)->kind == TYPE_BOOL ? VALUE_BOOL : VALUE_INT;
        g_autofree char *value = trace_format_value(NULL, kind, machine->memory[cell]);
        say_change(recorder, cell, value);
    }
    for (uint32_t i = 0; i < machine->changed_clock_count; i++) {
        Clock clock = machine->changed_clocks[i];
        ClockFate fate = machine->fates[clock], old = recorder->fates[clock];
        if (fate.from == old.from && fate.offset == old.offset)
            continue;
        recorder->fates[clock] = fate;
        g_autofree char *source =
            fate.from ? program_cell_name(program, program->clock_cells[fate.from]) : NULL;
        g_autofree char *value =
            g_strdup_printf("%s%s%" PRId64, source ? source : "", source ? " + " : "", fate.offset);
        say_change(recorder, program->clock_cells[clock], value);
    }
}

/* Priorities make the expander run the updates of other transitions too. */
static void begin_update(Recorder *recorder, Span span)
{
    Expander *expander = recorder->simulator->expander;
    Transition wanted = recorder->transition;
    if (expander->move_count != wanted.count ||
        memcmp(expander->moves, wanted.actions, wanted.count * sizeof(Action *)) != 0)
        return;
    const Program *program = recorder->simulator->program;
    for (uint32_t cell = 0; cell < program->cell_count; cell++)
        if (is_local(&program->cells[cell]))
            expander->machine.memory[cell] = UNSET;
    memcpy(recorder->memory, expander->machine.memory, program->cell_count * sizeof(int32_t));
    memcpy(recorder->fates, expander->machine.fates, program->clock_count * sizeof(ClockFate));
    /* A process's location is written right after its update. */
    recorder->move = 0;
    while (recorder->move < (int)wanted.count &&
           expander->machine.written[wanted.actions[recorder->move]->process])
        recorder->move++;
    const Expr *update =
        recorder->move < (int)wanted.count ? wanted.actions[recorder->move]->edge->update : NULL;
    if (!update || !spans_equal(update->span, span))
        recorder->move = -1;
    g_array_set_size(recorder->locals, 0);
    g_array_append_vals(recorder->stack, &(Activation){-1}, 1);
}

static void add_statement(Recorder *recorder, Span span, unsigned depth)
{
    bool has_room = recorder->remarks->len < MOST_STATEMENTS;
    innermost(recorder)->statement = has_room ? (int)recorder->remarks->len : -1;
    recorder->left_out += !has_room;
    if (!has_room)
        return;
    Remark *remark = remarks_add(recorder->remarks, depth, "%s", "");
    remark->place = span;
    remark->move = recorder->move;
}

static void leave_function(Recorder *recorder)
{
    for (unsigned i = innermost(recorder)->first_local; i < recorder->locals->len; i++) {
        Address cell = g_array_index(recorder->locals, Address, i);
        recorder->memory[cell] = recorder->simulator->expander->machine.memory[cell] = UNSET;
    }
    g_array_set_size(recorder->locals, innermost(recorder)->first_local);
    g_array_set_size(recorder->stack, recorder->stack->len - 1);
}

static void hear(void *data, Note note, Span span)
{
    Recorder *recorder = data;
    if (note == NOTE_UPDATE) {
        g_array_set_size(recorder->stack, 0);
        begin_update(recorder, span);
    }
    if (note == NOTE_UPDATE || !recorder->stack->len)
        return;
    if (!recorder->left_out)
        gather_changes(recorder);
    unsigned depth = 2 * (recorder->stack->len - 1);
    if (note == NOTE_CALL) {
        g_array_append_vals(recorder->stack, &(Activation){-1, recorder->locals->len}, 1);
        add_statement(recorder, span, depth);
    } else if (note == NOTE_STATEMENT) {
        add_statement(recorder, span, depth - 1);
    } else {
        leave_function(recorder);
    }
}

static GArray *record(Recorder *recorder, Transition transition, int64_t delay)
{
    Machine *machine = &recorder->simulator->expander->machine;
    recorder->transition = transition;
    recorder->remarks = remarks_new();
    recorder->left_out = 0;
    g_array_set_size(recorder->stack, 0);
    machine->listener = hear;
    machine->listener_data = recorder;
    simulator_take(recorder->simulator, transition, delay);
    machine->listener = NULL;
    if (recorder->left_out)
        remarks_add(recorder->remarks, 0, "and %" PRIu64 " more statements", recorder->left_out);
    return recorder->remarks;
}

static GArray *record_position(Recorder *recorder, const Trace *trace, unsigned position)
{
    Simulator *simulator = recorder->simulator;
    if (position > 0 && position <= trace->steps->len) {
        const TraceStep *step = trace_step_to(trace, position);
        g_autofree const Action **actions = g_new(const Action *, step->moves->len + 1);
        return record(recorder, simulator_transition_of(simulator, step, actions), step->delay);
    }
    g_autoptr(GPtrArray) choices = simulator_choices(simulator);
    for (unsigned i = 0; position > 0 && trace->ending == ENDING_ERROR && i < choices->len; i++) {
        const Choice *choice = choices->pdata[i];
        if (choice->fault.kind && windows_hold(choice->windows, 0))
            return record(recorder, choice_transition(choice), 0);
    }
    return remarks_new();
}

GPtrArray *statements_near(const Network *network, const Trace *trace, const GArray *milestones,
                           unsigned first, unsigned last)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autofree char *reason = NULL;
    g_autoptr(Simulator) simulator =
        simulator_new(network, &(SimulatorOptions){.narrated = true, .silent = true}, &reason);
    if (!simulator || !simulator_skip_to(simulator, trace, milestones, MAX(first, 1) - 1)) {
        for (unsigned position = first; position <= last; position++)
            g_ptr_array_add(all, remarks_new());
        return all;
    }
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Activation));
    g_autoptr(GArray) locals = g_array_new(FALSE, FALSE, sizeof(Address));
    Recorder recorder = {simulator, .memory = g_new(int32_t, simulator->program->cell_count),
                         g_new(ClockFate, simulator->program->clock_count), stack, locals};
    for (unsigned position = first; position <= last; position++)
        g_ptr_array_add(all, record_position(&recorder, trace, position));
    g_free(recorder.memory);
    g_free(recorder.fates);
    return all;
}

GPtrArray *statements_of(const Network *network, const Trace *trace, unsigned first, unsigned last)
{
    return statements_near(network, trace, NULL, first, last);
}
