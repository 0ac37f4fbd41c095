/* Finds strongly connected components along the search's path, and stops as soon as one with a
 * cycle holds an accepting node.
 *
 * A cycle closes only on an equal node: a zone within one on the stack may have no way to go on.
 * A zone is dropped only for a node of a closed component, from which no run breaks the formula. */
#include "engine/monitor/emptiness.h"

#include "engine/monitor/route.h"
#include "engine/search/descent.h"

/* A component that is still open. Its nodes are those of `open` from `first` on. */
typedef struct {
    uint32_t first;
    Ref accepting; /* one of them, or NO_REF */
} Root;

typedef struct {
    Product *product;
    Descent descent;
    Pile open; /* of Ref; each has NODE_ON_STACK, and its place here as its number */
    Pile roots;
    GArray *starts;
    uint64_t visited;
    Pacer pacer;
    Ref found; /* the accepting node, or the one where the run ends */
    TraceEnding ending;
    Letter repeated;
    SearchEnd limit; /* the one that was reached, if any */
    bool partial;
} Search;

static Statistics figures(const Search *search)
{
    const Product *product = search->product;
    return (Statistics){.stored = (uint64_t)product->user.stored,
                        .visited = search->visited,
                        .discrete = (uint64_t)product->user.discrete,
                        .reductions = product->plan->always_live ? REDUCED_DEAD_VARIABLES : 0};
}

static Node *node_of(const Search *search, Ref ref)
{
    return store_node(&search->product->store, ref);
}

static Root *last_root(const Search *search)
{
    return (Root *)search->roots.items + search->roots.count - 1;
}

/* An arrow leads from the deepest node back to this open one. */
static void close_cycle(Search *search, const Node *node)
{
    Ref accepting = last_root(search)->accepting;
    while (last_root(search)->first > node_number(node)) {
        search->roots.count--;
        accepting = accepting ? accepting : last_root(search)->accepting;
    }
    search->found = accepting;
    search->ending = ENDING_CYCLE;
}

static bool note_child(void *data, Ref ref, G_GNUC_UNUSED const Arrow *arrow)
{
    Search *search = data;
    if (!node_is(node_of(search, ref), NODE_ON_STACK))
        return descent_add_child(&search->descent, ref, (Transition){0});
    close_cycle(search, node_of(search, ref));
    return !search->found;
}

static bool note_start(void *data, Ref ref, const Arrow *arrow)
{
    hops_add(((Search *)data)->starts, ref, arrow);
    return note_child(data, ref, arrow);
}

static bool open_node(Search *search, Ref ref)
{
    Budget *budget = &search->product->run->budget;
    uint32_t number = (uint32_t)search->open.count;
    Ref *place = pile_extend(&search->open, budget, 1, sizeof *place);
    Root *root = pile_extend(&search->roots, budget, 1, sizeof *root);
    if (!place || !root)
        return false;
    *place = ref;
    *root = (Root){number, product_accepts(search->product, ref) ? ref : NO_REF};
    node_of(search, ref)->mark = number << NODE_FLAG_BITS | NODE_ON_STACK;
    search->visited++;
    if (number == NODE_LARGEST_NUMBER)
        search->limit = SEARCH_OUT_OF_MEMORY;
    else if (pacer_is_due(&search->pacer))
        search->limit = run_poll(search->product->run, figures(search));
    return descent_open_level(&search->descent);
}

static void descend(Search *search, Ref ref)
{
    Product *product = search->product;
    const Fault *fault = &product->expander->machine.fault;
    const Node *node = node_of(search, ref);
    uint32_t deepest = product->run->settings.depth;
    if (node_is(node, NODE_FINISHED | NODE_COVERED))
        return;
    if (node_is(node, NODE_ON_STACK)) {
        close_cycle(search, node);
    } else if (deepest && descent_depth(&search->descent) > deepest) {
        search->partial = true;
    } else if (open_node(search, ref)) {
        search->ending = product_ending(product, ref, &search->repeated);
        if (search->ending != ENDING_OPEN)
            search->found = ref;
        else if (!fault->kind)
            product_expand(product, ref, note_child, search);
        if (fault->kind) {
            search->found = ref;
            search->ending = ENDING_ERROR;
        }
    }
}

static void ascend(Search *search)
{
    Descent *descent = &search->descent;
    descent_close_level(descent);
    if (!descent_depth(descent))
        return;
    Ref left = (Ref)descent_child_at(descent, descent_depth(descent) - 1)->handle;
    uint32_t first = last_root(search)->first;
    if (first != node_number(node_of(search, left)))
        return;
    search->roots.count--;
    for (size_t i = first; i < search->open.count; i++)
        product_finish(search->product, ((const Ref *)search->open.items)[i]);
    search->open.count = first;
}

static SearchEnd search_down(Search *search, SearchResult *result)
{
    Product *product = search->product;
    if (descent_open_level(&search->descent))
        product_start(product, note_start, search);
    for (;;) {
        SearchEnd end = run_diagnose(product->run, product->expander, result,
                                     search->found ? SEARCH_FOUND : search->limit);
        if (end != SEARCH_EXHAUSTED || !descent_depth(&search->descent))
            return end;
        const Child *child = descent_next_child(&search->descent);
        if (child)
            descend(search, (Ref)child->handle);
        else
            ascend(search);
    }
}

/* A replay has one clock of its own, and a pattern's bound needs it more than a period does. */
static void note_lap(Breach *breach, Constraint lap, uint32_t start, uint32_t end, bool of_pattern)
{
    if (of_pattern ? !breach->is_late_or_early : !breach->lap.right && !breach->lap.left)
        *breach = (Breach){lap, start, end, of_pattern, breach->is_decided, breach->decided};
}

/* Fills in the path, the word and the breach. Returns the position that the cycle starts from. */
static uint32_t unroll(const Search *search, Route route, Path *path, GArray *word, Breach *breach)
{
    const Product *product = search->product;
    Constraint period = {0, product->plan->program->clock_count, product->period.bound};
    uint32_t restarted = 0, period_start = UINT32_MAX, loop = 0;
    for (uint32_t i = 0; i < route.hops->len; i++) {
        const Hop *hop = &g_array_index(route.hops, Hop, i);
        if (hop->arrow.transition.count)
            path_add(path, hop->arrow.transition);
        if (hop->arrow.transition.count || !i)
            g_array_append_val(word, hop->arrow.letter);
        uint32_t position = path_length(path);
        if (hop->arrow.letter & LETTER(ATOM_TESTED))
            note_lap(breach, product->test, restarted, position - 1, true);
        if (hop->arrow.ends_period && period_start != UINT32_MAX)
            note_lap(breach, period, period_start, position - 1, false);
        restarted = hop->arrow.letter & LETTER(ATOM_RESTART) ? position : restarted;
        period_start = hop->arrow.starts_period && i >= route.loop ? position : period_start;
        loop = i == route.loop ? position : loop;
        if (!breach->is_decided && product_is_decided(product, hop->node)) {
            breach->is_decided = true;
            breach->decided = position;
        }
    }
    if (path->ending == ENDING_CYCLE)
        return loop;
    if (search->repeated & LETTER(ATOM_TESTED) && path->ending != ENDING_ERROR)
        note_lap(breach, product->test, restarted, path_length(path), true);
    g_array_append_val(word, search->repeated);
    return path_length(path);
}

/* NULL if there is no route, or it does not break the formula. */
static Path *path_of(const Search *search, Breach *breach)
{
    Product *product = search->product;
    bool cycles = search->ending == ENDING_CYCLE;
    Route route = (cycles ? route_round : route_to)(product, search->starts, search->found);
    g_autoptr(GArray) hops = route.hops;
    g_autoptr(GArray) word = g_array_new(FALSE, FALSE, sizeof(Letter));
    g_autoptr(Path) path = path_new(search->ending);
    if (!hops->len)
        return NULL;
    uint32_t loop = unroll(search, route, path, word, breach);
    path->cycle_start = cycles ? loop : 0;
    Lasso lasso = {(const Letter *)word->data, word->len, loop + 1};
    if (search->ending != ENDING_ERROR && ltl_holds(product->temporal->formula, lasso))
        return NULL;
    return g_steal_pointer(&path);
}

SearchResult search_breach(Product *product, Breach *breach)
{
    Run *run = product->run;
    g_autoptr(GArray) starts = hops_new();
    Search search = {product, {&run->budget}, .starts = starts};
    SearchResult result = {0};
    *breach = (Breach){0};
    result.end = search_down(&search, &result);
    result.partial = search.partial;
    run_record(run, figures(&search));
    descent_clear(&search.descent);
    pile_clear(&search.open, &run->budget);
    pile_clear(&search.roots, &run->budget);
    if (result.end == SEARCH_FAULT && !search.found) {
        result.path = path_new(ENDING_ERROR);
    } else if (result.end == SEARCH_FOUND || result.end == SEARCH_FAULT) {
        result.path = path_of(&search, breach);
        SearchEnd limit = result.path ? SEARCH_EXHAUSTED : run_poll(run, (Statistics){0});
        if (!result.path || product->expander->space.overflowed)
            result.end = run_diagnose(run, product->expander, &result, limit ? limit : result.end);
    }
    result.inflated = product->expander->approximated;
    return result;
}
