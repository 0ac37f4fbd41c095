/* Proves "unreachable" with no search: from the graph of each process, and from the ranges of the
 * variables. */
#include "engine/survey/surveyor.h"

static void prove_in_process(Tally *tally, uint32_t p)
{
    const Process *process = &tally->network->processes[p];
    bool *connected = ARENA_NEW(tally->arena, bool, process->location_count);
    connected[process->initial] = true;
    for (bool grown = true; grown;) {
        grown = false;
        for (const Edge *edge = process->edges; edge < process->edges + process->edge_count; edge++)
            if (connected[edge->source] && !connected[edge->target])
                grown = connected[edge->target] = true;
    }
    for (uint32_t l = 0; l < process->location_count; l++)
        if (!connected[l])
            tally_decide(tally, &tally->places[p][l], REACH_NO);
    for (uint32_t e = 0; e < process->edge_count; e++)
        if (!connected[process->edges[e].source])
            tally_decide(tally, &tally->edges[p][e], REACH_NO);
}

void prove_by_graph(Tally *tally)
{
    for (uint32_t p = 0; p < tally->network->process_count; p++)
        prove_in_process(tally, p);
}

void prove_by_values(Tally *tally, const Program *program)
{
    if (program->has_foreign_code)
        return;
    g_autoptr(GHashTable) possible = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < program->action_count; i++)
        if (program->actions[i].possible)
            g_hash_table_add(possible, tally_edge(tally, &program->actions[i]));
    for (uint32_t p = 0; p < tally->network->process_count; p++) {
        for (uint32_t l = 0; l < tally->network->processes[p].location_count; l++)
            if (!program->places[p][l].possible)
                tally_decide(tally, &tally->places[p][l], REACH_NO);
        for (uint32_t e = 0; e < tally->network->processes[p].edge_count; e++)
            if (!g_hash_table_contains(possible, &tally->edges[p][e]))
                tally_decide(tally, &tally->edges[p][e], REACH_NO);
    }
}
