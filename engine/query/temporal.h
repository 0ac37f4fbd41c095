/* Answers the queries that need an automaton to watch the runs: `ltl:` and `pattern:`, and A<>, E[]
 * and --> where the settings leave some runs out. */
#pragma once

#include "engine/query/query.h"
#include "engine/search/run.h"

bool needs_automaton(const Property *property, const SearchSettings *settings);
Answer *answer_temporal(Run *run, const Network *network, const Property *property);
