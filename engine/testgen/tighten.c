#include "engine/testgen/tighten.h"

#include "engine/trace/replay.h"
#include "engine/trace/simulator.h"

/* Every order is replayed in full, so a long run gets few tries. */
enum { MOST_REPLAYED_STEPS = 200000 };

typedef struct {
    const Program *program;
    Path *path;
    Trace *trace;
    int64_t steps_left;
} Tightening;

static bool share_a_process(Transition a, Transition b)
{
    for (uint32_t i = 0; i < a.count; i++)
        for (uint32_t k = 0; k < b.count; k++)
            if (a.actions[i]->process == b.actions[k]->process)
                return true;
    return false;
}

static Path *path_with_move(const Path *path, uint32_t from, uint32_t to)
{
    Path *moved = path_new(path->ending);
    for (uint32_t i = 0; i < path_length(path); i++)
        path_add(moved, path_at(path, i == to ? from : i - (i > to && i <= from)));
    return moved;
}

static double sum_of_times(const Trace *trace)
{
    int64_t time = 0;
    double sum = 0;
    for (unsigned position = 1; position <= trace->steps->len; position++) {
        const TraceStep *step = trace_step_to(trace, position);
        time += step->delay;
        sum += step->moves->len ? (double)time : 0;
    }
    return sum / (double)trace->ticks_per_unit;
}

static double duration_of(const Trace *trace)
{
    return (double)trace_duration(trace) / (double)trace->ticks_per_unit;
}

static bool bring_forward(Tightening *tightening, uint32_t from)
{
    Claim claim = {tightening->program->predicate.holds, .fastest = true};
    for (uint32_t to = from;
         to-- > 0 && tightening->steps_left > 0 &&
         !share_a_process(path_at(tightening->path, to), path_at(tightening->path, from));) {
        g_autoptr(Path) path = path_with_move(tightening->path, from, to);
        g_autoptr(Trace) trace = replay(tightening->program, path, &claim, NULL);
        tightening->steps_left -= path_length(path);
        if (trace && duration_of(trace) <= duration_of(tightening->trace) &&
            sum_of_times(trace) < sum_of_times(tightening->trace)) {
            path_free(tightening->path);
            trace_free(tightening->trace);
            tightening->path = g_steal_pointer(&path);
            tightening->trace = g_steal_pointer(&trace);
            return true;
        }
    }
    return false;
}

Trace *schedule_tighten(const Network *network, const Property *goal, Trace *trace)
{
    g_autofree char *reason = NULL;
    g_autoptr(Program) program = program_new(network, goal, &reason);
    if (!program)
        return trace;
    Tightening tightening = {program, path_of_trace(program, trace, trace->steps->len), trace,
                             MOST_REPLAYED_STEPS};
    for (bool sooner = true; sooner;) {
        sooner = false;
        for (uint32_t from = 1; from < path_length(tightening.path); from++)
            sooner |= bring_forward(&tightening, from);
    }
    path_free(tightening.path);
    return tightening.trace;
}
