#include "engine/survey/reasons.h"

#include "core/model/names.h"
#include "engine/explain/wording.h"
#include "engine/survey/causes.h"

#define NOT_FOUND "no run takes it (the reason was not found within the limits)"
#define SO_FAR "as far as it was searched within the limits, "

/* Names that share a text, in the order in which the texts first came. */
typedef struct {
    GPtrArray *texts, *names; /* the second is of arrays, which borrow the names */
} Groups;

static Groups groups_new(void)
{
    return (Groups){g_ptr_array_new_with_free_func(g_free),
                    g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
}

static void groups_clear(Groups *groups)
{
    g_ptr_array_unref(groups->texts);
    g_ptr_array_unref(groups->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Groups, groups_clear)

static void groups_add(Groups *groups, const char *name, const char *text)
{
    guint group = groups->texts->len;
    if (!g_ptr_array_find_with_equal_func(groups->texts, text, g_str_equal, &group)) {
        g_ptr_array_add(groups->texts, g_strdup(text));
        g_ptr_array_add(groups->names, g_ptr_array_new());
    }
    g_ptr_array_add(groups->names->pdata[group], (void *)name);
}

/* Adds "PREFIX a and b: text" for each group. */
static void groups_tell(const Groups *groups, const char *prefix, GPtrArray *sentences)
{
    for (uint32_t i = 0; i < groups->texts->len; i++) {
        g_autofree char *names = join_names(groups->names->pdata[i], "and");
        g_ptr_array_add(sentences, g_strdup_printf("%s%s: %s", prefix, names,
                                                   (const char *)groups->texts->pdata[i]));
    }
}

/* A generated edge is told as the part of a call that it is. */
static char *own_obstacle(const Tally *tally, Cause cause)
{
    const Edge *edge = cause.edge;
    const char *obstacle = cause_part(tally, cause)->obstacle;
    const char *suspicion = cause_part(tally, cause)->suspicion;
    if (!edge->helper && !obstacle && suspicion)
        return g_strconcat(SO_FAR, suspicion, NULL);
    if (!edge->helper)
        return g_strdup(obstacle ? obstacle : NOT_FOUND);
    if (edge->helper == CALL_COMPLETE)
        return g_strdup_printf(document_find(tally->document, edge->element)->kind == ELEMENT_FORK
                                   ? "the instances that %s starts never all finish"
                                   : "%s never finishes",
                               edge->name);
    return g_strdup_printf("%s cannot %s%s%s", edge->name,
                           edge->helper == CALL_START    ? "start"
                           : edge->helper == CALL_RETURN ? "return"
                                                         : "finish",
                           obstacle ? ": " : "", obstacle ? obstacle : "");
}

/* "a -> b in P: obstacle", without the process if that is `here`. It frees `obstacle`. */
static char *locate(const Tally *tally, Cause cause, uint32_t here, char *obstacle)
{
    g_autofree char *text = obstacle;
    const char *process = tally->network->processes[cause.process].name;
    g_autofree char *elsewhere =
        cause.process == here ? g_strdup("") : g_strconcat(" in ", process, NULL);
    return g_strdup_printf("%s%s: %s", cause.edge->helper ? "a call" : cause.edge->name, elsewhere,
                           text);
}

static char *obstacle_text(const Tally *tally, Cause cause)
{
    g_autofree char *own = own_obstacle(tally, cause);
    Cause root = root_cause(tally, cause);
    if (!root.edge)
        return g_steal_pointer(&own);
    g_autofree char *origin = locate(tally, root, cause.process, own_obstacle(tally, root));
    return g_strconcat(own, "; that goes back to ", origin, NULL);
}

/* `opening`, and what first keeps runs from the unreachable location. */
static char *with_cause(const Tally *tally, uint32_t p, uint32_t location, const char *opening)
{
    Cause cause = tally->places[p][location].cause;
    if (!cause.edge)
        return g_strconcat(opening, "; no chain of edges leads there from the initial location",
                           NULL);
    g_autofree char *text = locate(tally, cause, p, obstacle_text(tally, cause));
    return g_strconcat(opening, "; the first obstacle is ", text, NULL);
}

static char *missing_source(const Tally *tally, uint32_t p, const Edge *edge)
{
    const Location *source = &tally->network->processes[p].locations[edge->source];
    g_autofree char *name = location_label(tally->document, source);
    g_autofree char *opening = g_strdup_printf(
        source->helper ? "no call returns from %s" : "its source %s is unreachable", name);
    return with_cause(tally, p, edge->source, opening);
}

static char *edge_reason(const Tally *tally, const Share *share)
{
    const Element *element = share->item->element;
    const Element *instance = leg_instance(tally->document, element);
    if (instance) {
        g_autofree char *name = element_name(tally->document, instance);
        bool starts = element_reference(element, FIELD_TARGET) == instance->id;
        return g_strdup_printf("%s never %s", name, starts ? "starts" : "finishes");
    }
    const Process *process = &tally->network->processes[share->process];
    g_autoptr(GPtrArray) reasons = g_ptr_array_new_with_free_func(g_free);
    for (const Edge *edge = process->edges; edge < process->edges + process->edge_count; edge++) {
        if (edge->helper || (edge->element != element->id && edge->branch != element->id))
            continue;
        add_distinct(reasons, tally->places[share->process][edge->source].reach == REACH_NO
                                  ? missing_source(tally, share->process, edge)
                                  : obstacle_text(tally, (Cause){edge, share->process}));
    }
    return reasons->len ? join_sentences(reasons, "its other ways are blocked too")
                        : g_strdup("it is part of no complete edge");
}

/* The edges into a location, by what is wrong with them. */
typedef struct {
    Groups blocked;       /* drawn ones whose source may be reached */
    GPtrArray *sentences; /* about generated ones of that kind */
    GPtrArray *sources;   /* the names of the unreachable sources */
    uint32_t location;
    bool loops, never_started;
} Ways;

static void add_blocked_way(const Tally *tally, Cause way, Ways *ways)
{
    g_autofree char *text = obstacle_text(tally, way);
    if (way.edge->helper)
        add_distinct(ways->sentences, g_steal_pointer(&text));
    else
        groups_add(&ways->blocked, way.edge->name, text);
}

static void add_way_in(const Tally *tally, uint32_t p, const Edge *edge, Ways *ways)
{
    const Location *source = &tally->network->processes[p].locations[edge->source];
    bool cut_off = tally->places[p][edge->source].reach == REACH_NO;
    if (edge->source == edge->target)
        ways->loops = true;
    else if (edge->helper == CALL_BEGIN)
        ways->never_started = true;
    else if (cut_off && !edge->helper && source->helper)
        add_distinct(ways->sources, g_strconcat("the end of ", source->name, NULL));
    else if (cut_off && !edge->helper)
        add_distinct(ways->sources, g_strdup(source->name));
    else if (!cut_off && tally->places[p][edge->target].reach == REACH_NO)
        add_blocked_way(tally, (Cause){edge, p}, ways);
}

static char *tell_ways(const Tally *tally, uint32_t p, const Ways *ways)
{
    if (ways->never_started)
        return with_cause(tally, p, ways->location, "the instance is never started");
    groups_tell(&ways->blocked, "", ways->sentences);
    bool direct = ways->sentences->len;
    if (ways->sources->len) {
        g_autofree char *names = join_names(ways->sources, "and");
        g_autofree char *sentence = g_strdup_printf(
            "%sit is entered only from %s, which %s unreachable", direct ? "otherwise " : "", names,
            ways->sources->len > 1 ? "are" : "is");
        g_ptr_array_add(ways->sentences, direct ? g_steal_pointer(&sentence)
                                                : with_cause(tally, p, ways->location, sentence));
    }
    if (!ways->sentences->len)
        return g_strdup(ways->loops ? "no edge leads to it but its own loop"
                                    : "no edge leads to it");
    return join_sentences(ways->sentences, "the other ways in are closed too");
}

/* The edges into a final location end in a generated one that has the same element. */
static char *location_reason(const Tally *tally, const Share *share)
{
    const Process *process = &tally->network->processes[share->process];
    g_autoptr(GPtrArray) sentences = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    Ways ways = {groups_new(), sentences, sources};
    for (const Edge *edge = process->edges; edge < process->edges + process->edge_count; edge++) {
        const Location *target = &process->locations[edge->target];
        if (target->element != share->item->element->id)
            continue;
        ways.location = target->helper ? ways.location : edge->target;
        add_way_in(tally, share->process, edge, &ways);
    }
    char *reason = tell_ways(tally, share->process, &ways);
    groups_clear(&ways.blocked);
    return reason;
}

/* Instances with the same reason share a sentence. */
static char *tell_instances(const Groups *groups)
{
    if (groups->texts->len == 1)
        return g_strdup(groups->texts->pdata[0]);
    g_autoptr(GPtrArray) sentences = g_ptr_array_new_with_free_func(g_free);
    groups_tell(groups, "in ", sentences);
    return join_sentences(sentences, "other instances have other reasons");
}

/* NULL if all of them get there, or may. */
static char *item_reason(const Tally *tally, const Item *item)
{
    bool is_edge = item->element->kind == ELEMENT_EDGE, none = item->reach == REACH_NO;
    g_auto(Groups) groups = groups_new();
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    for (uint32_t i = 0; i < item->shares->len; i++) {
        const Share *share = item->shares->pdata[i];
        if (share->reach != REACH_NO)
            continue;
        g_autofree char *reason = (is_edge ? edge_reason : location_reason)(tally, share);
        const char *name = tally->network->processes[share->process].name;
        groups_add(&groups, name, reason);
        g_ptr_array_add(missing, (void *)name);
    }
    if (!groups.texts->len)
        return NULL;
    if (item->shares->len == 1)
        return g_strdup(groups.texts->pdata[0]);
    g_autofree char *names = join_names(missing, "or");
    g_autofree char *text = tell_instances(&groups);
    if (none)
        return g_strdup_printf("no instance %s it; %s", is_edge ? "takes" : "reaches", text);
    return g_strdup_printf("only some instances %s it; not %s%s %s", is_edge ? "take" : "reach",
                           names, groups.texts->len == 1 ? ":" : ";", text);
}

void report_reasons(Tally *tally)
{
    trace_causes(tally);
    for (uint32_t i = 0; i < tally->items->len; i++) {
        Item *item = tally->items->pdata[i];
        if (item->reach == REACH_NO || (item->reach == REACH_YES && tally->request->instances)) {
            g_autofree char *why = item_reason(tally, item);
            tally_report(tally, item, why);
        }
    }
}

bool reason_is_incomplete(const char *why)
{
    return why && (strstr(why, NOT_FOUND) || strstr(why, SO_FAR));
}
