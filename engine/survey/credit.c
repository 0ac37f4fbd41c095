/* Credits what a search has seen to the survey, and says when that is done. */
#include "engine/survey/surveyor.h"
#include "engine/trace/replay.h"

static bool replays(Surveyor *surveyor, PathMaker *make_path, void *source)
{
    g_autoptr(Path) path = make_path(source);
    g_autoptr(Trace) trace = path ? replay(surveyor->program, path, &(Claim){0}, NULL) : NULL;
    bool real = trace;
    if (surveyor->wants_trace && !surveyor->trace)
        surveyor->trace = g_steal_pointer(&trace);
    return real;
}

static void note_seen(Tally *tally, Part *part, bool real)
{
    part->doubted |= !real;
    if (real)
        tally_decide(tally, part, REACH_YES);
}

/* The processes that can do all that this one can, itself among them. */
static const uint32_t *twins_of(const Symmetry *symmetry, const uint32_t *process, uint32_t *count)
{
    const Group *group = symmetry ? &symmetry->group : NULL;
    for (uint32_t i = 0; group && i < group->role_count * group->member_count; i++) {
        if (group->processes[i] == *process) {
            *count = group->member_count;
            return group->processes + i - i % group->member_count;
        }
    }
    *count = 1;
    return process;
}

bool credit_action(Surveyor *surveyor, const Action *action, bool inflated, PathMaker *make_path,
                   void *source)
{
    Tally *tally = surveyor->tally;
    bool wanted = tally_wants_action(tally, action), real = !inflated;
    if (wanted && (inflated || surveyor->wants_trace))
        real = replays(surveyor, make_path, source);
    ptrdiff_t edge = action->edge - tally->network->processes[action->process].edges;
    uint32_t count;
    const uint32_t *twins = twins_of(surveyor->symmetry, &action->process, &count);
    for (uint32_t i = 0; i < count; i++) {
        note_seen(tally, &tally->places[twins[i]][action->target], real);
        note_seen(tally, &tally->edges[twins[i]][edge], real);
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

bool surveyor_has_time(const Surveyor *surveyor)
{
    return run_limit_reached(&surveyor->run) == SEARCH_EXHAUSTED;
}

bool surveyor_is_done(const Surveyor *surveyor)
{
    return !surveyor->tally->open || surveyor->error || !surveyor_has_time(surveyor);
}
