#include "engine/store/shelf.h"

#include <glib.h>
#include <string.h>

/* A small shelf uses the kernels' fixed signature. A large one picks probes that tell its own
 * zones apart, and picks again whenever as many have come as it had. */
enum { FIRST_TRAINING = 160, SAMPLE = 96, DRAWS = 128 };

static Ref take_shelf(Shelving *shelving, unsigned size)
{
    Ref ref = shelving->spares[size];
    if (!ref)
        return slab_allocate(shelving->slab, &shelving->cursor,
                             sizeof(Shelf) + ((sizeof(uint64_t) + sizeof(ShelfItem)) << size));
    shelving->spares[size] = ((Shelf *)slab_at(shelving->slab, ref))->state;
    return ref;
}

Ref shelf_new(Shelving *shelving, Ref state)
{
    Ref ref = take_shelf(shelving, 1);
    if (ref)
        *(Shelf *)slab_at(shelving->slab, ref) =
            (Shelf){.state = state, .size = 1, .until_trained = FIRST_TRAINING};
    return ref;
}

void shelf_discard(Shelving *shelving, Ref ref)
{
    Shelf *shelf = slab_at(shelving->slab, ref);
    shelf->state = shelving->spares[shelf->size];
    shelving->spares[shelf->size] = ref;
}

static Ref enlarge(Shelving *shelving, Ref ref)
{
    const Shelf *old = slab_at(shelving->slab, ref);
    Ref larger = old->size + 1 < SHELF_SIZES - 1 ? take_shelf(shelving, old->size + 1U) : NO_REF;
    if (!larger)
        return NO_REF;
    Shelf *shelf = slab_at(shelving->slab, larger);
    *shelf = *old;
    shelf->size++;
    memcpy(shelf->signatures, old->signatures, old->count * sizeof(uint64_t));
    memcpy(shelf_items(shelf), shelf_items(old), old->count * sizeof(ShelfItem));
    shelf_discard(shelving, ref);
    return larger;
}

uint64_t shelf_signature(const Slab *slab, const Shelf *shelf, Matrix zone, Comparison comparison)
{
    const ZoneKernels *kernels = comparison.zone->space->kernels;
    if (shelf->probes)
        return kernels->sift(zone, slab_at(slab, shelf->probes), PROBE_COUNT);
    return comparison.limits ? kernels->signature(zone, comparison.zone->dim, comparison.limits)
                             : 0;
}

/* Searches must repeat exactly, so this needs no more than a fixed stream of numbers. */
static uint32_t draw(uint64_t *seed, uint32_t count)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * count >> 32);
}

/* Each probe separates a pair of zones that those before it leave together. */
static void choose_probes(const Matrix *sample, uint32_t count, Comparison comparison,
                          Probe *probes)
{
    const ZoneKernels *kernels = comparison.zone->space->kernels;
    uint64_t seen[SAMPLE] = {0}, seed = count;
    uint32_t dim = comparison.zone->dim;
    for (unsigned bit = 0; bit < PROBE_COUNT; bit++) {
        probes[bit] = (Probe){.above = AT_MOST_ZERO};
        for (unsigned tries = 0; tries < DRAWS; tries++) {
            uint32_t a = draw(&seed, count), b = draw(&seed, count);
            if (a != b && (!(seen[a] & ~seen[b]) || tries + 1 == DRAWS) &&
                kernels->separate(sample[a], sample[b], dim, comparison.limits,
                                  draw(&seed, dim * dim), &probes[bit]))
                break;
        }
        for (uint32_t i = 0; i < count; i++)
            seen[i] |= kernels->sift(sample[i], &probes[bit], 1) << bit;
    }
}

static void train(Shelving *shelving, Shelf *shelf, Comparison comparison)
{
    Slab *slab = shelving->slab;
    shelf->until_trained = MAX(shelf->count, FIRST_TRAINING);
    if (shelf->count < FIRST_TRAINING / 2)
        return;
    if (!shelf->probes)
        shelf->probes = slab_allocate(slab, &shelving->cursor, PROBE_COUNT * sizeof(Probe));
    if (!shelf->probes)
        return;
    const ShelfItem *items = shelf_items(shelf);
    Matrix sample[SAMPLE];
    uint32_t count = MIN(shelf->count, SAMPLE);
    for (uint32_t i = 0; i < count; i++)
        sample[i] = packed_matrix(slab, items[(uint64_t)i * shelf->count / count].zone, comparison);
    choose_probes(sample, count, comparison, slab_at(slab, shelf->probes));
    for (uint32_t i = 0; i < shelf->count; i++)
        shelf->signatures[i] = shelf_signature(
            slab, shelf, packed_matrix(slab, items[i].zone, comparison), comparison);
}

Ref shelf_add(Shelving *shelving, Ref ref, ShelfItem item, uint64_t signature,
              Comparison comparison)
{
    Shelf *shelf = slab_at(shelving->slab, ref);
    if (shelf->count == 1U << shelf->size) {
        if (!(ref = enlarge(shelving, ref)))
            return NO_REF;
        shelf = slab_at(shelving->slab, ref);
    }
    shelf->signatures[shelf->count] = signature;
    shelf_items(shelf)[shelf->count++] = item;
    if (!--shelf->until_trained)
        train(shelving, shelf, comparison);
    return ref;
}
