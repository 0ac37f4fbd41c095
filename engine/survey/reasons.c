#include "engine/survey/reasons.h"

#include "core/model/names.h"
#include "engine/explain/obstacle.h"
#include "engine/explain/wording.h"

static bool is_reported_missed(const Tally *tally, const Part *part)
{
    for (const GSList *link = part->shares; link; link = link->next) {
        const Share *share = link->data;
        if (share->reach == REACH_NO &&
            (share->item->reach == REACH_NO || tally->request->instances))
            return true;
    }
    return false;
}

static bool lacks_obstacle(const Tally *tally, EdgeNumber number)
{
    const Process *process = &tally->network->processes[number.process];
    const Edge *edge = &process->edges[number.edge];
    const Part *part = &tally->edges[number.process][number.edge];
    const Part *places = tally->places[number.process];
    return part->reach == REACH_NO && !part->obstacle && places[edge->source].reach != REACH_NO &&
           (is_reported_missed(tally, part) || is_reported_missed(tally, &places[edge->target]) ||
            process->locations[edge->target].helper);
}

bool lacks_obstacles(const Tally *tally, uint32_t process)
{
    for (uint32_t e = 0; e < tally->network->processes[process].edge_count; e++)
        if (lacks_obstacle(tally, (EdgeNumber){process, e}) &&
            !tally->network->processes[process].edges[e].helper)
            return true;
    return false;
}

static char **obstacle_of(const Tally *tally, const Suspect *suspect)
{
    return &tally->edges[suspect->number.process][suspect->number.edge].obstacle;
}

void find_obstacles(Tally *tally, const Network *model, const bool *kept, int32_t horizon, Run *run,
                    uint64_t most_states)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(EdgeNumber));
    for (uint32_t p = 0; p < tally->network->process_count; p++)
        for (uint32_t e = 0; (!kept || kept[p]) && e < tally->network->processes[p].edge_count; e++)
            if (lacks_obstacle(tally, (EdgeNumber){p, e}))
                g_array_append_val(edges, ((EdgeNumber){p, e}));
    g_autoptr(Inquiry) inquiry = edges->len ? inquiry_new(model, edges, horizon) : NULL;
    if (!inquiry)
        return;
    bool *open = ARENA_NEW(inquiry->arena, bool, edges->len);
    bool any_open = false, trusts_ranges = !inquiry->program->has_foreign_code;
    for (uint32_t s = 0; s < edges->len; s++) {
        const Suspect *suspect = &inquiry->suspects[s];
        if (trusts_ranges)
            *obstacle_of(tally, suspect) = obstacle_from_ranges(tally->document, inquiry, suspect);
        any_open |= open[s] = !*obstacle_of(tally, suspect);
    }
    if (!any_open || !most_states || !inquiry_search(inquiry, open, run, most_states))
        return;
    for (const Suspect *suspect = inquiry->suspects; suspect < inquiry->suspects + edges->len;
         suspect++)
        if (open[suspect - inquiry->suspects])
            *obstacle_of(tally, suspect) =
                obstacle_from_evidence(tally->document, inquiry, suspect);
}

static char *missing_source(const Tally *tally, const Location *source, const char *otherwise)
{
    g_autofree char *name = location_label(tally->document, source);
    return source->helper ? g_strdup_printf("the call never returns through %s", name)
                          : g_strdup_printf("%s%s is unreachable", otherwise, name);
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
    for (uint32_t e = 0; e < process->edge_count; e++) {
        const Edge *edge = &process->edges[e];
        const char *obstacle = tally->edges[share->process][e].obstacle;
        if (edge->helper || (edge->element != element->id && edge->branch != element->id))
            continue;
        if (tally->places[share->process][edge->source].reach == REACH_NO)
            add_distinct(reasons,
                         missing_source(tally, &process->locations[edge->source], "its source "));
        else
            add_distinct(reasons, g_strdup(obstacle ? obstacle : "no run takes it"));
    }
    return reasons->len ? join_sentences(reasons) : g_strdup("it is part of no complete edge");
}

typedef struct {
    GPtrArray *blocked; /* sentences about the ways in whose source may be reached */
    GPtrArray *sources; /* the names of the other ways' sources */
    bool unexplained;
} Ways;

static void add_way_in(const Tally *tally, uint32_t p, uint32_t e, Ways *ways)
{
    const Process *process = &tally->network->processes[p];
    const Edge *edge = &process->edges[e];
    const Location *source = &process->locations[edge->source];
    const Part *part = &tally->edges[p][e];
    bool cut_off = tally->places[p][edge->source].reach == REACH_NO;
    if (part->reach != REACH_NO || (edge->helper && cut_off))
        return;
    if (cut_off && source->helper)
        add_distinct(ways->blocked, missing_source(tally, source, ""));
    else if (cut_off)
        add_distinct(ways->sources, g_strdup(source->name));
    else if (part->obstacle && edge->helper)
        add_distinct(ways->blocked, g_strdup(part->obstacle));
    else if (part->obstacle)
        add_distinct(ways->blocked, g_strdup_printf("%s: %s", edge->name, part->obstacle));
    else if (edge->helper && edge->source == process->initial)
        add_distinct(ways->blocked, g_strdup("the instance is never started"));
    else
        ways->unexplained = true;
}

static char *location_reason(const Tally *tally, const Share *share)
{
    const Process *process = &tally->network->processes[share->process];
    ElementId id = share->item->element->id;
    g_autoptr(GPtrArray) blocked = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    Ways ways = {blocked, sources};
    bool loops = false;
    for (uint32_t e = 0; e < process->edge_count; e++) {
        const Edge *edge = &process->edges[e];
        if (process->locations[edge->target].element != id)
            continue;
        loops |= edge->source == edge->target;
        if (edge->source != edge->target)
            add_way_in(tally, share->process, e, &ways);
    }
    if (ways.unexplained)
        g_ptr_array_add(
            blocked, g_strdup(blocked->len ? "no run takes another way in" : "no run gets there"));
    g_autofree char *names = join_names(sources, "and");
    if (sources->len && !ways.unexplained)
        g_ptr_array_add(blocked, g_strdup_printf("%s entered only from %s, which %s unreachable",
                                                 blocked->len ? "otherwise it is" : "it is", names,
                                                 sources->len > 1 ? "are" : "is"));
    if (!blocked->len)
        return g_strdup(loops ? "no edge but its own loop leads to it" : "no edge leads to it");
    return join_sentences(blocked);
}

/* Instances with the same reason share a sentence. NULL if all of them get there, or may. */
static char *item_reason(const Tally *tally, const Item *item)
{
    g_autoptr(GPtrArray) reasons = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (uint32_t i = 0; i < item->shares->len; i++) {
        const Share *share = item->shares->pdata[i];
        if (share->reach != REACH_NO)
            continue;
        g_autofree char *reason = item->element->kind == ELEMENT_EDGE
                                      ? edge_reason(tally, share)
                                      : location_reason(tally, share);
        guint group = reasons->len;
        if (!g_ptr_array_find_with_equal_func(reasons, reason, g_str_equal, &group)) {
            g_ptr_array_add(reasons, g_steal_pointer(&reason));
            g_ptr_array_add(groups, g_ptr_array_new());
        }
        g_ptr_array_add(groups->pdata[group],
                        (void *)tally->network->processes[share->process].name);
    }
    if (!reasons->len || (item->reach == REACH_NO && reasons->len == 1))
        return reasons->len ? g_strdup(reasons->pdata[0]) : NULL;
    g_autoptr(GPtrArray) sentences = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < reasons->len; i++) {
        g_autofree char *names =
            join_names(groups->pdata[i], item->reach == REACH_NO ? "and" : "or");
        g_ptr_array_add(sentences,
                        g_strdup_printf("%s %s: %s", item->reach == REACH_NO ? "in" : "not", names,
                                        (const char *)reasons->pdata[i]));
    }
    g_autofree char *text = join_sentences(sentences);
    return g_strconcat(item->reach == REACH_NO ? "" : "only some instances get there; ", text,
                       NULL);
}

void report_reasons(Tally *tally)
{
    for (uint32_t i = 0; i < tally->items->len; i++) {
        Item *item = tally->items->pdata[i];
        if (item->reach == REACH_NO || (item->reach == REACH_YES && tally->request->instances)) {
            g_autofree char *why = item_reason(tally, item);
            tally_report(tally, item, why);
        }
    }
}
