/* The statements that the functions in a step's updates ran. */
#pragma once

#include "core/network/network.h"
#include "engine/trace/remark.h"
#include "engine/trace/trace.h"

enum { MOST_STATEMENTS = 500 }; /* of one step; a last Remark without a place counts the rest */

/* For each position from `first` to `last`, a GArray of Remark: one for each call and statement, in
 * order. Its place is the source, its depth that of the call, and its text what it changed, such as
 * "len = 2, i = 0". One position past a trace that ends in an error is the illegal transition.
 * The caller frees the array. */
GPtrArray *statements_of(const Network *network, const Trace *trace, unsigned first, unsigned last);
/* The same, quicker with the milestones of the trace's Study, which may be NULL. */
GPtrArray *statements_near(const Network *network, const Trace *trace, const GArray *milestones,
                           unsigned first, unsigned last);
