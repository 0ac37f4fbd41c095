/* A lock for many readers or one writer, who goes first. It spins, since it is held for less time
 * than a sleeping thread takes to wake. {0} is open. */
#pragma once

#include <sched.h>
#include <stdatomic.h>

typedef atomic_uint Gate;

enum { GATE_WRITER = 1, GATE_READER = 2, SPINS_BEFORE_YIELDING = 2000 };

/* Call it with 0, 1, 2... while waiting for another thread. */
static inline void spin(unsigned turn)
{
    if (turn > SPINS_BEFORE_YIELDING)
        sched_yield();
}

static inline void gate_await_writer(Gate *gate)
{
    for (unsigned turn = 0; atomic_load_explicit(gate, memory_order_relaxed) & GATE_WRITER; turn++)
        spin(turn);
}

static inline void gate_end_reading(Gate *gate)
{
    atomic_fetch_sub(gate, GATE_READER);
}

static inline void gate_start_reading(Gate *gate)
{
    while (atomic_fetch_add(gate, GATE_READER) & GATE_WRITER) {
        gate_end_reading(gate);
        gate_await_writer(gate);
    }
}

static inline void gate_start_writing(Gate *gate)
{
    while (atomic_fetch_or(gate, GATE_WRITER) & GATE_WRITER)
        gate_await_writer(gate);
    for (unsigned turn = 0; atomic_load(gate) != GATE_WRITER; turn++)
        spin(turn);
}

static inline void gate_end_writing(Gate *gate)
{
    atomic_fetch_sub(gate, GATE_WRITER);
}
