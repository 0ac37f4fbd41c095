/* Runs bytecode on one thread's copy of the memory. It remembers what was written, so that a
 * successor costs only as much as it changes. */
#pragma once

#include "engine/compile/program.h"

typedef enum {
    FAULT_NONE,
    FAULT_ERROR,       /* the model did something illegal */
    FAULT_UNSUPPORTED, /* it did something that has no symbolic meaning */
    FAULT_GAVE_UP,     /* a limit was passed, or the engine caught itself out */
} FaultKind;

typedef struct {
    FaultKind kind;
    char *message; /* owned */
    Span span;
} Fault;

void fault_set(Fault *fault, FaultKind kind, Span span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void fault_clear(Fault *fault);
/* Hands `from` over unless `to` is set already; `from` is clear afterwards. */
void fault_move(Fault *to, Fault *from);

typedef struct {
    Address cell;
    int32_t old;
} Write;

/* A clock's new value is that of clock `from` before the transition, plus `offset`. */
typedef struct {
    Clock from;
    Code disturbed_at; /* or NO_CODE */
    int64_t offset;
    bool changed;
} ClockFate;

typedef struct {
    Clock clock;
    int32_t rate;
    Code at;
} Rate;

typedef struct {
    const Program *program;
    int32_t *memory;
    Write *writes;
    uint32_t write_count;
    bool *written;    /* by cell */
    ClockFate *fates; /* by clock */
    Clock *changed_clocks;
    uint32_t changed_clock_count;
    GArray *constraints; /* that conditions gave; the caller empties these two */
    GArray *rates;
    Fault fault;
    void (*listener)(void *data, Note note, Span span); /* for DO_NOTE; may be NULL */
    void *listener_data;
} Machine;

typedef enum { RUN_PASSED, RUN_REJECTED, RUN_FAULTED } RunResult;

/* `clock_count` may include clocks that the program does not know. */
void machine_init(Machine *machine, const Program *program, uint32_t clock_count);
void machine_clear(Machine *machine);

RunResult machine_run(Machine *machine, Code code);
/* Takes back every write and reset. */
void machine_undo(Machine *machine);

static inline void machine_write(Machine *machine, Address cell, int32_t value)
{
    if (!machine->written[cell]) {
        machine->written[cell] = true;
        machine->writes[machine->write_count++] = (Write){cell, machine->memory[cell]};
    }
    machine->memory[cell] = value;
}

static inline bool machine_passes_tests(const Machine *machine, const Condition *condition)
{
    for (uint32_t i = 0; i < condition->test_count; i++)
        if (!test_passes(&condition->tests[i], machine->memory[condition->tests[i].cell]))
            return false;
    return true;
}

/* The part of a condition that reads no clock. Its code appends to `constraints` and `rates`. */
static inline RunResult machine_check(Machine *machine, const Condition *condition)
{
    if (!machine_passes_tests(machine, condition))
        return RUN_REJECTED;
    return condition->code ? machine_run(machine, condition->code) : RUN_PASSED;
}
