/* The search that shows an inquiry its states. */
#include "engine/explain/inquiry.h"
#include "engine/search/explore.h"

static bool observe_part(void *inquiry, Expander *at, Federation *part)
{
    for (const Zone *zone = part->first; zone; zone = zone->next)
        inquiry_observe(inquiry, at, zone);
    return at->space.overflowed;
}

static const Formula *at_some_source(const Inquiry *inquiry, const bool *open)
{
    const Formula **parts = ARENA_NEW(inquiry->arena, const Formula *, inquiry->suspect_count);
    Formula any = {FORMULA_ANY, .timed = true, .parts = parts};
    for (uint32_t s = 0; s < inquiry->suspect_count; s++) {
        const Suspect *suspect = &inquiry->suspects[s];
        Test test = {(Address)suspect->number.process, suspect->edge->source, 0};
        Formula part = {.condition = {arena_copy(inquiry->arena, &test, sizeof test), 1}};
        if (open[s])
            parts[any.part_count++] = arena_copy(inquiry->arena, &part, sizeof part);
    }
    return arena_copy(inquiry->arena, &any, sizeof any);
}

bool inquiry_search(Inquiry *inquiry, const bool *open, Run *run, uint64_t most_states)
{
    const Formula *goal = at_some_source(inquiry, open);
    g_autoptr(Plan) plan = plan_new(inquiry->program, &(PlanOptions){.reduce = true});
    if (plan->unsupported)
        return false;
    /* Evidence from zones that overflowed could not be taken back. */
    run->width = MAX(run->width, 32);
    g_auto(SearchResult) result = explore(
        run, &(Exploration){plan, goal, observe_part, .data = inquiry, .most_states = most_states});
    return search_missed_nothing(&result);
}
