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

void run_init_beside(Run *side, const Run *main)
{
    uint64_t limit = main->budget.limit, left = limit - MIN(main->budget.used, limit);
    run_init(
        side,
        &(SearchSettings){.seconds = main->settings.seconds, .bytes = limit ? MAX(left, 1) : 0},
        &(Watcher){main->watcher.stop});
    side->started = main->started;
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

static SearchEnd limit_at(const Run *run, int64_t now)
{
    if (run->watcher.stop && *run->watcher.stop)
        return SEARCH_STOPPED;
    double limit = run->settings.seconds * G_USEC_PER_SEC;
    return limit > 0 && (double)(now - run->started) >= limit ? SEARCH_OUT_OF_TIME
                                                              : SEARCH_EXHAUSTED;
}

SearchEnd run_limit_reached(const Run *run)
{
    return limit_at(run, g_get_monotonic_time());
}

SearchEnd run_poll(Run *run, Statistics current)
{
    int64_t now = g_get_monotonic_time();
    if (run->watcher.progress && now >= run->next_report) {
        Statistics so_far = with(run, current);
        run->next_report = now + REPORT_MICROSECONDS;
        run->watcher.progress(&so_far, run->watcher.data);
    }
    return limit_at(run, now);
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

bool run_tries_again(const Run *run, SearchResult *result)
{
    if (result->end != SEARCH_OVERFLOW || run->width > WIDEST_ENTRIES)
        return false;
    search_result_clear(result);
    return true;
}

SearchEnd run_diagnose(Run *run, Expander *expander, SearchResult *result, SearchEnd otherwise)
{
    if (expander->space.overflowed) {
        run->width = expander->space.kernels->width * 2;
        return SEARCH_OVERFLOW;
    }
    if (expander->machine.fault.kind) {
        fault_move(&result->fault, &expander->machine.fault);
        return SEARCH_FAULT;
    }
    return run->budget.exhausted ? SEARCH_OUT_OF_MEMORY : otherwise;
}
