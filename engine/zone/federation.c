#include "engine/zone/federation.h"

Federation federation_of(const Zone *zone)
{
    return (Federation){zone_clone(zone)};
}

void federation_clear(Federation *federation)
{
    while (federation->first)
        zone_free(federation_take(federation));
}

Zone *federation_take(Federation *federation)
{
    Zone *zone = federation->first;
    if (zone) {
        federation->first = zone->next;
        zone->next = NULL;
    }
    return zone;
}

void federation_add(Federation *federation, Zone *zone)
{
    Zone **link = &federation->first;
    while (*link) {
        Zone *member = *link;
        if (zone_within(zone, member)) {
            zone_free(zone);
            return;
        }
        if (zone_within(member, zone)) {
            *link = member->next;
            zone_free(member);
        } else {
            link = &member->next;
        }
    }
    zone->next = NULL;
    *link = zone;
}

void federation_absorb(Federation *federation, Federation *from)
{
    while (from->first)
        federation_add(federation, federation_take(from));
}

void federation_restrict(Federation *federation, const Constraint *constraints, uint32_t count)
{
    Federation kept = {0};
    for (Zone *zone; (zone = federation_take(federation));) {
        if (zone_restrict(zone, constraints, count, zone))
            federation_add(&kept, zone);
        else
            zone_free(zone);
    }
    *federation = kept;
}

/* Takes the zone, and adds to `rest` its disjoint parts that break a constraint. */
static void exclude_from(Zone *zone, const Constraint *constraints, uint32_t count,
                         Federation *rest)
{
    Zone *part = zone_new(zone->space, zone->map);
    const Zone *common = zone_restrict(zone, constraints, count, part);
    if (!common) {
        zone_free(part);
        federation_add(rest, zone);
        return;
    }
    for (uint32_t k = 0; common != zone && k < count; k++) {
        Constraint opposite = constraint_negate(constraints[k]);
        if (zone_restrict(zone, &opposite, 1, part) != part)
            continue;
        federation_add(rest, part);
        part = zone_new(zone->space, zone->map);
        zone_constrain(zone, constraints[k]);
    }
    zone_free(part);
    zone_free(zone);
}

static bool cut_entry(Zone *zone, const Zone *inner, uint32_t i, uint32_t j, GArray *constraints)
{
    Constraint constraint = {zone->map->clocks[i], zone->map->clocks[j], zone_get(inner, i, j)};
    if (constraint.bound >= zone_get(zone, i, j))
        return true;
    g_array_append_val(constraints, constraint);
    return zone_constrain(zone, constraint);
}

bool zone_difference(const Zone *outer, const Zone *inner, GArray *constraints)
{
    Zone *zone = zone_clone(outer);
    bool left = true;
    /* Bounds on single clocks go first, since they usually imply the rest. */
    for (uint32_t i = 1; left && i < zone->dim; i++)
        left =
            cut_entry(zone, inner, 0, i, constraints) && cut_entry(zone, inner, i, 0, constraints);
    bool done = !left || zone_within(zone, inner);
    for (uint32_t i = 1; !done && left && i < zone->dim; i++)
        for (uint32_t j = 1; left && j < zone->dim; j++)
            left = cut_entry(zone, inner, i, j, constraints);
    zone_free(zone);
    return left;
}

void federation_subtract(Federation *federation, const Zone *zone)
{
    Federation rest = {0};
    g_autoptr(GArray) constraints = NULL;
    for (Zone *member; (member = federation_take(federation));) {
        if (zone_within(member, zone)) {
            zone_free(member);
            continue;
        }
        if (!constraints)
            constraints = g_array_new(FALSE, FALSE, sizeof(Constraint));
        g_array_set_size(constraints, 0);
        if (zone_difference(member, zone, constraints))
            exclude_from(member, (const Constraint *)constraints->data, constraints->len, &rest);
        else
            federation_add(&rest, member);
    }
    *federation = rest;
}

void federation_subtract_all(Federation *federation, const Federation *other)
{
    for (const Zone *zone = other->first; zone && federation->first; zone = zone->next)
        federation_subtract(federation, zone);
}
