/* Depth-first search that remembers a state by two bits of its hash. Only the states beside the
 * present path are kept whole. */
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/search/descent.h"
#include "engine/search/explore.h"
#include "engine/step/diagonals.h"

enum { USUAL_HASH_BITS = 27, LEAST_HASH_BITS = 6, MOST_HASH_BITS = 40 };

typedef struct {
    Run *run;
    const Plan *plan;
    uint8_t *bits;
    uint64_t mask;
    Pile states; /* of Word: each child's state, then its packed zone */
    Descent descent;
    Statistics figures;
    Pacer pacer;
    SearchEnd limit; /* the one that was reached, if any */
} BitSearch;

static bool test_and_set(BitSearch *search, uint64_t hash)
{
    uint8_t *byte = &search->bits[(hash & search->mask) / 8], bit = (uint8_t)(1U << hash % 8);
    bool was_set = *byte & bit;
    *byte |= bit;
    return was_set;
}

static bool add_if_new(BitSearch *search, const Successor *successor, const Zone *zone)
{
    const Plan *plan = search->plan;
    size_t start = search->states.count, bytes = zone_packed_bytes(zone);
    Word *state = pile_extend(&search->states, &search->run->budget,
                              plan->state_words + bytes / sizeof(Word) + 1, sizeof(Word));
    if (!state)
        return false;
    memcpy(state, successor->state, plan->state_words * sizeof(Word));
    zone_pack(zone, state + plan->state_words);
    XXH128_hash_t hash = XXH3_128bits_withSeed(state + plan->state_words, bytes,
                                               XXH3_64bits(state, plan->key_words * sizeof(Word)));
    bool seen = test_and_set(search, hash.low64);
    if (test_and_set(search, hash.high64) && seen) {
        search->states.count = start;
        return true;
    }
    search->figures.stored++;
    return descent_add_child(&search->descent, start, successor->transition);
}

static bool is_within_limits(BitSearch *search)
{
    if (search->limit == SEARCH_EXHAUSTED && pacer_is_due(&search->pacer))
        search->limit = run_poll(search->run, search->figures);
    return search->limit == SEARCH_EXHAUSTED;
}

static bool visit_successor(void *data, const Successor *successor)
{
    BitSearch *search = data;
    g_auto(Federation) pieces =
        extrapolate_with_diagonals(search->plan, successor->frame, successor->zone);
    for (const Zone *zone = pieces.first; zone; zone = zone->next)
        if (!add_if_new(search, successor, zone))
            return false;
    return is_within_limits(search);
}

static SearchEnd search_child(BitSearch *search, Expander *expander, const Formula *goal,
                              const Child *child, SearchResult *result)
{
    const Word *state = (const Word *)search->states.items + child->handle;
    size_t depth = descent_depth(&search->descent);
    expander_load(expander, state);
    Zone *zone = expander_zone(expander, state + search->plan->state_words);
    g_auto(Federation) part = probe_goal(expander, goal, state, zone);
    uint32_t deepest = search->run->settings.depth;
    search->figures.visited++;
    if (!part.first && !expander->machine.fault.kind && (!deepest || depth <= deepest) &&
        descent_open_level(&search->descent))
        expander_successors(expander, zone, visit_successor, search);
    zone_free(zone);
    SearchEnd end =
        run_diagnose(search->run, expander, result, part.first ? SEARCH_FOUND : SEARCH_EXHAUSTED);
    if (end == SEARCH_FOUND || end == SEARCH_FAULT)
        result->path =
            descent_path(&search->descent, depth, end == SEARCH_FOUND ? ENDING_GOAL : ENDING_ERROR);
    return end == SEARCH_EXHAUSTED && !is_within_limits(search) ? search->limit : end;
}

static void close_level(BitSearch *search)
{
    Descent *descent = &search->descent;
    size_t before = descent->children.count;
    descent_close_level(descent);
    if (descent->children.count < before)
        search->states.count = ((Child *)descent->children.items)[descent->children.count].handle;
}

SearchResult explore_bit_state(Run *run, const Plan *plan, const Formula *goal)
{
    unsigned bits = run->settings.hash_bits ? run->settings.hash_bits : USUAL_HASH_BITS;
    uint64_t size = (uint64_t)1 << CLAMP(bits, LEAST_HASH_BITS, MOST_HASH_BITS);
    BitSearch search = {run, plan, budget_allocate(&run->budget, size / 8), size - 1,
                        .descent = {&run->budget}};
    g_autoptr(Expander) expander = expander_new(plan, run_kernels(run, plan));
    SearchResult result = {.partial = true};
    if (search.bits && descent_open_level(&search.descent))
        expander_start(expander, visit_successor, &search);
    result.end = run_diagnose(run, expander, &result, search.limit);
    if (result.end == SEARCH_FAULT)
        result.path = path_new(ENDING_ERROR);
    while (result.end == SEARCH_EXHAUSTED && descent_depth(&search.descent)) {
        const Child *child = descent_next_child(&search.descent);
        if (child)
            result.end = search_child(&search, expander, goal, child, &result);
        else
            close_level(&search);
    }
    result.inflated = expander->approximated;
    run_record(run, search.figures);
    descent_clear(&search.descent);
    pile_clear(&search.states, &run->budget);
    budget_release(&run->budget, search.bits, size / 8);
    return result;
}
