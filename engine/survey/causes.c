#include "engine/survey/causes.h"

#include "engine/explain/obstacle.h"

enum { MOST_HOPS = 64 };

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

/* Whether something is to be explained in the process, or in one that it calls. The reason for a
 * single element may lie in any process. */
static bool needs_causes(const Tally *tally, uint32_t process)
{
    for (uint32_t i = 0; i < tally->items->len; i++) {
        const Item *item = tally->items->pdata[i];
        for (uint32_t k = 0; k < item->shares->len; k++) {
            const Share *share = item->shares->pdata[k];
            if (share->reach != REACH_NO || (item->reach != REACH_NO && !tally->request->instances))
                continue;
            for (int p = (int)share->process; p != NO_PROCESS;
                 p = tally->network->processes[p].parent)
                if (p == (int)process || tally->only)
                    return true;
        }
    }
    return false;
}

/* Appends the numbers of its dead edges that have no obstacle yet, but should. */
static void list_unexplained(const Tally *tally, uint32_t p, GArray *edges)
{
    const Process *process = &tally->network->processes[p];
    const Part *places = tally->places[p];
    bool needed = needs_causes(tally, p);
    for (uint32_t e = 0; needed && e < process->edge_count; e++) {
        const Edge *edge = &process->edges[e];
        const Part *part = &tally->edges[p][e];
        if (part->reach == REACH_NO && !part->obstacle && places[edge->source].reach != REACH_NO &&
            (places[edge->target].reach == REACH_NO || is_reported_missed(tally, part)) &&
            (!edge->helper || edge->sync == SYNC_SEND))
            g_array_append_val(edges, ((EdgeNumber){p, e}));
    }
}

bool lacks_obstacles(const Tally *tally, uint32_t process)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(EdgeNumber));
    list_unexplained(tally, process, edges);
    return edges->len;
}

/* Returns whether there was one. */
static bool note_obstacle(const Tally *tally, EdgeNumber number, Obstacle obstacle)
{
    Part *part = &tally->edges[number.process][number.edge];
    part->obstacle = obstacle.text;
    if (obstacle.awaited)
        part->awaited = &tally->places[obstacle.awaited->process][obstacle.awaited->source];
    return obstacle.text;
}

static bool note_suspicion(const Tally *tally, EdgeNumber number, Obstacle obstacle)
{
    Part *part = &tally->edges[number.process][number.edge];
    g_free(part->suspicion);
    part->suspicion = obstacle.text;
    return obstacle.text;
}

typedef struct {
    const Tally *tally;
    const bool *kept;
} Knowledge;

static bool is_known_unreachable(const void *data, uint32_t process, uint32_t location)
{
    const Knowledge *knowledge = data;
    return (!knowledge->kept || knowledge->kept[process]) &&
           knowledge->tally->places[process][location].reach == REACH_NO;
}

void find_obstacles(Tally *tally, const Network *model, const bool *kept, int32_t horizon, Run *run,
                    uint64_t most_states)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(EdgeNumber));
    for (uint32_t p = 0; p < tally->network->process_count; p++)
        if (!kept || kept[p])
            list_unexplained(tally, p, edges);
    g_autoptr(Inquiry) inquiry = edges->len ? inquiry_new(model, edges, horizon) : NULL;
    g_autofree char *too_large = NULL;
    g_autoptr(Program) program = inquiry ? program_new(inquiry->network, NULL, &too_large) : NULL;
    if (!program)
        return;
    inquiry_open(inquiry, program);
    Knowledge knowledge = {tally, kept};
    inquiry->is_unreachable = is_known_unreachable;
    inquiry->data = &knowledge;
    bool *open = ARENA_NEW(inquiry->arena, bool, edges->len);
    bool any_open = false;
    for (uint32_t s = 0; s < edges->len; s++) {
        const Suspect *suspect = &inquiry->suspects[s];
        open[s] = !note_obstacle(tally, suspect->number,
                                 obstacle_from_ranges(tally->document, inquiry, suspect));
        any_open |= open[s];
    }
    if (!any_open || !most_states)
        return;
    bool complete = inquiry_search(inquiry, open, run, most_states);
    /* A part of an abstraction's states says nothing about the model. */
    for (uint32_t s = 0; (complete || !kept) && s < edges->len; s++) {
        const Suspect *suspect = &inquiry->suspects[s];
        if (open[s])
            (complete ? note_obstacle : note_suspicion)(
                tally, suspect->number, obstacle_from_evidence(tally->document, inquiry, suspect));
    }
}

/* A member is never started because of what keeps its caller from the call. */
static Cause cause_of_no_start(const Tally *tally, const Process *member, const Edge *begin)
{
    const Process *caller = &tally->network->processes[member->parent];
    for (uint32_t e = 0; e < caller->edge_count; e++) {
        const Edge *edge = &caller->edges[e];
        if (edge->helper != CALL_START || edge->channel->variable != begin->channel->variable)
            continue;
        const Part *source = &tally->places[member->parent][edge->source];
        return source->reach == REACH_NO ? source->cause : (Cause){edge, (uint32_t)member->parent};
    }
    return (Cause){0};
}

/* Returns whether some location has got a cause. */
static bool spread_causes(const Tally *tally, uint32_t p, bool only_explained)
{
    const Process *process = &tally->network->processes[p];
    bool spread = false;
    for (uint32_t e = 0; e < process->edge_count; e++) {
        const Edge *edge = &process->edges[e];
        Part *source = &tally->places[p][edge->source], *target = &tally->places[p][edge->target];
        if (target->reach != REACH_NO || target->cause.edge)
            continue;
        if (source->reach == REACH_NO)
            target->cause = source->cause;
        else if (edge->helper == CALL_BEGIN)
            target->cause = cause_of_no_start(tally, process, edge);
        else if (tally->edges[p][e].obstacle || !only_explained)
            target->cause = (Cause){edge, p};
        spread |= target->cause.edge != NULL;
    }
    return spread;
}

void trace_causes(Tally *tally)
{
    const Network *network = tally->network;
    for (uint32_t p = 0; p < network->process_count; p++)
        for (uint32_t l = 0; l < network->processes[p].location_count; l++)
            tally->places[p][l].cause = (Cause){0};
    for (int only_explained = 1; only_explained >= 0; only_explained--) {
        for (bool spread = true; spread;) {
            spread = false;
            for (uint32_t p = 0; p < network->process_count; p++)
                spread |= spread_causes(tally, p, only_explained);
        }
    }
}

/* The final location of a member that keeps the call from being complete, or NULL. */
static const Part *unfinished_member(const Tally *tally, Cause call)
{
    for (uint32_t p = 0; p < tally->network->process_count; p++) {
        const Process *member = &tally->network->processes[p];
        for (uint32_t e = 0; member->parent == (int)call.process && e < member->edge_count; e++) {
            const Edge *edge = &member->edges[e];
            if (edge->helper == CALL_FINISH &&
                edge->channel->variable == call.edge->channel->variable &&
                tally->places[p][edge->target].reach == REACH_NO)
                return &tally->places[p][edge->target];
        }
    }
    return NULL;
}

Cause root_cause(const Tally *tally, Cause cause)
{
    Cause root = {0};
    for (int hops = 0; hops < MOST_HOPS; hops++) {
        const Part *awaited = cause.edge->helper == CALL_COMPLETE
                                  ? unfinished_member(tally, cause)
                                  : cause_part(tally, cause)->awaited;
        cause = awaited ? awaited->cause : (Cause){0};
        if (!cause.edge || (!cause.edge->helper && !cause_part(tally, cause)->obstacle))
            return root;
        root = cause;
    }
    return (Cause){0};
}
