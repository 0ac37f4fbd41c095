#include "engine/testgen/follower.h"

#include "engine/query/verdict.h"
#include "engine/testgen/staged.h"

/* A monitor whose stage is the number of entries seen, and whose clock is the time since the
 * earliest that they can have been. */
struct Follower {
    Monitor monitor;
    Run *run;
    const Boundary *boundary;
    const Log *log;
    Program *program; /* it counts time in the log's ticks */
    Clock watch;
    int64_t largest_constant;
    int32_t longest_delay, horizon;
    unsigned furthest;
    unsigned first_surveyed;
    GPtrArray *prospects; /* by stage from that one on; NULL unless it is looking ahead */
    GArray *other_readings;
    int64_t arrivals; /* of states in the search so far */
};

static bool fits(const LogEntry *entry, int32_t channel, Direction direction)
{
    return entry->channel == channel &&
           (channel == NO_EVENT || entry->direction == direction ||
            entry->direction == DIRECTION_EITHER || direction == DIRECTION_EITHER);
}

static void clear_prospect(void *item)
{
    g_array_unref(((Prospect *)item)->windows);
}

static Window window_of(const Follower *follower, const Zone *zone)
{
    Bound lower = zone_bound(zone, 0, follower->watch),
          upper = zone_bound(zone, follower->watch, 0);
    Window window = {-bound_value(lower), bound_value(upper), bound_is_strict(lower),
                     bound_is_strict(upper)};
    if (window.from > follower->horizon)
        window = (Window){follower->horizon, window.to, true};
    if (window.to > follower->horizon)
        window = (Window){window.from, WINDOW_ENDLESS, window.from_open};
    return window;
}

static void note_prospect(Follower *follower, unsigned stage, Prospect seen, const Zone *zone)
{
    GArray *prospects = follower->prospects->pdata[stage - follower->first_surveyed];
    unsigned at = 0;
    while (at < prospects->len &&
           (g_array_index(prospects, Prospect, at).channel != seen.channel ||
            g_array_index(prospects, Prospect, at).direction != seen.direction))
        at++;
    if (at == prospects->len) {
        seen.windows = windows_new();
        g_array_append_val(prospects, seen);
    }
    windows_add(g_array_index(prospects, Prospect, at).windows, window_of(follower, zone));
}

static bool readings_hold(Follower *follower, unsigned stage, const int32_t *memory)
{
    const LogEntry *entry = log_entry(follower->log, stage);
    bool noting =
        follower->prospects && stage == follower->first_surveyed && !follower->other_readings->len;
    bool hold = true;
    for (unsigned i = 0; i < entry->reading_count; i++) {
        Reading wanted = g_array_index(follower->log->readings, Reading, entry->first_reading + i);
        Reading found = {wanted.cell, memory[wanted.cell]};
        hold &= found.value == wanted.value;
        if (noting && found.value != wanted.value)
            g_array_append_val(follower->other_readings, found);
    }
    return hold;
}

static Prospect sighting_of(const Follower *follower, const Expander *expander)
{
    Direction direction = boundary_crossing(follower->boundary, expander);
    if (direction || !follower->log->has_all_changes)
        return (Prospect){direction ? expander->channel : NO_EVENT, direction};
    const Machine *machine = &expander->machine;
    for (uint32_t m = 0; m < expander->move_count && !direction; m++)
        for (uint32_t w = 0; w < machine->write_count && !direction; w++)
            if (machine->memory[machine->writes[w].cell] != machine->writes[w].old)
                direction =
                    boundary_change_direction(follower->boundary, expander->moves[m]->process,
                                              expander->moves[m]->edge, machine->writes[w].cell);
    return (Prospect){direction ? CHANGE_EVENT : NO_EVENT, direction};
}

/* The expander's transition, or its transition of no actions, set against the next entry. */
static bool observe(const Monitor *monitor, Expander *expander, Zone *zone)
{
    Follower *follower = (Follower *)monitor;
    if (!expander->guarded)
        return stage_enter(expander, zone, 0);
    unsigned stage = (unsigned)stage_left(expander);
    bool surveyed = follower->prospects && stage >= follower->first_surveyed;
    bool over = stage == follower->log->entries->len;
    Window due = over ? (Window){0} : log_window(follower->log, stage);
    Constraint in_time = {follower->watch, 0, bound_at_most(due.to)};
    Prospect seen = sighting_of(follower, expander);
    if (expander->move_count && seen.direction == DIRECTION_HIDDEN)
        return (!surveyed && !zone_constrain(zone, in_time)) ||
               stage_enter(expander, zone, (int32_t)stage);
    if (!frame_settle(&expander->there, zone, false))
        return true;
    if (surveyed)
        note_prospect(follower, stage, seen, zone);
    if (over || !fits(log_entry(follower->log, stage), seen.channel, seen.direction) ||
        !zone_constrain(zone, in_time) ||
        !zone_constrain(zone, (Constraint){0, follower->watch, bound_at_most(-due.from)}) ||
        !readings_hold(follower, stage, expander->machine.memory))
        return true;
    zone_shift(zone, follower->watch, -due.from);
    if (!expander->space.overflowed)
        follower->furthest = MAX(follower->furthest, stage + 1);
    return stage_enter(expander, zone, (int32_t)stage + 1);
}

Follower *follower_new(Run *run, const Boundary *boundary, const Log *log, char **reason)
{
    int64_t longest = 0;
    for (unsigned i = 0; i < log->entries->len; i++)
        longest = MAX(longest, log_window(log, i).to);
    if (longest > INT32_MAX || log->ticks_per_unit > INT32_MAX) {
        *reason =
            g_strdup("a pause in the log is beyond 32 bits at its resolution; say where it "
                     "starts, give a tolerance, or put a line with only a time into the pause");
        return NULL;
    }
    Program *program =
        program_new_scaled(boundary->program->network, (int32_t)log->ticks_per_unit, reason);
    if (!program)
        return NULL;
    g_autoptr(Plan) plan = plan_new(program, &(PlanOptions){0});
    Follower follower = {{(int32_t)log->entries->len + 1, 1, true, observe},
                         run,
                         boundary,
                         log,
                         program,
                         program->clock_count,
                         MAX(plan->largest_limit, log->ticks_per_unit),
                         (int32_t)longest,
                         .other_readings = g_array_new(FALSE, FALSE, sizeof(Reading))};
    return g_memdup2(&follower, sizeof follower);
}

void follower_free(Follower *follower)
{
    if (!follower)
        return;
    g_clear_pointer(&follower->prospects, g_ptr_array_unref);
    g_array_unref(follower->other_readings);
    program_free(follower->program);
    g_free(follower);
}

static SearchResult search(Follower *follower, int32_t stage, Exploration exploration)
{
    int32_t limit = follower->prospects ? follower->horizon : follower->longest_delay;
    PlanOptions options = {.limits = &(ClockLimit){follower->watch, limit, limit},
                           .limit_count = 1,
                           .monitor = &follower->monitor};
    follower->run->settings.trace = TRACE_SOME;
    return search_stage(follower->run, follower->program, &options, exploration, stage);
}

/* The furthest in the log goes first, and among those the oldest. */
static int64_t estimate(void *data, const int32_t *memory)
{
    Follower *follower = data;
    int64_t to_go = (int64_t)follower->log->entries->len - memory[follower->program->monitor_cell];
    return (to_go << 32) + follower->arrivals++;
}

/* Mostly a few unseen steps lead to the next entry, and going deep at once would miss them. */
static SearchResult find_way(Follower *follower, unsigned stage)
{
    enum { STATES_AT_ALL = 50000, STATES_FOR_AN_ENTRY = 100 };
    Exploration broadly = {.estimate = estimate,
                           .data = follower,
                           .most_states = STATES_AT_ALL + (uint64_t)STATES_FOR_AN_ENTRY * stage};
    SearchResult result = search(follower, (int32_t)stage, broadly);
    if (result.end != SEARCH_OUT_OF_STATES)
        return result;
    search_result_clear(&result);
    return search(follower, (int32_t)stage, (Exploration){0});
}

typedef struct {
    Formula formula;
    Constraint bounds[2];
} Instant;

/* Where a clock is stopped, a step that only waits stays in the trace. */
static const TraceStep *next_move(const Trace *trace, unsigned *position)
{
    while (!trace_step_to(trace, ++*position)->moves->len)
        continue;
    return trace_step_to(trace, *position);
}

/* A first replay tells the channels, and so which transitions the second has to pin to a time. */
static Trace *replay_in_time(const Follower *follower, const Path *path)
{
    static const Formula always = {FORMULA_ALL};
    Fault unused = {0};
    g_autoptr(Trace) untimed = replay(follower->program, path, &(Claim){.via = &always}, &unused);
    Instant *instants = g_new(Instant, follower->log->entries->len + 1);
    const Formula **when = g_new0(const Formula *, path_length(path) + 1);
    for (unsigned k = 0, position = 0, stage = 0; untimed && k < path_length(path); k++) {
        if (path_at(path, k).count &&
            !boundary_step_direction(follower->boundary, next_move(untimed, &position)))
            continue;
        int64_t latest = log_entry(follower->log, stage)->time + follower->log->tolerance;
        Instant *instant = &instants[stage++];
        *instant = (Instant){
            {FORMULA_CONDITION, true, {.constraints = instant->bounds, .constraint_count = 2}},
            {{follower->watch, 0, bound_at_most(latest)},
             {0, follower->watch, bound_at_most(-log_earliest(follower->log, stage))}}};
        when[k] = &instant->formula;
    }
    Claim claim = {.fastest = true, .via = &always, .when = when};
    Trace *trace = untimed ? replay(follower->program, path, &claim, &unused) : NULL;
    if (trace)
        trace->ticks_per_unit *= follower->log->ticks_per_unit;
    fault_clear(&unused);
    g_free(instants);
    g_free(when);
    return trace;
}

Trace *follower_follow(Follower *follower, unsigned *count, char **reason)
{
    g_auto(SearchResult) result = find_way(follower, follower->log->entries->len);
    if (result.end == SEARCH_EXHAUSTED) {
        search_result_clear(&result);
        result = find_way(follower, follower->furthest);
    }
    *count = follower->furthest;
    Trace *trace =
        result.end == SEARCH_FOUND && result.path ? replay_in_time(follower, result.path) : NULL;
    if (trace)
        trace->ending = ENDING_OPEN;
    else
        *reason = undecided_reason(follower->run, &result);
    return trace;
}

/* The horizon lies so many times the model's largest constant beyond the longest delay. */
static SearchResult survey(Follower *follower, unsigned first, int constants, uint64_t most_states)
{
    follower->horizon =
        (int32_t)MIN(follower->longest_delay + constants * follower->largest_constant, INT32_MAX);
    g_array_set_size(follower->other_readings, 0);
    g_clear_pointer(&follower->prospects, g_ptr_array_unref);
    follower->first_surveyed = first;
    follower->prospects = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (unsigned stage = first; stage <= follower->log->entries->len; stage++) {
        GArray *prospects = g_array_new(FALSE, FALSE, sizeof(Prospect));
        g_array_set_clear_func(prospects, clear_prospect);
        g_ptr_array_add(follower->prospects, prospects);
    }
    /* Zones that overflow would leave wrong windows behind. */
    follower->run->width = WIDEST_ENTRIES;
    SearchResult result = search(follower, -1, (Exploration){.most_states = most_states});
    follower->run->width = 0;
    return result;
}

char *follower_look_ahead(Follower *follower, unsigned first)
{
    /* A loop of unseen steps goes round until the horizon, so a far one may cost too much. */
    enum { FAR = 1000, NEAR = 4, FEW_STATES = 20000, MANY_STATES = 2000000 };
    uint64_t so_far = first ? follower->run->statistics.visited : 0;
    g_auto(SearchResult) result = survey(follower, first, FAR, so_far + FEW_STATES);
    if (result.end != SEARCH_EXHAUSTED) {
        search_result_clear(&result);
        result = survey(follower, first, NEAR, so_far + MANY_STATES);
    }
    if (result.end == SEARCH_OUT_OF_STATES)
        return g_strdup("too much can happen unseen");
    if (result.end != SEARCH_EXHAUSTED)
        return undecided_reason(follower->run, &result);
    if (follower->log->has_all_changes && follower->furthest < follower->log->entries->len)
        return g_strdup("they depend on what meta variables held before");
    return result.inflated ? g_strdup("zones only approximate the stopwatches") : NULL;
}

const GArray *follower_prospects(const Follower *follower, unsigned after)
{
    return follower->prospects->pdata[after - follower->first_surveyed];
}

const GArray *follower_windows(const Follower *follower, unsigned entry)
{
    const GArray *prospects = follower_prospects(follower, entry);
    for (unsigned i = 0; i < prospects->len; i++) {
        const Prospect *prospect = &g_array_index(prospects, Prospect, i);
        if (fits(log_entry(follower->log, entry), prospect->channel, prospect->direction))
            return prospect->windows;
    }
    return NULL;
}

const GArray *follower_other_readings(const Follower *follower)
{
    return follower->other_readings;
}
