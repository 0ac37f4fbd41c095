#include "engine/testgen/schedule.h"

static void end_stay(GArray *activities, Activity stay, int64_t time, const Edge *leaving)
{
    bool timed = stay.location->invariant ||
                 (leaving && leaving->guard && leaving->guard->type->kind == TYPE_CONSTRAINT);
    stay.to = time;
    if (timed && !stay.location->helper && stay.to > stay.from)
        g_array_append_val(activities, stay);
}

static int by_start(const void *a, const void *b)
{
    const Activity *first = a, *second = b;
    if (first->from != second->from)
        return first->from < second->from ? -1 : 1;
    return (int)first->process - (int)second->process;
}

GArray *schedule_of(const Network *network, const Trace *trace)
{
    GArray *activities = g_array_new(FALSE, FALSE, sizeof(Activity));
    Activity *stays = g_new(Activity, network->process_count);
    for (uint32_t p = 0; p < network->process_count; p++)
        stays[p] = (Activity){p, &network->processes[p].locations[network->processes[p].initial]};
    int64_t time = 0;
    for (unsigned position = 1; position <= trace->steps->len; position++) {
        const TraceStep *step = trace_step_to(trace, position);
        time += step->delay;
        for (unsigned i = 0; i < step->moves->len; i++) {
            const TraceMove *move = step_move(step, i);
            const Process *process = &network->processes[move->process];
            const Edge *edge = &process->edges[move->edge_number];
            end_stay(activities, stays[move->process], time, edge);
            stays[move->process] =
                (Activity){move->process, &process->locations[edge->target], time, .start = step};
        }
    }
    for (uint32_t p = 0; p < network->process_count; p++)
        end_stay(activities, stays[p], time, NULL);
    g_free(stays);
    g_array_sort(activities, by_start);
    return activities;
}
