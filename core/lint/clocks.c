/* Clocks that are only reset, or that time a cycle without ever being reset. */
#include "core/lint/private.h"

#include "core/lang/checker.h"

/* What the processes do with the clocks of one declaration. */
typedef struct {
    Span declaration;
    bool read, written, times_a_cycle;
} Usage;

bool clock_tells_the_time(const Variable *clock)
{
    return clock->process == NO_PROCESS && clock->span.field != FIELD_PARAMETERS &&
           g_regex_match_simple("time(?!r|out)|glob|total|^now$", clock->name, G_REGEX_CASELESS, 0);
}

static bool compares_with_number(const Expr *condition, const Variable *clock)
{
    g_autoptr(GArray) limits = g_array_new(FALSE, FALSE, sizeof(Limit));
    limits_gather(condition, limits);
    for (guint i = 0; i < limits->len; i++) {
        const Limit *limit = &g_array_index(limits, Limit, i);
        if (limit->plus.variable == clock && !limit->minus.variable && limit->doubled > 1)
            return true;
    }
    return false;
}

static bool times_a_cycle(const Process *process, const Variable *clock)
{
    bool *cyclic = edges_on_cycles(process, NULL, NULL), found = false;
    for (uint32_t i = 0; i < process->edge_count && !found; i++) {
        const Edge *edge = &process->edges[i];
        found =
            cyclic[i] && (compares_with_number(edge->guard, clock) ||
                          compares_with_number(process->locations[edge->source].invariant, clock));
    }
    g_free(cyclic);
    return found;
}

static void add_usage(const Linter *linter, const Variable *clock, Usage *usage)
{
    const GArray *reads = accesses_of(linter->accesses, clock, ACCESS_READ);
    usage->read |= reads->len > 0;
    usage->written |= accesses_of(linter->accesses, clock, ACCESS_WRITE)->len > 0;
    if (usage->written || usage->times_a_cycle || reads->len == 0 || clock_tells_the_time(clock))
        return;
    /* A clock that several processes read is the time since the start to them. */
    int reader = g_array_index(reads, Access, 0).process;
    if (reader != NO_PROCESS && reader == g_array_index(reads, Access, reads->len - 1).process)
        usage->times_a_cycle = times_a_cycle(&linter->network->processes[reader], clock);
}

/* In a component without a process, a rate, a weight or a chart: where accesses are not known. */
static bool is_mentioned_elsewhere(const Linter *linter, Span declaration)
{
    const Mention *symbol = analysis_mention_at(linter->analysis, declaration.element,
                                                declaration.field, declaration.start);
    if (!symbol)
        return true;
    g_autoptr(GPtrArray) uses = analysis_uses(linter->analysis, symbol);
    for (guint i = 0; i < uses->len; i++) {
        Span span = ((const Mention *)uses->pdata[i])->span;
        const Element *owner = owner_of(linter->document, span.element);
        if (span.field == FIELD_RATE || span.field == FIELD_PROBABILITY ||
            (owner->kind == ELEMENT_COMPONENT &&
             !g_hash_table_contains(linter->running, GUINT_TO_POINTER(owner->id))))
            return true;
    }
    return false;
}

static void judge(G_GNUC_UNUSED void *key, void *item, void *data)
{
    const Usage *usage = item;
    Linter *linter = data;
    Span span = usage->declaration;
    bool unread = usage->written && !usage->read, unreset = !usage->written && usage->times_a_cycle;
    if ((!unread && !unreset) || is_mentioned_elsewhere(linter, span))
        return;
    g_autofree char *name = text_at(linter->document, span);
    if (unreset)
        warn_of_name(linter, RULE_CLOCK_NEVER_RESET, span, span,
                     "the clock '%s' times a cycle, but is never reset", name);
    else if (!g_hash_table_contains(linter->queried, name))
        warn_of_name(linter, RULE_CLOCK_NEVER_READ, span, span,
                     "the clock '%s' is reset, but no guard, invariant or query reads it", name);
}

void check_clocks(Linter *linter)
{
    g_autoptr(GHashTable) usages = g_hash_table_new_full(span_hash, span_equal, NULL, g_free);
    for (uint32_t i = 0; i < linter->network->variable_count; i++) {
        const Variable *clock = linter->network->variables[i];
        if (kind_of_type(clock->type, SYMBOL_VARIABLE) != SYMBOL_CLOCK ||
            leaf_type(clock->type, 0)->hybrid)
            continue;
        Usage *usage = g_hash_table_lookup(usages, &clock->span);
        if (!usage) {
            usage = g_memdup2(&(Usage){clock->span}, sizeof *usage);
            g_hash_table_insert(usages, &usage->declaration, usage);
        }
        add_usage(linter, clock, usage);
    }
    g_hash_table_foreach(usages, judge, linter);
}
