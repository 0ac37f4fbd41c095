#include "engine/trace/moment.h"

static int64_t unit_of(const Simulator *simulator)
{
    return simulator->trace->ticks_per_unit;
}

/* The tightest whole bound that a difference of this many ticks meets. */
static Bound bound_round(int64_t ticks, int64_t unit)
{
    return ticks % unit == 0 ? bound_at_most(ticks / unit)
                             : bound_below(ticks / unit + (ticks > 0));
}

Zone *moment_zone(Simulator *simulator, const int64_t *clocks)
{
    const ClockMap *map = &simulator->expander->here.map;
    Zone *zone = zone_new(&simulator->expander->space, map);
    int64_t unit = unit_of(simulator);
    bool whole = true;
    for (uint32_t slot = 1; slot < map->dim; slot++)
        whole &= clocks[map->clocks[slot]] % unit == 0;
    if (whole)
        zone_set_origin(zone);
    else
        zone_set_anything(zone);
    for (uint32_t slot = 1; slot < map->dim; slot++) {
        Clock clock = map->clocks[slot];
        if (whole) {
            zone_shift(zone, clock, clocks[clock] / unit);
        } else {
            zone_constrain(zone, (Constraint){clock, 0, bound_round(clocks[clock], unit)});
            zone_constrain(zone, (Constraint){0, clock, bound_round(-clocks[clock], unit)});
        }
    }
    return zone;
}

static int rate_of(const Simulator *simulator, Clock clock)
{
    const GArray *stopped = simulator->expander->here.stopped;
    for (uint32_t i = 0; i < stopped->len; i++)
        if (g_array_index(stopped, Clock, i) == clock)
            return 0;
    return clock != 0;
}

/* In ticks; the constraint holds if it is positive, or zero and the bound is weak. */
static int64_t room_within(const Simulator *simulator, const int64_t *clocks, Constraint constraint)
{
    return bound_value(constraint.bound) * unit_of(simulator) -
           (clocks[constraint.left] - clocks[constraint.right]);
}

static void narrow(const Simulator *simulator, Window *window, Constraint constraint)
{
    if (constraint.bound == BOUND_NONE)
        return;
    int64_t room = room_within(simulator, simulator->clocks, constraint);
    bool strict = bound_is_strict(constraint.bound);
    int rate = rate_of(simulator, constraint.left) - rate_of(simulator, constraint.right);
    if (rate > 0)
        window_end_at(window, room, strict);
    else if (rate < 0)
        window_start_at(window, -room, strict);
    else if (room < strict)
        window_end_at(window, -1, true);
}

Window simulator_patience(const Simulator *simulator)
{
    const Frame *here = &simulator->expander->here;
    Window window = {.to = here->can_delay && !simulator->fault.kind ? WINDOW_ENDLESS : 0};
    for (uint32_t i = 0; i < here->ceiling_count; i++)
        narrow(simulator, &window, here->ceilings[i]);
    for (uint32_t i = 0; i < here->others->len; i++)
        narrow(simulator, &window, g_array_index(here->others, Constraint, i));
    return window;
}

static Constraint entry_of(const Zone *zone, uint32_t i, uint32_t j)
{
    return (Constraint){zone->map->clocks[i], zone->map->clocks[j], zone_get(zone, i, j)};
}

Window moment_window(const Simulator *simulator, const Zone *zone)
{
    Window window = simulator_patience(simulator);
    for (uint32_t i = 0; i < zone->dim; i++)
        for (uint32_t j = 0; j < zone->dim; j++)
            narrow(simulator, &window, entry_of(zone, i, j));
    return window;
}

void moment_after(const Simulator *simulator, int64_t delay, int64_t *clocks)
{
    for (Clock clock = 0; clock < simulator->program->clock_count; clock++)
        clocks[clock] = simulator->clocks[clock] + rate_of(simulator, clock) * delay;
}

static bool meets(const Simulator *simulator, const int64_t *clocks, Constraint constraint)
{
    return constraint.bound == BOUND_NONE ||
           room_within(simulator, clocks, constraint) >= bound_is_strict(constraint.bound);
}

bool moment_meets(const Simulator *simulator, const int64_t *clocks, const Constraint *constraints,
                  uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!meets(simulator, clocks, constraints[i]))
            return false;
    return true;
}

bool moment_is_in(const Simulator *simulator, const int64_t *clocks, const Zone *zone)
{
    for (uint32_t i = 0; i < zone->dim; i++)
        for (uint32_t j = 0; j < zone->dim; j++)
            if (!meets(simulator, clocks, entry_of(zone, i, j)))
                return false;
    return true;
}

GArray *moment_region(const Simulator *simulator)
{
    const ClockMap *map = &simulator->expander->here.map;
    GArray *region = g_array_new(FALSE, FALSE, sizeof(Constraint));
    for (uint32_t i = 0; i < map->dim; i++) {
        for (uint32_t j = 0; j < map->dim; j++) {
            Clock left = map->clocks[i], right = map->clocks[j];
            Constraint constraint = {left, right,
                                     bound_round(simulator->clocks[left] - simulator->clocks[right],
                                                 unit_of(simulator))};
            if (i != j)
                g_array_append_val(region, constraint);
        }
    }
    return region;
}
