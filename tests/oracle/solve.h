/* The oracle's answers, by plain fixpoints on a region graph. A set of regions is an array of bool
 * that the caller frees. */
#pragma once

#include "tests/oracle/regions.h"

enum { UNREACHED = G_MAXINT };

bool *regions_where(const RegionGraph *graph, const Term *predicate, bool wanted);
/* The regions that a witness or counterexample must end in (E<>, A[]) or stay in (the others). */
bool *regions_sought(const RegionGraph *graph, const Question *question);
/* Narrows a set to the regions from which some maximal path stays inside it. */
void regions_keep_lasting(const RegionGraph *graph, bool *set);
/* Whether a path with a beat in it can repeat inside the set and then, still inside it,
 * reach the goal. */
bool regions_can_linger(const RegionGraph *graph, const bool *set, const bool *goal);

/* For the five kinds of question that have a verdict. */
bool solve_has_witness(const RegionGraph *graph, const Question *question);
bool solve_holds(const RegionGraph *graph, const Question *question);

int solve_fewest_transitions(const RegionGraph *graph, const Question *question);
/* 2n if the least time is n, and 2n + 1 if it is just over n. The graph has a metronome. */
int solve_least_time(const RegionGraph *graph, const Question *question);
/* The initial place always is, even if the start breaks an invariant. */
bool solve_place_reached(const RegionGraph *graph, int automaton, int place);
/* How many different pairs of places and data can be reached. */
unsigned solve_discrete_count(const RegionGraph *graph);
