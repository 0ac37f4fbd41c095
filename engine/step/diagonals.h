/* Extrapolation in the presence of constraints on differences of clocks, where the plain kind is
 * unsound: the zone is split along each, and every piece is cut back to its own side. */
#pragma once

#include "engine/step/frame.h"
#include "engine/zone/federation.h"

/* The extrapolated pieces of the zone. Only plain inclusion may compare them. Too many count as an
 * overflow. */
Federation extrapolate_with_diagonals(const Plan *plan, const Frame *frame, const Zone *zone);
