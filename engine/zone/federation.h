/* A union of zones over the same clocks. It owns them; {0} is the empty one. */
#pragma once

#include <glib.h>

#include "engine/zone/zone.h"

typedef struct {
    Zone *first; /* the others follow through Zone.next */
} Federation;

/* A federation that holds a copy of the zone. */
Federation federation_of(const Zone *zone);
void federation_clear(Federation *federation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Federation, federation_clear)

/* Takes the zone, and keeps no zone that lies within another. */
void federation_add(Federation *federation, Zone *zone);
/* Adds all of `from`, which is empty afterwards. */
void federation_absorb(Federation *federation, Federation *from);
/* Hands over one zone, or NULL if there is none. */
Zone *federation_take(Federation *federation);

void federation_restrict(Federation *federation, const Constraint *constraints, uint32_t count);
void federation_subtract(Federation *federation, const Zone *zone);
void federation_subtract_all(Federation *federation, const Federation *other);

/* Appends to `constraints` (of Constraint) a few that together cut `outer` down to its
 * intersection with `inner`. False if that is empty. */
bool zone_difference(const Zone *outer, const Zone *inner, GArray *constraints);
