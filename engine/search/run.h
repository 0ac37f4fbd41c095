/* What all the searches for one answer share: the limits, the clock and the figures. */
#pragma once

#include "engine/reduce/symmetry.h"
#include "engine/search/pacer.h"
#include "engine/search/settings.h"
#include "engine/store/budget.h"
#include "engine/trace/path.h"

typedef struct {
    SearchSettings settings;
    Watcher watcher;
    Budget budget;
    Statistics statistics;    /* of the searches that have ended */
    unsigned width;           /* the least that zones' entries need, as far as is known */
    const Symmetry *symmetry; /* of the model and the query, or NULL; borrowed */
    int64_t started, next_report;
} Run;

typedef enum {
    SEARCH_EXHAUSTED,
    SEARCH_FOUND,
    SEARCH_FAULT,
    SEARCH_OVERFLOW, /* Run.width has been raised: try again */
    SEARCH_OUT_OF_TIME,
    SEARCH_OUT_OF_MEMORY,
    SEARCH_OUT_OF_STATES,
    SEARCH_STOPPED,
} SearchEnd;

/* Owns the path and the fault. */
typedef struct {
    SearchEnd end;
    Path *path; /* to what was found, or to the fault */
    Fault fault;
    bool inflated; /* it may have seen states that no run reaches */
    bool partial;  /* it may have missed states, although it was exhausted */
} SearchResult;

void search_result_clear(SearchResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SearchResult, search_result_clear)

/* Whether it saw every reachable state, and perhaps more. */
static inline bool search_missed_nothing(const SearchResult *result)
{
    return result->end == SEARCH_EXHAUSTED && !result->partial;
}

/* `watcher` may be NULL. */
void run_init(Run *run, const SearchSettings *settings, const Watcher *watcher);
/* For a search beside the main one: one thread, no approximation, no reports of progress, and the
 * time and memory that are left. */
void run_init_beside(Run *side, const Run *main);
/* SEARCH_STOPPED or SEARCH_OUT_OF_TIME; else SEARCH_EXHAUSTED. */
SearchEnd run_limit_reached(const Run *run);
/* Reports progress now and then. Returns SEARCH_EXHAUSTED while the search may go on. It reads the
 * clock, so loops call it when a Pacer says so. */
SearchEnd run_poll(Run *run, Statistics current);
/* Adds a search that has ended. */
void run_record(Run *run, Statistics ended);
Statistics run_statistics(const Run *run);

const ZoneKernels *run_kernels(const Run *run, const Plan *plan);
/* Whether the search overflowed and wider zones remain to be tried. It then clears the result. */
bool run_tries_again(const Run *run, SearchResult *result);
/* Why an expander's work was cut off, if it was for a fault, an overflow or memory; else
 * `otherwise`. A fault moves to the result. */
SearchEnd run_diagnose(Run *run, Expander *expander, SearchResult *result, SearchEnd otherwise);
