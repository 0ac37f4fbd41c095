#include "engine/query/local_proof.h"

#include "engine/reduce/abstraction.h"
#include "engine/reduce/vicinity.h"
#include "engine/search/explore.h"

/* Costs count states. The head start lets small abstractions run at the first turn. */
enum { HEAD_START = 1000, FEWEST_STATES = 250, FARTHEST = 3, WIDE_RANGE = 32 };

typedef enum { DROP_NOTHING, DROP_WIDE_DATA, DROP_FAR_CLOCKS, DROP_CLOCKS } Dropped;

typedef struct {
    uint32_t radius; /* the processes up to this distance are kept */
    Dropped dropped;
    uint64_t most_states;
} Attempt;

struct LocalProof {
    const Run *run;
    const Program *program;
    const Property *property;
    int64_t credit;
    bool proved;
    Arena *arena; /* NULL until the attempts are planned */
    GArray *no_spans;
    Footprints footprints;
    Vicinity vicinity;
    GArray *attempts; /* of Attempt, in turn */
};

LocalProof *local_proof_new(const Run *run, const Program *program, const Property *property)
{
    const Network *network = program->network;
    if ((property->kind != PROPERTY_POSSIBLY && property->kind != PROPERTY_INVARIANTLY) ||
        program->asks_deadlock || network->before_update || network->after_update)
        return NULL;
    LocalProof *proof = g_new(LocalProof, 1);
    *proof = (LocalProof){run,
                          program,
                          property,
                          HEAD_START,
                          .no_spans = g_array_new(FALSE, FALSE, sizeof(Span)),
                          .attempts = g_array_new(FALSE, FALSE, sizeof(Attempt))};
    return proof;
}

void local_proof_free(LocalProof *proof)
{
    if (!proof)
        return;
    g_clear_pointer(&proof->arena, arena_free);
    g_array_unref(proof->no_spans);
    g_array_unref(proof->attempts);
    g_free(proof);
}

static int64_t compiling_cost(const LocalProof *proof)
{
    return 50 + proof->program->action_count + proof->program->cell_count / 8;
}

static uint32_t count_within(const LocalProof *proof, uint32_t radius)
{
    uint32_t count = 0;
    for (uint32_t p = 0; p < proof->program->network->process_count; p++)
        count += proof->vicinity.distances[p] <= radius;
    return count;
}

static void plan_attempts(LocalProof *proof)
{
    proof->arena = arena_new();
    proof->footprints = footprints_new(proof->arena, proof->no_spans);
    proof->vicinity = vicinity_of(proof->program, proof->property->predicate, &proof->footprints);
    uint32_t before = UINT32_MAX;
    for (uint32_t ring = 0; ring <= FARTHEST; ring++) {
        uint32_t radius = ring < FARTHEST ? ring : OUT_OF_REACH - 1;
        uint32_t count = count_within(proof, radius);
        if (count != before && count < proof->program->network->process_count)
            g_array_append_vals(proof->attempts, &(Attempt){radius, DROP_NOTHING, FEWEST_STATES},
                                1);
        before = count;
    }
    for (Dropped dropped = DROP_WIDE_DATA; dropped <= DROP_CLOCKS; dropped++)
        g_array_append_vals(proof->attempts, &(Attempt){OUT_OF_REACH, dropped, FEWEST_STATES}, 1);
}

static GHashTable *choose_wild(const LocalProof *proof, Dropped dropped, GHashTable *asked,
                               Arena *arena)
{
    const Program *program = proof->program;
    GHashTable *wild = variable_set_new(arena);
    for (Clock clock = 1; dropped >= DROP_FAR_CLOCKS && clock < program->clock_count; clock++) {
        const Variable *variable = program->cells[program->clock_cells[clock]].variable;
        bool near =
            variable->process == NO_PROCESS || !proof->vicinity.distances[variable->process];
        if (!g_hash_table_contains(asked, variable) && (dropped == DROP_CLOCKS || !near))
            g_hash_table_add(wild, (void *)variable);
    }
    for (uint32_t i = 0; dropped == DROP_WIDE_DATA && i < program->cell_count; i++) {
        const Variable *variable = program->cells[i].variable;
        if (program->cells[i].kind == CELL_STATE && variable &&
            !g_hash_table_contains(asked, variable) &&
            (int64_t)program->ranges[i].high - program->ranges[i].low > WIDE_RANGE)
            g_hash_table_add(wild, (void *)variable);
    }
    return wild;
}

/* NULL if it would be the whole network, or could hide the goal or an error. */
static const Network *abstraction_for(const LocalProof *proof, Attempt attempt, Arena *arena)
{
    const Network *network = proof->program->network;
    Footprints footprints = footprints_new(arena, proof->no_spans);
    GHashTable *asked = footprint_of(&footprints, proof->property->predicate)->reads;
    GHashTable *wild = choose_wild(proof, attempt.dropped, asked, arena);
    if (attempt.dropped && !g_hash_table_size(wild))
        return NULL;
    bool *kept = ARENA_NEW(arena, bool, network->process_count);
    for (uint32_t p = 0; p < network->process_count; p++)
        kept[p] = proof->vicinity.distances[p] <= attempt.radius;
    const Network *smaller = abstract_network(network, kept, wild, &footprints);
    for (uint32_t i = 0; i < proof->vicinity.fallible->len; i++)
        if (expr_is_wild(proof->vicinity.fallible->pdata[i], wild, &footprints))
            return NULL;
    return variable_sets_meet(asked, wild) ? NULL : smaller;
}

static SearchEnd search_abstraction(LocalProof *proof, const Network *network, uint64_t most_states)
{
    g_autofree char *reason = NULL;
    g_autoptr(Program) program = program_new(network, proof->property, &reason);
    if (!program)
        return SEARCH_STOPPED;
    const Formula *goal = proof->property->kind == PROPERTY_POSSIBLY ? program->predicate.holds
                                                                     : program->predicate.fails;
    g_autoptr(Plan) plan = plan_new(program, &(PlanOptions){.goal = goal, .reduce = true});
    if (plan->unsupported)
        return SEARCH_STOPPED;
    Run side;
    run_init_beside(&side, proof->run);
    g_auto(SearchResult) result = {0};
    do
        result = explore(&side, &(Exploration){plan, goal, .most_states = most_states});
    while (run_tries_again(&side, &result));
    proof->credit -= (int64_t)side.statistics.visited;
    return result.end;
}

static void make_attempt(LocalProof *proof)
{
    Attempt attempt = g_array_index(proof->attempts, Attempt, 0);
    g_array_remove_index(proof->attempts, 0);
    g_autoptr(Arena) arena = arena_new();
    const Network *network = abstraction_for(proof, attempt, arena);
    if (!network)
        return;
    proof->credit -= compiling_cost(proof);
    SearchEnd end = search_abstraction(proof, network, attempt.most_states);
    proof->proved = end == SEARCH_EXHAUSTED;
    attempt.most_states *= 4;
    if (end == SEARCH_OUT_OF_STATES)
        g_array_append_val(proof->attempts, attempt);
}

bool local_proof_holds(const LocalProof *proof)
{
    return proof->proved;
}

bool local_proof_advance(LocalProof *proof, uint64_t states)
{
    proof->credit += (int64_t)states;
    if (!proof->arena && proof->credit >= compiling_cost(proof))
        plan_attempts(proof);
    while (!proof->proved && proof->attempts->len &&
           proof->credit >= (int64_t)g_array_index(proof->attempts, Attempt, 0).most_states +
                                compiling_cost(proof))
        make_attempt(proof);
    return proof->proved;
}
