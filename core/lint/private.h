/* What the rules share. Each check_ function has a file of its own. */
#pragma once

#include "core/lint/accesses.h"
#include "core/lint/lint.h"
#include "core/network/analysis.h"

typedef struct {
    const Document *document;
    const Network *network;
    const Analysis *analysis;
    const Accesses *accesses;
    GHashTable *queried; /* the set of words in the formulas of the queries */
    GHashTable *running; /* the set of the ids of the components that have a process */
    GPtrArray *warnings;
} Linter;

/* The subject is the name that is declared at `declaration`, or the element that it is in. */
void warn_of_name(Linter *linter, Rule rule, Span span, Span declaration, const char *format, ...)
    G_GNUC_PRINTF(5, 6);
void warn_of_element(Linter *linter, Rule rule, Span span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* The text there, on one line. The caller frees it. */
char *text_at(const Document *document, Span span);
/* The component that holds the element, or else the model. */
const Element *owner_of(const Document *document, ElementId element);

/* For hash tables whose keys are spans, told apart by where they start. */
guint span_hash(const void *span);
gboolean span_equal(const void *a, const void *b);

void check_names(Linter *linter);
void check_partners(Linter *linter);
void check_clocks(Linter *linter);
/* Whether it is global and named as the time since the start, to be read off in traces. */
bool clock_tells_the_time(const Variable *clock);
void check_guards(Linter *linter);
void check_cycles(Linter *linter);

/* limits.c: the simple parts of a condition */

/* A limit on a clock, a difference of two clocks or an integer variable. */
typedef struct {
    Cells plus, minus; /* minus.variable is NULL unless it is a difference */
    bool upper;
    /* Twice the number; a strict limit on a clock is one closer, on an integer two. So an upper
     * and a lower limit exclude each other just if the lower is the greater. */
    int64_t doubled;
    const Expr *source;
} Limit;

/* Adds the limits that the condition, which may be NULL, implies. Returns whether they say all
 * that it says. */
bool limits_gather(const Expr *condition, GArray *limits);
bool limits_conflict(const Limit *a, const Limit *b);
bool limit_is_on_clock(const Limit *limit);

/* loops.c: the cycles of a process */

/* For each edge, whether it lies on a cycle of the edges that are `usable` (NULL for all). In
 * `groups`, unless NULL, locations get the same number if such a cycle joins them. The caller frees
 * the result. */
bool *edges_on_cycles(const Process *process, const bool *usable, uint32_t *groups);
