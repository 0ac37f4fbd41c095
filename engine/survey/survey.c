#include "engine/survey/survey.h"

#include "engine/query/verdict.h"
#include "engine/search/explore.h"

typedef struct {
    ElementId element;
    bool possible; /* not ruled out by the ranges of the variables */
    bool reported;
    char *doubt; /* it was seen, but perhaps only through an approximation */
} Item;

typedef struct {
    const SurveyRequest *request;
    const Program *program;
    Run run;
    GPtrArray *items;
    GHashTable *by_element;
    uint32_t open;
} Survey;

static void free_item(void *item)
{
    g_free(((Item *)item)->doubt);
    g_free(item);
}

static void add_items(Survey *survey, const Element *component)
{
    for (uint32_t i = 0; i < component->children->len; i++) {
        const Element *child = component->children->pdata[i];
        bool wanted = child->kind == ELEMENT_LOCATION ||
                      (child->kind == ELEMENT_EDGE && survey->request->edges);
        if (!wanted || g_hash_table_contains(survey->by_element, GUINT_TO_POINTER(child->id)))
            continue;
        Item *item = g_new0(Item, 1);
        item->element = child->id;
        g_ptr_array_add(survey->items, item);
        g_hash_table_insert(survey->by_element, GUINT_TO_POINTER(child->id), item);
        survey->open++;
    }
}

static Item *open_item(const Survey *survey, ElementId element)
{
    Item *item = g_hash_table_lookup(survey->by_element, GUINT_TO_POINTER(element));
    return item && !item->reported ? item : NULL;
}

static void report(Survey *survey, Item *item, Reach reach, const char *why)
{
    if (!item || item->reported)
        return;
    item->reported = true;
    survey->open--;
    survey->request->found(&(Finding){item->element, reach, why}, survey->request->data);
}

enum { ITEMS_PER_ACTION = 3 };

static void items_of(const Survey *survey, const Action *action, Item *items[ITEMS_PER_ACTION])
{
    const Process *process = &survey->program->network->processes[action->process];
    items[0] = open_item(survey, process->locations[action->target].element);
    items[1] = open_item(survey, action->edge->element);
    items[2] = open_item(survey, action->edge->branch);
}

static bool is_real(const Survey *survey, const Explorer *explorer)
{
    if (!explorer_is_inflated(explorer))
        return true;
    g_autoptr(Path) path = explorer_path(explorer);
    Fault unused = {0};
    g_autoptr(Trace) trace = path ? replay(survey->program, path, &(Claim){0}, &unused) : NULL;
    fault_clear(&unused);
    return trace;
}

static bool note_action(void *data, const Action *action, Explorer *explorer)
{
    Survey *survey = data;
    Item *items[ITEMS_PER_ACTION];
    items_of(survey, action, items);
    if (!items[0] && !items[1] && !items[2])
        return false;
    bool real = is_real(survey, explorer);
    for (int i = 0; i < ITEMS_PER_ACTION; i++) {
        if (real)
            report(survey, items[i], REACH_YES, NULL);
        else if (items[i] && !items[i]->doubt)
            items[i]->doubt =
                undecided_reason(&survey->run, &(SearchResult){SEARCH_FOUND, .inflated = true});
    }
    return !survey->open;
}

static void report_initial_locations(Survey *survey)
{
    const Network *network = survey->program->network;
    for (const Process *process = network->processes;
         process < network->processes + network->process_count; process++)
        report(survey, open_item(survey, process->locations[process->initial].element), REACH_YES,
               NULL);
}

static void report_impossible(Survey *survey)
{
    const Program *program = survey->program;
    for (const Action *action = program->actions; action < program->actions + program->action_count;
         action++) {
        Item *items[ITEMS_PER_ACTION];
        items_of(survey, action, items);
        for (int i = 0; i < ITEMS_PER_ACTION; i++)
            if (items[i])
                items[i]->possible |= action->possible;
    }
    for (uint32_t i = 0; i < survey->items->len; i++) {
        Item *item = survey->items->pdata[i];
        if (!item->possible)
            report(survey, item, REACH_NO, "no run gets there");
    }
}

/* NULL if all that is still open is unreachable; else why it stays unknown. */
static char *search(Survey *survey)
{
    Run *run = &survey->run;
    g_autoptr(Plan) plan =
        plan_new(survey->program, &(PlanOptions){.reduce = !run->settings.reductions_off});
    if (plan->unsupported)
        return g_strdup_printf("not supported: %s", plan->unsupported);
    g_auto(SearchResult) result = {0};
    do {
        search_result_clear(&result);
        result = explore(run, &(Exploration){plan, .fired = note_action, .data = survey});
    } while (result.end == SEARCH_OVERFLOW && run->width <= WIDEST_ENTRIES);
    return result.end == SEARCH_EXHAUSTED && !result.partial ? NULL
                                                             : undecided_reason(run, &result);
}

Statistics survey_run(const Document *document, const Network *network,
                      const SurveyRequest *request, const SearchSettings *settings,
                      const Watcher *watcher)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(free_item);
    g_autoptr(GHashTable) by_element = g_hash_table_new(NULL, NULL);
    Survey survey = {request, .items = items, .by_element = by_element};
    run_init(&survey.run, settings, watcher);
    for (uint32_t p = 0; p < network->process_count; p++)
        if (!p || network->processes[p].component != network->processes[p - 1].component)
            add_items(&survey, document_find(document, network->processes[p].component));

    g_autofree char *reason = NULL;
    g_autoptr(Program) program = network->unsupported ? NULL : program_new(network, NULL, &reason);
    survey.program = program;
    if (network->unsupported)
        reason = g_strdup_printf("not supported: %s", network->unsupported);
    if (program) {
        report_initial_locations(&survey);
        if (!settings->reductions_off)
            report_impossible(&survey);
        reason = survey.open ? search(&survey) : NULL;
    }
    for (uint32_t i = 0; i < items->len; i++) {
        Item *item = items->pdata[i];
        const char *doubt = item->doubt ? item->doubt : reason;
        report(&survey, item, doubt ? REACH_UNKNOWN : REACH_NO,
               doubt ? doubt : "no run gets there");
    }
    return run_statistics(&survey.run);
}
