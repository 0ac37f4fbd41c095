#include "engine/search/explore.h"

#include "engine/search/admission.h"
#include "engine/search/crew.h"
#include "engine/step/predicate.h"
#include "engine/store/prefetch.h"

/* Threads would only slow a search with fewer waiting nodes than this. */
enum { WORTH_SHARING = 128, WORTH_A_ROUND = 32, MOST_THREADS = 256 };
/* Turns go by steps rather than by time, so that one thread always gives the same answer. They come
 * between two states, unless a state has very many successors. */
enum { STEPS_BETWEEN_TURNS = 512, STEPS_BETWEEN_TURNS_IN_A_STATE = 4096 };

typedef enum { STORED, VISITED, DISCRETE, WASTED, FIGURE_COUNT } Figure;

typedef struct {
    Run *run;
    const Exploration *task;
    const ZoneKernels *kernels;
    Store store;
    WaitingOrder order;
    bool overtaking, in_rounds;
    Crew crew;
    Explorer **explorers;
    unsigned thread_count, hired;
    atomic_bool *fired; /* by action */
    atomic_bool inflated, partial, all_waste_half;

    alignas(64) pthread_mutex_t lock; /* of the callbacks and what follows */
    SearchResult result;
    Ref last_node; /* where the goal or the fault is */
    int64_t best_cost;
} Search;

struct Explorer {
    alignas(64) Search *search;
    pthread_t thread;
    Expander *expander, *probe;
    Arranger *arranger;
    StoreUser user;
    Agenda agenda;
    Ref parent;
    uint32_t depth; /* of the successors */
    const Successor *successor;
    uint64_t hash; /* of the successor that is being computed */
    uint64_t visited, steps;
    Pacer pacer;
    _Atomic int64_t shown[FIGURE_COUNT]; /* for the first thread to read */
};

static Explorer *explorer_new(Search *search, unsigned number)
{
    Explorer *explorer = g_aligned_alloc0(1, sizeof *explorer, alignof(Explorer));
    explorer->search = search;
    store_user_init(&explorer->user, &search->store);
    waiting_init(&explorer->agenda.now, search->order, &search->run->budget,
                 search->run->settings.seed + number);
    waiting_init(&explorer->agenda.later, OLDEST_FIRST, &search->run->budget, 0);
    return search->explorers[number] = explorer;
}

static void foresee(void *data, const Word *state);

/* On its own thread, so that what it writes most shares no cache line with another's. */
static void explorer_equip(Explorer *explorer)
{
    explorer->expander = expander_new(explorer->search->task->plan, explorer->search->kernels);
    explorer->arranger = arranger_new(explorer->search->task->symmetry,
                                      explorer->search->task->plan, explorer->search->kernels);
    explorer->expander->foresee =
        explorer->arranger || explorer->search->task->plan->monitor ? NULL : foresee;
    explorer->probe = expander_new(explorer->search->task->plan, explorer->search->kernels);
}

static void explorer_free(Explorer *explorer)
{
    expander_free(explorer->expander);
    expander_free(explorer->probe);
    arranger_free(explorer->arranger);
    store_user_clear(&explorer->user);
    waiting_clear(&explorer->agenda.now);
    waiting_clear(&explorer->agenda.later);
    g_aligned_free(explorer);
}

/* The first reason to end is the one that counts. The caller holds the lock. */
static bool end_locked(Search *search, Expander *expander, SearchEnd otherwise, Ref node)
{
    if (search->result.end == SEARCH_EXHAUSTED) {
        search->result.end =
            expander ? run_diagnose(search->run, expander, &search->result, otherwise) : otherwise;
        search->last_node = node;
    }
    crew_dismiss(&search->crew);
    return false;
}

static bool end_search(Search *search, Expander *expander, SearchEnd otherwise, Ref node)
{
    pthread_mutex_lock(&search->lock);
    end_locked(search, expander, otherwise, node);
    pthread_mutex_unlock(&search->lock);
    return false;
}

Federation probe_goal(Expander *probe, const Formula *goal, const Word *state, const Zone *zone)
{
    expander_load(probe, state);
    expander_load_timing(probe);
    Federation part = {zone_new(&probe->space, &probe->here.map)};
    zone_assign(part.first, zone);
    /* Extrapolation may have gone beyond the invariants. */
    if (!frame_settle(&probe->here, part.first, false) || !formula_cut(goal, probe, &part))
        federation_clear(&part);
    return part;
}

static int64_t cost_of(const Search *search, const Zone *zone)
{
    return search->task->cost ? -zone_bound(zone, 0, search->task->cost) : 0;
}

static bool report_hit(Explorer *explorer, Ref node, Federation *part)
{
    Search *search = explorer->search;
    const Exploration *task = search->task;
    if (search->result.end != SEARCH_EXHAUSTED)
        return false;
    for (const Zone *zone = part->first; task->cost && zone; zone = zone->next) {
        if (cost_of(search, zone) < search->best_cost) {
            search->best_cost = cost_of(search, zone);
            search->last_node = node;
        }
    }
    bool found = !task->cost && (!task->hit || task->hit(task->data, explorer->probe, part));
    if (found || explorer->probe->machine.fault.kind)
        return end_locked(search, explorer->probe, SEARCH_FOUND, node);
    return true;
}

static bool check_goal(Explorer *explorer, Ref node, const Zone *zone)
{
    Search *search = explorer->search;
    const Formula *goal = search->task->goal;
    if (G_LIKELY(formula_glance(goal, &explorer->expander->machine) == GLANCE_FALSE))
        return true;
    Expander *probe = explorer->probe;
    g_auto(Federation) part = probe_goal(probe, goal, explorer->successor->state, zone);
    probe->space.overflowed |= explorer->expander->space.overflowed;
    if (probe->machine.fault.kind || probe->space.overflowed)
        return end_search(search, probe, SEARCH_FAULT, node);
    if (!part.first)
        return true;
    pthread_mutex_lock(&search->lock);
    bool goes_on = report_hit(explorer, node, &part);
    pthread_mutex_unlock(&search->lock);
    return goes_on;
}

/* One thread's own figures say little, since it covers the nodes of all. */
static bool wastes_half(const Explorer *explorer)
{
    const Search *search = explorer->search;
    if (explorer == search->explorers[0] && search->hired == 1)
        return 2 * explorer->user.wasted > explorer->visited;
    return atomic_load_explicit(&search->all_waste_half, memory_order_relaxed);
}

static bool enqueue(Explorer *explorer, Ref node, OfferResult result, int64_t cost)
{
    const Search *search = explorer->search;
    Agenda *agenda = &explorer->agenda;

    /* Breadth first suits most models. Once half of the work has gone into zones that were covered
     * later, a node that covers an expanded one goes first, to catch up with what followed that. */
    if (result == OFFER_OVERTAKES && search->overtaking && wastes_half(explorer))
        return waiting_add_urgent(&agenda->now, node);
    /* A thread that ran ahead of the others would add to that waste. */
    bool in_step = search->in_rounds && explorer->user.wasted &&
                   agenda->now.count + agenda->later.count >= WORTH_A_ROUND;
    return waiting_add(in_step ? &agenda->later : &agenda->now, node, cost);
}

static bool visit_node(void *data, Ref node, OfferResult result, const Zone *zone)
{
    Explorer *explorer = data;
    const Exploration *task = explorer->search->task;
    int64_t cost = task->estimate ? task->estimate(task->data, explorer->expander->machine.memory)
                                  : cost_of(explorer->search, zone);
    return enqueue(explorer, node, result, cost) &&
           (!task->goal || check_goal(explorer, node, zone));
}

static bool report_actions(Explorer *explorer, Transition transition)
{
    Search *search = explorer->search;
    const Exploration *task = search->task;
    bool goes_on = true;
    for (uint32_t i = 0; goes_on && i < transition.count; i++) {
        atomic_bool *fired = &search->fired[transition.actions[i] - task->plan->program->actions];
        if (atomic_load_explicit(fired, memory_order_relaxed))
            continue;
        pthread_mutex_lock(&search->lock);
        if (explorer->expander->space.overflowed ||
            (!atomic_exchange(fired, true) &&
             task->fired(task->data, transition.actions[i], explorer)))
            goes_on = end_locked(search, explorer->expander, SEARCH_FOUND, explorer->parent);
        pthread_mutex_unlock(&search->lock);
    }
    return goes_on;
}

static void show_figures(Explorer *explorer)
{
    int64_t figures[] = {explorer->user.stored, (int64_t)explorer->visited, explorer->user.discrete,
                         (int64_t)explorer->user.wasted};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        atomic_store_explicit(&explorer->shown[i], figures[i], memory_order_relaxed);
}

static uint64_t total(const Search *search, Figure figure)
{
    int64_t sum = 0;
    for (unsigned t = 0; t < search->hired; t++)
        sum += atomic_load_explicit(&search->explorers[t]->shown[figure], memory_order_relaxed);
    return (uint64_t)MAX(sum, 0);
}

static Statistics gather_figures(const Search *search)
{
    return (Statistics){total(search, STORED), total(search, VISITED), total(search, DISCRETE),
                        .reductions =
                            (search->explorers[0]->arranger ? REDUCED_SYMMETRY : 0) |
                            (search->task->plan->always_live ? REDUCED_DEAD_VARIABLES : 0)};
}

static void poll_limits(Search *search)
{
    /* The watcher shares its channel with the callbacks. */
    pthread_mutex_lock(&search->lock);
    SearchEnd end = run_poll(search->run, gather_figures(search));
    if (end != SEARCH_EXHAUSTED)
        end_locked(search, NULL, end, NO_REF);
    pthread_mutex_unlock(&search->lock);
}

/* The first thread's chores. */
static void take_turn(void *data)
{
    Search *search = data;
    const Exploration *task = search->task;
    uint64_t visited = total(search, VISITED);
    bool wasteful = 2 * total(search, WASTED) > visited;
    if (wasteful != search->all_waste_half)
        search->all_waste_half = wasteful;
    poll_limits(search);
    pthread_mutex_lock(&search->lock);
    if (task->most_states && visited > task->most_states)
        end_locked(search, NULL, SEARCH_OUT_OF_STATES, NO_REF);
    else if (search->result.end == SEARCH_EXHAUSTED && task->pause &&
             task->pause(task->data, search->explorers[0]->expander->state))
        end_locked(search, NULL, SEARCH_FOUND, NO_REF);
    pthread_mutex_unlock(&search->lock);
}

static inline void count_step(Explorer *explorer)
{
    Search *search = explorer->search;
    if (pacer_is_due(&explorer->pacer)) {
        show_figures(explorer);
        if (explorer == search->explorers[0])
            poll_limits(search);
    }
    if (++explorer->steps % STEPS_BETWEEN_TURNS_IN_A_STATE == 0 && explorer == search->explorers[0])
        take_turn(search);
}

static bool visit_successor(void *data, const Successor *successor)
{
    Explorer *explorer = data;
    Search *search = explorer->search;
    uint32_t deepest = search->run->settings.depth;
    if (G_UNLIKELY(deepest && explorer->depth > deepest)) {
        search->partial = true;
        return true;
    }
    explorer->successor = successor = arrange(explorer->arranger, successor);
    count_step(explorer);
    if (crew_is_over(&search->crew))
        return false;
    if (search->fired && !report_actions(explorer, successor->transition))
        return false;
    if (G_UNLIKELY(explorer->expander->approximated) && !search->inflated)
        search->inflated = true;
    Offer offer = {.state = successor->state,
                   .hash = explorer->hash,
                   .zone = successor->zone,
                   .parent = explorer->parent,
                   .number = explorer->depth};
    return admit_zone(&explorer->user, search->task->plan, successor->frame, offer, visit_node,
                      explorer);
}

static void foresee(void *data, const Word *state)
{
    Explorer *explorer = data;
    const Store *store = &explorer->search->store;
    store_prefetch_slot(store, explorer->hash = store_hash(store, state));
}

static void expand(Explorer *explorer, Ref ref)
{
    Search *search = explorer->search;
    Node *node = store_node(&search->store, ref);
    store_prefetch_nodes(&search->store, waiting_peek(&explorer->agenda.now, 0),
                         waiting_peek(&explorer->agenda.now, 2));
    if (node_is(node, NODE_COVERED)) {
        store_mark_expanded(&explorer->user, node);
        return;
    }
    Expander *expander = explorer->expander;
    expander_load(expander, node_state(&search->store, node));
    Zone *zone = expander_zone(expander, store_zone(&search->store, node->zone));
    store_mark_expanded(&explorer->user, node);
    explorer->parent = ref;
    explorer->depth = node_number(node) + 1;
    explorer->visited++;
    count_step(explorer);
    if (cost_of(search, zone) >= search->best_cost)
        crew_dismiss(&search->crew);
    else if (!expander_successors(expander, zone, visit_successor, explorer) ||
             expander->space.overflowed)
        end_search(search, expander, SEARCH_OUT_OF_MEMORY, ref);
    zone_free(zone);
}

static void *work(void *data);

static void hire_threads(Search *search)
{
    for (; search->hired < search->thread_count; search->hired++) {
        Explorer *explorer = explorer_new(search, search->hired);
        if (!crew_hire(&search->crew, &explorer->thread, work, explorer)) {
            explorer_free(explorer);
            search->thread_count = search->hired;
            return;
        }
    }
}

static void *work(void *data)
{
    Explorer *explorer = data;
    Search *search = explorer->search;
    bool first = explorer->expander != NULL;
    if (!first)
        explorer_equip(explorer);
    while (!crew_is_over(&search->crew)) {
        Ref node = waiting_take(&explorer->agenda.now);
        if (!node) {
            crew_wait(&search->crew, &explorer->agenda, first ? take_turn : NULL, search);
            continue;
        }
        expand(explorer, node);
        if (crew_has_idle(&search->crew))
            crew_share(&search->crew, &explorer->agenda.now);
        if (explorer->steps < STEPS_BETWEEN_TURNS)
            continue;
        explorer->steps = 0;
        show_figures(explorer);
        if (first)
            take_turn(search);
        if (first && explorer->agenda.now.count + explorer->agenda.later.count >= WORTH_SHARING)
            hire_threads(search);
    }
    show_figures(explorer);
    return NULL;
}

static void choose_method(Search *search)
{
    const SearchSettings *settings = &search->run->settings;
    const Exploration *task = search->task;
    bool shortest = settings->trace == TRACE_SHORTEST && !task->cost;
    bool hull = settings->approximation == APPROXIMATE_HULL && !task->plan->diagonals->len;
    search->order = task->cost || task->estimate      ? CHEAPEST_FIRST
                    : shortest                        ? OLDEST_FIRST
                    : settings->order == ORDER_DFS    ? NEWEST_FIRST
                    : settings->order == ORDER_RANDOM ? NEWEST_SHUFFLED
                                                      : OLDEST_FIRST;
    bool by_level = shortest || (settings->depth && search->order == OLDEST_FIRST);
    search->overtaking =
        settings->order == ORDER_AUTO && !by_level && search->order == OLDEST_FIRST;
    search->thread_count =
        by_level || task->cost || task->alone ? 1 : CLAMP(settings->threads, 1, MOST_THREADS);
    search->in_rounds = search->thread_count > 1 && search->order == OLDEST_FIRST;
    search->inflated = hull;
    store_init(&search->store,
               hull       ? KEEP_HULL
               : by_level ? KEEP_SHALLOW
                          : KEEP_MAXIMAL,
               task->plan->key_words, task->plan->state_words, &search->run->budget,
               search->thread_count);
    /* A path that is asked for during `fired` reads zones that other threads might be freeing. */
    search->store.recycles = !hull && (!task->fired || search->thread_count == 1);
}

/* With `last`, the path goes on by that transition out of the node. */
static Path *path_to(const Search *search, Ref node, TraceEnding ending, const Transition *last)
{
    const Plan *plan = search->task->plan;
    g_autoptr(Arranger) arranger = arranger_new(search->task->symmetry, plan, search->kernels);
    Path *path = recover_path(&search->store, plan, search->kernels, arranger, node, ending);
    if (path && last)
        path_add(path, arranger_unwind(arranger, *last));
    return path;
}

static void conclude(Search *search)
{
    SearchResult *result = &search->result;
    if (result->end == SEARCH_EXHAUSTED && search->run->budget.exhausted)
        result->end = SEARCH_OUT_OF_MEMORY;
    if (result->end == SEARCH_EXHAUSTED && search->best_cost != INT64_MAX)
        result->end = SEARCH_FOUND;
    if (result->end == SEARCH_FOUND || result->end == SEARCH_FAULT)
        result->path = path_to(search, search->last_node,
                               result->end == SEARCH_FOUND ? ENDING_GOAL : ENDING_ERROR, NULL);
    result->inflated = search->inflated;
    result->partial = search->partial;
    run_record(search->run, gather_figures(search));
}

SearchResult explore(Run *run, const Exploration *exploration)
{
    Search search = {.run = run,
                     .task = exploration,
                     .kernels = run_kernels(run, exploration->plan),
                     .hired = 1,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .best_cost = INT64_MAX};
    choose_method(&search);
    crew_init(&search.crew, search.thread_count);
    search.explorers = g_new(Explorer *, search.thread_count);
    if (exploration->fired)
        search.fired = g_new0(atomic_bool, exploration->plan->program->action_count + 1);
    Explorer *first = explorer_new(&search, 0);
    explorer_equip(first);
    if (!expander_start(first->expander, visit_successor, first) ||
        first->expander->space.overflowed)
        end_search(&search, first->expander, SEARCH_OUT_OF_MEMORY, NO_REF);
    work(first);
    for (unsigned t = 1; t < search.hired; t++)
        pthread_join(search.explorers[t]->thread, NULL);
    conclude(&search);
    for (unsigned t = 0; t < search.hired; t++)
        explorer_free(search.explorers[t]);
    g_free(search.explorers);
    g_free(search.fired);
    crew_clear(&search.crew);
    store_clear(&search.store);
    return search.result;
}

bool explorer_is_inflated(const Explorer *explorer)
{
    return explorer->search->inflated;
}

Path *explorer_path(const Explorer *explorer)
{
    return path_to(explorer->search, explorer->parent, ENDING_GOAL,
                   &explorer->successor->transition);
}
