#include "engine/store/shelf.h"

#include <glib.h>
#include <string.h>

Ref shelf_new(Shelving *shelving, Ref state, uint32_t room)
{
    unsigned size = g_bit_storage(MAX(room, 2) - 1);
    if (size >= SHELF_SIZES)
        return NO_REF;
    Ref ref = shelving->spares[size];
    if (ref)
        shelving->spares[size] = ((Shelf *)slab_at(shelving->slab, ref))->state;
    else
        ref = slab_allocate(shelving->slab, &shelving->cursor,
                            sizeof(Shelf) + ((sizeof(uint64_t) + sizeof(ShelfItem)) << size));
    if (ref)
        *(Shelf *)slab_at(shelving->slab, ref) = (Shelf){.state = state, .size = size};
    return ref;
}

void shelf_discard(Shelving *shelving, Ref shelf)
{
    Shelf *spare = slab_at(shelving->slab, shelf);
    spare->state = shelving->spares[spare->size];
    shelving->spares[spare->size] = shelf;
}

static Ref enlarge(Shelving *shelving, Ref ref)
{
    const Shelf *old = slab_at(shelving->slab, ref);
    Ref larger = shelf_new(shelving, old->state, old->count + 1);
    if (!larger)
        return NO_REF;
    Shelf *shelf = slab_at(shelving->slab, larger);
    shelf->count = old->count;
    memcpy(shelf->signatures, old->signatures, old->count * sizeof(uint64_t));
    memcpy(shelf_items(shelf), shelf_items(old), old->count * sizeof(ShelfItem));
    shelf_discard(shelving, ref);
    return larger;
}

Ref shelf_add(Shelving *shelving, Ref shelf, ShelfItem item, uint64_t signature)
{
    Shelf *target = slab_at(shelving->slab, shelf);
    if (target->count == 1U << target->size) {
        if (!(shelf = enlarge(shelving, shelf)))
            return NO_REF;
        target = slab_at(shelving->slab, shelf);
    }
    target->signatures[target->count] = signature;
    shelf_items(target)[target->count++] = item;
    return shelf;
}
