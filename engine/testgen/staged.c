#include "engine/testgen/staged.h"

bool stage_enter(Expander *expander, Zone *zone, int32_t stage)
{
    /* The goal is first read from the machine's memory. */
    if (stage != stage_left(expander))
        machine_write(&expander->machine, expander->plan->program->monitor_cell, stage);
    return expander_arrive(expander, zone, stage);
}

SearchResult search_stage(Run *run, const Program *program, const PlanOptions *options,
                          Exploration exploration, int32_t stage)
{
    g_autoptr(Plan) plan = plan_new(program, options);
    SearchResult result = {.end = run_poll(run, (Statistics){0})};
    if (plan->unsupported) {
        result.end = SEARCH_FAULT;
        fault_set(&result.fault, FAULT_UNSUPPORTED, (Span){0}, "%s", plan->unsupported);
    }
    if (result.end != SEARCH_EXHAUSTED)
        return result;
    plan->shuns_errors = true;
    Test test = {program->monitor_cell, (uint32_t)stage, 0};
    Formula goal = {FORMULA_CONDITION, .condition = {&test, 1}};
    exploration.plan = plan;
    exploration.goal = &goal;
    exploration.alone = true;
    do {
        search_result_clear(&result);
        result = explore(run, &exploration);
    } while (result.end == SEARCH_OVERFLOW && run->width <= WIDEST_ENTRIES);
    return result;
}
