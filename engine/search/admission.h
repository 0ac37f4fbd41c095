/* How a successor becomes nodes of a store, and how nodes become a path again. */
#pragma once

#include "engine/reduce/arranger.h"
#include "engine/store/store.h"
#include "engine/trace/path.h"

/* The zone is the node's, unless it was known before. */
typedef bool NodeVisitor(void *data, Ref node, OfferResult result, const Zone *zone);

/* Offers the zone, in pieces if the plan has differences of clocks, and visits each that is not
 * covered. `offer` needs no limits, and its hash may be 0. False if the visitor was, or the memory
 * ran out. */
bool admit_zone(StoreUser *user, const Plan *plan, const Frame *frame, Offer offer,
                NodeVisitor *visit, void *data);

/* The transitions from the initial state to the node, which may be NO_REF. NULL if some node does
 * not follow from its parent. `arranger` is a fresh one if the search had a symmetry, else NULL. */
Path *recover_path(const Store *store, const Plan *plan, const ZoneKernels *kernels,
                   Arranger *arranger, Ref node, TraceEnding ending);
