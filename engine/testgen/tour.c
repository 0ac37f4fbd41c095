#include "engine/testgen/tour.h"

#include "engine/query/verdict.h"
#include "engine/testgen/staged.h"
#include "engine/trace/simulator.h"

#include <string.h>

/* Starting another test is always possible, so making one longer is worth only so much. Nor is
 * the best way to a target worth missing it for. */
enum { STATES_FOR_GOING_ON = 20000, STATES_FOR_THE_BEST_START = 50000 };

typedef enum { FOR_TARGET, FOR_OUTPUT_UNASKED, FOR_OUTPUT } Purpose;

/* A monitor with a stage for each transition so far, one for going on freely, and one for having
 * arrived. The earlier transitions are fixed, but their delays are not. */
typedef struct {
    Monitor monitor;
    Run *run;
    const Boundary *boundary;
    GArray *targets;
    bool fastest;
    Scout scout;
    unsigned scouted;    /* so many of the targets */
    bool takes_any_way;  /* to a target, and searches without limit for one */
    GHashTable *numbers; /* from the key of a target to its index + 1 */
    bool *wanted;        /* by action: it visits a target that is undecided */
    Purpose purpose;
    Path *path;
    Trace *trace; /* of that path */
} Guide;

static int64_t key_of(uint32_t process, ElementId element)
{
    return (int64_t)process << 32 | element;
}

static void clear_target(void *item)
{
    g_free(((Target *)item)->why);
}

static void add_target(GArray *targets, GHashTable *seen, uint32_t process, ElementId element)
{
    Target target = {process, element};
    if (element != NO_ELEMENT && g_hash_table_add(seen, GUINT_TO_POINTER(element)))
        g_array_append_val(targets, target);
}

GArray *targets_new(const Boundary *boundary, bool edges)
{
    GArray *targets = g_array_new(FALSE, FALSE, sizeof(Target));
    g_array_set_clear_func(targets, clear_target);
    const Network *network = boundary->program->network;
    for (uint32_t p = 0; p < network->process_count; p++) {
        if (!boundary->inside[p])
            continue;
        const Process *process = &network->processes[p];
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        for (uint32_t l = 0; !edges && l < process->location_count; l++)
            if (!process->locations[l].helper)
                add_target(targets, seen, p, process->locations[l].element);
        for (uint32_t e = 0; edges && e < process->edge_count; e++)
            if (process->edges[e].helper == CALL_NONE) {
                add_target(targets, seen, p, process->edges[e].element);
                add_target(targets, seen, p, process->edges[e].branch);
            }
    }
    return targets;
}

static Target *target_at(const Guide *guide, unsigned index)
{
    return &g_array_index(guide->targets, Target, index);
}

/* Adds the index of that target, if there is one. */
static void add_visit(const Guide *guide, GArray *visits, uint32_t process, ElementId element)
{
    int64_t key = key_of(process, element);
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(guide->numbers, &key));
    if (number--)
        g_array_append_val(visits, number);
}

static void add_arrival(const Guide *guide, GArray *visits, uint32_t process, uint32_t place)
{
    const Location *location =
        &guide->boundary->program->network->processes[process].locations[place];
    if (!location->helper)
        add_visit(guide, visits, process, location->element);
}

static void add_action(const Guide *guide, GArray *visits, const Action *action)
{
    add_visit(guide, visits, action->process, action->edge->element);
    add_visit(guide, visits, action->process, action->edge->branch);
    add_arrival(guide, visits, action->process, action->target);
}

static GArray *visits_of(const Guide *guide, const Path *path)
{
    GArray *visits = g_array_new(FALSE, FALSE, sizeof(unsigned));
    const Network *network = guide->boundary->program->network;
    for (uint32_t p = 0; p < network->process_count; p++)
        add_arrival(guide, visits, p, network->processes[p].initial);
    for (unsigned i = 0; i < path->actions->len; i++)
        add_action(guide, visits, path->actions->pdata[i]);
    bool *seen = g_new0(bool, guide->targets->len + 1);
    unsigned count = 0;
    for (unsigned i = 0; i < visits->len; i++) {
        unsigned index = g_array_index(visits, unsigned, i);
        if (!seen[index])
            g_array_index(visits, unsigned, count++) = index;
        seen[index] = true;
    }
    g_free(seen);
    return g_array_set_size(visits, count);
}

static bool is_open(const Target *target)
{
    return target->reach == REACH_UNKNOWN && !target->why;
}

/* Returns whether anything is wanted. */
static bool update_wanted(Guide *guide)
{
    const Program *program = guide->boundary->program;
    g_autoptr(GArray) visits = g_array_new(FALSE, FALSE, sizeof(unsigned));
    bool any = false;
    for (uint32_t a = 0; a < program->action_count; a++) {
        add_action(guide, g_array_set_size(visits, 0), &program->actions[a]);
        guide->wanted[a] = false;
        for (unsigned i = 0; i < visits->len; i++)
            guide->wanted[a] |= is_open(target_at(guide, g_array_index(visits, unsigned, i)));
        any |= guide->wanted[a];
    }
    return any;
}

static bool observe(const Monitor *monitor, Expander *expander, Zone *zone)
{
    const Guide *guide = (const Guide *)monitor;
    if (!expander->guarded)
        return stage_enter(expander, zone, 0);
    int32_t stage = stage_left(expander), free_stage = (int32_t)path_length(guide->path);
    Transition now = expander_transition(expander);
    if (stage < free_stage) {
        Transition due = path_at(guide->path, (uint32_t)stage);
        return due.count != now.count ||
               memcmp(due.actions, now.actions, now.count * sizeof(Action *)) != 0 ||
               stage_enter(expander, zone, stage + 1);
    }
    Direction direction = boundary_crossing(guide->boundary, expander);
    if (stage > free_stage ||
        (guide->purpose == FOR_OUTPUT_UNASKED && direction == DIRECTION_INPUT))
        return true;
    bool arrives = guide->purpose != FOR_TARGET && direction == DIRECTION_OUTPUT;
    for (uint32_t i = 0; guide->purpose == FOR_TARGET && i < now.count; i++)
        arrives |= guide->wanted[now.actions[i] - expander->plan->program->actions];
    return stage_enter(expander, zone, stage + arrives);
}

/* With a deadline that is known to be enough, it looks for the fastest; with -1, the shortest. */
static SearchResult search(Guide *guide, int64_t deadline)
{
    const Program *program = guide->boundary->program;
    bool timed = deadline >= 0;
    uint32_t length = path_length(guide->path);
    guide->monitor = (Monitor){(int32_t)length + 2, timed, .observe = observe};
    PlanOptions options = {
        .limits = &(ClockLimit){program->clock_count, NO_LIMIT, (int32_t)MIN(deadline, INT32_MAX)},
        .limit_count = timed,
        .monitor = &guide->monitor,
        .reduce = true};
    bool any_way = guide->takes_any_way && !length && !timed;
    Exploration exploration = {.cost = timed ? program->clock_count : 0,
                               .most_states = length    ? length + STATES_FOR_GOING_ON
                                              : any_way ? 0
                                                        : STATES_FOR_THE_BEST_START};
    guide->run->settings.trace = any_way ? TRACE_SOME : TRACE_SHORTEST;
    return search_stage(guide->run, program, &options, exploration, (int32_t)length + 1);
}

static Trace *trace_of(const Guide *guide, const Path *path)
{
    Fault unused = {0};
    Trace *trace = replay(guide->boundary->program, path, &(Claim){.fastest = true}, &unused);
    fault_clear(&unused);
    return trace;
}

static Trace *trace_found(const Guide *guide, const SearchResult *result)
{
    return result->end == SEARCH_FOUND && result->path ? trace_of(guide, result->path) : NULL;
}

/* Decides the open targets that the path visits: as reached, unless there is a `why`. */
static void settle_visited(Guide *guide, const Path *path, const char *why)
{
    g_autoptr(GArray) visits = visits_of(guide, path);
    for (unsigned i = 0; i < visits->len; i++) {
        Target *target = target_at(guide, g_array_index(visits, unsigned, i));
        if (!why) {
            target->reach = REACH_YES;
            g_clear_pointer(&target->why, g_free);
        } else if (is_open(target)) {
            target->why = g_strdup(why);
        }
    }
}

/* Takes both. */
static void adopt(Guide *guide, Path *path, Trace *trace)
{
    path_free(guide->path);
    trace_free(guide->trace);
    guide->path = path;
    guide->trace = trace;
    settle_visited(guide, path, NULL);
}

/* Makes the path longer, or else returns false and leaves the search's result. */
static bool go_on(Guide *guide, SearchResult *result)
{
    search_result_clear(result);
    *result = search(guide, -1);
    g_autoptr(Trace) trace = trace_found(guide, result);
    if (!trace)
        return false;
    g_auto(SearchResult) faster = {0};
    if (guide->fastest)
        faster = search(guide, trace_duration(trace) / trace->ticks_per_unit + 1);
    Trace *faster_trace = trace_found(guide, &faster);
    if (faster_trace)
        adopt(guide, g_steal_pointer(&faster.path), faster_trace);
    else
        adopt(guide, g_steal_pointer(&result->path), g_steal_pointer(&trace));
    return true;
}

static bool visits_open(const Guide *guide, const Path *path)
{
    g_autoptr(GArray) visits = visits_of(guide, path);
    for (unsigned i = 0; i < visits->len; i++)
        if (is_open(target_at(guide, g_array_index(visits, unsigned, i))))
            return true;
    return false;
}

static bool follow_scout(Guide *guide)
{
    while (guide->scouted < guide->targets->len) {
        const Target *target = target_at(guide, guide->scouted++);
        g_autoptr(Trace) found =
            is_open(target) ? guide->scout.find(target->element, guide->scout.data) : NULL;
        g_autoptr(Path) path =
            found ? path_of_trace(guide->boundary->program, found, found->steps->len) : NULL;
        Trace *trace = path && visits_open(guide, path) ? trace_of(guide, path) : NULL;
        if (trace) {
            adopt(guide, g_steal_pointer(&path), trace);
            return true;
        }
    }
    return false;
}

/* As go_on, from the initial state. */
static bool set_out(Guide *guide, SearchResult *result)
{
    if (!guide->takes_any_way) {
        if (go_on(guide, result))
            return true;
        if (result->end != SEARCH_OUT_OF_STATES)
            return false;
    }
    /* What is left lies at least as deep from now on. */
    guide->takes_any_way = true;
    return follow_scout(guide) || go_on(guide, result);
}

/* After a search from the initial state that gave no run. */
static void give_up(Guide *guide, const SearchResult *result)
{
    bool never = result->end == SEARCH_EXHAUSTED;
    g_autofree char *why = never ? NULL : undecided_reason(guide->run, result);
    if (result->end == SEARCH_FOUND && result->path) {
        settle_visited(guide, result->path, why);
        return;
    }
    for (unsigned i = 0; i < guide->targets->len; i++) {
        Target *target = target_at(guide, i);
        if (is_open(target))
            *target = (Target){target->process, target->element, never ? REACH_NO : REACH_UNKNOWN,
                               g_strdup(why)};
    }
}

static bool ends_with_output(const Guide *guide)
{
    unsigned length = guide->trace->steps->len;
    return length && boundary_step_direction(
                         guide->boundary, trace_step_to(guide->trace, length)) == DIRECTION_OUTPUT;
}

/* Adds a tour, or gives up on some targets. */
static void travel(Guide *guide, GArray *tours)
{
    g_auto(SearchResult) result = {0};
    if (!update_wanted(guide) || !set_out(guide, &result)) {
        give_up(guide, &result);
        return;
    }
    while (update_wanted(guide) && go_on(guide, &result))
        continue;
    /* A tester learns nothing from the last steps unless something comes out after them. */
    for (guide->purpose = FOR_OUTPUT_UNASKED; guide->purpose <= FOR_OUTPUT; guide->purpose++)
        if (!ends_with_output(guide))
            go_on(guide, &result);
    guide->purpose = FOR_TARGET;
    Tour tour = {g_steal_pointer(&guide->trace), visits_of(guide, guide->path)};
    g_array_append_val(tours, tour);
    path_free(guide->path);
    guide->path = path_new(ENDING_GOAL);
}

static void drop_needless(GArray *tours, unsigned target_count)
{
    unsigned *visitors = g_new0(unsigned, target_count + 1);
    for (unsigned t = 0; t < tours->len; t++) {
        const GArray *visited = g_array_index(tours, Tour, t).visited;
        for (unsigned i = 0; i < visited->len; i++)
            visitors[g_array_index(visited, unsigned, i)]++;
    }
    for (unsigned t = 0; t < tours->len; t++) {
        Tour tour = g_array_index(tours, Tour, t);
        bool needed = false;
        for (unsigned i = 0; i < tour.visited->len; i++)
            needed |= visitors[g_array_index(tour.visited, unsigned, i)] == 1;
        if (needed)
            continue;
        for (unsigned i = 0; i < tour.visited->len; i++)
            visitors[g_array_index(tour.visited, unsigned, i)]--;
        trace_free(tour.trace);
        g_array_unref(tour.visited);
        g_array_remove_index(tours, t--);
    }
    g_free(visitors);
}

static bool any_is_open(const GArray *targets)
{
    for (unsigned i = 0; i < targets->len; i++)
        if (is_open(&g_array_index(targets, Target, i)))
            return true;
    return false;
}

GArray *tours_find(Run *run, const Boundary *boundary, GArray *targets, bool fastest, Scout scout)
{
    g_autoptr(GHashTable) numbers =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Guide guide = {.run = run,
                   boundary,
                   targets,
                   fastest,
                   scout,
                   .numbers = numbers,
                   g_new(bool, boundary->program->action_count + 1),
                   .path = path_new(ENDING_GOAL)};
    for (unsigned i = 0; i < targets->len; i++) {
        int64_t key = key_of(target_at(&guide, i)->process, target_at(&guide, i)->element);
        g_hash_table_insert(numbers, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(i + 1));
    }
    GArray *tours = g_array_new(FALSE, FALSE, sizeof(Tour));
    /* The run of no steps visits the initial locations; any other makes it needless. */
    Tour start = {trace_of(&guide, guide.path)};
    settle_visited(&guide, guide.path, start.trace ? NULL : "the model cannot start");
    if (start.trace) {
        start.visited = visits_of(&guide, guide.path);
        g_array_append_val(tours, start);
    }
    while (any_is_open(targets))
        travel(&guide, tours);
    drop_needless(tours, targets->len);
    path_free(guide.path);
    g_free(guide.wanted);
    return tours;
}
