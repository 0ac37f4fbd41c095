#include "tests/oracle/replay.h"

#include <stdlib.h>
#include <string.h>

#include "tests/oracle/print.h"
#include "tests/oracle/solve.h"

typedef struct {
    const RegionGraph *graph;
    const Trace *trace;
    Moment moment;
    GArray *path;      /* of int: every region passed, in delays too */
    guint cycle_start; /* index into path */
    int64_t *shown;    /* what the trace says each of its values is now */
    GArray *arrivals;  /* of int: the region after each step; or NULL */
} Replay;

static int region_at(const Replay *replay, guint position)
{
    return g_array_index(replay->path, int, position);
}

static int last_region(const Replay *replay)
{
    return region_at(replay, replay->path->len - 1);
}

static const char *wait_for(Replay *replay, int64_t delay)
{
    const RegionGraph *graph = replay->graph;
    if (delay < 0 || (delay > 0 && !moment_may_delay(graph->net, &replay->moment)))
        return "time may not pass";
    for (int i = 0; i < graph->clock_count; i++)
        replay->moment.clocks[i] += delay;
    if (!moment_meets_invariants(graph->net, &replay->moment))
        return "the delay breaks an invariant";
    for (guint i = 0; i < replay->trace->values->len; i++)
        if (g_array_index(replay->trace->values, TraceValue, i).kind == VALUE_CLOCK)
            replay->shown[i] += delay;

    int goal = regions_find(graph, &replay->moment);
    for (int region = last_region(replay); region != goal;) {
        int later = graph->regions[region].later;
        g_assert(later != NO_REGION && later != region);
        g_array_append_val(replay->path, later);
        region = later;
    }
    return NULL;
}

static bool is_made_of(const Firing *firing, const GArray *moves)
{
    if ((guint)firing->part_count != moves->len)
        return false;
    for (guint i = 0; i < moves->len; i++) {
        const TraceMove *move = &g_array_index(moves, TraceMove, i);
        long selected = move->selected ? strtol(move->selected + strlen("s = "), NULL, 10) : 0;
        Part part = firing->parts[i];
        if (part.actor != (int)move->process || part.arc != (int)move->edge_number ||
            part.selected != selected)
            return false;
    }
    return true;
}

static const char *fire(Replay *replay, const GArray *moves)
{
    g_autoptr(GArray) firings = moment_firings(replay->graph->net, &replay->moment);
    for (guint i = 0; i < firings->len; i++) {
        const Firing *firing = &g_array_index(firings, Firing, i);
        if (!firing->illegal && is_made_of(firing, moves)) {
            replay->moment = firing->target;
            int region = regions_find(replay->graph, &replay->moment);
            g_assert(region != NO_REGION);
            g_array_append_val(replay->path, region);
            return NULL;
        }
    }
    return "no such transition is possible";
}

static bool shows(const Replay *replay, const char *name, int64_t value)
{
    for (guint i = 0; i < replay->trace->values->len; i++)
        if (g_str_equal(g_array_index(replay->trace->values, TraceValue, i).name, name))
            return replay->shown[i] == value;
    return false;
}

static const char *check_values(const Replay *replay)
{
    const Net *net = replay->graph->net;
    for (int number = 0; number < net->symbol_count; number++) {
        const Symbol *symbol = &net->symbols[number];
        int size = net_shape_size(net, symbol->shape);
        int cells = symbol->sort == SORT_CHANNEL ? 0 : size * net_member_count(net, symbol->owner);
        for (int i = 0; i < cells; i++) {
            g_autofree char *name = net_cell_name(net, number, i / size, i % size);
            int cell = symbol->first_cell + i;
            if (!shows(replay, name,
                       symbol->sort == SORT_CLOCK ? replay->moment.clocks[cell]
                                                  : replay->moment.discrete.cells[cell]))
                return "a value is missing or wrong";
        }
    }
    return NULL;
}

static const char *take_step(Replay *replay, const TraceStep *step)
{
    const char *fault = wait_for(replay, step->delay);
    if (!fault && step->moves->len > 0)
        fault = fire(replay, step->moves);
    for (guint i = 0; i < step->changes->len; i++) {
        TraceChange change = g_array_index(step->changes, TraceChange, i);
        replay->shown[change.value] = change.to;
    }
    return fault ? fault : check_values(replay);
}

static bool is_cycle(const Trace *trace)
{
    return trace->ending == ENDING_CYCLE || trace->ending == ENDING_ZENO_CYCLE;
}

/* Follows the delays to their end; NO_REGION if they leave the set. */
static int wait_out(const RegionGraph *graph, int region, const bool *set)
{
    for (; set[region]; region = graph->regions[region].later)
        if (graph->regions[region].later == NO_REGION || graph->regions[region].later == region)
            return region;
    return NO_REGION;
}

static bool ends_maximally(const Replay *replay, const bool *lasting)
{
    const Trace *trace = replay->trace;
    const Region *regions = replay->graph->regions;
    const Region *last = &regions[last_region(replay)];
    if (is_cycle(trace)) {
        const Region *start = &regions[region_at(replay, replay->cycle_start)];
        return trace->cycle_start < trace->steps->len &&
               memcmp(start->moment.discrete.places, last->moment.discrete.places, MAX_PROCESSES) ==
                   0;
    }
    int end = wait_out(replay->graph, last_region(replay), lasting);
    if (end == NO_REGION)
        return false;
    if (trace->ending == ENDING_ENDLESS_DELAY)
        return regions[end].later == end;
    return trace->ending == ENDING_DEADLOCK && last->deadlocked;
}

static const char *check_lasting(const Replay *replay, const Question *question, bool *sought)
{
    regions_keep_lasting(replay->graph, sought);
    guint start = replay->path->len;
    while (start > 0 && sought[region_at(replay, start - 1)])
        start--;
    if (start == replay->path->len || (is_cycle(replay->trace) && start > replay->cycle_start))
        return "its end does not stay in the predicate";
    if (!ends_maximally(replay, sought))
        return "it does not go on as its ending says";
    if (question->kind != ASK_LEADS_TO)
        return start == 0 ? NULL : "it leaves the predicate on the way";
    g_autofree bool *premise = regions_where(replay->graph, question->predicate, true);
    for (guint i = start; i < replay->path->len; i++)
        if (premise[region_at(replay, i)])
            return NULL;
    return "the premise never holds after the conclusion last did";
}

static const char *check_ending(const Replay *replay, const Question *question)
{
    const Region *last = &replay->graph->regions[last_region(replay)];
    TraceEnding ending = replay->trace->ending;
    if (ending == ENDING_ERROR)
        return last->errs ? NULL : "nothing illegal can happen at its end";
    if (ending == ENDING_DEADLOCK && !last->deadlocked)
        return "its end is no deadlock";
    if (question->kind >= ASK_SUP) {
        g_autofree bool *matching = regions_where(replay->graph, question->predicate, true);
        return matching[last_region(replay)] ? NULL : "it ends outside the condition";
    }
    g_autofree bool *sought = regions_sought(replay->graph, question);
    if (question->kind > ASK_INVARIANTLY)
        return check_lasting(replay, question, sought);
    return sought[last_region(replay)] ? NULL : "it does not end in the goal";
}

static const char *take_steps(Replay *replay)
{
    const Trace *trace = replay->trace;
    for (guint i = 0; i < trace->values->len; i++)
        replay->shown[i] = g_array_index(trace->values, TraceValue, i).initial;
    const char *fault = check_values(replay);
    for (guint i = 0; !fault && i < trace->steps->len; i++) {
        if (i == trace->cycle_start)
            replay->cycle_start = replay->path->len - 1;
        fault = take_step(replay, &g_array_index(trace->steps, TraceStep, i));
        if (replay->arrivals)
            g_array_append_vals(replay->arrivals, &(int){last_region(replay)}, 1);
    }
    return fault;
}

static const char *walk(Replay *replay)
{
    const Net *net = replay->graph->net;
    g_array_append_vals(replay->path, &(int){0}, 1);
    replay->moment = moment_initial(net, replay->trace->ticks_per_unit * net->scale);
    replay->shown = g_new0(int64_t, replay->trace->values->len + 1);
    const char *fault = take_steps(replay);
    g_free(replay->shown);
    return fault;
}

const char *replay_regions(const RegionGraph *graph, const Trace *trace, GArray *arrivals,
                           GArray *passed)
{
    g_array_append_vals(arrivals, &(int){0}, 1);
    return walk(&(Replay){graph, trace, .path = passed, .arrivals = arrivals});
}

char *replay_complaint(const RegionGraph *graph, const Question *question, const Trace *trace)
{
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(int));
    Replay replay = {graph, trace, .path = path};
    const char *fault = walk(&replay);
    if (fault)
        return g_strdup_printf("a step of the trace is wrong: %s", fault);
    fault = check_ending(&replay, question);
    return fault ? g_strdup_printf("the trace is a run, but %s", fault) : NULL;
}

char *replay_length_complaint(const RegionGraph *graph, const Question *question,
                              const Trace *trace)
{
    int transitions = 0;
    for (guint i = 0; i < trace->steps->len; i++)
        transitions += g_array_index(trace->steps, TraceStep, i).moves->len > 0;
    int fewest = solve_fewest_transitions(graph, question);
    if (transitions == fewest)
        return NULL;
    return g_strdup_printf("the trace is not the shortest: %d transitions are enough", fewest);
}

char *replay_time_complaint(const RegionGraph *timed, const Question *question, const Trace *trace)
{
    int64_t ticks = 0;
    for (guint i = 0; i < trace->steps->len; i++)
        ticks += g_array_index(trace->steps, TraceStep, i).delay;
    int grade = solve_least_time(timed, question);
    int least = grade / 2 * timed->net->scale;
    /* A least time that is only approached may be passed by one unit. */
    if (ticks <= (least + grade % 2) * trace->ticks_per_unit)
        return NULL;
    return g_strdup_printf("the trace is not the fastest: time %s%d is enough",
                           grade % 2 ? "just over " : "", least);
}
