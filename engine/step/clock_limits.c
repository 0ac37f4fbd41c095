/* For each location, the largest constants that its process can compare each clock with before it
 * resets that clock. A state's limits are the largest over its processes; a clock with none is
 * left out of the zone. */
#include "engine/compile/effects.h"
#include "engine/step/plan.h"

#include <string.h>

typedef struct {
    int32_t lower, upper;
} Pair;

typedef struct {
    uint32_t location;
    ClockLimit limit;
} Use;

typedef struct {
    uint32_t source, target;
    uint32_t first_reset, reset_count;
} Arc;

typedef struct {
    Plan *plan;
    Walker *walker;
    bool both_sides;   /* the constraints now being walked are also tested negated */
    int64_t *set_to;   /* by clock, the largest value that it is ever given */
    Pair *highest;     /* by clock, over all locations */
    GArray *copies;    /* of ClockWrite */
    uint32_t location; /* where the constraints now being walked are tested */
    GArray *uses;      /* of Use, in this process */
    GArray *resets;    /* of Clock, arc by arc */
    GArray *arcs;      /* of Arc */
    GHashTable *diagonals_seen;
} Analysis;

static void note_set_value(void *data, const ClockWrite *write)
{
    Analysis *analysis = data;
    analysis->set_to[write->clock] = MAX(analysis->set_to[write->clock], write->values.high);
    if (write->from)
        g_array_append_val(analysis->copies, *write);
}

static void note_rate(void *data, Clock clock, Range rates)
{
    Analysis *analysis = data;
    analysis->plan->erratic[clock] |= rates.low < 0 || rates.high > 1;
}

static void survey_clock_writes(Analysis *analysis)
{
    const Program *program = analysis->plan->program;
    g_autoptr(Walker) walker = walker_new(
        program, &(EffectVisitor){.reset = note_set_value, .rate = note_rate, .data = analysis});
    for (uint32_t i = 0; i < program->action_count; i++)
        if (program->actions[i].possible)
            walk_code(walker, program->actions[i].update, NULL);
    walk_code(walker, program->before_update, NULL);
    walk_code(walker, program->after_update, NULL);
    for (uint32_t p = 0; p < analysis->plan->process_count; p++)
        for (uint32_t l = 0; l < program->network->processes[p].location_count; l++)
            walk_condition(walker, &program->places[p][l].invariant);
}

static void add_use(Analysis *analysis, Clock clock, int64_t constant, bool lower, bool upper)
{
    int32_t limit = (int32_t)CLAMP(constant, 0, INT32_MAX);
    Use use = {analysis->location, {clock, lower ? limit : NO_LIMIT, upper ? limit : NO_LIMIT}};
    if (constant > INT32_MAX)
        analysis->plan->unsupported = "clock constants beyond 32 bits";
    g_array_append_val(analysis->uses, use);
}

static void note_diagonal(Analysis *analysis, const ClockTest *test)
{
    /* A constraint and its negation split a zone alike, so one way round is enough. */
    Diagonal diagonal = {test->left, test->right, test->lowest, test->highest, test->weak};
    if (test->left > test->right)
        diagonal = (Diagonal){test->right, test->left, -test->highest, -test->lowest, !test->weak};
    diagonal.step = MAX(test->step, 1);
    char *key = g_strdup_printf("%u %u %u %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %d", test->step,
                                diagonal.left, diagonal.right, diagonal.lowest, diagonal.highest,
                                diagonal.weak);
    if (g_hash_table_add(analysis->diagonals_seen, key))
        g_array_append_val(analysis->plan->diagonals, diagonal);
    /* Once one clock is set to k, the constraint compares the other with c + k. */
    int64_t size = MAX(ABS(test->lowest), ABS(test->highest));
    add_use(analysis, test->left, size + analysis->set_to[test->right], true, true);
    add_use(analysis, test->right, size + analysis->set_to[test->left], true, true);
}

static void note_test(void *data, const ClockTest *test)
{
    Analysis *analysis = data;
    if (test->left == test->right)
        return;
    if (test->left && test->right)
        note_diagonal(analysis, test);
    else if (test->left)
        add_use(analysis, test->left, test->highest, analysis->both_sides, true);
    else
        add_use(analysis, test->right, -test->lowest, true, analysis->both_sides);
}

static void note_reset(void *data, const ClockWrite *write)
{
    Analysis *analysis = data;
    if (write->certain)
        g_array_append_val(analysis->resets, write->clock);
}

static bool raise_pair(Pair *pair, int32_t lower, int32_t upper)
{
    bool raised = lower > pair->lower || upper > pair->upper;
    *pair = (Pair){MAX(pair->lower, lower), MAX(pair->upper, upper)};
    return raised;
}

static void collect_action(Analysis *analysis, const Action *action, bool both_sides)
{
    analysis->location = action->source;
    analysis->both_sides = both_sides || (action->sync == SYNC_RECEIVE && action->broadcast);
    walk_condition(analysis->walker, &action->guard);
    if (!action->possible)
        return;
    Arc arc = {action->source, action->target, analysis->resets->len, 0};
    walker_forget_calls(analysis->walker);
    walk_code(analysis->walker, action->update, NULL);
    arc.reset_count = analysis->resets->len - arc.first_reset;
    g_array_append_val(analysis->arcs, arc);
}

/* `table` has a row for each location and a column for each of `width` clocks. */
static bool propagate(const Analysis *analysis, const Arc *arc, Pair *table, const Clock *clocks,
                      uint32_t width)
{
    bool raised = false;
    for (uint32_t k = 0; k < width; k++) {
        Pair later = table[(size_t)arc->target * width + k];
        Pair earlier = table[(size_t)arc->source * width + k];
        bool carried = raise_pair(&earlier, later.lower, later.upper);
        for (uint32_t r = 0; carried && r < arc->reset_count; r++)
            carried = g_array_index(analysis->resets, Clock, arc->first_reset + r) != clocks[k];
        if (carried)
            table[(size_t)arc->source * width + k] = earlier;
        raised |= carried;
    }
    return raised;
}

static void keep_row(Analysis *analysis, Spot *spot, const Pair *row, const Clock *clocks,
                     uint32_t width)
{
    for (uint32_t k = 0; k < width; k++)
        spot->limit_count += row[k].lower != NO_LIMIT || row[k].upper != NO_LIMIT;
    if (!spot->limit_count)
        return;
    ClockLimit *limits = plan_allocate(analysis->plan, spot->limit_count, sizeof *limits);
    spot->limits = limits;
    for (uint32_t k = 0; k < width; k++) {
        if (row[k].lower != NO_LIMIT || row[k].upper != NO_LIMIT)
            *limits++ = (ClockLimit){clocks[k], row[k].lower, row[k].upper};
        raise_pair(&analysis->highest[clocks[k]], row[k].lower, row[k].upper);
    }
}

static void solve_process(Analysis *analysis, uint32_t p)
{
    Plan *plan = analysis->plan;
    uint32_t location_count = plan->program->network->processes[p].location_count, width = 0;
    g_autofree uint32_t *columns = g_new0(uint32_t, plan->clock_count);
    g_autofree Clock *clocks = g_new(Clock, plan->clock_count);
    const Use *uses = (const Use *)analysis->uses->data;
    for (uint32_t i = 0; i < analysis->uses->len; i++)
        columns[uses[i].limit.clock] = true;
    for (Clock clock = 1; clock < plan->clock_count; clock++)
        if (columns[clock])
            clocks[columns[clock] = width++] = clock;
    size_t size = (size_t)location_count * width + 1;
    g_autofree Pair *table = g_new(Pair, size);
    memset(table, NO_LIMIT, size * sizeof *table);
    for (uint32_t i = 0; i < analysis->uses->len; i++)
        raise_pair(&table[(size_t)uses[i].location * width + columns[uses[i].limit.clock]],
                   uses[i].limit.lower, uses[i].limit.upper);
    const Arc *arcs = (const Arc *)analysis->arcs->data;
    for (bool raised = true; raised;) {
        raised = false;
        for (uint32_t i = 0, count = analysis->arcs->len; i < 2 * count; i++)
            raised |= propagate(analysis, &arcs[i < count ? count - 1 - i : i - count], table,
                                clocks, width);
    }
    for (uint32_t l = 0; l < location_count; l++)
        keep_row(analysis, &plan->spots[p][l], table + (size_t)l * width, clocks, width);
}

static void analyse_processes(Analysis *analysis, bool both_sides)
{
    const Program *program = analysis->plan->program;
    const Action *action = program->actions, *end = action + program->action_count;
    for (uint32_t p = 0; p < analysis->plan->process_count; p++) {
        g_array_set_size(analysis->uses, 0);
        g_array_set_size(analysis->resets, 0);
        g_array_set_size(analysis->arcs, 0);
        for (; action < end && action->process == p; action++)
            if (program->places[p][action->source].possible)
                collect_action(analysis, action, both_sides);
        analysis->both_sides = both_sides;
        for (uint32_t l = 0; l < program->network->processes[p].location_count; l++) {
            analysis->location = l;
            if (program->places[p][l].possible)
                walk_condition(analysis->walker, &program->places[p][l].invariant);
        }
        solve_process(analysis, p);
    }
}

/* The source of a copy needs, everywhere, the largest limits that its target has anywhere. */
static void follow_copies(Analysis *analysis, Pair *global)
{
    const ClockWrite *copies = (const ClockWrite *)analysis->copies->data;
    for (bool raised = true; raised;) {
        raised = false;
        for (uint32_t i = 0; i < analysis->copies->len; i++) {
            Pair needed = analysis->highest[copies[i].clock];
            raise_pair(&global[copies[i].from], needed.lower, needed.upper);
            raised |= raise_pair(&analysis->highest[copies[i].from], needed.lower, needed.upper);
        }
    }
    for (uint32_t d = 0; d < analysis->plan->diagonals->len; d++) {
        const Diagonal *diagonal = &g_array_index(analysis->plan->diagonals, Diagonal, d);
        for (uint32_t i = 0; i < analysis->copies->len; i++)
            if (copies[i].clock == diagonal->left || copies[i].clock == diagonal->right)
                analysis->plan->unsupported = "a difference of clocks, one of which copies a clock";
    }
}

static void analyse_query(Analysis *analysis, const PlanOptions *options)
{
    Plan *plan = analysis->plan;
    g_array_set_size(analysis->uses, 0);
    analysis->both_sides = options->preserved == KEEP_BEHAVIOUR;
    walk_formula(analysis->walker, options->goal);
    if (analysis->both_sides) {
        walk_formula(analysis->walker, plan->program->predicate.holds);
        walk_formula(analysis->walker, plan->program->conclusion.holds);
    }
    g_autofree Pair *global = g_new(Pair, plan->clock_count);
    memset(global, NO_LIMIT, plan->clock_count * sizeof *global);
    for (uint32_t i = 0; i < analysis->uses->len + options->limit_count; i++) {
        ClockLimit limit = i < options->limit_count
                               ? options->limits[i]
                               : g_array_index(analysis->uses, Use, i - options->limit_count).limit;
        raise_pair(&global[limit.clock], limit.lower, limit.upper);
        raise_pair(&analysis->highest[limit.clock], limit.lower, limit.upper);
    }
    follow_copies(analysis, global);
    for (Clock clock = 1; clock < plan->clock_count; clock++) {
        ClockLimit limit = {clock, global[clock].lower, global[clock].upper};
        if (limit.lower != NO_LIMIT || limit.upper != NO_LIMIT)
            g_array_append_val(plan->global_limits, limit);
    }
}

void plan_clock_limits(Plan *plan, const PlanOptions *options)
{
    plan->global_limits = g_array_new(FALSE, FALSE, sizeof(ClockLimit));
    plan->diagonals = g_array_new(FALSE, FALSE, sizeof(Diagonal));
    plan->erratic = plan_allocate(plan, plan->clock_count, sizeof(bool));
    g_autofree int64_t *set_to = g_new0(int64_t, plan->clock_count);
    g_autofree Pair *highest = g_new(Pair, plan->clock_count);
    memset(highest, NO_LIMIT, plan->clock_count * sizeof *highest);
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(ClockWrite));
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(Use));
    g_autoptr(GArray) resets = g_array_new(FALSE, FALSE, sizeof(Clock));
    g_autoptr(GArray) arcs = g_array_new(FALSE, FALSE, sizeof(Arc));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Analysis analysis = {plan, .set_to = set_to, highest, copies, .uses = uses, resets, arcs, seen};
    g_autoptr(Walker) walker = walker_new(
        plan->program, &(EffectVisitor){.test = note_test, .reset = note_reset, .data = &analysis});
    analysis.walker = walker;

    survey_clock_writes(&analysis);
    analyse_processes(&analysis,
                      options->preserved == KEEP_BEHAVIOUR || plan->program->has_priorities);
    analyse_query(&analysis, options);
    plan->largest_dim = 1;
    for (Clock clock = 1; clock < plan->clock_count; clock++) {
        int32_t limit = MAX(highest[clock].lower, highest[clock].upper);
        plan->largest_dim += limit != NO_LIMIT;
        plan->largest_limit = MAX(plan->largest_limit, limit);
    }
}
