/* The kinds of requirement and their scopes. The texts here mark the slots as {P}, {S}, ... */
#pragma once

#include <glib.h>

#include "core/lang/tree.h"

/* All but the last hold conditions, and are the numbers of their atoms. */
typedef enum { SLOT_P, SLOT_S, SLOT_T, SLOT_Q, SLOT_R, SLOT_N, SLOT_COUNT } PatternSlot;
#define SLOT_LETTERS "PSTQRN"

enum { MOST_OCCURRENCES = 20 };

typedef struct {
    const char *name;
    const char *phrase;   /* as it is typed */
    const char *sentence; /* without its scope and full stop */
    /* Small runs: for each step the slot that holds, or a dot. A timed pattern's steps last one
     * unit, and its N is EXAMPLE_BOUND from the second step on. */
    const char *passing, *failing;
    /* Over the whole run, and over its part before the first R. NULL where they depend on N, a
     * count. Those of a timed pattern are in metric temporal logic, and only for show. */
    const char *formula, *until;
    const char *plain; /* the query of UPPAAL that says the same over the whole run; or NULL */
    char premise;      /* the slot without which it holds trivially, if any */

    Operator test;               /* timed: ATOM_TESTED is `clock test N`; else OP_NONE */
    const char *breach;          /* holds where a stretch begins that breaks the bound */
    const char *breach_of_event; /* the same if P is a synchronisation; NULL if it cannot be */
    bool on_rise;                /* it counts only where P has just come true */

    const char *synonym; /* another way to type the phrase; or NULL */
} PatternKind;

enum { EXAMPLE_BOUND = 4 };

typedef struct {
    const char *name;
    const char *phrase;
    const char *sentence;
    /* Small runs, made of the kind's passing and failing ones: + and - within the scope, p and f
     * outside it. Q or R holds at the first step of the one that follows. */
    const char *passing, *failing;
    const char *before, *after; /* around the kind's formula */
    const char *opens;          /* holds at the first position of a part that counts */
} PatternScope;

/* Both end with an entry without a name. The first scope is the whole run. */
extern const PatternKind PATTERN_KINDS[];
extern const PatternScope PATTERN_SCOPES[];

#define PATTERN_KIND_NAMES                                                                         \
    "absence|existence|universality|bounded-existence|precedence|response|chain-precedes|"         \
    "precedes-chain|leads-to-chain|chain-leads-to|response-within|response-sooner|lasts-at-least|" \
    "lasts-more-than|lasts-at-most|lasts-less-than|recurrence|recurrence-sooner"
#define PATTERN_SCOPE_NAMES "globally|before|after|between|after-until"

const PatternKind *pattern_kind_named(const char *name);
const PatternScope *pattern_scope_named(const char *name);

typedef struct {
    const PatternKind *kind;
    const PatternScope *scope;
    unsigned count; /* N, where that counts occurrences, and in an example */
    bool of_event;  /* P is a synchronisation */
} PatternShape;

/* SLOT_COUNT if it is none. */
PatternSlot slot_of_letter(char letter);
/* Whether P cannot be the synchronisation that it is. */
bool shape_needs_duration(PatternShape shape);
#define NO_DURATION "a synchronisation takes no time; expected a condition"
/* The range of N. */
int32_t kind_least_amount(const PatternKind *kind);
int32_t kind_most_amount(const PatternKind *kind);
bool shape_has_slot(PatternShape shape, PatternSlot slot);
