#include "engine/store/cut.h"

#include <glib.h>
#include <string.h>

enum { MOST_CANDIDATES = 8 };

static uint32_t draw(uint64_t *seed, uint32_t count)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * count >> 32);
}

/* Makes the cut along its entry as even as it can be. */
static void halve(const Matrix *sample, uint32_t count, Comparison comparison, Cut *cut)
{
    Bound values[CUT_SAMPLE];
    for (uint32_t i = 0; i < count; i++)
        values[i] = entry_at_cut(*cut, sample[i], comparison);
    uint32_t best = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t above = 0;
        for (uint32_t j = 0; j < count; j++)
            above += values[j] > values[i];
        if (above * (count - above) > best) {
            best = above * (count - above);
            cut->above = values[i];
        }
    }
}

/* How much the zones on the other side gain by not being compared with those on this one. A cut
 * that turns none of them away is still worth something, if it is even. */
static uint32_t spared(const Matrix *sample, uint32_t count, Comparison comparison, char *scratch,
                       Cut cut, bool side)
{
    const Zone *like = comparison.zone;
    size_t bytes = zone_packed_bytes(like);
    Matrix least = {scratch, like->dim}, most = {scratch + bytes, like->dim};
    uint32_t inside = 0, turned_away = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (is_above(cut, sample[i], comparison) != side)
            continue;
        if (inside++) {
            like->space->kernels->stretch(scratch, scratch + bytes, sample[i].entries, like->dim);
        } else {
            memcpy(scratch, sample[i].entries, bytes);
            memcpy(scratch + bytes, sample[i].entries, bytes);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (is_above(cut, sample[i], comparison) != side)
            turned_away += !comparison_covers(comparison, most, sample[i]) +
                           !comparison_covers(comparison, sample[i], least);
    return inside * (2 * turned_away + count - inside);
}

static bool varies(const Matrix *sample, uint32_t count, Comparison comparison, Cut cut)
{
    for (uint32_t i = 1; i < count; i++)
        if (entry_at_cut(cut, sample[i], comparison) != entry_at_cut(cut, sample[0], comparison))
            return true;
    return false;
}

/* Moves the cut on to an entry where the sample varies, if there is one. */
static bool find_variation(const Matrix *sample, uint32_t count, Comparison comparison, Cut *cut)
{
    uint32_t dim = comparison.zone->dim;
    for (uint32_t left = dim * dim; left > 0; left--) {
        if (varies(sample, count, comparison, *cut))
            return true;
        cut->column = (cut->column + 1) % dim;
        cut->row = (cut->row + !cut->column) % dim;
    }
    return false;
}

bool choose_cut(const Matrix *sample, uint32_t count, Comparison comparison, char *scratch,
                Cut *cut)
{
    uint32_t dim = comparison.zone->dim, best = 0;
    uint64_t seed = packed_fingerprint(sample[0].entries, zone_packed_bytes(comparison.zone));
    for (unsigned tries = 0; tries < MIN(MOST_CANDIDATES, dim); tries++) {
        Cut candidate = {.row = draw(&seed, dim)};
        candidate.column = draw(&seed, dim);
        if (!find_variation(sample, count, comparison, &candidate))
            return false;
        halve(sample, count, comparison, &candidate);
        uint32_t worth = spared(sample, count, comparison, scratch, candidate, false) +
                         spared(sample, count, comparison, scratch, candidate, true);
        if (worth > best) {
            best = worth;
            *cut = candidate;
        }
    }
    return true;
}
