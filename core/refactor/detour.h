/* What can be seen of a call or return that is put between some edges and their target. It takes no
 * time, but for a few committed steps the process is in neither place. */
#pragma once

#include "core/refactor/outset.h"

typedef struct {
    const GPtrArray *edges; /* of Element; only those that lead to the target count */
    const Element *target;
} Detour;

/* Notes each way in which the detours may change a verdict. The elements are the outset's. */
void note_detours(const Outset *outset, const Detour *detours, unsigned count);
