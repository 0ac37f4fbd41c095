#include "engine/survey/tally.h"

typedef struct {
    Tally *tally;
    GHashTable *items;  /* by element id */
    GHashTable *shares; /* of the present process, by element id */
} Builder;

const Element *leg_instance(const Document *document, const Element *edge)
{
    const Element *source = document_find(document, element_reference(edge, FIELD_SOURCE));
    const Element *target = document_find(document, element_reference(edge, FIELD_TARGET));
    if (!source || !target)
        return NULL;
    if (source->kind == ELEMENT_FORK && target->kind == ELEMENT_INSTANCE)
        return target;
    return source->kind == ELEMENT_INSTANCE && target->kind == ELEMENT_JOIN ? source : NULL;
}

static bool is_wanted(const Builder *builder, const Element *element)
{
    if (element->kind != ELEMENT_LOCATION && element->kind != ELEMENT_EDGE)
        return false;
    if (builder->tally->only)
        return element->id == builder->tally->only;
    return !element_flag(element->parent, FIELD_EXCLUDED) &&
           (element->kind == ELEMENT_LOCATION || builder->tally->request->edges);
}

static void add_share(const Builder *builder, const Element *element, uint32_t process)
{
    Tally *tally = builder->tally;
    Item *item = g_hash_table_lookup(builder->items, GUINT_TO_POINTER(element->id));
    if (!item) {
        item = ARENA_NEW(tally->arena, Item, 1);
        *item = (Item){element, .shares = g_ptr_array_new()};
        g_hash_table_insert(builder->items, GUINT_TO_POINTER(element->id), item);
        g_ptr_array_add(tally->items, item);
        tally->open++;
    }
    Share *share = ARENA_NEW(tally->arena, Share, 1);
    *share = (Share){item, process};
    g_ptr_array_add(item->shares, share);
    g_hash_table_insert(builder->shares, GUINT_TO_POINTER(element->id), share);
    item->open_shares++;
    tally->open += tally->request->instances;
}

static void tie(const Builder *builder, Part *part, ElementId element)
{
    Share *share = g_hash_table_lookup(builder->shares, GUINT_TO_POINTER(element));
    if (share) {
        part->shares = g_slist_prepend(part->shares, share);
        share->open_parts++;
    }
}

static void tie_leg(const Builder *builder, uint32_t parent, const Element *leg)
{
    const Tally *tally = builder->tally;
    const Element *instance = leg_instance(tally->document, leg);
    for (uint32_t p = 0; instance && p < tally->network->process_count; p++) {
        const Process *member = &tally->network->processes[p];
        if (member->instance != instance->id || member->parent != (int)parent)
            continue;
        ElementId end = element_reference(
            document_find(tally->document, member->component),
            element_reference(leg, FIELD_TARGET) == instance->id ? FIELD_INITIAL : FIELD_FINAL);
        for (uint32_t l = 0; l < member->location_count; l++)
            if (!member->locations[l].helper && member->locations[l].element == end)
                tie(builder, &tally->places[p][l], leg->id);
    }
}

static void add_process(const Builder *builder, uint32_t p)
{
    const Tally *tally = builder->tally;
    const Process *process = &tally->network->processes[p];
    const GPtrArray *children = document_find(tally->document, process->component)->children;
    g_hash_table_remove_all(builder->shares);
    for (uint32_t i = 0; i < children->len; i++) {
        const Element *child = children->pdata[i];
        if (!is_wanted(builder, child))
            continue;
        add_share(builder, child, p);
        if (child->kind == ELEMENT_EDGE)
            tie_leg(builder, p, child);
    }
    for (uint32_t l = 0; l < process->location_count; l++)
        if (!process->locations[l].helper)
            tie(builder, &tally->places[p][l], process->locations[l].element);
    for (uint32_t e = 0; e < process->edge_count; e++) {
        if (process->edges[e].helper)
            continue;
        tie(builder, &tally->edges[p][e], process->edges[e].element);
        tie(builder, &tally->edges[p][e], process->edges[e].branch);
    }
}

static void decide_share(Tally *tally, Share *share, Reach reach)
{
    Item *item = share->item;
    share->reach = reach;
    tally->open -= tally->request->instances;
    tally->progress += tally->request->instances || !item->reach;
    item->open_shares--;
    if (item->reach || (reach == REACH_NO && item->open_shares))
        return;
    item->reach = reach;
    tally->open--;
    if (reach == REACH_YES)
        tally->request->found(&(Finding){item->element->id, reach}, tally->request->data);
}

static void close_shares_without_parts(Tally *tally)
{
    for (uint32_t i = 0; i < tally->items->len; i++) {
        const GPtrArray *shares = ((Item *)tally->items->pdata[i])->shares;
        for (uint32_t k = 0; k < shares->len; k++)
            if (!((Share *)shares->pdata[k])->open_parts)
                decide_share(tally, shares->pdata[k], REACH_NO);
    }
}

Tally *tally_new(const Document *document, const Network *network, const SurveyRequest *request,
                 ElementId only)
{
    Arena *arena = arena_new();
    uint32_t count = network->process_count;
    Tally *tally = ARENA_NEW(arena, Tally, 1);
    *tally = (Tally){document,
                     network,
                     request,
                     g_ptr_array_new(),
                     ARENA_NEW(arena, Part *, count),
                     ARENA_NEW(arena, Part *, count),
                     .only = only,
                     .arena = arena};
    for (uint32_t p = 0; p < count; p++) {
        tally->places[p] = ARENA_NEW(arena, Part, network->processes[p].location_count);
        tally->edges[p] = ARENA_NEW(arena, Part, network->processes[p].edge_count);
    }
    g_autoptr(GHashTable) items = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shares = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < 2 * count; i++)
        if ((network->processes[i % count].component == request->first_component) == (i < count))
            add_process(&(Builder){tally, items, shares}, i % count);
    if (!network->unsupported)
        close_shares_without_parts(tally);
    return tally;
}

static void clear_parts(Part *parts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        g_slist_free(parts[i].shares);
        g_free(parts[i].obstacle);
        g_free(parts[i].suspicion);
    }
}

void tally_free(Tally *tally)
{
    for (uint32_t p = 0; p < tally->network->process_count; p++) {
        clear_parts(tally->places[p], tally->network->processes[p].location_count);
        clear_parts(tally->edges[p], tally->network->processes[p].edge_count);
    }
    for (uint32_t i = 0; i < tally->items->len; i++) {
        Item *item = tally->items->pdata[i];
        g_ptr_array_unref(item->shares);
        g_free(item->said);
    }
    g_ptr_array_unref(tally->items);
    arena_free(tally->arena);
}

bool tally_wants(const Tally *tally, const Part *part)
{
    for (const GSList *link = part->reach ? NULL : part->shares; link; link = link->next) {
        const Share *share = link->data;
        if (!share->reach && (tally->request->instances || !share->item->reach))
            return true;
    }
    return false;
}

void tally_decide(Tally *tally, Part *part, Reach reach)
{
    if (part->reach)
        return;
    part->reach = reach;
    for (const GSList *link = part->shares; link; link = link->next) {
        Share *share = link->data;
        share->open_parts--;
        if (!share->reach && (reach == REACH_YES || !share->open_parts))
            decide_share(tally, share, reach);
    }
}

void tally_report(const Tally *tally, Item *item, const char *why)
{
    if (!g_strcmp0(why, item->said))
        return;
    g_free(item->said);
    item->said = g_strdup(why);
    tally->request->found(&(Finding){item->element->id, item->reach, why}, tally->request->data);
}
