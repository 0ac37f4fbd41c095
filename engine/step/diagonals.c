#include "engine/step/diagonals.h"

typedef struct {
    const Frame *frame;
    GArray *diagonals;
    GArray *sides; /* of Constraint */
    Federation pieces;
    uint32_t count;
} Splitter;

enum { MOST_PIECES = 1 << 16 };

static void split(Splitter *splitter, Zone *zone, uint32_t next);

static Constraint threshold(const Diagonal *diagonal, int64_t value)
{
    return (Constraint){diagonal->left, diagonal->right, bound_below(value) + diagonal->weak};
}

/* Takes the zone, which lies within threshold `value` and above the one before. */
static void keep_between(Splitter *splitter, Zone *zone, uint32_t number, int64_t value)
{
    const Diagonal *diagonal = &g_array_index(splitter->diagonals, Diagonal, number);
    uint32_t before = splitter->sides->len;
    Constraint below = threshold(diagonal, value);
    Constraint above = constraint_negate(threshold(diagonal, value - diagonal->step));
    if (value <= diagonal->highest)
        g_array_append_val(splitter->sides, below);
    if (value > diagonal->lowest)
        g_array_append_val(splitter->sides, above);
    split(splitter, zone, number + 1);
    g_array_set_size(splitter->sides, before);
}

static void split_along(Splitter *splitter, Zone *zone, uint32_t number)
{
    const Diagonal *diagonal = &g_array_index(splitter->diagonals, Diagonal, number);
    Bound floor = zone_bound(zone, diagonal->right, diagonal->left);
    int64_t value = diagonal->lowest;
    if (floor != BOUND_NONE)
        value += (CLAMP(-bound_value(floor), value, diagonal->highest + 1) - value +
                  diagonal->step - 1) /
                 diagonal->step * diagonal->step;
    for (; value <= diagonal->highest && !zone->space->overflowed; value += diagonal->step) {
        Constraint below = threshold(diagonal, value);
        Zone *piece = zone_new(zone->space, zone->map);
        const Zone *part = zone_restrict(zone, &below, 1, piece);
        if (part != piece)
            zone_free(piece);
        if (part == zone)
            break;
        if (part) {
            keep_between(splitter, piece, number, value);
            zone_constrain(zone, constraint_negate(below));
        }
    }
    keep_between(splitter, zone, number, value);
}

static void split(Splitter *splitter, Zone *zone, uint32_t next)
{
    for (; next < splitter->diagonals->len; next++) {
        const Diagonal *diagonal = &g_array_index(splitter->diagonals, Diagonal, next);
        if (zone->map->slots[diagonal->left] && zone->map->slots[diagonal->right]) {
            split_along(splitter, zone, next);
            return;
        }
    }
    zone_extrapolate(zone, &splitter->frame->limits);
    zone_restrict(zone, (const Constraint *)splitter->sides->data, splitter->sides->len, zone);
    zone->space->overflowed |= ++splitter->count > MOST_PIECES;
    zone->next = splitter->pieces.first;
    splitter->pieces.first = zone;
}

Federation extrapolate_with_diagonals(const Plan *plan, const Frame *frame, const Zone *zone)
{
    g_autoptr(GArray) sides = g_array_new(FALSE, FALSE, sizeof(Constraint));
    Splitter splitter = {frame, plan->diagonals, sides, {0}};
    split(&splitter, zone_clone(zone), 0);
    return splitter.pieces;
}
