/* Turns the end of a search into an answer, claiming no more than the search has shown. */
#pragma once

#include "engine/query/query.h"
#include "engine/search/run.h"
#include "engine/trace/replay.h"

/* `if_found` and `if_not` are the statuses for a search that found a run which replays, and for
 * one that was exhausted without missing anything. */
Answer *verdict(const Run *run, const Program *program, const Claim *claim, SearchResult *result,
                AnswerStatus if_found, AnswerStatus if_not);
/* Why the search decided nothing, in words. The caller frees it. */
char *undecided_reason(const Run *run, const SearchResult *result);
Answer *answer_unsupported(const char *feature, Span span);

/* The answer to sup, inf or bounds. */
Answer *answer_extremes(Run *run, const Program *program, PropertyKind kind);
