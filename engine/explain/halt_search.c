/* Searches a network for each kind of halt. */
#include "engine/explain/halt_kind.h"
#include "engine/query/verdict.h"
#include "engine/search/explore.h"

typedef struct {
    const Document *document;
    const Network *network;
    bool settled[HALT_KIND_COUNT]; /* reported, doubted, or plainly impossible */
    HaltKind latest;
} Hunt;

bool process_has_ended(const Document *document, const Process *process, uint32_t location)
{
    if (process->locations[location].helper)
        return location == process->initial;
    if (document_is_project(document))
        return process->locations[location].element ==
               element_reference(document_find(document, process->component), FIELD_FINAL);
    for (uint32_t e = 0; e < process->edge_count; e++)
        if (process->edges[e].source == location)
            return false;
    return true;
}

HaltKind halt_kind_at(const Document *document, const Network *network, const Expander *at)
{
    for (uint32_t p = 0; p < network->process_count; p++)
        if (!process_has_ended(document, &network->processes[p], (uint32_t)at->machine.memory[p]))
            return frame_allows_endless_delay(&at->here) ? HALT_STUCK : HALT_TIME_STOPS;
    return HALT_FINISHED;
}

static void rule_out_kinds(Hunt *hunt, const Program *program)
{
    bool limits_time = false;
    for (uint32_t p = 0; p < hunt->network->process_count; p++) {
        const Process *process = &hunt->network->processes[p];
        bool can_end = false;
        for (uint32_t l = 0; l < process->location_count; l++) {
            can_end = can_end || (program->places[p][l].possible &&
                                  process_has_ended(hunt->document, process, l));
            limits_time |= process->locations[l].invariant || process->locations[l].urgency;
        }
        hunt->settled[HALT_FINISHED] |= !can_end;
    }
    for (uint32_t i = 0; i < program->action_count; i++)
        limits_time |= program->actions[i].urgent;
    hunt->settled[HALT_TIME_STOPS] = !limits_time;
}

static bool is_new_kind(void *data, Expander *at, G_GNUC_UNUSED Federation *part)
{
    Hunt *hunt = data;
    hunt->latest = halt_kind_at(hunt->document, hunt->network, at);
    return !hunt->settled[hunt->latest];
}

static bool all_settled(const Hunt *hunt)
{
    return hunt->settled[HALT_FINISHED] && hunt->settled[HALT_STUCK] &&
           hunt->settled[HALT_TIME_STOPS];
}

/* A search ends at the first halt of a new kind, so there is one for each kind, and one more. */
static char *hunt_kinds(Hunt *hunt, Run *run, const Plan *plan, HaltListener *found, void *data)
{
    const Claim claim = {plan->program->predicate.holds};
    char *doubt = NULL;
    while (!all_settled(hunt)) {
        g_auto(SearchResult) result =
            explore(run, &(Exploration){plan, claim.goal, is_new_kind, .data = hunt,
                                        .symmetry = run->symmetry});
        if (run_tries_again(run, &result))
            continue;
        g_autoptr(Answer) answer =
            verdict(run, plan->program, &claim, &result, STATUS_SATISFIED, STATUS_NOT_SATISFIED);
        g_autoptr(Halt) halt = answer->status == STATUS_SATISFIED
                                   ? halt_explain(hunt->document, hunt->network, answer->trace)
                                   : NULL;
        if (halt)
            found(halt, answer->trace, data);
        else if (answer->status != STATUS_NOT_SATISFIED && !doubt)
            doubt = g_strdup(answer->message ? answer->message : "the model is too large");
        if (result.end != SEARCH_FOUND)
            break;
        hunt->settled[hunt->latest] = true;
    }
    return doubt;
}

char *halt_search(const Document *document, const Network *network, const SearchSettings *settings,
                  const Watcher *watcher, HaltListener *found, void *data)
{
    static const Type constraint = {TYPE_CONSTRAINT, .cells = 1};
    static const Expr deadlock = {EXPR_DEADLOCK, .type = &constraint};
    static const Property property = {PROPERTY_POSSIBLY, &deadlock};
    if (network->unsupported)
        return g_strdup_printf("not supported: %s", network->unsupported);
    Run run;
    run_init(&run, settings, watcher);
    char *reason = NULL;
    g_autoptr(Program) program = program_new(network, &property, &reason);
    if (!program)
        return reason;
    g_autoptr(Plan) plan =
        plan_new(program, &(PlanOptions){KEEP_BEHAVIOUR, program->predicate.holds,
                                         .reduce = !settings->reductions_off});
    if (plan->unsupported)
        return g_strdup_printf("not supported: %s", plan->unsupported);
    Hunt hunt = {document, network};
    g_autoptr(Symmetry) symmetry =
        settings->reductions_off ? NULL : symmetry_find(program, &property);
    run.symmetry = symmetry;
    if (!settings->reductions_off)
        rule_out_kinds(&hunt, program);
    return hunt_kinds(&hunt, &run, plan, found, data);
}
