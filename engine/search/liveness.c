#include "engine/search/liveness.h"

#include "engine/search/admission.h"
#include "engine/search/descent.h"
#include "engine/search/explore.h"
#include "engine/step/predicate.h"

typedef struct {
    Run *run;
    const Plan *plan;
    Predicate always;
    Expander *expander, *probe;
    Store store;
    StoreUser user;
    Descent descent;
    Transition transition; /* to the state being entered */
    bool has_news;         /* entering it has made a node */
    uint64_t visited;
    Pacer pacer;
    SearchEnd limit; /* the one that was reached, if any */
    SearchResult result;
} Liveness;

static void liveness_init(Liveness *search, Run *run, const Plan *plan, Predicate always)
{
    *search = (Liveness){run,
                         plan,
                         always,
                         expander_new(plan, run_kernels(run, plan)),
                         expander_new(plan, run_kernels(run, plan)),

                         .descent = {&run->budget}};
    search->expander->hold_time = true;
    store_user_init(&search->user, &search->store);
    store_init(&search->store, KEEP_DISTINCT, plan->key_words, plan->state_words, &run->budget, 1);
}

static Statistics figures(const Liveness *search)
{
    return (Statistics){.stored = (uint64_t)search->user.stored,
                        .visited = search->visited,
                        .discrete = (uint64_t)search->user.discrete,
                        .reductions = search->plan->always_live ? REDUCED_DEAD_VARIABLES : 0};
}

static SearchResult liveness_finish(Liveness *search)
{
    search->result.inflated = search->expander->approximated || search->probe->approximated;
    run_record(search->run, figures(search));
    expander_free(search->expander);
    expander_free(search->probe);
    store_user_clear(&search->user);
    store_clear(&search->store);
    descent_clear(&search->descent);
    return search->result;
}

/* The path to the state being entered. */
static Path *path_to_entry(const Liveness *search, TraceEnding ending)
{
    size_t depth = descent_depth(&search->descent);
    Path *path = descent_path(&search->descent, depth - 1, ending);
    if (depth > 1)
        path_add(path, search->transition);
    return path;
}

static bool found(Liveness *search, TraceEnding ending)
{
    search->result.path = path_to_entry(search, ending);
    return false;
}

static bool visit_node(void *data, Ref node, OfferResult result, G_GNUC_UNUSED const Zone *zone)
{
    Liveness *search = data;
    search->has_news |= result != OFFER_KNOWN;
    if (!node_is(store_node(&search->store, node), NODE_ON_STACK))
        return descent_add_child(&search->descent, node, search->transition);
    found(search, ENDING_CYCLE);
    while (descent_child_at(&search->descent, search->result.path->cycle_start)->handle != node)
        search->result.path->cycle_start++;
    return false;
}

static bool settle_in(Liveness *search, const Word *state, Stay *stay)
{
    Expander *probe = search->probe;
    probe->approximated |= probe->here.has_stopped && probe->here.can_delay;
    if (stay->lasting.first && !search->plan->shuns_idling &&
        frame_allows_endless_delay(&probe->here))
        return found(search, ENDING_ENDLESS_DELAY);
    search->has_news = false;
    for (Zone *zone = stay->reached.first; zone; zone = zone->next)
        if (!admit_zone(&search->user, search->plan, &probe->here,
                        (Offer){.state = state, .zone = zone}, visit_node, search))
            return false;
    if (!search->has_news)
        return true;
    if (!keep_deadlocked(probe, &stay->lasting))
        return false;
    return !stay->lasting.first || found(search, ENDING_DEADLOCK);
}

/* Adds what can follow from the zone by waiting inside the predicate. */
static bool enter(Liveness *search, const Word *state, const Zone *zone)
{
    Expander *probe = search->probe;
    g_auto(Federation) inside = probe_goal(probe, search->always.holds, state, zone);
    bool goes_on = !probe->machine.fault.kind;
    for (const Zone *piece = inside.first; goes_on && piece; piece = piece->next) {
        Stay stay;
        goes_on =
            stay_within(search->always, probe, piece, &stay) && settle_in(search, state, &stay);
        federation_clear(&stay.reached);
        federation_clear(&stay.lasting);
    }
    if (probe->machine.fault.kind)
        found(search, ENDING_ERROR);
    return goes_on;
}

static bool is_within_limits(Liveness *search)
{
    if (search->limit == SEARCH_EXHAUSTED && pacer_is_due(&search->pacer))
        search->limit = run_poll(search->run, figures(search));
    return search->limit == SEARCH_EXHAUSTED;
}

static bool visit_successor(void *data, const Successor *successor)
{
    Liveness *search = data;
    search->transition = successor->transition;
    return is_within_limits(search) &&
           (formula_glance(search->always.holds, &search->expander->machine) == GLANCE_FALSE ||
            enter(search, successor->state, successor->zone));
}

/* Whether the search may go on; if not, the result says why. */
static bool check_progress(Liveness *search)
{
    SearchResult *result = &search->result;
    if (search->expander->machine.fault.kind)
        result->path =
            descent_path(&search->descent, descent_depth(&search->descent) - 1, ENDING_ERROR);
    search->probe->space.overflowed |= search->expander->space.overflowed;
    result->end = run_diagnose(search->run, search->probe, result, SEARCH_EXHAUSTED);
    if (result->end == SEARCH_EXHAUSTED)
        result->end = run_diagnose(search->run, search->expander, result,
                                   result->path ? SEARCH_FOUND : SEARCH_EXHAUSTED);
    if (result->end == SEARCH_EXHAUSTED)
        result->end = search->limit;
    return result->end == SEARCH_EXHAUSTED;
}

static Zone *load_node(Liveness *search, const Node *node)
{
    expander_load(search->expander, node_state(&search->store, node));
    return expander_zone(search->expander, store_zone(&search->store, node->zone));
}

static void finish_node(Liveness *search, Ref ref)
{
    Expander *expander = search->expander;
    Zone *zone = load_node(search, store_node(&search->store, ref));
    Offer offer = {.state = expander->state,
                   .hash = store_hash(&search->store, expander->state),
                   .zone = zone,
                   .limits = search->plan->diagonals->len ? NULL : &expander->here.limits};
    store_finish(&search->user, &offer, ref);
    zone_free(zone);
}

static void descend(Liveness *search, Ref ref)
{
    Node *node = store_node(&search->store, ref);
    uint32_t deepest = search->run->settings.depth;
    if (node_is(node, NODE_FINISHED | NODE_COVERED) || !is_within_limits(search))
        return;
    if (deepest && descent_depth(&search->descent) > deepest) {
        search->result.partial = true;
        return;
    }
    Zone *zone = load_node(search, node);
    if (descent_open_level(&search->descent)) {
        node_flag(node, NODE_ON_STACK, true);
        search->visited++;
        expander_successors(search->expander, zone, visit_successor, search);
    }
    zone_free(zone);
}

/* Searches from the children of the first level, which it then closes. */
static bool search_down(Liveness *search)
{
    Descent *descent = &search->descent;
    while (check_progress(search) && descent_depth(descent)) {
        const Child *child = descent_next_child(descent);
        if (child) {
            descend(search, (Ref)child->handle);
            continue;
        }
        descent_close_level(descent);
        if (!descent_depth(descent))
            break;
        finish_node(search, (Ref)descent_child_at(descent, descent_depth(descent) - 1)->handle);
    }
    return search->result.end == SEARCH_EXHAUSTED;
}

SearchResult search_always(Run *run, const Plan *plan, Predicate always)
{
    Liveness search;
    liveness_init(&search, run, plan, always);
    if (descent_open_level(&search.descent))
        expander_start(search.expander, visit_successor, &search);
    search_down(&search);
    return liveness_finish(&search);
}

static bool search_from_premise(void *data, Expander *at, Federation *part)
{
    Liveness *search = data;
    search->transition = (Transition){0};
    bool goes_on = descent_open_level(&search->descent);
    for (const Zone *zone = part->first; goes_on && zone; zone = zone->next)
        goes_on = enter(search, at->state, zone);
    return !search_down(search);
}

SearchResult search_always_after(Run *run, const Plan *plan, const Formula *premise,
                                 Predicate always)
{
    Liveness search;
    liveness_init(&search, run, plan, always);
    g_auto(SearchResult) outer =
        explore(run, &(Exploration){plan, premise, search_from_premise, .data = &search});
    g_auto(SearchResult) inner = liveness_finish(&search);
    SearchResult *decisive = inner.end == SEARCH_EXHAUSTED ? &outer : &inner;
    if (outer.end == SEARCH_OVERFLOW)
        decisive = &outer;
    if (outer.path && inner.path)
        path_join(outer.path, inner.path);
    SearchResult result = {decisive->end, g_steal_pointer(&outer.path),
                           .inflated = outer.inflated || inner.inflated,
                           .partial = outer.partial || inner.partial};
    fault_move(&result.fault, &decisive->fault);
    return result;
}
