/* The point of no return: the last state of a trace from which its outcome could still be avoided,
 * and a run that avoids it. */
#pragma once

#include "core/network/network.h"
#include "engine/search/settings.h"
#include "engine/trace/trace.h"

/* Owns all that it points to. */
typedef struct {
    char *outcome;     /* what is to be avoided, in words; NULL if the question makes no sense */
    Trace *instead;    /* starts with the same transitions; NULL if none was found */
    unsigned position; /* the last state that it shares with the trace */
    /* If above `position`, the last state from which waiting for ever is still a way out. */
    unsigned idle_until;
    bool retimed; /* its delays up to there differ from the trace's */
    /* Without `outcome`, what is wrong. Otherwise why a later state, or any, may yet have a way
     * out; NULL if it is proved that none has. */
    char *doubt;
} Escape;

void escape_clear(Escape *escape);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Escape, escape_clear)

/* The outcome is the first of these: a state where `predicate` holds, the error at the trace's end,
 * what the trace shows about the query `formula`, the deadlock at its end. Both may be NULL. A
 * state is avoided by a maximal run that never meets it, and a run without progress by any that
 * makes some. The limits in `settings` hold for each of a few searches. */
Escape escape_find(const Network *network, const Trace *trace, const char *formula,
                   const char *predicate, const SearchSettings *settings);
