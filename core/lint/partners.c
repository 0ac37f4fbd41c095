/* Edges that wait for a synchronisation which no other process offers. */
#include "core/lint/private.h"

static bool has_partner(const Access *access, const GArray *others)
{
    for (guint i = 0; i < others->len; i++)
        if (accesses_meet(access, &g_array_index(others, Access, i)))
            return true;
    return false;
}

/* Adds the edges that have a partner here. Through a parameter, one edge may use several channels.
 */
static void gather_answered(const Linter *linter, const Variable *channel, AccessKind kind,
                            GHashTable *answered)
{
    const GArray *own = accesses_of(linter->accesses, channel, kind);
    if (own->len == 0)
        return;
    g_autoptr(GArray) others = accesses_distinct(linter->accesses, channel, access_opposite(kind));
    for (guint i = 0; i < own->len; i++) {
        const Access *access = &g_array_index(own, Access, i);
        void *edge = GUINT_TO_POINTER(access->edge->element);
        bool needs_none = kind == ACCESS_SEND && access->edge->channel->type->broadcast;
        if (!g_hash_table_contains(answered, edge) && (needs_none || has_partner(access, others)))
            g_hash_table_add(answered, edge);
    }
}

static void report(Linter *linter, const Access *access, unsigned edges)
{
    const Variable *channel = access->cells.variable;
    bool sends = access->kind == ACCESS_SEND;
    const GArray *others = accesses_of(linter->accesses, channel, access_opposite(access->kind));
    bool by_itself = false;
    for (guint i = 0; i < others->len; i++)
        by_itself |= cells_overlap(access->cells, g_array_index(others, Access, i).cells);
    g_autofree char *name = others->len > 0 ? text_at(linter->document, access->span)
                                            : text_at(linter->document, channel->span);
    g_autofree char *which = edges == 1 ? g_strdup("this edge is")
                                        : g_strdup_printf("this edge and %u more are", edges - 1);
    warn_of_name(linter, sends ? RULE_NEVER_RECEIVED : RULE_NEVER_SENT, access->span, channel->span,
                 "no %sprocess %s on '%s', so %s never taken", by_itself ? "other " : "",
                 sends ? "receives" : "sends", name, which);
}

/* One warning for the channel, at the first of its edges. */
static void report_unanswered(Linter *linter, const Variable *channel, AccessKind kind,
                              GHashTable *settled)
{
    const GArray *own = accesses_of(linter->accesses, channel, kind);
    const Access *first = NULL;
    unsigned edges = 0;
    for (guint i = 0; i < own->len; i++) {
        const Access *access = &g_array_index(own, Access, i);
        if (g_hash_table_add(settled, GUINT_TO_POINTER(access->edge->element)) && edges++ == 0)
            first = access;
    }
    if (first)
        report(linter, first, edges);
}

void check_partners(Linter *linter)
{
    const Network *network = linter->network;
    for (AccessKind kind = ACCESS_SEND; kind <= ACCESS_RECEIVE; kind++) {
        g_autoptr(GHashTable) settled = g_hash_table_new(NULL, NULL);
        for (uint32_t i = 0; i < network->variable_count; i++)
            gather_answered(linter, network->variables[i], kind, settled);
        for (uint32_t i = 0; i < network->variable_count; i++)
            report_unanswered(linter, network->variables[i], kind, settled);
    }
}
