#include "engine/step/plan.h"

#include "engine/reduce/dead_variables.h"

enum { WORD_BITS = 64 };

void *plan_allocate(Plan *plan, size_t count, size_t size)
{
    void *items = g_malloc0_n(MAX(count, 1), size);
    g_ptr_array_add(plan->memory, items);
    return items;
}

static Range packed_range(const Plan *plan, Address cell)
{
    if (cell == plan->program->monitor_cell)
        return (Range){0, plan->monitor ? MAX(plan->monitor->state_count - 1, 0) : 0, 1};
    return plan->program->ranges[cell];
}

/* Packs the cells of one kind into words of their own, from word `first` on. */
static uint32_t pack_cells(Plan *plan, CellKind kind, uint32_t first)
{
    uint32_t word = first, shift = 0, count = plan->word_starts[first];
    for (uint32_t cell = 0; cell < plan->program->cell_count; cell++) {
        if (plan->program->cells[cell].kind != kind)
            continue;
        Range range = packed_range(plan, (Address)cell);
        uint32_t spread = (uint32_t)range.high - (uint32_t)range.low;
        plan->packings[cell].low = range.low;
        if (!spread)
            continue;
        uint32_t bits = g_bit_storage(spread);
        if (shift + bits > WORD_BITS) {
            plan->word_starts[++word] = count;
            shift = 0;
        }
        plan->packings[cell] = (Packing){word, shift, (uint32_t)(((Word)1 << bits) - 1), range.low};
        plan->packed_cells[count++] = (Address)cell;
        shift += bits;
    }
    if (shift || !word)
        plan->word_starts[++word] = count;
    return word;
}

static void lay_out_state(Plan *plan)
{
    uint32_t cell_count = plan->program->cell_count;
    plan->packings = plan_allocate(plan, cell_count, sizeof(Packing));
    plan->packed_cells = plan_allocate(plan, cell_count, sizeof(Address));
    plan->word_starts = plan_allocate(plan, cell_count + 2, sizeof(uint32_t));
    plan->key_words = pack_cells(plan, CELL_STATE, 0);
    plan->state_words = pack_cells(plan, CELL_META, plan->key_words);
}

static Spot spot_of(const Place *place)
{
    const Condition *invariant = &place->invariant;
    bool intricate = invariant->code || invariant->test_count;
    for (uint32_t i = 0; i < invariant->constraint_count; i++)
        intricate |= invariant->constraints[i].right || !invariant->constraints[i].left;
    Spot spot = {.traits = (intricate ? SPOT_INTRICATE : 0) |
                           (place->urgency != URGENCY_NONE ? SPOT_STOPS_TIME : 0) |
                           (place->urgency == URGENCY_COMMITTED ? SPOT_COMMITTED : 0) |
                           (place->sends_urgently ? SPOT_SENDS_URGENTLY : 0)};
    if (!intricate && invariant->constraint_count) {
        spot.first_ceiling = invariant->constraints[0];
        spot.ceilings = invariant->constraints + 1;
        spot.ceiling_count = invariant->constraint_count - 1;
    }
    return spot;
}

static void single_out_own_clocks(Plan *plan)
{
    enum { NOBODY = 0, SEVERAL = -1 };
    const Process *processes = plan->program->network->processes;
    g_autofree int *users = g_new0(int, plan->clock_count);
    for (int p = 0; p < (int)plan->process_count; p++) {
        for (uint32_t l = 0; l < processes[p].location_count; l++) {
            for (uint32_t i = 0; i < plan->spots[p][l].limit_count; i++) {
                int *user = &users[plan->spots[p][l].limits[i].clock];
                *user = *user == NOBODY || *user == p + 1 ? p + 1 : SEVERAL;
            }
        }
    }
    for (uint32_t p = 0; p < plan->process_count; p++) {
        for (Spot *spot = plan->spots[p]; spot < plan->spots[p] + processes[p].location_count;
             spot++) {
            if (spot->limit_count && users[spot->limits[spot->limit_count - 1].clock] != SEVERAL)
                spot->own_limit = spot->limits[--spot->limit_count];
            if (spot->limit_count || spot->ceiling_count)
                spot->traits |= SPOT_HAS_MORE;
        }
    }
}

static void list_timed_processes(Plan *plan)
{
    plan->timed_processes = plan_allocate(plan, plan->process_count, sizeof(uint32_t));
    for (uint32_t p = 0; p < plan->process_count; p++) {
        bool timed = false;
        for (uint32_t l = 0; l < plan->program->network->processes[p].location_count; l++) {
            const Spot *spot = &plan->spots[p][l];
            timed |= spot->traits || spot->own_limit.clock || spot->first_ceiling.left;
        }
        if (timed)
            plan->timed_processes[plan->timed_count++] = p;
    }
}

Plan *plan_new(const Program *program, const PlanOptions *options)
{
    Plan *plan = g_new0(Plan, 1);
    plan->program = program;
    plan->monitor = options->monitor;
    plan->process_count = program->network->process_count;
    plan->clock_count = program->clock_count + (plan->monitor ? plan->monitor->clock_count : 0);
    plan->memory = g_ptr_array_new_with_free_func(g_free);
    plan->spots = plan_allocate(plan, plan->process_count, sizeof(Spot *));
    for (uint32_t p = 0; p < plan->process_count; p++) {
        uint32_t count = program->network->processes[p].location_count;
        plan->spots[p] = plan_allocate(plan, count, sizeof(Spot));
        for (uint32_t l = 0; l < count; l++)
            plan->spots[p][l] = spot_of(&program->places[p][l]);
    }
    lay_out_state(plan);
    plan_clock_limits(plan, options);
    single_out_own_clocks(plan);
    list_timed_processes(plan);
    if (options->reduce)
        plan_dead_variables(plan);
    return plan;
}

void plan_free(Plan *plan)
{
    if (!plan)
        return;
    g_array_unref(plan->global_limits);
    g_array_unref(plan->diagonals);
    g_ptr_array_unref(plan->memory);
    g_free(plan);
}
