#include "engine/reduce/vicinity.h"

#include "engine/compile/effects.h"

/* Sets of cells, each plus one. */
typedef struct {
    GHashTable *watches, *affects;
} Contacts;

typedef struct {
    const Program *program;
    Contacts *contacts; /* of the process being walked */
    Walker *walker;
    Vicinity vicinity;
} Scout;

static void add_cell(GHashTable *set, Address cell)
{
    g_hash_table_add(set, GINT_TO_POINTER(cell + 1));
}

static void note_read(void *data, Address cell)
{
    add_cell(((Scout *)data)->contacts->watches, cell);
}

static void note_write(void *data, Address cell, G_GNUC_UNUSED Range values,
                       G_GNUC_UNUSED bool certain)
{
    add_cell(((Scout *)data)->contacts->affects, cell);
}

static void note_test(void *data, const ClockTest *test)
{
    const Address *cells = ((Scout *)data)->program->clock_cells;
    if (test->left)
        note_read(data, cells[test->left]);
    if (test->right)
        note_read(data, cells[test->right]);
}

static void note_reset(void *data, const ClockWrite *write)
{
    note_write(data, ((Scout *)data)->program->clock_cells[write->clock], write->values, false);
}

static void add_fallible(Scout *scout, uint32_t process, const Expr *label)
{
    GPtrArray *fallible = scout->vicinity.fallible;
    if (!fallible->len || fallible->pdata[fallible->len - 1] != label)
        g_ptr_array_add(fallible, (void *)label);
    scout->vicinity.distances[process] = 0;
}

static void walk_action(Scout *scout, const Action *action)
{
    const Edge *edge = action->edge;
    bool guard_fails = walk_condition(scout->walker, &action->guard);
    walker_forget_calls(scout->walker);
    /* The channel is worked out even if no partner ever comes. */
    bool rest_fails = walk_code(scout->walker, action->channel_code, &action->guard);
    if (action->possible)
        rest_fails |= walk_update(scout->walker, action);
    if (guard_fails)
        add_fallible(scout, action->process, edge->guard);
    if (rest_fails) {
        add_fallible(scout, action->process, edge->channel);
        add_fallible(scout, action->process, edge->update);
    }
    if (action->sync == SYNC_NONE || !action->possible)
        return;
    FOR_RANGE (channel, action->channels) {
        Address cell = scout->program->channels[channel].cell;
        if (!action->broadcast || action->sync == SYNC_RECEIVE)
            add_cell(scout->contacts->watches, cell);
        if (!action->broadcast || action->sync == SYNC_SEND)
            add_cell(scout->contacts->affects, cell);
    }
}

static void walk_process(Scout *scout, uint32_t p, const Action **next_action)
{
    const Program *program = scout->program;
    const Process *process = &program->network->processes[p];
    for (uint32_t l = 0; l < process->location_count; l++) {
        walker_forget_calls(scout->walker);
        if (walk_condition(scout->walker, &program->places[p][l].invariant))
            add_fallible(scout, p, process->locations[l].invariant);
    }
    for (; *next_action < program->actions + program->action_count && (*next_action)->process == p;
         ++*next_action) {
        walker_forget_calls(scout->walker);
        walk_action(scout, *next_action);
    }
}

static void mark_located(uint32_t *distances, const Expr *expr)
{
    if (expr->kind == EXPR_AT)
        distances[expr->process] = 0;
    for (uint32_t i = 0; i < expr->operand_count; i++)
        mark_located(distances, expr->operands[i]);
}

static void mark_writers(uint32_t *distances, const Network *network, GHashTable *read,
                         const Footprints *footprints)
{
    for (uint32_t p = 0; p < network->process_count; p++)
        for (uint32_t e = 0; distances[p] && e < network->processes[p].edge_count; e++)
            if (variable_sets_meet(
                    footprint_of(footprints, network->processes[p].edges[e].update)->writes, read))
                distances[p] = 0;
}

static void spread(uint32_t *distances, const Contacts *contacts, uint32_t count, Arena *arena)
{
    GHashTable *watched = variable_set_new(arena);
    bool grown = true;
    for (uint32_t distance = 0; grown; distance++) {
        grown = false;
        for (uint32_t p = 0; p < count; p++)
            if (distances[p] == distance)
                grown |= variable_set_add_all(watched, contacts[p].watches);
        for (uint32_t p = 0; grown && p < count; p++)
            if (distances[p] == OUT_OF_REACH && variable_sets_meet(contacts[p].affects, watched))
                distances[p] = distance + 1;
    }
}

Vicinity vicinity_of(const Program *program, const Expr *predicate, const Footprints *footprints)
{
    Arena *arena = footprints->arena;
    const Network *network = program->network;
    uint32_t count = network->process_count;
    Contacts *contacts = ARENA_NEW(arena, Contacts, count);
    Scout scout = {program, .vicinity = {ARENA_NEW(arena, uint32_t, count),
                                         arena_adopt(arena, g_ptr_array_new(),
                                                     (GDestroyNotify)g_ptr_array_unref)}};
    G_GNUC_UNUSED g_autoptr(Walker) walker = scout.walker = walker_new(
        program, &(EffectVisitor){note_read, note_write, note_test, note_reset, .data = &scout});
    const Action *action = program->actions;
    for (uint32_t p = 0; p < count; p++) {
        *(scout.contacts = &contacts[p]) =
            (Contacts){variable_set_new(arena), variable_set_new(arena)};
        scout.vicinity.distances[p] = OUT_OF_REACH;
        walk_process(&scout, p, &action);
    }
    mark_located(scout.vicinity.distances, predicate);
    mark_writers(scout.vicinity.distances, network, footprint_of(footprints, predicate)->reads,
                 footprints);
    spread(scout.vicinity.distances, contacts, count, arena);
    return scout.vicinity;
}
