/* Comparing two revisions of a model whose element ids have nothing to do with each other, as after
 * a restart. Only what can change behaviour counts: not layout, comments or queries. */
#pragma once

#include "core/history/history.h"

/* An added element has no `before` and a removed one no `after`; then `field` means nothing, and
 * what the element holds is not listed. */
typedef struct {
    const Element *before, *after;
    Field field;
} Difference;

/* Of Difference, borrowing from both documents. The caller frees the array. */
GArray *differences_between(const Document *before, const Document *after);

/* Makes the history's document behave as `earlier` does. Elements that both have keep their layout
 * and comments. Needs an open pair. */
void history_restore(History *history, const Document *earlier);
