/* Cycles that a timed process can go round for ever, by itself, without time passing. Edges that
 * may need time, a partner or a value of a variable are struck out, and what is left is reported.
 */
#include "core/lint/private.h"

enum { MOST_NAMED = 6 };

typedef struct {
    Linter *linter;
    const Process *process;
    int number;
    bool *usable;     /* for each edge */
    uint32_t *groups; /* for each location */
} Hunt;

/* Of Limit: what must hold when the edge is taken. NULL if that is more than limits on clocks. */
static GArray *clock_limits(const Process *process, const Edge *edge)
{
    g_autoptr(GArray) limits = g_array_new(FALSE, FALSE, sizeof(Limit));
    if (!limits_gather(edge->guard, limits) ||
        !limits_gather(process->locations[edge->source].invariant, limits))
        return NULL;
    for (guint i = 0; i < limits->len; i++) {
        const Limit *limit = &g_array_index(limits, Limit, i);
        if (!limit_is_on_clock(limit) || limit->minus.variable)
            return NULL;
    }
    return g_steal_pointer(&limits);
}

/* After anything but a reset to 0, a clock might be past its limits. */
static bool keeps_clocks_low(const Expr *update)
{
    if (!update)
        return true;
    if (update->kind == EXPR_CALL)
        return false;
    if (update->kind == EXPR_ASSIGN && update->operands[0]->type->kind == TYPE_CLOCK)
        return update->operands[1]->kind == EXPR_NUMBER && update->operands[1]->value == 0;
    for (uint32_t i = 0; i < update->operand_count; i++)
        if (!keeps_clocks_low(update->operands[i]))
            return false;
    return true;
}

/* An empty loop, or one at a dead end, is the usual way of saying that it is no deadlock. */
static bool only_idles(const Process *process, const Edge *loop)
{
    if (loop->source != loop->target)
        return false;
    bool empty = !loop->guard && !loop->channel && !loop->update;
    for (uint32_t i = 0; i < process->edge_count && !empty; i++)
        if (process->edges[i].source == loop->source && &process->edges[i] != loop)
            return false;
    return empty || (!loop->channel && !loop->update);
}

static bool is_free(const Hunt *hunt, const Edge *edge)
{
    const Element *source =
        document_find(hunt->linter->document, hunt->process->locations[edge->source].element);
    g_autoptr(GArray) limits = clock_limits(hunt->process, edge);
    return limits && !edge->helper && keeps_clocks_low(edge->update) &&
           !only_idles(hunt->process, edge) && !element_flag(source, FIELD_RATE) &&
           (!edge->channel || (edge->sync == SYNC_SEND && edge->channel->type->broadcast));
}

static bool is_in_group(const Hunt *hunt, const Edge *edge, uint32_t group)
{
    return hunt->usable[edge - hunt->process->edges] && hunt->groups[edge->source] == group;
}

static bool may_be_reset(const Hunt *hunt, Cells clock, uint32_t group)
{
    const GArray *writes = accesses_of(hunt->linter->accesses, clock.variable, ACCESS_WRITE);
    for (guint i = 0; i < writes->len; i++) {
        const Access *write = &g_array_index(writes, Access, i);
        if (cells_overlap(write->cells, clock) && (write->process != hunt->number || !write->edge ||
                                                   is_in_group(hunt, write->edge, group)))
            return true;
    }
    return false;
}

static void lower_ceiling(GArray *ceilings, const Limit *limit)
{
    for (guint i = 0; i < ceilings->len; i++) {
        Limit *ceiling = &g_array_index(ceilings, Limit, i);
        if (cells_overlap(ceiling->plus, limit->plus)) {
            ceiling->doubled = MIN(ceiling->doubled, limit->doubled);
            return;
        }
    }
    g_array_append_val(ceilings, *limit);
}

/* From each group to a GArray of Limit: the least upper limit on each clock in it. */
static GHashTable *find_ceilings(const Hunt *hunt)
{
    GHashTable *ceilings = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (uint32_t e = 0; e < hunt->process->edge_count; e++) {
        const Edge *edge = &hunt->process->edges[e];
        void *group = GUINT_TO_POINTER(hunt->groups[edge->source]);
        g_autoptr(GArray) limits = hunt->usable[e] ? clock_limits(hunt->process, edge) : NULL;
        if (limits && !g_hash_table_contains(ceilings, group))
            g_hash_table_insert(ceilings, group, g_array_new(FALSE, FALSE, sizeof(Limit)));
        for (guint i = 0; limits && i < limits->len; i++)
            if (g_array_index(limits, Limit, i).upper)
                lower_ceiling(g_hash_table_lookup(ceilings, group),
                              &g_array_index(limits, Limit, i));
    }
    return ceilings;
}

/* A wait for a clock is no wait from the second round on, unless the clock is reset or must be
 * lower elsewhere on the way. */
static bool needs_time(const Hunt *hunt, const Edge *edge, GHashTable *all_ceilings)
{
    uint32_t group = hunt->groups[edge->source];
    g_autoptr(GArray) limits = clock_limits(hunt->process, edge);
    for (guint i = 0; limits && i < limits->len; i++) {
        const Limit *limit = &g_array_index(limits, Limit, i);
        if (limit->upper || limit->doubled <= 0)
            continue;
        if (may_be_reset(hunt, limit->plus, group))
            return true;
        const GArray *ceilings = g_hash_table_lookup(all_ceilings, GUINT_TO_POINTER(group));
        for (guint j = 0; j < ceilings->len; j++)
            if (limits_conflict(limit, &g_array_index(ceilings, Limit, j)))
                return true;
    }
    return false;
}

/* The edges of a shortest cycle that starts with `first`. */
static GPtrArray *cycle_from(const Hunt *hunt, const Edge *first)
{
    const Process *process = hunt->process;
    const Edge **onward = g_new0(const Edge *, process->location_count);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_val(queue, first->source);
    onward[first->source] = first;
    for (guint at = 0; at < queue->len && !onward[first->target]; at++)
        for (uint32_t i = 0; i < process->edge_count; i++) {
            const Edge *edge = &process->edges[i];
            if (hunt->usable[i] && edge->target == g_array_index(queue, uint32_t, at) &&
                !onward[edge->source]) {
                onward[edge->source] = edge;
                g_array_append_val(queue, edge->source);
            }
        }
    GPtrArray *cycle = g_ptr_array_new();
    for (const Edge *edge = first; edge && (edge != first || cycle->len == 0);
         edge = onward[edge->target])
        g_ptr_array_add(cycle, (Edge *)edge);
    g_free((void *)onward);
    return cycle;
}

/* A wait on the cycle shows that it was meant to take time. The caller frees the text. */
static char *futile_wait(const Hunt *hunt, const GPtrArray *cycle)
{
    for (guint e = 0; e < cycle->len; e++) {
        g_autoptr(GArray) limits = clock_limits(hunt->process, cycle->pdata[e]);
        for (guint i = 0; limits && i < limits->len; i++) {
            const Limit *limit = &g_array_index(limits, Limit, i);
            if (limit->upper || limit->doubled <= 0)
                continue;
            g_autofree char *wait = text_at(hunt->linter->document, limit->source->span);
            return g_strdup_printf(": '%s' stays true, since the clock is not reset", wait);
        }
    }
    return g_strdup("");
}

static void report(const Hunt *hunt, const Edge *first)
{
    const Location *locations = hunt->process->locations;
    g_autoptr(GPtrArray) cycle = cycle_from(hunt, first);
    g_autofree char *reason = futile_wait(hunt, cycle);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(cycle->len, MOST_NAMED); i++)
        g_string_append_printf(names, "%s -> ",
                               locations[((const Edge *)cycle->pdata[i])->source].name);
    warn_of_element(hunt->linter, RULE_ZERO_TIME_CYCLE, whole_element(first->element),
                    "the cycle %s%s%s can repeat for ever without time passing%s", names->str,
                    cycle->len > MOST_NAMED ? "... -> " : "", locations[first->source].name,
                    reason);
}

static void keep_cycles(Hunt *hunt)
{
    bool *cyclic = edges_on_cycles(hunt->process, hunt->usable, hunt->groups);
    g_free(hunt->usable);
    hunt->usable = cyclic;
}

static bool is_timed(const Process *process)
{
    for (uint32_t i = 0; i < process->edge_count; i++) {
        const Expr *guard = process->edges[i].guard;
        const Expr *invariant = process->locations[process->edges[i].source].invariant;
        if ((guard && guard->type->kind == TYPE_CONSTRAINT) ||
            (invariant && invariant->type->kind == TYPE_CONSTRAINT))
            return true;
    }
    return false;
}

static void hunt_in(Linter *linter, int number)
{
    const Process *process = &linter->network->processes[number];
    Hunt hunt = {linter, process, number, g_new(bool, process->edge_count),
                 g_new(uint32_t, process->location_count)};
    for (uint32_t i = 0; i < process->edge_count; i++)
        hunt.usable[i] = is_free(&hunt, &process->edges[i]);
    keep_cycles(&hunt);
    g_autoptr(GHashTable) ceilings = find_ceilings(&hunt);
    bool *quick = g_new(bool, process->edge_count);
    for (uint32_t i = 0; i < process->edge_count; i++)
        quick[i] = hunt.usable[i] && !needs_time(&hunt, &process->edges[i], ceilings);
    g_free(hunt.usable);
    hunt.usable = quick;
    keep_cycles(&hunt);

    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < process->edge_count; i++)
        if (hunt.usable[i] &&
            g_hash_table_add(reported, GUINT_TO_POINTER(hunt.groups[process->edges[i].source])))
            report(&hunt, &process->edges[i]);
    g_free(hunt.usable);
    g_free(hunt.groups);
}

void check_cycles(Linter *linter)
{
    for (uint32_t i = 0; i < linter->network->process_count; i++)
        if (is_timed(&linter->network->processes[i]))
            hunt_in(linter, (int)i);
}
