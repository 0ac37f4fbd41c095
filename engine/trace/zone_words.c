#include "engine/trace/zone_words.h"

#include "engine/trace/moment.h"

#include <inttypes.h>

static const char *relation(Bound bound)
{
    return bound_is_strict(bound) ? "<" : "<=";
}

/* `below` bounds the negation. Either may be BOUND_NONE. */
static void add_range(GArray *remarks, const char *name, Bound below, Bound above)
{
    if (below == BOUND_NONE && above == BOUND_NONE)
        return;
    if (above == BOUND_NONE)
        remarks_add(remarks, 0, "%s %s %" PRId64, name,
                    bound_is_strict(below) ? ">" : ">=", -bound_value(below));
    else if (below == BOUND_NONE)
        remarks_add(remarks, 0, "%s %s %" PRId64, name, relation(above), bound_value(above));
    else if (bound_add(below, above) == AT_MOST_ZERO)
        remarks_add(remarks, 0, "%s == %" PRId64, name, bound_value(above));
    else
        remarks_add(remarks, 0, "%" PRId64 " %s %s %s %" PRId64, -bound_value(below),
                    relation(below), name, relation(above), bound_value(above));
}

static Bound by_way_of(const Zone *zone, uint32_t i, uint32_t k, uint32_t j)
{
    Bound first = zone_get(zone, i, k), second = zone_get(zone, k, j);
    return first == BOUND_NONE || second == BOUND_NONE ? BOUND_NONE : bound_add(first, second);
}

/* The first slot at a fixed distance from this one. */
static uint32_t leader_of(const Zone *zone, uint32_t slot)
{
    uint32_t leader = 0;
    while (by_way_of(zone, slot, leader, slot) != AT_MOST_ZERO)
        leader++;
    return leader;
}

/* Between leaders, the bounds that no detour implies are all that is needed. */
static Bound needed_bound(const Zone *zone, const uint32_t *leaders, uint32_t i, uint32_t j)
{
    for (uint32_t k = 0; k < zone->dim; k++)
        if (leaders[k] == k && k != i && k != j && by_way_of(zone, i, k, j) <= zone_get(zone, i, j))
            return BOUND_NONE;
    return zone_get(zone, i, j);
}

static void add_difference(const Zone *zone, const uint32_t *leaders, char *const *names,
                           uint32_t i, uint32_t j, GArray *remarks)
{
    g_autofree char *name = g_strdup_printf("%s - %s", names[i], names[j]);
    if (leaders[j] == i && zone_get(zone, i, j) == AT_MOST_ZERO)
        remarks_add(remarks, 0, "%s == %s", names[i], names[j]);
    else if (leaders[j] == i)
        add_range(remarks, name, zone_get(zone, j, i), zone_get(zone, i, j));
    else if (leaders[i] == i && leaders[j] == j)
        add_range(remarks, name, needed_bound(zone, leaders, j, i),
                  needed_bound(zone, leaders, i, j));
}

void zone_words(const Program *program, const Zone *zone, GArray *remarks)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    uint32_t *leaders = g_new(uint32_t, zone->dim);
    for (uint32_t slot = 0; slot < zone->dim; slot++) {
        Clock clock = zone->map->clocks[slot];
        bool named = slot && clock < program->clock_count;
        g_ptr_array_add(names,
                        named ? program_cell_name(program, program->clock_cells[clock]) : NULL);
        leaders[slot] = named || !slot ? leader_of(zone, slot) : UINT32_MAX;
        if (named)
            add_range(remarks, names->pdata[slot], zone_get(zone, 0, slot),
                      zone_get(zone, slot, 0));
    }
    for (uint32_t i = 1; i < zone->dim; i++)
        for (uint32_t j = i + 1; names->pdata[i] && j < zone->dim; j++)
            if (names->pdata[j])
                add_difference(zone, leaders, (char *const *)names->pdata, i, j, remarks);
    g_free(leaders);
}

typedef struct {
    Simulator *simulator;
    int64_t *clocks; /* as the transition happens */
    Zone *next;
} Escort;

static bool keep_piece(void *data, const Successor *successor)
{
    Escort *escort = data;
    if (moment_is_in(escort->simulator, escort->clocks, successor->guarded))
        escort->next = zone_clone(successor->zone);
    return !escort->next;
}

/* Takes the step, and the zone along with it. */
static Zone *escort_step(Simulator *simulator, Zone *zone, const Trace *trace, unsigned position)
{
    const TraceStep *step = trace_step_to(trace, position);
    Expander *expander = simulator->expander;
    Escort escort = {simulator, g_new(int64_t, simulator->program->clock_count),
                     step->moves->len ? NULL : zone_clone(zone)};
    g_autofree const Action **actions = g_new(const Action *, step->moves->len + 1);
    Transition transition = simulator_transition_of(simulator, step, actions);
    moment_after(simulator, step->delay, escort.clocks);
    expander->only = &transition;
    if (transition.count)
        expander_successors(expander, zone, keep_piece, &escort);
    expander->only = NULL;
    zone_free(zone);
    g_free(escort.clocks);
    if (!simulator_follow_step(simulator, trace, position))
        g_clear_pointer(&escort.next, zone_free);
    if (escort.next)
        escort.next->map = &expander->here.map;
    return escort.next;
}

void zone_words_at(const Network *network, const Trace *trace, unsigned position, GArray *remarks)
{
    g_autofree char *reason = NULL;
    g_autoptr(Simulator) simulator =
        simulator_new(network, &(SimulatorOptions){.all_clocks = true, .silent = true}, &reason);
    Zone *zone = simulator && !simulator->fault.kind && simulator_follow(simulator, trace, 0)
                     ? moment_zone(simulator, simulator->clocks)
                     : NULL;
    for (unsigned at = 0; zone; zone = escort_step(simulator, zone, trace, ++at)) {
        frame_settle(&simulator->expander->here, zone, true);
        if (at == position) {
            zone_words(simulator->program, zone, remarks);
            zone_free(zone);
            return;
        }
    }
    remarks_add(remarks, 0, "no zone: %s", reason ? reason : "the state is not a legal one");
}
