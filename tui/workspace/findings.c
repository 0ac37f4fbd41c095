#include "tui/workspace/findings.h"

struct Findings {
    GHashTable *marks; /* from ElementId to Mark, which owns its `why` */
    GHashTable *used;  /* the components with an instance; NULL until the model is found valid */
    bool invalid, complete;
    char *failure;
};

static void mark_free(void *item)
{
    Mark *mark = item;
    g_free((char *)mark->why);
    g_free(mark);
}

Findings *findings_new(void)
{
    Findings *findings = g_new0(Findings, 1);
    findings->marks = g_hash_table_new_full(NULL, NULL, NULL, mark_free);
    return findings;
}

void findings_free(Findings *findings)
{
    if (!findings)
        return;
    g_hash_table_unref(findings->marks);
    g_clear_pointer(&findings->used, g_hash_table_unref);
    g_free(findings->failure);
    g_free(findings);
}

void findings_checked(Findings *findings, bool valid, const GArray *used)
{
    findings->invalid = !valid;
    if (valid && !findings->used)
        findings->used = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; valid && i < used->len; i++)
        g_hash_table_add(findings->used, GUINT_TO_POINTER(g_array_index(used, ElementId, i)));
}

void findings_add(Findings *findings, const Finding *finding)
{
    void *key = GUINT_TO_POINTER(finding->element);
    if (finding->reach == REACH_UNKNOWN && g_hash_table_contains(findings->marks, key))
        return;
    const Mark *old = g_hash_table_lookup(findings->marks, key);
    if (old && old->status == REACHABILITY_REACHABLE && !finding->why)
        return;
    Mark mark = {finding->reach == REACH_YES  ? REACHABILITY_REACHABLE
                 : finding->reach == REACH_NO ? REACHABILITY_UNREACHABLE
                                              : REACHABILITY_UNKNOWN,
                 g_strdup(finding->why)};
    g_hash_table_insert(findings->marks, key, g_memdup2(&mark, sizeof mark));
}

void findings_end(Findings *findings, const char *failure)
{
    findings->complete = true;
    g_free(findings->failure);
    findings->failure = g_strdup(failure);
}

static gboolean is_unknown(G_GNUC_UNUSED void *key, void *mark, G_GNUC_UNUSED void *data)
{
    return ((const Mark *)mark)->status == REACHABILITY_UNKNOWN;
}

void findings_reopen(Findings *findings)
{
    findings->complete = false;
    g_hash_table_foreach_remove(findings->marks, is_unknown, NULL);
}

bool findings_are_complete(const Findings *findings)
{
    return findings->complete;
}

Mark findings_mark(const Findings *findings, const Element *element)
{
    bool surveyed = element->kind == ELEMENT_LOCATION || element->kind == ELEMENT_EDGE;
    if (surveyed && element_flag(element->parent, FIELD_EXCLUDED))
        return (Mark){REACHABILITY_EXCLUDED, "its component is left out of the check"};
    if (!surveyed || !findings || findings->invalid)
        return (Mark){REACHABILITY_PENDING, NULL};
    if (findings->used &&
        !g_hash_table_contains(findings->used, GUINT_TO_POINTER(element->parent->id)))
        return (Mark){REACHABILITY_UNUSED, "its component has no instance in the system"};
    const Mark *found = g_hash_table_lookup(findings->marks, GUINT_TO_POINTER(element->id));
    if (found)
        return *found;
    if (!findings->complete)
        return (Mark){REACHABILITY_PENDING, NULL};
    return (Mark){REACHABILITY_UNKNOWN,
                  findings->failure ? findings->failure : "the check did not decide it"};
}

void findings_count(const Findings *findings, const Element *component, Tally *tally)
{
    for (unsigned i = 0; i < component->children->len; i++) {
        const Element *location = component->children->pdata[i];
        if (location->kind != ELEMENT_LOCATION)
            continue;
        Reachability status = findings_mark(findings, location).status;
        bool forbidden = element_flag(location, FIELD_FORBIDDEN);
        tally->unreachable += status == REACHABILITY_UNREACHABLE && !forbidden;
        tally->forbidden += status == REACHABILITY_REACHABLE && forbidden;
        tally->unknown += status == REACHABILITY_UNKNOWN;
    }
}

const char *reachability_name(Reachability status)
{
    static const char *const names[] = {
        [REACHABILITY_PENDING] = "pending",         [REACHABILITY_REACHABLE] = "reachable",
        [REACHABILITY_UNREACHABLE] = "unreachable", [REACHABILITY_UNKNOWN] = "unknown",
        [REACHABILITY_UNUSED] = "unused",           [REACHABILITY_EXCLUDED] = "excluded",
    };
    return names[status];
}
