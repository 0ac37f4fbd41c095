#include "engine/survey/surveyor.h"
#include "engine/trace/replay.h"

static bool replays(Surveyor *surveyor, PathMaker *make_path, void *source)
{
    g_autoptr(Path) path = make_path(source);
    Fault unused = {0};
    g_autoptr(Trace) trace = path ? replay(surveyor->program, path, &(Claim){0}, &unused) : NULL;
    fault_clear(&unused);
    bool real = trace;
    if (surveyor->wants_trace && !surveyor->trace)
        surveyor->trace = g_steal_pointer(&trace);
    return real;
}

bool credit_action(Surveyor *surveyor, const Action *action, bool inflated, PathMaker *make_path,
                   void *source)
{
    Tally *tally = surveyor->tally;
    Part *parts[] = {tally_target(tally, action), tally_edge(tally, action)};
    bool wanted = tally_wants_action(tally, action), real = !inflated;
    if (wanted && (inflated || surveyor->wants_trace))
        real = replays(surveyor, make_path, source);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        parts[i]->doubted |= !real;
        if (real)
            tally_decide(tally, parts[i], REACH_YES);
    }
    return wanted && real;
}

static Path *make_explored_path(void *explorer)
{
    return explorer_path(explorer);
}

bool credit_explored(Surveyor *surveyor, const Action *action, Explorer *explorer)
{
    if (credit_action(surveyor, action, explorer_is_inflated(explorer), make_explored_path,
                      explorer) &&
        surveyor->is_hard && surveyor->tally->request->witnessed) {
        g_autoptr(Path) path = explorer_path(explorer);
        if (path)
            hand_out_witness(surveyor, path, path_length(path) - 1);
    }
    return !surveyor->tally->open;
}

void credit_fault(Surveyor *surveyor, const Path *path)
{
    Fault fault = {0};
    g_autoptr(Trace) trace = path ? replay(surveyor->program, path, &(Claim){0}, &fault) : NULL;
    if (trace && fault.kind == FAULT_ERROR && !surveyor->error)
        surveyor->error = g_steal_pointer(&fault.message);
    fault_clear(&fault);
}

void side_run_init(Run *side, const Surveyor *surveyor)
{
    const Run *main = &surveyor->run;
    uint64_t left = main->budget.limit - MIN(main->budget.used, main->budget.limit);
    run_init(side,
             &(SearchSettings){.seconds = main->settings.seconds,
                               .bytes = main->budget.limit ? MAX(left, 1) : 0},
             &(Watcher){main->watcher.stop});
    side->started = main->started;
}

/* Polling the main run would report progress without its figures. */
bool surveyor_has_time(const Surveyor *surveyor)
{
    Run side;
    side_run_init(&side, surveyor);
    return run_poll(&side, (Statistics){0}) == SEARCH_EXHAUSTED;
}

bool surveyor_is_done(const Surveyor *surveyor)
{
    return !surveyor->tally->open || surveyor->error || !surveyor_has_time(surveyor);
}
