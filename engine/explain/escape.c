#include "engine/explain/escape.h"

#include "core/model/diagnostic.h"
#include "engine/query/verdict.h"
#include "engine/search/explore.h"
#include "engine/search/liveness.h"
#include "engine/trace/moment.h"
#include "engine/trace/probes.h"

typedef struct {
    const Network *network;
    const Trace *trace;
    const Property *property;
    const SearchSettings *settings;
    Escape escape;
    bool shuns_idling;
} Quest;

void escape_clear(Escape *escape)
{
    g_free(escape->outcome);
    g_free(escape->doubt);
    trace_free(escape->instead);
}

static Claim way_out(const Program *program, PropertyKind kind)
{
    Predicate predicate = program->predicate;
    switch (kind) {
    case PROPERTY_POSSIBLY:
        return (Claim){.stay = {predicate.fails, predicate.holds}};
    case PROPERTY_INVARIANTLY:
        return (Claim){.stay = predicate};
    case PROPERTY_POTENTIALLY_ALWAYS:
        return (Claim){.goal = predicate.fails};
    default:
        return (Claim){.goal =
                           kind == PROPERTY_LEADS_TO ? program->conclusion.holds : predicate.holds};
    }
}

static Simulator *begin(const Quest *quest, bool silent)
{
    g_autofree char *reason = NULL;
    return simulator_new(quest->network, &(SimulatorOptions){quest->property, .silent = silent},
                         &reason);
}

static SearchResult search_from(const Quest *quest, const Simulator *simulator,
                                const GArray *region, const Claim *claim, Run *run)
{
    enum { FITS_32_BITS = 1 << 26 };
    Program program = *simulator->program;
    program.initial = simulator->expander->machine.memory;
    g_autoptr(Plan) plan = plan_new(&program, &(PlanOptions){.preserved = KEEP_BEHAVIOUR});
    plan->start_zone = region;
    plan->shuns_errors = true;
    plan->shuns_idling = quest->shuns_idling;
    run->width = simulator->time / simulator->trace->ticks_per_unit < FITS_32_BITS ? 32 : 64;
    SearchResult result = {0};
    do
        result = claim->goal ? explore(run, &(Exploration){plan, claim->goal, .alone = true})
                             : search_always(run, plan, claim->stay);
    while (run_tries_again(run, &result));
    return result;
}

/* Whether there is a way out from that position, which then is the best so far. Like any trace, it
 * counts only once it has been replayed. */
static bool try_from(Quest *quest, unsigned position)
{
    g_autoptr(Simulator) simulator = begin(quest, true);
    if (!simulator_follow(simulator, quest->trace, position) || simulator->fault.kind)
        return false;
    g_autoptr(GArray) region = moment_region(simulator);
    Formula here = {
        FORMULA_CONDITION, true, {.constraints = (const Constraint *)region->data, region->len}};
    Claim claim = way_out(simulator->program, quest->property->kind);
    claim.via = &here;
    claim.via_on_entry = !position || trace_step_to(quest->trace, position)->moves->len;
    Run run;
    run_init(&run, quest->settings, NULL);
    g_auto(SearchResult) result = search_from(quest, simulator, region, &claim, &run);
    if (search_missed_nothing(&result))
        return false;
    Trace *instead = NULL;
    if (result.end == SEARCH_FOUND && result.path &&
        !(result.inflated && result.path->ending == ENDING_CYCLE)) {
        g_autoptr(Path) path = path_of_trace(simulator->program, quest->trace, position);
        path_join(path, result.path);
        instead = replay(simulator->program, path, &claim, NULL);
    }
    if (!instead) {
        g_free(quest->escape.doubt);
        quest->escape.doubt = undecided_reason(&run, &result);
        return false;
    }
    trace_free(quest->escape.instead);
    quest->escape.instead = instead;
    quest->escape.position = position;
    return true;
}

/* A way out from one state is one from all before it, so it gallops back and then bisects. Only the
 * doubt about the state right after the answer counts: a proof there covers the later ones. */
static void find_last(Quest *quest, unsigned last)
{
    int64_t open = -1, closed = (int64_t)last + 1;
    char *doubt = NULL;
    for (int64_t stride = 1; open + 1 < closed; stride *= 2) {
        int64_t position = open < 0 ? MAX(closed - stride, 0) : (open + closed) / 2;
        if (try_from(quest, (unsigned)position)) {
            open = position;
            continue;
        }
        closed = position;
        g_free(doubt);
        doubt = g_steal_pointer(&quest->escape.doubt);
    }
    quest->escape.doubt = doubt;
}

static bool moves_on(const Escape *escape)
{
    for (unsigned position = escape->position + 1; position <= escape->instead->steps->len;
         position++)
        if (trace_step_to(escape->instead, position)->moves->len)
            return true;
    return false;
}

/* That nothing goes wrong if nothing happens tells little, so a way out that goes on is better,
 * even an earlier one. */
static void prefer_moving(Quest *quest)
{
    enum { MOST_SECONDS = 3 };
    Escape *idle = &quest->escape;
    if (!idle->instead || idle->doubt || idle->instead->ending != ENDING_ENDLESS_DELAY ||
        moves_on(idle))
        return;
    SearchSettings settings = *quest->settings;
    settings.seconds = MIN(settings.seconds, MOST_SECONDS);
    Quest active = {quest->network, quest->trace, quest->property, &settings, .shuns_idling = true};
    find_last(&active, idle->position);
    Escape *found = &active.escape;
    if (found->instead && !found->doubt && found->instead->ending != ENDING_ZENO_CYCLE &&
        moves_on(found)) {
        idle->idle_until = idle->position;
        idle->position = found->position;
        trace_free(idle->instead);
        idle->instead = g_steal_pointer(&found->instead);
    }
    escape_clear(found);
}

/* The position at or after which the outcome first comes about, or -1. */
static int64_t first_outcome(const Quest *quest, Simulator *simulator)
{
    const Trace *trace = quest->trace;
    Claim claim = way_out(simulator->program, quest->property->kind);
    simulator_follow(simulator, trace, 0);
    for (unsigned position = 0; claim.stay.fails; position++) {
        bool last = position == trace->steps->len;
        if (simulator_holding(simulator, claim.stay.fails,
                              last ? 0 : trace_step_to(trace, position + 1)->delay))
            return position;
        if (last || !simulator_follow_step(simulator, trace, position + 1))
            return -1;
    }
    return trace->steps->len;
}

static bool have_same_clocks(const Simulator *a, const Simulator *b)
{
    const ClockMap *map = &a->expander->here.map;
    bool same = a->trace->ticks_per_unit == b->trace->ticks_per_unit;
    for (uint32_t slot = 1; same && slot < map->dim; slot++)
        same = a->clocks[map->clocks[slot]] == b->clocks[map->clocks[slot]];
    return same;
}

/* The replay chose delays of its own. Where they lead to the same state, the trace's are put back.
 */
static bool restore_delays(Quest *quest)
{
    const Trace *found = quest->escape.instead;
    unsigned shared = quest->escape.position;
    g_autoptr(Simulator) old = begin(quest, false), fresh = begin(quest, true);
    if (shared > found->steps->len || !simulator_follow(old, found, 0) ||
        !simulator_follow(fresh, quest->trace, 0) || !simulator_follow(old, quest->trace, shared) ||
        !simulator_follow(fresh, found, shared) || !have_same_clocks(old, fresh))
        return false;
    for (unsigned position = shared + 1; position <= found->steps->len; position++)
        if (!simulator_follow_step(old, found, position))
            return false;
    if (old->trace->steps->len != found->steps->len)
        return false;
    Trace *spliced = simulator_finish(old);
    spliced->ending = found->ending;
    spliced->cycle_start = found->cycle_start;
    trace_free(quest->escape.instead);
    quest->escape.instead = spliced;
    return true;
}

static Property *property_of_query(const Quest *quest, const char *formula)
{
    g_autoptr(GPtrArray) diagnostics = diagnostics_new();
    Property *property =
        formula ? property_new(quest->network, formula, NO_ELEMENT, diagnostics) : NULL;
    PropertyKind kind = property ? property->kind : PROPERTY_EMPTY;
    bool safety = kind == PROPERTY_POSSIBLY || kind == PROPERTY_INVARIANTLY;
    if (kind == PROPERTY_EMPTY || kind > PROPERTY_LEADS_TO ||
        (!safety && quest->trace->ending == ENDING_OPEN))
        g_clear_pointer(&property, property_free);
    return property;
}

static Property *choose_outcome(Quest *quest, const char *formula, const char *predicate)
{
    Escape *escape = &quest->escape;
    TraceEnding ending = quest->trace->ending;
    Property *property =
        predicate || ending == ENDING_ERROR ? NULL : property_of_query(quest, formula);
    if (property) {
        bool shown =
            property->kind == PROPERTY_POSSIBLY || property->kind == PROPERTY_POTENTIALLY_ALWAYS;
        escape->outcome = g_strdup(shown ? "this outcome" : "the failure");
    } else if (predicate || ending == ENDING_ERROR || ending == ENDING_DEADLOCK) {
        const char *text = predicate ? predicate : ending == ENDING_ERROR ? "false" : "deadlock";
        property = property_of_expression(quest->network, text, false, &escape->doubt);
        if (property)
            escape->outcome = g_strdup(predicate                ? predicate
                                       : ending == ENDING_ERROR ? "the error"
                                                                : "the deadlock");
    } else {
        escape->doubt =
            g_strdup(ending == ENDING_GOAL || ending == ENDING_OPEN
                         ? "nothing goes wrong in this trace; name a condition to avoid"
                         : "no single state is at fault here; name a condition to avoid");
    }
    return property;
}

Escape escape_find(const Network *network, const Trace *trace, const char *formula,
                   const char *predicate, const SearchSettings *settings)
{
    Quest quest = {network, trace, .settings = settings};
    g_autoptr(Property) property = choose_outcome(&quest, formula, predicate);
    quest.property = property;
    g_autoptr(Simulator) simulator =
        property ? simulator_new(network, &(SimulatorOptions){property, .silent = true},
                                 &quest.escape.doubt)
                 : NULL;
    int64_t last = !simulator                                    ? -1
                   : !predicate && trace->ending == ENDING_ERROR ? (int64_t)trace->steps->len
                                                                 : first_outcome(&quest, simulator);
    if (simulator && last < 0)
        quest.escape.doubt =
            g_strdup_printf("this trace does not come to %s", quest.escape.outcome);
    if (last < 0) {
        g_clear_pointer(&quest.escape.outcome, g_free);
        return quest.escape;
    }
    find_last(&quest, (unsigned)last);
    prefer_moving(&quest);
    quest.escape.retimed = quest.escape.instead && !restore_delays(&quest);
    return quest.escape;
}
