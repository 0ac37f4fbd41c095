#include "engine/zone/zone.h"

#include <glib.h>
#include <string.h>

void zone_space_init(ZoneSpace *space, const ZoneKernels *kernels, uint32_t largest_dim)
{
    size_t rows = (largest_dim + kernels->lanes - 1) / kernels->lanes;
    *space = (ZoneSpace){.kernels = kernels,
                         .zone_bytes = sizeof(Zone) + rows * ZONE_ROW_BYTES * largest_dim};
}

void zone_space_clear(ZoneSpace *space)
{
    while (space->spare) {
        Zone *zone = space->spare;
        space->spare = zone->next;
        g_aligned_free(zone);
    }
}

Zone *zone_new(ZoneSpace *space, const ClockMap *map)
{
    Zone *zone = space->spare;
    if (zone)
        space->spare = zone->next;
    else
        zone = g_aligned_alloc(1, space->zone_bytes, alignof(Zone));
    zone->space = space;
    zone->next = NULL;
    zone_reshape(zone, map);
    return zone;
}

Zone *zone_clone(const Zone *zone)
{
    Zone *copy = zone_new(zone->space, zone->map);
    zone_assign(copy, zone);
    return copy;
}

void zone_free(Zone *zone)
{
    if (!zone)
        return;
    zone->next = zone->space->spare;
    zone->space->spare = zone;
}

void zone_assign(Zone *zone, const Zone *from)
{
    memcpy(zone->entries, from->entries,
           (size_t)from->dim * from->stride * from->space->kernels->width / 8);
}

void zone_set_origin(Zone *zone)
{
    for (uint32_t i = 0; i < zone->dim; i++)
        for (uint32_t j = 0; j < zone->stride; j++)
            zone->space->kernels->set(zone, i, j, j < zone->dim ? AT_MOST_ZERO : BOUND_NONE);
}

void zone_set_anything(Zone *zone)
{
    for (uint32_t i = 0; i < zone->dim; i++)
        for (uint32_t j = 0; j < zone->stride; j++)
            zone->space->kernels->set(zone, i, j,
                                      j < zone->dim && (!i || i == j) ? AT_MOST_ZERO : BOUND_NONE);
}

bool zone_intersect(Zone *zone, const Zone *other)
{
    for (uint32_t i = 0; i < zone->dim; i++) {
        for (uint32_t j = 0; j < zone->dim; j++) {
            Bound bound = zone_get(other, i, j);
            if (bound != BOUND_NONE && !zone->space->kernels->constrain(zone, i, j, bound))
                return false;
        }
    }
    return true;
}

static void move_entry(Zone *zone, uint32_t i, uint32_t j, int64_t amount)
{
    Bound bound = zone_get(zone, i, j);
    if (bound != BOUND_NONE)
        zone->space->kernels->set(zone, i, j, bound + 2 * amount);
}

void zone_shift(Zone *zone, Clock clock, int64_t amount)
{
    uint32_t slot = zone->map->slots[clock];
    for (uint32_t other = 0; other < zone->dim; other++) {
        if (other != slot) {
            move_entry(zone, slot, other, amount);
            move_entry(zone, other, slot, -amount);
        }
    }
}

void zone_reset(Zone *zone, Clock clock)
{
    uint32_t slot = zone->map->slots[clock];
    for (uint32_t other = 0; other < zone->dim; other++) {
        if (other != slot) {
            zone->space->kernels->set(zone, slot, other, zone_get(zone, 0, other));
            zone->space->kernels->set(zone, other, slot, zone_get(zone, other, 0));
        }
    }
}

static void mark_still(const Zone *zone, const Clock *stopped, uint32_t count, bool *still)
{
    memset(still, 0, zone->dim * sizeof *still);
    still[0] = true;
    for (uint32_t k = 0; k < count; k++)
        still[zone->map->slots[stopped[k]]] = true;
}

void zone_past_stopped(Zone *zone, const Clock *stopped, uint32_t count)
{
    const ZoneKernels *kernels = zone->space->kernels;
    bool still[zone->dim];
    mark_still(zone, stopped, count, still);
    for (uint32_t i = 0; i < zone->dim; i++)
        for (uint32_t j = 1; j < zone->dim; j++)
            if (still[i] && !still[j])
                kernels->set(zone, i, j, i ? BOUND_NONE : AT_MOST_ZERO);
    kernels->close(zone);
}

void zone_elapse_stopped(Zone *zone, const Clock *stopped, uint32_t count)
{
    bool still[zone->dim];
    mark_still(zone, stopped, count, still);
    for (uint32_t i = 1; i < zone->dim; i++)
        for (uint32_t j = 0; j < zone->dim; j++)
            if (!still[i] && still[j])
                zone->space->kernels->set(zone, i, j, BOUND_NONE);
}
