#include "engine/search/run.h"

enum { REPORT_MICROSECONDS = G_USEC_PER_SEC / 4 };

void search_result_clear(SearchResult *result)
{
    path_free(result->path);
    fault_clear(&result->fault);
    *result = (SearchResult){0};
}

void run_init(Run *run, const SearchSettings *settings, const Watcher *watcher)
{
    *run = (Run){.settings = *settings,
                 .budget = {.limit = settings->bytes},
                 .started = g_get_monotonic_time()};
    run->next_report = run->started + REPORT_MICROSECONDS;
    if (watcher)
        run->watcher = *watcher;
}

static Statistics with(const Run *run, Statistics more)
{
    const Statistics *old = &run->statistics;
    return (Statistics){MAX(old->stored, more.stored),
                        old->visited + more.visited,
                        MAX(old->discrete, more.discrete),
                        MAX(old->bytes, run->budget.used),
                        (double)(g_get_monotonic_time() - run->started) / G_USEC_PER_SEC,
                        old->reductions | more.reductions};
}

SearchEnd run_poll(Run *run, Statistics current)
{
    int64_t now = g_get_monotonic_time();
    if (run->watcher.progress && now >= run->next_report) {
        Statistics so_far = with(run, current);
        run->next_report = now + REPORT_MICROSECONDS;
        run->watcher.progress(&so_far, run->watcher.data);
    }
    if (run->watcher.stop && *run->watcher.stop)
        return SEARCH_STOPPED;
    double limit = run->settings.seconds * G_USEC_PER_SEC;
    return limit > 0 && (double)(now - run->started) >= limit ? SEARCH_OUT_OF_TIME
                                                              : SEARCH_EXHAUSTED;
}

void run_record(Run *run, Statistics ended)
{
    run->statistics = with(run, ended);
}

Statistics run_statistics(const Run *run)
{
    return with(run, (Statistics){0});
}

const ZoneKernels *run_kernels(const Run *run, const Plan *plan)
{
    return zone_kernels(run->width, plan->largest_limit);
}

SearchEnd run_overflowed(Run *run, const Expander *expander)
{
    run->width = expander->space.kernels->width * 2;
    return SEARCH_OVERFLOW;
}

SearchEnd run_diagnose(Run *run, Expander *expander, SearchResult *result, SearchEnd otherwise)
{
    if (expander->space.overflowed)
        return run_overflowed(run, expander);
    if (expander->machine.fault.kind) {
        fault_move(&result->fault, &expander->machine.fault);
        return SEARCH_FAULT;
    }
    return run->budget.exhausted ? SEARCH_OUT_OF_MEMORY : otherwise;
}
