/* Guards that can never hold, by themselves or between the invariants at the ends of their edge. */
#include "core/lint/private.h"

typedef enum { CLASH_NONE, CLASH_ITSELF, CLASH_SOURCE, CLASH_TARGET } ClashKind;

typedef struct {
    ClashKind kind;
    Span guard, other;
    const char *location;
} Clash;

static bool may_write(const Linter *linter, const Edge *edge, int process, Cells cells)
{
    if (!cells.variable)
        return false;
    const GArray *writes = accesses_of(linter->accesses, cells.variable, ACCESS_WRITE);
    for (guint i = 0; i < writes->len; i++) {
        const Access *write = &g_array_index(writes, Access, i);
        bool joins_in =
            write->process == NO_PROCESS || (edge->channel && write->process != process);
        if ((write->edge == edge || joins_in) && cells_overlap(write->cells, cells))
            return true;
    }
    return false;
}

/* Finds a limit of the guard and one of `other` that exclude each other. */
static bool find_conflict(const GArray *guard, const Expr *other, const Limit **found, Span *span)
{
    g_autoptr(GArray) limits = g_array_new(FALSE, FALSE, sizeof(Limit));
    limits_gather(other, limits);
    for (guint i = 0; i < guard->len; i++)
        for (guint j = 0; j < limits->len; j++)
            if (limits_conflict(&g_array_index(guard, Limit, i),
                                &g_array_index(limits, Limit, j))) {
                *found = &g_array_index(guard, Limit, i);
                *span = g_array_index(limits, Limit, j).source->span;
                return true;
            }
    return false;
}

static Clash find_clash(const Linter *linter, int number, const Edge *edge)
{
    const Process *process = &linter->network->processes[number];
    const Location *source = &process->locations[edge->source];
    const Location *target = &process->locations[edge->target];
    g_autoptr(GArray) guard = g_array_new(FALSE, FALSE, sizeof(Limit));
    limits_gather(edge->guard, guard);
    const Limit *limit;
    Span other;
    if (element_flag(document_find(linter->document, target->element), FIELD_FORBIDDEN))
        return (Clash){CLASH_NONE};
    if (find_conflict(guard, edge->guard, &limit, &other))
        return (Clash){CLASH_ITSELF, limit->source->span, other};
    if (find_conflict(guard, source->invariant, &limit, &other))
        return (Clash){CLASH_SOURCE, limit->source->span, other, source->name};
    if (!edge->branch && find_conflict(guard, target->invariant, &limit, &other) &&
        !may_write(linter, edge, number, limit->plus) &&
        !may_write(linter, edge, number, limit->minus))
        return (Clash){CLASH_TARGET, limit->source->span, other, target->name};
    return (Clash){CLASH_NONE};
}

static void report(Linter *linter, const Clash *clash)
{
    g_autofree char *guard = text_at(linter->document, clash->guard);
    g_autofree char *other = text_at(linter->document, clash->other);
    if (clash->kind == CLASH_ITSELF)
        warn_of_element(linter, RULE_IMPOSSIBLE_GUARD, clash->guard,
                        "this edge is never taken: '%s' contradicts '%s'", guard, other);
    else
        warn_of_element(linter, RULE_IMPOSSIBLE_GUARD, clash->guard,
                        "this edge is never taken: '%s' contradicts the invariant '%s' of %s%s",
                        guard, other, clash->location,
                        clash->kind == CLASH_TARGET ? ", which it leads to" : "");
}

/* Parameters may switch an edge off in some processes, so it must be impossible in all. */
void check_guards(Linter *linter)
{
    g_autoptr(GHashTable) clashes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (uint32_t p = 0; p < linter->network->process_count; p++) {
        const Process *process = &linter->network->processes[p];
        for (uint32_t i = 0; i < process->edge_count; i++) {
            const Edge *edge = &process->edges[i];
            void *key = GUINT_TO_POINTER(edge->element);
            const Clash *earlier = g_hash_table_lookup(clashes, key);
            if (!edge->guard || edge->helper || (earlier && earlier->kind == CLASH_NONE))
                continue;
            Clash clash = find_clash(linter, (int)p, edge);
            g_hash_table_insert(clashes, key, g_memdup2(&clash, sizeof clash));
        }
    }
    g_autoptr(GList) found = g_hash_table_get_values(clashes);
    for (const GList *item = found; item; item = item->next)
        if (((const Clash *)item->data)->kind != CLASH_NONE)
            report(linter, item->data);
}
