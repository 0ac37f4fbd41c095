#include "engine/explain/standpoint.h"

#include "engine/trace/moment.h"

static const TraceStep *step_at(const Trace *trace, uint32_t index)
{
    return &g_array_index(trace->steps, TraceStep, index);
}

/* The edges out of the locations in which those steps end. */
static GArray *exits_after(const Network *network, const Trace *trace, uint32_t step_count)
{
    uint32_t *at = g_new(uint32_t, network->process_count);
    for (uint32_t p = 0; p < network->process_count; p++)
        at[p] = network->processes[p].initial;
    for (uint32_t s = 0; s < step_count; s++) {
        for (uint32_t i = 0; i < step_at(trace, s)->moves->len; i++) {
            const TraceMove *move = step_move(step_at(trace, s), i);
            at[move->process] = network->processes[move->process].edges[move->edge_number].target;
        }
    }
    GArray *exits = g_array_new(FALSE, FALSE, sizeof(EdgeNumber));
    for (uint32_t p = 0; p < network->process_count; p++)
        for (uint32_t e = 0; e < network->processes[p].edge_count; e++)
            if (network->processes[p].edges[e].source == at[p])
                g_array_append_val(exits, ((EdgeNumber){p, e}));
    g_free(at);
    return exits;
}

static bool set_zone(Standpoint *standpoint)
{
    Simulator *simulator = standpoint->simulator;
    g_autoptr(GArray) region = moment_region(simulator);
    Zone *zone = standpoint->zone = moment_zone(simulator, simulator->clocks);
    return zone_restrict(zone, (const Constraint *)region->data, region->len, zone) &&
           frame_settle(&simulator->expander->here, zone, true);
}

static bool fits_network(const Trace *trace, const Network *network)
{
    bool fits = trace->processes->len == network->process_count;
    for (uint32_t s = 0; s < trace->steps->len; s++) {
        for (uint32_t i = 0; fits && i < step_at(trace, s)->moves->len; i++) {
            const TraceMove *move = step_move(step_at(trace, s), i);
            fits = move->edge_number < network->processes[move->process].edge_count;
        }
    }
    return fits;
}

Standpoint *standpoint_new(const Network *network, const Trace *trace, uint32_t step_count)
{
    if (step_count > trace->steps->len || !fits_network(trace, network))
        return NULL;
    g_autoptr(GArray) exits = exits_after(network, trace, step_count);
    Inquiry *inquiry = inquiry_new(network, exits, 0);
    inquiry->exact = true;
    g_autoptr(Standpoint) standpoint = ARENA_NEW(inquiry->arena, Standpoint, 1);
    g_autofree char *reason = NULL;
    Simulator *simulator =
        simulator_new(inquiry->network, &(SimulatorOptions){.silent = true}, &reason);
    *standpoint = (Standpoint){inquiry, simulator};
    if (!simulator || !simulator_follow(simulator, trace, step_count) || !set_zone(standpoint))
        return NULL;
    inquiry_open(inquiry, simulator->program);
    inquiry_observe(inquiry, simulator->expander, standpoint->zone);
    return g_steal_pointer(&standpoint);
}

void standpoint_free(Standpoint *standpoint)
{
    if (!standpoint)
        return;
    zone_free(standpoint->zone);
    simulator_free(standpoint->simulator);
    inquiry_free(standpoint->inquiry);
}
