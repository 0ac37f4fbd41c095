#include "engine/trace/cursor.h"

#include <string.h>

enum { CHECKPOINT_INTERVAL = 512 };

static size_t state_size(const Trace *trace)
{
    return sizeof(int64_t) * (trace->processes->len + trace->values->len + 1);
}

static bool is_clock(const Trace *trace, unsigned value)
{
    return g_array_index(trace->values, TraceValue, value).kind == VALUE_CLOCK;
}

/* A clock's cell holds its value less the time, so that a delay changes no cell. */
static void advance(const TraceCursor *cursor, int64_t *state, unsigned position)
{
    const Trace *trace = cursor->trace;
    const TraceStep *step = trace_step_to(trace, position);
    for (unsigned i = 0; i < step->moves->len; i++) {
        const TraceMove *move = step_move(step, i);
        state[move->process] = move->target;
    }
    for (unsigned i = 0; i < step->changes->len; i++) {
        const TraceChange *change = step_change(step, i);
        state[trace->processes->len + change->value] =
            change->to - (is_clock(trace, change->value) ? cursor->times[position] : 0);
    }
}

TraceCursor *cursor_new(const Trace *trace)
{
    int64_t *state = g_malloc0(state_size(trace));
    for (unsigned i = 0; i < trace->processes->len; i++)
        state[i] = g_array_index(trace->processes, TraceProcess, i).initial;
    for (unsigned i = 0; i < trace->values->len; i++)
        state[trace->processes->len + i] = g_array_index(trace->values, TraceValue, i).initial;
    TraceCursor *cursor = g_new(TraceCursor, 1);
    *cursor = (TraceCursor){.trace = trace,
                            .times = g_new0(int64_t, trace->steps->len + 1),
                            .before = g_memdup2(state, state_size(trace)),
                            .now = g_memdup2(state, state_size(trace)),
                            .checkpoints = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(cursor->checkpoints, state);
    for (unsigned position = 1; position <= trace->steps->len; position++)
        cursor->times[position] =
            cursor->times[position - 1] + trace_step_to(trace, position)->delay;
    return cursor;
}

void cursor_free(TraceCursor *cursor)
{
    if (!cursor)
        return;
    g_free(cursor->times);
    g_free(cursor->before);
    g_free(cursor->now);
    g_ptr_array_unref(cursor->checkpoints);
    g_free(cursor);
}

void cursor_go(TraceCursor *cursor, unsigned position)
{
    size_t size = state_size(cursor->trace);
    position = MIN(position, cursor->trace->steps->len);
    unsigned previous = MAX(position, 1) - 1;
    unsigned checkpoint = MIN(previous / CHECKPOINT_INTERVAL, cursor->checkpoints->len - 1);
    unsigned at = checkpoint * CHECKPOINT_INTERVAL;
    bool onwards = cursor->position > at && cursor->position <= previous;
    memcpy(cursor->before, onwards ? cursor->now : cursor->checkpoints->pdata[checkpoint], size);
    for (at = onwards ? cursor->position : at;; advance(cursor, cursor->before, ++at)) {
        if (at == cursor->checkpoints->len * CHECKPOINT_INTERVAL)
            g_ptr_array_add(cursor->checkpoints, g_memdup2(cursor->before, size));
        if (at == previous)
            break;
    }
    memcpy(cursor->now, cursor->before, size);
    if (position > 0)
        advance(cursor, cursor->now, position);
    cursor->position = position;
}

ElementId cursor_location(const TraceCursor *cursor, unsigned process)
{
    return (ElementId)cursor->now[process];
}

ElementId cursor_old_location(const TraceCursor *cursor, unsigned process)
{
    return (ElementId)cursor->before[process];
}

static int64_t value_in(const TraceCursor *cursor, const int64_t *state, unsigned value)
{
    return state[cursor->trace->processes->len + value] +
           (is_clock(cursor->trace, value) ? cursor->times[cursor->position] : 0);
}

int64_t cursor_value(const TraceCursor *cursor, unsigned value)
{
    return value_in(cursor, cursor->now, value);
}

int64_t cursor_old_value(const TraceCursor *cursor, unsigned value)
{
    return value_in(cursor, cursor->before, value);
}
