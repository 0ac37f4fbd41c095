/* The .ugi file that holds the positions of an XTA model:
 *
 *   process Lamp graphinfo {
 *   location Off (40,80);
 *   trans Off On 1 (18,-86);
 *   }
 *
 * An edge is named by its ends and its number among those with the same ends. Nails and labels are
 * measured from their location, or from the point halfway between the ends of their edge. */
#pragma once

#include "core/format/reading.h"

/* For a reading whose components have been read. Lines that name nothing are only kept. */
bool ugi_read(Reading *reading, GError **error);
/* Emits MEMBER_LAYOUT, unless nothing has a position and there was no such file. */
bool ugi_write(const Saving *saving, GError **error);
