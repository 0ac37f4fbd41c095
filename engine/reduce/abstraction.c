#include "engine/reduce/abstraction.h"

enum { MOST_CHOICES = 4096 };

typedef struct {
    const Network *network;
    const bool *kept;
    GHashTable *wild;
    const Footprints *footprints;
    Arena *arena;
    GHashTable *used;    /* the channels of the kept processes */
    GHashTable *relaxed; /* channels that may seem ready when they are not: no longer urgent */
    bool drops_committed;
    bool impossible;
} Abstractor;

static void split_sequence(const Expr *expr, GPtrArray *items)
{
    if (expr && expr->kind != EXPR_SEQUENCE)
        g_ptr_array_add(items, (void *)expr);
    for (uint32_t i = 0; expr && expr->kind == EXPR_SEQUENCE && i < expr->operand_count; i++)
        split_sequence(expr->operands[i], items);
}

/* What an expression writes it also reads, so this covers writing a wild variable too. */
bool expr_is_wild(const Expr *expr, GHashTable *wild, const Footprints *footprints)
{
    const Footprint *print = footprint_of(footprints, expr);
    return print->opaque || variable_sets_meet(print->reads, wild);
}

static bool is_wild(const Abstractor *abstractor, const Expr *expr)
{
    return expr_is_wild(expr, abstractor->wild, abstractor->footprints);
}

static bool give_up_writes(Abstractor *abstractor, const Expr *expr)
{
    const Footprint *print = footprint_of(abstractor->footprints, expr);
    abstractor->impossible |= print->boundless;
    return variable_set_add_all(abstractor->wild, print->writes);
}

static void spread_wildness(Abstractor *abstractor)
{
    const Network *network = abstractor->network;
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    give_up_writes(abstractor, network->before_update);
    give_up_writes(abstractor, network->after_update);
    for (uint32_t i = 0; i < network->variable_count; i++)
        if (network->variables[i]->storage == STORAGE_META)
            g_hash_table_add(abstractor->wild, (void *)network->variables[i]);
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        for (uint32_t l = 0; l < process->location_count; l++)
            give_up_writes(abstractor, process->locations[l].invariant);
        for (uint32_t e = 0; e < process->edge_count; e++) {
            if (abstractor->kept[p])
                split_sequence(process->edges[e].update, items);
            else
                give_up_writes(abstractor, process->edges[e].update);
        }
    }
    for (bool grown = true; grown;) {
        grown = false;
        for (uint32_t i = 0; i < items->len; i++)
            if (is_wild(abstractor, items->pdata[i]))
                grown |= give_up_writes(abstractor, items->pdata[i]);
    }
}

static const Expr *with_operands(const Abstractor *abstractor, const Expr *expr,
                                 const Expr *const *operands, uint32_t count)
{
    Expr *copy = arena_copy(abstractor->arena, expr, sizeof *expr);
    copy->operands = arena_copy(abstractor->arena, operands, count * sizeof(Expr *));
    copy->operand_count = count;
    return copy;
}

/* The condition without its wild clauses: itself if it has none, NULL if it has no others. */
static const Expr *tame_condition(const Abstractor *abstractor, const Expr *expr)
{
    if (!expr || expr->kind != EXPR_BINARY || expr->op != OP_AND)
        return is_wild(abstractor, expr) ? NULL : expr;
    const Expr *a = tame_condition(abstractor, expr->operands[0]);
    const Expr *b = tame_condition(abstractor, expr->operands[1]);
    if (!a || !b)
        return a ? a : b;
    bool same = a == expr->operands[0] && b == expr->operands[1];
    return same ? expr : with_operands(abstractor, expr, (const Expr *[]){a, b}, 2);
}

static const Expr *tame_update(const Abstractor *abstractor, const Expr *update)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    split_sequence(update, items);
    for (uint32_t i = items->len; i-- > 0;)
        if (is_wild(abstractor, items->pdata[i]))
            g_ptr_array_remove_index(items, i);
    if (items->len < 2)
        return items->len ? items->pdata[0] : NULL;
    return with_operands(abstractor, update, (const Expr **)items->pdata, items->len);
}

static const Expr *add_select(Abstractor *abstractor, Edge *edge, const Type *array)
{
    Arena *arena = abstractor->arena;
    Type type = {TYPE_INT, .cells = 1, .low = array->low, .high = array->high};
    Variable select = {"", arena_copy(arena, &type, sizeof type), STORAGE_BOUND,
                       .process = NO_PROCESS, .helper = true};
    const Variable **selects = ARENA_NEW(arena, const Variable *, edge->select_count + 1);
    selects[edge->select_count] = arena_copy(arena, &select, sizeof select);
    double choices = (double)type_width(array);
    for (uint32_t i = 0; i < edge->select_count; i++) {
        selects[i] = edge->selects[i];
        choices *= (double)type_width(selects[i]->type);
    }
    abstractor->impossible |= choices > MOST_CHOICES;
    edge->selects = selects;
    Expr index = {EXPR_VARIABLE, .type = select.type, .variable = selects[edge->select_count++]};
    return arena_copy(arena, &index, sizeof index);
}

/* Each wild index becomes a new select of the edge. */
static const Expr *tame_channel(Abstractor *abstractor, Edge *edge, const Expr *channel)
{
    if (!is_wild(abstractor, channel))
        return channel;
    if (channel->kind != EXPR_INDEX) {
        abstractor->impossible = true;
        return channel;
    }
    const Expr *array = tame_channel(abstractor, edge, channel->operands[0]);
    const Expr *index = channel->operands[1];
    if (is_wild(abstractor, index))
        index = add_select(abstractor, edge, array->type);
    return with_operands(abstractor, channel, (const Expr *[]){array, index}, 2);
}

static void *channel_variable(Abstractor *abstractor, const Edge *edge)
{
    const Expr *root = expr_root(edge->channel);
    abstractor->impossible |= root->kind != EXPR_VARIABLE;
    return (void *)root->variable;
}

static bool is_weakened(const Abstractor *abstractor, const Edge *edge)
{
    return is_wild(abstractor, edge->guard) || is_wild(abstractor, edge->channel);
}

static void survey_process(Abstractor *abstractor, uint32_t p)
{
    const Process *process = &abstractor->network->processes[p];
    bool kept = abstractor->kept[p];
    for (uint32_t l = 0; !kept && l < process->location_count; l++)
        abstractor->drops_committed |= process->locations[l].urgency == URGENCY_COMMITTED;
    for (const Edge *edge = process->edges; edge < process->edges + process->edge_count; edge++) {
        if (edge->channel && kept)
            g_hash_table_add(abstractor->used, channel_variable(abstractor, edge));
        if (edge->channel && !hears_broadcast(edge) && (!kept || is_weakened(abstractor, edge)))
            g_hash_table_add(abstractor->relaxed, channel_variable(abstractor, edge));
    }
}

static Edge tame_edge(Abstractor *abstractor, const Edge *original)
{
    Edge edge = *original;
    edge.guard = tame_condition(abstractor, edge.guard);
    edge.update = tame_update(abstractor, edge.update);
    if (!edge.channel)
        return edge;
    edge.channel = tame_channel(abstractor, &edge, original->channel);
    if (edge.channel->type->urgent &&
        g_hash_table_contains(abstractor->relaxed, channel_variable(abstractor, original))) {
        Expr *channel = arena_copy(abstractor->arena, edge.channel, sizeof(Expr));
        Type *type = arena_copy(abstractor->arena, channel->type, sizeof(Type));
        type->urgent = false;
        channel->type = type;
        edge.channel = channel;
    }
    return edge;
}

static void add_loop(GArray *edges, Edge edge, uint32_t location)
{
    edge.source = edge.target = location;
    edge.update = NULL;
    g_array_append_val(edges, edge);
}

static void keep_process(Abstractor *abstractor, Process *process, GArray *edges)
{
    Location *locations = arena_copy(abstractor->arena, process->locations,
                                     process->location_count * sizeof(Location));
    for (uint32_t l = 0; l < process->location_count; l++) {
        locations[l].invariant = tame_condition(abstractor, locations[l].invariant);
        /* Another committed process may be the one that moves, and take this one's partner. */
        if (abstractor->drops_committed && locations[l].urgency == URGENCY_COMMITTED)
            locations[l].urgency = URGENCY_URGENT;
    }
    process->locations = locations;
    for (uint32_t e = 0; e < process->edge_count; e++) {
        Edge edge = tame_edge(abstractor, &process->edges[e]);
        g_array_append_val(edges, edge);
    }
    /* A receiver that only seems ready must be free to miss the broadcast. */
    for (uint32_t e = 0; e < process->edge_count; e++)
        if (hears_broadcast(&process->edges[e]) && is_weakened(abstractor, &process->edges[e]))
            add_loop(edges, g_array_index(edges, Edge, e), process->edges[e].source);
}

static void shrink_process(Abstractor *abstractor, Process *process, GArray *edges)
{
    for (const Edge *edge = process->edges; edge < process->edges + process->edge_count; edge++)
        if (edge->channel && !hears_broadcast(edge) &&
            g_hash_table_contains(abstractor->used, channel_variable(abstractor, edge)))
            add_loop(edges, tame_edge(abstractor, edge), 0);
    Location anywhere = {process->name, process->component, .helper = true};
    process->locations = arena_copy(abstractor->arena, &anywhere, sizeof anywhere);
    process->location_count = 1;
    process->initial = 0;
}

const Network *abstract_network(const Network *network, const bool *kept, GHashTable *wild,
                                const Footprints *footprints)
{
    Arena *arena = footprints->arena;
    Abstractor abstractor = {
        network, kept, wild, footprints, arena, variable_set_new(arena), variable_set_new(arena)};
    spread_wildness(&abstractor);
    for (uint32_t p = 0; p < network->process_count; p++)
        survey_process(&abstractor, p);
    Process *processes =
        arena_copy(arena, network->processes, network->process_count * sizeof(Process));
    for (uint32_t p = 0; !abstractor.impossible && p < network->process_count; p++) {
        g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
        (kept[p] ? keep_process : shrink_process)(&abstractor, &processes[p], edges);
        processes[p].edges = arena_copy(arena, edges->data, edges->len * sizeof(Edge));
        processes[p].edge_count = edges->len;
        processes[p].priority = 0;
    }
    Network smaller = {processes, network->process_count, network->variables,
                       network->variable_count};
    return abstractor.impossible ? NULL : arena_copy(arena, &smaller, sizeof smaller);
}
