#include "engine/step/machine.h"

#include <string.h>

#include "core/lang/arithmetic.h"

/* Rounds of loops, and calls, in one label. */
enum { MOST_STEPS = 10 * 1000 * 1000 };

void fault_set(Fault *fault, FaultKind kind, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(fault->message);
    *fault = (Fault){kind, message, span};
}

void fault_clear(Fault *fault)
{
    g_free(fault->message);
    *fault = (Fault){0};
}

void fault_move(Fault *to, Fault *from)
{
    if (!to->kind) {
        *to = *from;
        from->message = NULL;
    }
    fault_clear(from);
}

void machine_init(Machine *machine, const Program *program, uint32_t clock_count)
{
    *machine = (Machine){
        .program = program,
        .memory = g_memdup2(program->initial, program->cell_count * sizeof(int32_t)),
        .writes = g_new(Write, program->cell_count),
        .written = g_new0(bool, program->cell_count),
        .fates = g_new(ClockFate, clock_count),
        .changed_clocks = g_new(Clock, clock_count),
        .constraints = g_array_new(FALSE, FALSE, sizeof(Constraint)),
        .rates = g_array_new(FALSE, FALSE, sizeof(Rate)),
    };
    for (Clock clock = 0; clock < clock_count; clock++)
        machine->fates[clock] = (ClockFate){.from = clock};
}

void machine_clear(Machine *machine)
{
    g_free(machine->memory);
    g_free(machine->writes);
    g_free(machine->written);
    g_free(machine->fates);
    g_free(machine->changed_clocks);
    g_array_unref(machine->constraints);
    g_array_unref(machine->rates);
    fault_clear(&machine->fault);
}

void machine_undo(Machine *machine)
{
    for (uint32_t i = 0; i < machine->write_count; i++) {
        Write write = machine->writes[i];
        machine->memory[write.cell] = write.old;
        machine->written[write.cell] = false;
    }
    for (uint32_t i = 0; i < machine->changed_clock_count; i++) {
        Clock clock = machine->changed_clocks[i];
        machine->fates[clock] = (ClockFate){.from = clock};
    }
    machine->write_count = machine->changed_clock_count = 0;
}

static const Origin *origin_of(const Machine *machine, const Instruction *in)
{
    return &machine->program->origins[in - machine->program->code];
}

#define FAIL(machine, in, kind, ...)                                                               \
    (fault_set(&(machine)->fault, kind, origin_of(machine, in)->span, __VA_ARGS__), false)

static bool refuse_store(Machine *machine, const Instruction *in, Address address, int32_t value)
{
    const Cell *cell = &machine->program->cells[address];
    g_autofree char *name = program_cell_name(machine->program, address);
    return FAIL(machine, in, FAULT_ERROR, "%s cannot hold %d: its range is %d to %d", name, value,
                cell->low, cell->high);
}

static inline bool store(Machine *machine, const Instruction *in, Address address, int32_t value)
{
    const Cell *cell = &machine->program->cells[address];
    if (G_UNLIKELY(value < cell->low || value > cell->high))
        return refuse_store(machine, in, address, value);
    if (cell->kind <= CELL_META)
        machine_write(machine, address, value);
    else if (cell->kind == CELL_LOCAL)
        machine->memory[address] = value;
    return true;
}

static bool copy(Machine *machine, const Instruction *in)
{
    Address to = machine->memory[in->a], from = machine->memory[in->b];
    for (int32_t k = 0; k < in->d; k++)
        if (!store(machine, in, to + k, machine->memory[from + k]))
            return false;
    return true;
}

static bool compare(Machine *machine, const Instruction *in)
{
    int32_t *memory = machine->memory;
    Address a = memory[in->b], b = memory[in->c];
    for (int32_t k = 0; k < in->d; k++)
        if (machine->program->cells[a + k].kind == CELL_IGNORED)
            return FAIL(machine, in, FAULT_UNSUPPORTED, "%s", origin_of(machine, in)->subject);
    memory[in->a] = !memcmp(memory + a, memory + b, (size_t)in->d * sizeof *memory);
    return true;
}

static bool compute(Machine *machine, const Instruction *in, Operator op)
{
    int32_t a = machine->memory[in->b], b = machine->memory[in->c];
    const char *fault = arithmetic_apply(op, a, b, &machine->memory[in->a]);
    return !fault || FAIL(machine, in, FAULT_ERROR, "%s (the operands are %d and %d)", fault, a, b);
}

static ClockFate *change_clock(Machine *machine, Clock clock)
{
    if (!machine->fates[clock].changed)
        machine->changed_clocks[machine->changed_clock_count++] = clock;
    machine->fates[clock].changed = true;
    return &machine->fates[clock];
}

static inline bool reset(Machine *machine, const Instruction *in)
{
    Clock clock = (Clock)machine->memory[in->a];
    int32_t value = machine->memory[in->b];
    if (G_UNLIKELY(value < 0)) {
        g_autofree char *name =
            program_cell_name(machine->program, machine->program->clock_cells[clock]);
        return FAIL(machine, in, FAULT_ERROR, "the clock %s cannot be set to %d", name, value);
    }
    ClockFate source = machine->fates[machine->memory[in->c]];
    *change_clock(machine, clock) =
        (ClockFate){source.from, source.disturbed_at, source.offset + value, true};
    return true;
}

static bool give_up(Machine *machine, const Instruction *in)
{
    const char *function = origin_of(machine, in)->subject;
    return FAIL(machine, in, FAULT_GAVE_UP, "%s%s did not end within %d steps",
                function ? "the function " : "a quantifier", function ? function : "", MOST_STEPS);
}

/* The instructions that are too rare to earn a place in the main loop. */
static bool run_rare(Machine *machine, const Instruction *in)
{
    int32_t *memory = machine->memory;
    Code at = (Code)(in - machine->program->code);
    const char *subject = origin_of(machine, in)->subject;
    switch (in->op) {
    case DO_COPY:
        return copy(machine, in);
    case DO_CLEAR:
        memset(memory + in->a, 0, (size_t)in->d * sizeof *memory);
        return true;
    case DO_SAME:
        return compare(machine, in);
    case DO_CONSTRAIN: {
        Constraint constraint = {(Clock)memory[in->a], (Clock)memory[in->b],
                                 bound_below((int64_t)in->d * memory[in->c]) + in->e};
        g_array_append_val(machine->constraints, constraint);
        return true;
    }
    case DO_DISTURB:
        change_clock(machine, (Clock)memory[in->a])->disturbed_at = at;
        return true;
    case DO_RATE: {
        Rate rate = {(Clock)memory[in->a], memory[in->b], at};
        g_array_append_val(machine->rates, rate);
        return true;
    }
    case DO_CHECK:
        return FAIL(machine, in, FAULT_ERROR, "%s is %d, but its range is %d to %d", subject,
                    memory[in->b], in->d, in->e);
    case DO_INDEX:
        return FAIL(machine, in, FAULT_ERROR,
                    "the index %d is outside %s, which goes from %d to %d", memory[in->c], subject,
                    in->d, in->e);
    case DO_NOTE:
        if (machine->listener)
            machine->listener(machine->listener_data, (Note)in->d, origin_of(machine, in)->span);
        return true;
    case DO_FOREIGN:
        return FAIL(machine, in, FAULT_UNSUPPORTED, "%s", subject ? subject : "this expression");
    default:
        return FAIL(machine, in, FAULT_ERROR, "%s", subject);
    }
}

RunResult machine_run(Machine *machine, Code code)
{
    const Instruction *const start = machine->program->code;
    int32_t *const memory = machine->memory;
    uint32_t steps = 0;
    const Instruction *next = start + code;
    for (bool fine = true; fine;) {
        const Instruction *in = next++;
        switch (in->op) {
        case DO_END:
            return RUN_PASSED;
        case DO_REJECT:
            return RUN_REJECTED;
        case DO_MOVE:
            memory[in->a] = memory[in->b];
            break;
        case DO_LOAD:
            memory[in->a] = memory[memory[in->b]];
            break;
        case DO_STORE:
            fine = store(machine, in, in->a, memory[in->b]);
            break;
        case DO_STORE_AT:
            fine = store(machine, in, memory[in->a], memory[in->b]);
            break;
        case DO_CHECK:
            fine = (memory[in->b] >= in->d && memory[in->b] <= in->e) || run_rare(machine, in);
            break;
        case DO_ADD:
            memory[in->a] = (int32_t)((uint32_t)memory[in->b] + (uint32_t)memory[in->c]);
            break;
        case DO_COMPUTE:
            fine = compute(machine, in, (Operator)in->d);
            break;
        case DO_INDEX:
            if (G_LIKELY(memory[in->c] >= in->d && memory[in->c] <= in->e))
                memory[in->a] = memory[in->b] + (memory[in->c] - in->d) * in->f;
            else
                fine = run_rare(machine, in);
            break;
        case DO_JUMP:
            next = start + in->d;
            break;
        case DO_JUMP_EQUAL:
            if (memory[in->b] == memory[in->c])
                next = start + in->d;
            break;
        case DO_JUMP_UNEQUAL:
            if (memory[in->b] != memory[in->c])
                next = start + in->d;
            break;
        case DO_JUMP_LESS:
            if (memory[in->b] < memory[in->c])
                next = start + in->d;
            break;
        case DO_JUMP_AT_MOST:
            if (memory[in->b] <= memory[in->c])
                next = start + in->d;
            break;
        case DO_CALL:
            memory[in->a] = (int32_t)(next - start);
            /* fall through */
        case DO_LOOP:
            next = start + in->d;
            fine = ++steps <= MOST_STEPS || give_up(machine, in);
            break;
        case DO_RETURN:
            next = start + memory[in->a];
            break;
        case DO_RESET:
            fine = reset(machine, in);
            break;
        default:
            fine = run_rare(machine, in);
        }
    }
    return RUN_FAULTED;
}
