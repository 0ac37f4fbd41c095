/* Whether a clock takes ever larger values where a predicate holds. It does exactly if a cycle in
 * which time passes and the clock is not reset leads to the predicate, again without a reset. */
#pragma once

#include "engine/search/run.h"

/* SEARCH_FOUND if it does and SEARCH_EXHAUSTED if not. The search keeps every distinct zone, so it
 * may be far larger than others: it gives up after `most_states`. There is never a path. */
SearchResult search_divergence(Run *run, const Program *program, Clock clock, uint64_t most_states);
