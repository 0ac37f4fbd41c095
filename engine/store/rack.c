#include "engine/store/rack.h"

#include <glib.h>
#include <string.h>

#include "engine/store/cut.h"

enum { LARGEST_NEW_LEAF = 96 };

typedef struct {
    Cut cut;
    Ref shelf;    /* in a leaf */
    Ref sides[2]; /* else, by whether a zone is above the cut; in a spare, the next spare */
    /* A branch is built again after additions in proportion to its size, which keeps the tree
     * shallow and drops what removals left of the span. */
    uint32_t until_rebuilt;
    /* Two packed matrices: the least of each entry, then the greatest. */
    alignas(Bound) char span[];
} Branch;

typedef struct {
    ShelfItem item;
    uint64_t signature;
} Signed;

typedef struct {
    Shelving *shelving;
    Rack *rack;
    Comparison comparison;
    size_t bytes; /* of a packed zone */
    Pile items;   /* Signed */
    bool failed;
} Builder;

static Matrix zone_of(const Builder *builder, const Signed *item)
{
    return packed_matrix(builder->shelving->slab, item->item.zone, builder->comparison);
}

static void stretch(Branch *branch, const void *packed, const Zone *like)
{
    like->space->kernels->stretch(branch->span, branch->span + zone_packed_bytes(like), packed,
                                  like->dim);
}

static void gather(Builder *builder, const Shelf *shelf)
{
    Signed *items =
        pile_extend(&builder->items, builder->shelving->slab->budget, shelf->count, sizeof *items);
    builder->failed |= !items && shelf->count;
    for (uint32_t i = 0; items && i < shelf->count; i++)
        items[i] = (Signed){shelf_items(shelf)[i], shelf->signatures[i]};
}

static void dismantle(Builder *builder, Ref ref)
{
    if (!ref)
        return;
    Branch *branch = slab_at(builder->shelving->slab, ref);
    if (branch->shelf) {
        gather(builder, slab_at(builder->shelving->slab, branch->shelf));
        shelf_discard(builder->shelving, branch->shelf);
    }
    dismantle(builder, branch->sides[0]);
    dismantle(builder, branch->sides[1]);
    branch->sides[0] = builder->rack->spares;
    builder->rack->spares = ref;
}

static Ref take_branch(Builder *builder)
{
    Shelving *shelving = builder->shelving;
    Ref ref = builder->rack->spares;
    if (!ref)
        return slab_allocate(shelving->slab, &shelving->cursor,
                             sizeof(Branch) + 2 * builder->bytes);
    builder->rack->spares = ((Branch *)slab_at(shelving->slab, ref))->sides[0];
    return ref;
}

/* Returns how many are not above the cut, which then come first. */
static size_t partition(const Builder *builder, Signed *items, size_t count, Cut cut)
{
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        Signed item = items[i];
        if (is_above(cut, zone_of(builder, &item), builder->comparison))
            continue;
        items[i] = items[below];
        items[below++] = item;
    }
    return below;
}

static void start_span(const Builder *builder, Branch *branch, const void *packed)
{
    memcpy(branch->span, packed, builder->bytes);
    memcpy(branch->span + builder->bytes, packed, builder->bytes);
}

static void fill_leaf(Builder *builder, Branch *leaf, const Signed *items, size_t count)
{
    leaf->shelf = shelf_new(builder->shelving, NO_REF, (uint32_t)count);
    builder->failed |= !leaf->shelf;
    for (size_t i = 0; leaf->shelf && i < count; i++) {
        shelf_add(builder->shelving, leaf->shelf, items[i].item, items[i].signature);
        stretch(leaf, zone_of(builder, &items[i]).entries, builder->comparison.zone);
    }
}

static bool find_cut(const Builder *builder, Branch *branch, const Signed *items, size_t count)
{
    Matrix sample[CUT_SAMPLE];
    for (size_t i = 0; i < CUT_SAMPLE; i++)
        sample[i] = zone_of(builder, &items[i * (count - 1) / (CUT_SAMPLE - 1)]);
    return choose_cut(sample, CUT_SAMPLE, builder->comparison, branch->span, &branch->cut);
}

/* Without memory, a branch may be NO_REF, or a leaf have no shelf. */
static Ref build(Builder *builder, Signed *items, size_t count)
{
    const Slab *slab = builder->shelving->slab;
    Ref ref = take_branch(builder);
    builder->failed |= !ref;
    if (!ref)
        return NO_REF;
    Branch *branch = slab_at(slab, ref);
    *branch = (Branch){0};
    bool divides = count > LARGEST_NEW_LEAF && find_cut(builder, branch, items, count);
    start_span(builder, branch, zone_of(builder, items).entries);
    if (!divides) {
        branch->until_rebuilt = (uint32_t)MAX(count, LARGEST_NEW_LEAF);
        fill_leaf(builder, branch, items, count);
        return ref;
    }
    size_t below = partition(builder, items, count, branch->cut);
    branch->until_rebuilt = (uint32_t)(2 * count);
    branch->sides[0] = build(builder, items, below);
    branch->sides[1] = build(builder, items + below, count - below);
    for (int side = 0; side < 2 && branch->sides[side]; side++) {
        const Branch *part = slab_at(slab, branch->sides[side]);
        stretch(branch, part->span, builder->comparison.zone);
        stretch(branch, part->span + builder->bytes, builder->comparison.zone);
    }
    return ref;
}

/* Replaces the branch by a new one, with its items and those of `extra`. */
static bool rebuild(Shelving *shelving, Rack *rack, Ref *place, const Shelf *extra,
                    Comparison comparison)
{
    Builder builder = {shelving, rack, comparison, zone_packed_bytes(comparison.zone)};
    dismantle(&builder, *place);
    if (extra)
        gather(&builder, extra);
    *place = NO_REF;
    size_t count = builder.items.count;
    if (!builder.failed)
        *place = build(&builder, builder.items.items, count);
    pile_clear(&builder.items, shelving->slab->budget);
    /* No search may meet a tree that is half built. */
    if (builder.failed)
        rack->root = NO_REF;
    return !builder.failed;
}

Ref rack_new(Shelving *shelving, const Shelf *shelf, Comparison comparison)
{
    Ref ref = slab_allocate(shelving->slab, &shelving->cursor, sizeof(Rack));
    if (!ref)
        return NO_REF;
    Rack *rack = slab_at(shelving->slab, ref);
    rack->root = rack->spares = NO_REF;
    atomic_init(&rack->gate, 0);
    return rebuild(shelving, rack, &rack->root, shelf, comparison) ? ref : NO_REF;
}

bool rack_add(Shelving *shelving, Rack *rack, ShelfItem item, Comparison comparison)
{
    if (!rack->root)
        return false;
    Matrix zone = packed_matrix(shelving->slab, item.zone, comparison);
    Ref *due = NULL;
    Branch *branch;
    for (Ref *place = &rack->root;;
         place = &branch->sides[is_above(branch->cut, zone, comparison)]) {
        branch = slab_at(shelving->slab, *place);
        stretch(branch, zone.entries, comparison.zone);
        if (!--branch->until_rebuilt && !due)
            due = place;
        if (branch->shelf)
            break;
    }
    Ref shelf = shelf_add(shelving, branch->shelf, item, comparison_signature(comparison, zone));
    if (!shelf)
        return false;
    branch->shelf = shelf;
    return !due || rebuild(shelving, rack, due, NULL, comparison);
}

void rack_remove(const Slab *slab, const Rack *rack, ShelfItem item, Comparison comparison)
{
    if (!rack->root)
        return;
    const Branch *branch = slab_at(slab, rack->root);
    while (!branch->shelf)
        branch = slab_at(
            slab, branch->sides[is_above(branch->cut, packed_matrix(slab, item.zone, comparison),
                                         comparison)]);
    Shelf *shelf = slab_at(slab, branch->shelf);
    for (uint32_t i = 0; i < shelf->count; i++)
        if (shelf_items(shelf)[i].node == item.node)
            shelf_remove(shelf, i);
}

typedef struct {
    const Slab *slab;
    Comparison comparison;
    Sought sought;
    uint64_t signature;
    size_t span_offset;
    RackVisitor *visit;
    void *data;
} Inquiry;

static bool may_hold(const Inquiry *inquiry, const Branch *branch)
{
    Matrix edge = {branch->span + inquiry->span_offset, inquiry->comparison.zone->dim};
    return comparison_finds(inquiry->comparison, inquiry->sought, edge);
}

static bool search_leaf(const Inquiry *inquiry, const Branch *leaf)
{
    const Shelf *shelf = slab_at(inquiry->slab, leaf->shelf);
    const ShelfItem *items = shelf_items(shelf);
    for (uint32_t i = shelf->count;
         (i = last_sought(inquiry->slab, shelf->signatures, items, i, inquiry->comparison,
                          inquiry->signature, inquiry->sought));)
        if (inquiry->visit(inquiry->data, items[--i]))
            return true;
    return false;
}

/* The side where the zone itself would go comes first, as the likeliest to hold what is sought. On
 * its own way down from the root, a span seldom turns it away and is not asked. */
static bool search_below(const Inquiry *inquiry, Ref ref, bool on_its_way)
{
    const Branch *branch = slab_at(inquiry->slab, ref);
    if (branch->shelf)
        return may_hold(inquiry, branch) && search_leaf(inquiry, branch);
    if (!on_its_way && !may_hold(inquiry, branch))
        return false;
    bool side = is_above(branch->cut, zone_matrix(inquiry->comparison.zone), inquiry->comparison);
    const Branch *other = slab_at(inquiry->slab, branch->sides[!side]);
    __builtin_prefetch(other);
    __builtin_prefetch(other->span + inquiry->span_offset);
    return search_below(inquiry, branch->sides[side], on_its_way) ||
           search_below(inquiry, branch->sides[!side], false);
}

bool rack_search(const Slab *slab, const Rack *rack, Comparison comparison, Sought sought,
                 RackVisitor *visit, void *data)
{
    Inquiry inquiry = {slab,
                       comparison,
                       sought,
                       comparison_signature(comparison, zone_matrix(comparison.zone)),
                       sought == SEEK_COVERING ? zone_packed_bytes(comparison.zone) : 0,
                       visit,
                       data};
    return rack->root && search_below(&inquiry, rack->root, true);
}
