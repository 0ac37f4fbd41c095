/* Puts one question to the product and to the oracle. */
#pragma once

#include "core/network/network.h"
#include "engine/search/settings.h"
#include "tests/oracle/regions.h"

/* One net, as both sides see it. */
typedef struct {
    RegionGraph *graph;
    int region_limit;
    Document *document;
    Network *network;
} Comparison;

/* NULL if the net has more than `region_limit` regions. The net must outlive the result. */
Comparison *comparison_new(const Net *net, int region_limit);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

#define COMPLAINT_TOO_SLOW "the time limit was reached"

typedef struct {
    char *complaint;     /* NULL if they agree; the caller frees it */
    char *answer;        /* the product's, with its trace, in words; the caller frees it */
    bool decided;        /* both sides had an answer */
    bool replayed;       /* there was a trace */
    unsigned reductions; /* as in Statistics */
} Judgement;

void judgement_clear(Judgement *judgement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judgement, judgement_clear)

Judgement comparison_ask(const Comparison *comparison, const Question *question,
                         const SearchSettings *settings);
