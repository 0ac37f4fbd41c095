#include "core/lint/accesses.h"

struct Accesses {
    GHashTable *lists[ACCESS_KIND_COUNT]; /* from Variable to a GArray of Access */
    GHashTable *summaries;                /* from Function to the GArray of Access of its body */
    GArray *none;
};

/* Gathers the accesses of one label or one function, each once. */
typedef struct {
    Accesses *accesses;
    GArray *found;
    GHashTable *seen;
} Walk;

enum { READS = 1 << ACCESS_READ, WRITES = 1 << ACCESS_WRITE };

bool cells_of(const Expr *expr, Cells *cells)
{
    if (expr->kind == EXPR_VARIABLE) {
        *cells = (Cells){expr->variable, 0, expr->variable->type->cells, true};
        return true;
    }
    if ((expr->kind != EXPR_INDEX && expr->kind != EXPR_MEMBER) ||
        !cells_of(expr->operands[0], cells))
        return false;
    const Type *whole = expr->operands[0]->type;
    if (expr->kind == EXPR_INDEX) {
        const Expr *index = expr->operands[1];
        cells->exact &=
            index->kind == EXPR_NUMBER && index->value >= whole->low && index->value <= whole->high;
    }
    if (!cells->exact)
        return true;
    cells->count = expr->type->cells;
    cells->first += expr->kind == EXPR_MEMBER
                        ? whole->members[expr->value].offset
                        : (uint32_t)(expr->operands[1]->value - whole->low) * cells->count;
    return true;
}

bool cells_overlap(Cells a, Cells b)
{
    return a.variable == b.variable && a.first < b.first + b.count && b.first < a.first + a.count;
}

bool accesses_meet(const Access *a, const Access *b)
{
    return a->process != b->process && cells_overlap(a->cells, b->cells);
}

AccessKind access_opposite(AccessKind kind)
{
    static const AccessKind OPPOSITES[] = {[ACCESS_SEND] = ACCESS_RECEIVE,
                                           [ACCESS_RECEIVE] = ACCESS_SEND,
                                           [ACCESS_WRITE] = ACCESS_READ,
                                           [ACCESS_READ] = ACCESS_WRITE};
    return OPPOSITES[kind];
}

static guint hash_access(const void *item)
{
    const Access *access = item;
    return g_direct_hash(access->cells.variable) + access->cells.first * 31 + access->kind;
}

static gboolean same_access(const void *left, const void *right)
{
    const Access *a = left, *b = right;
    return a->kind == b->kind && a->cells.variable == b->cells.variable &&
           a->cells.first == b->cells.first && a->cells.count == b->cells.count;
}

static Walk walk_begin(Accesses *accesses)
{
    return (Walk){accesses, g_array_new(FALSE, FALSE, sizeof(Access)),
                  g_hash_table_new_full(hash_access, same_access, g_free, NULL)};
}

static GArray *walk_end(Walk *walk)
{
    g_hash_table_unref(walk->seen);
    return walk->found;
}

static void note(Walk *walk, AccessKind kind, Cells cells, Span span)
{
    Storage storage = cells.variable->storage;
    Access access = {.kind = kind, .cells = cells, .span = span};
    if ((storage == STORAGE_STATE || storage == STORAGE_META || storage == STORAGE_REFERENCE) &&
        !cells.variable->helper && g_hash_table_add(walk->seen, g_memdup2(&access, sizeof access)))
        g_array_append_val(walk->found, access);
}

static void walk_expr(Walk *walk, const Expr *expr, unsigned kinds);

static void walk_statement(Walk *walk, const Statement *statement)
{
    walk_expr(walk, statement->expr, READS);
    walk_expr(walk, statement->step, READS);
    for (uint32_t i = 0; i < statement->child_count; i++)
        walk_statement(walk, statement->children[i]);
}

static const GArray *summary_of(Accesses *accesses, const Function *function)
{
    GArray *summary = g_hash_table_lookup(accesses->summaries, function);
    if (summary)
        return summary;
    Walk walk = walk_begin(accesses);
    if (function->body)
        walk_statement(&walk, function->body);
    summary = walk_end(&walk);
    g_hash_table_insert(accesses->summaries, (Function *)function, summary);
    return summary;
}

static unsigned kinds_of_parameter(const Function *function, const GArray *summary, uint32_t number)
{
    const Variable *parameter = function->parameters[number];
    if (parameter->storage != STORAGE_REFERENCE)
        return READS;
    unsigned kinds = function->body ? 0 : READS | WRITES;
    for (guint i = 0; i < summary->len; i++)
        if (g_array_index(summary, Access, i).cells.variable == parameter)
            kinds |= 1U << g_array_index(summary, Access, i).kind;
    return kinds;
}

static void walk_call(Walk *walk, const Expr *call)
{
    const GArray *summary = summary_of(walk->accesses, call->function);
    for (uint32_t i = 0; i < call->operand_count; i++)
        walk_expr(walk, call->operands[i], kinds_of_parameter(call->function, summary, i));
    for (guint i = 0; i < summary->len; i++) {
        const Access *inner = &g_array_index(summary, Access, i);
        if (inner->cells.variable->storage != STORAGE_REFERENCE)
            note(walk, inner->kind, inner->cells, call->span);
    }
}

static void walk_place(Walk *walk, const Expr *place, Cells cells, unsigned kinds)
{
    for (AccessKind kind = 0; kind < ACCESS_KIND_COUNT; kind++)
        if (kinds & 1U << kind)
            note(walk, kind, cells, place->span);
    for (; place->kind != EXPR_VARIABLE; place = place->operands[0])
        if (place->kind == EXPR_INDEX)
            walk_expr(walk, place->operands[1], READS);
}

/* `kinds` has a bit for each AccessKind that is done to the expression as a whole. */
static void walk_expr(Walk *walk, const Expr *expr, unsigned kinds)
{
    Cells cells;
    if (!expr)
        return;
    if (cells_of(expr, &cells)) {
        walk_place(walk, expr, cells, kinds);
        return;
    }
    if (expr->kind == EXPR_CALL) {
        walk_call(walk, expr);
        return;
    }
    for (uint32_t i = 0; i < expr->operand_count; i++) {
        unsigned part = READS;
        if (expr->kind == EXPR_CONDITIONAL
                ? i > 0
                : i == 0 && (expr->kind == EXPR_INDEX || expr->kind == EXPR_MEMBER))
            part = kinds;
        else if (i == 0 && (expr->kind == EXPR_RATE || expr->kind == EXPR_ASSIGN))
            part = expr->op == OP_NONE ? WRITES : READS | WRITES;
        else if (expr->kind == EXPR_POSTFIX)
            part = READS | WRITES;
        walk_expr(walk, expr->operands[i], part);
    }
}

static void add_label(Accesses *accesses, const Expr *label, unsigned kinds, int process,
                      const Edge *edge)
{
    if (!label)
        return;
    Walk walk = walk_begin(accesses);
    walk_expr(&walk, label, kinds);
    g_autoptr(GArray) found = walk_end(&walk);
    for (guint i = 0; i < found->len; i++) {
        Access access = g_array_index(found, Access, i);
        access.process = process;
        access.edge = edge;
        GArray *list = g_hash_table_lookup(accesses->lists[access.kind], access.cells.variable);
        if (!list) {
            list = g_array_new(FALSE, FALSE, sizeof(Access));
            g_hash_table_insert(accesses->lists[access.kind], (Variable *)access.cells.variable,
                                list);
        }
        g_array_append_val(list, access);
    }
}

static void add_process(Accesses *accesses, const Process *process, int number)
{
    for (uint32_t i = 0; i < process->location_count; i++)
        add_label(accesses, process->locations[i].invariant, READS, number, NULL);
    for (uint32_t i = 0; i < process->edge_count; i++) {
        const Edge *edge = &process->edges[i];
        AccessKind direction = edge->sync == SYNC_SEND ? ACCESS_SEND : ACCESS_RECEIVE;
        add_label(accesses, edge->guard, READS, number, edge);
        add_label(accesses, edge->channel, 1U << direction, number, edge);
        add_label(accesses, edge->update, READS, number, edge);
    }
}

static GHashTable *table_of_arrays(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
}

Accesses *accesses_new(const Network *network)
{
    Accesses *accesses = g_new(Accesses, 1);
    for (AccessKind kind = 0; kind < ACCESS_KIND_COUNT; kind++)
        accesses->lists[kind] = table_of_arrays();
    accesses->summaries = table_of_arrays();
    accesses->none = g_array_new(FALSE, FALSE, sizeof(Access));
    for (uint32_t i = 0; i < network->process_count; i++)
        add_process(accesses, &network->processes[i], (int)i);
    add_label(accesses, network->before_update, READS, NO_PROCESS, NULL);
    add_label(accesses, network->after_update, READS, NO_PROCESS, NULL);
    return accesses;
}

void accesses_free(Accesses *accesses)
{
    if (!accesses)
        return;
    for (AccessKind kind = 0; kind < ACCESS_KIND_COUNT; kind++)
        g_hash_table_unref(accesses->lists[kind]);
    g_hash_table_unref(accesses->summaries);
    g_array_unref(accesses->none);
    g_free(accesses);
}

const GArray *accesses_of(const Accesses *accesses, const Variable *variable, AccessKind kind)
{
    const GArray *list = g_hash_table_lookup(accesses->lists[kind], variable);
    return list ? list : accesses->none;
}

GArray *accesses_distinct(const Accesses *accesses, const Variable *variable, AccessKind kind)
{
    const GArray *list = accesses_of(accesses, variable, kind);
    const Access *items = (const Access *)list->data;
    GArray *distinct = g_array_new(FALSE, FALSE, sizeof(Access));
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_access, same_access);
    for (guint i = 0; i < list->len; i++) {
        if (i > 0 && items[i].process != items[i - 1].process)
            g_hash_table_remove_all(seen);
        if (g_hash_table_add(seen, (Access *)&items[i]))
            g_array_append_val(distinct, items[i]);
    }
    return distinct;
}
