/* Proves "unreachable" by exhausting an abstraction of the network. */
#include "engine/reduce/abstraction.h"
#include "engine/survey/causes.h"
#include "engine/survey/reasons.h"
#include "engine/survey/surveyor.h"

enum { FEWEST_STATES = 2000, WIDE_RANGE = 32, MOST_SHUNNED = 12 };

typedef enum { SCOPE_ALONE, SCOPE_NEIGHBOURS, SCOPE_ALL } Scope;
typedef enum { DROP_CLOCKS = 1, DROP_WIDE = 2, DROP_DATA = 4 } Dropped;

typedef struct {
    Scope scope;
    uint32_t process; /* unless the scope is all */
    unsigned dropped;
    uint64_t most_states;
    GArray *shunned; /* of Span: operations that failed, perhaps only in the abstraction */
} Attempt;

typedef struct {
    Surveyor *surveyor;
    Arena *arena;
    bool *kept;
    const Network *network;
    bool **seen_places, **seen_edges; /* by process */
    uint32_t unseen;                  /* of the parts that are wanted */
} Proof;

static Attempt *attempt_new(Scope scope, uint32_t process, unsigned dropped)
{
    Attempt *attempt = g_new(Attempt, 1);
    *attempt =
        (Attempt){scope, process, dropped, FEWEST_STATES, g_array_new(FALSE, FALSE, sizeof(Span))};
    return attempt;
}

static void attempt_free(void *attempt)
{
    g_array_unref(((Attempt *)attempt)->shunned);
    g_free(attempt);
}

void attempts_free(GQueue *attempts)
{
    g_queue_free_full(attempts, attempt_free);
}

/* One instance of each component; its siblings follow in turn. */
static void add_attempts(GQueue *attempts, const Tally *tally, Scope scope)
{
    const Element *component = NULL;
    for (uint32_t i = 0; i < tally->items->len; i++) {
        const Item *item = tally->items->pdata[i];
        if (item->element->parent == component || !item->open_shares)
            continue;
        component = item->element->parent;
        g_queue_push_tail(attempts,
                          attempt_new(scope, ((const Share *)item->shares->pdata[0])->process, 0));
    }
}

GQueue *attempts_new(const Surveyor *surveyor)
{
    static const unsigned drops[] = {DROP_WIDE, DROP_DATA, DROP_CLOCKS | DROP_WIDE, DROP_CLOCKS};
    GQueue *attempts = g_queue_new();
    add_attempts(attempts, surveyor->tally, SCOPE_ALONE);
    for (size_t i = 0; i < G_N_ELEMENTS(drops); i++)
        g_queue_push_tail(attempts, attempt_new(SCOPE_ALL, 0, drops[i]));
    add_attempts(attempts, surveyor->tally, SCOPE_NEIGHBOURS);
    return attempts;
}

static bool is_neighbour(const Process *process, GHashTable *watched, const Footprints *footprints)
{
    for (const Edge *edge = process->edges; edge < process->edges + process->edge_count; edge++)
        if (variable_sets_meet(footprint_of(footprints, edge->update)->writes, watched) ||
            (!hears_broadcast(edge) &&
             variable_sets_meet(footprint_of(footprints, edge->channel)->reads, watched)))
            return true;
    return false;
}

/* Returns how many are kept. */
static uint32_t choose_processes(const Proof *proof, const Attempt *attempt,
                                 const Footprints *footprints)
{
    const Network *network = proof->surveyor->tally->network;
    const Process *own = &network->processes[attempt->process];
    GHashTable *watched = variable_set_new(proof->arena);
    for (uint32_t e = 0; attempt->scope == SCOPE_NEIGHBOURS && e < own->edge_count; e++) {
        variable_set_add_all(watched, footprint_of(footprints, own->edges[e].guard)->reads);
        variable_set_add_all(watched, footprint_of(footprints, own->edges[e].channel)->reads);
    }
    uint32_t count = 0;
    for (uint32_t p = 0; p < network->process_count; p++) {
        proof->kept[p] = attempt->scope == SCOPE_ALL || p == attempt->process ||
                         (attempt->scope == SCOPE_NEIGHBOURS &&
                          is_neighbour(&network->processes[p], watched, footprints));
        count += proof->kept[p];
    }
    return count;
}

static GHashTable *choose_wild(const Program *program, unsigned dropped, Arena *arena)
{
    GHashTable *wild = variable_set_new(arena);
    for (Clock clock = 1; dropped & DROP_CLOCKS && clock < program->clock_count; clock++)
        g_hash_table_add(wild, (void *)program->cells[program->clock_cells[clock]].variable);
    int64_t widest = dropped & DROP_DATA ? 0 : dropped & DROP_WIDE ? WIDE_RANGE : INT64_MAX;
    for (uint32_t i = 0; i < program->cell_count; i++) {
        const Cell *cell = &program->cells[i];
        if (cell->kind == CELL_STATE && cell->variable && !cell->variable->helper &&
            (int64_t)program->ranges[i].high - program->ranges[i].low > widest)
            g_hash_table_add(wild, (void *)cell->variable);
    }
    return wild;
}

static uint32_t count_wanted(const Tally *tally, uint32_t p)
{
    uint32_t count = 0;
    for (uint32_t l = 0; l < tally->network->processes[p].location_count; l++)
        count += tally_wants(tally, &tally->places[p][l]);
    for (uint32_t e = 0; e < tally->network->processes[p].edge_count; e++)
        count += tally_wants(tally, &tally->edges[p][e]);
    return count;
}

/* False if the attempt has no abstraction, or one that is the network itself. */
static bool make_abstraction(Proof *proof, const Attempt *attempt)
{
    const Network *network = proof->surveyor->tally->network;
    Footprints footprints = footprints_new(proof->arena, attempt->shunned);
    proof->kept = ARENA_NEW(proof->arena, bool, network->process_count);
    GHashTable *wild = choose_wild(proof->surveyor->program, attempt->dropped, proof->arena);
    if (choose_processes(proof, attempt, &footprints) == network->process_count &&
        !g_hash_table_size(wild) && (attempt->scope != SCOPE_ALONE || attempt->dropped))
        return false;
    proof->network = abstract_network(network, proof->kept, wild, &footprints);
    return proof->network;
}

static void see(Proof *proof, bool *seen, const Part *part)
{
    proof->unseen -= !*seen && tally_wants(proof->surveyor->tally, part);
    *seen = true;
}

static bool note_fired(void *data, const Action *action, G_GNUC_UNUSED Explorer *explorer)
{
    Proof *proof = data;
    const Tally *tally = proof->surveyor->tally;
    uint32_t p = action->process, e = (uint32_t)(action->edge - proof->network->processes[p].edges);
    if (proof->kept[p] && e < tally->network->processes[p].edge_count) {
        see(proof, &proof->seen_places[p][action->target], &tally->places[p][action->target]);
        see(proof, &proof->seen_edges[p][e], &tally->edges[p][e]);
    }
    return !proof->unseen;
}

static SearchResult search_abstraction(Proof *proof, uint64_t most_states)
{
    const Tally *tally = proof->surveyor->tally;
    uint32_t count = tally->network->process_count;
    proof->seen_places = ARENA_NEW(proof->arena, bool *, count);
    proof->seen_edges = ARENA_NEW(proof->arena, bool *, count);
    for (uint32_t p = 0; p < count; p++) {
        const Process *process = &tally->network->processes[p];
        proof->seen_places[p] = ARENA_NEW(proof->arena, bool, process->location_count);
        proof->seen_edges[p] = ARENA_NEW(proof->arena, bool, process->edge_count);
        proof->seen_places[p][process->initial] = true;
        proof->unseen += proof->kept[p] ? count_wanted(tally, p) : 0;
    }
    g_autofree char *reason = NULL;
    g_autoptr(Program) program = program_new(proof->network, NULL, &reason);
    g_autoptr(Plan) plan = program ? plan_new(program, &(PlanOptions){.reduce = true}) : NULL;
    if (!plan || plan->unsupported)
        return (SearchResult){SEARCH_STOPPED};
    Run side;
    run_init_beside(&side, &proof->surveyor->run);
    SearchResult result;
    do
        result = explore(&side, &(Exploration){plan, .fired = note_fired, .data = proof,
                                               .most_states = most_states});
    while (run_tries_again(&side, &result));
    g_clear_pointer(&result.path, path_free);
    return result;
}

static void explain_with(const Proof *proof, uint64_t most_states)
{
    Run side;
    run_init_beside(&side, &proof->surveyor->run);
    find_obstacles(proof->surveyor->tally, proof->network, proof->kept,
                   surveyor_horizon(proof->surveyor), &side, most_states);
}

static void conclude(const Proof *proof, uint64_t most_states)
{
    Tally *tally = proof->surveyor->tally;
    for (uint32_t p = 0; p < tally->network->process_count; p++) {
        const Process *process = &tally->network->processes[p];
        for (uint32_t l = 0; proof->kept[p] && l < process->location_count; l++)
            if (!proof->seen_places[p][l])
                tally_decide(tally, &tally->places[p][l], REACH_NO);
        for (uint32_t e = 0; proof->kept[p] && e < process->edge_count; e++)
            if (!proof->seen_edges[p][e])
                tally_decide(tally, &tally->edges[p][e], REACH_NO);
    }
    if (most_states > FEWEST_STATES)
        report_reasons(tally);
    explain_with(proof, 2 * most_states);
    report_reasons(tally);
}

static void queue_sibling(GQueue *attempts, const Network *network, const Attempt *attempt,
                          bool promising)
{
    uint32_t p = attempt->process + 1;
    while (p < network->process_count &&
           network->processes[p].component != network->processes[attempt->process].component)
        p++;
    if (attempt->scope != SCOPE_ALL && p < network->process_count)
        (promising ? g_queue_push_head
                   : g_queue_push_tail)(attempts, attempt_new(attempt->scope, p, attempt->dropped));
}

void attempt_proof(Surveyor *surveyor, GQueue *attempts)
{
    Attempt *attempt = g_queue_pop_head(attempts);
    g_autoptr(Arena) arena = arena_new();
    Proof proof = {surveyor, arena};
    bool needed = attempt->scope == SCOPE_ALL || count_wanted(surveyor->tally, attempt->process);
    g_auto(SearchResult) result = {SEARCH_STOPPED};
    if (needed && make_abstraction(&proof, attempt))
        result = search_abstraction(&proof, attempt->most_states);
    if (result.end == SEARCH_FAULT && attempt->shunned->len < MOST_SHUNNED) {
        g_array_append_val(attempt->shunned, result.fault.span);
        g_queue_push_head(attempts, attempt);
        return;
    }
    if (result.end == SEARCH_OUT_OF_STATES) {
        if (attempt->most_states == FEWEST_STATES && !attempt->dropped)
            g_queue_push_tail(attempts, attempt_new(attempt->scope, attempt->process, DROP_WIDE));
        attempt->most_states *= 4;
        g_queue_push_tail(attempts, attempt);
        return;
    }
    bool proved = search_missed_nothing(&result);
    if (proved)
        conclude(&proof, attempt->most_states);
    queue_sibling(attempts, surveyor->tally->network, attempt, proved || !needed);
    attempt_free(attempt);
}

void explain_in_isolation(Surveyor *surveyor, uint32_t process)
{
    g_autoptr(Arena) arena = arena_new();
    Proof proof = {surveyor, arena};
    Attempt *attempt = arena_adopt(arena, attempt_new(SCOPE_ALONE, process, 0), attempt_free);
    if (make_abstraction(&proof, attempt))
        explain_with(&proof, attempt->most_states);
}
