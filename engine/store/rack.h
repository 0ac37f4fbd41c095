/* The zones of a discrete state that has very many: a k-d tree with a shelf at each leaf. A branch
 * knows the least and the greatest of each entry below it, so a search passes over most of the
 * tree. It lives in the slab. Threads that share one search it inside its gate, and change it
 * alone. */
#pragma once

#include "engine/store/gate.h"
#include "engine/store/shelf.h"

typedef struct {
    Ref root, spares;
    Gate gate;
} Rack;

/* Returns true to end the search. It must not change the rack. */
typedef bool RackVisitor(void *data, ShelfItem item);

/* A rack with the shelf's items, or NO_REF if the memory has run out. */
Ref rack_new(Shelving *shelving, const Shelf *shelf, Comparison comparison);
/* False if the memory has run out. The rack may then have forgotten some items. */
bool rack_add(Shelving *shelving, Rack *rack, ShelfItem item, Comparison comparison);
/* The item's zone must still be in the pool. */
void rack_remove(const Slab *slab, const Rack *rack, ShelfItem item, Comparison comparison);

/* Visits each item that is sought, and returns whether the visitor ended the search. */
bool rack_search(const Slab *slab, const Rack *rack, Comparison comparison, Sought sought,
                 RackVisitor *visit, void *data);
